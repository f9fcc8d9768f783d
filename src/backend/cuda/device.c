#include "backend/cuda/device.h"

#include <stdio.h>

#include "base/memory.h"

tn_cuda_scope tn_cuda_enter(const tn_cuda_device *device) {
    // If the push fails, so does the call that follows, and that one is reported.
    tn_cuda_scope scope = {tn_cuda.cuCtxPushCurrent(device->context) == 0, CU_CAPTURE_RELAXED};
    tn_cuda.cuThreadExchangeStreamCaptureMode(&scope.capture_mode);
    return scope;
}

tn_status tn_cuda_leave(tn_cuda_scope scope, tn_status status) {
    cu_context *popped = NULL;
    tn_cuda.cuThreadExchangeStreamCaptureMode(&scope.capture_mode);
    if (scope.pushed) tn_cuda.cuCtxPopCurrent(&popped);
    return status;
}

static tn_cuda_scope enter(tn_native_device *device) {
    return tn_cuda_enter(tn_cuda_device_of(device));
}

// Ends a scope whose failure nobody could act on, and leaves the thread's message alone.
static void leave_quietly(tn_cuda_scope scope, int result) {
    (void)result;
    tn_cuda_leave(scope, TN_OK);
}

// The primary context stays for the life of the process, as under CUDA's own runtime: starting it
// again for the next engine would take most of a second.
static void close_device(tn_native_device *device) {
    tn_free(device);
}

// CUDA documents a fault as spoiling the whole process, not one device.
static bool is_lost(tn_native_device *device) {
    (void)device;
    return tn_cuda.lost;
}

static tn_status allocate(tn_native_device *device, tn_memory_space space, size_t size,
                          void **out) {
    const size_t asked = size ? size : 1; // the driver refuses 0
    const tn_cuda_scope scope = enter(device);
    const tn_status status = space == TN_SPACE_PINNED
                                 ? TN_CUDA(cuMemHostAlloc, out, asked, CU_HOST_PORTABLE_AND_MAPPED)
                                 : TN_CUDA(cuMemAlloc, out, asked);
    return tn_annotate(tn_cuda_leave(scope, status), "allocating %zu bytes of %s memory", size,
                       space == TN_SPACE_PINNED ? "pinned" : "GPU");
}

static void release(tn_native_device *device, tn_memory_space space, void *memory) {
    if (!memory) return;
    const tn_cuda_scope scope = enter(device);
    leave_quietly(scope, space == TN_SPACE_PINNED ? tn_cuda.cuMemFreeHost(memory)
                                                  : tn_cuda.cuMemFree(memory));
}

static tn_status copy(tn_native_device *device, void *to, const void *from, size_t size,
                      tn_native_stream *stream) {
    if (size == 0) return TN_OK;
    const tn_cuda_scope scope = enter(device);
    return tn_cuda_leave(scope, TN_CUDA(cuMemcpyAsync, to, from, size, stream));
}

static tn_status stream_create(tn_native_device *device, tn_native_stream **out) {
    const tn_cuda_scope scope = enter(device);
    return tn_cuda_leave(scope, TN_CUDA(cuStreamCreate, out, CU_STREAM_NON_BLOCKING));
}

static void stream_destroy(tn_native_device *device, tn_native_stream *stream) {
    if (!stream) return;
    const tn_cuda_scope scope = enter(device);
    leave_quietly(scope, tn_cuda.cuStreamDestroy(stream));
}

static tn_status stream_finish(tn_native_device *device, tn_native_stream *stream) {
    const tn_cuda_scope scope = enter(device);
    return tn_cuda_leave(scope, TN_CUDA(cuStreamSynchronize, stream));
}

static tn_status stream_await(tn_native_device *device, tn_native_stream *stream,
                              tn_native_event *event) {
    const tn_cuda_scope scope = enter(device);
    return tn_cuda_leave(scope, TN_CUDA(cuStreamWaitEvent, stream, event, 0));
}

static bool stream_is_capturing(tn_native_device *device, tn_native_stream *stream) {
    if (!stream) return false; // the default stream cannot be captured
    int state = 0;
    const tn_cuda_scope scope = enter(device);
    leave_quietly(scope, tn_cuda.cuStreamIsCapturing(stream, &state));
    return state != 0;
}

static tn_status event_create(tn_native_device *device, tn_native_event **out) {
    const tn_cuda_scope scope = enter(device);
    return tn_cuda_leave(scope, TN_CUDA(cuEventCreate, out, 0));
}

