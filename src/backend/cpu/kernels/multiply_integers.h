// The template of multiply.h for 32-bit sums, which wrap; its vectors only carry their bits. The
// file that includes this one defines multiply_add.
#ifndef TN_CPU_KERNELS_MULTIPLY_INTEGERS_H
#define TN_CPU_KERNELS_MULTIPLY_INTEGERS_H

#include "backend/cpu/kernels/tile.h"

INLINE vec add_integers(vec sum, uvec addend) {
    return (vec)((uvec)sum + addend);
}

INLINE void store_sums(tile_sums sums, int rows, int vectors, const tn_cpu_panel *panel,
                       int64_t row) {
    const tn_cpu_store store = panel->store;
    float *y = store.y + row * store.pitch;
    if (store.accumulates) {
        EACH_SUM(rows, vectors,
                 sums[r][v] =
                     add_integers(sums[r][v], (uvec)vec_load(y + r * store.pitch + v * LANES)))
    }
    if (store.bias) {
        EACH_SUM(rows, vectors,
                 sums[r][v] = add_integers(sums[r][v], (uvec)vec_load(store.bias + v * LANES) *
                                                           store.bias_factor))
    }
    EACH_SUM(rows, vectors, vec_store(y + r * store.pitch + v * LANES, sums[r][v]))
}

#include "backend/cpu/kernels/multiply.h"

#endif
