// One GPU, used through its primary context.
#ifndef TN_CUDA_DEVICE_H
#define TN_CUDA_DEVICE_H

#include "backend/cuda/driver.h"
#include "tenon/device.h"

enum { TN_CUDA_OLDEST_ARCHITECTURE = 75 };

typedef struct tn_cuda_device {
    tn_native_device base;
    cu_context *context;
    int architecture, processors, shared_limit;
    char name[256];
} tn_cuda_device;

static inline tn_cuda_device *tn_cuda_device_of(tn_native_device *device) {
    return (tn_cuda_device *)device;
}

tn_status tn_cuda_open(int index, int thread_count, tn_native_device **out);
tn_status tn_cuda_describe(tn_native_device *device, tn_device_properties *properties);

// Driver calls go between these two. They make the device's context current, and keep a graph
// capture elsewhere in the process from being broken by the calls. tn_cuda_leave returns `status`.
typedef struct tn_cuda_scope {
    bool pushed;
    int capture_mode;
} tn_cuda_scope;

tn_cuda_scope tn_cuda_enter(const tn_cuda_device *device);
tn_status tn_cuda_leave(tn_cuda_scope scope, tn_status status);

#endif
