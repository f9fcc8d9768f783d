#include "ir/expr.h"

#include <inttypes.h>
#include <string.h>

tn_dtype tn_expr_operand_type(const tn_expr *expr, int i) {
    const tn_term *term = &expr->terms[i];
    const int arity = tn_opcode_arity(term->op);
    return arity ? expr->terms[term->operands[arity - 1]].dtype : term->dtype;
}

bool tn_expr_is_copy(const tn_expr *expr) {
    return expr->count == 1 && expr->terms[0].op == TN_OP_INPUT;
}

tn_scalar tn_expr_evaluate(const tn_expr *expr, const tn_tensor *inputs, const tn_scalar *params,
                           const int64_t *index, tn_scalar result) {
    tn_scalar values[TN_MAX_TERMS];
    values[0] = result;
    tn_scalar value = result;
    for (int i = 0; i < expr->count; values[i++] = value) {
        const tn_term *term = &expr->terms[i];
        switch (term->op) {
        case TN_OP_CONSTANT: value = term->constant; break;
        case TN_OP_INPUT: value = tn_tensor_get(&inputs[term->index], index); break;
        case TN_OP_RESULT: value = result; break;
        case TN_OP_INDEX: value.i = index[term->index]; break;
        case TN_OP_PARAM: value = params[term->index]; break;
        default: {
            const uint8_t *at = term->operands;
            const tn_scalar operands[] = {values[at[0]], values[at[1]], values[at[2]]};
            value = tn_opcode_apply(term->op, term->dtype, tn_expr_operand_type(expr, i), operands);
        }
        }
    }
    return value;
}

static bool is_well_typed(const tn_expr *expr, int i) {
    const tn_term *term = &expr->terms[i];
    const tn_dtype operand_type = tn_expr_operand_type(expr, i);
    const int arity = tn_opcode_arity(term->op);
    for (int k = 0; k < arity; k++) {
        const tn_dtype wanted = term->op == TN_OP_SELECT && k == 0 ? TN_BOOL : operand_type;
        if (expr->terms[term->operands[k]].dtype != wanted) return false;
    }
    if (!tn_opcode_accepts(term->op, operand_type)) return false;
    if (term->op == TN_OP_CAST) return tn_opcode_accepts(TN_OP_CAST, term->dtype);
    return term->dtype == (tn_opcode_compares(term->op) ? TN_BOOL : operand_type);
}

bool tn_expr_is_valid(const tn_expr *expr, size_t input_count, size_t param_count, int rank) {
    if (expr->count < 0 || expr->count > TN_MAX_TERMS) return false;
    for (int i = 0; i < expr->count; i++) {
        const tn_term *term = &expr->terms[i];
        if (term->op >= TN_OPCODE_COUNT) return false;
        for (int k = 0; k < TN_MAX_ARITY; k++)
            if (term->operands[k] >= (k < tn_opcode_arity(term->op) ? i : 1)) return false;
        if ((term->op == TN_OP_INPUT && term->index >= input_count) ||
            (term->op == TN_OP_PARAM && term->index >= param_count) ||
            (term->op == TN_OP_INDEX && term->index >= rank) || !is_well_typed(expr, i))
            return false;
    }
    return true;
}

static void print_operand(const tn_expr *expr, int i, tn_buffer *out) {
    const tn_term *term = &expr->terms[i];
    if (tn_opcode_arity(term->op)) tn_buffer_printf(out, "t%d", i);
    else if (term->op == TN_OP_RESULT) tn_buffer_printf(out, "result");
    else if (term->op != TN_OP_CONSTANT)
        tn_buffer_printf(out, "%s%d", tn_opcode_name(term->op), term->index);
    else if (tn_dtype_is_float(term->dtype)) tn_buffer_printf(out, "%g", term->constant.f);
    else tn_buffer_printf(out, "%" PRId64, term->constant.i);
}

void tn_expr_print(const tn_expr *expr, tn_buffer *out) {
    if (expr->count == 1) print_operand(expr, 0, out);
    for (int i = 0; i < expr->count; i++) {
        const tn_term *term = &expr->terms[i];
        const int arity = tn_opcode_arity(term->op);
        if (!arity) continue;
        if (i + 1 < expr->count) tn_buffer_printf(out, "t%d = ", i);
        tn_buffer_printf(out, "%s",
                         term->op == TN_OP_CAST ? tn_dtype_name(term->dtype)
                                                : tn_opcode_name(term->op));
        for (int k = 0; k < arity; k++) {
            tn_buffer_printf(out, k ? ", " : "(");
            print_operand(expr, term->operands[k], out);
        }
        tn_buffer_printf(out, i + 1 < expr->count ? "); " : ")");
    }
}

static bool same_term(const tn_term *a, const tn_term *b) {
    return a->op == b->op && a->dtype == b->dtype && a->index == b->index &&
           a->constant.u == b->constant.u && !memcmp(a->operands, b->operands, sizeof a->operands);
}

bool tn_expr_equals(const tn_expr *a, const tn_expr *b) {
    for (int i = 0; i < a->count && a->count == b->count; i++)
        if (!same_term(&a->terms[i], &b->terms[i])) return false;
    return a->count == b->count;
}

uint8_t tn_draft_add(tn_expr_draft *draft, tn_term term) {
    for (int i = 0; i < draft->count; i++)
        if (same_term(&draft->terms[i], &term)) return (uint8_t)i;
    if (draft->count == TN_MAX_TERMS) {
        draft->overflowed = true;
        return 0;
    }
    draft->terms[draft->count] = term;
    return (uint8_t)draft->count++;
}

uint8_t tn_draft_leaf(tn_expr_draft *draft, tn_opcode op, tn_dtype dtype, size_t index) {
    draft->overflowed |= index > UINT8_MAX;
    return tn_draft_add(draft, (tn_term){.op = (uint8_t)op,
                                         .dtype = (uint8_t)tn_dtype_computed_as(dtype),
                                         .index = (uint8_t)index});
}

uint8_t tn_draft_constant(tn_expr_draft *draft, tn_dtype dtype, tn_scalar value) {
    return tn_draft_add(draft, (tn_term){.op = TN_OP_CONSTANT,
                                         .dtype = (uint8_t)tn_dtype_computed_as(dtype),
                                         .constant = value});
}

tn_expr tn_draft_finish(tn_expr_draft *draft, uint8_t result) {
    bool needed[TN_MAX_TERMS] = {false};
    needed[result] = true;
    for (int i = result; i >= 0; i--)
        for (int k = 0; needed[i] && k < tn_opcode_arity(draft->terms[i].op); k++)
            needed[draft->terms[i].operands[k]] = true;

    uint8_t moved[TN_MAX_TERMS] = {0};
    draft->count = 0;
    for (int i = 0; i <= result; i++) {
        if (!needed[i]) continue;
        tn_term term = draft->terms[i];
        for (int k = 0; k < tn_opcode_arity(term.op); k++)
            term.operands[k] = moved[term.operands[k]];
        moved[i] = (uint8_t)draft->count;
        draft->terms[draft->count++] = term;
    }
    return (tn_expr){draft->terms, draft->count};
}
