#include "ir/primitives/operands.h"

bool tn_expect_axes(tn_graph *graph, const tn_value *x, uint32_t axes) {
    if (axes >> x->type.rank)
        tn_reject(graph, TN_INVALID_MODEL, "an axis lies outside rank %d", x->type.rank);
    return !tn_graph_failed(graph);
}

bool tn_expect_floating(tn_graph *graph, const tn_value *x) {
    if (!tn_dtype_is_float(x->type.dtype))
        tn_reject(graph, TN_INVALID_MODEL, "a floating type is needed, not %s",
                  tn_dtype_name(x->type.dtype));
    return !tn_graph_failed(graph);
}

tn_value *tn_broadcasting_operand(tn_graph *graph, tn_value *x, const tn_type *shape) {
    if (x->type.rank > shape->rank)
        return tn_reject(graph, TN_INVALID_MODEL, "rank %d does not broadcast to rank %d",
                         x->type.rank, shape->rank);
    x = tn_raise_rank(graph, x, shape->rank);
    for (int axis = 0; axis < x->type.rank; axis++) {
        const tn_dim own = x->type.dims[axis], wanted = shape->dims[axis];
        if (own == wanted || tn_dim_is(own, 1)) continue;
        const tn_dim repeats = tn_dim_equal(own, tn_dim_in(graph, 1));
        tn_require(graph, tn_dim_apply(TN_OP_OR, repeats, tn_dim_equal(own, wanted), NULL),
                   "an operand does not broadcast", own, wanted);
    }
    return x;
}

static tn_value *index_operand(tn_graph *graph, tn_value *index, const tn_type *visited) {
    if (!tn_dtype_is_integer(index->type.dtype))
        return tn_reject(graph, TN_INVALID_MODEL, "indices must be integers, not %s",
                         tn_dtype_name(index->type.dtype));
    if (index->type.dtype != TN_INT32) index = tn_cast(graph, index, TN_INT64);
    return tn_broadcasting_operand(graph, index, visited);
}

size_t tn_index_operands(tn_graph *graph, const tn_value *data, const int32_t *axes,
                         tn_value *const *indices, const tn_type *visited, tn_index_attrs *attrs,
                         tn_value **out) {
    size_t count = 0;
    for (int axis = 0; axis < data->type.rank && !tn_graph_failed(graph); axis++) {
        attrs->axes[axis] = axes[axis];
        if (axes[axis] == TN_NO_AXIS) {
            out[count] = index_operand(graph, indices[count], visited);
            count++;
        } else if (axes[axis] < 0 || axes[axis] >= visited->rank) {
            tn_reject(graph, TN_INVALID_MODEL, "the indices have too few axes");
        } else {
            const tn_dim walked = visited->dims[axes[axis]], length = data->type.dims[axis];
            tn_require(graph, tn_dim_less_equal(walked, length),
                       "the indices span more of an axis than the data has", walked, length);
        }
    }
    return count;
}

size_t tn_append_zero_points(tn_graph *graph, tn_value *inputs[4], tn_value *const *zero_points) {
    if (!zero_points) return 2;
    for (int i = 0; i < 2; i++) {
        const tn_type *factor = &inputs[i]->type;
        if (!tn_dtype_is_integer(factor->dtype) || zero_points[i]->type.dtype != factor->dtype)
            tn_reject(graph, TN_INVALID_MODEL, "a %s operand cannot have a %s zero point",
                      tn_dtype_name(factor->dtype), tn_dtype_name(zero_points[i]->type.dtype));
        inputs[2 + i] = tn_broadcasting_operand(graph, zero_points[i], factor);
    }
    return 4;
}

tn_dtype tn_product_dtype(tn_graph *graph, const tn_value *a, const tn_value *b) {
    const tn_dtype first = a->type.dtype, second = b->type.dtype;
    if (tn_dtype_is_byte(first) && tn_dtype_is_byte(second)) return TN_INT32;
    if (first == TN_BOOL || tn_dtype_computed_as(first) != tn_dtype_computed_as(second))
        tn_reject(graph, TN_INVALID_MODEL, "%s cannot be multiplied by %s", tn_dtype_name(first),
                  tn_dtype_name(second));
    return first == second ? first : tn_dtype_computed_as(first);
}

static bool is_window_length(int64_t length) {
    return length >= 1 && length <= INT32_MAX; // so that a product of two cannot overflow
}

bool tn_place_window(tn_graph *graph, const tn_value *x, const tn_window *window,
                     const tn_window_extent *extent, tn_placed_window *out) {
    if (x->type.rank < 3)
        tn_reject(graph, TN_INVALID_MODEL, "the input has rank %d, and so no spatial axis",
                  x->type.rank);
    if (tn_graph_failed(graph)) return false;

    const int added = x->type.rank == 3, spatial = x->type.rank - 2 + added;
    *out = (tn_placed_window){
        .window = {.size = {1}, .stride = {1}, .dilation = {1}},
        .param_count = 2 * (size_t)spatial,
        .type = {x->type.dtype,
                 spatial + 2,
                 {x->type.dims[0], x->type.dims[1], tn_dim_in(graph, 1)}},
        .added_axis = added ? tn_axis_bit(2) : 0,
    };
    out->params[0] = out->params[spatial] = tn_dim_in(graph, 0);
    for (int from = 0, to = added; to < spatial; from++, to++) {
        if (!is_window_length(window->size[from]) || !is_window_length(window->stride[from]) ||
            !is_window_length(window->dilation[from]))
            tn_reject(graph, TN_INVALID_MODEL,
                      "kernel sizes, strides and dilations must be from 1 to %d", INT32_MAX);
        out->window.size[to] = window->size[from];
        out->window.stride[to] = window->stride[from];
        out->window.dilation[to] = window->dilation[from];
        out->params[to] = extent->before[from];
        out->params[spatial + to] = extent->after[from];
        const tn_dim length = out->type.dims[2 + to] = extent->lengths[from];
        tn_require(graph, tn_dim_less_equal(tn_dim_in(graph, 0), length),
                   "the input is smaller than the kernel", x->type.dims[2 + from], NULL);
    }
    return !tn_graph_failed(graph);
}
