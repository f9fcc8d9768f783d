// Softmax and its kin: each element is rescaled by statistics of its lane.
#include <math.h>

#include "ir/primitives/operands.h"
#include "ir/primitives/primitives.h"
#include "ir/primitives/reference.h"

tn_value *tn_normalise(tn_graph *graph, tn_value *x, const tn_normalise_attrs *attrs) {
    if (!tn_expect_floating(graph, x) || !tn_expect_axes(graph, x, attrs->axes))
        return &graph->module->stand_in;
    tn_node_spec spec = {.operation.primitive = TN_NORMALISE,
                         .inputs = &x,
                         .input_count = 1,
                         .types = &x->type,
                         .output_count = 1};
    spec.operation.attrs.normalise = *attrs;
    return tn_graph_emit_one(graph, &spec);
}

static void softmax_lane(const tn_tensor *x, const tn_tensor *y, bool logarithmic) {
    double greatest = -INFINITY, sum = 0;
    TN_EACH_INDEX (index, x->rank, x->dims) greatest = fmax(greatest, tn_tensor_get(x, index).f);
    TN_EACH_INDEX (index, x->rank, x->dims) sum += exp(tn_tensor_get(x, index).f - greatest);
    TN_EACH_INDEX (index, x->rank, x->dims) {
        const double shifted = tn_tensor_get(x, index).f - greatest;
        const double value = logarithmic ? shifted - log(sum) : exp(shifted) / sum;
        tn_tensor_set(y, index, (tn_scalar){.f = value});
    }
}

static void standardise_lane(const tn_tensor *x, const tn_tensor *y, bool centred, double epsilon) {
    const double count = (double)tn_tensor_count(x);
    double sum = 0, squares = 0;
    TN_EACH_INDEX (index, x->rank, x->dims) sum += tn_tensor_get(x, index).f;
    const double mean = centred ? sum / count : 0;
    TN_EACH_INDEX (index, x->rank, x->dims) {
        const double deviation = tn_tensor_get(x, index).f - mean;
        squares += deviation * deviation;
    }
    const double spread = sqrt(squares / count + epsilon);
    TN_EACH_INDEX (index, x->rank, x->dims)
        tn_tensor_set(y, index, (tn_scalar){.f = (tn_tensor_get(x, index).f - mean) / spread});
}

static tn_status normalise_reference(const tn_call *call) {
    const tn_normalise_attrs *attrs = &call->operation->attrs.normalise;
    int64_t lanes[TN_MAX_RANK];
    tn_lane_positions(&call->inputs[0], attrs->axes, lanes);
    TN_EACH_INDEX (index, call->inputs[0].rank, lanes) {
        const tn_tensor x = tn_lane(&call->inputs[0], attrs->axes, index);
        const tn_tensor y = tn_lane(&call->outputs[0], attrs->axes, index);
        if (attrs->kind == TN_SOFTMAX || attrs->kind == TN_LOG_SOFTMAX)
            softmax_lane(&x, &y, attrs->kind == TN_LOG_SOFTMAX);
        else standardise_lane(&x, &y, attrs->kind == TN_STANDARDISE, attrs->epsilon);
    }
    return TN_OK;
}

const tn_primitive tn_primitive_normalise = {.name = "normalise", .reference = normalise_reference};
