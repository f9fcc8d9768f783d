// The stand-in's modules, launches, graphs and tensor maps.
#include <stdlib.h>

#include "stand_in/state.h"

// A module stands for its functions too.
struct cu_function {
    unsigned shared_limit;
};

int cuModuleLoadData(cu_module **out, const void *image) {
    REQUIRE(image);
    ENTER();
    TN_TRY(make(MODULE, sizeof(cu_function), (void *)out));
    ((cu_function *)*out)->shared_limit = 48 << 10;
    return 0;
}

int cuModuleUnload(cu_module *module) {
    return destroy(MODULE, module);
}

int cuModuleGetFunction(cu_function **out, cu_module *module, const char *name) {
    REQUIRE(exists(MODULE, module));
    ENTER();
    *out = (cu_function *)module;
    return *name ? 0 : CU_NOT_FOUND;
}

int cuFuncSetAttribute(cu_function *function, int attribute, int value) {
    REQUIRE(exists(MODULE, function) && value >= 0 && value <= MOST_SHARED_BYTES);
    ENTER();
    if (attribute == CU_FUNCTION_DYNAMIC_SHARED_LIMIT && (unsigned)value > function->shared_limit)
        function->shared_limit = (unsigned)value;
    return 0;
}

static bool is_between(uint64_t low, uint64_t value, uint64_t high) {
    return low <= value && value <= high;
}

static void check_launch(const cu_function *function, const cu_extent *extent) {
    const unsigned *grid = extent->grid, *block = extent->block;
    REQUIRE(exists(MODULE, function) && extent->shared_bytes <= function->shared_limit);
    REQUIRE(is_between(1, grid[0], INT32_MAX));
    REQUIRE(is_between(1, grid[1], UINT16_MAX) && is_between(1, grid[2], UINT16_MAX));
    REQUIRE(is_between(1, (uint64_t)block[0] * block[1] * block[2], 1024));
}

int cuLaunchKernelEx(const cu_launch_config *config, cu_function *function, void **parameters,
                     void **extra) {
    REQUIRE(is_stream(config->stream));
    check_launch(function, &config->extent);
    ENTER();
    run_kernels(1);
    return 0;
}

// ---- Graphs ----

enum { MOST_NODES = 1 << 12 };

// Tenon adds a node's edges before the next node, which makes a repeated one easy to see.
struct cu_graph_node {
    const cu_graph_node *latest_dependent;
};

struct cu_graph {
    size_t node_count;
    cu_graph_node nodes[MOST_NODES];
};

struct cu_graph_exec {
    const cu_graph *graph;
    size_t node_count;
};

static bool has_node(const cu_graph *graph, const cu_graph_node *node) {
    return exists(GRAPH, graph) && node >= graph->nodes && node < graph->nodes + graph->node_count;
}

int cuGraphCreate(cu_graph **out, unsigned flags) {
    ENTER();
    return make(GRAPH, sizeof **out, (void *)out);
}

int cuGraphDestroy(cu_graph *graph) {
    return destroy(GRAPH, graph);
}

int cuGraphAddKernelNode(cu_graph_node **out, cu_graph *graph, cu_graph_node *const *after,
                         size_t count, const cu_kernel_node *node) {
    REQUIRE(exists(GRAPH, graph) && graph->node_count < MOST_NODES && count == 0);
    check_launch(node->function, &node->extent);
    ENTER();
    *out = &graph->nodes[graph->node_count++];
    return 0;
}

int cuGraphAddDependencies(cu_graph *graph, cu_graph_node *const *from, cu_graph_node *const *to,
                           size_t count) {
    ENTER();
    for (size_t i = 0; i < count; i++) {
        REQUIRE(has_node(graph, from[i]) && has_node(graph, to[i]) && from[i] < to[i]);
        REQUIRE(from[i]->latest_dependent != to[i]);
        from[i]->latest_dependent = to[i];
    }
    return 0;
}

int cuGraphAddDependencies_v2(cu_graph *graph, cu_graph_node *const *from, cu_graph_node *const *to,
                              const cu_edge *edges, size_t count) {
    return cuGraphAddDependencies(graph, from, to, count);
}

int cuGraphInstantiateWithFlags(cu_graph_exec **out, cu_graph *graph, unsigned long long flags) {
    REQUIRE(exists(GRAPH, graph));
    ENTER();
    TN_TRY(make(REPLAY, sizeof **out, (void *)out));
    **out = (cu_graph_exec){graph, graph->node_count};
    return 0;
}

int cuGraphExecKernelNodeSetParams(cu_graph_exec *replay, cu_graph_node *node,
                                   const cu_kernel_node *changed) {
    REQUIRE(exists(REPLAY, replay) && has_node(replay->graph, node));
    check_launch(changed->function, &changed->extent);
    ENTER();
    return 0;
}

int cuGraphLaunch(cu_graph_exec *replay, tn_native_stream *stream) {
    REQUIRE(exists(REPLAY, replay) && is_stream(stream));
    ENTER();
    run_kernels(replay->node_count);
    return 0;
}

int cuGraphExecDestroy(cu_graph_exec *replay) {
    return destroy(REPLAY, replay);
}

// ---- Tensor maps ----

static void check_map(const void *map, uint32_t rank, const void *data, const uint64_t *dims,
                      const uint64_t *strides, const uint32_t *steps) {
    REQUIRE((uintptr_t)map % 64 == 0 && (uintptr_t)data % 16 == 0 && is_between(1, rank, 5));
    for (uint32_t i = 0; i < rank; i++) {
        REQUIRE(is_between(1, dims[i], UINT64_C(1) << 32) && is_between(1, steps[i], 8));
        REQUIRE(i == 0 || (strides[i - 1] % 16 == 0 && strides[i - 1] < UINT64_C(1) << 40));
    }
}

// The line is the box's innermost dimension.
static void check_line(int type, uint32_t length, int swizzle) {
    const uint32_t bytes = length << (type == 4 ? 3 : type);
    REQUIRE(is_between(1, length, 256) && bytes % 16 == 0);
    REQUIRE(swizzle == 0 || bytes <= 16U << swizzle);
}

int cuTensorMapEncodeTiled(void *map, int type, uint32_t rank, void *data, const uint64_t *dims,
                           const uint64_t *strides, const uint32_t *box, const uint32_t *steps,
                           int interleave, int swizzle, int promotion, int fill) {
    check_map(map, rank, data, dims, strides, steps);
    check_line(type, box[0], swizzle);
    for (uint32_t i = 1; i < rank; i++) REQUIRE(is_between(1, box[i], 256));
    ENTER();
    return 0;
}

int cuTensorMapEncodeIm2col(void *map, int type, uint32_t rank, void *data, const uint64_t *dims,
                            const uint64_t *strides, const int *lower, const int *upper,
                            uint32_t channels, uint32_t pixels, const uint32_t *steps,
                            int interleave, int swizzle, int promotion, int fill) {
    check_map(map, rank, data, dims, strides, steps);
    check_line(type, channels, swizzle);
    REQUIRE(rank == 4 && is_between(1, pixels, 1024));
    for (int i = 0; i < 2; i++)
        REQUIRE(abs(lower[i]) < 128 && abs(upper[i]) < 128 &&
                (int64_t)dims[1 + i] + upper[i] > lower[i]);
    ENTER();
    return 0;
}
