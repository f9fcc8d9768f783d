/// What this library is, and what this machine offers it. tenon.h has the rules for every call.
#ifndef TENON_ENVIRONMENT_H
#define TENON_ENVIRONMENT_H

#include "tenon/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The version of these headers, as tn_version gives it.
#define TN_VERSION (TN_VERSION_MAJOR * 10000 + TN_VERSION_MINOR * 100 + TN_VERSION_PATCH)

/// The loaded library's version: major * 10000 + minor * 100 + patch. Thread-safe.
TN_API int32_t tn_version(void);

/// Pass TN_VERSION. Fails with TN_UNSUPPORTED, naming both versions, if the library has another
/// major version or an older minor one. Creates nothing. Thread-safe.
TN_API tn_status tn_check_version(int32_t version);

typedef struct tn_environment {
    uint32_t struct_size;
    int32_t version;             ///< As tn_version.
    int32_t cpu_cores;           ///< That this process may use.
    int32_t cuda_device_count;   ///< Above 0 if CUDA plans can run.
    int32_t cuda_driver_version; ///< The CUDA that the driver supports, as 12040 for 12.4; or 0.
    int32_t nvrtc_version;       ///< Likewise; above 0 if CUDA plans can be built.
    char cpu_isa[32];            ///< The kernels in use, such as "avx2".
    char cpu_features[256];      ///< Separated by spaces.
    char cuda_problem[512];      ///< Why there is no CUDA device, and what to do; or empty.
    char nvrtc_problem[512];     ///< Why there is no NVRTC, and what to do; or empty.
} tn_environment;

/// Fills in the caller's struct, loading the CUDA driver and NVRTC if they are there. What is
/// missing is an answer, not a failure. Thread-safe. Fails on a null.
TN_API tn_status tn_environment_probe(tn_environment *environment);

/// Loads the TensorRT bridge, and gives the version of the TensorRT that it found, as 101100 for
/// 10.11.0. Thread-safe. Fails with TN_UNAVAILABLE, saying what is missing.
TN_API tn_status tn_tensorrt_probe(int32_t *version);

#ifdef __cplusplus
}
#endif
#endif
