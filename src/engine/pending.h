// A failure may be on its way out when the engine calls a handler or cleans up, and either can
// overwrite this thread's message. These keep it meanwhile.
#ifndef TN_ENGINE_PENDING_H
#define TN_ENGINE_PENDING_H

#include <string.h>

#include "base/status.h"

typedef struct tn_pending {
    char message[TN_MESSAGE_CAPACITY];
} tn_pending;

static inline void tn_pending_save(tn_pending *pending) {
    memcpy(pending->message, tn_last_error(), strlen(tn_last_error()) + 1);
}

static inline void tn_pending_restore(const tn_pending *pending) {
    tn_set_message("%s", pending->message);
}

#endif
