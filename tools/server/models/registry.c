#include "server/models/registry.h"

#include <inttypes.h>
#include <malloc.h>
#include <string.h>

#include "cli/console.h"
#include "cli/interrupt.h"
#include "cli/memory.h"
#include "server/models/folder.h"
#include "server/status.h"

typedef enum model_state { UNLOADED, LOADING, LOADED, FAILED, UNLOADING } model_state;

typedef struct entry {
    struct entry *next;
    char *name;
    model_state state;
    char *reason;                     // why the last load failed, or null
    srv_versions versions;            // those that serve, oldest first
    uint64_t tried_print, seen_print; // of its folder, at the last load and the last poll
} entry;

struct srv_registry {
    const srv_options *options;
    pthread_mutex_t lock; // guards the entries, and the versions' counts of users
    pthread_cond_t is_let_go;
    entry *entries; // by name; they are never removed
};

srv_registry *srv_registry_create(const srv_options *options) {
    srv_registry *self = cli_allocate(1, sizeof *self);
    *self = (srv_registry){options, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, NULL};
    return self;
}

static entry *find(const srv_registry *self, const char *name) {
    entry *model = self->entries;
    while (model && strcmp(model->name, name) != 0) model = model->next;
    return model;
}

static entry *find_or_add(srv_registry *self, const char *name) {
    pthread_mutex_lock(&self->lock);
    entry **link = &self->entries;
    while (*link && strcmp((*link)->name, name) < 0) link = &(*link)->next;
    if (!*link || strcmp((*link)->name, name) != 0) {
        entry *added = cli_allocate(1, sizeof *added);
        *added = (entry){.next = *link, .name = cli_format("%s", name)};
        *link = added;
    }
    entry *model = *link;
    pthread_mutex_unlock(&self->lock);
    return model;
}

static void add_version(srv_versions *versions, srv_version *version) {
    versions->items = cli_grow(versions->items, versions->count, sizeof *versions->items);
    versions->items[versions->count++] = version;
}

static void destroy_versions(srv_versions versions) {
    for (size_t i = 0; i < versions.count; i++) srv_version_destroy(versions.items[i]);
    free(versions.items);
    malloc_trim(0); // of what building and the engines took
}

static void set_state(srv_registry *self, entry *model, model_state state, const char *reason) {
    pthread_mutex_lock(&self->lock);
    model->state = state;
    free(model->reason);
    model->reason = reason ? cli_format("%s", reason) : NULL;
    pthread_mutex_unlock(&self->lock);
}

// New requests go to `fresh` from now on, and the old versions are destroyed after their last.
static void replace_versions(srv_registry *self, entry *model, srv_versions fresh) {
    pthread_mutex_lock(&self->lock);
    const srv_versions old = model->versions;
    model->versions = fresh;
    for (size_t i = 0; i < old.count; i++) srv_scheduler_hurry(old.items[i]->scheduler);
    for (size_t i = 0; i < old.count; i++)
        while (old.items[i]->user_count > 0) pthread_cond_wait(&self->is_let_go, &self->lock);
    pthread_mutex_unlock(&self->lock);
    destroy_versions(old);
}

static tn_status load_versions(const srv_registry *self, const srv_source *source,
                               srv_versions *out) {
    srv_config config;
    srv_numbers numbers = {0};
    tn_status status = srv_source_config(source, &config);
    if (status == TN_OK) status = srv_source_versions(source, &config, &numbers);
    for (size_t i = 0; status == TN_OK && i < numbers.count; i++) {
        srv_version *version;
        status = srv_version_load(source, numbers.items[i], self->options, &version);
        add_version(out, version);
    }
    free(numbers.items);
    srv_config_release(&config);
    return status;
}

static void announce(const srv_version *version) {
    const char *field;
    json_t *unused;
    json_object_foreach(version->config.ignored, field, unused) {
        cli_note("warning: model '%s': '%s' in its config is not honoured", version->name, field);
    }
    for (size_t i = 0; i < version->place_count; i++) {
        const srv_place *place = &version->places[i];
        cli_note("model '%s' version %" PRId64 ": %" PRId64 " instance%s on %s device %d",
                 version->name, version->number, place->instance_count,
                 place->instance_count == 1 ? "" : "s", tn_backend_name(place->backend),
                 place->device);
    }
}

