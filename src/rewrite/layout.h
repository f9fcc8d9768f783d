// Gives every value a place in memory.
#ifndef TN_REWRITE_LAYOUT_H
#define TN_REWRITE_LAYOUT_H

#include "rewrite/rewrite.h"

// Views and reshapes become strides. A concat's parts and the graph's outputs are computed straight
// into their final places. Where one of these cannot be, or where a primitive's demands are not
// met, a map that copies is added.
void tn_choose_layout(tn_graph *graph, const tn_rewrite_options *options);

#endif
