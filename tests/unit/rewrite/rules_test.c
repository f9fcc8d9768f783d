// Each rule leaves the steps that it should, and the same outputs.
#include <math.h>

#include "support/rewriting.h"

static tn_value *image(tn_sketch *sketch) {
    return tn_sketch_input(sketch, TN_LENGTHS(-2, 3, 5, 6));
}

static tn_value *silu(tn_graph *graph, tn_value *x) {
    return tn_binary(graph, TN_OP_MUL, x, tn_unary(graph, TN_OP_SIGMOID, x));
}

static tn_value *global_mean(tn_graph *graph, tn_value *x) {
    return tn_reduce(graph, x, &(tn_reduce_attrs){TN_COMBINE_MEAN, .axes = 0xc});
}

static tn_value *batch_norm_and_residual(tn_sketch *sketch) {
    tn_graph *graph = sketch->graph;
    tn_value *skip = silu(graph, tn_sketch_conv(sketch, image(sketch), 8, 3, 1));
    tn_value *y = tn_sketch_conv(sketch, skip, 8, 3, 1);
    y = tn_binary(graph, TN_OP_SUB, y, tn_sketch_weights(sketch, TN_LENGTHS(8, 1, 1)));
    y = tn_binary(graph, TN_OP_MUL, y, tn_sketch_weights(sketch, TN_LENGTHS(8, 1, 1)));
    y = tn_binary(graph, TN_OP_ADD, y, tn_sketch_weights(sketch, TN_LENGTHS(8, 1, 1)));
    return global_mean(graph,
                       tn_binary_with(graph, TN_OP_MAX, tn_binary(graph, TN_OP_ADD, y, skip), 0));
}

static void assert_expression(const tn_node *node, const char *wanted) {
    tn_buffer text = {0};
    tn_expr_print(&node->operation.expr, &text);
    assert_string_equal(tn_buffer_text(&text), wanted);
    tn_buffer_release(&text);
}

static void a_block_becomes_convs_with_epilogues(void **state) {
    (void)state;
    assert_steps(batch_norm_and_residual, &tn_test_like_cpu, "conv conv reduce");
    tn_module *module = tn_test_rewrite(batch_norm_and_residual, 1, &tn_test_like_cpu);
    assert_expression(module->main->first, "t2 = add(result, input2); silu(t2)");
    assert_expression(module->main->first->next,
                      "t2 = add(result, input2); t4 = add(t2, input3); max(t4, 0)");
    tn_module_destroy(module);
}

static tn_value *clamp(tn_graph *graph, tn_value *x, double high) {
    return tn_binary_with(graph, TN_OP_MIN, tn_binary_with(graph, TN_OP_MAX, x, 0), high);
}

static tn_value *hard_swish_up_to(tn_sketch *sketch, double high) {
    tn_graph *graph = sketch->graph;
    tn_value *x = image(sketch);
    tn_value *gate = clamp(graph, tn_binary_with(graph, TN_OP_ADD, x, 3), high);
    return tn_binary_with(graph, TN_OP_DIV, tn_binary(graph, TN_OP_MUL, x, gate), 6);
}

static tn_value *hard_swish(tn_sketch *sketch) {
    return hard_swish_up_to(sketch, 6);
}

static tn_value *almost_hard_swish(tn_sketch *sketch) {
    return hard_swish_up_to(sketch, 6.001);
}

static tn_value *gelu(tn_sketch *sketch) {
    tn_graph *graph = sketch->graph;
    tn_value *x = image(sketch);
    tn_value *gate = tn_unary(graph, TN_OP_ERF, tn_binary_with(graph, TN_OP_DIV, x, M_SQRT2));
    gate = tn_binary_with(graph, TN_OP_ADD, gate, 1);
    return tn_binary_with(graph, TN_OP_MUL, tn_binary(graph, TN_OP_MUL, x, gate), 0.5);
}

