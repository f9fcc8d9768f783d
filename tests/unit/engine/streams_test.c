// Devices, streams, the caller's capture, and many contexts at once.
#include <malloc.h>
#include <math.h>
#include <stdatomic.h>
#include <string.h>

#include "base/library.h"
#include "base/thread.h"
#include "support/engine.h"

static void events_order_copies_across_streams(void **state) {
    (void)state;
    enum { SIZE = 1 << 20 };
    tn_device *device = NULL;
    tn_stream *first = NULL, *second = NULL;
    tn_event *start = NULL, *uploaded = NULL;
    void *host = NULL, *memory = NULL;
    tn_device_properties properties = {.struct_size = sizeof properties};
    assert_fails(tn_device_open(tn_test_backend, 99, &device), TN_UNAVAILABLE, "99");
    assert_ok(tn_device_open(tn_test_backend, 0, &device));
    assert_ok(tn_device_get_properties(device, &properties));
    assert_true(properties.backend == tn_test_backend && properties.processors > 0 &&
                *properties.name);
    assert_ok(tn_stream_create(device, &first));
    assert_ok(tn_stream_create(device, &second));
    assert_ok(tn_event_create(device, &start));
    assert_ok(tn_event_create(device, &uploaded));
    assert_ok(tn_device_allocate(device, TN_MEMORY_PINNED, 2 * SIZE, &host));
    assert_ok(tn_device_allocate(device, TN_MEMORY_DEVICE, SIZE, &memory));
    memset(memset(host, 0, 2 * SIZE), 7, SIZE);

    float milliseconds = -1;
    assert_fails(tn_event_elapsed(start, uploaded, &milliseconds), TN_INVALID_STATE,
                 "never recorded");
    assert_ok(tn_event_record(start, first));
    assert_ok(tn_device_copy(device, memory, host, SIZE, first));
    assert_ok(tn_event_record(uploaded, first));
    assert_ok(tn_stream_wait(second, uploaded));
    assert_ok(tn_device_copy(device, (char *)host + SIZE, memory, SIZE, second));
    assert_ok(tn_device_synchronize(device, second));
    assert_memory_equal(host, (char *)host + SIZE, SIZE);
    assert_ok(tn_event_elapsed(start, uploaded, &milliseconds));
    assert_true(milliseconds > 0);

    tn_device_free(device, TN_MEMORY_PINNED, host);
    tn_device_free(device, TN_MEMORY_DEVICE, memory);
    tn_device_destroy(device); // its children keep it
    tn_event_destroy(start);
    tn_event_destroy(uploaded);
    tn_stream_destroy(first);
    tn_stream_destroy(second);
}

static void a_kernel_loads_from_ptx(void **state) {
    (void)state;
    char *ptx = NULL, *refused = NULL;
    const tn_status status =
        tn_kernel_compile("extern \"C\" __global__ void put(int *y, int x) { *y = x; }", &ptx);
    if (status == TN_UNAVAILABLE) skip();
    assert_ok(status);
    assert_fails(tn_kernel_compile("nonsense", &refused), TN_INVALID_ARGUMENT, "error");
    tn_device *device = NULL;
    tn_kernel *kernel = NULL;
    assert_ok(tn_device_open(tn_test_backend, 0, &device));
    if (tn_test_backend == TN_BACKEND_CPU) {
        assert_fails(tn_kernel_load(device, ptx, "put", &kernel), TN_UNSUPPORTED, "CUDA");
    } else {
        void *memory = NULL;
        int given = 42, got = 0;
        assert_fails(tn_kernel_load(device, ptx, "get", &kernel), TN_INVALID_ARGUMENT, "'get'");
        assert_ok(tn_kernel_load(device, ptx, "put", &kernel));
        assert_ok(tn_device_allocate(device, TN_MEMORY_DEVICE, sizeof got, &memory));
        assert_ok(tn_kernel_launch(kernel, NULL, (void *[]){(void *)&memory, &given}, NULL));
        assert_ok(tn_device_copy(device, &got, memory, sizeof got, NULL));
        assert_int_equal(got, given);
        tn_device_free(device, TN_MEMORY_DEVICE, memory);
    }
    tn_kernel_destroy(kernel);
    tn_device_destroy(device);
    tn_string_free(ptx);
}