static tn_status load(srv_registry *self, const srv_source *source) {
    entry *model = find_or_add(self, source->name);
    set_state(self, model, LOADING, NULL);
    srv_versions fresh = {0};
    const tn_status status = load_versions(self, source, &fresh);
    if (status != TN_OK) {
        set_state(self, model, FAILED, cli_error());
        destroy_versions(fresh);
        return cli_fail(status, "failed to load '%s': %s", model->name, model->reason);
    }
    replace_versions(self, model, fresh);
    set_state(self, model, LOADED, NULL);
    for (size_t i = 0; i < fresh.count; i++) announce(fresh.items[i]);
    return TN_OK;
}

static tn_status fail_unknown(const char *name) {
    return cli_fail(SRV_NOT_FOUND, "Request for unknown model: '%.300s' is not found", name);
}

tn_status srv_registry_load(srv_registry *self, const char *name, const char *config,
                            json_t *uploads) {
    if (!srv_is_plain_name(name)) return SRV_INVALID("'%.300s' cannot be a model's name", name);
    const srv_options *options = self->options;
    if (options->model_file) {
        if (strcmp(name, options->model_name) != 0) return fail_unknown(name);
        if (config) return SRV_INVALID("a config needs --model-repository");
        return load(self, &(srv_source){.name = name, .file = options->model_file});
    }
    char *folder = cli_format("%s/%s", options->repository, name);
    const srv_source source = {name, folder, NULL, config, uploads};
    const bool exists = uploads || cli_is_folder(folder);
    const tn_status status = exists ? load(self, &source) : fail_unknown(name);
    free(folder);
    return status;
}

void srv_registry_unload(srv_registry *self, const char *name) {
    entry *model = find(self, name); // only this thread adds entries
    if (!model) return;
    set_state(self, model, UNLOADING, NULL);
    replace_versions(self, model, (srv_versions){0});
    set_state(self, model, UNLOADED, NULL);
    cli_note("model '%s' is unloaded", name);
}

static bool has_name(cli_list names, const char *name) {
    for (size_t i = 0; i < names.count; i++)
        if (strcmp(names.items[i], name) == 0) return true;
    return false;
}

static void load_if_changed(srv_registry *self, const char *name, bool waits) {
    entry *model = find_or_add(self, name);
    char *folder = cli_format("%s/%s", self->options->repository, name);
    const uint64_t print = srv_fingerprint(folder), last_print = model->seen_print;
    free(folder);
    model->seen_print = print;
    if (print == model->tried_print || (waits && print != last_print) || cli_interrupted()) return;
    model->tried_print = print;
    if (srv_registry_load(self, name, NULL, NULL) != TN_OK) cli_complain("%s", cli_error());
}

void srv_registry_poll(srv_registry *self) {
    cli_list names;
    if (srv_list_folders(self->options->repository, &names) != TN_OK) {
        cli_complain("%s", cli_error());
        return;
    }
    for (entry *model = self->entries; model; model = model->next) {
        if (model->state == UNLOADED || has_name(names, model->name)) continue;
        const bool was_missing = model->seen_print == 0;
        model->seen_print = 0;
        if (!was_missing) continue;
        model->tried_print = 0;
        srv_registry_unload(self, model->name);
    }
    for (size_t i = 0; i < names.count; i++) load_if_changed(self, names.items[i], true);
    cli_free_words(&names);
}

tn_status srv_registry_start(srv_registry *self) {
    const srv_options *options = self->options;
    if (options->model_file) return srv_registry_load(self, options->model_name, NULL, NULL);
    const cli_list asked = options->first_models;
    const bool takes_all = options->control_mode != SRV_CONTROL_EXPLICIT || has_name(asked, "*");
    cli_list names;
    tn_status status = srv_list_folders(options->repository, &names);
    for (size_t i = 0; status == TN_OK && !takes_all && i < asked.count; i++)
        if (!has_name(names, asked.items[i]))
            status = SRV_INVALID("--load-model: '%s' has no model '%s'", options->repository,
                                 asked.items[i]);
    for (size_t i = 0; status == TN_OK && i < names.count; i++)
        if (takes_all || has_name(asked, names.items[i]))
            load_if_changed(self, names.items[i], false);
    if (status == TN_OK && names.count == 0)
        cli_note("warning: '%s' has no models; each is a folder, as NAME/1/model.onnx",
                 options->repository);
    cli_free_words(&names);
    return status;
}

void srv_registry_destroy(srv_registry *self) {
    for (entry *model = self->entries, *next; model; model = next) {
        next = model->next;
        destroy_versions(model->versions);
        free(model->reason);
        free(model->name);
        free(model);
    }
    free(self);
}

