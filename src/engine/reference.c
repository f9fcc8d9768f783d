// Runs a layer that no kernel covers on its primitive's reference, which works in host memory.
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
    return tn_annotate(tn_reference_run(&call), "'%s'", layer->name);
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
    TN_TRY(call_reference(runner, step, copies));
    for (size_t i = layer->input_count; i < layer->operands.count; i++) {
        ptrdiff_t start = 0;
        const size_t size = tn_tensor_span(&tensors[i], &start);
        if (size)
            TN_TRY(tn_workspace_fetch(runner->workspace, (char *)tensors[i].data + start,
                                      (char *)copies[i].data + start, size));
    }
    return TN_OK;
}

tn_status tn_run_reference(tn_runner *runner, size_t step) {
    const tn_layer *layer = tn_step_layer(runner->program, step);
    const tn_tensor *tensors = runner->steps[step].tensors;
    TN_TRY(tn_resolve_operands(runner, step, 0, layer->operands.count));
    bool writes = false;
    for (size_t i = layer->input_count; i < layer->operands.count; i++)
        writes |= tn_tensor_count(&tensors[i]) > 0;
    if (!writes) return TN_OK;

    TN_TRY(tn_workspace_finish(runner->workspace));
    const double start = tn_seconds();
    tn_arena arena = {0};
    const tn_status status = runner->image->device->native->shares_host_memory
                                 ? call_reference(runner, step, tensors)
                                 : call_on_copies(runner, step, &arena);
    tn_arena_release(&arena);
    if (runner->timing)
        runner->timers[runner->program->steps.items[step].first_layer].milliseconds +=
            (float)((tn_seconds() - start) * 1e3);
    return status;
}
