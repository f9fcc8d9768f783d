// The geometry that convolutions and pools share.
#ifndef TN_LOWER_WINDOW_H
#define TN_LOWER_WINDOW_H

#include "lower/operator.h"

// Convolves as the node's attributes say, with no bias. `zero_points` is as for tn_conv.
tn_value *tn_lower_conv(tn_lowering *op, tn_value *x, tn_value *w, tn_value *const *zero_points);

// A vector with one element for each channel, shaped to broadcast over (N, C, ...) of `rank`.
tn_value *tn_along_channels(tn_graph *graph, tn_value *vector, int rank);

#endif
