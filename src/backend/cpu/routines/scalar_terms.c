// The terms that have no vector code: plain loops for the arithmetic of indices, and the reference
// for all the rest.
#include "backend/cpu/routines/evaluator.h"

static tn_scalar get(const void *data, tn_cpu_form form, int64_t i) {
    if (form == TN_FORM_FLOAT) return (tn_scalar){.f = ((const float *)data)[i]};
    if (form == TN_FORM_INT) return (tn_scalar){.i = ((const int32_t *)data)[i]};
    return ((const tn_scalar *)data)[i];
}

static void put(void *data, tn_cpu_form form, int64_t i, tn_scalar value) {
    if (form == TN_FORM_FLOAT) ((float *)data)[i] = (float)value.f;
    else if (form == TN_FORM_INT) ((int32_t *)data)[i] = (int32_t)value.i;
    else ((tn_scalar *)data)[i] = value;
}

static void any_term(const tn_cpu_term_call *call) {
    const int arity = tn_opcode_arity(call->op);
    const tn_cpu_form form = tn_cpu_form_of(call->operand_type);
    const tn_cpu_form result_form = tn_cpu_form_of(call->dtype);
    for (int64_t i = 0; i < call->columns; i++) {
        tn_scalar operands[TN_MAX_ARITY] = {{0}};
        for (int k = 0; k < arity; k++)
            operands[k] = get(call->operands[k], form, i & call->masks[k]);
        put(call->y, result_form, i,
            tn_opcode_apply(call->op, call->dtype, call->operand_type, operands));
    }
}

#define OPERAND(type, which) (((const type *)call.operands[which])[i & call.masks[which]])
#define A OPERAND(int64_t, 0)
#define B OPERAND(int64_t, 1)

#define TERM(name, type, ...)                                                                      \
    static void name(const tn_cpu_term_call *shared) {                                             \
        const tn_cpu_term_call call = *shared;                                                     \
        for (int64_t i = 0; i < call.columns; i++) ((type *)call.y)[i] = (type)(__VA_ARGS__);      \
    }

static int64_t truncated(float x) {
    if (x > -0x1p63f && x < 0x1p63f) return (int64_t)x;
    return tn_scalar_cast((tn_scalar){.f = x}, TN_FLOAT32, TN_INT64).i;
}

// clang-format off
TERM(long_add, int64_t, (uint64_t)A + (uint64_t)B)
TERM(long_sub, int64_t, (uint64_t)A - (uint64_t)B)
TERM(long_mul, int64_t, (uint64_t)A * (uint64_t)B)
TERM(long_min, int64_t, TN_MIN(A, B))
TERM(long_max, int64_t, TN_MAX(A, B))
TERM(long_equal, int32_t, A == B)
TERM(long_less, int32_t, A < B)
TERM(long_less_equal, int32_t, A <= B)
TERM(long_to_float, float, A)
TERM(long_to_bool, int32_t, A != 0)
TERM(long_to_int, uint32_t, A)
TERM(int_to_long, int64_t, OPERAND(int32_t, 0))
TERM(float_to_long, int64_t, truncated(OPERAND(float, 0)))
TERM(select_wide, int64_t, OPERAND(int32_t, 0) ? B : OPERAND(int64_t, 2))
// clang-format on

static tn_cpu_term_kernel *find_cast(tn_dtype to, tn_dtype from) {
    if (to == TN_INT64 && from == TN_FLOAT32) return float_to_long;
    if (to == TN_INT64 && tn_cpu_form_of(from) == TN_FORM_INT) return int_to_long;
    if (from == TN_INT64 && to == TN_FLOAT32) return long_to_float;
    if (from == TN_INT64 && to == TN_BOOL) return long_to_bool;
    if (from == TN_INT64 && to == TN_INT32) return long_to_int;
    return any_term;
}

tn_cpu_term_kernel *tn_cpu_find_scalar_term(tn_opcode op, tn_dtype dtype, tn_dtype operand_type) {
    static tn_cpu_term_kernel *const long_terms[TN_OPCODE_COUNT] = {
        [TN_OP_ADD] = long_add,   [TN_OP_SUB] = long_sub,
        [TN_OP_MUL] = long_mul,   [TN_OP_MIN] = long_min,
        [TN_OP_MAX] = long_max,   [TN_OP_EQUAL] = long_equal,
        [TN_OP_LESS] = long_less, [TN_OP_LESS_EQUAL] = long_less_equal,
    };
    if (op == TN_OP_SELECT) return select_wide;
    if (op == TN_OP_CAST) return find_cast(dtype, operand_type);
    return operand_type == TN_INT64 && long_terms[op] ? long_terms[op] : any_term;
}
