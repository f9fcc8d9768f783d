#include "backend/cpu/routines/epilogue.h"

#include <math.h>

// If `*term` applies `op` to something and a leaf, moves it to that something, and gives the leaf.
static const tn_term *peel(const tn_expr *expr, const tn_term **term, tn_opcode op,
                           bool takes_input) {
    if ((*term)->op != op) return NULL;
    for (int side = 0; side < 2; side++) {
        const tn_term *leaf = &expr->terms[(*term)->operands[side]];
        const bool is_number = leaf->op == TN_OP_CONSTANT && !isnan(leaf->constant.f);
        if (!is_number && !(takes_input && leaf->op == TN_OP_INPUT)) continue;
        *term = &expr->terms[(*term)->operands[1 - side]];
        return leaf;
    }
    return NULL;
}

static void peel_clamp(const tn_expr *expr, const tn_term **term,
                       tn_cpu_common_epilogue *epilogue) {
    const tn_term *high = peel(expr, term, TN_OP_MIN, false);
    const tn_term *low = peel(expr, term, TN_OP_MAX, false);
    epilogue->low = low ? (float)low->constant.f : -INFINITY;
    epilogue->high = INFINITY;
    if (high) epilogue->high = (float)high->constant.f;
    else if ((high = peel(expr, term, TN_OP_MIN, false))) // the lower bound has the last word
        epilogue->high = fmaxf((float)high->constant.f, epilogue->low);
    if (low || high) epilogue->activation = TN_ACTIVATION_CLAMP;
}

// x < 0 ? x * slope : x
static void peel_leaky(const tn_expr *expr, const tn_term **term,
                       tn_cpu_common_epilogue *epilogue) {
    const uint8_t *operands = (*term)->operands;
    const tn_term *test = &expr->terms[operands[0]], *scaled = &expr->terms[operands[1]];
    const tn_term *x = &expr->terms[operands[2]], *bound = &expr->terms[test->operands[1]];
    const tn_term *slope = peel(expr, &scaled, TN_OP_MUL, true);
    if (!slope || scaled != x || test->op != TN_OP_LESS || test->operands[0] != operands[2] ||
        bound->op != TN_OP_CONSTANT || bound->constant.f != 0)
        return;
    epilogue->activation = TN_ACTIVATION_LEAKY;
    epilogue->slope = slope;
    *term = x;
}

void tn_cpu_peel_activation(const tn_expr *expr, const tn_term **term,
                            tn_cpu_common_epilogue *epilogue) {
    switch ((*term)->op) {
    case TN_OP_HARD_SWISH: epilogue->activation = TN_ACTIVATION_HARD_SWISH; break;
    case TN_OP_SILU: epilogue->activation = TN_ACTIVATION_SILU; break;
    case TN_OP_GELU: epilogue->activation = TN_ACTIVATION_GELU; break;
    case TN_OP_SIGMOID: epilogue->activation = TN_ACTIVATION_LOGISTIC; break;
    case TN_OP_SELECT: peel_leaky(expr, term, epilogue); return;
    default: peel_clamp(expr, term, epilogue); return;
    }
    *term = &expr->terms[(*term)->operands[0]];
}

static bool match_from(const tn_expr *expr, bool adds_after, tn_cpu_common_epilogue *epilogue) {
    const tn_term *term = &expr->terms[expr->count - 1];
    *epilogue = (tn_cpu_common_epilogue){0};
    if (adds_after) epilogue->after = peel(expr, &term, TN_OP_ADD, true);
    tn_cpu_peel_activation(expr, &term, epilogue);
    for (int i = 0; i < 2; i++) epilogue->before[i] = peel(expr, &term, TN_OP_ADD, true);
    return term->op == TN_OP_RESULT;
}

bool tn_cpu_match_epilogue(const tn_expr *expr, tn_cpu_common_epilogue *epilogue) {
    *epilogue = (tn_cpu_common_epilogue){0};
    if (expr->count == 0) return true;
    if (expr->terms[expr->count - 1].dtype != TN_FLOAT32) return false;
    return match_from(expr, false, epilogue) || match_from(expr, true, epilogue);
}
