// Batched matrix products.
#include "base/checked.h"
#include "ir/primitives/operands.h"
#include "ir/primitives/primitives.h"
#include "ir/primitives/reference.h"

tn_value *tn_matmul(tn_graph *graph, tn_value *a, tn_value *b, tn_value *const *zero_points) {
    if (a->type.rank < 2 || b->type.rank < 2)
        return tn_reject(graph, TN_INVALID_MODEL, "ranks %d and %d are not those of matrices",
                         a->type.rank, b->type.rank);
    const int rank = TN_MAX(a->type.rank, b->type.rank);
    tn_type type = {.dtype = tn_product_dtype(graph, a, b), .rank = rank};
    a = tn_raise_rank(graph, a, rank);
    b = tn_raise_rank(graph, b, rank);
    if (tn_graph_failed(graph)) return &graph->module->stand_in;

    tn_require_equal(graph, a->type.dims[rank - 1], b->type.dims[rank - 2],
                     "the inner dimensions differ");
    for (int axis = 0; axis < rank - 2; axis++)
        type.dims[axis] = tn_broadcast_dim(graph, a->type.dims[axis], b->type.dims[axis]);
    type.dims[rank - 2] = a->type.dims[rank - 2];
    type.dims[rank - 1] = b->type.dims[rank - 1];

    tn_value *inputs[4] = {a, b};
    const tn_node_spec spec = {.operation.primitive = TN_MATMUL,
                               .inputs = inputs,
                               .input_count = tn_append_zero_points(graph, inputs, zero_points),
                               .types = &type,
                               .output_count = 1};
    return tn_graph_emit_one(graph, &spec);
}

// `rows` is (..., M, K) and `columns` is (..., N, K), both widened.
static void multiply(const tn_tensor *rows, const tn_tensor *columns, const tn_tensor *y) {
    const int last = y->rank - 1;
    const int64_t depth = rows->dims[last];
    const bool floating = tn_dtype_is_float(y->dtype);
    int64_t row_positions[TN_MAX_RANK];
    tn_lane_positions(y, tn_axis_bit(last), row_positions);
    TN_EACH_INDEX (index, y->rank, row_positions) {
        const int64_t row_number = index[last - 1];
        const tn_scalar *row = tn_lane(rows, tn_axis_bit(last), index).data;
        index[last - 1] = 0;
        const tn_scalar *column = tn_lane(columns, tn_axis_bit(last), index).data;
        index[last - 1] = row_number;
        for (; index[last] < y->dims[last]; index[last]++, column += depth)
            tn_tensor_set(y, index, tn_add_products((tn_scalar){0}, row, column, depth, floating));
        index[last] = 0;
    }
}

static tn_status matmul_reference(const tn_call *call) {
    const tn_tensor *inputs = call->inputs, *y = &call->outputs[0];
    const bool shifted = call->operation->own_inputs == 4;
    tn_tensor rows = {0}, columns = {0};
    tn_status status = tn_widen_factor(&inputs[0], shifted ? &inputs[2] : NULL, y->rank - 1, &rows);
    if (status == TN_OK)
        status = tn_widen_factor(&inputs[1], shifted ? &inputs[3] : NULL, y->rank - 2, &columns);
    if (status == TN_OK) multiply(&rows, &columns, y);
    tn_free(rows.data);
    tn_free(columns.data);
    return status;
}

const tn_primitive tn_primitive_matmul = {.name = "matmul", .reference = matmul_reference};
