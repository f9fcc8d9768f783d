// The CUDA kernels for convolution and matmul, over odd shapes, pitches and types.
#include "rewrite/quantisation.h"
#include "support/cuda_kernels.h"

#define COUNT(array) ((int)TN_COUNT_OF(array))

// The type of the inputs of the suite that is running.
static tn_dtype dtype;
// Whether its 8-bit products are as in a quantised model: with constant zero points, and scaled.
static bool is_quantised;

static tn_value *constant(tn_sketch *sketch, tn_dtype type, const int64_t *lengths) {
    tn_value *weights = tn_sketch_weights(sketch, lengths);
    if (tn_dtype_is_float(type)) return tn_cast(sketch->graph, weights, type);
    void *data = NULL;
    const tn_type shape = tn_type_with_dtype(&weights->type, type);
    weights = tn_new_constant(sketch->graph, &shape, &data);
    for (int64_t i = 0; data && i < tn_type_typical_count(&shape); i++) {
        const tn_scalar number = {.i = tn_test_integer(&sketch->random, -128, 127)};
        tn_scalar_store((char *)data + (size_t)i * tn_dtype_size(type), type,
                        tn_scalar_cast(number, TN_INT64, type));
    }
    return weights;
}

// A bias along `axis`, then by turns a residual with ReLU, SiLU, or nothing.
static tn_value *finish(tn_sketch *sketch, tn_value *y, int axis, int number) {
    tn_graph *graph = sketch->graph;
    if (!tn_dtype_is_float(y->type.dtype) || !tn_dim_is_constant(y->type.dims[axis])) return y;
    int64_t lengths[TN_MAX_RANK + 1] = {y->type.dims[axis]->low};
    for (int i = axis + 1; i < y->type.rank; i++) lengths[i - axis] = 1;
    y = tn_binary(graph, TN_OP_ADD, y, constant(sketch, y->type.dtype, lengths));
    if (number % 3 == 1) return tn_unary(graph, TN_OP_SILU, y);
    if (number % 3 == 2 || !tn_type_is_static(&y->type)) return y;

    tn_type turned = y->type;
    turned.dims[axis] = y->type.dims[y->type.rank - 1];
    turned.dims[y->type.rank - 1] = y->type.dims[axis];
    tn_value *residual = tn_graph_add_input(graph, "residual", &turned);
    y = tn_binary(graph, TN_OP_ADD, y, tn_swap_axes(graph, residual, axis, y->type.rank - 1));
    return tn_binary_with(graph, TN_OP_MAX, y, 0);
}

// Scales each channel of sums to about 1.
static tn_value *scale_sums(tn_sketch *sketch, tn_value *sums, int axis) {
    tn_graph *graph = sketch->graph;
    int64_t lengths[TN_MAX_RANK + 1] = {sums->type.dims[axis]->low};
    for (int i = axis + 1; i < sums->type.rank; i++) lengths[i - axis] = 1;
    tn_value *scales = tn_binary_with(graph, TN_OP_MUL, tn_sketch_weights(sketch, lengths), 3e-5);
    return tn_binary(graph, TN_OP_MUL, tn_cast(graph, sums, TN_FLOAT32), scales);
}

static tn_value *requantise(tn_sketch *sketch, tn_value *y, int number) {
    static const tn_grid grids[] = {{TN_UINT8, (double)0.011F, 0},
                                    {TN_UINT8, (double)0.013F, 22},
                                    {TN_INT8, (double)0.017F, -3},
                                    {TN_INT8, (double)0.019F, 0}};
    return is_quantised ? tn_quantise(sketch->graph, y, &PICK(grids, number)) : y;
}

// ---- Convolutions ----

typedef struct convolution {
    int64_t input[6]; // channels last; a negative length is dynamic
    int64_t columns, size[3];
    int64_t stride, dilation, before, after, groups; // but for the padding, 0 is 1
    int64_t skipped;                                 // channels of the input that are sliced off
    bool transposed, is_planar, is_concatenated, has_variable_weights;
    bool is_centred; // a quantised input's zero point is 0
} convolution;

