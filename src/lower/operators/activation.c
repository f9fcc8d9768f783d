// Activations: as operators, and by name for the operators that hold one.
#include <ctype.h>
#include <math.h>

#include "lower/arithmetic.h"
#include "lower/layers.h"

static tn_value *is_negative(tn_graph *graph, tn_value *x) {
    return tn_binary_with(graph, TN_OP_LESS, x, 0);
}

static tn_value *exceeds(tn_graph *graph, tn_value *x, double number) {
    return tn_less(graph, tn_number(graph, tn_dtype_computed_as(x->type.dtype), number), x);
}

static tn_value *exp_minus_one(tn_graph *graph, tn_value *x) {
    return tn_plus(graph, tn_unary(graph, TN_OP_EXP, x), -1);
}

static tn_value *single(tn_graph *graph, tn_value *x, const tn_activation *f) {
    return tn_unary(graph, f->opcode, x);
}

static tn_value *relu(tn_graph *graph, tn_value *x, const tn_activation *f) {
    (void)f;
    return tn_binary_with(graph, TN_OP_MAX, x, 0);
}

static tn_value *affine(tn_graph *graph, tn_value *x, const tn_activation *f) {
    return tn_plus(graph, tn_times(graph, x, f->alpha), f->beta);
}

static tn_value *celu(tn_graph *graph, tn_value *x, const tn_activation *f) {
    tn_value *curve = exp_minus_one(graph, tn_binary_with(graph, TN_OP_DIV, x, f->alpha));
    return tn_select(graph, is_negative(graph, x), tn_times(graph, curve, f->alpha), x);
}

static tn_value *clip(tn_graph *graph, tn_value *x, const tn_activation *f) {
    return tn_clamp(graph, x, f->alpha, f->beta);
}

static tn_value *elu(tn_graph *graph, tn_value *x, const tn_activation *f) {
    return tn_select(graph, is_negative(graph, x),
                     tn_times(graph, exp_minus_one(graph, x), f->alpha), x);
}

static tn_value *hard_sigmoid(tn_graph *graph, tn_value *x, const tn_activation *f) {
    return tn_clamp(graph, affine(graph, x, f), 0, 1);
}

static tn_value *leaky_relu(tn_graph *graph, tn_value *x, const tn_activation *f) {
    return tn_select(graph, is_negative(graph, x), tn_times(graph, x, f->alpha), x);
}

static tn_value *mish(tn_graph *graph, tn_value *x, const tn_activation *f) {
    (void)f;
    return tn_mul(graph, x, tn_unary(graph, TN_OP_TANH, tn_unary(graph, TN_OP_SOFTPLUS, x)));
}

static tn_value *scaled_tanh(tn_graph *graph, tn_value *x, const tn_activation *f) {
    return tn_times(graph, tn_unary(graph, TN_OP_TANH, tn_times(graph, x, f->beta)), f->alpha);
}

static tn_value *softsign(tn_graph *graph, tn_value *x, const tn_activation *f) {
    (void)f;
    return tn_div(graph, x, tn_plus(graph, tn_unary(graph, TN_OP_ABS, x), 1));
}

static tn_value *swish(tn_graph *graph, tn_value *x, const tn_activation *f) {
    if (f->alpha == 1) return tn_unary(graph, TN_OP_SILU, x);
    return tn_mul(graph, x, tn_unary(graph, TN_OP_SIGMOID, tn_times(graph, x, f->alpha)));
}

static tn_value *thresholded_relu(tn_graph *graph, tn_value *x, const tn_activation *f) {
    return tn_keep_where(graph, exceeds(graph, x, f->alpha), x, 0);
}

static const tn_activation activations[] = {
    {"Affine", affine, 2, .alpha = 1},
    {"Celu", celu, 1, .alpha = 1},
    {"Clip", clip, 2, .alpha = -INFINITY, .beta = INFINITY},
    {"Elu", elu, 1, .alpha = 1},
    {"HardSigmoid", hard_sigmoid, 2, .alpha = 0.2F, .beta = 0.5F},
    {"HardSwish", single, .opcode = TN_OP_HARD_SWISH},
    {"LeakyRelu", leaky_relu, 1, .alpha = 0.01F},
    {"Mish", .apply = mish},
    {"Relu", .apply = relu},
    {"ScaledTanh", scaled_tanh, 2, .alpha = 1, .beta = 1},
    {"Sigmoid", single, .opcode = TN_OP_SIGMOID},
    {"Softplus", single, .opcode = TN_OP_SOFTPLUS},
    {"Softsign", .apply = softsign},
    {"Swish", swish, 1, .alpha = 1},
    {"Tanh", single, .opcode = TN_OP_TANH},
    {"ThresholdedRelu", thresholded_relu, 1, .alpha = 1},
};

