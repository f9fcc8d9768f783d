#include "server/config/config.h"

#include <limits.h>
#include <string.h>

#include "cli/memory.h"
#include "server/protocol/datatype.h"
#include "server/server.h"

static const int64_t LONGEST_US = INT64_C(1) << 50;

bool srv_is_plain_name(const char *name) {
    for (const char *at = name; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\x7f' || *at == '/' || *at == '\\') return false;
    return *name && *name != '.' && strlen(name) <= NAME_MAX;
}

static const char *read_file_name(const srv_message *message, const char *field) {
    const char *name = srv_text_of(message, field);
    if (!name || srv_is_plain_name(name)) return name;
    srv_reject(message, field, "must be a file's name, with no folder and no leading dot");
    return NULL;
}

static tn_shape read_shape(const srv_message *message, const char *field) {
    const srv_numbers dims = srv_numbers_of(message, field, -1, INT32_MAX);
    if (dims.count > TN_MAX_RANK) srv_reject(message, field, "is over rank %d", TN_MAX_RANK);
    tn_shape shape = {.rank = dims.count > TN_MAX_RANK ? 0 : (int32_t)dims.count};
    for (int32_t axis = 0; axis < shape.rank; axis++) shape.dims[axis] = dims.items[axis];
    free(dims.items);
    return shape;
}

static tn_dtype read_type(const srv_message *tensor) {
    static const char prefix[] = "TYPE_";
    const char *name = srv_text_of(tensor, "data_type");
    if (!name) return TN_DTYPE_NONE;
    const bool has_prefix = strncmp(name, prefix, strlen(prefix)) == 0;
    const tn_dtype dtype = has_prefix ? srv_datatype_of(name + strlen(prefix)) : TN_DTYPE_NONE;
    if (!dtype) srv_reject(tensor, "data_type", "is %.64s, which Tenon does not have", name);
    return dtype;
}

static srv_tensor_config read_tensor(const srv_message *message) {
    srv_tensor_config tensor = {.name = srv_text_of(message, "name"),
                                .format = srv_text_of(message, "format"),
                                .label_file = read_file_name(message, "label_filename"),
                                .dtype = read_type(message),
                                .dims = read_shape(message, "dims"),
                                .reshape.rank = -1};
    srv_choice_of(message, "format", "FORMAT_NONE|FORMAT_NHWC|FORMAT_NCHW");
    if (!tensor.name) srv_reject(message, "name", "is missing");
    if (tensor.dims.rank == 0) tensor.dims.rank = -1;
    const srv_message reshape = srv_message_of(message, "reshape");
    if (reshape.fields) tensor.reshape = read_shape(&reshape, "shape");
    if (reshape.fields && tensor.dims.rank < 0) srv_reject(message, "reshape", "needs 'dims'");
    srv_ignore_others(&reshape, "shape");
    srv_ignore_others(message, "name|format|label_filename|data_type|dims|reshape");
    return tensor;
}

const srv_tensor_config *srv_config_tensor(srv_tensor_configs tensors, const char *name) {
    for (size_t i = 0; i < tensors.count; i++)
        if (strcmp(tensors.items[i].name, name) == 0) return &tensors.items[i];
    return NULL;
}

static srv_tensor_configs read_tensors(const srv_message *model, const char *field) {
    const size_t count = srv_count_of(model, field);
    srv_tensor_configs tensors = {cli_allocate(count, sizeof *tensors.items), 0};
    while (tensors.count < count) {
        const srv_message message = srv_message_at(model, field, tensors.count);
        const srv_tensor_config tensor = read_tensor(&message);
        if (model->reading->status != TN_OK) break;
        if (srv_config_tensor(tensors, tensor.name))
            srv_reject(model, field, "lists '%.200s' twice", tensor.name);
        tensors.items[tensors.count++] = tensor;
    }
    return tensors;
}

static void read_groups(const srv_message *model, srv_config *config) {
    config->group_count = srv_count_of(model, "instance_group");
    config->groups = cli_allocate(config->group_count, sizeof *config->groups);
    for (size_t i = 0; i < config->group_count; i++) {
        const srv_message message = srv_message_at(model, "instance_group", i);
        srv_group *group = &config->groups[i];
        group->kind = srv_choice_of(&message, "kind", "KIND_AUTO|KIND_GPU|KIND_CPU");
        group->count = srv_number_of(&message, "count", SRV_MOST_INSTANCES, 0);
        group->gpus = srv_numbers_of(&message, "gpus", 0, 1023);
        if (group->kind == SRV_KIND_CPU && group->gpus.count > 0)
            srv_reject(&message, "gpus", "does not go with KIND_CPU");
        srv_ignore_others(&message, "name|kind|count|gpus");
    }
}

static void read_queue_policy(const srv_message *policy, srv_batching *batching) {
    batching->queue_limit = srv_number_of(policy, "max_queue_size", UINT32_MAX, 0);
    batching->timeout_us = srv_number_of(policy, "default_timeout_microseconds", LONGEST_US, 0);
    batching->delays_late_requests = srv_choice_of(policy, "timeout_action", "REJECT|DELAY");
    batching->lets_requests_set_timeout = srv_flag_of(policy, "allow_timeout_override");
    srv_ignore_others(policy, "max_queue_size|default_timeout_microseconds|timeout_action|"
                              "allow_timeout_override");
}

static void read_batching(const srv_message *message, srv_batching *batching) {
    batching->is_on = message->fields != NULL;
    batching->preferred_sizes = srv_numbers_of(message, "preferred_batch_size", 1, SRV_MOST_ROWS);
    batching->delay_us = srv_number_of(message, "max_queue_delay_microseconds", LONGEST_US, -1);
    batching->keeps_order = srv_flag_of(message, "preserve_ordering");
    batching->level_count = srv_number_of(message, "priority_levels", INT32_MAX, 0);
    batching->usual_level =
        srv_number_of(message, "default_priority_level", batching->level_count, 0);
    if (batching->level_count > 0 && batching->usual_level == 0)
        srv_reject(message, "priority_levels", "needs a 'default_priority_level' of 1 or more");
    const srv_message policy = srv_message_of(message, "default_queue_policy");
    read_queue_policy(&policy, batching);
    srv_ignore_others(message, "preferred_batch_size|max_queue_delay_microseconds|"
                               "preserve_ordering|priority_levels|default_priority_level|"
                               "default_queue_policy");
}

static void read_version_policy(const srv_message *model, srv_config *config) {
    const srv_message policy = srv_message_of(model, "version_policy"),
                      latest = srv_message_of(&policy, "latest"),
                      all = srv_message_of(&policy, "all"),
                      specific = srv_message_of(&policy, "specific");
    if (!!latest.fields + !!all.fields + !!specific.fields > 1)
        srv_reject(model, "version_policy", "takes one of latest, all and specific");
    config->versions = srv_numbers_of(&specific, "versions", 1, INT64_MAX);
    config->latest_count = all.fields        ? INT64_MAX
                           : specific.fields ? 0
                                             : srv_number_of(&latest, "num_versions", INT32_MAX, 1);
    srv_ignore_others(&policy, "latest|all|specific");
    srv_ignore_others(&latest, "num_versions");
    srv_ignore_others(&specific, "versions");
}

static void add_parameter(const srv_message *holder, const char *field, const char *key,
                          json_t *parameters) {
    const srv_message value = srv_message_of(holder, field);
    const char *text = srv_text_of(&value, "string_value");
    if (key) json_object_set_new(parameters, key, json_string(text ? text : ""));
    else srv_reject(holder, "key", "is missing");
}

// A map is a list of keys and values in text, and an object in JSON.
static void read_parameters(const srv_message *model, json_t *parameters) {
    for (size_t i = 0; i < srv_count_of(model, "parameters"); i++) {
        const srv_message entry = srv_message_at(model, "parameters", i);
        if (json_is_string(json_object_get(entry.fields, "key"))) {
            add_parameter(&entry, "value", srv_text_of(&entry, "key"), parameters);
            continue;
        }
        const char *key;
        json_t *value;
        json_object_foreach(entry.fields, key, value) add_parameter(&entry, key, key, parameters);
    }
}

// To ignore one of these would be to give wrong answers.
static void refuse_other_kinds(const srv_message *model) {
    static const char *const fields[] = {"sequence_batching", "ensemble_scheduling", "batch_input",
                                         "batch_output"};
    for (size_t i = 0; i < CLI_COUNT(fields); i++)
        if (srv_count_of(model, fields[i]) > 0) srv_reject(model, fields[i], "is not supported");
    const srv_message policy = srv_message_of(model, "model_transaction_policy");
    if (srv_flag_of(&policy, "decoupled")) srv_reject(&policy, "decoupled", "is not supported");
    srv_choice_of(model, "platform", "tenon|onnxruntime_onnx|tensorrt_plan");
    srv_choice_of(model, "backend", "tenon|onnxruntime|tensorrt");
}

tn_status srv_config_read(json_t *tree, srv_config *out) {
    *out = (srv_config){.tree = tree, .parameters = json_object(), .ignored = json_object()};
    if (!json_is_object(tree)) return cli_fail(TN_INVALID_ARGUMENT, "it must be a JSON object");
    srv_reading reading = {.ignored = out->ignored};
    const srv_message model = {&reading, tree, ""};
    refuse_other_kinds(&model);
    out->name = srv_text_of(&model, "name");
    out->model_file = read_file_name(&model, "default_model_filename");
    out->inputs = read_tensors(&model, "input");
    out->outputs = read_tensors(&model, "output");
    const bool lists_tensors = out->inputs.count + out->outputs.count > 0;
    out->max_batch_size =
        srv_number_of(&model, "max_batch_size", SRV_MOST_ROWS, lists_tensors ? 0 : -1);
    read_groups(&model, out);
    const srv_message batching = srv_message_of(&model, "dynamic_batching");
    read_batching(&batching, &out->batching);
    read_version_policy(&model, out);
    read_parameters(&model, out->parameters);
    srv_ignore_others(&model, "name|platform|backend|default_model_filename|input|output|"
                              "max_batch_size|instance_group|dynamic_batching|version_policy|"
                              "parameters|model_transaction_policy");
    return reading.status;
}

void srv_config_release(srv_config *config) {
    for (size_t i = 0; i < config->group_count; i++) free(config->groups[i].gpus.items);
    free(config->groups);
    free(config->inputs.items);
    free(config->outputs.items);
    free(config->batching.preferred_sizes.items);
    free(config->versions.items);
    json_decref(config->tree);
    json_decref(config->parameters);
    json_decref(config->ignored);
    *config = (srv_config){0};
}
