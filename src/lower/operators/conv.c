// Convolutions, and Col2Im, which sums windows back into an image.
#include <inttypes.h>

#include "lower/arithmetic.h"
#include "lower/sample.h"
#include "lower/window.h"

static int64_t read_group_count(tn_lowering *op, const char *name) {
    const int64_t count = tn_attribute_int(op, name, 1);
    if (count >= 1 && count <= INT32_MAX) return count;
    tn_invalid(op, "the attribute '%s' cannot be %" PRId64, name, count);
    return 1;
}

static bool read_conv_geometry(tn_lowering *op, const tn_value *x, const tn_value *w,
                               tn_geometry *geometry) {
    if (x->type.rank != w->type.rank)
        tn_invalid(op, "the input has rank %d, but the weights %d", x->type.rank, w->type.rank);
    return tn_read_geometry(op, x->type.rank - 2, w->type.dims + 2, geometry);
}

static tn_value *convolve(tn_lowering *op, tn_value *x, tn_value *w, tn_value *const *zero_points,
                          bool transposed) {
    tn_geometry geometry;
    if (!read_conv_geometry(op, x, w, &geometry)) return &op->graph->module->stand_in;
    (transposed ? tn_spread_window : tn_slide_window)(op, &geometry, x->type.dims + 2);
    const tn_conv_attrs attrs = {geometry.window, read_group_count(op, "group"), transposed};
    return tn_conv(op->graph, x, w, zero_points, &attrs, &geometry.extent);
}

tn_value *tn_lower_conv(tn_lowering *op, tn_value *x, tn_value *w, tn_value *const *zero_points) {
    return convolve(op, x, w, zero_points, false);
}

static void lower_conv(tn_lowering *op) {
    if (!tn_expect_float(op, 0) || !tn_expect_float(op, 1)) return;
    tn_value *y = convolve(op, op->inputs[0], op->inputs[1], NULL, op->variant);
    if (!tn_stopped(op)) op->outputs[0] = tn_add_channel_bias(op->graph, y, op->inputs[2]);
}

enum { DEFORM_OFFSETS = 2, DEFORM_BIAS, DEFORM_MASK };

// What each tap reads at each place: (N, offset groups, channels in one, taps, places).
static tn_value *sample_deformed(tn_lowering *op, const tn_geometry *geometry) {
    tn_graph *graph = op->graph;
    const tn_type *x = &op->inputs[0]->type;
    const tn_dtype dtype = tn_dtype_computed_as(x->dtype);
    const tn_dim one = tn_dim_in(graph, 1), batch = x->dims[0];
    const tn_dim groups = tn_dim_in(graph, read_group_count(op, "offset_group"));
    const tn_dim channels = tn_dim_div(x->dims[1], groups);
    const tn_dim taps = tn_tap_count(graph, geometry), places = tn_place_count(geometry);

    tn_dim grouped[TN_MAX_RANK + 1] = {batch, groups, channels};
    for (int axis = 0; axis < geometry->rank; axis++) grouped[3 + axis] = x->dims[2 + axis];
    tn_sampler sampler = {.x = tn_reshape(graph, op->inputs[0], x->rank + 1, grouped),
                          .axis_count = geometry->rank,
                          .combine = TN_OP_ADD,
                          .result = {dtype, 5, {batch, groups, taps, places, channels}}};
    tn_value *offsets =
        tn_reshape(graph, op->inputs[DEFORM_OFFSETS], 6,
                   (tn_dim[]){batch, groups, taps, tn_dim_in(graph, geometry->rank), places, one});
    for (int axis = 0; axis < geometry->rank; axis++) {
        tn_value *offset = tn_pick(graph, offsets, 3, axis);
        tn_value *plain =
            tn_sub(graph, tn_unsqueeze(graph, tn_tap_positions(graph, geometry, axis), 1 << 2),
                   tn_from_dim(graph, geometry->extent.before[axis]));
        tn_value *position =
            tn_add(graph, tn_cast(graph, plain, dtype), tn_cast(graph, offset, dtype));
        sampler.taps[axis] =
            tn_taps_at(graph, position, x->dims[2 + axis], TN_FILTER_LINEAR, TN_BORDER_ZERO);
    }
    tn_value *samples = tn_sample(graph, &sampler), *mask = op->inputs[DEFORM_MASK];
    if (mask)
        samples = tn_mul(graph, samples,
                         tn_reshape(graph, mask, 5, (tn_dim[]){batch, groups, taps, places, one}));
    return tn_move_axis(graph, tn_cast(graph, samples, x->dtype), 4, 2);
}

