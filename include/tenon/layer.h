/// The layer API: a typed call for each of TensorRT's kinds of layer. construct.h has the rules for
/// names, and tenon.h those for every call.
///
/// Each call adds ONNX nodes, so the operator that its comment names gives the exact meaning. `y`
/// is the name to give the result; the other strings name tensors that the network has, and may be
/// null where the comment says "optional". A negative axis counts from the end. Each call fails
/// with TN_INVALID_STATE if the network's opset is below 20.
#ifndef TENON_LAYER_H
#define TENON_LAYER_H

#include "tenon/construct.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Layers with a window ----

typedef int32_t tn_padding_mode;
enum {
    TN_PADDING_EXPLICIT = 0,
    TN_PADDING_SAME_UPPER = 1, ///< Enough to keep the size; an odd element goes at the end.
    TN_PADDING_SAME_LOWER = 2, ///< Likewise, but it goes at the start.
    TN_PADDING_ROUND_UP = 3,   ///< For pooling: explicit, and a last window may hang over the end.
};

/// A window over the axes that follow batch and channels. A stride or a dilation of 0 stands for 1.
typedef struct tn_window_options {
    uint32_t struct_size;
    int32_t rank;              ///< The number of those axes; 0 stands for 2.
    int64_t size[TN_MAX_RANK]; ///< For pooling; all zero for the whole of each channel.
    int64_t stride[TN_MAX_RANK], dilation[TN_MAX_RANK];
    int64_t pad_before[TN_MAX_RANK], pad_after[TN_MAX_RANK];
    tn_padding_mode padding;
    int32_t groups;      ///< For convolutions; 0 stands for 1.
    bool counts_padding; ///< Whether an average divides by the padding too.
} tn_window_options;

/// Conv, with weights (K, C / groups, ...) and an optional bias (K).
TN_API tn_status tn_add_convolution(tn_network *network, const char *y, const char *x,
                                    const char *weights, const char *bias,
                                    const tn_window_options *window);

/// ConvTranspose, with weights (C, K / groups, ...) and an optional bias (K).
TN_API tn_status tn_add_deconvolution(tn_network *network, const char *y, const char *x,
                                      const char *weights, const char *bias,
                                      const tn_window_options *window);

/// MaxPool if `blend` is 0, AveragePool if it is 1, and between them that mixture of the two.
TN_API tn_status tn_add_pooling(tn_network *network, const char *y, const char *x, float blend,
                                const tn_window_options *window);

// ---- Products ----

/// MatMul; a transposed operand has its last two axes swapped first.
TN_API tn_status tn_add_matrix_multiply(tn_network *network, const char *y, const char *a,
                                        bool transpose_a, const char *b, bool transpose_b);

/// Flatten after the first axis, then Gemm with weights (outputs, inputs) and an optional bias.
TN_API tn_status tn_add_fully_connected(tn_network *network, const char *y, const char *x,
                                        const char *weights, const char *bias);

/// Einsum.
TN_API tn_status tn_add_einsum(tn_network *network, const char *y, const char *equation,
                               const char *const *inputs, size_t count);

/// Attention (opset 23) on (batch, heads, length, depth), with an optional mask. A `scale` of 0
/// stands for 1 / sqrt(depth).
TN_API tn_status tn_add_attention(tn_network *network, const char *y, const char *query,
                                  const char *key, const char *value, const char *mask, float scale,
                                  bool causal);

/// RotaryEmbedding (opset 23) of (batch, heads, length, depth), with optional positions.
TN_API tn_status tn_add_rotary_embedding(tn_network *network, const char *y, const char *x,
                                         const char *cosines, const char *sines,
                                         const char *positions, bool interleaved);

/// TensorScatter (opset 24): `cache` with `update` written along its last axis but one, from each
/// sample's optional start.
TN_API tn_status tn_add_cache_update(tn_network *network, const char *y, const char *cache,
                                     const char *update, const char *starts);

// ---- Element-wise layers. Operands broadcast as in NumPy ----

