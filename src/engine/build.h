// The way from a network to a plan: lower, rewrite, select, store.
#ifndef TN_ENGINE_BUILD_H
#define TN_ENGINE_BUILD_H

#include "engine/device.h"
#include "engine/errors.h"
#include "engine/plan.h"
#include "lower/lower.h"

// What a context has learnt at run time, to build the next stage of a deferred variant from.
typedef struct tn_specialisation {
    size_t profile;
    const tn_shape *shapes; // of the inputs; used for those whose rank the model leaves open
    const tn_given_value *given;
    size_t given_count;
} tn_specialisation;

typedef struct tn_build_request {
    const tn_network *network;
    tn_settings settings; // its back end is settled
    tn_device *device;    // null when there is none, and the settings name architectures
    tn_timings *timings;  // null: those in the cache folder
    const tn_log *log;
    const tn_progress *progress;
    const tn_specialisation *specialisation; // if set, the plan has one variant and no source
} tn_build_request;

tn_status tn_build(const tn_build_request *request, tn_plan **out);

// As tn_builder_build, with more flags than the config has.
tn_status tn_builder_build_with(const tn_builder *builder, const tn_network *network,
                                const tn_config *config, uint32_t flags, tn_plan **out);

const tn_reporter *tn_builder_reporter(const tn_builder *builder);

// Lowers the first profile, to see what the network holds. Fails if that would be deferred.
tn_status tn_lower_whole(const tn_network *network, const tn_settings *settings, tn_module **out);

// A request that builds `plan` again, for `device`.
tn_build_request tn_rebuild_request(const tn_plan *plan, const tn_network *network,
                                    tn_device *device, const tn_log *log);

// ---- ports.c: the inputs and outputs of what is built ----

// Fails if the settings name a tensor that the network lacks, or ask the impossible of one.
tn_status tn_check_settings(const tn_network *network, const tn_settings *settings);

// Starts a manifest from what the network declares. It borrows from both arguments.
tn_status tn_manifest_init(tn_manifest *manifest, const tn_network *network,
                           const tn_settings *settings, tn_arena *arena);

// Adds what one variant's program shows. A dimension on which the variants differ becomes -1.
void tn_manifest_learn(tn_manifest *manifest, const tn_variant *variant, bool is_first);

#endif
