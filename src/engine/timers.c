// Each layer's time, for the profiler. A layer has a pair of events of its own, so no wait for its
// neighbour falls between them. A layer that runs many times in a loop reports the sum.
#include <string.h>

#include "base/checked.h"
#include "engine/runner.h"

static bool computes(const tn_layer *layer) {
    return layer->kind <= TN_LAYER_PLUGIN;
}

void tn_timers_release(tn_runner *runner) {
    tn_device *device = runner->image->device;
    for (size_t i = 0; runner->timers && i < runner->program->layers.count; i++) {
        if (runner->timers[i].start) TN_ON_DEVICE(device, event_destroy, runner->timers[i].start);
        if (runner->timers[i].end) TN_ON_DEVICE(device, event_destroy, runner->timers[i].end);
    }
    tn_free(runner->timers);
    runner->timers = NULL;
}

static tn_status create_timers(tn_runner *runner) {
    tn_device *device = runner->image->device;
    runner->timers = tn_zalloc_array(runner->program->layers.count, sizeof *runner->timers);
    if (!runner->timers) return tn_out_of_memory("timers");
    tn_status status = TN_OK;
    for (size_t i = 0; i < runner->program->layers.count && status == TN_OK; i++) {
        if (!computes(&runner->program->layers.items[i])) continue;
        status = TN_ON_DEVICE(device, event_create, &runner->timers[i].start);
        if (status == TN_OK) status = TN_ON_DEVICE(device, event_create, &runner->timers[i].end);
    }
    if (status != TN_OK) tn_timers_release(runner);
    return status;
}

tn_status tn_timers_reset(tn_runner *runner, bool timing) {
    runner->timing = false;
    if (!timing) return TN_OK;
    if (!runner->timers) TN_TRY(create_timers(runner));
    for (size_t i = 0; i < runner->program->layers.count; i++) {
        runner->timers[i].running = false;
        runner->timers[i].milliseconds = 0;
    }
    runner->timing = true;
    return TN_OK;
}

// The layer's time so far in this inference.
static tn_status read_timer(const tn_runner *runner, const tn_layer_timer *timer, float *total) {
    tn_device *device = runner->image->device;
    float last = 0;
    if (timer->running) {
        TN_TRY(TN_ON_DEVICE(device, event_finish, timer->end));
        TN_TRY(TN_ON_DEVICE(device, event_elapsed, timer->start, timer->end, &last));
    }
    *total = timer->milliseconds + TN_MAX(last, 0);
    return TN_OK;
}

tn_status tn_timer_start(tn_runner *runner, size_t layer) {
    if (!runner->timing) return TN_OK;
    tn_layer_timer *timer = &runner->timers[layer];
    TN_TRY(read_timer(runner, timer, &timer->milliseconds));
    timer->running = false;
    return TN_ON_DEVICE(runner->image->device, event_record, timer->start,
                        tn_workspace_queue(runner->workspace));
}

tn_status tn_timer_stop(tn_runner *runner, size_t layer) {
    if (!runner->timing) return TN_OK;
    tn_layer_timer *timer = &runner->timers[layer];
    TN_TRY(TN_ON_DEVICE(runner->image->device, event_record, timer->end,
                        tn_workspace_queue(runner->workspace)));
    timer->running = true;
    return TN_OK;
}

void tn_profiler_report(const tn_slot *slot, const char *layer, float milliseconds) {
    tn_callback *profiler = tn_slot_hold(slot);
    if (profiler) TN_INVOKE(profiler, profile, layer, strlen(layer), milliseconds);
    tn_callback_drop(profiler);
}

tn_status tn_timers_report(tn_runner *runner, const tn_slot *slot) {
    for (size_t i = 0; runner->timing && i < runner->program->layers.count; i++) {
        const tn_layer *layer = &runner->program->layers.items[i];
        if (!computes(layer)) continue;
        float milliseconds = 0;
        TN_TRY(read_timer(runner, &runner->timers[i], &milliseconds));
        tn_profiler_report(slot, layer->name, milliseconds);
    }
    return TN_OK;
}
