#include "rewrite/algebra.h"

#include <math.h>

#include "base/status.h"

static bool is_number(const tn_term *term, double number) {
    if (term->op != TN_OP_CONSTANT) return false;
    return tn_dtype_is_float(term->dtype) ? term->constant.f == number
                                          : (double)term->constant.i == number;
}

static uint8_t add_binary(tn_expr_draft *draft, tn_opcode op, uint8_t a, uint8_t b) {
    return tn_draft_add(draft, (tn_term){(uint8_t)op, draft->terms[a].dtype, .operands = {a, b}});
}

// Whether multiplying by 1 / `divisor` rounds just as dividing by it does.
static bool has_exact_inverse(const tn_term *divisor) {
    int exponent = 0;
    return divisor->op == TN_OP_CONSTANT && tn_dtype_is_float(divisor->dtype) &&
           fabs(frexp(divisor->constant.f, &exponent)) == 0.5 && exponent > -100 && exponent < 100;
}

static uint8_t add_with_identities(tn_expr_draft *draft, tn_term term) {
    const uint8_t x = term.operands[0];
    const tn_term *a = &draft->terms[x];
    const tn_term *b = &draft->terms[term.operands[1]];
    switch (term.op) {
    case TN_OP_ADD:
    case TN_OP_SUB: return is_number(b, 0) ? x : tn_draft_add(draft, term);
    case TN_OP_MUL: return is_number(b, 1) ? x : tn_draft_add(draft, term);
    case TN_OP_DIV:
        if (is_number(b, 1)) return x;
        if (!has_exact_inverse(b)) break;
        return add_binary(draft, TN_OP_MUL, x,
                          tn_draft_constant(draft, b->dtype, (tn_scalar){.f = 1 / b->constant.f}));
    case TN_OP_POW:
        if (is_number(b, 1)) return x;
        if (is_number(b, 2)) return add_binary(draft, TN_OP_MUL, x, x);
        if (!is_number(b, 3)) break;
        return add_binary(draft, TN_OP_MUL, add_binary(draft, TN_OP_MUL, x, x), x);
    case TN_OP_CAST: return a->dtype == term.dtype ? x : tn_draft_add(draft, term);
    case TN_OP_SELECT:
        if (a->op != TN_OP_CONSTANT) break;
        return term.operands[a->constant.i ? 1 : 2];
    default: break;
    }
    return tn_draft_add(draft, term);
}

uint8_t tn_algebra_add(tn_expr_draft *draft, tn_term term) {
    const int arity = tn_opcode_arity(term.op);
    if (!arity || draft->overflowed) return tn_draft_add(draft, term);
    tn_scalar values[TN_MAX_ARITY] = {{0}};
    int constants = 0;
    for (int k = 0; k < arity; k++) {
        values[k] = draft->terms[term.operands[k]].constant;
        constants += draft->terms[term.operands[k]].op == TN_OP_CONSTANT;
    }
    if (constants == arity) {
        const tn_dtype operand_type = draft->terms[term.operands[arity - 1]].dtype;
        return tn_draft_constant(draft, term.dtype,
                                 tn_opcode_apply(term.op, term.dtype, operand_type, values));
    }
    if (tn_opcode_commutes(term.op) && draft->terms[term.operands[0]].op == TN_OP_CONSTANT)
        term = (tn_term){term.op, term.dtype, .operands = {term.operands[1], term.operands[0]}};
    return add_with_identities(draft, term);
}

// Exporters spell each activation in many ways, so it is told by its values and not by its form.
// That is sound because the candidate is held to a few steps of plain arithmetic around the
// activation's own gate: two such functions that agree at all these points do not part in between.
enum { MOST_STEPS = 10 };
static const double probes[] = {-40, -6, -3.25, -2.75, -1.5, -0.375, 0.25, 1, 2.75, 3.25, 6, 40};

static const struct activation {
    tn_opcode op;
    uint64_t gate; // bit i: opcode i, which occurs once
} activations[] = {
    {TN_OP_SILU, UINT64_C(1) << TN_OP_SIGMOID},
    {TN_OP_GELU, UINT64_C(1) << TN_OP_ERF},
    {TN_OP_GELU_TANH, UINT64_C(1) << TN_OP_TANH},
    {TN_OP_HARD_SWISH, UINT64_C(1) << TN_OP_MIN | UINT64_C(1) << TN_OP_MAX},
};
_Static_assert(TN_OPCODE_COUNT <= 64, "a set of opcodes fits one word");

// The opcodes other than plain arithmetic between terms `x` and `root`; 0 if one of them occurs
// twice, or if the root depends on anything but `x`.
static uint64_t gate_between(const tn_expr_draft *draft, int x, int root) {
    uint64_t pending = UINT64_C(1) << root;
    uint64_t gate = 0;
    for (int i = root, steps = 0; pending; pending &= ~(UINT64_C(1) << i), i--) {
        const tn_term *term = &draft->terms[i];
        if (!(pending >> i & 1) || i == x || term->op == TN_OP_CONSTANT) continue;
        if (i < x || !tn_opcode_arity(term->op) || gate >> term->op & 1 || ++steps > MOST_STEPS)
            return 0;
        if (term->op < TN_OP_ADD || term->op > TN_OP_DIV) gate |= UINT64_C(1) << term->op;
        for (int k = 0; k < tn_opcode_arity(term->op); k++)
            pending |= UINT64_C(1) << term->operands[k];
    }
    return gate;
}

static bool agrees_with(const tn_expr_draft *draft, int x, uint8_t root, tn_opcode op) {
    tn_expr_draft function = *draft;
    function.terms[x] = (tn_term){TN_OP_RESULT, .dtype = TN_FLOAT32};
    const tn_expr expr = tn_draft_finish(&function, root);
    for (size_t i = 0; i < TN_COUNT_OF(probes); i++) {
        const tn_scalar at = {.f = probes[i]};
        const double got = tn_expr_evaluate(&expr, NULL, NULL, NULL, at).f;
        const double wanted = tn_opcode_apply(op, TN_FLOAT32, TN_FLOAT32, &at).f;
        if (!(fabs(got - wanted) <= 1e-6 * fabs(at.f))) return false;
    }
    return true;
}

uint8_t tn_algebra_name_activation(tn_expr_draft *draft, uint8_t root) {
    const tn_term *last = &draft->terms[root];
    if (last->dtype != TN_FLOAT32 || (last->op != TN_OP_MUL && last->op != TN_OP_DIV)) return root;
    for (int x = root - 1; x >= 0; x--) {
        const uint64_t gate = gate_between(draft, x, root);
        for (size_t i = 0; i < TN_COUNT_OF(activations); i++)
            if (gate == activations[i].gate && agrees_with(draft, x, root, activations[i].op))
                return tn_draft_add(draft, (tn_term){(uint8_t)activations[i].op, TN_FLOAT32,
                                                     .operands = {(uint8_t)x}});
    }
    return root;
}
