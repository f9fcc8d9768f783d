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

// If `root` is sqrt(mean(x * x) + epsilon), fills in `attrs` and returns x; else null.
static tn_value *match_root_mean_square(tn_value *root, tn_normalise_attrs *attrs) {
    tn_operand operands[TN_MAX_ARITY] = {{0}};
    if (!tn_match(tn_skip_float_casts(root), TN_OP_SQRT, operands)) return NULL;
    double epsilon = 0;
    tn_value *mean = tn_match_with_number(operands[0].value, TN_OP_ADD, &epsilon);
    *attrs = (tn_normalise_attrs){.kind = TN_RMS, .epsilon = (float)epsilon};
    tn_value *squares = match_mean(mean ? mean : operands[0].value, &attrs->axes);
    if (!tn_match(squares, TN_OP_MUL, operands) || !operands[0].value ||
        operands[0].value != operands[1].value ||
        !tn_type_same_shape(&squares->type, &operands[0].value->type))
        return NULL;
    return tn_skip_float_casts(operands[0].value);
}

// If `x` is 1 / y, returns y; else null.
static tn_value *match_reciprocal(tn_value *x) {
    tn_operand operands[TN_MAX_ARITY] = {{0}};
    const bool matches = tn_match(tn_skip_float_casts(x), TN_OP_DIV, operands) &&
                         !operands[0].value && operands[0].number == 1;
    return matches ? operands[1].value : NULL;
}

static tn_value *normalised(tn_graph *graph, const tn_value *y, tn_value *dividend,
                            tn_value *root) {
    tn_normalise_attrs attrs = {0};
    tn_value *x = match_root_mean_square(root, &attrs);
    if (!x || x != tn_skip_float_casts(dividend) || !tn_type_same_shape(&x->type, &y->type))
        return NULL;
    return tn_normalise(graph, x, &attrs);
}

static tn_value *rms_norm(tn_rewriter *rewriter, tn_node *map) {
    const tn_value *y = map->outputs[0];
    tn_operand pair[TN_MAX_ARITY] = {{0}};
    if (tn_dtype_computed_as(y->type.dtype) != TN_FLOAT32) return NULL;
    if (tn_match(y, TN_OP_DIV, pair))
        return normalised(rewriter->graph, y, pair[0].value, pair[1].value);
    if (!tn_match(y, TN_OP_MUL, pair)) return NULL;
    tn_value *result =
        normalised(rewriter->graph, y, pair[0].value, match_reciprocal(pair[1].value));
    return result ? result
                  : normalised(rewriter->graph, y, pair[1].value, match_reciprocal(pair[0].value));
}

const tn_rule tn_rule_rms_norm = {"rms-norm", TN_MAP, rms_norm};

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
