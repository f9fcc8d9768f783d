// View: a transpose, a slice and a broadcast in one, which only changes strides.
#include "ir/primitives/primitives.h"

// A view under construction; its output axes are added in order.
typedef struct draft {
    tn_view_attrs attrs;
    tn_dim starts[TN_MAX_RANK];
    tn_type type;
} draft;

static draft begin(tn_graph *graph, const tn_value *x) {
    draft view = {.type.dtype = x->type.dtype};
    for (int axis = 0; axis < TN_MAX_RANK; axis++) view.starts[axis] = tn_dim_in(graph, 0);
    return view;
}

// An axis of length 1 is never walked, so views that do the same are written the same.
static void add_axis(draft *view, int source, int64_t step, tn_dim length) {
    const bool walks = source != TN_NO_AXIS && !tn_dim_is(length, 1);
    view->attrs.axes[view->type.rank] = walks ? source : TN_NO_AXIS;
    view->attrs.steps[view->type.rank] = walks ? step : 0;
    view->type.dims[view->type.rank++] = length;
}

static bool changes_nothing(const draft *view, const tn_value *x) {
    if (!tn_type_same_shape(&view->type, &x->type)) return false;
    for (int axis = 0; axis < x->type.rank; axis++)
        if (!tn_dim_is(x->type.dims[axis], 1) &&
            (view->attrs.axes[axis] != axis || view->attrs.steps[axis] != 1 ||
             !tn_dim_is(view->starts[axis], 0)))
            return false;
    return true;
}

// One view that does what `inner` does and then what `outer` does.
static draft compose(const draft *outer, const tn_node *inner) {
    const tn_view_attrs *first = &inner->operation.attrs.view;
    draft both = {.type.dtype = outer->type.dtype};
    for (size_t axis = 0; axis < inner->param_count; axis++)
        both.starts[axis] = inner->params[axis];
    for (int axis = 0; axis < inner->outputs[0]->type.rank; axis++) {
        if (first->axes[axis] == TN_NO_AXIS) continue;
        tn_dim *start = &both.starts[first->axes[axis]];
        *start = tn_dim_add(*start, tn_dim_times(outer->starts[axis], first->steps[axis]));
    }
    for (int axis = 0; axis < outer->type.rank; axis++) {
        const int middle = outer->attrs.axes[axis];
        if (middle == TN_NO_AXIS) add_axis(&both, TN_NO_AXIS, 0, outer->type.dims[axis]);
        else
            add_axis(&both, first->axes[middle],
                     (int64_t)((uint64_t)first->steps[middle] * (uint64_t)outer->attrs.steps[axis]),
                     outer->type.dims[axis]);
    }
    return both;
}

static tn_value *finish(tn_graph *graph, tn_value *x, draft view) {
    if (tn_graph_failed(graph)) return &graph->module->stand_in;
    if (changes_nothing(&view, x)) return x;
    const tn_node *inner = tn_producer(x, TN_VIEW);
    if (inner) return finish(graph, inner->inputs[0], compose(&view, inner));
    tn_node_spec spec = {.operation.primitive = TN_VIEW,
                         .inputs = &x,
                         .input_count = 1,
                         .params = view.starts,
                         .param_count = (size_t)x->type.rank,
                         .types = &view.type};
    spec.operation.attrs.view = view.attrs;
    return tn_graph_emit_one(graph, &spec);
}

tn_value *tn_view(tn_graph *graph, tn_value *x, const tn_view_attrs *attrs, const tn_dim *starts,
                  int rank, const tn_dim *dims) {
    if (tn_graph_failed(graph)) return &graph->module->stand_in;
    if (rank > TN_MAX_RANK) return tn_reject_rank(graph, rank);
    draft view = begin(graph, x);
    for (int axis = 0; starts && axis < x->type.rank; axis++) view.starts[axis] = starts[axis];
    for (int axis = 0; axis < rank; axis++)
        add_axis(&view, attrs->axes[axis], attrs->steps[axis], dims[axis]);
    return finish(graph, x, view);
}

tn_value *tn_transpose(tn_graph *graph, tn_value *x, const int *order) {
    if (tn_graph_failed(graph)) return &graph->module->stand_in;
    draft view = begin(graph, x);
    for (int axis = 0; axis < x->type.rank; axis++)
        add_axis(&view, order[axis], 1, x->type.dims[order[axis]]);
    return finish(graph, x, view);
}

tn_value *tn_swap_axes(tn_graph *graph, tn_value *x, int a, int b) {
    if (tn_graph_failed(graph)) return &graph->module->stand_in;
    int order[TN_MAX_RANK];
    for (int axis = 0; axis < TN_MAX_RANK; axis++) order[axis] = axis;
    order[a] = b;
    order[b] = a;
    return tn_transpose(graph, x, order);
}

