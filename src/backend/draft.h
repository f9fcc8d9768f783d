// The state that selection.c gathers from a back end, and that assemble.c turns into a program.
#ifndef TN_BACKEND_DRAFT_H
#define TN_BACKEND_DRAFT_H

#include "backend/folded.h"
#include "backend/program.h"

typedef struct tn_operand_draft {
    tn_access access;
    const tn_value *identity; // only compared: the back end's value may be gone
    const char *name;
    tn_type type;
    tn_place place; // its storage is null for weights
    size_t weights_piece;
    tn_dim weights_count; // of stored elements
} tn_operand_draft;

struct tn_layer_draft {
    struct tn_drafts *drafts;
    tn_layer_kind kind;
    const char *kernel;
    TN_LIST(const tn_node *) nodes; // the first is where it runs
    TN_LIST(tn_operand_draft) operands;
    TN_LIST(tn_dim) params;
    tn_blob config;
    tn_layer_draft *next; // at the same node
};

typedef struct tn_node_cover {
    const tn_node *node;
    size_t order;
    bool covered;
    tn_layer_draft *first, *last;
} tn_node_cover;

typedef struct tn_drafts {
    tn_selection selection; // first, so that the back end's pointer leads back here
    tn_weight_pool *weights;
    tn_folded folded;
    tn_table covers; // by node
    TN_LIST(tn_layer_draft *) layers;
    TN_LIST(tn_blob) blobs;
    tn_table blob_numbers; // by content
    tn_layer_draft stand_in;
} tn_drafts;

// Records a failure in the module. Returns whether there has been none.
static inline bool tn_graph_keep(tn_graph *graph, tn_status status) {
    if (status != TN_OK) tn_graph_fail(graph, status);
    return !tn_graph_failed(graph);
}

// Null for a node that the back end was not offered.
tn_node_cover *tn_drafts_cover(const tn_drafts *drafts, const tn_node *node);

// A layer that the engine carries out: a node that no kernel covers, or with null a graph's entry.
// Null for a node that needs no work.
tn_layer_draft *tn_draft_engine_layer(tn_drafts *drafts, const tn_graph *graph,
                                      const tn_node *node);

tn_status tn_assemble(tn_drafts *drafts, tn_program *out);

// Fills in the layer's `name`, `nodes` and `flops`. `names` holds those already taken.
void tn_describe_layer(const tn_layer_draft *draft, tn_table *names, tn_layer *layer);

// Gives each area of a block that outlives a step a slot. `typical_sizes` is by area.
tn_status tn_assign_slots(tn_program *program, const tn_block *block, const int64_t *typical_sizes);

#endif
