// A context's side of the device: the stream that it works on, what it has queued there, and memory
// that grows without being pulled from under that work.
#ifndef TN_ENGINE_WORKSPACE_H
#define TN_ENGINE_WORKSPACE_H

#include "engine/region.h"

// A launch list, and whether it has run since it was last asked for faults.
typedef struct tn_watched_list {
    tn_launch_list *list;
    bool queued;
    struct tn_watched_list *next;
} tn_watched_list;

typedef struct tn_workspace {
    tn_device *device;
    const tn_slot *allocator;
    const tn_log *log;
    tn_region arena; // shared by all segments, which run one after another
    char *user_scratch;
    size_t user_scratch_size;

    tn_stream *stream;     // of the present or the last enqueue; held
    bool busy;             // work may be in flight on it
    tn_native_event *done; // marks the end of that work, if `marked`
    bool marked;
    tn_watched_list *queued;
    bool waits_for_each_layer; // TENON_SYNC is set
    atomic_bool cancelled;

    bool capturing;     // the present enqueue goes into the caller's graph
    bool last_captured; // the last one did
    bool ever_captured; // so that graph may still use any memory, and none is freed early
    TN_LIST(tn_region) retired;
} tn_workspace;

// Borrows its arguments.
tn_status tn_workspace_init(tn_workspace *workspace, tn_device *device, const tn_slot *allocator,
                            const tn_log *log);
void tn_workspace_release(tn_workspace *workspace);

// Around each enqueue. Work on a new stream is ordered after what went to the last one.
tn_status tn_workspace_begin(tn_workspace *workspace, tn_stream *stream);
tn_status tn_workspace_end(tn_workspace *workspace);

// The stream, for work that is about to be queued on it.
tn_native_stream *tn_workspace_queue(tn_workspace *workspace);
void tn_workspace_watch(tn_workspace *workspace, tn_watched_list *list);

// Waits for the queued work, and fails if it did.
tn_status tn_workspace_finish(tn_workspace *workspace);

// Fails once the caller has cancelled the context.
tn_status tn_workspace_check_cancelled(const tn_workspace *workspace);

// Whether to wait after each layer, so that a device's fault can be traced to one.
bool tn_workspace_steps_through(const tn_workspace *workspace);

// Queues a copy; a fetch also waits for it.
tn_status tn_workspace_copy(tn_workspace *workspace, void *to, const void *from, size_t size);
tn_status tn_workspace_fetch(tn_workspace *workspace, void *to, const void *from, size_t size);

// Makes `region` hold `size` bytes or more, of which the first `kept` keep their values.
tn_status tn_workspace_reserve(tn_workspace *workspace, tn_region *region, size_t size,
                               size_t kept);

// Fails during a capture, when nothing can be allocated or prepared.
tn_status tn_workspace_may_prepare(const tn_workspace *workspace);

#endif
