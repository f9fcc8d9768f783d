// The table behind tn_timings_find and tn_timings_add, for its owner.
#ifndef TN_BACKEND_TIMINGS_H
#define TN_BACKEND_TIMINGS_H

#include "backend/selection.h"
#include "base/thread.h"

typedef struct tn_timing {
    const char *problem, *winner;
} tn_timing;

// Starts as `{.mutex = TN_MUTEX_INIT}`. Entries are only added, and the first for a problem stays.
struct tn_timings {
    tn_mutex mutex;
    tn_arena strings;
    tn_table winners; // by problem
    TN_LIST(tn_timing) entries;
};

// Leaves it empty and usable. Not thread-safe.
void tn_timings_release(tn_timings *timings);

// A copy of the entries in order of problem, to be freed with tn_free. The strings stay the
// table's.
tn_status tn_timings_list(tn_timings *timings, tn_timing **entries, size_t *count);

#endif
