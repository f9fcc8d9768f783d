// A map, or a node with an epilogue, put together from the expressions of others.
#ifndef TN_REWRITE_FUSION_H
#define TN_REWRITE_FUSION_H

#include "rewrite/rule.h"

// Past these a kernel runs short of registers, and gains little from one more operand.
enum { TN_MOST_FUSED_INPUTS = 12, TN_MOST_FUSED_PARAMS = 24 };

typedef struct tn_fusion {
    tn_operation operation; // of the anchor, or a map's
    tn_expr_draft expr;
    tn_value *inputs[TN_MOST_FUSED_INPUTS];
    tn_dim params[TN_MOST_FUSED_PARAMS];
    size_t input_count, param_count;

    // Where an appended expression reads this value, it takes this term instead.
    const tn_value *inlined;
    uint8_t inlined_term;
} tn_fusion;

// Starts with what `node` computes, be it a map or a primitive with or without an epilogue, and
// makes that the inlined value. `inputs` stand in for the node's own, unless null.
void tn_fusion_begin(tn_fusion *fusion, const tn_node *node, tn_value *const *inputs);

// Goes on with the expression of a map, whose result becomes the inlined value.
void tn_fusion_append(tn_fusion *fusion, const tn_node *map);

// Adds the node that gives the inlined value, as `type`. Null if it has grown too large.
tn_value *tn_fusion_finish(tn_fusion *fusion, tn_graph *graph, const tn_type *type);

#endif
