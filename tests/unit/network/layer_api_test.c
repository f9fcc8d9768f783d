// Each layer on small constants, against values worked out from its formula.
#include <math.h>
#include <stdio.h>

#include "base/status.h"
#include "support/test.h"
#include "tenon/tenon.h"

static tn_network *net;
static char name[16]; // of the latest result

static const char *fresh(void) {
    static int serial;
    (void)snprintf(name, sizeof name, "y%d", serial++);
    return name;
}

static void add_weights(const char *weights, tn_dtype dtype, tn_shape shape, const void *data) {
    assert_ok(tn_network_add_weights(net, &(tn_host_tensor){weights, dtype, shape, data}));
}

static int set_up(void **state) {
    (void)state;
    assert_ok(tn_network_create(0, &net));
    add_weights("x", TN_FLOAT32, (tn_shape){2, {2, 2}}, (float[]){1, -2, 3, 4});
    add_weights("image", TN_FLOAT32, (tn_shape){4, {1, 1, 2, 2}}, (float[]){1, 2, 3, 4});
    add_weights("row", TN_FLOAT32, (tn_shape){1, {2}}, (float[]){2, -4});
    add_weights("bias", TN_FLOAT32, (tn_shape){1, {1}}, (float[]){10});
    add_weights("half", TN_FLOAT32, (tn_shape){0}, (float[]){0.5F});
    add_weights("ones", TN_INT64, (tn_shape){1, {2}}, (int64_t[]){1, 1});
    add_weights("counts", TN_INT64, (tn_shape){1, {2}}, (int64_t[]){1, 2});
    add_weights("pairs", TN_INT64, (tn_shape){2, {1, 2}}, (int64_t[]){1, 0});
    add_weights("three", TN_INT64, (tn_shape){0}, (int64_t[]){3});
    add_weights("yes", TN_BOOL, (tn_shape){0}, (uint8_t[]){1});
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    tn_network_destroy(net);
    return 0;
}

static void check_values(const char *call, const float *wanted, size_t count) {
    assert_ok(tn_network_mark_output(net, name));
    tn_builder *builder = NULL;
    tn_plan *plan = NULL;
    tn_runtime *runtime = NULL;
    tn_engine *engine = NULL;
    tn_context *context = NULL;
    tn_config *config = NULL;
    assert_ok(tn_config_create(
        &(tn_build_options){sizeof(tn_build_options), .backend = TN_BACKEND_CPU}, &config));
    assert_ok(tn_builder_create(NULL, &builder));
    assert_ok(tn_builder_build(builder, net, config, &plan));
    assert_ok(tn_runtime_create(NULL, NULL, &runtime));
    assert_ok(tn_runtime_load(runtime, plan, &engine));
    assert_ok(tn_context_create(engine, &context));
    tn_host_tensor outputs[64];
    const size_t last = tn_network_output_count(net) - 1;
    assert_ok(tn_context_run(context, NULL, 0, outputs, last + 1));

    float got[16];
    assert_int_equal(tn_shape_elements(&outputs[last].shape), count);
    assert_ok(tn_convert(got, TN_FLOAT32, outputs[last].data, outputs[last].dtype, count));
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(got[i] - wanted[i]) < 1e-4F))
            fail_msg("%s: element %zu is %g", call, i, got[i]);
    tn_context_destroy(context);
    tn_engine_destroy(engine);
    tn_runtime_destroy(runtime);
    tn_plan_destroy(plan);
    tn_builder_destroy(builder);
    tn_config_destroy(config);
}

