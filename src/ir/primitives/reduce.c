// Combines the elements along some axes into one.
#include <math.h>

#include "ir/primitives/operands.h"
#include "ir/primitives/primitives.h"
#include "ir/primitives/reference.h"

static bool finds_position(tn_combine combine) {
    return combine == TN_COMBINE_ARGMIN || combine == TN_COMBINE_ARGMAX;
}

tn_value *tn_reduce(tn_graph *graph, tn_value *x, const tn_reduce_attrs *attrs) {
    if (!tn_expect_axes(graph, x, attrs->axes)) return &graph->module->stand_in;
    const bool finds = finds_position(attrs->combine);
    tn_type type = tn_type_with_dtype(&x->type, finds ? TN_INT64 : x->type.dtype);
    for (int axis = 0; axis < type.rank; axis++) {
        if (!(attrs->axes >> axis & 1)) continue;
        if (finds)
            tn_require(graph, tn_dim_less(tn_dim_in(graph, 0), type.dims[axis]),
                       "an empty axis has no least or greatest element", NULL, NULL);
        type.dims[axis] = tn_dim_in(graph, 1);
    }
    if (!finds && tn_type_same_shape(&type, &x->type)) return x;

    tn_node_spec spec = {.operation.primitive = TN_REDUCE,
                         .inputs = &x,
                         .input_count = 1,
                         .types = &type,
                         .output_count = 1};
    spec.operation.attrs.reduce = *attrs;
    return tn_graph_emit_one(graph, &spec);
}

// As in NumPy, a NaN is both the least and the greatest element.
static tn_scalar find_position(const tn_tensor *lane, const tn_reduce_attrs *attrs) {
    uint64_t best_key = 0;
    int64_t best = 0, position = 0;
    TN_EACH_INDEX (index, lane->rank, lane->dims) {
        const tn_scalar value = tn_tensor_get(lane, index);
        const bool is_nan = tn_dtype_is_float(lane->dtype) && isnan(value.f);
        uint64_t key = tn_sort_key(value, lane->dtype);
        if (attrs->combine == TN_COMBINE_ARGMIN && !is_nan) key = ~key;
        if (key > best_key || (key == best_key && attrs->last_wins)) {
            best_key = key;
            best = position;
        }
        position++;
    }
    return (tn_scalar){.i = best};
}

static tn_scalar combine_lane(const tn_tensor *lane, tn_combine combine) {
    tn_scalar total = tn_combine_identity(combine, lane->dtype);
    TN_EACH_INDEX (index, lane->rank, lane->dims)
        total = tn_combine_apply(combine, lane->dtype, total, tn_tensor_get(lane, index));
    if (combine != TN_COMBINE_MEAN) return total;

    const tn_dtype wide = tn_dtype_widened(lane->dtype);
    const tn_scalar count = tn_scalar_cast((tn_scalar){.i = tn_tensor_count(lane)}, TN_INT64, wide);
    return tn_opcode_apply(TN_OP_DIV, wide, wide, (tn_scalar[TN_MAX_ARITY]){total, count});
}

static tn_status reduce_reference(const tn_call *call) {
    const tn_reduce_attrs *attrs = &call->operation->attrs.reduce;
    const tn_tensor *y = &call->outputs[0];
    TN_EACH_INDEX (index, y->rank, y->dims) {
        const tn_tensor lane = tn_lane(&call->inputs[0], attrs->axes, index);
        tn_tensor_set(y, index,
                      finds_position(attrs->combine) ? find_position(&lane, attrs)
                                                     : combine_lane(&lane, attrs->combine));
    }
    return TN_OK;
}

const tn_primitive tn_primitive_reduce = {.name = "reduce", .reference = reduce_reference};
