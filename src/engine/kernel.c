// The user's own CUDA kernels.
#include "tenon/kernel.h"

#include <stdio.h>

#include "backend/cuda/device.h"
#include "backend/cuda/nvrtc.h"
#include "base/checked.h"
#include "base/sized.h"
#include "engine/device.h"

struct tn_kernel {
    tn_device *device;
    cu_module *module;
    cu_function *function;
};

static tn_cuda_device *gpu_of(const tn_device *device) {
    return tn_cuda_device_of(device->native);
}

static tn_status require_gpu(const tn_device *device) {
    if (device->kind == TN_BACKEND_CUDA) return TN_OK;
    return tn_fail(TN_UNSUPPORTED, "a CUDA kernel needs a CUDA device");
}

// With an architecture that NVRTC knows, `binary` gets its code; with 0, only `ptx` is filled.
static tn_status compile(const char *source, int architecture, tn_buffer *binary, tn_buffer *ptx) {
    int version = 0;
    TN_TRY(tn_nvrtc_load(&version));
    char target[32];
    if (architecture && tn_nvrtc_supports(architecture))
        (void)snprintf(target, sizeof target, "-arch=sm_%d", architecture);
    else (void)snprintf(target, sizeof target, "-arch=compute_%d", TN_CUDA_OLDEST_ARCHITECTURE);
    const char *const options[] = {target, "-std=c++17"};
    const tn_nvrtc_job job = {
        .source = {"kernel.cu", source}, .options = options, .option_count = TN_COUNT_OF(options)};
    return tn_nvrtc_compile(&job, binary, ptx);
}

static tn_status find_function(tn_kernel *kernel, const char *name) {
    const int result = tn_cuda.cuModuleGetFunction(&kernel->function, kernel->module, name);
    if (result != CU_NOT_FOUND) return tn_cuda_check(result, "cuModuleGetFunction");
    return tn_fail(TN_INVALID_ARGUMENT, "there is no extern \"C\" kernel named '%s'", name);
}

static tn_status load(tn_device *device, const void *code, const char *name, tn_kernel **out) {
    tn_kernel *kernel = tn_zalloc(sizeof *kernel);
    if (!kernel) return tn_out_of_memory("a kernel");
    kernel->device = tn_device_hold(device);
    const tn_cuda_scope scope = tn_cuda_enter(gpu_of(device));
    tn_status status = TN_CUDA(cuModuleLoadData, &kernel->module, code);
    if (status == TN_OK) status = find_function(kernel, name);
    if (tn_cuda_leave(scope, status) == TN_OK) *out = kernel;
    else tn_kernel_destroy(kernel);
    return status;
}

tn_status tn_kernel_create(tn_device *device, const char *source, const char *name,
                           tn_kernel **out) {
    TN_REQUIRE_OUT(out);
    TN_REQUIRE(device);
    TN_REQUIRE(source);
    TN_REQUIRE(name);
    TN_TRY(require_gpu(device));
    tn_buffer binary = {0}, ptx = {0};
    tn_status status = compile(source, gpu_of(device)->architecture, &binary, &ptx);
    if (status == TN_OK) status = load(device, binary.size ? binary.data : ptx.data, name, out);
    tn_buffer_release(&binary);
    tn_buffer_release(&ptx);
    return status;
}

tn_status tn_kernel_compile(const char *source, char **ptx) {
    TN_REQUIRE_OUT(ptx);
    TN_REQUIRE(source);
    tn_buffer binary = {0}, text = {0};
    const tn_status status = compile(source, 0, &binary, &text);
    tn_buffer_release(&binary);
    if (status == TN_OK) *ptx = text.data;
    else tn_buffer_release(&text);
    return status;
}

tn_status tn_kernel_load(tn_device *device, const char *ptx, const char *name, tn_kernel **out) {
    TN_REQUIRE_OUT(out);
    TN_REQUIRE(device);
    TN_REQUIRE(ptx);
    TN_REQUIRE(name);
    TN_TRY(require_gpu(device));
    return load(device, ptx, name, out);
}

void tn_kernel_destroy(tn_kernel *kernel) {
    if (!kernel) return;
    const tn_cuda_scope scope = tn_cuda_enter(gpu_of(kernel->device));
    if (kernel->module) tn_cuda.cuModuleUnload(kernel->module);
    tn_cuda_leave(scope, TN_OK);
    tn_device_destroy(kernel->device);
    tn_free(kernel);
}

tn_status tn_kernel_launch(const tn_kernel *kernel, const tn_launch_shape *shape, void **arguments,
                           tn_stream *stream) {
    TN_REQUIRE(kernel);
    TN_TRY(tn_stream_check(kernel->device, stream));
    tn_launch_shape own;
    TN_TRY(TN_SIZED_READ(tn_launch_shape, &own, shape));
    cu_launch_config config = {.extent.shared_bytes = own.shared_bytes,
                               .stream = tn_stream_handle(stream)};
    for (size_t i = 0; i < TN_COUNT_OF(own.grid); i++) {
        config.extent.grid[i] = TN_MAX(own.grid[i], 1);
        config.extent.block[i] = TN_MAX(own.block[i], 1);
    }
    const tn_cuda_scope scope = tn_cuda_enter(gpu_of(kernel->device));
    return tn_cuda_leave(scope,
                         TN_CUDA(cuLaunchKernelEx, &config, kernel->function, arguments, NULL));
}
