// Whether a product would be faster in INT8, by the target's estimates.
#ifndef TN_REWRITE_INTEGER_COST_H
#define TN_REWRITE_INTEGER_COST_H

#include "rewrite/rewrite.h"

// For a conv or a matmul with constant weights, at its typical shape.
bool tn_gains_from_integers(const tn_product_costs *costs, const tn_node *product);

#endif
