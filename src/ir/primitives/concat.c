// Concat: values side by side along one axis.
#include "ir/primitives/primitives.h"

static void add_part(tn_graph *graph, tn_type *whole, const tn_type *part, int axis) {
    if (part->rank != whole->rank)
        tn_reject(graph, TN_INVALID_MODEL, "the parts' ranks differ: %d and %d", whole->rank,
                  part->rank);
    if (tn_dtype_computed_as(part->dtype) != tn_dtype_computed_as(whole->dtype))
        tn_reject(graph, TN_INVALID_MODEL, "the parts' types differ: %s and %s",
                  tn_dtype_name(whole->dtype), tn_dtype_name(part->dtype));
    if (part->dtype != whole->dtype) whole->dtype = tn_dtype_computed_as(whole->dtype);
    for (int i = 0; i < whole->rank; i++)
        whole->dims[i] = i == axis ? tn_dim_add(whole->dims[i], part->dims[i])
                                   : tn_require_equal(graph, whole->dims[i], part->dims[i],
                                                      "the parts to join differ on another axis");
}

tn_value *tn_concat(tn_graph *graph, tn_value *const *parts, size_t count, int axis) {
    if (!count || axis >= parts[0]->type.rank)
        return tn_reject(graph, TN_INVALID_MODEL, "there is no axis %d to join along", axis);
    tn_value **kept = TN_GRAPH_ARRAY(graph, tn_value *, count);
    if (!kept || tn_graph_failed(graph)) return &graph->module->stand_in;
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        const tn_type *part = &parts[i]->type;
        const bool is_empty = axis < part->rank && tn_dim_is(part->dims[axis], 0);
        if (!is_empty) kept[kept_count++] = parts[i];
    }
    if (kept_count <= 1) return kept_count ? kept[0] : parts[0];

    tn_type type = kept[0]->type;
    for (size_t i = 1; i < kept_count; i++) add_part(graph, &type, &kept[i]->type, axis);
    tn_node_spec spec = {.operation.primitive = TN_CONCAT,
                         .inputs = kept,
                         .input_count = kept_count,
                         .types = &type};
    spec.operation.attrs.concat_axis = axis;
    return tn_graph_emit_one(graph, &spec);
}

static tn_status concat_reference(const tn_call *call) {
    const int axis = call->operation->attrs.concat_axis;
    const tn_tensor *y = call->outputs;
    int64_t start[TN_MAX_RANK] = {0};
    for (size_t i = 0; i < call->input_count && tn_tensor_count(y); i++) {
        tn_tensor slot = *y;
        slot.dims[axis] = call->inputs[i].dims[axis];
        if (!slot.dims[axis]) continue;
        slot.data = tn_tensor_address(y, start);
        tn_tensor_copy(&slot, &call->inputs[i]);
        start[axis] += slot.dims[axis];
    }
    return TN_OK;
}

const tn_primitive tn_primitive_concat = {.name = "concat", .reference = concat_reference};
