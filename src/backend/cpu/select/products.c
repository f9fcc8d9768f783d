#include "backend/cpu/select/products.h"

enum { X, W, X_ZERO_POINT, W_ZERO_POINT };

// A matmul's batch axes must all have length 1.
static bool has_filter(const tn_node *node) {
    const tn_tensor *w = node->inputs[W]->constant;
    if (!w || tn_tensor_count(w) == 0) return false;
    if (node->operation.own_inputs > W_ZERO_POINT && !node->inputs[W_ZERO_POINT]->constant)
        return false;
    return node->operation.primitive == TN_CONV ||
           tn_tensor_count(w) == w->dims[w->rank - 2] * w->dims[w->rank - 1];
}

bool tn_cpu_has_float_filter(const tn_node *node) {
    return node->operation.result_type == TN_FLOAT32 && has_filter(node);
}

bool tn_cpu_has_byte_filter(const tn_node *node) {
    return node->operation.result_type == TN_INT32 && has_filter(node) &&
           tn_dtype_size(node->inputs[X]->type.dtype) == 1 &&
           tn_dtype_size(node->inputs[W]->type.dtype) == 1;
}

// Staging copies all that lies between a window's taps and between its positions, padding too.
bool tn_cpu_can_be_staged(const tn_node *node) {
    const tn_conv_attrs *attrs = &node->operation.attrs.conv;
    double area = 1;
    for (int axis = 0; axis < node->outputs[0]->type.rank - 2; axis++)
        area *= (double)(attrs->window.size[axis] - 1) * (double)attrs->window.dilation[axis] +
                (double)attrs->window.stride[axis];
    return !attrs->transposed && area <= 1 << 20;
}

bool tn_cpu_is_ordinary_conv(const tn_node *node) {
    return node && node->operation.primitive == TN_CONV && tn_cpu_can_be_staged(node) &&
           node->outputs[0]->type.rank == 4 &&
           (tn_cpu_has_byte_filter(node) ||
            (tn_cpu_has_float_filter(node) && tn_cpu_is_float_image(node->inputs[X])));
}

bool tn_cpu_is_free_pointwise(const tn_cpu_selector *selector, const tn_node *node) {
    if (!tn_cpu_is_ordinary_conv(node) || !tn_cpu_has_float_filter(node) ||
        tn_is_covered(selector->selection, node))
        return false;
    const tn_conv_attrs *attrs = &node->operation.attrs.conv;
    for (int axis = 0; axis < 2; axis++)
        if (attrs->window.size[axis] != 1 || attrs->window.stride[axis] != 1 ||
            !tn_dim_is(node->params[axis], 0) || !tn_dim_is(node->params[2 + axis], 0))
            return false;
    return attrs->groups == 1;
}

static tn_tensor columns_first(const tn_node *node, const tn_tensor *w) {
    if (node->operation.primitive == TN_CONV && !node->operation.attrs.conv.transposed) return *w;
    const int depth = node->operation.primitive == TN_CONV ? 0 : w->rank - 2;
    tn_tensor swapped = *w;
    if (node->operation.primitive == TN_MATMUL) swapped.rank = 2;
    for (int i = 0; i < 2; i++) {
        swapped.dims[i] = w->dims[depth + 1 - i];
        swapped.strides[i] = w->strides[depth + 1 - i];
    }
    return swapped;
}

tn_cpu_filter tn_cpu_filter_of(const tn_node *node) {
    tn_cpu_filter filter = {.weights = columns_first(node, node->inputs[W]->constant), .groups = 1};
    if (node->operation.own_inputs > W_ZERO_POINT)
        filter.zero_point = columns_first(node, node->inputs[W_ZERO_POINT]->constant);
    if (node->operation.primitive == TN_CONV) {
        filter.groups = node->operation.attrs.conv.groups;
        filter.groups_depth = node->operation.attrs.conv.transposed;
    }
    return filter;
}

tn_cpu_stage_spec tn_cpu_packed_stage(tn_node *node, size_t packed_size) {
    const tn_cpu_filter filter = tn_cpu_filter_of(node);
    const int64_t *dims = filter.weights.dims;
    const bool has_zero_points = node->operation.own_inputs > W_ZERO_POINT;
    return (tn_cpu_stage_spec){
        .node = node,
        .unread = 1u << W | (has_zero_points ? 1u << W_ZERO_POINT : 0),
        .packed_size = packed_size,
        .input_channels = dims[1] * (filter.groups_depth ? 1 : filter.groups),
        .output_channels = dims[0] * (filter.groups_depth ? filter.groups : 1)};
}

