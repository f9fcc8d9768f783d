#include "error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MESSAGE_SIZE = 8192 };

static _Thread_local char message[MESSAGE_SIZE];

tn_status cli_fail(tn_status status, const char *format, ...) {
    char text[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    memcpy(message, text, strlen(text) + 1);
    return status;
}

tn_status cli_library(tn_status status) {
    return status == TN_OK ? TN_OK : cli_fail(status, "%s", tn_last_error());
}

const char *cli_error(void) {
    return message;
}

int cli_exit_code(tn_status status) {
    switch (status) {
    case TN_OK: return 0;
    case CLI_CHECK_FAILED: return 1;
    case CLI_NO_SCALES:
    case TN_INVALID_ARGUMENT:
    case TN_MISSING_OPTION:
    case TN_INVALID_MODEL:
    case TN_UNSUPPORTED:
    case TN_IO_ERROR:
    case TN_LIMIT_EXCEEDED: return 2;
    case TN_CANCELLED: return 130;
    default: return 3;
    }
}
