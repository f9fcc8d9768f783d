// A network's first convolution: see kernels/stem.cu.
#ifndef TN_CUDA_STEM_H
#define TN_CUDA_STEM_H

#include "backend/cuda/select/product.h"

// Returns the number of candidates offered: none if the product is no such convolution.
int tn_offer_stem(const tn_product *product);

#endif
