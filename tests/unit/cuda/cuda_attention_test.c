// The CUDA kernels for attention, over odd lengths, masks and types.
#include <math.h>

#include "support/cuda_kernels.h"

// The type of the inputs of the suite that is running.
static tn_dtype dtype;

static const struct {
    int64_t batch, heads, groups, queries, keys, depth, columns; // negative: dynamic
    int64_t mask[5];
    bool causal;
    int64_t offset;
} cases[] = {
    {1, 2, 2, 67, 197, 64, 64, .causal = false},
    {-2, 4, 2, -37, -45, 32, 32, .mask = {1, 1, 1, -45}},
    {1, 2, 1, 70, 90, 40, 24, .causal = true, .offset = 20},
    {2, 2, 2, 33, 20, 16, 136, .mask = {2, 1, 33, 20}, .causal = true, .offset = -3},
    {1, 3, 3, 5, 70, 75, 9, .mask = {1, 3, 5, 70}},
    {2, 4, 2, 150, 530, 32, 32, .mask = {2, 1, 1, 530}},
    {1, 2, 1, 300, 290, 128, 128, .causal = true, .offset = -70},
    {1, 2, 2, 1, -130, 128, 128, .causal = false},
};

// Heads lie side by side in each token's row, as they do after a projection.
static tn_value *heads(tn_sketch *sketch, int64_t batch, int64_t count, int64_t length,
                       int64_t depth) {
    tn_value *x = tn_sketch_typed_input(sketch, dtype, TN_LENGTHS(batch, length, count, depth));
    return tn_swap_axes(sketch->graph, x, 1, 2);
}

// Some scores become minus infinity.
static tn_value *add_mask(tn_sketch *sketch, const int64_t *lengths) {
    tn_graph *graph = sketch->graph;
    tn_value *mask = tn_sketch_typed_input(sketch, dtype, lengths);
    return tn_select(graph, tn_binary_with(graph, TN_OP_LESS, mask, 0),
                     tn_number(graph, dtype, -INFINITY), mask);
}

static tn_value *add_attention(tn_sketch *sketch, int number) {
    const __typeof__(*cases) *c = &cases[number];
    tn_value *q = heads(sketch, c->batch, c->heads, c->queries, c->depth);
    tn_value *k = heads(sketch, c->batch, c->groups, c->keys, c->depth);
    tn_value *v = heads(sketch, c->batch, c->groups, c->keys, c->columns);
    const tn_attention_attrs attrs = {.scale = 0.7F, .causal = c->causal};
    tn_value *y =
        tn_attention(sketch->graph, q, k, v, c->mask[0] ? add_mask(sketch, c->mask) : NULL, &attrs,
                     tn_dim_in(sketch->graph, c->offset));
    return tn_swap_axes(sketch->graph, y, 1, 2);
}

static void half_attention_matches(void **state) {
    dtype = TN_FLOAT16;
    CHECK(add_attention, TN_COUNT_OF(cases), .level = 3, .wanted = "warpgroup");
    CHECK(add_attention, 3, .level = 1, .processors = 1);
    dtype = TN_BFLOAT16;
    CHECK(add_attention, 2, .level = 1);
}

static void float_attention_matches(void **state) {
    dtype = TN_FLOAT32;
    CHECK(add_attention, TN_COUNT_OF(cases), .processors = 6, .wanted = "general");
    dtype = TN_FLOAT64;
    CHECK(add_attention, 3, .wanted = "general");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_attention_matches),
        cmocka_unit_test(float_attention_matches),
    };
    return TN_RUN_CUDA_TESTS(tests, argc, argv);
}