static tn_status count_layer(void *calls, const char *layer, size_t length, float milliseconds) {
    (void)layer, (void)length, (void)milliseconds;
    atomic_fetch_add((atomic_int *)calls, 1);
    return TN_OK;
}

// The driver, as an application would call it.
typedef struct driver {
    int (*retain)(void **context, int device);
    int (*set_current)(void *context);
    int (*begin_capture)(void *stream, int mode);
    int (*end_capture)(void *stream, void **graph);
    int (*instantiate)(void **executable, void *graph, unsigned long long flags);
    int (*launch)(void *executable, void *stream);
} driver;

static driver open_driver(void) {
    tn_library *library = NULL;
    driver cuda;
    void *context = NULL;
    assert_ok(tn_library_open("libcuda.so.1", &library));
    assert_true(
        tn_library_find(library, "cuDevicePrimaryCtxRetain", (void *)&cuda.retain) &&
        tn_library_find(library, "cuCtxSetCurrent", (void *)&cuda.set_current) &&
        tn_library_find(library, "cuStreamBeginCapture_v2", (void *)&cuda.begin_capture) &&
        tn_library_find(library, "cuStreamEndCapture", (void *)&cuda.end_capture) &&
        tn_library_find(library, "cuGraphInstantiateWithFlags", (void *)&cuda.instantiate) &&
        tn_library_find(library, "cuGraphLaunch", (void *)&cuda.launch));
    assert_int_equal(cuda.retain(&context, 0), 0);
    assert_int_equal(cuda.set_current(context), 0);
    return cuda;
}

static void p10_p11_an_enqueue_can_be_captured_with_its_timers(void **state) {
    (void)state;
    if (tn_test_backend != TN_BACKEND_CUDA) skip();
    const driver cuda = open_driver();
    tn_test_bound bound = tn_test_bind(tn_test_engine(tn_test_chain(), NULL));
    void *native = tn_stream_native(bound.stream), *graph = NULL, *executable = NULL;
    tn_stream *adopted = NULL;
    tn_callback *profiler = NULL;
    atomic_int calls = 0;
    bool reported = true;
    assert_ok(tn_stream_adopt(bound.device, native, &adopted));
    assert_ok(tn_profiler_create(count_layer, (void *)&calls, &profiler));
    assert_ok(tn_context_set_profiler(bound.context, profiler));
    assert_ok(tn_context_enqueue(bound.context, adopted));
    const int layers = calls;

    assert_int_equal(cuda.begin_capture(native, 0), 0);
    assert_ok(tn_context_enqueue(bound.context, adopted));
    assert_ok(tn_context_report_to_profiler(bound.context, &reported));
    assert_false(reported);
    assert_int_equal(cuda.end_capture(native, &graph), 0);
    assert_int_equal(cuda.instantiate(&executable, graph, 0), 0);
    for (int round = 1; round <= 2; round++) {
        float x[4], wanted[4], got[4];
        tn_test_chain_row(round, x, wanted);
        assert_ok(tn_device_copy(bound.device, bound.input, x, sizeof x, NULL));
        assert_int_equal(cuda.launch(executable, native), 0);
        assert_ok(tn_context_report_to_profiler(bound.context, &reported));
        assert_int_equal(calls, layers * (round + 1));
        assert_ok(tn_device_copy(bound.device, got, bound.output, sizeof got, NULL));
        for (int i = 0; i < 4; i++) assert_float_equal(got[i], wanted[i], 1e-5F);
    }
    tn_callback_release(profiler);
    tn_stream_destroy(adopted);
    tn_test_unbind(&bound);
}

enum { WORKERS = 8, ROUNDS = 40, MOST_ROWS = 5 };

typedef struct worker {
    tn_thread thread;
    tn_test_bound bound;
    tn_callback *profiler;
    int number, faults; // counted, as an assertion cannot fail on another thread
} worker;

