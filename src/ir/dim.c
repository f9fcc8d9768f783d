// Arithmetic on dimensions: what simplifies, and how.
#include <math.h>

#include "ir/dim_table.h"

static tn_dim plain(tn_opcode op, tn_dtype dtype, tn_dim a, tn_dim b, tn_dim c) {
    const bool swaps = tn_opcode_commutes(op) && b && a->index > b->index;
    return tn_dim_intern(
        a->table, &(struct tn_dim_node){
                      .op = op, .dtype = dtype, .operands = {swaps ? b : a, swaps ? a : b, c}});
}

static tn_dim truth(tn_dims *table, bool value) {
    return tn_dim_scalar(table, TN_BOOL, (tn_scalar){.i = value});
}

// Whether a dimension comes from lengths, and not from data, which may hold any number at all.
static bool is_length_like(tn_dim dim) {
    return dim->dtype == TN_INT64 && dim->low > -TN_DIM_LIMIT * 1024 && dim->low < INT64_MAX / 2;
}

// Whether a + gap <= b for all values of the symbols.
static bool always_below(tn_dim a, tn_dim b, int64_t gap) {
    if (a->high < b->low || (gap == 0 && a->high == b->low)) return true;
    if (!is_length_like(a) || !is_length_like(b)) return false;
    if (gap == 0 && a->op == TN_OP_MIN && (a->operands[0] == b || a->operands[1] == b)) return true;
    return tn_dim_sub(b, a)->low >= gap;
}

static bool never_equal(tn_dim a, tn_dim b) {
    if (always_below(a, b, 1) || always_below(b, a, 1)) return true;
    if (tn_dim_is_constant(a) == tn_dim_is_constant(b)) return false;
    const int64_t divisor = tn_dim_divisor(tn_dim_is_constant(a) ? b : a);
    return divisor > 1 && (tn_dim_is_constant(a) ? a : b)->value.i % divisor != 0;
}

// Null where no rule applies, as in the next functions.
static tn_dim order_integers(tn_opcode op, tn_dim a, tn_dim b) {
    if (op == TN_OP_EQUAL) return a == b || never_equal(a, b) ? truth(a->table, a == b) : NULL;
    if (tn_opcode_compares(op)) {
        const bool strict = op == TN_OP_LESS;
        if (always_below(a, b, strict)) return truth(a->table, true);
        return always_below(b, a, !strict) ? truth(a->table, false) : NULL;
    }
    if (a == b || always_below(a, b, 0)) return op == TN_OP_MIN ? a : b;
    if (always_below(b, a, 0)) return op == TN_OP_MIN ? b : a;
    return NULL;
}

static tn_dim simplify_integers(tn_opcode op, tn_dim a, tn_dim b) {
    if (op == TN_OP_NEG) return tn_dim_times(a, -1);
    if (op == TN_OP_ABS && a->low >= 0) return a;
    if (!b) return NULL;
    const bool rounds_down = a->low >= 0 && b->low >= 0;
    switch (op) {
    case TN_OP_ADD:
    case TN_OP_MUL: return tn_polynomial_combine(op, a, b);
    case TN_OP_SUB: return tn_dim_add(a, tn_dim_times(b, -1));
    case TN_OP_FLOOR_DIV: return tn_polynomial_divide(a, b);
    case TN_OP_DIV: return rounds_down ? tn_polynomial_divide(a, b) : NULL;
    case TN_OP_MIN:
    case TN_OP_MAX:
    case TN_OP_EQUAL:
    case TN_OP_LESS:
    case TN_OP_LESS_EQUAL: return order_integers(op, a, b);
    default: return NULL;
    }
}

// Some exporters do their shape arithmetic in 32 bits; the low bits of the wide result are the
// same.
static tn_dim simplify_narrow_integers(tn_opcode op, tn_dim a, tn_dim b) {
    const tn_dim wide =
        simplify_integers(op, tn_dim_cast(a, TN_INT64), b ? tn_dim_cast(b, TN_INT64) : NULL);
    return wide && !tn_opcode_compares(op) ? tn_dim_cast(wide, a->dtype) : wide;
}

static tn_dim simplify_logic(tn_opcode op, tn_dim a, tn_dim b) {
    if ((op != TN_OP_AND && op != TN_OP_OR) || !b) return NULL;
    if (a == b || tn_dim_is(a, op == TN_OP_OR) || tn_dim_is(b, op == TN_OP_AND)) return a;
    return tn_dim_is_constant(a) || tn_dim_is_constant(b) ? b : NULL;
}

static tn_dim simplify(tn_opcode op, tn_dim a, tn_dim b, tn_dim c) {
    if (op == TN_OP_SELECT) {
        if (tn_dim_is_constant(a)) return a->value.i ? b : c;
        return b == c ? b : NULL;
    }
    if (b && b->dtype != a->dtype) return NULL; // a stand-in, after a failure
    if (a->dtype == TN_INT64) return simplify_integers(op, a, b);
    if (a->dtype == TN_INT32) return simplify_narrow_integers(op, a, b);
    return a->dtype == TN_BOOL ? simplify_logic(op, a, b) : NULL;
}

