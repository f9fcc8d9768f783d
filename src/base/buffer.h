// Bytes or text that grow at the end. All zero is an empty buffer.
//
// A failed append is remembered and later ones do nothing, so a writer checks once, at the end.
#ifndef TN_BASE_BUFFER_H
#define TN_BASE_BUFFER_H

#include "base/status.h"

typedef struct tn_buffer {
    char *data; // followed by a zero byte once anything was appended
    size_t size, capacity;
    bool failed;
} tn_buffer;

void tn_buffer_append(tn_buffer *buffer, const void *bytes, size_t size);
void tn_buffer_printf(tn_buffer *buffer, const char *format, ...) TN_PRINTF(2);

// Appends `size` zero bytes and returns their address, valid until the next append, or null.
void *tn_buffer_extend(tn_buffer *buffer, size_t size);

// The contents as a C string; never null.
const char *tn_buffer_text(const tn_buffer *buffer);

// TN_OUT_OF_MEMORY if any append failed.
tn_status tn_buffer_status(const tn_buffer *buffer);

void tn_buffer_release(tn_buffer *buffer);

#endif
