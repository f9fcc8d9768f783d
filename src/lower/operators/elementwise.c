// Arithmetic, comparisons, logic and casts, element by element.
#include <float.h>
#include <math.h>

#include "lower/arithmetic.h"
#include "lower/operator.h"

// In the rows of the next four, the variant is the opcode.
static void lower_unary(tn_lowering *op) {
    op->outputs[0] = tn_unary(op->graph, (tn_opcode)op->variant, op->inputs[0]);
}

static void lower_binary(tn_lowering *op) {
    op->outputs[0] = tn_binary(op->graph, (tn_opcode)op->variant, op->inputs[0], op->inputs[1]);
}

static void lower_mirrored(tn_lowering *op) {
    op->outputs[0] = tn_binary(op->graph, (tn_opcode)op->variant, op->inputs[1], op->inputs[0]);
}

static void lower_variadic(tn_lowering *op) {
    tn_value *total = tn_widen(op->graph, op->inputs[0]);
    for (size_t i = 1; i < op->input_count; i++)
        total = tn_binary(op->graph, (tn_opcode)op->variant, total, op->inputs[i]);
    op->outputs[0] = tn_cast(op->graph, total, op->inputs[0]->type.dtype);
}

static void lower_mean(tn_lowering *op) {
    tn_value *total = tn_widen(op->graph, op->inputs[0]);
    for (size_t i = 1; i < op->input_count; i++) total = tn_add(op->graph, total, op->inputs[i]);
    total = tn_binary_with(op->graph, TN_OP_DIV, total, (double)op->input_count);
    op->outputs[0] = tn_cast(op->graph, total, op->inputs[0]->type.dtype);
}

static void lower_erf(tn_lowering *op) {
    tn_value *x = op->inputs[0];
    tn_value *real = tn_dtype_is_float(x->type.dtype) ? x : tn_widen_to_float(op->graph, x);
    op->outputs[0] = tn_cast(op->graph, tn_unary(op->graph, TN_OP_ERF, real), x->type.dtype);
}

static void lower_reciprocal(tn_lowering *op) {
    tn_value *x = op->inputs[0];
    op->outputs[0] = tn_div(op->graph, tn_number(op->graph, x->type.dtype, 1), x);
}

// The powers that models spell out are far cheaper as products and roots. Null for any other.
static tn_value *common_power(tn_graph *graph, tn_value *x, const tn_value *exponent) {
    tn_scalar number;
    if (!tn_is_uniform(exponent, &number) || exponent->type.rank > x->type.rank ||
        !tn_dim_is(tn_type_count(graph, &exponent->type), 1))
        return NULL;
    const double power = tn_scalar_cast(number, exponent->type.dtype, TN_FLOAT64).f;
    if (power == 1) return x;
    if (power == 2) return tn_mul(graph, x, x);
    if (power == 3) return tn_mul(graph, tn_mul(graph, x, x), x);
    if (power == 0.5 && tn_dtype_is_float(x->type.dtype)) return tn_unary(graph, TN_OP_SQRT, x);
    return NULL;
}

// Whether `dtype`, a base's, is sure to hold each of the exponents exactly.
static bool holds_exponents(tn_dtype dtype, const tn_value *exponent) {
    const tn_dtype own = exponent->type.dtype;
    if (own == dtype || tn_dtype_size(own) < tn_dtype_size(dtype)) return true;
    tn_scalar number;
    return tn_is_uniform(exponent, &number) &&
           tn_scalar_cast(tn_scalar_cast(number, own, dtype), dtype, own).u == number.u &&
           fabs(tn_scalar_cast(number, own, TN_FLOAT64).f) <= INT32_MAX; // a cast may saturate
}

static tn_value *power_in(tn_graph *graph, tn_dtype dtype, tn_value *x, tn_value *exponent) {
    return tn_binary(graph, TN_OP_POW, tn_cast(graph, x, dtype), tn_cast(graph, exponent, dtype));
}

