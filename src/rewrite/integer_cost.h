// Whether a product would be faster in INT8, by the target's estimates.
#ifndef TN_REWRITE_INTEGER_COST_H
#define TN_REWRITE_INTEGER_COST_H

#include "rewrite/rewrite.h"

// For a conv or a matmul with constant weights, at its typical shape.
bool tn_gains_from_integers(const tn_product_costs *costs, const tn_node *product);

// The seconds that a product saves in INT8, if whatever computes its input can round that too.
double tn_gpu_gain_from_integers(const tn_gpu_costs *costs, const tn_node *product);

// The seconds that it takes to round a value in a layer of its own.
double tn_gpu_cost_of_rounding(const tn_gpu_costs *costs, const tn_value *x);

#endif
