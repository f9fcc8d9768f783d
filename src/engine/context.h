// A context: the caller's shapes and addresses, and the runners that serve them.
#ifndef TN_ENGINE_CONTEXT_H
#define TN_ENGINE_CONTEXT_H

#include "engine/runner.h"
#include "tenon/context.h"

struct tn_context {
    tn_engine *engine;
    const tn_manifest *manifest;
    tn_reporter reporter;
    tn_slot allocator, profiler, listener;
    tn_workspace workspace;
    tn_binding *inputs, *outputs; // as in the manifest

    size_t profile;
    tn_runner **runners; // by profile; null until it is used
    bool settled;        // the profile's runner has taken the inputs' present shapes

    struct tn_stage *stages; // built at run time; the latest used first
    tn_buffer stage_key;
    tn_stream *own_stream; // for tn_context_run on a GPU

    bool enqueuing; // so a callback cannot start another inference here
    bool defers_profile;
    tn_runner *unreported; // the first runner of an inference whose times are yet to be reported
};

// Makes the present profile's runner ready for the inputs' shapes, and foresees the outputs'.
tn_status tn_context_settle(tn_context *context, tn_runner **runner);

typedef unsigned tn_sides;
enum { TN_INPUTS = 1, TN_OUTPUTS = 2, TN_DEBUG_TENSORS = 4 };
tn_status tn_context_find(const tn_context *context, const char *name, tn_sides sides,
                          tn_binding **out);

// Fails if it is called from one of the context's own callbacks.
tn_status tn_context_check_idle(const tn_context *context);

// These two are the public calls, but for checking arguments and reporting errors.
tn_status tn_context_set_shape_of(tn_context *context, tn_binding *input, const tn_shape *shape);
tn_status tn_context_queue(tn_context *context, tn_stream *stream);

// ---- stages.c ----

// Goes on from a deferred variant that has run: builds or finds each next stage, and runs it.
tn_status tn_run_stages(tn_context *context, tn_runner *first);
void tn_discard_stages(tn_context *context);

#endif
