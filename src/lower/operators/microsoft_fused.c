// ONNX Runtime's fusions of a few operators. Each is taken apart again, for the rewrites to fuse in
// their own way.
#include "lower/arithmetic.h"
#include "lower/layers.h"

static tn_value *activate(tn_lowering *op, tn_value *x) {
    if (!tn_has_attribute(op, "activation")) return x;
    tn_activation activation = tn_find_activation(op, tn_attribute_string(op, "activation", ""));
    const tn_onnx_attribute *listed = tn_attribute(op, "activation_params", TN_ATTRIBUTE_FLOATS);
    if (listed && listed->floats.count > 0) activation.alpha = listed->floats.items[0];
    if (listed && listed->floats.count > 1) activation.beta = listed->floats.items[1];
    activation.alpha = tn_attribute_float(op, "activation_alpha", activation.alpha);
    activation.beta = tn_attribute_float(op, "activation_beta", activation.beta);
    return tn_stopped(op) ? x : tn_activate(op->graph, x, &activation);
}

static void lower_fused_conv(tn_lowering *op) {
    tn_value *y = tn_lower_as(op, "Conv", op->inputs, 3), *addend = op->inputs[3];
    if (tn_stopped(op)) return;
    op->outputs[0] = activate(op, addend ? tn_add(op->graph, y, addend) : y);
}

static void lower_fused_gemm(tn_lowering *op) {
    op->outputs[0] = activate(op, tn_lower_as(op, "Gemm", op->inputs, 3));
}

static tn_value *matmul_factor(tn_lowering *op, size_t input, const char *batch_flag,
                               const char *flag) {
    tn_value *x = op->inputs[input];
    const int rank = x->type.rank;
    if (rank >= 3 && tn_attribute_int(op, batch_flag, 0))
        x = tn_move_axis(op->graph, x, 0, rank - 2);
    return rank >= 2 && tn_attribute_int(op, flag, 0)
               ? tn_swap_axes(op->graph, x, rank - 2, rank - 1)
               : x;
}

static void lower_fused_matmul(tn_lowering *op) {
    tn_value *a = matmul_factor(op, 0, "transBatchA", "transA");
    tn_value *b = matmul_factor(op, 1, "transBatchB", "transB");
    op->outputs[0] = tn_times(op->graph, tn_multiply_matrices(op->graph, a, b, NULL),
                              tn_attribute_float(op, "alpha", 1));
}

static void lower_gelu(tn_lowering *op) {
    tn_value *x = tn_scale_and_shift(op->graph, op->inputs[0], NULL, op->inputs[1]);
    op->outputs[0] = tn_unary(op->graph, (tn_opcode)op->variant, x);
}

static void lower_quick_gelu(tn_lowering *op) {
    tn_activation swish = tn_find_activation(op, "Swish");
    swish.alpha = tn_attribute_float(op, "alpha", 1.702F);
    op->outputs[0] = tn_activate(op->graph, op->inputs[0], &swish);
}

static tn_value *normalise_rows(tn_lowering *op, tn_value *x, tn_norm_kind kind, tn_value *scale,
                                tn_value *bias) {
    const tn_normalise_attrs attrs = {kind, tn_axis_range(x->type.rank - 1, x->type.rank),
                                      tn_attribute_float(op, "epsilon", 1e-12F)};
    return tn_scale_and_shift(op->graph, tn_normalise(op->graph, x, &attrs), scale, bias);
}

// The simplified kind has no shift, so its bias comes one input earlier.
static void lower_skip_normalisation(tn_lowering *op) {
    enum { SKIP = 1, SCALE, SHIFT, SUM_OUTPUT = 3 };
    const bool has_shift = op->variant == TN_STANDARDISE;
    tn_value *x = tn_scale_and_shift(op->graph, op->inputs[0], NULL, op->inputs[SHIFT + has_shift]);
    x = op->outputs[SUM_OUTPUT] = tn_add(op->graph, x, op->inputs[SKIP]);
    if (!tn_expect_rank(op, 0, 1, TN_MAX_RANK) || tn_stopped(op)) return;
    op->outputs[0] = normalise_rows(op, x, (tn_norm_kind)op->variant, op->inputs[SCALE],
                                    has_shift ? op->inputs[SHIFT] : NULL);
}

