#include "ir/tensor.h"

#include <string.h>

tn_tensor tn_tensor_dense(void *data, tn_dtype dtype, int rank, const int64_t *dims) {
    tn_tensor tensor = {.data = data, .dtype = dtype, .rank = rank};
    uint64_t stride = 1; // may wrap in an empty tensor, where it is never used
    for (int axis = rank - 1; axis >= 0; axis--) {
        tensor.dims[axis] = dims[axis];
        tensor.strides[axis] = (int64_t)stride;
        stride *= (uint64_t)dims[axis];
    }
    return tensor;
}

bool tn_tensor_is_dense(const tn_tensor *tensor) {
    if (tn_dims_are_empty(tensor->rank, tensor->dims)) return true;
    const tn_tensor dense = tn_tensor_dense(NULL, tensor->dtype, tensor->rank, tensor->dims);
    for (int axis = 0; axis < tensor->rank; axis++)
        if (tensor->dims[axis] != 1 && tensor->strides[axis] != dense.strides[axis]) return false;
    return true;
}

int64_t tn_tensor_count(const tn_tensor *tensor) {
    uint64_t count = 1;
    for (int axis = 0; axis < tensor->rank; axis++) count *= (uint64_t)tensor->dims[axis];
    return (int64_t)count;
}

tn_tensor tn_tensor_broadcast(const tn_tensor *tensor, const tn_tensor *shape) {
    tn_tensor stretched = *tensor;
    for (int axis = 0; axis < tensor->rank; axis++) {
        if (tensor->dims[axis] == 1) stretched.strides[axis] = 0;
        stretched.dims[axis] = shape->dims[axis];
    }
    return stretched;
}

tn_tensor tn_tensor_compact(const tn_tensor *tensor) {
    tn_tensor compact = *tensor;
    for (int axis = 0; axis < tensor->rank; axis++)
        if (tensor->strides[axis] == 0 && tensor->dims[axis] > 1) compact.dims[axis] = 1;
    return compact;
}

tn_tensor tn_tensor_transpose(const tn_tensor *tensor, const int *order) {
    tn_tensor turned = *tensor;
    for (int axis = 0; axis < tensor->rank; axis++) {
        turned.dims[axis] = tensor->dims[order[axis]];
        turned.strides[axis] = tensor->strides[order[axis]];
    }
    return turned;
}

bool tn_tensor_reshape(tn_tensor *tensor, int rank, const int64_t *dims) {
    tn_tensor shaped = tn_tensor_dense(tensor->data, tensor->dtype, rank, dims);
    int source = tensor->rank - 1;
    int64_t run = 1; // elements that follow each other at `stride`, not yet given to an axis
    int64_t stride = 1;
    for (int axis = tn_tensor_is_dense(tensor) ? -1 : rank - 1; axis >= 0; axis--) {
        for (; run % dims[axis] != 0 && source >= 0; source--) {
            if (tensor->dims[source] == 1) continue;
            if (run == 1) stride = tensor->strides[source];
            if (tensor->strides[source] != stride * run) return false;
            run *= tensor->dims[source];
        }
        shaped.strides[axis] = stride;
        stride *= dims[axis];
        run /= dims[axis];
    }
    *tensor = shaped;
    return true;
}

void *tn_tensor_address(const tn_tensor *tensor, const int64_t *index) {
    int64_t offset = 0;
    for (int axis = 0; axis < tensor->rank; axis++)
        if (tensor->dims[axis] != 1) offset += index[axis] * tensor->strides[axis];
    return (char *)tensor->data + offset * (int64_t)tn_dtype_size(tensor->dtype);
}

tn_scalar tn_tensor_get(const tn_tensor *tensor, const int64_t *index) {
    return tn_scalar_load(tn_tensor_address(tensor, index), tensor->dtype);
}

void tn_tensor_set(const tn_tensor *tensor, const int64_t *index, tn_scalar value) {
    tn_scalar_store(tn_tensor_address(tensor, index), tensor->dtype, value);
}

tn_scalar tn_tensor_item(const tn_tensor *tensor, int64_t position) {
    int64_t index[TN_MAX_RANK] = {0};
    for (int axis = tensor->rank - 1; axis >= 0 && position; axis--) {
        index[axis] = position % tensor->dims[axis];
        position /= tensor->dims[axis];
    }
    return tn_tensor_get(tensor, index);
}

// One row of a copy; the steps are in bytes.
typedef struct row {
    char *first;
    int64_t step;
    tn_dtype dtype;
} row;

static void copy_row(row to, row from, int64_t length) {
    const size_t size = tn_dtype_size(to.dtype);
    if (to.step == (int64_t)size && from.step == (int64_t)tn_dtype_size(from.dtype)) {
        (void)tn_convert(to.first, to.dtype, from.first, from.dtype, (size_t)length);
        return;
    }
    for (int64_t i = 0; i < length; i++) {
        char *target = to.first + i * to.step;
        const char *source = from.first + i * from.step;
        if (to.dtype != from.dtype) (void)tn_convert(target, to.dtype, source, from.dtype, 1);
        else if (size == sizeof(float)) memcpy(target, source, sizeof(float));
        else memcpy(target, source, size);
    }
}

static row row_at(const tn_tensor *tensor, const int64_t *index, int axis) {
    const int64_t stride = axis < 0 ? 1 : tensor->strides[axis];
    return (row){tn_tensor_address(tensor, index), stride * (int64_t)tn_dtype_size(tensor->dtype),
                 tensor->dtype};
}

void tn_tensor_copy(const tn_tensor *to, const tn_tensor *from) {
    if (tn_dims_are_empty(to->rank, to->dims)) return;
    const tn_tensor source = tn_tensor_broadcast(from, to);
    if (tn_tensor_is_dense(to) && tn_tensor_is_dense(&source)) {
        (void)tn_convert(to->data, to->dtype, from->data, from->dtype, (size_t)tn_tensor_count(to));
        return;
    }
    int inner = to->rank - 1; // rows run along the last axis that is longer than 1
    while (inner > 0 && to->dims[inner] == 1) inner--;
    TN_EACH_INDEX (index, inner, to->dims)
        copy_row(row_at(to, index, inner), row_at(&source, index, inner), to->dims[inner]);
}

bool tn_index_next(int64_t *index, int rank, const int64_t *dims) {
    for (int axis = rank - 1; axis >= 0; axis--) {
        if (++index[axis] < dims[axis]) return true;
        index[axis] = 0;
    }
    return false;
}

bool tn_dims_are_empty(int rank, const int64_t *dims) {
    for (int axis = 0; axis < rank; axis++)
        if (dims[axis] == 0) return true;
    return false;
}
