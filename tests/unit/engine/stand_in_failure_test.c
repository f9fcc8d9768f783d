// Each allocation, and each call of the driver, fails in turn. The call that meets the failure must
// report it, leak nothing, and succeed when it is made again. CUDA is the stand-in here.
#include <stdlib.h>

#include "base/memory.h"
#include "stand_in/stand_in.h"
#include "support/engine.h"

// The clock leaps, so that the tuner does not spin while it warms the GPU up.
double __wrap_tn_seconds(void) { // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
    static _Atomic int64_t seconds;
    return (double)seconds++;
}

// ---- The sweep ----

// Each but the first is a CUresult.
static enum { HOST_MEMORY = 0, DEVICE_MEMORY = 2, DRIVER_ERROR = 999 } shortage;

static void fail_after(int64_t count) {
    if (shortage == HOST_MEMORY) tn_fail_allocation_after(count);
    else stand_in_fail_after(count, (int)shortage);
}

static bool will_fail(void) {
    return tn_allocation_will_fail() || stand_in_will_fail();
}

static bool is_planned_failure(tn_status status) {
    if (status == TN_OK) return false;
    const bool is_memory = shortage != DRIVER_ERROR || status == TN_OUT_OF_MEMORY;
    if (is_memory) assert_fails(status, TN_OUT_OF_MEMORY, "memory");
    else if (status == TN_UNAVAILABLE) assert_fails(status, status, "cuModuleLoadData");
    else assert_fails(status, TN_DEVICE_ERROR, "CUDA error 999");
    assert_false(will_fail());
    return true;
}

#define PERSIST(call)                                                                              \
    do {                                                                                           \
        if (is_planned_failure(call)) assert_ok(call);                                             \
    } while (0)

typedef struct subject {
    tn_network *network;
    tn_config *config;
    tn_plan *plan;
    tn_engine *engine;
} subject;

// Failures come ever later, until the work ends before one does.
static void sweep(void (*work)(const subject *), const subject *given) {
    const size_t objects = stand_in_object_count();
    int64_t count = 0;
    for (bool failed = true; failed; count++) {
        fail_after(count);
        work(given);
        failed = !will_fail();
        fail_after(-1);
        assert_int_equal(stand_in_object_count(), objects);
    }
    assert_true(count > 1);
}

static subject prepare(tn_network *network, tn_level level) {
    const tn_build_options options = {.struct_size = sizeof options,
                                      .backend = tn_test_backend,
                                      .level = level,
                                      .flags = TN_BUILD_NO_CACHE,
                                      .thread_count = 1};
    subject made = {.network = network};
    tn_builder *builder = NULL;
    assert_ok(tn_config_create(&options, &made.config));
    assert_ok(tn_builder_create(NULL, &builder));
    assert_ok(tn_builder_build(builder, network, made.config, &made.plan));
    tn_builder_destroy(builder);
    made.engine = tn_test_load(made.plan);
    return made;
}

static void sweep_on(void (*work)(const subject *), tn_network *network, tn_level level) {
    const subject given = prepare(network, level);
    sweep(work, &given);
    tn_engine_destroy(given.engine);
    tn_plan_destroy(given.plan);
    tn_config_destroy(given.config);
    tn_network_destroy(given.network);
}

// ---- The work ----

static void build(const subject *given) {
    tn_builder *builder = NULL;
    tn_plan *plan = NULL;
    PERSIST(tn_builder_create(NULL, &builder));
    const tn_status status = tn_builder_build(builder, given->network, given->config, &plan);
    assert_int_equal(is_planned_failure(status), !plan);
    if (plan && shortage != DRIVER_ERROR) { // after which the tuner passes over a kernel
        assert_int_equal(tn_plan_size(plan), tn_plan_size(given->plan));
        assert_memory_equal(tn_plan_data(plan), tn_plan_data(given->plan), tn_plan_size(plan));
    }
    tn_plan_destroy(plan);
    tn_builder_destroy(builder);
}

static void load(const subject *given) {
    const tn_runtime_options options = {.struct_size = sizeof options, .thread_count = 2};
    tn_plan *plan = NULL;
    tn_runtime *runtime = NULL;
    tn_engine *engine = NULL;
    char *json = NULL;
    PERSIST(tn_plan_load_memory(tn_plan_data(given->plan), tn_plan_size(given->plan), &plan));
    PERSIST(tn_runtime_create(&options, NULL, &runtime));
    PERSIST(tn_runtime_load(runtime, plan, &engine));
    PERSIST(tn_engine_inspect(engine, &json));
    tn_string_free(json);
    tn_engine_destroy(engine);
    tn_runtime_destroy(runtime);
    tn_plan_destroy(plan);
}

// The stand-in computes nothing, so only the CPU's results are checked.
static void infer(tn_context *context, int64_t rows) {
    float x[4 * 100], y[4 * 100];
    for (int64_t row = 0; row < rows; row++) tn_test_chain_row(row, x + 4 * row, y + 4 * row);
    tn_host_tensor output, input = {.dtype = TN_FLOAT32, .shape = {2, {rows, 4}}, .data = x};
    PERSIST(tn_context_run(context, &input, 1, &output, 1));
    for (int64_t i = 0; i < 4 * rows && tn_test_backend == TN_BACKEND_CPU; i++)
        assert_float_equal(((const float *)output.data)[i], y[i], 1e-5F);
}

static tn_status ignore_time(void *user, const char *layer, size_t length, float milliseconds) {
    (void)user, (void)layer, (void)length, (void)milliseconds;
    return TN_OK;
}

