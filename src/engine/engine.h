// Runtimes, engines, and the image of a plan on a device.
#ifndef TN_ENGINE_ENGINE_H
#define TN_ENGINE_ENGINE_H

#include "base/table.h"
#include "engine/errors.h"
#include "engine/plan.h"
#include "engine/plugin.h"
#include "engine/region.h"
#include "tenon/bridge.h"
#include "tenon/engine.h"

typedef union tn_loaded_layer {
    size_t kernel_number; // its place in the parts that the back end sees
    const tn_plugin_node *plugin;
} tn_loaded_layer;

// One variant's kernels, loaded.
typedef struct tn_loaded_variant {
    const tn_variant *variant;
    tn_program_parts parts;
    tn_loaded_layer *layers;
    tn_executable *executable; // null if the variant has no program
} tn_loaded_variant;

// A plan made ready on a device. It does not change, so any number of contexts can share it.
typedef struct tn_image {
    tn_holds holds;
    tn_plan *plan;
    tn_device *device;
    const char *weights; // the plan's own where the device can read those; else in `copy`
    tn_region copy;
    tn_arena arena;
    tn_loaded_variant *variants;
    bool names_layers;         // in NVTX ranges
    tn_network *network;       // the source, if a variant is deferred
    tn_bridge_engine *bridged; // for TensorRT, in place of weights and variants
} tn_image;

// TN_UNAVAILABLE if the plan was built for another machine.
tn_status tn_image_create(const tn_plan *plan, tn_device *device, const tn_slot *allocator,
                          const tn_log *log, tn_image **out);
tn_image *tn_image_hold(tn_image *image);
void tn_image_destroy(tn_image *image);

struct tn_runtime {
    tn_holds holds;
    tn_runtime_options options;
    tn_reporter reporter;
    tn_slot allocator;
    tn_mutex mutex;                              // guards `devices`
    tn_device *devices[TN_BACKEND_TENSORRT + 1]; // by back end, once one is needed
};

struct tn_engine {
    tn_holds holds;
    tn_runtime *runtime;
    tn_reporter reporter;
    tn_slot allocator;
    tn_image *image;                                 // replaced by a refit
    tn_plan *first_plan;                             // its strings were handed out, so it stays
    tn_table input_names, output_names, debug_names; // to that plan's tn_tensor_info
    bool rebuilt;
};

// Sets `first_plan` to the image's, and fills the tables of names.
tn_status tn_engine_take_ports(tn_engine *engine);

#endif
