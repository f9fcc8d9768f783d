// The part of the CUDA driver's ABI that Tenon uses, declared here so that building needs no
// toolkit. Calls return 0 or a CUresult. Device addresses are pointers: CUDA 12 is 64-bit only.
#ifndef TN_CUDA_DRIVER_H
#define TN_CUDA_DRIVER_H

#include <stdatomic.h>

#include "backend/device.h"

typedef struct cu_context cu_context;
typedef struct cu_module cu_module;
typedef struct cu_function cu_function;
typedef struct cu_graph cu_graph;
typedef struct cu_graph_node cu_graph_node;
typedef struct cu_graph_exec cu_graph_exec;

enum {
    CU_OUT_OF_MEMORY = 2,
    CU_STUB_LIBRARY = 34,
    CU_NO_DEVICE = 100,
    CU_NOT_FOUND = 500,

    CU_DEVICE_PROCESSORS = 16,
    CU_DEVICE_MAJOR = 75,
    CU_DEVICE_MINOR = 76,
    CU_DEVICE_SHARED_LIMIT = 97,

    CU_FUNCTION_DYNAMIC_SHARED_LIMIT = 8,
    CU_FUNCTION_LARGE_CLUSTERS = 14,

    CU_HOST_PORTABLE_AND_MAPPED = 3,
    CU_STREAM_NON_BLOCKING = 1,
    CU_EVENT_RECORD_EXTERNAL = 1,
    CU_CAPTURE_RELAXED = 2,
    CU_LAUNCH_PROGRAMMATIC = 6,
    CU_EDGE_PROGRAMMATIC = 1, // both the port and the type
};

typedef struct cu_extent {
    unsigned grid[3], block[3], shared_bytes;
} cu_extent;

// CUDA_KERNEL_NODE_PARAMS_v2
typedef struct cu_kernel_node {
    cu_function *function;
    cu_extent extent;
    void **parameters, **extra;
    void *kernel;
    cu_context *context;
} cu_kernel_node;

// CUlaunchAttribute
typedef struct cu_launch_attribute {
    _Alignas(8) int id;
    _Alignas(8) int value[16];
} cu_launch_attribute;

// CUlaunchConfig
typedef struct cu_launch_config {
    cu_extent extent;
    tn_native_stream *stream;
    cu_launch_attribute *attributes;
    unsigned attribute_count;
} cu_launch_config;

// CUgraphEdgeData
typedef struct cu_edge {
    unsigned char from_port, to_port, type, reserved[5];
} cu_edge;

