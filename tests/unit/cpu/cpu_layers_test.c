// Every kernel that is not a product, against its reference.
#include "support/cpu_check.h"

static const tn_dtype dtypes[] = {TN_FLOAT32, TN_FLOAT16, TN_BFLOAT16, TN_FLOAT64, TN_BOOL,
                                  TN_INT8,    TN_UINT8,   TN_INT16,    TN_UINT16,  TN_INT32,
                                  TN_UINT32,  TN_INT64,   TN_UINT64};

static tn_dtype any_dtype(tn_sketch *sketch) {
    return dtypes[DRAW(0, TN_COUNT_OF(dtypes) - 1)];
}

// One or two long axes among short ones.
static int any_lengths(tn_sketch *sketch, int64_t *lengths) {
    const int rank = (int)DRAW(1, 4);
    for (int axis = 0; axis < rank; axis++) lengths[axis] = DRAW(1, 4);
    const int64_t longest = rank == 1 ? PICK(40, 3000, 70000) : 50;
    for (int i = 0; i < 2; i++) {
        const int64_t axis = DRAW(0, rank - 1);
        lengths[axis] = DRAW(1, longest);
    }
    lengths[rank] = 0;
    return rank;
}

// Makes the value an output too, so that it is really stored in its type and read back.
static tn_value *stored_as(tn_sketch *sketch, tn_value *x, tn_dtype dtype) {
    if (!tn_dtype_is_float(dtype))
        x = tn_binary_with(sketch->graph, TN_OP_MUL, x, DRAW(0, 1) ? 3 : 100);
    x = tn_cast(sketch->graph, x, dtype);
    tn_sketch_output(sketch, x);
    return x;
}

static tn_value *any_operand(tn_sketch *sketch, const int64_t *lengths, tn_dtype dtype) {
    int64_t own[TN_MAX_RANK + 1] = {0};
    for (int axis = 0; lengths[axis]; axis++) own[axis] = DRAW(0, 4) ? lengths[axis] : 1;
    return stored_as(sketch, tn_sketch_strided_input(sketch, own), dtype);
}

// Over the seeds, each operation meets floats and then another type that it accepts.
static tn_value *one_term(tn_sketch *sketch) {
    enum { OPCODES = TN_OPCODE_COUNT - TN_OP_NEG };
    const tn_opcode op = (tn_opcode)(TN_OP_NEG + sketch->random % OPCODES);
    const uint64_t round = sketch->random / OPCODES;
    tn_dtype dtype = round == 0 ? TN_FLOAT32 : round == 1 ? TN_INT32 : TN_INT64;
    if (round > 2) dtype = any_dtype(sketch);
    while (!tn_opcode_accepts(op, dtype) || tn_dtype_is_half(dtype)) dtype = any_dtype(sketch);

    const int64_t lengths[] = {3, DRAW(1, 70), 0};
    tn_value *a = any_operand(sketch, lengths, dtype);
    if (tn_opcode_arity(op) == 1) return tn_unary(sketch->graph, op, a);
    tn_value *b = any_operand(sketch, lengths, dtype);
    if (op != TN_OP_SELECT) return tn_binary(sketch->graph, op, a, b);
    return tn_select(sketch->graph, any_operand(sketch, lengths, TN_BOOL), a, b);
}

static tn_value *every_cast(tn_sketch *sketch) {
    const tn_dtype from = dtypes[sketch->random % TN_COUNT_OF(dtypes)];
    const tn_dtype to = dtypes[sketch->random / TN_COUNT_OF(dtypes) % TN_COUNT_OF(dtypes)];
    tn_graph *graph = sketch->graph;
    tn_value *x = tn_sketch_input(sketch, TN_LENGTHS(2, DRAW(20, 60)));
    // The quotients include infinities and NaNs, and pass the range of every integer type.
    tn_value *whole = tn_unary(graph, TN_OP_ROUND, x);
    x = tn_binary(graph, TN_OP_DIV, tn_binary_with(graph, TN_OP_MUL, whole, DRAW(0, 1) ? 1 : 500),
                  tn_unary(graph, TN_OP_FLOOR, tn_binary_with(graph, TN_OP_MUL, x, 3)));
    return tn_cast(graph, tn_swap_axes(graph, stored_as(sketch, x, from), 0, (int)DRAW(0, 1)), to);
}

