// tn_context_run: one inference from host memory to host memory.
#include "engine/context.h"

static tn_status find_binding(const tn_context *context, const tn_host_tensor *tensor,
                              size_t position, tn_binding **out) {
    if (tensor->name) return tn_context_find(context, tensor->name, TN_INPUTS, out);
    TN_TRY(tn_check_index("input", position, context->manifest->inputs.count));
    *out = &context->inputs[position];
    return TN_OK;
}

// Whether `data` may lie in an output of the last run, which this run will write over or move.
static bool may_be_an_output(const tn_context *context, const void *data) {
    enum { MOST_TO_SEARCH = 256 }; // keeps a run's cost linear in the number of tensors
    if (context->manifest->outputs.count > MOST_TO_SEARCH) return true;
    for (size_t i = 0; i < context->manifest->outputs.count; i++) {
        const tn_region *memory = &context->outputs[i].memory;
        if ((uintptr_t)data - (uintptr_t)memory->address < memory->size) return true;
    }
    return false;
}

static tn_status feed(tn_context *context, tn_binding *input, const tn_host_tensor *tensor) {
    const tn_tensor_info *info = input->info;
    if (input->fed) return tn_fail(TN_INVALID_ARGUMENT, "input '%s' is given twice", info->name);
    input->fed = true;
    if (tensor->dtype != info->dtype)
        return tn_fail(TN_INVALID_ARGUMENT, "input '%s' must be %s, not %s", info->name,
                       tn_dtype_name(info->dtype), tn_dtype_name(tensor->dtype));
    TN_TRY(tn_context_set_shape_of(context, input, &tensor->shape));
    const size_t size = (size_t)tn_bytes_of(info->dtype, &tensor->shape);
    if (size && !tensor->data)
        return tn_fail(TN_INVALID_ARGUMENT, "input '%s' has no data", info->name);

    tn_workspace *workspace = &context->workspace;
    if (workspace->device->native->shares_host_memory &&
        (uintptr_t)tensor->data % tn_dtype_size(info->dtype) == 0 &&
        !may_be_an_output(context, tensor->data)) {
        input->address = (void *)tensor->data;
        return TN_OK;
    }
    TN_TRY(tn_workspace_reserve(workspace, &input->memory, size, 0));
    input->address = input->memory.address;
    return tn_workspace_copy(workspace, input->address, tensor->data, size);
}

static tn_status feed_all(tn_context *context, const tn_host_tensor *tensors, size_t count) {
    for (size_t i = 0; i < count; i++) {
        tn_binding *input = NULL;
        TN_TRY(find_binding(context, &tensors[i], i, &input));
        TN_TRY(feed(context, input, &tensors[i]));
    }
    for (size_t i = 0; i < context->manifest->inputs.count; i++)
        if (!context->inputs[i].fed)
            return tn_fail(TN_INVALID_ARGUMENT, "input '%s' is missing",
                           context->inputs[i].info->name);
    return TN_OK;
}

static tn_status collect(tn_workspace *workspace, tn_binding *output, tn_host_tensor *tensor) {
    *tensor = (tn_host_tensor){output->info->name, output->dtype, output->shape, output->placed};
    if (workspace->device->native->shares_host_memory) return TN_OK;
    const size_t size = (size_t)tn_bytes_of(output->dtype, &output->shape);
    output->host_copy.space = TN_SPACE_PINNED;
    TN_TRY(tn_workspace_reserve(workspace, &output->host_copy,
                                size > output->memory.size ? size : output->memory.size, 0));
    tensor->data = output->host_copy.address;
    return tn_workspace_copy(workspace, output->host_copy.address, output->placed, size);
}

static tn_status run(tn_context *context, const tn_host_tensor *inputs, size_t input_count,
                     tn_host_tensor *outputs, size_t output_count) {
    tn_workspace *workspace = &context->workspace;
    if (output_count > tn_engine_output_count(context->engine))
        return tn_fail(TN_INVALID_ARGUMENT, "%zu outputs were asked for, and the engine has %zu",
                       output_count, tn_engine_output_count(context->engine));
    // On the default stream, a GPU's contexts would wait for each other.
    if (!context->own_stream && !workspace->device->native->shares_host_memory)
        TN_TRY(tn_stream_create(workspace->device, &context->own_stream));
    TN_TRY(tn_workspace_begin(workspace, context->own_stream));
    TN_TRY(feed_all(context, inputs, input_count));
    for (size_t i = 0; i < context->manifest->outputs.count; i++) context->outputs[i].owned = true;
    TN_TRY(tn_context_queue(context, context->own_stream));
    for (size_t i = 0; i < output_count; i++)
        TN_TRY(collect(workspace, &context->outputs[i], &outputs[i]));
    return TN_OK;
}

tn_status tn_context_run(tn_context *context, const tn_host_tensor *inputs, size_t input_count,
                         tn_host_tensor *outputs, size_t output_count) {
    TN_REQUIRE(context);
    if (input_count) TN_REQUIRE(inputs);
    if (output_count) TN_REQUIRE(outputs);
    TN_TRY(tn_report(&context->reporter, tn_context_check_idle(context)));
    const tn_status status = run(context, inputs, input_count, outputs, output_count);
    // Even after a failure, nothing may go on using the caller's memory.
    const tn_status finished = tn_workspace_finish(&context->workspace);
    for (size_t i = 0; i < context->manifest->inputs.count; i++) {
        context->inputs[i].address = NULL;
        context->inputs[i].fed = false;
    }
    return tn_report(&context->reporter, finished != TN_OK ? finished : status);
}
