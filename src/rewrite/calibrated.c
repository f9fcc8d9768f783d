// Activations get the quantise and dequantise steps that a quantised model would have, and then the
// same rules move them.
#include "rewrite/calibrated.h"

#include <math.h>

#include "rewrite/bounds.h"
#include "rewrite/choices.h"
#include "rewrite/demands.h"
#include "rewrite/integer_cost.h"
#include "rewrite/match.h"
#include "rewrite/quantisation.h"
#include "rewrite/rounding.h"

enum {
    MOST_MOVES = 8,      // views and pools between a value and the products that read it
    FEWEST_CHANNELS = 4, // of a product's result
};

static bool is_for_int8(const tn_rewrite_options *options, const tn_node *node) {
    const tn_dtype ruled = tn_ruled_dtype(options, node);
    return ruled ? ruled == TN_INT8 : options->quantises;
}

// A rule for the layer itself overrides the estimate. Without any, stems are left out.
static bool may_gain(const tn_rewrite_options *options, const tn_node *node) {
    const tn_target *target = &options->target;
    if (tn_ruled_dtype(options, node) == TN_INT8) return true;
    if (target->costs.lanes) return tn_gains_from_integers(&target->costs, node);
    if (target->gpu_costs.layer > 0) return tn_gpu_gain_from_integers(&target->gpu_costs, node) > 0;
    return !tn_is_stem(target, node) && !tn_filters_each_channel(node);
}

// A narrow product or a convolution of one pixel does too little arithmetic to pay for converting
// its input.
static bool is_candidate(const tn_rewrite_options *options, const tn_node *node) {
    if (!tn_suits_integers(&options->target, node) || !node->inputs[1]->constant ||
        node->inputs[0]->constant || node->inputs[0]->type.dtype != TN_FLOAT32 ||
        !is_for_int8(options, node))
        return false;
    if (node->inputs[1]->constant->dims[tn_weight_channel_axis(node)] < FEWEST_CHANNELS)
        return false;
    const tn_type *x = &node->inputs[0]->type;
    bool is_one_pixel = node->operation.primitive == TN_CONV;
    for (int axis = 2; axis < x->rank; axis++) is_one_pixel &= tn_dim_is(x->dims[axis], 1);
    return !is_one_pixel && may_gain(options, node);
}

// ---- Activations ----

static bool only_observes(const tn_rewrite_options *options, const tn_use *use) {
    return use->node->operation.primitive == TN_EXIT && options->outputs &&
           options->outputs[use->input].only_observed;
}

// Whether all that read `x` may be given it rounded to 8 bits, so that it is stored only so.
static bool may_round(const tn_rewrite_options *options, const tn_value *x, int moves) {
    TN_EACH_USE (use, x) {
        const tn_node *reader = use->node;
        if (only_observes(options, use) || is_candidate(options, reader)) continue;
        if (tn_is_boundary(reader) || tn_factor_count(reader) || !is_for_int8(options, reader))
            return false;
        if (tn_passes_integers(reader) &&
            (moves == 0 || !may_round(options, reader->outputs[0], moves - 1)))
            return false;
    }
    return true;
}

// Whether the layers that compute `x` could round it as they store it. They can round a part of
// their result only if the rest is rounded too.
static bool has_epilogue(const tn_target *target, const tn_value *x, bool for_all, int moves) {
    const tn_node *node = x->producer;
    if (!node || moves == 0) return false;
    const tn_primitive_id primitive = node->operation.primitive;
    if (!tn_is_alias(node) && primitive != TN_CONCAT)
        return primitive == TN_MAP || target->epilogues >> primitive & 1;
    if (primitive == TN_VIEW && !tn_is_permutation(node) && !for_all) return false;
    for (size_t i = 0; i < node->input_count; i++)
        if (!has_epilogue(target, node->inputs[i], for_all, moves - 1)) return false;
    return true;
}

// What a matmul reads is also the residual stream of a transformer, which 8 bits would spoil.
static bool rounds_for_all(const tn_rewrite_options *options, const tn_node *product) {
    return product->operation.primitive == TN_CONV &&
           may_round(options, product->inputs[0], MOST_MOVES);
}

// On a GPU, the products that read a value must together gain what a layer to round it would cost.
// A product that a rule singles out need not.
static bool pays_for_rounding(const tn_rewrite_options *options, const tn_node *product) {
    const tn_gpu_costs *costs = &options->target.gpu_costs;
    const tn_value *x = product->inputs[0];
    if (costs->layer == 0 || tn_rule_of(options, product)) return true;
    double gain = 0;
    bool has_other_readers = false;
    TN_EACH_USE (use, x) {
        if (is_candidate(options, use->node)) gain += tn_gpu_gain_from_integers(costs, use->node);
        else has_other_readers |= !only_observes(options, use);
    }
    const bool for_all = rounds_for_all(options, product);
    const bool is_free =
        (for_all || !has_other_readers) && has_epilogue(&options->target, x, for_all, MOST_MOVES);
    return is_free || gain > tn_gpu_cost_of_rounding(costs, x);
}

// The earliest value that `x` is only moved from, at the cost of one bit of its precision at most.
static tn_value *earliest_form(const tn_rewrite_options *options, tn_value *x, float scale) {
    for (int moves = 0; moves < MOST_MOVES; moves++) {
        if (!x->producer || !tn_passes_integers(x->producer)) break;
        tn_value *source = x->producer->inputs[0];
        const tn_tensor_range *range = tn_range_of(options, source);
        if (!range || range->scale > 2 * scale || range->scale < scale / 2 ||
            !may_round(options, source, MOST_MOVES))
            break;
        x = source;
    }
    return x;
}