tn_value *tn_slice(tn_graph *graph, tn_value *x, int axis, tn_dim start, tn_dim length,
                   int64_t step) {
    if (tn_graph_failed(graph)) return &graph->module->stand_in;
    draft view = begin(graph, x);
    if (!tn_dim_is(length, 0)) view.starts[axis] = start;
    for (int i = 0; i < x->type.rank; i++)
        add_axis(&view, i, i == axis && !tn_dim_is(length, 0) ? step : 1,
                 i == axis ? length : x->type.dims[i]);
    return finish(graph, x, view);
}

// A view cannot say "walk this axis, unless its length turns out to be 1"; a map can.
static tn_value *expand_by_copy(tn_graph *graph, tn_value *x, const tn_type *type) {
    tn_value *raised = tn_raise_rank(graph, x, type->rank);
    const tn_term load = {TN_OP_INPUT, .dtype = (uint8_t)tn_dtype_computed_as(type->dtype)};
    return tn_graph_emit_one(graph, &(tn_node_spec){.operation = {TN_MAP, .expr = {&load, 1}},
                                                    .inputs = &raised,
                                                    .input_count = 1,
                                                    .types = type});
}

tn_value *tn_expand(tn_graph *graph, tn_value *x, int rank, const tn_dim *dims) {
    if (rank > TN_MAX_RANK) return tn_reject_rank(graph, rank);
    if (rank < x->type.rank)
        return tn_reject(graph, TN_INVALID_MODEL, "rank %d does not broadcast to rank %d",
                         x->type.rank, rank);
    if (tn_graph_failed(graph)) return &graph->module->stand_in;
    const tn_dim one = tn_dim_in(graph, 1);
    draft view = begin(graph, x);
    bool is_certain = true;
    for (int axis = 0; axis < rank; axis++) {
        const int source = axis - (rank - x->type.rank);
        const tn_dim own = source < 0 ? one : x->type.dims[source];
        const tn_dim is_one = tn_dim_equal(own, one);
        tn_require(graph, tn_dim_apply(TN_OP_OR, is_one, tn_dim_equal(own, dims[axis]), NULL),
                   "the dimensions do not broadcast", own, dims[axis]);
        is_certain &= own == dims[axis] || tn_dim_is_constant(is_one);
        add_axis(&view, own == one ? TN_NO_AXIS : source, 1, dims[axis]);
    }
    return is_certain ? finish(graph, x, view) : expand_by_copy(graph, x, &view.type);
}

tn_value *tn_unsqueeze(tn_graph *graph, tn_value *x, uint32_t axes) {
    const int rank = x->type.rank + __builtin_popcount(axes);
    if (rank > TN_MAX_RANK) return tn_reject_rank(graph, rank);
    draft view = begin(graph, x);
    for (int axis = 0, source = 0; axis < rank; axis++) {
        if (axes >> axis & 1 || source == x->type.rank) {
            add_axis(&view, TN_NO_AXIS, 0, tn_dim_in(graph, 1));
        } else {
            add_axis(&view, source, 1, x->type.dims[source]);
            source++;
        }
    }
    return finish(graph, x, view);
}

tn_value *tn_squeeze(tn_graph *graph, tn_value *x, uint32_t axes) {
    draft view = begin(graph, x);
    for (int axis = 0; axis < x->type.rank; axis++) {
        const tn_dim length = x->type.dims[axis];
        if (axes >> axis & 1)
            tn_require(graph, tn_dim_equal(length, tn_dim_in(graph, 1)),
                       "an axis to drop has a length other than 1", length, NULL);
        else add_axis(&view, axis, 1, length);
    }
    return finish(graph, x, view);
}

tn_value *tn_raise_rank(tn_graph *graph, tn_value *x, int rank) {
    if (rank > TN_MAX_RANK) return tn_reject_rank(graph, rank);
    return rank > x->type.rank ? tn_unsqueeze(graph, x, (1U << (rank - x->type.rank)) - 1) : x;
}

tn_tensor tn_view_tensor(const tn_view_attrs *attrs, const tn_scalar *starts, const tn_tensor *x,
                         const tn_tensor *shape) {
    tn_tensor view = tn_tensor_dense(x->data, x->dtype, shape->rank, shape->dims);
    if (tn_dims_are_empty(shape->rank, shape->dims)) return view;
    int64_t first[TN_MAX_RANK] = {0};
    for (int axis = 0; axis < x->rank; axis++) first[axis] = starts[axis].i;
    view.data = tn_tensor_address(x, first);
    for (int axis = 0; axis < view.rank; axis++) {
        const bool walks = attrs->axes[axis] != TN_NO_AXIS && view.dims[axis] > 1;
        view.strides[axis] = walks ? x->strides[attrs->axes[axis]] * attrs->steps[axis] : 0;
    }
    return view;
}

static tn_status view_reference(const tn_call *call) {
    const tn_tensor view =
        tn_view_tensor(&call->operation->attrs.view, call->params, call->inputs, call->outputs);
    tn_tensor_copy(call->outputs, &view);
    return TN_OK;
}

const tn_primitive tn_primitive_view = {.name = "view", .reference = view_reference};
