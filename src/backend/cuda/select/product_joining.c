// A convolution whose epilogue adds another's output, as where a residual block changes its width.
// One kernel can then sum both, and the other's output never reaches memory.
#include "backend/cuda/select/families.h"
#include "backend/cuda/select/schedule.h"
#include "backend/cuda/select/sharing.h"

enum { MOST_INPUTS = 16, NONE = -1 };

// The one term that uses another, and only once; else NONE.
static int sole_user(const tn_expr *expr, int used) {
    int user = NONE, uses = 0;
    for (int i = used + 1; i < expr->count; i++)
        for (int k = 0; k < tn_opcode_arity(expr->terms[i].op); k++)
            if (expr->terms[i].operands[k] == used) user = i, uses++;
    return uses == 1 ? user : NONE;
}

// The last of the additions that a term goes through before anything else happens to it.
static int sum_holding(const tn_expr *expr, int term) {
    for (int user = 0; (user = sole_user(expr, term)) != NONE && expr->terms[user].op == TN_OP_ADD;)
        term = user;
    return term;
}

static int find_leaf(const tn_expr *expr, tn_opcode op) {
    for (int i = 0; i < expr->count; i++)
        if (expr->terms[i].op == op) return i;
    return NONE;
}

// Whether a node's epilogue at most adds one thing to its sums, and the term that is that thing.
static bool find_bias(const tn_node *node, tn_term *bias) {
    const tn_expr *expr = &node->operation.expr;
    *bias = (tn_term){.op = TN_OP_CONSTANT, .dtype = TN_FLOAT32};
    if (expr->count == 0) return true;
    const int result = find_leaf(expr, TN_OP_RESULT);
    if (expr->count != 3 || result == NONE || expr->terms[2].op != TN_OP_ADD) return false;
    *bias = expr->terms[1 - result];
    return sole_user(expr, result) == 2 && (bias->op == TN_OP_INPUT || bias->op == TN_OP_CONSTANT);
}

// Offers the two with an epilogue that reads the other's bias in place of its output.
static void offer_joined(tn_cuda_offers *offers, int term, const tn_node *other) {
    const tn_node *node = offers->node;
    const tn_expr *expr = &node->operation.expr;
    tn_term terms[TN_MAX_TERMS];
    tn_value *inputs[MOST_INPUTS];
    for (int i = 0; i < expr->count; i++) terms[i] = expr->terms[i];
    for (size_t i = 0; i < node->input_count; i++) inputs[i] = node->inputs[i];
    if (!find_bias(other, &terms[term])) return;

    const uint8_t input = expr->terms[term].index;
    inputs[input] = node->inputs[1]; // a constant that nothing reads, unless there is a bias
    if (terms[term].op == TN_OP_INPUT) {
        inputs[input] = other->inputs[terms[term].index];
        terms[term].index = input;
    }
    tn_node finisher = *node;
    finisher.inputs = inputs;
    finisher.operation.expr.terms = terms;

    const tn_product own = tn_product_of(offers, node), others = tn_product_of(offers, other);
    tn_product joined = own.axes == 0 ? others : own;
    joined.addend = own.axes == 0 ? &own : &others;
    joined.finisher = &finisher;
    if (joined.addend->axes == 0 && own.packed && others.packed && own.operand == others.operand &&
        joined.addend->channels->low > 0)
        tn_offer_schedules(&joined);
}

void tn_cuda_offer_joined_products(tn_cuda_offers *offers) {
    const tn_node *node = offers->node;
    const tn_expr *expr = &node->operation.expr;
    const int result = find_leaf(expr, TN_OP_RESULT);
    if (result == NONE || node->input_count > MOST_INPUTS) return;
    for (int i = 0; i < expr->count; i++) {
        if (expr->terms[i].op != TN_OP_INPUT || sum_holding(expr, i) != sum_holding(expr, result))
            continue;
        const tn_value *value = node->inputs[expr->terms[i].index];
        const tn_node *other = tn_cuda_private_producer(value, TN_CONV, node);
        if (other && tn_type_same_shape(&value->type, &node->outputs[0]->type)) {
            offer_joined(offers, i, other);
            return;
        }
    }
}
