// Seeded random graphs must give the same outputs however they are rewritten.
#include <stdlib.h>

#include "support/rewriting.h"

enum { MOST_VALUES = 20, MOST_ELEMENTS = 1500 };

typedef struct pool {
    tn_sketch *sketch;
    tn_graph *graph;
    tn_value *values[MOST_VALUES];
    int count;
} pool;

static int pick(pool *from, int count) {
    return (int)tn_test_integer(&from->sketch->random, 0, count - 1);
}

// Mostly the newest, which makes the chains that rules look for.
static tn_value *pick_value(pool *from) {
    return from->values[pick(from, 3) ? from->count - 1 : pick(from, from->count)];
}

// A value that has the shape of `x` but perhaps along `free_axis`; `x` if there is no other.
static tn_value *pick_twin(pool *from, tn_value *x, int free_axis) {
    for (int i = 0, start = pick(from, from->count); i < from->count; i++) {
        tn_value *other = from->values[(start + i) % from->count];
        tn_type type = other->type;
        if (free_axis >= 0) type.dims[free_axis] = x->type.dims[free_axis];
        if (other != x && tn_type_same_shape(&type, &x->type)) return other;
    }
    return x;
}

static tn_value *activate(pool *from, tn_value *x) {
    tn_graph *graph = from->graph;
    switch (pick(from, 4)) {
    case 0: return tn_binary_with(graph, TN_OP_MAX, x, 0);
    case 1: return tn_binary(graph, TN_OP_MUL, x, tn_unary(graph, TN_OP_SIGMOID, x));
    case 2: return tn_binary_with(graph, TN_OP_DIV, x, 3);
    default: return tn_unary(graph, TN_OP_TANH, x);
    }
}

static tn_opcode pick_arithmetic(pool *from) {
    return (const tn_opcode[]){TN_OP_ADD, TN_OP_SUB, TN_OP_MUL}[pick(from, 3)];
}

static tn_value *combine(pool *from, tn_value *x) {
    const tn_opcode op = pick_arithmetic(from);
    return tn_binary(from->graph, op, pick_twin(from, x, -1), tn_unary(from->graph, TN_OP_SIN, x));
}

static tn_value *with_constant(pool *from, tn_value *x) {
    int64_t lengths[] = {1, 1, 1, 1, 0};
    const int axis = pick(from, 2) ? 1 : pick(from, 4);
    if (tn_dim_is_constant(x->type.dims[axis])) lengths[axis] = x->type.dims[axis]->typical;
    tn_value *constant = tn_sketch_weights(from->sketch, lengths);
    if (!pick(from, 3)) constant = tn_expand(from->graph, constant, 4, x->type.dims);
    const tn_opcode op = pick_arithmetic(from);
    return pick(from, 4) ? tn_binary(from->graph, op, x, constant)
                         : tn_binary(from->graph, op, constant, x);
}

static tn_value *add_position(pool *from, tn_value *x) {
    const int axis = pick(from, 4);
    tn_value *position = tn_iota(from->graph, x->type.dims[axis], axis, 4);
    position = tn_unary(from->graph, TN_OP_COS, tn_cast(from->graph, position, TN_FLOAT32));
    return tn_binary(from->graph, TN_OP_ADD, x, position);
}

static tn_value *convolve(pool *from, tn_value *x) {
    if (!tn_dim_is_constant(x->type.dims[1])) return x;
    const int64_t padding = pick(from, 2);
    const int64_t channels = pick(from, 2) ? 8 : 1 + pick(from, 5);
    return tn_sketch_conv(from->sketch, x, channels, 1 + 2 * padding, padding);
}

static tn_value *multiply(pool *from, tn_value *x) {
    if (pick(from, 4) == 0 || !tn_dim_is_constant(x->type.dims[3])) {
        tn_value *small = tn_unary(from->graph, TN_OP_SIN, pick_twin(from, x, 2));
        return tn_matmul(from->graph, x, tn_swap_axes(from->graph, small, 2, 3), NULL);
    }
    const int64_t width = pick(from, 2) ? 8 : 3;
    return tn_matmul(from->graph, x,
                     tn_sketch_weights(from->sketch, TN_LENGTHS(x->type.dims[3]->typical, width)),
                     NULL);
}

static tn_value *transpose(pool *from, tn_value *x) {
    const int a = pick(from, 4);
    return tn_swap_axes(from->graph, x, a, pick(from, 4));
}

static tn_value *slice(pool *from, tn_value *x) {
    tn_graph *graph = from->graph;
    const int axis = pick(from, 4);
    const tn_dim length = x->type.dims[axis];
    const tn_dim half = tn_dim_ceil_div(length, tn_dim_in(graph, 2));
    switch (pick(from, 3)) {
    case 0: return tn_slice(graph, x, axis, tn_dim_plus(length, -1), length, -1);
    case 1: return tn_slice(graph, x, axis, tn_dim_in(graph, 0), half, 2);
    default: return tn_slice(graph, x, axis, tn_dim_sub(length, half), half, 1);
    }
}

