// Where an object's messages and errors go. Each object inherits both from the one that made it.
#ifndef TN_ENGINE_ERRORS_H
#define TN_ENGINE_ERRORS_H

#include "engine/callback.h"

// Must stay at one address, because `log` points into it.
typedef struct tn_reporter {
    tn_slot logger, recorder;
    tn_log log;
} tn_reporter;

// Each starts from zeroed memory. `logger` may be null.
tn_status tn_reporter_init(tn_reporter *reporter, tn_callback *logger);
void tn_reporter_inherit(tn_reporter *reporter, const tn_reporter *parent);
void tn_reporter_release(tn_reporter *reporter);

// Returns `status`. If it is a failure, first hands this thread's message to the error recorder, or
// without one to the logger. A public function calls it once, on its way out.
tn_status tn_report(const tn_reporter *reporter, tn_status status);

#endif
