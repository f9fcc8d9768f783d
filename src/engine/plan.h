// A plan: its bytes, and what they say.
#ifndef TN_ENGINE_PLAN_H
#define TN_ENGINE_PLAN_H

#include "backend/program.h"
#include "engine/config.h"
#include "engine/container.h"

// The network as built for one optimisation profile.
typedef struct tn_variant {
    // The program computes not the network's outputs, but values that lowering lacks. It has no
    // blocks if what is lacking is the rank of an input.
    bool deferred;
    TN_SPAN(const char *) output_names;
    tn_program program;
} tn_variant;

typedef TN_SPAN(tn_tensor_info) tn_ports;

typedef struct tn_manifest {
    tn_settings settings; // with the back end settled, and the model's metadata merged in
    tn_ports inputs;
    tn_ports outputs; // the network's, then one for each of the settings' debug tensors
} tn_manifest;

struct tn_plan {
    tn_holds holds;
    const void *bytes;
    size_t size;
    void *block; // that holds the bytes; null if they are mapped

    bool is_bare_engine; // TensorRT's own file, of which only `weights` and the back end are known

    tn_arena arena;
    tn_manifest manifest;
    TN_SPAN(tn_variant) variants;
    tn_section weights;
    tn_section source; // the network as ONNX; empty in a lean plan
};

void tn_code_manifest(tn_codec *codec, tn_manifest *manifest);
void tn_code_variant(tn_codec *codec, tn_variant *variant);

// `variants` is each in turn, as tn_code_variant wrote it.
typedef struct tn_plan_contents {
    tn_aligned_buffer *weights; // from a weight pool; the plan takes over its memory
    tn_section manifest, variants;
    const tn_network *source; // null for a lean plan
    tn_section precision;     // as tn_code_precision wrote it; may be empty
} tn_plan_contents;

tn_status tn_plan_create(const tn_plan_contents *contents, tn_plan **out);
tn_plan *tn_plan_hold(const tn_plan *plan);

// Reads the plan's source. The network holds the plan.
tn_status tn_plan_network(const tn_plan *plan, tn_network **out);

static inline size_t tn_plan_profile_count(const tn_plan *plan) {
    return tn_settings_profile_count(&plan->manifest.settings);
}

static inline size_t tn_plan_output_count(const tn_plan *plan) {
    return plan->manifest.outputs.count - plan->manifest.settings.debug_tensors.count;
}

#endif
