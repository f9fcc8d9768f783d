// Dynamic shapes, profiles, sizes that depend on data, control flow and deferred stages.
#include <string.h>

#include "support/engine.h"

static void set_rows(tn_config *config, size_t profile, int64_t min, int64_t opt, int64_t max) {
    assert_ok(tn_config_set_shape_range(config, profile, "x", &(tn_shape){2, {min, 4}},
                                        &(tn_shape){2, {opt, 4}}, &(tn_shape){2, {max, 4}}));
}

static void check_floats(const tn_host_tensor *tensor, const char *shape, const float *wanted) {
    assert_shape(tensor->shape, shape);
    for (int64_t i = 0; i < tn_shape_elements(&tensor->shape); i++)
        assert_float_equal(((const float *)tensor->data)[i], wanted[i], 1e-6F);
}

static void any_shape_runs_without_a_profile(void **state) {
    (void)state;
    tn_context *context = tn_test_context(tn_test_chain(), NULL);
    tn_shape shape;
    assert_fails(tn_context_get_shape(context, "y", &shape), TN_INVALID_STATE, "'x'");
    // More shapes than a context keeps prepared, twice over, and the empty one.
    for (int64_t i = 0; i < 100; i++) tn_test_check_chain(context, i * 37 % 50 * 5);
    assert_ok(tn_context_set_input_shape(context, "x", &(tn_shape){2, {9, 4}}));
    assert_ok(tn_context_get_shape(context, "y", &shape));
    assert_shape(shape, "9 4");
    assert_fails(tn_context_set_input_shape(context, "x", &(tn_shape){2, {9, 5}}),
                 TN_INVALID_ARGUMENT, "the model takes -1x4");
    assert_fails(tn_context_set_input_shape(context, "x", &(tn_shape){2, {INT64_MAX, 4}}),
                 TN_INVALID_ARGUMENT, "overflows");
    assert_fails(tn_context_set_input_shape(context, "x", &(tn_shape){.rank = 9}),
                 TN_INVALID_ARGUMENT, "rank 9");
    tn_context_destroy(context);
}

static void each_profile_has_its_own_bounds(void **state) {
    (void)state;
    tn_config *config = tn_test_config(0);
    set_rows(config, 0, 1, 2, 4);
    set_rows(config, 1, 8, 8, 8);
    tn_engine *engine = tn_test_engine(tn_test_chain(), config);
    tn_tensor_info info = {.struct_size = sizeof info};
    tn_shape max;
    assert_int_equal(tn_engine_profile_count(engine), 2);
    assert_ok(tn_engine_output(engine, 0, &info));
    assert_shape(info.shape, "-1 4");
    assert_ok(tn_engine_shape_range(engine, 0, "x", NULL, NULL, &max));
    assert_shape(max, "4 4");

    tn_context *context = NULL;
    assert_ok(tn_context_create(engine, &context));
    tn_test_check_chain(context, 4);
    assert_fails(tn_context_set_input_shape(context, "x", &(tn_shape){2, {8, 4}}),
                 TN_INVALID_ARGUMENT, "profile 0 takes from 1x4 to 4x4");
    assert_ok(tn_context_set_profile(context, 1));
    tn_test_check_chain(context, 8);
    assert_ok(tn_context_set_profile(context, 0));
    tn_test_check_chain(context, 1);
    tn_context_destroy(context);
    tn_engine_destroy(engine);
}

static void a_range_must_fit_the_model(void **state) {
    (void)state;
    const tn_shape wide = tn_test_shape("1 5"), narrow = tn_test_shape("1 4");
    tn_config *config = tn_test_config(0);
    tn_plan *plan = NULL;
    assert_fails(tn_config_set_shape_range(config, 0, "x", &wide, &narrow, &wide),
                 TN_INVALID_ARGUMENT, "min <= opt");
    assert_fails(tn_config_set_shape_range(config, 1, "x", &wide, &wide, &wide),
                 TN_INVALID_ARGUMENT, "before profile 0");
    assert_ok(tn_config_set_shape_range(config, 0, "x", &narrow, &narrow, &wide));
    assert_fails(tn_test_try_build(tn_test_chain(), config, &plan), TN_INVALID_ARGUMENT,
                 "fixes dimension 1 at 4");
}

