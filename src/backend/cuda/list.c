#include "backend/cuda/list.h"

#include <string.h>

#include "backend/cuda/arguments.h"
#include "backend/cuda/executable.h"

// One kernel of one launch.
typedef struct step {
    const tn_cuda_routine *routine;
    const tn_launch *launch;
    cu_extent extent;
    void *arguments;
    cu_graph_node *node;
} step;

typedef struct launch_list {
    tn_cuda_executable *executable;
    tn_arena arena;
    const tn_launch *launches;
    size_t launch_count;
    step *steps;
    size_t step_count;
    size_t *first_steps; // of each launch, and then the end of the last
    volatile uint32_t *fault_word;

    bool has_branches; // else each step follows the one before it
    bool has_run;
    cu_graph *graph;
    cu_graph_exec *replay;
} launch_list;

static tn_status blame(const launch_list *list, const step *at, tn_status status) {
    return tn_annotate(status, "layer '%s'", list->executable->layers[at->launch->layer].name);
}

static cu_kernel_node node_of(step *at) {
    return (cu_kernel_node){
        .function = at->routine->function, .extent = at->extent, .parameters = &at->arguments};
}

// ---- Preparing ----

static tn_status bind_step(launch_list *list, step *at) {
    _Alignas(64) unsigned char bytes[TN_RECIPE_MAX_ARGUMENT_BYTES];
    const size_t size = at->routine->entry.kernel->argument_bytes;
    TN_TRY(tn_cuda_fill_arguments(&at->routine->entry, at->launch, list->fault_word, bytes));
    if (memcmp(at->arguments, bytes, size) == 0) return TN_OK;
    memcpy(at->arguments, bytes, size);
    if (!list->replay) return TN_OK;
    const cu_kernel_node node = node_of(at);
    return TN_CUDA(cuGraphExecKernelNodeSetParams, list->replay, at->node, &node);
}

static tn_status bind_steps(launch_list *list) {
    for (step *at = list->steps; at < list->steps + list->step_count; at++)
        TN_TRY(blame(list, at, bind_step(list, at)));
    return TN_OK;
}

static tn_status add_steps(launch_list *list, const tn_launch *launch) {
    const tn_cuda_layer *layer = &list->executable->layers[launch->layer];
    if (layer->may_fault && !list->fault_word)
        TN_TRY(tn_cuda_borrow_word(list->executable, &list->fault_word));
    for (size_t i = 0; i < layer->routine_count; i++) {
        const tn_recipe_kernel *kernel = layer->routines[i].entry.kernel;
        if (!tn_cuda_has_blocks(kernel, launch)) continue;
        step *at = &list->steps[list->step_count++];
        *at = (step){.routine = &layer->routines[i],
                     .launch = launch,
                     .arguments = tn_arena_array(&list->arena, kernel->argument_bytes, 1)};
        if (!at->arguments) return tn_out_of_memory("a launch list");
        TN_TRY(blame(list, at, tn_cuda_fill_extent(kernel, launch, &at->extent)));
    }
    return TN_OK;
}

static tn_status lay_out(launch_list *list) {
    size_t most = 0;
    for (size_t i = 0; i < list->launch_count; i++)
        most += list->executable->layers[list->launches[i].layer].routine_count;
    list->steps = TN_ARENA_ARRAY(&list->arena, step, most);
    list->first_steps = TN_ARENA_ARRAY(&list->arena, size_t, list->launch_count + 1);
    if (!list->steps || !list->first_steps) return tn_out_of_memory("a launch list");
    for (size_t i = 0; i < list->launch_count; i++) {
        TN_TRY(add_steps(list, &list->launches[i]));
        list->first_steps[i + 1] = list->step_count;
        // A launch with no step cannot pass on the order of those around it.
        if (list->first_steps[i] == list->step_count) list->has_branches = false;
    }
    return tn_cuda_rebind((tn_launch_list *)list);
}

tn_status tn_cuda_prepare(tn_executable *executable, const tn_launch *launches, size_t count,
                          tn_launch_list **out) {
    launch_list *list = tn_zalloc(sizeof *list);
    if (!list) return tn_out_of_memory("a launch list");
    list->executable = (tn_cuda_executable *)executable;
    list->launches = launches;
    list->launch_count = count;
    list->has_branches = list->executable->uses_branches;
    const tn_status status = lay_out(list);
    if (status == TN_OK) *out = (tn_launch_list *)list;
    else tn_cuda_discard((tn_launch_list *)list);
    return status;
}

tn_status tn_cuda_rebind(tn_launch_list *handle) {
    launch_list *list = (launch_list *)handle;
    const tn_cuda_scope scope = tn_cuda_enter(list->executable->device);
    return tn_cuda_leave(scope, bind_steps(list));
}