static tn_status find_version(const entry *model, const char *name, int64_t number,
                              srv_version **out) {
    if (!model) return fail_unknown(name);
    for (size_t i = model->versions.count; i-- > 0;) {
        if (number != 0 && model->versions.items[i]->number != number) continue;
        *out = model->versions.items[i];
        return TN_OK;
    }
    if (model->versions.count > 0)
        return cli_fail(SRV_NOT_FOUND, "Request for unknown model: '%s' has no version %" PRId64,
                        name, number);
    if (model->state == UNLOADED || model->state == UNLOADING)
        return cli_fail(SRV_NOT_FOUND, "Request for unknown model: '%s' is not loaded", name);
    return cli_fail(TN_UNAVAILABLE, "model '%s' is not ready: %s", name,
                    model->reason ? model->reason : "it is being loaded");
}

tn_status srv_registry_hold(srv_registry *self, const char *name, int64_t number,
                            srv_version **out) {
    pthread_mutex_lock(&self->lock);
    const tn_status status = find_version(find(self, name), name, number, out);
    if (status == TN_OK) (*out)->user_count++;
    pthread_mutex_unlock(&self->lock);
    return status;
}

void srv_registry_let_go(srv_registry *self, srv_version *version) {
    pthread_mutex_lock(&self->lock);
    if (--version->user_count == 0) pthread_cond_signal(&self->is_let_go);
    pthread_mutex_unlock(&self->lock);
}

srv_versions srv_registry_hold_all(srv_registry *self, const char *name) {
    srv_versions held = {0};
    pthread_mutex_lock(&self->lock);
    for (const entry *model = self->entries; model; model = model->next) {
        if (name && strcmp(model->name, name) != 0) continue;
        for (size_t i = 0; i < model->versions.count; i++) {
            model->versions.items[i]->user_count++;
            add_version(&held, model->versions.items[i]);
        }
    }
    pthread_mutex_unlock(&self->lock);
    return held;
}

void srv_registry_let_all_go(srv_registry *self, srv_versions versions) {
    for (size_t i = 0; i < versions.count; i++) srv_registry_let_go(self, versions.items[i]);
    free(versions.items);
}

bool srv_registry_has_failures(srv_registry *self) {
    bool has_failures = false;
    pthread_mutex_lock(&self->lock);
    for (const entry *model = self->entries; model; model = model->next)
        has_failures |= model->state == FAILED && model->versions.count == 0;
    pthread_mutex_unlock(&self->lock);
    return has_failures;
}

static json_t *index_row(const char *name, const char *state, const char *reason) {
    return json_pack("{so ss so}", "name", cli_json_text(name), "state", state, "reason",
                     cli_json_text(reason ? reason : ""));
}

static void list_entry(const entry *model, bool only_ready, json_t *rows) {
    for (size_t i = 0; i < model->versions.count; i++) {
        const srv_version *version = model->versions.items[i];
        json_t *row = index_row(model->name, "READY", model->reason), *ignored = json_array();
        const char *field;
        json_t *unused;
        json_object_foreach(version->config.ignored, field, unused) {
            json_array_append_new(ignored, json_string(field));
        }
        json_object_set_new(row, "version", json_sprintf("%" PRId64, version->number));
        json_object_set_new(row, "ignored", ignored);
        json_array_append_new(rows, row);
    }
    if (model->versions.count > 0 || only_ready) return;
    const char *state = model->state == LOADING     ? "LOADING"
                        : model->state == UNLOADING ? "UNLOADING"
                                                    : "UNAVAILABLE";
    const char *reason = model->state == UNLOADED ? "unloaded" : model->reason;
    json_array_append_new(rows, index_row(model->name, state, reason));
}

json_t *srv_registry_index(srv_registry *self, bool only_ready) {
    cli_list names = {0};
    if (self->options->repository && !only_ready)
        srv_list_folders(self->options->repository, &names);
    json_t *rows = json_array();
    pthread_mutex_lock(&self->lock);
    for (const entry *model = self->entries; model; model = model->next) {
        const bool is_gone = self->options->repository && !has_name(names, model->name);
        if (model->state != UNLOADED || !is_gone) list_entry(model, only_ready, rows);
    }
    for (size_t i = 0; i < names.count; i++)
        if (!find(self, names.items[i]))
            json_array_append_new(rows, index_row(names.items[i], "UNAVAILABLE", "unloaded"));
    pthread_mutex_unlock(&self->lock);
    cli_free_words(&names);
    return rows;
}
