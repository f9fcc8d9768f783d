// What the primitives demand of their operands: the promises of ir/target.h.
#ifndef TN_REWRITE_DEMANDS_H
#define TN_REWRITE_DEMANDS_H

#include "ir/target.h"
#include "rewrite/strides.h"

typedef enum tn_demand {
    TN_ANY_STRIDES,
    TN_CHANNELS_LAST,
    TN_ROWS,            // contiguous along the last axis
    TN_ROWS_OR_COLUMNS, // along one of the last two
    TN_DENSE,
} tn_demand;

tn_demand tn_input_demand(const tn_target *target, const tn_node *node, size_t input);
tn_demand tn_output_demand(const tn_target *target, const tn_node *node);

bool tn_meets_demand(tn_demand demand, const tn_type *type, const tn_strides *strides);

// The usual strides that meet a demand.
tn_strides tn_demanded_strides(tn_graph *graph, tn_demand demand, const tn_type *type);

// Views and reshapes, whose result lies in their input's memory.
bool tn_is_alias(const tn_node *node);

// Nodes that hand tensors to code outside the graph, which expects them as the model declares them.
bool tn_is_boundary(const tn_node *node);

// How many of a node's first inputs are the factors of a conv, a matmul or an attention.
size_t tn_factor_count(const tn_node *node);

// Whether a conv reads its input in any layout and floating type.
bool tn_is_stem(const tn_target *target, const tn_node *node);

#endif
