// A context with its own stream, and its tensors in device and in pinned memory: the way that an
// application which cares for speed runs an engine.
#ifndef TENON_CLI_SESSION_H
#define TENON_CLI_SESSION_H

#include "inference.h"

typedef struct cli_binding {
    tn_host_tensor host; // in pinned memory, in the engine's layout
    size_t host_capacity;
    // On the CPU, the host's own memory. Null for an output whose size depends on data, which the
    // context owns.
    void *device;
} cli_binding;

typedef struct cli_session {
    tn_engine *engine;
    tn_device *device;
    tn_context *context;
    tn_stream *stream;     // null on the CPU, where the caller's thread does the work
    cli_binding *bindings; // the inputs, then the outputs
    size_t input_count, binding_count;
    tn_event *start, *end;
} cli_session;

// Close the session even after a failure.
tn_status cli_session_open(cli_session *session, tn_engine *engine);
void cli_session_close(cli_session *session);

// Allocates for inputs that are as the engine takes them, and uploads them. Call it once.
tn_status cli_session_bind(cli_session *session, const cli_tensor *inputs);

// These three only queue their work.
tn_status cli_session_upload(cli_session *session);
tn_status cli_session_enqueue(cli_session *session);
tn_status cli_session_download(cli_session *session);

tn_status cli_session_wait(cli_session *session);

// Runs `count` inferences back to back, and gives the device's time for each, on average.
tn_status cli_session_time(cli_session *session, int64_t count, double *ms);

#endif
