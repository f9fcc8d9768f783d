// Convolutions in which each channel is its own group: see kernels/depthwise.cuh.
#ifndef TN_CUDA_DEPTHWISE_H
#define TN_CUDA_DEPTHWISE_H

#include "backend/cuda/select/product.h"

// What one thread sums.
typedef struct tn_depthwise_patch {
    int rows, columns, width;
} tn_depthwise_patch;

bool tn_is_depthwise(const tn_product *product);

// How far apart a patch's outputs lie along a spatial axis.
int64_t tn_depthwise_spacing(const tn_product *product, int axis);
// The pixels that a patch reads, and the instructions that a thread spends on it.
double tn_depthwise_inputs(const tn_product *product, const tn_depthwise_patch *patch);
double tn_depthwise_instructions(const tn_product *product, const tn_depthwise_patch *patch);

// Declares the names that kernels/depthwise.cuh adds to those of kernels/product.cuh.
void tn_depthwise_declare(const tn_product *product, const tn_depthwise_patch *patch,
                          tn_cuda_candidate *candidate, tn_cuda_kernel *kernel);

void tn_offer_depthwise(const tn_product *product);

// Offers to run the pointwise convolution before it, too.
void tn_offer_expansion(const tn_product *depthwise);

#endif
