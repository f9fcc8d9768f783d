// Any function of a byte, by a table of its 256 values.
#include "backend/cpu/kernels/narrow_entries.h"

#ifdef TN_FOR_AVX512

// For the low byte of each half word, which the result's high byte may then spoil. The table is
// seen as 128 half words, since it takes a later extension to permute bytes.
INLINE __m512i look_up_low(__m512i x, const __m512i *table) {
    const __m512i place = _mm512_srli_epi16(x, 1);
    const __m512i pairs =
        _mm512_mask_blend_epi16(_mm512_test_epi16_mask(x, _mm512_set1_epi16(128)),
                                _mm512_permutex2var_epi16(table[0], place, table[1]),
                                _mm512_permutex2var_epi16(table[2], place, table[3]));
    return _mm512_mask_srli_epi16(pairs, _mm512_test_epi16_mask(x, _mm512_set1_epi16(1)), pairs, 8);
}

INLINE void look_up_row(const uint8_t *values, const uint8_t *x, uint8_t *y, int64_t count) {
    enum { BYTES = sizeof(vec) };
    const __mmask64 high_bytes = 0xaaaaaaaaaaaaaaaa;
    __m512i table[4];
    UNROLLED for (int i = 0; i < 4; i++) table[i] = _mm512_loadu_si512(values + i * BYTES);
    for (int64_t i = 0; i < count; i += BYTES) {
        const __mmask64 live = UINT64_MAX >> TN_MAX(i + BYTES - count, 0);
        const __m512i bytes = _mm512_maskz_loadu_epi8(live, x + i);
        const __m512i high = _mm512_slli_epi16(look_up_low(_mm512_srli_epi16(bytes, 8), table), 8);
        _mm512_mask_storeu_epi8(
            y + i, live, _mm512_mask_blend_epi8(high_bytes, look_up_low(bytes, table), high));
    }
}

#else

INLINE void look_up_row(const uint8_t *values, const uint8_t *x, uint8_t *y, int64_t count) {
    for (int64_t i = 0; i < count; i++) y[i] = values[x[i]];
}

#endif

void KERNEL(look_up)(const uint8_t *table, const tn_cpu_encoded *x, const tn_cpu_encoded *y,
                     int64_t rows, int64_t columns) {
    if (x->pitch == columns && y->pitch == columns) {
        columns *= rows;
        rows = 1;
    }
    for (int64_t row = 0; row < rows; row++)
        look_up_row(table, (const uint8_t *)x->data + row * x->pitch,
                    (uint8_t *)y->data + row * y->pitch, columns);
}
