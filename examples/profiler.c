// The layer profiler: reporting at once, reporting on request, and a handler that fails.
//
//   cc profiler.c $(pkg-config --cflags --libs tenon) && ./a.out
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tenon/tenon.h>

enum { BYTES = 32 * 32 * sizeof(float) };

typedef struct record {
    bool fails;
    uint64_t calls, sound_calls;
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
                                  .name = "profiler_input",
                                  .shape = {4, {1, 1, 32, 32}}};
    const float one = 1, zero = 0;
    tn_network *network;
    check(tn_network_create(0, &network));
    check(tn_network_add_input(network, &input));
    check(tn_network_add_weights(network,
                                 &(tn_host_tensor){"kernel", TN_FLOAT32, {4, {1, 1, 1, 1}}, &one}));
    check(tn_network_add_weights(network, &(tn_host_tensor){"bias", TN_FLOAT32, {1, {1}}, &zero}));
    check(tn_add_convolution(network, "profiler_output", input.name, "kernel", "bias", NULL));
    check(tn_network_mark_output(network, "profiler_output"));
    return network;
}

// Takes over the network. The engine keeps alive whatever else it needs.
static tn_engine *build(tn_network *network) {
    tn_builder *builder;
    tn_runtime *runtime;
    tn_plan *plan;
    tn_engine *engine;
    check(tn_builder_create(NULL, &builder));
    check(tn_builder_build(builder, network, NULL, &plan));
    check(tn_runtime_create(NULL, NULL, &runtime));
    check(tn_runtime_load(runtime, plan, &engine));
    tn_runtime_destroy(runtime);
    tn_plan_destroy(plan);
    tn_builder_destroy(builder);
    tn_network_destroy(network);
    return engine;
}

static tn_status on_layer(void *user, const char *layer, size_t length, float milliseconds) {
    record *seen = user;
    seen->calls++;
    seen->sound_calls += length > 0 && isfinite(milliseconds) && milliseconds >= 0;
    if (seen->fails) return tn_set_last_error(TN_INVALID_STATE, "failing on purpose");
    printf("Layer=%s Ms=%g\n", layer, (double)milliseconds);
    return TN_OK;
}

static tn_context *make_context(tn_engine *engine, void *input, void *output) {
    tn_context *context;
    check(tn_context_create(engine, &context));
    check(tn_context_set_address(context, "profiler_input", input));
    check(tn_context_set_address(context, "profiler_output", output));
    return context;
}

// Takes over the context.
static bool run_case(const char *name, tn_context *context, tn_stream *stream, bool at_once,
                     bool fails) {
    record seen = {.fails = fails};
    tn_callback *profiler;
    check(tn_profiler_create(on_layer, &seen, &profiler));
    check(tn_context_set_profiler(context, profiler));
    check(tn_context_set_enqueue_emits_profile(context, at_once));
    check(tn_context_enqueue(context, stream)); // succeeds even if the handler fails
    check(tn_context_synchronize(context));
    bool passed = (seen.calls > 0) == at_once, reported = true;
    if (!at_once) check(tn_context_report_to_profiler(context, &reported));

    const tn_callback_state state = state_of(profiler);
    passed &= reported && seen.calls > 0 && seen.sound_calls == seen.calls;
    passed &= state.invocations == seen.calls && state.failures == (fails ? seen.calls : 0);
    passed &= strcmp(state.last_message, fails ? "failing on purpose" : "") == 0;

    check(tn_context_set_profiler(context, NULL));
    const bool detached = !tn_context_has_profiler(context) && state_of(profiler).borrowers == 0;
    printf("Case=%s Calls=%d Failures=%d Detached=%s Ok=%s\n", name, (int)seen.calls,
           (int)state.failures, said(detached), said(passed));
    tn_callback_release(profiler);
    tn_context_destroy(context);
    return passed && detached;
}

int main(void) {
    print_environment();
    tn_engine *engine = build(make_network());
    tn_device *device = tn_engine_device(engine);
    static const char zeros[BYTES];
    void *input, *output;
    tn_stream *stream;
    check(tn_device_allocate(device, TN_MEMORY_DEVICE, BYTES, &input));
    check(tn_device_allocate(device, TN_MEMORY_DEVICE, BYTES, &output));
    check(tn_device_copy(device, input, zeros, BYTES, NULL));
    check(tn_stream_create(device, &stream));

    bool passed = run_case("Immediate", make_context(engine, input, output), stream, true, false);
    passed &= run_case("Deferred", make_context(engine, input, output), stream, false, false);
    passed &= run_case("Failing", make_context(engine, input, output), stream, true, true);

    tn_stream_destroy(stream);
    tn_device_free(device, TN_MEMORY_DEVICE, input);
    tn_device_free(device, TN_MEMORY_DEVICE, output);
    tn_engine_destroy(engine);
    printf("Passed=%s\n", said(passed));
    return !passed;
}
