#include "rewrite/quantisation.h"

#include <math.h>

#include "rewrite/demands.h"
#include "rewrite/match.h"

enum {
    DEEPEST_SUM = 1 << 15, // of products of up to 255 * 255, that INT32 is sure to hold
    NARROWEST_GROUP = 16,  // in input channels; a narrower one leaves most of a tile idle
};

static bool is_on_grid(tn_dtype dtype, double number) {
    const double lowest = dtype == TN_INT8 ? INT8_MIN : 0;
    return number == floor(number) && number >= lowest && number <= lowest + UINT8_MAX;
}

static bool is_valid(const tn_grid *grid) {
    return tn_dtype_is_byte(grid->dtype) && grid->scale > 0 && isfinite(grid->scale) &&
           is_on_grid(grid->dtype, grid->zero_point);
}

// If `*x` is op(value, one number throughout), gives the number and moves on to the value.
static bool peel_number(const tn_value **x, tn_opcode op, double *number) {
    tn_operand operands[TN_MAX_ARITY] = {{0}};
    tn_scalar uniform = {.f = 0};
    if ((*x)->type.dtype != TN_FLOAT32 || !tn_match(*x, op, operands) || !operands[0].value ||
        !tn_type_same_shape(&operands[0].value->type, &(*x)->type) ||
        (operands[1].value && !tn_is_uniform(operands[1].value, &uniform)))
        return false;
    *number = operands[1].value ? uniform.f : operands[1].number;
    *x = operands[0].value;
    return true;
}

// The operand of `x`, if that is op(operand) in the same shape; else null.
static tn_value *peel(const tn_value *x, tn_opcode op) {
    tn_operand operands[TN_MAX_ARITY] = {{0}};
    if (!tn_match(x, op, operands) || !operands[0].value) return NULL;
    return tn_type_same_shape(&operands[0].value->type, &x->type) ? operands[0].value : NULL;
}

// Tidying drops a scale of 1 and a zero point of 0, so either step may be missing.
tn_value *tn_match_dequantised(const tn_value *x, tn_grid *grid) {
    *grid = (tn_grid){.scale = 1};
    peel_number(&x, TN_OP_MUL, &grid->scale);
    peel_number(&x, TN_OP_SUB, &grid->zero_point);
    tn_value *q = x->type.dtype == TN_FLOAT32 ? peel(x, TN_OP_CAST) : NULL;
    if (q) grid->dtype = q->type.dtype;
    return is_valid(grid) ? q : NULL;
}

tn_value *tn_match_quantised(const tn_value *q, tn_grid *grid) {
    *grid = (tn_grid){.dtype = q->type.dtype};
    const tn_value *x = tn_dtype_is_byte(grid->dtype) ? peel(q, TN_OP_CAST) : NULL;
    if (!x || !tn_sole_reader(x)) return NULL;
    peel_number(&x, TN_OP_ADD, &grid->zero_point);
    x = tn_sole_reader(x) ? peel(x, TN_OP_ROUND) : NULL;
    if (!x || !tn_sole_reader(x) || !peel_number(&x, TN_OP_DIV, &grid->scale)) return NULL;
    return is_valid(grid) && x->type.dtype == TN_FLOAT32 ? (tn_value *)x : NULL;
}

tn_value *tn_quantise(tn_graph *graph, tn_value *x, const tn_grid *grid) {
    x = tn_unary(graph, TN_OP_ROUND, tn_binary_with(graph, TN_OP_DIV, x, grid->scale));
    if (grid->zero_point != 0) x = tn_binary_with(graph, TN_OP_ADD, x, grid->zero_point);
    return tn_cast(graph, x, grid->dtype);
}

tn_value *tn_dequantise(tn_graph *graph, tn_value *q, const tn_grid *grid) {
    tn_value *x = tn_cast(graph, q, TN_FLOAT32);
    if (grid->zero_point != 0) x = tn_binary_with(graph, TN_OP_SUB, x, grid->zero_point);
    return tn_binary_with(graph, TN_OP_MUL, x, grid->scale);
}

// ---- Weights ----

int tn_weight_channel_axis(const tn_node *product) {
    return product->operation.primitive == TN_CONV ? 0 : product->inputs[1]->type.rank - 1;
}

// If `*w` is op(value, constant), returns the constant and moves on to the value.
static tn_value *peel_constant(const tn_value **w, tn_opcode op) {
    tn_operand operands[TN_MAX_ARITY] = {{0}};
    if (!tn_match(*w, op, operands) || !operands[0].value || !operands[1].value ||
        !operands[1].value->constant || !tn_type_same_shape(&operands[0].value->type, &(*w)->type))
        return NULL;
    *w = operands[0].value;
    return operands[1].value;
}

// A constant that broadcasts to the input of `view`, as the view shows it. `view` may be null.
static tn_value *seen_through(tn_graph *graph, const tn_node *view, tn_value *constant) {
    if (!view || !constant) return constant;
    const tn_type *from = &view->inputs[0]->type, *to = &view->outputs[0]->type;
    return tn_view(graph, tn_expand(graph, constant, from->rank, from->dims),
                   &view->operation.attrs.view, view->params, to->rank, to->dims);
}

