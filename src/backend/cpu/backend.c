// Loads a program's layers, and runs lists of them one after another on the device's pool.
#include <stdatomic.h>
#include <stdio.h>

#include "backend/cpu/describe.h"
#include "backend/cpu/device.h"
#include "backend/cpu/routines/routine.h"
#include "backend/cpu/select/select.h"
#include "backend/cpu/stream.h"

typedef struct loaded_layer {
    tn_cpu_layer layer; // first, so that a step's layer leads back here
    const tn_cpu_routine *routine;
    const char *name;
} loaded_layer;

typedef struct executable {
    tn_cpu_device *device;
    loaded_layer *layers;
} executable;

typedef struct launch_list {
    tn_cpu_pool *pool;
    tn_arena arena;
    tn_cpu_step *steps;
    size_t step_count;
    char *workspaces;
    size_t workspace_size;

    _Atomic tn_status fault; // while it is set, `message` is the reader's
    char message[TN_MESSAGE_CAPACITY];
} launch_list;

static void unload(tn_executable *handle) {
    executable *loaded = (executable *)handle;
    if (!loaded) return;
    tn_free(loaded->layers);
    tn_free(loaded);
}

static tn_status load_layers(executable *loaded, const tn_program_parts *parts) {
    loaded->layers = tn_zalloc_array(parts->layer_count, sizeof(loaded_layer));
    if (!loaded->layers) return tn_out_of_memory("the layers");
    for (size_t i = 0; i < parts->layer_count; i++) {
        const tn_kernel_layer *stored = &parts->layers[i];
        loaded_layer *layer = &loaded->layers[i];
        layer->name = stored->name;
        layer->routine = tn_cpu_find_routine(stored->kernel);
        if (!layer->routine)
            return tn_fail(TN_UNAVAILABLE, "this release has no CPU kernel '%s'", stored->kernel);
        TN_TRY(tn_cpu_layer_decode(stored, loaded->device->machine.isa, &layer->layer));
    }
    return TN_OK;
}

static tn_status load(tn_native_device *device, const tn_program_parts *parts, const tn_log *log,
                      tn_executable **out) {
    (void)log;
    executable *loaded = tn_zalloc(sizeof *loaded);
    if (!loaded) return tn_out_of_memory("the layers");
    loaded->device = (tn_cpu_device *)device;
    const tn_status status = load_layers(loaded, parts);
    if (status == TN_OK) *out = (tn_executable *)loaded;
    else unload((tn_executable *)loaded);
    return status;
}

static void discard(tn_launch_list *handle) {
    launch_list *list = (launch_list *)handle;
    if (!list) return;
    tn_free_aligned(list->workspaces);
    tn_arena_release(&list->arena);
    tn_free(list);
}

static tn_status prepare_steps(launch_list *list, const executable *loaded,
                               const tn_launch *launches) {
    const tn_cpu_machine *machine = &loaded->device->machine;
    list->steps = TN_ARENA_ARRAY(&list->arena, tn_cpu_step, list->step_count);
    if (!list->steps) return tn_out_of_memory("a launch list");
    for (size_t i = 0; i < list->step_count; i++) {
        const loaded_layer *layer = &loaded->layers[launches[i].layer];
        tn_cpu_step *step = &list->steps[i];
        *step = (tn_cpu_step){.layer = &layer->layer,
                              .operands = launches[i].operands,
                              .params = launches[i].params,
                              .machine = machine,
                              .arena = &list->arena};
        TN_TRY(tn_annotate(layer->routine->prepare(step), "layer '%s'", layer->name));
        list->workspace_size = TN_MAX(list->workspace_size, step->workspace_size);
    }

    size_t size;
    list->workspace_size = TN_ROUND_UP(list->workspace_size, TN_TENSOR_ALIGNMENT);
    if (tn_checked_mul(list->workspace_size, (size_t)machine->thread_count, &size))
        list->workspaces = tn_alloc_aligned(size);
    return list->workspaces ? TN_OK : tn_out_of_memory("the threads' workspaces");
}

