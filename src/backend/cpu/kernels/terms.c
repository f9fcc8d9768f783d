// The terms of an expression that have vector code: those on floats and on 32-bit integers.
#include "backend/cpu/kernels/entries.h"
#include "backend/cpu/kernels/functions.h"

// Defines a kernel whose result is an expression of `a`, `b` and `c`, which are vectors of `type`.
#define TERM(name, type, arity, ...)                                                               \
    static void name(const tn_cpu_term_call *shared) {                                             \
        const tn_cpu_term_call call = *shared;                                                     \
        for (int64_t r = 0; r < call.rows; r++) {                                                  \
            for (int64_t i = 0; i < call.columns; i += LANES) {                                    \
                const type a = (type)operand(&call, 0, r, i),                                      \
                           b = (type)operand(&call, 1 % arity, r, i),                              \
                           c = (type)operand(&call, 2 % arity, r, i);                              \
                (void)b, (void)c;                                                                  \
                vec_store((float *)call.y + r * call.pitch + i, (vec)(__VA_ARGS__));               \
            }                                                                                      \
        }                                                                                          \
    }

INLINE vec operand(const tn_cpu_term_call *call, int which, int64_t row, int64_t column) {
    return vec_load((const float *)call->operands[which] + row * call->pitches[which] +
                    (column & call->masks[which]));
}

INLINE vec rounded_to_half(vec x) {
    uint16_t halves[LANES];
    vec_to_halves(halves, x);
    return vec_from_halves(halves);
}

// Truncates, and makes a NaN 0.
INLINE ivec saturated(vec x, float low, float high) {
    return __builtin_convertvector((vec)((ivec)vec_clamp(x, low, high) & ~vec_is_nan(x)), ivec);
}

// The greatest float below 2^31 stands in for the values that must give INT32_MAX.
INLINE ivec truncated(vec x) {
    return saturated(x, -0x1p31f, 0x1.fffffep30f) | ((x >= 0x1p31f) & INT32_MAX);
}

// AVX-512 divides so slowly that it pays to multiply by the reciprocal and correct once, which
// gives the rounded quotient too. The reciprocal of a uniform divisor is found outside the loop.
INLINE vec quotient(vec a, vec b, vec reciprocal, bool by_reciprocal) {
    if (!by_reciprocal) return a / b;
    const vec rough = a * reciprocal;
    return vec_select(vec_abs(rough) < 0x1p20f, vec_fma(vec_fma(-rough, b, a), reciprocal, rough),
                      rough);
}

INLINE void quantise_with(tn_cpu_term_call call, bool shifts, float low, float high,
                          bool by_reciprocal) {
    const vec reciprocal = by_reciprocal ? 1 / operand(&call, 1, 0, 0) : (vec){0};
    for (int64_t r = 0; r < call.rows; r++) {
        for (int64_t i = 0; i < call.columns; i += LANES) {
            vec x = vec_round(quotient(operand(&call, 0, r, i), operand(&call, 1, r, i), reciprocal,
                                       by_reciprocal));
            if (shifts) x += operand(&call, 2, r, i);
            vec_store((float *)call.y + r * call.pitch + i, (vec)saturated(x, low, high));
        }
    }
}

#define QUANTISE(name, shifts, low, high)                                                          \
    static void name(const tn_cpu_term_call *call) {                                               \
        const float size = fabsf(operand(call, 1, 0, 0)[0]);                                       \
        if (LANES == 16 && call->masks[1] == 0 && size > 0x1p-60f && size < 0x1p60f)               \
            quantise_with(*call, shifts, low, high, true);                                         \
        else quantise_with(*call, shifts, low, high, false);                                       \
    }