// Rounding a large integer exponent hardly moves the power's size, but makes an odd one even.
static tn_value *signed_power(tn_graph *graph, tn_value *x, tn_value *exponent) {
    const tn_dtype dtype = x->type.dtype;
    tn_value *power = power_in(graph, dtype, x, exponent);
    tn_value *last_bit = tn_and(graph, exponent, tn_integer(graph, exponent->type.dtype, 1));
    tn_value *inverse = tn_div(graph, tn_number(graph, dtype, 1), x); // shows the sign of a zero
    tn_value *is_negative = tn_binary_with(graph, TN_OP_LESS, tn_add(graph, x, inverse), 0);
    return tn_select(graph, tn_and(graph, is_negative, tn_cast(graph, last_bit, TN_BOOL)),
                     tn_unary(graph, TN_OP_NEG, tn_unary(graph, TN_OP_ABS, power)), power);
}

static tn_value *any_power(tn_graph *graph, tn_value *x, tn_value *exponent) {
    const bool is_real = tn_dtype_is_float(exponent->type.dtype);
    x = is_real ? tn_widen_to_float(graph, x) : tn_widen(graph, x);
    const tn_dtype dtype = x->type.dtype;
    if (holds_exponents(dtype, exponent)) return power_in(graph, dtype, x, exponent);
    if (is_real) return power_in(graph, TN_FLOAT64, x, exponent);
    return tn_dtype_is_float(dtype) ? signed_power(graph, x, exponent)
                                    : power_in(graph, TN_INT64, x, exponent);
}

static void lower_pow(tn_lowering *op) {
    tn_value *x = op->inputs[0], *exponent = op->inputs[1];
    tn_value *y = common_power(op->graph, x, exponent);
    op->outputs[0] = tn_cast(op->graph, y ? y : any_power(op->graph, x, exponent), x->type.dtype);
}

static void lower_mod(tn_lowering *op) {
    const tn_opcode opcode = tn_attribute_int(op, "fmod", 0) ? TN_OP_REM : TN_OP_MOD;
    op->outputs[0] = tn_binary(op->graph, opcode, op->inputs[0], op->inputs[1]);
}

static void lower_bit_shift(tn_lowering *op) {
    if (!tn_expect_attribute(op, "direction")) return;
    const bool right =
        tn_attribute_choice(op, "direction", (const char *[]){"LEFT", "RIGHT", NULL});
    op->outputs[0] = tn_binary(op->graph, right ? TN_OP_SHIFT_RIGHT : TN_OP_SHIFT_LEFT,
                               op->inputs[0], op->inputs[1]);
}

static void lower_is_nan(tn_lowering *op) {
    tn_value *x = op->inputs[0];
    op->outputs[0] = tn_unary(op->graph, TN_OP_NOT, tn_equal(op->graph, x, x));
}

static void lower_is_inf(tn_lowering *op) {
    if (!tn_expect_float(op, 0)) return;
    const bool positive = tn_attribute_int(op, "detect_positive", 1);
    const bool negative = tn_attribute_int(op, "detect_negative", 1);
    tn_value *x = op->inputs[0];
    if (negative) x = tn_unary(op->graph, positive ? TN_OP_ABS : TN_OP_NEG, x);
    op->outputs[0] =
        tn_binary_with(op->graph, TN_OP_EQUAL, x, positive || negative ? INFINITY : NAN);
}

static void lower_where(tn_lowering *op) {
    op->outputs[0] = tn_select(op->graph, op->inputs[0], op->inputs[1], op->inputs[2]);
}

// The upper bound comes last, so that it wins where the two cross.
static void lower_clip(tn_lowering *op) {
    tn_value *y = op->inputs[0];
    for (size_t bound = 1; bound <= 2; bound++)
        if (op->inputs[bound])
            y = tn_binary(op->graph, bound == 1 ? TN_OP_MAX : TN_OP_MIN, y,
                          tn_only_element(op->graph, op->inputs[bound]));
    op->outputs[0] = y;
}

static void lower_clip_by_attributes(tn_lowering *op) {
    op->outputs[0] = tn_clamp(op->graph, op->inputs[0], tn_attribute_float(op, "min", -FLT_MAX),
                              tn_attribute_float(op, "max", FLT_MAX));
}

static void lower_cast(tn_lowering *op) {
    if (!tn_expect_attribute(op, "to")) return;
    op->outputs[0] = tn_cast(op->graph, op->inputs[0], tn_attribute_dtype(op, "to", TN_FLOAT32));
}

