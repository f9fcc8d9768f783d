#include "server/buffer.h"

#include <stdarg.h>
#include <string.h>

enum { LEAST_CAPACITY = 512 };

void srv_buffer_release(srv_buffer *buffer) {
    free(buffer->data);
    *buffer = (srv_buffer){0};
}

char *srv_buffer_reserve(srv_buffer *buffer, size_t size) {
    if (size > PTRDIFF_MAX - buffer->size) buffer->has_failed = true;
    if (buffer->has_failed) return NULL;
    if (!buffer->data || size > buffer->capacity - buffer->size) {
        size_t capacity = buffer->data ? 2 * buffer->capacity : LEAST_CAPACITY;
        if (capacity < buffer->size + size) capacity = buffer->size + size;
        char *grown = realloc(buffer->data, capacity);
        buffer->has_failed = !grown;
        if (!grown) return NULL;
        buffer->data = grown;
        buffer->capacity = capacity;
    }
    return buffer->data + buffer->size;
}

void srv_append(srv_buffer *buffer, const void *bytes, size_t size) {
    char *end = srv_buffer_reserve(buffer, size);
    if (!end || size == 0) return;
    memcpy(end, bytes, size);
    buffer->size += size;
}

void srv_append_text(srv_buffer *buffer, const char *text) {
    srv_append(buffer, text, strlen(text));
}

void srv_append_integer(srv_buffer *buffer, int64_t number) {
    char digits[sizeof "-9223372036854775808"], *const end = digits + sizeof digits, *first = end;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (number < 0) *--first = '-';
    srv_append(buffer, first, (size_t)(end - first));
}

void srv_append_format(srv_buffer *buffer, const char *format, ...) {
    for (size_t room = 32;;) {
        char *end = srv_buffer_reserve(buffer, room);
        if (!end) return;
        va_list arguments;
        va_start(arguments, format);
        const size_t length = (size_t)vsnprintf(end, room, format, arguments);
        va_end(arguments);
        if (length < room) {
            buffer->size += length;
            return;
        }
        room = length + 1;
    }
}

static int take_piece(const char *piece, size_t size, void *buffer) {
    srv_append(buffer, piece, size);
    return 0;
}

void srv_append_json(srv_buffer *buffer, const json_t *value) {
    const size_t style = JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(9);
    if (json_dump_callback(value, take_piece, buffer, style) != 0) buffer->has_failed = true;
}

static bool is_plain(const char *text) {
    while (*text >= ' ' && *text <= '~' && *text != '"' && *text != '\\') text++;
    return !*text;
}

void srv_append_quoted(srv_buffer *buffer, const char *text) {
    if (is_plain(text)) {
        srv_append_text(buffer, "\"");
        srv_append_text(buffer, text);
        srv_append_text(buffer, "\"");
        return;
    }
    json_t *string = cli_json_text(text);
    srv_append_json(buffer, string);
    json_decref(string);
}

tn_status srv_buffer_check(const srv_buffer *buffer) {
    return buffer->has_failed ? cli_fail(TN_OUT_OF_MEMORY, "the server is out of memory") : TN_OK;
}
