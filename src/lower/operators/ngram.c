// TfIdfVectorizer, on integer tokens: every n-gram of the pool is compared with every position.
#include "base/checked.h"
#include "lower/arithmetic.h"
#include "lower/operator.h"

enum { TF, IDF, TFIDF };
enum { MOST_COMPARISONS = 4096 }; // of one item of each n-gram at one spacing

// The attribute's own numbers, which live as long as the network.
static tn_value *list_constant(tn_graph *graph, const void *items, tn_dtype dtype, int64_t count) {
    const tn_tensor list = tn_tensor_dense((void *)items, dtype, 1, &count);
    return tn_constant(graph, &list);
}

// How often each of `grams` (count, n) occurs in each row of `tokens`, with its items `gap` apart.
static tn_value *count_matches(tn_graph *graph, tn_value *tokens, tn_value *grams, int64_t n,
                               int64_t gap) {
    const tn_dim starts =
        tn_dim_max(tn_dim_plus(tokens->type.dims[1], -(n - 1) * gap), tn_dim_in(graph, 0));
    tn_value *matches = tn_integer(graph, TN_BOOL, true);
    for (int64_t i = 0; i < n; i++) {
        tn_value *positions = tn_plus(graph, tn_iota(graph, starts, 0, 2), (double)(i * gap));
        tn_value *items = tn_take(graph, tokens, 1, positions);
        matches = tn_and(graph, matches, tn_equal(graph, items, tn_pick(graph, grams, 1, i)));
    }
    return tn_squeeze(
        graph, tn_reduce_by(graph, TN_COMBINE_SUM, tn_cast(graph, matches, TN_FLOAT32), 1U << 1),
        1U << 1);
}

// The counts of the n-grams of one length, as (rows, count).
static tn_value *count_grams(tn_lowering *op, tn_value *tokens, const int64_t *items, int64_t count,
                             int64_t n) {
    tn_graph *graph = op->graph;
    const tn_dim dims[] = {tn_dim_in(graph, count), tn_dim_in(graph, n)};
    tn_value *total =
        tn_filled(graph, &(tn_type){TN_FLOAT32, 2, {tokens->type.dims[0], dims[0]}}, 0);
    if (n < tn_attribute_int(op, "min_gram_length", 1) ||
        n > tn_attribute_int(op, "max_gram_length", 1))
        return total;
    const int64_t skips = n == 1 ? 0 : tn_attribute_int(op, "max_skip_count", 0);
    if (skips >= MOST_COMPARISONS / n)
        return tn_reject(graph, TN_LIMIT_EXCEEDED,
                         "the n-gram length times the skips is past the limit of %d",
                         MOST_COMPARISONS);
    tn_value *grams = tn_reshape(graph, list_constant(graph, items, TN_INT64, count * n), 2, dims);
    for (int64_t skip = 0; skip <= skips; skip++)
        total = tn_add(graph, total, count_matches(graph, tokens, grams, n, skip + 1));
    return total;
}

// The counts of all the n-grams of the pool, in its order.
static tn_value *count_pool(tn_lowering *op, tn_value *tokens) {
    const tn_ints pool = tn_attribute_ints(op, "pool_int64s"),
                  firsts = tn_attribute_ints(op, "ngram_counts");
    tn_value **parts = TN_GRAPH_ARRAY(op->graph, tn_value *, firsts.count);
    if (firsts.count == 0) tn_invalid(op, "'ngram_counts' is empty");
    for (size_t i = 0; i < firsts.count && !tn_stopped(op); i++) {
        const int64_t n = (int64_t)i + 1, begin = firsts.items[i];
        const int64_t end = i + 1 < firsts.count ? firsts.items[i + 1] : (int64_t)pool.count;
        if (begin < 0 || end < begin || end > (int64_t)pool.count || (end - begin) % n != 0)
            tn_invalid(op, "'ngram_counts' does not divide the pool into n-grams");
        else parts[i] = count_grams(op, tokens, pool.items + begin, (end - begin) / n, n);
    }
    return tn_stopped(op) ? tokens : tn_concat(op->graph, parts, firsts.count, 1);
}

static void lower_tf_idf(tn_lowering *op) {
    if (!tn_expect_rank(op, 0, 1, 2) || !tn_expect_attribute(op, "pool_int64s") ||
        !tn_expect_attribute(op, "ngram_indexes"))
        return;
    tn_graph *graph = op->graph;
    const int mode = tn_attribute_choice(op, "mode", (const char *[]){"TF", "IDF", "TFIDF", NULL});
    tn_value *counts =
        count_pool(op, tn_raise_rank(graph, tn_cast(graph, op->inputs[0], TN_INT64), 2));

    const tn_ints places = tn_attribute_ints(op, "ngram_indexes");
    int64_t last = -1;
    for (size_t i = 0; i < places.count; i++) last = TN_MAX(last, places.items[i]);
    const tn_type type = {
        TN_FLOAT32, 2, {counts->type.dims[0], tn_dim_in(graph, TN_MIN(last, TN_DIM_LIMIT) + 1)}};
    tn_value *indices = list_constant(graph, places.items, TN_INT64, (int64_t)places.count);
    tn_value *y = tn_scatter(graph, tn_filled(graph, &type, 0),
                             &(tn_index_attrs){{0, TN_NO_AXIS}, TN_COMBINE_SUM}, &indices, counts);

    const tn_onnx_attribute *weights = tn_attribute(op, "weights", TN_ATTRIBUTE_FLOATS);
    if (mode == IDF) y = tn_binary_with(graph, TN_OP_MIN, y, 1);
    if (mode != TF && weights)
        y = tn_mul(graph, y,
                   list_constant(graph, weights->floats.items, TN_FLOAT32,
                                 (int64_t)weights->floats.count));
    op->outputs[0] = op->inputs[0]->type.rank == 1 ? tn_flatten(graph, y) : y;
}

static const tn_operator operators[] = {
    {"TfIdfVectorizer", lower_tf_idf, .since = 9, .inputs = {1, 1}},
};
TN_DEFINE_FAMILY(ngram, "", operators);
