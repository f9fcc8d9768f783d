#include "engine/workspace.h"

#include <string.h>

#include "base/checked.h"
#include "base/host.h"

tn_status tn_workspace_init(tn_workspace *workspace, tn_device *device, const tn_slot *allocator,
                            const tn_log *log) {
    const char *sync = tn_variable("TENON_SYNC");
    *workspace = (tn_workspace){.device = device,
                                .allocator = allocator,
                                .log = log,
                                .waits_for_each_layer = sync && strcmp(sync, "0") != 0};
    return TN_ON_DEVICE(device, event_create, &workspace->done);
}

void tn_workspace_release(tn_workspace *workspace) {
    if (!workspace->device) return;
    for (size_t i = 0; i < workspace->retired.count; i++)
        tn_region_release(&workspace->retired.items[i], workspace->device);
    tn_free(workspace->retired.items);
    tn_region_release(&workspace->arena, workspace->device);
    if (workspace->done) TN_ON_DEVICE(workspace->device, event_destroy, workspace->done);
    tn_stream_destroy(workspace->stream);
}

static tn_status mark_end(tn_workspace *workspace) {
    TN_TRY(TN_ON_DEVICE(workspace->device, event_record, workspace->done,
                        tn_stream_handle(workspace->stream)));
    workspace->marked = true;
    return TN_OK;
}

tn_status tn_workspace_begin(tn_workspace *workspace, tn_stream *stream) {
    tn_device *device = workspace->device;
    TN_TRY(tn_stream_check(device, stream));
    const bool capturing = stream && TN_ON_DEVICE(device, stream_is_capturing, stream->native);
    if (stream != workspace->stream) {
        if (workspace->busy && !capturing) {
            if (!workspace->marked) TN_TRY(mark_end(workspace));
            TN_TRY(TN_ON_DEVICE(device, stream_await, tn_stream_handle(stream), workspace->done));
        }
        if (stream) tn_holds_add(&stream->holds);
        tn_stream_destroy(workspace->stream);
        workspace->stream = stream;
    }
    workspace->capturing = workspace->last_captured = capturing;
    workspace->ever_captured |= capturing;
    tn_workspace_queue(workspace); // the caller's own work there may be writing our inputs
    return TN_OK;
}

tn_status tn_workspace_end(tn_workspace *workspace) {
    if (workspace->capturing) workspace->capturing = workspace->busy = false;
    // An adopted stream may be gone by the time that we need to wait.
    const bool adopted = workspace->stream && workspace->stream->adopted;
    return workspace->busy && adopted ? mark_end(workspace) : TN_OK;
}

tn_native_stream *tn_workspace_queue(tn_workspace *workspace) {
    workspace->busy = true;
    workspace->marked = false;
    return tn_stream_handle(workspace->stream);
}

void tn_workspace_watch(tn_workspace *workspace, tn_watched_list *list) {
    if (list->queued) return;
    list->queued = true;
    list->next = workspace->queued;
    workspace->queued = list;
}

tn_status tn_workspace_finish(tn_workspace *workspace) {
    if (workspace->capturing)
        return tn_fail(TN_UNSUPPORTED,
                       "this inference cannot be captured: it waits for the device, "
                       "to learn a size or a branch or to run a layer on the host");
    tn_device *device = workspace->device;
    tn_status status = TN_OK;
    if (workspace->busy)
        status = workspace->marked
                     ? TN_ON_DEVICE(device, event_finish, workspace->done)
                     : TN_ON_DEVICE(device, stream_finish, tn_stream_handle(workspace->stream));
    workspace->busy = false;
    // The list runs from the latest to the earliest, whose fault is the one that stays.
    for (; workspace->queued; workspace->queued = workspace->queued->next) {
        workspace->queued->queued = false;
        const tn_status fault = device->backend->take_fault(workspace->queued->list);
        if (fault != TN_OK) status = fault;
    }
    return status;
}

tn_status tn_workspace_check_cancelled(const tn_workspace *workspace) {
    if (!atomic_load_explicit(&workspace->cancelled, memory_order_relaxed)) return TN_OK;
    return tn_fail(TN_CANCELLED, "the inference was cancelled");
}

bool tn_workspace_steps_through(const tn_workspace *workspace) {
    return workspace->waits_for_each_layer && !workspace->capturing;
}

tn_status tn_workspace_copy(tn_workspace *workspace, void *to, const void *from, size_t size) {
    if (size == 0 || to == from) return TN_OK;
    return TN_ON_DEVICE(workspace->device, copy, to, from, size, tn_workspace_queue(workspace));
}

tn_status tn_workspace_fetch(tn_workspace *workspace, void *to, const void *from, size_t size) {
    if (!workspace->capturing) TN_TRY(tn_workspace_copy(workspace, to, from, size));
    return tn_workspace_finish(workspace);
}

tn_status tn_workspace_may_prepare(const tn_workspace *workspace) {
    if (!workspace->capturing) return TN_OK;
    return tn_fail(TN_INVALID_STATE,
                   "enqueue once with these shapes and callbacks before capturing the stream");
}

// Gives back an outgrown block, once nothing can be using it.
static tn_status retire(tn_workspace *workspace, tn_region *region) {
    if (workspace->ever_captured) TN_TRY(TN_LIST_PUSH(&workspace->retired, *region));
    else {
        TN_TRY(tn_workspace_finish(workspace));
        tn_region_release(region, workspace->device);
    }
    *region = (tn_region){0};
    return TN_OK;
}

tn_status tn_workspace_reserve(tn_workspace *workspace, tn_region *region, size_t size,
                               size_t kept) {
    if (region->address && size <= region->size) return TN_OK;
    TN_TRY(tn_workspace_may_prepare(workspace));
    size = TN_MAX(size, region->size + region->size / 2);
    const tn_memory_space space = region->space;
    if (region->address && kept == 0) TN_TRY(retire(workspace, region));
    region->space = space;

    tn_region grown = {0};
    TN_TRY(tn_region_allocate(&grown, workspace->device, workspace->allocator, space, size));
    tn_status status = tn_workspace_copy(workspace, grown.address, region->address, kept);
    if (status == TN_OK && region->address) status = retire(workspace, region);
    if (status == TN_OK) *region = grown;
    else tn_region_release(&grown, workspace->device);
    return status;
}
