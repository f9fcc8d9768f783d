#include "support/engine.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

tn_backend_kind tn_test_backend = TN_BACKEND_CPU;

int tn_test_each_backend(const struct CMUnitTest *tests, size_t count) {
    tn_test_backend = TN_BACKEND_CPU;
    const int failed = _cmocka_run_group_tests("cpu", tests, count, NULL, NULL);
    tn_environment environment = {.struct_size = sizeof environment};
    if (tn_device_count(TN_BACKEND_CUDA) == 0 || tn_environment_probe(&environment) != TN_OK ||
        environment.nvrtc_version == 0)
        return failed;
    tn_test_backend = TN_BACKEND_CUDA;
    return failed + _cmocka_run_group_tests("cuda", tests, count, NULL, NULL);
}

typedef struct words {
    char text[128];
    const char *items[TN_MAX_RANK];
    size_t count;
} words;

static void split(const char *text, words *out) {
    *out = (words){0};
    (void)snprintf(out->text, sizeof out->text, "%s", text);
    char *rest = NULL;
    for (char *word = strtok_r(out->text, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        out->items[out->count++] = strcmp(word, "-") == 0 ? NULL : word;
}

tn_shape tn_test_shape(const char *text) {
    words dims;
    split(text, &dims);
    tn_shape shape = {.rank = (int32_t)dims.count};
    for (size_t i = 0; i < dims.count; i++)
        shape.dims[i] = isalpha(dims.items[i][0]) ? -1 : strtoll(dims.items[i], NULL, 10);
    return shape;
}

void tn_test_check_shape(tn_shape shape, const char *text, const char *file, int line) {
    const tn_shape wanted = tn_test_shape(text);
    _assert_int_equal((uintmax_t)shape.rank, (uintmax_t)wanted.rank, file, line);
    for (int32_t i = 0; i < wanted.rank; i++)
        _assert_int_equal((uintmax_t)shape.dims[i], (uintmax_t)wanted.dims[i], file, line);
}

tn_network *tn_test_network(void) {
    tn_network *network = NULL;
    assert_ok(tn_network_create(0, &network));
    return network;
}

void tn_test_input(tn_network *network, const char *name, tn_dtype dtype, const char *shape) {
    tn_tensor_info info = {
        .struct_size = sizeof info, .dtype = dtype, .name = name, .shape.rank = -1};
    words dims;
    split(shape ? shape : "", &dims);
    if (shape) info.shape = tn_test_shape(shape);
    for (size_t i = 0; i < dims.count; i++)
        if (isalpha(dims.items[i][0])) info.dim_names[i] = dims.items[i];
    assert_ok(tn_network_add_input(network, &info));
}

void tn_test_output(tn_network *network, const char *name) {
    const tn_tensor_info info = {.struct_size = sizeof info, .name = name, .shape.rank = -1};
    assert_ok(tn_network_add_output(network, &info));
}

tn_host_tensor tn_test_tensor(tn_dtype dtype, const char *shape, const void *data) {
    return (tn_host_tensor){.dtype = dtype, .shape = tn_test_shape(shape), .data = data};
}

void tn_test_weights(tn_network *network, const char *name, tn_dtype dtype, const char *shape,
                     const void *data) {
    tn_host_tensor weights = tn_test_tensor(dtype, shape, data);
    weights.name = name;
    assert_ok(tn_network_add_weights(network, &weights));
}

void tn_test_node(tn_network *network, const char *type, const char *inputs, const char *outputs,
                  const tn_node_attribute *attributes) {
    words read, written;
    split(inputs, &read);
    split(outputs, &written);
    const char *dot = strrchr(type, '.');
    char domain[64];
    (void)snprintf(domain, sizeof domain, "%.*s", dot ? (int)(dot - type) : 0, type);
    tn_node_info node = {.struct_size = sizeof node,
                         .domain = domain,
                         .op_type = dot ? dot + 1 : type,
                         .inputs = read.items,
                         .input_count = read.count,
                         .outputs = written.items,
                         .output_count = written.count,
                         .attributes = attributes};
    while (attributes && attributes[node.attribute_count].name) node.attribute_count++;
    assert_ok(tn_network_add_node(network, &node));
}

tn_network *tn_test_convolution(void) {
    tn_network *network = tn_test_network();
    tn_test_input(network, "x", TN_FLOAT32, "1 1 32 32");
    tn_test_weights(network, "kernel", TN_FLOAT32, "1 1 1 1", (float[]){2});
    tn_test_weights(network, "bias", TN_FLOAT32, "1", (float[]){1});
    tn_test_node(network, "Conv", "x kernel bias", "y", NULL);
    assert_ok(tn_network_mark_output(network, "y"));
    return network;
}

tn_network *tn_test_chain(void) {
    tn_network *network = tn_test_network();
    tn_test_input(network, "x", TN_FLOAT32, "N 4");
    tn_test_weights(network, "w", TN_FLOAT32, "4 4",
                    (float[]){0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0});
    tn_test_node(network, "MatMul", "x w", "product", NULL);
    tn_test_node(network, "Relu", "product", "hidden", NULL);
    tn_test_node(network, "Softmax", "hidden", "shares", NULL);
    tn_test_node(network, "MatMul", "shares w", "y", NULL);
    assert_ok(tn_network_mark_output(network, "y"));
    return network;
}

tn_network *tn_test_tunable(void) {
    static float weights[64 * 64 * 3 * 3];
    for (size_t i = 0; i < sizeof weights / sizeof *weights; i++) weights[i] = (float)(i % 5);
    tn_network *network = tn_test_network();
    tn_test_input(network, "x", TN_FLOAT32, "1 64 10 10");
    tn_test_weights(network, "w", TN_FLOAT32, "64 64 3 3", weights);
    tn_test_node(network, "Conv", "x w", "y", NULL);
    assert_ok(tn_network_mark_output(network, "y"));
    return network;
}

uint32_t tn_test_cache_flag(void) {
    return getenv("TENON_CACHE_DIR") ? 0 : TN_BUILD_NO_CACHE;
}

tn_config *tn_test_config(uint32_t flags) {
    const tn_build_options options = {.struct_size = sizeof options,
                                      .backend = tn_test_backend,
                                      .level = TN_LEVEL_0,
                                      .flags = flags | tn_test_cache_flag()};
    tn_config *config = NULL;
    assert_ok(tn_config_create(&options, &config));
    return config;
}

tn_status tn_test_try_build(tn_network *network, tn_config *config, tn_plan **plan) {
    if (!config) config = tn_test_config(0);
    tn_builder *builder = NULL;
    assert_ok(tn_builder_create(NULL, &builder));
    const tn_status status = tn_builder_build(builder, network, config, plan);
    tn_builder_destroy(builder);
    tn_config_destroy(config);
    tn_network_destroy(network);
    return status;
}

tn_plan *tn_test_plan(tn_network *network, tn_config *config) {
    tn_plan *plan = NULL;
    assert_ok(tn_test_try_build(network, config, &plan));
    return plan;
}

tn_engine *tn_test_load(const tn_plan *plan) {
    tn_runtime *runtime = NULL;
    tn_engine *engine = NULL;
    assert_ok(tn_runtime_create(NULL, NULL, &runtime));
    assert_ok(tn_runtime_load(runtime, plan, &engine));
    tn_runtime_destroy(runtime);
    return engine;
}

tn_engine *tn_test_engine(tn_network *network, tn_config *config) {
    tn_plan *plan = tn_test_plan(network, config);
    tn_engine *engine = tn_test_load(plan);
    tn_plan_destroy(plan);
    return engine;
}

tn_context *tn_test_context(tn_network *network, tn_config *config) {
    tn_engine *engine = tn_test_engine(network, config);
    tn_context *context = NULL;
    assert_ok(tn_context_create(engine, &context));
    tn_engine_destroy(engine);
    return context;
}

void tn_test_check_convolution(tn_context *context, float kernel, float bias) {
    float x[TN_TEST_PIXELS];
    for (int i = 0; i < TN_TEST_PIXELS; i++) x[i] = (float)i;
    const tn_host_tensor input = tn_test_tensor(TN_FLOAT32, "1 1 32 32", x);
    tn_host_tensor output;
    assert_ok(tn_context_run(context, &input, 1, &output, 1));
    assert_shape(output.shape, "1 1 32 32");
    for (int i = 0; i < TN_TEST_PIXELS; i++)
        assert_float_equal(((const float *)output.data)[i], x[i] * kernel + bias, 1e-3F);
}

void tn_test_chain_row(int64_t row, float input[4], float output[4]) {
    float sum = 0;
    for (int i = 0; i < 4; i++) {
        input[i] = (float)((row * 3 + i) % 7) - 2;
        sum += output[i] = expf(fmaxf(input[i], 0));
    }
    for (int i = 0; i < 4; i++) output[i] /= sum;
}

void tn_test_check_chain(tn_context *context, int64_t rows) {
    static float x[TN_TEST_PIXELS], y[TN_TEST_PIXELS];
    for (int64_t row = 0; row < rows; row++) tn_test_chain_row(row, x + row * 4, y + row * 4);
    const tn_host_tensor input = {.dtype = TN_FLOAT32, .shape = {2, {rows, 4}}, .data = x};
    tn_host_tensor output;
    assert_ok(tn_context_run(context, &input, 1, &output, 1));
    assert_int_equal(output.shape.dims[0], rows);
    for (int64_t i = 0; i < rows * 4; i++)
        assert_float_equal(((const float *)output.data)[i], y[i], 1e-5F);
}

tn_test_bound tn_test_bind(tn_engine *engine) {
    static const float zeros[TN_TEST_PIXELS];
    tn_test_bound bound = {.engine = engine, .device = tn_engine_device(engine)};
    tn_tensor_info input = {.struct_size = sizeof input}, output = input;
    assert_ok(tn_engine_input(engine, 0, &input));
    assert_ok(tn_engine_output(engine, 0, &output));
    assert_ok(tn_context_create(engine, &bound.context));
    assert_ok(tn_stream_create(bound.device, &bound.stream));
    assert_ok(tn_device_allocate(bound.device, TN_MEMORY_DEVICE, sizeof zeros, &bound.input));
    assert_ok(tn_device_allocate(bound.device, TN_MEMORY_DEVICE, sizeof zeros, &bound.output));
    assert_ok(tn_device_copy(bound.device, bound.input, zeros, sizeof zeros, NULL));
    assert_ok(tn_device_copy(bound.device, bound.output, zeros, sizeof zeros, NULL));
    if (input.shape.dims[0] < 0) input.shape.dims[0] = 2;
    assert_ok(tn_context_set_input_shape(bound.context, input.name, &input.shape));
    assert_ok(tn_context_set_address(bound.context, input.name, bound.input));
    assert_ok(tn_context_set_address(bound.context, output.name, bound.output));
    return bound;
}

void tn_test_unbind(tn_test_bound *bound) {
    tn_context_destroy(bound->context);
    tn_stream_destroy(bound->stream);
    tn_device_free(bound->device, TN_MEMORY_DEVICE, bound->input);
    tn_device_free(bound->device, TN_MEMORY_DEVICE, bound->output);
    tn_engine_destroy(bound->engine);
}

static tn_status allocate(void *user, size_t size, size_t alignment, void **memory) {
    tn_test_pool *pool = user;
    assert_true(size > 0 && alignment <= 256 && (alignment & (alignment - 1)) == 0); // G1, G2
    if (pool->made >= pool->most) return TN_OK;
    pool->live++;
    pool->made++;
    return tn_device_allocate(pool->device, TN_MEMORY_DEVICE, size, memory);
}

static tn_status deallocate(void *user, void *memory) {
    tn_test_pool *pool = user;
    pool->live--;
    tn_device_free(pool->device, TN_MEMORY_DEVICE, memory);
    return TN_OK;
}

void tn_test_pool_open(tn_test_pool *pool) {
    const tn_allocator_handlers handlers = {sizeof handlers, allocate, deallocate};
    *pool = (tn_test_pool){.most = INT_MAX};
    assert_ok(tn_device_open(tn_test_backend, 0, &pool->device));
    assert_ok(tn_allocator_create(&handlers, pool, &pool->allocator));
}

void tn_test_pool_close(tn_test_pool *pool) {
    assert_int_equal(pool->live, 0); // G3, G8
    tn_callback_release(pool->allocator);
    tn_device_destroy(pool->device);
}

tn_callback_state tn_test_state(const tn_callback *callback) {
    tn_callback_state state = {.struct_size = sizeof state};
    assert_ok(tn_callback_get_state(callback, &state));
    return state;
}
