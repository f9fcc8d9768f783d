// What the candidates for attention share: see kernels/attention.cuh.
#ifndef TN_CUDA_ATTENTION_H
#define TN_CUDA_ATTENTION_H

#include "backend/cuda/select/cost.h"

// The node's inputs.
enum { TN_QUERIES, TN_KEYS, TN_VALUES, TN_MASK };

const tn_dim *tn_attention_dims(const tn_cuda_offers *offers, int input);

// The tiles of that many queries, over all heads.
tn_dim tn_attention_tiles(const tn_cuda_offers *offers, int tile_queries);

void tn_attention_declare(const tn_cuda_offers *offers, int tile_queries, tn_cuda_kernel *kernel);

// For operands that suit tensor cores. The first returns the number of its candidates.
int tn_offer_tensor_attention(tn_cuda_offers *offers);
void tn_offer_warpgroup_attention(tn_cuda_offers *offers);

#endif