static tn_value *copy(tn_sketch *sketch) {
    int64_t lengths[TN_MAX_RANK + 1];
    const int rank = any_lengths(sketch, lengths);
    const tn_dtype dtype = DRAW(0, 1) ? TN_FLOAT32 : any_dtype(sketch);
    tn_value *x = stored_as(sketch, tn_sketch_strided_input(sketch, lengths), dtype);
    return tn_swap_axes(sketch->graph, x, (int)DRAW(0, rank - 1), rank - 1);
}

static tn_value *long_expression(tn_sketch *sketch) {
    tn_graph *graph = sketch->graph;
    int64_t lengths[TN_MAX_RANK + 1];
    const int rank = any_lengths(sketch, lengths);
    const int axis = (int)DRAW(0, rank - 1);
    tn_value *values[12] = {tn_sketch_strided_input(sketch, lengths),
                            tn_number(graph, TN_FLOAT32, 0.75)};
    values[2] = any_operand(sketch, lengths, TN_FLOAT32);
    values[3] = tn_sketch_input(sketch, TN_LENGTHS(1));
    tn_value *index = tn_iota(graph, tn_dim_in(graph, lengths[axis]), axis, rank);
    values[4] = tn_cast(graph, tn_binary_with(graph, TN_OP_MOD, index, 3), TN_FLOAT32);
    tn_value *sum = values[0];
    for (int i = 5; i < 12; i++) {
        const tn_opcode op = (tn_opcode)PICK(TN_OP_ADD, TN_OP_SUB, TN_OP_MUL, TN_OP_MIN, TN_OP_MAX);
        tn_value *a = values[DRAW(0, i - 1)];
        values[i] = tn_binary(graph, op, a, values[DRAW(0, i - 1)]);
        sum = tn_binary(graph, TN_OP_ADD, sum, values[i]);
    }
    return sum;
}

// Many quotients are exact halves, and some are infinite.
static tn_value *requantise(tn_sketch *sketch) {
    tn_graph *graph = sketch->graph;
    const int64_t lengths[] = {DRAW(1, 40), PICK(16, 37, 64), 0};
    tn_value *x =
        tn_cast(graph, stored_as(sketch, tn_sketch_input(sketch, lengths), TN_INT8), TN_FLOAT32);
    if (DRAW(0, 1)) x = tn_binary(graph, TN_OP_SUB, x, tn_sketch_input(sketch, TN_LENGTHS(1)));
    x = tn_binary(graph, TN_OP_MUL, tn_sketch_input(sketch, lengths + 1), x);
    if (DRAW(0, 1)) x = tn_binary(graph, TN_OP_ADD, x, any_operand(sketch, lengths, TN_FLOAT32));
    if (DRAW(0, 3))
        x = tn_binary(graph, TN_OP_DIV, x,
                      tn_sketch_input(sketch, TN_LENGTHS(PICK(1, 1, lengths[1]))));
    x = tn_unary(graph, TN_OP_ROUND, x);
    if (DRAW(0, 1)) x = tn_binary_with(graph, TN_OP_ADD, x, 3);
    return tn_cast(graph, x, DRAW(0, 1) ? TN_INT8 : TN_UINT8);
}

// Often channels-last, as images inside a network are.
static tn_value *any_image(tn_sketch *sketch, int spatial) {
    int64_t lengths[TN_MAX_RANK + 1] = {DRAW(1, 2)};
    for (int axis = 1; axis <= spatial + 1; axis++) lengths[axis] = DRAW(1, spatial == 3 ? 5 : 11);
    if (spatial != 2 || DRAW(0, 2) == 0) return tn_sketch_strided_input(sketch, lengths);
    lengths[3] = DRAW(1, 80);
    return tn_transpose(sketch->graph, tn_sketch_input(sketch, lengths), (const int[]){0, 3, 1, 2});
}

