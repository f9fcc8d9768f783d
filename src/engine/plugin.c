#include "engine/plugin.h"

#include <string.h>

#include "base/library.h"
#include "base/sized.h"
#include "base/thread.h"
#include "engine/api.h"
#include "engine/codec.h"

typedef struct registration {
    struct registration *next;
    tn_plugin plugin;
    char names[]; // the domain, then the name
} registration;

static tn_mutex registry_mutex = TN_MUTEX_INIT; // serialises additions; readers need no lock
static _Atomic(registration *) registry;

const tn_plugin *tn_plugin_find(const char *domain, const char *name) {
    for (const registration *entry = registry; entry; entry = entry->next)
        if (strcmp(entry->plugin.domain, domain) == 0 && strcmp(entry->plugin.name, name) == 0)
            return &entry->plugin;
    return NULL;
}

static bool same_plugin(const tn_plugin *a, const tn_plugin *b) {
    return a->version == b->version && a->user == b->user && a->infer == b->infer &&
           a->run_cpu == b->run_cpu && a->launch_cuda == b->launch_cuda;
}

static tn_status add_locked(const tn_plugin *plugin) {
    const tn_plugin *rival = tn_plugin_find(plugin->domain, plugin->name);
    if (rival && same_plugin(rival, plugin)) return TN_OK;
    if (rival)
        return tn_fail(TN_INVALID_STATE, "another plugin is registered as '%s' in the domain '%s'",
                       plugin->name, plugin->domain);
    const size_t domain_size = strlen(plugin->domain) + 1, name_size = strlen(plugin->name) + 1;
    registration *entry = tn_zalloc(sizeof *entry + domain_size + name_size);
    if (!entry) return tn_out_of_memory("a plugin");
    entry->next = registry;
    entry->plugin = *plugin;
    entry->plugin.domain = memcpy(entry->names, plugin->domain, domain_size);
    entry->plugin.name = memcpy(entry->names + domain_size, plugin->name, name_size);
    registry = entry;
    return TN_OK;
}

tn_status tn_plugin_register(const tn_plugin *plugin) {
    tn_plugin own;
    TN_TRY(TN_SIZED_READ(tn_plugin, &own, plugin));
    if (!own.name || !*own.name || !own.infer || (!own.run_cpu && !own.launch_cuda))
        return tn_fail(TN_INVALID_ARGUMENT,
                       "a plugin needs a name, a shape rule, and a CPU function or a CUDA launch");
    if (!own.domain || strcmp(own.domain, "ai.onnx") == 0) own.domain = "";
    tn_mutex_lock(&registry_mutex);
    const tn_status status = add_locked(&own);
    tn_mutex_unlock(&registry_mutex);
    return status;
}

tn_status tn_plugin_load_library(const char *path) {
    TN_REQUIRE(path);
    tn_library *library = NULL;
    if (tn_library_open(path, &library) != TN_OK)
        return tn_fail(TN_IO_ERROR, "cannot load the plugin library: %s", tn_last_error());
    tn_status (*register_plugins)(void) = NULL;
    if (!tn_library_find(library, "tenon_register_plugins", (void *)&register_plugins))
        return tn_fail(TN_IO_ERROR, "'%s' does not export tenon_register_plugins", path);
    tn_set_message("it gave no reason");
    return tn_annotate(register_plugins(), "'%s' failed to register its plugins", path);
}

const tn_field *tn_field_find(const tn_field *fields, size_t count, const char *name) {
    for (size_t i = 0; fields && name && i < count; i++)
        if (strcmp(fields[i].name, name) == 0) return &fields[i];
    return NULL;
}

static size_t item_size(tn_field_kind kind) {
    if (kind == TN_FIELD_INTEGERS) return sizeof(int64_t);
    return kind == TN_FIELD_FLOATS ? sizeof(float) : 1;
}

static void code_field(tn_codec *codec, tn_field *field) {
    tn_code_name(codec, &field->name);
    TN_CODE(codec, field->kind);
    size_t size = field->count * item_size(field->kind);
    tn_code_aligned_bytes(codec, &field->data, &size);
    if (!tn_codec_reading(codec)) return;
    field->count = size / item_size(field->kind);
    if (size == 0) field->data = "";
}

static void code_node(tn_codec *codec, tn_plugin *identity, tn_plugin_node *node) {
    tn_code_name(codec, &identity->domain);
    tn_code_name(codec, &identity->name);
    TN_CODE(codec, identity->version);
    TN_CODE_EACH (codec, i, node->fields, node->field_count) code_field(codec, &node->fields[i]);
}

tn_status tn_plugin_node_write(const tn_plugin_node *node, tn_buffer *out) {
    tn_codec codec = tn_codec_writer(out);
    tn_plugin identity = *node->plugin;
    tn_plugin_node copy = *node;
    code_node(&codec, &identity, &copy);
    return tn_codec_status(&codec);
}

tn_status tn_plugin_node_read(tn_blob config, tn_backend_kind backend, tn_arena *arena,
                              tn_plugin_node *out) {
    tn_codec codec = tn_codec_reader(config.data, config.size, arena);
    tn_plugin wanted = {0};
    *out = (tn_plugin_node){0};
    code_node(&codec, &wanted, out);
    TN_TRY(tn_annotate(tn_codec_status(&codec), "a plugin's node"));
    const tn_plugin *plugin = out->plugin = tn_plugin_find(wanted.domain, wanted.name);
    if (!plugin || plugin->version != wanted.version)
        return tn_fail(TN_UNSUPPORTED,
                       "the plan needs version %u of the plugin '%s' in the domain '%s': register "
                       "it first",
                       wanted.version, wanted.name, wanted.domain);
    if (backend == TN_BACKEND_CPU && !plugin->run_cpu)
        return tn_fail(TN_UNSUPPORTED, "the plugin '%s' has no CPU function", plugin->name);
    return TN_OK;
}
