// The CUDA kernels that are not products, over odd shapes, strides and types.
#include "rewrite/quantisation.h"
#include "support/cuda_kernels.h"

static const tn_dtype floats[] = {TN_FLOAT16, TN_FLOAT32, TN_BFLOAT16, TN_FLOAT32, TN_FLOAT64};
static const tn_dtype numbers[] = {TN_FLOAT32, TN_INT64,   TN_FLOAT16, TN_UINT8,
                                   TN_INT32,   TN_FLOAT64, TN_INT8,    TN_UINT64,
                                   TN_INT16,   TN_UINT32,  TN_UINT16};

// An (N, C, H, W) value that lies channels-last, from lengths in that order of memory.
static tn_value *image(tn_sketch *sketch, tn_dtype dtype, const int64_t *lengths) {
    tn_value *x = tn_sketch_typed_input(sketch, dtype, lengths);
    return tn_transpose(sketch->graph, x, (const int[]){0, 3, 1, 2});
}

static tn_value *channels_last(tn_sketch *sketch, tn_value *x) {
    return tn_transpose(sketch->graph, x, (const int[]){0, 2, 3, 1});
}

// ---- Maps ----

// Each row of the output is the result of another operation.
static tn_value *add_operation(tn_sketch *sketch, int number) {
    enum { GROUP = 6 };
    static const tn_dtype types[] = {TN_FLOAT32, TN_FLOAT16, TN_FLOAT64, TN_INT64,
                                     TN_INT8,    TN_UINT32,  TN_BOOL};
    tn_graph *graph = sketch->graph;
    const tn_dtype dtype = PICK(types, number);
    tn_value *a = tn_sketch_typed_input(sketch, dtype, TN_LENGTHS(200));
    tn_value *b = tn_sketch_typed_input(sketch, dtype, TN_LENGTHS(200));
    tn_value *row = tn_iota(graph, tn_dim_in(graph, GROUP), 0, 2), *y = a;
    const int first = TN_OP_TO_FLOAT16 + number / (int)TN_COUNT_OF(types) * GROUP;
    for (int code = first; code < first + GROUP && code < TN_OP_SELECT; code++) {
        const tn_opcode op = (tn_opcode)code;
        if (!tn_opcode_accepts(op, tn_dtype_computed_as(dtype))) continue;
        if (op <= TN_OP_TO_BFLOAT16 && dtype == TN_FLOAT64) continue;
        tn_value *result =
            tn_opcode_arity(op) == 1 ? tn_unary(graph, op, a) : tn_binary(graph, op, a, b);
        y = tn_select(graph, tn_binary_with(graph, TN_OP_EQUAL, row, code - first),
                      tn_cast(graph, result, dtype), y);
    }
    return y;
}

static void operations_match(void **state) {
    CHECK(add_operation, 7 * 9, .has_specials = true);
}

// A smooth expression that is stored in 16 bits takes the quick forms.
static tn_value *add_activation(tn_sketch *sketch, int number) {
    static const tn_opcode ops[] = {TN_OP_EXP,        TN_OP_SIGMOID, TN_OP_SILU,
                                    TN_OP_HARD_SWISH, TN_OP_GELU,    TN_OP_GELU_TANH};
    tn_value *x = tn_sketch_typed_input(sketch, TN_FLOAT16, TN_LENGTHS(512));
    x = tn_binary(sketch->graph, TN_OP_MUL, tn_binary(sketch->graph, TN_OP_MUL, x, x), x);
    return tn_unary(sketch->graph, PICK(ops, number),
                    tn_binary_with(sketch->graph, TN_OP_MUL, x, 8));
}

static void activations_match(void **state) {
    CHECK(add_activation, 6, .has_specials = true);
}

// Each product lies on a tie between two integers or next to one, or is not finite.
static tn_value *add_quantiser(tn_sketch *sketch, int number) {
    static const tn_grid grids[] = {{TN_UINT8, (double)0.011F, 0},
                                    {TN_UINT8, (double)3.3F, 127},
                                    {TN_INT8, (double)7e-9F, -128},
                                    {TN_INT8, (double)0.1F, 0},
                                    {TN_INT8, 1, 3}};
    tn_graph *graph = sketch->graph;
    const tn_grid *grid = &PICK(grids, number);
    tn_value *x = tn_sketch_typed_input(sketch, TN_FLOAT32, TN_LENGTHS(4096 + number % 3));
    x = tn_unary(graph, TN_OP_FLOOR, tn_binary_with(graph, TN_OP_MUL, x, 300));
    x = tn_binary_with(graph, TN_OP_MUL, tn_binary_with(graph, TN_OP_ADD, x, 0.5), grid->scale);
    return tn_quantise(graph, number % 2 ? tn_binary_with(graph, TN_OP_MAX, x, 0) : x, grid);
}

