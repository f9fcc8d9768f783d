#include "base/log.h"

#include <string.h>

#include "base/host.h"
#include "base/text.h"

void tn_logf(const tn_log *log, tn_severity severity, const char *format, ...) {
    if (!log || !log->write) return;
    char message[TN_MESSAGE_CAPACITY] = "";
    va_list arguments;
    va_start(arguments, format);
    tn_format_v(message, sizeof message, format, arguments);
    va_end(arguments);
    log->write(log->sink, severity, message);
}

bool tn_tracing(const char *topic) {
    const char *list = tn_variable("TENON_TRACE");
    while (list && *list) {
        const size_t length = strcspn(list, ",");
        if (length == strlen(topic) && strncmp(list, topic, length) == 0) return true;
        list += length + (list[length] == ',');
    }
    return false;
}
