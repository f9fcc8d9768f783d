// The part of folding that follows shape arithmetic.
#ifndef TN_IR_FOLD_H
#define TN_IR_FOLD_H

#include "ir/build.h"

// The result of `spec` as dimensions, if it is small and its inputs are known; else null.
tn_value *tn_fold_elements(tn_graph *graph, const tn_node_spec *spec);

// Element `position` of a known value.
tn_dim tn_known_element(tn_graph *graph, const tn_value *value, int64_t position);

#endif
