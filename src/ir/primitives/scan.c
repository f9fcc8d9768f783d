// Running sums and products along one axis.
#include "ir/primitives/operands.h"
#include "ir/primitives/primitives.h"
#include "ir/primitives/reference.h"

tn_value *tn_scan(tn_graph *graph, tn_value *x, const tn_scan_attrs *attrs) {
    if (!tn_expect_axes(graph, x, tn_axis_bit(attrs->axis))) return &graph->module->stand_in;
    tn_node_spec spec = {.operation.primitive = TN_SCAN,
                         .inputs = &x,
                         .input_count = 1,
                         .types = &x->type,
                         .output_count = 1};
    spec.operation.attrs.scan = *attrs;
    return tn_graph_emit_one(graph, &spec);
}

static tn_status scan_reference(const tn_call *call) {
    const tn_scan_attrs *attrs = &call->operation->attrs.scan;
    const tn_tensor *x = &call->inputs[0], *y = &call->outputs[0];
    const int64_t length = x->dims[attrs->axis];
    int64_t lanes[TN_MAX_RANK];
    tn_lane_positions(x, tn_axis_bit(attrs->axis), lanes);
    TN_EACH_INDEX (index, x->rank, lanes) {
        tn_scalar total = tn_combine_identity(attrs->combine, x->dtype);
        for (int64_t step = 0; step < length; step++) {
            index[attrs->axis] = attrs->reverse ? length - 1 - step : step;
            const tn_scalar before = total;
            total = tn_combine_apply(attrs->combine, x->dtype, total, tn_tensor_get(x, index));
            tn_tensor_set(y, index, attrs->exclusive ? before : total);
        }
        index[attrs->axis] = 0;
    }
    return TN_OK;
}

const tn_primitive tn_primitive_scan = {.name = "scan", .reference = scan_reference};
