// Linear quantisation to 8 bits, as lowering spells it: one map for each step.
#ifndef TN_REWRITE_QUANTISATION_H
#define TN_REWRITE_QUANTISATION_H

#include "rewrite/rule.h"

// The integer q stands for (q - zero_point) * scale.
typedef struct tn_grid {
    tn_dtype dtype;    // INT8 or UINT8
    double scale;      // positive, and a FLOAT32
    double zero_point; // one of the integers
} tn_grid;

// If `x` is dequantised from one grid throughout, gives that and returns the integers; else null.
tn_value *tn_match_dequantised(const tn_value *x, tn_grid *grid);

// If `q` is a FLOAT32 value rounded to one grid, and nothing else reads the steps between them,
// gives the grid and returns that value; else null.
tn_value *tn_match_quantised(const tn_value *q, tn_grid *grid);

tn_value *tn_quantise(tn_graph *graph, tn_value *x, const tn_grid *grid);
tn_value *tn_dequantise(tn_graph *graph, tn_value *q, const tn_grid *grid);

// Constant 8-bit weights. The other two broadcast to them, and vary by output channel at most.
typedef struct tn_quantised_weights {
    tn_value *integers, *scales;
    tn_value *zero_points; // in the integers' type; null if all are 0
} tn_quantised_weights;

// Whether the weights of a conv or a matmul are dequantised from such constants.
bool tn_match_quantised_weights(tn_graph *graph, const tn_node *product, tn_quantised_weights *out);

// The axis of a product's weights that runs along the channels of its output.
int tn_weight_channel_axis(const tn_node *product);

// Whether a node is a conv in two dimensions that filters each channel by itself.
bool tn_filters_each_channel(const tn_node *node);

// Whether a node is an FP32 conv or matmul of a form that the integer kernels take and are good at.
bool tn_suits_integers(const tn_target *target, const tn_node *node);

// What such a node computes, as a sum of products of integers that is then scaled.
tn_value *tn_integer_product(tn_graph *graph, const tn_node *product, tn_value *integers,
                             const tn_grid *grid, const tn_quantised_weights *weights);

// Whether a node only moves or picks elements of its one input, and so can take 8-bit ones.
bool tn_passes_integers(const tn_node *node);

#endif
