#include "server/models/version.h"

#include <string.h>

#include "cli/description.h"
#include "cli/inference.h"
#include "cli/memory.h"
#include "cli/recipe/utf16.h"
#include "server/models/engines.h"
#include "server/protocol/number.h"
#include "server/status.h"

enum { USUAL_IMAGE_BATCH = 8, USUAL_CPU_BATCH = 4, MOST_THREADS = 1024 };

static const char VISION_PREFIX[] = "vision.";

static tn_status read_choice(const char *choices, const char *value, int32_t *out) {
    *out = cli_find_choice(choices, value);
    return *out >= 0 ? TN_OK : SRV_INVALID("it takes %s, not '%.64s'", choices, value);
}

// No parameter names a file, since a config may come from a client.
static tn_status read_parameter(srv_version *version, const char *key, const char *value,
                                cli_model_options *build, int32_t *overlaps) {
    if (strncmp(key, VISION_PREFIX, strlen(VISION_PREFIX)) == 0)
        return cli_recipe_add(&version->recipe, key + strlen(VISION_PREFIX), value);
    if (strcmp(key, "precision") == 0)
        return read_choice(cli_precision_names, value, &build->precision);
    if (strcmp(key, "overlap") == 0) return read_choice("false|true", value, overlaps);
    if (strcmp(key, "threads") == 0) {
        build->threads = srv_read_count(value);
        const bool is_valid = build->threads >= 0 && build->threads <= MOST_THREADS;
        return is_valid ? TN_OK : SRV_INVALID("it takes a number from 0 to %d", MOST_THREADS);
    }
    char *path = cli_format("parameters.%s", key);
    json_object_set_new(version->config.ignored, path, json_true());
    free(path);
    return TN_OK;
}

static tn_status read_parameters(srv_version *version, cli_model_options *build,
                                 int32_t *overlaps) {
    const char *key;
    json_t *value;
    json_object_foreach(version->config.parameters, key, value) {
        if (read_parameter(version, key, json_string_value(value), build, overlaps) != TN_OK)
            return SRV_INVALID("the parameter '%s': %s", key, cli_error());
    }
    return TN_OK;
}

static void split_lines(cli_bytes file, cli_list *lines) {
    for (const char *text = file.data + cli_mark_size(file.data, file.size); *text;) {
        const size_t length = strcspn(text, "\r\n");
        size_t kept = length;
        while (kept > 0 && strchr(" \t", text[kept - 1])) kept--;
        cli_append(lines, cli_format("%.*s", (int)kept, text));
        text += length + (text[length] == '\r');
        text += *text == '\n';
    }
}

// `*names` is the text of the first file; free it.
static tn_status read_labels(srv_version *version, const srv_source *source, char **names) {
    for (size_t i = 0; i < version->signature.outputs.count; i++) {
        srv_port *output = &version->signature.outputs.items[i];
        if (!output->label_file) continue;
        cli_bytes text;
        const tn_status status = srv_source_read(source, output->label_file, &text);
        if (status == TN_OK) {
            cli_convert_utf16(&text);
            split_lines(text, &output->labels);
        }
        if (*names) free(text.data);
        else *names = text.data;
        CLI_TRY(status);
    }
    return TN_OK;
}

static tn_status try_vision(srv_version *version, const char *class_names) {
    const srv_ports inputs = version->signature.inputs;
    const tn_engine *engine = version->places[0].engine;
    if (inputs.count != 1 || cli_engine_input(engine, 0).shape.rank != 4)
        return SRV_INVALID("it does not have one input of rank 4");
    cli_recipe *recipe = &version->recipe;
    CLI_TRY(cli_recipe_add(recipe, "class-names", class_names));
    if (version->signature.max_batch_size > USUAL_IMAGE_BATCH) {
        char text[8];
        snprintf(text, sizeof text, "%d", USUAL_IMAGE_BATCH);
        CLI_TRY(cli_recipe_add(recipe, "batch", text));
    }
    tn_vision *vision;
    CLI_CALL(tn_vision_create(version->places[0].engine, recipe->options, recipe->count, &vision));
    version->vision_task = cli_task_name(tn_vision_get_info(vision)->task);
    tn_vision_destroy(vision);
    return TN_OK;
}

