// What the files of narrow products give to their tables; see entries.h.
#ifndef TN_CPU_KERNELS_NARROW_ENTRIES_H
#define TN_CPU_KERNELS_NARROW_ENTRIES_H

#include "backend/cpu/kernels/entries.h"
#include "backend/cpu/kernels/narrow.h"

// Instructions beyond a set's own are written in assembly, and only the tables of the processors
// that have them lead there. The portable forms let every machine test the routines around them.
#if defined(TN_FOR_NEON)
#define HAS_QUADS 0
#else
#define HAS_QUADS 1
#endif
#if defined(TN_FOR_AVX512) || defined(TN_FOR_PORTABLE)
#define HAS_BFLOATS 1
#else
#define HAS_BFLOATS 0
#endif

// The word at `from` in every lane, bit for bit.
INLINE vec spread_word(const void *from) {
    uint32_t word;
    memcpy(&word, from, sizeof word);
    return (vec)((uvec){0} + word);
}

void KERNEL(stage)(const tn_cpu_staging *block);
tn_cpu_narrow_multiply KERNEL(multiply_pairs), KERNEL(multiply_quads), KERNEL(multiply_bfloats);
void KERNEL(range)(const float *x, int64_t pitch, int64_t rows, int64_t columns, float *range);
void KERNEL(look_up)(const uint8_t *table, const tn_cpu_encoded *x, const tn_cpu_encoded *y,
                     int64_t rows, int64_t columns);
void KERNEL(requantise)(const tn_cpu_requantising *block);

#endif
