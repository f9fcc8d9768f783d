// What a context knows of one input or output: its shape, and where it lies.
#ifndef TN_ENGINE_BINDING_H
#define TN_ENGINE_BINDING_H

#include "engine/workspace.h"
#include "tenon/tensor.h"

typedef struct tn_binding {
    const tn_tensor_info *info;
    tn_shape shape;   // -1 where it is not yet known
    void *address;    // the caller's
    tn_region memory; // the context's own

    bool fed; // of an input: the present tn_context_run has given it

    // Of an output.
    tn_dtype dtype;    // that it came out with, which a deferred model may not declare
    bool owned;        // it goes to `memory`
    tn_slot allocator; // if set, it goes where that says
    int64_t room;      // the bytes that the caller can tell `address` needs; -1 if data decides
    void *placed;      // where the present or the last enqueue put it
    bool listened_to;  // of a debug tensor
    tn_region host_copy;
} tn_binding;

// A tensor's bytes; -1 if its shape is not known or they overflow.
int64_t tn_bytes_of(tn_dtype dtype, const tn_shape *shape);

// Before an enqueue: fails if the output has nowhere to go, and forgets where it last went.
tn_status tn_binding_reset(tn_binding *output);

// Settles where `size` bytes of output go in this enqueue, unless that is done. Memory of the
// context's own is made `expected_size` large, so that it need not grow later.
tn_status tn_binding_place(tn_binding *output, tn_workspace *workspace, size_t size,
                           size_t expected_size);

// Tells an output's allocator, if any, the shape that it came out with.
void tn_binding_notify(const tn_binding *output);

tn_status tn_binding_check_alignment(const tn_binding *binding, const tn_device *device,
                                     const void *address);

// Puts before the message that the input cannot have that shape, and returns `status`.
tn_status tn_binding_blame_shape(const tn_binding *input, const tn_shape *shape, tn_status status);

void tn_binding_release(tn_binding *binding, tn_device *device);

// Such as "1x3x224x224", for messages.
typedef struct tn_shape_text {
    char text[TN_MAX_RANK * 21];
} tn_shape_text;
tn_shape_text tn_shape_print(const tn_shape *shape);

#endif