static void inputs_that_do_not_fit_each_other_are_refused(void **state) {
    (void)state;
    tn_network *network = tn_test_network();
    tn_test_input(network, "a", TN_FLOAT32, "1 K");
    tn_test_input(network, "b", TN_FLOAT32, "L 1");
    tn_test_node(network, "MatMul", "a b", "product", NULL);
    tn_test_output(network, "product");
    tn_context *context = tn_test_context(network, NULL);
    const float data[] = {1, 2, 3};
    tn_host_tensor output, inputs[] = {tn_test_tensor(TN_FLOAT32, "1 3", data),
                                       tn_test_tensor(TN_FLOAT32, "2 1", data)};
    assert_fails(tn_context_run(context, inputs, 2, &output, 1), TN_INVALID_ARGUMENT,
                 "node 'product'");
    assert_fails(tn_context_run(context, inputs, 1, &output, 1), TN_INVALID_ARGUMENT,
                 "'b' is missing");
    inputs[1] = tn_test_tensor(TN_INT32, "3 1", data);
    assert_fails(tn_context_run(context, inputs, 2, &output, 1), TN_INVALID_ARGUMENT,
                 "must be float32");
    inputs[1].dtype = TN_FLOAT32;
    assert_ok(tn_context_run(context, inputs, 2, &output, 1));
    check_floats(&output, "1 1", (float[]){14});
    tn_context_destroy(context);
}

static void a_shape_tensor_decides_the_output(void **state) {
    (void)state;
    tn_network *network = tn_test_network();
    tn_test_input(network, "x", TN_FLOAT32, "6");
    tn_test_input(network, "shape", TN_INT64, "2");
    tn_test_node(network, "Reshape", "x shape", "grid", NULL);
    tn_test_node(network, "Transpose", "grid", "y", NULL);
    tn_test_output(network, "y");
    tn_context *context = tn_test_context(network, NULL);
    int64_t shape[] = {2, -1};
    tn_host_tensor output, inputs[] = {tn_test_tensor(TN_FLOAT32, "6", (float[]){0, 1, 2, 3, 4, 5}),
                                       tn_test_tensor(TN_INT64, "2", shape)};
    assert_ok(tn_context_run(context, inputs, 2, &output, 1));
    check_floats(&output, "3 2", (float[]){0, 3, 1, 4, 2, 5});
    shape[0] = 4;
    assert_fails(tn_context_run(context, inputs, 2, &output, 1), TN_INVALID_ARGUMENT, "'grid'");
    shape[0] = 3;
    assert_ok(tn_context_run(context, inputs, 2, &output, 1));
    check_floats(&output, "2 3", (float[]){0, 2, 4, 1, 3, 5});
    tn_context_destroy(context);
}

static void an_index_out_of_range_fails_one_run(void **state) {
    (void)state;
    tn_network *network = tn_test_network();
    tn_test_input(network, "index", TN_INT64, "1");
    tn_test_weights(network, "table", TN_FLOAT32, "3", (float[]){5, 6, 7});
    tn_test_node(network, "Gather", "table index", "picked", NULL);
    tn_test_output(network, "picked");
    tn_context *context = tn_test_context(network, NULL);
    int64_t index = 3;
    tn_host_tensor output, input = tn_test_tensor(TN_INT64, "1", &index);
    assert_fails(tn_context_run(context, &input, 1, &output, 1), TN_INVALID_ARGUMENT, "'picked'");
    index = -1;
    assert_ok(tn_context_run(context, &input, 1, &output, 1));
    check_floats(&output, "1", (float[]){7});
    tn_context_destroy(context);
}

static tn_network *subgraph(tn_network *parent) {
    tn_network *body = NULL;
    assert_ok(tn_network_create_subgraph(parent, &body));
    return body;
}

