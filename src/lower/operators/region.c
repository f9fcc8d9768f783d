// Pooling regions of interest to a fixed size.
#include <inttypes.h>
#include <math.h>

#include "lower/arithmetic.h"
#include "lower/operator.h"
#include "lower/repeat.h"
#include "lower/sample.h"

static tn_dim read_bin_count(tn_lowering *op, int64_t count) {
    if (count < 1 || count > INT16_MAX)
        tn_invalid(op, "the output cannot have length %" PRId64, count);
    return tn_dim_in(op->graph, count);
}

static tn_value *counting(tn_graph *graph, tn_dim length, int axis, int rank,
                          const tn_value *like) {
    return tn_cast(graph, tn_iota(graph, length, axis, rank), like->type.dtype);
}

// RoiAlign works on (region, bin row, bin column, sample row, sample column, channel).
enum { FIRST_BIN_AXIS = 1, FIRST_SAMPLE_AXIS = 3, CHANNEL_AXIS = 5, ALIGN_RANK };

typedef struct sample_line {
    tn_value *count;   // of samples in each region's bins
    tn_dim most;       // of those counts
    tn_value *is_used; // whether a sample is within its region's count
    tn_taps taps;
} sample_line;

static tn_dim largest_count(tn_graph *graph, tn_value *counts) {
    enum { MOST_SAMPLES = 4096 };
    tn_value *most = tn_reduce_by(graph, TN_COMBINE_MAX, tn_cast(graph, counts, TN_INT64),
                                  tn_axis_range(0, ALIGN_RANK));
    most = tn_binary_with(graph, TN_OP_MAX,
                          tn_reshape(graph, most, 1, (tn_dim[]){tn_dim_in(graph, 1)}), 1);
    return tn_read_count(graph, most, tn_dim_in(graph, MOST_SAMPLES));
}

// Samples up to one pixel outside the image read its edge, and those beyond read zero.
static tn_taps taps_near_image(tn_graph *graph, tn_value *position, tn_dim length,
                               tn_value *is_used) {
    tn_taps taps = tn_taps_at(graph, tn_bring_inside(graph, position, length, TN_BORDER_EDGE),
                              length, TN_FILTER_LINEAR, TN_BORDER_EDGE);
    tn_value *is_near = tn_is_inside(graph, tn_plus(graph, position, 1), tn_dim_plus(length, 2));
    for (int i = 0; i < taps.count; i++)
        taps.weights[i] = tn_keep_where(graph, tn_and(graph, is_near, is_used), taps.weights[i], 0);
    return taps;
}

// `corners` is x1, y1, x2, y2 on its last axis, in pixels; `axis` is 0 for rows and 1 for columns.
static sample_line place_samples(tn_lowering *op, tn_value *corners, int axis, tn_dim bins) {
    static const char *const modes[] = {"half_pixel", "output_half_pixel", NULL};
    tn_graph *graph = op->graph;
    const bool shifts =
        op->opset >= 16 && tn_attribute_choice(op, "coordinate_transformation_mode", modes) == 0;
    if (shifts) corners = tn_binary_with(graph, TN_OP_SUB, corners, 0.5);
    tn_value *start = tn_pick(graph, corners, ALIGN_RANK, 1 - axis);
    tn_value *size = tn_sub(graph, tn_pick(graph, corners, ALIGN_RANK, 3 - axis), start);
    if (!shifts) size = tn_binary_with(graph, TN_OP_MAX, size, 1);
    tn_value *bin = tn_with_dim(graph, TN_OP_DIV, size, bins);

    const int64_t ratio = tn_attribute_int(op, "sampling_ratio", 0);
    sample_line line = {ratio > 0 ? tn_integer(graph, bin->type.dtype, ratio)
                                  : tn_unary(graph, TN_OP_CEIL, bin),
                        .most = tn_dim_in(graph, ratio)};
    if (ratio <= 0) line.most = largest_count(graph, line.count);
    tn_value *sample = counting(graph, line.most, FIRST_SAMPLE_AXIS + axis, ALIGN_RANK, bin);
    line.is_used = tn_less(graph, sample, line.count);
    line.count = tn_binary_with(graph, TN_OP_MAX, line.count, 1);

    tn_value *within = tn_mul(graph, tn_plus(graph, sample, 0.5), bin);
    tn_value *position =
        tn_mul(graph, counting(graph, bins, FIRST_BIN_AXIS + axis, ALIGN_RANK, bin), bin);
    position = tn_add(graph, tn_add(graph, start, position), tn_div(graph, within, line.count));
    line.taps = taps_near_image(graph, position, op->inputs[0]->type.dims[2 + axis], line.is_used);
    return line;
}

