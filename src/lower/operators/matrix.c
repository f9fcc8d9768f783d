// Matrix products and determinants.
#include "ir/primitives/operands.h"
#include "lower/arithmetic.h"
#include "lower/layers.h"
#include "lower/repeat.h"

tn_value *tn_multiply_matrices(tn_graph *graph, tn_value *a, tn_value *b,
                               tn_value *const *zero_points) {
    const bool is_row = a->type.rank == 1, is_column = b->type.rank == 1;
    if (is_row) a = tn_unsqueeze(graph, a, tn_axis_bit(0));
    if (is_column) b = tn_unsqueeze(graph, b, tn_axis_bit(1));
    tn_value *y = tn_matmul(graph, a, b, zero_points);
    const int rank = y->type.rank;
    return tn_squeeze(
        graph, y, (is_row ? tn_axis_bit(rank - 2) : 0) | (is_column ? tn_axis_bit(rank - 1) : 0));
}

static void lower_matmul(tn_lowering *op) {
    tn_value *y = tn_multiply_matrices(op->graph, op->inputs[0], op->inputs[1], NULL);
    op->outputs[0] = tn_cast(op->graph, y, op->inputs[0]->type.dtype);
}

static tn_value *gemm_factor(tn_lowering *op, size_t input, const char *transposed) {
    tn_value *factor = op->inputs[input];
    return tn_attribute_int(op, transposed, 0) ? tn_swap_axes(op->graph, factor, 0, 1) : factor;
}

static void lower_gemm(tn_lowering *op) {
    if (!tn_expect_rank(op, 0, 2, 2) || !tn_expect_rank(op, 1, 2, 2)) return;
    tn_graph *graph = op->graph;
    const tn_dtype dtype = op->inputs[0]->type.dtype;
    const float alpha = tn_attribute_float(op, "alpha", 1),
                beta = tn_attribute_float(op, "beta", 1);
    tn_value *y =
        tn_matmul(graph, gemm_factor(op, 0, "transA"), gemm_factor(op, 1, "transB"), NULL);
    tn_value *c = beta != 0 ? op->inputs[2] : NULL;
    if (!tn_dtype_is_float(dtype) && (alpha != 1 || (c && beta != 1))) {
        y = tn_widen_to_float(graph, y);
        if (c) c = tn_widen_to_float(graph, c);
    }
    y = tn_scale_and_shift(graph, tn_times(graph, y, alpha), NULL,
                           c ? tn_times(graph, c, beta) : NULL);
    op->outputs[0] = tn_cast(graph, y, dtype);
}

enum { MATRICES, PRODUCT }; // (B, n, n), and (B, 1, 1): that of the pivots so far

// One column of Gaussian elimination with partial pivoting. Only rows below it matter afterwards.
static tn_value *eliminate(tn_graph *graph, const void *state, tn_value *number,
                           tn_value **values) {
    (void)state;
    tn_value *a = values[MATRICES], *at = tn_raise_rank(graph, number, 1);
    const tn_dim *dims = a->type.dims;
    tn_value *rows = tn_iota(graph, dims[1], 1, 3);
    tn_value *sizes = tn_unary(graph, TN_OP_ABS, tn_take(graph, a, 2, at));
    sizes = tn_keep_where(graph, tn_binary(graph, TN_OP_LESS_EQUAL, number, rows), sizes, -1);
    tn_value *chosen = tn_reduce_by(graph, TN_COMBINE_ARGMAX, sizes, tn_axis_bit(1));
    tn_value *pivot_row = tn_gather(graph, a, (int32_t[]){0, TN_NO_AXIS, 2}, &chosen, 3,
                                    (tn_dim[]){dims[0], tn_dim_in(graph, 1), dims[2]});
    tn_value *pivot = tn_take(graph, pivot_row, 2, at);

    a = tn_select(graph, tn_equal(graph, rows, chosen), tn_take(graph, a, 1, at), a);
    tn_value *ratios = tn_div(graph, tn_take(graph, a, 2, at), pivot);
    ratios = tn_keep_where(graph, tn_cast(graph, pivot, TN_BOOL), ratios, 0);
    values[MATRICES] = tn_sub(graph, a, tn_mul(graph, ratios, pivot_row));
    pivot =
        tn_select(graph, tn_equal(graph, chosen, number), pivot, tn_unary(graph, TN_OP_NEG, pivot));
    values[PRODUCT] = tn_mul(graph, values[PRODUCT], pivot);
    return NULL;
}

static void lower_det(tn_lowering *op) {
    if (!tn_expect_float(op, 0) || !tn_expect_rank(op, 0, 2, TN_MAX_RANK)) return;
    tn_graph *graph = op->graph;
    const tn_type *type = &op->inputs[0]->type;
    const int batch_rank = type->rank - 2;
    const tn_dim count = tn_type_span(graph, type, 0, batch_rank), one = tn_dim_in(graph, 1);
    const tn_dim side = tn_require_equal(graph, type->dims[batch_rank], type->dims[batch_rank + 1],
                                         "the matrices are not square");
    tn_value *a =
        tn_reshape(graph, tn_widen(graph, op->inputs[0]), 3, (tn_dim[]){count, side, side});
    tn_value *ones = tn_filled(graph, &(tn_type){a->type.dtype, 3, {count, one, one}}, 1);
    tn_repetition steps = {eliminate, .values = {[MATRICES] = a, [PRODUCT] = ones},
                           .carried_count = 2};
    tn_repeat(graph, side, &steps);
    op->outputs[0] = tn_cast(
        graph, tn_reshape(graph, steps.values[PRODUCT], batch_rank, type->dims), type->dtype);
}

static const tn_operator operators[] = {
    {"Det", lower_det, .since = 11, .inputs = {1, 1}},
    {"Gemm", lower_gemm, .since = 1, .inputs = {2, 3}},
    {"MatMul", lower_matmul, .since = 1, .inputs = {2, 2}},
};
TN_DEFINE_FAMILY(matrix, "", operators);
