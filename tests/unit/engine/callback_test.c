// Owners, the logger and the error recorder. Names cite the rules of docs/callbacks.md.
#include <string.h>

#include "base/thread.h"
#include "support/engine.h"

typedef struct seen {
    uint64_t calls;
    tn_severity least_severe;
    char last[256];
    bool fails, finalized;
    tn_callback *release_in_handler;
} seen;

static tn_status on_log(void *user, tn_severity severity, const char *message, size_t length) {
    seen *log = user;
    assert_int_equal(strlen(message), length);
    assert_false(log->finalized);
    log->calls++;
    if (severity > log->least_severe) log->least_severe = severity;
    strncpy(log->last, message, sizeof log->last - 1);
    tn_callback_release(log->release_in_handler);
    return log->fails ? tn_set_last_error(TN_IO_ERROR, "the disk is full") : TN_OK;
}

static void finalize(void *user) {
    ((seen *)user)->finalized = true;
}

static tn_callback *make_logger(seen *log, tn_severity threshold) {
    tn_callback *logger = NULL;
    assert_ok(tn_logger_create(on_log, log, &logger));
    assert_ok(tn_callback_set_finalizer(logger, finalize));
    if (threshold != TN_SEVERITY_WARNING) assert_ok(tn_logger_set_threshold(logger, threshold));
    return logger;
}

static tn_status build_with(const tn_builder *builder, const char *debug_tensor) {
    tn_network *network = tn_test_convolution();
    tn_config *config = tn_test_config(0);
    if (debug_tensor) assert_ok(tn_config_mark_debug_tensor(config, debug_tensor));
    tn_plan *plan = NULL;
    const tn_status status = tn_builder_build(builder, network, config, &plan);
    tn_plan_destroy(plan);
    tn_config_destroy(config);
    tn_network_destroy(network);
    return status;
}

static void c1_c2_c3_c12_calls_and_failures_are_counted(void **state) {
    (void)state;
    seen log = {0};
    tn_callback *logger = make_logger(&log, TN_SEVERITY_WARNING);
    assert_int_equal(tn_test_state(logger).invocations, 0);
    assert_ok(tn_callback_fire_test_event(logger));
    assert_int_equal(tn_test_state(logger).last_status, TN_OK);
    log.fails = true;
    assert_ok(tn_callback_fire_test_event(logger));
    const tn_callback_state counts = tn_test_state(logger);
    assert_int_equal(counts.invocations, 2);
    assert_int_equal(log.calls, 2);
    assert_int_equal(counts.failures, 1);
    assert_int_equal(counts.last_status, TN_IO_ERROR);
    assert_string_equal(counts.last_message, "the disk is full");
    tn_callback_release(logger);
    assert_true(log.finalized);
}

static void c6_c7_c8_c9_release_waits_for_the_last_borrower(void **state) {
    (void)state;
    seen log = {0};
    tn_callback *logger = make_logger(&log, TN_SEVERITY_VERBOSE);
    tn_builder *builder = NULL, *refused = NULL;
    tn_runtime *runtime = NULL;
    assert_ok(tn_builder_create(logger, &builder));
    assert_ok(tn_runtime_create(NULL, logger, &runtime));
    assert_int_equal(tn_test_state(logger).borrowers, 2);
    tn_callback_release(logger);
    tn_callback_release(logger);
    assert_fails(tn_builder_create(logger, &refused), TN_INVALID_STATE, "released");
    tn_runtime_destroy(runtime);
    assert_ok(build_with(builder, NULL));
    assert_true(log.calls > 0);
    assert_false(log.finalized);
    tn_builder_destroy(builder);
    assert_true(log.finalized);
}

static void a_handler_may_release_its_own_owner(void **state) {
    (void)state;
    seen log = {0};
    log.release_in_handler = make_logger(&log, TN_SEVERITY_WARNING);
    assert_ok(tn_callback_fire_test_event(log.release_in_handler));
    assert_true(log.finalized);
}

static void a_callback_of_another_kind_is_refused(void **state) {
    (void)state;
    seen log = {0};
    tn_callback *logger = make_logger(&log, TN_SEVERITY_WARNING);
    tn_config *config = tn_test_config(0);
    assert_fails(tn_config_set_monitor(config, logger), TN_INVALID_ARGUMENT, "is a logger");
    assert_false(tn_config_has_monitor(config));
    tn_config_destroy(config);
    tn_callback_release(logger);
}

