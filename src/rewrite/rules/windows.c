// Rules about convolution, pooling and resizing.
#include "rewrite/match.h"

// The axis of a view's result that walks `source`, or TN_NO_AXIS.
static int axis_after(const tn_node *view, int source) {
    for (int axis = 0; axis < view->outputs[0]->type.rank; axis++)
        if (view->operation.attrs.view.axes[axis] == source) return axis;
    return TN_NO_AXIS;
}

// Zeros around a conv's input are its own padding. Not so for a pool: they could win a maximum, and
// would change a mean's divisor.
static tn_value *pad_into_conv(tn_rewriter *rewriter, tn_node *conv) {
    tn_graph *graph = rewriter->graph;
    tn_value *x = conv->inputs[0];
    const tn_node *view = x->producer && tn_is_permutation(x->producer) ? x->producer : NULL;
    const tn_node *concat = tn_producer(view ? view->inputs[0] : x, TN_CONCAT);
    if (!concat || conv->operation.attrs.conv.transposed || conv->input_count != 2) return NULL;
    const int joined = concat->operation.attrs.concat_axis;
    const int axis = view ? axis_after(view, joined) : joined;
    const size_t first = tn_is_zeros(concat->inputs[0]);
    const size_t end = concat->input_count - tn_is_zeros(concat->inputs[concat->input_count - 1]);
    if (axis < 2 || first + 1 != end) return NULL;

    tn_dim padding[2 * TN_MAX_SPATIAL];
    for (size_t i = 0; i < conv->param_count; i++) padding[i] = conv->params[i];
    tn_dim *before = &padding[axis - 2];
    tn_dim *after = before + x->type.rank - 2;
    if (first) *before = tn_dim_add(*before, concat->inputs[0]->type.dims[joined]);
    if (end < concat->input_count)
        *after = tn_dim_add(*after, concat->inputs[end]->type.dims[joined]);

    tn_value *inputs[] = {concat->inputs[first], conv->inputs[1]};
    tn_type bare = x->type;
    bare.dims[axis] = inputs[0]->type.dims[joined];
    if (view)
        inputs[0] =
            tn_view(graph, inputs[0], &view->operation.attrs.view, NULL, bare.rank, bare.dims);
    tn_type type;
    tn_node_spec spec = tn_node_respec(conv, &type);
    spec.inputs = inputs;
    spec.params = padding;
    return tn_graph_emit_one(graph, &spec);
}

const tn_rule tn_rule_pad_into_conv = {"pad-into-conv", TN_CONV, pad_into_conv};

static tn_value *global_pool(tn_rewriter *rewriter, tn_node *pool) {
    const tn_pool_attrs *attrs = &pool->operation.attrs.pool;
    tn_value *x = pool->inputs[0];
    if (attrs->kind == TN_POOL_ARGMAX || !tn_params_are_zero(pool)) return NULL;
    tn_reduce_attrs reduce = {.combine = TN_COMBINE_MEAN};
    if (attrs->kind == TN_POOL_MAX) reduce.combine = TN_COMBINE_MAX;
    if (attrs->kind == TN_POOL_SUM) reduce.combine = TN_COMBINE_SUM;
    for (int axis = 2; axis < x->type.rank; axis++) {
        if (!tn_dim_is(x->type.dims[axis], attrs->window.size[axis - 2]) ||
            !tn_dim_is(pool->outputs[0]->type.dims[axis], 1) ||
            attrs->window.dilation[axis - 2] != 1)
            return NULL;
        reduce.axes |= 1U << axis;
    }
    return tn_reduce(rewriter->graph, x, &reduce);
}

const tn_rule tn_rule_global_pool = {"global-pool", TN_POOL, global_pool};

// Resizing a single pixel only repeats it, and a scale of 1 does nothing.
static tn_value *trivial_resize(tn_rewriter *rewriter, tn_node *resize) {
    tn_value *x = resize->inputs[0];
    const tn_type *type = &resize->outputs[0]->type;
    for (int axis = 2; axis < 4; axis++) {
        const tn_dim scale = resize->params[axis - 2];
        const bool keeps = x->type.dims[axis] == type->dims[axis] && tn_dim_is_constant(scale) &&
                           scale->value.f == 1;
        if (!keeps && !tn_dim_is(x->type.dims[axis], 1)) return NULL;
    }
    return tn_expand(rewriter->graph, x, type->rank, type->dims);
}

