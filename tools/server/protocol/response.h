// The answer to an inference request.
#ifndef TENON_SERVER_PROTOCOL_RESPONSE_H
#define TENON_SERVER_PROTOCOL_RESPONSE_H

#include "server/buffer.h"
#include "server/protocol/request.h"

typedef struct srv_response {
    const char *model_name;
    int64_t model_version;
    const srv_signature *signature;
    const srv_request *request;
    const tn_host_tensor *outputs; // one for each port; those that were asked for are filled
} srv_response;

// `*json_length` is where the binary outputs begin, or 0 if there are none.
tn_status srv_response_write(const srv_response *response, srv_buffer *body, size_t *json_length);

#endif
