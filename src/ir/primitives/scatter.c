// Writes or combines elements at positions that other tensors give.
#include "ir/primitives/operands.h"
#include "ir/primitives/primitives.h"
#include "ir/primitives/reference.h"

tn_value *tn_scatter(tn_graph *graph, tn_value *data, const tn_index_attrs *attrs,
                     tn_value *const *indices, tn_value *updates) {
    if (tn_dtype_computed_as(updates->type.dtype) != tn_dtype_computed_as(data->type.dtype))
        return tn_reject(graph, TN_INVALID_MODEL, "the updates are %s, but the data is %s",
                         tn_dtype_name(updates->type.dtype), tn_dtype_name(data->type.dtype));
    tn_value *inputs[2 + TN_MAX_RANK] = {data, updates};
    tn_node_spec spec = {.operation.primitive = TN_SCATTER,
                         .inputs = inputs,
                         .types = &data->type,
                         .output_count = 1};
    spec.operation.attrs.index.combine = attrs->combine;
    spec.input_count = 2 + tn_index_operands(graph, data, attrs->axes, indices, &updates->type,
                                             &spec.operation.attrs.index, inputs + 2);
    return tn_graph_emit_one(graph, &spec);
}

static tn_status scatter_reference(const tn_call *call) {
    const tn_index_attrs *attrs = &call->operation->attrs.index;
    const tn_tensor *updates = &call->inputs[1], *y = &call->outputs[0];
    tn_tensor_copy(y, &call->inputs[0]);
    TN_EACH_INDEX (index, updates->rank, updates->dims) {
        int64_t target[TN_MAX_RANK];
        TN_TRY(tn_locate(y, attrs->axes, &call->inputs[2], index, target));
        tn_scalar value = tn_tensor_get(updates, index);
        if (attrs->combine != TN_COMBINE_REPLACE)
            value = tn_combine_apply(attrs->combine, y->dtype, tn_tensor_get(y, target), value);
        tn_tensor_set(y, target, value);
    }
    return TN_OK;
}

const tn_primitive tn_primitive_scatter = {.name = "scatter", .reference = scatter_reference};
