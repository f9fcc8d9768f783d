// A tile of sums in registers, and its way to memory.
#ifndef TN_CPU_KERNELS_TILE_H
#define TN_CPU_KERNELS_TILE_H

#include "backend/cpu/kernels/entries.h"
#include "backend/cpu/kernels/functions.h"

// Runs the statement for each row `r` and vector `v` of a tile.
#define EACH_SUM(rows, vectors, ...)                                                               \
    UNROLLED for (int r = 0; r < (rows); r++) {                                                    \
        UNROLLED for (int v = 0; v < (vectors); v++) __VA_ARGS__;                                  \
    }

typedef vec tile_sums[MAX_ROWS][MAX_VECTORS];

// Only the last vector of a row may have fewer lanes, and only where masks make that free.
INLINE vec load_column(const float *row, int v, int vectors, int last_lanes) {
    const bool is_part = HAS_FREE_MASKS && v == vectors - 1;
    return is_part ? vec_load_part(row + v * LANES, last_lanes) : vec_load(row + v * LANES);
}

INLINE void store_column(float *row, vec x, int v, int vectors, int last_lanes) {
    if (HAS_FREE_MASKS && v == vectors - 1) vec_store_part(row + v * LANES, x, last_lanes);
    else vec_store(row + v * LANES, x);
}

INLINE void add_block(tile_sums sums, int rows, int vectors, int last_lanes, const float *block,
                      int64_t pitch) {
    UNROLLED for (int r = 0; r < rows; r++, block = opaque(block + pitch)) {
        UNROLLED for (int v = 0; v < vectors; v++) {
            sums[r][v] += load_column(block, v, vectors, last_lanes);
        }
    }
}

// Stores the first `row_count` rows and `columns` columns, as the store's `row` and `column`
// onwards. A ragged tile, and one with a long or a rare activation, may pass through the stack.
INLINE void store_tile(tile_sums sums, int rows, int vectors, int64_t row_count, int64_t columns,
                       const tn_cpu_store *store, int64_t row, int64_t column) {
    // SiLU is long, so only the tiles that do most of the work have a copy of it.
    const bool has_silu = LANES > 4 && rows >= PANEL_ROWS - 1;
    if ((row_count < rows && (store->residual || store->accumulates)) ||
        (!HAS_FREE_MASKS && columns < vectors * LANES) ||
        store->activation > (has_silu ? TN_ACTIVATION_SILU : TN_ACTIVATION_HARD_SWISH)) {
        vec spilled[MAX_ROWS * MAX_VECTORS];
        EACH_SUM(rows, vectors, spilled[r * vectors + v] = sums[r][v])
        const tn_cpu_store moved = tn_cpu_store_at(store, row, column);
        KERNEL(finish)((const float *)spilled, vectors * LANES, row_count, columns, &moved);
        return;
    }
    const int last_lanes = (int)columns - (vectors - 1) * LANES;
    const int64_t pitch = store->pitch, residual_pitch = store->residual_pitch;
    const int64_t residual_start = row * residual_pitch + column;
    float *y = store->y + row * pitch + column;
    if (store->accumulates) add_block(sums, rows, vectors, last_lanes, y, pitch);
    if (store->bias) {
        EACH_SUM(rows, vectors,
                 sums[r][v] += load_column(store->bias + column, v, vectors, last_lanes))
    }
    if (store->residual && !store->residual_last)
        add_block(sums, rows, vectors, last_lanes, store->residual + residual_start,
                  residual_pitch);
    if (store->activation == TN_ACTIVATION_CLAMP) {
        EACH_SUM(rows, vectors, sums[r][v] = vec_clamp(sums[r][v], store->low, store->high))
    } else if (store->activation == TN_ACTIVATION_HARD_SWISH) {
        EACH_SUM(rows, vectors, sums[r][v] = vec_hard_swish(sums[r][v]))
    } else if (has_silu && store->activation == TN_ACTIVATION_SILU) {
        EACH_SUM(rows, vectors, sums[r][v] = vec_silu(sums[r][v]))
    }
    if (store->residual_last)
        add_block(sums, rows, vectors, last_lanes, store->residual + residual_start,
                  residual_pitch);
    UNROLLED for (int r = 0; r < rows; r++, y = opaque(y + pitch)) {
        if (r == row_count) break;
        UNROLLED for (int v = 0; v < vectors; v++)
            store_column(y, sums[r][v], v, vectors, last_lanes);
    }
}

#endif