// The call defines fresh(), whose elements follow.
#define assert_gives(call, ...)                                                                    \
    (assert_ok(call),                                                                              \
     check_values(#call, (float[]){__VA_ARGS__}, TN_COUNT_OF(((float[]){__VA_ARGS__}))))

static void windows(void **state) {
    (void)state;
    tn_window_options window = {sizeof window, .pad_after = {0, 1}};
    assert_gives(tn_add_convolution(net, fresh(), "image", "image", "bias", NULL), 40);
    assert_gives(tn_add_convolution(net, fresh(), "image", "image", NULL, &window), 30, 14);
    window.padding = TN_PADDING_SAME_LOWER;
    assert_gives(tn_add_convolution(net, fresh(), "image", "image", NULL, &window), 4, 11, 14, 30);
    assert_gives(tn_add_deconvolution(net, fresh(), "image", "image", NULL, NULL), 1, 4, 4, 6, 20,
                 16, 9, 24, 16);
    window = (tn_window_options){sizeof window, .size = {1, 2}, .pad_before = {0, 1},
                                 .counts_padding = true};
    assert_gives(tn_add_pooling(net, fresh(), "image", 0, &window), 1, 2, 3, 4);
    assert_gives(tn_add_pooling(net, fresh(), "image", 1, &window), 0.5F, 1.5F, 1.5F, 3.5F);
    assert_gives(tn_add_pooling(net, fresh(), "image", 0.5F, NULL), 3.25F);
}

static void products(void **state) {
    (void)state;
    assert_gives(tn_add_matrix_multiply(net, fresh(), "x", true, "x", false), 10, 10, 10, 20);
    assert_gives(tn_add_fully_connected(net, fresh(), "x", "x", "row"), 7, -9, -3, 21);
    assert_gives(tn_add_einsum(net, fresh(), "ij,j", (const char *[]){"x", "row"}, 2), 10, -10);
    assert_gives(tn_add_attention(net, fresh(), "image", "image", "image", NULL, 9, true), 1, 2, 3,
                 4);
    add_weights("angles", TN_FLOAT32, (tn_shape){3, {1, 2, 1}}, (float[]){1, 0});
    assert_gives(tn_add_rotary_embedding(net, fresh(), "image", "angles", "angles", NULL, false),
                 -1, 3, 0, 0);
    add_weights("update", TN_FLOAT32, (tn_shape){4, {1, 1, 1, 2}}, (float[]){8, 9});
    assert_gives(tn_add_cache_update(net, fresh(), "image", "update", NULL), 8, 9, 3, 4);
}

static void activations(void **state) {
    (void)state;
    const float alpha = 0.25F, beta = 0.75F, x = -4, gelu = x * (1 + erff(x / sqrtf(2))) / 2;
    const float of_minus_4[] = {0,
                                1 / (1 + expf(-x)),
                                tanhf(x),
                                alpha * x,
                                alpha * expm1f(x),
                                beta * alpha * expm1f(x),
                                -0.8F,
                                alpha * log1pf(expf(beta * x)),
                                alpha,
                                0,
                                alpha * tanhf(beta * x),
                                0,
                                gelu,
                                gelu};
    const float of_2[] = {2,
                          1 / (1 + expf(-2)),
                          tanhf(2),
                          2,
                          2,
                          beta * 2,
                          2.0F / 3,
                          alpha * log1pf(expf(beta * 2)),
                          beta,
                          1,
                          alpha * tanhf(beta * 2),
                          2,
                          1.9545F,
                          1.9546F};
    for (tn_activation_kind kind = 0; kind <= TN_ACTIVATION_GELU_TANH; kind++)
        assert_gives(tn_add_activation(net, fresh(), "row", kind, alpha, beta), of_2[kind],
                     of_minus_4[kind]);
}

static void functions(void **state) {
    (void)state;
    const float h = 0.5F;
    const float unary[] = {expf(h),   logf(h),    sqrtf(h),  2,        h,        -h,       sinf(h),
                           cosf(h),   tanf(h),    sinhf(h),  coshf(h), asinf(h), acosf(h), atanf(h),
                           asinhf(h), acoshf(10), atanhf(h), 1,        0,        erff(h),  0,
                           1,         0,          0,         0};
    for (tn_unary_kind kind = 0; kind <= TN_UNARY_IS_NAN; kind++) {
        const char *x = kind == TN_UNARY_NOT ? "yes" : kind == TN_UNARY_ACOSH ? "bias" : "half";
        assert_gives(tn_add_unary(net, fresh(), x, kind), unary[kind]);
    }
    add_weights("four", TN_FLOAT32, (tn_shape){0}, (float[]){4});
    add_weights("no", TN_BOOL, (tn_shape){0}, (uint8_t[]){0});
    const float binary[] = {14, 40, 10, 4, 6, 2.5F, 1e4F, 2, 0, 1, 1, 0, 1, 0};
    for (tn_elementwise_kind kind = 0; kind <= TN_ELEMENTWISE_LESS; kind++) {
        const bool is_logical = kind >= TN_ELEMENTWISE_AND && kind <= TN_ELEMENTWISE_XOR;
        assert_gives(tn_add_elementwise(net, fresh(), is_logical ? "yes" : "bias",
                                        is_logical ? "no" : "four", kind),
                     binary[kind]);
    }
    assert_gives(tn_add_scale(net, fresh(), "row", "row", "bias", "half"), sqrtf(14), sqrtf(26));
    assert_gives(tn_add_parametric_relu(net, fresh(), "row", "half"), 2, -2);
    assert_gives(tn_add_select(net, fresh(), "no", "row", "half"), h, h);
    assert_gives(tn_add_cast(net, fresh(), "half", TN_INT8), 0);
    assert_ok(tn_add_quantize(net, "bytes", "row", "half", NULL, 0));
    assert_gives(tn_add_dequantize(net, fresh(), "bytes", "half", NULL, 0), 2, 0);
    assert_gives(tn_add_dynamic_quantize(net, "dynamic", "scale", fresh(), "row"), 170);
}

static void reductions(void **state) {
    (void)state;
    const float of_all[] = {6, -24, 4, -2, 1.5F}, share = 1 / (1 + expf(1));
    for (tn_reduce_kind kind = 0; kind <= TN_REDUCE_MEAN; kind++)
        assert_gives(tn_add_reduce(net, fresh(), "x", kind, 0, false), of_all[kind]);
    assert_gives(tn_add_reduce(net, fresh(), "x", TN_REDUCE_SUM, 1 << 1, true), -1, 7);
    assert_gives(tn_add_cumulative_sum(net, fresh(), "x", 0, true, true), 3, 4, 0, 0);
    assert_gives(tn_add_top_k(net, "least", fresh(), "x", 1, -1, false), 1, 0);
    assert_gives(tn_add_softmax(net, fresh(), "image", 3), share, 1 - share, share, 1 - share);
    assert_ok(tn_add_unsqueeze(net, "lengths", "counts", 1 << 1));
    assert_gives(tn_add_ragged_softmax(net, fresh(), "x", "lengths"), 1, 0, share, 1 - share);
    assert_gives(tn_add_lrn(net, fresh(), "image", 1, 1, 1, 4), 0.2F, 0.25F, 3.0F / 13, 0.2F);
    assert_gives(tn_add_layer_normalization(net, fresh(), "x", "row", NULL, -1, 0), 2, 4, -2, -4);
    for (int groups = 0; groups < 2; groups++)
        assert_gives(
            tn_add_group_normalization(net, fresh(), "image", "bias", "bias", groups, 2.75F), 2.5F,
            7.5F, 12.5F, 17.5F);
    add_weights("boxes", TN_FLOAT32, (tn_shape){3, {1, 2, 4}}, (float[]){0, 0, 2, 2, 0, 0, 2, 3});
    add_weights("scores", TN_FLOAT32, (tn_shape){3, {1, 1, 2}}, (float[]){0.6F, 0.9F});
    assert_gives(tn_add_nms(net, fresh(), "boxes", "scores", 5, 0.5F, 0.1F), 0, 0, 1);
}

static void movement(void **state) {
    (void)state;
    assert_ok(tn_add_shape(net, "shape", "x"));
    assert_ok(tn_add_reshape(net, "square", "image", "shape"));
    assert_gives(tn_add_transpose(net, fresh(), "square", (int64_t[]){1, 0}, 2), 1, 3, 2, 4);
    assert_ok(tn_add_squeeze(net, "plane", "image", 3));
    assert_gives(tn_add_concatenation(net, fresh(), (const char *[]){"plane", "x"}, 2, 1), 1, 2, 1,
                 -2, 3, 4, 3, 4);
    assert_gives(tn_add_slice(net, fresh(), "x", "ones", "shape", NULL, NULL), 4);
    assert_gives(tn_add_padding(net, fresh(), "row", "counts", TN_OUTSIDE_WRAP, NULL), -4, 2, -4, 2,
                 -4);
    assert_gives(tn_add_padding(net, fresh(), "row", "ones", TN_OUTSIDE_FILL, "half"), 0.5F, 2, -4,
                 0.5F);
    assert_gives(tn_add_gather(net, fresh(), "x", "pairs", TN_INDEX_SLICES, 1), -2, 1, 4, 3);
    assert_gives(tn_add_gather(net, fresh(), "x", "pairs", TN_INDEX_ELEMENTS, 0), 3, -2);
    assert_gives(tn_add_gather(net, fresh(), "x", "pairs", TN_INDEX_TUPLES, 0), 3);
    assert_gives(tn_add_scatter(net, fresh(), "x", "pairs", "bias", TN_INDEX_TUPLES, 0), 1, -2, 10,
                 4);
    assert_gives(tn_add_resize(net, fresh(), "row", NULL, "three", TN_INTERPOLATE_LINEAR,
                               TN_RESIZE_ALIGN_CORNERS),
                 2, -1, -4);
    assert_gives(tn_add_grid_sample(net, fresh(), "image", "image", TN_INTERPOLATE_NEAREST,
                                    TN_OUTSIDE_CLAMP, true),
                 4, 4);
    assert_gives(tn_add_reverse_sequence(net, fresh(), "x", "counts", false), 1, -2, 4, 3);
    assert_gives(tn_add_one_hot(net, fresh(), "counts", "three", "row", -1), 2, -4, 2, 2, 2, -4);
    assert_gives(tn_add_fill(net, fresh(), "half", "counts"), 0.5F, 0.5F);
    assert_gives(tn_add_range(net, fresh(), "half", "bias", "bias"), 0.5F);
    assert_gives(tn_add_non_zero(net, fresh(), "pairs"), 0, 0);
}

static tn_network *subgraph_of(const char *const *inputs, size_t count) {
    tn_network *subgraph = NULL;
    assert_ok(tn_network_create_subgraph(net, &subgraph));
    for (size_t i = 0; i < count; i++)
        assert_ok(tn_network_add_input(
            subgraph, &(tn_tensor_info){sizeof(tn_tensor_info), .name = inputs[i]}));
    return subgraph;
}

static void control_flow(void **state) {
    (void)state;
    tn_network *body = subgraph_of((const char *[]){"number", "goes_on", "carried"}, 3);
    assert_ok(tn_add_elementwise(body, "next", "carried", "half", TN_ELEMENTWISE_PRODUCT));
    assert_ok(tn_network_mark_output(body, "goes_on"));
    assert_ok(tn_network_mark_output(body, "next"));
    assert_gives(tn_add_loop(net, (const char *[]){fresh()}, 1,
                             (const char *[]){"three", NULL, "row"}, 3, body),
                 0.25F, -0.5F);
    assert_fails(tn_add_identity(body, "late", "x"), TN_INVALID_STATE, "belongs to a node");
    assert_fails(tn_add_identity(net, "leak", "next"), TN_INVALID_ARGUMENT, "no tensor 'next'");

    tn_network *branches[] = {subgraph_of(NULL, 0), subgraph_of(NULL, 0)};
    for (int i = 0; i < 2; i++) {
        assert_ok(tn_add_unary(branches[i], "result", "row", i ? TN_UNARY_ABS : TN_UNARY_NEG));
        assert_ok(tn_network_mark_output(branches[i], "result"));
    }
    assert_fails(tn_add_if(net, (const char *[]){"z"}, 1, "yes", branches[0], body),
                 TN_INVALID_ARGUMENT, "else_branch");
    assert_gives(tn_add_if(net, (const char *[]){fresh()}, 1, "yes", branches[0], branches[1]), -2,
                 4);
    tn_network_destroy(body);
    tn_network_destroy(branches[0]);
    tn_network_destroy(branches[1]);
}

static void shapes_are_inferred(void **state) {
    (void)state;
    tn_tensor_info info = {sizeof info, TN_FLOAT32, "input", {2, {-1, 2}}, .dim_names = {"batch"}};
    assert_ok(tn_network_add_input(net, &info));
    assert_ok(tn_add_concatenation(net, "wide", (const char *[]){"input", "input"}, 2, 1));
    assert_ok(tn_network_tensor(net, "wide", &info));
    assert_true(info.dtype == TN_FLOAT32 && info.shape.rank == 2);
    assert_true(info.shape.dims[0] == -1 && info.shape.dims[1] == 4);

    assert_ok(tn_add_matrix_multiply(net, "misfit", "wide", false, "x", false));
    assert_fails(tn_network_mark_output(net, "misfit"), TN_INVALID_MODEL, "node 'misfit' (MatMul)");
}

static void wrong_calls_are_refused(void **state) {
    (void)state;
    assert_fails(tn_add_identity(NULL, "y", "x"), TN_INVALID_ARGUMENT, "network is null");
    assert_fails(tn_add_identity(net, NULL, "x"), TN_INVALID_ARGUMENT, "needs a name");
    assert_fails(tn_add_identity(net, "row", "x"), TN_INVALID_ARGUMENT, "'row' already");
    assert_fails(tn_add_identity(net, "y", NULL), TN_INVALID_ARGUMENT, "input 0 is null");
    assert_fails(tn_add_unary(net, "y", "x", 99), TN_INVALID_ARGUMENT, "unary function 99");
    assert_fails(tn_add_top_k(net, "y", "y", "x", 1, 0, true), TN_INVALID_ARGUMENT, "'y' already");
    assert_ok(tn_add_identity(net, "y", "x")); // none of the above has taken the name
    assert_fails(tn_network_mark_output(net, "z"), TN_INVALID_ARGUMENT, "no tensor 'z'");
    assert_fails(tn_network_add_weights(net, &(tn_host_tensor){"w", TN_FLOAT32, {1, {-1}}, ""}),
                 TN_INVALID_ARGUMENT, "shape");

    tn_network *old = NULL;
    assert_fails(tn_network_create(6, &old), TN_UNSUPPORTED, "opset 6");
    assert_ok(tn_network_create(11, &old));
    assert_fails(tn_add_identity(old, "y", "x"), TN_INVALID_STATE, "opset 20");
    tn_network_destroy(old);
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(windows),
        TEST(products),
        TEST(activations),
        TEST(functions),
        TEST(reductions),
        TEST(movement),
        TEST(control_flow),
        TEST(shapes_are_inferred),
        TEST(wrong_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
