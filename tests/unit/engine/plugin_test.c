#include <string.h>

#include "support/engine.h"

// Repeat: x (n) -> y (n * times), each element being multiplied by `gain`.
static tn_status infer(void *user, tn_plugin_signature *signature) {
    (void)user;
    const tn_field *times = tn_field_find(signature->fields, signature->field_count, "times");
    if (!times) return tn_set_last_error(TN_INVALID_MODEL, "it needs 'times'");
    const tn_length *length = signature->inputs[0].dims[0];
    signature->outputs[0] = signature->inputs[0];
    signature->outputs[0].dims[0] = tn_length_apply(
        TN_LENGTH_MULTIPLY, length, tn_length_of(signature, *(const int64_t *)times->data));
    signature->workspace = tn_length_apply(TN_LENGTH_MULTIPLY, length, tn_length_of(signature, 4));
    return TN_OK;
}

static float gain_of(const tn_plugin_call *call) {
    return *(const float *)tn_field_find(call->fields, call->field_count, "gain")->data;
}

static tn_status run_cpu(void *user, const tn_plugin_call *call) {
    (void)user;
    if (gain_of(call) == 0) return tn_set_last_error(TN_INVALID_ARGUMENT, "no gain");
    const int64_t count = call->inputs[0].shape.dims[0];
    float *scaled = call->workspace, *y = call->outputs[0].data;
    for (int64_t i = 0; i < count; i++)
        scaled[i] = ((const float *)call->inputs[0].data)[i] * gain_of(call);
    for (int64_t i = 0; i < call->outputs[0].shape.dims[0]; i++) y[i] = scaled[i % count];
    return TN_OK;
}

static tn_kernel *kernel;
static const char source[] =
    "extern \"C\" __global__ void repeat(float *y, const float *x, int count, float gain) {\n"
    "    y[threadIdx.x] = x[threadIdx.x % count] * gain;\n"
    "}\n";

static tn_status launch_cuda(void *user, const tn_plugin_call *call) {
    (void)user;
    if (!kernel) assert_ok(tn_kernel_create(call->device, source, "repeat", &kernel));
    void *y = call->outputs[0].data, *x = call->inputs[0].data;
    int count = (int)call->inputs[0].shape.dims[0];
    float gain = gain_of(call);
    const tn_launch_shape shape = {.struct_size = sizeof shape,
                                   .block = {(uint32_t)call->outputs[0].shape.dims[0]}};
    return tn_kernel_launch(kernel, &shape, (void *[]){&y, &x, &count, &gain}, call->stream);
}

static const tn_plugin repeat = {sizeof repeat, 1,     "test",  "Repeat",
                                 NULL,          infer, run_cpu, launch_cuda};

// y = -Repeat(-x)
static tn_network *make_network(const char *type, float gain, const char *times_name) {
    tn_network *network = tn_test_network();
    tn_test_input(network, "x", TN_FLOAT32, "N");
    tn_test_node(network, "Neg", "x", "negated", NULL);
    tn_test_node(network, type, "negated", "repeated",
                 (tn_node_attribute[]){{times_name, TN_ATTRIBUTE_INT, &(int64_t){2}, 0},
                                       {"gain", TN_ATTRIBUTE_FLOAT, &gain, 0},
                                       {0}});
    tn_test_node(network, "Neg", "repeated", "y", NULL);
    tn_test_output(network, "y");
    return network;
}

static void check_repeats(tn_context *context) {
    static const float x[] = {1, 2, 3};
    for (int64_t count = 3; count >= 0; count--) {
        tn_host_tensor output, input = {.dtype = TN_FLOAT32, .shape = {1, {count}}, .data = x};
        assert_ok(tn_context_run(context, &input, 1, &output, 1));
        assert_int_equal(output.shape.dims[0], 2 * count);
        for (int64_t i = 0; i < 2 * count; i++)
            assert_float_equal(((const float *)output.data)[i], 10 * x[i % count], 0);
    }
    tn_context_destroy(context);
}

