// Names cite the rules of docs/callbacks.md.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "support/engine.h"

typedef struct profiled {
    tn_test_bound bound;
    tn_callback *profiler;
    uint64_t calls;
    double total;
    char names[512];
    bool fails, leaves, reenters;
} profiled;

static tn_status on_layer(void *user, const char *layer, size_t length, float milliseconds) {
    profiled *run = user;
    assert_true(length > 0 && length == strlen(layer));
    assert_true(isfinite(milliseconds) && milliseconds >= 0);
    run->calls++;
    run->total += milliseconds;
    const size_t used = strlen(run->names);
    (void)snprintf(run->names + used, sizeof run->names - used, "%s;", layer);
    if (run->reenters)
        assert_fails(tn_context_enqueue(run->bound.context, NULL), TN_INVALID_STATE, "callback");
    if (run->leaves) {
        assert_ok(tn_context_set_profiler(run->bound.context, NULL));
        tn_callback_release(run->profiler);
        run->profiler = NULL;
    }
    return run->fails ? tn_set_last_error(TN_INVALID_STATE, "my own failure") : TN_OK;
}

static void start(profiled *run) {
    run->bound = tn_test_bind(tn_test_engine(tn_test_chain(), NULL));
    assert_ok(tn_profiler_create(on_layer, run, &run->profiler));
    assert_ok(tn_context_set_profiler(run->bound.context, run->profiler));
    assert_true(tn_context_has_profiler(run->bound.context));
}

static void enqueue(const profiled *run) {
    assert_ok(tn_context_enqueue(run->bound.context, run->bound.stream));
}

static bool report(const profiled *run) {
    bool reported = false;
    assert_ok(tn_context_report_to_profiler(run->bound.context, &reported));
    return reported;
}

// A4, C5 and P13: clearing detaches both sides.
static void finish(profiled *run) {
    assert_ok(tn_context_set_profiler(run->bound.context, NULL));
    assert_false(tn_context_has_profiler(run->bound.context));
    assert_int_equal(tn_test_state(run->profiler).borrowers, 0);
    assert_int_equal(tn_test_state(run->profiler).invocations, run->calls);
    tn_callback_release(run->profiler);
    tn_test_unbind(&run->bound);
}

static uint64_t count_layers(const tn_engine *engine) {
    char *json = NULL;
    assert_ok(tn_engine_inspect(engine, &json));
    uint64_t count = 0;
    for (const char *at = json; (at = strstr(at, "\"TacticName\"")); at++) count++;
    tn_string_free(json);
    return count;
}

static void a1_p1_p2_p3_p4_p5_p6_p9_p15_enqueue_reports_each_layer(void **state) {
    (void)state;
    profiled run = {0};
    start(&run);
    enqueue(&run);
    const uint64_t layers = count_layers(run.bound.engine);
    assert_int_equal(run.calls, layers);
    assert_true(run.total > 0);
    assert_non_null(strstr(run.names, "product + hidden;")); // a fused layer names its nodes
    assert_true(report(&run));
    assert_int_equal(run.calls, layers);

    const size_t length = strlen(run.names);
    enqueue(&run);
    assert_int_equal(strlen(run.names), 2 * length);
    assert_memory_equal(run.names, run.names + length, length);
    assert_int_equal(tn_test_state(run.profiler).failures, 0);
    finish(&run);
}

static void a2_p7_p8_p10_p14_deferred_times_wait_for_a_report(void **state) {
    (void)state;
    profiled run = {0};
    start(&run);
    assert_ok(tn_context_set_enqueue_emits_profile(run.bound.context, false));
    assert_false(report(&run));
    enqueue(&run);
    enqueue(&run);
    assert_ok(tn_device_synchronize(run.bound.device, run.bound.stream));
    assert_int_equal(run.calls, 0);
    assert_true(report(&run));
    assert_int_equal(run.calls, count_layers(run.bound.engine));
    assert_true(run.total > 0);
    assert_false(report(&run));
    finish(&run);
}

static void a3_p12_a_failing_handler_vetoes_nothing(void **state) {
    (void)state;
    profiled run = {.fails = true};
    start(&run);
    enqueue(&run);
    const tn_callback_state counts = tn_test_state(run.profiler);
    assert_int_equal(counts.failures, count_layers(run.bound.engine));
    assert_string_equal(counts.last_message, "my own failure");
    finish(&run);
}

static void p10_p13_only_an_attached_profiler_measures(void **state) {
    (void)state;
    profiled run = {0};
    start(&run);
    assert_ok(tn_context_set_enqueue_emits_profile(run.bound.context, false));
    assert_ok(tn_context_set_profiler(run.bound.context, NULL));
    enqueue(&run);
    assert_false(report(&run));
    assert_ok(tn_context_set_profiler(run.bound.context, run.profiler));
    assert_false(report(&run));
    assert_int_equal(run.calls, 0);
    finish(&run);
}

static void a_handler_may_detach_and_release_itself_but_not_enqueue(void **state) {
    (void)state;
    profiled run = {.leaves = true, .reenters = true};
    start(&run);
    enqueue(&run);
    assert_int_equal(run.calls, 1);
    tn_test_check_chain(run.bound.context, 3);
    tn_test_unbind(&run.bound);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a1_p1_p2_p3_p4_p5_p6_p9_p15_enqueue_reports_each_layer),
        cmocka_unit_test(a2_p7_p8_p10_p14_deferred_times_wait_for_a_report),
        cmocka_unit_test(a3_p12_a_failing_handler_vetoes_nothing),
        cmocka_unit_test(p10_p13_only_an_attached_profiler_measures),
        cmocka_unit_test(a_handler_may_detach_and_release_itself_but_not_enqueue),
    };
    return TN_RUN_ON_EACH_BACKEND(tests);
}
