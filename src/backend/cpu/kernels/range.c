// The least and the greatest of some floats in one pass, as dynamic quantisation needs them.
#include "backend/cpu/kernels/fold.h"
#include "backend/cpu/kernels/narrow_entries.h"

enum { CHAINS = 4 };

// The bounds may pass over a NaN, which is noted apart.
typedef struct bounds {
    vec least[CHAINS], greatest[CHAINS];
    ivec nans;
} bounds;

INLINE void widen(bounds *b, int chain, vec x) {
    b->least[chain] = vec_at_most(b->least[chain], x);
    b->greatest[chain] = vec_at_least(b->greatest[chain], x);
    b->nans |= vec_is_nan(x);
}

// Each chain takes a row of its own, so that short rows keep them all busy.
void KERNEL(range)(const float *x, int64_t pitch, int64_t rows, int64_t columns, float *range) {
    bounds b = {.nans = vec_is_nan(vec_of(range[0]))};
    UNROLLED for (int c = 0; c < CHAINS; c++) {
        b.least[c] = vec_of(range[0]);
        b.greatest[c] = vec_of(range[1]);
    }
    for (int64_t row = 0; row < rows; row += CHAINS) {
        const float *starts[CHAINS];
        UNROLLED for (int c = 0; c < CHAINS; c++) starts[c] = x + TN_MIN(row + c, rows - 1) * pitch;
        EACH_VECTOR(i, lanes, columns, {
            UNROLLED for (int c = 0; c < CHAINS; c++) {
                widen(&b, c, vec_load_filled(starts[c] + i, lanes, x[0]));
            }
        })
    }
    UNROLLED for (int c = 1; c < CHAINS; c++) {
        b.least[0] = vec_at_most(b.least[0], b.least[c]);
        b.greatest[0] = vec_at_least(b.greatest[0], b.greatest[c]);
    }
    range[0] = fold_lanes((vec)((ivec)b.least[0] | b.nans), FOLD_MIN);
    range[1] = fold_lanes((vec)((ivec)b.greatest[0] | b.nans), FOLD_MAX);
}
