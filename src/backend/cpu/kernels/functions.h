// Elementary functions on vectors. The polynomials are minimax fits; docs/cpu.md states the error
// of each function, and a test holds them to it. A NaN gives a NaN.
#ifndef TN_CPU_KERNELS_FUNCTIONS_H
#define TN_CPU_KERNELS_FUNCTIONS_H

#include "backend/cpu/kernels/vector.h"
#include "base/status.h"

#define LOG2_E 1.44269504f

// ln 2 in two parts; the first has so few bits that its product with an exponent is exact.
#define LN_2_HIGH 0.693359375f
#define LN_2_LOW (-2.12194440e-4f)

// Adding this rounds a small float to an integer n, and leaves n + 127, which is the exponent field
// of 2^n, in the low bits of the sum.
#define ROUNDER (0x1.8p23f + 127)

// c[0] + c[1] x + c[2] x^2 + ...
INLINE vec polynomial(vec x, const float *c, int count) {
    vec sum = vec_of(c[count - 1]);
    UNROLLED for (int i = count - 2; i >= 0; i--) sum = vec_fma(sum, x, vec_of(c[i]));
    return sum;
}
#define POLYNOMIAL(x, ...)                                                                         \
    polynomial(x, (const float[]){__VA_ARGS__}, TN_COUNT_OF(((const float[]){__VA_ARGS__})))

// For x from -127, which gives 0, to 128, which gives infinity.
INLINE vec vec_exp2_within(vec x) {
    const vec rounded = x + ROUNDER, fraction = x - (rounded - ROUNDER);
    return (vec)((uvec)rounded << 23) * POLYNOMIAL(fraction, 1, 0.693146978f, 0.24022242f,
                                                   0.0555073376f, 0.009671518f, 0.00132647425f);
}

// For x <= 0, as in a softmax, where an error that grows with -x is scaled by a vanishing result.
INLINE vec vec_exp_of_negative(vec x) {
    return vec_exp2_within(vec_at_least(x * LOG2_E, vec_of(-127)));
}

// Scales 2 e^r by 2^(n - 1), because 2^n itself would overflow before the result does.
INLINE vec vec_exp(vec x) {
    x = vec_clamp(x, -87.4f, 89);
    const vec rounded = vec_fma(x, vec_of(LOG2_E), vec_of(ROUNDER - 1));
    const vec n = rounded - (ROUNDER - 1);
    const vec r = vec_fma(n, vec_of(-LN_2_LOW), vec_fma(n, vec_of(-LN_2_HIGH), x));
    const vec power = POLYNOMIAL(r, 1, 1, 0.499999935f, 0.166665207f, 0.0416683874f, 0.00836871264f,
                                 0.00138146233f);
    return (power + power) * (vec)((uvec)rounded << 23);
}

// With x = m 2^n and m near 1, log m is twice the inverse tanh of (m - 1) / (m + 1).
INLINE vec vec_log(vec x) {
    const uint32_t root_half = 0x3f3504f3;
    const ivec exponent = (ivec)((uvec)x - root_half) >> 23;
    const vec m = (vec)((uvec)x - ((uvec)exponent << 23));
    const vec n = __builtin_convertvector(exponent, vec), s = (m - 1) / (m + 1);
    const vec series = s * POLYNOMIAL(s * s, 2, 2.0f / 3, 2.0f / 5, 2.0f / 7, 2.0f / 9);
    const vec y = vec_fma(n, vec_of(LN_2_HIGH), vec_fma(n, vec_of(LN_2_LOW), series));
    const vec special = vec_select(x == 0, vec_of(-INFINITY), vec_select(x < 0, vec_of(NAN), x));
    return vec_select((x > 0) & (x < INFINITY), y, special);
}

// With e^-x = 2^(n + f), 2^f is close to (e + f) / (e - f) for an e that is quadratic in f. That
// quotient shares the division which the sigmoid needs anyway.
INLINE vec vec_sigmoid(vec x) {
    x = vec_clamp(x, -88, 88);
    const vec rounded = vec_fma(x, vec_of(-LOG2_E), vec_of(ROUNDER));
    const vec f = vec_fma(x, vec_of(-LOG2_E), ROUNDER - rounded);
    const vec e = POLYNOMIAL(f * f, 2.88540813f, 0.115236043f);
    return (e - f) / vec_fma((vec)((uvec)rounded << 23), e + f, e - f);
}

INLINE vec vec_silu(vec x) {
    return x * vec_sigmoid(x);
}

INLINE vec vec_leaky(vec x, vec slope) {
    return vec_select(x < 0, x * slope, x);
}

INLINE vec vec_hard_swish(vec x) {
    return x * vec_clamp(vec_fma(x, vec_of(1.0f / 6), vec_of(0.5f)), 0, 1);
}

INLINE vec vec_tanh(vec x) {
    const vec size = vec_abs(x), e = vec_exp_of_negative(-2 * size);
    const vec near =
        size * POLYNOMIAL(x * x, 1, -0.333329466f, 0.133207239f, -0.0526717377f, 0.0164374318f);
    return vec_with_sign(vec_select(size < 0.55f, near, (1 - e) / (1 + e)), x);
}

// The factor restores the bits of e that adding 1 has lost.
INLINE vec vec_softplus(vec x) {
    const vec e = vec_exp(-vec_abs(x)), sum = 1 + e;
    return vec_at_least(x, vec_of(0)) + vec_select(sum == 1, e, vec_log(sum) * (e / (sum - 1)));
}

// The chance that a standard normal variable exceeds x, from 0 to NORMAL_TAIL_END.
#define NORMAL_TAIL_END 6.0f
INLINE vec normal_tail(vec x) {
    return vec_exp2_within(POLYNOMIAL(x, -1, -1.15111166f, -0.45913626f, -0.0527529387f,
                                      0.00747754974f, -0.00047946737f, -3.6183527e-05f,
                                      6.46730414e-06f));
}

INLINE vec vec_erf(vec x) {
    const vec size = vec_abs(x);
    const vec near = size * POLYNOMIAL(x * x, 1.12837909f, -0.376119294f, 0.112737338f,
                                       -0.0263601987f, 0.00415877834f);
    const vec tail = normal_tail(vec_at_most(size * 1.41421356f, vec_of(NORMAL_TAIL_END)));
    return vec_with_sign(vec_select(size < 0.75f, near, 1 - 2 * tail), x);
}

INLINE vec vec_gelu(vec x) {
    const vec size = vec_at_most(vec_abs(x), vec_of(NORMAL_TAIL_END));
    return vec_fma(-size, normal_tail(size), vec_at_least(x, vec_of(0)));
}

// (1 + tanh u) / 2 is the sigmoid of 2 u.
INLINE vec vec_gelu_tanh(vec x) {
    const float twice_root = 1.59576912f; // 2 sqrt(2 / pi)
    return x * vec_sigmoid(x * POLYNOMIAL(x * x, twice_root, twice_root * 0.044715f));
}

#endif
