// The kernels of one instruction set.
#ifndef TN_CPU_KERNELS_KERNELS_H
#define TN_CPU_KERNELS_KERNELS_H

enum { TN_CPU_LINE = 64 };

typedef struct tn_cpu_kernels {
    int lanes;
} tn_cpu_kernels;

extern const tn_cpu_kernels tn_cpu_kernels_portable, tn_cpu_kernels_neon, tn_cpu_kernels_avx2,
    tn_cpu_kernels_avx512;

#endif
