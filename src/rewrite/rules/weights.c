// Folding the constant scales and shifts that follow a product, such as a batch normalisation's,
// into its weights and into one bias.
#include <math.h>

#include "rewrite/match.h"

// The conv or matmul that computes `x` from constant floating weights, if only one node reads `x`.
static tn_node *weighted_producer(const tn_value *x) {
    tn_node *node = tn_private_producer(x, TN_CONV);
    if (!node) node = tn_private_producer(x, TN_MATMUL);
    if (!node || node->operation.result_type != TN_FLOAT32 || !node->inputs[1]->constant)
        return NULL;
    return node;
}

// An operand as a FLOAT32 constant, if it is one that varies along `axis` at most; else null.
static tn_value *per_channel(tn_graph *graph, tn_operand operand, const tn_type *type, int axis) {
    if (!operand.value)
        return tn_raise_rank(graph, tn_number(graph, TN_FLOAT32, operand.number), type->rank);
    for (int i = 0; i < type->rank; i++)
        if (!tn_dim_is(operand.value->type.dims[i], 1) &&
            (i != axis || operand.value->type.dims[i] != type->dims[i]))
            return NULL;
    return operand.value->constant ? tn_cast(graph, operand.value, TN_FLOAT32) : NULL;
}

// A product with a constant added to or taken from each channel, or without.
typedef struct biased {
    tn_node *product;
    tn_value *bias; // may be null
} biased;

static biased match_biased(tn_graph *graph, const tn_value *x) {
    tn_operand operands[TN_MAX_ARITY] = {{0}};
    const bool subtracts = tn_match(x, TN_OP_SUB, operands);
    if (!subtracts && !tn_match(x, TN_OP_ADD, operands))
        return (biased){weighted_producer(x), NULL};
    tn_node *product = weighted_producer(operands[0].value);
    if (!product || !tn_sole_reader(x) || !tn_type_same_shape(&x->type, &product->outputs[0]->type))
        return (biased){0};
    tn_value *bias = per_channel(graph, operands[1], &x->type, tn_output_channel_axis(product));
    if (!bias) return (biased){0};
    return (biased){product, subtracts ? tn_unary(graph, TN_OP_NEG, bias) : bias};
}

// Weights may come to be stored in FP16, where they must neither overflow nor all be subnormal.
// They are dense FLOAT32.
static bool suit_16_bits(const tn_tensor *weights) {
    const float *items = weights->data;
    float peak = 0;
    for (int64_t i = 0, count = tn_tensor_count(weights); i < count; i++) {
        const float size = fabsf(items[i]);
        if (!(size <= 65504)) return false;
        if (size > peak) peak = size;
    }
    return peak == 0 || peak >= 0x1p-12F;
}

static tn_value *scale_weights(tn_graph *graph, const tn_node *product, const tn_tensor *scales) {
    const tn_type type = tn_type_with_dtype(&product->inputs[1]->type, TN_FLOAT32);
    void *data = NULL;
    tn_value *scaled = tn_new_constant(graph, &type, &data);
    if (!data) return scaled;
    tn_tensor_copy(scaled->constant, product->inputs[1]->constant);

    // The weights are (outer, channels, inner), where a transposed conv's outer axis spans the
    // groups.
    const tn_conv_attrs *conv = &product->operation.attrs.conv;
    const bool is_conv = product->operation.primitive == TN_CONV;
    const int axis = is_conv ? (int)conv->transposed : type.rank - 1;
    const int64_t outer = tn_type_span(graph, &type, 0, axis)->value.i;
    const int64_t channels = type.dims[axis]->value.i;
    const int64_t inner = tn_type_span(graph, &type, axis + 1, type.rank)->value.i;
    const int64_t groups = is_conv && conv->transposed ? conv->groups : 1;
    const int64_t scale_count = tn_tensor_count(scales);
    float *weight = data;
    for (int64_t o = 0; o < outer; o++) {
        for (int64_t c = 0; c < channels; c++) {
            const int64_t channel = o * groups / outer * channels + c;
            const float scale = (float)tn_tensor_item(scales, channel % scale_count).f;
            for (int64_t i = 0; i < inner; i++) *weight++ *= scale;
        }
    }
    return scaled;
}

static tn_value *scale_into_weights(tn_rewriter *rewriter, tn_node *map) {
    tn_graph *graph = rewriter->graph;
    const tn_value *y = map->outputs[0];
    tn_operand operands[TN_MAX_ARITY] = {{0}};
    const bool divides = tn_match(y, TN_OP_DIV, operands);
    if ((!divides && !tn_match(y, TN_OP_MUL, operands)) || !operands[0].value ||
        (operands[1].value && !operands[1].value->constant) ||
        !tn_type_same_shape(&y->type, &operands[0].value->type))
        return NULL;
    const biased x = match_biased(graph, operands[0].value);
    tn_value *scale =
        x.product ? per_channel(graph, operands[1], &y->type, tn_output_channel_axis(x.product))
                  : NULL;
    if (scale && divides)
        scale = tn_binary(graph, TN_OP_DIV, tn_number(graph, TN_FLOAT32, 1), scale);
    if (!scale || !scale->constant) return NULL;
    tn_value *weights = scale_weights(graph, x.product, scale->constant);
    if (tn_graph_failed(graph) || !suit_16_bits(weights->constant)) return NULL;

    tn_type type;
    tn_node_spec spec = tn_node_respec(x.product, &type);
    tn_value *inputs[] = {x.product->inputs[0], weights};
    spec.inputs = inputs;
    tn_value *scaled = tn_graph_emit_one(graph, &spec);
    if (x.bias)
        scaled = tn_binary(graph, TN_OP_ADD, scaled, tn_binary(graph, TN_OP_MUL, x.bias, scale));
    return scaled;
}

const tn_rule tn_rule_scale_into_weights = {"scale-into-weights", TN_MAP, scale_into_weights};

static tn_value *merge_biases(tn_rewriter *rewriter, tn_node *map) {
    tn_graph *graph = rewriter->graph;
    const tn_value *y = map->outputs[0];
    tn_operand operands[TN_MAX_ARITY] = {{0}};
    const tn_opcode op = tn_match(y, TN_OP_SUB, operands) ? TN_OP_SUB : TN_OP_ADD;
    if (!tn_match(y, op, operands) || !operands[0].value ||
        !tn_type_same_shape(&y->type, &operands[0].value->type))
        return NULL;
    const biased x = match_biased(graph, operands[0].value);
    tn_value *shift =
        x.bias ? per_channel(graph, operands[1], &y->type, tn_output_channel_axis(x.product))
               : NULL;
    if (!shift) return NULL;
    return tn_binary(graph, TN_OP_ADD, x.product->outputs[0], tn_binary(graph, op, x.bias, shift));
}

const tn_rule tn_rule_merge_biases = {"merge-biases", TN_MAP, merge_biases};