static tn_status prepare(tn_executable *handle, const tn_launch *launches, size_t count,
                         tn_launch_list **out) {
    const executable *loaded = (const executable *)handle;
    launch_list *list = tn_zalloc(sizeof *list);
    if (!list) return tn_out_of_memory("a launch list");
    list->pool = loaded->device->pool;
    list->step_count = count;
    const tn_status status = prepare_steps(list, loaded, launches);
    if (status == TN_OK) *out = (tn_launch_list *)list;
    else discard((tn_launch_list *)list);
    return status;
}

// Steps read their operands' addresses each time that they run.
static tn_status rebind(tn_launch_list *list) {
    (void)list;
    return TN_OK;
}

static tn_status run_step(const launch_list *list, const tn_cpu_step *step) {
    tn_cpu_pool_run(list->pool, &(tn_cpu_job){.run = step->run_task,
                                              .state = step->state,
                                              .task_count = step->task_count,
                                              .workspaces = list->workspaces,
                                              .workspace_size = list->workspace_size});
    return step->conclude ? step->conclude(step) : TN_OK;
}

static void note_fault(launch_list *list, const tn_cpu_step *step, tn_status status) {
    if (atomic_load(&list->fault) != TN_OK) return;
    tn_annotate(status, "layer '%s'", ((const loaded_layer *)step->layer)->name);
    snprintf(list->message, sizeof list->message, "%s", tn_last_error());
    atomic_store(&list->fault, status);
}

// Goes on after a fault, as a GPU does: later steps check their own indices.
static void run_steps(const tn_cpu_command *command) {
    launch_list *list = command->target;
    const uint64_t mode = tn_cpu_enter_float_mode();
    tn_cpu_pool_begin_run(list->pool);
    for (size_t i = command->first; i < command->first + command->count; i++) {
        const tn_status status = run_step(list, &list->steps[i]);
        if (status != TN_OK) note_fault(list, &list->steps[i], status);
    }
    tn_cpu_pool_end_run(list->pool);
    tn_cpu_restore_float_mode(mode);
}

static tn_status submit(tn_launch_list *list, size_t first, size_t count,
                        tn_native_stream *stream) {
    const tn_cpu_command command = {
        .run = run_steps, .target = list, .first = first, .count = count};
    tn_cpu_stream_submit(stream, &command);
    return TN_OK;
}

static tn_status run(tn_launch_list *list, tn_native_stream *stream) {
    return submit(list, 0, ((const launch_list *)list)->step_count, stream);
}

static tn_status run_one(tn_launch_list *list, size_t launch, tn_native_stream *stream) {
    return submit(list, launch, 1, stream);
}

static tn_status take_fault(tn_launch_list *handle) {
    launch_list *list = (launch_list *)handle;
    const tn_status fault = atomic_load(&list->fault);
    if (fault == TN_OK) return TN_OK;
    tn_set_message("%s", list->message);
    atomic_store(&list->fault, TN_OK);
    return fault;
}

static const char *lacks(const tn_native_device *device, const tn_select_options *options,
                         tn_precision precision) {
    (void)device;
    if (precision == TN_PRECISION_TF32 || precision == TN_PRECISION_FP16)
        return "the CPU back end has no such arithmetic, and computes in FP32";
    if (precision == TN_PRECISION_BF16 && !tn_cpu_target(options).rounded_factors)
        return "it needs a CPU with AVX512-BF16, and this one computes in FP32";
    return NULL;
}

const tn_backend_calls tn_cpu_backend = {
    .name = "cpu",
    .probe = tn_cpu_probe,
    .open = tn_cpu_device_open,
    .describe = tn_cpu_describe,
    .lacks = lacks,
    .target = tn_cpu_target,
    .select = tn_cpu_select,
    .load = load,
    .unload = unload,
    .prepare = prepare,
    .rebind = rebind,
    .discard = discard,
    .run = run,
    .run_one = run_one,
    .take_fault = take_fault,
};
