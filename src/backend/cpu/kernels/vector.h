// The thin layer that the kernels are written over.
//
// Arithmetic, comparisons and shifts are the compiler's own operators on vector types; a comparison
// gives lanes of all ones or of zeros. Each instruction set's header adds what those lack:
//
//   vec_fma(a, b, c)               a * b + c, rounded once where the processor can
//   vec_accumulate(sum, a, b)      the same, for a sum that must stay in its register
//   vec_at_least, vec_at_most      (x, bound): a NaN in x is kept
//   vec_sqrt, vec_floor, vec_round the last rounds halves to even
//   vec_load_part, vec_store_part  the first `count` lanes, 0 to LANES; a load clears the others
//   vec_permute(x, lanes)          lane i of the result is lane lanes[i] of x, which must exist
//   vec_from_halves, vec_to_halves LANES adjacent FLOAT16 elements
//   accumulate_pairs(sum, a, b)    adds each lane's two 16-bit products
//   transpose_square               SQUARE rows of as many words
#ifndef TN_CPU_KERNELS_VECTOR_H
#define TN_CPU_KERNELS_VECTOR_H

#include <math.h>
#include <string.h>

#include "base/checked.h"
#include "base/dtype.h"

#if defined(TN_FOR_AVX512)
#define LANES 16
#define REGISTER_COUNT 32
#elif defined(TN_FOR_AVX2)
#define LANES 8
#define REGISTER_COUNT 16
#elif defined(TN_FOR_NEON)
#define LANES 4
#define REGISTER_COUNT 32
#else
#define LANES 4
#define REGISTER_COUNT 16
#endif

// Whether part of a vector is loaded and stored as quickly as all of it.
#define HAS_FREE_MASKS (LANES == 16)

typedef float vec __attribute__((vector_size(4 * LANES)));
typedef int32_t ivec __attribute__((vector_size(4 * LANES)));
typedef uint32_t uvec __attribute__((vector_size(4 * LANES)));
typedef float unaligned_vec __attribute__((vector_size(4 * LANES), aligned(1), may_alias));
typedef float unaligned_word __attribute__((aligned(1), may_alias));

// A template is an INLINE function that is called with constants. Its UNROLLED loops then vanish,
// and the arrays that they index become registers.
#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 24")

// Hides where a pointer came from. The compiler then steps it as written, and does not work out
// beforehand, and spill, every address that it will take.
INLINE float *opaque(const float *pointer) {
    __asm__("" : "+r"(pointer));
    return (float *)pointer;
}

INLINE vec vec_of(float x) {
    return x - (vec){0}; // unlike adding 0, this is no work even for a negative zero
}

INLINE vec vec_load(const void *from) {
    return *(const unaligned_vec *)from;
}

INLINE void vec_store(void *to, vec x) {
    *(unaligned_vec *)to = x;
}

INLINE vec vec_select(ivec condition, vec a, vec b) {
    return (vec)((condition & (ivec)a) | (~condition & (ivec)b));
}

INLINE ivec lane_numbers(void) {
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return (ivec)vec_load(numbers);
}

#if defined(TN_FOR_AVX512) || defined(TN_FOR_AVX2)
#include "backend/cpu/kernels/vector_x86.h"
#elif defined(TN_FOR_NEON)
#include "backend/cpu/kernels/vector_neon.h"
#else
#include "backend/cpu/kernels/vector_portable.h"
#endif

// As many lanes as `count` has left, which must be positive.
INLINE vec vec_load_upto(const float *from, int64_t count) {
    return count >= LANES ? vec_load(from) : vec_load_part(from, (int)count);
}

INLINE void vec_store_upto(float *to, vec x, int64_t count) {
    if (count >= LANES) vec_store(to, x);
    else vec_store_part(to, x, (int)count);
}

// Runs the block for each vector of `count` elements, which begins at `i` and has that many
// `lanes`. The block is expanded twice, so that only the last vector pays for being partial.
#define EACH_VECTOR(i, lanes, count, ...)                                                          \
    {                                                                                              \
        const int64_t i##_end = (count);                                                           \
        int64_t i = 0;                                                                             \
        for (const int64_t lanes = LANES; i + LANES <= i##_end; i += LANES) __VA_ARGS__            \
        const int64_t lanes = i##_end - i;                                                         \
        if (lanes > 0) __VA_ARGS__                                                                 \
    }

INLINE vec vec_abs(vec x) {
    return (vec)((ivec)x & INT32_MAX);
}

// `magnitude` must not be negative.
INLINE vec vec_with_sign(vec magnitude, vec sign) {
    return (vec)((ivec)magnitude | ((ivec)sign & INT32_MIN));
}

INLINE ivec vec_is_nan(vec x) {
    return x != x; // NOLINT(misc-redundant-expression)
}

// A NaN on either side is the result.
INLINE vec vec_max(vec a, vec b) {
    return (vec)((ivec)vec_at_least(a, b) | vec_is_nan(b));
}

INLINE vec vec_min(vec a, vec b) {
    return (vec)((ivec)vec_at_most(a, b) | vec_is_nan(b));
}

INLINE vec vec_clamp(vec x, float low, float high) {
    return vec_at_most(vec_at_least(x, vec_of(low)), vec_of(high));
}

// Lane i of the result is lane (i ^ distance) of x.
INLINE vec vec_exchange(vec x, int distance) {
    vec y;
    UNROLLED for (int i = 0; i < LANES; i++) y[i] = x[i ^ distance];
    return y;
}

#endif
