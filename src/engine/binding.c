#include "engine/binding.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/checked.h"

enum { GPU_ALIGNMENT = 16 };

int64_t tn_bytes_of(tn_dtype dtype, const tn_shape *shape) {
    int64_t size = tn_shape_elements(shape);
    return size >= 0 && tn_checked_mul(size, (int64_t)tn_dtype_size(dtype), &size) ? size : -1;
}

tn_shape_text tn_shape_print(const tn_shape *shape) {
    tn_shape_text result = {"scalar"};
    size_t length = 0;
    for (int32_t axis = 0; axis < shape->rank; axis++)
        length += (size_t)snprintf(result.text + length, sizeof result.text - length, "%s%" PRId64,
                                   axis ? "x" : "", shape->dims[axis]);
    return result;
}

tn_status tn_binding_check_alignment(const tn_binding *binding, const tn_device *device,
                                     const void *address) {
    const size_t element = TN_MAX(tn_dtype_size(binding->info->dtype), 1);
    const size_t alignment = device->native->shares_host_memory ? element : GPU_ALIGNMENT;
    if ((uintptr_t)address % alignment == 0) return TN_OK;
    return tn_fail(TN_INVALID_ARGUMENT, "the address for '%s' is not aligned to %zu bytes",
                   binding->info->name, alignment);
}

tn_status tn_binding_blame_shape(const tn_binding *input, const tn_shape *shape, tn_status status) {
    return tn_annotate(status, "input '%s' cannot have the shape %s", input->info->name,
                       tn_shape_print(shape).text);
}

tn_status tn_binding_reset(tn_binding *output) {
    output->placed = NULL;
    if (output->owned || tn_slot_is_set(&output->allocator)) return TN_OK;
    if (output->room < 0)
        return tn_fail(TN_INVALID_STATE,
                       "the size of output '%s' depends on data: call tn_context_own_output, or "
                       "attach an output allocator",
                       output->info->name);
    if (output->address || output->room == 0) return TN_OK;
    return tn_fail(TN_INVALID_STATE, "output '%s' has no address", output->info->name);
}

static tn_status ask(tn_callback *allocator, const tn_output_request *request, void **memory) {
    tn_set_message("%s", "");
    TN_TRY(allocator->handler.output.reallocate(allocator->user, request, memory));
    return *memory ? TN_OK : tn_fail(TN_OUT_OF_MEMORY, "it refused");
}

static tn_status place_by_allocator(tn_binding *output, tn_callback *allocator,
                                    const tn_workspace *workspace, size_t size) {
    const tn_output_request request = {.struct_size = sizeof request,
                                       .name = output->info->name,
                                       .current = output->address,
                                       .size = TN_MAX(size, 1),
                                       .alignment = TN_TENSOR_ALIGNMENT,
                                       .stream = workspace->stream};
    void *memory = NULL;
    if (tn_callback_count(allocator, ask(allocator, &request, &memory)) != TN_OK)
        return tn_fail(TN_OUT_OF_MEMORY, "the allocator of output '%s' gave no %zu bytes: %s",
                       request.name, request.size, tn_last_error());
    TN_TRY(tn_binding_check_alignment(output, workspace->device, memory));
    output->placed = memory;
    return TN_OK;
}

tn_status tn_binding_place(tn_binding *output, tn_workspace *workspace, size_t size,
                           size_t expected_size) {
    if (output->placed) return TN_OK;
    tn_callback *allocator = tn_slot_hold(&output->allocator);
    if (allocator) {
        const tn_status status = place_by_allocator(output, allocator, workspace, size);
        tn_callback_drop(allocator);
        return status;
    }
    if (output->owned) {
        TN_TRY(tn_workspace_reserve(workspace, &output->memory, expected_size, 0));
        output->placed = output->memory.address;
        return TN_OK;
    }
    if (size > 0 && (!output->address || (int64_t)size > output->room))
        return tn_fail(TN_INVALID_STATE,
                       "output '%s' needs %zu bytes, more than was foreseen: call "
                       "tn_context_own_output",
                       output->info->name, size);
    output->placed = output->address;
    return TN_OK;
}

void tn_binding_notify(const tn_binding *output) {
    tn_callback *allocator = tn_slot_hold(&output->allocator);
    if (allocator && allocator->handler.output.notify_shape)
        TN_INVOKE(allocator, output.notify_shape, output->info->name, &output->shape);
    tn_callback_drop(allocator);
}

void tn_binding_release(tn_binding *binding, tn_device *device) {
    tn_slot_clear(&binding->allocator);
    tn_region_release(&binding->memory, device);
    tn_region_release(&binding->host_copy, device);
}
