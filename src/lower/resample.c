// The common kinds run as the resize primitive, two axes at a time. The rest are gathers, one axis
// at a time, which the filters' separability allows.
#include "lower/resample.h"

#include "lower/arithmetic.h"

tn_dim tn_real(tn_graph *graph, float value) {
    return tn_dim_scalar(&graph->module->dims, TN_FLOAT32, (tn_scalar){.f = value});
}

tn_dim tn_real_apply(tn_opcode op, tn_dim a, tn_dim b) {
    return tn_dim_apply(op, tn_dim_cast(a, TN_FLOAT32), b ? tn_dim_cast(b, TN_FLOAT32) : NULL,
                        NULL);
}

static bool changes(tn_graph *graph, const tn_value *x, const tn_resampling *how, int axis) {
    const tn_resampled_axis *to = &how->axes[axis];
    return to->length != x->type.dims[axis] || to->scale != tn_real(graph, 1) ||
           to->crop_start != tn_real(graph, 0) || to->crop_end != tn_real(graph, 1);
}

// PyTorch's mode reads the first element into an output of length 1, as a scale of 1 does.
static tn_dim position_scale(tn_graph *graph, const tn_resampling *how, int axis) {
    const tn_resampled_axis *to = &how->axes[axis];
    if (how->mode != TN_MAP_PYTORCH_HALF_PIXEL) return to->scale;
    return tn_dim_select(tn_dim_equal(to->length, tn_dim_in(graph, 1)), tn_real(graph, 1),
                         to->scale);
}

// The first and the last output read the ends of the crop; a single one reads its middle.
static tn_value *cropped_positions(tn_graph *graph, tn_value *outputs, const tn_resampled_axis *to,
                                   tn_dim length) {
    const tn_dim last = tn_dim_plus(length, -1), steps = tn_dim_plus(to->length, -1);
    const tn_dim middle = tn_real_apply(
        TN_OP_MUL, tn_real_apply(TN_OP_ADD, to->crop_start, to->crop_end), tn_real(graph, 0.5F));
    const tn_dim first =
        tn_dim_select(tn_dim_less(tn_dim_in(graph, 0), steps), to->crop_start, middle);
    tn_value *position = tn_with_dim(graph, TN_OP_MUL, outputs,
                                     tn_real_apply(TN_OP_SUB, to->crop_end, to->crop_start));
    position = tn_with_dim(graph, TN_OP_MUL, position, last);
    position = tn_with_dim(graph, TN_OP_DIV, position, tn_dim_max(steps, tn_dim_in(graph, 1)));
    return tn_with_dim(graph, TN_OP_ADD, position, tn_real_apply(TN_OP_MUL, first, last));
}

// The shift that keeps the picture centred when the output's length was rounded down.
static tn_dim centring_shift(tn_graph *graph, const tn_resampled_axis *to, tn_dim length) {
    const tn_dim covered = tn_real_apply(TN_OP_DIV, to->length, to->scale);
    return tn_real_apply(TN_OP_MUL, tn_real_apply(TN_OP_SUB, length, covered),
                         tn_real(graph, 0.5F));
}

// A FLOAT32 vector: where in an input axis of `length` each output lies.
static tn_value *source_positions(tn_graph *graph, const tn_resampling *how, int axis,
                                  tn_dim length) {
    const tn_resampled_axis *to = &how->axes[axis];
    tn_value *position = tn_cast(graph, tn_iota(graph, to->length, 0, 1), TN_FLOAT32);
    if (how->mode == TN_MAP_CROP || how->mode == TN_MAP_ALIGN_CORNERS) {
        tn_resampled_axis span = *to;
        if (how->mode == TN_MAP_ALIGN_CORNERS)
            span.crop_end = tn_dim_cast(tn_dim_less(tn_dim_in(graph, 1), to->length), TN_FLOAT32);
        return cropped_positions(graph, position, &span, length);
    }
    if (how->mode != TN_MAP_ASYMMETRIC) position = tn_plus(graph, position, 0.5);
    position = tn_with_dim(graph, TN_OP_DIV, position, position_scale(graph, how, axis));
    if (how->mode == TN_MAP_ASYMMETRIC || how->mode == TN_MAP_HALF_PIXEL_FOR_NEAREST)
        return position;
    if (how->mode == TN_MAP_HALF_PIXEL_SYMMETRIC)
        position = tn_with_dim(graph, TN_OP_ADD, position, centring_shift(graph, to, length));
    return tn_binary_with(graph, TN_OP_SUB, position, 0.5);
}