static void a_plugin_runs_between_kernels_at_any_shape(void **state) {
    (void)state;
    assert_ok(tn_plugin_register(&repeat));
    check_repeats(tn_test_context(make_network("test.Repeat", 10, "times"), NULL));
    tn_kernel_destroy(kernel);
    kernel = NULL;
}

static void without_a_launch_a_gpu_falls_back(void **state) {
    (void)state;
    tn_plugin plugin = repeat;
    plugin.name = "OnHost";
    plugin.launch_cuda = NULL;
    assert_ok(tn_plugin_register(&plugin));
    check_repeats(tn_test_context(make_network("test.OnHost", 10, "times"), NULL));

    tn_context *context = tn_test_context(make_network("test.OnHost", 0, "times"), NULL);
    tn_host_tensor output, input = tn_test_tensor(TN_FLOAT32, "1", (float[]){1});
    assert_fails(tn_context_run(context, &input, 1, &output, 1), TN_INVALID_ARGUMENT,
                 "'repeated': no gain");
    tn_context_destroy(context);

    tn_plan *plan = NULL;
    if (tn_test_backend == TN_BACKEND_CUDA)
        assert_fails(tn_test_try_build(make_network("test.OnHost", 1, "times"),
                                       tn_test_config(TN_BUILD_NO_FALLBACK), &plan),
                     TN_UNSUPPORTED, "forbidden");
}

static void what_is_wrong_with_a_plugin_is_named(void **state) {
    (void)state;
    tn_plan *plan = NULL;
    tn_plugin plugin = repeat;
    assert_ok(tn_plugin_register(&plugin));
    assert_fails(tn_test_try_build(make_network("test.Repeat", 1, "count"), NULL, &plan),
                 TN_INVALID_MODEL, "it needs 'times'");
    assert_fails(tn_test_try_build(make_network("other.Repeat", 1, "times"), NULL, &plan),
                 TN_UNSUPPORTED, "Repeat");
    plugin.run_cpu = NULL;
    assert_fails(tn_plugin_register(&plugin), TN_INVALID_STATE, "another plugin");
    plugin.name = "OnGpu";
    assert_ok(tn_plugin_register(&plugin));
    if (tn_test_backend == TN_BACKEND_CPU)
        assert_fails(tn_test_try_build(make_network("test.OnGpu", 1, "times"), NULL, &plan),
                     TN_UNSUPPORTED, "no CPU function");
    plugin.infer = NULL;
    assert_fails(tn_plugin_register(&plugin), TN_INVALID_ARGUMENT, "shape rule");
    assert_fails(tn_plugin_load_library("/nowhere/plugin.so"), TN_IO_ERROR, "/nowhere/plugin.so");
}

static void a_workspace_past_the_limit_fails_the_build(void **state) {
    (void)state;
    assert_ok(tn_plugin_register(&repeat));
    const tn_shape shape = tn_test_shape("3");
    for (uint64_t limit = 11; limit <= 12; limit++) {
        const tn_build_options options = {.struct_size = sizeof options,
                                          .backend = tn_test_backend,
                                          .level = TN_LEVEL_0,
                                          .flags = TN_BUILD_NO_CACHE,
                                          .workspace_limit = limit};
        tn_config *config = NULL;
        tn_plan *plan = NULL;
        assert_ok(tn_config_create(&options, &config));
        assert_ok(tn_config_set_shape_range(config, 0, "x", &shape, &shape, &shape));
        const tn_status status =
            tn_test_try_build(make_network("test.Repeat", 1, "times"), config, &plan);
        if (limit == 11) assert_fails(status, TN_LIMIT_EXCEEDED, "'repeated' needs 12 bytes");
        else assert_ok(status);
        tn_plan_destroy(plan);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plugin_runs_between_kernels_at_any_shape),
        cmocka_unit_test(without_a_launch_a_gpu_falls_back),
        cmocka_unit_test(a_workspace_past_the_limit_fails_the_build),
        cmocka_unit_test(what_is_wrong_with_a_plugin_is_named),
    };
    return TN_RUN_ON_EACH_BACKEND(tests);
}