static void drop_graph(launch_list *list) {
    if (list->replay) tn_cuda.cuGraphExecDestroy(list->replay);
    if (list->graph) tn_cuda.cuGraphDestroy(list->graph);
    list->replay = NULL;
    list->graph = NULL;
}

void tn_cuda_discard(tn_launch_list *handle) {
    launch_list *list = (launch_list *)handle;
    if (!list) return;
    const tn_cuda_scope scope = tn_cuda_enter(list->executable->device);
    drop_graph(list);
    tn_cuda_leave(scope, TN_OK);
    if (list->fault_word) tn_cuda_return_word(list->executable, list->fault_word);
    tn_arena_release(&list->arena);
    tn_free(list);
}

// ---- The graph ----

static tn_status add_edge(const launch_list *list, const step *from, const step *to) {
    if (!to->routine->starts_early || !tn_cuda.cuGraphAddDependencies_v2)
        return TN_CUDA(cuGraphAddDependencies, list->graph, &from->node, &to->node, 1);
    const cu_edge edge = {.from_port = CU_EDGE_PROGRAMMATIC, .type = CU_EDGE_PROGRAMMATIC};
    return TN_CUDA(cuGraphAddDependencies_v2, list->graph, &from->node, &to->node, &edge, 1);
}

static tn_status add_node(const launch_list *list, step *at) {
    const cu_kernel_node node = node_of(at);
    TN_TRY(TN_CUDA(cuGraphAddKernelNode, &at->node, list->graph, NULL, 0, &node));
    if (at == list->steps) return TN_OK;
    if (!list->has_branches || at[-1].launch == at->launch) return add_edge(list, at - 1, at);
    for (size_t i = 0; i < at->launch->awaited_count; i++)
        TN_TRY(add_edge(list, &list->steps[list->first_steps[at->launch->awaited[i] + 1] - 1], at));
    return TN_OK;
}

static tn_status build_graph(launch_list *list) {
    TN_TRY(TN_CUDA(cuGraphCreate, &list->graph, 0));
    for (step *at = list->steps; at < list->steps + list->step_count; at++)
        TN_TRY(blame(list, at, add_node(list, at)));
    return TN_CUDA(cuGraphInstantiateWithFlags, &list->replay, list->graph, 0);
}

// ---- Running ----

// The first step never starts early: what comes before it may be writing its weights.
static tn_status launch_steps(launch_list *list, size_t begin, size_t end,
                              tn_native_stream *stream) {
    cu_launch_attribute early = {.id = CU_LAUNCH_PROGRAMMATIC, .value = {1}};
    for (size_t i = begin; i < end; i++) {
        step *at = &list->steps[i];
        const cu_launch_config config = {at->extent, stream, &early,
                                         i > begin && at->routine->starts_early};
        TN_TRY(
            blame(list, at,
                  TN_CUDA(cuLaunchKernelEx, &config, at->routine->function, &at->arguments, NULL)));
    }
    return TN_OK;
}

static tn_status run(launch_list *list, tn_native_stream *stream) {
    int capturing = 0;
    if (stream) TN_TRY(TN_CUDA(cuStreamIsCapturing, stream, &capturing));
    const bool replays =
        list->has_run && !capturing && list->step_count > 1 && list->executable->uses_graphs;
    list->has_run = true;
    if (!replays) return launch_steps(list, 0, list->step_count, stream);
    const tn_status status = list->replay ? TN_OK : build_graph(list);
    if (status == TN_OK) return TN_CUDA(cuGraphLaunch, list->replay, stream);
    drop_graph(list);
    return status;
}

tn_status tn_cuda_run(tn_launch_list *handle, tn_native_stream *stream) {
    launch_list *list = (launch_list *)handle;
    const tn_cuda_scope scope = tn_cuda_enter(list->executable->device);
    return tn_cuda_leave(scope, run(list, stream));
}

tn_status tn_cuda_run_one(tn_launch_list *handle, size_t launch, tn_native_stream *stream) {
    launch_list *list = (launch_list *)handle;
    const tn_cuda_scope scope = tn_cuda_enter(list->executable->device);
    return tn_cuda_leave(scope, launch_steps(list, list->first_steps[launch],
                                             list->first_steps[launch + 1], stream));
}

tn_status tn_cuda_take_fault(tn_launch_list *handle) {
    const launch_list *list = (launch_list *)handle;
    const uint32_t word = list->fault_word ? *list->fault_word : 0;
    if (word == 0 || word > list->executable->layer_count) return TN_OK;
    *list->fault_word = 0;
    return tn_fail(TN_INVALID_ARGUMENT, "layer '%s': an index is out of range",
                   list->executable->layers[word - 1].name);
}
