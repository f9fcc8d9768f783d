// Convolution, matmul and attention against their references, over sizes around every tile's.
#include <math.h>

#include "base/checked.h"
#include "support/product_sketch.h"

static tn_value *as_channels_last(tn_graph *graph, tn_value *y) {
    int order[TN_MAX_RANK] = {0};
    for (int axis = 1; axis < y->type.rank; axis++) order[axis] = axis + 1;
    order[y->type.rank - 1] = 1;
    return tn_transpose(graph, y, order);
}

static tn_value *convolve(tn_sketch *sketch, tn_value *x, tn_test_filter f) {
    tn_value *y =
        tn_sketch_convolve_with(sketch, x, tn_sketch_weights_for(sketch, x, &f), NULL, &f);
    return tn_sketch_epilogue(sketch, y, 1);
}

static tn_value *any_conv(tn_sketch *sketch) {
    tn_test_filter f = tn_sketch_any_filter(sketch);
    f.variable = DRAW(0, 4) == 0;
    f.transposed = DRAW(0, 3) == 0;
    const int spatial = (int)PICK(1, 2, 2, 2, 3);
    const int64_t most = (spatial == 1 ? 90 : spatial == 2 ? 12 : 3) / (f.transposed ? 2 : 1);
    if (spatial == 3 || f.transposed) f.dilation = TN_MIN(f.dilation, 2);
    const int64_t channels = f.groups * (f.transposed ? DRAW(1, 8) : DRAW(5, 30));
    return as_channels_last(
        sketch->graph, convolve(sketch, tn_sketch_image(sketch, channels, spatial, 1, most), f));
}

static tn_value *deep_conv(tn_sketch *sketch) {
    tn_test_filter f = tn_sketch_any_filter(sketch);
    f.groups = f.dilation = 1;
    f.variable = DRAW(0, 2) == 0;
    const int64_t channels = f.size == 3 ? DRAW(100, 200) : DRAW(760, 1600);
    return convolve(sketch, tn_sketch_image(sketch, channels, 2, 2, 4), f);
}

// Nearly all of the window lies in padding.
static tn_value *vast_window(tn_sketch *sketch) {
    const int64_t far = INT64_C(1) << 30;
    const tn_dim padding = tn_dim_in(sketch->graph, far);
    const tn_dim side = tn_dim_in(sketch->graph, 5);
    const tn_conv_attrs attrs = {{{3, 3}, {1, 1}, {far, far}}, .groups = PICK(1, 8)};
    const tn_window_extent extent = {{padding, padding}, {padding, padding}, {side, side}};
    tn_value *w = tn_sketch_weights(sketch, TN_LENGTHS(8, 8 / attrs.groups, 3, 3));
    return tn_conv(sketch->graph, tn_sketch_input(sketch, TN_LENGTHS(1, 8, 5, 5)), w, NULL, &attrs,
                   &extent);
}

static tn_value *stem(tn_sketch *sketch) {
    tn_test_filter f = tn_sketch_any_filter(sketch);
    f.groups = 1;
    f.transposed = DRAW(0, 9) == 0;
    const int64_t spatial = PICK(1, 2, 2, 2, 3);
    f.size = spatial == 3 ? 2 : PICK(1, 3, 3, 7);
    f.dilation = PICK(1, 1, 2);
    int64_t lengths[TN_MAX_RANK] = {DRAW(1, 2)};
    lengths[1] = DRAW(1, 4);
    for (int axis = 0; axis < spatial; axis++)
        lengths[2 + axis] = DRAW(1, spatial == 1 ? 400 : spatial == 2 ? 20 : 5);
    return convolve(sketch, tn_sketch_strided_input(sketch, lengths), f);
}

static tn_value *three_by_three(tn_sketch *sketch) {
    const tn_test_filter f = {DRAW(24, 72), .size = 3, .stride = 1, .dilation = 1, .groups = 1};
    const int64_t most = PICK(6, 6, 12, 22);
    const int64_t channels = DRAW(24, 50);
    return as_channels_last(
        sketch->graph, convolve(sketch, tn_sketch_image(sketch, channels, 2, most / 2, most), f));
}

static tn_value *inverted_residual(tn_sketch *sketch) {
    const int64_t channels = DRAW(0, 9) ? tn_sketch_some_channels(sketch) : 300;
    const bool expands = DRAW(0, 1);
    tn_test_filter pointwise = {channels, 1, 1, 1, .groups = 1, .unpadded = true};
    tn_test_filter depthwise = {channels, .size = PICK(2, 3, 3, 3, 5, 5, 7), .groups = channels};
    depthwise.stride = PICK(1, 1, 1, 2, 3);
    depthwise.dilation = depthwise.size < 7 ? PICK(1, 1, 2, 2, 3) : 1;

    tn_value *x =
        tn_sketch_image(sketch, expands ? DRAW(5, 24) : channels, 2, DRAW(0, 2) ? 12 : 1, 17);
    if (expands) x = convolve(sketch, x, pointwise);
    x = convolve(sketch, x, depthwise);
    pointwise.channels = DRAW(1, 40);
    return as_channels_last(sketch->graph, DRAW(0, 2) ? convolve(sketch, x, pointwise) : x);
}

// Wide enough for its rows to fall into phases.
static tn_value *dilated_depthwise(tn_sketch *sketch) {
    const int64_t channels = DRAW(5, 70);
    tn_test_filter f = {channels, .size = PICK(2, 3, 5), .stride = 1, .groups = channels};
    f.dilation = PICK(2, 3, 4);
    tn_value *y = convolve(sketch, tn_sketch_image(sketch, channels, 2, 20, 26), f);
    return as_channels_last(sketch->graph, DRAW(0, 1) ? y : tn_unary(sketch->graph, TN_OP_ERF, y));
}

