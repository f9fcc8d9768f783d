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

#include "tenon/base.h"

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

/// To cancel the build, set `*cancel` on a TN_STEP_COMPLETE event and return TN_OK.
typedef tn_status (*tn_progress_handler)(void *user, const tn_progress_event *event, bool *cancel);

/// Makes a progress monitor, for tn_config_set_monitor. Release it with tn_callback_release.
/// Thread-safe. Fails on a null handler.
TN_API tn_status tn_monitor_create(tn_progress_handler handler, void *user, tn_callback **out);

/// For a handler: `return tn_handler_fail(status, "why")` keeps a copy of the text with the
/// failure. Returns `status`. Thread-safe; cannot fail.
TN_API tn_status tn_handler_fail(tn_status status, const char *message);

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
/// handler has returned: the place to free `user`. Thread-safe. Fails on a null callback.
TN_API tn_status tn_callback_set_finalizer(tn_callback *callback, void (*finalizer)(void *user));

/// Gives up the caller's hold. While the callback is still attached it keeps getting calls, it
/// refuses new borrowers with TN_INVALID_STATE, and a second release does nothing. Thread-safe.
TN_API void tn_callback_release(tn_callback *callback);

#ifdef __cplusplus
}
#endif
#endif