// A shape's second run is a graph, and a larger shape moves the memory from under that.
static void run(const subject *given) {
    static const int64_t rows[] = {2, 2, 100, 2};
    tn_context *context = NULL;
    tn_callback *profiler = NULL;
    char *json = NULL;
    PERSIST(tn_context_create(given->engine, &context));
    for (size_t i = 0; i < TN_COUNT_OF(rows); i++) infer(context, rows[i]);
    PERSIST(tn_profiler_create(ignore_time, NULL, &profiler));
    PERSIST(tn_context_set_profiler(context, profiler));
    infer(context, 2);
    PERSIST(tn_context_inspect(context, &json));
    tn_string_free(json);
    tn_context_destroy(context);
    tn_callback_release(profiler);
}

static void refit(const subject *given) {
    const tn_host_tensor bias = {"bias", TN_FLOAT32, {1, {1}}, (float[]){5}};
    tn_engine *engine = NULL;
    tn_runtime *runtime = NULL;
    tn_context *context = NULL;
    PERSIST(tn_runtime_create(NULL, NULL, &runtime));
    PERSIST(tn_runtime_load(runtime, given->plan, &engine));
    PERSIST(tn_context_create(engine, &context));
    const bool failed = is_planned_failure(tn_engine_refit(engine, &bias, 1));
    if (tn_test_backend == TN_BACKEND_CPU && !will_fail())
        tn_test_check_convolution(context, 2, failed ? 1 : 5);
    tn_context_destroy(context);
    tn_engine_destroy(engine);
    tn_runtime_destroy(runtime);
}

// Steps that wait for the device: a size that depends on data, and an axis that arrives late.
static tn_network *make_waiting(void) {
    tn_network *network = tn_test_network();
    tn_test_input(network, "x", TN_FLOAT32, "4");
    tn_test_input(network, "axes", TN_INT64, "1");
    tn_test_node(network, "NonZero", "x", "places", NULL);
    tn_test_node(network, "Gather", "x places", "kept", NULL);
    tn_test_node(network, "ReduceSum", "kept axes", "y",
                 (tn_node_attribute[]){{"keepdims", TN_ATTRIBUTE_INT, &(int64_t){0}, 0}, {0}});
    tn_test_output(network, "y");
    return network;
}

static void run_waiting(const subject *given) {
    tn_host_tensor output, inputs[] = {tn_test_tensor(TN_FLOAT32, "4", (float[]){1, 0, 2, 0}),
                                       tn_test_tensor(TN_INT64, "1", (int64_t[]){1})};
    tn_context *context = NULL;
    PERSIST(tn_context_create(given->engine, &context));
    PERSIST(tn_context_run(context, inputs, 2, &output, 1));
    if (tn_test_backend == TN_BACKEND_CPU) assert_float_equal(*(const float *)output.data, 3, 0);
    tn_context_destroy(context);
}

static void use_the_device(const subject *given) {
    tn_device *device = tn_engine_device(given->engine);
    tn_stream *stream = NULL;
    tn_event *event = NULL;
    tn_kernel *kernel = NULL;
    void *memory = NULL;
    float milliseconds = 0;
    PERSIST(tn_stream_create(device, &stream));
    PERSIST(tn_event_create(device, &event));
    PERSIST(tn_device_allocate(device, TN_MEMORY_PINNED, 4, &memory));
    PERSIST(tn_device_copy(device, memory, "abc", 4, stream));
    if (tn_test_backend == TN_BACKEND_CUDA) {
        PERSIST(tn_kernel_create(device, "", "kernel", &kernel));
        PERSIST(tn_kernel_launch(kernel, NULL, NULL, stream));
    }
    PERSIST(tn_event_record(event, stream));
    PERSIST(tn_event_elapsed(event, event, &milliseconds));
    assert_string_equal(memory, "abc");
    tn_kernel_destroy(kernel);
    tn_device_free(device, TN_MEMORY_PINNED, memory);
    tn_event_destroy(event);
    tn_stream_destroy(stream);
}

// ---- The tests ----

static void building(void **state) {
    (void)state;
    sweep_on(build, tn_test_chain(), TN_LEVEL_0);
}

static void tuning(void **state) {
    (void)state;
    sweep_on(build, tn_test_tunable(), TN_LEVEL_0 + 1);
}

static void loading(void **state) {
    (void)state;
    sweep_on(load, tn_test_chain(), TN_LEVEL_0);
}

static void running(void **state) {
    (void)state;
    sweep_on(run, tn_test_chain(), TN_LEVEL_0);
}

static void running_in_stages(void **state) {
    (void)state;
    sweep_on(run_waiting, make_waiting(), TN_LEVEL_0);
}

static void refitting(void **state) {
    (void)state;
    sweep_on(refit, tn_test_convolution(), TN_LEVEL_0);
}

static void using_the_device(void **state) {
    (void)state;
    sweep_on(use_the_device, tn_test_convolution(), TN_LEVEL_0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(building),          cmocka_unit_test(tuning),
        cmocka_unit_test(loading),           cmocka_unit_test(running),
        cmocka_unit_test(running_in_stages), cmocka_unit_test(refitting),
        cmocka_unit_test(using_the_device),
    };
    setenv("TENON_NVRTC", "libcuda.so.1", 1);
    int failed = cmocka_run_group_tests_name("the CPU, short of memory", tests, NULL, NULL);
    tn_test_backend = TN_BACKEND_CUDA;
    failed += cmocka_run_group_tests_name("the stand-in, short of host memory", tests, NULL, NULL);
    shortage = DEVICE_MEMORY;
    failed += cmocka_run_group_tests_name("the stand-in, short of its own", tests, NULL, NULL);
    shortage = DRIVER_ERROR;
    return failed + cmocka_run_group_tests_name("the stand-in, with errors", tests, NULL, NULL);
}
