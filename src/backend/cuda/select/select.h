#ifndef TN_CUDA_SELECT_H
#define TN_CUDA_SELECT_H

#include "backend/selection.h"

// Covers the nodes with the fastest kernels that the families offer, and compiles them.
tn_status tn_cuda_select(tn_selection *selection);

#endif
