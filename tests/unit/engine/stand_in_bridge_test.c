// The TensorRT back end through the C API, on the stand-ins for the driver and for the bridge.
#include <stdlib.h>
#include <string.h>

#include "stand_in/stand_in.h"
#include "support/engine.h"

static void set_rows(tn_config *config, size_t profile, const char *least, const char *most) {
    const tn_shape min = tn_test_shape(least), max = tn_test_shape(most);
    assert_ok(tn_config_set_shape_range(config, profile, "x", &min, &max, &max));
}

static void profiles_bound_the_shapes(void **state) {
    (void)state;
    tn_config *config = tn_test_config(0);
    set_rows(config, 0, "1 4", "3 4");
    set_rows(config, 1, "5 4", "9 4");
    tn_engine *engine = tn_test_engine(tn_test_chain(), config);
    assert_int_equal(tn_engine_backend(engine), TN_BACKEND_TENSORRT);
    assert_int_equal(tn_engine_profile_count(engine), 2);
    tn_context *context = NULL;
    assert_ok(tn_context_create(engine, &context));
    tn_engine_destroy(engine);

    tn_test_check_chain(context, 2);
    tn_test_check_chain(context, 3);
    const tn_shape seven = tn_test_shape("7 4");
    assert_int_equal(tn_context_set_input_shape(context, "x", &seven), TN_INVALID_ARGUMENT);
    assert_ok(tn_context_set_profile(context, 1));
    tn_test_check_chain(context, 7);
    assert_ok(tn_context_set_profile(context, 0));
    tn_test_check_chain(context, 1);
    tn_context_destroy(context);
    assert_int_equal(stand_in_object_count(), 0);
}

static void empty_tensors_need_no_address(void **state) {
    (void)state;
    tn_config *config = tn_test_config(0);
    set_rows(config, 0, "0 4", "3 4");
    tn_context *context = tn_test_context(tn_test_chain(), config);
    const tn_shape none = tn_test_shape("0 4");
    assert_ok(tn_context_set_input_shape(context, "x", &none));
    assert_ok(tn_context_enqueue(context, NULL));
    tn_test_check_chain(context, 3);
    tn_context_destroy(context);
}

static void a_shape_tensor_reaches_the_host(void **state) {
    (void)state;
    tn_network *network = tn_test_network();
    tn_test_input(network, "x", TN_FLOAT32, "6");
    tn_test_input(network, "shape", TN_INT64, "2");
    tn_test_node(network, "Reshape", "x shape", "y", NULL);
    tn_test_output(network, "y");
    tn_context *context = tn_test_context(network, NULL);
    const tn_host_tensor inputs[] = {tn_test_tensor(TN_FLOAT32, "6", (float[6]){0}),
                                     tn_test_tensor(TN_INT64, "2", (int64_t[]){3, 2})};
    tn_host_tensor output;
    assert_ok(tn_context_run(context, inputs, 2, &output, 1));
    assert_shape(output.shape, "3 2");
    tn_context_destroy(context);
}

static void an_output_may_be_sized_by_data(void **state) {
    (void)state;
    tn_network *network = tn_test_network();
    tn_test_input(network, "x", TN_FLOAT32, "4");
    tn_test_node(network, "NonZero", "x", "y", NULL);
    tn_test_output(network, "y");
    tn_context *context = tn_test_context(network, NULL);
    const float values[][4] = {{0, 0, 5, 0}, {0, 0, 0, 0}, {1, 1, 0, 1}};
    const int64_t counts[] = {1, 0, 3}, lasts[] = {2, 0, 3};
    for (size_t i = 0; i < 3; i++) {
        const tn_host_tensor input = tn_test_tensor(TN_FLOAT32, "4", values[i]);
        tn_host_tensor output;
        assert_ok(tn_context_run(context, &input, 1, &output, 1));
        assert_int_equal(output.shape.dims[1], counts[i]);
        if (counts[i]) assert_int_equal(((const int64_t *)output.data)[counts[i] - 1], lasts[i]);
    }
    tn_context_destroy(context);
}

static tn_status add_time(void *total, const char *layer, size_t length, float milliseconds) {
    if (length == strlen("all of it") && strcmp(layer, "all of it") == 0)
        *(float *)total += milliseconds;
    return TN_OK;
}

static void times_come_at_once_or_when_asked_for(void **state) {
    (void)state;
    tn_context *context = tn_test_context(tn_test_convolution(), NULL);
    float total = 0;
    tn_callback *profiler = NULL;
    assert_ok(tn_profiler_create(add_time, &total, &profiler));
    assert_ok(tn_context_set_profiler(context, profiler));
    tn_test_check_convolution(context, 2, 1);
    assert_true(total == 2.5F);

    assert_ok(tn_context_set_enqueue_emits_profile(context, false));
    tn_test_check_convolution(context, 2, 1);
    assert_true(total == 2.5F);
    for (int i = 0; i < 2; i++) {
        bool reported = false;
        assert_ok(tn_context_report_to_profiler(context, &reported));
        assert_int_equal(reported, i == 0);
        assert_true(total == 5);
    }

    assert_ok(tn_context_set_profiler(context, NULL));
    tn_test_check_convolution(context, 2, 1);
    assert_true(total == 5);
    tn_context_destroy(context);
    tn_callback_release(profiler);
}

static tn_status cancel_at_once(void *open, const tn_progress_event *event, bool *cancel) {
    *(int *)open += (event->kind == TN_PHASE_START) - (event->kind == TN_PHASE_FINISH);
    *cancel = strcmp(event->phase, "Standing in") == 0;
    return TN_OK;
}

static void a_build_can_be_cancelled(void **state) {
    (void)state;
    int open = 0;
    tn_callback *monitor = NULL;
    assert_ok(tn_monitor_create(cancel_at_once, &open, &monitor));
    tn_config *config = tn_test_config(0);
    assert_ok(tn_config_set_monitor(config, monitor));
    tn_plan *plan = NULL;
    assert_int_equal(tn_test_try_build(tn_test_convolution(), config, &plan), TN_CANCELLED);
    assert_null(plan);
    assert_int_equal(open, 0);
    tn_callback_release(monitor);
}

static void a_refit_reaches_old_contexts(void **state) {
    (void)state;
    tn_engine *engine = tn_test_engine(tn_test_convolution(), NULL);
    tn_context *context = NULL;
    assert_ok(tn_context_create(engine, &context));
    tn_test_check_convolution(context, 2, 1);
    tn_host_tensor bias = tn_test_tensor(TN_FLOAT32, "1", &(float){7});
    bias.name = "bias";
    assert_ok(tn_engine_refit(engine, &bias, 1));
    assert_int_equal(tn_engine_backend(engine), TN_BACKEND_TENSORRT);
    tn_test_check_convolution(context, 2, 7);
    tn_context_destroy(context);
    tn_engine_destroy(engine);
}

int main(void) {
    setenv("TENON_TENSORRT_BRIDGE", BRIDGE, 1);
    tn_test_backend = TN_BACKEND_TENSORRT;
    const struct CMUnitTest tests[] = {cmocka_unit_test(profiles_bound_the_shapes),
                                       cmocka_unit_test(empty_tensors_need_no_address),
                                       cmocka_unit_test(a_shape_tensor_reaches_the_host),
                                       cmocka_unit_test(an_output_may_be_sized_by_data),
                                       cmocka_unit_test(times_come_at_once_or_when_asked_for),
                                       cmocka_unit_test(a_build_can_be_cancelled),
                                       cmocka_unit_test(a_refit_reaches_old_contexts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
