#include "base/status.h"

#include <string.h>

#include "base/text.h"

static _Thread_local char message[TN_MESSAGE_CAPACITY];

const char *tn_last_error(void) {
    return message;
}

void tn_set_message_v(const char *format, va_list arguments) {
    char text[TN_MESSAGE_CAPACITY] = "";
    tn_format_v(text, sizeof text, format, arguments);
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
    tn_format_v(prefix, sizeof prefix, format, arguments);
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
        [TN_MISSING_OPTION] = "missing option",
    };
    return status >= 0 && (size_t)status < TN_COUNT_OF(names) ? names[status] : "unknown status";
}
