// Rules that run a model with quantise and dequantise steps on integers. Dequantising moves down
// and quantising moves up, until each meets the other, a product, or a map to be fused with.
#include "rewrite/fusion.h"
#include "rewrite/match.h"
#include "rewrite/quantisation.h"

static bool is_vector(const tn_type *type) {
    int long_axes = 0;
    for (int axis = 0; axis < type->rank; axis++) long_axes += !tn_dim_is(type->dims[axis], 1);
    return long_axes <= 1;
}

// A model that was trained for quantisation holds float weights, and quantises them itself.
static tn_value *fold_to_integers(tn_rewriter *rewriter, tn_node *node) {
    tn_operand operands[TN_MAX_ARITY] = {{0}};
    const tn_value *x = tn_match(node->outputs[0], TN_OP_CAST, operands) ? operands[0].value : NULL;
    if (x && tn_dtype_size(x->type.dtype) == 1 && !is_vector(&x->type)) return NULL;
    return tn_rule_fold_constants.apply(rewriter, node);
}

const tn_rule tn_rule_fold_to_integers = {"fold-to-integers", TN_ANY_PRIMITIVE, fold_to_integers};

static tn_value *integer_product(tn_rewriter *rewriter, tn_node *node) {
    tn_grid grid;
    tn_quantised_weights weights;
    tn_value *integers = tn_suits_integers(rewriter->target, node)
                             ? tn_match_dequantised(node->inputs[0], &grid)
                             : NULL;
    if (!integers || !tn_match_quantised_weights(rewriter->graph, node, &weights)) return NULL;
    return tn_integer_product(rewriter->graph, node, integers, &grid, &weights);
}

const tn_rule tn_rule_integer_product = {"integer-product", TN_ANY_PRIMITIVE, integer_product};

// A positive scale keeps the order of the integers, so the maximum is the same element.
static tn_value *dequantise_after_move(tn_rewriter *rewriter, tn_node *node) {
    tn_grid grid;
    if (!tn_passes_integers(node)) return NULL;
    tn_value *integers = tn_match_dequantised(node->inputs[0], &grid);
    if (!integers || integers->constant) return NULL;
    const tn_type type = tn_type_with_dtype(&node->outputs[0]->type, grid.dtype);
    const tn_node_spec spec = {
        .operation = {.primitive = node->operation.primitive, .attrs = node->operation.attrs},
        .inputs = &integers,
        .input_count = 1,
        .params = node->params,
        .param_count = node->param_count,
        .types = &type};
    return tn_dequantise(rewriter->graph, tn_graph_emit_one(rewriter->graph, &spec), &grid);
}

const tn_rule tn_rule_dequantise_after_move = {"dequantise-after-move", TN_ANY_PRIMITIVE,
                                               dequantise_after_move};

// Past these scales, dequantising could overflow or lose bits, and the round trip would not be one.
static bool survives_round_trip(const tn_grid *grid) {
    return grid->scale > 1e-30 && grid->scale < 1e30;
}

static tn_value *cancel_requantising(tn_rewriter *rewriter, tn_node *map) {
    (void)rewriter;
    tn_grid to, from;
    const tn_value *x = tn_match_quantised(map->outputs[0], &to);
    tn_value *integers = x ? tn_match_dequantised(x, &from) : NULL;
    const bool cancels = integers && to.dtype == from.dtype && to.scale == from.scale &&
                         to.zero_point == from.zero_point && survives_round_trip(&to);
    return cancels ? integers : NULL;
}

const tn_rule tn_rule_cancel_requantising = {"cancel-requantising", TN_MAP, cancel_requantising};

static tn_value *quantise_before_concat(tn_rewriter *rewriter, tn_node *map) {
    tn_graph *graph = rewriter->graph;
    tn_grid grid;
    const tn_value *x = tn_match_quantised(map->outputs[0], &grid);
    const tn_node *concat = x && tn_sole_reader(x) ? tn_producer(x, TN_CONCAT) : NULL;
    tn_value **parts = concat ? TN_GRAPH_ARRAY(graph, tn_value *, concat->input_count) : NULL;
    if (!parts) return NULL;
    for (size_t i = 0; i < concat->input_count; i++)
        parts[i] = tn_quantise(graph, concat->inputs[i], &grid);
    return tn_concat(graph, parts, concat->input_count, concat->operation.attrs.concat_axis);
}

const tn_rule tn_rule_quantise_before_concat = {"quantise-before-concat", TN_MAP,
                                                quantise_before_concat};

// Each map dequantises for itself, so that what is stored for several readers is the integers.
static tn_value *dequantise_in_reader(tn_rewriter *rewriter, tn_node *map) {
    if (map->input_count > TN_MOST_FUSED_INPUTS) return NULL;
    tn_value *inputs[TN_MOST_FUSED_INPUTS];
    bool changed = false;
    for (size_t i = 0; i < map->input_count; i++) {
        tn_grid grid;
        tn_value *x = map->inputs[i];
        tn_value *integers = tn_sole_reader(x) ? NULL : tn_match_dequantised(x, &grid);
        const bool repeats = integers && !integers->constant;
        inputs[i] = repeats ? tn_dequantise(rewriter->graph, integers, &grid) : x;
        changed |= repeats;
    }
    if (!changed) return NULL;
    tn_type type;
    tn_node_spec spec = tn_node_respec(map, &type);
    spec.inputs = inputs;
    return tn_graph_emit_one(rewriter->graph, &spec);
}

const tn_rule tn_rule_dequantise_in_reader = {"dequantise-in-reader", TN_MAP, dequantise_in_reader};
