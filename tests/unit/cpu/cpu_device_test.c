// The thread pool, streams and events, and what a launch list does besides computing.
#include <fenv.h>
#include <float.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "backend/cpu/device.h"
#include "backend/cpu/layer.h"
#include "base/thread.h"
#include "support/test.h"

enum { THREADS = 3, CALLERS = 10, TASKS = 37, JOBS = 200 };

typedef struct caller {
    tn_thread thread;
    tn_cpu_pool *pool;
    atomic_int runs[TASKS];
    atomic_int clashes;
    atomic_bool busy[THREADS]; // these are the workspaces
} caller;

static void count_run(const void *state, int64_t task, tn_cpu_worker *worker) {
    caller *self = (caller *)state;
    atomic_bool *busy = (atomic_bool *)worker->workspace;
    self->clashes += atomic_exchange(busy, true);
    if (task == 0) tn_thread_yield();
    self->runs[task]++;
    *busy = false;
}

static void call_pool(void *argument) {
    caller *self = argument;
    const tn_cpu_job job = {count_run, self, TASKS, (char *)self->busy, sizeof *self->busy};
    for (int i = 1; i <= JOBS; i++) {
        tn_cpu_pool_begin_run(self->pool);
        tn_cpu_pool_run(self->pool, &job);
        tn_cpu_pool_end_run(self->pool);
        for (int task = 0; task < TASKS; task++) self->clashes += self->runs[task] != i;
    }
}

static void count_in_array(const void *state, int64_t task, tn_cpu_worker *worker) {
    (void)worker;
    ((int *)state)[task]++;
}

// Some have fewer tasks than there are threads, and some so many that they are claimed in lots.
static void jobs_of_any_size_run_each_task_once(void **state) {
    (void)state;
    enum { MOST_TASKS = 5000, ROUNDS = 30 };
    static const int64_t counts[] = {2, MOST_TASKS, 0, 255 * THREADS, 1, 255 * THREADS + 1, 3, 2};
    static int runs[MOST_TASKS];
    char workspace;
    tn_cpu_pool *pool = NULL;
    assert_ok(tn_cpu_pool_create(THREADS, THREADS, &pool));
    for (size_t i = 0; i < ROUNDS * TN_COUNT_OF(counts); i++) {
        const int64_t count = counts[i % TN_COUNT_OF(counts)];
        tn_cpu_pool_run(pool, &(tn_cpu_job){count_in_array, runs, count, &workspace, 0});
        for (int64_t task = 0; task < MOST_TASKS; runs[task++] = 0)
            assert_int_equal(runs[task], task < count);
    }
    tn_cpu_pool_destroy(pool);
}

static void many_callers_share_a_pool(void **state) {
    (void)state;
    static caller callers[CALLERS];
    tn_cpu_pool *pool = NULL;
    assert_ok(tn_cpu_pool_create(THREADS, THREADS, &pool));
    for (int i = 0; i < CALLERS; i++) {
        callers[i].pool = pool;
        assert_ok(tn_thread_start(&callers[i].thread, call_pool, &callers[i]));
    }
    for (int i = 0; i < CALLERS; i++) tn_thread_join(&callers[i].thread);
    tn_cpu_pool_destroy(pool);
    for (int i = 0; i < CALLERS; i++) assert_int_equal(callers[i].clashes, 0);
}

// A thread's workspace counts its tasks. None of the first `quorum` ends until they have all begun.
typedef struct meeting {
    int quorum;
    atomic_int arrived;
} meeting;

static void meet(const void *state, int64_t task, tn_cpu_worker *worker) {
    (void)task;
    meeting *self = (meeting *)state;
    ++*(int *)worker->workspace;
    for (self->arrived++; self->arrived < self->quorum;) tn_thread_yield();
}

