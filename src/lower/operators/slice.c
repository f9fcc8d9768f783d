// Operators that cut a tensor, join tensors, or pad one.
#include "base/checked.h"
#include "lower/arithmetic.h"
#include "lower/operator.h"
#include "lower/sample.h"

static tn_dim clamp(tn_dim value, tn_dim low, tn_dim high) {
    return tn_dim_min(tn_dim_max(value, low), high);
}

// A negative position counts from the end. Markers such as INT64_MAX are first cut down to just
// past the longest axis, so that no sum overflows.
static tn_dim from_start(tn_graph *graph, tn_dim position, tn_dim length) {
    position = clamp(position, tn_dim_in(graph, -TN_DIM_LIMIT - 1), tn_dim_in(graph, TN_DIM_LIMIT));
    return tn_dim_select(tn_dim_less(position, tn_dim_in(graph, 0)), tn_dim_add(position, length),
                         position);
}

static tn_value *slice_axis(tn_graph *graph, tn_value *x, int axis, tn_dim start, tn_dim end,
                            int64_t step) {
    const tn_dim length = x->type.dims[axis], zero = tn_dim_in(graph, 0);
    const tn_dim last = step > 0 ? length : tn_dim_plus(length, -1);
    step = TN_MIN(TN_MAX(step, -TN_DIM_LIMIT), TN_DIM_LIMIT);
    start = clamp(from_start(graph, start, length), zero, last);
    end = clamp(from_start(graph, end, length), tn_dim_in(graph, step > 0 ? 0 : -1), last);
    const tn_dim distance =
        tn_dim_max(step > 0 ? tn_dim_sub(end, start) : tn_dim_sub(start, end), zero);
    const tn_dim count = tn_dim_ceil_div(distance, tn_dim_in(graph, step > 0 ? step : -step));
    return tn_slice(graph, x, axis, start, count, step);
}

static void lower_slice(tn_lowering *op) {
    tn_value *y = op->inputs[0];
    const int rank = y->type.rank;
    const tn_ints listed = tn_moved_ints(op, "axes", 10, 3), steps = tn_known_ints(op, 4);
    tn_dim starts[TN_MAX_RANK], ends[TN_MAX_RANK];
    const size_t count = tn_moved_dims(op, "starts", 10, 1, starts, (size_t)rank);
    const size_t end_count = tn_moved_dims(op, "ends", 10, 2, ends, (size_t)rank);
    if (tn_stopped(op)) return;
    int axes[TN_MAX_RANK];
    const size_t axis_count = tn_axis_list(op, listed, rank, axes);
    if (end_count != count || (listed.present && axis_count != count) ||
        (steps.present && steps.count != count))
        tn_invalid(op, "its starts, ends, axes and steps differ in number");
    for (size_t i = 0; i < count && !tn_stopped(op); i++) {
        const int64_t step = steps.present ? steps.items[i] : 1;
        if (step == 0) tn_invalid(op, "a step is 0");
        else y = slice_axis(op->graph, y, axes[i], starts[i], ends[i], step);
    }
    op->outputs[0] = y;
}

// From opset 18 on the parts need not be equal: the last are shorter.
static void share_equally(tn_lowering *op, tn_dim length, tn_dim *sizes, size_t count) {
    const tn_dim parts = tn_dim_in(op->graph, (int64_t)count);
    if (tn_attribute_int(op, "num_outputs", (int64_t)count) != (int64_t)count)
        tn_invalid(op, "'num_outputs' is not the number of its outputs");
    const bool is_even = op->opset < 18 || tn_dim_is_multiple(length, (int64_t)count);
    const tn_dim size = is_even ? tn_dim_div(length, parts) : tn_dim_ceil_div(length, parts);
    for (size_t i = 0; i < count; i++) {
        const tn_dim left = tn_dim_sub(length, tn_dim_times(size, (int64_t)i));
        sizes[i] = is_even ? size : clamp(left, tn_dim_in(op->graph, 0), size);
    }
}

static void lower_split(tn_lowering *op) {
    tn_graph *graph = op->graph;
    tn_value *x = op->inputs[0];
    const int axis = tn_attribute_axis(op, "axis", 0, x->type.rank);
    const size_t count = op->node->outputs.count;
    tn_dim *sizes = TN_GRAPH_ARRAY(graph, tn_dim, count);
    if (tn_stopped(op) || count == 0) return;
    const size_t listed = tn_moved_dims(op, "split", 13, 1, sizes, count);
    if (listed && listed != count)
        tn_invalid(op, "it has %zu sizes for %zu outputs", listed, count);
    if (tn_stopped(op)) return;
    if (!listed) share_equally(op, x->type.dims[axis], sizes, count);
    tn_split(graph, x, axis, sizes, count, op->outputs);
}

static void lower_concat(tn_lowering *op) {
    if (!tn_expect_attribute(op, "axis")) return;
    const int axis = tn_attribute_axis(op, "axis", 0, op->inputs[0]->type.rank);
    if (!tn_stopped(op)) op->outputs[0] = tn_concat(op->graph, op->inputs, op->input_count, axis);
}

