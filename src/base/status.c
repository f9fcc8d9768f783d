#include "base/status.h"

#include <stdio.h>
#include <string.h>

static _Thread_local char message[TN_MESSAGE_CAPACITY];

const char *tn_last_error(void) {
    return message;
}

// As vsnprintf, but text that is cut short ends with a whole UTF-8 character.
static void format_whole(char *text, size_t capacity, const char *format, va_list arguments) {
    if (vsnprintf(text, capacity, format, arguments) < (int)capacity) return;
    size_t end = capacity - 2;
    while (end > 0 && (text[end] & 0xC0) == 0x80) end--;
    text[end] = '\0';
}

void tn_set_message_v(const char *format, va_list arguments) {
    char text[TN_MESSAGE_CAPACITY] = "";
    format_whole(text, sizeof text, format, arguments);
    memcpy(message, text, sizeof message);
}

void tn_set_message(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tn_set_message_v(format, arguments);
    va_end(arguments);
}

tn_status tn_annotate(tn_status status, const char *format, ...) {
    if (status == TN_OK) return status;
    char prefix[TN_MESSAGE_CAPACITY / 4] = ""; // short, so that the cause is never pushed out
    va_list arguments;
    va_start(arguments, format);
    format_whole(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    return tn_fail(status, "%s: %s", prefix, message);
}

const char *tn_status_name(tn_status status) {
    static const char *const names[] = {
        [TN_OK] = "success",
        [TN_INTERNAL_ERROR] = "internal error",
        [TN_INVALID_ARGUMENT] = "invalid argument",
        [TN_INVALID_MODEL] = "invalid model",
        [TN_UNSUPPORTED] = "unsupported",
        [TN_OUT_OF_MEMORY] = "out of memory",
        [TN_IO_ERROR] = "input or output error",
        [TN_UNAVAILABLE] = "unavailable",
        [TN_DEVICE_ERROR] = "device error",
        [TN_CANCELLED] = "cancelled",
        [TN_INVALID_STATE] = "invalid state",
        [TN_LIMIT_EXCEEDED] = "limit exceeded",
    };
    return status >= 0 && (size_t)status < TN_COUNT_OF(names) ? names[status] : "unknown status";
}
