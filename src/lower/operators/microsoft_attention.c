// ONNX Runtime's attention operators. Inside, all is (batch, heads, length, depth).
#include "lower/arithmetic.h"
#include "lower/layers.h"

enum { QUERY, KEY, VALUE, PARTS };

typedef struct attention {
    tn_value *parts[PARTS];
    tn_value *pasts[PARTS]; // of the keys and the values; may be null
    tn_value *key_mask, *bias;
} attention;

// BOOL, broadcasting to the scores. A vector holds each sample's end, then perhaps its start.
static tn_value *keys_seen(tn_lowering *op, tn_value *mask, tn_dim batch, tn_dim keys) {
    tn_graph *graph = op->graph;
    if (mask->type.rank == 2 || mask->type.rank == 3) {
        tn_value *seen = tn_less(graph, tn_integer(graph, mask->type.dtype, 0), mask);
        return tn_unsqueeze(graph, seen, tn_axis_range(1, 5 - mask->type.rank));
    }
    if (mask->type.rank != 1)
        return tn_reject(graph, TN_UNSUPPORTED, "a mask of rank %d is not supported",
                         mask->type.rank);
    const tn_dim count = mask->type.dims[0];
    const tn_dim has_starts = tn_dim_equal(count, tn_dim_times(batch, 2));
    tn_require(graph, tn_dim_apply(TN_OP_OR, has_starts, tn_dim_equal(count, batch), NULL),
               "a mask of rank 1 must have one or two numbers for each sample", count, batch);
    mask = tn_cast(graph, mask, TN_INT64);
    tn_value *key = tn_iota(graph, keys, 3, 4);
    tn_value *seen =
        tn_less(graph, key, tn_along_axis(graph, tn_part(graph, mask, 0, 0, batch), 0, 4));
    if (count == batch) return seen;
    tn_value *starts = tn_slice(graph, mask, 0, tn_dim_sub(count, batch), batch, 1);
    starts = tn_keep_where(graph, tn_from_dim(graph, has_starts), starts, 0);
    return tn_and(graph, seen,
                  tn_binary(graph, TN_OP_LESS_EQUAL, tn_along_axis(graph, starts, 0, 4), key));
}

static tn_value *additive_mask(tn_lowering *op, const attention *a) {
    if (!a->key_mask) return a->bias;
    tn_graph *graph = op->graph;
    const tn_type *keys = &a->parts[KEY]->type;
    tn_value *mask = tn_keep_where(graph, keys_seen(op, a->key_mask, keys->dims[0], keys->dims[2]),
                                   tn_number(graph, keys->dtype, 0),
                                   tn_attribute_float(op, "mask_filter_value", -10000));
    return a->bias ? tn_add(graph, mask, a->bias) : mask;
}

// Leaves the keys and the values, with their pasts before them, in `a`.
static tn_value *attend(tn_lowering *op, attention *a) {
    tn_graph *graph = op->graph;
    for (int part = KEY; part < PARTS; part++)
        if (a->pasts[part])
            a->parts[part] = tn_concat(graph, (tn_value *[]){a->pasts[part], a->parts[part]}, 2, 2);
    if (tn_stopped(op)) return a->parts[QUERY];

    tn_attention_attrs attrs = {tn_attribute_float(op, "scale", 0),
                                tn_attribute_int(op, "unidirectional", 0) != 0};
    if (attrs.scale == 0) attrs.scale = tn_usual_attention_scale(graph, &a->parts[QUERY]);
    tn_value *y =
        tn_attention(graph, a->parts[QUERY], a->parts[KEY], a->parts[VALUE], additive_mask(op, a),
                     &attrs, a->pasts[KEY] ? a->pasts[KEY]->type.dims[2] : NULL);
    return tn_merge_heads(graph, y);
}

// `projected` holds the queries, keys and values side by side; `past` stacks keys on values.
static void attend_to_self(tn_lowering *op, tn_value *projected, attention *a, tn_value *past) {
    tn_graph *graph = op->graph;
    if (tn_attribute_int(op, "do_rotary", 0) ||
        tn_attribute_int(op, "past_present_share_buffer", 0))
        tn_unsupported(op, "'do_rotary' and 'past_present_share_buffer' are not supported");
    const tn_ints widths = tn_attribute_ints(op, "qkv_hidden_sizes");
    if (widths.count && widths.count != PARTS)
        tn_invalid(op, "'qkv_hidden_sizes' must have three numbers");
    if (projected->type.rank != 3 || (past && past->type.rank != 5))
        tn_invalid(op, "the input must have rank 3, and the past rank 5");
    if (tn_stopped(op)) return;

    const tn_dim total = projected->type.dims[2];
    tn_dim start = tn_dim_in(graph, 0);
    for (int part = QUERY; part < PARTS; part++) {
        const tn_dim width = widths.count ? tn_dim_in(graph, widths.items[part])
                                          : tn_dim_div(total, tn_dim_in(graph, PARTS));
        tn_value *rest = tn_slice(graph, projected, 2, start, tn_dim_sub(total, start), 1);
        a->parts[part] = tn_split_heads(graph, tn_part(graph, rest, 2, 0, width),
                                        tn_attribute_int(op, "num_heads", 0));
        a->pasts[part] = past && part != QUERY ? tn_pick(graph, past, 0, part - KEY) : NULL;
        start = tn_dim_add(start, width);
    }
    op->outputs[0] = attend(op, a);
    if (!tn_wants_output(op, 1)) return;
    tn_value *present[] = {tn_unsqueeze(graph, a->parts[KEY], 1),
                           tn_unsqueeze(graph, a->parts[VALUE], 1)};
    op->outputs[1] = tn_concat(graph, present, 2, 0);
}

