// Quantising a float graph from the ranges that calibration found.
#ifndef TN_REWRITE_CALIBRATED_H
#define TN_REWRITE_CALIBRATED_H

#include "rewrite/rewrite.h"

// Turns the products that are to run in INT8 into integer ones. Their weights must have had batch
// normalisation folded in, and maps must not have been fused yet.
void tn_quantise_from_ranges(tn_graph *graph, const tn_rewrite_options *options);

#endif
