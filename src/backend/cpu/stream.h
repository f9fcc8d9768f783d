// Streams and events on the CPU. A stream is a thread with a queue; the null stream is the caller.
#ifndef TN_CPU_STREAM_H
#define TN_CPU_STREAM_H

#include "backend/device.h"

typedef struct tn_cpu_command {
    void (*run)(const struct tn_cpu_command *command);
    void *target;
    const void *source;
    size_t first, count;
} tn_cpu_command;

// Copies the command and allocates nothing; waits while the queue is full.
void tn_cpu_stream_submit(tn_native_stream *stream, const tn_cpu_command *command);

// These are the entries of tn_device_calls.
tn_status tn_cpu_stream_create(tn_native_device *device, tn_native_stream **out);
void tn_cpu_stream_destroy(tn_native_device *device, tn_native_stream *stream);
tn_status tn_cpu_stream_finish(tn_native_device *device, tn_native_stream *stream);
tn_status tn_cpu_stream_await(tn_native_device *device, tn_native_stream *stream,
                              tn_native_event *event);

tn_status tn_cpu_event_create(tn_native_device *device, tn_native_event **out);
void tn_cpu_event_destroy(tn_native_device *device, tn_native_event *event);
tn_status tn_cpu_event_record(tn_native_device *device, tn_native_event *event,
                              tn_native_stream *stream);
tn_status tn_cpu_event_finish(tn_native_device *device, tn_native_event *event);
tn_status tn_cpu_event_elapsed(tn_native_device *device, tn_native_event *from, tn_native_event *to,
                               float *milliseconds);

#endif
