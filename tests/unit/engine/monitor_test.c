// Names cite the rules of docs/callbacks.md.
#include <stdio.h>
#include <string.h>

#include "engine/monitor.h"
#include "support/engine.h"

typedef struct watched {
    tn_config *config;
    tn_callback *monitor;
    uint64_t counts[3]; // by kind
    tn_phase open[TN_MAX_PHASE_DEPTH];
    size_t depth, deepest;
    uint64_t cancel_at; // the number of a step, from 1
    bool cancelled, fails, leaves;
    int faults; // counted, as an assertion cannot fail on another thread
} watched;

// M2, M3, M4 and M15.
static bool start_phase(watched *build, const tn_progress_event *event) {
    bool sound = event->step == -1 && event->step_count >= 1 && !build->cancelled;
    if (build->depth == 0) sound &= event->parent == NULL;
    else sound &= event->parent && strcmp(event->parent, build->open[build->depth - 1].name) == 0;
    for (size_t i = 0; i < build->depth; i++)
        sound &= strcmp(build->open[i].name, event->phase) != 0;
    tn_phase *phase = &build->open[build->depth++];
    *phase = (tn_phase){.step_count = event->step_count};
    (void)snprintf(phase->name, sizeof phase->name, "%s", event->phase);
    if (build->depth > build->deepest) build->deepest = build->depth;
    return sound;
}

// M5, M11 and M15.
static bool step_or_finish(watched *build, const tn_progress_event *event) {
    if (build->depth == 0) return false;
    tn_phase *phase = &build->open[build->depth - 1];
    const bool innermost = strcmp(phase->name, event->phase) == 0;
    if (event->kind == TN_PHASE_FINISH) {
        build->depth--;
        return innermost;
    }
    return innermost && !build->cancelled && !event->parent && event->step_count == 0 &&
           event->step == phase->step++ && event->step < phase->step_count;
}

static tn_status on_event(void *user, const tn_progress_event *event, bool *cancel) {
    watched *build = user;
    build->faults += event->phase_length == 0 || event->phase_length != strlen(event->phase);
    build->faults +=
        !(event->kind == TN_PHASE_START ? start_phase(build, event) : step_or_finish(build, event));
    build->counts[event->kind]++;
    if (build->leaves) tn_config_set_monitor(build->config, NULL);
    // M8: only the answer to a step counts. M12: and only that of a handler that did not fail.
    *cancel = event->kind != TN_STEP_COMPLETE || build->fails;
    if (!*cancel && build->counts[TN_STEP_COMPLETE] == build->cancel_at)
        *cancel = build->cancelled = true;
    return build->fails ? TN_IO_ERROR : TN_OK;
}

// Builds the acceptance network at level 3, and checks what must hold however that ends.
static tn_status run_build(watched *build, tn_callback_state *counts) {
    const tn_build_options options = {.struct_size = sizeof options,
                                      .backend = tn_test_backend,
                                      .level = build->cancel_at > 1 ? TN_LEVEL_0 : TN_LEVEL_0 + 3,
                                      .flags = tn_test_cache_flag(),
                                      .workspace_limit = 64 << 20};
    tn_network *network = tn_test_convolution();
    tn_builder *builder = NULL;
    tn_plan *plan = NULL;
    assert_ok(tn_builder_create(NULL, &builder));
    assert_ok(tn_config_create(&options, &build->config));
    assert_ok(tn_monitor_create(on_event, build, &build->monitor));
    assert_ok(tn_config_set_monitor(build->config, build->monitor));
    const tn_status status = tn_builder_build(builder, network, build->config, &plan);

    *counts = tn_test_state(build->monitor);
    assert_int_equal(tn_plan_size(plan) > 0, status == TN_OK);
    assert_int_equal(build->faults, 0);
    assert_int_equal(build->counts[TN_PHASE_START], build->counts[TN_PHASE_FINISH]); // M7
    assert_int_equal(counts->invocations, build->counts[0] + build->counts[1] + build->counts[2]);
    assert_int_equal(tn_config_has_monitor(build->config), !build->leaves); // M14
    assert_ok(tn_config_set_monitor(build->config, NULL));
    assert_int_equal(tn_test_state(build->monitor).borrowers, 0); // A7
    tn_callback_release(build->monitor);
    tn_config_destroy(build->config);
    tn_plan_destroy(plan);
    tn_builder_destroy(builder);
    tn_network_destroy(network);
    return status;
}

