// Linear quantisation, and products of quantised tensors.
#include "base/checked.h"
#include "ir/primitives/operands.h"
#include "lower/arithmetic.h"
#include "lower/layers.h"
#include "lower/window.h"

// The final cast saturates. `zero_point` may be null.
static tn_value *round_to(tn_graph *graph, tn_value *scaled, tn_value *zero_point, tn_dtype dtype) {
    tn_value *y = tn_unary(graph, TN_OP_ROUND, tn_widen(graph, scaled));
    if (zero_point) y = tn_add(graph, y, tn_cast(graph, zero_point, y->type.dtype));
    return tn_cast(graph, y, dtype);
}

static bool is_single(tn_graph *graph, const tn_value *x) {
    return tn_dim_is(tn_type_count(graph, &x->type), 1);
}

// A scale or a zero point (single, along an axis or by blocks), made to broadcast to input 0.
static tn_value *spread_parameter(tn_lowering *op, size_t input) {
    tn_graph *graph = op->graph;
    const tn_type *x = &op->inputs[0]->type;
    tn_value *parameter = op->inputs[input];
    if (!parameter) return NULL;
    if (is_single(graph, parameter)) return tn_only_element(graph, parameter);

    const int axis = tn_attribute_axis(op, "axis", 1, x->rank);
    const int64_t block = TN_MIN(tn_attribute_int(op, "block_size", 0), TN_DIM_LIMIT);
    const int rank = block > 0 ? x->rank : 1;
    if (!tn_expect_rank(op, input, rank, rank)) return parameter;
    if (block <= 0)
        return tn_broadcasting_operand(graph, tn_along_axis(graph, parameter, axis, x->rank), x);
    tn_require_equal(graph, parameter->type.dims[axis],
                     tn_dim_ceil_div(x->dims[axis], tn_dim_in(graph, block)),
                     "there must be one scale for each block");
    tn_value *blocks =
        tn_div(graph, tn_iota(graph, x->dims[axis], 0, 1), tn_integer(graph, TN_INT64, block));
    return tn_broadcasting_operand(graph, tn_take(graph, parameter, axis, blocks), x);
}

// These operators write 0 for a type that is not given.
static tn_dtype optional_dtype(tn_lowering *op, const char *name, tn_dtype fallback) {
    return tn_attribute_int(op, name, 0) ? tn_attribute_dtype(op, name, fallback) : fallback;
}

static void lower_quantise(tn_lowering *op) {
    tn_graph *graph = op->graph;
    tn_value *scale = spread_parameter(op, 1), *zero_point = spread_parameter(op, 2);
    const tn_dtype dtype =
        optional_dtype(op, "output_dtype", zero_point ? zero_point->type.dtype : TN_UINT8);
    const tn_dtype precision = optional_dtype(
        op, "precision", tn_dtype_is_float(scale->type.dtype) ? scale->type.dtype : TN_FLOAT32);
    tn_value *x = tn_widen(graph, tn_cast(graph, op->inputs[0], precision));
    tn_value *quotient = tn_div(graph, x, tn_cast(graph, scale, precision));
    op->outputs[0] = round_to(graph, tn_cast(graph, quotient, precision), zero_point, dtype);
}

// Weights are not folded here, however small: the rewrites may want them as integers.
static tn_value *integers_as_floats(tn_graph *graph, tn_value *x) {
    if (!x->constant || x->type.rank < 2 || tn_dtype_size(x->type.dtype) != 1)
        return tn_cast(graph, x, TN_FLOAT32);
    const tn_term terms[] = {{TN_OP_INPUT, .dtype = (uint8_t)x->type.dtype},
                             {TN_OP_CAST, .dtype = TN_FLOAT32}};
    const tn_type type = tn_type_with_dtype(&x->type, TN_FLOAT32);
    const tn_node *node =
        tn_graph_add_node(graph, &(tn_node_spec){.operation = {TN_MAP, .expr = {terms, 2}},
                                                 .inputs = &x,
                                                 .input_count = 1,
                                                 .types = &type,
                                                 .output_count = 1});
    return node ? node->outputs[0] : &graph->module->stand_in;
}

static void lower_dequantise(tn_lowering *op) {
    if (!tn_expect_float(op, 1)) return;
    tn_graph *graph = op->graph;
    tn_value *scale = spread_parameter(op, 1), *zero_point = spread_parameter(op, 2);
    graph->module->is_quantised = true;
    tn_value *x = integers_as_floats(graph, op->inputs[0]);
    if (zero_point) x = tn_sub(graph, x, tn_cast(graph, zero_point, TN_FLOAT32));
    op->outputs[0] = tn_cast(graph, tn_mul(graph, x, scale),
                             optional_dtype(op, "output_dtype", scale->type.dtype));
}

static void lower_dynamic_quantise(tn_lowering *op) {
    if (!tn_expect_float(op, 0)) return;
    tn_graph *graph = op->graph;
    tn_value *x = tn_widen(graph, op->inputs[0]);
    const uint32_t all = tn_axis_range(0, x->type.rank);
    tn_value *low = tn_squeeze(graph, tn_reduce_by(graph, TN_COMBINE_MIN, x, all), all);
    tn_value *high = tn_squeeze(graph, tn_reduce_by(graph, TN_COMBINE_MAX, x, all), all);
    low = tn_binary_with(graph, TN_OP_MIN, low, 0);
    tn_value *range = tn_sub(graph, tn_binary_with(graph, TN_OP_MAX, high, 0), low);
    range = tn_keep_where(graph, tn_cast(graph, range, TN_BOOL), range, 1);

    tn_value *scale = tn_binary_with(graph, TN_OP_DIV, range, UINT8_MAX);
    tn_value *zero_point =
        round_to(graph, tn_div(graph, tn_unary(graph, TN_OP_NEG, low), scale), NULL, TN_UINT8);
    op->outputs[0] = round_to(graph, tn_div(graph, x, scale), zero_point, TN_UINT8);
    op->outputs[1] = scale;
    op->outputs[2] = zero_point;
}

