// Vectors of 8-bit integers, one to a lane: their way to and from memory, and from floats.
#ifndef TN_CPU_KERNELS_QUANTISE_H
#define TN_CPU_KERNELS_QUANTISE_H

#include "backend/cpu/kernels/narrow_entries.h"

// `count` is from 1 to LANES. A load clears the other lanes; a store keeps each lane's low byte.
#ifdef TN_FOR_AVX512

INLINE ivec load_bytes(const void *from, int64_t count, bool is_signed) {
    const __m128i bytes = count == LANES
                              ? _mm_loadu_si128(from)
                              : _mm_maskz_loadu_epi8((__mmask16)((1u << count) - 1), from);
    return (ivec)(is_signed ? _mm512_cvtepi8_epi32(bytes) : _mm512_cvtepu8_epi32(bytes));
}

INLINE void store_bytes(void *to, ivec x, int64_t count) {
    const __m128i bytes = _mm512_cvtepi32_epi8((__m512i)x);
    if (count == LANES) _mm_storeu_si128(to, bytes);
    else _mm_mask_storeu_epi8(to, (__mmask16)((1u << count) - 1), bytes);
}

#else

INLINE ivec load_bytes(const void *from, int64_t count, bool is_signed) {
    uint64_t bits = 0;
    if (count == LANES) memcpy(&bits, from, LANES);
    else
        for (int64_t i = 0; i < count; i++) bits |= (uint64_t)((const uint8_t *)from)[i] << 8 * i;
#ifdef TN_FOR_AVX2
    const __m128i bytes = _mm_cvtsi64_si128((int64_t)bits);
    return (ivec)(is_signed ? _mm256_cvtepi8_epi32(bytes) : _mm256_cvtepu8_epi32(bytes));
#else
    const uvec x = (uvec){0} + (uint32_t)bits;
    const uvec raised = x << (uvec){24, 16, 8, 0};
    return is_signed ? (ivec)raised >> 24 : (ivec)(raised >> 24);
#endif
}

INLINE void store_bytes(void *to, ivec x, int64_t count) {
#ifdef TN_FOR_AVX2
    const __m256i fours = _mm256_shuffle_epi8((__m256i)x, _mm256_set1_epi32(0x0c080400));
    const __m128i bytes =
        _mm_unpacklo_epi32(_mm256_castsi256_si128(fours), _mm256_extracti128_si256(fours, 1));
    const uint64_t bits = (uint64_t)_mm_cvtsi128_si64(bytes);
#else
    const uvec placed = ((uvec)x & UINT8_MAX) << (uvec){0, 8, 16, 24};
    const uint64_t bits = placed[0] | placed[1] | placed[2] | placed[3];
#endif
    if (count == LANES) memcpy(to, &bits, LANES);
    else
        for (int64_t i = 0; i < count; i++) ((uint8_t *)to)[i] = (uint8_t)(bits >> 8 * i);
}

#endif

// Rounds x / scale to the nearest integer, a half to even, adds the zero point and saturates.
//
// Dividing is slow, so x is multiplied by the reciprocal and corrected once, which gives the
// rounded quotient too. That takes a fused multiply-add, and an ordinary scale and zero point.
typedef struct quantiser {
    vec scale, reciprocal, zero_point;
    vec low, high; // of the result if it divides, and else of x
    bool divides;

    // For a group: as unsigned bytes, the zero point in each half of a lane, and the least result
    // in each quarter; and the bits that make those signed.
    uvec zero_points, least, flips;
} quantiser;

INLINE bool is_ordinary(const tn_cpu_encoding *to) {
#ifdef TN_FOR_PORTABLE
    (void)to;
    return false;
#else
    return to->scale > 0x1p-60f && to->scale < 0x1p60f && fabsf(to->zero_point) <= UINT8_MAX &&
           to->zero_point == (float)(int)to->zero_point;
#endif
}

