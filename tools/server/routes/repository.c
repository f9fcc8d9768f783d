// Listing, loading and unloading models.
#include <string.h>

#include "server/protocol/outline.h"
#include "server/routes/routes.h"

static void release(void *body) {
    json_decref(body);
}

// The body, which may be empty, becomes the exchange's work.
static tn_status read_body(srv_exchange *exchange) {
    CLI_TRY(srv_decode_body(exchange));
    if (exchange->body.size == 0) return TN_OK;
    json_t *body;
    const tn_status status = srv_read_object(exchange->body.data, exchange->body.size, &body);
    exchange->work = body;
    exchange->release_work = release;
    return status;
}

static tn_status list(srv_exchange *exchange) {
    CLI_TRY(read_body(exchange));
    const bool only_ready = json_is_true(json_object_get(exchange->work, "ready"));
    return srv_reply_json(exchange, srv_registry_index(exchange->site->registry, only_ready));
}

tn_status srv_route_index(srv_exchange *exchange) {
    return srv_hand_over(exchange, exchange->site->workers, list);
}

static tn_status read_parameters(json_t *parameters, const char **config, json_t *uploads) {
    static const char file[] = "file:";
    if (parameters && !json_is_object(parameters))
        return SRV_INVALID("'parameters' must be an object");
    const char *key;
    json_t *value;
    json_object_foreach(parameters, key, value) {
        if (!json_is_string(value)) return SRV_INVALID("'%.200s' must be a string", key);
        if (strcmp(key, "config") == 0) *config = json_string_value(value);
        else if (strncmp(key, file, strlen(file)) == 0)
            json_object_set(uploads, key + strlen(file), value);
        else return SRV_INVALID("a load has no parameter '%.200s'", key);
    }
    return *config || json_object_size(uploads) == 0 ? TN_OK : SRV_INVALID("files need a 'config'");
}

static tn_status load(srv_exchange *exchange) {
    CLI_TRY(read_body(exchange));
    const char *config = NULL;
    json_t *uploads = json_object(); // they stay in memory, so their names reach no file
    tn_status status =
        read_parameters(json_object_get(exchange->work, "parameters"), &config, uploads);
    if (status == TN_OK)
        status = srv_registry_load(exchange->site->registry, exchange->model_name, config,
                                   json_object_size(uploads) > 0 ? uploads : NULL);
    json_decref(uploads);
    const bool is_models_fault =
        status == TN_INVALID_MODEL || status == TN_UNSUPPORTED || status == TN_IO_ERROR;
    return is_models_fault || status == CLI_NO_SCALES ? TN_INVALID_ARGUMENT : status;
}

static tn_status unload(srv_exchange *exchange) {
    CLI_TRY(read_body(exchange));
    srv_registry_unload(exchange->site->registry, exchange->model_name);
    return TN_OK;
}

static tn_status control(srv_exchange *exchange, srv_step *step) {
    if (exchange->site->options->control_mode != SRV_CONTROL_EXPLICIT)
        return cli_fail(TN_UNAVAILABLE, "explicit model load / unload is not allowed without "
                                        "--model-control-mode explicit");
    return srv_hand_over(exchange, exchange->site->control, step);
}

tn_status srv_route_load(srv_exchange *exchange) {
    return control(exchange, load);
}

tn_status srv_route_unload(srv_exchange *exchange) {
    return control(exchange, unload);
}
