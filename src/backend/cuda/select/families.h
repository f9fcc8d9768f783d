// The families of kernels. select/families.c says which primitive each is asked about.
#ifndef TN_CUDA_FAMILIES_H
#define TN_CUDA_FAMILIES_H

#include "backend/cuda/select/candidate.h"

// Asks every family that serves the node's primitive.
void tn_cuda_collect_offers(tn_cuda_offers *offers);

void tn_cuda_offer_map(tn_cuda_offers *offers);
void tn_cuda_offer_gather(tn_cuda_offers *offers);
void tn_cuda_offer_scatter(tn_cuda_offers *offers);
void tn_cuda_offer_reduce(tn_cuda_offers *offers);
void tn_cuda_offer_normalise(tn_cuda_offers *offers);
void tn_cuda_offer_expectation(tn_cuda_offers *offers);
void tn_cuda_offer_excite(tn_cuda_offers *offers);
void tn_cuda_offer_scan(tn_cuda_offers *offers);
void tn_cuda_offer_product(tn_cuda_offers *offers);
void tn_cuda_offer_joined_products(tn_cuda_offers *offers);
void tn_cuda_offer_attention(tn_cuda_offers *offers);
void tn_cuda_offer_pool(tn_cuda_offers *offers);
void tn_cuda_offer_resize(tn_cuda_offers *offers);
void tn_cuda_offer_sort(tn_cuda_offers *offers);
void tn_cuda_offer_nonzero(tn_cuda_offers *offers);
void tn_cuda_offer_nms(tn_cuda_offers *offers);

#endif