static tn_value *any_layout(tn_sketch *sketch, tn_value *y) {
    if (y->type.rank != 4 || DRAW(0, 2) == 0) return y;
    return tn_transpose(sketch->graph, y, (const int[]){0, 2, 3, 1});
}

static tn_value *pool_with(tn_sketch *sketch, tn_value *x, int64_t least_size,
                           int64_t most_stride) {
    tn_graph *graph = sketch->graph;
    tn_pool_attrs attrs = {
        .kind = (tn_pool_kind)PICK(TN_POOL_MAX, TN_POOL_SUM, TN_POOL_MEAN, TN_POOL_PADDED_MEAN)};
    if (attrs.kind == TN_POOL_MAX && DRAW(0, 1)) {
        const int innermost = (int)PICK(1, x->type.rank - 1), last = x->type.rank - 1;
        x = tn_swap_axes(graph, x, innermost, last);
        x = stored_as(sketch, x, DRAW(0, 1) ? TN_INT8 : TN_UINT8);
        x = tn_swap_axes(graph, x, innermost, last);
    }
    tn_window_extent extent = {{NULL}, {NULL}, {NULL}};
    for (int axis = 0; axis < x->type.rank - 2; axis++) {
        attrs.window.size[axis] = least_size + DRAW(0, 3);
        attrs.window.stride[axis] = DRAW(1, most_stride);
        attrs.window.dilation[axis] = PICK(1, 1, 2);
        extent.before[axis] = tn_dim_in(graph, DRAW(0, 2));
        extent.after[axis] = tn_dim_in(graph, DRAW(0, 2));
        extent.lengths[axis] =
            tn_dim_in(graph, x->type.dims[2 + axis]->typical / attrs.window.stride[axis] + 1);
    }
    return any_layout(sketch, tn_pool(graph, x, &attrs, &extent));
}

static tn_value *pool(tn_sketch *sketch) {
    return pool_with(sketch, any_image(sketch, (int)PICK(1, 2, 2, 2, 3)), 1, 3);
}

static tn_value *overlapping_pool(tn_sketch *sketch) {
    int64_t lengths[] = {DRAW(1, 2), 0, 0, 0, 0};
    for (int axis = 1; axis < 4; axis++) lengths[axis] = DRAW(5, axis < 3 ? 9 : 40);
    tn_value *x = tn_sketch_input(sketch, lengths);
    return pool_with(sketch, tn_transpose(sketch->graph, x, (const int[]){0, 3, 1, 2}), 4, 1);
}

static tn_value *resize_with(tn_sketch *sketch, tn_value *x, int64_t least, int64_t most) {
    tn_graph *graph = sketch->graph;
    tn_resize_attrs attrs = {.coordinates = (tn_coordinates)DRAW(TN_HALF_PIXEL, TN_ALIGN_CORNERS)};
    if (DRAW(0, 1)) attrs.sampling = (tn_sampling)DRAW(TN_SAMPLE_FLOOR, TN_SAMPLE_HALF_UP);
    tn_dim lengths[2];
    tn_dim scales[2];
    for (int i = 0; i < 2; i++) {
        lengths[i] = tn_dim_in(graph, DRAW(least, most));
        const float scale = (float)lengths[i]->typical / (float)x->type.dims[2 + i]->typical;
        scales[i] = tn_dim_scalar(&graph->module->dims, TN_FLOAT32, (tn_scalar){.f = scale});
    }
    tn_value *y = tn_resize(graph, x, &attrs, lengths, scales);
    return any_layout(sketch, DRAW(0, 1) ? y : tn_sketch_epilogue(sketch, y, 1));
}

static tn_value *resize(tn_sketch *sketch) {
    return resize_with(sketch, any_image(sketch, 2), 1, 21);
}

// A vector of outputs then reads so few inputs that one vector holds them.
static tn_value *enlarge_few_channels(tn_sketch *sketch) {
    int64_t lengths[] = {1, DRAW(1, 7), 0, 0, 0};
    for (int axis = 2; axis < 4; axis++) lengths[axis] = DRAW(1, 18);
    return resize_with(sketch, tn_sketch_strided_input(sketch, lengths), 18, 50);
}

