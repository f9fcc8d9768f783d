// How long work reports its phases and learns that it should stop.
#ifndef TN_BASE_PROGRESS_H
#define TN_BASE_PROGRESS_H

#include "base/status.h"

// Phases nest: a new one lies inside the innermost that is open. One thread begins and ends them;
// any thread may step. `begin` and `step` return TN_CANCELLED once the user has asked to stop, and
// a phase is to be ended only if it began.
typedef struct tn_progress {
    tn_status (*begin)(void *sink, const char *phase, size_t step_count);
    tn_status (*step)(void *sink);
    void (*end)(void *sink);
    void *sink;
} tn_progress;

// In each of these `progress` may be null.
static inline tn_status tn_progress_begin(const tn_progress *progress, const char *phase,
                                          size_t step_count) {
    return progress ? progress->begin(progress->sink, phase, step_count) : TN_OK;
}

static inline tn_status tn_progress_step(const tn_progress *progress) {
    return progress ? progress->step(progress->sink) : TN_OK;
}

static inline void tn_progress_end(const tn_progress *progress) {
    if (progress) progress->end(progress->sink);
}

#endif
