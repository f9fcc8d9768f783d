#include "lower/sample.h"

#include "lower/arithmetic.h"

tn_value *tn_bring_inside(tn_graph *graph, tn_value *positions, tn_dim length, tn_border border) {
    const tn_dim last = tn_dim_plus(length, -1);
    if (border == TN_BORDER_WRAP) return tn_with_dim(graph, TN_OP_MOD, positions, length);
    if (border == TN_BORDER_ZERO || border == TN_BORDER_EDGE)
        return tn_with_dim(graph, TN_OP_MIN, tn_binary_with(graph, TN_OP_MAX, positions, 0), last);

    const tn_dim mirror = tn_dim_add(last, border == TN_BORDER_REFLECT ? last : length);
    const tn_dim period = border == TN_BORDER_REFLECT ? tn_dim_max(mirror, tn_dim_in(graph, 1))
                                                      : tn_dim_plus(mirror, 1);
    tn_value *phase = tn_with_dim(graph, TN_OP_MOD, positions, period);
    return tn_binary(graph, TN_OP_MIN, phase, tn_sub(graph, tn_from_dim(graph, mirror), phase));
}

tn_value *tn_is_inside(tn_graph *graph, tn_value *positions, tn_dim length) {
    return tn_and(
        graph,
        tn_binary(graph, TN_OP_LESS_EQUAL, tn_number(graph, positions->type.dtype, 0), positions),
        tn_with_dim(graph, TN_OP_LESS_EQUAL, positions, tn_dim_plus(length, -1)));
}

// Highest power first.
static tn_value *cubic(tn_graph *graph, tn_value *x, const double coefficients[4]) {
    tn_value *sum = tn_number(graph, x->type.dtype, coefficients[0]);
    for (int i = 1; i < 4; i++) sum = tn_plus(graph, tn_mul(graph, sum, x), coefficients[i]);
    return sum;
}

tn_value *tn_filter_weight(tn_graph *graph, tn_value *distance, tn_filter filter, double a) {
    const double radius = filter == TN_FILTER_CUBIC ? 2 : 1;
    tn_value *x = tn_binary_with(graph, TN_OP_MIN, tn_unary(graph, TN_OP_ABS, distance), radius);
    if (filter != TN_FILTER_CUBIC) return tn_sub(graph, tn_number(graph, x->type.dtype, 1), x);
    return tn_select(graph, tn_binary_with(graph, TN_OP_LESS, x, 1),
                     cubic(graph, x, (double[]){a + 2, -(a + 3), 0, 1}),
                     cubic(graph, x, (double[]){a, -5 * a, 8 * a, -4 * a}));
}

tn_taps tn_taps_at(tn_graph *graph, tn_value *positions, tn_dim length, tn_filter filter,
                   tn_border border) {
    const double usual_cubic = -0.75;
    tn_taps taps = {.count = 1 << filter};
    tn_value *base =
        tn_unary(graph, filter == TN_FILTER_NEAREST ? TN_OP_ROUND : TN_OP_FLOOR, positions);
    for (int i = 0; i < taps.count; i++) {
        const int offset = i - (filter == TN_FILTER_CUBIC);
        tn_value *at = tn_plus(graph, base, offset);
        tn_value *weight =
            filter == TN_FILTER_NEAREST
                ? tn_number(graph, positions->type.dtype, 1)
                : tn_filter_weight(graph, tn_sub(graph, positions, at), filter, usual_cubic);
        if (border == TN_BORDER_ZERO)
            weight = tn_keep_where(graph, tn_is_inside(graph, at, length), weight, 0);
        taps.weights[i] = weight;
        taps.indices[i] = tn_bring_inside(graph, tn_cast(graph, at, TN_INT64), length, border);
    }
    return taps;
}

tn_value *tn_sample(tn_graph *graph, const tn_sampler *sampler) {
    if (tn_graph_failed(graph)) return sampler->x;
    const int count = sampler->axis_count, channels = sampler->x->type.rank - count - 1;
    const int last = sampler->result.rank - 1;
    const tn_dtype dtype = tn_dtype_computed_as(sampler->x->type.dtype);
    int32_t axes[TN_MAX_RANK];
    for (int axis = 0; axis < sampler->x->type.rank; axis++)
        axes[axis] = axis < channels ? axis : axis == channels ? last : TN_NO_AXIS;
    if (sampler->batch_index) axes[0] = TN_NO_AXIS;
    int64_t tap_counts[TN_MAX_RANK];
    for (int i = 0; i < count; i++) tap_counts[i] = sampler->taps[i].count;

    tn_value *total = NULL, *indices[TN_MAX_RANK] = {sampler->batch_index};
    tn_value **interpolated = indices + (sampler->batch_index != NULL);
    TN_EACH_INDEX (corner, count, tap_counts) {
        tn_value *weight = sampler->taps[0].weights[corner[0]];
        for (int i = 0; i < count; i++) {
            interpolated[i] = sampler->taps[i].indices[corner[i]];
            if (i) weight = tn_mul(graph, weight, sampler->taps[i].weights[corner[i]]);
        }
        tn_value *element =
            tn_gather(graph, sampler->x, axes, indices, sampler->result.rank, sampler->result.dims);
        tn_value *term =
            tn_mul(graph, tn_cast(graph, element, dtype), tn_cast(graph, weight, dtype));
        total = total ? tn_binary(graph, sampler->combine, total, term) : term;
    }
    return total;
}
