// Attention and rotary position embeddings.
#include <math.h>

#include "ir/primitives/operands.h"
#include "lower/arithmetic.h"
#include "lower/layers.h"

tn_value *tn_split_heads(tn_graph *graph, tn_value *x, int64_t heads) {
    if (x->type.rank != 3 || heads < 1)
        return tn_reject(graph, TN_INVALID_MODEL,
                         "heads need an input of rank 3 and a positive count");
    const tn_dim *dims = x->type.dims, count = tn_dim_in(graph, heads);
    const tn_dim size = tn_dim_div(dims[2], count);
    tn_require(graph, tn_dim_equal(tn_dim_mul(size, count), dims[2]),
               "the hidden size does not divide into the heads", dims[2], count);
    return tn_swap_axes(graph, tn_reshape(graph, x, 4, (tn_dim[]){dims[0], dims[1], count, size}),
                        1, 2);
}

tn_value *tn_merge_heads(tn_graph *graph, tn_value *x) {
    if (tn_graph_failed(graph)) return x;
    const tn_dim *dims = x->type.dims;
    return tn_reshape(graph, tn_swap_axes(graph, x, 1, 2), 3,
                      (tn_dim[]){dims[0], dims[2], tn_dim_mul(dims[1], dims[3])});
}

static tn_value *by_heads(tn_lowering *op, size_t input, const char *count) {
    tn_value *x = op->inputs[input];
    if (!tn_expect_rank(op, input, 3, 4) || x->type.rank == 4 || !tn_expect_attribute(op, count))
        return x;
    return tn_split_heads(op->graph, x, tn_attribute_int(op, count, 0));
}

// ---- Attention ----

enum { QUERY, KEY, VALUE, MASK, PAST_KEY, PAST_VALUE, KEY_COUNTS };

// The stages of the scores, as qk_matmul_output_mode numbers them.
enum { PRODUCTS, MASKED, CAPPED, WEIGHTS, STAGE_COUNT };

typedef struct attention {
    tn_value *q, *k, *v, *mask;
    tn_attention_attrs attrs;
    tn_dim past;
} attention;

static tn_value *after_past(tn_lowering *op, size_t past, tn_value *x) {
    if (!op->inputs[past] || !tn_expect_rank(op, past, 4, 4)) return x;
    return tn_concat(op->graph, (tn_value *[]){op->inputs[past], x}, 2, 2);
}

// `mask`, which may be null for zeros, with minus infinity wherever `seen` is false.
static tn_value *hide_unless(tn_graph *graph, tn_value *seen, tn_value *mask, tn_dtype dtype) {
    return tn_keep_where(graph, seen, mask ? mask : tn_number(graph, dtype, 0), -INFINITY);
}

// The floating mask that the inputs amount to; null if there is none.
static tn_value *additive_mask(tn_lowering *op, tn_dim keys) {
    tn_graph *graph = op->graph;
    const tn_dtype dtype = op->inputs[QUERY]->type.dtype;
    tn_value *mask = op->inputs[MASK];
    if (mask)
        mask = mask->type.dtype == TN_BOOL ? hide_unless(graph, mask, NULL, dtype)
                                           : tn_cast(graph, mask, dtype);

    // From opset 24 on, keys beyond the mask's end are hidden.
    const int last = mask ? mask->type.rank - 1 : -1;
    if (op->opset >= 24 && last >= 0 && mask->type.dims[last] != keys) {
        tn_type rest = mask->type;
        rest.dims[last] = tn_dim_max(tn_dim_sub(keys, rest.dims[last]), tn_dim_in(graph, 0));
        mask = tn_concat(graph, (tn_value *[]){mask, tn_filled(graph, &rest, -INFINITY)}, 2, last);
    }
    if (!op->inputs[KEY_COUNTS]) return mask;
    tn_value *counts = tn_along_axis(graph, op->inputs[KEY_COUNTS], 0, 4);
    return hide_unless(graph, tn_less(graph, tn_iota(graph, keys, 3, 4), counts), mask, dtype);
}

