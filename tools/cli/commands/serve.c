#include <string.h>

#include "commands.h"
#include "files.h"
#include "memory.h"
#include "server/server.h"

static tn_status check_options(const srv_options *given) {
    if ((given->repository != NULL) == (given->model_file != NULL))
        return cli_fail(TN_INVALID_ARGUMENT,
                        "usage: tenon serve MODEL, or tenon serve --model-repository DIR");
    if (!given->certificate_file != !given->key_file)
        return cli_fail(TN_INVALID_ARGUMENT, "give --tls-cert and --tls-key together");
    if (given->first_models.count > 0 && given->control_mode != SRV_CONTROL_EXPLICIT)
        return cli_fail(TN_INVALID_ARGUMENT, "--load-model needs --model-control-mode explicit");
    for (size_t i = 0; i < given->allowed_hosts.count; i++)
        if (strpbrk(given->allowed_hosts.items[i], ":/, "))
            return cli_fail(TN_INVALID_ARGUMENT,
                            "--allowed-host takes one name, with no scheme or port, not '%s'",
                            given->allowed_hosts.items[i]);
    if (given->buffer_limit < given->body_limit)
        return cli_fail(TN_INVALID_ARGUMENT, "--max-buffered is below --http-max-input-size");
    if (given->model_file && given->control_mode == SRV_CONTROL_POLL)
        return cli_fail(TN_INVALID_ARGUMENT, "--model-control-mode poll needs --model-repository");
    if (given->model_file) return TN_OK;
    cli_recipe recipe;
    const tn_status status = cli_recipe_from_options(&given->recipe, &recipe);
    const bool is_for_one = recipe.count > 0 || given->model_name || given->model.shapes.count > 0;
    cli_recipe_release(&recipe);
    if (status != TN_OK || !is_for_one) return status;
    return cli_fail(TN_INVALID_ARGUMENT, "--model-name, --shape and the vision options are for "
                                         "one MODEL; a repository's models have config.pbtxt");
}

