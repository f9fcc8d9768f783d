// Writes one layer: its operands in the order that layer.h states, and its config.
#ifndef TN_CPU_SELECT_DRAFT_H
#define TN_CPU_SELECT_DRAFT_H

#include "backend/cpu/routines/routine.h"

typedef struct tn_cpu_selector {
    tn_selection *selection;
    tn_cpu_machine machine;
} tn_cpu_selector;

typedef struct tn_cpu_stage_spec {
    tn_node *node;
    uint32_t unread; // bit i: the routine does not read the node's own input i
    size_t packed_size;
    int64_t input_channels, output_channels;
    void *packed; // set by tn_cpu_add_layer, for the caller to fill; null after a failure
} tn_cpu_stage_spec;

typedef struct tn_cpu_layer_spec {
    const tn_cpu_routine *routine;
    const char *details; // for the inspector; may be null
    int variant;
    int stage_count;
    tn_cpu_stage_spec stages[TN_CPU_MAX_STAGES];
} tn_cpu_layer_spec;

// A failure is kept in the graph.
void tn_cpu_add_layer(const tn_cpu_selector *selector, tn_cpu_layer_spec *spec);

// A layer of one node that reads all of its inputs as they are.
void tn_cpu_add_simple_layer(const tn_cpu_selector *selector, const tn_cpu_routine *routine,
                             tn_node *node);

#endif
