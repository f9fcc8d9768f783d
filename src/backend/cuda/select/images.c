// Pooling and resizing.
#include <stdio.h>

#include "backend/cuda/select/families.h"
#include "backend/cuda/select/sharing.h"

enum { POOL_AXES = 3, CHANNEL_AXIS = 1 };

// Over (image, pixel, channel).
static tn_cuda_space pixel_space(const tn_value *value) {
    return tn_cuda_space_of(&value->type, 1, ~3U, 2);
}

static bool is_planar(const tn_cuda_offers *offers, const tn_value *value) {
    return tn_cuda_fastest_axis(offers->graph, value) > CHANNEL_AXIS;
}

static void define_on_axis(tn_cuda_kernel *kernel, const char *name, int axis, int64_t value) {
    char full[32];
    (void)snprintf(full, sizeof full, "%s_%c", name, "ZYX"[axis]);
    tn_cuda_define(kernel, full, value);
}

static void number_on_axis(tn_cuda_kernel *kernel, const char *name, int axis, tn_dim value) {
    char full[32];
    (void)snprintf(full, sizeof full, "%s_%c", name, "zyx"[axis]);
    tn_cuda_number(kernel, full, value);
}

static void describe_window(const tn_cuda_offers *offers, tn_cuda_kernel *kernel) {
    const tn_node *node = offers->node;
    const tn_window *window = &node->operation.attrs.pool.window;
    const tn_dim *from = node->inputs[0]->type.dims + 2, *to = node->outputs[0]->type.dims + 2;
    const tn_dim zero = tn_cuda_constant(offers, 0), one = tn_cuda_constant(offers, 1);
    const int spatial = node->inputs[0]->type.rank - 2;
    for (int axis = 0; axis < POOL_AXES; axis++) {
        const int own = axis - (POOL_AXES - spatial); // negative for an axis that the node lacks
        define_on_axis(kernel, "SIZE", axis, own < 0 ? 1 : window->size[own]);
        define_on_axis(kernel, "STRIDE", axis, own < 0 ? 1 : window->stride[own]);
        define_on_axis(kernel, "DILATION", axis, own < 0 ? 1 : window->dilation[own]);
        number_on_axis(kernel, "from", axis, own < 0 ? one : from[own]);
        number_on_axis(kernel, "to", axis, own < 0 ? one : to[own]);
        number_on_axis(kernel, "before", axis, own < 0 ? zero : node->params[own]);
        number_on_axis(kernel, "after", axis, own < 0 ? zero : node->params[spatial + own]);
    }
}

static void offer_pool_with(tn_cuda_offers *offers, int width) {
    const tn_node *node = offers->node;
    const tn_cuda_space input = pixel_space(node->inputs[0]),
                        output = pixel_space(node->outputs[0]);
    tn_cuda_kernel *kernel = tn_cuda_add_flat_kernel(
        offers, tn_cuda_offer(offers, "pool_%d_wide", width), "pool", &output, width);
    tn_cuda_define(kernel, "KIND", node->operation.attrs.pool.kind);
    tn_cuda_define(kernel, "PIXELS_FIRST", is_planar(offers, node->inputs[0]));
    describe_window(offers, kernel);
    tn_cuda_input(kernel, "Input", node->inputs[0], &input);
    tn_cuda_epilogue(kernel, "Epilogue", node, &output);
}

void tn_cuda_offer_pool(tn_cuda_offers *offers) {
    const tn_value *x = offers->node->inputs[0];
    if (x->type.rank - 2 > POOL_AXES) return;
    const tn_cuda_space input = pixel_space(x);
    const bool compares_words =
        offers->node->operation.attrs.pool.kind == TN_POOL_MAX && tn_dtype_is_byte(x->type.dtype);
    const int widest = compares_words ? tn_cuda_vector_width(offers->graph, x, &input)
                                      : tn_cuda_thread_width(offers->graph, x, &input);
    offer_pool_with(offers, widest);
    for (int width = widest / 2; width >= 2; width /= 2) offer_pool_with(offers, width);
}

static void offer_resize_with(tn_cuda_offers *offers, int rows) {
    tn_graph *graph = offers->graph;
    const tn_node *node = offers->node;
    const tn_value *x = node->inputs[0], *y = node->outputs[0];
    const bool planar = is_planar(offers, y);
    const tn_cuda_space input = pixel_space(x);
    tn_cuda_space output = tn_cuda_space_of(&y->type, 3, 4, 8);
    if (!planar) output = (tn_cuda_space){y->type, {{0}, {2}, {3, CHANNEL_AXIS}}, {1, 1, 2}};
    const int width = tn_cuda_thread_width(graph, y, &output);
    const tn_dim batches = tn_cuda_length(graph, &output, TN_BATCH);
    const tn_dim columns = tn_cuda_length(graph, &output, TN_COLUMN);
    const tn_dim bands = tn_dim_ceil_div(y->type.dims[2], tn_cuda_constant(offers, rows));
    const tn_dim vectors = tn_dim_div(columns, tn_cuda_constant(offers, width));
    const tn_cuda_geometry geometry =
        tn_cuda_flat_geometry(offers, tn_dim_mul(tn_dim_mul(batches, bands), vectors));

    tn_cuda_kernel *kernel =
        tn_cuda_add_kernel(tn_cuda_offer(offers, "resize_%d_rows", rows), "resize", &geometry);
    const tn_dim channels = x->type.dims[CHANNEL_AXIS];
    tn_cuda_define(kernel, "WIDTH", width);
    tn_cuda_define(kernel, "ROWS", rows);
    tn_cuda_define(kernel, "PLANAR", planar);
    tn_cuda_define(kernel, "SHARES_PIXEL", !planar && tn_dim_is_multiple(channels, width));
    tn_cuda_define(kernel, "COORDINATES", node->operation.attrs.resize.coordinates);
    tn_cuda_define(kernel, "SAMPLING", node->operation.attrs.resize.sampling);
    tn_cuda_number(kernel, "batches", batches);
    tn_cuda_number(kernel, "columns", columns);
    tn_cuda_number(kernel, "channels", channels);
    for (int axis = 1; axis < POOL_AXES; axis++) {
        number_on_axis(kernel, "from", axis, x->type.dims[1 + axis]);
        number_on_axis(kernel, "to", axis, y->type.dims[1 + axis]);
        number_on_axis(kernel, "scale", axis, node->params[axis - 1]);
    }
    tn_cuda_input(kernel, "Input", x, &input);
    tn_cuda_epilogue(kernel, "Epilogue", node, &output);
}

void tn_cuda_offer_resize(tn_cuda_offers *offers) {
    enum { LARGE = 1 << 20 };
    const bool is_large = tn_type_typical_count(&offers->node->outputs[0]->type) > LARGE;
    offer_resize_with(offers, is_large ? 8 : 1);
    offer_resize_with(offers, 4);
    offer_resize_with(offers, is_large ? 16 : 2);
}
