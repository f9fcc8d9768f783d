// The classification losses.
#include "lower/arithmetic.h"
#include "lower/operator.h"

enum { MEAN, SUM, NONE };

static tn_value *total_of(tn_graph *graph, tn_value *x) {
    const uint32_t all = tn_axis_range(0, x->type.rank);
    return tn_squeeze(graph, tn_reduce_by(graph, TN_COMBINE_SUM, x, all), all);
}

// `logs` is (N, C, ...) and the targets, input 1, are (N, ...).
static tn_value *negative_log_likelihood(tn_lowering *op, tn_value *logs) {
    tn_graph *graph = op->graph;
    const int rank = logs->type.rank - 1;
    if (!tn_expect_rank(op, 1, rank, rank) || (op->inputs[2] && !tn_expect_rank(op, 2, 1, 1)))
        return logs;
    tn_value *targets = tn_cast(graph, op->inputs[1], TN_INT64),
             *counted = tn_integer(graph, TN_BOOL, true);
    if (tn_has_attribute(op, "ignore_index")) {
        tn_value *ignored = tn_integer(graph, TN_INT64, tn_attribute_int(op, "ignore_index", 0));
        counted = tn_unary(graph, TN_OP_NOT, tn_equal(graph, targets, ignored));
        targets = tn_keep_where(graph, counted, targets, 0);
    }
    static const int32_t axes[TN_MAX_RANK] = {0, TN_NO_AXIS, 1, 2, 3, 4, 5, 6};
    tn_value *picked = tn_widen(
        graph, tn_gather(graph, logs, axes, &targets, targets->type.rank, targets->type.dims));
    tn_value *weights = op->inputs[2] ? tn_widen(graph, tn_take(graph, op->inputs[2], 0, targets))
                                      : tn_filled(graph, &picked->type, 1);
    tn_value *loss = tn_keep_where(graph, counted,
                                   tn_unary(graph, TN_OP_NEG, tn_mul(graph, picked, weights)), 0);

    const int reduction =
        tn_attribute_choice(op, "reduction", (const char *[]){"mean", "sum", "none", NULL});
    if (reduction != NONE) loss = total_of(graph, loss);
    if (reduction == MEAN)
        loss = tn_div(graph, loss, total_of(graph, tn_keep_where(graph, counted, weights, 0)));
    return tn_cast(graph, loss, logs->type.dtype);
}

static void lower_negative_log_likelihood(tn_lowering *op) {
    if (!tn_expect_float(op, 0) || !tn_expect_rank(op, 0, 2, TN_MAX_RANK)) return;
    op->outputs[0] = negative_log_likelihood(op, op->inputs[0]);
}

static void lower_softmax_cross_entropy(tn_lowering *op) {
    const tn_normalise_attrs attrs = {.kind = TN_LOG_SOFTMAX, .axes = 1U << 1};
    op->outputs[1] = tn_normalise(op->graph, op->inputs[0], &attrs);
    op->outputs[0] = negative_log_likelihood(op, op->outputs[1]);
}

static const tn_operator operators[] = {
    {"NegativeLogLikelihoodLoss", lower_negative_log_likelihood, .since = 12, .inputs = {2, 3}},
    {"SoftmaxCrossEntropyLoss", lower_softmax_cross_entropy, .since = 12, .inputs = {2, 3},
     .outputs = 2},
};
TN_DEFINE_FAMILY(loss, "", operators);