static tn_value *move_channels(tn_sketch *sketch, tn_value *x, bool to_last) {
    const int last = x->type.rank - 1;
    int order[TN_MAX_RANK] = {0};
    for (int i = 1; i <= last; i++) order[i] = to_last ? i % last + 1 : (i + last - 2) % last + 1;
    return tn_transpose(sketch->graph, x, order);
}

static tn_value *convolve(tn_sketch *sketch, const convolution *c, tn_value *x, int number) {
    tn_graph *graph = sketch->graph;
    const int64_t channels = x->type.dims[1]->low, groups = c->groups ? c->groups : 1;
    const int64_t stride = c->stride ? c->stride : 1, dilation = c->dilation ? c->dilation : 1;
    tn_conv_attrs attrs = {.groups = groups, .transposed = c->transposed};
    tn_window_extent extent = {{NULL}, {NULL}, {NULL}};
    int64_t lengths[6] = {c->transposed ? channels : c->columns,
                          (c->transposed ? c->columns : channels) / groups};
    for (int i = 0; i < x->type.rank - 2; i++) {
        const int64_t spare = c->before + c->after - (c->size[i] - 1) * dilation - 1;
        const tn_dim length = x->type.dims[2 + i];
        lengths[2 + i] = attrs.window.size[i] = c->size[i];
        attrs.window.stride[i] = stride;
        attrs.window.dilation[i] = dilation;
        extent.before[i] = tn_dim_in(graph, c->before);
        extent.after[i] = tn_dim_in(graph, c->after);
        extent.lengths[i] =
            c->transposed
                ? tn_dim_plus(tn_dim_times(tn_dim_plus(length, -1), stride), -spare)
                : tn_dim_plus(tn_dim_div(tn_dim_plus(length, spare), tn_dim_in(graph, stride)), 1);
    }

    const bool is_byte = tn_dtype_size(x->type.dtype) == 1;
    const tn_dtype type = !is_byte ? x->type.dtype : number % 3 ? TN_INT8 : TN_UINT8;
    tn_value *w = c->has_variable_weights ? tn_sketch_typed_input(sketch, type, lengths)
                                          : constant(sketch, type, lengths);
    if (is_quantised) {
        tn_value *zeros[] = {tn_integer(graph, x->type.dtype, c->is_centred ? 0 : 9 + number),
                             tn_integer(graph, type, 0)};
        return scale_sums(sketch, tn_conv(graph, x, w, zeros, &attrs, &extent), 1);
    }
    if (!is_byte || number % 4 == 3) return tn_conv(graph, x, w, NULL, &attrs, &extent);
    for (int i = !c->transposed; i < x->type.rank; i++) lengths[i] = 1;
    tn_value *zero_points[] = {tn_sketch_typed_input(sketch, x->type.dtype, TN_LENGTHS(1)),
                               constant(sketch, type, lengths)};
    return tn_conv(graph, x, w, zero_points, &attrs, &extent);
}

static tn_value *add_convolution(tn_sketch *sketch, const convolution *c, int number) {
    tn_graph *graph = sketch->graph;
    tn_value *x = tn_sketch_typed_input(sketch, dtype, c->input);
    if (!c->is_planar) x = move_channels(sketch, x, false);
    x = tn_slice(graph, x, 1, tn_dim_in(graph, c->skipped),
                 tn_dim_plus(x->type.dims[1], -c->skipped), 1);
    tn_value *y = finish(sketch, convolve(sketch, c, x, number), 1, number);
    y = requantise(sketch, y, number);
    if (c->is_concatenated)
        y = tn_concat(graph, (tn_value *[]){tn_cast(graph, x, y->type.dtype), y}, 2, 1);
    return number % 5 == 4 ? y : move_channels(sketch, y, true);
}

