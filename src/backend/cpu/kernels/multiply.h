// The inner loop of convolution and matmul, as a template. The file that includes it defines
//   vec multiply_add(vec element, vec weights, vec sum)
//   void store_sums(tile_sums, int rows, int vectors, const tn_cpu_panel *, int64_t row)
// and calls multiply_panel.
#ifndef TN_CPU_KERNELS_MULTIPLY_H
#define TN_CPU_KERNELS_MULTIPLY_H

#include "backend/cpu/kernels/tile.h"

enum { STEPS_PER_TURN = REGISTER_COUNT == 32 || LANES == 4 ? 2 : 4, LINE_WORDS = TN_CPU_LINE / 4 };

// Walks the upcoming weights at the pace that reaches their end with the panel's last tile. It is
// an integer because it may run past them.
typedef struct lookahead {
    uintptr_t address, step;
} lookahead;

// Enough to fetch a panel while two tiles use another.
INLINE int lines_per_turn(int vectors) {
    return TN_CEIL_DIV(STEPS_PER_TURN * vectors * LANES, 2 * LINE_WORDS);
}

INLINE void multiply_step(tile_sums sums, int rows, int vectors, const float *const *a, int64_t k,
                          const float *weights) {
    vec b[MAX_VECTORS];
    UNROLLED for (int v = 0; v < vectors; v++) b[v] = vec_load(weights + v * LANES);
    UNROLLED for (int r = 0; r < rows; r++) {
        const vec element = vec_of(((const unaligned_word *)a[r])[k]);
        UNROLLED for (int v = 0; v < vectors; v++) {
            sums[r][v] = multiply_add(element, b[v], sums[r][v]);
        }
    }
}

INLINE void fetch_block(const float *block, int64_t pitch, int rows, int vectors, bool to_write) {
    UNROLLED for (int r = 0; r < rows; r++, block = opaque(block + pitch)) {
        UNROLLED for (int i = 0; i < vectors * LANES; i += LINE_WORDS) {
            if (to_write) __builtin_prefetch(block + i, 1);
            else __builtin_prefetch(block + i);
        }
    }
}

INLINE void multiply_tile(const tn_cpu_panel *panel, int64_t row, lookahead *ahead, int rows,
                          int vectors) {
    if (panel->queue) KERNEL(fetch_some)(panel->queue);
    const tn_cpu_store *store = &panel->store;
    fetch_block(store->y + row * store->pitch, store->pitch, rows, vectors, true);
    if (store->residual)
        fetch_block(store->residual + row * store->residual_pitch, store->residual_pitch, rows,
                    vectors, false);

    tile_sums sums;
    EACH_SUM(rows, vectors, sums[r][v] = (vec){0})
    const float *weights = panel->weights;
    const int64_t end = panel->offset + panel->depth, width = vectors * LANES;
    for (int64_t segment = 0; segment < panel->segment_count; segment++) {
        const float *a[MAX_ROWS];
        UNROLLED for (int r = 0; r < rows; r++) {
            a[r] = panel->rows[segment * panel->table_pitch + row + r];
        }
        int64_t k = panel->offset;
        for (; k <= end - STEPS_PER_TURN; k += STEPS_PER_TURN, weights += STEPS_PER_TURN * width) {
            UNROLLED for (int i = 0; i < lines_per_turn(vectors); i++) {
                __builtin_prefetch((const void *)(ahead->address + (uintptr_t)i * TN_CPU_LINE), 0,
                                   2);
            }
            ahead->address += ahead->step;
            UNROLLED for (int i = 0; i < STEPS_PER_TURN; i++) {
                multiply_step(sums, rows, vectors, a, k + i, weights + i * width);
            }
        }
        for (; k < end; k++, weights += width) multiply_step(sums, rows, vectors, a, k, weights);
    }
    store_sums(sums, rows, vectors, panel, row);
}

// Multiplies the rows from `row` to `end`, which make whole tiles.
typedef void tile_kernel(const tn_cpu_panel *panel, int64_t row, int64_t end, lookahead *ahead);

// clang-format off
#define UP_TO_4(F, v) F(1, v) F(2, v) F(3, v) F(4, v)
#define UP_TO_6(F, v) UP_TO_4(F, v) F(5, v) F(6, v)
#define UP_TO_8(F, v) UP_TO_6(F, v) F(7, v) F(8, v)
#if REGISTER_COUNT == 32
#define EACH_TILE(F) UP_TO_8(F, 1) UP_TO_8(F, 2) UP_TO_6(F, 3) UP_TO_6(F, 4)
static const int64_t tallest_tile[] = {8, 8, 6, 6};
#else
#define EACH_TILE(F) UP_TO_8(F, 1) UP_TO_6(F, 2) UP_TO_4(F, 3)
static const int64_t tallest_tile[] = {8, 6, 4};
#endif
// clang-format on

#define DEFINE_TILE(rows, vectors)                                                                 \
    static void tile_##rows##x##vectors(const tn_cpu_panel *panel, int64_t row, int64_t end,       \
                                        lookahead *shared) {                                       \
        lookahead ahead = *shared;                                                                 \
        for (; row < end; row += rows) multiply_tile(panel, row, &ahead, rows, vectors);           \
        *shared = ahead;                                                                           \
    }
EACH_TILE(DEFINE_TILE)

#define LIST_TILE(rows, vectors) [vectors - 1][rows - 1] = tile_##rows##x##vectors,
static tile_kernel *const tile_kernels[MAX_VECTORS][MAX_ROWS] = {EACH_TILE(LIST_TILE)};

INLINE lookahead plan_lookahead(const tn_cpu_panel *panel, int64_t vectors, int64_t tile_count) {
    if (panel->upcoming_size == 0) return (lookahead){(uintptr_t)panel->weights, 0};
    const int64_t turns = tile_count * panel->segment_count * (panel->depth / STEPS_PER_TURN);
    const int64_t fastest = lines_per_turn((int)vectors) * TN_CPU_LINE;
    const int64_t step = 4 * panel->upcoming_size / (turns + 1) + 1;
    return (lookahead){(uintptr_t)panel->upcoming, (uintptr_t)TN_MIN(step, fastest)};
}

// A short tile has too few sums to hide their latency, so the tiles share the rows evenly.
INLINE void multiply_panel(const tn_cpu_panel *panel) {
    const int64_t vectors = TN_CEIL_DIV(panel->columns, LANES), end = panel->row_count;
    const int64_t tile_count = TN_CEIL_DIV(end, tallest_tile[vectors - 1]);
    const int64_t rows = end / tile_count, taller_end = end % tile_count * (rows + 1);
    lookahead ahead = plan_lookahead(panel, vectors, tile_count);
    if (taller_end > 0) tile_kernels[vectors - 1][rows](panel, 0, taller_end, &ahead);
    tile_kernels[vectors - 1][rows - 1](panel, taller_end, end, &ahead);
}

#endif