static tn_value *gelu_tanh(tn_sketch *sketch) {
    tn_graph *graph = sketch->graph;
    tn_value *x = image(sketch);
    tn_value *half = tn_binary_with(graph, TN_OP_MUL, x, 0.5);
    tn_value *cube = tn_binary_with(graph, TN_OP_POW, x, 3);
    tn_value *inner =
        tn_binary(graph, TN_OP_ADD, x, tn_binary_with(graph, TN_OP_MUL, cube, 0.044715));
    inner = tn_unary(graph, TN_OP_TANH, tn_binary_with(graph, TN_OP_MUL, inner, sqrt(M_2_PI)));
    return tn_binary(graph, TN_OP_MUL, half, tn_binary_with(graph, TN_OP_ADD, inner, 1));
}

static void activations_are_named_however_spelt(void **state) {
    (void)state;
    const struct {
        tn_sketch_function sketch;
        const char *wanted;
    } cases[] = {
        {hard_swish, "hard_swish(input0)"},
        {gelu, "gelu(input0)"},
        {gelu_tanh, "gelu_tanh(input0)"},
        {almost_hard_swish, "t2 = add(input0, 3); t4 = max(t2, 0); t6 = min(t4, 6.001); "
                            "t7 = mul(input0, t6); div(t7, 6)"},
    };
    for (size_t i = 0; i < TN_COUNT_OF(cases); i++) {
        tn_module *module = tn_test_rewrite(cases[i].sketch, 1, &tn_test_like_cpu);
        assert_expression(module->main->first, cases[i].wanted);
        tn_module_destroy(module);
    }
}

static tn_value *split_and_join(tn_sketch *sketch) {
    tn_graph *graph = sketch->graph;
    tn_value *y = silu(graph, tn_sketch_conv(sketch, image(sketch), 16, 1, 0));
    const tn_dim half = tn_dim_in(graph, 8);
    tn_value *parts[3] = {tn_slice(graph, y, 1, tn_dim_in(graph, 0), half, 1),
                          tn_slice(graph, y, 1, half, half, 1)};
    parts[2] = tn_sketch_conv(sketch, parts[1], 8, 3, 1);
    return global_mean(graph, tn_sketch_conv(sketch, tn_concat(graph, parts, 3, 1), 8, 1, 0));
}

static tn_value *detector_head(tn_sketch *sketch) {
    tn_graph *graph = sketch->graph;
    tn_value *x = image(sketch);
    tn_value *parts[2];
    for (int i = 0; i < 2; i++) {
        tn_value *y = tn_sketch_conv(sketch, x, 5, 1 + 2 * i, 0);
        const tn_dim dims[] = {y->type.dims[0], y->type.dims[1],
                               tn_type_span(graph, &y->type, 2, 4)};
        parts[i] = tn_reshape(graph, y, 3, dims);
    }
    return tn_unary(graph, TN_OP_SIGMOID, tn_concat(graph, parts, 2, 2));
}

static void concats_move_no_data(void **state) {
    (void)state;
    assert_steps(split_and_join, &tn_test_like_cpu, "conv conv conv reduce");
    assert_steps(detector_head, &tn_test_like_gpu, "conv conv");
    assert_steps(detector_head, &tn_test_like_cpu, "conv map conv map");
}

static tn_value *zero_border(tn_graph *graph, tn_value *x, int axis) {
    tn_type border = x->type;
    border.dims[axis] = tn_dim_in(graph, 1);
    tn_value *zeros = tn_expand(graph, tn_number(graph, TN_FLOAT32, 0), 4, border.dims);
    return tn_concat(graph, (tn_value *[]){x, zeros}, 2, axis);
}

static tn_value *channels_last_model(tn_sketch *sketch) {
    tn_graph *graph = sketch->graph;
    tn_value *y = tn_sketch_input(sketch, TN_LENGTHS(-1, 5, 6, 8));
    for (int layer = 0; layer < 2; layer++) {
        y = zero_border(graph, zero_border(graph, y, 1), 2);
        y = tn_sketch_conv(sketch, tn_transpose(graph, y, (int[]){0, 3, 1, 2}), 8, 3, 0);
        y = clamp(graph, tn_transpose(graph, y, (int[]){0, 2, 3, 1}), 6);
    }
    return y;
}