static tn_value *reduce_short_rows(tn_sketch *sketch) {
    const tn_reduce_attrs attrs = {
        (tn_combine)PICK(TN_COMBINE_SUM, TN_COMBINE_MEAN, TN_COMBINE_MIN, TN_COMBINE_MAX),
        .axes = 4};
    int64_t lengths[] = {3, DRAW(100, 300), 0, 0};
    lengths[2] = DRAW(2, 26);
    tn_value *y = tn_reduce(sketch->graph, tn_sketch_input(sketch, lengths), &attrs);
    return DRAW(0, 1) ? y : tn_swap_axes(sketch->graph, y, 0, 1);
}

static tn_value *reduce(tn_sketch *sketch) {
    int64_t lengths[TN_MAX_RANK + 1];
    const int rank = any_lengths(sketch, lengths);
    tn_reduce_attrs attrs = {.combine = (tn_combine)PICK(TN_COMBINE_SUM, TN_COMBINE_MEAN,
                                                         TN_COMBINE_MIN, TN_COMBINE_MAX,
                                                         TN_COMBINE_ARGMIN, TN_COMBINE_ARGMAX)};
    attrs.axes = (uint32_t)DRAW(1, (1 << rank) - 1);
    if (attrs.combine >= TN_COMBINE_ARGMIN) {
        attrs.axes &= ~(attrs.axes - 1);
        attrs.last_wins = (int32_t)DRAW(0, 1);
    }
    tn_value *x = tn_sketch_strided_input(sketch, lengths);
    if (DRAW(0, 5) == 0) // a few NaNs
        x = tn_unary(sketch->graph, TN_OP_SQRT,
                     tn_binary_with(sketch->graph, TN_OP_ADD, x, 1.9375));
    return tn_reduce(sketch->graph, x, &attrs);
}

static tn_value *global_pool(tn_sketch *sketch) {
    const tn_reduce_attrs attrs = {(tn_combine)PICK(TN_COMBINE_MEAN, TN_COMBINE_MAX), .axes = 6};
    return tn_reduce(sketch->graph, tn_sketch_input(sketch, TN_LENGTHS(1, 41, 50, DRAW(30, 70))),
                     &attrs);
}

static tn_value *normalise(tn_sketch *sketch) {
    int64_t lengths[TN_MAX_RANK + 1];
    const int rank = any_lengths(sketch, lengths);
    tn_normalise_attrs attrs = {(tn_norm_kind)DRAW(TN_SOFTMAX, TN_RMS), .epsilon = 1e-3F};
    attrs.axes = (uint32_t)DRAW(1, (1 << rank) - 1);
    tn_value *y = tn_normalise(sketch->graph, tn_sketch_strided_input(sketch, lengths), &attrs);
    return DRAW(0, 1) ? y : tn_sketch_epilogue(sketch, y, rank - 1);
}

static tn_value *gather(tn_sketch *sketch) {
    tn_graph *graph = sketch->graph;
    int64_t lengths[TN_MAX_RANK + 1];
    const int rank = any_lengths(sketch, lengths);
    const int axis = (int)DRAW(0, rank - 1);
    tn_value *data = stored_as(sketch, tn_sketch_strided_input(sketch, lengths), any_dtype(sketch));
    const bool takes = DRAW(0, 1);
    tn_value *where = tn_sketch_strided_input(sketch, takes ? TN_LENGTHS(2, DRAW(1, 9)) : lengths);
    where = tn_binary_with(graph, TN_OP_MUL, where, ((double)lengths[axis] - 0.5) / 2);
    where = tn_cast(graph, where, (tn_dtype)PICK(TN_INT32, TN_INT64));
    if (takes) return tn_take(graph, data, axis, where);
    int32_t axes[TN_MAX_RANK] = {0, 1, 2, 3};
    axes[axis] = TN_NO_AXIS;
    return tn_gather(graph, data, axes, &where, rank, data->type.dims);
}

