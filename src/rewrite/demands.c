#include "rewrite/demands.h"

bool tn_is_alias(const tn_node *node) {
    return node->operation.primitive == TN_VIEW || node->operation.primitive == TN_RESHAPE;
}

bool tn_is_boundary(const tn_node *node) {
    const tn_primitive_id primitive = node->operation.primitive;
    return primitive == TN_READ || primitive == TN_IF || primitive == TN_LOOP ||
           primitive == TN_CUSTOM || primitive == TN_EXIT;
}

size_t tn_factor_count(const tn_node *node) {
    const tn_primitive_id primitive = node->operation.primitive;
    if (primitive == TN_ATTENTION) return 3;
    return primitive == TN_CONV || primitive == TN_MATMUL ? 2 : 0;
}

bool tn_is_stem(const tn_target *target, const tn_node *node) {
    const tn_conv_attrs *attrs = &node->operation.attrs.conv;
    return node->operation.primitive == TN_CONV && attrs->groups == 1 && !attrs->transposed &&
           node->inputs[1]->constant &&
           node->inputs[0]->type.dims[1]->high <= target->stem_channels;
}

tn_demand tn_input_demand(const tn_target *target, const tn_node *node, size_t input) {
    if (tn_is_boundary(node)) return TN_DENSE;
    if (input >= tn_factor_count(node) || tn_is_stem(target, node)) return TN_ANY_STRIDES;
    if (node->operation.primitive == TN_CONV) return TN_CHANNELS_LAST;
    return node->operation.primitive == TN_MATMUL && input == 1 ? TN_ROWS_OR_COLUMNS : TN_ROWS;
}

tn_demand tn_output_demand(const tn_target *target, const tn_node *node) {
    const tn_primitive_id primitive = node->operation.primitive;
    if (tn_is_boundary(node) || primitive == TN_NONZERO || primitive == TN_NMS) return TN_DENSE;
    if (primitive == TN_CONV)
        return target->conv_writes_any_layout ? TN_ANY_STRIDES : TN_CHANNELS_LAST;
    return tn_factor_count(node) ? TN_ROWS : TN_ANY_STRIDES;
}

bool tn_meets_demand(tn_demand demand, const tn_type *type, const tn_strides *strides) {
    if (type->rank == 0) return true;
    tn_value placed = {.type = *type, .place.offset = tn_dim_of(type->dims[0]->table, 0)};
    for (int axis = 0; axis < type->rank; axis++) placed.place.strides[axis] = strides->of[axis];
    const int last = type->rank - 1;
    switch (demand) {
    case TN_CHANNELS_LAST: return tn_is_channels_last(&placed);
    case TN_ROWS: return tn_is_contiguous(&placed, last);
    case TN_ROWS_OR_COLUMNS:
        return tn_is_contiguous(&placed, last) || tn_is_contiguous(&placed, last - 1);
    case TN_DENSE: return tn_is_dense(&placed);
    default: return true;
    }
}

tn_strides tn_demanded_strides(tn_graph *graph, tn_demand demand, const tn_type *type) {
    return demand == TN_CHANNELS_LAST ? tn_strides_channels_last(graph, type)
                                      : tn_strides_dense(graph, type);
}