// Gives each query head its own copy of its group's keys or values.
static tn_value *repeat_groups(tn_graph *graph, tn_value *x, tn_dim heads) {
    const tn_dim *dims = x->type.dims;
    if (dims[1] == heads) return x;
    const tn_dim repeated[] = {dims[0], dims[1], tn_dim_div(heads, dims[1]), dims[2], dims[3]};
    x = tn_expand(graph, tn_unsqueeze(graph, x, tn_axis_bit(2)), 5, repeated);
    return tn_reshape(graph, x, 4, (tn_dim[]){dims[0], heads, dims[2], dims[3]});
}

// Step by step, for a node that caps its scores or gives them out.
static tn_value *attend_in_stages(tn_graph *graph, const attention *a, float cap,
                                  tn_value **stages) {
    const tn_dim heads = a->q->type.dims[1];
    tn_value *keys = tn_swap_axes(graph, repeat_groups(graph, a->k, heads), 2, 3);
    tn_value *scores = tn_matmul(graph, tn_widen(graph, a->q), tn_widen(graph, keys), NULL);
    stages[PRODUCTS] = scores = tn_times(graph, scores, a->attrs.scale);
    scores = tn_scale_and_shift(graph, scores, NULL, a->mask);
    if (a->attrs.causal) {
        tn_value *last_seen =
            tn_add(graph, tn_iota(graph, a->q->type.dims[2], 0, 2), tn_from_dim(graph, a->past));
        tn_value *seen =
            tn_binary(graph, TN_OP_LESS_EQUAL, tn_iota(graph, a->k->type.dims[2], 1, 2), last_seen);
        scores = tn_keep_where(graph, seen, scores, -INFINITY);
    }
    stages[MASKED] = scores;
    if (cap > 0)
        scores = tn_times(
            graph, tn_unary(graph, TN_OP_TANH, tn_binary_with(graph, TN_OP_DIV, scores, cap)), cap);
    stages[CAPPED] = scores;
    stages[WEIGHTS] = tn_normalise(
        graph, scores, &(tn_normalise_attrs){.kind = TN_SOFTMAX, .axes = tn_axis_bit(3)});
    return tn_matmul(graph, stages[WEIGHTS], tn_widen(graph, repeat_groups(graph, a->v, heads)),
                     NULL);
}

float tn_usual_attention_scale(tn_graph *graph, tn_value **queries) {
    const tn_type *type = &(*queries)->type;
    if (tn_dim_is_constant(type->dims[3])) return 1 / sqrtf((float)type->dims[3]->value.i);
    tn_value *size = tn_cast(graph, tn_from_dim(graph, type->dims[3]), type->dtype);
    *queries = tn_div(graph, *queries, tn_unary(graph, TN_OP_SQRT, size));
    return 1;
}

static void lower_attention(tn_lowering *op) {
    tn_graph *graph = op->graph;
    const int64_t stage = tn_attribute_int(op, "qk_matmul_output_mode", PRODUCTS);
    if (stage < 0 || stage >= STAGE_COUNT)
        tn_invalid(op, "qk_matmul_output_mode must be from 0 to 3");
    attention a = {.q = by_heads(op, QUERY, "q_num_heads")};
    op->outputs[1] = a.k = after_past(op, PAST_KEY, by_heads(op, KEY, "kv_num_heads"));
    op->outputs[2] = a.v = after_past(op, PAST_VALUE, by_heads(op, VALUE, "kv_num_heads"));
    if (!tn_expect_float(op, QUERY)) return;
    a.mask = additive_mask(op, a.k->type.dims[2]);
    a.past = op->inputs[PAST_KEY] ? op->inputs[PAST_KEY]->type.dims[2] : tn_dim_in(graph, 0);
    a.attrs.causal = tn_attribute_int(op, "is_causal", 0) != 0;
    a.attrs.scale = tn_has_attribute(op, "scale") ? tn_attribute_float(op, "scale", 1)
                                                  : tn_usual_attention_scale(graph, &a.q);
    if (tn_stopped(op)) return;

    const tn_type *query = &op->inputs[QUERY]->type;
    const float cap = tn_attribute_float(op, "softcap", 0);
    tn_value *y, *stages[STAGE_COUNT];
    if (cap > 0 || tn_wants_output(op, 3)) {
        y = tn_cast(graph, attend_in_stages(graph, &a, cap, stages), query->dtype);
        op->outputs[3] = tn_cast(graph, stages[stage], query->dtype);
    } else {
        y = tn_attention(graph, a.q, a.k, a.v, a.mask, &a.attrs, a.past);
    }
    op->outputs[0] = query->rank == 3 ? tn_merge_heads(graph, y) : y;
}