static const convolution dense[] = {
    {{1, 7, 7, 128}, 72, {3, 3}, .before = 1, .after = 1},
    {{2, 11, 13, 96}, 40, {1, 1}, .skipped = 8, .is_concatenated = true},
    {{3, 17, 9, 32}, 64, {3, 3}, .stride = 2, .before = 1},
    {{1, 12, 10, 37}, 21, {2, 3}, .dilation = 2, .before = 2, .after = 1},
    {{-2, -9, -11, 16}, 80, {3, 3}, .before = 1, .after = 1},
    {{1, 5, 6, 48}, 48, {3, 1}, .groups = 2},
    {{1, 9, 9, 70}, 34, {1, 1}, .stride = 2, .skipped = 2},
    {{1, 5, 4, 24}, 16, {4, 3}, .stride = 2, .before = 1, .groups = 2, .transposed = true},
    {{1, 1, 1, 960}, 120, {1, 1}, .stride = 1},
    {{1, 4, 5, 6, 16}, 24, {3, 2, 3}, .before = 1, .after = 1},
    {{2, 70, 8}, 12, {35}, .before = 17, .after = 17},
    {{2, 6, 19, 72}, 96, {3, 3}, .dilation = 2, .before = 2, .after = 2, .skipped = 8},
};

static tn_value *add_dense(tn_sketch *sketch, int number) {
    return add_convolution(sketch, &dense[number], number);
}

static void half_convolutions_match(void **state) {
    dtype = TN_FLOAT16;
    CHECK(add_dense, COUNT(dense), .level = 3, .wanted = "direct");
}

static void float_convolutions_match(void **state) {
    dtype = TN_FLOAT32;
    CHECK(add_dense, 9, .level = 2, .wanted = "scalar");
}

static void tf32_and_bfloat16_convolutions_match(void **state) {
    dtype = TN_FLOAT32;
    CHECK(add_dense, 4, .level = 2, .allow_tf32 = true, .wanted = "direct");
    dtype = TN_BFLOAT16;
    CHECK(add_dense, 3, .level = 2);
}

static void byte_convolutions_match(void **state) {
    dtype = TN_UINT8;
    CHECK(add_dense, 8, .level = 1, .wanted = "direct");
    dtype = TN_INT8;
    CHECK(add_dense, 4, .level = 1);
}

static const convolution large[] = {
    {{2, 23, 15, 64}, 264, {3, 3}, .before = 1, .after = 1},
    {{3, 19, 21, 72}, 192, {1, 1}, .stride = 1},
    {{3, 37, 30, 32}, 64, {3, 3}, .stride = 2, .before = 1, .after = 1},
    {{-2, 27, 27, 48}, 80, {3, 3}, .before = 1, .after = 1, .skipped = 32},
};

static tn_value *add_large(tn_sketch *sketch, int number) {
    return add_convolution(sketch, &large[number], number);
}

static void convolutions_that_fill_the_gpu_match(void **state) {
    dtype = TN_FLOAT16;
    CHECK(add_large, COUNT(large), .level = 3, .processors = 2, .wanted = "warpgroup");
    dtype = TN_FLOAT32;
    CHECK(add_large, 2, .level = 1, .processors = 2);
}

static const convolution stems[] = {
    {{2, 3, 21, 19}, 64, {7, 7}, .stride = 2, .before = 3, .after = 3, .is_planar = true},
    {{1, 33, 30, 3}, 16, {3, 3}, .stride = 2, .before = 1, .after = 1},
    {{-1, 3, 32, 48}, 40, {16, 16}, .stride = 16, .is_planar = true},
    {{1, 14, 15, 4}, 24, {3, 3}, .before = 1, .after = 1},
};

// The second convolution makes the stem's output an inner value, which may be narrowed.
static tn_value *add_stem(tn_sketch *sketch, int number) {
    tn_value *x =
        tn_sketch_typed_input(sketch, number == 1 ? TN_FLOAT16 : TN_FLOAT32, stems[number].input);
    if (!stems[number].is_planar) x = move_channels(sketch, x, false);
    return tn_sketch_conv(sketch, finish(sketch, convolve(sketch, &stems[number], x, 1), 1, 1), 5,
                          1, 0);
}

static void stems_read_any_input(void **state) {
    CHECK(add_stem, COUNT(stems), .level = 2, .precision = TN_FLOAT16, .wanted = "stem");
    CHECK(add_stem, COUNT(stems), .level = 1, .precision = TN_FLOAT16, .processors = 1);
    CHECK(add_stem, 1, .level = 1);
}