static void lower_embed_normalisation(tn_lowering *op) {
    enum {
        WORDS,
        SEGMENTS,
        WORD_TABLE,
        POSITION_TABLE,
        SEGMENT_TABLE,
        SCALE,
        SHIFT,
        MASK,
        POSITIONS
    };
    tn_graph *graph = op->graph;
    tn_value *const *inputs = op->inputs;
    if (!inputs[WORD_TABLE] || !inputs[POSITION_TABLE] || !inputs[SCALE] ||
        !inputs[SEGMENTS] != !inputs[SEGMENT_TABLE])
        tn_invalid(op, "an embedding table or the scale is missing");
    if (!tn_expect_rank(op, WORDS, 2, 2) || !tn_expect_rank(op, MASK, 2, 2)) return;
    const tn_dim *dims = inputs[WORDS]->type.dims;
    tn_value *positions = inputs[POSITIONS]
                              ? tn_take(graph, inputs[POSITION_TABLE], 0, inputs[POSITIONS])
                              : tn_part(graph, inputs[POSITION_TABLE], 0, 0, dims[1]);
    tn_value *sum = tn_add(graph, tn_take(graph, inputs[WORD_TABLE], 0, inputs[WORDS]), positions);
    if (inputs[SEGMENTS])
        sum = tn_add(graph, sum, tn_take(graph, inputs[SEGMENT_TABLE], 0, inputs[SEGMENTS]));
    if (tn_stopped(op)) return;
    op->outputs[0] = normalise_rows(op, sum, TN_STANDARDISE, inputs[SCALE], inputs[SHIFT]);
    op->outputs[2] = sum;

    op->outputs[1] = tn_filled(graph, &(tn_type){TN_INT32, 1, {dims[0]}}, 0);
    if (!inputs[MASK]) return;
    tn_value *is_word =
        tn_cast(graph, tn_binary_with(graph, TN_OP_EQUAL, inputs[MASK], 1), TN_INT32);
    op->outputs[1] = tn_flatten(graph, tn_reduce_by(graph, TN_COMBINE_SUM, is_word, 1U << 1));
}

static const tn_operator operators[] = {
    {"BiasGelu", lower_gelu, .since = 1, .inputs = {2, 2}, .variant = TN_OP_GELU},
    {"EmbedLayerNormalization", lower_embed_normalisation, .since = 1, .inputs = {1, 9},
     .outputs = 3},
    {"FastGelu", lower_gelu, .since = 1, .inputs = {1, 2}, .variant = TN_OP_GELU_TANH},
    {"FusedConv", lower_fused_conv, .since = 1, .inputs = {2, 4}},
    {"FusedGemm", lower_fused_gemm, .since = 1, .inputs = {2, 3}},
    {"FusedMatMul", lower_fused_matmul, .since = 1, .inputs = {2, 2}},
    {"Gelu", lower_gelu, .since = 1, .inputs = {1, 1}, .variant = TN_OP_GELU},
    {"QuickGelu", lower_quick_gelu, .since = 1, .inputs = {1, 1}},
    {"SkipLayerNormalization", lower_skip_normalisation, .since = 1, .inputs = {3, 5}, .outputs = 4,
     .variant = TN_STANDARDISE},
    {"SkipSimplifiedLayerNormalization", lower_skip_normalisation, .since = 1, .inputs = {3, 4},
     .outputs = 4, .variant = TN_RMS},
};
TN_DEFINE_FAMILY(microsoft_fused, "com.microsoft", operators);

static void lower_simplified_normalisation(tn_lowering *op) {
    op->outputs[0] = tn_lower_as(op, "RMSNormalization", op->inputs, 2);
}

// ONNX Runtime writes this one into ONNX's own domain.
static const tn_operator misplaced_operators[] = {
    {"SimplifiedLayerNormalization", lower_simplified_normalisation, .since = 1, .inputs = {2, 2},
     .outputs = 2},
};
TN_DEFINE_FAMILY(microsoft_misplaced, "", misplaced_operators);
