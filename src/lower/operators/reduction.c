// Reductions and running totals.
#include <math.h>

#include "lower/arithmetic.h"
#include "lower/operator.h"

// The variants past those of tn_combine.
enum { L1 = TN_COMBINE_ARGMAX + 1, L2, SUM_SQUARE, LOG_SUM, LOG_SUM_EXP };

static tn_value *sum(tn_graph *graph, tn_value *x, uint32_t axes) {
    return tn_reduce_by(graph, TN_COMBINE_SUM, x, axes);
}

static tn_value *sum_squares(tn_graph *graph, tn_value *x, uint32_t axes) {
    return sum(graph, tn_mul(graph, x, x), axes);
}

// The greatest element is taken out first, so that exp cannot overflow; an infinite one would only
// turn the result into NaN.
static tn_value *log_sum_exp(tn_graph *graph, tn_value *x, uint32_t axes) {
    tn_value *greatest = tn_reduce_by(graph, TN_COMBINE_MAX, x, axes);
    tn_value *finite =
        tn_binary_with(graph, TN_OP_LESS, tn_unary(graph, TN_OP_ABS, greatest), INFINITY);
    tn_value *shift = tn_keep_where(graph, finite, greatest, 0);
    tn_value *total = sum(graph, tn_unary(graph, TN_OP_EXP, tn_sub(graph, x, shift)), axes);
    return tn_add(graph, tn_unary(graph, TN_OP_LOG, total), shift);
}

static tn_value *reduce(tn_graph *graph, int variant, tn_value *x, uint32_t axes) {
    switch (variant) {
    case L1: return sum(graph, tn_unary(graph, TN_OP_ABS, x), axes);
    case L2:
        return tn_unary(graph, TN_OP_SQRT, sum_squares(graph, tn_widen_to_float(graph, x), axes));
    case SUM_SQUARE: return sum_squares(graph, tn_widen(graph, x), axes);
    case LOG_SUM: return tn_unary(graph, TN_OP_LOG, sum(graph, tn_widen_to_float(graph, x), axes));
    case LOG_SUM_EXP: return log_sum_exp(graph, tn_widen_to_float(graph, x), axes);
    default: return tn_reduce_by(graph, (tn_combine)variant, x, axes);
    }
}

static tn_value *drop_unless_kept(tn_lowering *op, tn_value *y, uint32_t axes) {
    return tn_attribute_int(op, "keepdims", 1) ? y : tn_squeeze(op->graph, y, axes);
}

static void lower_reduce(tn_lowering *op) {
    tn_value *x = op->inputs[0];
    const tn_ints listed = tn_moved_ints(op, "axes", op->variant == TN_COMBINE_SUM ? 13 : 18, 1);
    if (tn_stopped(op)) return;
    const bool all = listed.count == 0 && !tn_attribute_int(op, "noop_with_empty_axes", 0);
    const uint32_t axes =
        all ? tn_axis_range(0, x->type.rank) : tn_axis_set(op, listed, x->type.rank);
    tn_value *y = tn_cast(op->graph, reduce(op->graph, op->variant, x, axes), x->type.dtype);
    op->outputs[0] = drop_unless_kept(op, y, axes);
}

static void lower_arg_extreme(tn_lowering *op) {
    const tn_reduce_attrs attrs = {
        .combine = (tn_combine)op->variant,
        .axes = 1U << tn_attribute_axis(op, "axis", 0, op->inputs[0]->type.rank),
        .last_wins = tn_attribute_int(op, "select_last_index", 0) != 0,
    };
    op->outputs[0] = drop_unless_kept(op, tn_reduce(op->graph, op->inputs[0], &attrs), attrs.axes);
}

static void lower_cumulative(tn_lowering *op) {
    const int64_t axis = tn_known_int(op, 1, 0);
    if (tn_stopped(op)) return;
    const tn_scan_attrs attrs = {
        .combine = (tn_combine)op->variant,
        .axis = tn_axis(op, axis, op->inputs[0]->type.rank),
        .exclusive = tn_attribute_int(op, "exclusive", 0) != 0,
        .reverse = tn_attribute_int(op, "reverse", 0) != 0,
    };
    op->outputs[0] = tn_scan(op->graph, op->inputs[0], &attrs);
}

#define REDUCE(name, kind)                                                                         \
    { name, lower_reduce, .since = 1, .inputs = {1, 2}, .variant = (kind) }

static const tn_operator operators[] = {
    {"ArgMax", lower_arg_extreme, .since = 1, .inputs = {1, 1}, .variant = TN_COMBINE_ARGMAX},
    {"ArgMin", lower_arg_extreme, .since = 1, .inputs = {1, 1}, .variant = TN_COMBINE_ARGMIN},
    {"CumProd", lower_cumulative, .since = 26, .inputs = {2, 2}, .variant = TN_COMBINE_PRODUCT},
    {"CumSum", lower_cumulative, .since = 11, .inputs = {2, 2}, .variant = TN_COMBINE_SUM},
    REDUCE("ReduceL1", L1),
    REDUCE("ReduceL2", L2),
    REDUCE("ReduceLogSum", LOG_SUM),
    REDUCE("ReduceLogSumExp", LOG_SUM_EXP),
    REDUCE("ReduceMax", TN_COMBINE_MAX),
    REDUCE("ReduceMean", TN_COMBINE_MEAN),
    REDUCE("ReduceMin", TN_COMBINE_MIN),
    REDUCE("ReduceProd", TN_COMBINE_PRODUCT),
    REDUCE("ReduceSum", TN_COMBINE_SUM),
    REDUCE("ReduceSumSquare", SUM_SQUARE),
};
TN_DEFINE_FAMILY(reduction, "", operators);
