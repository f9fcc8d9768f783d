// Convolution, grouped and transposed too, over any number of spatial axes.
#include <inttypes.h>

#include "ir/primitives/operands.h"
#include "ir/primitives/primitives.h"
#include "ir/primitives/reference.h"

// Checks w against x and the window, and returns the number of output channels.
static tn_dim output_channels(tn_graph *graph, const tn_type *x, const tn_type *w,
                              const tn_conv_attrs *attrs) {
    for (int axis = 2; axis < w->rank; axis++)
        tn_require_equal(graph, w->dims[axis], tn_dim_in(graph, attrs->window.size[axis - 2]),
                         "the weights do not have the kernel's size");
    const tn_dim groups = tn_dim_in(graph, attrs->groups);
    const tn_dim all_groups = tn_dim_mul(w->dims[1], groups);
    tn_require(graph, tn_dim_equal(tn_dim_mul(tn_dim_div(w->dims[0], groups), groups), w->dims[0]),
               "the channels do not divide into the groups", w->dims[0], groups);
    tn_require_equal(graph, x->dims[1], attrs->transposed ? w->dims[0] : all_groups,
                     "the input and the weights differ in their channels");
    return attrs->transposed ? all_groups : w->dims[0];
}

tn_value *tn_conv(tn_graph *graph, tn_value *x, tn_value *w, tn_value *const *zero_points,
                  const tn_conv_attrs *attrs, const tn_window_extent *extent) {
    if (w->type.rank != x->type.rank)
        return tn_reject(graph, TN_INVALID_MODEL, "the input has rank %d, but the weights rank %d",
                         x->type.rank, w->type.rank);
    if (attrs->groups < 1 || attrs->groups > INT32_MAX)
        return tn_reject(graph, TN_INVALID_MODEL, "there cannot be %" PRId64 " groups",
                         attrs->groups);
    tn_placed_window placed;
    if (!tn_place_window(graph, x, &attrs->window, extent, &placed))
        return &graph->module->stand_in;
    placed.type.dtype = tn_product_dtype(graph, x, w);
    placed.type.dims[1] = output_channels(graph, &x->type, &w->type, attrs);

    tn_value *inputs[4] = {x, w};
    tn_node_spec spec = {.operation.primitive = TN_CONV,
                         .inputs = inputs,
                         .input_count = tn_append_zero_points(graph, inputs, zero_points),
                         .params = placed.params,
                         .param_count = placed.param_count,
                         .types = &placed.type,
                         .output_count = 1};
    spec.operation.attrs.conv =
        (tn_conv_attrs){placed.window, attrs->groups, attrs->transposed != 0};
    for (size_t i = 0; i < spec.input_count; i++)
        inputs[i] = tn_unsqueeze(graph, inputs[i], placed.added_axis);
    return tn_squeeze(graph, tn_graph_emit_one(graph, &spec), placed.added_axis);
}

typedef struct convolution {
    const tn_conv_attrs *attrs;
    const tn_scalar *padding;
    const tn_tensor *y;
    tn_tensor x;     // widened: (N, ..., C)
    tn_tensor w;     // widened: (K, ..., C / groups), or if transposed (K / groups, ..., C)
    tn_scalar *sums; // one for each channel of y
} convolution;

// The channels of the pixel of x that `tap` pairs with position `index` of y; null if there is
// none.
static const tn_scalar *tapped_pixel(const convolution *conv, const int64_t *index,
                                     const int64_t *tap) {
    const tn_window *window = &conv->attrs->window;
    int64_t offset = index[0] * conv->x.strides[0];
    for (int axis = 0; axis < conv->x.rank - 2; axis++) {
        const int64_t shift = tap[axis] * window->dilation[axis] - conv->padding[axis].i;
        const int64_t output = index[2 + axis], stride = window->stride[axis];
        if (conv->attrs->transposed && (output - shift) % stride != 0) return NULL;
        const int64_t input =
            conv->attrs->transposed ? (output - shift) / stride : output * stride + shift;
        if (input < 0 || input >= conv->x.dims[1 + axis]) return NULL;
        offset += input * conv->x.strides[1 + axis];
    }
    return (const tn_scalar *)conv->x.data + offset;
}

// `weights` are those of the first output channel at one tap.
static void add_tap(const convolution *conv, const tn_scalar *pixel, const tn_scalar *weights) {
    const int64_t groups = conv->attrs->groups, pitch = conv->w.strides[0];
    const int64_t depth = conv->x.dims[conv->x.rank - 1] / groups;
    const int64_t width = conv->y->dims[1] / groups;
    const int64_t group_pitch = conv->attrs->transposed ? depth : width * pitch;
    const bool floating = tn_dtype_is_float(conv->y->dtype);
    tn_scalar *sum = conv->sums;
    for (int64_t group = 0; group < groups; group++)
        for (int64_t k = 0; k < width; k++, sum++)
            *sum = tn_add_products(*sum, pixel + group * depth,
                                   weights + group * group_pitch + k * pitch, depth, floating);
}

static void convolve(const convolution *conv) {
    const tn_tensor *y = conv->y;
    const int64_t tap_pitch = conv->w.dims[y->rank - 1];
    int64_t pixels[TN_MAX_RANK];
    tn_lane_positions(y, tn_axis_bit(1), pixels);
    TN_EACH_INDEX (index, y->rank, pixels) {
        int64_t tap_number = 0;
        TN_EACH_INDEX (tap, y->rank - 2, conv->attrs->window.size) {
            const tn_scalar *pixel = tap_pitch > 0 ? tapped_pixel(conv, index, tap) : NULL;
            if (pixel)
                add_tap(conv, pixel, (const tn_scalar *)conv->w.data + tap_number * tap_pitch);
            tap_number++;
        }
        for (; index[1] < y->dims[1]; index[1]++) {
            tn_tensor_set(y, index, conv->sums[index[1]]);
            conv->sums[index[1]] = (tn_scalar){0};
        }
        index[1] = 0;
    }
}

static tn_status conv_reference(const tn_call *call) {
    const tn_tensor *inputs = call->inputs, *y = &call->outputs[0];
    if (tn_tensor_count(y) == 0) return TN_OK;
    const bool shifted = call->operation->own_inputs == 4;
    convolution conv = {.attrs = &call->operation->attrs.conv, .padding = call->params, .y = y};
    conv.sums = tn_zalloc_array((size_t)y->dims[1], sizeof *conv.sums);
    if (!conv.sums) return tn_out_of_memory("a convolution's sums");

    tn_status status = tn_widen_factor(&inputs[0], shifted ? &inputs[2] : NULL, 1, &conv.x);
    if (status == TN_OK)
        status = tn_widen_factor(&inputs[1], shifted ? &inputs[3] : NULL,
                                 conv.attrs->transposed ? 0 : 1, &conv.w);
    if (status == TN_OK) convolve(&conv);
    tn_free(conv.x.data);
    tn_free(conv.w.data);
    tn_free(conv.sums);
    return status;
}

const tn_primitive tn_primitive_conv = {.name = "conv", .reference = conv_reference};
