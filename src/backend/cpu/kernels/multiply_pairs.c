// Products of 8-bit integers, widened to 16 bits so that no step can saturate. The vectors only
// carry the bits; sums wrap.
#include "backend/cpu/kernels/tile.h"

INLINE vec add_integers(vec a, vec b) {
    return (vec)((uvec)a + (uvec)b);
}

INLINE vec multiply_add(vec element, vec weights, vec sum) {
    return (vec)accumulate_pairs((uvec)sum, (ivec)element, (ivec)weights);
}

INLINE void store_sums(tile_sums sums, int rows, int vectors, const tn_cpu_panel *panel,
                       int64_t row) {
    const int64_t pitch = panel->store.pitch;
    float *y = panel->store.y + row * pitch;
    if (panel->store.accumulates) {
        EACH_SUM(rows, vectors,
                 sums[r][v] = add_integers(sums[r][v], vec_load(y + r * pitch + v * LANES)))
    }
    EACH_SUM(rows, vectors, vec_store(y + r * pitch + v * LANES, sums[r][v]))
}

#include "backend/cpu/kernels/multiply.h"

void KERNEL(multiply_pairs)(const tn_cpu_panel *panel) {
    multiply_panel(panel);
}
