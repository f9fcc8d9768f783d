// Products of floats.
#include "backend/cpu/kernels/tile.h"

INLINE vec multiply_add(vec element, vec weights, vec sum) {
    return vec_accumulate(sum, element, weights);
}

INLINE void store_sums(tile_sums sums, int rows, int vectors, const tn_cpu_panel *panel,
                       int64_t row) {
    store_tile(sums, rows, vectors, rows, panel->columns, &panel->store, row, 0);
}

#include "backend/cpu/kernels/multiply.h"

void KERNEL(multiply)(const tn_cpu_panel *panel) {
    multiply_panel(panel);
}
