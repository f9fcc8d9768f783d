// NVIDIA's run-time compiler, found and loaded on first use. Thread-safe.
#ifndef TN_CUDA_NVRTC_H
#define TN_CUDA_NVRTC_H

#include "backend/cuda/sources.h"
#include "base/buffer.h"

// Gives its version, as 12040 for 12.4. TN_UNAVAILABLE says what is missing and how to get it.
tn_status tn_nvrtc_load(int *version);

// Whether the loaded compiler makes binaries for a compute capability, such as 86.
bool tn_nvrtc_supports(int architecture);

// NVRTC does about a third of its work under one lock, so more threads than this gain nothing from
// one instance of it. Each further instance stays loaded, and takes about 100 MB.
enum { TN_NVRTC_THREADS = 3, TN_NVRTC_INSTANCES = 6 };

typedef struct tn_nvrtc_job {
    tn_cuda_source source;
    const tn_cuda_source *headers;
    size_t header_count;
    const char *const *options;
    size_t option_count;
    int instance;
} tn_nvrtc_job;

// Appends the binary, which is empty for a virtual architecture, and the PTX with its zero byte.
// A source that does not compile gives TN_INVALID_ARGUMENT, with the compiler's words.
tn_status tn_nvrtc_compile(const tn_nvrtc_job *job, tn_buffer *binary, tn_buffer *ptx);

#endif
