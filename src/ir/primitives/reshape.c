// Reshape: the same elements, in row-major order, under other dimensions.
#include "ir/primitives/primitives.h"

// Whether the reshape only adds or drops axes of length 1; if so, fills in the view that does it.
static bool is_view(const tn_type *from, const tn_type *to, tn_view_attrs *attrs) {
    int source = 0;
    for (int axis = 0; axis <= to->rank; axis++) {
        while (source < from->rank && tn_dim_is(from->dims[source], 1)) source++;
        if (axis == to->rank) break;
        attrs->axes[axis] = TN_NO_AXIS;
        attrs->steps[axis] = 1;
        if (tn_dim_is(to->dims[axis], 1)) continue;
        if (source == from->rank || from->dims[source] != to->dims[axis]) return false;
        attrs->axes[axis] = source++;
    }
    return source == from->rank;
}

tn_value *tn_reshaped_from(const tn_value *x) {
    const tn_node *node = x->producer;
    if (!node || node->operation.primitive == TN_RESHAPE) return node ? node->inputs[0] : NULL;
    tn_view_attrs plain = {{0}, {0}};
    if (node->operation.primitive != TN_VIEW || !is_view(&node->inputs[0]->type, &x->type, &plain))
        return NULL;
    const tn_view_attrs *attrs = &node->operation.attrs.view;
    for (int axis = 0; axis < x->type.rank; axis++)
        if (attrs->axes[axis] != plain.axes[axis] ||
            (plain.axes[axis] != TN_NO_AXIS && attrs->steps[axis] != 1))
            return NULL;
    return node->inputs[0];
}

tn_value *tn_reshape(tn_graph *graph, tn_value *x, int rank, const tn_dim *dims) {
    if (rank > TN_MAX_RANK) return tn_reject_rank(graph, rank);
    if (tn_graph_failed(graph)) return &graph->module->stand_in;
    tn_type type = {.dtype = x->type.dtype, .rank = rank};
    for (int axis = 0; axis < rank; axis++) type.dims[axis] = dims[axis];
    tn_require_equal(graph, tn_type_count(graph, &x->type), tn_type_count(graph, &type),
                     "a reshape changes the number of elements");
    for (;;) {
        tn_view_attrs attrs = {{0}, {0}};
        if (is_view(&x->type, &type, &attrs)) return tn_view(graph, x, &attrs, NULL, rank, dims);
        tn_value *source = tn_reshaped_from(x);
        if (!source) break;
        x = source;
    }
    return tn_graph_emit_one(graph, &(tn_node_spec){.operation.primitive = TN_RESHAPE,
                                                    .inputs = &x,
                                                    .input_count = 1,
                                                    .types = &type});
}

static tn_status reshape_reference(const tn_call *call) {
    const tn_tensor *x = call->inputs;
    const tn_tensor *y = call->outputs;
    tn_tensor same_shape = *y;
    if (tn_tensor_reshape(&same_shape, x->rank, x->dims)) {
        tn_tensor_copy(&same_shape, x);
        return TN_OK;
    }
    int64_t position = 0;
    TN_EACH_INDEX (index, y->rank, y->dims) tn_tensor_set(y, index, tn_tensor_item(x, position++));
    return TN_OK;
}

const tn_primitive tn_primitive_reshape = {.name = "reshape", .reference = reshape_reference};
