// Recognising attention that an exporter has spelt out: softmax(scale * q k' + mask) v.
#include <math.h>

#include "rewrite/match.h"

// The fused kernels keep a head's rows in registers.
enum { MOST_HEAD_SIZE = 256, MOST_MASKS = 4 };

// The primitive adds its mask to the scores, where a model may put a fill in their place. The two
// come to the same if the fill is low enough to swallow any score.
#define SWALLOWING_FILL (-1e30)

// A fill below all scores leaves its keys no weight, and so can be lowered to that; but not beside
// another mask, against which it would then weigh differently. FLOAT32 scores are 64 apart at this
// one, too coarse for a softmax. Scores do reach milder ones, such as -1e4.
#define LOWEST_SCORE (-1e9)
#define LOWEST_FLOAT16 (-65504.0)

// Scores are a product, scaled, with these added or put in their place.
typedef struct mask {
    tn_value *addend;    // or else:
    tn_value *condition; // where this is `keeps`, the score stays; elsewhere it becomes `fill`
    bool keeps;
    double fill;
    bool is_below_scores;
} mask;

typedef struct scores {
    const tn_node *product;
    double scale;
    const tn_type *split; // the shape that the product is given for the masks' sake; or null
    mask masks[MOST_MASKS];
    int mask_count;
} scores;

static tn_value *skip_scaling(tn_value *x, double *scale) {
    for (;;) {
        x = tn_skip_float_casts(x);
        double number = 1;
        tn_value *inner = tn_match_with_number(x, TN_OP_MUL, &number);
        if (!inner) {
            inner = tn_match_with_number(x, TN_OP_DIV, &number);
            number = 1 / number;
        }
        if (!inner || !isnormal((float)(*scale * number))) return x;
        *scale *= number;
        x = inner;
    }
}

static bool find_scores(tn_value *x, scores *found);

static bool find_masked(tn_value *inner, mask added, scores *found) {
    if (!inner || found->mask_count == MOST_MASKS) return false;
    found->masks[found->mask_count++] = added;
    if (find_scores(inner, found)) return true;
    found->mask_count--;
    return false;
}

static bool find_product(tn_value *x, scores *found) {
    tn_value *unsplit = tn_reshaped_from(x);
    found->split = unsplit ? &x->type : NULL;
    found->scale = 1;
    found->product =
        tn_private_producer(skip_scaling(unsplit ? unsplit : x, &found->scale), TN_MATMUL);
    return found->product != NULL;
}

static bool find_scores(tn_value *x, scores *found) {
    if (!tn_sole_reader(x)) return false;
    if (find_product(x, found)) return true;

    tn_operand operands[TN_MAX_ARITY] = {{0}};
    x = tn_skip_float_casts(x);
    const double lowest = x->type.dtype == TN_FLOAT16 ? LOWEST_FLOAT16 : LOWEST_SCORE;
    for (int side = 0; side < 2; side++) {
        if (tn_match(x, TN_OP_ADD, operands) && operands[!side].value &&
            find_masked(operands[side].value, (mask){.addend = operands[!side].value}, found))
            return true;
        const tn_operand *fill = &operands[2 - side];
        if (tn_match(x, TN_OP_SELECT, operands) && operands[0].value && !fill->value &&
            find_masked(operands[1 + side].value,
                        (mask){.condition = operands[0].value,
                               .keeps = side == 0,
                               .fill = fill->number,
                               .is_below_scores = fill->number <= lowest},
                        found))
            return true;
    }
    return false;
}

static bool has_mild_fill(const scores *found, const mask *one) {
    return one->condition &&
           !(one->fill <= SWALLOWING_FILL || (one->is_below_scores && found->mask_count == 1));
}

static bool is_same_for_all_queries(const tn_value *condition) {
    const tn_type *type = &condition->type;
    return type->rank < 2 || tn_dim_is(type->dims[type->rank - 2], 1);
}

// A mild fill can be added only to a score of 0, which a key of zeros gives to every query.
static bool fills_can_be_added(const scores *found) {
    for (int i = 0; i < found->mask_count; i++)
        if (has_mild_fill(found, &found->masks[i]) &&
            !is_same_for_all_queries(found->masks[i].condition))
            return false;
    return true;
}

// Some models keep the batch and the heads on one axis, and split it only to apply the masks.
static bool find_all_scores(tn_value *x, scores *found) {
    tn_value *unjoined = tn_reshaped_from(x);
    if (!tn_sole_reader(x) || !find_scores(unjoined ? unjoined : x, found) ||
        !fills_can_be_added(found))
        return false;
    if (!unjoined || !found->split) return !unjoined && !found->split;
    const tn_type *type = &x->type;
    return type->rank == 3 && found->split->rank == 4 && found->split->dims[2] == type->dims[1] &&
           found->split->dims[3] == type->dims[2] &&
           tn_type_same_shape(&found->product->outputs[0]->type, type);
}

static tn_value *fill_in(tn_graph *graph, const mask *by, tn_value *condition, tn_value *x,
                         double number) {
    tn_value *fill = tn_number(graph, x->type.dtype, number);
    return tn_select(graph, condition, by->keeps ? x : fill, by->keeps ? fill : x);
}

// `k` is (batch, heads, keys, head size).
static tn_value *clear_filled_keys(tn_graph *graph, const scores *found, tn_value *k) {
    for (int i = 0; i < found->mask_count; i++) {
        const mask *next = &found->masks[i];
        if (!has_mild_fill(found, next)) continue;
        tn_value *by_key = tn_swap_axes(graph, tn_raise_rank(graph, next->condition, 4), 2, 3);
        k = fill_in(graph, next, by_key, k, 0);
    }
    return k;
}

