// Questions about symbolic types and places.
#ifndef TN_IR_TYPE_H
#define TN_IR_TYPE_H

#include "ir/graph.h"

tn_type tn_type_static(tn_graph *graph, tn_dtype dtype, int rank, const int64_t *dims);
tn_type tn_type_with_dtype(const tn_type *type, tn_dtype dtype);

bool tn_type_is_static(const tn_type *type);
bool tn_type_same_shape(const tn_type *a, const tn_type *b);

// The product of dimensions `begin` to `end - 1`, and that of them all.
tn_dim tn_type_span(tn_graph *graph, const tn_type *type, int begin, int end);
tn_dim tn_type_count(tn_graph *graph, const tn_type *type);

// The element count at the dimensions' typical values, which for a static type is exact. Saturates.
int64_t tn_type_typical_count(const tn_type *type);

// A dense tensor at `data` with the dimensions' typical values.
tn_tensor tn_type_tensor(const tn_type *type, void *data);

// Such as "float32[N, 3, 224, 224]".
void tn_type_print(const tn_type *type, tn_buffer *out);

// The stride at which a placed value is read along an axis of length `length` that it broadcasts
// to: its own, or 0 where it has length 1.
tn_dim tn_broadcast_stride(const tn_value *value, int axis, tn_dim length);

// Whether a placed value's neighbours along `axis` are provably adjacent.
bool tn_is_contiguous(const tn_value *value, int axis);

// Whether a placed value is provably row-major with no gaps.
bool tn_is_dense(const tn_value *value);

// Whether a placed (N, C, ...) value is provably channels-last: a pixel's channels are adjacent,
// and an image's pixels follow each other at one pitch. That pitch and the batch stride may leave
// gaps.
bool tn_is_channels_last(const tn_value *value);

// That pitch; for an image of one pixel, the channel count.
tn_dim tn_pixel_pitch(const tn_value *value);

#endif
