// Where the library's inner parts send messages. The engine points it at the user's logger.
#ifndef TN_BASE_LOG_H
#define TN_BASE_LOG_H

#include "base/status.h"

typedef struct tn_log {
    void (*write)(void *sink, tn_severity severity,
                  const char *message); // thread-safe; may be null
    void *sink;
} tn_log;

// `log` may be null. Call it with no lock held: it runs the user's code.
void tn_logf(const tn_log *log, tn_severity severity, const char *format, ...) TN_PRINTF(3);

// Whether the comma-separated list in TENON_TRACE names `topic`. Traces are logged as TN_TRACE.
bool tn_tracing(const char *topic);
enum { TN_TRACE = TN_SEVERITY_INFO };

#endif
