// Products of BF16 numbers, two to a lane, summed in FP32.
#include "backend/cpu/kernels/narrow_entries.h"

#if HAS_BFLOATS

INLINE vec multiply_add(vec element, vec weights, vec sum) {
#ifdef TN_FOR_AVX512
    __asm__ volatile("vdpbf16ps %2, %1, %0" : "+v"(sum) : "v"(element), "v"(weights));
    return sum;
#else
    const uvec x = (uvec)element, w = (uvec)weights;
    sum += (vec)(x & 0xffff0000) * (vec)(w & 0xffff0000);
    return sum + (vec)(x << 16) * (vec)(w << 16);
#endif
}

#include "backend/cpu/kernels/narrow_multiply.h"

void KERNEL(multiply_bfloats)(const tn_cpu_narrow_panel *panel) {
    multiply_panel(panel);
}

#endif