static void transposes_and_padding_cost_nothing(void **state) {
    (void)state;
    assert_steps(channels_last_model, &tn_test_like_cpu, "conv conv");
}

static tn_value *two_heads(tn_sketch *sketch) {
    tn_graph *graph = sketch->graph;
    tn_value *x = image(sketch);
    tn_value *a = silu(graph, tn_sketch_conv(sketch, x, 8, 3, 1));
    tn_value *b = silu(graph, tn_sketch_conv(sketch, x, 16, 3, 1));
    tn_sketch_output(sketch, global_mean(graph, a));
    return global_mean(graph, b);
}

static void siblings_merge_where_steps_are_dear(void **state) {
    (void)state;
    assert_steps(two_heads, &tn_test_like_gpu, "conv reduce reduce");
    assert_steps(two_heads, &tn_test_like_cpu, "conv conv reduce reduce");
}

static tn_value *upsampled_classifier(tn_sketch *sketch) {
    tn_graph *graph = sketch->graph;
    const tn_dim two = tn_dim_scalar(&graph->module->dims, TN_FLOAT32, (tn_scalar){.f = 2});
    tn_value *y =
        tn_resize(graph, image(sketch), &(tn_resize_attrs){TN_HALF_PIXEL, TN_SAMPLE_LINEAR},
                  (tn_dim[]){tn_dim_in(graph, 10), tn_dim_in(graph, 12)}, (tn_dim[]){two, two});
    return tn_sketch_conv(sketch, y, 2, 1, 0);
}

static tn_value *tiling_transposed_conv(tn_sketch *sketch) {
    tn_graph *graph = sketch->graph;
    const tn_dim zero = tn_dim_in(graph, 0);
    const tn_conv_attrs attrs = {{{2, 3}, {2, 3}, {1, 1}}, 1, true};
    const tn_window_extent extent = {
        {zero, zero}, {zero, zero}, {tn_dim_in(graph, 10), tn_dim_in(graph, 18)}};
    tn_value *x = image(sketch);
    tn_value *y =
        tn_conv(graph, x, tn_sketch_weights(sketch, TN_LENGTHS(3, 4, 2, 3)), NULL, &attrs, &extent);
    return tn_binary(graph, TN_OP_MUL, y, tn_sketch_weights(sketch, TN_LENGTHS(4, 1, 1)));
}

static void convs_work_on_the_smaller_picture(void **state) {
    (void)state;
    assert_steps(upsampled_classifier, &tn_test_like_gpu, "conv resize");
    assert_steps(tiling_transposed_conv, &tn_test_like_cpu, "conv map");
}

static tn_value *layer_norm(tn_sketch *sketch, tn_value *x) {
    tn_graph *graph = sketch->graph;
    const tn_reduce_attrs mean = {TN_COMBINE_MEAN, .axes = 4};
    tn_value *centred = tn_binary(graph, TN_OP_SUB, x, tn_reduce(graph, x, &mean));
    tn_value *variance = tn_reduce(graph, tn_binary_with(graph, TN_OP_POW, centred, 2), &mean);
    tn_value *deviation =
        tn_unary(graph, TN_OP_SQRT, tn_binary_with(graph, TN_OP_ADD, variance, 1e-5));
    tn_value *y = tn_binary(graph, TN_OP_DIV, centred, deviation);
    return tn_binary(graph, TN_OP_MUL, y, tn_sketch_weights(sketch, TN_LENGTHS(16)));
}

static tn_value *linear(tn_sketch *sketch, tn_value *x) {
    tn_value *y = tn_matmul(sketch->graph, x, tn_sketch_weights(sketch, TN_LENGTHS(16, 16)), NULL);
    return tn_binary(sketch->graph, TN_OP_ADD, y, tn_sketch_weights(sketch, TN_LENGTHS(16)));
}

