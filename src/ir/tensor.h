// A tensor whose shape and address are known: what references and kernels work on.
#ifndef TN_IR_TENSOR_H
#define TN_IR_TENSOR_H

#include "base/dtype.h"

typedef struct tn_tensor {
    void *data; // the element at index 0; weights in a mapped file may be unaligned
    tn_dtype dtype;
    int rank;
    int64_t dims[TN_MAX_RANK];
    int64_t strides[TN_MAX_RANK]; // in elements; may be 0 or negative
} tn_tensor;

// Row-major, with no gaps.
tn_tensor tn_tensor_dense(void *data, tn_dtype dtype, int rank, const int64_t *dims);
bool tn_tensor_is_dense(const tn_tensor *tensor);

int64_t tn_tensor_count(const tn_tensor *tensor);

// `tensor` stretched to the dimensions of `shape`, which has the same rank.
tn_tensor tn_tensor_broadcast(const tn_tensor *tensor, const tn_tensor *shape);

// `tensor` with each repeating axis (stride 0) cut to length 1: the elements really stored.
tn_tensor tn_tensor_compact(const tn_tensor *tensor);

// Axis i of the result is axis order[i] of `tensor`.
tn_tensor tn_tensor_transpose(const tn_tensor *tensor, const int *order);

// Gives `tensor` other dimensions of the same count, if its strides allow that without a copy.
bool tn_tensor_reshape(tn_tensor *tensor, int rank, const int64_t *dims);

// One element of a tensor in host memory. Along an axis of length 1 the index is ignored, so
// operands broadcast by themselves.
void *tn_tensor_address(const tn_tensor *tensor, const int64_t *index);
tn_scalar tn_tensor_get(const tn_tensor *tensor, const int64_t *index);
void tn_tensor_set(const tn_tensor *tensor, const int64_t *index, tn_scalar value);

// The element at a row-major position.
tn_scalar tn_tensor_item(const tn_tensor *tensor, int64_t position);

// Copies between host tensors of any strides, broadcasting `from` and casting to `to`'s type.
void tn_tensor_copy(const tn_tensor *to, const tn_tensor *from);

// Steps `index` in row-major order; false once it has wrapped round to all zeros.
bool tn_index_next(int64_t *index, int rank, const int64_t *dims);
bool tn_dims_are_empty(int rank, const int64_t *dims);

// Runs its body with `index` (an int64_t array that it declares) at each position of a shape.
#define TN_EACH_INDEX(index, rank, dims)                                                           \
    for (int64_t index[TN_MAX_RANK] = {0}, index##_more = !tn_dims_are_empty(rank, dims);          \
         index##_more; index##_more = tn_index_next(index, rank, dims))

#endif
