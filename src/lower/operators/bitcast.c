// BitCast. The compiler is free to store a float in any precision, so its bits are worked out from
// its value, and the other way round. That is exact, but for the sign and the payload of a NaN, and
// for subnormal numbers where a back end flushes those to zero.
#include <math.h>

#include "lower/arithmetic.h"
#include "lower/operator.h"

typedef struct float_format {
    int exponent_bits, fraction_bits;
} float_format;

static const float_format formats[] = {[TN_FLOAT16] = {5, 10},
                                       [TN_BFLOAT16] = {8, 7},
                                       [TN_FLOAT32] = {8, 23},
                                       [TN_FLOAT64] = {11, 52}};

static int bias_of(float_format format) {
    return (1 << (format.exponent_bits - 1)) - 1;
}

static tn_value *bits_of(tn_graph *graph, uint64_t bits) {
    return tn_integer(graph, TN_UINT64, (int64_t)bits);
}

static tn_value *two_to_the(tn_graph *graph, tn_value *exponent) {
    return tn_binary(graph, TN_OP_POW, tn_number(graph, TN_FLOAT64, 2), exponent);
}

// The exponent of a magnitude, or the least normal one. A logarithm may be off by one next to a
// power of two, so the nearest power is found first, and then compared.
static tn_value *exponent_of(tn_graph *graph, tn_value *magnitude, int bias) {
    tn_value *logarithm = tn_times(graph, tn_unary(graph, TN_OP_LOG, magnitude), 1 / log(2));
    tn_value *nearest = tn_clamp(graph, tn_unary(graph, TN_OP_ROUND, logarithm), 1 - bias, bias);
    tn_value *too_high = tn_less(graph, magnitude, two_to_the(graph, nearest));
    return tn_binary_with(graph, TN_OP_MAX,
                          tn_sub(graph, nearest, tn_cast(graph, too_high, TN_FLOAT64)), 1 - bias);
}

static tn_value *encode(tn_graph *graph, tn_value *x, float_format format) {
    const int bias = bias_of(format);
    const uint64_t unit = UINT64_C(1) << format.fraction_bits,
                   infinity = (uint64_t)(2 * bias + 1) * unit;
    x = tn_cast(graph, x, TN_FLOAT64);
    tn_value *magnitude = tn_unary(graph, TN_OP_ABS, x),
             *exponent = exponent_of(graph, magnitude, bias);

    // A normal number's leading 1 carries into the exponent's field.
    tn_value *significand =
        tn_times(graph, tn_div(graph, magnitude, two_to_the(graph, exponent)), (double)unit);
    tn_value *field = tn_cast(graph, tn_plus(graph, exponent, bias - 1), TN_UINT64);
    tn_value *bits = tn_mul(graph, field, bits_of(graph, unit));
    bits = tn_add(graph, bits, tn_cast(graph, significand, TN_UINT64));
    bits = tn_select(graph, tn_binary_with(graph, TN_OP_LESS, magnitude, INFINITY), bits,
                     bits_of(graph, infinity));
    bits = tn_select(graph, tn_equal(graph, x, x), bits, bits_of(graph, infinity + unit / 2));

    tn_value *signed_like_x =
        tn_add(graph, x, tn_div(graph, tn_number(graph, TN_FLOAT64, 1), x)); // for -0
    tn_value *negated = tn_or(graph, bits, bits_of(graph, unit << format.exponent_bits));
    return tn_select(graph, tn_binary_with(graph, TN_OP_LESS, signed_like_x, 0), negated, bits);
}

static tn_value *bit_field(tn_graph *graph, tn_value *bits, int first, int count) {
    tn_value *shifted = tn_binary_with(graph, TN_OP_SHIFT_RIGHT, bits, first);
    return tn_cast(graph, tn_and(graph, shifted, bits_of(graph, (UINT64_C(1) << count) - 1)),
                   TN_FLOAT64);
}

static tn_value *decode(tn_graph *graph, tn_value *bits, float_format format) {
    const int bias = bias_of(format);
    tn_value *field = bit_field(graph, bits, format.fraction_bits, format.exponent_bits);
    tn_value *fraction = tn_times(graph, bit_field(graph, bits, 0, format.fraction_bits),
                                  ldexp(1, -format.fraction_bits));
    tn_value *significand = tn_add(graph, fraction, tn_binary_with(graph, TN_OP_MIN, field, 1));
    tn_value *exponent = tn_plus(graph, tn_binary_with(graph, TN_OP_MAX, field, 1), -bias);
    tn_value *finite = tn_mul(graph, significand, two_to_the(graph, exponent));
    tn_value *special = tn_keep_where(graph, tn_cast(graph, fraction, TN_BOOL),
                                      tn_number(graph, TN_FLOAT64, NAN), INFINITY);
    tn_value *magnitude =
        tn_select(graph, tn_binary_with(graph, TN_OP_LESS_EQUAL, field, 2 * bias), finite, special);
    tn_value *sign = bit_field(graph, bits, format.fraction_bits + format.exponent_bits, 1);
    return tn_mul(graph, magnitude, tn_plus(graph, tn_times(graph, sign, -2), 1));
}

static void lower_bit_cast(tn_lowering *op) {
    if (!tn_expect_attribute(op, "to")) return;
    tn_graph *graph = op->graph;
    tn_value *x = op->inputs[0];
    const tn_dtype from = x->type.dtype, to = tn_attribute_dtype(op, "to", from);
    if (tn_dtype_size(from) != tn_dtype_size(to))
        tn_invalid(op, "%s and %s differ in width", tn_dtype_name(from), tn_dtype_name(to));
    if (from != to && tn_dtype_is_float(from)) x = encode(graph, x, formats[from]);
    if (from != to && tn_dtype_is_float(to))
        x = decode(graph, tn_cast(graph, x, TN_UINT64), formats[to]);
    op->outputs[0] = tn_cast(graph, x, to);
}

static const tn_operator operators[] = {
    {"BitCast", lower_bit_cast, .since = 26, .inputs = {1, 1}},
};
TN_DEFINE_FAMILY(bitcast, "", operators);
