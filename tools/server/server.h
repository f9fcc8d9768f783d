// The inference server: KServe v2 over HTTP, as Triton's clients use it.
//
//   http/      sockets, event loops and connections; a request and its reply are an *exchange*
//   routes/    what each path does
//   protocol/  the bytes of requests, responses and metrics
//   models/    the repository, and the versions that are loaded from it
//   config/    config.pbtxt, and the signature that it and the engine give a model
//   run/       the queue, batching, and the lanes that run an engine
#ifndef TENON_SERVER_SERVER_H
#define TENON_SERVER_SERVER_H

#include "cli/recipe/recipe.h"

// In the order of --model-control-mode's words.
enum { SRV_CONTROL_NONE, SRV_CONTROL_EXPLICIT, SRV_CONTROL_POLL };

enum { SRV_HTTP_PORT = 8000, SRV_METRICS_PORT = 8002 };
enum { SRV_MOST_ROWS = 1 << 20, SRV_MOST_INSTANCES = 256 };

typedef struct srv_options {
    const char *repository;
    const char *model_file, *model_name; // in place of a repository
    int32_t control_mode;
    cli_list first_models;
    double poll_seconds;
    int32_t is_strictly_ready;

    const char *address;
    int64_t http_port, metrics_port; // -1 where not given
    int64_t loop_count;
    const char *token_file, *certificate_file, *key_file;
    cli_list allowed_hosts;

    int64_t body_limit, buffer_limit, connection_limit, pixel_limit;
    double client_seconds, request_seconds, exit_seconds;

    // For what a model's config leaves open.
    int64_t max_batch_size, queue_delay_us, queue_limit, instance_count;
    cli_model_options model;
    cli_recipe_options recipe;
} srv_options;

// Serves until a signal asks it to stop, and then finishes the requests that have begun.
tn_status srv_serve(const srv_options *options);

#endif
