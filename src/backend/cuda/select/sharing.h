// What the general kernels' families have in common: ordering axes as memory does, and sharing
// work out among threads.
#ifndef TN_CUDA_SHARING_H
#define TN_CUDA_SHARING_H

#include "backend/cuda/select/candidate.h"

#define TN_EVERY_AXIS UINT32_MAX

enum {
    TN_CUDA_WARP = 32,
    TN_CUDA_MOST_THREADS = 1024,
    TN_CUDA_MOST_COLUMNS = 8, // that one thread computes at once
};

static inline tn_dim tn_cuda_constant(const tn_cuda_offers *offers, int64_t value) {
    return tn_dim_of(&offers->graph->module->dims, value);
}

// A size to plan by: a dynamic dimension's typical value may be far below what it meets.
int64_t tn_cuda_expected(tn_dim dim);

// The least power of two that is at least `value`, held from `low` to `high`.
int tn_cuda_power_of_two(int64_t value, int low, int high);

// How far apart a value's neighbours along an axis typically lie; 0 if it has none, or repeats.
int64_t tn_cuda_spacing(tn_graph *graph, const tn_value *value, int axis);

// The axis with the least spacing, or TN_NO_AXIS.
int tn_cuda_fastest_axis(tn_graph *graph, const tn_value *value);

// Reorders a coordinate's axes so that it walks `value` in the order of memory.
void tn_cuda_follow_memory(tn_graph *graph, tn_cuda_space *space, int coordinate,
                           const tn_value *value);

// The value's vector width, up to what one thread should compute.
int tn_cuda_thread_width(tn_graph *graph, const tn_value *value, const tn_cuda_space *space);

// One thread for each of `count` items, in blocks small enough to reach every multiprocessor.
tn_cuda_geometry tn_cuda_flat_geometry(const tn_cuda_offers *offers, tn_dim count);

// Adds kernels/NAME.cu with one thread for each `width` columns of the space, and declares WIDTH,
// `batches`, `rows` and `columns`.
tn_cuda_kernel *tn_cuda_add_flat_kernel(tn_cuda_offers *offers, tn_cuda_candidate *candidate,
                                        const char *name, const tn_cuda_space *space, int width);

#endif