static void event_destroy(tn_native_device *device, tn_native_event *event) {
    if (!event) return;
    const tn_cuda_scope scope = enter(device);
    leave_quietly(scope, tn_cuda.cuEventDestroy(event));
}

static tn_status event_record(tn_native_device *device, tn_native_event *event,
                              tn_native_stream *stream) {
    const unsigned flags = stream_is_capturing(device, stream) ? CU_EVENT_RECORD_EXTERNAL : 0;
    const tn_cuda_scope scope = enter(device);
    return tn_cuda_leave(scope, TN_CUDA(cuEventRecordWithFlags, event, stream, flags));
}

static tn_status event_finish(tn_native_device *device, tn_native_event *event) {
    const tn_cuda_scope scope = enter(device);
    return tn_cuda_leave(scope, TN_CUDA(cuEventSynchronize, event));
}

static tn_status event_elapsed(tn_native_device *device, tn_native_event *from, tn_native_event *to,
                               float *milliseconds) {
    const tn_cuda_scope scope = enter(device);
    return tn_cuda_leave(scope, TN_CUDA(cuEventElapsedTime, milliseconds, from, to));
}

static const tn_device_calls calls = {
    .close = close_device,
    .is_lost = is_lost,
    .allocate = allocate,
    .release = release,
    .copy = copy,
    .stream_create = stream_create,
    .stream_destroy = stream_destroy,
    .stream_finish = stream_finish,
    .stream_await = stream_await,
    .stream_is_capturing = stream_is_capturing,
    .event_create = event_create,
    .event_destroy = event_destroy,
    .event_record = event_record,
    .event_finish = event_finish,
    .event_elapsed = event_elapsed,
};

static tn_status start(tn_cuda_device *device, int index) {
    int handle = 0, major = 0, minor = 0;
    TN_TRY(TN_CUDA(cuDeviceGet, &handle, index));
    TN_TRY(TN_CUDA(cuDeviceGetName, device->name, (int)sizeof device->name, handle));
    TN_TRY(TN_CUDA(cuDeviceGetAttribute, &major, CU_DEVICE_MAJOR, handle));
    TN_TRY(TN_CUDA(cuDeviceGetAttribute, &minor, CU_DEVICE_MINOR, handle));
    TN_TRY(TN_CUDA(cuDeviceGetAttribute, &device->processors, CU_DEVICE_PROCESSORS, handle));
    TN_TRY(TN_CUDA(cuDeviceGetAttribute, &device->shared_limit, CU_DEVICE_SHARED_LIMIT, handle));
    device->architecture = major * 10 + minor;
    if (device->architecture < TN_CUDA_OLDEST_ARCHITECTURE)
        return tn_fail(TN_UNAVAILABLE, "%s has compute capability %d.%d; Tenon needs 7.5 or later",
                       device->name, major, minor);
    return TN_CUDA(cuDevicePrimaryCtxRetain, &device->context, handle);
}

tn_status tn_cuda_open(int index, int thread_count, tn_native_device **out) {
    (void)thread_count;
    TN_TRY(tn_cuda_driver_load());
    if (index < 0 || index >= tn_cuda.device_count)
        return tn_fail(TN_UNAVAILABLE, "there is no CUDA device %d: this machine has %d", index,
                       tn_cuda.device_count);
    tn_cuda_device *device = tn_zalloc(sizeof *device);
    if (!device) return tn_out_of_memory("a CUDA device");
    device->base.calls = &calls;
    const tn_status status = start(device, index);
    if (status == TN_OK) *out = &device->base;
    else tn_free(device);
    return status;
}

tn_status tn_cuda_describe(tn_native_device *device, tn_device_properties *properties) {
    const tn_cuda_device *gpu = tn_cuda_device_of(device);
    size_t free_bytes = 0, total_bytes = 0;
    const tn_cuda_scope scope = tn_cuda_enter(gpu);
    TN_TRY(tn_cuda_leave(scope, TN_CUDA(cuMemGetInfo, &free_bytes, &total_bytes)));
    properties->architecture = gpu->architecture;
    properties->processors = gpu->processors;
    properties->total_memory = total_bytes;
    properties->free_memory = free_bytes;
    (void)snprintf(properties->name, sizeof properties->name, "%s", gpu->name);
    return TN_OK;
}