// clang-format off
QUANTISE(quantise_uint8, true, 0, UINT8_MAX)
QUANTISE(quantise_int8, true, INT8_MIN, INT8_MAX)
QUANTISE(round_to_uint8, false, 0, UINT8_MAX)
QUANTISE(round_to_int8, false, INT8_MIN, INT8_MAX)
TERM(shift_to_uint8, vec, 2, saturated(vec_round(a) + b, 0, UINT8_MAX))
TERM(shift_to_int8, vec, 2, saturated(vec_round(a) + b, INT8_MIN, INT8_MAX))
TERM(multiply_add, vec, 3, a * b + c)
TERM(rescale, vec, 3, __builtin_convertvector((ivec)a, vec) * b + c)
TERM(dequantise, vec, 3, (__builtin_convertvector((ivec)a, vec) - b) * c)

TERM(float_neg, vec, 1, -a)
TERM(float_abs, vec, 1, vec_abs(a))
TERM(float_floor, vec, 1, vec_floor(a))
TERM(float_ceil, vec, 1, -vec_floor(-a))
TERM(float_round, vec, 1, vec_round(a))
TERM(float_sqrt, vec, 1, vec_sqrt(a))
TERM(float_exp, vec, 1, vec_exp(a))
TERM(float_log, vec, 1, vec_log(a))
TERM(float_tanh, vec, 1, vec_tanh(a))
TERM(float_erf, vec, 1, vec_erf(a))
TERM(float_sigmoid, vec, 1, vec_sigmoid(a))
TERM(float_softplus, vec, 1, vec_softplus(a))
TERM(float_silu, vec, 1, vec_silu(a))
TERM(float_hard_swish, vec, 1, vec_hard_swish(a))
TERM(float_gelu, vec, 1, vec_gelu(a))
TERM(float_gelu_tanh, vec, 1, vec_gelu_tanh(a))
TERM(float_to_half, vec, 1, rounded_to_half(a))
TERM(float_add, vec, 2, a + b)
TERM(float_sub, vec, 2, a - b)
TERM(float_mul, vec, 2, a * b)
TERM(float_div, vec, 2, a / b)
TERM(float_min, vec, 2, vec_min(a, b))
TERM(float_max, vec, 2, vec_max(a, b))
TERM(float_equal, vec, 2, (a == b) & 1)
TERM(float_less, vec, 2, (a < b) & 1)
TERM(float_less_equal, vec, 2, (a <= b) & 1)

TERM(int_add, uvec, 2, a + b)
TERM(int_sub, uvec, 2, a - b)
TERM(int_mul, uvec, 2, a * b)
TERM(int_min, ivec, 2, vec_select(a < b, (vec)a, (vec)b))
TERM(int_max, ivec, 2, vec_select(a > b, (vec)a, (vec)b))
TERM(int_and, ivec, 2, a & b)
TERM(int_or, ivec, 2, a | b)
TERM(int_xor, ivec, 2, a ^ b)
TERM(int_equal, ivec, 2, (a == b) & 1)
TERM(int_less, ivec, 2, (a < b) & 1)
TERM(int_less_equal, ivec, 2, (a <= b) & 1)
TERM(bool_not, ivec, 1, a ^ 1)
TERM(select_word, ivec, 3, vec_select(a != 0, (vec)b, (vec)c))

TERM(float_to_bool, vec, 1, (a != 0) & 1)
TERM(float_to_int8, vec, 1, saturated(a, INT8_MIN, INT8_MAX))
TERM(float_to_uint8, vec, 1, saturated(a, 0, UINT8_MAX))
TERM(float_to_int32, vec, 1, truncated(a))
TERM(int_to_float, ivec, 1, __builtin_convertvector(a, vec))
TERM(int_to_bool, ivec, 1, (a != 0) & 1)
TERM(int_to_int8, uvec, 1, (ivec)(a << 24) >> 24)
TERM(int_to_uint8, uvec, 1, a & UINT8_MAX)
TERM(int_to_int32, ivec, 1, a)
// clang-format on

