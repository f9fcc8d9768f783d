// Loading something that a process needs only once, and may not have.
#ifndef TN_BASE_ONCE_H
#define TN_BASE_ONCE_H

#include "base/thread.h"

// Set `lock` to TN_MUTEX_INIT, and the rest to zero.
typedef struct tn_once {
    tn_mutex lock;
    bool tried;
    char problem[512];
} tn_once;

// The first call runs `load`. If that failed, every call is TN_UNAVAILABLE with its message.
// Thread-safe.
tn_status tn_load_once(tn_once *once, tn_status (*load)(void));

#endif