/// The numbers of this and the next two enumerations are TensorRT's.
typedef int32_t tn_activation_kind;
enum {
    TN_ACTIVATION_RELU = 0,
    TN_ACTIVATION_SIGMOID = 1,
    TN_ACTIVATION_TANH = 2,
    TN_ACTIVATION_LEAKY_RELU = 3, ///< alpha is the slope.
    TN_ACTIVATION_ELU = 4,        ///< With alpha.
    TN_ACTIVATION_SELU = 5,       ///< beta * elu(x)
    TN_ACTIVATION_SOFTSIGN = 6,
    TN_ACTIVATION_SOFTPLUS = 7,          ///< alpha * softplus(beta * x)
    TN_ACTIVATION_CLIP = 8,              ///< From alpha to beta.
    TN_ACTIVATION_HARD_SIGMOID = 9,      ///< alpha * x + beta, clipped to 0 and 1.
    TN_ACTIVATION_SCALED_TANH = 10,      ///< alpha * tanh(beta * x)
    TN_ACTIVATION_THRESHOLDED_RELU = 11, ///< 0 unless x > alpha.
    TN_ACTIVATION_GELU_ERF = 12,
    TN_ACTIVATION_GELU_TANH = 13,
};

typedef int32_t tn_elementwise_kind;
enum {
    TN_ELEMENTWISE_SUM = 0,
    TN_ELEMENTWISE_PRODUCT = 1,
    TN_ELEMENTWISE_MAX = 2,
    TN_ELEMENTWISE_MIN = 3,
    TN_ELEMENTWISE_SUB = 4,
    TN_ELEMENTWISE_DIV = 5,
    TN_ELEMENTWISE_POW = 6,
    TN_ELEMENTWISE_FLOOR_DIV = 7, ///< Computed in FLOAT64, so exact for integers below 2^53.
    TN_ELEMENTWISE_AND = 8,
    TN_ELEMENTWISE_OR = 9,
    TN_ELEMENTWISE_XOR = 10,
    TN_ELEMENTWISE_EQUAL = 11,
    TN_ELEMENTWISE_GREATER = 12,
    TN_ELEMENTWISE_LESS = 13,
};

typedef int32_t tn_unary_kind;
enum {
    TN_UNARY_EXP = 0,
    TN_UNARY_LOG = 1,
    TN_UNARY_SQRT = 2,
    TN_UNARY_RECIPROCAL = 3,
    TN_UNARY_ABS = 4,
    TN_UNARY_NEG = 5,
    TN_UNARY_SIN = 6,
    TN_UNARY_COS = 7,
    TN_UNARY_TAN = 8,
    TN_UNARY_SINH = 9,
    TN_UNARY_COSH = 10,
    TN_UNARY_ASIN = 11,
    TN_UNARY_ACOS = 12,
    TN_UNARY_ATAN = 13,
    TN_UNARY_ASINH = 14,
    TN_UNARY_ACOSH = 15,
    TN_UNARY_ATANH = 16,
    TN_UNARY_CEIL = 17,
    TN_UNARY_FLOOR = 18,
    TN_UNARY_ERF = 19,
    TN_UNARY_NOT = 20,
    TN_UNARY_SIGN = 21,
    TN_UNARY_ROUND = 22,
    TN_UNARY_IS_INF = 23,
    TN_UNARY_IS_NAN = 24,
};

/// An activation; `alpha` and `beta` count only for the kinds that name them.
TN_API tn_status tn_add_activation(tn_network *network, const char *y, const char *x,
                                   tn_activation_kind kind, float alpha, float beta);

/// A function of two tensors.
TN_API tn_status tn_add_elementwise(tn_network *network, const char *y, const char *a,
                                    const char *b, tn_elementwise_kind kind);

/// A function of one tensor.
TN_API tn_status tn_add_unary(tn_network *network, const char *y, const char *x,
                              tn_unary_kind kind);

/// (x * scale + shift) ^ power, each being optional. For one number a channel, give (C, 1, 1).
TN_API tn_status tn_add_scale(tn_network *network, const char *y, const char *x, const char *scale,
                              const char *shift, const char *power);

/// PRelu.
TN_API tn_status tn_add_parametric_relu(tn_network *network, const char *y, const char *x,
                                        const char *slopes);

/// Where.
TN_API tn_status tn_add_select(tn_network *network, const char *y, const char *condition,
                               const char *if_true, const char *if_false);

/// Identity, which gives a tensor a second name.
TN_API tn_status tn_add_identity(tn_network *network, const char *y, const char *x);