static tn_value *encoder_layer(tn_sketch *sketch) {
    tn_graph *graph = sketch->graph;
    tn_value *x = tn_sketch_input(sketch, TN_LENGTHS(-2, -5, 16));
    const tn_dim *in = x->type.dims;
    tn_value *heads[3];
    for (int i = 0; i < 3; i++) {
        const tn_dim dims[] = {in[0], in[1], tn_dim_in(graph, 2), tn_dim_in(graph, 8)};
        heads[i] = tn_swap_axes(graph, tn_reshape(graph, linear(sketch, x), 4, dims), 1, 2);
    }
    tn_value *scores = tn_matmul(graph, heads[0], tn_swap_axes(graph, heads[1], 2, 3), NULL);
    tn_value *is_past = tn_binary(graph, TN_OP_LESS_EQUAL, tn_iota(graph, in[1], 3, 4),
                                  tn_iota(graph, in[1], 2, 4));
    scores = tn_select(graph, is_past, tn_binary_with(graph, TN_OP_DIV, scores, sqrt(8)),
                       tn_number(graph, TN_FLOAT32, -INFINITY));
    tn_value *weights = tn_normalise(graph, scores, &(tn_normalise_attrs){TN_SOFTMAX, .axes = 8});
    tn_value *y = tn_swap_axes(graph, tn_matmul(graph, weights, heads[2], NULL), 1, 2);
    y = linear(sketch, tn_reshape(graph, y, 3, in));
    return layer_norm(sketch, tn_binary(graph, TN_OP_ADD, y, x));
}

static void a_transformer_layer_is_recognised(void **state) {
    (void)state;
    assert_steps(encoder_layer, &tn_test_like_gpu, "matmul map attention matmul normalise");
}

static void only_activations_between_products_are_narrowed(void **state) {
    (void)state;
    tn_rewrite_options options = tn_test_like_gpu;
    options.precision = TN_FLOAT16;
    tn_module *module = tn_test_rewrite(batch_norm_and_residual, 1, &options);
    assert_int_equal(module->main->first->outputs[0]->type.dtype, TN_FLOAT16);
    assert_int_equal(module->main->first->next->outputs[0]->type.dtype, TN_FLOAT32);
    tn_module_destroy(module);
}

static tn_value *four_convs(tn_sketch *sketch) {
    static const char *const names[] = {"a", "b", "c", "d"};
    tn_value *x = image(sketch);
    for (size_t i = 0; i < TN_COUNT_OF(names); i++) {
        sketch->graph->module->origin = names[i];
        x = tn_sketch_conv(sketch, x, 8, 1, 0);
        x->name = names[i];
    }
    return global_mean(sketch->graph, x);
}

// `wanted` has the bytes in an element of each conv's input and output.
static void assert_widths(const tn_rewrite_options *options, const char *wanted) {
    tn_module *module = tn_test_rewrite(four_convs, 1, options);
    tn_buffer text = {0};
    TN_EACH_NODE (node, module->main)
        if (node->operation.primitive == TN_CONV)
            tn_buffer_printf(&text, "%zu>%zu ", tn_dtype_size(node->inputs[0]->type.dtype),
                             tn_dtype_size(node->outputs[0]->type.dtype));
    assert_string_equal(tn_buffer_text(&text), wanted);
    tn_buffer_release(&text);
    tn_module_destroy(module);
}

static void what_would_overflow_or_is_ruled_so_stays_wide(void **state) {
    (void)state;
    tn_rewrite_options options = tn_test_like_gpu;
    options.precision = TN_FLOAT16;
    assert_widths(&options, "4>2 2>2 2>2 2>4 ");

    tn_table ranges = {0};
    assert_ok(tn_table_put_text(&ranges, "c", &(tn_tensor_range){"c", 1, .peak = 1e5F}));
    options.ranges = &ranges;
    assert_widths(&options, "4>2 2>2 2>4 4>4 ");
    options.ranges = NULL;
    tn_table_release(&ranges);

    options.layer_rules = &(tn_layer_rule){"b", .dtype = TN_FLOAT32};
    options.layer_rule_count = 1;
    assert_widths(&options, "4>4 4>4 2>2 2>4 ");
}

