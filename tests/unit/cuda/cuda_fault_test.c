// A real fault on a real GPU. It spoils the process, so this program has no other test.
#include <stdlib.h>

#include "support/engine.h"

static tn_kernel *kernel;

static tn_status infer(void *user, tn_plugin_signature *signature) {
    (void)user;
    signature->outputs[0] = signature->inputs[0];
    return TN_OK;
}

static tn_status write_to_null(void *user, const tn_plugin_call *call) {
    (void)user;
    static const char source[] = "extern \"C\" __global__ void stray(float *y) { *y = 1; }";
    assert_ok(tn_kernel_create(call->device, source, "stray", &kernel));
    return tn_kernel_launch(kernel, NULL, (void *[]){&(void *){NULL}}, call->stream);
}

static void a_fault_names_its_layer_and_loses_the_device(void **state) {
    (void)state;
    tn_environment environment = {.struct_size = sizeof environment};
    assert_ok(tn_environment_probe(&environment));
    if (environment.cuda_device_count == 0 || environment.nvrtc_version == 0) skip();
    tn_test_backend = TN_BACKEND_CUDA;
    const tn_plugin stray = {sizeof stray, 1, "test", "Stray", NULL, infer, NULL, write_to_null};
    assert_ok(tn_plugin_register(&stray));
    tn_network *network = tn_test_network();
    tn_test_input(network, "x", TN_FLOAT32, "4");
    tn_test_node(network, "Neg", "x", "before", NULL);
    tn_test_node(network, "test.Stray", "before", "culprit", NULL);
    tn_test_node(network, "Neg", "culprit", "after", NULL);
    tn_test_output(network, "after");

    setenv("TENON_SYNC", "1", 1);
    tn_test_bound bound = tn_test_bind(tn_test_engine(network, NULL));
    assert_false(tn_device_is_lost(bound.device));
    assert_fails(tn_context_enqueue(bound.context, bound.stream), TN_DEVICE_ERROR, "'culprit'");
    assert_true(tn_device_is_lost(bound.device));
    assert_fails(tn_context_enqueue(bound.context, bound.stream), TN_DEVICE_ERROR, "is lost");
    tn_kernel_destroy(kernel);
    tn_test_unbind(&bound);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_names_its_layer_and_loses_the_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
