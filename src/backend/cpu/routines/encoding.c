#include "backend/cpu/routines/encoding.h"

#include <math.h>

static const tn_term *operand(const tn_expr *expr, const tn_term *term, int which) {
    return &expr->terms[term->operands[which]];
}

// Each of these three gives the leaf that a term stands for, if it is of that kind, and else null.
typedef const tn_term *leaf_finder(const tn_expr *expr, const tn_term *term);

static const tn_term *as_number(const tn_expr *expr, const tn_term *term) {
    (void)expr;
    return term->op == TN_OP_CONSTANT || term->op == TN_OP_INPUT ? term : NULL;
}

static const tn_term *as_power_of_two(const tn_expr *expr, const tn_term *term) {
    (void)expr;
    int exponent = 0;
    const bool is_power = term->op == TN_OP_CONSTANT && frexp(term->constant.f, &exponent) == 0.5;
    return is_power && exponent > -100 && exponent < 100 ? term : NULL;
}

static const tn_term *as_zero_point(const tn_expr *expr, const tn_term *term) {
    if (as_number(expr, term)) return term;
    const tn_term *leaf = term->op == TN_OP_CAST ? operand(expr, term, 0) : NULL;
    return leaf && leaf->op == TN_OP_INPUT && tn_dtype_is_byte(leaf->dtype) ? leaf : NULL;
}

// If `*term` is op(something, such a leaf), moves it to that something and gives the leaf.
static const tn_term *peel(const tn_expr *expr, const tn_term **term, tn_opcode op,
                           leaf_finder *find) {
    if ((*term)->op != op || (*term)->dtype != TN_FLOAT32) return NULL;
    const tn_term *leaf = find(expr, operand(expr, *term, 1));
    if (leaf) *term = operand(expr, *term, 0);
    return leaf;
}

bool tn_cpu_peel_quantise(const tn_expr *expr, const tn_term **term, tn_cpu_encoding_terms *out) {
    if ((*term)->op != TN_OP_CAST || !tn_dtype_is_byte((*term)->dtype)) return false;
    tn_cpu_encoding_terms found = {.dtype = (*term)->dtype};
    const tn_term *x = operand(expr, *term, 0);
    found.zero_point = peel(expr, &x, TN_OP_ADD, as_zero_point);
    if (x->op != TN_OP_ROUND || x->dtype != TN_FLOAT32) return false;
    x = operand(expr, x, 0);
    found.scale = peel(expr, &x, TN_OP_DIV, as_number);
    if (!found.scale) {
        found.scale = peel(expr, &x, TN_OP_MUL, as_power_of_two);
        found.inverts = found.scale != NULL;
    }
    *term = x;
    *out = found;
    return true;
}

bool tn_cpu_peel_dequantise(const tn_expr *expr, const tn_term **term, tn_cpu_encoding_terms *out) {
    const tn_term *x = *term;
    const tn_term *scale = peel(expr, &x, TN_OP_MUL, as_number);
    const tn_term *zero_point = peel(expr, &x, TN_OP_SUB, as_zero_point);
    if (x->op != TN_OP_CAST || x->dtype != TN_FLOAT32 ||
        !tn_dtype_is_byte(operand(expr, x, 0)->dtype))
        return false;
    *term = operand(expr, x, 0);
    *out = (tn_cpu_encoding_terms){(*term)->dtype, scale, zero_point, .inverts = false};
    return true;
}

size_t tn_cpu_encoding_inputs(const tn_cpu_encoding_terms *terms) {
    return (size_t)(terms->scale && terms->scale->op == TN_OP_INPUT) +
           (size_t)(terms->zero_point && terms->zero_point->op == TN_OP_INPUT);
}

static float read_number(const tn_term *leaf, const tn_tensor *operands, float otherwise) {
    if (!leaf) return otherwise;
    if (leaf->op == TN_OP_CONSTANT) return (float)leaf->constant.f;
    const tn_tensor *tensor = &operands[leaf->index];
    const tn_scalar number = tn_scalar_load(tensor->data, tensor->dtype);
    return tn_dtype_is_float(tensor->dtype) ? (float)number.f : (float)number.i;
}

tn_cpu_encoding tn_cpu_read_encoding(const tn_cpu_encoding_terms *terms,
                                     const tn_tensor *operands) {
    const float scale = read_number(terms->scale, operands, 1);
    return (tn_cpu_encoding){terms->dtype, terms->inverts ? 1 / scale : scale,
                             read_number(terms->zero_point, operands, 0)};
}
