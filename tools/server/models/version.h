// One version of a model, loaded: its engines, and the scheduler that runs them.
#ifndef TENON_SERVER_MODELS_VERSION_H
#define TENON_SERVER_MODELS_VERSION_H

#include "server/models/source.h"
#include "server/run/scheduler.h"
#include "server/server.h"

// A device, and the instances on it, which share its engine's weights.
typedef struct srv_place {
    tn_backend_kind backend;
    int32_t device;
    int64_t instance_count;
    tn_engine *engine;
} srv_place;

// Once it is loaded, only `tally` and `user_count` change.
typedef struct srv_version {
    char *name;
    int64_t number;
    srv_config config; // with what it left open filled in
    srv_signature signature;

    cli_recipe recipe;
    const char *vision_task; // null if it takes no images
    char *vision_problem;    // and then why

    srv_place *places;
    size_t place_count;
    srv_instance *instances;
    srv_scheduler *scheduler;
    srv_tally tally;

    size_t user_count; // the registry's
} srv_version;

// Destroy `*out` in either case.
tn_status srv_version_load(const srv_source *source, int64_t number, const srv_options *options,
                           srv_version **out);
void srv_version_destroy(srv_version *version);

#endif
