// Finding what a node's operator is: one of Tenon's, a function of the model, or a custom one.
#ifndef TN_LOWER_CATALOGUE_H
#define TN_LOWER_CATALOGUE_H

#include "lower/lower.h"
#include "lower/operator.h"

typedef struct tn_catalogue {
    const tn_network *network;
    const tn_custom_operators *custom;
    tn_table entries; // by name; those of one name are chained
    tn_arena arena;
} tn_catalogue;

// Exactly one is set.
typedef struct tn_meaning {
    const tn_operator *row;
    const tn_onnx_function *function;
    const void *custom;
} tn_meaning;

// Release the catalogue whether or not this succeeds.
tn_status tn_catalogue_init(tn_catalogue *catalogue, const tn_network *network,
                            const tn_custom_operators *custom);
void tn_catalogue_release(tn_catalogue *catalogue);

// The version of a node's domain: from `opsets`, or else from the model's; 0 if neither has it.
int tn_catalogue_opset(const tn_catalogue *catalogue, const tn_onnx_opsets *opsets,
                       const tn_onnx_node *node);

// Fails with TN_UNSUPPORTED and the reason if the node has no meaning at that opset.
tn_status tn_catalogue_find(const tn_catalogue *catalogue, const tn_onnx_node *node, int opset,
                            tn_meaning *out);

// Fails with one message that lists all that is unsupported in the network, if anything is.
tn_status tn_catalogue_check(const tn_catalogue *catalogue);

// The network's nodes once its functions are put in place of their calls. Fails if that adds more
// than TN_MAX_NODES.
tn_status tn_catalogue_count_nodes(const tn_catalogue *catalogue, size_t *count);

#endif
