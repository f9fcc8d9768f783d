// The part of Triton's ModelConfig that the server honours.
#ifndef TENON_SERVER_CONFIG_CONFIG_H
#define TENON_SERVER_CONFIG_CONFIG_H

#include "server/config/fields.h"

// What is not given is null, TN_DTYPE_NONE or of rank -1. Shapes leave out the batch.
typedef struct srv_tensor_config {
    const char *name, *format, *label_file;
    tn_dtype dtype;
    tn_shape dims, reshape;
} srv_tensor_config;

typedef struct srv_tensor_configs {
    srv_tensor_config *items;
    size_t count;
} srv_tensor_configs;

// In the order of Triton's enum.
enum { SRV_KIND_AUTO, SRV_KIND_GPU, SRV_KIND_CPU };

typedef struct srv_group {
    int32_t kind;
    int64_t count; // on each device; 0 if not given
    srv_numbers gpus;
} srv_group;

typedef struct srv_batching {
    bool is_on;
    srv_numbers preferred_sizes;
    int64_t delay_us; // -1 if not given
    bool keeps_order;
    int64_t level_count, usual_level;
    int64_t queue_limit, timeout_us;
    bool delays_late_requests, lets_requests_set_timeout;
} srv_batching;

typedef struct srv_config {
    json_t *tree; // holds the strings
    const char *name, *model_file;
    int64_t max_batch_size; // -1 if it is to be derived from the model
    srv_tensor_configs inputs, outputs;
    srv_group *groups;
    size_t group_count;
    srv_batching batching;

    int64_t latest_count; // of the versions to serve; 0 for those of `versions`
    srv_numbers versions;

    json_t *parameters; // an object of strings
    json_t *ignored;    // its keys name the fields that are not honoured
} srv_config;

// Takes over `tree`, which is the message as JSON or from srv_read_pbtxt. Release `out` in either
// case.
tn_status srv_config_read(json_t *tree, srv_config *out);
void srv_config_release(srv_config *config);

// Null if the config does not list it.
const srv_tensor_config *srv_config_tensor(srv_tensor_configs tensors, const char *name);

// Whether it names something in a folder, and cannot lead out of it.
bool srv_is_plain_name(const char *name);

#endif
