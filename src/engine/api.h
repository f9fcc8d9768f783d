// What the entry points of the C ABI share: argument checks and reference counts.
#ifndef TN_ENGINE_API_H
#define TN_ENGINE_API_H

#include <stdatomic.h>

#include "base/require.h"

static inline tn_status tn_check_index(const char *what, size_t index, size_t count) {
    if (index < count) return TN_OK;
    return tn_fail(TN_INVALID_ARGUMENT, "there is no %s %zu; the count is %zu", what, index, count);
}

// Counts the holds on an object beyond its first, so that zeroed memory has one.
typedef struct tn_holds {
    atomic_size_t extra;
} tn_holds;

static inline void tn_holds_add(tn_holds *holds) {
    atomic_fetch_add_explicit(&holds->extra, 1, memory_order_relaxed);
}

// True if that was the last hold, and the object must be freed.
static inline bool tn_holds_drop(tn_holds *holds) {
    return atomic_fetch_sub_explicit(&holds->extra, 1, memory_order_acq_rel) == 0;
}

#endif
