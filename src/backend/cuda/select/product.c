#include "backend/cuda/select/product.h"

#include <stdio.h>

#include "base/checked.h"
#include "ir/build.h"

// The axes of a convolution's tensors, as masks.
static const uint32_t image_axis = 1, channel_axis = 2, spatial_axes = ~3U, pixel_axes = ~2U;

int tn_power_dividing(tn_dim dim, int limit) {
    int power = limit;
    while (!tn_dim_is_multiple(dim, power)) power /= 2;
    return power;
}

static void describe_matmul(tn_product *product) {
    const tn_type *output = &product->node->outputs[0]->type, *second = &product->second->type;
    const int last = output->rank - 1;
    const uint32_t column = 1U << last, row = column >> 1;
    const bool batched = !tn_dim_is(tn_type_span(product->offers->graph, second, 0, last - 1), 1);
    const uint32_t batch = batched ? row - 1 : 0, rows = (column - 1) & ~batch;

    tn_type input_shape = *output, second_shape = *output;
    product->channels = input_shape.dims[last] = second_shape.dims[last - 1] =
        second->dims[last - 1];
    product->input_space = tn_cuda_space_of(&input_shape, batch, rows, column);
    product->second_space = tn_cuda_space_of(&second_shape, batch, row, column);
    product->output_space = tn_cuda_space_of(output, batch, rows, column);
    product->batches = tn_cuda_length(product->offers->graph, &product->output_space, TN_BATCH);
    product->columns = output->dims[last];
    product->packed = product->second->constant && !batched;
}

// Whether each output pixel reads the input pixel in the same place, and all of its channels.
static bool is_pointwise(const tn_product *product) {
    const tn_node *node = product->node;
    bool pointwise = node->operation.attrs.conv.groups == 1 && product->taps == 1;
    for (int i = 0; i < product->axes; i++)
        pointwise &= tn_product_window(product)->stride[i] == 1 && tn_dim_is(node->params[i], 0) &&
                     node->outputs[0]->type.dims[2 + i] == product->input->type.dims[2 + i];
    return pointwise && !product->transposed;
}

static void describe_convolution(tn_product *product) {
    const tn_conv_attrs *attrs = &product->node->operation.attrs.conv;
    const tn_type *output = &product->node->outputs[0]->type, *weights = &product->second->type;
    product->axes = output->rank - 2;
    product->transposed = attrs->transposed;
    for (int i = 0; i < product->axes; i++) product->taps *= attrs->window.size[i];
    product->batches = tn_dim_in(product->offers->graph, attrs->groups);
    product->channels =
        attrs->transposed ? tn_dim_div(weights->dims[0], product->batches) : weights->dims[1];
    product->columns = tn_dim_div(output->dims[1], product->batches);
    product->output_space = tn_cuda_space_of(output, 0, pixel_axes, channel_axis);
    product->packed = product->second->constant != NULL;

    const bool pointwise = is_pointwise(product);
    product->input_space = tn_cuda_space_of(&product->input->type, 0,
                                            pointwise ? pixel_axes : image_axis, channel_axis);
    product->second_space = pointwise
                                ? tn_cuda_space_of(weights, 0, channel_axis, image_axis)
                                : tn_cuda_space_of(weights, image_axis, spatial_axes, channel_axis);
    if (pointwise) product->axes = 0;
}

static tn_dtype choose_operand(const tn_product *product) {
    const tn_value *variable = product->input->constant ? product->second : product->input;
    const tn_dtype output = product->node->outputs[0]->type.dtype;
    tn_dtype dtype = variable->type.dtype;
    if (product->node->operation.result_type == TN_FLOAT64) return TN_FLOAT64;
    if (!tn_dtype_is_float(dtype)) return product->input->type.dtype;

    // A stem reads the user's input as it is, though the network runs in 16 bits.
    const bool is_stem = product->node->operation.primitive == TN_CONV && product->packed &&
                         tn_dim_is(product->batches, 1) &&
                         product->channels->high <= TN_CUDA_STEM_CHANNELS;
    if (is_stem && !tn_dtype_is_half(dtype) && tn_dtype_is_half(output)) dtype = output;
    if (is_stem && dtype == TN_FLOAT32 && tn_dtype_is_byte(output) &&
        product->node->may_round_factors)
        dtype = TN_FLOAT16;
    return dtype == TN_BFLOAT16 && product->offers->target->oldest < 80 ? TN_FLOAT32 : dtype;
}

