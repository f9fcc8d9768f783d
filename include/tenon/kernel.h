/// Compiling and launching CUDA kernels of your own. tenon.h has the rules for every call.
///
/// Source is CUDA C++17 that includes no header; declare a kernel `extern "C" __global__`. Every
/// function here is thread-safe.
#ifndef TENON_KERNEL_H
#define TENON_KERNEL_H

#include "tenon/plan.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tn_kernel tn_kernel;

/// Compiles `source` for the device and loads the kernel `name`; free it with tn_kernel_destroy.
/// Fails with TN_INVALID_ARGUMENT, in the compiler's words; TN_UNAVAILABLE without NVRTC; or
/// TN_UNSUPPORTED on the CPU.
TN_API tn_status tn_kernel_create(tn_device *device, const char *source, const char *name,
                                  tn_kernel **out);

/// Compiles `source` to PTX for any GPU from compute capability 7.5 on, with no GPU at hand. Free
/// `*ptx` with tn_string_free. Fails as tn_kernel_create does.
TN_API tn_status tn_kernel_compile(const char *source, char **ptx);

/// Loads the kernel `name` from PTX, with the driver alone, which must be no older than the NVRTC
/// that wrote it. Free it with tn_kernel_destroy. Fails with TN_DEVICE_ERROR if the driver refuses
/// the PTX, TN_INVALID_ARGUMENT if it has no such kernel, or TN_UNSUPPORTED on the CPU.
TN_API tn_status tn_kernel_load(tn_device *device, const char *ptx, const char *name,
                                tn_kernel **out);

/// Frees the kernel, none of whose launches may still be queued.
TN_API void tn_kernel_destroy(tn_kernel *kernel);

typedef struct tn_launch_shape {
    uint32_t struct_size;
    uint32_t grid[3], block[3]; ///< 0 stands for 1.
    uint32_t shared_bytes;      ///< Of dynamic shared memory; up to 48 KiB.
} tn_launch_shape;

/// Queues the kernel on `stream`, which may be null. `arguments` holds the address of each of its
/// arguments, which are copied. Fails with TN_DEVICE_ERROR.
TN_API tn_status tn_kernel_launch(const tn_kernel *kernel, const tn_launch_shape *shape,
                                  void **arguments, tn_stream *stream);

#ifdef __cplusplus
}
#endif
#endif