static const convolution depthwise[] = {
    {{2, 9, 11, 24}, 24, {3, 3}, .before = 1, .after = 1, .groups = 24},
    {{1, 15, 14, 40}, 32, {5, 5}, .stride = 2, .before = 1, .after = 2, .groups = 32, .skipped = 8},
    {{-1, -13, -10, 12}, 12, {5, 5}, .dilation = 2, .before = 4, .after = 4, .groups = 12},
    {{1, 12, 13, 7}, 7, {3, 2}, .stride = 2, .dilation = 3, .before = 3, .groups = 7},
    {{2, 40, 10}, 10, {9}, .before = 4, .after = 4, .groups = 10},
};

static tn_value *add_depthwise(tn_sketch *sketch, int number) {
    return add_convolution(sketch, &depthwise[number], number);
}

static void depthwise_convolutions_match(void **state) {
    dtype = TN_FLOAT16;
    CHECK(add_depthwise, COUNT(depthwise), .level = 3, .wanted = "depthwise");
    dtype = TN_FLOAT32;
    CHECK(add_depthwise, 3, .level = 2, .processors = 1);
    dtype = TN_UINT8;
    CHECK(add_depthwise, COUNT(depthwise), .level = 1, .wanted = "depthwise");
}

static const convolution expanded[] = {
    {{2, 9, 11, 24}, 72, {3, 3}, .before = 1, .after = 1, .groups = 72},
    {{-1, 29, 30, 16}, 40, {5, 5}, .stride = 2, .before = 1, .after = 2, .groups = 40},
    {{1, 7, 7, 160}, 96, {5, 5}, .dilation = 2, .before = 4, .after = 4, .groups = 96},
    {{1, 37, 18, 40}, 64, {3, 3}, .stride = 2, .groups = 64},
};

static tn_value *add_expansion(tn_sketch *sketch, int number) {
    const convolution pointwise = {.columns = expanded[number].columns, .size = {1, 1}};
    tn_value *x =
        move_channels(sketch, tn_sketch_typed_input(sketch, dtype, expanded[number].input), false);
    x = finish(sketch, convolve(sketch, &pointwise, x, number), 1, number);
    x = finish(sketch, convolve(sketch, &expanded[number], x, number), 1, number + 1);
    return move_channels(sketch, x, true);
}

static void expansions_match(void **state) {
    dtype = TN_FLOAT16;
    CHECK(add_expansion, COUNT(expanded), .level = 2, .wanted = "expansion");
    CHECK(add_expansion, COUNT(expanded), .level = 1, .processors = 1);
}

// Each is summed with a pointwise convolution of a second input.
static const convolution joined[] = {
    {{2, 21, 18, 80}, 136, {1, 1}, .stride = 2, .is_centred = true},
    {{1, 13, 11, 64}, 64, {1, 1}, .is_centred = true},
    {{-2, 9, 10, 32}, 96, {3, 3}, .before = 1, .after = 1},
};

static tn_value *add_joined(tn_sketch *sketch, int number) {
    tn_graph *graph = sketch->graph;
    const convolution *c = &joined[number];
    const convolution pointwise = {.columns = c->columns, .size = {1, 1}, .is_centred = true};
    tn_value *x = move_channels(sketch, tn_sketch_typed_input(sketch, dtype, c->input), false);
    tn_value *y = finish(sketch, convolve(sketch, c, x, number), 1, 2);
    const tn_dim *dims = y->type.dims;
    const tn_type type = {
        dtype,
        4,
        {dims[0], dims[2], dims[3], tn_dim_in(graph, (is_quantised ? 48 : 40) + 80 * number)}};
    tn_value *other = move_channels(sketch, tn_graph_add_input(graph, "other", &type), false);
    other = convolve(sketch, &pointwise, other, number);
    y = tn_binary(graph, TN_OP_ADD, y, number == 1 ? other : finish(sketch, other, 1, 2));
    y = requantise(sketch, tn_binary_with(graph, TN_OP_MAX, y, 0), number);
    return move_channels(sketch, y, true);
}

static void joined_convolutions_match(void **state) {
    dtype = TN_FLOAT16;
    CHECK(add_joined, COUNT(joined), .level = 2, .wanted = "joined");
    CHECK(add_joined, COUNT(joined), .level = 1, .processors = 1);
}

