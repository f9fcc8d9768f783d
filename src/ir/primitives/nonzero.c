// The positions of the true elements of a vector.
#include "ir/build.h"
#include "ir/primitives/primitives.h"

tn_value *tn_nonzero(tn_graph *graph, tn_value *x) {
    if (x->type.rank != 1 || x->type.dtype != TN_BOOL)
        return tn_reject(graph, TN_INVALID_MODEL, "the condition must be a vector of bool");
    const tn_type types[2] = {tn_type_with_dtype(&x->type, TN_INT64),
                              tn_type_static(graph, TN_INT64, 1, (int64_t[]){1})};
    const tn_node_spec spec = {.operation.primitive = TN_NONZERO,
                               .inputs = &x,
                               .input_count = 1,
                               .types = types,
                               .output_count = 2};
    tn_value *outputs[2];
    tn_graph_emit(graph, &spec, outputs);
    const tn_dim count = tn_read_count(graph, outputs[1], x->type.dims[0]);
    return tn_slice(graph, outputs[0], 0, tn_dim_in(graph, 0), count, 1);
}

static tn_status nonzero_reference(const tn_call *call) {
    const tn_tensor *x = &call->inputs[0];
    int64_t count = 0;
    for (int64_t position = 0; position < x->dims[0]; position++) {
        if (!tn_tensor_get(x, &position).i) continue;
        tn_tensor_set(&call->outputs[0], &count, (tn_scalar){.i = position});
        count++;
    }
    tn_tensor_set(&call->outputs[1], (int64_t[]){0}, (tn_scalar){.i = count});
    return TN_OK;
}

const tn_primitive tn_primitive_nonzero = {.name = "nonzero", .reference = nonzero_reference};
