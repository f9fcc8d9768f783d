/// What libtenon asks of the TensorRT bridge, a library that users build against their own SDK.
/// Programs do not include this: they choose TN_BACKEND_TENSORRT.
///
/// libtenon checks all arguments, and makes the GPU's primary context current around each call.
#ifndef TENON_BRIDGE_H
#define TENON_BRIDGE_H

#include "tenon/builder.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The structs here are fixed for good. A later version brings structs of its own, and libtenon
/// goes on asking for the versions before it.
#define TN_BRIDGE_VERSION 1

/// The first argument of every call: where its messages go.
typedef struct tn_bridge_call {
    void *user;
    void (*log)(void *user, tn_severity severity, const char *message);
    char error[1024]; ///< Empty at first; after a failure, its cause.
} tn_bridge_call;

typedef struct tn_bridge_range {
    size_t profile;
    const char *input;
    tn_shape min, opt, max;
} tn_bridge_range;

/// Phases nest. `begin` and `step` give TN_CANCELLED once the user has asked to stop, and a phase
/// is ended only if it began.
typedef struct tn_bridge_progress {
    void *user;
    tn_status (*begin)(void *user, const char *phase, size_t step_count);
    tn_status (*step)(void *user);
    void (*end)(void *user);
} tn_bridge_progress;

typedef struct tn_bridge_build {
    const void *onnx;
    size_t onnx_size;
    tn_precision precision;
    tn_level level;
    uint64_t workspace_limit;
    size_t profile_count, range_count;
    const tn_bridge_range *ranges;
    const tn_bridge_progress *progress; ///< May be null.

    void *user;
    tn_status (*keep)(void *user, const void *engine, size_t size); ///< Takes the result.
} tn_bridge_build;

/// Learns an engine's inputs and outputs in order, and each dynamic input's range in each profile.
/// An input that the engine reads on the host is marked as a shape tensor.
typedef struct tn_bridge_visitor {
    void *user;
    tn_status (*port)(void *user, const tn_tensor_info *port, bool is_input);
    tn_status (*range)(void *user, const tn_bridge_range *range);
} tn_bridge_visitor;

typedef struct tn_bridge_run {
    void *stream; ///< A CUstream.
    bool timed;   ///< Record the layers' times, for `report_times`. The context goes on doing so.

    /// For each output that has no address. `place` gives null to refuse.
    void *user;
    void *(*place)(void *user, const char *output, size_t size);
    void (*notify)(void *user, const char *output, const tn_shape *shape);
} tn_bridge_run;

typedef struct tn_bridge_engine tn_bridge_engine;
typedef struct tn_bridge_context tn_bridge_context;
typedef void tn_bridge_timer(void *user, const char *layer, float milliseconds);

typedef struct tn_bridge {
    int32_t library_version; ///< TensorRT's: major * 10000 + minor * 100 + patch.

    tn_status (*build)(tn_bridge_call *call, const tn_bridge_build *request);

    /// Keeps no pointer into `bytes`. Fails with TN_UNAVAILABLE if TensorRT refuses them.
    tn_status (*load)(tn_bridge_call *call, const void *bytes, size_t size, tn_bridge_engine **out);
    void (*unload)(tn_bridge_call *call, tn_bridge_engine *engine);
    tn_status (*describe)(tn_bridge_call *call, const tn_bridge_engine *engine,
                          const tn_bridge_visitor *visitor);

    /// Leaves work on the default stream, which the caller waits for.
    tn_status (*context_create)(tn_bridge_call *call, tn_bridge_engine *engine, size_t profile,
                                tn_bridge_context **out);
    void (*context_destroy)(tn_bridge_call *call, tn_bridge_context *context);
    tn_status (*set_shape)(tn_bridge_call *call, tn_bridge_context *context, const char *input,
                           const tn_shape *shape);
    tn_status (*get_shape)(tn_bridge_call *call, tn_bridge_context *context, const char *output,
                           tn_shape *shape);
    tn_status (*set_address)(tn_bridge_call *call, tn_bridge_context *context, const char *name,
                             void *address);
    tn_status (*enqueue)(tn_bridge_call *call, tn_bridge_context *context,
                         const tn_bridge_run *run);
    tn_status (*report_times)(tn_bridge_call *call, tn_bridge_context *context,
                              tn_bridge_timer *timer, void *user);
} tn_bridge;

/// The bridge's one symbol, `tn_bridge_open`. Unless it has that `version` of this file, and has
/// found the TensorRT that it was compiled for, it makes nothing and fails with TN_UNAVAILABLE.
typedef tn_status tn_bridge_opener(tn_bridge_call *call, int32_t version, tn_bridge *out);

#ifdef __cplusplus
}
#endif
#endif