// y = condition ? concat(x, x) : -x
static void add_if(tn_network *network, const char *condition, const char *y) {
    tn_network *twice = subgraph(network), *negated = subgraph(network);
    tn_test_node(twice, "Concat", "x x", "twice",
                 (tn_node_attribute[]){{"axis", TN_ATTRIBUTE_INT, &(int64_t){0}, 0}, {0}});
    tn_test_output(twice, "twice");
    tn_test_node(negated, "Neg", "x", "negated", NULL);
    tn_test_output(negated, "negated");
    tn_test_node(network, "If", condition, y,
                 (tn_node_attribute[]){{"then_branch", TN_ATTRIBUTE_GRAPH, twice, 0},
                                       {"else_branch", TN_ATTRIBUTE_GRAPH, negated, 0},
                                       {0}});
    tn_network_destroy(twice);
    tn_network_destroy(negated);
}

static void branches_may_differ_in_shape(void **state) {
    (void)state;
    tn_network *network = tn_test_network();
    tn_test_input(network, "x", TN_FLOAT32, "N");
    tn_test_input(network, "condition", TN_BOOL, "");
    add_if(network, "condition", "chosen");
    tn_test_node(network, "Mul", "chosen chosen", "y", NULL);
    tn_test_output(network, "chosen");
    tn_test_output(network, "y");
    tn_context *context = tn_test_context(network, NULL);
    for (int i = 0; i < 4; i++) {
        const bool condition = i % 2;
        tn_host_tensor outputs[2], inputs[] = {tn_test_tensor(TN_FLOAT32, "2", (float[]){2, 3}),
                                               tn_test_tensor(TN_BOOL, "", &condition)};
        assert_ok(tn_context_run(context, inputs, 2, outputs, 2));
        if (condition) check_floats(&outputs[0], "4", (float[]){2, 3, 2, 3});
        else check_floats(&outputs[0], "2", (float[]){-2, -3});
        check_floats(&outputs[1], condition ? "4" : "2", (float[]){4, 9, 4, 9});
    }
    tn_context_destroy(context);
}

// Each turn appends to `list` what an if gives, which is x twice in turn 0 and -x later; swaps `a`
// and `b`; and stacks `a`. It stops early after turn 299.
static tn_network *make_loop(void) {
    tn_network *network = tn_test_network();
    tn_test_input(network, "turns", TN_INT64, "");
    tn_test_input(network, "x", TN_FLOAT32, "1");
    tn_test_weights(network, "zero", TN_INT64, "", (int64_t[]){0});
    tn_test_weights(network, "last", TN_INT64, "", (int64_t[]){299});
    tn_test_weights(network, "seven", TN_FLOAT32, "1", (float[]){7});
    tn_test_weights(network, "go", TN_BOOL, "", (bool[]){true});
    tn_network *body = subgraph(network);
    tn_test_input(body, "turn", TN_INT64, "");
    tn_test_input(body, "going", TN_BOOL, "");
    tn_test_input(body, "list", TN_FLOAT32, "L");
    tn_test_input(body, "a", TN_FLOAT32, "1");
    tn_test_input(body, "b", TN_FLOAT32, "1");
    tn_test_node(body, "Equal", "turn zero", "is_first", NULL);
    add_if(body, "is_first", "item");
    tn_test_node(body, "Concat", "list item", "longer",
                 (tn_node_attribute[]){{"axis", TN_ATTRIBUTE_INT, &(int64_t){0}, 0}, {0}});
    tn_test_node(body, "Less", "turn last", "again", NULL);
    tn_test_node(body, "Identity", "b", "next_a", NULL);
    tn_test_node(body, "Identity", "a", "next_b", NULL);
    tn_test_node(body, "Identity", "a", "stacked", NULL);
    const char *const results[] = {"again", "longer", "next_a", "next_b", "stacked"};
    for (size_t i = 0; i < 5; i++) tn_test_output(body, results[i]);
    tn_test_node(network, "Loop", "turns go x x seven", "all last_a last_b stack",
                 (tn_node_attribute[]){{"body", TN_ATTRIBUTE_GRAPH, body, 0}, {0}});
    tn_network_destroy(body);
    tn_test_output(network, "all");
    tn_test_output(network, "last_a");
    tn_test_output(network, "stack");
    return network;
}

