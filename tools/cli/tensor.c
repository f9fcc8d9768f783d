#include "tensor.h"

#include <stdlib.h>
#include <string.h>

#include "shape.h"

tn_status cli_tensor_create(tn_dtype dtype, const tn_shape *shape, cli_tensor *out) {
    *out = (cli_tensor){.dtype = dtype, .shape = *shape};
    const int64_t count = tn_shape_elements(shape);
    size_t size = 0;
    if (count >= 0 && !__builtin_mul_overflow((size_t)count + 1, tn_dtype_size(dtype), &size))
        out->data = malloc(size);
    if (out->data) return TN_OK;
    return cli_fail(count < 0 ? TN_LIMIT_EXCEEDED : TN_OUT_OF_MEMORY,
                    "a %s tensor of shape %s does not fit in memory", tn_dtype_name(dtype),
                    cli_show_shape(shape).text);
}

tn_status cli_tensor_copy(const tn_host_tensor *from, cli_tensor *out) {
    CLI_TRY(cli_tensor_create(from->dtype, &from->shape, out));
    if (from->data) memcpy((void *)out->data, from->data, cli_tensor_bytes(from));
    return TN_OK;
}

void cli_tensor_release(cli_tensor *tensor) {
    free((void *)tensor->data);
    *tensor = (cli_tensor){0};
}

void cli_tensors_free(cli_tensor *tensors, size_t count) {
    for (size_t i = 0; tensors && i < count; i++) cli_tensor_release(&tensors[i]);
    free(tensors);
}

size_t cli_tensor_elements(const tn_host_tensor *tensor) {
    return (size_t)tn_shape_elements(&tensor->shape);
}

size_t cli_tensor_bytes(const tn_host_tensor *tensor) {
    return cli_tensor_elements(tensor) * tn_dtype_size(tensor->dtype);
}

bool cli_is_float(tn_dtype dtype) {
    return dtype == TN_FLOAT16 || dtype == TN_BFLOAT16 || dtype == TN_FLOAT32 ||
           dtype == TN_FLOAT64;
}

static void take_data(cli_tensor *tensor, cli_tensor donor) {
    free((void *)tensor->data);
    tensor->data = donor.data;
    tensor->dtype = donor.dtype;
}

static double value_at(const tn_host_tensor *tensor, size_t index) {
    double value = 0;
    tn_convert(&value, TN_FLOAT64,
               (const char *)tensor->data + index * tn_dtype_size(tensor->dtype), tensor->dtype, 1);
    return value;
}

static tn_status check_exact(const tn_host_tensor *from, const tn_host_tensor *to) {
    for (size_t i = 0, count = cli_tensor_elements(from); i < count; i++)
        if (value_at(from, i) != value_at(to, i))
            return cli_fail(TN_INVALID_ARGUMENT, "%s cannot hold the %s value %.15g",
                            tn_dtype_name(to->dtype), tn_dtype_name(from->dtype),
                            value_at(from, i));
    return TN_OK;
}

tn_status cli_tensor_convert(cli_tensor *tensor, tn_dtype dtype) {
    if (tensor->dtype == dtype) return TN_OK;
    cli_tensor converted;
    CLI_TRY(cli_tensor_create(dtype, &tensor->shape, &converted));
    tn_status status = cli_library(tn_convert((void *)converted.data, dtype, tensor->data,
                                              tensor->dtype, cli_tensor_elements(tensor)));
    if (status == TN_OK && !cli_is_float(dtype)) status = check_exact(tensor, &converted);
    if (status == TN_OK) take_data(tensor, converted);
    else cli_tensor_release(&converted);
    return status;
}

// Reads the data as if it had `shape` and `strides`, and stores it densely in that order.
static tn_status gather(cli_tensor *tensor, const tn_shape *shape, const size_t *strides) {
    cli_tensor dense;
    CLI_TRY(cli_tensor_create(tensor->dtype, shape, &dense));
    const size_t size = tn_dtype_size(tensor->dtype), count = cli_tensor_elements(tensor);
    int64_t index[TN_MAX_RANK] = {0};
    for (size_t to = 0, from = 0; to < count; to++) {
        memcpy((char *)dense.data + to * size, (const char *)tensor->data + from * size, size);
        for (int32_t axis = shape->rank - 1; axis >= 0; axis--) {
            from += strides[axis];
            if (++index[axis] < shape->dims[axis]) break;
            from -= strides[axis] * (size_t)index[axis];
            index[axis] = 0;
        }
    }
    take_data(tensor, dense);
    return TN_OK;
}

tn_status cli_tensor_gather(cli_tensor *tensor, const size_t *strides) {
    return gather(tensor, &tensor->shape, strides);
}

tn_status cli_tensor_change_layout(cli_tensor *tensor, tn_layout from, tn_layout to) {
    if (from == to || tensor->shape.rank < 3 || cli_tensor_elements(tensor) == 0) return TN_OK;
    // Either way, this transposes each of the batch's matrices of channels and pixels.
    const int64_t batch = tensor->shape.dims[0], channels = tensor->shape.dims[1];
    const int64_t pixels = tn_shape_elements(&tensor->shape) / batch / channels;
    const int64_t rows = to == TN_LAYOUT_CHANNELS_LAST ? pixels : channels;
    const tn_shape shape = {3, {batch, rows, channels * pixels / rows}};
    return gather(tensor, &shape, (size_t[]){(size_t)(channels * pixels), 1, (size_t)rows});
}