// A model that does not show how to read images still serves tensors, unless it was told how.
static tn_status find_vision(srv_version *version, const srv_source *source) {
    const bool was_told = version->recipe.count > 0;
    char *class_names = NULL;
    tn_status status = read_labels(version, source, &class_names);
    if (status == TN_OK && try_vision(version, class_names) != TN_OK) {
        version->vision_problem = cli_format("%s", cli_error());
        if (was_told) status = TN_INVALID_ARGUMENT;
    }
    free(class_names);
    return status;
}

static void complete_batching(srv_version *version, const srv_options *options) {
    srv_batching *rules = &version->config.batching;
    const int64_t most = version->signature.max_batch_size;
    if (version->config.max_batch_size < 0 && !rules->is_on) {
        rules->is_on = most > 1;
        rules->lets_requests_set_timeout = true;
        // A CPU gains little from larger batches, whose answers all wait for the last.
        if (version->places[0].backend == TN_BACKEND_CPU && most > USUAL_CPU_BATCH &&
            options->queue_delay_us == 0)
            srv_add_number(&rules->preferred_sizes, USUAL_CPU_BATCH);
    }
    if (rules->delay_us < 0) rules->delay_us = options->queue_delay_us;
    if (!rules->is_on || most == 0) rules->delay_us = 0;
    if (rules->queue_limit == 0) rules->queue_limit = options->queue_limit;
}

// Whether nothing in it lets the data decide how much work there is.
static bool is_predictable(const tn_engine *engine) {
    json_t *description = NULL, *layer;
    bool is_plain = cli_describe_plan(tn_engine_plan(engine), &description) == TN_OK;
    size_t i;
    json_array_foreach(json_object_get(description, "Layers"), i, layer) {
        is_plain &= cli_find_choice("read|if|loop|custom", cli_field(layer, "LayerType")) < 0;
    }
    json_decref(description);
    return is_plain;
}

static tn_status start(srv_version *version, const srv_options *options, bool overlaps) {
    size_t count = 0;
    for (size_t i = 0; i < version->place_count; i++)
        count += (size_t)version->places[i].instance_count;
    srv_instance *next = version->instances = cli_allocate(count, sizeof *version->instances);
    for (srv_place *place = version->places; place < version->places + version->place_count;
         place++)
        for (int64_t i = 0; i < place->instance_count; i++)
            *next++ = (srv_instance){.engine = place->engine,
                                     .signature = &version->signature,
                                     .recipe = &version->recipe,
                                     .overlaps = overlaps || place->backend != TN_BACKEND_CPU,
                                     .turn = PTHREAD_MUTEX_INITIALIZER};
    const srv_scheduler_setup setup = {
        .queue = {.rules = version->config.batching,
                  .max_batch_size = version->signature.max_batch_size,
                  .input_count = version->signature.inputs.count,
                  .longest_wait_ms = options->request_seconds * 1e3},
        .instances = version->instances,
        .instance_count = count,
        .tally = &version->tally,
        .is_predictable = is_predictable(version->places[0].engine)};
    return srv_scheduler_create(&setup, &version->scheduler);
}

tn_status srv_version_load(const srv_source *source, int64_t number, const srv_options *options,
                           srv_version **out) {
    srv_version *version = *out = cli_allocate(1, sizeof *version);
    *version = (srv_version){.name = cli_format("%s", source->name),
                             .number = number,
                             .tally.lock = PTHREAD_MUTEX_INITIALIZER};
    cli_model_options build = options->model;
    int32_t overlaps = false;
    CLI_TRY(srv_source_config(source, &version->config));
    if (source->file) CLI_TRY(cli_recipe_from_options(&options->recipe, &version->recipe));
    CLI_TRY(read_parameters(version, &build, &overlaps));
    build.vision_options = version->recipe.options;
    build.vision_option_count = version->recipe.count;
    CLI_TRY(srv_make_engines(version, source, options, &build));
    CLI_TRY(find_vision(version, source));
    complete_batching(version, options);
    return start(version, options, overlaps);
}

void srv_version_destroy(srv_version *version) {
    srv_scheduler_destroy(version->scheduler);
    srv_signature_release(&version->signature);
    for (size_t i = 0; i < version->place_count; i++) tn_engine_destroy(version->places[i].engine);
    srv_tally_release(&version->tally);
    cli_recipe_release(&version->recipe);
    srv_config_release(&version->config);
    free(version->instances);
    free(version->places);
    free(version->vision_problem);
    free(version->name);
    free(version);
}
