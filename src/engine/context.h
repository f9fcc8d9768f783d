// A context: the caller's shapes and addresses, and the runners that serve them.
#ifndef TN_ENGINE_CONTEXT_H
#define TN_ENGINE_CONTEXT_H

#include "engine/runner.h"
#include "tenon/context.h"

// What carries out a context's inferences: Tenon's own programs, or TensorRT.
typedef struct tn_executor {
    // Gets ready for the present profile of the engine's present image, unless it is.
    tn_status (*open_profile)(tn_context *context);

    // Takes the inputs' shapes, and foresees the outputs'.
    tn_status (*take_shapes)(tn_context *context);

    // Queues an inference, and leaves each output's type, shape and address in its binding.
    tn_status (*run)(tn_context *context, bool timed);

    // Of the last inference, which was timed and is done.
    tn_status (*report_times)(tn_context *context);
    tn_status (*scratch_size)(tn_context *context, size_t *size);

    // Frees all that the others made. None of their work may be queued.
    void (*discard)(tn_context *context);
} tn_executor;

extern const tn_executor tn_own_executor, tn_bridged_executor;

struct tn_context {
    tn_engine *engine;
    const tn_executor *executor;
    const tn_manifest *manifest;
    tn_reporter reporter;
    tn_slot allocator, profiler, listener;
    tn_workspace workspace;
    tn_binding *inputs, *outputs; // as in the manifest

    size_t profile;
    bool settled;          // the executor has taken the inputs' present shapes
    tn_stream *own_stream; // for tn_context_run on a GPU
    bool enqueuing;        // so a callback cannot start another inference here
    bool defers_profile;
    bool unreported; // the last inference's times are yet to be reported

    // The executors' own.
    tn_runner **runners;     // by profile; null until it is used
    tn_runner *last_run;     // the first runner of the last inference
    struct tn_stage *stages; // built at run time; the latest used first
    tn_buffer stage_key;
    struct tn_bridged_state *bridged;
};

// Makes the executor ready for the inputs' shapes, and foresees the outputs'.
tn_status tn_context_settle(tn_context *context);

// Waits for the queued work, and discards all that the executor has made.
tn_status tn_context_start_afresh(tn_context *context);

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