// The file's name, without its extension. Free it.
static char *name_of(const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return cli_format("%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

static tn_status run_serve(const void *parsed, cli_list operands) {
    srv_options options = *(const srv_options *)parsed;
    if (operands.count > 0) options.model_file = operands.items[0];
    if (options.model_file && !options.repository && cli_is_folder(options.model_file)) {
        options.repository = options.model_file;
        options.model_file = NULL;
    }
    CLI_TRY(check_options(&options));
    char *name = options.model_file ? name_of(options.model_file) : NULL;
    if (!options.model_name) options.model_name = name;
    const tn_status status = srv_serve(&options);
    free(name);
    return status;
}

#define FIELD(name) offsetof(srv_options, name)

static const cli_option model_options[] = {
    {"model-repository", CLI_TEXT, FIELD(repository), "DIR",
     .help = "A folder for each model, with NAME/1/model.onnx or model.plan, and optionally "
             "NAME/config.pbtxt",
     .aliases = "model-store"},
    {"model-name", CLI_TEXT, FIELD(model_name), "NAME",
     .help = "What clients call MODEL (default: its file's name, without the extension)"},
    {"model-control-mode", CLI_CHOICE, FIELD(control_mode), "none|explicit|poll",
     .help = "Load every model once (the default); let clients load and unload them; or follow "
             "changes to the repository"},
    {"load-model", CLI_LIST, FIELD(first_models), "NAME",
     .help = "In the explicit mode, load this model at the start; * is all"},
    {"repository-poll-secs", CLI_NUMBER, FIELD(poll_seconds), "S",
     "How often to look for changes (default 5)", .least = 0.1, .most = 86400},
    {"strict-readiness", CLI_CHOICE, FIELD(is_strictly_ready), "false|true",
     .help = "Whether a model that failed to load makes the server unready (default true)"},
    {"max-batch-size", CLI_INTEGER, FIELD(max_batch_size), "N",
     "For a model whose first dimension is dynamic, and whose config does not say (default 32; 0 "
     "for no batches)",
     .most = SRV_MOST_ROWS},
    {"max-queue-delay", CLI_INTEGER, FIELD(queue_delay_us), "MICROSECONDS",
     "How long a request may wait for a fuller batch, if the config does not say (default 0)",
     .most = 1e12},
    {"instances", CLI_INTEGER, FIELD(instance_count), "N",
     "Batches that run at once on each device, if the config does not say (default 1 on a GPU, 2 "
     "on the CPU)",
     .least = 1, .most = SRV_MOST_INSTANCES},
    {0},
};

static const cli_option network_options[] = {
    {"http-address", CLI_TEXT, FIELD(address), "ADDRESS",
     .help = "Where to listen (default 127.0.0.1, this machine only; 0.0.0.0 is everywhere)"},
    {"http-port", CLI_INTEGER, FIELD(http_port), "N", "The port (default 8000; 0 for any free one)",
     .most = 65535},
    {"metrics-port", CLI_INTEGER, FIELD(metrics_port), "N",
     "A second port, for /metrics alone (default 8002, or none if --http-port is given)",
     .most = 65535},
    {"http-thread-count", CLI_INTEGER, FIELD(loop_count), "N",
     "Threads that serve connections (default: one for each core, up to 8)", .least = 1,
     .most = 256},
    {"token-file", CLI_TEXT, FIELD(token_file), "FILE",
     .help = "Ask clients for the bearer token that this file holds"},
    {"allowed-host", CLI_LIST, FIELD(allowed_hosts), "NAME",
     .help = "Answer to this name, such as a proxy's, besides localhost and addresses; * is any "
             "(the default, unless on loopback with no token)"},
    {"tls-cert", CLI_TEXT, FIELD(certificate_file), "FILE",
     .help = "Serve HTTPS, with this chain of certificates in PEM"},
    {"tls-key", CLI_TEXT, FIELD(key_file), "FILE", .help = "Its private key, in PEM"},
    {0},
};

static const cli_option limit_options[] = {
    {"http-max-input-size", CLI_INTEGER, FIELD(body_limit), "BYTES",
     "The largest body, before and after decompression (default 67108864)", .least = 1,
     .most = 1e12},
    {"max-buffered", CLI_INTEGER, FIELD(buffer_limit), "BYTES",
     "All requests and replies in memory together (default 2147483648)", .least = 1, .most = 1e15},
    {"max-pixels", CLI_INTEGER, FIELD(pixel_limit), "N", "The largest image (default 67108864)",
     .least = 1, .most = TN_VISION_MAX_PIXELS},
    {"max-connections", CLI_INTEGER, FIELD(connection_limit), "N",
     "Connections at once (default 4096)", .least = 1, .most = 1e6},
    {"max-queue-size", CLI_INTEGER, FIELD(queue_limit), "N",
     "Requests that may wait for a model, if its config does not say (default 1024)", .least = 1,
     .most = 1e6},
    {"request-timeout", CLI_NUMBER, FIELD(request_seconds), "S",
     "How long a request may wait, if the config does not say, and then how long it may loop "
     "(default 60)",
     .least = 0.001, .most = 1e6},
    {"client-timeout", CLI_NUMBER, FIELD(client_seconds), "S",
     "How long a client may idle, or lag behind 16 kB a second (default 60)", .least = 0.1,
     .most = 1e6},
    {"exit-timeout-secs", CLI_NUMBER, FIELD(exit_seconds), "S",
     "How long to go on with requests after a signal (default 30)", .most = 1e6},
    {0},
};

const cli_command cli_serve_command = {
    .name = "serve",
    .operands = "[MODEL]",
    .most_operands = 1,
    .summary = "Serve models over HTTP, to Triton's and KServe's clients",
    .description =
        "Serves one MODEL, or a repository of them, by the KServe v2 protocol. Requests that wait "
        "are joined into batches. A vision model also takes images, and a page at / shows the "
        "models and their load. Without --device, a model runs on every GPU.\n\n"
        "SIGTERM or Ctrl-C stops it once the requests that have begun are answered.",
    .groups = {{"Models", model_options, 0},
               {"Network", network_options, 0},
               {"Limits", limit_options, 0},
               {"Reading images, for one MODEL", cli_recipe_table, FIELD(recipe)},
               {"Tiles, batches and other detectors", cli_recipe_extension_table, FIELD(recipe)},
               CLI_MODEL_GROUPS(srv_options, model)},
    .settings_size = sizeof(srv_options),
    .defaults = &(const srv_options){.poll_seconds = 5,
                                     .is_strictly_ready = true,
                                     .address = "127.0.0.1",
                                     .http_port = -1,
                                     .metrics_port = -1,
                                     .body_limit = 64 << 20,
                                     .buffer_limit = INT64_C(2) << 30,
                                     .connection_limit = 4096,
                                     .pixel_limit = 1 << 26,
                                     .client_seconds = 60,
                                     .request_seconds = 60,
                                     .exit_seconds = 30,
                                     .max_batch_size = 32,
                                     .queue_limit = 1024,
                                     .model.device = -1},
    .run = run_serve,
};
