// Products of unsigned bytes and signed ones, four to a lane. The portable form is there so that
// every machine tests what the routines do around VNNI.
#include "backend/cpu/kernels/entries.h"

#if HAS_QUADS

INLINE vec multiply_add(vec element, vec weights, vec sum) {
#ifdef TN_FOR_AVX512
    __asm__ volatile("vpdpbusd %2, %1, %0" : "+v"(sum) : "v"(element), "v"(weights));
    return sum;
#else
    typedef uint16_t unsigned_pairs __attribute__((vector_size(sizeof(vec))));
    typedef int16_t pairs __attribute__((vector_size(sizeof(vec))));
    const unsigned_pairs x = (unsigned_pairs)element, w = (unsigned_pairs)weights;
    const uvec even = accumulate_pairs((uvec)sum, (ivec)(x & 255), (ivec)((pairs)(w << 8) >> 8));
    return (vec)accumulate_pairs(even, (ivec)(x >> 8), (ivec)((pairs)w >> 8));
#endif
}

#include "backend/cpu/kernels/multiply_integers.h"

void KERNEL(multiply_quads)(const tn_cpu_panel *panel) {
    multiply_panel(panel);
}

#endif