INLINE vec quotient(vec x, const quantiser *q) {
    const vec rough = x * q->reciprocal;
    return vec_fma(vec_fma(-rough, q->scale, x), q->reciprocal, rough);
}

// `divides` is the quantiser's own. A NaN gives an integer whose low half is 0.
INLINE ivec quantise(vec x, const quantiser *q, bool divides) {
    if (divides) {
        x = vec_at_most(vec_at_least(vec_round(x / q->scale) + q->zero_point, q->low), q->high);
        return __builtin_convertvector((vec)((ivec)x & ~vec_is_nan(x)), ivec);
    }
    x = vec_at_most(vec_at_least(x, q->low), q->high);
    return __builtin_convertvector(vec_round(quotient(x, q)) + q->zero_point, ivec);
}

// Unless it divides, it also clamps x to between `low` and `high` first, at no cost.
INLINE quantiser clamping_quantiser(const tn_cpu_encoding *to, float low, float high) {
    const int32_t lowest = to->dtype == TN_INT8 ? INT8_MIN : 0;
    quantiser q = {.scale = vec_of(to->scale),
                   .zero_point = vec_of(to->zero_point),
                   .low = vec_of((float)lowest),
                   .high = vec_of((float)(lowest + UINT8_MAX)),
                   .divides = !is_ordinary(to)};
    if (q.divides) return q;
    const float least = (q.low[0] - to->zero_point) * to->scale;
    const float most = (q.high[0] - to->zero_point) * to->scale;
    q.reciprocal = vec_of(1 / to->scale);
    q.low = vec_clamp(vec_of(low), least, most);
    q.high = vec_clamp(vec_of(high), least, most);
    q.zero_points += (uint16_t)((int32_t)to->zero_point - lowest) * 0x00010001u;
    q.least = (uvec)(quantise(q.low, &q, false) - lowest) * 0x01010101;
    q.flips += (uint32_t)-lowest * 0x01010101;
    return q;
}

INLINE quantiser quantiser_for(const tn_cpu_encoding *to) {
    return clamping_quantiser(to, -INFINITY, INFINITY);
}

enum { GROUP = 4 }; // vectors of floats to one of bytes

// A group's bytes, in order, by a quantiser that does not divide.
#if defined(TN_FOR_AVX512) || defined(TN_FOR_AVX2)

// Packing saturates, so only a quotient too large to convert must be ruled out beforehand. A NaN
// gives the least byte.
INLINE vec quantise_group(const vec *x, const quantiser *q) {
    typedef __typeof__(X86(cvtps_epi32)(x[0])) integers;
    integers steps[GROUP], pairs[2];
    UNROLLED for (int i = 0; i < GROUP; i++) {
        steps[i] = X86(cvtps_epi32)(quotient(vec_at_most(x[i], q->high), q));
    }
    UNROLLED for (int i = 0; i < 2; i++) {
        pairs[i] = X86(adds_epi16)(X86(packs_epi32)(steps[2 * i], steps[2 * i + 1]),
                                   (integers)q->zero_points);
    }
    const integers bytes = X86(max_epu8)(X86(packus_epi16)(pairs[0], pairs[1]), (integers)q->least);
    const integers order =
        (integers)(lane_numbers() % (LANES / 4) * 4 + lane_numbers() / (LANES / 4));
#ifdef TN_FOR_AVX512
    return (vec)((uvec)_mm512_permutexvar_epi32(order, bytes) ^ q->flips);
#else
    return (vec)((uvec)_mm256_permutevar8x32_epi32(bytes, order) ^ q->flips);
#endif
}

#else

INLINE vec quantise_group(const vec *x, const quantiser *q) {
    uint8_t bytes[GROUP * LANES];
    UNROLLED for (int i = 0; i < GROUP; i++) {
        store_bytes(bytes + i * LANES, quantise(x[i], q, false), LANES);
    }
    return vec_load(bytes);
}

#endif

#endif