static tn_value *take_clamped(tn_graph *graph, tn_value *x, int axis, tn_value *positions) {
    tn_value *indices = tn_cast(graph, positions, TN_INT64);
    return tn_take(graph, x, axis,
                   tn_bring_inside(graph, indices, x->type.dims[axis], TN_BORDER_EDGE));
}

static tn_value *round_positions(tn_graph *graph, tn_value *positions, tn_sampling rounding) {
    if (rounding == TN_SAMPLE_HALF_DOWN)
        positions = tn_binary_with(graph, TN_OP_SUB, positions, 0.5);
    if (rounding == TN_SAMPLE_HALF_UP) positions = tn_plus(graph, positions, 0.5);
    const bool goes_up = rounding == TN_SAMPLE_CEIL || rounding == TN_SAMPLE_HALF_DOWN;
    return tn_unary(graph, goes_up ? TN_OP_CEIL : TN_OP_FLOOR, positions);
}

// Adds `count` axes of length 1 at the end.
static tn_value *with_trailing_axes(tn_graph *graph, tn_value *x, int count) {
    return tn_unsqueeze(graph, x, ((1U << count) - 1) << x->type.rank);
}

// Antialiasing stretches the filter by as much as the axis shrinks.
static tn_value *filter_axis(tn_graph *graph, tn_value *x, const tn_resampling *how, int axis,
                             tn_value *positions) {
    const tn_dim one = tn_real(graph, 1);
    const tn_dim shrink =
        how->antialias ? tn_real_apply(TN_OP_MIN, how->axes[axis].scale, one) : one;
    const tn_dim radius =
        tn_real_apply(TN_OP_DIV, tn_real(graph, how->filter == TN_FILTER_CUBIC ? 2 : 1), shrink);
    const tn_dim reach = tn_dim_select(
        tn_dim_less(tn_real(graph, 0), shrink),
        tn_dim_cast(tn_real_apply(TN_OP_CEIL, radius, NULL), TN_INT64), tn_dim_in(graph, 1));

    positions = with_trailing_axes(graph, positions, 1);
    tn_value *offsets = tn_with_dim(graph, TN_OP_SUB, tn_iota(graph, tn_dim_times(reach, 2), 0, 1),
                                    tn_dim_plus(reach, -1));
    tn_value *taps =
        tn_add(graph, tn_unary(graph, TN_OP_FLOOR, positions), tn_cast(graph, offsets, TN_FLOAT32));
    tn_value *distance = tn_with_dim(graph, TN_OP_MUL, tn_sub(graph, taps, positions), shrink);
    tn_value *weights = tn_filter_weight(graph, distance, how->filter, how->cubic_coefficient);
    if (how->exclude_outside)
        weights = tn_keep_where(graph, tn_is_inside(graph, taps, x->type.dims[axis]), weights, 0);
    if (how->exclude_outside || how->antialias)
        weights = tn_div(graph, weights, tn_reduce_by(graph, TN_COMBINE_SUM, weights, 1U << 1));

    weights =
        with_trailing_axes(graph, tn_cast(graph, weights, x->type.dtype), x->type.rank - 1 - axis);
    tn_value *terms = tn_mul(graph, take_clamped(graph, x, axis, taps), weights);
    return tn_squeeze(graph, tn_reduce_by(graph, TN_COMBINE_SUM, terms, 1U << (axis + 1)),
                      1U << (axis + 1));
}

