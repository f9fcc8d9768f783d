// Pooling, over a window or over whole channels, and its partial inverse.
#include "lower/arithmetic.h"
#include "lower/window.h"

enum { WINDOWED, GLOBAL };

// In a global pool, `kind` is MAX, SUM or MEAN.
static tn_value *pool(tn_lowering *op, tn_value *x, tn_pool_kind kind) {
    if (!tn_expect_rank(op, 0, op->variant == GLOBAL ? 2 : 3, TN_MAX_RANK)) return x;
    if (op->variant == GLOBAL) {
        const tn_combine combine = kind == TN_POOL_MAX   ? TN_COMBINE_MAX
                                   : kind == TN_POOL_SUM ? TN_COMBINE_SUM
                                                         : TN_COMBINE_MEAN;
        return tn_reduce_by(op->graph, combine, x, tn_axis_range(2, x->type.rank));
    }
    tn_geometry geometry;
    if (!tn_read_geometry(op, x->type.rank - 2, NULL, &geometry)) return x;
    tn_slide_window(op, &geometry, x->type.dims + 2);
    return tn_pool(op->graph, x, &(tn_pool_attrs){geometry.window, kind}, &geometry.extent);
}

// From row-major positions within a channel of x to column-major ones.
static tn_value *to_column_major(tn_graph *graph, tn_value *position, const tn_type *x) {
    tn_value *result = tn_integer(graph, TN_INT64, 0);
    for (int axis = x->rank - 1; axis >= 2; axis--) {
        tn_value *length = tn_from_dim(graph, x->dims[axis]);
        result = tn_add(graph, tn_with_dim(graph, TN_OP_MUL, result, x->dims[axis]),
                        tn_binary(graph, TN_OP_MOD, position, length));
        position = tn_div(graph, position, length);
    }
    return result;
}

static void lower_max_pool(tn_lowering *op) {
    tn_graph *graph = op->graph;
    const tn_type *x = &op->inputs[0]->type;
    op->outputs[0] = pool(op, op->inputs[0], TN_POOL_MAX);
    if (!tn_wants_output(op, 1) || tn_stopped(op)) return;

    tn_value *position = pool(op, op->inputs[0], TN_POOL_ARGMAX);
    if (tn_attribute_int(op, "storage_order", 0)) position = to_column_major(graph, position, x);
    for (int axis = 0; axis < 2; axis++)
        position =
            tn_add(graph, position,
                   tn_with_dim(graph, TN_OP_MUL, tn_iota(graph, x->dims[axis], axis, x->rank),
                               tn_type_span(graph, x, axis + 1, x->rank)));
    op->outputs[1] = position;
}

static void lower_average_pool(tn_lowering *op) {
    const bool counts_padding = tn_attribute_int(op, "count_include_pad", 0);
    if (tn_expect_float(op, 0))
        op->outputs[0] =
            pool(op, op->inputs[0], counts_padding ? TN_POOL_PADDED_MEAN : TN_POOL_MEAN);
}

static void lower_lp_pool(tn_lowering *op) {
    tn_graph *graph = op->graph;
    const double p = (double)tn_attribute_int(op, "p", 2);
    if (p < 1) tn_invalid(op, "'p' must be positive");
    if (!tn_expect_float(op, 0)) return;
    const tn_dtype dtype = op->inputs[0]->type.dtype;
    tn_value *size = tn_unary(graph, TN_OP_ABS, tn_widen(graph, op->inputs[0]));
    tn_value *sum = pool(op, tn_binary_with(graph, TN_OP_POW, size, p), TN_POOL_SUM);
    op->outputs[0] = tn_cast(graph, tn_binary_with(graph, TN_OP_POW, sum, 1 / p), dtype);
}

// The indices are MaxPool's, so they count through the whole of the output.
static void lower_max_unpool(tn_lowering *op) {
    tn_graph *graph = op->graph;
    tn_value *x = op->inputs[0];
    tn_type shape = x->type;
    tn_geometry geometry;
    if (!tn_read_geometry(op, shape.rank - 2, NULL, &geometry)) return;
    tn_spread_window(op, &geometry, x->type.dims + 2);
    for (int axis = 0; axis < geometry.rank; axis++)
        shape.dims[2 + axis] = geometry.extent.lengths[axis];
    if (op->inputs[2] && !tn_input_shape(op, 2, &shape)) return;

    const tn_dim count = tn_type_count(graph, &x->type), size = tn_type_count(graph, &shape);
    tn_value *indices = tn_reshape(graph, op->inputs[1], 1, &count);
    tn_value *y = tn_expand(graph, tn_number(graph, x->type.dtype, 0), 1, &size);
    y = tn_scatter(graph, y, &(tn_index_attrs){.axes = {TN_NO_AXIS}}, &indices,
                   tn_reshape(graph, x, 1, &count));
    op->outputs[0] = tn_reshape(graph, y, shape.rank, shape.dims);
}

static const tn_operator operators[] = {
    {"AveragePool", lower_average_pool, .since = 1, .inputs = {1, 1}},
    {"GlobalAveragePool", lower_average_pool, .since = 1, .inputs = {1, 1}, .variant = GLOBAL},
    {"GlobalLpPool", lower_lp_pool, .since = 2, .inputs = {1, 1}, .variant = GLOBAL},
    {"GlobalMaxPool", lower_max_pool, .since = 1, .inputs = {1, 1}, .variant = GLOBAL},
    {"LpPool", lower_lp_pool, .since = 2, .inputs = {1, 1}},
    {"MaxPool", lower_max_pool, .since = 1, .inputs = {1, 1}, .outputs = 2},
    {"MaxUnpool", lower_max_unpool, .since = 9, .inputs = {2, 3}},
};
TN_DEFINE_FAMILY(pool, "", operators);
