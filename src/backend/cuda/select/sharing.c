#include "backend/cuda/select/sharing.h"

#include <stdlib.h>

#include "base/checked.h"

int64_t tn_cuda_expected(tn_dim dim) {
    enum { MODEST = 128 };
    return TN_MAX(dim->typical, TN_MIN(dim->high, MODEST));
}

int tn_cuda_power_of_two(int64_t value, int low, int high) {
    int power = low;
    while (power < value && power < high) power *= 2;
    return power;
}

int64_t tn_cuda_spacing(tn_graph *graph, const tn_value *value, int axis) {
    if (value->type.dims[axis]->high <= 1) return 0;
    return llabs(tn_cuda_stride(graph, value, axis)->typical);
}

int tn_cuda_fastest_axis(tn_graph *graph, const tn_value *value) {
    int fastest = TN_NO_AXIS;
    int64_t least = INT64_MAX;
    for (int axis = 0; axis < value->type.rank; axis++) {
        const int64_t spacing = tn_cuda_spacing(graph, value, axis);
        if (spacing == 0 || spacing > least) continue;
        least = spacing;
        fastest = axis;
    }
    return fastest;
}

// Axes that go nowhere count as outermost.
static uint64_t rank_of(tn_graph *graph, const tn_value *value, int axis) {
    return (uint64_t)tn_cuda_spacing(graph, value, axis) - 1;
}

void tn_cuda_follow_memory(tn_graph *graph, tn_cuda_space *space, int coordinate,
                           const tn_value *value) {
    int *axes = space->axes[coordinate];
    for (int i = 1; i < space->counts[coordinate]; i++) {
        const int axis = axes[i];
        int k = i;
        for (; k > 0 && rank_of(graph, value, axes[k - 1]) < rank_of(graph, value, axis); k--)
            axes[k] = axes[k - 1];
        axes[k] = axis;
    }
}

int tn_cuda_thread_width(tn_graph *graph, const tn_value *value, const tn_cuda_space *space) {
    const int width = tn_cuda_vector_width(graph, value, space);
    return TN_MIN(width, TN_CUDA_MOST_COLUMNS);
}

tn_cuda_geometry tn_cuda_flat_geometry(const tn_cuda_offers *offers, tn_dim count) {
    const int threads =
        tn_dim_is_constant(count)
            ? tn_cuda_power_of_two(count->value.i / offers->target->processors, 64, 256)
            : 128;
    return (tn_cuda_geometry){.grid = {tn_dim_ceil_div(count, tn_cuda_constant(offers, threads))},
                              .threads = threads};
}

tn_cuda_kernel *tn_cuda_add_flat_kernel(tn_cuda_offers *offers, tn_cuda_candidate *candidate,
                                        const char *name, const tn_cuda_space *space, int width) {
    static const char *const names[TN_COORDINATE_COUNT] = {"batches", "rows", "columns"};
    const tn_dim count = tn_type_count(offers->graph, &space->shape);
    const tn_cuda_geometry geometry =
        tn_cuda_flat_geometry(offers, tn_dim_div(count, tn_cuda_constant(offers, width)));
    tn_cuda_kernel *kernel = tn_cuda_add_kernel(candidate, name, &geometry);
    tn_cuda_define(kernel, "WIDTH", width);
    for (int c = 0; c < TN_COORDINATE_COUNT; c++)
        tn_cuda_number(kernel, names[c], tn_cuda_length(offers->graph, space, c));
    return kernel;
}
