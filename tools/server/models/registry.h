// The models that the server knows, and their states. Any thread may look one up, but only one at a
// time may load, unload or poll.
#ifndef TENON_SERVER_MODELS_REGISTRY_H
#define TENON_SERVER_MODELS_REGISTRY_H

#include "server/models/version.h"

typedef struct srv_registry srv_registry;

// Versions that are held: none of them is destroyed until it is let go.
typedef struct srv_versions {
    srv_version **items;
    size_t count;
} srv_versions;

srv_registry *srv_registry_create(const srv_options *options);
void srv_registry_destroy(srv_registry *registry);

// Loads what the options ask for at the start. A model of a repository that fails is only marked.
tn_status srv_registry_start(srv_registry *registry);

// Loads a model, or loads it again. The old versions serve until all the new are ready, and if that
// fails, go on. `config` and `uploads` are as in srv_source.
tn_status srv_registry_load(srv_registry *registry, const char *name, const char *config,
                            json_t *uploads);

// Returns once the requests that the model had taken are answered.
void srv_registry_unload(srv_registry *registry, const char *name);

// Loads and unloads to match the repository. A change is acted on once it has lasted from one call
// to the next, so that a file is not read while it is being copied.
void srv_registry_poll(srv_registry *registry);

// Holds a version; 0 is the latest. Fails with SRV_NOT_FOUND or TN_UNAVAILABLE.
tn_status srv_registry_hold(srv_registry *registry, const char *name, int64_t number,
                            srv_version **out);
void srv_registry_let_go(srv_registry *registry, srv_version *version);

// Holds every version of a model, or with a null name of every model.
srv_versions srv_registry_hold_all(srv_registry *registry, const char *name);
void srv_registry_let_all_go(srv_registry *registry, srv_versions versions);

// Whether a model that should be serving failed to load.
bool srv_registry_has_failures(srv_registry *registry);

// Triton's repository index.
json_t *srv_registry_index(srv_registry *registry, bool only_ready);

#endif
