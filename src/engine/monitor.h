// Turns the phases that a build reports into a progress monitor's events.
#ifndef TN_ENGINE_MONITOR_H
#define TN_ENGINE_MONITOR_H

#include "base/progress.h"
#include "engine/callback.h"

enum { TN_MAX_PHASE_DEPTH = 16, TN_PHASE_NAME_CAPACITY = 128 };

typedef struct tn_phase {
    char name[TN_PHASE_NAME_CAPACITY];
    int32_t step, step_count;
} tn_phase;

// One build's view of a monitor. It must stay at one address.
typedef struct tn_monitor {
    tn_progress progress;
    tn_callback *callback;

    // Held across the handler, so that steps from several threads reach it in rising order. The
    // handler has no way to call into this build, and so none to deadlock.
    tn_mutex mutex;
    tn_phase phases[TN_MAX_PHASE_DEPTH];
    size_t depth; // phases past the limit are counted, but not reported
    bool cancelled;
} tn_monitor;

// Holds the slot's monitor for the whole build, so that starts and finishes balance even if it is
// detached. Returns what to report to, which is null if the slot is empty.
const tn_progress *tn_monitor_begin(tn_monitor *monitor, const tn_slot *slot);

// Returns `status`, or TN_CANCELLED if the handler asked to stop.
tn_status tn_monitor_end(tn_monitor *monitor, tn_status status);

#endif
