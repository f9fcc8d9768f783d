// Constant weights, from any type and strides into the order in which kernels read them.
#ifndef TN_CPU_SELECT_PACK_H
#define TN_CPU_SELECT_PACK_H

#include "backend/cpu/kernels/kernels.h"

// Weights as (columns, depth, taps...), which is how an ordinary convolution holds them.
typedef struct tn_cpu_filter {
    tn_tensor weights;
    tn_tensor zero_point; // for integers; broadcasts. Its `data` is null if there is none
    int64_t groups;       // which divide the depth if `groups_depth`, and else the columns
    bool groups_depth;
} tn_cpu_filter;

// Each size is in bytes, and each destination is zeroed beforehand.

// One packed matrix for each group; see routines/product.h.
size_t tn_cpu_panels_size(const tn_cpu_kernels *kernels, const tn_cpu_filter *filter);
tn_status tn_cpu_pack_panels(const tn_cpu_kernels *kernels, const tn_cpu_filter *filter,
                             float *packed);

// A 3 x 3 filter, transformed for F(m x m).
size_t tn_cpu_winograd_size(const tn_cpu_kernels *kernels, const tn_cpu_filter *filter, int m);
tn_status tn_cpu_pack_winograd(const tn_cpu_kernels *kernels, const tn_cpu_filter *filter, int m,
                               float *packed);

// See tn_cpu_depthwise_block.
size_t tn_cpu_depthwise_size(const tn_cpu_kernels *kernels, const tn_cpu_filter *filter);
void tn_cpu_pack_depthwise(const tn_cpu_kernels *kernels, const tn_cpu_filter *filter,
                           float *packed);

#endif
