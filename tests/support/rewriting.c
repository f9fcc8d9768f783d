#include "support/rewriting.h"

#include <math.h>

#include "rewrite/layout_advice.h"
#include "support/interpreter.h"

enum { MOST_OUTPUTS = 8 };

#define PRODUCTS_AND_NORMS (1U << TN_CONV | 1U << TN_MATMUL | 1U << TN_NORMALISE)

const tn_rewrite_options tn_test_like_cpu = {.target = {PRODUCTS_AND_NORMS, .stem_channels = 4}};
const tn_rewrite_options tn_test_like_gpu = {
    .target = {PRODUCTS_AND_NORMS | 1U << TN_POOL | 1U << TN_REDUCE | 1U << TN_RESIZE,
               .stem_channels = 4, .conv_writes_any_layout = true, .stores_halves = true,
               .prefers_few_steps = true}};

static tn_type type_of(tn_graph *graph, const int64_t *lengths) {
    tn_type type = {.dtype = TN_FLOAT32};
    for (; *lengths; lengths++)
        type.dims[type.rank++] =
            *lengths > 0 ? tn_dim_in(graph, *lengths)
                         : tn_dim_symbol(&graph->module->dims, "n", 0, -*lengths, TN_DIM_LIMIT);
    return type;
}

tn_value *tn_sketch_input(tn_sketch *sketch, const int64_t *lengths) {
    const tn_type type = type_of(sketch->graph, lengths);
    return tn_graph_add_input(sketch->graph, "x", &type);
}

tn_value *tn_sketch_weights(tn_sketch *sketch, const int64_t *lengths) {
    const tn_type type = type_of(sketch->graph, lengths);
    void *data = NULL;
    tn_value *weights = tn_new_constant(sketch->graph, &type, &data);
    for (int64_t i = 0; data && i < tn_type_typical_count(&type); i++)
        ((float *)data)[i] = (float)tn_test_uniform(&sketch->random, -0.4, 0.4);
    return weights;
}

void tn_sketch_output(tn_sketch *sketch, tn_value *value) {
    const tn_node *exit = sketch->graph->exit;
    tn_value *outputs[MOST_OUTPUTS];
    assert_true(exit->input_count < MOST_OUTPUTS);
    for (size_t i = 0; i < exit->input_count; i++) outputs[i] = exit->inputs[i];
    outputs[exit->input_count] = value;
    tn_graph_set_outputs(sketch->graph, outputs, NULL, exit->input_count + 1);
}

tn_value *tn_sketch_conv(tn_sketch *sketch, tn_value *x, int64_t channels, int64_t size,
                         int64_t padding) {
    tn_graph *graph = sketch->graph;
    tn_window_extent extent = {{NULL}, {NULL}, {NULL}};
    for (int i = 0; i < 2; i++) {
        extent.before[i] = extent.after[i] = tn_dim_in(graph, padding);
        extent.lengths[i] = tn_dim_plus(x->type.dims[2 + i], 2 * padding - size + 1);
    }
    tn_value *w =
        tn_sketch_weights(sketch, TN_LENGTHS(channels, x->type.dims[1]->typical, size, size));
    const tn_conv_attrs attrs = {{{size, size}, {1, 1}, {1, 1}}, .groups = 1};
    tn_value *y = tn_conv(graph, x, w, NULL, &attrs, &extent);
    return tn_binary(graph, TN_OP_ADD, y, tn_sketch_weights(sketch, TN_LENGTHS(channels, 1, 1)));
}

tn_module *tn_sketch_build(tn_sketch_function function, uint64_t seed) {
    tn_module *module = NULL;
    assert_ok(tn_module_create(&module));
    tn_sketch sketch = {module->main, seed};
    tn_sketch_output(&sketch, function(&sketch));
    assert_ok(tn_graph_verify(module->main));
    return module;
}

static void check_promises(const tn_graph *graph, const tn_target *target) {
    TN_EACH_NODE (node, graph) {
        for (size_t i = 0; i < tn_factor_count(node); i++) {
            const tn_value *x = node->inputs[i];
            if (x->constant) continue;
            const tn_strides strides = tn_strides_of(x);
            assert_true(tn_meets_demand(tn_input_demand(target, node, i), &x->type, &strides));
            if (!node->inputs[0]->constant)
                assert_int_equal(x->type.dtype, node->inputs[0]->type.dtype);
        }
        const tn_value *y = node->outputs[0];
        const tn_strides strides = tn_strides_of(y);
        assert_true(tn_meets_demand(tn_output_demand(target, node), &y->type, &strides));
    }
}

static bool agree(const tn_tensor *got, const tn_tensor *wanted, double tolerance) {
    double scale = 1;
    TN_EACH_INDEX (index, wanted->rank, wanted->dims)
        scale = fmax(scale, fabs(tn_tensor_get(wanted, index).f));
    assert_int_equal(got->rank, wanted->rank);
    assert_memory_equal(got->dims, wanted->dims, sizeof got->dims);
    TN_EACH_INDEX (index, wanted->rank, wanted->dims)
        if (!(fabs(tn_tensor_get(got, index).f - tn_tensor_get(wanted, index).f) <=
              tolerance * scale))
            return false;
    return true;
}

static void fail_with_graphs(const tn_graph *before, const tn_graph *after, uint64_t seed) {
    tn_buffer text = {0};
    tn_graph_print(before, &text);
    tn_buffer_printf(&text, "gives other outputs once rewritten as\n");
    tn_graph_print(after, &text);
    for (size_t at = 0; at < text.size; at += 512) print_error("%.512s", text.data + at);
    tn_buffer_release(&text);
    fail_msg("with seed %d", (int)seed);
}

tn_module *tn_test_rewrite(tn_sketch_function sketch, uint64_t seed,
                           const tn_rewrite_options *options) {
    tn_module *plain = tn_sketch_build(sketch, seed);
    tn_module *rewritten = tn_sketch_build(sketch, seed);
    assert_ok(tn_rewrite(rewritten, options));
    check_promises(rewritten->main, &options->target);

    tn_tensor wanted[MOST_OUTPUTS];
    tn_tensor got[MOST_OUTPUTS];
    tn_test_interpret(plain->main, seed, wanted);
    tn_test_interpret(rewritten->main, seed, got);
    const double tolerance = options->precision || options->outputs ? 3e-2 : 1e-4;
    for (size_t i = 0; i < plain->main->exit->input_count; i++)
        if (!agree(&got[i], &wanted[i], tolerance))
            fail_with_graphs(plain->main, rewritten->main, seed);
    tn_module_destroy(plain);
    return rewritten;
}

void tn_test_check_steps(tn_sketch_function sketch, const tn_rewrite_options *options,
                         const char *steps) {
    tn_module *module = tn_test_rewrite(sketch, 1, options);
    tn_buffer found = {0};
    TN_EACH_NODE (node, module->main)
        if (!tn_is_alias(node) && node->operation.primitive != TN_CONCAT)
            tn_buffer_printf(&found, "%s%s", found.size ? " " : "",
                             tn_primitive_of(node->operation.primitive)->name);
    assert_string_equal(tn_buffer_text(&found), steps);
    tn_buffer_release(&found);
    tn_module_destroy(module);
}