static void a_loop_carries_grows_and_stacks(void **state) {
    (void)state;
    tn_context *context = tn_test_context(make_loop(), NULL);
    int64_t turns = 3;
    tn_host_tensor outputs[3], inputs[] = {tn_test_tensor(TN_INT64, "", &turns),
                                           tn_test_tensor(TN_FLOAT32, "1", (float[]){5})};
    assert_ok(tn_context_run(context, inputs, 2, outputs, 3));
    check_floats(&outputs[0], "5", (float[]){5, 5, 5, -5, -5});
    check_floats(&outputs[1], "1", (float[]){7});
    check_floats(&outputs[2], "3 1", (float[]){5, 7, 5});
    turns = 0;
    assert_ok(tn_context_run(context, inputs, 2, outputs, 3));
    check_floats(&outputs[0], "1", (float[]){5});
    assert_int_equal(outputs[2].shape.dims[0], 0);
    turns = INT64_MAX;
    assert_ok(tn_context_run(context, inputs, 2, outputs, 3));
    assert_shape(outputs[0].shape, "302");
    assert_shape(outputs[2].shape, "300 1");
    for (int i = 0; i < 300; i++)
        assert_float_equal(((const float *)outputs[2].data)[i], (i % 2 ? 7 : 5), 0);
    tn_context_destroy(context);
}

// y = the sum of x over axes that arrive at run time.
static tn_network *make_deferred_sum(const char *shape) {
    tn_network *network = tn_test_network();
    tn_test_input(network, "x", TN_FLOAT32, shape);
    tn_test_input(network, "axes", TN_INT64, "1");
    tn_test_node(network, "ReduceSum", "x axes", "y",
                 (tn_node_attribute[]){{"keepdims", TN_ATTRIBUTE_INT, &(int64_t){0}, 0}, {0}});
    tn_test_output(network, "y");
    return network;
}

static tn_status count_builds(void *user, tn_severity severity, const char *message,
                              size_t length) {
    (void)severity, (void)length;
    *(int *)user += strstr(message, "building a stage") != NULL;
    return TN_OK;
}

static void run_time_axes_build_a_stage_once(void **state) {
    (void)state;
    int builds = 0;
    tn_callback *logger = NULL;
    tn_runtime *runtime = NULL;
    tn_engine *engine = NULL;
    tn_context *context = NULL;
    tn_plan *plan = tn_test_plan(make_deferred_sum("N 3"), NULL);
    assert_ok(tn_logger_create(count_builds, &builds, &logger));
    assert_ok(tn_logger_set_threshold(logger, TN_SEVERITY_INFO));
    assert_ok(tn_runtime_create(NULL, logger, &runtime));
    assert_ok(tn_runtime_load(runtime, plan, &engine));
    assert_ok(tn_context_create(engine, &context));
    for (int64_t i = 0; i < 6; i++) {
        const int64_t axis = i % 2;
        tn_host_tensor output,
            inputs[] = {tn_test_tensor(TN_FLOAT32, "2 3", (float[]){1, 2, 3, 4, 5, 6}),
                        tn_test_tensor(TN_INT64, "1", &axis)};
        assert_ok(tn_context_run(context, inputs, 2, &output, 1));
        if (axis) check_floats(&output, "2", (float[]){6, 15});
        else check_floats(&output, "3", (float[]){5, 7, 9});
    }
    assert_int_equal(builds, 2);
    tn_context_destroy(context);
    tn_engine_destroy(engine);
    tn_runtime_destroy(runtime);
    tn_callback_release(logger);
    tn_plan_destroy(plan);
    if (tn_test_backend == TN_BACKEND_CPU) return; // its plans are not made lean
    assert_fails(tn_test_try_build(make_deferred_sum("N 3"), tn_test_config(TN_BUILD_LEAN), &plan),
                 TN_UNSUPPORTED, "cannot be lean");
}

