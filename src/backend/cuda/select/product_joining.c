// A convolution whose epilogue adds another's output, as where a residual block changes its width.
// One kernel can then sum both, and the other's output never reaches memory.
#include "backend/cuda/select/covering.h"
#include "backend/cuda/select/families.h"
#include "backend/cuda/select/schedule.h"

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

// The epilogue of the kernel that does both: the node's own, with another term for the other's
// output.
typedef struct finisher {
    tn_node node;
    tn_expr_draft draft;
    tn_value *inputs[2 * MOST_INPUTS];
} finisher;

// Adds a term of `owner`, whose operands are there already.
static uint8_t adopt(finisher *f, const tn_node *owner, tn_term term, const uint8_t *moved) {
    for (int k = 0; k < tn_opcode_arity(term.op); k++) term.operands[k] = moved[term.operands[k]];
    if (term.op == TN_OP_INPUT) {
        f->inputs[f->node.input_count] = owner->inputs[term.index];
        term.index = (uint8_t)f->node.input_count++;
    }
    return tn_draft_add(&f->draft, term);
}

// Adds the epilogue of `owner`, and returns its last term. The sums become the result with that
// index, and the term `replaced`, unless NONE, becomes `replacement`.
static uint8_t adopt_epilogue(finisher *f, const tn_node *owner, uint8_t result_index, int replaced,
                              uint8_t replacement) {
    const tn_expr *expr = &owner->operation.expr;
    uint8_t moved[TN_MAX_TERMS] = {0};
    for (int i = 0; i < expr->count; i++) {
        tn_term term = expr->terms[i];
        if (term.op == TN_OP_RESULT) term.index = result_index;
        moved[i] = i == replaced ? replacement : adopt(f, owner, term, moved);
    }
    return moved[expr->count - 1];
}

// Floats share their sums, which leaves only the other's bias to add.
static bool write_finisher(finisher *f, const tn_product *joined, int term, const tn_node *other) {
    const tn_node *node = joined->offers->node;
    const bool is_apart = tn_product_keeps_addend_apart(joined);
    const tn_expr *others = &other->operation.expr;
    tn_term bias;
    if (is_apart ? others->count == 0 || find_leaf(others, TN_OP_PARAM) != NONE
                 : !find_bias(other, &bias))
        return false;

    *f = (finisher){.node = *node};
    f->node.inputs = f->inputs;
    f->node.input_count = node->operation.own_inputs;
    for (size_t i = 0; i < f->node.input_count; i++) f->inputs[i] = node->inputs[i];
    const uint8_t replacement = is_apart ? adopt_epilogue(f, other, other != joined->node, NONE, 0)
                                         : adopt(f, other, bias, NULL);
    const uint8_t last =
        adopt_epilogue(f, node, is_apart && node != joined->node, term, replacement);
    if (f->draft.overflowed) return false;
    f->node.operation.expr = tn_draft_finish(&f->draft, last);
    return true;
}

static bool can_be_added(const tn_product *joined, const tn_product *addend) {
    return addend->axes == 0 && addend->channels->low > 0 && addend->packed && joined->packed &&
           addend->operand == joined->operand && addend->weight == joined->weight &&
           !addend->has_zero_points && addend->folded_zero == 0;
}

static void offer_joined(tn_cuda_offers *offers, int term, const tn_node *other) {
    tn_product own = tn_product_of(offers, offers->node), others = tn_product_of(offers, other);
    tn_product_fold_zero_point(&own);
    tn_product_fold_zero_point(&others);
    finisher f;
    tn_product joined = own.axes == 0 ? others : own;
    joined.addend = own.axes == 0 ? &own : &others;
    joined.finisher = &f.node;
    if (can_be_added(&joined, joined.addend) && other->input_count <= MOST_INPUTS &&
        write_finisher(&f, &joined, term, other))
        tn_offer_schedules(&joined);
}

void tn_cuda_offer_joined_products(tn_cuda_offers *offers) {
    const tn_node *node = offers->node;
    const tn_expr *expr = &node->operation.expr;
    const int result = find_leaf(expr, TN_OP_RESULT);
    if (result == NONE || node->input_count > MOST_INPUTS) return;
    for (int i = 0; i < expr->count; i++) {
        const bool may_join = node->operation.result_type == TN_INT32 ||
                              sum_holding(expr, i) == sum_holding(expr, result);
        if (expr->terms[i].op != TN_OP_INPUT || !may_join) continue;
        const tn_value *value = node->inputs[expr->terms[i].index];
        const tn_node *other = tn_cuda_private_producer(value, TN_CONV, node);
        if (other && tn_type_same_shape(&value->type, &node->outputs[0]->type)) {
            offer_joined(offers, i, other);
            return;
        }
    }
}
