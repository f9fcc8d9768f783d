// Writes one layer: its operands in the order that layer.h states, and its config.
#ifndef TN_CPU_SELECT_DRAFT_H
#define TN_CPU_SELECT_DRAFT_H

#include "backend/cpu/routines/routine.h"

// A convolution with no more input channels than this reads any layout.
enum { TN_CPU_STEM_CHANNELS = 4 };

typedef struct tn_cpu_selector {
    tn_selection *selection;
    tn_cpu_machine machine;
} tn_cpu_selector;

typedef struct tn_cpu_stage_spec {
    tn_node *node;
    uint32_t unread; // bit i: the routine does not read the node's own input i
    bool is_stored;  // an earlier stage's one output is the layer's too, ahead of the last's
    size_t packed_size;
    tn_cpu_words words;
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

// Whether a layer that reads the value finds FLOAT32 elements; and whether it also finds them
// channels-last.
bool tn_cpu_is_read_as_float(const tn_value *value);
bool tn_cpu_is_float_image(const tn_value *value);

// Keeps `status` in the graph, if it is a failure. The calls below do so with their own.
void tn_cpu_keep_failure(const tn_cpu_selector *selector, tn_status status);

void tn_cpu_add_layer(const tn_cpu_selector *selector, tn_cpu_layer_spec *spec);

// A layer of one node that reads all of its inputs as they are.
void tn_cpu_add_simple_layer(const tn_cpu_selector *selector, const tn_cpu_routine *routine,
                             tn_node *node);

#endif