static const convolution rare[] = {
    {{1, 6, 7, 6}, 4, {3, 2}, .before = 1, .groups = 2, .has_variable_weights = true},
    {{2, 4, 3, 6},
     9,
     {3, 3},
     .stride = 2,
     .groups = 3,
     .transposed = true,
     .has_variable_weights = true},
    {{1, 8, 8, 5}, 10, {3, 3}, .after = 1, .groups = 5},
    {{1, 3, 4, 3, 6}, 6, {2, 2, 2}, .stride = 2, .dilation = 2, .groups = 6, .transposed = true},
    {{1, 9, 9, 32}, 24, {1, 1}, .has_variable_weights = true},
};

static tn_value *add_rare(tn_sketch *sketch, int number) {
    static const tn_dtype types[] = {TN_FLOAT16, TN_FLOAT64, TN_UINT8, TN_FLOAT32};
    dtype = PICK(types, number);
    return add_convolution(sketch, &PICK(rare, number), number);
}

static void rare_convolutions_match(void **state) {
    CHECK(add_rare, 4 * COUNT(rare), .level = 1, .wanted = "general");
}

// ---- Matmuls ----

static const struct {
    int64_t a[5], b[5];
    bool constant_a, constant_b, turned_b;
} matmuls[] = {
    {{197, 192}, {192, 136}, .constant_b = true},
    {{150, 328}, {328, 200}, .constant_b = false},
    {{3, 70, 80}, {3, 104, 80}, .turned_b = true},
    {{2, 1, 33, 45}, {1, 3, 45, 19}, .constant_b = false},
    {{1, 1030}, {250, 1030}, .constant_b = true, .turned_b = true},
    {{-2, -37, 64}, {64, 96}, .constant_b = true},
    {{2, -21, -50}, {2, -50, -30}, .constant_b = false},
    {{24, 40}, {2, 40, 64}, .constant_a = true},
    {{2, 40, 64}, {2, 64, 72}, .constant_b = true},
};

static tn_value *operand(tn_sketch *sketch, const int64_t *lengths, bool is_constant) {
    return is_constant ? constant(sketch, dtype, lengths)
                       : tn_sketch_typed_input(sketch, dtype, lengths);
}

static tn_value *add_matmul(tn_sketch *sketch, int number) {
    tn_value *a = operand(sketch, matmuls[number].a, matmuls[number].constant_a);
    tn_value *b = operand(sketch, matmuls[number].b, matmuls[number].constant_b);
    if (matmuls[number].turned_b)
        b = tn_swap_axes(sketch->graph, b, b->type.rank - 2, b->type.rank - 1);
    if (tn_dtype_size(dtype) > 1) {
        tn_value *y = tn_matmul(sketch->graph, a, b, NULL);
        return finish(sketch, y, y->type.rank - 1, number);
    }
    if (is_quantised) {
        tn_graph *graph = sketch->graph;
        tn_value *zeros[] = {tn_integer(graph, dtype, number), tn_integer(graph, dtype, 0)};
        tn_value *y = tn_matmul(graph, a, b, zeros);
        return requantise(sketch, scale_sums(sketch, y, y->type.rank - 1), number);
    }
    const int64_t rows = number == 1 ? matmuls[number].a[0] : 1;
    tn_value *zero_points[] = {
        tn_sketch_typed_input(sketch, dtype, TN_LENGTHS(rows, 1)),
        constant(sketch, dtype, TN_LENGTHS(b->type.dims[b->type.rank - 1]->low))};
    return tn_matmul(sketch->graph, a, b, zero_points);
}

static void half_matmuls_match(void **state) {
    dtype = TN_FLOAT16;
    CHECK(add_matmul, COUNT(matmuls), .level = 2, .wanted = "staged");
    CHECK(add_matmul, 3, .level = 2, .processors = 1, .wanted = "warpgroup");
    dtype = TN_BFLOAT16;
    CHECK(add_matmul, 3, .level = 1, .processors = 1);
}

static void float_matmuls_match(void **state) {
    dtype = TN_FLOAT32;
    CHECK(add_matmul, COUNT(matmuls), .level = 1, .wanted = "scalar");
    CHECK(add_matmul, 3, .level = 1, .processors = 1);
    CHECK(add_matmul, 4, .level = 1, .allow_tf32 = true, .wanted = "staged");
}

