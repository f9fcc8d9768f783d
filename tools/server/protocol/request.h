// An inference request, read and checked against a model's signature.
#ifndef TENON_SERVER_PROTOCOL_REQUEST_H
#define TENON_SERVER_PROTOCOL_REQUEST_H

#include "cli/tensor.h"
#include "server/config/signature.h"
#include "server/protocol/outline.h"

// The header that tells where a body's JSON ends and its binary tensors begin.
#define SRV_JSON_LENGTH "Inference-Header-Content-Length"

typedef struct srv_asked_output {
    size_t port;
    bool is_binary;
    int64_t class_count; // above 0: only so many of the best classes are wanted
} srv_asked_output;

typedef struct srv_request {
    json_t *id; // a string, or null
    // One for each port, in the model's shape. Binary data stays in the body, and is not aligned.
    tn_host_tensor *inputs;
    cli_tensor *converted; // holds the data that came as JSON
    size_t input_count;
    srv_asked_output *outputs;
    size_t output_count;
    int64_t rows; // 1 where there is no batch
    int64_t priority, timeout_us;
} srv_request;

// `json_length` is the header's value, or null. Release `out` in either case.
tn_status srv_request_read(const srv_signature *signature, const char *body, size_t size,
                           const char *json_length, srv_outline_memo *memo, srv_request *out);
void srv_request_release(srv_request *request);

#endif
