// What ONNX Runtime's quantiser writes beyond ONNX's own operators. Most are a floating operator
// between a dequantisation and a quantisation.
#include "lower/arithmetic.h"
#include "lower/layers.h"

// A quantised tensor is three inputs in a row: its integers, its scale and its zero point.
enum { SCALE = 1, ZERO_POINT, TRIPLE };

static tn_value *dequantise(tn_lowering *op, size_t input) {
    return tn_lower_as(op, "DequantizeLinear", op->inputs + input, TRIPLE);
}

// `scale` is the input that holds the scale, and the zero point follows it.
static tn_value *quantise(tn_lowering *op, tn_value *y, size_t scale, const tn_value *like) {
    tn_value *zero_point = op->inputs[scale + 1];
    if (!zero_point) zero_point = tn_integer(op->graph, like->type.dtype, 0);
    return tn_lower_as(op, "QuantizeLinear", (tn_value *[]){y, op->inputs[scale], zero_point},
                       TRIPLE);
}

static const char *floating_name(const tn_lowering *op) {
    return op->node->op_type + sizeof "QLinear" - 1;
}

static void lower_as_onnx(tn_lowering *op) {
    op->outputs[0] = tn_lower_as(op, op->node->op_type, op->inputs, op->input_count);
}

static void lower_binary(tn_lowering *op) {
    tn_value *operands[] = {dequantise(op, 0), dequantise(op, TRIPLE)};
    op->outputs[0] =
        quantise(op, tn_lower_as(op, floating_name(op), operands, 2), 2 * TRIPLE, op->inputs[0]);
}

static void lower_unary(tn_lowering *op) {
    tn_value *x = dequantise(op, 0);
    const bool is_channels_last = tn_attribute_int(op, "channels_last", 0) && x->type.rank > 1;
    if (is_channels_last) x = tn_move_axis(op->graph, x, x->type.rank - 1, 1);
    tn_value *y = tn_lower_as(op, floating_name(op), &x, 1);
    if (is_channels_last) y = tn_move_axis(op->graph, y, 1, y->type.rank - 1);
    op->outputs[0] = quantise(op, y, TRIPLE, op->inputs[0]);
}

static void lower_softmax(tn_lowering *op) {
    tn_value *x = dequantise(op, 0);
    const int axis = tn_attribute_axis(op, "axis", -1, x->type.rank);
    const int end = tn_attribute_int(op, "opset", 13) < 13 ? x->type.rank : axis + 1;
    const tn_normalise_attrs attrs = {TN_SOFTMAX, .axes = tn_axis_range(axis, end)};
    op->outputs[0] = quantise(op, tn_normalise(op->graph, x, &attrs), TRIPLE, op->inputs[0]);
}

static void lower_where(tn_lowering *op) {
    tn_value *operands[] = {op->inputs[0], dequantise(op, 1), dequantise(op, 1 + TRIPLE)};
    op->outputs[0] =
        quantise(op, tn_lower_as(op, "Where", operands, 3), 1 + 2 * TRIPLE, op->inputs[1]);
}

static void lower_concat(tn_lowering *op) {
    enum { FIRST_PART = 2 };
    const size_t count = (op->input_count - FIRST_PART) / TRIPLE;
    tn_value **parts = TN_GRAPH_ARRAY(op->graph, tn_value *, count);
    if (!parts) return;
    for (size_t i = 0; i < count; i++) parts[i] = dequantise(op, FIRST_PART + i * TRIPLE);
    op->outputs[0] =
        quantise(op, tn_lower_as(op, "Concat", parts, count), 0, op->inputs[FIRST_PART]);
}

// The floating product of two triples. `offset` is in the units of the integer sums; it and `bias`
// may be null.
static tn_value *multiply(tn_lowering *op, tn_value *const *a, tn_value *const *b, tn_value *offset,
                          tn_value *bias) {
    tn_graph *graph = op->graph;
    tn_value *sums = tn_lower_as(op, "MatMulInteger",
                                 (tn_value *[]){a[0], b[0], a[ZERO_POINT], b[ZERO_POINT]}, 4);
    sums = tn_cast(graph, tn_scale_and_shift(graph, sums, NULL, offset), TN_FLOAT32);
    tn_value *y = tn_scale_and_shift(graph, sums, tn_mul(graph, a[SCALE], b[SCALE]), bias);
    return tn_cast(graph, y, a[SCALE]->type.dtype);
}

static void lower_matmul_to_float(tn_lowering *op) {
    tn_value *const *in = op->inputs;
    op->outputs[0] = multiply(op, (tn_value *[]){in[0], in[2], in[4]},
                              (tn_value *[]){in[1], in[3], in[5]}, NULL, in[6]);
}

static void lower_dynamic_matmul(tn_lowering *op) {
    tn_value *const *a = tn_lower_all_as(op, "DynamicQuantizeLinear", op->inputs, 1);
    if (a) op->outputs[0] = multiply(op, a, op->inputs + 1, NULL, op->inputs[1 + TRIPLE]);
}

static void lower_gemm(tn_lowering *op) {
    enum { OFFSET = 2 * TRIPLE, Y_SCALE };
    tn_value **in = op->inputs;
    if (!tn_expect_rank(op, 0, 2, 2) || !tn_expect_rank(op, TRIPLE, 2, 2)) return;
    if (tn_attribute_int(op, "transA", 0)) in[0] = tn_swap_axes(op->graph, in[0], 0, 1);
    if (tn_attribute_int(op, "transB", 0)) in[TRIPLE] = tn_swap_axes(op->graph, in[TRIPLE], 0, 1);
    tn_value *y = tn_times(op->graph, multiply(op, in, in + TRIPLE, in[OFFSET], NULL),
                           tn_attribute_float(op, "alpha", 1));
    op->outputs[0] = in[Y_SCALE] ? quantise(op, y, Y_SCALE, in[0]) : y;
}

static const tn_operator operators[] = {
    {"DequantizeLinear", lower_as_onnx, .since = 1, .inputs = {2, 3}},
    {"DynamicQuantizeMatMul", lower_dynamic_matmul, .since = 1, .inputs = {3, 5}},
    {"MatMulIntegerToFloat", lower_matmul_to_float, .since = 1, .inputs = {4, 7}},
    {"QGemm", lower_gemm, .since = 1, .inputs = {6, 9}},
    {"QLinearAdd", lower_binary, .since = 1, .inputs = {2, 8}},
    {"QLinearAveragePool", lower_unary, .since = 1, .inputs = {2, 5}},
    {"QLinearConcat", lower_concat, .since = 1, .inputs = {5, TN_VARIADIC}},
    {"QLinearGlobalAveragePool", lower_unary, .since = 1, .inputs = {2, 5}},
    {"QLinearLeakyRelu", lower_unary, .since = 1, .inputs = {2, 5}},
    {"QLinearMul", lower_binary, .since = 1, .inputs = {2, 8}},
    {"QLinearSigmoid", lower_unary, .since = 1, .inputs = {2, 5}},
    {"QLinearSoftmax", lower_softmax, .since = 1, .inputs = {2, 5}},
    {"QLinearWhere", lower_where, .since = 1, .inputs = {9, 9}},
    {"QuantizeLinear", lower_as_onnx, .since = 1, .inputs = {2, 3}},
};
TN_DEFINE_FAMILY(microsoft_quantised, "com.microsoft", operators);
