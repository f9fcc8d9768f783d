#include "engine/device.h"

#include "base/sized.h"
#include "engine/bridged/bridge.h"

const tn_backend_calls *tn_backend_of(tn_backend_kind kind) {
    if (kind == TN_BACKEND_CPU) return &tn_cpu_backend;
    return kind == TN_BACKEND_CUDA ? &tn_cuda_backend : NULL;
}

const char *tn_backend_name(tn_backend_kind backend) {
    switch (backend) {
    case TN_BACKEND_AUTO: return "auto";
    case TN_BACKEND_CPU: return "cpu";
    case TN_BACKEND_CUDA: return "cuda";
    case TN_BACKEND_TENSORRT: return "tensorrt";
    default: return "unknown";
    }
}

tn_status tn_device_create(tn_backend_kind kind, int32_t index, uint32_t thread_count,
                           tn_device **out) {
    if (kind == TN_BACKEND_TENSORRT) {
        TN_TRY(tn_bridge_load());
        kind = TN_BACKEND_CUDA;
    }
    const tn_backend_calls *backend = tn_backend_of(kind);
    if (!backend) return tn_fail(TN_INVALID_ARGUMENT, "%d is not a back end", kind);
    if (index < 0) return tn_fail(TN_INVALID_ARGUMENT, "the device index %d is negative", index);
    tn_device *device = tn_zalloc(sizeof *device);
    if (!device) return tn_out_of_memory("a device");
    device->kind = kind;
    device->index = index;
    device->backend = backend;
    const tn_status status = backend->open(index, (int)thread_count, &device->native);
    if (status == TN_OK) *out = device;
    else tn_free(device);
    return status;
}

tn_status tn_device_open(tn_backend_kind backend, int32_t index, tn_device **out) {
    TN_REQUIRE_OUT(out);
    return tn_device_create(tn_backend_resolve(backend), index, 1, out);
}

tn_device *tn_device_hold(tn_device *device) {
    tn_holds_add(&device->holds);
    return device;
}

void tn_device_destroy(tn_device *device) {
    if (!device || !tn_holds_drop(&device->holds)) return;
    device->native->calls->close(device->native);
    tn_free(device);
}

tn_status tn_device_get_properties(const tn_device *device, tn_device_properties *properties) {
    TN_REQUIRE(device);
    tn_device_properties found = {0};
    TN_TRY(device->backend->describe(device->native, &found));
    found.backend = device->kind;
    found.index = device->index;
    return TN_SIZED_WRITE(tn_device_properties, properties, &found);
}

bool tn_device_is_lost(const tn_device *device) {
    return device && device->native->calls->is_lost &&
           device->native->calls->is_lost(device->native);
}

static tn_memory_space space_of(tn_memory_kind kind) {
    return kind == TN_MEMORY_PINNED ? TN_SPACE_PINNED : TN_SPACE_DEVICE;
}

tn_status tn_device_allocate(tn_device *device, tn_memory_kind kind, size_t size, void **out) {
    TN_REQUIRE_OUT(out);
    TN_REQUIRE(device);
    if (kind != TN_MEMORY_DEVICE && kind != TN_MEMORY_PINNED)
        return tn_fail(TN_INVALID_ARGUMENT, "%d is not a kind of memory", kind);
    return TN_ON_DEVICE(device, allocate, space_of(kind), size ? size : 1, out);
}

void tn_device_free(tn_device *device, tn_memory_kind kind, void *memory) {
    if (device && memory) TN_ON_DEVICE(device, release, space_of(kind), memory);
}

tn_status tn_stream_check(const tn_device *device, const tn_stream *stream) {
    if (!stream || (stream->device->kind == device->kind && stream->device->index == device->index))
        return TN_OK;
    return tn_fail(TN_INVALID_ARGUMENT, "the stream belongs to %s device %d, not to %s device %d",
                   tn_backend_name(stream->device->kind), stream->device->index,
                   tn_backend_name(device->kind), device->index);
}

tn_status tn_device_copy(tn_device *device, void *to, const void *from, size_t size,
                         tn_stream *stream) {
    TN_REQUIRE(device);
    TN_TRY(tn_stream_check(device, stream));
    if (size == 0) return TN_OK;
    TN_REQUIRE(to);
    TN_REQUIRE(from);
    TN_TRY(TN_ON_DEVICE(device, copy, to, from, size, tn_stream_handle(stream)));
    return stream ? TN_OK : TN_ON_DEVICE(device, stream_finish, NULL);
}

tn_status tn_device_synchronize(tn_device *device, tn_stream *stream) {
    TN_REQUIRE(device);
    TN_TRY(tn_stream_check(device, stream));
    return TN_ON_DEVICE(device, stream_finish, tn_stream_handle(stream));
}