// The maximum of the elements where `counts` holds, along `axes`; minus infinity if there are none.
static tn_value *maximum_where(tn_graph *graph, tn_value *x, tn_value *counts, uint32_t axes) {
    x = tn_keep_where(graph, counts, x, -INFINITY);
    return tn_squeeze(graph, tn_reduce_by(graph, TN_COMBINE_MAX, x, axes), axes);
}

static tn_value *zero_if_empty(tn_graph *graph, tn_value *maximum) {
    return tn_select(graph, tn_binary_with(graph, TN_OP_EQUAL, maximum, -INFINITY),
                     tn_number(graph, maximum->type.dtype, 0), maximum);
}

static tn_value *scale_regions(tn_lowering *op, tn_value *regions) {
    regions = tn_widen(op->graph, regions);
    return tn_times(op->graph, regions, tn_attribute_float(op, "spatial_scale", 1));
}

static void lower_roi_align(tn_lowering *op) {
    static const char *const modes[] = {"avg", "max", NULL};
    tn_graph *graph = op->graph;
    tn_value *x = op->inputs[0];
    const bool takes_maximum = tn_attribute_choice(op, "mode", modes) == 1;
    const tn_dim bins[] = {read_bin_count(op, tn_attribute_int(op, "output_height", 1)),
                           read_bin_count(op, tn_attribute_int(op, "output_width", 1))};
    if (!tn_expect_rank(op, 0, 4, 4) || !tn_expect_rank(op, 1, 2, 2) ||
        !tn_expect_rank(op, 2, 1, 1) || !tn_expect_float(op, 0) || !tn_expect_float(op, 1))
        return;
    const tn_dim *listed = op->inputs[1]->type.dims;
    tn_require_equal(graph, listed[1], tn_dim_in(graph, 4), "a region needs four coordinates");
    const tn_dim regions = tn_require_equal(graph, listed[0], op->inputs[2]->type.dims[0],
                                            "the regions and their batch indices differ in number");

    const uint32_t added = tn_axis_range(1, ALIGN_RANK),
                   sample_axes = tn_axis_range(FIRST_SAMPLE_AXIS, CHANNEL_AXIS);
    tn_value *corners = tn_unsqueeze(graph, scale_regions(op, op->inputs[1]), added);
    const sample_line rows = place_samples(op, corners, 0, bins[0]);
    const sample_line columns = place_samples(op, corners, 1, bins[1]);
    const tn_sampler sampler = {
        .x = x,
        .batch_index = tn_unsqueeze(graph, op->inputs[2], added),
        .axis_count = 2,
        .taps = {rows.taps, columns.taps},
        .combine = takes_maximum ? TN_OP_MAX : TN_OP_ADD,
        .result = {.rank = ALIGN_RANK,
                   .dims = {regions, bins[0], bins[1], rows.most, columns.most, x->type.dims[1]}},
    };
    tn_value *y = tn_sample(graph, &sampler);
    if (takes_maximum) {
        y = maximum_where(graph, y, tn_and(graph, rows.is_used, columns.is_used), sample_axes);
        y = zero_if_empty(graph, y);
    } else {
        y = tn_reduce_by(graph, TN_COMBINE_SUM, y, sample_axes);
        y = tn_div(graph, y, tn_mul(graph, rows.count, columns.count));
        y = tn_squeeze(graph, y, sample_axes);
    }
    op->outputs[0] = tn_move_axis(graph, tn_cast(graph, y, x->type.dtype), 3, 1);
}

