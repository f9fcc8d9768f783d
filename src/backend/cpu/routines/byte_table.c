#include "backend/cpu/routines/byte_table.h"

#include <string.h>

static bool decides(const tn_expr *expr, int deciding) {
    bool is_decided[TN_MAX_TERMS];
    for (int i = 0; i < expr->count; i++) {
        const tn_term *term = &expr->terms[i];
        const int arity = tn_opcode_arity(term->op);
        is_decided[i] = arity > 0 || term->op == TN_OP_CONSTANT;
        for (int k = 0; k < arity; k++) is_decided[i] &= is_decided[term->operands[k]];
        is_decided[i] |= i == deciding;
    }
    return is_decided[expr->count - 1];
}

const tn_term *tn_cpu_find_deciding_byte(const tn_expr *expr) {
    if (!tn_dtype_is_byte(expr->terms[expr->count - 1].dtype)) return NULL;
    for (int i = 0; i < expr->count - 1; i++)
        if (tn_dtype_is_byte(expr->terms[i].dtype) && decides(expr, i)) return &expr->terms[i];
    return NULL;
}

void tn_cpu_tabulate(const tn_expr *expr, const tn_term *deciding, uint8_t *table) {
    tn_expr_draft draft = {.count = expr->count};
    memcpy(draft.terms, expr->terms, sizeof(tn_term) * (size_t)expr->count);
    draft.terms[deciding - expr->terms] = (tn_term){TN_OP_RESULT, .dtype = deciding->dtype};
    const tn_expr function = tn_draft_finish(&draft, (uint8_t)(expr->count - 1));
    for (int i = 0; i < TN_CPU_BYTE_VALUES; i++) {
        const tn_scalar byte = tn_scalar_load(&(uint8_t){(uint8_t)i}, deciding->dtype);
        table[i] = (uint8_t)tn_expr_evaluate(&function, NULL, NULL, NULL, byte).i;
    }
}