// The masks as one addend, or null. They were found outermost first.
static tn_value *combine_masks(tn_graph *graph, const scores *found) {
    tn_value *total = NULL;
    for (int i = found->mask_count - 1; i >= 0; i--) {
        const mask *next = &found->masks[i];
        if (next->addend) {
            total = total ? tn_binary(graph, TN_OP_ADD, total, next->addend) : next->addend;
            continue;
        }
        tn_value *kept = total ? total : tn_number(graph, TN_FLOAT32, 0);
        const double fill =
            has_mild_fill(found, next) ? next->fill : fmin(next->fill, SWALLOWING_FILL);
        total = fill_in(graph, next, next->condition, tn_cast(graph, kept, TN_FLOAT32), fill);
    }
    return total;
}

// PyTorch follows the softmax with where(isnan(p), 0, p), which the primitive does by itself.
static tn_value *skip_nan_guard(tn_value *x) {
    tn_operand select[TN_MAX_ARITY] = {{0}};
    tn_operand test[TN_MAX_ARITY] = {{0}};
    const bool guards =
        tn_match(x, TN_OP_SELECT, select) && !select[1].value && select[1].number == 0 &&
        select[2].value && select[2].value->use_count <= 3 &&
        tn_match(select[0].value, TN_OP_NOT, test) && tn_match(test[0].value, TN_OP_EQUAL, test) &&
        test[0].value == select[2].value && test[1].value == select[2].value;
    return guards ? select[2].value : NULL;
}

static const tn_node *find_softmax(tn_value *weights) {
    if (!tn_sole_reader(weights)) return NULL;
    weights = tn_skip_float_casts(weights);
    tn_value *guarded = skip_nan_guard(weights);
    const tn_node *node = guarded ? tn_producer(tn_skip_float_casts(guarded), TN_NORMALISE)
                                  : tn_private_producer(weights, TN_NORMALISE);
    if (!node || node->operation.attrs.normalise.kind != TN_SOFTMAX) return NULL;
    return node->operation.attrs.normalise.axes == 1U << (weights->type.rank - 1) ? node : NULL;
}

static bool fits_a_head(tn_dim size) {
    return tn_dim_is_constant(size) && size->value.i > 0 && size->value.i <= MOST_HEAD_SIZE;
}

static bool has_the_heads(const tn_value *x, const tn_type *result) {
    for (int axis = 0; axis < result->rank - 2; axis++)
        if (x->type.dims[axis] != result->dims[axis]) return false;
    return true;
}

// Weights that all heads share are better off in plain products, which pack them once.
static bool is_shared_weights(const tn_value *x, const tn_type *result) {
    return x->constant && !has_the_heads(x, result);
}

// A factor as (batch, heads, rows, head size), stretched as the other factors and the masks ask.
static tn_value *by_heads(tn_graph *graph, tn_value *x, tn_dim rows, const tn_type *result,
                          const tn_type *split) {
    const int last = result->rank - 1;
    tn_type type = *result;
    type.dims[last - 1] = rows;
    type.dims[last] = x->type.dims[last];
    x = tn_expand(graph, x, type.rank, type.dims);
    if (!split) return tn_raise_rank(graph, x, 4);
    return tn_reshape(graph, x, 4,
                      (tn_dim[]){split->dims[0], split->dims[1], rows, type.dims[last]});
}

static tn_value *attention(tn_rewriter *rewriter, tn_node *product) {
    tn_graph *graph = rewriter->graph;
    const tn_type *type = &product->outputs[0]->type;
    const int last = type->rank - 1;
    if (product->operation.result_type != TN_FLOAT32 || type->rank > 4) return NULL;
    const tn_node *softmax = find_softmax(product->inputs[0]);
    scores found = {0};
    if (!softmax || !find_all_scores(softmax->inputs[0], &found)) return NULL;

    tn_value *q = skip_scaling(found.product->inputs[0], &found.scale);
    tn_value *k = skip_scaling(found.product->inputs[1], &found.scale);
    tn_value *v = product->inputs[1];
    if (!fits_a_head(q->type.dims[last]) || !fits_a_head(v->type.dims[last]) ||
        is_shared_weights(q, type) || is_shared_weights(k, type) || is_shared_weights(v, type) ||
        (found.split && !has_the_heads(softmax->inputs[0], type)))
        return NULL;

    // Should a mask stretch the keys, it is to the number of values.
    const tn_dim values = v->type.dims[last - 1];
    const tn_dim keys = k->type.dims[last];
    const bool may_stretch = keys != softmax->inputs[0]->type.dims[last];
    q = by_heads(graph, q, type->dims[last - 1], type, found.split);
    k = by_heads(graph, tn_swap_axes(graph, k, last - 1, last), may_stretch ? values : keys, type,
                 found.split);
    k = clear_filled_keys(graph, &found, k);
    v = by_heads(graph, v, values, type, found.split);
    tn_value *y = tn_attention(graph, q, k, v, combine_masks(graph, &found),
                               &(tn_attention_attrs){.scale = (float)found.scale}, NULL);
    return tn_reshape(graph, y, type->rank, type->dims);
}

const tn_rule tn_rule_attention = {"attention", TN_MATMUL, attention};