static tn_status run_round(worker *self, int round) {
    const tn_test_bound *bound = &self->bound;
    const int64_t rows = 1 + (round + self->number) % MOST_ROWS;
    float x[MOST_ROWS * 4], wanted[MOST_ROWS * 4], got[MOST_ROWS * 4];
    for (int64_t row = 0; row < rows; row++)
        tn_test_chain_row(row + self->number, x + row * 4, wanted + row * 4);
    const size_t size = (size_t)rows * 4 * sizeof *x;
    TN_TRY(tn_context_set_profiler(bound->context, round % 2 ? self->profiler : NULL));
    TN_TRY(tn_context_set_input_shape(bound->context, "x", &(tn_shape){2, {rows, 4}}));
    TN_TRY(tn_device_copy(bound->device, bound->input, x, size, bound->stream));
    TN_TRY(tn_context_enqueue(bound->context, bound->stream));
    TN_TRY(tn_device_copy(bound->device, got, bound->output, size, bound->stream));
    TN_TRY(tn_device_synchronize(bound->device, bound->stream));
    for (int64_t i = 0; i < rows * 4; i++) self->faults += !(fabsf(got[i] - wanted[i]) < 1e-5F);
    return TN_OK;
}

static void work(void *argument) {
    worker *self = argument;
    for (int round = 0; round < ROUNDS; round++) self->faults += run_round(self, round) != TN_OK;
}

static void swap_engines(tn_runtime *runtime, const tn_plan *plan, int count) {
    for (int i = 0; i < count; i++) {
        tn_engine *engine = NULL;
        tn_context *context = NULL;
        assert_ok(tn_runtime_load(runtime, plan, &engine));
        assert_ok(tn_context_create(engine, &context));
        tn_test_check_chain(context, 2);
        tn_engine_destroy(engine);
        tn_context_destroy(context);
    }
}

static void c11_l3_eight_contexts_run_while_other_engines_come_and_go(void **state) {
    (void)state;
    tn_plan *plan = tn_test_plan(tn_test_chain(), NULL);
    tn_runtime *runtime = NULL;
    tn_engine *engine = NULL;
    tn_callback *profiler = NULL;
    atomic_int calls = 0;
    assert_ok(tn_runtime_create(NULL, NULL, &runtime));
    assert_ok(tn_runtime_load(runtime, plan, &engine));
    assert_ok(tn_profiler_create(count_layer, (void *)&calls, &profiler));
    worker workers[WORKERS];
    for (int i = 0; i < WORKERS; i++) {
        workers[i] = (worker){.bound = tn_test_bind(engine), .profiler = profiler, .number = i};
        assert_ok(tn_thread_start(&workers[i].thread, work, &workers[i]));
    }
    swap_engines(runtime, plan, 20);
    for (int i = 0; i < WORKERS; i++) tn_thread_join(&workers[i].thread);
    for (int i = 0; i < WORKERS; i++) {
        assert_int_equal(workers[i].faults, 0);
        workers[i].bound.engine = NULL; // shared
        tn_test_unbind(&workers[i].bound);
    }
    assert_true(calls >= WORKERS * ROUNDS / 2);
    assert_int_equal(tn_test_state(profiler).invocations, calls);
    tn_callback_release(profiler);
    tn_engine_destroy(engine);
    tn_runtime_destroy(runtime);
    tn_plan_destroy(plan);
}

static void a_thousand_engine_swaps_leave_memory_flat(void **state) {
    (void)state;
    tn_plan *plan = tn_test_plan(tn_test_chain(), NULL);
    tn_runtime *runtime = NULL;
    assert_ok(tn_runtime_create(NULL, NULL, &runtime));
    swap_engines(runtime, plan, 50);
    const size_t before = mallinfo2().uordblks;
    swap_engines(runtime, plan, 1000);
    assert_true(mallinfo2().uordblks <
                before + (tn_test_backend == TN_BACKEND_CPU ? 8000 : 1 << 20));
    tn_runtime_destroy(runtime);
    tn_plan_destroy(plan);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_order_copies_across_streams),
        cmocka_unit_test(a_kernel_loads_from_ptx),
        cmocka_unit_test(p10_p11_an_enqueue_can_be_captured_with_its_timers),
        cmocka_unit_test(c11_l3_eight_contexts_run_while_other_engines_come_and_go),
        cmocka_unit_test(a_thousand_engine_swaps_leave_memory_flat),
    };
    return TN_RUN_ON_EACH_BACKEND(tests);
}
