#include "ir/opcode.h"

#include <math.h>

#include "base/status.h"

static double negate(double x) {
    return -x;
}

static double sign(double x) {
    if (x > 0) return 1;
    return x < 0 ? -1 : x;
}

static double to_float16(double x) {
    return tn_float16_to_float(tn_float_to_float16((float)x));
}

static double to_bfloat16(double x) {
    return tn_bfloat16_to_float(tn_float_to_bfloat16((float)x));
}

static double sigmoid(double x) {
    return 1 / (1 + exp(-x));
}

static double softplus(double x) {
    return x > 0 ? x + log1p(exp(-x)) : log1p(exp(x));
}

static double silu(double x) {
    return x * sigmoid(x);
}

static double hard_swish(double x) {
    return x * fmin(fmax(x / 6 + 0.5, 0), 1);
}

static double gelu(double x) {
    return x * erfc(-x * M_SQRT1_2) / 2;
}

static double gelu_tanh(double x) {
    return x * (1 + tanh(sqrt(M_2_PI) * (x + 0.044715 * x * x * x))) / 2;
}

enum { FLOATS = 1, INTEGERS = 2, BOOLS = 4, NUMBERS = FLOATS | INTEGERS, ALL = NUMBERS | BOOLS };

static const struct opcode_facts {
    const char *name;
    int arity, types;
    double (*on_float)(double); // of an operation with one operand
    bool commutes;
} facts[TN_OPCODE_COUNT] = {
    [TN_OP_CONSTANT] = {"constant", .types = ALL},
    [TN_OP_INPUT] = {"input", .types = ALL},
    [TN_OP_RESULT] = {"result", .types = ALL},
    [TN_OP_INDEX] = {"index", .types = INTEGERS},
    [TN_OP_PARAM] = {"param", .types = ALL},
    [TN_OP_CAST] = {"cast", 1, .types = ALL},
    [TN_OP_TO_FLOAT16] = {"to_float16", 1, FLOATS, .on_float = to_float16},
    [TN_OP_TO_BFLOAT16] = {"to_bfloat16", 1, FLOATS, .on_float = to_bfloat16},
    [TN_OP_NEG] = {"neg", 1, NUMBERS, .on_float = negate},
    [TN_OP_ABS] = {"abs", 1, NUMBERS, .on_float = fabs},
    [TN_OP_SIGN] = {"sign", 1, NUMBERS, .on_float = sign},
    [TN_OP_NOT] = {"not", 1, .types = INTEGERS | BOOLS},
    [TN_OP_FLOOR] = {"floor", 1, FLOATS, .on_float = floor},
    [TN_OP_CEIL] = {"ceil", 1, FLOATS, .on_float = ceil},
    [TN_OP_ROUND] = {"round", 1, FLOATS, .on_float = rint},
    [TN_OP_SQRT] = {"sqrt", 1, FLOATS, .on_float = sqrt},
    [TN_OP_EXP] = {"exp", 1, FLOATS, .on_float = exp},
    [TN_OP_LOG] = {"log", 1, FLOATS, .on_float = log},
    [TN_OP_SIN] = {"sin", 1, FLOATS, .on_float = sin},
    [TN_OP_COS] = {"cos", 1, FLOATS, .on_float = cos},
    [TN_OP_TAN] = {"tan", 1, FLOATS, .on_float = tan},
    [TN_OP_ASIN] = {"asin", 1, FLOATS, .on_float = asin},
    [TN_OP_ACOS] = {"acos", 1, FLOATS, .on_float = acos},
    [TN_OP_ATAN] = {"atan", 1, FLOATS, .on_float = atan},
    [TN_OP_SINH] = {"sinh", 1, FLOATS, .on_float = sinh},
    [TN_OP_COSH] = {"cosh", 1, FLOATS, .on_float = cosh},
    [TN_OP_TANH] = {"tanh", 1, FLOATS, .on_float = tanh},
    [TN_OP_ASINH] = {"asinh", 1, FLOATS, .on_float = asinh},
    [TN_OP_ACOSH] = {"acosh", 1, FLOATS, .on_float = acosh},
    [TN_OP_ATANH] = {"atanh", 1, FLOATS, .on_float = atanh},
    [TN_OP_ERF] = {"erf", 1, FLOATS, .on_float = erf},
    [TN_OP_SIGMOID] = {"sigmoid", 1, FLOATS, .on_float = sigmoid},
    [TN_OP_SOFTPLUS] = {"softplus", 1, FLOATS, .on_float = softplus},
    [TN_OP_SILU] = {"silu", 1, FLOATS, .on_float = silu},
    [TN_OP_HARD_SWISH] = {"hard_swish", 1, FLOATS, .on_float = hard_swish},
    [TN_OP_GELU] = {"gelu", 1, FLOATS, .on_float = gelu},
    [TN_OP_GELU_TANH] = {"gelu_tanh", 1, FLOATS, .on_float = gelu_tanh},
    [TN_OP_ADD] = {"add", 2, NUMBERS, .commutes = true},
    [TN_OP_SUB] = {"sub", 2, .types = NUMBERS},
    [TN_OP_MUL] = {"mul", 2, NUMBERS, .commutes = true},
    [TN_OP_DIV] = {"div", 2, .types = NUMBERS},
    [TN_OP_FLOOR_DIV] = {"floor_div", 2, .types = NUMBERS},
    [TN_OP_REM] = {"rem", 2, .types = NUMBERS},
    [TN_OP_MOD] = {"mod", 2, .types = NUMBERS},
    [TN_OP_POW] = {"pow", 2, .types = NUMBERS},
    [TN_OP_MIN] = {"min", 2, ALL, .commutes = true},
    [TN_OP_MAX] = {"max", 2, ALL, .commutes = true},
    [TN_OP_AND] = {"and", 2, INTEGERS | BOOLS, .commutes = true},
    [TN_OP_OR] = {"or", 2, INTEGERS | BOOLS, .commutes = true},
    [TN_OP_XOR] = {"xor", 2, INTEGERS | BOOLS, .commutes = true},
    [TN_OP_SHIFT_LEFT] = {"shift_left", 2, .types = INTEGERS},
    [TN_OP_SHIFT_RIGHT] = {"shift_right", 2, .types = INTEGERS},
    [TN_OP_EQUAL] = {"equal", 2, ALL, .commutes = true},
    [TN_OP_LESS] = {"less", 2, .types = ALL},
    [TN_OP_LESS_EQUAL] = {"less_equal", 2, .types = ALL},
    [TN_OP_SELECT] = {"select", 3, .types = ALL},
};

