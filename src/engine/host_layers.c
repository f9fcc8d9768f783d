// The layers that the host calls itself: references, which work in host memory, and plugins.
#include <string.h>

#include "engine/nvtx.h"
#include "engine/runner.h"

static tn_status call_reference(tn_runner *runner, size_t step, const tn_tensor *tensors) {
    const tn_layer *layer = tn_step_layer(runner->program, step);
    tn_scalar *params = runner->steps[step].params;
    for (size_t i = 0; i < layer->params.count; i++)
        params[i] = runner->values[layer->params.items[i]];
    const tn_call call = {.operation = &layer->operation,
                          .params = params,
                          .inputs = tensors,
                          .outputs = tensors + layer->input_count,
                          .input_count = layer->input_count,
                          .output_count = layer->operands.count - layer->input_count};
    return tn_reference_run(&call);
}

static const tn_plugin_node *plugin_of(const tn_runner *runner, size_t step) {
    return runner->loaded->layers[runner->program->steps.items[step].first_layer].plugin;
}

static tn_status call_plugin(tn_runner *runner, size_t step, const tn_tensor *tensors,
                             bool on_host) {
    const tn_layer *layer = tn_step_layer(runner->program, step);
    const tn_plugin_node *node = plugin_of(runner, step);
    tn_plugin_tensor *shown = runner->steps[step].plugin_tensors;
    const size_t workspace = layer->operands.count - 1;
    for (size_t i = 0; i < workspace; i++) {
        shown[i] = (tn_plugin_tensor){tensors[i].dtype, {.rank = tensors[i].rank}, tensors[i].data};
        memcpy(shown[i].shape.dims, tensors[i].dims, sizeof tensors[i].dims);
    }
    const tn_plugin_call call = {.struct_size = sizeof call,
                                 .fields = node->fields,
                                 .field_count = node->field_count,
                                 .inputs = shown,
                                 .input_count = layer->input_count,
                                 .outputs = shown + layer->input_count,
                                 .output_count = workspace - layer->input_count,
                                 .workspace = tensors[workspace].data,
                                 .device = runner->image->device,
                                 .stream = runner->workspace->stream};
    tn_set_message("its plugin failed, and gave no reason");
    return (on_host ? node->plugin->run_cpu : node->plugin->launch_cuda)(node->plugin->user, &call);
}

static tn_status call_on_host(tn_runner *runner, size_t step, const tn_tensor *tensors) {
    const bool is_plugin = tn_step_layer(runner->program, step)->kind == TN_LAYER_PLUGIN;
    return is_plugin ? call_plugin(runner, step, tensors, true)
                     : call_reference(runner, step, tensors);
}

// Outputs are fetched too, as their strides may step over what others have written.
static tn_status fetch_copy(tn_runner *runner, const tn_tensor *tensor, tn_arena *arena,
                            tn_tensor *copy) {
    ptrdiff_t start = 0;
    const size_t size = tn_tensor_span(tensor, &start);
    char *bytes = TN_ARENA_ARRAY(arena, char, size);
    if (!bytes) return tn_out_of_memory("a tensor's copy on the host");
    *copy = *tensor;
    copy->data = bytes - start;
    return size ? tn_workspace_fetch(runner->workspace, bytes, (char *)tensor->data + start, size)
                : TN_OK;
}

static tn_status call_on_copies(tn_runner *runner, size_t step, tn_arena *arena) {
    const tn_layer *layer = tn_step_layer(runner->program, step);
    const tn_tensor *tensors = runner->steps[step].tensors;
    tn_tensor *copies = TN_ARENA_ARRAY(arena, tn_tensor, layer->operands.count);
    if (!copies) return tn_out_of_memory("a tensor's copy on the host");
    for (size_t i = 0; i < layer->operands.count; i++)
        TN_TRY(fetch_copy(runner, &tensors[i], arena, &copies[i]));
    TN_TRY(call_on_host(runner, step, copies));
    for (size_t i = layer->input_count; i < layer->operands.count; i++) {
        ptrdiff_t start = 0;
        const size_t size = tn_tensor_span(&tensors[i], &start);
        if (size)
            TN_TRY(tn_workspace_fetch(runner->workspace, (char *)tensors[i].data + start,
                                      (char *)copies[i].data + start, size));
    }
    return TN_OK;
}

static tn_status run_on_host(tn_runner *runner, size_t step, size_t layer) {
    const double start = tn_seconds();
    tn_arena arena = {0};
    const tn_status status = runner->image->device->native->shares_host_memory
                                 ? call_on_host(runner, step, runner->steps[step].tensors)
                                 : call_on_copies(runner, step, &arena);
    tn_arena_release(&arena);
    if (runner->timing) runner->timers[layer].milliseconds += (float)((tn_seconds() - start) * 1e3);
    return status;
}

static tn_status launch_plugin(tn_runner *runner, size_t step, size_t layer) {
    TN_TRY(tn_timer_start(runner, layer));
    tn_workspace_queue(runner->workspace);
    TN_TRY(call_plugin(runner, step, runner->steps[step].tensors, false));
    TN_TRY(tn_timer_stop(runner, layer));
    return tn_workspace_steps_through(runner->workspace) ? tn_workspace_finish(runner->workspace)
                                                         : TN_OK;
}

tn_status tn_run_host_layer(tn_runner *runner, size_t step) {
    const size_t number = runner->program->steps.items[step].first_layer;
    const tn_layer *layer = &runner->program->layers.items[number];
    TN_TRY(tn_resolve_operands(runner, step, 0, layer->operands.count));
    bool writes = false;
    for (size_t i = layer->input_count; i < layer->operands.count; i++)
        writes |= tn_tensor_count(&runner->steps[step].tensors[i]) > 0;
    if (!writes) return TN_OK;

    const bool launches = layer->kind == TN_LAYER_PLUGIN &&
                          runner->image->device->kind == TN_BACKEND_CUDA &&
                          plugin_of(runner, step)->plugin->launch_cuda;
    if (!launches || tn_workspace_steps_through(runner->workspace))
        TN_TRY(tn_workspace_finish(runner->workspace));
    if (runner->image->names_layers) tn_nvtx_push(layer->name);
    const tn_status status =
        launches ? launch_plugin(runner, step, number) : run_on_host(runner, step, number);
    if (runner->image->names_layers) tn_nvtx_pop();
    return tn_annotate(status, "'%s'", layer->name);
}