/// Cast.
TN_API tn_status tn_add_cast(tn_network *network, const char *y, const char *x, tn_dtype dtype);

/// QuantizeLinear, to the type of the optional zero point or else to UINT8. `axis` is the one that
/// a vector of scales runs along.
TN_API tn_status tn_add_quantize(tn_network *network, const char *y, const char *x,
                                 const char *scale, const char *zero_point, int32_t axis);

/// DequantizeLinear, likewise.
TN_API tn_status tn_add_dequantize(tn_network *network, const char *y, const char *x,
                                   const char *scale, const char *zero_point, int32_t axis);

/// DynamicQuantizeLinear, which defines `scale` and `zero_point` too.
TN_API tn_status tn_add_dynamic_quantize(tn_network *network, const char *y, const char *scale,
                                         const char *zero_point, const char *x);

// ---- Layers that reduce ----

typedef int32_t tn_reduce_kind;
enum {
    TN_REDUCE_SUM = 0,
    TN_REDUCE_PRODUCT = 1,
    TN_REDUCE_MAX = 2,
    TN_REDUCE_MIN = 3,
    TN_REDUCE_MEAN = 4
};

/// ReduceSum or its like. Bit i of `axes` stands for axis i, and 0 for all.
TN_API tn_status tn_add_reduce(tn_network *network, const char *y, const char *x,
                               tn_reduce_kind kind, uint32_t axes, bool keeps_axes);

/// CumSum.
TN_API tn_status tn_add_cumulative_sum(tn_network *network, const char *y, const char *x,
                                       int32_t axis, bool exclusive, bool reverse);

/// TopK, which defines `indices` too.
TN_API tn_status tn_add_top_k(tn_network *network, const char *y, const char *indices,
                              const char *x, int64_t k, int32_t axis, bool largest);

/// Softmax.
TN_API tn_status tn_add_softmax(tn_network *network, const char *y, const char *x, int32_t axis);

/// Softmax over as much of the last axis as `lengths` (..., 1) says; the rest becomes 0.
TN_API tn_status tn_add_ragged_softmax(tn_network *network, const char *y, const char *x,
                                       const char *lengths);

/// LRN.
TN_API tn_status tn_add_lrn(tn_network *network, const char *y, const char *x, int64_t size,
                            float alpha, float beta, float bias);

/// LayerNormalization over `axis` and all after it, with an optional bias.
TN_API tn_status tn_add_layer_normalization(tn_network *network, const char *y, const char *x,
                                            const char *scale, const char *bias, int32_t axis,
                                            float epsilon);

/// GroupNormalization (opset 21) or, with `groups` 0, InstanceNormalization. The scale and the bias
/// have one number a channel.
TN_API tn_status tn_add_group_normalization(tn_network *network, const char *y, const char *x,
                                            const char *scale, const char *bias, int32_t groups,
                                            float epsilon);

// ---- Layers that move data. Shapes, starts and pads are INT64 vectors, constant or computed ----

/// Reshape: in `shape`, 0 copies a length and -1 takes the rest.
TN_API tn_status tn_add_reshape(tn_network *network, const char *y, const char *x,
                                const char *shape);

/// Transpose: axis i of the result is axis order[i] of x.
TN_API tn_status tn_add_transpose(tn_network *network, const char *y, const char *x,
                                  const int64_t *order, size_t rank);

/// Squeeze. Bit i of `axes` stands for axis i of x.
TN_API tn_status tn_add_squeeze(tn_network *network, const char *y, const char *x, uint32_t axes);

/// Unsqueeze. Bit i of `axes` stands for axis i of the result.
TN_API tn_status tn_add_unsqueeze(tn_network *network, const char *y, const char *x, uint32_t axes);

/// Concat.
TN_API tn_status tn_add_concatenation(tn_network *network, const char *y, const char *const *inputs,
                                      size_t count, int32_t axis);

/// Slice, with optional axes and steps.
TN_API tn_status tn_add_slice(tn_network *network, const char *y, const char *x, const char *starts,
                              const char *ends, const char *axes, const char *steps);