static void an_open_rank_is_settled_at_run_time(void **state) {
    (void)state;
    tn_context *context =
        tn_test_context(make_deferred_sum(NULL), tn_test_config(TN_BUILD_PREFER_LEAN));
    float ones[64];
    for (size_t i = 0; i < 64; i++) ones[i] = 1;
    // On the CPU, where they are quick to build, more stages than a context keeps.
    const int64_t rounds = tn_test_backend == TN_BACKEND_CPU ? 40 : 3;
    for (int64_t i = 0; i < rounds; i++) {
        const int64_t length = i % 20 + 1, axis = 0;
        tn_host_tensor output,
            inputs[] = {{NULL, TN_FLOAT32, {1 + (int32_t)(i % 2), {length, 2}}, ones},
                        tn_test_tensor(TN_INT64, "1", &axis)};
        assert_ok(tn_context_run(context, inputs, 2, &output, 1));
        check_floats(&output, i % 2 ? "2" : "", (float[]){(float)length, (float)length});
    }
    tn_context_destroy(context);
}

static void tensors_can_be_asked_for_in_another_type_and_layout(void **state) {
    (void)state;
    tn_network *network = tn_test_network();
    tn_test_input(network, "x", TN_FLOAT32, "1 2 1 3");
    tn_test_node(network, "Neg", "x", "y", NULL);
    assert_ok(tn_network_mark_output(network, "y"));
    tn_config *config = tn_test_config(0);
    assert_ok(tn_config_set_tensor_format(config, "x", TN_FLOAT16, TN_LAYOUT_CHANNELS_LAST));
    tn_context *context = tn_test_context(network, config);
    uint16_t halves[6];
    assert_ok(tn_convert(halves, TN_FLOAT16, (float[]){1, 4, 2, 5, 3, 6}, TN_FLOAT32, 6));
    tn_host_tensor output, input = tn_test_tensor(TN_FLOAT16, "1 2 1 3", halves);
    assert_ok(tn_context_run(context, &input, 1, &output, 1));
    check_floats(&output, "1 2 1 3", (float[]){-1, -2, -3, -4, -5, -6});
    tn_context_destroy(context);
}

static void an_output_can_be_the_next_input(void **state) {
    (void)state;
    tn_network *network = tn_test_network();
    tn_test_input(network, "x", TN_FLOAT32, "N");
    tn_test_weights(network, "zero", TN_FLOAT32, "1", (float[]){0});
    tn_test_node(network, "Neg", "x", "negated", NULL);
    const tn_node_attribute axis[] = {{"axis", TN_ATTRIBUTE_INT, &(int64_t){0}, 0}, {0}};
    tn_test_node(network, "Concat", "zero negated", "y", axis);
    tn_test_output(network, "y");
    tn_context *context = tn_test_context(network, NULL);
    tn_host_tensor x = tn_test_tensor(TN_FLOAT32, "2", (float[]){1, 2});
    for (int64_t turn = 1; turn <= 20;
         turn++) { // y's memory is sometimes reused, sometimes outgrown
        tn_host_tensor y;
        assert_ok(tn_context_run(context, &x, 1, &y, 1));
        const float *values = y.data, sign = turn % 2 ? -1 : 1;
        assert_int_equal(y.shape.dims[0], turn + 2);
        assert_float_equal(values[turn], sign, 0);
        assert_float_equal(values[turn + 1], 2 * sign, 0);
        x = (tn_host_tensor){"x", y.dtype, y.shape, y.data};
    }
    tn_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_shape_runs_without_a_profile),
        cmocka_unit_test(each_profile_has_its_own_bounds),
        cmocka_unit_test(a_range_must_fit_the_model),
        cmocka_unit_test(inputs_that_do_not_fit_each_other_are_refused),
        cmocka_unit_test(a_shape_tensor_decides_the_output),
        cmocka_unit_test(an_index_out_of_range_fails_one_run),
        cmocka_unit_test(branches_may_differ_in_shape),
        cmocka_unit_test(a_loop_carries_grows_and_stacks),
        cmocka_unit_test(run_time_axes_build_a_stage_once),
        cmocka_unit_test(an_open_rank_is_settled_at_run_time),
        cmocka_unit_test(tensors_can_be_asked_for_in_another_type_and_layout),
        cmocka_unit_test(an_output_can_be_the_next_input),
    };
    return TN_RUN_ON_EACH_BACKEND(tests);
}
