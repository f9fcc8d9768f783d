// A block of device memory that remembers which allocator it came from. All zero is an empty one.
#ifndef TN_ENGINE_REGION_H
#define TN_ENGINE_REGION_H

#include "engine/callback.h"
#include "engine/device.h"

typedef struct tn_region {
    char *address;
    size_t size;
    tn_memory_space space;
    tn_callback *allocator; // held; null for the device's own
} tn_region;

// Uses the allocator in the slot, if there is one, but never for pinned memory.
tn_status tn_region_allocate(tn_region *region, tn_device *device, const tn_slot *allocator,
                             tn_memory_space space, size_t size);
void tn_region_release(tn_region *region, tn_device *device);

// The two calls of a user's allocator. A refusal is counted as a failure of its handler.
tn_status tn_allocator_allocate(tn_callback *allocator, size_t size, void **out);
void tn_allocator_deallocate(tn_callback *allocator, void *memory);

#endif