static void quantising_rounds_as_specified(void **state) {
    CHECK(add_quantiser, 10, .has_specials = true);
}

// Powers of whole numbers, cut to integers: one that is a hair too small loses a whole unit.
static tn_value *add_power(tn_sketch *sketch, int number) {
    tn_graph *graph = sketch->graph;
    const tn_dtype dtype = number ? TN_FLOAT64 : TN_FLOAT32;
    tn_value *base = tn_cast(graph, tn_iota(graph, tn_dim_in(graph, 11), 0, 2), dtype);
    tn_value *exponent = tn_sketch_typed_input(sketch, TN_INT32, TN_LENGTHS(100));
    if (dtype == TN_FLOAT32) exponent = tn_binary_with(graph, TN_OP_MOD, exponent, 6);
    return tn_cast(graph, tn_binary(graph, TN_OP_POW, base, tn_cast(graph, exponent, dtype)),
                   TN_INT64);
}

static void whole_powers_are_exact(void **state) {
    CHECK(add_power, 2);
}

static tn_value *add_cast(tn_sketch *sketch, int number) {
    tn_value *x = tn_sketch_typed_input(sketch, PICK(floats, number), TN_LENGTHS(3, 40));
    x = tn_binary_with(sketch->graph, TN_OP_MUL, x, 512);
    return tn_cast(sketch->graph, x, number == 11 ? TN_BOOL : PICK(numbers, number));
}

static void casts_saturate(void **state) {
    CHECK(add_cast, 12, .has_specials = true);
}

static tn_value *add_strided_map(tn_sketch *sketch, int number) {
    static const int64_t shapes[][5] = {{2, 33, 35, 3}, {1, 9, 8, 72},  {-2, -7, -5, 24},
                                        {3, 1, 1, 5},   {1, 3, 40, 48}, {2, -31, 9, -17}};
    tn_graph *graph = sketch->graph;
    tn_value *x = image(sketch, PICK(numbers, number), PICK(shapes, number));
    const tn_dim *dims = x->type.dims;
    tn_value *position = tn_cast(graph, tn_iota(graph, dims[2], 2, 4), x->type.dtype);
    if (number % 4 == 1) x = tn_slice(graph, x, 3, tn_dim_plus(dims[3], -1), dims[3], -1);
    if (number % 4 == 2)
        x = tn_slice(graph, x, 1, tn_dim_in(graph, 1), tn_dim_plus(dims[1], -1), 1);
    x = tn_binary(graph, TN_OP_ADD, x, position);
    x = tn_binary(graph, TN_OP_MUL, x, tn_cast(graph, tn_from_dim(graph, dims[0]), x->type.dtype));
    return number % 5 == 3 ? channels_last(sketch, x) : x;
}

static void maps_follow_any_strides(void **state) {
    CHECK(add_strided_map, 14, .wanted = "map_transposing");
}

// ---- Folds ----

static const struct {
    int64_t lengths[5];
    uint32_t axes;
} folds[] = {
    {{2, 7, 7, 72}, 6},    {{3, 5, 1, 768}, 8},   {{1, 1, 301, 37}, 8},
    {{2, 16, 4, 21}, 2},   {{-3, 2, -9, 40}, 12}, {{5, -6, 3, -7}, 5},
    {{1, 1, 3, 70000}, 8}, {{1, 1, 20000, 8}, 4}, {{2, 3, 4, 5}, 15},
};

static tn_value *add_reduce(tn_sketch *sketch, int number) {
    static const tn_combine ways[] = {TN_COMBINE_MEAN, TN_COMBINE_MAX, TN_COMBINE_SUM,
                                      TN_COMBINE_MIN};
    const tn_reduce_attrs attrs = {PICK(ways, number), .axes = PICK(folds, number).axes};
    tn_value *x = tn_sketch_typed_input(sketch, PICK(numbers, number), PICK(folds, number).lengths);
    return tn_binary_with(sketch->graph, TN_OP_ADD, tn_reduce(sketch->graph, x, &attrs), 1);
}

static void reductions_match(void **state) {
    CHECK(add_reduce, 18, .wanted = "in_parts");
}

