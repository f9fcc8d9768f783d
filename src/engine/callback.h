// A callback's owner, and the slots of the objects that borrow it.
//
// An owner is kept alive by holds: the user's, one for each slot, and one for each call in flight.
// That last kind is what lets a handler detach or release its own owner.
#ifndef TN_ENGINE_CALLBACK_H
#define TN_ENGINE_CALLBACK_H

#include "base/log.h"
#include "base/thread.h"
#include "engine/api.h"
#include "tenon/callback.h"
#include "tenon/precision.h"

typedef enum tn_callback_kind {
    TN_LOGGER,
    TN_PROFILER,
    TN_MONITOR,
    TN_ALLOCATOR,
    TN_OUTPUT_ALLOCATOR,
    TN_DEBUG_LISTENER,
    TN_ERROR_RECORDER,
    TN_READER,
    TN_WRITER,
    TN_SAMPLES,
} tn_callback_kind;

typedef union tn_handler {
    tn_log_handler log;
    tn_profile_handler profile;
    tn_progress_handler progress;
    tn_allocator_handlers allocator;
    tn_output_handlers output;
    tn_debug_handler debug;
    tn_error_handler error;
    tn_read_handler read;
    tn_write_handler write;
    tn_batch_handler batch;
} tn_handler;

struct tn_callback {
    tn_holds holds;
    tn_callback_kind kind;
    tn_handler handler;
    void *user;
    _Atomic tn_severity threshold; // a logger's
    struct tn_error_list *errors;  // an error recorder's: one block, guarded by `mutex`

    tn_mutex mutex; // guards what follows
    tn_callback_state state;
    bool released;
    void (*finalizer)(void *user);
};

tn_status tn_callback_create(tn_callback_kind kind, tn_handler handler, void *user,
                             tn_callback **out);

// Each accepts null.
tn_callback *tn_callback_hold(tn_callback *callback);
void tn_callback_drop(tn_callback *callback);

// Counts a call of a handler, and yields its status. A failure leaves the handler's message, or the
// status in words, as this thread's.
#define TN_INVOKE(callback, function, ...)                                                         \
    (tn_set_message("%s", ""),                                                                     \
     tn_callback_count(callback, (callback)->handler.function((callback)->user, __VA_ARGS__)))
tn_status tn_callback_count(tn_callback *callback, tn_status status);

// Where a borrower keeps its callback. All zero is an empty slot. Thread-safe.
typedef struct tn_slot {
    _Atomic(tn_callback *) callback;
} tn_slot;

// Replaces the slot's callback with the user's, which may be null.
tn_status tn_slot_attach(tn_slot *slot, tn_callback_kind kind, tn_callback *callback);
void tn_slot_clear(tn_slot *slot);

// Fills an empty slot with its parent's callback, even if that has been released.
void tn_slot_inherit(tn_slot *slot, const tn_slot *parent);

bool tn_slot_is_set(const tn_slot *slot);

// The slot's callback with a hold for the caller to drop, or null.
tn_callback *tn_slot_hold(const tn_slot *slot);

// A log that writes to whichever logger is in the slot, which must outlive it.
tn_log tn_slot_log(const tn_slot *slot);

#endif
