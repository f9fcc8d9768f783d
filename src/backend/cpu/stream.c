#include "backend/cpu/stream.h"

#include "base/memory.h"
#include "base/thread.h"

enum { QUEUE_LENGTH = 1024 };

// The native handles stay incomplete types, since each back end has its own.
typedef struct cpu_stream {
    tn_thread thread;
    tn_mutex mutex;
    tn_condition changed;
    size_t submitted, finished;
    bool closing;
    tn_cpu_command queue[QUEUE_LENGTH];
} cpu_stream;

typedef struct cpu_event {
    tn_mutex mutex;
    tn_condition changed;
    size_t recorded, reached; // the number of the last record that was queued, and that has run
    size_t holder_count;      // its owner, and the queued commands that name it
    double seconds;
} cpu_event;

// ---- Streams ----

static void serve(void *argument) {
    cpu_stream *stream = argument;
    tn_mutex_lock(&stream->mutex);
    while (stream->finished < stream->submitted || !stream->closing) {
        if (stream->finished == stream->submitted) {
            tn_condition_wait(&stream->changed, &stream->mutex);
            continue;
        }
        const tn_cpu_command *command = &stream->queue[stream->finished % QUEUE_LENGTH];
        tn_mutex_unlock(&stream->mutex);
        command->run(command);
        tn_mutex_lock(&stream->mutex);
        stream->finished++;
        tn_condition_wake_all(&stream->changed);
    }
    tn_mutex_unlock(&stream->mutex);
}

void tn_cpu_stream_submit(tn_native_stream *handle, const tn_cpu_command *command) {
    cpu_stream *stream = (cpu_stream *)handle;
    if (!stream) {
        command->run(command);
        return;
    }
    tn_mutex_lock(&stream->mutex);
    while (stream->submitted - stream->finished == QUEUE_LENGTH)
        tn_condition_wait(&stream->changed, &stream->mutex);
    stream->queue[stream->submitted++ % QUEUE_LENGTH] = *command;
    tn_condition_wake_all(&stream->changed);
    tn_mutex_unlock(&stream->mutex);
}

tn_status tn_cpu_stream_create(tn_native_device *device, tn_native_stream **out) {
    (void)device;
    cpu_stream *stream = tn_zalloc(sizeof *stream);
    if (!stream) return tn_out_of_memory("a stream");
    stream->mutex = (tn_mutex)TN_MUTEX_INIT;
    stream->changed = (tn_condition)TN_CONDITION_INIT;
    const tn_status status = tn_thread_start(&stream->thread, serve, stream);
    if (status == TN_OK) *out = (tn_native_stream *)stream;
    else tn_free(stream);
    return status;
}

void tn_cpu_stream_destroy(tn_native_device *device, tn_native_stream *handle) {
    (void)device;
    cpu_stream *stream = (cpu_stream *)handle;
    if (!stream) return;
    tn_mutex_lock(&stream->mutex);
    stream->closing = true;
    tn_condition_wake_all(&stream->changed);
    tn_mutex_unlock(&stream->mutex);
    tn_thread_join(&stream->thread);
    tn_free(stream);
}

tn_status tn_cpu_stream_finish(tn_native_device *device, tn_native_stream *handle) {
    (void)device;
    cpu_stream *stream = (cpu_stream *)handle;
    if (!stream) return TN_OK;
    tn_mutex_lock(&stream->mutex);
    const size_t awaited = stream->submitted;
    while (stream->finished < awaited) tn_condition_wait(&stream->changed, &stream->mutex);
    tn_mutex_unlock(&stream->mutex);
    return TN_OK;
}

// ---- Events ----

tn_status tn_cpu_event_create(tn_native_device *device, tn_native_event **out) {
    (void)device;
    cpu_event *event = tn_alloc(sizeof *event);
    if (!event) return tn_out_of_memory("an event");
    *event = (cpu_event){.mutex = TN_MUTEX_INIT, .changed = TN_CONDITION_INIT, .holder_count = 1};
    *out = (tn_native_event *)event;
    return TN_OK;
}

static void unlock_and_let_go(cpu_event *event) {
    const bool was_last = --event->holder_count == 0;
    tn_mutex_unlock(&event->mutex);
    if (was_last) tn_free(event);
}

void tn_cpu_event_destroy(tn_native_device *device, tn_native_event *handle) {
    (void)device;
    cpu_event *event = (cpu_event *)handle;
    if (!event) return;
    tn_mutex_lock(&event->mutex);
    unlock_and_let_go(event);
}

static void reach(const tn_cpu_command *command) {
    cpu_event *event = command->target;
    tn_mutex_lock(&event->mutex);
    if (command->first > event->reached) {
        event->reached = command->first;
        event->seconds = tn_seconds();
        tn_condition_wake_all(&event->changed);
    }
    unlock_and_let_go(event);
}

static void await(const tn_cpu_command *command) {
    cpu_event *event = command->target;
    tn_mutex_lock(&event->mutex);
    while (event->reached < command->first) tn_condition_wait(&event->changed, &event->mutex);
    unlock_and_let_go(event);
}

static tn_status submit_for(tn_native_event *handle, tn_native_stream *stream, bool records) {
    cpu_event *event = (cpu_event *)handle;
    tn_mutex_lock(&event->mutex);
    event->holder_count++;
    event->recorded += records;
    const tn_cpu_command command = {
        .run = records ? reach : await, .target = event, .first = event->recorded};
    tn_mutex_unlock(&event->mutex);
    tn_cpu_stream_submit(stream, &command);
    return TN_OK;
}

tn_status tn_cpu_event_record(tn_native_device *device, tn_native_event *event,
                              tn_native_stream *stream) {
    (void)device;
    return submit_for(event, stream, true);
}

tn_status tn_cpu_stream_await(tn_native_device *device, tn_native_stream *stream,
                              tn_native_event *event) {
    (void)device;
    return submit_for(event, stream, false);
}

tn_status tn_cpu_event_finish(tn_native_device *device, tn_native_event *event) {
    return tn_cpu_stream_await(device, NULL, event);
}

static tn_status read_time(tn_native_event *handle, double *seconds) {
    cpu_event *event = (cpu_event *)handle;
    tn_mutex_lock(&event->mutex);
    const bool has_time = event->recorded > 0 && event->reached == event->recorded;
    *seconds = event->seconds;
    tn_mutex_unlock(&event->mutex);
    if (has_time) return TN_OK;
    return tn_fail(TN_INVALID_ARGUMENT, "an event has no time until it is recorded and reached");
}

tn_status tn_cpu_event_elapsed(tn_native_device *device, tn_native_event *from, tn_native_event *to,
                               float *milliseconds) {
    (void)device;
    double begin, end;
    TN_TRY(read_time(from, &begin));
    TN_TRY(read_time(to, &end));
    *milliseconds = (float)((end - begin) * 1e3);
    return TN_OK;
}
