#include "engine/monitor.h"

#include <stdio.h>
#include <string.h>

#include "base/checked.h"
#include "engine/pending.h"

static void send(tn_monitor *monitor, tn_progress_event event) {
    tn_pending pending; // phases also finish on a failure's way out
    tn_pending_save(&pending);
    event.struct_size = sizeof event;
    event.phase_length = strlen(event.phase);
    event.parent_length = event.parent ? strlen(event.parent) : 0;
    bool cancel = false;
    const tn_status status = TN_INVOKE(monitor->callback, progress, &event, &cancel);
    if (status == TN_OK && cancel && event.kind == TN_STEP_COMPLETE) monitor->cancelled = true;
    tn_pending_restore(&pending);
}

static tn_status cancellation(bool cancelled) {
    return cancelled ? tn_fail(TN_CANCELLED, "the build was cancelled") : TN_OK;
}

static void open_phase(tn_monitor *monitor, const char *name, size_t step_count) {
    const size_t depth = monitor->depth++;
    if (depth >= TN_MAX_PHASE_DEPTH) return;
    tn_phase *phase = &monitor->phases[depth];
    *phase = (tn_phase){.step_count = (int32_t)TN_MIN(TN_MAX(step_count, 1), INT32_MAX)};
    (void)snprintf(phase->name, sizeof phase->name, "%s", name);
    for (size_t i = 0; i < depth; i++)
        if (strcmp(monitor->phases[i].name, phase->name) == 0)
            (void)snprintf(phase->name, sizeof phase->name, "%.100s (%zu)", name, depth);
    send(monitor, (tn_progress_event){.kind = TN_PHASE_START,
                                      .phase = phase->name,
                                      .parent = depth ? phase[-1].name : NULL,
                                      .step = -1,
                                      .step_count = phase->step_count});
}

static tn_status begin(void *sink, const char *name, size_t step_count) {
    tn_monitor *monitor = sink;
    tn_mutex_lock(&monitor->mutex);
    const bool cancelled = monitor->cancelled;
    if (!cancelled) open_phase(monitor, name, step_count);
    tn_mutex_unlock(&monitor->mutex);
    return cancellation(cancelled);
}

static tn_phase *innermost(tn_monitor *monitor) {
    const size_t depth = monitor->depth;
    return depth > 0 && depth <= TN_MAX_PHASE_DEPTH ? &monitor->phases[depth - 1] : NULL;
}

static tn_status step(void *sink) {
    tn_monitor *monitor = sink;
    tn_mutex_lock(&monitor->mutex);
    tn_phase *phase = innermost(monitor);
    if (phase && !monitor->cancelled && phase->step < phase->step_count)
        send(monitor, (tn_progress_event){
                          .kind = TN_STEP_COMPLETE, .phase = phase->name, .step = phase->step++});
    const bool cancelled = monitor->cancelled;
    tn_mutex_unlock(&monitor->mutex);
    return cancellation(cancelled);
}

static void end(void *sink) {
    tn_monitor *monitor = sink;
    tn_mutex_lock(&monitor->mutex);
    const tn_phase *phase = innermost(monitor);
    if (phase)
        send(monitor,
             (tn_progress_event){.kind = TN_PHASE_FINISH, .phase = phase->name, .step = -1});
    if (monitor->depth) monitor->depth--;
    tn_mutex_unlock(&monitor->mutex);
}

const tn_progress *tn_monitor_begin(tn_monitor *monitor, const tn_slot *slot) {
    *monitor = (tn_monitor){.progress = {begin, step, end, monitor},
                            .callback = tn_slot_hold(slot),
                            .mutex = TN_MUTEX_INIT};
    return monitor->callback ? &monitor->progress : NULL;
}

tn_status tn_monitor_end(tn_monitor *monitor, tn_status status) {
    while (monitor->depth) end(monitor);
    tn_callback_drop(monitor->callback);
    return monitor->cancelled ? cancellation(true) : status;
}