static void a5_m1_a_build_reports_nested_phases(void **state) {
    (void)state;
    watched build = {0};
    tn_callback_state counts;
    assert_ok(run_build(&build, &counts));
    assert_true(build.deepest > 1 && build.counts[TN_STEP_COMPLETE] > 0);
    assert_int_equal(counts.failures, 0);
}

static void a6_m6_m8_m9_m10_m11_any_step_can_cancel(void **state) {
    (void)state;
    for (uint64_t step = 1;; step++) {
        watched build = {.cancel_at = step};
        tn_callback_state counts;
        const tn_status status = run_build(&build, &counts);
        assert_int_equal(status, build.cancelled ? TN_CANCELLED : TN_OK);
        assert_int_equal(counts.failures, 0);
        assert_int_equal(counts.last_status, TN_OK);
        if (status != TN_OK) continue;
        assert_true(step > 3);
        break;
    }
}

static void m12_a_failing_handler_does_not_cancel(void **state) {
    (void)state;
    watched build = {.fails = true};
    tn_callback_state counts;
    assert_ok(run_build(&build, &counts));
    assert_int_equal(counts.failures, counts.invocations);
    assert_string_equal(counts.last_message, "input or output error");
}

static void a_handler_may_detach_itself_and_phases_still_balance(void **state) {
    (void)state;
    watched build = {.leaves = true};
    tn_callback_state counts;
    assert_ok(run_build(&build, &counts));
    assert_int_equal(counts.borrowers, 0);
}

enum { THREADS = 4, STEPS_EACH = 500 };

static void take_steps(void *progress) {
    for (int i = 0; i < STEPS_EACH; i++) tn_progress_step(progress);
}

static void m4_m13_steps_from_several_threads_arrive_in_order(void **state) {
    (void)state;
    watched build = {0};
    tn_slot slot = {NULL};
    assert_ok(tn_monitor_create(on_event, &build, &build.monitor));
    assert_ok(tn_slot_attach(&slot, TN_MONITOR, build.monitor));
    tn_monitor monitor;
    const tn_progress *progress = tn_monitor_begin(&monitor, &slot);
    assert_ok(tn_progress_begin(progress, "Work", 0));
    assert_ok(tn_progress_begin(progress, "Work", THREADS * STEPS_EACH - 1));
    tn_thread threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_ok(tn_thread_start(&threads[i], take_steps, (void *)progress));
    for (int i = 0; i < THREADS; i++) tn_thread_join(&threads[i]);
    assert_ok(tn_monitor_end(&monitor, TN_OK));
    assert_int_equal(build.faults, 0);
    assert_int_equal(build.depth, 0);
    assert_int_equal(build.counts[TN_STEP_COMPLETE], THREADS * STEPS_EACH - 1);
    tn_slot_clear(&slot);
    tn_callback_release(build.monitor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a5_m1_a_build_reports_nested_phases),
        cmocka_unit_test(a6_m6_m8_m9_m10_m11_any_step_can_cancel),
        cmocka_unit_test(m12_a_failing_handler_does_not_cancel),
        cmocka_unit_test(a_handler_may_detach_itself_and_phases_still_balance),
        cmocka_unit_test(m4_m13_steps_from_several_threads_arrive_in_order),
    };
    return TN_RUN_ON_EACH_BACKEND(tests);
}
