#include "backend/cpu/device.h"

#include <string.h>

#include "backend/cpu/stream.h"
#include "base/memory.h"
#include "base/thread.h"

static void close_device(tn_native_device *native) {
    tn_cpu_device *device = (tn_cpu_device *)native;
    if (!device) return;
    tn_cpu_pool_destroy(device->pool);
    tn_free(device);
}

static tn_status allocate(tn_native_device *device, tn_memory_space space, size_t size,
                          void **out) {
    (void)device, (void)space;
    *out = tn_alloc_aligned(size);
    return *out ? TN_OK : tn_fail(TN_OUT_OF_MEMORY, "out of memory for %zu bytes", size);
}

static void release(tn_native_device *device, tn_memory_space space, void *memory) {
    (void)device, (void)space;
    tn_free_aligned(memory);
}

static void move_bytes(const tn_cpu_command *command) {
    memmove(command->target, command->source, command->count);
}

static tn_status copy(tn_native_device *device, void *to, const void *from, size_t size,
                      tn_native_stream *stream) {
    (void)device;
    const tn_cpu_command command = {.run = move_bytes, .target = to, .source = from, .count = size};
    if (size > 0) tn_cpu_stream_submit(stream, &command);
    return TN_OK;
}

static bool stream_is_capturing(tn_native_device *device, tn_native_stream *stream) {
    (void)device, (void)stream;
    return false;
}

static const tn_device_calls calls = {
    .close = close_device,
    .allocate = allocate,
    .release = release,
    .copy = copy,
    .stream_create = tn_cpu_stream_create,
    .stream_destroy = tn_cpu_stream_destroy,
    .stream_finish = tn_cpu_stream_finish,
    .stream_await = tn_cpu_stream_await,
    .stream_is_capturing = stream_is_capturing,
    .event_create = tn_cpu_event_create,
    .event_destroy = tn_cpu_event_destroy,
    .event_record = tn_cpu_event_record,
    .event_finish = tn_cpu_event_finish,
    .event_elapsed = tn_cpu_event_elapsed,
};

tn_status tn_cpu_device_open(int index, int thread_count, tn_native_device **out) {
    if (index != 0)
        return tn_fail(TN_UNAVAILABLE, "there is no CPU device %d: all cores are device 0", index);
    tn_cpu_device *device = tn_zalloc(sizeof *device);
    if (!device) return tn_out_of_memory("the CPU device");
    device->native = (tn_native_device){.calls = &calls, .shares_host_memory = true};

    tn_status status = tn_cpu_machine_detect(thread_count, &device->machine);
    if (status == TN_OK)
        status = tn_cpu_pool_create(device->machine.thread_count, tn_core_count(), &device->pool);
    if (status == TN_OK) *out = &device->native;
    else close_device(&device->native);
    return status;
}