static tn_value *add_search(tn_sketch *sketch, int number) {
    static const tn_combine ways[] = {TN_COMBINE_ARGMAX, TN_COMBINE_ARGMIN, TN_COMBINE_MAX,
                                      TN_COMBINE_PRODUCT, TN_COMBINE_ARGMAX};
    const tn_reduce_attrs attrs = {PICK(ways, number), 1U << number % 3, number / 3 % 2};
    tn_value *x = tn_sketch_typed_input(sketch, PICK(numbers, number), TN_LENGTHS(5, 19, 40));
    return tn_reduce(sketch->graph, x, &attrs);
}

static void reductions_order_ties_and_nan(void **state) {
    CHECK(add_search, 14, .has_specials = true);
}

static tn_value *add_normalise(tn_sketch *sketch, int number) {
    const tn_normalise_attrs attrs = {(tn_norm_kind)(number % 4), PICK(folds, number).axes, 1e-5F};
    const int64_t *lengths = PICK(folds, number).lengths;
    tn_value *x = tn_sketch_typed_input(sketch, PICK(floats, number), lengths);
    x = tn_normalise(sketch->graph, x, &attrs);
    if (lengths[3] < 0) return x;
    tn_value *scale = tn_sketch_weights(sketch, TN_LENGTHS(lengths[3]));
    return tn_binary(sketch->graph, TN_OP_MUL, x, tn_cast(sketch->graph, scale, x->type.dtype));
}

static void normalisations_match(void **state) {
    CHECK(add_normalise, 14);
}

// ---- Fusions ----

static tn_value *add_expectation(tn_sketch *sketch, int number) {
    const tn_normalise_attrs attrs = {TN_SOFTMAX, .axes = 2};
    tn_value *x = number % 2 ? image(sketch, TN_FLOAT32, TN_LENGTHS(2, 4, 33, 16))
                             : tn_sketch_input(sketch, TN_LENGTHS(1, 17, 4, -24));
    return tn_sketch_conv(sketch, tn_normalise(sketch->graph, x, &attrs), 1, 1, 0);
}

static void expectations_match(void **state) {
    CHECK(add_expectation, 2, .precision = TN_FLOAT16, .only = "weighing", .wanted = "weighing");
}

static tn_value *add_excitation(tn_sketch *sketch, int number) {
    static const struct {
        int64_t lengths[5], hidden;
    } blocks[] = {{{1, 9, 9, 8}, 24},
                  {{2, 3, 5, 8}, 6},
                  {{-2, -4, 20, 8}, 33},
                  {{1, 7, 7, 8}, 240},
                  {{1, 20, 20, 8}, 168}};
    static const int64_t channels[] = {72, 16, 200, 960, 672};
    tn_graph *graph = sketch->graph;
    tn_value *x = image(sketch, TN_FLOAT32, blocks[number].lengths);
    x = tn_sketch_conv(sketch, x, channels[number], 1, 0);
    tn_value *mean = tn_reduce(graph, x, &(tn_reduce_attrs){TN_COMBINE_MEAN, .axes = 12});
    tn_value *hidden = tn_sketch_conv(sketch, mean, blocks[number].hidden, 1, 0);
    hidden = tn_binary_with(graph, TN_OP_MAX, tn_binary_with(graph, TN_OP_MUL, hidden, 0.2), 0);
    tn_value *gates = tn_sketch_conv(sketch, hidden, channels[number], 1, 0);
    tn_value *y = tn_binary(graph, TN_OP_MUL, x, tn_unary(graph, TN_OP_SIGMOID, gates));
    return channels_last(sketch, number == 1 ? tn_binary(graph, TN_OP_ADD, y, x) : y);
}

static void excitations_match(void **state) {
    CHECK(add_excitation, 5, .precision = TN_FLOAT16, .only = "excite", .wanted = "excite");
    CHECK(add_excitation, 3, .only = "excite", .wanted = "excite");
}

// ---- Images ----

