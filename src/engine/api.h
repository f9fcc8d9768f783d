// What the entry points of the C ABI share: argument checks and reference counts.
#ifndef TN_ENGINE_API_H
#define TN_ENGINE_API_H

#include <stdatomic.h>

#include "base/status.h"

// Returns from a public function if one of its arguments is null.
#define TN_REQUIRE(argument)                                                                       \
    do {                                                                                           \
        if (!(argument))                                                                           \
            return tn_fail(TN_INVALID_ARGUMENT, "%s: %s is null", __func__, #argument);            \
    } while (0)

// The same for the place of a result, which it clears.
#define TN_REQUIRE_OUT(out)                                                                        \
    do {                                                                                           \
        TN_REQUIRE(out);                                                                           \
        *(out) = NULL;                                                                             \
    } while (0)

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