tn_cpu_term_kernel *const KERNEL(chains)[] = {
    [TN_CHAIN_MULTIPLY_ADD] = multiply_add,   [TN_CHAIN_RESCALE] = rescale,
    [TN_CHAIN_DEQUANTISE] = dequantise,       [TN_CHAIN_QUANTISE_UINT8] = quantise_uint8,
    [TN_CHAIN_QUANTISE_INT8] = quantise_int8, [TN_CHAIN_ROUND_TO_UINT8] = round_to_uint8,
    [TN_CHAIN_ROUND_TO_INT8] = round_to_int8, [TN_CHAIN_SHIFT_TO_UINT8] = shift_to_uint8,
    [TN_CHAIN_SHIFT_TO_INT8] = shift_to_int8,
};

static tn_cpu_term_kernel *const float_terms[TN_OPCODE_COUNT] = {
    [TN_OP_TO_FLOAT16] = float_to_half,
    [TN_OP_NEG] = float_neg,
    [TN_OP_ABS] = float_abs,
    [TN_OP_FLOOR] = float_floor,
    [TN_OP_CEIL] = float_ceil,
    [TN_OP_ROUND] = float_round,
    [TN_OP_SQRT] = float_sqrt,
    [TN_OP_EXP] = float_exp,
    [TN_OP_LOG] = float_log,
    [TN_OP_TANH] = float_tanh,
    [TN_OP_ERF] = float_erf,
    [TN_OP_SIGMOID] = float_sigmoid,
    [TN_OP_SOFTPLUS] = float_softplus,
    [TN_OP_SILU] = float_silu,
    [TN_OP_HARD_SWISH] = float_hard_swish,
    [TN_OP_GELU] = float_gelu,
    [TN_OP_GELU_TANH] = float_gelu_tanh,
    [TN_OP_ADD] = float_add,
    [TN_OP_SUB] = float_sub,
    [TN_OP_MUL] = float_mul,
    [TN_OP_DIV] = float_div,
    [TN_OP_MIN] = float_min,
    [TN_OP_MAX] = float_max,
    [TN_OP_EQUAL] = float_equal,
    [TN_OP_LESS] = float_less,
    [TN_OP_LESS_EQUAL] = float_less_equal,
};

// Only sums and products can leave the range of a narrower type.
static tn_cpu_term_kernel *find_integer_term(tn_opcode op, tn_dtype dtype) {
    switch (op) {
    case TN_OP_ADD: return dtype == TN_INT32 ? int_add : NULL;
    case TN_OP_SUB: return dtype == TN_INT32 ? int_sub : NULL;
    case TN_OP_MUL: return dtype == TN_INT32 ? int_mul : NULL;
    case TN_OP_NOT: return dtype == TN_BOOL ? bool_not : NULL;
    case TN_OP_MIN: return int_min;
    case TN_OP_MAX: return int_max;
    case TN_OP_AND: return int_and;
    case TN_OP_OR: return int_or;
    case TN_OP_XOR: return int_xor;
    case TN_OP_EQUAL: return int_equal;
    case TN_OP_LESS: return int_less;
    case TN_OP_LESS_EQUAL: return int_less_equal;
    default: return NULL;
    }
}

static tn_cpu_term_kernel *find_cast(tn_dtype to, bool from_float) {
    switch (to) {
    case TN_FLOAT32: return from_float ? NULL : int_to_float;
    case TN_BOOL: return from_float ? float_to_bool : int_to_bool;
    case TN_INT8: return from_float ? float_to_int8 : int_to_int8;
    case TN_UINT8: return from_float ? float_to_uint8 : int_to_uint8;
    case TN_INT32: return from_float ? float_to_int32 : int_to_int32;
    default: return NULL;
    }
}

tn_cpu_term_kernel *KERNEL(find_term)(tn_opcode op, tn_dtype dtype, tn_dtype operand_type) {
    const tn_cpu_form form = tn_cpu_form_of(operand_type);
    if (form == TN_FORM_WIDE) return NULL;
    if (op == TN_OP_SELECT) return select_word;
    if (op == TN_OP_CAST) return find_cast(dtype, form == TN_FORM_FLOAT);
    return form == TN_FORM_FLOAT ? float_terms[op] : find_integer_term(op, operand_type);
}
