// Making values. These calls are the primitives' shape rules: each checks its operands, works out
// the result's type and adds a node at the graph's cursor, or folds it. Failure is sticky; see
// graph.h. Axes are never negative here.
#ifndef TN_IR_BUILD_H
#define TN_IR_BUILD_H

#include "ir/type.h"

// ---- Known values ----

// The most elements that shape arithmetic follows in one value.
enum { TN_MAX_ELEMENTS = 64 };

tn_dim tn_dim_in(tn_graph *graph, int64_t value);

// Borrows the tensor's data, which must outlive the module.
tn_value *tn_constant(tn_graph *graph, const tn_tensor *tensor);
// A dense constant for the caller to fill through `*data`, which is null after a failure.
tn_value *tn_new_constant(tn_graph *graph, const tn_type *type, void **data);

// Scalars, cast to `dtype`.
tn_value *tn_number(tn_graph *graph, tn_dtype dtype, double value);
tn_value *tn_integer(tn_graph *graph, tn_dtype dtype, int64_t value);
tn_value *tn_from_dim(tn_graph *graph, tn_dim dim);

// A value of static `type` whose row-major elements are dimensions of its computed type.
tn_value *tn_from_elements(tn_graph *graph, const tn_type *type, const tn_dim *elements);

// Gives the elements of a value of static shape as dimensions, at most `capacity` of them, and
// returns their count. If they are not known, it reads them at run time, which ends a segment.
size_t tn_elements(tn_graph *graph, tn_value *value, tn_dim *elements, size_t capacity);
// Reads a one-element INT64 count at run time, as a dimension from 0 to `most`.
tn_dim tn_read_count(tn_graph *graph, tn_value *count, tn_dim most);

// Whether `value` is a constant that holds one number throughout, and which, in its own type.
bool tn_is_uniform(const tn_value *value, tn_scalar *number);

// ---- Maps ----

// Operands share a computed type and broadcast as in NumPy; ranks need not match.
tn_value *tn_unary(tn_graph *graph, tn_opcode op, tn_value *x);
tn_value *tn_binary(tn_graph *graph, tn_opcode op, tn_value *a, tn_value *b);
tn_value *tn_select(tn_graph *graph, tn_value *condition, tn_value *a, tn_value *b);
tn_value *tn_cast(tn_graph *graph, tn_value *x, tn_dtype dtype);

// op(x, number), with the number in x's computed type: not rounded to 16 bits.
tn_value *tn_binary_with(tn_graph *graph, tn_opcode op, tn_value *x, double number);

// 0, 1, ... length - 1 as INT64, along `axis` of a value of `rank` whose other axes have length 1.
tn_value *tn_iota(tn_graph *graph, tn_dim length, int axis, int rank);

// The length that two broadcasting lengths give; requires that they do broadcast.
tn_dim tn_broadcast_dim(tn_graph *graph, tn_dim a, tn_dim b);

// ---- Views: these move no data where layout can help it ----

// The caller vouches that every position read lies inside x. Null `starts` are zeros.
tn_value *tn_view(tn_graph *graph, tn_value *x, const tn_view_attrs *attrs, const tn_dim *starts,
                  int rank, const tn_dim *dims);
// Axis i of the result is axis order[i] of x, which must be a permutation.
tn_value *tn_transpose(tn_graph *graph, tn_value *x, const int *order);
tn_value *tn_swap_axes(tn_graph *graph, tn_value *x, int a, int b);
// `length` positions from `start` on, which the caller has clamped to the axis.
tn_value *tn_slice(tn_graph *graph, tn_value *x, int axis, tn_dim start, tn_dim length,
                   int64_t step);
// Stretches x to exactly `dims`, adding leading axes as needed.
tn_value *tn_expand(tn_graph *graph, tn_value *x, int rank, const tn_dim *dims);
// Bit i of `axes` is an axis of length 1: of the result to add, or of x to drop.
tn_value *tn_unsqueeze(tn_graph *graph, tn_value *x, uint32_t axes);
tn_value *tn_squeeze(tn_graph *graph, tn_value *x, uint32_t axes);
// Adds leading axes of length 1.
tn_value *tn_raise_rank(tn_graph *graph, tn_value *x, int rank);

