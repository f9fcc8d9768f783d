#include "rewrite/strides.h"

#include <string.h>

#include "rewrite/match.h"

// `order` lists the axes from the outermost in.
static tn_strides nested(tn_graph *graph, const tn_type *type, const int *order) {
    tn_strides strides = {{NULL}};
    tn_dim stride = tn_dim_in(graph, 1);
    for (int i = type->rank - 1; i >= 0; i--) {
        strides.of[order[i]] = stride;
        stride = tn_dim_mul(stride, type->dims[order[i]]);
    }
    return strides;
}

tn_strides tn_strides_dense(tn_graph *graph, const tn_type *type) {
    return nested(graph, type, (const int[TN_MAX_RANK]){0, 1, 2, 3, 4, 5, 6, 7});
}

tn_strides tn_strides_channels_last(tn_graph *graph, const tn_type *type) {
    int order[TN_MAX_RANK] = {0};
    for (int i = 1; i < type->rank; i++) order[i] = i + 1 < type->rank ? i + 1 : 1;
    return nested(graph, type, order);
}

static bool divides(tn_dim divisor, tn_dim dim) {
    return tn_dim_mul(tn_dim_div(dim, divisor), divisor) == dim;
}

static bool is_wider(tn_dim a, tn_dim b) {
    const uint64_t span_a = a->typical < 0 ? -(uint64_t)a->typical : (uint64_t)a->typical;
    const uint64_t span_b = b->typical < 0 ? -(uint64_t)b->typical : (uint64_t)b->typical;
    return span_a != span_b ? span_a > span_b : a != b && divides(b, a);
}

static void insert(int *order, int *count, int at, int axis) {
    memmove(&order[at + 1], &order[at], (size_t)((*count)++ - at) * sizeof *order);
    order[at] = axis;
}

tn_strides tn_strides_like(tn_graph *graph, const tn_type *type, const tn_type *model,
                           const tn_strides *strides) {
    int order[TN_MAX_RANK] = {0};
    int count = 0;
    bool is_open[TN_MAX_RANK] = {false}; // the model's stride says nothing about this axis
    for (int axis = 0; axis < type->rank; axis++) {
        is_open[axis] = model->dims[axis]->high <= 1 || tn_dim_is(strides->of[axis], 0);
        if (is_open[axis]) continue;
        int at = count;
        while (at > 0 && is_wider(strides->of[axis], strides->of[order[at - 1]])) at--;
        insert(order, &count, at, axis);
    }
    // An open axis goes just outside the next one; a batch goes outside them all.
    for (int axis = type->rank - 1; axis >= 0; axis--) {
        int at = 0;
        while (axis > 0 && at < count && order[at] != axis + 1) at++;
        if (is_open[axis]) insert(order, &count, at, axis);
    }
    return nested(graph, type, order);
}

static bool is_row_major(tn_graph *graph, const tn_type *type, const tn_strides *strides) {
    const tn_strides dense = tn_strides_dense(graph, type);
    for (int axis = 0; axis < type->rank; axis++)
        if (type->dims[axis]->high > 1 && strides->of[axis] != dense.of[axis])
            return tn_dim_is(tn_type_count(graph, type), 0);
    return true;
}

bool tn_strides_reshape(tn_graph *graph, const tn_type *from, const tn_strides *strides,
                        const tn_type *to, tn_strides *out) {
    if (is_row_major(graph, from, strides)) {
        *out = tn_strides_dense(graph, to);
        return true;
    }
    tn_strides shaped = {{NULL}};
    int source = from->rank - 1;
    tn_dim run = tn_dim_in(graph, 1); // elements that follow each other at `stride`, not yet given
    tn_dim stride = run;
    for (int axis = to->rank - 1; axis >= 0; axis--) {
        for (; !divides(to->dims[axis], run); source--) {
            if (source < 0) return false;
            if (tn_dim_is(from->dims[source], 1)) continue;
            if (tn_dim_is(run, 1)) stride = strides->of[source];
            if (strides->of[source] != tn_dim_mul(stride, run)) return false;
            run = tn_dim_mul(run, from->dims[source]);
        }
        shaped.of[axis] = stride;
        stride = tn_dim_mul(stride, to->dims[axis]);
        run = tn_dim_div(run, to->dims[axis]);
    }
    *out = shaped;
    return true;
}

bool tn_strides_forward(tn_graph *graph, const tn_node *node, const tn_strides *strides,
                        tn_strides *out) {
    const tn_type *type = &node->outputs[0]->type;
    if (node->operation.primitive == TN_RESHAPE)
        return tn_strides_reshape(graph, &node->inputs[0]->type, strides, type, out);
    const tn_view_attrs *attrs = &node->operation.attrs.view;
    tn_strides viewed = {{NULL}};
    for (int axis = 0; axis < type->rank; axis++)
        viewed.of[axis] = attrs->axes[axis] == TN_NO_AXIS
                              ? tn_dim_in(graph, 0)
                              : tn_dim_times(strides->of[attrs->axes[axis]], attrs->steps[axis]);
    *out = viewed;
    return true;
}

bool tn_strides_backward(tn_graph *graph, const tn_node *node, const tn_strides *strides,
                         tn_strides *out) {
    if (node->operation.primitive == TN_RESHAPE)
        return tn_strides_reshape(graph, &node->outputs[0]->type, strides, &node->inputs[0]->type,
                                  out);
    if (!tn_is_permutation(node)) return false;
    tn_strides turned = tn_strides_dense(graph, &node->inputs[0]->type); // for axes of length 1
    const tn_view_attrs *attrs = &node->operation.attrs.view;
    for (int axis = 0; axis < node->outputs[0]->type.rank; axis++)
        if (attrs->axes[axis] != TN_NO_AXIS) turned.of[attrs->axes[axis]] = strides->of[axis];
    *out = turned;
    return true;
}
