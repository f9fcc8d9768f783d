// A matrix product three ways: a plain loop, Tenon's kernel as a rule picks it, and the one that
// the builder finds by timing. Only a GPU times kernels, so on the CPU the last two are the same.
//
//   cc -O2 gemm.c $(pkg-config --cflags --libs tenon) && ./a.out 1024
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <tenon/tenon.h>

enum { DEFAULT_SIZE = 256, LARGEST_SIZE = 4096, WARM_RUNS = 3, TIMED_RUNS = 10 };

// c = a b, all square. Their elements are small integers, so every order of summing is exact.
typedef struct problem {
    int size;
    size_t bytes;
    float *a, *b, *c;
} problem;

static void check(tn_status status) {
    if (status == TN_OK) return;
    printf("Error=%s\nPassed=False\n", tn_last_error());
    exit(1);
}

static float *make_matrix(size_t count, size_t period) {
    float *matrix = malloc(count * sizeof *matrix);
    check(matrix ? TN_OK : tn_set_last_error(TN_OUT_OF_MEMORY, "out of memory"));
    for (size_t i = 0; i < count; i++) matrix[i] = (float)(i % period) - 3;
    return matrix;
}

static void report(const char *way, const problem *p, double milliseconds) {
    const double operations = 2.0 * p->size * p->size * p->size;
    printf("Way=%s Ms=%.3f GFlops=%.1f\n", way, milliseconds, operations / milliseconds / 1e6);
}

static void multiply_plainly(const problem *p) {
    const int n = p->size;
    const clock_t start = clock();
    for (int row = 0; row < n; row++) {
        for (int column = 0; column < n; column++) {
            float sum = 0;
            for (int k = 0; k < n; k++) sum += p->a[row * n + k] * p->b[k * n + column];
            p->c[row * n + column] = sum;
        }
    }
    report("Loop", p, 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC);
}

// b is a constant, as a layer's weights are, so the builder can pack it for its kernel.
static tn_plan *build_product(const problem *p, tn_level level) {
    const tn_shape square = {2, {p->size, p->size}};
    const tn_tensor_info a = {
        .struct_size = sizeof a, .dtype = TN_FLOAT32, .name = "a", .shape = square};
    tn_network *network;
    check(tn_network_create(0, &network));
    check(tn_network_add_input(network, &a));
    check(tn_network_add_weights(network, &(tn_host_tensor){"b", TN_FLOAT32, square, p->b}));
    check(tn_add_matrix_multiply(network, "c", "a", false, "b", false));
    check(tn_network_mark_output(network, "c"));

    const tn_build_options options = {.struct_size = sizeof options, .level = level};
    tn_config *config;
    tn_builder *builder;
    tn_plan *plan;
    check(tn_config_create(&options, &config));
    check(tn_builder_create(NULL, &builder));
    check(tn_builder_build(builder, network, config, &plan));
    tn_builder_destroy(builder);
    tn_config_destroy(config);
    tn_network_destroy(network);
    return plan;
}

// Events lie in the stream, so they time the device's work and not the calls that queue it.
static float time_one_run(tn_device *device, tn_context *context) {
    tn_event *start, *end;
    float milliseconds;
    check(tn_event_create(device, &start));
    check(tn_event_create(device, &end));
    for (int i = 0; i < WARM_RUNS; i++) check(tn_context_enqueue(context, NULL));
    check(tn_event_record(start, NULL));
    for (int i = 0; i < TIMED_RUNS; i++) check(tn_context_enqueue(context, NULL));
    check(tn_event_record(end, NULL));
    check(tn_event_elapsed(start, end, &milliseconds));
    tn_event_destroy(start);
    tn_event_destroy(end);
    return milliseconds / TIMED_RUNS;
}

// Returns how many elements differ from the loop's.
static size_t multiply_with_tenon(const char *way, const problem *p, tn_level level) {
    tn_plan *plan = build_product(p, level);
    tn_runtime *runtime;
    tn_engine *engine;
    tn_context *context;
    check(tn_runtime_create(NULL, NULL, &runtime));
    check(tn_runtime_load(runtime, plan, &engine));
    check(tn_context_create(engine, &context));

    tn_device *device = tn_engine_device(engine);
    void *a, *c, *found;
    check(tn_device_allocate(device, TN_MEMORY_DEVICE, p->bytes, &a));
    check(tn_device_allocate(device, TN_MEMORY_DEVICE, p->bytes, &c));
    check(tn_device_allocate(device, TN_MEMORY_PINNED, p->bytes, &found));
    check(tn_device_copy(device, a, p->a, p->bytes, NULL));
    check(tn_context_set_address(context, "a", a));
    check(tn_context_set_address(context, "c", c));
    report(way, p, time_one_run(device, context));

    check(tn_device_copy(device, found, c, p->bytes, NULL));
    size_t wrong = 0;
    for (size_t i = 0; i < p->bytes / sizeof(float); i++) wrong += ((float *)found)[i] != p->c[i];

    tn_context_destroy(context);
    tn_device_free(device, TN_MEMORY_DEVICE, a);
    tn_device_free(device, TN_MEMORY_DEVICE, c);
    tn_device_free(device, TN_MEMORY_PINNED, found);
    tn_engine_destroy(engine);
    tn_runtime_destroy(runtime);
    tn_plan_destroy(plan);
    return wrong;
}

int main(int argc, char **argv) {
    char *rest = "";
    const long size = argc > 1 ? strtol(argv[1], &rest, 10) : DEFAULT_SIZE;
    if (argc > 2 || *rest || size < 1 || size > LARGEST_SIZE) {
        fprintf(stderr, "usage: %s [SIZE], which is from 1 to %d\n", argv[0], LARGEST_SIZE);
        return 2;
    }
    const size_t count = (size_t)size * (size_t)size;
    const problem p = {(int)size, count * sizeof(float), make_matrix(count, 7),
                       make_matrix(count, 5), make_matrix(count, 1)};
    multiply_plainly(&p);
    size_t wrong = multiply_with_tenon("Rule", &p, TN_LEVEL_0);
    wrong += multiply_with_tenon("Tuned", &p, TN_LEVEL_DEFAULT);

    free(p.a);
    free(p.b);
    free(p.c);
    printf("Wrong=%zu\nPassed=%s\n", wrong, wrong ? "False" : "True");
    return wrong > 0;
}
