#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

#include "base/checked.h"
#include "base/memory.h"

void *tn_buffer_extend(tn_buffer *buffer, size_t size) {
    size_t end = 0;
    buffer->failed = buffer->failed || !tn_checked_add(buffer->size, size, &end) ||
                     end == SIZE_MAX ||
                     tn_grow(&buffer->data, &buffer->capacity, end + 1, 1) != TN_OK;
    if (buffer->failed) return NULL;
    char *added = buffer->data + buffer->size;
    buffer->size = end;
    return memset(added, 0, size + 1);
}

void tn_buffer_append(tn_buffer *buffer, const void *bytes, size_t size) {
    void *added = tn_buffer_extend(buffer, size);
    if (added && size) memcpy(added, bytes, size);
}

void tn_buffer_printf(tn_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *added = tn_buffer_extend(buffer, length < 0 ? SIZE_MAX : (size_t)length);
    if (!added) return;
    va_start(arguments, format);
    (void)vsnprintf(added, (size_t)length + 1, format, arguments);
    va_end(arguments);
}

const char *tn_buffer_text(const tn_buffer *buffer) {
    return buffer->data ? buffer->data : "";
}

tn_status tn_buffer_status(const tn_buffer *buffer) {
    return buffer->failed ? tn_out_of_memory("a growing buffer") : TN_OK;
}

void tn_buffer_release(tn_buffer *buffer) {
    tn_free(buffer->data);
    *buffer = (tn_buffer){0};
}
