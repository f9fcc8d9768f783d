// The end of an expression that rounds its value to 8 bits, which kernels/bytes.cuh does quickly.
#ifndef TN_CUDA_QUANTISER_H
#define TN_CUDA_QUANTISER_H

#include "ir/expr.h"

// The result is round(value / scale) + zero, saturated.
typedef struct tn_quantiser {
    int value; // a term
    tn_scalar scale, zero;
} tn_quantiser;

bool tn_find_quantiser(const tn_expr *expr, tn_quantiser *found);

#endif