// Each row is a call, the suffix of its symbol, and its parameters. CUDA 12.0 has them all.
// clang-format off
#define TN_CUDA_CALLS(X)                                                                           \
    X(cuInit, "", (unsigned))                                                                      \
    X(cuDriverGetVersion, "", (int *))                                                             \
    X(cuGetErrorString, "", (int, const char **))                                                  \
    X(cuDeviceGetCount, "", (int *))                                                               \
    X(cuDeviceGet, "", (int *, int))                                                               \
    X(cuDeviceGetName, "", (char *, int, int))                                                     \
    X(cuDeviceGetAttribute, "", (int *, int, int))                                                 \
    X(cuDevicePrimaryCtxRetain, "", (cu_context **, int))                                          \
    X(cuCtxPushCurrent, "_v2", (cu_context *))                                                     \
    X(cuCtxPopCurrent, "_v2", (cu_context **))                                                     \
    X(cuThreadExchangeStreamCaptureMode, "", (int *))                                              \
    X(cuMemGetInfo, "_v2", (size_t *, size_t *))                                                   \
    X(cuMemAlloc, "_v2", (void **, size_t))                                                        \
    X(cuMemFree, "_v2", (void *))                                                                  \
    X(cuMemHostAlloc, "", (void **, size_t, unsigned))                                             \
    X(cuMemFreeHost, "", (void *))                                                                 \
    X(cuMemcpyAsync, "", (void *, const void *, size_t, tn_native_stream *))                       \
    X(cuStreamCreate, "", (tn_native_stream **, unsigned))                                         \
    X(cuStreamDestroy, "_v2", (tn_native_stream *))                                                \
    X(cuStreamSynchronize, "", (tn_native_stream *))                                               \
    X(cuStreamWaitEvent, "", (tn_native_stream *, tn_native_event *, unsigned))                    \
    X(cuStreamIsCapturing, "", (tn_native_stream *, int *))                                        \
    X(cuEventCreate, "", (tn_native_event **, unsigned))                                           \
    X(cuEventDestroy, "_v2", (tn_native_event *))                                                  \
    X(cuEventRecordWithFlags, "", (tn_native_event *, tn_native_stream *, unsigned))               \
    X(cuEventSynchronize, "", (tn_native_event *))                                                 \
    X(cuEventElapsedTime, "", (float *, tn_native_event *, tn_native_event *))                     \
    X(cuModuleLoadData, "", (cu_module **, const void *))                                          \
    X(cuModuleUnload, "", (cu_module *))                                                           \
    X(cuModuleGetFunction, "", (cu_function **, cu_module *, const char *))                        \
    X(cuFuncSetAttribute, "", (cu_function *, int, int))                                           \
    X(cuLaunchKernelEx, "", (const cu_launch_config *, cu_function *, void **, void **))           \
    X(cuGraphCreate, "", (cu_graph **, unsigned))                                                  \
    X(cuGraphDestroy, "", (cu_graph *))                                                            \
    X(cuGraphAddKernelNode, "_v2",                                                                 \
      (cu_graph_node **, cu_graph *, cu_graph_node *const *, size_t, const cu_kernel_node *))      \
    X(cuGraphAddDependencies, "",                                                                  \
      (cu_graph *, cu_graph_node *const *, cu_graph_node *const *, size_t))                        \
    X(cuGraphInstantiateWithFlags, "", (cu_graph_exec **, cu_graph *, unsigned long long))         \
    X(cuGraphExecKernelNodeSetParams, "_v2",                                                       \
      (cu_graph_exec *, cu_graph_node *, const cu_kernel_node *))                                  \
    X(cuGraphLaunch, "", (cu_graph_exec *, tn_native_stream *))                                    \
    X(cuGraphExecDestroy, "", (cu_graph_exec *))                                                   \
    X(cuTensorMapEncodeTiled, "",                                                                  \
      (void *, int, uint32_t, void *, const uint64_t *, const uint64_t *, const uint32_t *,        \
       const uint32_t *, int, int, int, int))                                                      \
    X(cuTensorMapEncodeIm2col, "",                                                                 \
      (void *, int, uint32_t, void *, const uint64_t *, const uint64_t *, const int *,             \
       const int *, uint32_t, uint32_t, const uint32_t *, int, int, int, int))
// clang-format on

typedef struct tn_cuda_driver {
    int version; // as 12040 for CUDA 12.4; set even if the driver cannot be used
    int device_count;
    atomic_bool lost; // tn_cuda_check has seen a fault that lasts as long as the process

#define TN_DECLARE_CALL(name, suffix, parameters) int(*name) parameters;
    TN_CUDA_CALLS(TN_DECLARE_CALL)
#undef TN_DECLARE_CALL

    // Null before CUDA 12.3.
    int (*cuGraphAddDependencies_v2)(cu_graph *, cu_graph_node *const *, cu_graph_node *const *,
                                     const cu_edge *, size_t);
} tn_cuda_driver;

// Filled by tn_cuda_driver_load, and but for `lost` constant from then on.
extern tn_cuda_driver tn_cuda;

// Loads and starts the driver, once. TN_UNAVAILABLE says what is missing. Thread-safe.
tn_status tn_cuda_driver_load(void);

// The status for a driver's result, with a message that names `call`.
tn_status tn_cuda_check(int result, const char *call);
#define TN_CUDA(call, ...) tn_cuda_check(tn_cuda.call(__VA_ARGS__), #call)

#endif
