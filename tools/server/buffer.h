// Bytes that grow at the end. Running out of memory is remembered, so a writer asks only once.
#ifndef TENON_SERVER_BUFFER_H
#define TENON_SERVER_BUFFER_H

#include "cli/json.h"

// All zero is an empty one.
typedef struct srv_buffer {
    char *data;
    size_t size, capacity;
    bool has_failed;
} srv_buffer;

void srv_buffer_release(srv_buffer *buffer);

// Room for `size` more bytes, which the caller counts once they are written; or null.
char *srv_buffer_reserve(srv_buffer *buffer, size_t size);

void srv_append(srv_buffer *buffer, const void *bytes, size_t size);
void srv_append_text(srv_buffer *buffer, const char *text);
void srv_append_integer(srv_buffer *buffer, int64_t number);
void srv_append_format(srv_buffer *buffer, const char *format, ...) CLI_PRINTF(2, 3);
void srv_append_json(srv_buffer *buffer, const json_t *value);

// As a JSON string, whatever its bytes.
void srv_append_quoted(srv_buffer *buffer, const char *text);

// Fails with TN_OUT_OF_MEMORY if anything was lost.
tn_status srv_buffer_check(const srv_buffer *buffer);

#endif
