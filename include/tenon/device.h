/// Devices, with their memory, streams and events. tenon.h has the rules for every call.
///
/// The CPU is a device too, so one program runs on both. Every function here is thread-safe. On a
/// GPU, any that returns a status may fail with TN_DEVICE_ERROR.
#ifndef TENON_DEVICE_H
#define TENON_DEVICE_H

#include "tenon/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t tn_backend_kind;
enum {
    TN_BACKEND_AUTO = 0, ///< CUDA if it can be used, else the CPU.
    TN_BACKEND_CPU = 1,
    TN_BACKEND_CUDA = 2,
    TN_BACKEND_TENSORRT = 3, ///< Through the bridge that you build. Its devices are CUDA's.
};

/// "auto", "cpu", "cuda", "tensorrt" or "unknown". The string is static.
TN_API const char *tn_backend_name(tn_backend_kind backend);

/// What TN_BACKEND_AUTO stands for when a network is built on this machine; any other kind is
/// itself. It may load the CUDA driver and NVRTC. Thread-safe.
TN_API tn_backend_kind tn_backend_resolve(tn_backend_kind backend);

typedef struct tn_device tn_device;
typedef struct tn_stream tn_stream;
typedef struct tn_event tn_event;

typedef struct tn_device_properties {
    uint32_t struct_size;
    tn_backend_kind backend;
    int32_t index;
    int32_t architecture; ///< A GPU's compute capability, as 90 for 9.0; 0 for the CPU.
    int32_t processors;   ///< Multiprocessors, or the cores that this process may use.
    uint64_t total_memory, free_memory; ///< In bytes; 0 if unknown.
    char name[256];
} tn_device_properties;

/// How many devices the back end has: 1 for the CPU, and 0 for CUDA without a driver.
TN_API int32_t tn_device_count(tn_backend_kind backend);

/// Opens a device; free it with tn_device_destroy. Handles to one device are interchangeable. Fails
/// with TN_UNAVAILABLE, saying what is missing.
TN_API tn_status tn_device_open(tn_backend_kind backend, int32_t index, tn_device **out);

/// Gives up the handle. Free the device's memory first; streams and events keep it open.
TN_API void tn_device_destroy(tn_device *device);

/// Fills in the caller's struct. Fails on a null.
TN_API tn_status tn_device_get_properties(const tn_device *device,
                                          tn_device_properties *properties);

/// Whether a call has met a fault that the GPU does not recover from, such as a kernel's illegal
/// address. From then on its calls fail with TN_DEVICE_ERROR, and its objects can only be
/// destroyed, until the process restarts. False for the CPU and for null.
TN_API bool tn_device_is_lost(const tn_device *device);

typedef int32_t tn_memory_kind;
enum {
    TN_MEMORY_DEVICE = 0, ///< Where an engine's inputs and outputs live.
    TN_MEMORY_PINNED = 1, ///< Host memory that the device copies quickly and asynchronously.
};

/// Allocates memory that is aligned to 256 bytes and not cleared; `size` may be 0. Free it with
/// tn_device_free. Fails with TN_OUT_OF_MEMORY.
TN_API tn_status tn_device_allocate(tn_device *device, tn_memory_kind kind, size_t size,
                                    void **out);

/// Frees memory of that kind, which no queued work may still use. Accepts null.
TN_API void tn_device_free(tn_device *device, tn_memory_kind kind, void *memory);

/// Copies between any two of host, pinned and device memory, in the order of `stream`; both must
/// stay valid until the stream gets there. With a null stream, the copy follows the work on the
/// default stream and is complete on return. Fails on a null address, unless `size` is 0.
TN_API tn_status tn_device_copy(tn_device *device, void *to, const void *from, size_t size,
                                tn_stream *stream);

/// Waits for the work on `stream`, or on the default stream if it is null. Fails if that work did.
TN_API tn_status tn_device_synchronize(tn_device *device, tn_stream *stream);

/// Makes a queue of work; free it with tn_stream_destroy. Wherever a stream is asked for, null is
/// the default stream, which on the CPU does the work at once, on the caller's thread.
TN_API tn_status tn_stream_create(tn_device *device, tn_stream **out);

/// Wraps a CUstream or cudaStream_t of the device's primary context, which stays the caller's. Free
/// the wrapper with tn_stream_destroy. Fails with TN_UNSUPPORTED on the CPU.
TN_API tn_status tn_stream_adopt(tn_device *device, void *native, tn_stream **out);

/// The CUstream, which the stream still owns; null on the CPU.
TN_API void *tn_stream_native(const tn_stream *stream);

/// Frees the stream. Work that was queued still runs.
TN_API void tn_stream_destroy(tn_stream *stream);

/// Makes a marker for a point in a stream; free it with tn_event_destroy.
TN_API tn_status tn_event_create(tn_device *device, tn_event **out);

/// Frees the event, even if a stream has yet to reach it.
TN_API void tn_event_destroy(tn_event *event);

/// Marks the present end of `stream`, which may be null. Fails if it is another device's.
TN_API tn_status tn_event_record(tn_event *event, tn_stream *stream);

/// Holds back later work on `stream` until the event's last mark is reached. Fails if it is another
/// device's.
TN_API tn_status tn_stream_wait(tn_stream *stream, tn_event *event);

/// Waits until the event's last mark is reached; returns at once if it has none.
TN_API tn_status tn_event_synchronize(tn_event *event);

/// Waits for both events, and gives the time from one to the other. Fails if one has no mark.
TN_API tn_status tn_event_elapsed(tn_event *start, tn_event *end, float *milliseconds);

#ifdef __cplusplus
}
#endif
#endif