static tn_value *resample_by_gathers(tn_graph *graph, tn_value *x, const tn_resampling *how) {
    const tn_dtype dtype = x->type.dtype;
    if (how->filter != TN_FILTER_NEAREST && dtype != TN_FLOAT64) x = tn_cast(graph, x, TN_FLOAT32);
    tn_value *is_inside = NULL;
    for (int axis = x->type.rank - 1; axis >= 0 && !tn_graph_failed(graph); axis--) {
        if (!changes(graph, x, how, axis)) continue;
        tn_value *positions = source_positions(graph, how, axis, x->type.dims[axis]);
        if (how->mode == TN_MAP_CROP) {
            tn_value *along = with_trailing_axes(
                graph, tn_is_inside(graph, positions, x->type.dims[axis]), x->type.rank - 1 - axis);
            is_inside = is_inside ? tn_and(graph, is_inside, along) : along;
        }
        x = how->filter == TN_FILTER_NEAREST
                ? take_clamped(graph, x, axis,
                               round_positions(graph, positions, how->axes[axis].rounding))
                : filter_axis(graph, x, how, axis, positions);
    }
    if (is_inside) x = tn_keep_where(graph, is_inside, x, how->value_outside_crop);
    if (x->type.dtype != dtype && !tn_dtype_is_float(dtype)) x = tn_unary(graph, TN_OP_ROUND, x);
    return tn_cast(graph, x, dtype);
}

// Axes `a` and `b`, in that order, of a tensor of rank 4.
static tn_value *resize_pair(tn_graph *graph, tn_value *x, const tn_resampling *how,
                             const tn_resize_attrs *attrs, int a, int b) {
    int order[4] = {0, 0, a, b}, back[4];
    for (int axis = 0, leading = 0; axis < 4; axis++)
        if (axis != a && axis != b) order[leading++] = axis;
    for (int i = 0; i < 4; i++) back[order[i]] = i;
    const tn_dim lengths[] = {how->axes[a].length, how->axes[b].length};
    const tn_dim scales[] = {position_scale(graph, how, a), position_scale(graph, how, b)};
    return tn_transpose(
        graph, tn_resize(graph, tn_transpose(graph, x, order), attrs, lengths, scales), back);
}

// False if the primitive has no such kind of resize.
static bool find_attrs(tn_graph *graph, const tn_value *x, const tn_resampling *how,
                       tn_resize_attrs *attrs) {
    switch (how->mode) {
    case TN_MAP_HALF_PIXEL:
    case TN_MAP_PYTORCH_HALF_PIXEL: attrs->coordinates = TN_HALF_PIXEL; break;
    case TN_MAP_ASYMMETRIC: attrs->coordinates = TN_ASYMMETRIC; break;
    case TN_MAP_ALIGN_CORNERS: attrs->coordinates = TN_ALIGN_CORNERS; break;
    default: return false;
    }
    attrs->sampling = TN_SAMPLE_LINEAR;
    for (int axis = 0; how->filter == TN_FILTER_NEAREST && axis < x->type.rank; axis++) {
        if (!changes(graph, x, how, axis)) continue;
        if (attrs->sampling != TN_SAMPLE_LINEAR && attrs->sampling != how->axes[axis].rounding)
            return false;
        attrs->sampling = how->axes[axis].rounding;
    }
    return x->type.rank <= 4 && tn_dtype_is_float(x->type.dtype) &&
           how->filter != TN_FILTER_CUBIC && !how->antialias;
}

tn_value *tn_resample(tn_graph *graph, tn_value *x, const tn_resampling *how) {
    tn_resize_attrs attrs;
    if (!find_attrs(graph, x, how, &attrs)) return resample_by_gathers(graph, x, how);

    const int added = 4 - x->type.rank;
    tn_resampling raised = *how;
    const tn_resampled_axis unit = {tn_dim_in(graph, 1), tn_real(graph, 1), tn_real(graph, 0),
                                    tn_real(graph, 1), attrs.sampling};
    for (int axis = 0; axis < 4; axis++)
        raised.axes[axis] = axis < added ? unit : how->axes[axis - added];
    x = tn_raise_rank(graph, x, 4);
    for (int axis = 3; axis >= 0 && !tn_graph_failed(graph); axis--) {
        if (!changes(graph, x, &raised, axis)) continue;
        // A lone axis is paired with a neighbour, which keeps its length.
        const bool pairs_down = axis == 3 || (axis > 0 && changes(graph, x, &raised, axis - 1));
        if (pairs_down) axis--;
        else raised.axes[axis + 1].scale = unit.scale;
        x = resize_pair(graph, x, &raised, &attrs, axis, axis + 1);
    }
    return tn_squeeze(graph, x, (1U << added) - 1);
}
