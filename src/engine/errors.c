#include "engine/errors.h"

#include <string.h>

#include "base/checked.h"
#include "base/memory.h"
#include "base/text.h"
#include "engine/pending.h"

enum { RECORDED_TEXT_CAPACITY = 508 };

typedef struct recorded_error {
    tn_status status;
    char text[RECORDED_TEXT_CAPACITY];
} recorded_error;

// Allocated whole at the start, so that running out of memory can itself be recorded.
typedef struct tn_error_list {
    size_t count, capacity;
    bool overflowed;
    recorded_error items[];
} error_list;

tn_status tn_error_recorder_create(size_t capacity, tn_error_handler handler, void *user,
                                   tn_callback **out) {
    TN_REQUIRE_OUT(out);
    size_t size = 0;
    const bool fits = tn_checked_mul(capacity, sizeof(recorded_error), &size) &&
                      tn_checked_add(size, sizeof(error_list), &size);
    error_list *errors = fits ? tn_zalloc(size) : NULL;
    if (!errors) return tn_out_of_memory("an error recorder");
    errors->capacity = capacity;
    const tn_status status =
        tn_callback_create(TN_ERROR_RECORDER, (tn_handler){.error = handler}, user, out);
    if (status == TN_OK) (*out)->errors = errors;
    else tn_free(errors);
    return status;
}

// Null, with nothing locked, unless `recorder` is one.
static error_list *lock_errors(const tn_callback *recorder) {
    if (!recorder || !recorder->errors) return NULL;
    tn_mutex_lock((tn_mutex *)&recorder->mutex);
    return recorder->errors;
}

static void unlock_errors(const tn_callback *recorder) {
    if (recorder && recorder->errors) tn_mutex_unlock((tn_mutex *)&recorder->mutex);
}

size_t tn_error_recorder_count(const tn_callback *recorder) {
    const error_list *errors = lock_errors(recorder);
    const size_t count = errors ? errors->count : 0;
    unlock_errors(recorder);
    return count;
}

bool tn_error_recorder_overflowed(const tn_callback *recorder) {
    const error_list *errors = lock_errors(recorder);
    const bool overflowed = errors && errors->overflowed;
    unlock_errors(recorder);
    return overflowed;
}

tn_status tn_error_recorder_get(const tn_callback *recorder, size_t index, char *text,
                                size_t capacity) {
    static const recorded_error none = {.status = TN_INTERNAL_ERROR};
    const error_list *errors = lock_errors(recorder);
    const recorded_error *error = errors && index < errors->count ? &errors->items[index] : &none;
    const tn_status status = error->status;
    if (text) tn_format(text, capacity, "%s", error->text);
    unlock_errors(recorder);
    return status;
}

void tn_error_recorder_clear(tn_callback *recorder) {
    error_list *errors = lock_errors(recorder);
    if (errors) {
        errors->count = 0;
        errors->overflowed = false;
    }
    unlock_errors(recorder);
}

static void record(tn_callback *recorder, tn_status status, const char *message) {
    recorded_error error = {.status = status};
    tn_format(error.text, sizeof error.text, "%s - %s", tn_status_name(status), message);
    tn_mutex_lock(&recorder->mutex);
    error_list *errors = recorder->errors;
    if (errors->count < errors->capacity) errors->items[errors->count++] = error;
    else errors->overflowed = true;
    tn_mutex_unlock(&recorder->mutex);
    if (recorder->handler.error) TN_INVOKE(recorder, error, status, error.text, strlen(error.text));
}

tn_status tn_report(const tn_reporter *reporter, tn_status status) {
    if (status == TN_OK) return status;
    tn_pending pending;
    tn_pending_save(&pending);
    tn_callback *recorder = tn_slot_hold(&reporter->recorder);
    const tn_severity severity =
        status == TN_INTERNAL_ERROR ? TN_SEVERITY_INTERNAL_ERROR : TN_SEVERITY_ERROR;
    if (recorder) record(recorder, status, pending.message);
    else tn_logf(&reporter->log, severity, "%s", pending.message);
    tn_callback_drop(recorder);
    tn_pending_restore(&pending);
    return status;
}

tn_status tn_reporter_init(tn_reporter *reporter, tn_callback *logger) {
    reporter->log = tn_slot_log(&reporter->logger);
    return tn_slot_attach(&reporter->logger, TN_LOGGER, logger);
}

void tn_reporter_inherit(tn_reporter *reporter, const tn_reporter *parent) {
    reporter->log = tn_slot_log(&reporter->logger);
    tn_slot_inherit(&reporter->logger, &parent->logger);
    tn_slot_inherit(&reporter->recorder, &parent->recorder);
}

void tn_reporter_release(tn_reporter *reporter) {
    tn_slot_clear(&reporter->recorder);
    tn_slot_clear(&reporter->logger);
}