static tn_value *factor_that_is_also_an_index(tn_sketch *sketch) {
    tn_value *x = linear(sketch, tn_sketch_input(sketch, TN_LENGTHS(2, 16)));
    tn_sketch_output(sketch, tn_cast(sketch->graph, x, TN_INT64));
    return linear(sketch, x);
}

static void what_becomes_an_index_is_not_narrowed(void **state) {
    (void)state;
    tn_rewrite_options options = tn_test_like_gpu;
    options.precision = TN_FLOAT16;
    tn_module *module = NULL;
    assert_ok(tn_module_create(&module));
    tn_sketch sketch = {module->main, 1};
    tn_sketch_output(&sketch, factor_that_is_also_an_index(&sketch));
    assert_ok(tn_rewrite(module, &options));
    const tn_node *cast = module->main->exit->inputs[0]->producer;
    assert_int_equal(cast->inputs[0]->type.dtype, TN_FLOAT32);
    tn_module_destroy(module);
}

// Whether a product of weights near 100 takes in a scale that follows it.
static bool folds_scale(double scale) {
    tn_module *module = NULL;
    assert_ok(tn_module_create(&module));
    tn_graph *graph = module->main;
    tn_sketch sketch = {graph, 1};
    tn_value *weights = tn_sketch_weights(&sketch, TN_LENGTHS(16, 16));
    tn_value *y = tn_matmul(graph, tn_sketch_input(&sketch, TN_LENGTHS(2, 16)),
                            tn_binary_with(graph, TN_OP_ADD, weights, 100), NULL);
    tn_sketch_output(&sketch, tn_binary_with(graph, TN_OP_MUL, y, scale));
    assert_ok(tn_rewrite(module, &tn_test_like_cpu));
    const bool folds = graph->first->operation.expr.count == 0;
    tn_module_destroy(module);
    return folds;
}

static void folded_weights_stay_in_the_range_of_fp16(void **state) {
    (void)state;
    assert_true(folds_scale(500));
    assert_true(folds_scale(1e-4));
    assert_false(folds_scale(1000));
    assert_false(folds_scale(1e-8));
}

static void folding_does_not_inflate_a_model(void **state) {
    (void)state;
    tn_module *module = NULL;
    assert_ok(tn_module_create(&module));
    tn_sketch sketch = {module->main, 1};
    tn_value *column = tn_sketch_weights(&sketch, TN_LENGTHS(50000, 1));
    tn_value *row = tn_sketch_weights(&sketch, TN_LENGTHS(50000));
    tn_sketch_output(&sketch, tn_binary(module->main, TN_OP_ADD, column, row));
    assert_ok(tn_rewrite(module, &tn_test_like_cpu));
    assert_int_equal(module->main->first->operation.primitive, TN_MAP);
    assert_int_equal(module->main->first->input_count, 2);
    tn_module_destroy(module);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_becomes_convs_with_epilogues),
        cmocka_unit_test(activations_are_named_however_spelt),
        cmocka_unit_test(concats_move_no_data),
        cmocka_unit_test(transposes_and_padding_cost_nothing),
        cmocka_unit_test(siblings_merge_where_steps_are_dear),
        cmocka_unit_test(convs_work_on_the_smaller_picture),
        cmocka_unit_test(a_transformer_layer_is_recognised),
        cmocka_unit_test(only_activations_between_products_are_narrowed),
        cmocka_unit_test(what_would_overflow_or_is_ruled_so_stays_wide),
        cmocka_unit_test(what_becomes_an_index_is_not_narrowed),
        cmocka_unit_test(folded_weights_stay_in_the_range_of_fp16),
        cmocka_unit_test(folding_does_not_inflate_a_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