tn_dim tn_dim_apply(tn_opcode op, tn_dim a, tn_dim b, tn_dim c) {
    const tn_dtype operand_type = c ? c->dtype : a->dtype;
    const tn_dtype dtype = tn_opcode_compares(op) ? TN_BOOL : operand_type;
    if (!a->symbols_used && !(b && b->symbols_used) && !(c && c->symbols_used)) {
        const tn_scalar operands[] = {a->value, (b ? b : a)->value, (c ? c : a)->value};
        return tn_dim_scalar(a->table, dtype, tn_opcode_apply(op, dtype, operand_type, operands));
    }
    const tn_dim simpler = simplify(op, a, b, c);
    return simpler ? simpler : plain(op, dtype, a, b, c);
}

// The INT64 dimension that one of another type stands for, or null. Lengths are taken to be small
// enough to survive a trip through INT32 or a float: a model in which they do not is broken anyway.
static tn_dim as_length(tn_dim dim, int depth) {
    if (tn_dim_is_constant(dim)) {
        const double number = dim->value.f;
        const bool is_whole =
            tn_dtype_is_float(dim->dtype) && fabs(number) < 0x1p24 && number == floor(number);
        return is_whole ? tn_dim_of(dim->table, (int64_t)number) : NULL;
    }
    if (dim->op == TN_OP_CAST) return is_length_like(dim->operands[0]) ? dim->operands[0] : NULL;
    const bool rounds = dim->op == TN_OP_FLOOR || dim->op == TN_OP_CEIL;
    const bool is_ring = dim->op == TN_OP_ADD || dim->op == TN_OP_SUB || dim->op == TN_OP_MUL;
    if (depth == 0 || !(rounds || is_ring)) return NULL;
    const tn_dim a = as_length(dim->operands[0], depth - 1);
    if (rounds || !a) return a;
    const tn_dim b = as_length(dim->operands[1], depth - 1);
    return b ? tn_dim_apply(dim->op, a, b, NULL) : NULL;
}

tn_dim tn_dim_cast(tn_dim a, tn_dtype dtype) {
    if (a->dtype == dtype) return a;
    if (tn_dim_is_constant(a))
        return tn_dim_scalar(a->table, dtype, tn_scalar_cast(a->value, a->dtype, dtype));
    if (tn_dtype_is_half(dtype))
        return tn_dim_apply(dtype == TN_FLOAT16 ? TN_OP_TO_FLOAT16 : TN_OP_TO_BFLOAT16,
                            tn_dim_cast(a, TN_FLOAT32), NULL, NULL);
    if ((dtype == TN_INT64 || dtype == TN_INT32) && tn_dtype_size(a->dtype) >= sizeof(int32_t)) {
        const tn_dim length = a->dtype == TN_INT64 ? NULL : as_length(a, 4);
        if (length) return tn_dim_cast(length, dtype);
    }
    return plain(TN_OP_CAST, dtype, a, NULL, NULL);
}

static tn_dim substitute_within(tn_dim dim, tn_dim from, tn_dim to, int depth) {
    if (dim == from) return to;
    const int arity = tn_opcode_arity(dim->op);
    if (depth == 0 || arity == 0 || dim->index < from->index) return dim;
    tn_dim operands[TN_MAX_ARITY] = {dim->operands[0]};
    for (int k = 0; k < arity; k++)
        operands[k] = substitute_within(dim->operands[k], from, to, depth - 1);
    if (dim->op == TN_OP_CAST) return tn_dim_cast(operands[0], dim->dtype);
    return tn_dim_apply(dim->op, operands[0], operands[1], operands[2]);
}

tn_dim tn_dim_substitute(tn_dim dim, tn_dim from, tn_dim to) {
    return substitute_within(dim, from, to, 5);
}

tn_dim tn_dim_add(tn_dim a, tn_dim b) {
    return tn_dim_apply(TN_OP_ADD, a, b, NULL);
}

tn_dim tn_dim_sub(tn_dim a, tn_dim b) {
    return tn_dim_apply(TN_OP_SUB, a, b, NULL);
}

tn_dim tn_dim_mul(tn_dim a, tn_dim b) {
    return tn_dim_apply(TN_OP_MUL, a, b, NULL);
}

tn_dim tn_dim_div(tn_dim a, tn_dim b) {
    return tn_dim_apply(TN_OP_FLOOR_DIV, a, b, NULL);
}

tn_dim tn_dim_ceil_div(tn_dim a, tn_dim b) {
    return tn_dim_div(tn_dim_add(a, tn_dim_plus(b, -1)), b);
}

tn_dim tn_dim_min(tn_dim a, tn_dim b) {
    return tn_dim_apply(TN_OP_MIN, a, b, NULL);
}

tn_dim tn_dim_max(tn_dim a, tn_dim b) {
    return tn_dim_apply(TN_OP_MAX, a, b, NULL);
}

tn_dim tn_dim_equal(tn_dim a, tn_dim b) {
    return tn_dim_apply(TN_OP_EQUAL, a, b, NULL);
}

tn_dim tn_dim_less(tn_dim a, tn_dim b) {
    return tn_dim_apply(TN_OP_LESS, a, b, NULL);
}

tn_dim tn_dim_less_equal(tn_dim a, tn_dim b) {
    return tn_dim_apply(TN_OP_LESS_EQUAL, a, b, NULL);
}

tn_dim tn_dim_select(tn_dim condition, tn_dim a, tn_dim b) {
    return tn_dim_apply(TN_OP_SELECT, condition, a, b);
}

tn_dim tn_dim_plus(tn_dim a, int64_t b) {
    return tn_dim_add(a, tn_dim_of(a->table, b));
}

tn_dim tn_dim_times(tn_dim a, int64_t b) {
    return tn_dim_mul(a, tn_dim_of(a->table, b));
}