tn_value *tn_reshape(tn_graph *graph, tn_value *x, int rank, const tn_dim *dims);
// The value that `x` is a mere reshaping of, or null.
tn_value *tn_reshaped_from(const tn_value *x);
// Padding with a constant is a concat with an expanded scalar.
tn_value *tn_concat(tn_graph *graph, tn_value *const *parts, size_t count, int axis);

// ---- The primitives that compute; operation.h has their meanings ----

// The result has `dims`; `indices`, one for each TN_NO_AXIS, are raised to its rank.
tn_value *tn_gather(tn_graph *graph, tn_value *data, const int32_t *axes, tn_value *const *indices,
                    int rank, const tn_dim *dims);
// Gather along one axis, whose place the axes of `indices` take: NumPy's take.
tn_value *tn_take(tn_graph *graph, tn_value *data, int axis, tn_value *indices);
tn_value *tn_scatter(tn_graph *graph, tn_value *data, const tn_index_attrs *attrs,
                     tn_value *const *indices, tn_value *updates);

tn_value *tn_reduce(tn_graph *graph, tn_value *x, const tn_reduce_attrs *attrs);
tn_value *tn_scan(tn_graph *graph, tn_value *x, const tn_scan_attrs *attrs);
tn_value *tn_normalise(tn_graph *graph, tn_value *x, const tn_normalise_attrs *attrs);

// Both have rank 2 or more. `zero_points` is null, or one for each operand.
tn_value *tn_matmul(tn_graph *graph, tn_value *a, tn_value *b, tn_value *const *zero_points);

// Where a window goes: for each spatial axis, the padding and the length of the output.
typedef struct tn_window_extent {
    tn_dim before[TN_MAX_SPATIAL], after[TN_MAX_SPATIAL], lengths[TN_MAX_SPATIAL];
} tn_window_extent;

// With one spatial axis, these two add a second of length 1 before it, and drop it again.
tn_value *tn_conv(tn_graph *graph, tn_value *x, tn_value *w, tn_value *const *zero_points,
                  const tn_conv_attrs *attrs, const tn_window_extent *extent);
tn_value *tn_pool(tn_graph *graph, tn_value *x, const tn_pool_attrs *attrs,
                  const tn_window_extent *extent);

// `lengths` and `scales` are those of H and W.
tn_value *tn_resize(tn_graph *graph, tn_value *x, const tn_resize_attrs *attrs,
                    const tn_dim *lengths, const tn_dim *scales);

// `mask` may be null, and so may `causal_offset` for 0.
tn_value *tn_attention(tn_graph *graph, tn_value *q, tn_value *k, tn_value *v, tn_value *mask,
                       const tn_attention_attrs *attrs, tn_dim causal_offset);

// Fills `outputs` with the first k values and their positions.
void tn_sort(tn_graph *graph, tn_value *x, const tn_sort_attrs *attrs, tn_dim k,
             tn_value *outputs[2]);

// The positions of the true elements of a BOOL vector, cut to their count.
tn_value *tn_nonzero(tn_graph *graph, tn_value *x);

// ONNX's NonMaxSuppression on boxes (B, n, 4), given as two opposite corners, and scores (B, C, n).
// The node's inputs are the four values here, the thresholds being FLOAT32 scalars; its param is
// `most`, the limit for each class. It writes (batch, class, box) rows into INT64
// (B * C * min(most, n), 3), and their count into INT64 (1). Returns the rows cut to that count.
tn_value *tn_nms(tn_graph *graph, tn_value *boxes, tn_value *scores, tn_value *iou_threshold,
                 tn_value *score_threshold, tn_dim most);

// ---- Control flow. Bodies take and give dense tensors of fixed rank and type. If the graph has
// failed already, these two leave `outputs` as it is ----

// Runs one of two bodies on `inputs`; the node's own first input is the one-element BOOL condition.
// An output dimension on which the bodies do not agree beforehand is a symbol that the node binds.
void tn_if(tn_graph *graph, tn_value *condition, tn_graph *const bodies[2], tn_value *const *inputs,
           tn_value **outputs);

// ONNX's Loop. The inputs are the INT64 trip count and the BOOL condition (one element each), the
// carried values, then whatever else the body reads. The body takes the iteration's number and the
// condition as scalars, then the same; it gives the next condition, the next carried values, then
// the values to stack. The outputs are the last carried values and the stacks. Each dimension that
// is not known beforehand is a symbol that the node binds.
void tn_loop(tn_graph *graph, tn_graph *body, tn_value *const *inputs, size_t carried_count,
             tn_value **outputs);

#endif