const char *tn_opcode_name(tn_opcode op) {
    return facts[op].name;
}

int tn_opcode_arity(tn_opcode op) {
    return facts[op].arity;
}

bool tn_opcode_commutes(tn_opcode op) {
    return facts[op].commutes;
}

bool tn_opcode_compares(tn_opcode op) {
    return op == TN_OP_EQUAL || op == TN_OP_LESS || op == TN_OP_LESS_EQUAL;
}

bool tn_opcode_accepts(tn_opcode op, tn_dtype dtype) {
    if (dtype == TN_FLOAT32 || dtype == TN_FLOAT64) return facts[op].types & FLOATS;
    if (tn_dtype_is_integer(dtype)) return facts[op].types & INTEGERS;
    return dtype == TN_BOOL && (facts[op].types & BOOLS);
}

static double on_floats(tn_opcode op, double a, double b) {
    switch (op) {
    case TN_OP_ADD: return a + b;
    case TN_OP_SUB: return a - b;
    case TN_OP_MUL: return a * b;
    case TN_OP_DIV: return a / b;
    case TN_OP_FLOOR_DIV: return floor(a / b);
    case TN_OP_REM: return fmod(a, b);
    case TN_OP_MOD: {
        const double rest = fmod(a, b);
        return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
    }
    case TN_OP_POW: return pow(a, b);
    case TN_OP_MIN: return a < b || isnan(a) ? a : b;
    default: return a > b || isnan(a) ? a : b;
    }
}

