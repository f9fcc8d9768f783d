// What a node computes, as plain data: a primitive, its attributes and its expression.
//
// Shapes here are logical and in ONNX's order, such as (N, C, H, W); where elements lie in memory
// is a matter of strides alone. Two conventions hold for every primitive:
// - Floating operands and results may be stored in any mix of floating types.
// - An operand that *broadcasts* has the output's rank, and along each axis the output's length or
//   1. For a dynamic axis, which of the two may be known only at run time.
//
// Plans store the enumerators and attributes: add new ones at the end.
#ifndef TN_IR_OPERATION_H
#define TN_IR_OPERATION_H

#include "ir/expr.h"

typedef enum tn_primitive_id {
    TN_MAP,       // y = expr(inputs), which broadcast
    TN_VIEW,      // x -> y: transposes, slices and stretches. Params: the start on each axis of x
    TN_RESHAPE,   // x -> y, in row-major order
    TN_CONCAT,    // x... -> y
    TN_GATHER,    // data, index... -> y
    TN_SCATTER,   // data, updates, index... -> a copy of data with the updates in it
    TN_REDUCE,    // x -> y, with length 1 on the reduced axes
    TN_SCAN,      // x -> y
    TN_MATMUL,    // a (..., M, K), b (..., K, N) [, zero points] -> y; the batch axes broadcast
    TN_CONV,      // x (N, C, ...), w [, zero points] -> y. Params: see tn_window
    TN_POOL,      // x (N, C, ...) -> y. Params: see tn_window
    TN_RESIZE,    // x (N, C, H, W) -> y. Params: the FLOAT32 scales of H and W (output over input)
    TN_NORMALISE, // x -> y
    TN_ATTENTION, // q, k, v [, mask] -> y. Param: the causal offset
    TN_SORT,      // x -> the first k along an axis, their INT64 positions; k is the outputs' length
    TN_NONZERO,   // BOOL x (n) -> INT64 positions (n), of which INT64 count (1) are written
    TN_NMS,       // see tn_nms
    TN_READ,      // x, small and of static shape -> nothing. Binds a symbol to each element
    TN_IF,        // see tn_if
    TN_LOOP,      // see tn_loop
    TN_CUSTOM,    // a plugin
    TN_EXIT,      // takes the graph's outputs as its inputs
    TN_PRIMITIVE_COUNT
} tn_primitive_id;

enum { TN_MAX_SPATIAL = TN_MAX_RANK - 2, TN_NO_AXIS = -1 };

// Output axis i walks axis `axes[i]` of x by `steps[i]`, or repeats if that is TN_NO_AXIS. An axis
// of x that none walks stays at its start.
typedef struct tn_view_attrs {
    int32_t axes[TN_MAX_RANK];
    int64_t steps[TN_MAX_RANK];
} tn_view_attrs;

typedef enum tn_combine {
    TN_COMBINE_REPLACE, // scatter only; of updates to one place, the reference keeps the last
    TN_COMBINE_SUM,
    TN_COMBINE_PRODUCT,
    TN_COMBINE_MIN,
    TN_COMBINE_MAX,
    TN_COMBINE_MEAN,   // reduce only, as are the next two
    TN_COMBINE_ARGMIN, // along one axis, giving INT64
    TN_COMBINE_ARGMAX,
} tn_combine;

// Gather and scatter visit each position of y, or of the updates. The coordinate on axis d of data
// is that position's along axis `axes[d]` or, where that is TN_NO_AXIS, comes from the next index
// input. Indices are INT32 or INT64 and broadcast; a negative one counts from the end. One that is
// still out of range touches no memory and fails the run.
typedef struct tn_index_attrs {
    int32_t axes[TN_MAX_RANK];
    tn_combine combine;
} tn_index_attrs;

typedef struct tn_reduce_attrs {
    tn_combine combine;
    uint32_t axes;     // bit i: axis i
    int32_t last_wins; // ARGMIN and ARGMAX, on a tie
} tn_reduce_attrs;

typedef struct tn_scan_attrs {
    tn_combine combine; // SUM or PRODUCT
    int32_t axis, exclusive, reverse;
} tn_scan_attrs;

// A window that slides over the spatial axes: output o reads o * stride - padding + tap * dilation.
// The node's params are the padding before each spatial axis, then that after each. They place the
// window; the number of positions is the output's length. There are at least two spatial axes.
typedef struct tn_window {
    int64_t size[TN_MAX_SPATIAL], stride[TN_MAX_SPATIAL], dilation[TN_MAX_SPATIAL];
} tn_window;

