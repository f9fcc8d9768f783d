// The progress monitor: watching a build, and cancelling one.
//
//   cc progress_monitor.c $(pkg-config --cflags --libs tenon) && ./a.out
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tenon/tenon.h>

// A build's events may come from several threads, but one at a time.
typedef struct record {
    bool cancels;
    int events[3]; // by kind
    int blank_names;
} record;

static void check(tn_status status) {
    if (status == TN_OK) return;
    printf("Error=%s\nPassed=False\n", tn_last_error());
    exit(1);
}

static const char *said(bool truth) {
    return truth ? "True" : "False";
}

static void print_environment(void) {
    tn_environment machine = {.struct_size = sizeof machine};
    check(tn_check_version(TN_VERSION));
    check(tn_environment_probe(&machine));
    printf("RuntimeEnvironment Tenon=%d CUDA=%d CudaAvailable=%s\n", machine.version,
           machine.cuda_driver_version, said(machine.cuda_device_count > 0));
}

static tn_callback_state state_of(const tn_callback *callback) {
    tn_callback_state state = {.struct_size = sizeof state};
    check(tn_callback_get_state(callback, &state));
    return state;
}

// One 1x1 convolution, so that the builder has real work.
static tn_network *make_network(void) {
    const tn_tensor_info input = {.struct_size = sizeof input,
                                  .dtype = TN_FLOAT32,
                                  .name = "monitor_input",
                                  .shape = {4, {1, 1, 32, 32}}};
    const float one = 1, zero = 0;
    tn_network *network;
    check(tn_network_create(0, &network));
    check(tn_network_add_input(network, &input));
    check(tn_network_add_weights(network,
                                 &(tn_host_tensor){"kernel", TN_FLOAT32, {4, {1, 1, 1, 1}}, &one}));
    check(tn_network_add_weights(network, &(tn_host_tensor){"bias", TN_FLOAT32, {1, {1}}, &zero}));
    check(tn_add_convolution(network, "monitor_output", input.name, "kernel", "bias", NULL));
    check(tn_network_mark_output(network, "monitor_output"));
    return network;
}

static tn_status on_progress(void *user, const tn_progress_event *event, bool *cancel) {
    record *seen = user;
    seen->events[event->kind]++;
    seen->blank_names += strspn(event->phase, " ") == event->phase_length;
    if (event->kind == TN_PHASE_START) // the text lives only during this call: copy it to keep it
        printf("Phase=%s Steps=%d\n", event->phase, event->step_count);
    if (event->kind == TN_STEP_COMPLETE) *cancel = seen->cancels;
    return TN_OK;
}

static tn_status try_to_build(const tn_config *config, size_t *plan_size) {
    tn_network *network = make_network();
    tn_builder *builder;
    tn_plan *plan = NULL;
    check(tn_builder_create(NULL, &builder));
    const tn_status status = tn_builder_build(builder, network, config, &plan);
    *plan_size = plan ? tn_plan_size(plan) : 0;
    tn_plan_destroy(plan);
    tn_builder_destroy(builder);
    tn_network_destroy(network);
    return status;
}

static bool run_case(const char *name, bool cancels) {
    const tn_build_options options = {
        .struct_size = sizeof options, .level = TN_LEVEL_0 + 3, .workspace_limit = 64 << 20};
    record seen = {.cancels = cancels};
    tn_config *config;
    tn_callback *monitor;
    check(tn_config_create(&options, &config));
    check(tn_monitor_create(on_progress, &seen, &monitor));
    check(tn_config_set_monitor(config, monitor));
    bool passed = tn_config_has_monitor(config) && state_of(monitor).borrowers == 1;

    size_t plan_size;
    passed &= try_to_build(config, &plan_size) == (cancels ? TN_CANCELLED : TN_OK);
    passed &= (plan_size == 0) == cancels;

    const int starts = seen.events[TN_PHASE_START], steps = seen.events[TN_STEP_COMPLETE];
    const int finishes = seen.events[TN_PHASE_FINISH];
    const tn_callback_state state = state_of(monitor);
    passed &= starts > 0 && steps > 0 && finishes == starts && seen.blank_names == 0;
    passed &= (int)state.invocations == starts + steps + finishes;
    passed &= state.failures == 0 && state.last_status == TN_OK; // cancelling is no failure
    passed &= tn_config_has_monitor(config) && state.borrowers == 1;

    check(tn_config_set_monitor(config, NULL));
    const bool detached = !tn_config_has_monitor(config) && state_of(monitor).borrowers == 0;
    printf("Case=%s Starts=%d Steps=%d Finishes=%d Detached=%s Ok=%s\n", name, starts, steps,
           finishes, said(detached), said(passed));
    tn_callback_release(monitor);
    tn_config_destroy(config);
    return passed && detached;
}

int main(void) {
    print_environment();
    bool passed = run_case("Complete", false);
    passed &= run_case("Cancelled", true);
    printf("Passed=%s\n", said(passed));
    return !passed;
}
