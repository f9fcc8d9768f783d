// The engine's paths for a device with memory and streams of its own, on the stand-in.
#include <stdlib.h>

#include "stand_in/stand_in.h"
#include "support/engine.h"

static tn_status infer(void *user, tn_plugin_signature *signature) {
    (void)user;
    signature->outputs[0] = signature->inputs[0];
    return TN_OK;
}

static tn_status negate(void *user, const tn_plugin_call *call) {
    float *latest = user, *y = call->outputs[0].data;
    for (int64_t i = 0; i < call->inputs[0].shape.dims[0]; i++)
        latest[i] = y[i] = -((const float *)call->inputs[0].data)[i];
    return TN_OK;
}

static tn_status copy_on_device(void *user, const tn_plugin_call *call) {
    (void)user;
    return tn_device_copy(call->device, call->outputs[0].data, call->inputs[0].data,
                          (size_t)call->inputs[0].shape.dims[0] * sizeof(float), call->stream);
}

static void layers_on_the_host_and_on_the_device_pass_tensors_on(void **state) {
    (void)state;
    static float latest[3]; // a kernel copies that to the output, and so here nothing does
    const tn_plugin host = {sizeof host, 1, "test", "OnHost", latest, infer, negate, NULL};
    const tn_plugin gpu = {sizeof gpu, 1, "test", "OnDevice", NULL, infer, NULL, copy_on_device};
    assert_ok(tn_plugin_register(&host));
    assert_ok(tn_plugin_register(&gpu));
    tn_network *network = tn_test_network();
    tn_test_input(network, "x", TN_FLOAT32, "N");
    tn_test_node(network, "test.OnHost", "x", "negated", NULL);
    tn_test_node(network, "test.OnDevice", "negated", "copied", NULL);
    tn_test_node(network, "test.OnHost", "copied", "y", NULL);
    tn_test_output(network, "y");
    tn_context *context = tn_test_context(network, NULL);
    tn_host_tensor output, input = tn_test_tensor(TN_FLOAT32, "3", (float[]){1, 2, 3});
    assert_ok(tn_context_run(context, &input, 1, &output, 1));
    assert_memory_equal(latest, input.data, sizeof latest);
    tn_context_destroy(context);
}

// The stand-in aborts on a call that names a stream which is gone.
static void an_adopted_stream_may_go_before_the_context(void **state) {
    (void)state;
    tn_test_bound bound = tn_test_bind(tn_test_engine(tn_test_chain(), NULL));
    tn_stream *callers = NULL, *adopted = NULL;
    assert_ok(tn_stream_create(bound.device, &callers));
    assert_ok(tn_stream_adopt(bound.device, tn_stream_native(callers), &adopted));
    assert_ok(tn_context_enqueue(bound.context, bound.stream));
    assert_ok(tn_context_enqueue(bound.context, adopted));
    tn_stream_destroy(adopted);
    tn_stream_destroy(callers);
    assert_ok(tn_context_synchronize(bound.context));
    assert_ok(tn_context_enqueue(bound.context, bound.stream));
    tn_test_unbind(&bound);
    assert_int_equal(stand_in_object_count(), 0);
}

static void a_builders_allocator_may_refuse_at_any_point(void **state) {
    (void)state;
    const tn_build_options options = {
        .struct_size = sizeof options, .backend = TN_BACKEND_CUDA, .flags = TN_BUILD_NO_CACHE};
    tn_test_pool memory;
    tn_test_pool_open(&memory);
    tn_network *network = tn_test_tunable();
    tn_callback *recorder = NULL;
    tn_builder *builder = NULL;
    tn_config *config = NULL;
    tn_plan *plan = NULL;
    assert_ok(tn_error_recorder_create(64, NULL, NULL, &recorder));
    assert_ok(tn_config_create(&options, &config));
    assert_ok(tn_builder_create(NULL, &builder));
    assert_ok(tn_builder_set_allocator(builder, memory.allocator));
    assert_ok(tn_builder_set_error_recorder(builder, recorder));
    int refusals = 0;
    for (; !plan; refusals += !plan) {
        memory.most = memory.made + refusals;
        const tn_status status = tn_builder_build(builder, network, config, &plan);
        if (!plan) assert_fails(status, TN_OUT_OF_MEMORY, "allocator");
        assert_int_equal(memory.live, 0);
    }
    assert_true(refusals > 0);
    assert_int_equal(tn_error_recorder_count(recorder), refusals);
    tn_plan_destroy(plan);
    tn_builder_destroy(builder);
    tn_config_destroy(config);
    tn_callback_release(recorder);
    tn_network_destroy(network);
    tn_test_pool_close(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layers_on_the_host_and_on_the_device_pass_tensors_on),
        cmocka_unit_test(an_adopted_stream_may_go_before_the_context),
        cmocka_unit_test(a_builders_allocator_may_refuse_at_any_point),
    };
    setenv("TENON_NVRTC", "libcuda.so.1", 1);
    unsetenv("TENON_CACHE_DIR");
    tn_test_backend = TN_BACKEND_CUDA;
    return cmocka_run_group_tests_name("the stand-in", tests, NULL, NULL);
}
