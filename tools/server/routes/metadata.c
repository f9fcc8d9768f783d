// What the server and its models say of themselves.
#include <inttypes.h>

#include "server/protocol/datatype.h"
#include "server/routes/routes.h"

static const char PLATFORM[] = "tenon";

tn_status srv_route_server(srv_exchange *exchange) {
    json_t *version =
        json_sprintf("%d.%d.%d", TN_VERSION_MAJOR, TN_VERSION_MINOR, TN_VERSION_PATCH);
    return srv_reply_json(exchange,
                          json_pack("{ss so s[ssssssss]}", "name", PLATFORM, "version", version,
                                    "extensions", "binary_tensor_data", "classification",
                                    "model_configuration", "model_repository", "parameters",
                                    "schedule_policy", "statistics", "tenon_vision"));
}

// The protocol has no way to say that a rank is unknown.
static json_t *shape_json(const tn_shape *shape, bool drops_batch) {
    json_t *dims = shape->rank < 0 ? json_pack("[i]", -1) : cli_json_shape(shape);
    if (drops_batch) json_array_remove(dims, 0);
    return dims;
}

static json_t *ports_metadata(srv_ports ports) {
    json_t *list = json_array();
    for (const srv_port *port = ports.items; port < ports.items + ports.count; port++)
        json_array_append_new(list, json_pack("{so ss so}", "name", cli_json_text(port->name),
                                              "datatype", srv_datatype_name(port->dtype), "shape",
                                              shape_json(&port->shape, false)));
    return list;
}

tn_status srv_route_model(srv_exchange *exchange) {
    CLI_TRY(srv_hold_version(exchange));
    const srv_version *version = exchange->version;
    const srv_versions held = srv_registry_hold_all(exchange->site->registry, version->name);
    json_t *numbers = json_array();
    for (size_t i = 0; i < held.count; i++)
        if (!exchange->version_number || held.items[i]->number == version->number)
            json_array_append_new(numbers, json_sprintf("%" PRId64, held.items[i]->number));
    srv_registry_let_all_go(exchange->site->registry, held);
    return srv_reply_json(exchange,
                          json_pack("{so so ss so so}", "name", cli_json_text(version->name),
                                    "versions", numbers, "platform", PLATFORM, "inputs",
                                    ports_metadata(version->signature.inputs), "outputs",
                                    ports_metadata(version->signature.outputs)));
}

static json_t *numbers_json(srv_numbers numbers) {
    json_t *list = json_array();
    for (size_t i = 0; i < numbers.count; i++)
        json_array_append_new(list, json_integer(numbers.items[i]));
    return list;
}

static json_t *ports_config(srv_ports ports, bool is_batched, bool are_inputs) {
    json_t *list = json_array();
    for (const srv_port *port = ports.items; port < ports.items + ports.count; port++) {
        const char *format = port->format ? port->format : "FORMAT_NONE";
        json_t *reshape =
            port->model_shape.rank < 0
                ? NULL
                : json_pack("{so}", "shape", shape_json(&port->model_shape, is_batched));
        json_array_append_new(list, json_pack("{so ss+ ss* so so* ss*}", "name",
                                              cli_json_text(port->name), "data_type", "TYPE_",
                                              srv_datatype_name(port->dtype), "format",
                                              are_inputs ? format : NULL, "dims",
                                              shape_json(&port->shape, is_batched), "reshape",
                                              reshape, "label_filename", port->label_file));
    }
    return list;
}

static json_t *groups_json(const srv_version *version) {
    json_t *list = json_array();
    for (size_t i = 0; i < version->place_count; i++) {
        const srv_place *place = &version->places[i];
        const bool is_cpu = place->backend == TN_BACKEND_CPU;
        json_array_append_new(list,
                              json_pack("{ss sI so}", "kind", is_cpu ? "KIND_CPU" : "KIND_GPU",
                                        "count", (json_int_t)place->instance_count, "gpus",
                                        is_cpu ? json_array() : json_pack("[i]", place->device)));
    }
    return list;
}

// Null if it is off, since the mere presence of the key tells clients that it is on.
static json_t *batching_json(const srv_batching *rules) {
    if (!rules->is_on) return NULL;
    json_t *policy = json_pack(
        "{ss sI sb sI}", "timeout_action", rules->delays_late_requests ? "DELAY" : "REJECT",
        "default_timeout_microseconds", (json_int_t)rules->timeout_us, "allow_timeout_override",
        rules->lets_requests_set_timeout, "max_queue_size", (json_int_t)rules->queue_limit);
    return json_pack("{so sI sb sI sI so}", "preferred_batch_size",
                     numbers_json(rules->preferred_sizes), "max_queue_delay_microseconds",
                     (json_int_t)rules->delay_us, "preserve_ordering", rules->keeps_order,
                     "priority_levels", (json_int_t)rules->level_count, "default_priority_level",
                     (json_int_t)rules->usual_level, "default_queue_policy", policy);
}

static json_t *version_policy_json(const srv_config *config) {
    if (config->latest_count == INT64_MAX) return json_pack("{s{}}", "all");
    if (config->latest_count == 0)
        return json_pack("{s{so}}", "specific", "versions", numbers_json(config->versions));
    return json_pack("{s{sI}}", "latest", "num_versions", (json_int_t)config->latest_count);
}

// "vision.task" is there exactly if the model takes images.
static json_t *parameters_json(const srv_version *version) {
    json_t *parameters = json_object(), *value;
    const char *key;
    json_object_foreach(version->config.parameters, key, value) {
        json_object_set_new(parameters, key,
                            json_pack("{ss}", "string_value", json_string_value(value)));
    }
    if (version->vision_task)
        json_object_set_new(parameters, "vision.task",
                            json_pack("{ss}", "string_value", version->vision_task));
    return parameters;
}

tn_status srv_route_config(srv_exchange *exchange) {
    CLI_TRY(srv_hold_version(exchange));
    const srv_version *version = exchange->version;
    const srv_signature *signature = &version->signature;
    const bool is_batched = signature->max_batch_size > 0;
    // clang-format off
    return srv_reply_json(exchange, json_pack("{so ss ss so sI so so so so* ss* so}",
        "name", cli_json_text(version->name),
        "platform", PLATFORM,
        "backend", PLATFORM,
        "version_policy", version_policy_json(&version->config),
        "max_batch_size", (json_int_t)signature->max_batch_size,
        "input", ports_config(signature->inputs, is_batched, true),
        "output", ports_config(signature->outputs, is_batched, false),
        "instance_group", groups_json(version),
        "dynamic_batching", batching_json(&version->config.batching),
        "default_model_filename", version->config.model_file,
        "parameters", parameters_json(version)));
    // clang-format on
}
