// Making each kind of callback, and calling the logger.
#include <string.h>

#include "base/sized.h"
#include "engine/callback.h"
#include "engine/pending.h"

#define DEFINE_CREATE(name, kind, handler_type, member)                                            \
    tn_status name(handler_type handler, void *user, tn_callback **out) {                          \
        TN_REQUIRE_OUT(out);                                                                       \
        TN_REQUIRE(handler);                                                                       \
        return tn_callback_create(kind, (tn_handler){.member = handler}, user, out);               \
    }

DEFINE_CREATE(tn_logger_create, TN_LOGGER, tn_log_handler, log)
DEFINE_CREATE(tn_profiler_create, TN_PROFILER, tn_profile_handler, profile)
DEFINE_CREATE(tn_monitor_create, TN_MONITOR, tn_progress_handler, progress)
DEFINE_CREATE(tn_debug_listener_create, TN_DEBUG_LISTENER, tn_debug_handler, debug)
DEFINE_CREATE(tn_reader_create, TN_READER, tn_read_handler, read)
DEFINE_CREATE(tn_writer_create, TN_WRITER, tn_write_handler, write)
DEFINE_CREATE(tn_samples_create, TN_SAMPLES, tn_batch_handler, batch)

tn_status tn_allocator_create(const tn_allocator_handlers *handlers, void *user,
                              tn_callback **out) {
    TN_REQUIRE_OUT(out);
    tn_allocator_handlers allocator;
    TN_TRY(TN_SIZED_READ(tn_allocator_handlers, &allocator, handlers));
    TN_REQUIRE(allocator.allocate);
    TN_REQUIRE(allocator.deallocate);
    return tn_callback_create(TN_ALLOCATOR, (tn_handler){.allocator = allocator}, user, out);
}

tn_status tn_output_allocator_create(const tn_output_handlers *handlers, void *user,
                                     tn_callback **out) {
    TN_REQUIRE_OUT(out);
    tn_output_handlers output;
    TN_TRY(TN_SIZED_READ(tn_output_handlers, &output, handlers));
    TN_REQUIRE(output.reallocate);
    return tn_callback_create(TN_OUTPUT_ALLOCATOR, (tn_handler){.output = output}, user, out);
}

tn_status tn_logger_set_threshold(tn_callback *logger, tn_severity threshold) {
    TN_REQUIRE(logger);
    if (logger->kind != TN_LOGGER)
        return tn_fail(TN_INVALID_ARGUMENT, "only a logger has a threshold");
    if (threshold < TN_SEVERITY_INTERNAL_ERROR || threshold > TN_SEVERITY_VERBOSE)
        return tn_fail(TN_INVALID_ARGUMENT, "%d is not a severity", threshold);
    logger->threshold = threshold;
    return TN_OK;
}

static void write_to_slot(void *slot, tn_severity severity, const char *message) {
    tn_callback *logger = tn_slot_hold(slot);
    if (logger && severity <= logger->threshold) {
        tn_pending pending;
        tn_pending_save(&pending);
        TN_INVOKE(logger, log, severity, message, strlen(message));
        tn_pending_restore(&pending);
    }
    tn_callback_drop(logger);
}

tn_log tn_slot_log(const tn_slot *slot) {
    return (tn_log){.write = write_to_slot, .sink = (void *)slot};
}

tn_status tn_callback_fire_test_event(tn_callback *callback) {
    TN_REQUIRE(callback);
    static const char text[] = "test event";
    const size_t length = sizeof text - 1;
    const tn_progress_event event = {.struct_size = sizeof event,
                                     .kind = TN_STEP_COMPLETE,
                                     .phase = text,
                                     .phase_length = length};
    bool cancel = false;
    tn_status status = TN_OK;
    tn_callback_hold(callback);
    switch (callback->kind) {
    case TN_LOGGER: TN_INVOKE(callback, log, TN_SEVERITY_INFO, text, length); break;
    case TN_PROFILER: TN_INVOKE(callback, profile, text, length, 0.0F); break;
    case TN_MONITOR: TN_INVOKE(callback, progress, &event, &cancel); break;
    default: status = tn_fail(TN_UNSUPPORTED, "this kind of callback has no test event");
    }
    tn_callback_drop(callback);
    return status;
}
