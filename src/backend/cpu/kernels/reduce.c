// Reductions along a row, and across rows.
#include "backend/cpu/kernels/fold.h"

float KERNEL(reduce)(tn_combine combine, const float *x, int64_t count) {
    if (combine == TN_COMBINE_MIN) return fold_row(x, count, 0, FOLD_MIN);
    if (combine == TN_COMBINE_MAX) return fold_row(x, count, 0, FOLD_MAX);
    return (float)sum_row(x, count, 0, FOLD_SUM);
}

// `vectors` vectors from `column` on, of which the last has `count` lanes.
INLINE void combine_strip(const float *const *rows, int64_t row_count, int64_t column, int vectors,
                          int64_t count, float scale, float *y, fold_kind kind) {
    vec totals[4];
    UNROLLED for (int v = 0; v < vectors; v++) totals[v] = vec_of(neutral(kind));
    for (int64_t r = 0; r < row_count; r++) {
        UNROLLED for (int v = 0; v < vectors; v++) {
            totals[v] = fold(totals[v], vec_load_upto(rows[r] + column + v * LANES, count), kind);
        }
    }
    UNROLLED for (int v = 0; v < vectors; v++) {
        vec_store_upto(y + column + v * LANES, totals[v] * scale, count);
    }
}

INLINE void combine_as(const float *const *rows, int64_t row_count, int64_t columns, float scale,
                       float *y, fold_kind kind) {
    int64_t column = 0;
    for (; column + 4 * LANES <= columns; column += 4 * LANES)
        combine_strip(rows, row_count, column, 4, LANES, scale, y, kind);
    for (; column + LANES <= columns; column += LANES)
        combine_strip(rows, row_count, column, 1, LANES, scale, y, kind);
    if (column < columns)
        combine_strip(rows, row_count, column, 1, columns - column, scale, y, kind);
}

void KERNEL(combine)(tn_combine combine, const float *const *rows, int64_t row_count,
                     int64_t columns, float scale, float *y) {
    if (combine == TN_COMBINE_MIN) combine_as(rows, row_count, columns, scale, y, FOLD_MIN);
    else if (combine == TN_COMBINE_MAX) combine_as(rows, row_count, columns, scale, y, FOLD_MAX);
    else combine_as(rows, row_count, columns, scale, y, FOLD_SUM);
}

void KERNEL(blend)(const float *a, float a_weight, const float *b, float b_weight, int64_t count,
                   float *y) {
    EACH_VECTOR(i, lanes, count, {
        const vec first = vec_load_upto(a + i, lanes), second = vec_load_upto(b + i, lanes);
        vec_store_upto(y + i, vec_fma(first, vec_of(a_weight), second * b_weight), lanes);
    })
}
