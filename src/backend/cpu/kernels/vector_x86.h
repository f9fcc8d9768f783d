// AVX-512 and AVX2, for vector.h.
#ifndef TN_CPU_KERNELS_VECTOR_X86_H
#define TN_CPU_KERNELS_VECTOR_X86_H

#include <immintrin.h>

enum { TO_NEAREST = _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC };

#ifdef TN_FOR_AVX512

#define X86(name) _mm512_##name

INLINE vec vec_round(vec x) {
    return _mm512_roundscale_ps(x, TO_NEAREST);
}

INLINE vec vec_load_part(const float *from, int count) {
    return _mm512_maskz_loadu_ps((__mmask16)((1u << count) - 1), from);
}

INLINE void vec_store_part(float *to, vec x, int count) {
    _mm512_mask_storeu_ps(to, (__mmask16)((1u << count) - 1), x);
}

INLINE vec vec_permute(vec x, ivec lanes) {
    return _mm512_permutexvar_ps((__m512i)lanes, x);
}

INLINE vec vec_from_halves(const void *from) {
    return _mm512_cvtph_ps(_mm256_loadu_si256(from));
}

INLINE void vec_to_halves(void *to, vec x) {
    _mm256_storeu_si256(to, _mm512_cvtps_ph(x, TO_NEAREST));
}

#else

#define X86(name) _mm256_##name

INLINE vec vec_round(vec x) {
    return _mm256_round_ps(x, TO_NEAREST);
}

INLINE vec vec_load_part(const float *from, int count) {
    return _mm256_maskload_ps(from, (__m256i)(lane_numbers() < count));
}

// In pieces, because AMD's processors take some forty steps over a masked store.
INLINE void vec_store_part(float *to, vec x, int count) {
    if (count == LANES) {
        vec_store(to, x);
        return;
    }
    __m128 rest = _mm256_castps256_ps128(x);
    if (count & 4) {
        _mm_storeu_ps(to, rest);
        rest = _mm256_extractf128_ps(x, 1);
    }
    if (count & 2) {
        memcpy(to + (count & 4), &rest, 2 * sizeof(float));
        rest = _mm_movehl_ps(rest, rest);
    }
    if (count & 1) memcpy(to + (count & 6), &rest, sizeof(float));
}

INLINE vec vec_permute(vec x, ivec lanes) {
    return _mm256_permutevar8x32_ps(x, (__m256i)lanes);
}

INLINE vec vec_from_halves(const void *from) {
    return _mm256_cvtph_ps(_mm_loadu_si128(from));
}

INLINE void vec_to_halves(void *to, vec x) {
    _mm_storeu_si128(to, _mm256_cvtps_ph(x, _MM_FROUND_TO_NEAREST_INT));
}

#endif

INLINE vec vec_fma(vec a, vec b, vec c) {
    return X86(fmadd_ps)(a, b, c);
}

// Left to itself, GCC moves the sums of an unrolled loop from register to register, and spills
// some.
INLINE vec vec_accumulate(vec sum, vec a, vec b) {
    __asm__ volatile("vfmadd231ps %2, %1, %0" : "+v"(sum) : "v"(a), "v"(b));
    return sum;
}

// Given a NaN, these instructions yield their second operand.
INLINE vec vec_at_least(vec x, vec bound) {
    return X86(max_ps)(bound, x);
}

INLINE vec vec_at_most(vec x, vec bound) {
    return X86(min_ps)(bound, x);
}

INLINE vec vec_sqrt(vec x) {
    return X86(sqrt_ps)(x);
}

INLINE vec vec_floor(vec x) {
    return X86(floor_ps)(x);
}

INLINE uvec accumulate_pairs(uvec sum, ivec a, ivec b) {
    ivec product;
    __asm__ volatile("vpmaddwd %3, %2, %1; vpaddd %1, %0, %0"
                     : "+v"(sum), "=&v"(product)
                     : "v"(a), "v"(b));
    return sum;
}

enum { SQUARE = 8 };

// Loads do the exchange between the 128-bit halves, which leaves two 4 x 4 transposes in each.
INLINE void transpose_square(float *to, int64_t to_pitch, const float *from, int64_t from_pitch) {
    UNROLLED for (int half = 0; half < SQUARE; half += 4) {
        __m256 rows[4];
        UNROLLED for (int i = 0; i < 4; i++) {
            const float *upper = from + i * from_pitch + half, *lower = upper + 4 * from_pitch;
            rows[i] = _mm256_set_m128(_mm_loadu_ps(lower), _mm_loadu_ps(upper));
        }
        const __m256 a = _mm256_unpacklo_ps(rows[0], rows[1]);
        const __m256 b = _mm256_unpacklo_ps(rows[2], rows[3]);
        const __m256 c = _mm256_unpackhi_ps(rows[0], rows[1]);
        const __m256 d = _mm256_unpackhi_ps(rows[2], rows[3]);
        _mm256_storeu_ps(to + (half + 0) * to_pitch, _mm256_shuffle_ps(a, b, 0x44));
        _mm256_storeu_ps(to + (half + 1) * to_pitch, _mm256_shuffle_ps(a, b, 0xee));
        _mm256_storeu_ps(to + (half + 2) * to_pitch, _mm256_shuffle_ps(c, d, 0x44));
        _mm256_storeu_ps(to + (half + 3) * to_pitch, _mm256_shuffle_ps(c, d, 0xee));
    }
}

#endif
