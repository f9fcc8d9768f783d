#include "profile.h"

#include <math.h>

#include "memory.h"

static cli_layer_profile *find_layer(const cli_profile *profile, const char *name) {
    const json_t *position = json_object_get(profile->positions, name);
    return position ? &profile->layers[json_integer_value(position)] : NULL;
}

static cli_layer_profile *add_layer(cli_profile *profile, const char *name) {
    json_object_set_new_nocheck(profile->positions, name,
                                json_integer((json_int_t)profile->layer_count));
    profile->layers = cli_grow(profile->layers, profile->layer_count, sizeof *profile->layers);
    cli_layer_profile *layer = &profile->layers[profile->layer_count++];
    *layer = (cli_layer_profile){.name = cli_format("%s", name), .kernel = ""};
    return layer;
}

// A layer in a branch or a loop may run any number of times in one inference.
static void pad_runs(cli_layer_profile *layer, size_t count) {
    while (layer->runs.count < count) cli_series_add(&layer->runs, 0);
}

static tn_status on_layer(void *user, const char *name, size_t length, float milliseconds) {
    (void)length;
    cli_profile *profile = user;
    cli_layer_profile *layer = find_layer(profile, name);
    if (!layer) layer = add_layer(profile, name);
    pad_runs(layer, profile->run_count + 1);
    layer->runs.values[profile->run_count] += (double)milliseconds;
    return TN_OK;
}

tn_status cli_profile_run(cli_profile *profile, cli_session *session, int64_t runs) {
    if (!profile->positions) profile->positions = json_object();
    tn_callback *profiler;
    CLI_CALL(tn_profiler_create(on_layer, profile, &profiler));
    tn_status status = cli_library(tn_context_set_profiler(session->context, profiler));
    for (int64_t i = 0; i < runs && status == TN_OK; i++) {
        status = cli_session_enqueue(session);
        profile->run_count++;
    }
    tn_context_set_profiler(session->context, NULL);
    tn_callback_release(profiler);
    return status == TN_OK ? cli_session_wait(session) : status;
}

static void summarise(cli_layer_profile *layer) {
    cli_series copy = {0};
    for (size_t i = 0; i < layer->runs.count; i++) cli_series_add(&copy, layer->runs.values[i]);
    layer->ms = cli_summarise(copy);
    free(copy.values);
}

tn_status cli_profile_finish(cli_profile *profile, cli_session *session) {
    for (size_t i = 0; i < profile->layer_count; i++) {
        pad_runs(&profile->layers[i], profile->run_count);
        summarise(&profile->layers[i]);
    }
    CLI_TRY(cli_describe_context(session->context, &profile->description));
    const json_t *described = json_object_get(profile->description, "Layers");
    for (size_t i = 0; i < json_array_size(described); i++) {
        const json_t *facts = json_array_get(described, i);
        cli_layer_profile *layer = find_layer(profile, cli_field(facts, "Name"));
        if (!layer) continue;
        layer->kernel = cli_field(facts, "TacticName");
        layer->flops += fmax(cli_figure(facts, "Flops"), 0);
        layer->bytes += fmax(cli_figure(facts, "Bytes"), 0);
    }
    return TN_OK;
}

void cli_profile_release(cli_profile *profile) {
    for (size_t i = 0; i < profile->layer_count; i++) {
        free(profile->layers[i].name);
        free(profile->layers[i].runs.values);
    }
    free(profile->layers);
    json_decref(profile->positions);
    json_decref(profile->description);
    *profile = (cli_profile){0};
}

static json_t *trace_event(const char *name, const char *kernel, double start_ms, double ms) {
    return json_pack("{so ss si si sf sf s{ss}}", "name", cli_json_text(name), "ph", "X", "pid", 0,
                     "tid", 0, "ts", 1e3 * start_ms, "dur", 1e3 * ms, "args", "kernel", kernel);
}

tn_status cli_profile_save_trace(const cli_profile *profile, const char *path) {
    json_t *events = json_array();
    double clock = 0;
    for (size_t run = 0; run < profile->run_count; run++)
        for (size_t i = 0; i < profile->layer_count; i++) {
            const cli_layer_profile *layer = &profile->layers[i];
            const double ms = layer->runs.values[run];
            json_array_append_new(events, trace_event(layer->name, layer->kernel, clock, ms));
            clock += ms;
        }
    return cli_json_save(path, json_pack("{so}", "traceEvents", events));
}