static bool same_letters(const char *a, const char *b) {
    for (; *a && tolower((unsigned char)*a) == tolower((unsigned char)*b); a++) b++;
    return !*a && !*b;
}

tn_activation tn_find_activation(tn_lowering *op, const char *name) {
    for (size_t i = 0; i < TN_COUNT_OF(activations); i++)
        if (same_letters(activations[i].name, name)) return activations[i];
    tn_unsupported(op, "the activation '%s' is not supported", name);
    return activations[0];
}

tn_value *tn_activate(tn_graph *graph, tn_value *x, const tn_activation *activation) {
    return activation->apply(graph, x, activation);
}

static void lower_activation(tn_lowering *op) {
    tn_activation f = tn_find_activation(op, op->node->op_type);
    if (f.apply != relu && !tn_expect_float(op, 0)) return;
    f.alpha = tn_attribute_float(op, "alpha", f.alpha);
    f.beta = tn_attribute_float(op, "beta", f.beta);
    op->outputs[0] = tn_activate(op->graph, op->inputs[0], &f);
}

static void lower_gelu(tn_lowering *op) {
    const bool by_tanh =
        tn_attribute_choice(op, "approximate", (const char *[]){"none", "tanh", NULL});
    op->outputs[0] = tn_unary(op->graph, by_tanh ? TN_OP_GELU_TANH : TN_OP_GELU, op->inputs[0]);
}

static void lower_prelu(tn_lowering *op) {
    tn_graph *graph = op->graph;
    tn_value *x = op->inputs[0];
    op->outputs[0] = tn_select(graph, is_negative(graph, x), tn_mul(graph, x, op->inputs[1]), x);
}

static void lower_selu(tn_lowering *op) {
    const tn_activation f = {.alpha = tn_attribute_float(op, "alpha", 1.67326319217681884765625F)};
    op->outputs[0] = tn_times(op->graph, elu(op->graph, op->inputs[0], &f),
                              tn_attribute_float(op, "gamma", 1.05070102214813232421875F));
}

static void lower_shrink(tn_lowering *op) {
    tn_graph *graph = op->graph;
    const float bias = tn_attribute_float(op, "bias", 0),
                limit = tn_attribute_float(op, "lambd", 0.5F);
    tn_value *x = tn_widen_to_float(graph, op->inputs[0]);
    tn_value *y = tn_keep_where(graph, exceeds(graph, x, limit), tn_plus(graph, x, -bias), 0);
    y = tn_select(graph, tn_binary_with(graph, TN_OP_LESS, x, -limit), tn_plus(graph, x, bias), y);
    op->outputs[0] = tn_cast(graph, y, op->inputs[0]->type.dtype);
}

static const tn_operator operators[] = {
    {"Celu", lower_activation, .since = 12, .inputs = {1, 1}},
    {"Elu", lower_activation, .since = 1, .inputs = {1, 1}},
    {"Gelu", lower_gelu, .since = 20, .inputs = {1, 1}},
    {"HardSigmoid", lower_activation, .since = 1, .inputs = {1, 1}},
    {"HardSwish", lower_activation, .since = 14, .inputs = {1, 1}},
    {"LeakyRelu", lower_activation, .since = 1, .inputs = {1, 1}},
    {"Mish", lower_activation, .since = 18, .inputs = {1, 1}},
    {"PRelu", lower_prelu, .since = 7, .inputs = {2, 2}},
    {"Relu", lower_activation, .since = 1, .inputs = {1, 1}},
    {"Selu", lower_selu, .since = 6, .inputs = {1, 1}},
    {"Shrink", lower_shrink, .since = 9, .inputs = {1, 1}},
    {"Sigmoid", lower_activation, .since = 1, .inputs = {1, 1}},
    {"Softplus", lower_activation, .since = 1, .inputs = {1, 1}},
    {"Softsign", lower_activation, .since = 1, .inputs = {1, 1}},
    {"Swish", lower_activation, .since = 24, .inputs = {1, 1}},
    {"Tanh", lower_activation, .since = 1, .inputs = {1, 1}},
    {"ThresholdedRelu", lower_activation, .since = 10, .inputs = {1, 1}},
};
TN_DEFINE_FAMILY(activation, "", operators);