// Adds the node as the last stage of `spec`.
static void finish_packed_layer(const tn_cpu_selector *selector, tn_cpu_layer_spec *spec,
                                tn_node *node) {
    const tn_cpu_kernels *kernels = selector->machine.kernels;
    const tn_cpu_filter filter = tn_cpu_filter_of(node);
    tn_cpu_stage_spec *stage = &spec->stages[spec->stage_count];
    *stage = tn_cpu_packed_stage(node, tn_cpu_panels_size(kernels, &filter));
    if (spec->stage_count++ > 0) stage->unread |= 1u << X;
    tn_cpu_add_layer(selector, spec);
    if (stage->packed)
        tn_cpu_keep_failure(selector, tn_cpu_pack_panels(kernels, &filter, stage->packed));
}

static void add_packed_layer(const tn_cpu_selector *selector, const tn_cpu_routine *routine,
                             tn_node *node) {
    tn_cpu_layer_spec spec = {.routine = routine};
    finish_packed_layer(selector, &spec, node);
}

// A small result stays in the cache anyway, and is better made once than by every thread.
void tn_cpu_select_prologue(const tn_cpu_selector *selector, tn_node *node) {
    if (node->operation.primitive != TN_MAP) return;
    const tn_value *image = node->outputs[0];
    if (image->use_count != 1 || image->uses->input != X ||
        !tn_cpu_is_free_pointwise(selector, image->uses->node) ||
        image->uses->node->may_round_factors ||
        tn_type_typical_count(&image->type) < selector->machine.cache_size / 16)
        return;
    for (size_t i = 0; i < node->input_count; i++) {
        if (!tn_type_same_shape(&node->inputs[i]->type, &image->type)) continue;
        tn_cpu_layer_spec spec = {.routine = &tn_cpu_staged_conv,
                                  .details = "with map",
                                  .variant = (int)i,
                                  .stage_count = 1,
                                  .stages = {{.node = node}}};
        finish_packed_layer(selector, &spec, image->uses->node);
        return;
    }
}

// With few channels, staging pays: it joins the taps of a window's row into one longer sum.
static bool is_shallow(const tn_node *node, int64_t most_channels) {
    const tn_conv_attrs *attrs = &node->operation.attrs.conv;
    const tn_type *x = &node->inputs[X]->type;
    return attrs->groups == 1 && attrs->window.size[x->rank - 3] > 1 &&
           x->dims[1]->high <= most_channels;
}

static void select_float_conv(const tn_cpu_selector *selector, tn_node *node) {
    enum { SHALLOW = 16 };
    const bool reads_in_place = tn_cpu_is_float_image(node->inputs[X]);
    if (!tn_cpu_can_be_staged(node)) {
        if (reads_in_place) add_packed_layer(selector, &tn_cpu_conv, node);
        return;
    }
    const bool is_stem = !reads_in_place || is_shallow(node, TN_CPU_STEM_CHANNELS);
    if (!is_stem && tn_cpu_select_winograd(selector, node)) return;
    const bool is_staged = is_stem || is_shallow(node, SHALLOW);
    add_packed_layer(selector, is_staged ? &tn_cpu_staged_conv : &tn_cpu_conv, node);
}

void tn_cpu_select_conv(const tn_cpu_selector *selector, tn_node *node) {
    if (tn_cpu_has_float_filter(node)) select_float_conv(selector, node);
    else if (tn_cpu_is_float_image(node->inputs[X]) && tn_cpu_is_float_image(node->inputs[W]))
        tn_cpu_add_simple_layer(selector, &tn_cpu_conv, node);
}

void tn_cpu_select_matmul(const tn_cpu_selector *selector, tn_node *node) {
    if (tn_cpu_has_float_filter(node)) add_packed_layer(selector, &tn_cpu_matmul, node);
    else if (node->operation.result_type == TN_FLOAT32 && tn_cpu_is_read_as_float(node->inputs[W]))
        tn_cpu_add_simple_layer(selector, &tn_cpu_matmul, node);
}