// Has enough pixels for several tasks, which share one table of rows.
static tn_value *long_pointwise(tn_sketch *sketch) {
    const int64_t groups = PICK(1, 2, 3);
    const tn_test_filter f = {groups * DRAW(2, 20), 1, 1, 1, groups, .unpadded = true};
    tn_value *x = tn_sketch_image(sketch, groups * DRAW(5, 12), 2, 18, 25);
    return as_channels_last(sketch->graph, convolve(sketch, x, f));
}

static tn_value *excited_conv(tn_sketch *sketch) {
    const int64_t channels = DRAW(30, 70);
    tn_value *x = tn_sketch_image(sketch, channels, 2, 11, 16);
    tn_value *gates = tn_sketch_input(sketch, TN_LENGTHS(1, channels, 1, 1));
    x = tn_binary(sketch->graph, TN_OP_MUL, tn_unary(sketch->graph, TN_OP_SIGMOID, gates), x);
    return convolve(sketch, x,
                    (tn_test_filter){DRAW(1, 40), 1, 1, 1, .groups = 1, .unpadded = true});
}

static tn_value *matmul(tn_sketch *sketch) {
    const int64_t rows = DRAW(0, 3) ? DRAW(1, 20) : DRAW(50, 110);
    const int64_t depth = DRAW(0, 5) ? DRAW(1, 40) : DRAW(760, 800);
    const int64_t columns = DRAW(0, 4) ? tn_sketch_some_channels(sketch) : DRAW(1, 4);
    const int64_t a_batches = PICK(1, 2);
    const int64_t b_batches = PICK(1, 1, 2);
    const int64_t *a_lengths = TN_LENGTHS(a_batches, 1, rows, depth);
    const int64_t *b_lengths = TN_LENGTHS(1, b_batches, depth, columns);
    const int64_t constant = DRAW(0, 3); // 0: a; 1: neither; else b
    tn_value *a = constant == 0 ? tn_sketch_weights(sketch, a_lengths)
                                : tn_sketch_strided_input(sketch, a_lengths);
    tn_value *b = constant > 1 ? tn_sketch_weights(sketch, b_lengths)
                               : tn_sketch_strided_input(sketch, b_lengths);
    tn_value *y = tn_sketch_epilogue(sketch, tn_matmul(sketch->graph, a, b, NULL), 3);
    return DRAW(0, 3) ? y : tn_swap_axes(sketch->graph, y, 0, 2);
}

// Some keys are masked out altogether, and with them now and then all that a query sees.
static tn_value *attention_mask(tn_sketch *sketch, int64_t queries, int64_t keys) {
    tn_graph *graph = sketch->graph;
    tn_value *mask = tn_sketch_strided_input(sketch, TN_LENGTHS(1, 1, PICK(1, queries), keys));
    tn_value *hidden = tn_binary_with(graph, TN_OP_LESS, mask, 0);
    return tn_select(graph, hidden, tn_number(graph, TN_FLOAT32, -INFINITY), mask);
}

static tn_value *attention(tn_sketch *sketch) {
    const int64_t queries = DRAW(0, 5) ? DRAW(1, 15) : DRAW(133, 140);
    const int64_t keys = DRAW(0, 3) ? DRAW(1, 40) : DRAW(257, 300);
    const int64_t depth = DRAW(1, 20);
    const int64_t groups = DRAW(1, 2);
    const int64_t batch = queries * keys > 1000 ? 1 : 2;
    const int64_t heads = groups * DRAW(1, 2);
    tn_value *q = tn_sketch_strided_input(sketch, TN_LENGTHS(batch, heads, queries, depth));
    tn_value *k = tn_sketch_strided_input(sketch, TN_LENGTHS(batch, groups, keys, depth));
    tn_value *v = tn_sketch_input(sketch, TN_LENGTHS(batch, groups, keys, DRAW(1, 35)));
    tn_value *mask = DRAW(0, 1) ? attention_mask(sketch, queries, keys) : NULL;
    const tn_attention_attrs attrs = {.scale = 0.4F, .causal = (int32_t)DRAW(0, 1)};
    const tn_dim offset = tn_dim_in(sketch->graph, PICK(0, keys - queries));
    return tn_swap_axes(sketch->graph, tn_attention(sketch->graph, q, k, v, mask, &attrs, offset),
                        1, 2);
}

CHECK(any_conv, 80, 1e-5, "conv")
CHECK(deep_conv, 12, 2e-5, "conv")
CHECK(vast_window, 4, 1e-5, "conv")
CHECK(stem, 40, 1e-5, "staged_conv")
CHECK(three_by_three, 24, 5e-5, "winograd 2x2,winograd 4x4")
CHECK(inverted_residual, 70, 2e-5,
      "depthwise,depthwise with expand,depthwise with project,depthwise with expand and project")
CHECK(dilated_depthwise, 8, 1e-5, "depthwise")
CHECK(long_pointwise, 6, 1e-5, "conv")
CHECK(excited_conv, 8, 1e-5, "staged_conv with map")
CHECK(matmul, 70, 1e-5, "matmul")
CHECK(attention, 40, 1e-5, "attention")

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_any_conv),          cmocka_unit_test(test_deep_conv),
        cmocka_unit_test(test_vast_window),       cmocka_unit_test(test_stem),
        cmocka_unit_test(test_three_by_three),    cmocka_unit_test(test_inverted_residual),
        cmocka_unit_test(test_dilated_depthwise), cmocka_unit_test(test_long_pointwise),
        cmocka_unit_test(test_excited_conv),      cmocka_unit_test(test_matmul),
        cmocka_unit_test(test_attention),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
