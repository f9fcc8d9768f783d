#include "lower/arithmetic.h"

tn_value *tn_plus(tn_graph *graph, tn_value *x, double term) {
    return term == 0 ? x : tn_binary_with(graph, TN_OP_ADD, x, term);
}

tn_value *tn_times(tn_graph *graph, tn_value *x, double factor) {
    return factor == 1 ? x : tn_binary_with(graph, TN_OP_MUL, x, factor);
}

tn_value *tn_with_dim(tn_graph *graph, tn_opcode op, tn_value *x, tn_dim dim) {
    return tn_binary(graph, op, x,
                     tn_from_dim(graph, tn_dim_cast(dim, tn_dtype_computed_as(x->type.dtype))));
}

tn_value *tn_clamp(tn_graph *graph, tn_value *x, double low, double high) {
    return tn_binary_with(graph, TN_OP_MIN, tn_binary_with(graph, TN_OP_MAX, x, low), high);
}

tn_value *tn_keep_where(tn_graph *graph, tn_value *condition, tn_value *x, double number) {
    return tn_select(graph, condition, x, tn_number(graph, x->type.dtype, number));
}

tn_value *tn_widen(tn_graph *graph, tn_value *x) {
    return tn_cast(graph, x, tn_dtype_computed_as(x->type.dtype));
}

tn_value *tn_widen_to_float(tn_graph *graph, tn_value *x) {
    return tn_dtype_is_float(x->type.dtype) ? tn_widen(graph, x) : tn_cast(graph, x, TN_FLOAT64);
}

tn_value *tn_reduce_by(tn_graph *graph, tn_combine combine, tn_value *x, uint32_t axes) {
    return tn_reduce(graph, x, &(tn_reduce_attrs){.combine = combine, .axes = axes});
}

tn_value *tn_only_element(tn_graph *graph, tn_value *x) {
    tn_require_equal(graph, tn_type_count(graph, &x->type), tn_dim_in(graph, 1),
                     "an input must have one element");
    return tn_reshape(graph, x, 0, x->type.dims);
}

tn_value *tn_flatten(tn_graph *graph, tn_value *x) {
    return tn_along_axis(graph, x, 0, 1);
}

tn_value *tn_along_axis(tn_graph *graph, tn_value *x, int axis, int rank) {
    tn_dim dims[TN_MAX_RANK];
    for (int i = 0; i < rank; i++)
        dims[i] = i == axis ? tn_type_count(graph, &x->type) : tn_dim_in(graph, 1);
    return tn_reshape(graph, x, rank, dims);
}

tn_value *tn_move_axis(tn_graph *graph, tn_value *x, int from, int to) {
    if (from == to || tn_graph_failed(graph)) return x;
    int order[TN_MAX_RANK];
    for (int axis = 0; axis < x->type.rank; axis++) {
        const int among_others = axis - (axis > to);
        order[axis] = axis == to ? from : among_others + (among_others >= from);
    }
    return tn_transpose(graph, x, order);
}

tn_value *tn_reverse(tn_graph *graph, tn_value *x) {
    return tn_slice(graph, x, 0, tn_dim_plus(x->type.dims[0], -1), x->type.dims[0], -1);
}

tn_value *tn_pick(tn_graph *graph, tn_value *x, int axis, int64_t index) {
    return tn_take(graph, x, axis, tn_integer(graph, TN_INT64, index));
}

tn_value *tn_part(tn_graph *graph, tn_value *x, int axis, int64_t number, tn_dim length) {
    if (tn_graph_failed(graph)) return x;
    const tn_dim end = tn_dim_times(length, number + 1);
    tn_require(graph, tn_dim_less_equal(end, x->type.dims[axis]), "an axis is too short",
               x->type.dims[axis], end);
    return tn_slice(graph, x, axis, tn_dim_times(length, number), length, 1);
}

tn_value *tn_filled(tn_graph *graph, const tn_type *type, double number) {
    return tn_expand(graph, tn_number(graph, type->dtype, number), type->rank, type->dims);
}

void tn_split(tn_graph *graph, tn_value *x, int axis, const tn_dim *sizes, size_t count,
              tn_value **parts) {
    tn_dim total = tn_dim_in(graph, 0), start = total;
    for (size_t i = 0; i < count; i++) {
        tn_require(graph, tn_dim_less_equal(start, sizes[i]), "a size is negative", sizes[i], NULL);
        tn_require(graph, tn_dim_less_equal(sizes[i], x->type.dims[axis]),
                   "a part is longer than the axis", sizes[i], x->type.dims[axis]);
        total = tn_dim_add(total, sizes[i]);
    }
    tn_require_equal(graph, total, x->type.dims[axis], "the parts do not add up to the axis");
    for (size_t i = 0; i < count; i++) {
        parts[i] = tn_slice(graph, x, axis, start, sizes[i], 1);
        start = tn_dim_add(start, sizes[i]);
    }
}