static bool is_rounded_already(const tn_value *x) {
    tn_grid grid;
    while (x->producer && tn_passes_integers(x->producer)) x = x->producer->inputs[0];
    return tn_match_dequantised(x, &grid) != NULL;
}

// A range is symmetric. Where the graph rules out most of its negative half, as after a ReLU, the
// steps are spread over the rest.
static tn_grid grid_for(const tn_value *x, float scale) {
    const double high = (double)scale * INT8_MAX, low = fmin(tn_lower_bound(x), 0);
    if (low < -high / 2) return (tn_grid){TN_INT8, (double)scale, 0};
    const double step = (double)(float)((high - low) / UINT8_MAX);
    return (tn_grid){TN_UINT8, step, ceil(-low / step)};
}

static bool is_chosen(const tn_rewrite_options *options, const tn_node *node) {
    return is_candidate(options, node) &&
           (is_rounded_already(node->inputs[0]) || pays_for_rounding(options, node));
}

static void round_value(tn_graph *graph, const tn_rewrite_options *options, tn_value *x,
                        bool for_all) {
    const tn_grid grid = grid_for(x, tn_range_of(options, x)->scale);
    const tn_use *uses = x->uses; // the new reader goes before these
    const tn_node *producer = x->producer;
    graph->cursor = producer ? producer->next : graph->first;
    graph->module->origin = producer && producer->origin_count ? producer->origins[0] : x->name;
    tn_value *integers = tn_quantise(graph, x, &grid);
    graph->module->origin = NULL;
    tn_value *rounded = tn_dequantise(graph, integers, &grid);
    graph->cursor = graph->exit;
    if (tn_graph_failed(graph)) return;
    graph->module->is_quantised = graph->module->is_calibrated = true;
    integers->name = x->name;
    for (const tn_use *use = uses, *next; use; use = next) {
        next = use->next;
        if (for_all ? !only_observes(options, use) : is_candidate(options, use->node))
            tn_node_set_input(use->node, use->input, rounded);
    }
}

static void round_input(tn_graph *graph, const tn_rewrite_options *options, const tn_node *node) {
    tn_value *x = node->inputs[0];
    if (is_rounded_already(x)) return;
    const tn_tensor_range *range = tn_range_of(options, x);
    if (!range)
        tn_logf(options->log, TN_SEVERITY_WARNING,
                "'%s' stays in floating point: the calibration has no scale for its input",
                tn_node_name(node));
    if (!range || !(range->scale > 1e-30F && range->scale < 1e30F)) return;
    const bool for_all = rounds_for_all(options, node);
    round_value(graph, options, for_all ? earliest_form(options, x, range->scale) : x, for_all);
}

// ---- Weights ----

// The channels are the first axis or the last. `spare` has room for all weights as floats. False if
// one is not finite.
static bool round_channels(const tn_tensor *given, int axis, float *spare, int8_t *integers,
                           float *scales) {
    const int64_t channels = given->dims[axis], depth = tn_tensor_count(given) / channels;
    tn_tensor by_channel = tn_tensor_dense(spare, TN_FLOAT32, given->rank, given->dims);
    for (int i = 0; i < axis; i++) by_channel.strides[i] /= channels;
    by_channel.strides[axis] = depth;
    tn_tensor_copy(&by_channel, given);
    for (int64_t c = 0; c < channels; c++)
        if (!tn_round_weights(spare + c * depth, depth, integers + (axis ? c : c * depth),
                              axis ? channels : 1, &scales[c]))
            return false;
    return true;
}

static bool quantise_weights(tn_graph *graph, const tn_node *product, tn_quantised_weights *out) {
    const tn_tensor *given = product->inputs[1]->constant;
    const int axis = tn_weight_channel_axis(product);
    const int64_t count = tn_tensor_count(given), channels = given->dims[axis];

    tn_type type = tn_type_with_dtype(&product->inputs[1]->type, TN_INT8);
    void *integers = NULL, *scales = NULL;
    *out = (tn_quantised_weights){.integers = tn_new_constant(graph, &type, &integers)};
    type.dtype = TN_FLOAT32;
    for (int i = 0; i < type.rank; i++) type.dims[i] = tn_dim_in(graph, i == axis ? channels : 1);
    out->scales = tn_new_constant(graph, &type, &scales);
    float *weights = tn_zalloc_array((size_t)count, sizeof *weights);
    if (!weights) tn_graph_fail(graph, tn_out_of_memory("weights"));
    const bool done =
        weights && integers && scales && round_channels(given, axis, weights, integers, scales);
    tn_free(weights);
    return done;
}

static tn_value *calibrated_product(tn_rewriter *rewriter, tn_node *node) {
    tn_grid grid;
    tn_quantised_weights weights;
    tn_value *integers =
        is_chosen(rewriter->options, node) ? tn_match_dequantised(node->inputs[0], &grid) : NULL;
    if (!integers || !quantise_weights(rewriter->graph, node, &weights)) return NULL;
    return tn_integer_product(rewriter->graph, node, integers, &grid, &weights);
}

void tn_quantise_from_ranges(tn_graph *graph, const tn_rewrite_options *options) {
    static const tn_rule product = {"calibrated-product", TN_ANY_PRIMITIVE, calibrated_product};
    static const tn_rule *const rules[] = {&product, &tn_rule_dequantise_after_move,
                                           &tn_rule_cancel_requantising,
                                           &tn_rule_quantise_before_concat, NULL};
    if (!options->ranges) return;
    bool any = false;
    TN_EACH_NODE (node, graph) {
        if (tn_graph_failed(graph) || !is_chosen(options, node)) continue;
        round_input(graph, options, node);
        any = true;
    }
    if (any) tn_apply_rules(graph, rules, options);
}