static void helpers_make_room_for_callers_and_come_back(void **state) {
    (void)state;
    tn_cpu_pool *pool = NULL;
    assert_ok(tn_cpu_pool_create(THREADS, 1, &pool));
    for (int i = 0; i < THREADS; i++) tn_cpu_pool_begin_run(pool);
    for (int working = 1; working <= THREADS; working++) {
        int counts[THREADS] = {0};
        meeting all = {.quorum = working};
        tn_cpu_pool_run(pool, &(tn_cpu_job){meet, &all, TASKS, (char *)counts, sizeof *counts});
        int worked = 0;
        for (int i = 0; i < THREADS; i++) worked += counts[i] > 0;
        assert_in_range(worked, working, working == 1 ? 1 : THREADS);
        tn_cpu_pool_end_run(pool);
    }
    tn_cpu_pool_destroy(pool);
}

static tn_native_device *open_device(const char *isa) {
    tn_native_device *device = NULL;
    assert_int_equal(setenv("TENON_CPU_ISA", isa, 1), 0);
    assert_ok(tn_cpu_backend.open(0, 2, &device));
    return device;
}

// More copies than a queue holds pass a number down a row; the second stream waits for its end.
static void events_order_streams(void **state) {
    (void)state;
    enum { COPIES = 3000 };
    static int row[COPIES + 2] = {7};
    tn_native_device *device = open_device("");
    const tn_device_calls *calls = device->calls;
    tn_native_stream *streams[2];
    tn_native_event *events[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(calls->stream_create(device, &streams[i]));
        assert_ok(calls->event_create(device, &events[i]));
    }
    float milliseconds = -1;
    assert_fails(calls->event_elapsed(device, events[0], events[1], &milliseconds),
                 TN_INVALID_ARGUMENT, "recorded");

    assert_ok(calls->event_record(device, events[0], streams[0]));
    for (int i = 0; i < COPIES; i++)
        assert_ok(calls->copy(device, &row[i + 1], &row[i], sizeof *row, streams[0]));
    assert_ok(calls->event_record(device, events[1], streams[0]));
    assert_ok(calls->stream_await(device, streams[1], events[1]));
    assert_ok(calls->copy(device, &row[COPIES + 1], &row[COPIES], sizeof *row, streams[1]));
    assert_ok(calls->stream_finish(device, streams[1]));
    assert_int_equal(row[COPIES + 1], 7);
    assert_ok(calls->event_elapsed(device, events[0], events[1], &milliseconds));
    assert_true(milliseconds >= 0);

    for (int i = 0; i < 2; i++) { // an event may go while a stream still names it
        assert_ok(calls->event_record(device, events[i], streams[i]));
        calls->event_destroy(device, events[i]);
        calls->stream_destroy(device, streams[i]);
    }
    calls->close(device);
}

// Loads a layer of one stage, whose last operand is its output, as if packed for `isa`.
static tn_status load_layer(tn_native_device *device, const char *kernel,
                            const tn_operation *operation, tn_cpu_isa isa, tn_buffer *config,
                            tn_executable **out) {
    const tn_cpu_layer layer = {.input_count = 2,
                                .output_count = 1,
                                .stage_count = 1,
                                .stages = {{*operation, .packed_weights = TN_CPU_ABSENT}}};
    tn_cpu_layer_encode(&layer, isa, config);
    const tn_kernel_layer stored = {"lookup", kernel, {config->data, config->size}, 3, 0};
    const tn_program_parts parts = {.layers = &stored, .layer_count = 1};
    return tn_cpu_backend.load(device, &parts, NULL, out);
}

static tn_status run_once(const char *kernel, const tn_operation *operation,
                          const tn_tensor *operands) {
    tn_native_device *device = open_device("portable");
    tn_buffer config = {0};
    tn_executable *executable = NULL;
    tn_launch_list *list = NULL;
    const tn_launch launch = {.operands = operands};
    assert_ok(load_layer(device, kernel, operation, TN_ISA_PORTABLE, &config, &executable));
    assert_ok(tn_cpu_backend.prepare(executable, &launch, 1, &list));
    assert_ok(tn_cpu_backend.run(list, NULL));
    const tn_status fault = tn_cpu_backend.take_fault(list);
    assert_ok(tn_cpu_backend.take_fault(list));
    tn_cpu_backend.discard(list);
    tn_cpu_backend.unload(executable);
    tn_buffer_release(&config);
    device->calls->close(device);
    return fault;
}