static void c4_l1_l4_l5_l6_the_threshold_filters_and_failures_stop_nothing(void **state) {
    (void)state;
    seen log = {.fails = true};
    tn_callback *logger = make_logger(&log, TN_SEVERITY_WARNING);
    tn_builder *builder = NULL;
    assert_ok(tn_builder_create(logger, &builder));
    assert_ok(build_with(builder, NULL));
    assert_true(log.least_severe <= TN_SEVERITY_WARNING);
    assert_ok(tn_logger_set_threshold(logger, TN_SEVERITY_VERBOSE));
    assert_ok(build_with(builder, NULL));
    assert_int_equal(log.least_severe, TN_SEVERITY_VERBOSE);
    assert_int_equal(tn_test_state(logger).failures, log.calls);
    // The handler's own message does not replace that of the failure which it was told of.
    assert_fails(build_with(builder, "absent"), TN_INVALID_ARGUMENT, "absent");
    tn_builder_destroy(builder);
    assert_int_equal(tn_test_state(logger).borrowers, 0);
    tn_callback_release(logger);
}

static tn_context *make_context(tn_callback *logger, tn_callback *recorder) {
    tn_plan *plan = tn_test_plan(tn_test_convolution(), NULL);
    tn_runtime *runtime = NULL;
    tn_engine *engine = NULL;
    tn_context *context = NULL;
    assert_ok(tn_runtime_create(NULL, logger, &runtime));
    assert_ok(tn_runtime_set_error_recorder(runtime, recorder));
    assert_ok(tn_runtime_load(runtime, plan, &engine));
    assert_ok(tn_context_create(engine, &context));
    tn_runtime_destroy(runtime);
    tn_engine_destroy(engine);
    tn_plan_destroy(plan);
    return context;
}

static tn_status on_error(void *user, tn_status status, const char *text, size_t length) {
    assert_int_not_equal(status, TN_OK);
    return on_log(user, TN_SEVERITY_ERROR, text, length);
}

static void l2_e1_e2_e6_errors_go_to_the_inherited_recorder_or_else_the_log(void **state) {
    (void)state;
    seen log = {0}, errors = {0};
    tn_callback *logger = make_logger(&log, TN_SEVERITY_ERROR), *recorder = NULL;
    assert_ok(tn_error_recorder_create(4, on_error, &errors, &recorder));
    tn_context *context = make_context(logger, recorder);
    assert_fails(tn_context_set_address(context, "z", NULL), TN_INVALID_ARGUMENT, "'z'");
    assert_string_equal(errors.last, "invalid argument - the engine has no input or output 'z'");
    assert_int_equal(log.calls, 0);
    assert_ok(tn_context_set_error_recorder(context, NULL));
    assert_fails(tn_context_enqueue(context, NULL), TN_INVALID_STATE, "'x' has no address");
    assert_string_equal(log.last, "input 'x' has no address");
    assert_int_equal(tn_error_recorder_count(recorder), 1);
    tn_context_destroy(context);
    assert_int_equal(tn_test_state(recorder).borrowers, 0);
    tn_callback_release(recorder);
    tn_callback_release(logger);
}

static tn_status fail_with_the_text(void *user, tn_status status, const char *text, size_t length) {
    (void)user, (void)length;
    return tn_set_last_error(status, text);
}

static void assert_ends_in_a_clef(const char *text) {
    assert_string_equal(text + strlen(text) - strlen("𝄞"), "𝄞");
}

static void kept_messages_are_never_cut_inside_a_character(void **state) {
    (void)state;
    char name[1024] = "xxx", text[sizeof name];
    for (size_t at = 3; at + sizeof "𝄞" <= sizeof name; at += strlen("𝄞"))
        memcpy(name + at, "𝄞", sizeof "𝄞");
    tn_callback *recorder = NULL;
    assert_ok(tn_error_recorder_create(4, fail_with_the_text, NULL, &recorder));
    tn_context *context = make_context(NULL, recorder);
    for (size_t shift = 0; shift < 4; shift++) {
        assert_fails(tn_context_set_address(context, name + shift, NULL), TN_INVALID_ARGUMENT, "𝄞");
        const tn_callback_state counts = tn_test_state(recorder);
        assert_ends_in_a_clef(counts.last_message);
        tn_error_recorder_get(recorder, shift, text, sizeof text);
        assert_ends_in_a_clef(text);
        tn_error_recorder_get(recorder, shift, text, 100);
        assert_ends_in_a_clef(text);
    }
    tn_context_destroy(context);
    tn_callback_release(recorder);
}