static uint64_t divide(tn_opcode op, bool is_signed, tn_scalar a, tn_scalar b) {
    const bool wants_quotient = op == TN_OP_DIV || op == TN_OP_FLOOR_DIV;
    if (b.u == 0) return 0;
    if (!is_signed) return wants_quotient ? a.u / b.u : a.u % b.u;
    if (b.i == -1) return wants_quotient ? -a.u : 0; // INT64_MIN / -1 would trap
    const int64_t rest = a.i % b.i;
    const bool rounds_down =
        (op == TN_OP_FLOOR_DIV || op == TN_OP_MOD) && rest != 0 && (rest < 0) != (b.i < 0);
    return (uint64_t)(wants_quotient ? a.i / b.i - rounds_down : rest + (rounds_down ? b.i : 0));
}

static uint64_t integer_power(bool is_signed, tn_scalar base, tn_scalar exponent) {
    if (is_signed && exponent.i < 0 && base.i != 1 && base.i != -1) return 0;
    uint64_t power = 1;
    for (; exponent.u; exponent.u >>= 1, base.u *= base.u)
        if (exponent.u & 1) power *= base.u;
    return power;
}

static bool is_less(tn_dtype dtype, tn_scalar a, tn_scalar b) {
    if (tn_dtype_is_float(dtype)) return a.f < b.f;
    return dtype == TN_UINT64 ? a.u < b.u : a.i < b.i;
}

static uint64_t on_integers(tn_opcode op, tn_dtype dtype, tn_scalar a, tn_scalar b) {
    const bool is_signed = tn_dtype_is_signed_integer(dtype);
    const bool is_negative = is_signed && a.i < 0;
    const bool shifts_all_out = b.u >= 8 * tn_dtype_size(dtype);
    switch (op) {
    case TN_OP_NEG: return -a.u;
    case TN_OP_ABS: return is_negative ? -a.u : a.u;
    case TN_OP_SIGN: return is_negative ? UINT64_MAX : a.u != 0;
    case TN_OP_NOT: return dtype == TN_BOOL ? !a.u : ~a.u;
    case TN_OP_ADD: return a.u + b.u;
    case TN_OP_SUB: return a.u - b.u;
    case TN_OP_MUL: return a.u * b.u;
    case TN_OP_POW: return integer_power(is_signed, a, b);
    case TN_OP_MIN: return is_less(dtype, a, b) ? a.u : b.u;
    case TN_OP_MAX: return is_less(dtype, b, a) ? a.u : b.u;
    case TN_OP_AND: return a.u & b.u;
    case TN_OP_OR: return a.u | b.u;
    case TN_OP_XOR: return a.u ^ b.u;
    case TN_OP_SHIFT_LEFT: return shifts_all_out ? 0 : a.u << b.u;
    case TN_OP_SHIFT_RIGHT:
        if (shifts_all_out) return 0;
        return is_negative ? ~(~a.u >> b.u) : a.u >> b.u;
    default: return divide(op, is_signed, a, b);
    }
}

static bool compare(tn_opcode op, tn_dtype dtype, tn_scalar a, tn_scalar b) {
    const bool equal = tn_dtype_is_float(dtype) ? a.f == b.f : a.u == b.u;
    return (op != TN_OP_LESS && equal) || (op != TN_OP_EQUAL && is_less(dtype, a, b));
}

tn_scalar tn_opcode_apply(tn_opcode op, tn_dtype result_type, tn_dtype operand_type,
                          const tn_scalar *operands) {
    const tn_scalar a = operands[0];
    const tn_scalar b = facts[op].arity > 1 ? operands[1] : a;
    if (op == TN_OP_SELECT) return a.u ? b : operands[2];
    if (op == TN_OP_CAST) return tn_scalar_cast(a, operand_type, result_type);
    if (tn_opcode_compares(op)) return (tn_scalar){.i = compare(op, operand_type, a, b)};
    if (!tn_dtype_is_float(operand_type))
        return tn_scalar_cast((tn_scalar){.u = on_integers(op, operand_type, a, b)}, operand_type,
                              result_type);
    const double exact = facts[op].on_float ? facts[op].on_float(a.f) : on_floats(op, a.f, b.f);
    return (tn_scalar){.f = result_type == TN_FLOAT32 ? (float)exact : exact};
}