static tn_value *reshape(pool *from, tn_value *x) {
    tn_type type = x->type;
    const int axis = pick(from, 3);
    tn_dim *pair = &type.dims[axis];
    const int64_t factor = tn_dim_is_multiple(pair[0], 2) && pick(from, 2) ? 2 : 1;
    const tn_dim product = tn_dim_mul(pair[0], pair[1]);
    const int small = pick(from, 2);
    pair[small] = tn_dim_in(from->graph, factor);
    pair[!small] = tn_dim_div(product, pair[small]);
    return tn_reshape(from->graph, x, 4, type.dims);
}

static tn_value *concat(pool *from, tn_value *x) {
    const int axis = pick(from, 2) ? 1 : pick(from, 4);
    tn_value *first = pick_twin(from, x, axis);
    tn_value *parts[] = {first, x, pick_twin(from, x, axis)};
    return tn_concat(from->graph, parts, 2 + (size_t)pick(from, 2), axis);
}

static tn_value *pad(pool *from, tn_value *x) {
    const int axis = 1 + pick(from, 3);
    tn_type border = x->type;
    border.dims[axis] = tn_dim_in(from->graph, 1);
    tn_value *fill = tn_number(from->graph, TN_FLOAT32, pick(from, 4) ? 0 : 1);
    fill = tn_expand(from->graph, fill, 4, border.dims);
    tn_value *parts[] = {fill, x, fill};
    return tn_concat(from->graph, parts + pick(from, 2), 2, axis);
}

static tn_value *centre(pool *from, tn_value *x) {
    const tn_reduce_attrs attrs = {TN_COMBINE_MEAN, .axes = 1U + (uint32_t)pick(from, 15)};
    return tn_binary(from->graph, TN_OP_SUB, x, tn_reduce(from->graph, x, &attrs));
}

static tn_value *softmax(pool *from, tn_value *x) {
    return tn_normalise(from->graph, x,
                        &(tn_normalise_attrs){TN_SOFTMAX, .axes = 1U << pick(from, 4)});
}

static tn_value *random_graph(tn_sketch *sketch) {
    static tn_value *(*const steps[])(pool *, tn_value *) = {
        activate, activate, combine,  with_constant, with_constant, add_position, convolve,
        convolve, convolve, multiply, transpose,     transpose,     slice,        reshape,
        concat,   concat,   pad,      centre,        softmax};
    pool values = {.sketch = sketch, .graph = sketch->graph};
    int64_t lengths[] = {0, 0, 0, 0, 0};
    for (int axis = 0; axis < 4; axis++) {
        lengths[axis] = 1 + pick(&values, axis ? 6 : 2);
        if (axis != 1 && !pick(&values, 4)) lengths[axis] = -lengths[axis];
    }
    values.values[values.count++] = tn_sketch_input(sketch, lengths);
    for (int left = 1 + pick(&values, MOST_VALUES - 1); left > 0; left--) {
        tn_value *x = pick_value(&values);
        tn_value *y = steps[pick(&values, TN_COUNT_OF(steps))](&values, x);
        if (tn_type_typical_count(&y->type) <= MOST_ELEMENTS) values.values[values.count++] = y;
    }
    for (int left = pick(&values, 3); left > 0; left--)
        tn_sketch_output(sketch, pick_value(&values));
    return values.values[values.count - 1];
}

static void check_seeds(const tn_rewrite_options *options) {
    const char *asked = getenv("TENON_TEST_SEEDS");
    const uint64_t count = asked ? strtoull(asked, NULL, 10) : 300;
    for (uint64_t seed = 0; seed < count; seed++)
        tn_module_destroy(tn_test_rewrite(random_graph, seed * 100000, options));
}

static void for_a_cpu(void **state) {
    (void)state;
    check_seeds(&tn_test_like_cpu);
}

static void for_a_gpu(void **state) {
    (void)state;
    check_seeds(&tn_test_like_gpu);
}

static void with_only_what_is_required(void **state) {
    (void)state;
    tn_rewrite_options options = tn_test_like_cpu;
    options.only_required = true;
    check_seeds(&options);
}

static void in_float16_with_channels_last_edges(void **state) {
    (void)state;
    const tn_edge_form forms[] = {
        {TN_FLOAT16, true, false}, {TN_FLOAT32, true, false}, {TN_FLOAT16, false, false}};
    tn_rewrite_options options = tn_test_like_gpu;
    options.precision = TN_FLOAT16;
    options.inputs = options.outputs = forms;
    check_seeds(&options);
    options = tn_test_like_cpu;
    options.inputs = options.outputs = forms;
    check_seeds(&options);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(for_a_cpu),
        cmocka_unit_test(for_a_gpu),
        cmocka_unit_test(with_only_what_is_required),
        cmocka_unit_test(in_float16_with_channels_last_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
