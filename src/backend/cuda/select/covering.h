// Finding the earlier nodes that a candidate could cover too.
#ifndef TN_CUDA_COVERING_H
#define TN_CUDA_COVERING_H

#include "ir/type.h"

// The node of that primitive that computes `value`, if `reader` alone reads it, and only once.
tn_node *tn_cuda_private_producer(const tn_value *value, tn_primitive_id primitive,
                                  const tn_node *reader);

// Whether a convolution only mixes each pixel's channels, by constant weights and in FLOAT32.
bool tn_cuda_is_pointwise(const tn_node *conv);

#endif
