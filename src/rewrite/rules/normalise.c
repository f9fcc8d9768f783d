// Recognising normalisations that an exporter has spelt out.
#include "rewrite/match.h"

// If `x` is a mean, gives its axes and returns what it is the mean of; else null.
static tn_value *match_mean(const tn_value *x, uint32_t *axes) {
    const tn_node *reduce = x ? tn_producer(x, TN_REDUCE) : NULL;
    if (!reduce || reduce->operation.expr.count ||
        reduce->operation.attrs.reduce.combine != TN_COMBINE_MEAN)
        return NULL;
    *axes = reduce->operation.attrs.reduce.axes;
    return reduce->inputs[0];
}

// If `sum` is mean(x * x) + epsilon, fills in `attrs` and returns x; else null.
static tn_value *match_mean_square(tn_value *sum, tn_normalise_attrs *attrs) {
    tn_operand operands[TN_MAX_ARITY] = {{0}};
    double epsilon = 0;
    tn_value *mean = tn_match_with_number(sum, TN_OP_ADD, &epsilon);
    *attrs = (tn_normalise_attrs){.kind = TN_RMS, .epsilon = mean ? (float)epsilon : 0};
    tn_value *squares = match_mean(mean ? mean : sum, &attrs->axes);
    if (!tn_match(squares, TN_OP_MUL, operands) || !operands[0].value ||
        operands[0].value != operands[1].value ||
        !tn_type_same_shape(&squares->type, &operands[0].value->type))
        return NULL;
    return tn_skip_float_casts(operands[0].value);
}

// If `x` is sqrt(y), returns y; else null.
static tn_value *match_root(tn_value *x) {
    tn_operand operands[TN_MAX_ARITY] = {{0}};
    return tn_match(tn_skip_float_casts(x), TN_OP_SQRT, operands) ? operands[0].value : NULL;
}

// If `x` is 1 / sqrt(y), returns y; else null.
static tn_value *match_inverse_root(tn_value *x) {
    tn_operand operands[TN_MAX_ARITY] = {{0}};
    x = tn_skip_float_casts(x);
    if (tn_match(x, TN_OP_POW, operands) && !operands[1].value && operands[1].number == -0.5)
        return operands[0].value;
    const bool inverts =
        tn_match(x, TN_OP_DIV, operands) && !operands[0].value && operands[0].number == 1;
    return inverts ? match_root(operands[1].value) : NULL;
}

// `dividend` / sqrt(`sum`) as one node, if that is a normalisation with the shape of `y`.
static tn_value *normalised(tn_graph *graph, const tn_value *y, tn_value *dividend, tn_value *sum) {
    tn_normalise_attrs attrs = {0};
    tn_value *x = match_mean_square(sum, &attrs);
    if (!x || x != tn_skip_float_casts(dividend) || !tn_type_same_shape(&x->type, &y->type))
        return NULL;
    return tn_normalise(graph, x, &attrs);
}

static tn_value *rms_norm(tn_rewriter *rewriter, tn_node *map) {
    const tn_value *y = map->outputs[0];
    tn_operand pair[TN_MAX_ARITY] = {{0}};
    if (tn_dtype_computed_as(y->type.dtype) != TN_FLOAT32) return NULL;
    if (tn_match(y, TN_OP_DIV, pair))
        return normalised(rewriter->graph, y, pair[0].value, match_root(pair[1].value));
    if (!tn_match(y, TN_OP_MUL, pair)) return NULL;
    tn_value *result =
        normalised(rewriter->graph, y, pair[0].value, match_inverse_root(pair[1].value));
    return result
               ? result
               : normalised(rewriter->graph, y, pair[1].value, match_inverse_root(pair[0].value));
}

const tn_rule tn_rule_rms_norm = {"rms-norm", TN_MAP, rms_norm};

// If `product` is `factor` times another value, returns that; else null.
static tn_value *match_cofactor(const tn_value *product, const tn_value *factor) {
    tn_operand pair[TN_MAX_ARITY] = {{0}};
    if (!tn_match(product, TN_OP_MUL, pair)) return NULL;
    if (pair[0].value == factor) return pair[1].value;
    return pair[1].value == factor ? pair[0].value : NULL;
}

static tn_value *as_value(tn_graph *graph, tn_operand operand) {
    return operand.value ? operand.value : tn_number(graph, TN_FLOAT32, operand.number);
}

// TensorFlow centres last: x * g + (beta - mean * g), where g is gamma / deviation.
static tn_value *distributed_norm(tn_rewriter *rewriter, tn_node *map) {
    tn_graph *graph = rewriter->graph;
    const tn_value *y = map->outputs[0];
    tn_operand terms[TN_MAX_ARITY] = {{0}};
    tn_operand scaled[TN_MAX_ARITY] = {{0}};
    tn_operand shift[TN_MAX_ARITY] = {{0}};
    if (tn_dtype_computed_as(y->type.dtype) != TN_FLOAT32 || !tn_match(y, TN_OP_ADD, terms) ||
        !tn_match(terms[0].value, TN_OP_MUL, scaled) || !scaled[1].value ||
        !tn_match(terms[1].value, TN_OP_SUB, shift))
        return NULL;
    tn_value *g = scaled[1].value;
    tn_operand factors[TN_MAX_ARITY] = {{0}};
    const bool has_gamma = tn_match(g, TN_OP_MUL, factors);
    tn_normalise_attrs attrs = {0};
    tn_value *centred =
        match_mean_square(match_inverse_root(has_gamma ? factors[0].value : g), &attrs);
    tn_value *mean = match_cofactor(shift[1].value, g);
    tn_operand pair[TN_MAX_ARITY] = {{0}};
    if (!mean || !tn_match(centred, TN_OP_SUB, pair) || pair[0].value != scaled[0].value ||
        pair[1].value != mean || !tn_type_same_shape(&centred->type, &y->type))
        return NULL;
    tn_value *result = tn_normalise(graph, centred, &attrs);
    if (has_gamma) result = tn_binary(graph, TN_OP_MUL, result, as_value(graph, factors[1]));
    return tn_binary(graph, TN_OP_ADD, result, as_value(graph, shift[0]));
}

const tn_rule tn_rule_distributed_norm = {"distributed-norm", TN_MAP, distributed_norm};

// The root mean square of x - mean(x) is the standard deviation.
static tn_value *layer_norm(tn_rewriter *rewriter, tn_node *node) {
    tn_normalise_attrs attrs = node->operation.attrs.normalise;
    tn_operand pair[TN_MAX_ARITY] = {{0}};
    uint32_t axes = 0;
    if (attrs.kind != TN_RMS || !tn_match(node->inputs[0], TN_OP_SUB, pair)) return NULL;
    tn_value *x = match_mean(pair[1].value, &axes);
    if (!x || x != pair[0].value || axes != attrs.axes ||
        !tn_type_same_shape(&x->type, &node->outputs[0]->type))
        return NULL;
    attrs.kind = TN_STANDARDISE;
    return tn_normalise(rewriter->graph, x, &attrs);
}

const tn_rule tn_rule_layer_norm = {"layer-norm", TN_NORMALISE, layer_norm};
