// A model's context and stream, with the memory of its input and the host's view of its outputs.
#ifndef TNV_RUN_SESSION_H
#define TNV_RUN_SESSION_H

#include "recipe/recipe.h"
#include "tenon/context.h"

// Memory of the device, or pinned, that only grows. Zero but for `kind` is an empty one.
typedef struct tnv_buffer {
    tn_memory_kind kind;
    void *data;
    size_t size;
} tnv_buffer;

typedef struct tnv_session {
    tn_device *device;
    bool is_host; // the device is the CPU, so nothing needs copying
    tn_context *context;
    tn_stream *stream;
    const char *input_name;
    tn_shape input_shape; // of the latest run
    tnv_buffer input, staged_input;

    size_t output_count;
    tn_host_tensor *outputs; // shapes as of the latest run; no data
    tn_layout *layouts;
    const void **on_device; // each output's address
    const void **on_host;   // the same, or that of its copy once it has been fetched
    tnv_buffer *copies;
    bool has_run;
} tnv_session;

// Completes `recipe` from the engine. Release the session whether or not this succeeds.
tn_status tnv_session_open(tnv_session *session, tn_engine *engine, tnv_recipe *recipe);
void tnv_session_release(tnv_session *session);

// Growing discards the contents, after waiting for the stream.
tn_status tnv_buffer_reserve(const tnv_session *session, tnv_buffer *buffer, size_t size);
void tnv_buffer_release(const tnv_session *session, tnv_buffer *buffer);

// In the order of the session's stream.
tn_status tnv_session_copy(const tnv_session *session, void *to, const void *from, size_t size);
tn_status tnv_session_wait(const tnv_session *session);

// Runs the first `count` images of the input, or all of a fixed batch, and waits for them.
tn_status tnv_session_infer(tnv_session *session, const tnv_recipe *recipe, int32_t count);

// Queues the copy of an output to `on_host`.
tn_status tnv_session_fetch(tnv_session *session, size_t output);

// Copies the input (0) or an output to the host and waits for it.
tn_status tnv_session_read(tnv_session *session, tn_dtype input_type, size_t index,
                           tn_host_tensor *tensor);

#endif
