// Element-wise layers.
#include "network/layers/layer.h"

// alpha * op(beta * x)
static tn_status end_scaled(tn_layer_draft *layer, const char *op_type, const char *x, float alpha,
                            float beta) {
    const char *inner =
        tn_layer_add(layer, TN_STEP("Mul", {x, tn_layer_number(layer, beta, x)}, 2));
    const char *outer = tn_layer_add(layer, TN_STEP(op_type, {inner}, 1));
    return tn_layer_end(layer, TN_STEP("Mul", {outer, tn_layer_number(layer, alpha, x)}, 2));
}

tn_status tn_add_activation(tn_network *network, const char *y, const char *x,
                            tn_activation_kind kind, float alpha, float beta) {
    static const char *const operators[] = {
        "Relu", "Sigmoid",     "Tanh", "LeakyRelu",       "Elu",  "Selu", "Softsign", "Softplus",
        "Clip", "HardSigmoid", "Tanh", "ThresholdedRelu", "Gelu", "Gelu"};
    tn_layer_draft layer = tn_layer_begin(network, y);
    tn_layer_step step = TN_STEP(TN_LAYER_PICK(&layer, operators, kind, "activation"), {x}, 1);
    const tn_node_attribute first = TN_FLOAT("alpha", alpha);
    const tn_node_attribute second = TN_FLOAT(kind == TN_ACTIVATION_SELU ? "gamma" : "beta", beta);
    switch (kind) {
    case TN_ACTIVATION_SOFTPLUS:
    case TN_ACTIVATION_SCALED_TANH: return end_scaled(&layer, step.op_type, x, alpha, beta);
    case TN_ACTIVATION_CLIP:
        step.inputs[1] = tn_layer_number(&layer, alpha, x);
        step.inputs[2] = tn_layer_number(&layer, beta, x);
        break;
    case TN_ACTIVATION_SELU:
    case TN_ACTIVATION_HARD_SIGMOID:
        step.attributes[0] = first;
        step.attributes[1] = second;
        break;
    case TN_ACTIVATION_LEAKY_RELU:
    case TN_ACTIVATION_ELU:
    case TN_ACTIVATION_THRESHOLDED_RELU: step.attributes[0] = first; break;
    case TN_ACTIVATION_GELU_TANH:
        step.attributes[0] = (tn_node_attribute)TN_TEXT("approximate", "tanh");
        break;
    }
    return tn_layer_end(&layer, step);
}

tn_status tn_add_elementwise(tn_network *network, const char *y, const char *a, const char *b,
                             tn_elementwise_kind kind) {
    static const char *const operators[] = {"Add", "Mul", "Max", "Min", "Sub",   "Div",     "Pow",
                                            "Div", "And", "Or",  "Xor", "Equal", "Greater", "Less"};
    tn_layer_draft layer = tn_layer_begin(network, y);
    tn_layer_step step =
        TN_STEP(TN_LAYER_PICK(&layer, operators, kind, "element-wise function"), {a, b}, 2);
    if (kind != TN_ELEMENTWISE_FLOOR_DIV) return tn_layer_end(&layer, step);

    for (int i = 0; i < 2; i++)
        step.inputs[i] =
            tn_layer_add(&layer, TN_STEP("Cast", {step.inputs[i]}, 1, {TN_INT("to", TN_FLOAT64)}));
    const char *whole = tn_layer_add(&layer, TN_STEP("Floor", {tn_layer_add(&layer, step)}, 1));
    return tn_layer_end(&layer, TN_STEP("CastLike", {whole, a}, 2));
}

tn_status tn_add_unary(tn_network *network, const char *y, const char *x, tn_unary_kind kind) {
    static const char *const operators[] = {
        "Exp",   "Log",  "Sqrt", "Reciprocal", "Abs",   "Neg",   "Sin",   "Cos",   "Tan",
        "Sinh",  "Cosh", "Asin", "Acos",       "Atan",  "Asinh", "Acosh", "Atanh", "Ceil",
        "Floor", "Erf",  "Not",  "Sign",       "Round", "IsInf", "IsNaN"};
    tn_layer_draft layer = tn_layer_begin(network, y);
    return tn_layer_end(&layer,
                        TN_STEP(TN_LAYER_PICK(&layer, operators, kind, "unary function"), {x}, 1));
}

tn_status tn_add_scale(tn_network *network, const char *y, const char *x, const char *scale,
                       const char *shift, const char *power) {
    tn_layer_draft layer = tn_layer_begin(network, y);
    if (scale) x = tn_layer_add(&layer, TN_STEP("Mul", {x, scale}, 2));
    if (shift) x = tn_layer_add(&layer, TN_STEP("Add", {x, shift}, 2));
    return tn_layer_end(&layer, TN_STEP(power ? "Pow" : "Identity", {x, power}, 1));
}

tn_status tn_add_parametric_relu(tn_network *network, const char *y, const char *x,
                                 const char *slopes) {
    return tn_layer_of(network, y, TN_STEP("PRelu", {x, slopes}, 2));
}

tn_status tn_add_select(tn_network *network, const char *y, const char *condition,
                        const char *if_true, const char *if_false) {
    return tn_layer_of(network, y, TN_STEP("Where", {condition, if_true, if_false}, 3));
}

tn_status tn_add_identity(tn_network *network, const char *y, const char *x) {
    return tn_layer_of(network, y, TN_STEP("Identity", {x}, 1));
}

tn_status tn_add_cast(tn_network *network, const char *y, const char *x, tn_dtype dtype) {
    return tn_layer_of(network, y, TN_STEP("Cast", {x}, 1, {TN_INT("to", dtype)}));
}

tn_status tn_add_quantize(tn_network *network, const char *y, const char *x, const char *scale,
                          const char *zero_point, int32_t axis) {
    return tn_layer_of(
        network, y, TN_STEP("QuantizeLinear", {x, scale, zero_point}, 2, {TN_INT("axis", axis)}));
}

tn_status tn_add_dequantize(tn_network *network, const char *y, const char *x, const char *scale,
                            const char *zero_point, int32_t axis) {
    return tn_layer_of(
        network, y, TN_STEP("DequantizeLinear", {x, scale, zero_point}, 2, {TN_INT("axis", axis)}));
}

tn_status tn_add_dynamic_quantize(tn_network *network, const char *y, const char *scale,
                                  const char *zero_point, const char *x) {
    return tn_layer_of(
        network, y, TN_STEP("DynamicQuantizeLinear", {x}, 1, .more_outputs = {scale, zero_point}));
}
