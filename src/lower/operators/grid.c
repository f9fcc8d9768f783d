// Sampling an image on a grid of coordinates that run from -1 to 1 across it.
#include "lower/arithmetic.h"
#include "lower/operator.h"
#include "lower/sample.h"

// How many pixels the range from -1 to 1 spans: between the corner pixels' centres, or their edges.
static tn_dim grid_span(tn_lowering *op, tn_dim length) {
    return tn_attribute_int(op, "align_corners", 0) ? tn_dim_plus(length, -1) : length;
}

static tn_value *to_pixels(tn_lowering *op, tn_value *coordinate, tn_dim length) {
    tn_graph *graph = op->graph;
    const tn_dim span = grid_span(op, length);
    tn_value *twice = tn_with_dim(graph, TN_OP_MUL, tn_plus(graph, coordinate, 1), span);
    if (span == length) twice = tn_binary_with(graph, TN_OP_SUB, twice, 1);
    return tn_times(graph, twice, 0.5);
}

static tn_border read_border(tn_lowering *op) {
    static const char *const modes[] = {"zeros", "border", "reflection", NULL};
    const bool aligns = tn_attribute_int(op, "align_corners", 0);
    const tn_border borders[] = {TN_BORDER_ZERO, TN_BORDER_EDGE,
                                 aligns ? TN_BORDER_REFLECT : TN_BORDER_SYMMETRIC};
    return borders[tn_attribute_choice(op, "padding_mode", modes)];
}

static void lower_grid_sample(tn_lowering *op) {
    static const char *const modes[] = {"linear", "bilinear", "nearest", "cubic", "bicubic", NULL};
    static const tn_filter filters[] = {TN_FILTER_LINEAR, TN_FILTER_LINEAR, TN_FILTER_NEAREST,
                                        TN_FILTER_CUBIC, TN_FILTER_CUBIC};
    tn_graph *graph = op->graph;
    tn_value *x = op->inputs[0], *grid = op->inputs[1];
    const int rank = x->type.rank, spatial = rank - 2;
    const tn_filter filter = filters[tn_attribute_choice(op, "mode", modes)];
    const tn_border border = read_border(op);
    if (!tn_expect_rank(op, 0, 3, TN_MAX_RANK) || !tn_expect_rank(op, 1, rank, rank) ||
        !tn_expect_float(op, 1))
        return;
    tn_require_equal(graph, grid->type.dims[rank - 1], tn_dim_in(graph, spatial),
                     "the grid must have one coordinate for each spatial axis");

    tn_sampler sampler = {
        .x = x, .axis_count = spatial, .combine = TN_OP_ADD, .result = grid->type};
    sampler.result.dims[0] = tn_require_equal(graph, x->type.dims[0], grid->type.dims[0],
                                              "the batches of the input and the grid differ");
    sampler.result.dims[rank - 1] = x->type.dims[1];
    grid = tn_widen(graph, grid);
    for (int axis = 0; axis < spatial; axis++) {
        const tn_dim length = x->type.dims[2 + axis];
        tn_value *coordinate =
            tn_part(graph, grid, rank - 1, spatial - 1 - axis, tn_dim_in(graph, 1));
        sampler.taps[axis] =
            tn_taps_at(graph, to_pixels(op, coordinate, length), length, filter, border);
    }
    if (!tn_dtype_is_float(x->type.dtype) && filter != TN_FILTER_NEAREST)
        sampler.x = tn_cast(graph, x, TN_FLOAT64);
    tn_value *y = tn_cast(graph, tn_sample(graph, &sampler), x->type.dtype);
    op->outputs[0] = tn_move_axis(graph, y, rank - 1, 1);
}

// The coordinates of the pixels' centres, along `axis` of a value of `rank`.
static tn_value *centres(tn_lowering *op, tn_dtype dtype, tn_dim length, int axis, int rank) {
    tn_graph *graph = op->graph;
    tn_value *twice = tn_times(graph, tn_cast(graph, tn_iota(graph, length, axis, rank), dtype), 2);
    tn_value *from_middle = tn_with_dim(graph, TN_OP_SUB, twice, tn_dim_plus(length, -1));
    const tn_dim span = tn_dim_max(grid_span(op, length), tn_dim_in(graph, 1));
    return tn_with_dim(graph, TN_OP_DIV, from_middle, span);
}

static void lower_affine_grid(tn_lowering *op) {
    tn_graph *graph = op->graph;
    tn_type size;
    if (!tn_input_shape(op, 1, &size) || !tn_expect_rank(op, 0, 3, 3) || !tn_expect_float(op, 0))
        return;
    const int spatial = size.rank - 2;
    if (spatial != 2 && spatial != 3) {
        tn_invalid(op, "the size must have 4 or 5 elements");
        return;
    }
    const tn_type *given = &op->inputs[0]->type;
    tn_require_equal(graph, given->dims[1], tn_dim_in(graph, spatial),
                     "theta needs a row for each spatial axis");
    tn_require_equal(graph, given->dims[2], tn_dim_in(graph, spatial + 1),
                     "theta has the wrong number of columns");

    const tn_dtype dtype = tn_dtype_computed_as(given->dtype);
    tn_value *theta =
        tn_unsqueeze(graph, tn_cast(graph, op->inputs[0], dtype), tn_axis_range(1, 1 + spatial));
    tn_value *grid = tn_pick(graph, theta, size.rank, spatial);
    for (int axis = 0; axis < spatial; axis++) {
        tn_value *along = centres(op, dtype, size.dims[2 + axis], 1 + axis, size.rank);
        grid = tn_add(graph, grid,
                      tn_mul(graph, along, tn_pick(graph, theta, size.rank, spatial - 1 - axis)));
    }
    op->outputs[0] = tn_cast(graph, grid, given->dtype);
}

static const tn_operator operators[] = {
    {"AffineGrid", lower_affine_grid, .since = 20, .inputs = {2, 2}},
    {"GridSample", lower_grid_sample, .since = 16, .inputs = {2, 2}},
};
TN_DEFINE_FAMILY(grid, "", operators);
