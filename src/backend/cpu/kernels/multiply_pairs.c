// Products of 8-bit integers that were widened to 16 bits, so that no step can saturate.
#include "backend/cpu/kernels/vector.h"

INLINE vec multiply_add(vec element, vec weights, vec sum) {
    return (vec)accumulate_pairs((uvec)sum, (ivec)element, (ivec)weights);
}

#include "backend/cpu/kernels/narrow_multiply.h"

void KERNEL(multiply_pairs)(const tn_cpu_narrow_panel *panel) {
    multiply_panel(panel);
}
