// Selection: a back end covers a rewritten graph with layers, each of which is one kernel launch.
//
// A node that no layer covers runs on its reference, and the build warns. Failure is sticky, and is
// kept in the module: calls on a layer do nothing after one. None of this is thread-safe.
#ifndef TN_BACKEND_SELECTION_H
#define TN_BACKEND_SELECTION_H

#include "backend/device.h"
#include "base/log.h"
#include "base/progress.h"
#include "ir/type.h"

// A layer under construction.
typedef struct tn_layer_draft tn_layer_draft;

// What builds have learnt by timing: for each problem, the name of the candidate that won.
typedef struct tn_timings tn_timings;

typedef struct tn_select_options {
    int level;          // 0 to 5; 0 times nothing and picks by rule
    tn_dtype precision; // as in tn_rewrite_options
    bool allow_tf32, forbid_winograd;
    size_t workspace_limit;   // for one layer's own scratch; 0: none
    const int *architectures; // compute capabilities to build for, such as 86; none: the device's
    size_t architecture_count;
    const char *cache_folder; // for kernel binaries; null: none
    int thread_count;         // to build with
} tn_select_options;

typedef struct tn_selection {
    tn_graph *graph; // the main one, for dimensions and failures

    // The nodes to cover, in running order, of the main graph and of all bodies. The back end may
    // use their marks, and those of their values.
    tn_node *const *nodes;
    size_t node_count;

    tn_native_device *device; // null when building for named architectures only
    tn_select_options options;
    tn_timings *timings;
    const tn_log *log;
    const tn_progress *progress;
} tn_selection;

// Adds a layer that covers `node` and runs at its position, after any added there before. `kernel`
// is copied; the inspector shows it.
tn_layer_draft *tn_select_layer(tn_selection *selection, tn_node *node, const char *kernel);

// Makes the layer cover an earlier node too, whose inputs are then read at the layer's position.
// A value gets memory only if some layer names it as an operand.
void tn_layer_cover(tn_layer_draft *layer, tn_node *node);
bool tn_is_covered(const tn_selection *selection, const tn_node *node);

// Promises, once for a node, that the back end will not read its constants again. If it is covered,
// their memory may go.
void tn_select_done(tn_selection *selection, const tn_node *node);

// Each of these adds an operand, and returns its position in the launch's `operands`.

// A constant is stored in the plan with its type, and with no more elements than it has distinct
// positions (see tn_tensor_compact), in row-major order.
size_t tn_layer_read(tn_layer_draft *layer, const tn_value *value);
size_t tn_layer_write(tn_layer_draft *layer, const tn_value *value);

// Packed weights: `size` zeroed, aligned bytes for the caller to fill through `*data` at any time
// until selection ends. `*data` is null after a failure.
size_t tn_layer_weights(tn_layer_draft *layer, size_t size, void **data);

// Bytes that hold nothing before the launch and are lost after it.
size_t tn_layer_scratch(tn_layer_draft *layer, tn_dim size);

// A dense scratch value of the back end's own, to pass from one of its layers to a later one.
tn_value *tn_select_temporary(tn_selection *selection, const tn_type *type);

// Adds a dimension to evaluate for each shape, and returns its position in the launch's `params`.
size_t tn_layer_param(tn_layer_draft *layer, tn_dim dim);

// Sets bytes that the plan keeps for the back end. They are copied, and hold no pointer and no
// undefined padding.
void tn_layer_configure(tn_layer_draft *layer, const void *config, size_t size);

// Stores bytes that layers share, such as a kernel's binary, and returns their index in
// tn_program_parts.blobs. They are copied; equal ones are stored once.
size_t tn_select_blob(tn_selection *selection, const void *bytes, size_t size);

// `problem` is text that names the device and all else that the choice depends on. Thread-safe.
// The winner is copied into `winner`; false if there is none.
bool tn_timings_find(tn_timings *timings, const char *problem, char *winner, size_t capacity);
tn_status tn_timings_add(tn_timings *timings, const char *problem, const char *winner);

#endif