// ---- Products ----

// A parameter that is either single or a vector along `axis` of `rank`; one of higher rank has its
// shape already.
static tn_value *vector_along(tn_graph *graph, tn_value *parameter, int axis, int rank) {
    if (is_single(graph, parameter)) return tn_only_element(graph, parameter);
    return parameter->type.rank == 1 ? tn_along_axis(graph, parameter, axis, rank) : parameter;
}

static tn_value *zero_point_of(tn_graph *graph, const tn_value *factor, tn_value *given, int axis,
                               int rank) {
    return given ? vector_along(graph, given, axis, rank)
                 : tn_integer(graph, factor->type.dtype, 0);
}

// Zero points are for each row of a and each column of b.
static tn_value *integer_matmul(tn_lowering *op, size_t a, size_t b, size_t a_zero, size_t b_zero) {
    tn_value *const *inputs = op->inputs;
    tn_value *zero_points[2];
    zero_points[0] = zero_point_of(op->graph, inputs[a], inputs[a_zero], 0, 2);
    zero_points[1] = zero_point_of(op->graph, inputs[b], inputs[b_zero], 1, 2);
    return tn_multiply_matrices(op->graph, inputs[a], inputs[b], zero_points);
}

// x has one zero point; w may have one for each output channel.
static tn_value *integer_conv(tn_lowering *op, size_t x, size_t w, size_t x_zero, size_t w_zero) {
    tn_value *const *inputs = op->inputs;
    tn_value *zero_points[2];
    zero_points[0] =
        tn_only_element(op->graph, zero_point_of(op->graph, inputs[x], inputs[x_zero], 0, 1));
    zero_points[1] = zero_point_of(op->graph, inputs[w], inputs[w_zero], 0, inputs[w]->type.rank);
    return tn_lower_conv(op, inputs[x], inputs[w], zero_points);
}

static void lower_matmul_integer(tn_lowering *op) {
    op->outputs[0] = integer_matmul(op, 0, 1, 2, 3);
}

static void lower_conv_integer(tn_lowering *op) {
    op->outputs[0] = integer_conv(op, 0, 1, 2, 3);
}

// The inputs of QLinearConv and QLinearMatMul.
enum { A, A_SCALE, A_ZERO, B, B_SCALE, B_ZERO, Y_SCALE, Y_ZERO, BIAS };

// The scales of the factors are along the given axes of a value of `rank`, if they are vectors.
static tn_value *requantise(tn_lowering *op, tn_value *sums, int a_axis, int b_axis, int rank) {
    tn_graph *graph = op->graph;
    tn_value *const *inputs = op->inputs;
    tn_value *factor = vector_along(graph, tn_widen(graph, inputs[A_SCALE]), a_axis, rank);
    factor = tn_mul(graph, factor, vector_along(graph, inputs[B_SCALE], b_axis, rank));
    factor = tn_div(graph, factor, vector_along(graph, inputs[Y_SCALE], a_axis, rank));
    tn_value *scaled = tn_scale_and_shift(graph, tn_cast(graph, sums, TN_FLOAT32), factor, NULL);
    return round_to(graph, scaled, vector_along(graph, inputs[Y_ZERO], a_axis, rank),
                    inputs[Y_ZERO]->type.dtype);
}

static void lower_qlinear_matmul(tn_lowering *op) {
    // A product with a vector has rows or columns, but not both.
    const int rank = op->inputs[A]->type.rank == 1 || op->inputs[B]->type.rank == 1 ? 1 : 2;
    op->outputs[0] = requantise(op, integer_matmul(op, A, B, A_ZERO, B_ZERO), 0, rank - 1, rank);
}

static void lower_qlinear_conv(tn_lowering *op) {
    tn_value *sums = integer_conv(op, A, B, A_ZERO, B_ZERO), *bias = op->inputs[BIAS];
    if (tn_stopped(op)) return;
    const int rank = sums->type.rank;
    if (bias)
        sums = tn_scale_and_shift(op->graph, sums, NULL, tn_along_axis(op->graph, bias, 1, rank));
    op->outputs[0] = requantise(op, sums, 1, 1, rank);
}

static const tn_operator operators[] = {
    {"ConvInteger", lower_conv_integer, .since = 10, .inputs = {2, 4}},
    {"DequantizeLinear", lower_dequantise, .since = 10, .inputs = {2, 3}},
    {"DynamicQuantizeLinear", lower_dynamic_quantise, .since = 11, .inputs = {1, 1}, .outputs = 3},
    {"MatMulInteger", lower_matmul_integer, .since = 10, .inputs = {2, 4}},
    {"QLinearConv", lower_qlinear_conv, .since = 10, .inputs = {8, 9}},
    {"QLinearMatMul", lower_qlinear_matmul, .since = 10, .inputs = {8, 8}},
    {"QuantizeLinear", lower_quantise, .since = 10, .inputs = {2, 3}},
};
TN_DEFINE_FAMILY(quantised, "", operators);
