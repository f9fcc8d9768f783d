// Convolutions in which each channel is its own group.
#ifndef TN_CUDA_DEPTHWISE_H
#define TN_CUDA_DEPTHWISE_H

#include "backend/cuda/select/product.h"

// Whether the product is one that kernels/depthwise.cu can run.
bool tn_is_depthwise(const tn_product *product);

// Its weights as floats, tap by tap.
tn_cuda_operand *tn_depthwise_weights(const tn_product *product, tn_cuda_candidate *candidate);

void tn_offer_depthwise(const tn_product *product);

#endif
