#include "rewrite/bounds.h"

#include <math.h>

#include "rewrite/demands.h"
#include "rewrite/match.h"
#include "rewrite/quantisation.h"

enum { MOST_VISITS = 64 };

static const double unbounded = -(double)INFINITY, least_silu = -0.2785;

static const struct {
    tn_opcode op;
    double least;
} activations[] = {{TN_OP_SIGMOID, 0},         {TN_OP_SOFTPLUS, 0}, {TN_OP_ABS, 0},
                   {TN_OP_HARD_SWISH, -0.375}, {TN_OP_GELU, -0.17}, {TN_OP_GELU_TANH, -0.1701}};

static double bound(const tn_value *x, int *visits);

static double operand_bound(tn_operand operand, int *visits) {
    return operand.value ? bound(operand.value, visits) : operand.number;
}

static double product_bound(const tn_operand *factors, int *visits) {
    for (int side = 0; side < 2; side++) {
        tn_operand gated[TN_MAX_ARITY] = {{0}};
        if (!tn_match(factors[side].value, TN_OP_SIGMOID, gated)) continue;
        if (gated[0].value == factors[1 - side].value) return least_silu;
        return fmin(operand_bound(factors[1 - side], visits), 0);
    }
    const bool is_positive =
        operand_bound(factors[0], visits) >= 0 && operand_bound(factors[1], visits) >= 0;
    return is_positive ? 0 : unbounded;
}

static double map_bound(const tn_value *x, int *visits) {
    tn_grid grid;
    if (tn_match_dequantised(x, &grid))
        return ((grid.dtype == TN_INT8 ? INT8_MIN : 0) - grid.zero_point) * grid.scale;
    tn_operand operands[TN_MAX_ARITY] = {{0}};
    for (size_t i = 0; i < TN_COUNT_OF(activations); i++)
        if (tn_match(x, activations[i].op, operands)) return activations[i].least;
    if (tn_match(x, TN_OP_MUL, operands)) return product_bound(operands, visits);

    const bool adds = tn_match(x, TN_OP_ADD, operands), raises = tn_match(x, TN_OP_MAX, operands);
    if (!adds && !raises && !tn_match(x, TN_OP_MIN, operands)) return unbounded;
    const double second = operand_bound(operands[1], visits); // first, as it may be a number
    if (raises && second >= 0) return second;
    const double first = operand_bound(operands[0], visits);
    if (adds) return first + second;
    return raises ? fmax(first, second) : fmin(first, second);
}

// Whether each result is one of the inputs' elements, or lies between them and 0.
static bool stays_between(const tn_node *node) {
    const tn_operation *operation = &node->operation;
    if (operation->primitive == TN_POOL) return operation->attrs.pool.kind != TN_POOL_SUM;
    if (operation->primitive == TN_REDUCE)
        return operation->attrs.reduce.combine == TN_COMBINE_MEAN ||
               operation->attrs.reduce.combine == TN_COMBINE_MAX;
    return tn_is_alias(node) || operation->primitive == TN_CONCAT ||
           operation->primitive == TN_RESIZE;
}

static double bound(const tn_value *x, int *visits) {
    tn_scalar number;
    if (tn_is_uniform(x, &number)) return number.f;
    const tn_node *node = x->producer;
    if (!node || ++*visits > MOST_VISITS) return unbounded;
    if (node->operation.primitive == TN_MAP) return map_bound(x, visits);
    if (node->operation.primitive == TN_NORMALISE)
        return node->operation.attrs.normalise.kind == TN_SOFTMAX ? 0 : unbounded;
    if (!stays_between(node)) return unbounded;
    double least = 0;
    for (size_t i = 0; i < node->input_count; i++)
        least = fmin(least, bound(node->inputs[i], visits));
    return least;
}

double tn_lower_bound(const tn_value *x) {
    int visits = 0;
    return bound(x, &visits);
}
