// Constant weights into the words of narrow products, as routines/narrow_product.h describes them.
#ifndef TN_CPU_SELECT_NARROW_PACK_H
#define TN_CPU_SELECT_NARROW_PACK_H

#include "backend/cpu/kernels/narrow.h"
#include "backend/cpu/select/pack.h"

// Converted, and not yet cut into panels.
typedef struct tn_cpu_narrow_weights {
    float *words; // (groups * columns, length)
    int64_t groups, columns, length;
    int32_t *extras;
    int64_t extra_count;
} tn_cpu_narrow_weights;

// Release them even after a failure.
tn_status tn_cpu_convert_narrow(const tn_cpu_filter *filter, tn_cpu_words words,
                                tn_cpu_narrow_weights *out);
void tn_cpu_release_narrow(tn_cpu_narrow_weights *weights);

// The size is in bytes, which are zeroed beforehand.
size_t tn_cpu_narrow_size(const tn_cpu_kernels *kernels, const tn_cpu_narrow_weights *weights);
void tn_cpu_pack_narrow(const tn_cpu_kernels *kernels, const tn_cpu_narrow_weights *weights,
                        float *packed);

#endif
