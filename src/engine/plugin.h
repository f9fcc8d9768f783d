// The registry of plugins, and a plugin's node as a plan stores it.
#ifndef TN_ENGINE_PLUGIN_H
#define TN_ENGINE_PLUGIN_H

#include "backend/backend.h"
#include "lower/lower.h"
#include "tenon/plugin.h"

typedef struct tn_plugin_node {
    const tn_plugin *plugin;
    tn_field *fields;
    size_t field_count;
} tn_plugin_node;

// Null if none is registered. A plugin stays at one address for good.
const tn_plugin *tn_plugin_find(const char *domain, const char *name);

// Appends what tn_plugin_node_read reads.
tn_status tn_plugin_node_write(const tn_plugin_node *node, tn_buffer *out);

// Fails unless the plugin is registered, in that version, and can run on the back end.
tn_status tn_plugin_node_read(tn_blob config, tn_backend_kind backend, tn_arena *arena,
                              tn_plugin_node *out);

// Lowers the nodes of registered plugins. The last output of such a node is its workspace.
extern const tn_custom_operators tn_plugin_operators;

#endif