static const tn_term division[] = {{.op = TN_OP_INPUT, .dtype = TN_FLOAT32, .index = 0},
                                   {.op = TN_OP_INPUT, .dtype = TN_FLOAT32, .index = 1},
                                   {.op = TN_OP_DIV, .dtype = TN_FLOAT32, .operands = {0, 1}}};
static const tn_operation divide = {.primitive = TN_MAP, .expr = {division, 3}};

static void the_float_mode_is_ours_and_then_the_callers(void **state) {
    (void)state;
    float a = 1;
    float b = 3;
    float y = 0;
    const tn_tensor operands[] = {
        {&a, .dtype = TN_FLOAT32}, {&b, .dtype = TN_FLOAT32}, {&y, .dtype = TN_FLOAT32}};
    assert_int_equal(fesetround(FE_DOWNWARD), 0);
    assert_ok(run_once("map", &divide, operands));
    const volatile float one = 1;
    const volatile float third = one / 3;
    const volatile float denormal = one * FLT_MIN / 4;
    assert_int_equal(fesetround(FE_TONEAREST), 0);
    assert_true(y == 0x1.555556p-2F);
    assert_true(third == 0x1.555554p-2F);
    assert_true(denormal > 0);
}

static void a_bad_index_is_reported_once(void **state) {
    (void)state;
    float data[3] = {0};
    float y[2];
    int64_t indices[2] = {-3, 3};
    const tn_tensor operands[] = {tn_tensor_dense(data, TN_FLOAT32, 1, (int64_t[]){3}),
                                  tn_tensor_dense(indices, TN_INT64, 1, (int64_t[]){2}),
                                  tn_tensor_dense(y, TN_FLOAT32, 1, (int64_t[]){2})};
    const tn_operation gather = {.primitive = TN_GATHER,
                                 .attrs.index.axes = {TN_NO_AXIS},
                                 .own_inputs = 2,
                                 .result_type = TN_FLOAT32};
    assert_fails(run_once("gather", &gather, operands), TN_INVALID_ARGUMENT,
                 "layer 'lookup': index 3 is out of range");
}

static void foreign_layers_are_unavailable(void **state) {
    (void)state;
    tn_native_device *device = open_device("portable");
    tn_executable *executable = NULL;
    tn_buffer config = {0};
    assert_fails(load_layer(device, "map", &divide, TN_ISA_AVX512, &config, &executable),
                 TN_UNAVAILABLE, "packed for avx512");
    tn_buffer_release(&config);
    assert_fails(load_layer(device, "ma", &divide, TN_ISA_PORTABLE, &config, &executable),
                 TN_UNAVAILABLE, "no CPU kernel 'ma'");
    // The config is now there twice.
    assert_fails(load_layer(device, "map", &divide, TN_ISA_PORTABLE, &config, &executable),
                 TN_INVALID_MODEL, "damaged");
    tn_buffer_release(&config);
    device->calls->close(device);
}

static void an_unknown_instruction_set_is_refused(void **state) {
    (void)state;
    tn_native_device *device = NULL;
    assert_int_equal(setenv("TENON_CPU_ISA", "avx3", 1), 0);
    assert_fails(tn_cpu_backend.open(0, 1, &device), TN_INVALID_ARGUMENT, "'avx3'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jobs_of_any_size_run_each_task_once),
        cmocka_unit_test(many_callers_share_a_pool),
        cmocka_unit_test(helpers_make_room_for_callers_and_come_back),
        cmocka_unit_test(events_order_streams),
        cmocka_unit_test(the_float_mode_is_ours_and_then_the_callers),
        cmocka_unit_test(a_bad_index_is_reported_once),
        cmocka_unit_test(foreign_layers_are_unavailable),
        cmocka_unit_test(an_unknown_instruction_set_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