// To the nearest whole number; halves go away from zero.
static tn_value *round_away(tn_graph *graph, tn_value *x) {
    tn_value *size = tn_plus(graph, tn_unary(graph, TN_OP_ABS, x), 0.5);
    return tn_mul(graph, tn_unary(graph, TN_OP_FLOOR, size), tn_unary(graph, TN_OP_SIGN, x));
}

// BOOL (bins, length): the pixels from `first` to `last` that each bin covers.
static tn_value *bin_masks(tn_graph *graph, tn_value *first, tn_value *last, tn_dim bins,
                           tn_dim length) {
    tn_value *size =
        tn_binary_with(graph, TN_OP_MAX, tn_plus(graph, tn_sub(graph, last, first), 1), 1);
    tn_value *width = tn_with_dim(graph, TN_OP_DIV, size, bins);
    tn_value *bin = counting(graph, bins, 0, 2, width);
    tn_value *begin = tn_unary(graph, TN_OP_FLOOR, tn_mul(graph, bin, width));
    tn_value *end = tn_unary(graph, TN_OP_CEIL, tn_mul(graph, tn_plus(graph, bin, 1), width));
    tn_value *pixel = tn_sub(graph, counting(graph, length, 1, 2, width), first);
    return tn_and(graph, tn_binary(graph, TN_OP_LESS_EQUAL, begin, pixel),
                  tn_less(graph, pixel, end));
}

enum { IMAGES, BATCH_INDICES, CORNERS };

// Pools one region to (C, rows, columns); `state` has the counts of those.
static tn_value *pool_region(tn_graph *graph, const void *state, tn_value *number,
                             tn_value **values) {
    const tn_dim *bins = (const tn_dim *)state;
    tn_value *x = values[IMAGES], *corners = tn_take(graph, values[CORNERS], 0, number), *masks[2];
    for (int axis = 0; axis < 2; axis++)
        masks[axis] =
            bin_masks(graph, tn_pick(graph, corners, 0, 2 - axis),
                      tn_pick(graph, corners, 0, 4 - axis), bins[axis], x->type.dims[2 + axis]);
    tn_value *y = tn_take(graph, x, 0, tn_take(graph, values[BATCH_INDICES], 0, number));
    y = maximum_where(graph, tn_unsqueeze(graph, y, 1 << 2), masks[1], 1 << 3);
    y = maximum_where(graph, tn_unsqueeze(graph, y, 1 << 1), tn_unsqueeze(graph, masks[0], 1 << 2),
                      1 << 2);
    return zero_if_empty(graph, y);
}

// A bin may cover the whole image, so the regions are taken one at a time to bound the memory.
static void lower_max_roi_pool(tn_lowering *op) {
    tn_graph *graph = op->graph;
    const tn_ints shape = tn_attribute_ints(op, "pooled_shape");
    if (shape.count != 2) tn_invalid(op, "'pooled_shape' must have two numbers");
    if (!tn_expect_rank(op, 0, 4, 4) || !tn_expect_rank(op, 1, 2, 2) || !tn_expect_float(op, 0) ||
        !tn_expect_float(op, 1))
        return;
    const tn_dim bins[] = {read_bin_count(op, shape.items[0]), read_bin_count(op, shape.items[1])};
    const tn_dim *listed = op->inputs[1]->type.dims;
    tn_require_equal(graph, listed[1], tn_dim_in(graph, 5),
                     "a region needs a batch index and four coordinates");

    tn_repetition steps = {pool_region, (const void *)bins, .values = {[IMAGES] = op->inputs[0]}};
    steps.values[BATCH_INDICES] = tn_cast(graph, tn_pick(graph, op->inputs[1], 1, 0), TN_INT64);
    steps.values[CORNERS] = round_away(graph, scale_regions(op, op->inputs[1]));
    if (!tn_stopped(op)) op->outputs[0] = tn_repeat(graph, listed[0], &steps);
}

static const tn_operator operators[] = {
    {"MaxRoiPool", lower_max_roi_pool, .since = 1, .inputs = {2, 2}},
    {"RoiAlign", lower_roi_align, .since = 10, .inputs = {3, 3}},
};
TN_DEFINE_FAMILY(region, "", operators);