/// What lies outside a tensor.
typedef int32_t tn_outside_mode;
enum { TN_OUTSIDE_FILL = 0, TN_OUTSIDE_CLAMP = 1, TN_OUTSIDE_REFLECT = 2, TN_OUTSIDE_WRAP = 3 };

/// Pad, with the amounts before each axis and then those after, and an optional scalar to fill
/// with.
TN_API tn_status tn_add_padding(tn_network *network, const char *y, const char *x, const char *pads,
                                tn_outside_mode mode, const char *fill);

typedef int32_t tn_index_mode;
enum {
    TN_INDEX_SLICES = 0,   ///< Gather; there is no such scatter.
    TN_INDEX_ELEMENTS = 1, ///< GatherElements and ScatterElements.
    TN_INDEX_TUPLES = 2,   ///< GatherND, whose `axis` is its count of batch axes, and ScatterND.
};

/// Gather or its like.
TN_API tn_status tn_add_gather(tn_network *network, const char *y, const char *data,
                               const char *indices, tn_index_mode mode, int32_t axis);

/// ScatterElements or ScatterND.
TN_API tn_status tn_add_scatter(tn_network *network, const char *y, const char *data,
                                const char *indices, const char *updates, tn_index_mode mode,
                                int32_t axis);

typedef int32_t tn_interpolation;
enum { TN_INTERPOLATE_NEAREST = 0, TN_INTERPOLATE_LINEAR = 1, TN_INTERPOLATE_CUBIC = 2 };

typedef int32_t tn_resize_coordinates;
enum { TN_RESIZE_ALIGN_CORNERS = 0, TN_RESIZE_ASYMMETRIC = 1, TN_RESIZE_HALF_PIXEL = 2 };

/// Resize, by FLOAT32 `scales` or to `sizes`; the other is null. The nearest element is the one
/// below if the coordinates are asymmetric, and else the closest, with halves going up.
TN_API tn_status tn_add_resize(tn_network *network, const char *y, const char *x,
                               const char *scales, const char *sizes,
                               tn_interpolation interpolation, tn_resize_coordinates coordinates);

/// GridSample, which cannot wrap and fills with zeros.
TN_API tn_status tn_add_grid_sample(tn_network *network, const char *y, const char *x,
                                    const char *grid, tn_interpolation interpolation,
                                    tn_outside_mode mode, bool align_corners);

/// ReverseSequence on (batch, time, ...) or, if `time_first`, on (time, batch, ...).
TN_API tn_status tn_add_reverse_sequence(tn_network *network, const char *y, const char *x,
                                         const char *lengths, bool time_first);

/// OneHot; `values` holds the cold value and then the hot one.
TN_API tn_status tn_add_one_hot(tn_network *network, const char *y, const char *indices,
                                const char *depth, const char *values, int32_t axis);

// ---- Shapes, sources and control flow ----

/// Shape.
TN_API tn_status tn_add_shape(tn_network *network, const char *y, const char *x);

/// Expand: a tensor of `shape`, filled with a value that broadcasts to it.
TN_API tn_status tn_add_fill(tn_network *network, const char *y, const char *value,
                             const char *shape);

/// Range, from three scalars.
TN_API tn_status tn_add_range(tn_network *network, const char *y, const char *start,
                              const char *limit, const char *step);

/// NonZero.
TN_API tn_status tn_add_non_zero(tn_network *network, const char *y, const char *x);

/// NonMaxSuppression on boxes (batch, n, 4), given by their corners, and scores (batch, classes,
/// n).
TN_API tn_status tn_add_nms(tn_network *network, const char *y, const char *boxes,
                            const char *scores, int64_t most_in_class, float iou_threshold,
                            float score_threshold);

/// If, which defines `count` results. The branches are subgraphs with that many outputs.
TN_API tn_status tn_add_if(tn_network *network, const char *const *results, size_t count,
                           const char *condition, tn_network *then_branch, tn_network *else_branch);

/// Loop. The inputs are an optional trip count, an optional condition and the carried values. The
/// body takes the iteration's number, the condition and those values; it gives the next condition,
/// the next values, and values to stack. The results are the last values and the stacks.
TN_API tn_status tn_add_loop(tn_network *network, const char *const *results, size_t result_count,
                             const char *const *inputs, size_t input_count, tn_network *body);

#ifdef __cplusplus
}
#endif
#endif
