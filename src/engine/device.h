// The public device, stream and event, over a back end's own.
#ifndef TN_ENGINE_DEVICE_H
#define TN_ENGINE_DEVICE_H

#include "backend/backend.h"
#include "engine/api.h"

struct tn_device {
    tn_holds holds;
    tn_backend_kind kind;
    int32_t index;
    const tn_backend_calls *backend;
    tn_native_device *native;
};

struct tn_stream {
    tn_holds holds;
    tn_device *device;
    tn_native_stream *native;
    bool adopted; // the caller may destroy `native` whenever it likes
};

struct tn_event {
    tn_device *device;
    tn_native_event *native;
    atomic_bool recorded;
};

// Calls one of tn_device_calls.
#define TN_ON_DEVICE(device, call, ...) (device)->native->calls->call((device)->native, __VA_ARGS__)

// Null for all but the CPU and CUDA.
const tn_backend_calls *tn_backend_of(tn_backend_kind kind);

// What TN_BACKEND_AUTO stands for on this machine; the reason is logged.
tn_backend_kind tn_backend_choose(const tn_log *log);

// As tn_device_open, for a device that will run kernels on so many threads.
tn_status tn_device_create(tn_backend_kind kind, int32_t index, uint32_t thread_count,
                           tn_device **out);
tn_device *tn_device_hold(tn_device *device);

// Fails unless `stream` is null or belongs to the same processor.
tn_status tn_stream_check(const tn_device *device, const tn_stream *stream);

static inline tn_native_stream *tn_stream_handle(const tn_stream *stream) {
    return stream ? stream->native : NULL;
}

#endif
