// The files of kernels/, which the build embeds.
#ifndef TN_CUDA_SOURCES_H
#define TN_CUDA_SOURCES_H

#include <stddef.h>

typedef struct tn_cuda_source {
    const char *name, *text;
} tn_cuda_source;

extern const tn_cuda_source tn_cuda_sources[];
extern const size_t tn_cuda_source_count;

#endif
