// Turns a lowered graph into the one that a back end covers with kernels.
#ifndef TN_REWRITE_REWRITE_H
#define TN_REWRITE_REWRITE_H

#include "base/log.h"
#include "base/progress.h"
#include "ir/graph.h"
#include "ir/target.h"

// How the caller holds one input or output. All zero is the model's own form.
typedef struct tn_edge_form {
    tn_dtype dtype;     // a floating type in place of the model's floating type
    bool channels_last; // axis 1 is innermost in memory; the shape is still given in the model's
                        // order
    bool only_observed; // an output that copies its value, and has no say in how that is stored
} tn_edge_form;

// What calibration saw of one of the model's tensors.
typedef struct tn_tensor_range {
    const char *name;
    float scale; // INT8 is to cover 127 times this, each way
    float peak;  // the largest magnitude
} tn_tensor_range;

// The precision of the nodes that come from a model's node whose name matches.
typedef struct tn_layer_rule {
    const char *pattern;
    tn_dtype dtype; // FLOAT32, FLOAT16, BFLOAT16 or INT8; or 0 for what the build gives such a node
    bool is_found;  // the pattern was taken from the network, and needs no check
} tn_layer_rule;

typedef struct tn_rewrite_options {
    tn_target target;
    tn_dtype precision; // FLOAT16 or BFLOAT16 to narrow FLOAT32 activations to; else 0
    bool only_required; // keeps the promises of target.h, and improves nothing
    const tn_edge_form *inputs, *outputs; // one for each of the main graph's, or null
    bool quantises;                       // products run in INT8, unless a rule says otherwise
    const tn_table *ranges;               // of the main graph's tensors, by name; or null
    const tn_layer_rule *layer_rules;
    size_t layer_rule_count;
    const tn_log *log;
    const tn_progress *progress;
} tn_rewrite_options;

// Rewrites the main graph and all bodies in place. Each output then has a storage of its own.
// The inputs and outputs of if, loop, read and custom nodes are dense; the outputs of an if or a
// loop each fill a storage of their own.
tn_status tn_rewrite(tn_module *module, const tn_rewrite_options *options);

#endif
