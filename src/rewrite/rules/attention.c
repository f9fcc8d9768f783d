// Recognising attention that an exporter has spelt out: softmax(scale * q k' + mask) v.
#include <math.h>

#include "rewrite/match.h"

// The fused kernels keep a head's rows in registers.
enum { MOST_HEAD_SIZE = 256, MOST_MASKS = 4 };

// Scores are a product, scaled, with these added or put in their place.
typedef struct mask {
    tn_value *addend;    // or else:
    tn_value *condition; // where this is `keeps`, the score stays; elsewhere it becomes `fill`
    bool keeps;
    double fill;
} mask;

typedef struct scores {
    const tn_node *product;
    double scale;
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

static bool find_scores(tn_value *x, const tn_type *type, scores *found);

static bool find_masked(tn_value *inner, mask added, const tn_type *type, scores *found) {
    if (!inner || found->mask_count == MOST_MASKS) return false;
    found->masks[found->mask_count++] = added;
    if (find_scores(inner, type, found)) return true;
    found->mask_count--;
    return false;
}

static bool find_scores(tn_value *x, const tn_type *type, scores *found) {
    if (!tn_sole_reader(x) || !tn_type_same_shape(&x->type, type)) return false;
    found->scale = 1;
    found->product = tn_private_producer(skip_scaling(x, &found->scale), TN_MATMUL);
    if (found->product) return true;

    tn_operand operands[TN_MAX_ARITY] = {{0}};
    x = tn_skip_float_casts(x);
    for (int side = 0; side < 2; side++) {
        if (tn_match(x, TN_OP_ADD, operands) && operands[!side].value &&
            find_masked(operands[side].value, (mask){.addend = operands[!side].value}, type, found))
            return true;
        // A fill this low swallows any score, so adding it is the same as putting it in place.
        const tn_operand *fill = &operands[2 - side];
        if (tn_match(x, TN_OP_SELECT, operands) && operands[0].value && !fill->value &&
            fill->number < -1e20 &&
            find_masked(operands[1 + side].value,
                        (mask){NULL, operands[0].value, side == 0, fill->number}, type, found))
            return true;
    }
    return false;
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
        tn_value *fill = tn_number(graph, TN_FLOAT32, next->fill);
        total =
            tn_select(graph, next->condition, next->keeps ? kept : fill, next->keeps ? fill : kept);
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

static bool have_the_same_heads(const tn_type *a, const tn_type *b) {
    for (int axis = 0; axis < a->rank - 2; axis++)
        if (a->dims[axis] != b->dims[axis]) return false;
    return true;
}

static tn_value *attention(tn_rewriter *rewriter, tn_node *product) {
    tn_graph *graph = rewriter->graph;
    const tn_type *type = &product->outputs[0]->type;
    const int last = type->rank - 1;
    if (product->operation.result_type != TN_FLOAT32 || type->rank > 4) return NULL;
    const tn_node *softmax = find_softmax(product->inputs[0]);
    scores found = {0};
    if (!softmax || !find_scores(softmax->inputs[0], &softmax->inputs[0]->type, &found))
        return NULL;

    tn_value *q = skip_scaling(found.product->inputs[0], &found.scale);
    tn_value *k = skip_scaling(found.product->inputs[1], &found.scale);
    tn_value *v = product->inputs[1];
    if (!fits_a_head(q->type.dims[last]) || !fits_a_head(v->type.dims[last]) ||
        !have_the_same_heads(&q->type, &k->type) || !have_the_same_heads(&q->type, &v->type))
        return NULL;
    k = tn_swap_axes(graph, k, last - 1, last);
    tn_value *addend = combine_masks(graph, &found);
    tn_value *y =
        tn_attention(graph, tn_raise_rank(graph, q, 4), tn_raise_rank(graph, k, 4),
                     tn_raise_rank(graph, v, 4), addend ? tn_raise_rank(graph, addend, 4) : NULL,
                     &(tn_attention_attrs){.scale = (float)found.scale}, NULL);
    return tn_squeeze(graph, y, (1U << (4 - type->rank)) - 1);
}

const tn_rule tn_rule_attention = {"attention", TN_MATMUL, attention};
