// Layers with a window, and products of matrices.
#include "base/sized.h"
#include "network/layers/layer.h"

// The user's options with their defaults filled in, and both pads in one list as ONNX has them.
typedef struct layer_window {
    tn_window_options options;
    size_t rank;
    int64_t pads[2 * TN_MAX_RANK];
    const char *auto_pad;
} layer_window;

static layer_window read_window(tn_layer_draft *layer, const tn_window_options *given) {
    static const char *const auto_pads[] = {"NOTSET", "SAME_UPPER", "SAME_LOWER", "NOTSET"};
    layer_window w = {0};
    tn_window_options *options = &w.options;
    if (layer->status == TN_OK) layer->status = TN_SIZED_READ(tn_window_options, options, given);
    if (layer->status == TN_OK && (options->rank < 0 || options->rank > TN_MAX_RANK - 2))
        layer->status = tn_fail(TN_INVALID_ARGUMENT, "a window cannot have rank %d", options->rank);
    w.auto_pad = TN_LAYER_PICK(layer, auto_pads, options->padding, "padding mode");
    if (layer->status != TN_OK) return w;
    w.rank = options->rank ? (size_t)options->rank : 2;
    for (size_t i = 0; i < w.rank; i++) {
        options->stride[i] += !options->stride[i];
        options->dilation[i] += !options->dilation[i];
        w.pads[i] = options->pad_before[i];
        w.pads[w.rank + i] = options->pad_after[i];
    }
    return w;
}

// Fills the last attributes of `step`, leaving the first free.
static tn_layer_step with_window(tn_layer_step step, const layer_window *w) {
    const bool lists_pads =
        w->options.padding == TN_PADDING_EXPLICIT || w->options.padding == TN_PADDING_ROUND_UP;
    tn_node_attribute *last = &step.attributes[TN_COUNT_OF(step.attributes) - 1];
    last[-2] = (tn_node_attribute)TN_INTS("strides", w->options.stride, w->rank);
    last[-1] = (tn_node_attribute)TN_INTS("dilations", w->options.dilation, w->rank);
    last[0] = lists_pads ? (tn_node_attribute)TN_INTS("pads", w->pads, 2 * w->rank)
                         : (tn_node_attribute)TN_TEXT("auto_pad", w->auto_pad);
    return step;
}

static tn_status add_convolution(tn_network *network, const char *y, tn_layer_step step,
                                 const tn_window_options *options) {
    tn_layer_draft layer = tn_layer_begin(network, y);
    const layer_window w = read_window(&layer, options);
    step.attributes[0] =
        (tn_node_attribute)TN_INT("group", w.options.groups ? w.options.groups : 1);
    return tn_layer_end(&layer, with_window(step, &w));
}

tn_status tn_add_convolution(tn_network *network, const char *y, const char *x, const char *weights,
                             const char *bias, const tn_window_options *window) {
    return add_convolution(network, y, TN_STEP("Conv", {x, weights, bias}, 2), window);
}

tn_status tn_add_deconvolution(tn_network *network, const char *y, const char *x,
                               const char *weights, const char *bias,
                               const tn_window_options *window) {
    return add_convolution(network, y, TN_STEP("ConvTranspose", {x, weights, bias}, 2), window);
}

tn_status tn_add_pooling(tn_network *network, const char *y, const char *x, float blend,
                         const tn_window_options *window) {
    tn_layer_draft layer = tn_layer_begin(network, y);
    const layer_window w = read_window(&layer, window);
    const tn_node_attribute size = TN_INTS("kernel_shape", w.options.size, w.rank);
    const tn_node_attribute rounding =
        TN_INT("ceil_mode", w.options.padding == TN_PADDING_ROUND_UP);
    const tn_node_attribute counting = TN_INT("count_include_pad", w.options.counts_padding);
    const bool is_global = w.options.size[0] == 0;
    const tn_layer_step maximum =
        is_global ? TN_STEP("GlobalMaxPool", {x}, 1)
                  : with_window(TN_STEP("MaxPool", {x}, 1, {size, rounding}), &w);
    const tn_layer_step mean =
        is_global ? TN_STEP("GlobalAveragePool", {x}, 1)
                  : with_window(TN_STEP("AveragePool", {x}, 1, {size, rounding, counting}), &w);
    if (blend == 0 || blend == 1) return tn_layer_end(&layer, blend == 0 ? maximum : mean);

    const char *parts[2];
    for (int i = 0; i < 2; i++) {
        const char *pooled = tn_layer_add(&layer, i ? mean : maximum);
        parts[i] = tn_layer_add(
            &layer, TN_STEP("Mul", {pooled, tn_layer_number(&layer, i ? blend : 1 - blend, x)}, 2));
    }
    return tn_layer_end(&layer, TN_STEP("Add", {parts[0], parts[1]}, 2));
}

// Transpose would need the rank, which may not be known.
static const char *transpose_if(tn_layer_draft *layer, const char *x, bool transpose) {
    if (!transpose) return x;
    return tn_layer_add(layer, TN_STEP("Einsum", {x}, 1, {TN_TEXT("equation", "...ij->...ji")}));
}

tn_status tn_add_matrix_multiply(tn_network *network, const char *y, const char *a,
                                 bool transpose_a, const char *b, bool transpose_b) {
    tn_layer_draft layer = tn_layer_begin(network, y);
    a = transpose_if(&layer, a, transpose_a);
    b = transpose_if(&layer, b, transpose_b);
    return tn_layer_end(&layer, TN_STEP("MatMul", {a, b}, 2));
}

tn_status tn_add_fully_connected(tn_network *network, const char *y, const char *x,
                                 const char *weights, const char *bias) {
    tn_layer_draft layer = tn_layer_begin(network, y);
    const char *rows = tn_layer_add(&layer, TN_STEP("Flatten", {x}, 1));
    return tn_layer_end(&layer, TN_STEP("Gemm", {rows, weights, bias}, 2, {TN_INT("transB", 1)}));
}

tn_status tn_add_einsum(tn_network *network, const char *y, const char *equation,
                        const char *const *inputs, size_t count) {
    return tn_layer_of_list(network, y, "Einsum", inputs, count,
                            (tn_node_attribute)TN_TEXT("equation", equation));
}

tn_status tn_add_attention(tn_network *network, const char *y, const char *query, const char *key,
                           const char *value, const char *mask, float scale, bool causal) {
    return tn_layer_of(
        network, y,
        TN_STEP("Attention", {query, key, value, mask}, 3,
                {TN_INT("is_causal", causal), TN_FLOAT(scale != 0 ? "scale" : NULL, scale)}));
}

tn_status tn_add_rotary_embedding(tn_network *network, const char *y, const char *x,
                                  const char *cosines, const char *sines, const char *positions,
                                  bool interleaved) {
    return tn_layer_of(network, y,
                       TN_STEP("RotaryEmbedding", {x, cosines, sines, positions}, 3,
                               {TN_INT("interleaved", interleaved)}));
}

tn_status tn_add_cache_update(tn_network *network, const char *y, const char *cache,
                              const char *update, const char *starts) {
    return tn_layer_of(network, y, TN_STEP("TensorScatter", {cache, update, starts}, 2));
}
