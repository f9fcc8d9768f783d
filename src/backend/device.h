// The lower level of a back end: memory, streams and events on one processor.
#ifndef TN_BACKEND_DEVICE_H
#define TN_BACKEND_DEVICE_H

#include "base/status.h"

// A back end's own handles. For CUDA they are the driver's CUstream and CUevent.
typedef struct tn_native_stream tn_native_stream;
typedef struct tn_native_event tn_native_event;

// The first member of each back end's own device.
typedef struct tn_native_device {
    const struct tn_device_calls *calls;
    bool shares_host_memory;
} tn_native_device;

typedef enum tn_memory_space {
    TN_SPACE_DEVICE,
    TN_SPACE_PINNED, // on the host, and open to asynchronous copies
} tn_memory_space;

// Every call is thread-safe. On the CPU a null stream runs work on the caller's thread, and a
// created one owns a thread; on CUDA null is the default stream.
typedef struct tn_device_calls {
    void (*close)(tn_native_device *device);
    bool (*is_lost)(tn_native_device *device); // null if it cannot be

    // Aligned to TN_TENSOR_ALIGNMENT; a size of 0 is fine.
    tn_status (*allocate)(tn_native_device *device, tn_memory_space space, size_t size, void **out);
    void (*release)(tn_native_device *device, tn_memory_space space, void *memory);

    // Queues a copy; either side may be on the host or on the device.
    tn_status (*copy)(tn_native_device *device, void *to, const void *from, size_t size,
                      tn_native_stream *stream);

    tn_status (*stream_create)(tn_native_device *device, tn_native_stream **out);
    void (*stream_destroy)(tn_native_device *device, tn_native_stream *stream);
    tn_status (*stream_finish)(tn_native_device *device, tn_native_stream *stream);
    tn_status (*stream_await)(tn_native_device *device, tn_native_stream *stream,
                              tn_native_event *event);
    // Whether the caller is recording the stream into a graph of its own.
    bool (*stream_is_capturing)(tn_native_device *device, tn_native_stream *stream);

    tn_status (*event_create)(tn_native_device *device, tn_native_event **out);
    void (*event_destroy)(tn_native_device *device, tn_native_event *event);
    tn_status (*event_record)(tn_native_device *device, tn_native_event *event,
                              tn_native_stream *stream);
    tn_status (*event_finish)(tn_native_device *device, tn_native_event *event);
    tn_status (*event_elapsed)(tn_native_device *device, tn_native_event *from, tn_native_event *to,
                               float *milliseconds);
} tn_device_calls;

#endif