static tn_value *pad_with_value(tn_graph *graph, tn_value *x, int axis, const tn_dim amounts[2],
                                tn_value *fill) {
    tn_value *parts[3];
    size_t count = 0;
    for (int side = 0; side < 2; side++) {
        tn_type margin = x->type;
        margin.dims[axis] = amounts[side];
        if (!tn_dim_is(amounts[side], 0))
            parts[count++] = tn_expand(graph, fill, margin.rank, margin.dims);
        if (side == 0) parts[count++] = x;
    }
    return tn_concat(graph, parts, count, axis);
}

// A negative amount crops, and does so first. `fill` is for TN_BORDER_ZERO.
static tn_value *pad_axis(tn_graph *graph, tn_value *x, int axis, tn_dim before, tn_dim after,
                          tn_border border, tn_value *fill) {
    const tn_dim zero = tn_dim_in(graph, 0), limit = tn_dim_in(graph, TN_DIM_LIMIT);
    const tn_dim lowest = tn_dim_in(graph, -TN_DIM_LIMIT);
    const tn_dim skipped = tn_dim_times(clamp(before, lowest, zero), -1);
    const tn_dim kept =
        tn_dim_add(tn_dim_sub(x->type.dims[axis], skipped), clamp(after, lowest, zero));
    tn_require(graph, tn_dim_less_equal(zero, kept), "it crops more than the axis has",
               x->type.dims[axis], NULL);
    x = tn_slice(graph, x, axis, skipped, kept, 1);

    const tn_dim amounts[2] = {clamp(before, zero, limit), clamp(after, zero, limit)};
    if (tn_graph_failed(graph) || (amounts[0] == zero && amounts[1] == zero)) return x;
    if (border == TN_BORDER_ZERO) return pad_with_value(graph, x, axis, amounts, fill);
    const tn_dim length = tn_dim_add(kept, tn_dim_add(amounts[0], amounts[1]));
    tn_value *positions =
        tn_sub(graph, tn_iota(graph, length, 0, 1), tn_from_dim(graph, amounts[0]));
    return tn_take(graph, x, axis, tn_bring_inside(graph, positions, kept, border));
}

static tn_value *read_fill(tn_lowering *op) {
    tn_value *given = op->inputs[2];
    const tn_dtype dtype = op->inputs[0]->type.dtype;
    if (!given || tn_dim_is(tn_type_count(op->graph, &given->type), 0))
        return tn_number(op->graph, dtype, tn_attribute_float(op, "value", 0));
    return tn_cast(op->graph, tn_reshape(op->graph, given, 0, NULL), dtype);
}

static void lower_pad(tn_lowering *op) {
    static const char *const modes[] = {"constant", "edge", "reflect", "wrap", NULL};
    static const tn_border borders[] = {TN_BORDER_ZERO, TN_BORDER_EDGE, TN_BORDER_REFLECT,
                                        TN_BORDER_WRAP};
    const tn_border border = borders[tn_attribute_choice(op, "mode", modes)];
    tn_value *y = op->inputs[0], *fill = read_fill(op);
    int axes[TN_MAX_RANK];
    const size_t count = tn_axis_list(op, tn_known_ints(op, 3), y->type.rank, axes);
    tn_dim pads[2 * TN_MAX_RANK];
    const size_t listed = tn_moved_dims(op, "pads", 11, 1, pads, TN_COUNT_OF(pads));
    if (listed != 2 * count && !tn_stopped(op))
        tn_invalid(op, "it has %zu pads for %zu axes", listed, count);
    for (size_t i = count; i-- > 0 && !tn_stopped(op);)
        y = pad_axis(op->graph, y, axes[i], pads[i], pads[count + i], border, fill);
    op->outputs[0] = y;
}

static void lower_center_crop_pad(tn_lowering *op) {
    tn_graph *graph = op->graph;
    tn_value *y = op->inputs[0], *fill = tn_number(graph, y->type.dtype, 0);
    int axes[TN_MAX_RANK];
    const size_t count = tn_axis_list(op, tn_attribute_ints(op, "axes"), y->type.rank, axes);
    tn_type wanted;
    if (!tn_input_shape(op, 1, &wanted)) return;
    if ((size_t)wanted.rank != count)
        tn_invalid(op, "it has %d lengths for %zu axes", wanted.rank, count);
    for (size_t i = 0; i < count && !tn_stopped(op); i++) {
        const tn_dim change = tn_dim_sub(wanted.dims[i], y->type.dims[axes[i]]);
        const tn_dim before = tn_dim_apply(TN_OP_DIV, change, tn_dim_in(graph, 2), NULL);
        y = pad_axis(graph, y, axes[i], before, tn_dim_sub(change, before), TN_BORDER_ZERO, fill);
    }
    op->outputs[0] = y;
}

static const tn_operator operators[] = {
    {"CenterCropPad", lower_center_crop_pad, .since = 18, .inputs = {2, 2}},
    {"Concat", lower_concat, .since = 4, .inputs = {1, TN_VARIADIC}},
    {"Pad", lower_pad, .since = 2, .inputs = {1, 4}},
    {"Slice", lower_slice, .since = 1, .until = 9, .inputs = {1, 1}},
    {"Slice", lower_slice, .since = 10, .inputs = {3, 5}},
    {"Split", lower_split, .since = 2, .inputs = {1, 2}, .outputs = TN_VARIADIC},
};
TN_DEFINE_FAMILY(slice, "", operators);
