// What the graph alone proves about a floating value.
#ifndef TN_REWRITE_BOUNDS_H
#define TN_REWRITE_BOUNDS_H

#include "ir/graph.h"

// No element is less than this, which may be minus infinity. It looks only a short way back, and
// only through maps that have not been fused.
double tn_lower_bound(const tn_value *x);

#endif
