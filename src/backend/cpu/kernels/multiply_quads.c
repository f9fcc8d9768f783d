// Products of unsigned bytes and signed ones, four to a lane, by VNNI. It does not saturate.
#include "backend/cpu/kernels/narrow_entries.h"

#if HAS_QUADS

INLINE vec multiply_add(vec element, vec weights, vec sum) {
#if defined(TN_FOR_AVX512)
    __asm__ volatile("vpdpbusd %2, %1, %0" : "+v"(sum) : "v"(element), "v"(weights));
    return sum;
#elif defined(TN_FOR_AVX2)
    __asm__ volatile("%{vex%} vpdpbusd %2, %1, %0" : "+x"(sum) : "x"(element), "x"(weights));
    return sum;
#else
    typedef uint16_t unsigned_pairs __attribute__((vector_size(sizeof(vec))));
    typedef int16_t pairs __attribute__((vector_size(sizeof(vec))));
    const unsigned_pairs x = (unsigned_pairs)element, w = (unsigned_pairs)weights;
    const uvec even = accumulate_pairs((uvec)sum, (ivec)(x & 255), (ivec)((pairs)(w << 8) >> 8));
    return (vec)accumulate_pairs(even, (ivec)(x >> 8), (ivec)((pairs)w >> 8));
#endif
}

#include "backend/cpu/kernels/narrow_multiply.h"

void KERNEL(multiply_quads)(const tn_cpu_narrow_panel *panel) {
    multiply_panel(panel);
}

#endif
