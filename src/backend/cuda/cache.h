// Compiled kernels on disk, shared by every process of one user. A cache that is missing, full,
// read-only or damaged costs only time, so nothing here fails. A null `folder` is no cache.
#ifndef TN_CUDA_CACHE_H
#define TN_CUDA_CACHE_H

#include "base/buffer.h"

// Fills the two empty buffers, or leaves them empty and returns false.
bool tn_cuda_cache_find(const char *folder, uint64_t key, tn_buffer *binary, tn_buffer *ptx);
void tn_cuda_cache_add(const char *folder, uint64_t key, const tn_buffer *binary,
                       const tn_buffer *ptx);

// Drops the least recently used kernels beyond the cache's size.
void tn_cuda_cache_trim(const char *folder);

#endif
