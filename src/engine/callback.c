#include "engine/callback.h"

#include "base/memory.h"
#include "base/sized.h"
#include "base/text.h"

// Makes reading a slot and holding its callback one step. It is never held for longer than that.
static tn_mutex slots_mutex = TN_MUTEX_INIT;

static const char *kind_name(tn_callback_kind kind) {
    static const char *const names[] = {
        [TN_LOGGER] = "a logger",
        [TN_PROFILER] = "a profiler",
        [TN_MONITOR] = "a progress monitor",
        [TN_ALLOCATOR] = "an allocator",
        [TN_OUTPUT_ALLOCATOR] = "an output allocator",
        [TN_DEBUG_LISTENER] = "a debug listener",
        [TN_ERROR_RECORDER] = "an error recorder",
        [TN_READER] = "a reader",
        [TN_WRITER] = "a writer",
        [TN_SAMPLES] = "a source of samples",
    };
    return names[kind];
}

tn_status tn_callback_create(tn_callback_kind kind, tn_handler handler, void *user,
                             tn_callback **out) {
    tn_callback *callback = tn_zalloc(sizeof *callback);
    if (!callback) return tn_out_of_memory(kind_name(kind));
    callback->kind = kind;
    callback->handler = handler;
    callback->user = user;
    callback->threshold = TN_SEVERITY_WARNING;
    callback->mutex = (tn_mutex)TN_MUTEX_INIT;
    *out = callback;
    return TN_OK;
}

tn_callback *tn_callback_hold(tn_callback *callback) {
    if (callback) tn_holds_add(&callback->holds);
    return callback;
}

void tn_callback_drop(tn_callback *callback) {
    if (!callback || !tn_holds_drop(&callback->holds)) return;
    if (callback->finalizer) callback->finalizer(callback->user);
    tn_free(callback->errors);
    tn_free(callback);
}

void tn_callback_release(tn_callback *callback) {
    if (!callback) return;
    tn_mutex_lock(&callback->mutex);
    const bool first = !callback->released;
    callback->released = true;
    tn_mutex_unlock(&callback->mutex);
    if (first) tn_callback_drop(callback);
}

tn_status tn_callback_set_finalizer(tn_callback *callback, void (*finalizer)(void *user)) {
    TN_REQUIRE(callback);
    tn_mutex_lock(&callback->mutex);
    callback->finalizer = finalizer;
    tn_mutex_unlock(&callback->mutex);
    return TN_OK;
}

tn_status tn_set_last_error(tn_status status, const char *message) {
    return tn_fail(status, "%s", message ? message : "");
}

tn_status tn_callback_count(tn_callback *callback, tn_status status) {
    if (status != TN_OK && !*tn_last_error()) tn_set_message("%s", tn_status_name(status));
    tn_callback_state *state = &callback->state;
    tn_mutex_lock(&callback->mutex);
    state->invocations++;
    if (status != TN_OK) {
        state->failures++;
        state->last_status = status;
        tn_format(state->last_message, sizeof state->last_message, "%s", tn_last_error());
    }
    tn_mutex_unlock(&callback->mutex);
    return status;
}

tn_status tn_callback_get_state(const tn_callback *callback, tn_callback_state *state) {
    TN_REQUIRE(callback);
    tn_mutex *mutex = (tn_mutex *)&callback->mutex;
    tn_mutex_lock(mutex);
    const tn_callback_state now = callback->state;
    tn_mutex_unlock(mutex);
    return TN_SIZED_WRITE(tn_callback_state, state, &now);
}

// Takes a slot's hold, unless the callback is released and `even_if_released` is false.
static bool borrow(tn_callback *callback, bool even_if_released) {
    tn_mutex_lock(&callback->mutex);
    const bool allowed = even_if_released || !callback->released;
    if (allowed) {
        callback->state.borrowers++;
        tn_callback_hold(callback);
    }
    tn_mutex_unlock(&callback->mutex);
    return allowed;
}

static void replace(tn_slot *slot, tn_callback *borrowed) {
    tn_mutex_lock(&slots_mutex);
    tn_callback *old = atomic_exchange(&slot->callback, borrowed);
    tn_mutex_unlock(&slots_mutex);
    if (!old) return;
    tn_mutex_lock(&old->mutex);
    old->state.borrowers--;
    tn_mutex_unlock(&old->mutex);
    tn_callback_drop(old);
}

tn_status tn_slot_attach(tn_slot *slot, tn_callback_kind kind, tn_callback *callback) {
    if (callback && callback->kind != kind)
        return tn_fail(TN_INVALID_ARGUMENT, "the callback is %s, not %s", kind_name(callback->kind),
                       kind_name(kind));
    if (callback && !borrow(callback, false))
        return tn_fail(TN_INVALID_STATE, "%s that was released cannot be attached",
                       kind_name(kind));
    replace(slot, callback);
    return TN_OK;
}

void tn_slot_clear(tn_slot *slot) {
    if (tn_slot_is_set(slot)) replace(slot, NULL);
}

void tn_slot_inherit(tn_slot *slot, const tn_slot *parent) {
    tn_callback *callback = tn_slot_hold(parent);
    if (!callback) return;
    borrow(callback, true);
    replace(slot, callback);
    tn_callback_drop(callback);
}

bool tn_slot_is_set(const tn_slot *slot) {
    return atomic_load(&slot->callback) != NULL;
}

tn_callback *tn_slot_hold(const tn_slot *slot) {
    if (!tn_slot_is_set(slot)) return NULL;
    tn_mutex_lock(&slots_mutex);
    tn_callback *callback = tn_callback_hold(atomic_load(&slot->callback));
    tn_mutex_unlock(&slots_mutex);
    return callback;
}
