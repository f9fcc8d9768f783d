/// Running an engine. tenon.h has the rules for every call.
///
/// A context serves one thread and one inference at a time; contexts of one engine may run at once.
/// Either call tn_context_run with host memory, or set shapes and addresses and enqueue.
#ifndef TENON_CONTEXT_H
#define TENON_CONTEXT_H

#include "tenon/engine.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tn_context tn_context;

/// Makes a context, on profile 0; free it with tn_context_destroy. Thread-safe. Fails with
/// TN_OUT_OF_MEMORY or TN_DEVICE_ERROR.
TN_API tn_status tn_context_create(tn_engine *engine, tn_context **out);

/// Waits for the context's queued work, detaches its callbacks and frees it.
TN_API void tn_context_destroy(tn_context *context);

/// Runs one inference from host memory to host memory, and waits for it. An input is matched by its
/// name, or by its position if that is null. `outputs` receives the engine's first `output_count`
/// outputs, whose data the context owns until its next run, which may take them as inputs. Replaces
/// the shapes and addresses that were set. Fails on a missing input or a wrong type or shape, and
/// as tn_context_enqueue does.
TN_API tn_status tn_context_run(tn_context *context, const tn_host_tensor *inputs,
                                size_t input_count, tn_host_tensor *outputs, size_t output_count);

/// Switches optimisation profile, and forgets the shapes of dynamic inputs. Fails on an unknown
/// one.
TN_API tn_status tn_context_set_profile(tn_context *context, size_t profile);

/// Sets an input's shape; a static input needs none. Fails if the model or the profile rules it
/// out.
TN_API tn_status tn_context_set_input_shape(tn_context *context, const char *input,
                                            const tn_shape *shape);

/// The shape of an input or output, for the input shapes now set. A dimension or a rank that
/// depends on data is -1 until an enqueue with those shapes has returned, and then that run's.
/// Fails with TN_INVALID_STATE, naming it, while an input has no shape; or if the shapes do not fit
/// together.
TN_API tn_status tn_context_get_shape(tn_context *context, const char *name, tn_shape *shape);

/// Sets where an input or output lies in device memory; null unsets it. The memory stays the
/// caller's, and must be valid until the enqueued work is done. Outputs must not overlap anything.
/// Fails on an address not aligned to 16 bytes on a GPU, or to its element on the CPU. A name means
/// the first tensor that has it, so an output that repeats one needs tn_context_own_output.
TN_API tn_status tn_context_set_address(tn_context *context, const char *name, const void *address);

/// Lets the context allocate an output, or with null every output: the simple way to get one whose
/// size depends on data. After an enqueue, ask tn_context_get_shape and tn_context_get_address. The
/// memory is valid until the next enqueue. Setting an address undoes this. Fails on an unknown
/// name.
TN_API tn_status tn_context_own_output(tn_context *context, const char *output);

/// The address that was set, or where the last enqueue put an output; else null. Fails on an
/// unknown name.
TN_API tn_status tn_context_get_address(const tn_context *context, const char *name,
                                        void **address);

/// Queues one inference on `stream`, which may be null; outputs are valid once it is synchronised.
/// With shapes that it has seen lately, it allocates nothing. It waits for the stream only where a
/// size or a branch depends on data, or a layer falls back to the host. Fails with TN_INVALID_STATE
/// if a shape or an address is missing, TN_INVALID_ARGUMENT if the shapes or the data are invalid
/// for the model, TN_CANCELLED or TN_DEVICE_ERROR.
TN_API tn_status tn_context_enqueue(tn_context *context, tn_stream *stream);

/// Waits for the last enqueue. Fails, naming the layer, if its work did: with TN_INVALID_ARGUMENT
/// for an index out of range in the data, or with TN_DEVICE_ERROR.
TN_API tn_status tn_context_synchronize(tn_context *context);

/// While this is set, every run and enqueue on the context fails with TN_CANCELLED. One that is
/// under way stops before the next turn of a Loop or the next wait for the device; kernels that it
/// has queued still finish. Clear it to use the context again. Safe on any thread, in a callback
/// and in a signal handler. Accepts null.
TN_API void tn_context_set_cancelled(tn_context *context, bool cancelled);

/// Attaches a profiler, or with null detaches it. Thread-safe. Fails on another kind of callback,
/// or with TN_INVALID_STATE on a released one.
TN_API tn_status tn_context_set_profiler(tn_context *context, tn_callback *profiler);

/// Whether a profiler is attached.
TN_API bool tn_context_has_profiler(const tn_context *context);

/// True, the default: with a profiler, enqueue waits and reports the layers' times itself. False:
/// it only records them, for tn_context_report_to_profiler. Fails on a null.
TN_API tn_status tn_context_set_enqueue_emits_profile(tn_context *context, bool emits);

/// Waits for the last enqueue and reports its times. `*reported` is false without a profiler or
/// with nothing new to report, but true when enqueue reports by itself. Fails with TN_DEVICE_ERROR.
TN_API tn_status tn_context_report_to_profiler(tn_context *context, bool *reported);

/// As tn_engine_inspect, for the input shapes now set. Free `*json` with tn_string_free. Fails as
/// tn_context_get_shape does.
TN_API tn_status tn_context_inspect(tn_context *context, char **json);

/// The bytes of scratch memory that the input shapes now set need. Fails as tn_context_get_shape
/// does.
TN_API tn_status tn_context_scratch_size(tn_context *context, size_t *size);

/// Supplies the scratch memory, or with null leaves it to the context. It is device memory that
/// stays the caller's, and may be shared by contexts that never run at once. An enqueue that needs
/// more fails. What is sized by data, or outlives a wait for data, still lies in the context's own
/// memory. Fails on an address not aligned to 256 bytes.
TN_API tn_status tn_context_set_scratch(tn_context *context, void *memory, size_t size);

/// Attaches an allocator to an output, ahead of its address or tn_context_own_output; null detaches
/// it. Thread-safe. Fails on an unknown name, another kind of callback, or a released one.
TN_API tn_status tn_context_set_output_allocator(tn_context *context, const char *output,
                                                 tn_callback *allocator);

/// Attaches the allocator for the context's device memory from now on, in place of the runtime's;
/// null means the device's own. Thread-safe. Fails on another kind of callback, or a released one.
TN_API tn_status tn_context_set_allocator(tn_context *context, tn_callback *allocator);

/// Attaches a debug listener, or with null detaches it. An enqueue that has a tensor to show waits
/// for the inference, and then shows each. Thread-safe. Fails on another kind of callback, or a
/// released one.
TN_API tn_status tn_context_set_debug_listener(tn_context *context, tn_callback *listener);

/// Switches a tensor of tn_config_mark_debug_tensor, or with null all of them, on or off; they
/// start off. Fails on any other name.
TN_API tn_status tn_context_set_debug_state(tn_context *context, const char *tensor, bool on);

/// Attaches an error recorder, or with null detaches it. Thread-safe. Fails on another kind of
/// callback, or a released one.
TN_API tn_status tn_context_set_error_recorder(tn_context *context, tn_callback *recorder);

#ifdef __cplusplus
}
#endif
#endif