static tn_value *add_pool(tn_sketch *sketch, int number) {
    static const int64_t shapes[][6] = {{2, 11, 9, 16}, {1, -12, -20, 5}, {1, 20, 20, 24}};
    tn_graph *graph = sketch->graph;
    const tn_pool_kind kind = number >= 12 ? TN_POOL_MAX : (tn_pool_kind)(number % 5);
    const tn_dtype dtype = number < 12      ? PICK(floats, number / 2)
                           : number % 4 < 2 ? TN_UINT8
                                            : TN_INT8;
    tn_value *x = number % 4 == 3 ? tn_sketch_typed_input(sketch, dtype, TN_LENGTHS(2, 3, 6, 7, 40))
                                  : image(sketch, dtype, PICK(shapes, number));
    tn_pool_attrs attrs = {.kind = kind};
    tn_window_extent extent = {{NULL}, {NULL}, {NULL}};
    for (int i = 0; i < x->type.rank - 2; i++) {
        const int64_t size = i == 2 ? 18 : tn_test_integer(&sketch->random, 2, 3);
        const int64_t stride = attrs.window.stride[i] = tn_test_integer(&sketch->random, 1, 2);
        const int64_t dilation = attrs.window.dilation[i] = tn_test_integer(&sketch->random, 1, 2);
        attrs.window.size[i] = size;
        extent.before[i] = tn_dim_in(graph, 1);
        extent.after[i] = tn_dim_in(graph, i % 2);
        const tn_dim room = tn_dim_plus(x->type.dims[2 + i], i % 2 - (size - 1) * dilation);
        extent.lengths[i] = tn_dim_plus(tn_dim_ceil_div(room, tn_dim_in(graph, stride)), 1);
    }
    return tn_pool(graph, x, &attrs, &extent);
}

static void pools_match(void **state) {
    CHECK(add_pool, 19);
}

static tn_value *add_resize(tn_sketch *sketch, int number) {
    static const int64_t shapes[][5] = {{2, 5, 6, 16}, {1, -7, -4, 21}, {1, 10, 12, 3}};
    tn_graph *graph = sketch->graph;
    const tn_resize_attrs attrs = {(tn_coordinates)(number / 2 % 3),
                                   (tn_sampling)(number < 5 ? number : number % 2 * 4)};
    tn_value *x = image(sketch, PICK(floats, number), PICK(shapes, number));
    const tn_dim lengths[] = {tn_dim_div(tn_dim_times(x->type.dims[2], 3), tn_dim_in(graph, 2)),
                              tn_dim_times(x->type.dims[3], 4)};
    const tn_dim scales[] = {tn_dim_scalar(&graph->module->dims, TN_FLOAT32, (tn_scalar){.f = 1.5}),
                             tn_dim_scalar(&graph->module->dims, TN_FLOAT32, (tn_scalar){.f = 4})};
    x = tn_resize(graph, x, &attrs, lengths, scales);
    return number % 4 < 2 ? channels_last(sketch, x) : x;
}

static void resizes_match(void **state) {
    CHECK(add_resize, 12);
}

// ---- Indices ----

static tn_value *add_take(tn_sketch *sketch, int number) {
    static const int64_t shapes[][4] = {{10, 12, 16}, {-11, 10, -13}};
    tn_value *data =
        number == 6 ? tn_sketch_weights(sketch, shapes[0])
                    : tn_sketch_typed_input(sketch, PICK(numbers, number), PICK(shapes, number));
    tn_value *indices =
        tn_sketch_typed_input(sketch, number % 2 ? TN_INT32 : TN_INT64, TN_LENGTHS(3, -5));
    return tn_take(sketch->graph, data, number % 3, indices);
}

static void gathers_match(void **state) {
    CHECK(add_take, 9);
}

static tn_value *scatter_into(tn_sketch *sketch, int number, int64_t length) {
    const tn_dtype dtype = PICK(numbers, number);
    const tn_index_attrs attrs = {{0, TN_NO_AXIS, 2}, (tn_combine)(number % 5)};
    tn_value *data = tn_sketch_typed_input(sketch, dtype, TN_LENGTHS(3, length, 7));
    tn_value *indices = tn_sketch_typed_input(sketch, TN_INT64, TN_LENGTHS(2, 30, 7));
    tn_value *updates = tn_sketch_typed_input(sketch, dtype, TN_LENGTHS(2, 30, 7));
    return tn_scatter(sketch->graph, data, &attrs, &indices, updates);
}

static tn_value *add_scatter(tn_sketch *sketch, int number) {
    return scatter_into(sketch, number, number % 2 ? -10 : 11);
}

// Sums, products and then extremes, of the floating types in `numbers`.
static tn_value *add_floating_scatter(tn_sketch *sketch, int number) {
    static const int cases[] = {11, 16, 46, 22, 27, 44, 38};
    return add_scatter(sketch, cases[number]);
}

static void scatters_match(void **state) {
    CHECK(add_scatter, 10);
    CHECK(add_floating_scatter, 7);
    CHECK(add_floating_scatter, 7, .has_specials = true);
}

