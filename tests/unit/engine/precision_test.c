// Calibration through the C API.
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "engine/build.h"
#include "support/engine.h"

enum { BATCHES = 2, WIDTH = 4 };

static const float rows[BATCHES][WIDTH] = {{1, -0.3F, 0.7F, 0.11F}, {-2.54F, 0.5F, 0.9F, 1.3F}};

static tn_status give_rows(void *user, size_t index, tn_host_tensor *inputs, size_t input_count,
                           bool *ended) {
    assert_int_equal(input_count, 1);
    assert_string_equal(inputs[0].name, "x");
    *ended = index == BATCHES;
    if (*ended) return TN_OK;
    inputs[0].shape.dims[0] = 1;
    inputs[0].data = user ? user : rows[index];
    return TN_OK;
}

static tn_status give_nameless_rows(void *user, size_t index, tn_host_tensor *inputs,
                                    size_t input_count, bool *ended) {
    const tn_status status = give_rows(user, index, inputs, input_count, ended);
    inputs[0].name = NULL;
    return status;
}

static tn_status give_nothing(void *user, size_t index, tn_host_tensor *inputs, size_t input_count,
                              bool *ended) {
    (void)index, (void)inputs, (void)input_count;
    *ended = true;
    return user ? tn_set_last_error(TN_IO_ERROR, user) : TN_OK;
}

typedef struct fixture {
    tn_network *network;
    tn_builder *builder;
    tn_config *config;
    tn_callback *samples;
} fixture;

static fixture set_up(tn_batch_handler handler, const void *user) {
    const tn_build_options options = {.struct_size = sizeof options,
                                      .backend = TN_BACKEND_CPU,
                                      .precision = TN_PRECISION_INT8,
                                      .flags = TN_BUILD_NO_CACHE,
                                      .thread_count = 1};
    fixture self = {.network = tn_test_chain()};
    assert_ok(tn_builder_create(NULL, &self.builder));
    assert_ok(tn_config_create(&options, &self.config));
    assert_ok(tn_samples_create(handler, (void *)user, &self.samples));
    return self;
}

static void tear_down(const fixture *self) {
    tn_callback_release(self->samples);
    tn_config_destroy(self->config);
    tn_builder_destroy(self->builder);
    tn_network_destroy(self->network);
}

// By way of the cache's text.
static tn_status calibrate(const fixture *self) {
    tn_calibration *measured = NULL, *read = NULL;
    void *text = NULL;
    size_t size = 0;
    tn_status status =
        tn_builder_calibrate(self->builder, self->network, NULL, self->samples, NULL, &measured);
    if (status == TN_OK) status = tn_calibration_serialize(measured, &text, &size);
    if (status == TN_OK) assert_non_null(strstr(text, "\nx: 3ca3d70a\n")); // 2.54 / 127
    if (status == TN_OK) status = tn_calibration_create(text, size, &read);
    if (status == TN_OK) status = tn_config_set_calibration(self->config, read);
    tn_calibration_destroy(read);
    tn_bytes_free(text);
    tn_calibration_destroy(measured);
    return status;
}

static void bad_samples_are_refused(void **state) {
    (void)state;
    const float holed[WIDTH] = {1, 2, NAN, 4};
    const struct {
        fixture fixture;
        tn_status status;
        const char *message;
    } cases[] = {
        {set_up(give_nothing, NULL), TN_INVALID_ARGUMENT, "empty"},
        {set_up(give_nothing, "no disk"), TN_IO_ERROR, "sample batch 0: no disk"},
        {set_up(give_rows, holed), TN_INVALID_ARGUMENT, "element 2 is NaN"},
    };
    for (size_t i = 0; i < TN_COUNT_OF(cases); i++) {
        const fixture *self = &cases[i].fixture;
        tn_plan *plan = NULL;
        assert_fails(calibrate(self), cases[i].status, cases[i].message);
        assert_fails(tn_builder_build(self->builder, self->network, self->config, &plan),
                     TN_INVALID_STATE, "needs scales");
        tear_down(self);
    }
}

static void samples_without_names_go_by_position(void **state) {
    (void)state;
    const fixture self = set_up(give_nameless_rows, NULL);
    assert_ok(calibrate(&self));
    tear_down(&self);
}

static void a_plan_keeps_what_rebuilds_it(void **state) {
    (void)state;
    const fixture self = set_up(give_rows, NULL);
    tn_plan *built = NULL, *loaded = NULL, *rebuilt = NULL;
    tn_network *source = NULL;
    tn_device *device = NULL;
    char *description = NULL;
    assert_ok(calibrate(&self));
    assert_ok(tn_config_set_layer_precision(self.config, "y", TN_PRECISION_FP32));
    assert_ok(tn_builder_build(self.builder, self.network, self.config, &built));
    assert_ok(tn_plan_load_memory(tn_plan_data(built), tn_plan_size(built), &loaded));
    assert_ok(tn_plan_inspect(loaded, &description));
    assert_non_null(strstr(description, "matmul int8"));

    assert_ok(tn_plan_network(loaded, &source));
    assert_ok(tn_device_create(TN_BACKEND_CPU, 0, 1, &device));
    const tn_build_request request = tn_rebuild_request(loaded, source, device, NULL);
    assert_ok(tn_build(&request, &rebuilt));
    assert_int_equal(tn_plan_size(rebuilt), tn_plan_size(built));
    assert_memory_equal(tn_plan_data(rebuilt), tn_plan_data(built), tn_plan_size(built));

    tn_string_free(description);
    tn_device_destroy(device);
    tn_network_destroy(source);
    tn_plan_destroy(rebuilt);
    tn_plan_destroy(loaded);
    tn_plan_destroy(built);
    tear_down(&self);
}

// Failures come ever later, until the work ends before one does.
static void any_allocation_may_fail(void **state) {
    (void)state;
    bool failed = true;
    for (int64_t count = 0; failed; count++) {
        const fixture self = set_up(give_rows, NULL);
        double error = 1;
        tn_fail_allocation_after(count);
        tn_status status = calibrate(&self);
        if (status == TN_OK)
            status = tn_builder_limit_error(self.builder, self.network, self.config, self.samples,
                                            1e-5, &error);
        failed = !tn_allocation_will_fail();
        tn_fail_allocation_after(-1);
        if (!failed) assert_ok(status);
        if (status == TN_OK) assert_true(error <= 1e-5);
        else assert_fails(status, TN_OUT_OF_MEMORY, "memory");
        tear_down(&self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_samples_are_refused),
        cmocka_unit_test(samples_without_names_go_by_position),
        cmocka_unit_test(a_plan_keeps_what_rebuilds_it),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
