#include "backend/cuda/select/quantiser.h"

#include <math.h>

// Whether a term is op(another, a constant from `low` to `high`). If so, moves on to the other.
static bool peel(const tn_expr *expr, int *term, tn_opcode op, double low, double high,
                 tn_scalar *constant) {
    const uint8_t *operands = expr->terms[*term].operands;
    for (int side = !tn_opcode_commutes(op); side < 2 && expr->terms[*term].op == op; side++) {
        const tn_term *operand = &expr->terms[operands[side]];
        if (operand->op != TN_OP_CONSTANT || !(operand->constant.f >= low) ||
            operand->constant.f > high)
            continue;
        *constant = operand->constant;
        *term = operands[1 - side];
        return true;
    }
    return false;
}

bool tn_find_quantiser(const tn_expr *expr, tn_quantiser *found) {
    const tn_term *cast = expr->count ? &expr->terms[expr->count - 1] : NULL;
    if (!cast || cast->op != TN_OP_CAST || !tn_dtype_is_byte(cast->dtype) ||
        expr->terms[cast->operands[0]].dtype != TN_FLOAT32)
        return false;
    *found = (tn_quantiser){cast->operands[0], .scale.f = 1, .zero.f = 0};
    peel(expr, &found->value, TN_OP_ADD, INT8_MIN, UINT8_MAX, &found->zero);
    if (expr->terms[found->value].op != TN_OP_ROUND || found->zero.f != floor(found->zero.f))
        return false;
    found->value = expr->terms[found->value].operands[0];

    // Further out, the quick division could overflow or lose bits.
    peel(expr, &found->value, TN_OP_DIV, 1e-20, 1e20, &found->scale);

    // Saturating does the work of a ReLU.
    tn_scalar floor_of_relu;
    if (found->zero.f == 0 && cast->dtype == TN_UINT8)
        peel(expr, &found->value, TN_OP_MAX, 0, 0, &floor_of_relu);
    return true;
}
