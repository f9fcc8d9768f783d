// Frees large folded constants as soon as their last reader has packed them, so that weights with a
// batch normalisation folded in are not held twice. Constants may be views of one another, so
// readers are counted by block of memory.
#ifndef TN_BACKEND_FOLDED_H
#define TN_BACKEND_FOLDED_H

#include "ir/graph.h"

typedef struct tn_folded {
    struct tn_folded_block *blocks; // by address
    size_t count;
} tn_folded;

// Counts the readers in a main graph and its bodies, and frees what has none. The graph's arena
// holds the result.
tn_status tn_folded_count(tn_graph *graph, tn_folded *out);

// Call it at most once for a node.
void tn_folded_release(const tn_folded *folded, tn_module *module, const tn_node *reader);

#endif
