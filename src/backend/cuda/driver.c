#include "backend/cuda/driver.h"

#include "base/library.h"
#include "base/nvidia.h"
#include "base/once.h"

enum { OLDEST_DRIVER = 12000 };

tn_cuda_driver tn_cuda;

// The results after which all further work fails until the process restarts: uncorrectable memory
// errors, a kernel's faults, and the end of an MPS client.
static bool is_fatal(int result) {
    static const int fatal[] = {214, 220, 226, 700, 702, 710, 714, 715,
                                716, 717, 718, 719, 721, 810, 911};
    for (size_t i = 0; i < TN_COUNT_OF(fatal); i++)
        if (result == fatal[i]) return true;
    return false;
}

tn_status tn_cuda_check(int result, const char *call) {
    if (result == 0) return TN_OK;
    const char *text = NULL;
    if (tn_cuda.cuGetErrorString(result, &text) != 0 || !text) text = "unknown error";
    if (!is_fatal(result))
        return tn_fail(result == CU_OUT_OF_MEMORY ? TN_OUT_OF_MEMORY : TN_DEVICE_ERROR,
                       "%s failed: %s (CUDA error %d)", call, text, result);
    tn_cuda.lost = true;
    return tn_fail(TN_DEVICE_ERROR,
                   "%s failed: %s (CUDA error %d). The GPU is lost until the process restarts. The "
                   "fault may be that of earlier work, whose layer TENON_SYNC=1 names",
                   call, text, result);
}

static bool find_calls(tn_library *library) {
    bool complete = true;
#define FIND_CALL(name, suffix, parameters)                                                        \
    complete &= tn_library_find(library, #name suffix, &tn_cuda.name);
    TN_CUDA_CALLS(FIND_CALL)
#undef FIND_CALL
    tn_library_find(library, "cuGraphAddDependencies_v2", &tn_cuda.cuGraphAddDependencies_v2);
    return complete;
}

static tn_status start(void) {
    tn_library *library = NULL;
    if (tn_library_open(tn_nvidia_driver_name, &library) != TN_OK)
        return tn_fail(TN_UNAVAILABLE,
                       "no NVIDIA driver was found (%s); CUDA needs an NVIDIA GPU with driver 525 "
                       "or later, and in a container also access to it (docker run --gpus all)",
                       tn_last_error());
    const bool complete = find_calls(library);
    if (tn_cuda.cuDriverGetVersion &&
        tn_cuda.cuDriverGetVersion(&tn_cuda.version) == CU_STUB_LIBRARY)
        return tn_fail(TN_UNAVAILABLE,
                       "the NVIDIA driver that was found is the CUDA toolkit's stub; take its "
                       "folder 'stubs' off the library path");
    if (!complete || tn_cuda.version < OLDEST_DRIVER)
        return tn_fail(TN_UNAVAILABLE,
                       "the NVIDIA driver supports only CUDA %d.%d; install driver 525 or later",
                       tn_cuda.version / 1000, tn_cuda.version % 1000 / 10);

    int result = tn_cuda.cuInit(0);
    if (result == 0) result = tn_cuda.cuDeviceGetCount(&tn_cuda.device_count);
    if (result == CU_NO_DEVICE || (result == 0 && tn_cuda.device_count == 0))
        return tn_fail(TN_UNAVAILABLE,
                       "the NVIDIA driver sees no GPU; check nvidia-smi and CUDA_VISIBLE_DEVICES");
    if (tn_cuda_check(result, "cuInit") != TN_OK)
        return tn_annotate(TN_UNAVAILABLE, "the NVIDIA driver did not start");
    return TN_OK;
}

tn_status tn_cuda_driver_load(void) {
    static tn_once once = {.lock = TN_MUTEX_INIT};
    return tn_load_once(&once, start);
}