const tn_rule tn_rule_trivial_resize = {"trivial-resize", TN_RESIZE, trivial_resize};

// Whether each window has one tap or, for `tiles`, the windows lie edge to edge.
static bool has_plain_windows(const tn_node *conv, bool tiles) {
    const tn_window *window = &conv->operation.attrs.conv.window;
    if (conv->inputs[0]->type.rank != 4 || conv->input_count != 2 || !tn_params_are_zero(conv) ||
        conv->operation.attrs.conv.transposed != tiles)
        return false;
    for (int i = 0; i < 2; i++) {
        const int64_t size = tiles ? window->stride[i] : 1;
        const tn_dim covered = tn_dim_times(conv->inputs[0]->type.dims[2 + i], size);
        if (window->size[i] != size || window->stride[i] != size || window->dilation[i] != 1 ||
            conv->outputs[0]->type.dims[2 + i] != covered)
            return false;
    }
    return true;
}

// A pointwise conv and a resize are both linear, so the conv can work on the smaller picture.
static tn_value *conv_before_resize(tn_rewriter *rewriter, tn_node *conv) {
    const tn_node *resize = tn_private_producer(conv->inputs[0], TN_RESIZE);
    if (!resize || !has_plain_windows(conv, false) ||
        !tn_dtype_is_float(conv->operation.result_type))
        return NULL;
    const tn_type *small = &resize->inputs[0]->type;
    const tn_type *large = &conv->outputs[0]->type;
    if (tn_type_typical_count(small) >= tn_type_typical_count(&resize->outputs[0]->type) ||
        large->dims[1]->typical > small->dims[1]->typical)
        return NULL;

    tn_type type;
    tn_node_spec spec = tn_node_respec(conv, &type);
    tn_value *inputs[] = {resize->inputs[0], conv->inputs[1]};
    spec.inputs = inputs;
    type.dims[2] = small->dims[2];
    type.dims[3] = small->dims[3];
    return tn_resize(rewriter->graph, tn_graph_emit_one(rewriter->graph, &spec),
                     &resize->operation.attrs.resize, &large->dims[2], resize->params);
}

const tn_rule tn_rule_conv_before_resize = {"conv-before-resize", TN_CONV, conv_before_resize};

// A transposed conv whose windows do not overlap is a pointwise conv and a pixel shuffle.
static tn_value *tiling_transposed_conv(tn_rewriter *rewriter, tn_node *conv) {
    tn_graph *graph = rewriter->graph;
    if (!has_plain_windows(conv, true) || conv->operation.attrs.conv.groups != 1) return NULL;
    const tn_dim *x = conv->inputs[0]->type.dims;
    const tn_dim *w = conv->inputs[1]->type.dims; // (C, K, height, width)
    const tn_dim one = tn_dim_in(graph, 1);
    const tn_dim zero = tn_dim_in(graph, 0);
    const tn_dim taps = tn_type_span(graph, &conv->inputs[1]->type, 1, 4);
    tn_value *weights = tn_transpose(graph, conv->inputs[1], (int[]){2, 3, 1, 0});
    weights = tn_reshape(graph, weights, 4, (tn_dim[]){taps, w[0], one, one});

    const tn_conv_attrs pointwise = {.window = {{1, 1}, {1, 1}, {1, 1}}, .groups = 1};
    const tn_window_extent extent = {{zero, zero}, {zero, zero}, {x[2], x[3]}};
    tn_value *y = tn_conv(graph, conv->inputs[0], weights, NULL, &pointwise, &extent);
    y = tn_reshape(graph, y, 6, (tn_dim[]){x[0], w[2], w[3], w[1], x[2], x[3]});
    y = tn_transpose(graph, y, (int[]){0, 3, 4, 1, 5, 2});
    return tn_reshape(graph, y, 4, conv->outputs[0]->type.dims);
}

const tn_rule tn_rule_tiling_transposed_conv = {"tiling-transposed-conv", TN_CONV,
                                                tiling_transposed_conv};