// Integer conv and matmul sum (a - a's zero point) * (b - b's). Zero points, if present, are inputs
// 2 and 3, and broadcast to their operands; they are constant along the summed axes.
typedef struct tn_conv_attrs {
    tn_window window;
    int64_t groups;
    // w is (K, C / groups, ...). If transposed, it is (C, K / groups, ...), and it is input i that
    // adds to output i * stride - padding + tap * dilation.
    int64_t transposed;
} tn_conv_attrs;

typedef enum tn_pool_kind {
    TN_POOL_MAX,
    TN_POOL_ARGMAX, // the first maximum's row-major position within its channel, as INT64
    TN_POOL_SUM,
    TN_POOL_MEAN,        // over the taps that fall inside x
    TN_POOL_PADDED_MEAN, // over those that fall inside x or its declared padding
} tn_pool_kind;

typedef struct tn_pool_attrs {
    tn_window window;
    tn_pool_kind kind;
} tn_pool_attrs;

// The source position of output o, in FLOAT32 arithmetic. Rarer kinds of resize lower to gathers.
typedef enum tn_coordinates {
    TN_HALF_PIXEL,    // (o + 0.5) / scale - 0.5
    TN_ASYMMETRIC,    // o / scale
    TN_ALIGN_CORNERS, // o * (input length - 1) / (output length - 1), or 0 for a length of 1
} tn_coordinates;

// Positions are clamped to the input.
typedef enum tn_sampling {
    TN_SAMPLE_LINEAR,
    TN_SAMPLE_FLOOR,
    TN_SAMPLE_CEIL,
    TN_SAMPLE_HALF_DOWN, // the nearest; a half goes down
    TN_SAMPLE_HALF_UP,
} tn_sampling;

typedef struct tn_resize_attrs {
    tn_coordinates coordinates;
    tn_sampling sampling;
} tn_resize_attrs;

// A scale and a bias are the epilogue's business.
typedef enum tn_norm_kind {
    TN_SOFTMAX,
    TN_LOG_SOFTMAX,
    TN_STANDARDISE, // (x - mean) / sqrt(variance + epsilon)
    TN_RMS,         // x / sqrt(mean of squares + epsilon)
} tn_norm_kind;

typedef struct tn_normalise_attrs {
    tn_norm_kind kind;
    uint32_t axes; // bit i: axis i
    float epsilon;
} tn_normalise_attrs;

// softmax(scale * q k' + mask) v, for q (B, H, L, D), k (B, G, S, D), v (B, G, S, E) and
// y (B, H, L, E). G divides H, and head h reads group h / (H / G). The mask is floating and
// broadcasts to (B, H, L, S). If causal, query i sees the keys up to i + the node's param. A query
// that sees only scores of minus infinity gives zeros.
typedef struct tn_attention_attrs {
    float scale;
    int32_t causal;
} tn_attention_attrs;

// Stable; NaN counts as greater than any number.
typedef struct tn_sort_attrs {
    int32_t axis, descending;
} tn_sort_attrs;

typedef struct tn_loop_attrs {
    uint32_t carried_count;
} tn_loop_attrs;

// Unused bytes are zero, so attributes compare and hash as bytes.
typedef union tn_attrs {
    tn_conv_attrs conv; // first because it is the largest: `{0}` clears them all
    tn_pool_attrs pool;
    tn_view_attrs view;
    tn_index_attrs index; // gather, scatter
    tn_reduce_attrs reduce;
    tn_scan_attrs scan;
    tn_resize_attrs resize;
    tn_normalise_attrs normalise;
    tn_attention_attrs attention;
    tn_sort_attrs sort;
    tn_loop_attrs loop;
    int32_t concat_axis;
} tn_attrs;

typedef struct tn_operation {
    tn_primitive_id primitive;
    tn_attrs attrs;

    // The primitive reads the first `own_inputs` inputs; the rest are there for `expr`, and
    // broadcast. A map has none of its own.
    uint32_t own_inputs;

    // A map's body, or an epilogue: what is stored in place of each element of the only output.
    tn_expr expr;

    // The computed type of the primitive's own result, which is that of its sums: FLOAT32 for the
    // 16-bit floats, INT32 for products of 8-bit integers.
    tn_dtype result_type;
} tn_operation;

// An operation applied to concrete tensors.
typedef struct tn_call {
    const tn_operation *operation;
    const tn_scalar *params;
    const tn_tensor *inputs, *outputs;
    size_t input_count, output_count;
} tn_call;

typedef struct tn_primitive {
    const char *name;
    // The plain reference, summing in double, for any strides and types; it ignores the epilogue.
    // Null for the primitives that the engine itself carries out.
    tn_status (*reference)(const tn_call *call);
} tn_primitive;

const tn_primitive *tn_primitive_of(tn_primitive_id id);

// Runs the reference and then the epilogue, on tensors in host memory.
tn_status tn_reference_run(const tn_call *call);

#endif
