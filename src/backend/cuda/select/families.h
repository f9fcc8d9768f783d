// The families of kernels. select/families.c says which primitive each is asked about.
#ifndef TN_CUDA_FAMILIES_H
#define TN_CUDA_FAMILIES_H

#include "backend/cuda/select/candidate.h"

// Asks every family that serves the node's primitive.
void tn_cuda_collect_offers(tn_cuda_offers *offers);

#endif
