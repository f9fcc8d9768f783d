// The inner loop of narrow products, as a template. The file that includes it defines
//   vec multiply_add(vec element, vec weights, vec sum)
// and calls multiply_panel. Its vectors only carry the bits of words and of sums.
#ifndef TN_CPU_KERNELS_NARROW_MULTIPLY_H
#define TN_CPU_KERNELS_NARROW_MULTIPLY_H

#include "backend/cpu/kernels/narrow_entries.h"

enum { TALLEST = 8 };

#define EACH_IN_TILE(...)                                                                          \
    UNROLLED for (int r = 0; r < height; r++) {                                                    \
        UNROLLED for (int v = 0; v < vectors; v++) __VA_ARGS__;                                    \
    }

INLINE void multiply_tile(const tn_cpu_narrow_panel *panel, const vec *first_sums, int64_t row,
                          int height, int vectors) {
    vec sums[TALLEST][MAX_VECTORS];
    EACH_IN_TILE(sums[r][v] = first_sums[v])
    const char *a[TALLEST];
    UNROLLED for (int r = 0; r < height; r++) a[r] = panel->rows.starts[row + r];
    const float *weights = panel->weights;
    tn_cpu_lookahead ahead = *panel->upcoming;
    const tn_cpu_narrow_rows *rows = &panel->rows;
    for (int64_t segment = 0; segment < rows->segment_count + rows->extra_count; segment++) {
        int64_t k = rows->segments[segment];
        const int64_t end = k + (segment < rows->segment_count ? rows->depth : 1);
        do {
            if (vectors > 1) {
                __builtin_prefetch((const void *)ahead.address, 0, 2);
                ahead.address += ahead.step;
            }
            vec b[MAX_VECTORS];
            UNROLLED for (int v = 0; v < vectors; v++) b[v] = vec_load(weights + v * LANES);
            UNROLLED for (int r = 0; r < height; r++) {
                const vec element = spread_word(a[r] + 4 * k);
                UNROLLED for (int v = 0; v < vectors; v++) {
                    sums[r][v] = multiply_add(element, b[v], sums[r][v]);
                }
            }
            weights += vectors * LANES;
        } while (++k < end);
    }
    panel->upcoming->address = ahead.address;
    float *y = panel->sums + row * vectors * LANES;
    EACH_IN_TILE(vec_store(y + (r * vectors + v) * LANES, sums[r][v]))
}

// The tallest tile leaves registers for a row of weights and an element.
INLINE void multiply_rows(const tn_cpu_narrow_panel *panel, int vectors) {
    const int fitting = (REGISTER_COUNT - 1 - vectors) / vectors / 2 * 2;
    const int tallest = TN_MIN(fitting, TALLEST);
    vec first_sums[MAX_VECTORS] = {{0}};
    UNROLLED for (int v = 0; v < vectors; v++) {
        if (!panel->column_sums) break;
        first_sums[v] = (vec)(-(uvec)vec_load(panel->column_sums + v * LANES) * panel->zero_point);
    }
    const int64_t count = panel->rows.count;
    int64_t row = 0;
    for (; row + tallest <= count; row += tallest)
        multiply_tile(panel, first_sums, row, tallest, vectors);
    if (tallest > 4 && row + 4 <= count) {
        multiply_tile(panel, first_sums, row, 4, vectors);
        row += 4;
    }
    if ((count - row) & 2) multiply_tile(panel, first_sums, row, 2, vectors);
    if ((count - row) & 1) multiply_tile(panel, first_sums, count - 1, 1, vectors);
}

INLINE void multiply_panel(const tn_cpu_narrow_panel *panel) {
    _Static_assert(MAX_VECTORS <= 4, "each width of panel has a case");
    if (panel->vectors == 1) multiply_rows(panel, 1);
    else if (panel->vectors == 2) multiply_rows(panel, 2);
    else if (panel->vectors < MAX_VECTORS) multiply_rows(panel, 3);
    else multiply_rows(panel, MAX_VECTORS);
}

#endif
