// Reads elements at positions that other tensors give.
#include "ir/primitives/operands.h"
#include "ir/primitives/primitives.h"
#include "ir/primitives/reference.h"

tn_value *tn_gather(tn_graph *graph, tn_value *data, const int32_t *axes, tn_value *const *indices,
                    int rank, const tn_dim *dims) {
    tn_type type = {.dtype = data->type.dtype, .rank = rank};
    for (int axis = 0; axis < rank; axis++) type.dims[axis] = dims[axis];

    tn_value *inputs[1 + TN_MAX_RANK] = {data};
    tn_node_spec spec = {
        .operation.primitive = TN_GATHER, .inputs = inputs, .types = &type, .output_count = 1};
    spec.input_count = 1 + tn_index_operands(graph, data, axes, indices, &type,
                                             &spec.operation.attrs.index, inputs + 1);
    return tn_graph_emit_one(graph, &spec);
}

// Taking one position that is known beforehand needs only a view.
static tn_value *take_known(tn_graph *graph, tn_value *data, int axis, tn_value *index) {
    const tn_dim zero = tn_dim_in(graph, 0), length = data->type.dims[axis];
    tn_dim given = zero;
    tn_elements(graph, tn_cast(graph, index, TN_INT64), &given, 1);
    const tn_dim start = tn_dim_select(tn_dim_less(given, zero), tn_dim_add(given, length), given);
    const tn_dim inside =
        tn_dim_apply(TN_OP_AND, tn_dim_less_equal(zero, start), tn_dim_less(start, length), NULL);
    tn_require(graph, inside, "an index is out of range for its axis", given, length);

    tn_value *taken = tn_slice(graph, data, axis, start, tn_dim_in(graph, 1), 1);
    if (index->type.rank == 0) return tn_squeeze(graph, taken, tn_axis_bit(axis));
    return tn_unsqueeze(graph, taken, ((1U << (index->type.rank - 1)) - 1) << axis);
}

tn_value *tn_take(tn_graph *graph, tn_value *data, int axis, tn_value *indices) {
    if (!tn_expect_axes(graph, data, tn_axis_bit(axis))) return &graph->module->stand_in;
    const int inserted = indices->type.rank, rank = data->type.rank - 1 + inserted;
    if (rank > TN_MAX_RANK) return tn_reject_rank(graph, rank);
    if ((indices->constant || indices->elements) && tn_dtype_is_integer(indices->type.dtype) &&
        tn_dim_is(tn_type_count(graph, &indices->type), 1))
        return take_known(graph, data, axis, indices);

    int32_t axes[TN_MAX_RANK] = {0};
    tn_dim dims[TN_MAX_RANK] = {0};
    uint32_t walked = 0;
    for (int from = 0; from < data->type.rank; from++) {
        if (from == axis) continue;
        axes[from] = from < axis ? from : from + inserted - 1;
        dims[axes[from]] = data->type.dims[from];
        walked |= tn_axis_bit(axes[from]);
    }
    axes[axis] = TN_NO_AXIS;
    for (int i = 0; i < inserted; i++) dims[axis + i] = indices->type.dims[i];
    indices = tn_unsqueeze(graph, indices, walked);
    return tn_gather(graph, data, axes, &indices, rank, dims);
}

static tn_status gather_reference(const tn_call *call) {
    const tn_tensor *data = &call->inputs[0], *y = &call->outputs[0];
    TN_EACH_INDEX (index, y->rank, y->dims) {
        int64_t source[TN_MAX_RANK];
        TN_TRY(tn_locate(data, call->operation->attrs.index.axes, &call->inputs[1], index, source));
        tn_tensor_set(y, index, tn_tensor_get(data, source));
    }
    return TN_OK;
}

const tn_primitive tn_primitive_gather = {.name = "gather", .reference = gather_reference};