static void lower_cast_like(tn_lowering *op) {
    op->outputs[0] = tn_cast(op->graph, op->inputs[0], op->inputs[1]->type.dtype);
}

#define UNARY(name, first, opcode)                                                                 \
    { name, lower_unary, .since = (first), .inputs = {1, 1}, .variant = TN_OP_##opcode }
#define BINARY(name, first, opcode)                                                                \
    { name, lower_binary, .since = (first), .inputs = {2, 2}, .variant = TN_OP_##opcode }

static const tn_operator operators[] = {
    UNARY("Abs", 1, ABS),
    UNARY("Acos", 7, ACOS),
    UNARY("Acosh", 9, ACOSH),
    UNARY("Asin", 7, ASIN),
    UNARY("Asinh", 9, ASINH),
    UNARY("Atan", 7, ATAN),
    UNARY("Atanh", 9, ATANH),
    UNARY("BitwiseNot", 18, NOT),
    UNARY("Ceil", 1, CEIL),
    UNARY("Cos", 7, COS),
    UNARY("Cosh", 9, COSH),
    UNARY("Exp", 1, EXP),
    UNARY("Floor", 1, FLOOR),
    UNARY("Log", 1, LOG),
    UNARY("Neg", 1, NEG),
    UNARY("Not", 1, NOT),
    UNARY("Round", 11, ROUND),
    UNARY("Sign", 9, SIGN),
    UNARY("Sin", 7, SIN),
    UNARY("Sinh", 9, SINH),
    UNARY("Sqrt", 1, SQRT),
    UNARY("Tan", 7, TAN),
    BINARY("Add", 7, ADD),
    BINARY("And", 7, AND),
    BINARY("BitwiseAnd", 18, AND),
    BINARY("BitwiseOr", 18, OR),
    BINARY("BitwiseXor", 18, XOR),
    BINARY("Div", 7, DIV),
    BINARY("Equal", 7, EQUAL),
    BINARY("Less", 7, LESS),
    BINARY("LessOrEqual", 12, LESS_EQUAL),
    BINARY("Mul", 7, MUL),
    BINARY("Or", 7, OR),
    BINARY("Sub", 7, SUB),
    BINARY("Xor", 7, XOR),
    {"Greater", lower_mirrored, .since = 7, .inputs = {2, 2}, .variant = TN_OP_LESS},
    {"GreaterOrEqual", lower_mirrored, .since = 12, .inputs = {2, 2}, .variant = TN_OP_LESS_EQUAL},
    {"Max", lower_variadic, .since = 1, .inputs = {1, TN_VARIADIC}, .variant = TN_OP_MAX},
    {"Min", lower_variadic, .since = 1, .inputs = {1, TN_VARIADIC}, .variant = TN_OP_MIN},
    {"Sum", lower_variadic, .since = 1, .inputs = {1, TN_VARIADIC}, .variant = TN_OP_ADD},
    {"Mean", lower_mean, .since = 1, .inputs = {1, TN_VARIADIC}},
    {"BitShift", lower_bit_shift, .since = 11, .inputs = {2, 2}},
    {"Cast", lower_cast, .since = 6, .inputs = {1, 1}},
    {"CastLike", lower_cast_like, .since = 15, .inputs = {2, 2}},
    {"Clip", lower_clip_by_attributes, .since = 1, .until = 10, .inputs = {1, 1}},
    {"Clip", lower_clip, .since = 11, .inputs = {1, 3}},
    {"Erf", lower_erf, .since = 9, .inputs = {1, 1}},
    {"IsInf", lower_is_inf, .since = 10, .inputs = {1, 1}},
    {"IsNaN", lower_is_nan, .since = 9, .inputs = {1, 1}},
    {"Mod", lower_mod, .since = 10, .inputs = {2, 2}},
    {"Pow", lower_pow, .since = 7, .inputs = {2, 2}},
    {"Reciprocal", lower_reciprocal, .since = 1, .inputs = {1, 1}},
    {"Where", lower_where, .since = 9, .inputs = {3, 3}},
};
TN_DEFINE_FAMILY(elementwise, "", operators);
