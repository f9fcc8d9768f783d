// Combines the elements under a sliding window, channel by channel.
#include "base/checked.h"
#include "ir/primitives/operands.h"
#include "ir/primitives/primitives.h"
#include "ir/primitives/reference.h"

tn_value *tn_pool(tn_graph *graph, tn_value *x, const tn_pool_attrs *attrs,
                  const tn_window_extent *extent) {
    if (attrs->kind != TN_POOL_MAX && attrs->kind != TN_POOL_ARGMAX) tn_expect_floating(graph, x);
    tn_placed_window placed;
    if (!tn_place_window(graph, x, &attrs->window, extent, &placed))
        return &graph->module->stand_in;
    if (attrs->kind == TN_POOL_ARGMAX) placed.type.dtype = TN_INT64;

    x = tn_unsqueeze(graph, x, placed.added_axis);
    tn_node_spec spec = {.operation.primitive = TN_POOL,
                         .inputs = &x,
                         .input_count = 1,
                         .params = placed.params,
                         .param_count = placed.param_count,
                         .types = &placed.type,
                         .output_count = 1};
    spec.operation.attrs.pool.window = placed.window;
    spec.operation.attrs.pool.kind = attrs->kind;
    return tn_squeeze(graph, tn_graph_emit_one(graph, &spec), placed.added_axis);
}

// The taps of one axis that fall from `low` to just before `high`.
typedef struct tap_range {
    int64_t first, count; // `first` is a position in x
} tap_range;

static tap_range taps_within(const tn_window *window, int axis, int64_t start, int64_t low,
                             int64_t high) {
    const int64_t dilation = window->dilation[axis];
    const int64_t skipped = start < low ? TN_CEIL_DIV(low - start, dilation) : 0;
    const int64_t reached = start < high ? TN_CEIL_DIV(high - start, dilation) : 0;
    const int64_t count = TN_MIN(reached, window->size[axis]) - skipped;
    return (tap_range){start + skipped * dilation, TN_MAX(count, 0)};
}

static tn_scalar pool_at(const tn_call *call, const int64_t *index) {
    const tn_pool_attrs *attrs = &call->operation->attrs.pool;
    const tn_window *window = &attrs->window;
    const tn_tensor *x = &call->inputs[0];
    const int spatial = x->rank - 2;

    int64_t firsts[TN_MAX_SPATIAL], counts[TN_MAX_RANK];
    double divisor = 1;
    for (int axis = 0; axis < spatial; axis++) {
        const int64_t before = call->params[axis].i, after = call->params[spatial + axis].i;
        const int64_t start = index[2 + axis] * window->stride[axis] - before;
        const tap_range inside = taps_within(window, axis, start, 0, x->dims[2 + axis]);
        firsts[axis] = inside.first;
        counts[axis] = inside.count;
        if (attrs->kind == TN_POOL_MEAN) divisor *= (double)inside.count;
        if (attrs->kind == TN_POOL_PADDED_MEAN)
            divisor *=
                (double)taps_within(window, axis, start, -before, x->dims[2 + axis] + after).count;
    }

    const bool sums = attrs->kind != TN_POOL_MAX && attrs->kind != TN_POOL_ARGMAX;
    tn_scalar result = sums ? (tn_scalar){.f = 0} : tn_dtype_lowest(x->dtype);
    int64_t best = -1;
    TN_EACH_INDEX (tap, spatial, counts) {
        int64_t source[TN_MAX_RANK] = {index[0], index[1]}, position = 0;
        for (int axis = 0; axis < spatial; axis++) {
            source[2 + axis] = firsts[axis] + tap[axis] * window->dilation[axis];
            position = position * x->dims[2 + axis] + source[2 + axis];
        }
        const tn_scalar value = tn_tensor_get(x, source);
        if (sums) {
            result.f += value.f;
        } else if (best < 0 || tn_sort_key(value, x->dtype) > tn_sort_key(result, x->dtype)) {
            result = value;
            best = position;
        }
    }
    if (sums && divisor > 0) result.f /= divisor;
    return attrs->kind == TN_POOL_ARGMAX ? (tn_scalar){.i = best} : result;
}

static tn_status pool_reference(const tn_call *call) {
    const tn_tensor *y = &call->outputs[0];
    TN_EACH_INDEX (index, y->rank, y->dims) tn_tensor_set(y, index, pool_at(call, index));
    return TN_OK;
}

const tn_primitive tn_primitive_pool = {.name = "pool", .reference = pool_reference};