int tn_product_chunk(const tn_product *product) {
    return TN_CHUNK_BYTES / (int)tn_dtype_size(product->operand);
}

tn_product tn_product_of(tn_cuda_offers *offers, const tn_node *node) {
    tn_product product = {.offers = offers,
                          .node = node,
                          .finisher = node,
                          .input = node->inputs[0],
                          .second = node->inputs[1],
                          .has_zero_points = node->operation.own_inputs > 2,
                          .taps = 1};
    if (node->operation.primitive == TN_MATMUL) describe_matmul(&product);
    else describe_convolution(&product);
    product.rows = tn_cuda_length(offers->graph, &product.output_space, TN_ROW);
    product.planned_rows = tn_planned_length(product.rows);
    product.depth = tn_dim_times(product.channels, product.taps);
    product.operand = choose_operand(&product);
    product.weight =
        tn_dtype_is_float(product.operand) ? product.operand : product.second->type.dtype;

    const tn_cuda_space whole =
        product.axes ? tn_cuda_space_of(&product.input->type, 0, pixel_axes, channel_axis)
                     : product.input_space;
    const int width = tn_cuda_vector_width(offers->graph, product.input, &whole);
    product.gather = tn_power_dividing(product.channels, TN_MIN(width, tn_product_chunk(&product)));
    return product;
}

bool tn_product_is_quantised(const tn_product *product) {
    const tn_node *node = product->node;
    return product->packed && tn_dtype_is_byte(product->operand) &&
           tn_dtype_is_byte(product->weight) && node->operation.result_type == TN_INT32 &&
           (!product->has_zero_points ||
            tn_dim_is(tn_type_count(product->offers->graph, &node->inputs[2]->type), 1));
}

bool tn_product_has_short_floats(const tn_product *product) {
    const tn_cuda_target *target = product->offers->target;
    return tn_dtype_is_half(product->operand) ||
           (product->operand == TN_FLOAT32 && target->allow_tf32 && target->oldest >= 80);
}

bool tn_product_fills_axis(const tn_product *product, int axis) {
    const tn_node *node = product->node;
    const tn_window *window = tn_product_window(product);
    const tn_dim padding = tn_dim_add(node->params[axis], node->params[product->axes + axis]);
    const tn_dim span = tn_dim_plus(tn_dim_add(product->input->type.dims[2 + axis], padding),
                                    -(window->size[axis] - 1) * window->dilation[axis] - 1);
    const tn_dim stride = tn_dim_in(product->offers->graph, window->stride[axis]);
    return node->outputs[0]->type.dims[2 + axis] == tn_dim_plus(tn_dim_div(span, stride), 1);
}

bool tn_product_has_whole_chunks(const tn_product *product) {
    return product->gather == tn_product_chunk(product) &&
           product->input->type.dtype == product->operand;
}

bool tn_product_second_has_whole_chunks(const tn_product *product, bool by_columns) {
    tn_cuda_space space = product->second_space;
    if (!by_columns) {
        space.axes[TN_ROW][0] = product->second_space.axes[TN_COLUMN][0];
        space.axes[TN_COLUMN][0] = product->second_space.axes[TN_ROW][0];
    }
    const int chunk = tn_product_chunk(product);
    return product->second->type.dtype == product->operand &&
           tn_dim_is_multiple(by_columns ? product->columns : product->depth, chunk) &&
           tn_cuda_vector_width(product->offers->graph, product->second, &space) == chunk;
}

static void declare_for_axis(tn_cuda_kernel *kernel, const char *stem, int axis, tn_dim dim) {
    char name[32];
    snprintf(name, sizeof name, "%s_%d", stem, axis);
    tn_cuda_number(kernel, name, dim);
}