static void other_matmuls_match(void **state) {
    static const tn_dtype types[] = {TN_UINT8, TN_INT8, TN_INT32, TN_INT64, TN_FLOAT64};
    for (size_t i = 0; i < TN_COUNT_OF(types); i++) {
        dtype = types[i];
        CHECK(add_matmul, 5, .level = 1, .wanted = "general");
    }
}

// ---- Quantised models ----

static const convolution quantised[] = {
    {{2, 23, 15, 64}, 272, {3, 3}, .before = 1, .after = 1},
    {{3, 19, 21, 144}, 192, {1, 1}, .is_centred = true},
    {{3, 37, 30, 32}, 64, {3, 3}, .stride = 2, .before = 1, .after = 1},
    {{-2, -27, -25, 48}, 80, {5, 3}, .dilation = 2, .before = 3, .after = 2, .skipped = 32},
    {{2, 1, 2, 256}, 40, {3, 3}, .before = 2, .after = 2},
    {{2, 14, 14, 128}, 128, {3, 3}, .before = 1, .after = 1, .is_centred = true},
    {{1, 9, 8, 34}, 12, {7, 7}, .before = 3, .after = 3, .groups = 2},
};

// The residual is of bytes too.
static tn_value *add_quantised(tn_sketch *sketch, int number) {
    tn_graph *graph = sketch->graph;
    const convolution *c = &quantised[number];
    if (!c->is_centred) return add_convolution(sketch, c, number);
    tn_value *x = move_channels(sketch, tn_sketch_typed_input(sketch, dtype, c->input), false);
    tn_value *y = finish(sketch, convolve(sketch, c, x, number), 1, 2);
    tn_value *residual = tn_sketch_typed_input(
        sketch, dtype, TN_LENGTHS(c->input[0], c->input[1], c->input[2], c->columns));
    residual = tn_dequantise(graph, move_channels(sketch, residual, false),
                             &(tn_grid){dtype, (double)0.007F, 5});
    y = tn_binary_with(graph, TN_OP_MAX, tn_binary(graph, TN_OP_ADD, y, residual), 0);
    return move_channels(sketch, requantise(sketch, y, 0), true);
}

// SiLU is not rounded as the reference rounds it, so the suites that have it excuse a step.
static void quantised_products_match(void **state) {
    is_quantised = true;
    dtype = TN_UINT8;
    CHECK(add_quantised, 4, .level = 3, .processors = 2, .wanted = "patch");
    CHECK(add_quantised, COUNT(quantised), .level = 2, .is_calibrated = true, .wanted = "staged");
    CHECK(add_dense, COUNT(dense), .level = 1, .is_calibrated = true);
    CHECK(add_joined, COUNT(joined), .level = 2, .wanted = "joined");
    CHECK(add_joined, COUNT(joined), .level = 1, .processors = 1);
    dtype = TN_INT8;
    CHECK(add_quantised, 3, .level = 1, .processors = 1, .wanted = "warpgroup");
    CHECK(add_depthwise, 3, .level = 1, .is_calibrated = true, .wanted = "depthwise");
    CHECK(add_matmul, 6, .level = 1, .processors = 2);
}

static int forget_form(void **state) {
    (void)state;
    is_quantised = false;
    return 0;
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_convolutions_match),
        cmocka_unit_test(float_convolutions_match),
        cmocka_unit_test(tf32_and_bfloat16_convolutions_match),
        cmocka_unit_test(byte_convolutions_match),
        cmocka_unit_test_teardown(quantised_products_match, forget_form),
        cmocka_unit_test(stems_read_any_input),
        cmocka_unit_test(depthwise_convolutions_match),
        cmocka_unit_test(expansions_match),
        cmocka_unit_test(joined_convolutions_match),
        cmocka_unit_test(rare_convolutions_match),
        cmocka_unit_test(float_matmuls_match),
        cmocka_unit_test(other_matmuls_match),
        cmocka_unit_test(half_matmuls_match),
        cmocka_unit_test(convolutions_that_fill_the_gpu_match),
    };
    return TN_RUN_CUDA_TESTS(tests, argc, argv);
}