static void lower_deform_conv(tn_lowering *op) {
    tn_graph *graph = op->graph;
    tn_value *x = op->inputs[0], *w = op->inputs[1];
    tn_geometry geometry;
    if (!tn_expect_float(op, 0) || !read_conv_geometry(op, x, w, &geometry)) return;
    tn_slide_window(op, &geometry, x->type.dims + 2);
    const tn_dim groups = tn_dim_in(graph, read_group_count(op, "group"));
    const tn_dim depth = tn_type_span(graph, &w->type, 1, w->type.rank);
    tn_value *columns =
        tn_reshape(graph, sample_deformed(op, &geometry), 4,
                   (tn_dim[]){x->type.dims[0], groups, depth, tn_place_count(&geometry)});
    tn_value *rows =
        tn_reshape(graph, w, 3, (tn_dim[]){groups, tn_dim_div(w->type.dims[0], groups), depth});
    tn_dim dims[TN_MAX_RANK] = {x->type.dims[0], w->type.dims[0]};
    for (int axis = 0; axis < geometry.rank; axis++) dims[2 + axis] = geometry.extent.lengths[axis];
    tn_value *y = tn_reshape(graph, tn_matmul(graph, rows, columns, NULL), x->type.rank, dims);
    op->outputs[0] = tn_add_channel_bias(graph, y, op->inputs[DEFORM_BIAS]);
}

static void lower_col2im(tn_lowering *op) {
    tn_graph *graph = op->graph;
    const tn_ints block = tn_known_ints(op, 2);
    tn_type image;
    if (!tn_input_shape(op, 1, &image) || !tn_expect_rank(op, 0, 3, 3)) return;
    if (block.count != (size_t)image.rank) {
        tn_invalid(op, "the image and the block differ in rank");
        return;
    }
    const tn_type sizes = tn_type_static(graph, TN_INT64, image.rank, block.items);
    tn_geometry geometry;
    if (!tn_read_geometry(op, image.rank, sizes.dims, &geometry)) return;
    tn_slide_window(op, &geometry, image.dims);

    const tn_type *x = &op->inputs[0]->type;
    const tn_dim taps = tn_tap_count(graph, &geometry), channels = tn_dim_div(x->dims[1], taps);
    tn_value *columns = tn_reshape(
        graph, op->inputs[0], 4, (tn_dim[]){x->dims[0], channels, taps, tn_place_count(&geometry)});
    const tn_window_extent *extent = &geometry.extent;
    tn_dim padded[TN_MAX_RANK] = {x->dims[0], channels};
    tn_index_attrs attrs = {.axes = {0, 1}, .combine = TN_COMBINE_SUM};
    tn_value *positions[TN_MAX_SPATIAL];
    for (int axis = 0; axis < image.rank; axis++) {
        padded[2 + axis] =
            tn_dim_add(image.dims[axis], tn_dim_add(extent->before[axis], extent->after[axis]));
        attrs.axes[2 + axis] = TN_NO_AXIS;
        positions[axis] = tn_raise_rank(graph, tn_tap_positions(graph, &geometry, axis), 4);
    }
    tn_value *y = tn_expand(graph, tn_number(graph, x->dtype, 0), image.rank + 2, padded);
    y = tn_scatter(graph, y, &attrs, positions, columns);
    for (int axis = 0; axis < image.rank; axis++)
        y = tn_slice(graph, y, 2 + axis, extent->before[axis], image.dims[axis], 1);
    op->outputs[0] = y;
}

static const tn_operator operators[] = {
    {"Col2Im", lower_col2im, .since = 18, .inputs = {3, 3}},
    {"Conv", lower_conv, .since = 1, .inputs = {2, 3}},
    {"ConvTranspose", lower_conv, .since = 1, .inputs = {2, 3}, .variant = true},
    {"DeformConv", lower_deform_conv, .since = 19, .inputs = {3, 5}},
};
TN_DEFINE_FAMILY(conv, "", operators);
