// What follows a fault inside a kernel, on the stand-in. cuda_fault_test.c makes a real one.
#include <stdlib.h>

#include "backend/cuda/driver.h"
#include "stand_in/stand_in.h"
#include "support/engine.h"

// A real process would have to restart.
static int revive(void **state) {
    (void)state;
    stand_in_fault_after(-1);
    tn_cuda.lost = false;
    unsetenv("TENON_SYNC");
    return stand_in_object_count() != 0;
}

static tn_status infer(const tn_test_bound *bound) {
    TN_TRY(tn_context_enqueue(bound->context, bound->stream));
    return tn_context_synchronize(bound->context);
}

static void a_fault_loses_the_device_and_all_can_be_destroyed(void **state) {
    (void)state;
    tn_plan *plan = tn_test_plan(tn_test_chain(), NULL);
    tn_test_bound bound = tn_test_bind(tn_test_load(plan));
    tn_runtime *runtime = NULL;
    tn_engine *engine = NULL;
    tn_context *context = NULL;
    assert_ok(infer(&bound));
    assert_false(tn_device_is_lost(bound.device));

    stand_in_fault_after(1);
    assert_fails(infer(&bound), TN_DEVICE_ERROR, "TENON_SYNC=1");
    assert_true(tn_device_is_lost(bound.device));
    assert_fails(infer(&bound), TN_DEVICE_ERROR, "is lost");
    assert_fails(tn_context_create(bound.engine, &context), TN_DEVICE_ERROR, "is lost");
    assert_ok(tn_runtime_create(NULL, NULL, &runtime));
    assert_fails(tn_runtime_load(runtime, plan, &engine), TN_DEVICE_ERROR, "is lost");
    tn_runtime_destroy(runtime);
    tn_plan_destroy(plan);
    tn_test_unbind(&bound);

    tn_test_backend = TN_BACKEND_CPU;
    bound = tn_test_bind(tn_test_engine(tn_test_chain(), NULL));
    tn_test_backend = TN_BACKEND_CUDA;
    assert_false(tn_device_is_lost(bound.device));
    tn_test_check_chain(bound.context, 2);
    tn_test_unbind(&bound);
}

static void another_error_does_not(void **state) {
    (void)state;
    tn_test_bound bound = tn_test_bind(tn_test_engine(tn_test_chain(), NULL));
    assert_ok(infer(&bound));
    stand_in_fail_after(0, 701); // too many resources for a launch
    assert_fails(infer(&bound), TN_DEVICE_ERROR, "701");
    assert_false(tn_device_is_lost(bound.device));
    assert_ok(infer(&bound));
    tn_test_unbind(&bound);
}

static void tenon_sync_names_the_layer(void **state) {
    static const char *const layers[] = {"layer 'product", "layer 'shares'", "layer 'y'"};
    for (size_t i = 0; i < TN_COUNT_OF(layers); i++) {
        setenv("TENON_SYNC", "1", 1);
        tn_test_bound bound = tn_test_bind(tn_test_engine(tn_test_chain(), NULL));
        assert_ok(infer(&bound));
        stand_in_fault_after((int64_t)i);
        assert_fails(tn_context_enqueue(bound.context, bound.stream), TN_DEVICE_ERROR, layers[i]);
        tn_test_unbind(&bound);
        assert_int_equal(revive(state), 0);
    }
}

static void a_fault_ends_tuning_and_names_the_kernel(void **state) {
    (void)state;
    const tn_build_options options = {
        .struct_size = sizeof options, .backend = TN_BACKEND_CUDA, .flags = TN_BUILD_NO_CACHE};
    tn_config *config = NULL;
    tn_plan *plan = NULL;
    assert_ok(tn_config_create(&options, &config));
    stand_in_fault_after(0);
    assert_fails(tn_test_try_build(tn_test_tunable(), config, &plan), TN_DEVICE_ERROR, "for 'y'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_fault_loses_the_device_and_all_can_be_destroyed, revive),
        cmocka_unit_test_teardown(another_error_does_not, revive),
        cmocka_unit_test_teardown(tenon_sync_names_the_layer, revive),
        cmocka_unit_test_teardown(a_fault_ends_tuning_and_names_the_kernel, revive),
    };
    setenv("TENON_NVRTC", "libcuda.so.1", 1);
    unsetenv("TENON_CACHE_DIR");
    tn_test_backend = TN_BACKEND_CUDA;
    return cmocka_run_group_tests_name("the stand-in", tests, NULL, NULL);
}
