// Compiles the embedded kernels for one build: each once, in parallel, through the disk cache.
#ifndef TN_CUDA_COMPILER_H
#define TN_CUDA_COMPILER_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/progress.h"
#include "base/table.h"

enum { TN_CUDA_MAX_ARCHITECTURES = 16, TN_CUDA_EVERY_ARCHITECTURE = -1 };

// A kernel compiled for one architecture.
typedef struct tn_cuda_code {
    bool requested;
    tn_buffer binary, ptx;
    char *failure; // the compiler's words, if it refused
} tn_cuda_code;

// A file of kernels/ with one layer.cuh.
typedef struct tn_cuda_unit {
    const char *file, *header;
    bool needs_sm_90a;
    uint64_t hash;        // of all the text that the compiler reads
    tn_cuda_code codes[]; // one for each architecture
} tn_cuda_unit;

// Set the fields above the gap, and leave the rest zero.
typedef struct tn_cuda_compiler {
    int architectures[TN_CUDA_MAX_ARCHITECTURES]; // oldest first
    int architecture_count;
    const char *cache_folder; // null: none
    int thread_count;
    const tn_log *log;
    const tn_progress *progress;

    tn_arena arena;
    tn_table known;
    TN_LIST(tn_cuda_unit *) units;
    TN_LIST(struct tn_cuda_request) requests;
} tn_cuda_compiler;

void tn_cuda_compiler_release(tn_cuda_compiler *compiler);

// The one unit for kernels/NAME.cu with this header, which is copied.
tn_status tn_cuda_intern_unit(tn_cuda_compiler *compiler, const char *name, const char *header,
                              bool needs_sm_90a, tn_cuda_unit **out);

// Asks for the code at that position in `architectures`.
tn_status tn_cuda_request(tn_cuda_compiler *compiler, tn_cuda_unit *unit, int architecture);

// Compiles what was asked for, as one phase of the build. A kernel that NVRTC refuses is no
// failure here: its code says so.
tn_status tn_cuda_compile(tn_cuda_compiler *compiler, const char *phase);

#endif
