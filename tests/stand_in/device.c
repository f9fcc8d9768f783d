// The stand-in's GPU, with its memory, streams and events.
#include <stdio.h>
#include <string.h>

#include "stand_in/state.h"

int cuDriverGetVersion(int *version) {
    *version = 13000;
    return 0;
}

int cuDeviceGetCount(int *count) {
    *count = 1;
    return 0;
}

int cuDeviceGet(int *device, int index) {
    REQUIRE(index == 0);
    *device = 0;
    return 0;
}

int cuDeviceGetName(char *name, int capacity, int device) {
    snprintf(name, (size_t)capacity, "Stand-in");
    return 0;
}

int cuDeviceGetAttribute(int *value, int attribute, int device) {
    switch (attribute) {
    case CU_DEVICE_MAJOR: *value = 9; return 0;
    case CU_DEVICE_MINOR: *value = 0; return 0;
    case CU_DEVICE_PROCESSORS: *value = 132; return 0;
    case CU_DEVICE_SHARED_LIMIT: *value = MOST_SHARED_BYTES; return 0;
    default: broken(__func__, "an attribute that it knows");
    }
}

// ---- Memory ----

int cuMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
    ENTER();
    *free_bytes = *total_bytes = (size_t)1 << 32;
    return 0;
}

int cuMemAlloc(void **out, size_t size) {
    REQUIRE(size > 0);
    ENTER();
    return make(MEMORY, size, (void *)out);
}

int cuMemFree(void *memory) {
    return destroy(MEMORY, memory);
}

int cuMemHostAlloc(void **out, size_t size, unsigned flags) {
    REQUIRE(size > 0);
    ENTER();
    return make(PINNED, size, (void *)out);
}

int cuMemFreeHost(void *memory) {
    return destroy(PINNED, memory);
}

int cuMemcpyAsync(void *to, const void *from, size_t size, tn_native_stream *stream) {
    REQUIRE(is_stream(stream) && stays_in_bounds(to, size) && stays_in_bounds(from, size));
    ENTER();
    memcpy(to, from, size);
    return 0;
}

// ---- Streams ----

bool is_stream(const tn_native_stream *stream) {
    return !stream || exists(STREAM, stream);
}

int cuStreamCreate(tn_native_stream **out, unsigned flags) {
    ENTER();
    return make(STREAM, 1, (void *)out);
}

int cuStreamDestroy(tn_native_stream *stream) {
    return destroy(STREAM, stream);
}

int cuStreamSynchronize(tn_native_stream *stream) {
    REQUIRE(is_stream(stream));
    ENTER();
    return await_kernels();
}

int cuStreamWaitEvent(tn_native_stream *stream, tn_native_event *event, unsigned flags) {
    REQUIRE(is_stream(stream) && exists(EVENT, event));
    ENTER();
    return 0;
}

int cuStreamIsCapturing(tn_native_stream *stream, int *state) {
    REQUIRE(is_stream(stream));
    *state = 0;
    return 0;
}

// ---- Events ----

struct tn_native_event {
    bool recorded;
    int64_t time;
};

int cuEventCreate(tn_native_event **out, unsigned flags) {
    ENTER();
    return make(EVENT, sizeof **out, (void *)out);
}

int cuEventDestroy(tn_native_event *event) {
    return destroy(EVENT, event);
}

int cuEventRecordWithFlags(tn_native_event *event, tn_native_stream *stream, unsigned flags) {
    REQUIRE(exists(EVENT, event) && is_stream(stream) && flags != CU_EVENT_RECORD_EXTERNAL);
    ENTER();
    *event = (tn_native_event){true, kernels_run()};
    return 0;
}

int cuEventSynchronize(tn_native_event *event) {
    REQUIRE(exists(EVENT, event));
    ENTER();
    return await_kernels();
}

int cuEventElapsedTime(float *milliseconds, tn_native_event *from, tn_native_event *to) {
    REQUIRE(exists(EVENT, from) && exists(EVENT, to) && from->recorded && to->recorded);
    ENTER();
    *milliseconds = (float)(to->time - from->time) / 10;
    return 0;
}
