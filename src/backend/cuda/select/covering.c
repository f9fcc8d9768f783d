#include "backend/cuda/select/covering.h"

tn_node *tn_cuda_private_producer(const tn_value *value, tn_primitive_id primitive,
                                  const tn_node *reader) {
    const bool is_private = value->use_count == 1 && tn_sole_reader(value) == reader;
    return is_private ? tn_producer(value, primitive) : NULL;
}

bool tn_cuda_is_pointwise(const tn_node *conv) {
    const tn_conv_attrs *attrs = &conv->operation.attrs.conv;
    const int spatial = conv->inputs[0]->type.rank - 2;
    for (int i = 0; i < spatial; i++)
        if (attrs->window.size[i] != 1 || attrs->window.stride[i] != 1 ||
            !tn_dim_is(conv->params[i], 0) || !tn_dim_is(conv->params[spatial + i], 0))
            return false;
    return attrs->groups == 1 && !attrs->transposed && conv->inputs[1]->constant &&
           conv->operation.result_type == TN_FLOAT32;
}
