#include "engine/region.h"

#include "engine/pending.h"

static tn_status ask(tn_callback *allocator, size_t size, void **out) {
    tn_set_message("%s", "");
    TN_TRY(allocator->handler.allocator.allocate(allocator->user, size, TN_TENSOR_ALIGNMENT, out));
    return *out ? TN_OK : tn_fail(TN_OUT_OF_MEMORY, "it refused");
}

tn_status tn_allocator_allocate(tn_callback *allocator, size_t size, void **out) {
    void *memory = NULL;
    if (tn_callback_count(allocator, ask(allocator, size ? size : 1, &memory)) != TN_OK)
        return tn_fail(TN_OUT_OF_MEMORY, "the allocator gave no %zu bytes: %s", size,
                       tn_last_error());
    if ((uintptr_t)memory % TN_TENSOR_ALIGNMENT != 0) {
        tn_allocator_deallocate(allocator, memory);
        return tn_fail(TN_INVALID_ARGUMENT, "the allocator gave an address not aligned to %d bytes",
                       TN_TENSOR_ALIGNMENT);
    }
    *out = memory;
    return TN_OK;
}

void tn_allocator_deallocate(tn_callback *allocator, void *memory) {
    tn_pending pending; // cleaning up must not hide why
    tn_pending_save(&pending);
    TN_INVOKE(allocator, allocator.deallocate, memory);
    tn_pending_restore(&pending);
}

tn_status tn_region_allocate(tn_region *region, tn_device *device, const tn_slot *allocator,
                             tn_memory_space space, size_t size) {
    tn_callback *callback = space == TN_SPACE_DEVICE ? tn_slot_hold(allocator) : NULL;
    void *memory = NULL;
    const tn_status status = callback
                                 ? tn_allocator_allocate(callback, size, &memory)
                                 : TN_ON_DEVICE(device, allocate, space, size ? size : 1, &memory);
    if (status == TN_OK) *region = (tn_region){memory, size, space, callback};
    else tn_callback_drop(callback);
    return status;
}

void tn_region_release(tn_region *region, tn_device *device) {
    if (region->allocator) tn_allocator_deallocate(region->allocator, region->address);
    else if (region->address) TN_ON_DEVICE(device, release, region->space, region->address);
    tn_callback_drop(region->allocator);
    *region = (tn_region){0};
}