// A constant cut to length 1 along all axes but `axis`; null if it varies along another.
static tn_value *by_channel(tn_graph *graph, tn_value *constant, int axis) {
    if (!constant->constant) return NULL;
    const tn_tensor stored = tn_tensor_compact(constant->constant);
    for (int i = 0; i < stored.rank; i++)
        if (i != axis && stored.dims[i] != 1) return NULL;
    return tn_constant(graph, &stored);
}

// As constants of `dtype`; null unless each is one of its integers.
static tn_value *as_zero_points(tn_graph *graph, tn_value *given, tn_dtype dtype) {
    if (!given) return NULL;
    TN_EACH_INDEX (index, given->constant->rank, given->constant->dims)
        if (!is_on_grid(dtype, tn_tensor_get(given->constant, index).f)) return NULL;
    const tn_type type = tn_type_with_dtype(&given->type, dtype);
    void *data = NULL;
    tn_value *converted = tn_new_constant(graph, &type, &data);
    if (data) tn_tensor_copy(converted->constant, given->constant);
    return data ? converted : NULL;
}

bool tn_match_quantised_weights(tn_graph *graph, const tn_node *product,
                                tn_quantised_weights *out) {
    const tn_node *view = tn_producer(product->inputs[1], TN_VIEW);
    const tn_value *w = view ? view->inputs[0] : product->inputs[1];
    tn_value *scales = peel_constant(&w, TN_OP_MUL);
    tn_value *zero_points = peel_constant(&w, TN_OP_SUB);
    tn_value *integers = peel(w, TN_OP_CAST);
    if (!scales || scales->type.dtype != TN_FLOAT32 || !integers || !integers->constant ||
        !tn_dtype_is_byte(integers->type.dtype))
        return false;
    for (size_t i = 0; view && i < view->param_count; i++)
        if (!tn_dim_is_constant(view->params[i])) return false;

    const int axis = tn_weight_channel_axis(product);
    *out = (tn_quantised_weights){.integers = seen_through(graph, view, integers),
                                  .scales =
                                      by_channel(graph, seen_through(graph, view, scales), axis)};
    if (!out->scales || !zero_points || tn_is_zeros(zero_points)) return out->scales != NULL;
    zero_points = by_channel(graph, seen_through(graph, view, zero_points), axis);
    out->zero_points = as_zero_points(graph, zero_points, integers->type.dtype);
    return out->zero_points != NULL;
}

// ---- Products ----

bool tn_filters_each_channel(const tn_node *node) {
    const tn_conv_attrs *conv = &node->operation.attrs.conv;
    if (node->operation.primitive != TN_CONV || conv->transposed || conv->groups == 1) return false;
    const tn_type *w = &node->inputs[1]->type;
    return w->rank == 4 && tn_dim_is(w->dims[0], conv->groups) && tn_dim_is(w->dims[1], 1);
}

bool tn_suits_integers(const tn_target *target, const tn_node *node) {
    if (tn_factor_count(node) != 2 || node->input_count != 2 || node->operation.expr.count ||
        node->outputs[0]->type.dtype != TN_FLOAT32)
        return false;
    const tn_type *w = &node->inputs[1]->type;
    const int64_t count = tn_type_typical_count(w);
    if (!tn_type_is_static(w) || count == 0) return false;
    const int64_t depth = count / w->dims[tn_weight_channel_axis(node)]->typical;
    if (depth > DEEPEST_SUM) return false;
    if (node->operation.primitive == TN_MATMUL) return depth == w->dims[w->rank - 2]->typical;
    if (tn_filters_each_channel(node)) return target->filters_bytes;
    const tn_conv_attrs *conv = &node->operation.attrs.conv;
    return !conv->transposed && (conv->groups == 1 || w->dims[1]->typical >= NARROWEST_GROUP);
}

tn_value *tn_integer_product(tn_graph *graph, const tn_node *product, tn_value *integers,
                             const tn_grid *grid, const tn_quantised_weights *weights) {
    const int rank = integers->type.rank;
    tn_value *inputs[] = {integers, weights->integers,
                          tn_number(graph, grid->dtype, grid->zero_point), weights->zero_points};
    if (!inputs[3]) inputs[3] = tn_integer(graph, weights->integers->type.dtype, 0);
    for (int i = 2; i < 4; i++) inputs[i] = tn_raise_rank(graph, inputs[i], rank);

    const tn_type type = tn_type_with_dtype(&product->outputs[0]->type, TN_INT32);
    const tn_node_spec spec = {
        .operation = {.primitive = product->operation.primitive, .attrs = product->operation.attrs},
        .inputs = inputs,
        .input_count = grid->zero_point != 0 || weights->zero_points ? 4 : 2,
        .params = product->params,
        .param_count = product->param_count,
        .types = &type};
    tn_value *scales = weights->scales;
    if (product->operation.primitive == TN_CONV) scales = tn_swap_axes(graph, scales, 0, 1);
    scales = tn_binary_with(graph, TN_OP_MUL, scales, grid->scale);
    tn_value *sums = tn_graph_emit_one(graph, &spec);
    return tn_binary(graph, TN_OP_MUL, tn_cast(graph, sums, TN_FLOAT32), scales);
}

bool tn_passes_integers(const tn_node *node) {
    const tn_operation *operation = &node->operation;
    return tn_is_alias(node) ||
           (operation->primitive == TN_POOL && operation->attrs.pool.kind == TN_POOL_MAX);
}