static void e3_e4_e5_a_recorder_keeps_the_first_errors(void **state) {
    (void)state;
    tn_callback *recorder = NULL;
    assert_ok(tn_error_recorder_create(2, NULL, NULL, &recorder));
    tn_context *context = make_context(NULL, recorder);
    tn_context_set_profile(context, 7);
    tn_context_enqueue(context, NULL);
    assert_false(tn_error_recorder_overflowed(recorder));
    tn_context_set_profile(context, 8);
    assert_true(tn_error_recorder_overflowed(recorder));
    assert_int_equal(tn_error_recorder_count(recorder), 2);
    char text[14];
    assert_int_equal(tn_error_recorder_get(recorder, 1, text, sizeof text), TN_INVALID_STATE);
    assert_string_equal(text, "invalid state");
    assert_int_equal(tn_error_recorder_get(recorder, 2, text, sizeof text), TN_INTERNAL_ERROR);
    assert_string_equal(text, "");
    tn_error_recorder_clear(recorder);
    assert_int_equal(tn_error_recorder_count(recorder), 0);
    assert_false(tn_error_recorder_overflowed(recorder));
    tn_context_destroy(context);
    tn_callback_release(recorder);
}

enum { FAILING_THREADS = 4, FAILURES_EACH = 100 };

static void fail_often(void *context) {
    for (int i = 0; i < FAILURES_EACH; i++) tn_context_set_profile(context, 7);
}

static void e7_a_recorder_loses_no_error_between_threads(void **state) {
    (void)state;
    const size_t total = (size_t)FAILING_THREADS * FAILURES_EACH;
    tn_callback *recorder = NULL;
    assert_ok(tn_error_recorder_create(total, NULL, NULL, &recorder));
    tn_context *contexts[FAILING_THREADS];
    tn_thread threads[FAILING_THREADS];
    for (int i = 0; i < FAILING_THREADS; i++) contexts[i] = make_context(NULL, recorder);
    for (int i = 0; i < FAILING_THREADS; i++)
        assert_ok(tn_thread_start(&threads[i], fail_often, contexts[i]));
    for (int i = 0; i < FAILING_THREADS; i++) {
        tn_thread_join(&threads[i]);
        tn_context_destroy(contexts[i]);
    }
    assert_int_equal(tn_error_recorder_count(recorder), total);
    assert_false(tn_error_recorder_overflowed(recorder));
    tn_callback_release(recorder);
}

static void c10_v1_v2_versions_are_probed_and_checked(void **state) {
    (void)state;
    tn_environment environment = {.struct_size = sizeof environment};
    assert_ok(tn_environment_probe(&environment));
    assert_int_equal(environment.version, TN_VERSION);
    assert_true(environment.cpu_cores > 0);
    assert_true((environment.cuda_device_count > 0) != (environment.cuda_problem[0] != '\0'));
    assert_ok(tn_check_version(TN_VERSION));
    assert_fails(tn_check_version(TN_VERSION + 10000), TN_UNSUPPORTED, "but the library is");
    assert_fails(tn_check_version(TN_VERSION + 100), TN_UNSUPPORTED, "but the library is");
}

static void structs_may_be_older_or_newer_than_the_library(void **state) {
    (void)state;
    struct {
        tn_build_options known;
        uint64_t later;
    } options = {.known = {.struct_size = offsetof(tn_build_options, precision), .precision = 99}};
    tn_config *config = NULL;
    assert_ok(tn_config_create(&options.known, &config));
    tn_config_destroy(config);
    options.known.struct_size = sizeof options;
    assert_fails(tn_config_create(&options.known, &config), TN_INVALID_ARGUMENT, "precision is 99");
    options.later = 1;
    assert_fails(tn_config_create(&options.known, &config), TN_UNSUPPORTED, "a later Tenon");
    options.known.struct_size = 0;
    assert_fails(tn_config_create(&options.known, &config), TN_INVALID_ARGUMENT, "struct_size");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(c1_c2_c3_c12_calls_and_failures_are_counted),
        cmocka_unit_test(c6_c7_c8_c9_release_waits_for_the_last_borrower),
        cmocka_unit_test(a_handler_may_release_its_own_owner),
        cmocka_unit_test(a_callback_of_another_kind_is_refused),
        cmocka_unit_test(c4_l1_l4_l5_l6_the_threshold_filters_and_failures_stop_nothing),
        cmocka_unit_test(l2_e1_e2_e6_errors_go_to_the_inherited_recorder_or_else_the_log),
        cmocka_unit_test(kept_messages_are_never_cut_inside_a_character),
        cmocka_unit_test(e3_e4_e5_a_recorder_keeps_the_first_errors),
        cmocka_unit_test(e7_a_recorder_loses_no_error_between_threads),
        cmocka_unit_test(c10_v1_v2_versions_are_probed_and_checked),
        cmocka_unit_test(structs_may_be_older_or_newer_than_the_library),
    };
    return TN_RUN_ON_EACH_BACKEND(tests);
}
