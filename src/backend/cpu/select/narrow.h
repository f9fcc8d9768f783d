// Layers for the products whose factors are 8-bit integers, or may be rounded to BF16.
#ifndef TN_CPU_SELECT_NARROW_H
#define TN_CPU_SELECT_NARROW_H

#include "backend/cpu/select/products.h"

// Covers `node` if it is such a product, or a map that only quantises the left factor of one, which
// is then covered too.
void tn_cpu_select_narrow(const tn_cpu_selector *selector, tn_node *node);

// Whether weights must be shifted by other than their zero points, to be quads.
bool tn_cpu_shifts_weights(const tn_cpu_filter *filter);

// As routines/narrow_product.h describes, into that many zeroed bytes.
size_t tn_cpu_narrow_size(const tn_cpu_kernels *kernels, const tn_cpu_filter *filter,
                          tn_cpu_words words);
tn_status tn_cpu_pack_narrow(const tn_cpu_kernels *kernels, const tn_cpu_filter *filter,
                             tn_cpu_words words, float *packed);

#endif
