// Folding vectors, and rows of them, into one value.
#ifndef TN_CPU_KERNELS_FOLD_H
#define TN_CPU_KERNELS_FOLD_H

#include "backend/cpu/kernels/entries.h"

typedef enum fold_kind {
    FOLD_SUM,
    FOLD_MIN,
    FOLD_MAX,
    FOLD_ROUGH_MAX, // may pass over a NaN
    FOLD_SQUARES,   // sums (x - centre)^2
} fold_kind;

INLINE float neutral(fold_kind kind) {
    if (kind == FOLD_SUM || kind == FOLD_SQUARES) return 0;
    return kind == FOLD_MIN ? INFINITY : -INFINITY;
}

INLINE vec fold(vec a, vec b, fold_kind kind) {
    switch (kind) {
    case FOLD_MIN: return vec_min(a, b);
    case FOLD_MAX: return vec_max(a, b);
    case FOLD_ROUGH_MAX: return vec_at_least(a, b);
    default: return a + b;
    }
}

INLINE float fold_lanes(vec x, fold_kind kind) {
    UNROLLED for (int distance = LANES / 2; distance > 0; distance /= 2) {
        x = fold(x, vec_exchange(x, distance), kind);
    }
    return x[0];
}

// The lanes from `count` on are `filler`.
INLINE vec vec_load_filled(const float *from, int64_t count, float filler) {
    if (count >= LANES) return vec_load(from);
    return vec_select(lane_numbers() < (int)count, vec_load_part(from, (int)count), vec_of(filler));
}

INLINE vec fold_in(vec total, vec x, float centre, fold_kind kind) {
    return kind == FOLD_SQUARES ? vec_fma(x - centre, x - centre, total) : fold(total, x, kind);
}

INLINE float fold_row(const float *x, int64_t count, float centre, fold_kind kind) {
    enum { CHAINS = 4 };
    vec total = vec_of(neutral(kind));
    int64_t i = 0;
    if (count >= CHAINS * LANES) {
        vec chains[CHAINS] = {total, total, total, total};
        for (; i + CHAINS * LANES <= count; i += CHAINS * LANES) {
            UNROLLED for (int c = 0; c < CHAINS; c++) {
                chains[c] = fold_in(chains[c], vec_load(x + i + c * LANES), centre, kind);
            }
        }
        total = fold(fold(chains[0], chains[1], kind), fold(chains[2], chains[3], kind), kind);
    }
    const float filler = kind == FOLD_SQUARES ? centre : neutral(kind);
    for (; i < count; i += LANES)
        total = fold_in(total, vec_load_filled(x + i, count - i, filler), centre, kind);
    return fold_lanes(total, kind);
}

// Sums of this many elements are added up in double, so that the error does not grow with a row.
enum { SUM_BLOCK = 2048 };

INLINE double sum_row(const float *x, int64_t count, float centre, fold_kind kind) {
    double sum = 0;
    for (int64_t i = 0; i < count; i += SUM_BLOCK)
        sum += fold_row(x + i, TN_MIN(SUM_BLOCK, count - i), centre, kind);
    return sum;
}

#endif