// Many updates go to the same place.
static tn_value *scatter(tn_sketch *sketch) {
    tn_graph *graph = sketch->graph;
    int64_t lengths[TN_MAX_RANK + 1];
    const int rank = any_lengths(sketch, lengths);
    const int axis = (int)DRAW(0, rank - 1);
    tn_index_attrs attrs = {{0, 1, 2, 3}, DRAW(0, 2) ? TN_COMBINE_REPLACE : TN_COMBINE_SUM};
    attrs.axes[axis] = TN_NO_AXIS;
    const tn_dtype dtype = attrs.combine == TN_COMBINE_SUM ? TN_FLOAT32 : any_dtype(sketch);
    tn_value *data = stored_as(sketch, tn_sketch_strided_input(sketch, lengths), dtype);
    const double reach = ((double)lengths[axis] - 0.5) / 2;
    lengths[axis] = DRAW(1, 9);
    tn_value *updates = stored_as(sketch, tn_sketch_strided_input(sketch, lengths), dtype);
    tn_value *where =
        tn_binary_with(graph, TN_OP_MUL, any_operand(sketch, lengths, TN_FLOAT32), reach);
    where = tn_cast(graph, where, TN_INT64);
    return tn_scatter(graph, data, &attrs, &where, updates);
}

// Inputs come in steps, so there are many ties.
static tn_value *top(tn_sketch *sketch) {
    int64_t lengths[TN_MAX_RANK + 1] = {DRAW(1, 5)};
    lengths[1] = PICK(1, 30, 900);
    lengths[2] = DRAW(1, 5);
    tn_value *x = tn_sketch_strided_input(sketch, lengths);
    if (DRAW(0, 2) == 0) // a few NaNs
        x = tn_unary(sketch->graph, TN_OP_SQRT,
                     tn_binary_with(sketch->graph, TN_OP_ADD, x, 1.9375));
    const tn_sort_attrs attrs = {.axis = 1, .descending = (int32_t)DRAW(0, 1)};
    tn_value *outputs[2];
    const int64_t k = DRAW(0, 3) ? DRAW(1, (lengths[1] + 9) / 10) : lengths[1];
    tn_sort(sketch->graph, x, &attrs, tn_dim_in(sketch->graph, k), outputs);
    tn_sketch_output(sketch, outputs[0]);
    return outputs[1];
}

CHECK(one_term, 5 * (TN_OPCODE_COUNT - TN_OP_NEG), 1e-6, "map")
CHECK(every_cast, TN_COUNT_OF(dtypes) * TN_COUNT_OF(dtypes), 0, "map")
CHECK(copy, 60, 0, "map")
CHECK(long_expression, 30, 1e-6, "map")
CHECK(requantise, 60, 0, "map")
CHECK(pool, 70, 1e-6, "pool")
CHECK(overlapping_pool, 32, 1e-6, "pool")
CHECK(enlarge_few_channels, 24, 2e-6, "resize")
CHECK(reduce_short_rows, 10, 1e-6, "reduce")
CHECK(resize, 50, 2e-6, "resize")
CHECK(reduce, 100, 1e-6, "reduce,argmax")
CHECK(global_pool, 4, 1e-6, "reduce")
CHECK(normalise, 50, 3e-6, "normalise")
CHECK(gather, 40, 0, "gather")
CHECK(scatter, 40, 0, "scatter")
CHECK(top, 30, 0, "top")

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_one_term),
        cmocka_unit_test(test_every_cast),
        cmocka_unit_test(test_copy),
        cmocka_unit_test(test_long_expression),
        cmocka_unit_test(test_requantise),
        cmocka_unit_test(test_pool),
        cmocka_unit_test(test_resize),
        cmocka_unit_test(test_reduce),
        cmocka_unit_test(test_global_pool),
        cmocka_unit_test(test_normalise),
        cmocka_unit_test(test_gather),
        cmocka_unit_test(test_scatter),
        cmocka_unit_test(test_top),
        cmocka_unit_test(test_overlapping_pool),
        cmocka_unit_test(test_enlarge_few_channels),
        cmocka_unit_test(test_reduce_short_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