static tn_value *add_bad_take(tn_sketch *sketch, int number) {
    tn_value *data = tn_sketch_input(sketch, TN_LENGTHS(4, 4));
    return tn_take(sketch->graph, data, number,
                   tn_sketch_typed_input(sketch, TN_INT64, TN_LENGTHS(50)));
}

static tn_value *add_bad_scatter(tn_sketch *sketch, int number) {
    return scatter_into(sketch, number, 2);
}

static void bad_indices_are_reported(void **state) {
    CHECK(add_bad_take, 1, .fault = "layer 'gather': an index is out of range");
    CHECK(add_bad_scatter, 1, .fault = "layer 'scatter': an index is out of range");
}

// ---- Order ----

static tn_value *add_scan(tn_sketch *sketch, int number) {
    static const int64_t shapes[][3] = {{3, 700}, {-9, -40}, {33, 5}};
    const tn_scan_attrs attrs = {number % 3 == 2 ? TN_COMBINE_PRODUCT : TN_COMBINE_SUM, number != 4,
                                 number % 2, number / 2 % 2};
    tn_value *x = tn_sketch_typed_input(sketch, PICK(numbers, number), PICK(shapes, number));
    return tn_scan(sketch->graph, x, &attrs);
}

static void scans_match(void **state) {
    CHECK(add_scan, 7);
}

static tn_value *add_sort(tn_sketch *sketch, int number) {
    static const struct {
        int64_t length, k;
    } sizes[] = {{37, 5}, {3000, 300}, {-777, 100}, {5000, 5000}, {1, 1}, {2600, 2500}, {600, 1}};
    const int64_t length = PICK(sizes, number).length;
    const tn_sort_attrs attrs = {1, number % 3 != 0};
    tn_value *x = tn_sketch_typed_input(sketch, PICK(numbers, number), TN_LENGTHS(1, length, 2));
    tn_value *outputs[2];
    tn_sort(sketch->graph, x, &attrs, tn_dim_in(sketch->graph, PICK(sizes, number).k), outputs);
    tn_sketch_output(sketch, outputs[0]);
    return outputs[1];
}

static void sorts_are_stable(void **state) {
    CHECK(add_sort, 9, .has_specials = true);
}

static tn_value *add_nonzero(tn_sketch *sketch, int number) {
    static const int64_t lengths[] = {1, 300, -5000, -7};
    return tn_nonzero(sketch->graph,
                      tn_sketch_typed_input(sketch, TN_BOOL, TN_LENGTHS(lengths[number])));
}

static void nonzero_matches(void **state) {
    CHECK(add_nonzero, 4);
}

static tn_value *add_nms(tn_sketch *sketch, int number) {
    static const int64_t counts[] = {20, 1500, -90, 40}, limits[] = {3, 2000, 50, 10};
    tn_graph *graph = sketch->graph;
    tn_value *boxes = tn_sketch_input(sketch, TN_LENGTHS(2, counts[number], 4));
    tn_value *scores = tn_sketch_typed_input(sketch, PICK(floats, number), TN_LENGTHS(2, 2, 1));
    scores->type.dims[2] = boxes->type.dims[1];
    return tn_nms(graph, boxes, scores, tn_number(graph, TN_FLOAT32, 0.3),
                  tn_number(graph, TN_FLOAT32, number == 3 ? 2 : -0.5),
                  tn_dim_in(graph, limits[number]));
}

static void suppression_matches(void **state) {
    CHECK(add_nms, 4);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_follow_any_strides),
        cmocka_unit_test(operations_match),
        cmocka_unit_test(activations_match),
        cmocka_unit_test(quantising_rounds_as_specified),
        cmocka_unit_test(whole_powers_are_exact),
        cmocka_unit_test(casts_saturate),
        cmocka_unit_test(reductions_match),
        cmocka_unit_test(reductions_order_ties_and_nan),
        cmocka_unit_test(normalisations_match),
        cmocka_unit_test(expectations_match),
        cmocka_unit_test(excitations_match),
        cmocka_unit_test(pools_match),
        cmocka_unit_test(resizes_match),
        cmocka_unit_test(gathers_match),
        cmocka_unit_test(scatters_match),
        cmocka_unit_test(bad_indices_are_reported),
        cmocka_unit_test(scans_match),
        cmocka_unit_test(sorts_are_stable),
        cmocka_unit_test(nonzero_matches),
        cmocka_unit_test(suppression_matches),
    };
    return TN_RUN_CUDA_TESTS(tests, argc, argv);
}
