// The scalar operations of ir/opcode.h. Generated code calls op_NAME on operands of a computed
// type.
#pragma once
#include "bytes.cuh"

template <class T> constexpr bool is_signed = T(-1) < T(0);

// Integers wrap, which C++ promises only of unsigned ones that are not promoted.
template <class T> using Wrapping = Either<is_float<T>, T, Either<sizeof(T) == 8, uint64, uint32>>;

template <class T> __device__ inline T maximum(T a, T b) {
    return a > b || a != a ? a : b;
}
template <class T> __device__ inline T minimum(T a, T b) {
    return a < b || a != a ? a : b;
}

constexpr float LOG2_E = 1.44269504f;

#define UNARY(NAME, VALUE)                                                                         \
    template <class T> static __device__ T op_##NAME(T x) {                                        \
        return VALUE;                                                                              \
    }
#define BINARY(NAME, VALUE)                                                                        \
    template <class T> static __device__ T op_##NAME(T a, T b) {                                   \
        return VALUE;                                                                              \
    }

// Each operation is rounded by itself, as the reference rounds it.
struct Exact {
    UNARY(to_float16, widen(to_half(float(x))))
    UNARY(to_bfloat16, widen(to_bfloat16(float(x))))
    UNARY(neg, T(-Wrapping<T>(x)))
    UNARY(abs, x > 0 ? x : T(0 - Wrapping<T>(x)))
    UNARY(sign, x > 0 ? T(1) : x < T(0) ? T(-1) : x)
    UNARY(not, (is_same<T, bool> ? T(!x) : T(~Wrapping<T>(x))))
    UNARY(floor, floor(x))
    UNARY(ceil, ceil(x))
    UNARY(round, rint(x))
    UNARY(sqrt, sqrt(x))
    UNARY(exp, exp(x))
    UNARY(log, log(x))
    UNARY(sin, sin(x))
    UNARY(cos, cos(x))
    UNARY(tan, tan(x))
    UNARY(asin, asin(x))
    UNARY(acos, acos(x))
    UNARY(atan, atan(x))
    UNARY(sinh, sinh(x))
    UNARY(cosh, cosh(x))
    UNARY(tanh, tanh(x))
    UNARY(asinh, asinh(x))
    UNARY(acosh, acosh(x))
    UNARY(atanh, atanh(x))
    UNARY(erf, erf(x))
    UNARY(sigmoid, 1 / (1 + exp(-x)))
    UNARY(softplus, fmax(x, T(0)) + log1p(exp(-fabs(x))))
    UNARY(silu, x / (1 + exp(-x)))
    UNARY(hard_swish, x *fmin(fmax(x *T(1.0 / 6) + T(0.5), T(0)), T(1)))
    UNARY(gelu, x *erfc(x *T(-0.70710678118654752)) * T(0.5))
    UNARY(gelu_tanh, x *op_sigmoid(T(1.5957691216057308) * (x + T(0.044715) * x * x * x)))

    BINARY(add, T(Wrapping<T>(a) + Wrapping<T>(b)))
    BINARY(sub, T(Wrapping<T>(a) - Wrapping<T>(b)))
    BINARY(mul, T(Wrapping<T>(a) * Wrapping<T>(b)))
    BINARY(min, minimum(a, b))
    BINARY(max, maximum(a, b))
    BINARY(and, T(a &b))
    BINARY(or, T(a | b))
    BINARY(xor, T(a ^ b))
    BINARY(shift_left, uint64(b) >= 8 * sizeof(T) ? T(0) : T(Wrapping<T>(a) << b))
    BINARY(shift_right, uint64(b) >= 8 * sizeof(T) ? T(0) : T(a >> b))

    // These keep the compiler from fusing a product into the sum that follows it.
    static __device__ float op_mul(float a, float b) {
        return __fmul_rn(a, b);
    }
    static __device__ double op_mul(double a, double b) {
        return __dmul_rn(a, b);
    }

