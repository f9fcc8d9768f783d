/// Callbacks: the functions of yours that the library calls. tenon.h has the rules for every call.
///
/// A tn_callback owns a handler and counts its calls and failures. It can be attached to several
/// objects at once, and lives until it is released and the last of them has let go. Handlers may be
/// called from any thread, with no lock held; a handler may detach or release its own callback.
/// Text that is passed to a handler ends in a zero byte and is valid during the call only.
///
/// A handler that returns a status other than TN_OK has failed. The failure is counted and kept,
/// and the work goes on, unless the kind of callback says otherwise.
#ifndef TENON_CALLBACK_H
#define TENON_CALLBACK_H

#include "tenon/device.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tn_callback tn_callback;

/// Receives the messages of a builder or a runtime, and of all that they create.
typedef tn_status (*tn_log_handler)(void *user, tn_severity severity, const char *message,
                                    size_t length);

/// Makes a logger that drops what is less severe than a warning. Release it with
/// tn_callback_release. Thread-safe. Fails on a null handler.
TN_API tn_status tn_logger_create(tn_log_handler handler, void *user, tn_callback **out);

/// Drops messages less severe than `threshold`. Thread-safe. Fails if `logger` is another kind.
TN_API tn_status tn_logger_set_threshold(tn_callback *logger, tn_severity threshold);

/// Receives the time of each layer of one inference, in the same order every time.
typedef tn_status (*tn_profile_handler)(void *user, const char *layer, size_t length,
                                        float milliseconds);

/// Makes a profiler, for tn_context_set_profiler. Release it with tn_callback_release. Thread-safe.
/// Fails on a null handler.
TN_API tn_status tn_profiler_create(tn_profile_handler handler, void *user, tn_callback **out);

typedef int32_t tn_progress_kind;
enum { TN_PHASE_START = 0, TN_STEP_COMPLETE = 1, TN_PHASE_FINISH = 2 };

/// One event of a build. Phases nest, and every phase that starts also finishes.
typedef struct tn_progress_event {
    uint32_t struct_size;
    tn_progress_kind kind;
    const char *phase;
    size_t phase_length;
    const char *parent; ///< Of a start: the enclosing phase, if any. Otherwise null.
    size_t parent_length;
    int32_t step;       ///< Of a step: its number, rising from 0. Otherwise -1.
    int32_t step_count; ///< Of a start: at least 1. Otherwise 0.
} tn_progress_event;

/// To cancel the build, set `*cancel` on a TN_STEP_COMPLETE event and return TN_OK. A build's
/// events come one at a time: its other threads wait to report theirs until the handler returns.
typedef tn_status (*tn_progress_handler)(void *user, const tn_progress_event *event, bool *cancel);

/// Makes a progress monitor, for tn_config_set_monitor. Release it with tn_callback_release.
/// Thread-safe. Fails on a null handler.
TN_API tn_status tn_monitor_create(tn_progress_handler handler, void *user, tn_callback **out);

/// Supplies device memory in place of the device's own allocator.
typedef struct tn_allocator_handlers {
    uint32_t struct_size;
    /// Sets `*memory` to `size` bytes, never 0, aligned to `alignment`. Leaving it null refuses.
    tn_status (*allocate)(void *user, size_t size, size_t alignment, void **memory);
    /// Takes back memory that no queued work uses any more.
    tn_status (*deallocate)(void *user, void *memory);
} tn_allocator_handlers;

/// Makes an allocator, for tn_builder_set_allocator or tn_runtime_set_allocator. If it refuses or
/// fails to allocate, the call that needed memory fails with TN_OUT_OF_MEMORY. Release it with
/// tn_callback_release. Thread-safe. Fails on a null handler.
TN_API tn_status tn_allocator_create(const tn_allocator_handlers *handlers, void *user,
                                     tn_callback **out);

typedef struct tn_output_request {
    uint32_t struct_size;
    const char *name;
    void *current; ///< The address that was set on the output, if any.
    size_t size;   ///< In bytes; above 0 even for an empty tensor.
    size_t alignment;
    tn_stream *stream; ///< As given to the enqueue.
} tn_output_request;

/// Supplies an output's memory during each enqueue, once its size is known.
typedef struct tn_output_handlers {
    uint32_t struct_size;
    /// Sets `*memory` to device memory, which stays yours. Leaving it null is a failure.
    tn_status (*reallocate)(void *user, const tn_output_request *request, void **memory);
    /// Gives the output's shape, after `reallocate` and before the enqueue returns. May be null.
    tn_status (*notify_shape)(void *user, const char *name, const tn_shape *shape);
} tn_output_handlers;

