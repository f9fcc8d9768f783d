/// Runtimes, and the engines that they load from plans. tenon.h has the rules for every call.
#ifndef TENON_ENGINE_H
#define TENON_ENGINE_H

#include "tenon/builder.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    TN_RUNTIME_STRICT = 1 << 0, ///< Refuse a plan that does not fit this machine; never rebuild.
};

typedef struct tn_runtime_options {
    uint32_t struct_size;
    tn_backend_kind backend; ///< Auto: each plan's own. Otherwise, others' plans are rebuilt.
    int32_t device_index;
    uint32_t thread_count; ///< Of the pool that its CPU engines share. 0: one for each core.
    uint32_t flags;        ///< Any of TN_RUNTIME_*.
} tn_runtime_options;

typedef struct tn_runtime tn_runtime;

/// A plan made ready on a device. It holds the weights, which all its contexts share.
typedef struct tn_engine tn_engine;

/// Makes a runtime; free it with tn_runtime_destroy. `logger` may be null, and stays attached while
/// the runtime or anything made from it lives. Thread-safe. Fails on an option out of range.
TN_API tn_status tn_runtime_create(const tn_runtime_options *options, tn_callback *logger,
                                   tn_runtime **out);

/// Gives up the caller's hold. The runtime's engines stay valid.
TN_API void tn_runtime_destroy(tn_runtime *runtime);

/// Attaches the allocator that engines loaded from now on, and their contexts, take device memory
/// from; null detaches it. Thread-safe. Fails on another kind of callback, or a released one.
TN_API tn_status tn_runtime_set_allocator(tn_runtime *runtime, tn_callback *allocator);

/// Attaches an error recorder, which engines loaded from now on inherit; null detaches it.
/// Thread-safe. Fails on another kind of callback, or a released one.
TN_API tn_status tn_runtime_set_error_recorder(tn_runtime *runtime, tn_callback *recorder);

/// Makes an engine; free it with tn_engine_destroy. A plan that does not fit this machine is
/// rebuilt, with a warning. Thread-safe. Fails with TN_UNSUPPORTED if it does not fit and is lean
/// or the runtime is strict; or with TN_UNAVAILABLE, TN_INVALID_MODEL or TN_DEVICE_ERROR.
TN_API tn_status tn_runtime_load(tn_runtime *runtime, const tn_plan *plan, tn_engine **out);

/// The short way to an engine: loads a plan file, or reads and builds an ONNX file, on a runtime of
/// its own that has the config's back end, device and threads. `config` and `logger` may be null.
/// To save memory it builds with TN_BUILD_PREFER_LEAN; use a builder for a plan to refit or to
/// save. Free the engine with tn_engine_destroy. Thread-safe. Fails as those steps do.
TN_API tn_status tn_engine_open(const char *path, const tn_config *config, tn_callback *logger,
                                tn_engine **out);

/// Gives up the caller's hold. The engine's contexts stay valid.
TN_API void tn_engine_destroy(tn_engine *engine);

/// Attaches an error recorder, which contexts made from now on inherit; null detaches it.
/// Thread-safe. Fails on another kind of callback, or a released one.
TN_API tn_status tn_engine_set_error_recorder(tn_engine *engine, tn_callback *recorder);

/// The back end that runs the engine; never TN_BACKEND_AUTO.
TN_API tn_backend_kind tn_engine_backend(const tn_engine *engine);

/// The device that it runs on, for memory and streams. The engine owns the handle.
TN_API tn_device *tn_engine_device(const tn_engine *engine);

/// The plan that it runs, for its metadata or to save it after a rebuild. The engine owns it.
TN_API const tn_plan *tn_engine_plan(const tn_engine *engine);

/// Whether the plan that was loaded did not fit this machine, and was rebuilt.
TN_API bool tn_engine_was_rebuilt(const tn_engine *engine);

/// How many inputs the engine has.
TN_API size_t tn_engine_input_count(const tn_engine *engine);

/// How many outputs the engine has.
TN_API size_t tn_engine_output_count(const tn_engine *engine);

/// Describes an input, in the model's order. Fails on an index out of range.
TN_API tn_status tn_engine_input(const tn_engine *engine, size_t index, tn_tensor_info *info);

/// Describes an output, in the model's order. Fails on an index out of range.
TN_API tn_status tn_engine_output(const tn_engine *engine, size_t index, tn_tensor_info *info);

/// How many optimisation profiles the engine has; at least 1.
TN_API size_t tn_engine_profile_count(const tn_engine *engine);

/// An input's bounds in a profile; a dimension with none is -1 in all three. Any of the three may
/// be null. Fails on an unknown profile or input.
TN_API tn_status tn_engine_shape_range(const tn_engine *engine, size_t profile, const char *input,
                                       tn_shape *min, tn_shape *opt, tn_shape *max);

/// Describes the engine as JSON; free `*json` with tn_string_free. The object has "Backend",
/// "Precision", "Bindings" (the names of the inputs, then of the outputs), "Inputs", "Outputs",
/// "Metadata" and "Layers". A layer has "Name" (as the profiler reports it), "LayerType",
/// "TacticName" (its kernel), "Nodes" (the model's, that it holds), "Inputs", "Outputs", "Flops",
/// "Bytes" and "Fallback". A tensor has "Name", "Dimensions" and "Format/Datatype". A number that
/// depends on a dynamic shape is -1; tn_context_inspect knows it.
TN_API tn_status tn_engine_inspect(const tn_engine *engine, char **json);

/// Calls `visit`, on this thread, for each of the main graph's named weights. Their data may be
/// unaligned, and is valid during the call only. Fails with TN_UNSUPPORTED if the plan is lean.
TN_API tn_status tn_engine_visit_weights(const tn_engine *engine,
                                         void (*visit)(void *user, const tn_host_tensor *weights),
                                         void *user);

/// Replaces weights by name; each needs the old one's type and number of elements, and is copied.
/// It builds again from the plan's network, so CUDA needs NVRTC. Contexts stay valid and take the
/// new weights at their next enqueue, but no call on one may run meanwhile, and a graph that you
/// captured must be captured again. tn_engine_plan then gives a new plan. A failure changes
/// nothing: it is TN_UNSUPPORTED if the plan is lean, and otherwise as for tn_builder_build.
TN_API tn_status tn_engine_refit(tn_engine *engine, const tn_host_tensor *weights, size_t count);

#ifdef __cplusplus
}
#endif
#endif