    template <class T> static __device__ T op_div(T a, T b) {
        if constexpr (is_float<T>) return a / b;
        else return b == 0 ? T(0) : is_signed<T> && b == T(-1) ? op_neg(a) : T(a / b);
    }
    template <class T> static __device__ T op_rem(T a, T b) {
        if constexpr (is_float<T>) return fmod(a, b);
        else return b == 0 || (is_signed<T> && b == T(-1)) ? T(0) : T(a % b);
    }
    template <class T> static __device__ bool rounds_down(T rest, T divisor) {
        return is_signed<T> && rest != 0 && (rest > 0) != (divisor > 0);
    }
    template <class T> static __device__ T op_mod(T a, T b) {
        const T rest = op_rem(a, b);
        return rounds_down(rest, b) ? T(rest + b) : rest;
    }
    template <class T> static __device__ T op_floor_div(T a, T b) {
        if constexpr (is_float<T>) return T(floor(double(a) / double(b)));
        else return T(op_div(a, b) - rounds_down(op_rem(a, b), b));
    }
    // CUDA's pow can miss an exact power by a unit in the last place, which a cast then magnifies.
    template <class T> static __device__ T real_power(T base, T exponent) {
        if (exponent == 2) return base * base;
        if (base == 2) return exp2(exponent);
        const bool is_whole = base == rint(base) && exponent == rint(exponent) && exponent >= 0;
        const T power = pow(base, exponent);
        return is_whole ? rint(power) : power;
    }
    template <class T> static __device__ T op_pow(T base, T exponent) {
        if constexpr (is_float<T>) return real_power(base, exponent);
        else {
            if (is_signed<T> && int64(exponent) < 0 && base != 1 && base != T(-1)) return 0;
            T power = 1;
            for (uint64 bits = uint64(exponent); bits; bits >>= 1, base = op_mul(base, base))
                if (bits & 1) power = op_mul(power, base);
            return power;
        }
    }

    template <class T> static __device__ bool op_equal(T a, T b) {
        return a == b;
    }
    template <class T> static __device__ bool op_less(T a, T b) {
        return a < b;
    }
    template <class T> static __device__ bool op_less_equal(T a, T b) {
        return a <= b;
    }
    template <class T> static __device__ T op_select(bool condition, T a, T b) {
        return condition ? a : b;
    }

    // What to_bytes rounds as it would round(x / scale) + zero. With the divisor's rounded inverse
    // at hand, one correction gives the correctly rounded quotient (Markstein's theorem).
    static __device__ float level(float x, Grid grid) {
        constexpr float WHOLE = 3 << 22; // a sum with this has no bits left for a fraction
        const float near = __fmul_rn(x, grid.inverse);
        x = fabsf(near) < 1024 ? fmaf(fmaf(-near, grid.scale, x), grid.inverse, near) : near;
        return __fadd_rn(__fadd_rn(x, WHOLE), grid.zero - WHOLE);
    }
};

// For results that are stored in 16 bits, or in 8 by the builder's own choice: quicker FLOAT32
// forms, whose error that rounding hides.
struct Rough : Exact {
    static __device__ float level(float x, Grid grid) {
        return fmaf(x, grid.inverse, grid.zero);
    }

    // x * sigmoid(2 y). It takes one special function, not two, and errs by under x / 4096.
    static __device__ float gated(float x, float y) {
        return x / 2 * quick_tanh(y) + x / 2;
    }

    BINARY(mul, a *b)

    using Exact::op_exp;
    static __device__ float op_exp(float x) {
        return quick_exp2(x * LOG2_E);
    }
    using Exact::op_sigmoid;
    static __device__ float op_sigmoid(float x) {
        return quick_reciprocal(1 + quick_exp2(x * -LOG2_E));
    }
    using Exact::op_silu;
    static __device__ float op_silu(float x) {
        return gated(x, x / 2);
    }
    using Exact::op_hard_swish;
    static __device__ float op_hard_swish(float x) {
        return x * __saturatef(x * (1.0f / 6) + 0.5f);
    }
    using Exact::op_gelu_tanh;
    static __device__ float op_gelu_tanh(float x) {
        return gated(x, x * (0.797884561f + 0.0356774081f * x * x));
    }
    // The normal distribution as a sigmoid of an odd polynomial, fitted to it within 3e-5.
    using Exact::op_gelu;
    static __device__ float op_gelu(float x) {
        const float square = fminf(x * x, 36);
        const float slope = 0.79762761f + square * (0.036925545f - square * 0.00034117437f);
        return gated(x, x * slope);
    }
};

#undef UNARY
#undef BINARY
