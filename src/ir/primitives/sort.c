// The first k elements along an axis, in order.
#include "ir/primitives/operands.h"
#include "ir/primitives/primitives.h"
#include "ir/primitives/reference.h"

void tn_sort(tn_graph *graph, tn_value *x, const tn_sort_attrs *attrs, tn_dim k,
             tn_value *outputs[2]) {
    outputs[0] = outputs[1] = &graph->module->stand_in;
    if (!tn_expect_axes(graph, x, tn_axis_bit(attrs->axis))) return;
    const tn_dim length = x->type.dims[attrs->axis];
    tn_require(graph, tn_dim_less_equal(tn_dim_in(graph, 0), k), "k is negative", k, NULL);
    tn_require(graph, tn_dim_less_equal(k, length), "k is more than the axis holds", k, length);

    tn_type types[2] = {x->type, tn_type_with_dtype(&x->type, TN_INT64)};
    types[0].dims[attrs->axis] = types[1].dims[attrs->axis] = k;
    tn_node_spec spec = {.operation.primitive = TN_SORT,
                         .inputs = &x,
                         .input_count = 1,
                         .types = types,
                         .output_count = 2};
    spec.operation.attrs.sort = *attrs;
    tn_graph_emit(graph, &spec, outputs);
}

static tn_status sort_reference(const tn_call *call) {
    const tn_sort_attrs *attrs = &call->operation->attrs.sort;
    const tn_tensor *x = &call->inputs[0], *values = &call->outputs[0];
    const int axis = attrs->axis;
    tn_ranked *ranked = tn_zalloc_array((size_t)x->dims[axis], sizeof *ranked);
    if (!ranked) return tn_out_of_memory("sorting");

    int64_t lanes[TN_MAX_RANK];
    tn_lane_positions(x, tn_axis_bit(axis), lanes);
    TN_EACH_INDEX (index, x->rank, lanes) {
        const tn_tensor lane = tn_lane(x, tn_axis_bit(axis), index);
        for (int64_t i = 0; i < x->dims[axis]; i++) {
            const uint64_t key = tn_sort_key(tn_tensor_item(&lane, i), x->dtype);
            ranked[i] = (tn_ranked){attrs->descending ? ~key : key, i};
        }
        tn_rank(ranked, (size_t)x->dims[axis]);
        for (; index[axis] < values->dims[axis]; index[axis]++) {
            const int64_t position = ranked[index[axis]].position;
            tn_tensor_set(values, index, tn_tensor_item(&lane, position));
            tn_tensor_set(&call->outputs[1], index, (tn_scalar){.i = position});
        }
        index[axis] = 0;
    }
    tn_free(ranked);
    return TN_OK;
}

const tn_primitive tn_primitive_sort = {.name = "sort", .reference = sort_reference};