// ---- RotaryEmbedding ----

// The cosines or the sines, as (B, 1, L, pairs).
static tn_value *rotation_table(tn_lowering *op, size_t input, tn_dim pairs) {
    tn_value *table = op->inputs[input], *positions = op->inputs[3];
    if (positions) table = tn_take(op->graph, table, 0, positions);
    if (table->type.rank != 3)
        return tn_reject(op->graph, TN_INVALID_MODEL,
                         "the caches must have rank 3, or rank 2 with position_ids");
    tn_require_equal(op->graph, table->type.dims[2], pairs,
                     "a cache must hold one angle for each rotated pair");
    return tn_unsqueeze(op->graph, table, tn_axis_bit(1));
}

static void lower_rotary_embedding(tn_lowering *op) {
    tn_graph *graph = op->graph;
    tn_value *x = by_heads(op, 0, "num_heads");
    if (tn_stopped(op)) return;
    const tn_dim *dims = x->type.dims, two = tn_dim_in(graph, 2);
    const int64_t given = tn_attribute_int(op, "rotary_embedding_dim", 0);
    const tn_dim rotated = given > 0 ? tn_dim_in(graph, given) : dims[3],
                 pairs = tn_dim_div(rotated, two);
    tn_value *cosines = rotation_table(op, 1, pairs), *sines = rotation_table(op, 2, pairs);

    // The two members of each pair get an axis of their own.
    const int member = tn_attribute_int(op, "interleaved", 0) ? 4 : 3;
    tn_dim paired[] = {dims[0], dims[1], dims[2], pairs, pairs};
    paired[member] = two;
    tn_value *z = tn_reshape(graph, tn_part(graph, x, 3, 0, rotated), 5, paired);
    tn_value *real = tn_pick(graph, z, member, 0), *imaginary = tn_pick(graph, z, member, 1);
    tn_value *turned[2];
    turned[0] = tn_mul(graph, real, cosines);
    turned[0] = tn_sub(graph, turned[0], tn_mul(graph, imaginary, sines));
    turned[1] = tn_mul(graph, real, sines);
    turned[1] = tn_add(graph, turned[1], tn_mul(graph, imaginary, cosines));
    for (int i = 0; i < 2; i++) turned[i] = tn_unsqueeze(graph, turned[i], tn_axis_bit(member));

    tn_value *y = tn_reshape(graph, tn_concat(graph, turned, 2, member), 4,
                             (tn_dim[]){dims[0], dims[1], dims[2], rotated});
    if (rotated != dims[3]) {
        tn_value *rest = tn_slice(graph, x, 3, rotated, tn_dim_sub(dims[3], rotated), 1);
        y = tn_concat(graph, (tn_value *[]){y, rest}, 2, 3);
    }
    op->outputs[0] = op->inputs[0]->type.rank == 3 ? tn_merge_heads(graph, y) : y;
}

static const tn_operator operators[] = {
    {"Attention", lower_attention, .since = 23, .inputs = {3, 7}, .outputs = 4},
    {"RotaryEmbedding", lower_rotary_embedding, .since = 23, .inputs = {3, 4}},
};
TN_DEFINE_FAMILY(attention, "", operators);