static void lower_attention(tn_lowering *op) {
    enum { X, WEIGHTS, BIAS, MASK, PAST, SCORE_BIAS };
    tn_value *const *inputs = op->inputs;
    tn_value *projected = tn_scale_and_shift(
        op->graph, tn_matmul(op->graph, inputs[X], inputs[WEIGHTS], NULL), NULL, inputs[BIAS]);
    attend_to_self(op, projected,
                   &(attention){.key_mask = inputs[MASK], .bias = inputs[SCORE_BIAS]},
                   inputs[PAST]);
}

static void lower_quantised_attention(tn_lowering *op) {
    enum { X, WEIGHTS, BIAS, X_SCALE, WEIGHT_SCALE, MASK, X_ZERO, WEIGHT_ZERO, PAST };
    tn_graph *graph = op->graph;
    tn_value *const *in = op->inputs;
    tn_value *sums = tn_lower_as(
        op, "MatMulInteger", (tn_value *[]){in[X], in[WEIGHTS], in[X_ZERO], in[WEIGHT_ZERO]}, 4);
    tn_value *projected =
        tn_scale_and_shift(graph, tn_cast(graph, sums, TN_FLOAT32),
                           tn_mul(graph, in[X_SCALE], in[WEIGHT_SCALE]), in[BIAS]);
    attend_to_self(op, tn_cast(graph, projected, in[BIAS]->type.dtype),
                   &(attention){.key_mask = in[MASK]}, in[PAST]);
}

enum {
    HEADS_BIAS = PARTS,
    HEADS_MASK,
    HEADS_SCORE_BIAS,
    PAST_KEY,
    PAST_VALUE,
    PAST_LENGTH,
    INDIRECTION
};

// One part as (batch, length, heads * depth), unless it was given by heads. A packed input is
// (batch, length, heads, parts, depth).
static tn_value *unpack(tn_lowering *op, int part) {
    int input = part;
    while (!op->inputs[input]) input--;
    tn_value *x = op->inputs[input];
    if (x->type.rank != 5) {
        if (input != part)
            tn_invalid(op, "input %d is missing, and the one before it is not packed", part);
        return x;
    }
    const tn_dim *dims = x->type.dims;
    return tn_reshape(op->graph, tn_pick(op->graph, x, 3, part - input), 3,
                      (tn_dim[]){dims[0], dims[1], tn_dim_mul(dims[2], dims[4])});
}

static void lower_multi_head_attention(tn_lowering *op) {
    tn_graph *graph = op->graph;
    tn_value *const *inputs = op->inputs;
    const int64_t heads = tn_attribute_int(op, "num_heads", 0);
    if (inputs[PAST_LENGTH] || inputs[INDIRECTION])
        tn_unsupported(op, "a cache that is updated in place is not supported");
    if (!tn_expect_rank(op, PAST_KEY, 4, 4) || !tn_expect_rank(op, PAST_VALUE, 4, 4) ||
        !tn_expect_rank(op, HEADS_BIAS, 1, 1))
        return;
    attention a = {.pasts = {NULL, inputs[PAST_KEY], inputs[PAST_VALUE]},
                   .key_mask = inputs[HEADS_MASK],
                   .bias = inputs[HEADS_SCORE_BIAS]};
    tn_value *bias = inputs[HEADS_BIAS];
    for (int part = QUERY; part < PARTS && !tn_stopped(op); part++) {
        tn_value *x = a.parts[part] = unpack(op, part);
        if (x->type.rank == 4 && part != QUERY) continue; // projected already, bias and all
        if (bias && x->type.rank == 3) {
            const tn_dim width = x->type.dims[2];
            x = tn_add(graph, x, tn_part(graph, bias, 0, 0, width));
            bias = tn_slice(graph, bias, 0, width, tn_dim_sub(bias->type.dims[0], width), 1);
        }
        a.parts[part] = tn_split_heads(graph, x, heads);
    }
    if (tn_stopped(op)) return;
    op->outputs[0] = attend(op, &a);
    op->outputs[KEY] = a.parts[KEY];
    op->outputs[VALUE] = a.parts[VALUE];
}

static const tn_operator operators[] = {
    {"Attention", lower_attention, .since = 1, .inputs = {2, 7}, .outputs = 2},
    {"MultiHeadAttention", lower_multi_head_attention, .since = 1, .inputs = {1, 10}, .outputs = 4},
    {"QAttention", lower_quantised_attention, .since = 1, .inputs = {5, 9}, .outputs = 2},
};
TN_DEFINE_FAMILY(microsoft_attention, "com.microsoft", operators);