// An axis that the product lacks has one of everything.
static void declare_axis(const tn_product *product, tn_cuda_kernel *kernel, int i) {
    tn_graph *graph = product->offers->graph;
    const tn_window *window = tn_product_window(product);
    const bool real = i < product->axes;
    const tn_dim one = tn_dim_in(graph, 1);
    declare_for_axis(kernel, "inputs", i, real ? product->input->type.dims[2 + i] : one);
    declare_for_axis(kernel, "outputs", i,
                     real ? product->node->outputs[0]->type.dims[2 + i] : one);
    declare_for_axis(kernel, "padding", i, real ? product->node->params[i] : one);
    declare_for_axis(kernel, "pitch", i, real ? tn_cuda_stride(graph, product->input, 2 + i) : one);
    declare_for_axis(kernel, "taps", i, real ? tn_dim_in(graph, window->size[i]) : one);
    declare_for_axis(kernel, "stride", i, real ? tn_dim_in(graph, window->stride[i]) : one);
    declare_for_axis(kernel, "dilation", i, real ? tn_dim_in(graph, window->dilation[i]) : one);
}

// Bit i: a window may reach outside the input along axis i.
static uint32_t find_padded_axes(const tn_product *product) {
    const tn_window *window = tn_product_window(product);
    uint32_t padded = 0;
    for (int i = 0; i < product->axes; i++) {
        const tn_dim last_output = tn_dim_plus(product->node->outputs[0]->type.dims[2 + i], -1);
        const tn_dim last = tn_dim_plus(tn_dim_times(last_output, window->stride[i]),
                                        (window->size[i] - 1) * window->dilation[i]);
        const bool inside = tn_dim_is(product->node->params[i], 0) &&
                            tn_dim_is(tn_dim_less(last, product->input->type.dims[2 + i]), 1);
        padded |= (uint32_t)!inside << i;
    }
    return padded;
}

void tn_product_declare(const tn_product *product, int64_t depth_unit, tn_cuda_kernel *kernel) {
    const int channel = product->input_space.axes[TN_COLUMN][0];
    int64_t tap_lines = 0;
    for (int i = 0; i < product->axes; i++) tap_lines += tn_product_window(product)->size[i];
    tn_cuda_define_type(kernel, "Operand", product->operand);
    tn_cuda_define(kernel, "GATHER", product->gather);
    tn_cuda_define(kernel, "AXES", product->axes);
    tn_cuda_define(kernel, "TAPS", product->taps);
    tn_cuda_define(kernel, "TAP_LINES", tap_lines);
    tn_cuda_define(kernel, "MAY_OVERRUN", !tn_dim_is_multiple(product->depth, depth_unit));
    tn_cuda_define(kernel, "TRANSPOSED", product->transposed);
    tn_cuda_define(kernel, "PADDED_AXES", find_padded_axes(product));
    tn_cuda_number(kernel, "batches", product->batches);
    tn_cuda_number(kernel, "rows", product->rows);
    tn_cuda_number(kernel, "columns", product->columns);
    tn_cuda_number(kernel, "channels", product->channels);
    tn_cuda_number(kernel, "depth", product->depth);
    tn_cuda_number(kernel, "channel_pitch",
                   tn_cuda_stride(product->offers->graph, product->input, channel));
    for (int i = 0; i < TN_MAX_SPATIAL; i++) declare_axis(product, kernel, i);

    tn_cuda_input(kernel, "Input", product->input, &product->input_space);
    tn_cuda_define_flag(kernel, "HAS_ZERO_POINTS", product->has_zero_points);
    if (product->has_zero_points) {
        tn_cuda_input(kernel, "InputZero", product->node->inputs[2], &product->input_space);
        tn_cuda_input(kernel, "SecondZero", product->node->inputs[3], &product->second_space);
    }
}

void tn_product_declare_epilogue(const tn_product *product, tn_cuda_kernel *kernel) {
    tn_cuda_epilogue(kernel, "Epilogue", product->finisher, &product->output_space);
}

void tn_product_declare_second(const tn_product *product, tn_cuda_kernel *kernel) {
    tn_cuda_input(kernel, "Second", product->second, &product->second_space);
}