/// Makes an output allocator, for tn_context_set_output_allocator. If `reallocate` fails, so does
/// the enqueue. Release it with tn_callback_release. Thread-safe. Fails on a null `reallocate`.
TN_API tn_status tn_output_allocator_create(const tn_output_handlers *handlers, void *user,
                                            tn_callback **out);

/// A tensor that has just got its value. It is dense, in the model's order of dimensions.
typedef struct tn_debug_tensor {
    uint32_t struct_size;
    tn_dtype dtype;
    const char *name;
    tn_shape shape;
    const void *data; ///< Valid during the call only, and in the order of `stream`.
    bool on_host;     ///< Otherwise `data` is in a GPU's memory.
    tn_stream *stream;
} tn_debug_tensor;

typedef tn_status (*tn_debug_handler)(void *user, const tn_debug_tensor *tensor);

/// Makes a debug listener, for tn_context_set_debug_listener. Release it with tn_callback_release.
/// Thread-safe. Fails on a null handler.
TN_API tn_status tn_debug_listener_create(tn_debug_handler handler, void *user, tn_callback **out);

/// Sees an error as it is recorded: the failed call's status, and "<status name> - <message>".
typedef tn_status (*tn_error_handler)(void *user, tn_status status, const char *text,
                                      size_t length);

/// Makes an error recorder that keeps the first `capacity` errors of the objects that it is
/// attached to, in place of their logger. `handler` may be null. Release it with
/// tn_callback_release. Thread-safe. Fails with TN_OUT_OF_MEMORY.
TN_API tn_status tn_error_recorder_create(size_t capacity, tn_error_handler handler, void *user,
                                          tn_callback **out);

/// How many errors are kept. Thread-safe.
TN_API size_t tn_error_recorder_count(const tn_callback *recorder);

/// Whether an error was dropped for want of room. Thread-safe.
TN_API bool tn_error_recorder_overflowed(const tn_callback *recorder);

/// Returns an error's status, and copies as much of its text as fits in `capacity` bytes, with a
/// zero byte. An index out of range gives TN_INTERNAL_ERROR and an empty text. Thread-safe.
TN_API tn_status tn_error_recorder_get(const tn_callback *recorder, size_t index, char *text,
                                       size_t capacity);

/// Forgets the errors and the overflow. Thread-safe.
TN_API void tn_error_recorder_clear(tn_callback *recorder);

/// Puts up to `size` bytes in host memory and sets `*count` to how many; 0 means the end.
typedef tn_status (*tn_read_handler)(void *user, void *bytes, size_t size, size_t *count);

/// Takes all of `size` bytes, or fails.
typedef tn_status (*tn_write_handler)(void *user, const void *bytes, size_t size);

/// Makes a reader, for tn_plan_read, which fails if the handler does. Release it with
/// tn_callback_release. Thread-safe. Fails on a null handler.
TN_API tn_status tn_reader_create(tn_read_handler handler, void *user, tn_callback **out);

/// Makes a writer, for tn_plan_write, which fails if the handler does. Release it with
/// tn_callback_release. Thread-safe. Fails on a null handler.
TN_API tn_status tn_writer_create(tn_write_handler handler, void *user, tn_callback **out);

/// Sets the text of tn_last_error on this thread to a copy of `message`, and returns `status`. A
/// handler fails with `return tn_set_last_error(status, "why")`. Thread-safe; cannot fail.
TN_API tn_status tn_set_last_error(tn_status status, const char *message);

typedef struct tn_callback_state {
    uint32_t struct_size;
    uint32_t borrowers;    ///< How many objects it is attached to.
    uint64_t invocations;  ///< Calls of the handler, the failed ones included.
    uint64_t failures;     ///< Calls that failed.
    tn_status last_status; ///< Of the last failure; TN_OK if there was none.
    char last_message[252];
} tn_callback_state;

/// Copies the counts and the last failure to `*state`. Thread-safe. Fails on a null.
TN_API tn_status tn_callback_get_state(const tn_callback *callback, tn_callback_state *state);

/// Calls the handler of a logger, a profiler or a monitor once with a made-up event, which is
/// counted, to test the wiring. Thread-safe. Fails with TN_UNSUPPORTED for the other kinds.
TN_API tn_status tn_callback_fire_test_event(tn_callback *callback);

/// Has `finalizer(user)` called when the callback is at last freed, after every call of its
/// handler has returned: the place to free `user`. Until it returns, tn_callback_get_state still
/// works. Thread-safe. Fails on a null callback.
TN_API tn_status tn_callback_set_finalizer(tn_callback *callback, void (*finalizer)(void *user));

/// Gives up the caller's hold. While the callback is still attached it keeps getting calls, it
/// refuses new borrowers with TN_INVALID_STATE, and a second release does nothing. Thread-safe.
TN_API void tn_callback_release(tn_callback *callback);

#ifdef __cplusplus
}
#endif
#endif
