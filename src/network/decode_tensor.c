// TensorProto and SparseTensorProto. Data that lies densely in the file is used where it is.
#include <inttypes.h>
#include <string.h>

#include "base/checked.h"
#include "base/dtype.h"
#include "network/decoder.h"

// All of a model's sparse tensors together, once dense.
enum { SPARSE_LIMIT_BYTES = 1 << 30 };

// The repeated field that lists the elements of a type, and how it encodes them.
typedef struct element_list {
    uint64_t field;
    int wire_type;
} element_list;

static element_list list_of(tn_dtype dtype) {
    switch (dtype) {
    case TN_FLOAT32: return (element_list){TENSOR_FLOATS, WIRE_FIXED32};
    case TN_FLOAT64: return (element_list){TENSOR_DOUBLES, WIRE_FIXED64};
    case TN_INT64: return (element_list){TENSOR_INT64S, WIRE_VARINT};
    case TN_UINT32:
    case TN_UINT64: return (element_list){TENSOR_UINT64S, WIRE_VARINT};
    default: return (element_list){TENSOR_INT32S, WIRE_VARINT}; // 16-bit floats as their bits
    }
}

static void read_dims(tn_decoder *decoder, tn_field *field, tn_shape *shape) {
    for (uint64_t length = 0; tn_next_number(decoder, field, WIRE_VARINT, &length);)
        tn_decoder_add_dim(decoder, shape, (int64_t)length);
}

static size_t dense_size(tn_decoder *decoder, const tn_onnx_tensor *tensor) {
    const int64_t count = tn_shape_elements(&tensor->shape);
    size_t size = 0;
    if (count >= 0 && tn_checked_mul(count, tn_dtype_size(tensor->dtype), &size)) return size;
    tn_decoder_fail(decoder, TN_INVALID_MODEL, "its dimensions are negative or too large");
    return 0;
}

// Counts the listed elements, and stores them too if `data` is not null.
static size_t unpack_list(tn_decoder *decoder, tn_bytes message, tn_dtype dtype, char *data) {
    const element_list list = list_of(dtype);
    const size_t item_size = tn_dtype_size(dtype);
    size_t count = 0;
    TN_EACH_FIELD (field, decoder, message) {
        if (field.number != list.field) continue;
        for (uint64_t bits = 0; tn_next_number(decoder, &field, list.wire_type, &bits); count++)
            if (data) memcpy(data + count * item_size, &bits, item_size);
    }
    return count;
}

// A list of floats that is packed in one piece is already dense.
static tn_bytes find_dense_list(tn_decoder *decoder, tn_bytes message, tn_dtype dtype) {
    const element_list list = list_of(dtype);
    tn_bytes found = {0};
    TN_EACH_FIELD (field, decoder, message) {
        if (field.number != list.field) continue;
        if (found.data || field.wire_type != WIRE_BYTES || list.wire_type == WIRE_VARINT)
            return (tn_bytes){0};
        found = field.payload;
    }
    return found;
}

static tn_bytes read_list(tn_decoder *decoder, tn_bytes message, tn_dtype dtype) {
    const tn_bytes dense = find_dense_list(decoder, message, dtype);
    if (dense.data) return dense;
    const size_t count = unpack_list(decoder, message, dtype, NULL);
    const size_t item_size = tn_dtype_size(dtype);
    char *data =
        tn_decoder_keep(decoder, tn_arena_array(&decoder->network->arena, count, item_size));
    unpack_list(decoder, message, dtype, data);
    return (tn_bytes){data, count * item_size};
}

static void read_data(tn_decoder *decoder, tn_bytes message, bool is_external,
                      tn_onnx_tensor *tensor) {
    const size_t size = dense_size(decoder, tensor);
    if (is_external) tensor->bytes = tn_decode_external_data(decoder, message, size);
    else if (!tensor->bytes.size) tensor->bytes = read_list(decoder, message, tensor->dtype);
    if (tensor->bytes.size != size)
        tn_decoder_fail(decoder, TN_INVALID_MODEL,
                        "it has %zu bytes of data, but its shape needs %zu", tensor->bytes.size,
                        size);
}

void tn_decode_tensor(tn_decoder *decoder, tn_bytes message, tn_onnx_tensor *tensor) {
    if (!tensor) return;
    *tensor = (tn_onnx_tensor){.name = ""};
    bool is_external = false;
    TN_EACH_FIELD (field, decoder, message) {
        switch (field.number) {
        case TENSOR_DIMS: read_dims(decoder, &field, &tensor->shape); break;
        case TENSOR_DTYPE: tensor->dtype = (tn_dtype)tn_field_int(decoder, &field); break;
        case TENSOR_NAME: tensor->name = tn_field_text(decoder, &field); break;
        case TENSOR_RAW_DATA: tensor->bytes = tn_field_bytes(decoder, &field); break;
        case TENSOR_IS_EXTERNAL: is_external = tn_field_int(decoder, &field) != 0; break;
        }
    }
    if (decoder->status != TN_OK) return;
    if (tensor->dtype == TN_DTYPE_NONE)
        tn_decoder_fail(decoder, TN_INVALID_MODEL, "it has no element type");
    else if (tn_dtype_size(tensor->dtype)) read_data(decoder, message, is_external, tensor);
    else tensor->bytes = message;
    tn_annotate(decoder->status, "tensor '%s'", tensor->name);
}

// The row-major position of value `i`, or -1 if it lies outside `shape`. The indices are either
// such positions or, with rank 2, one coordinate for each axis.
static int64_t sparse_position(const tn_onnx_tensor *indices, int64_t i, const tn_shape *shape) {
    const tn_shape flat = {1, {tn_shape_elements(shape)}};
    if (indices->shape.rank == 1) shape = &flat;
    int64_t position = 0;
    for (int axis = 0; axis < shape->rank; axis++) {
        const size_t offset = (size_t)(i * shape->rank + axis) * tn_dtype_size(indices->dtype);
        const int64_t index =
            tn_scalar_load((const char *)indices->bytes.data + offset, indices->dtype).i;
        if (index < 0 || index >= shape->dims[axis] || flat.dims[0] == 0) return -1;
        position = position * shape->dims[axis] + index;
    }
    return position;
}

static void expand_sparse(tn_decoder *decoder, const tn_onnx_tensor *values,
                          const tn_onnx_tensor *indices, tn_onnx_tensor *tensor) {
    const size_t size = dense_size(decoder, tensor), item_size = tn_dtype_size(tensor->dtype);
    const int64_t count = tn_shape_elements(&values->shape);
    const tn_shape *listed = &indices->shape;
    if (!item_size)
        tn_decoder_fail(decoder, TN_UNSUPPORTED, "the type %s is not supported",
                        tn_onnx_type_name(tensor->dtype));
    if (count &&
        !(tn_dtype_is_integer(indices->dtype) && listed->dims[0] == count &&
          (listed->rank == 1 || (listed->rank == 2 && listed->dims[1] == tensor->shape.rank))))
        tn_decoder_fail(decoder, TN_INVALID_MODEL, "its indices do not match its values");
    if (size > SPARSE_LIMIT_BYTES - decoder->sparse_bytes)
        tn_decoder_fail(decoder, TN_LIMIT_EXCEEDED,
                        "sparse tensors expand past the limit of 1 GiB");
    if (decoder->status != TN_OK) return;

    decoder->sparse_bytes += size;
    char *data = tn_decoder_keep(decoder, tn_arena_array(&decoder->network->arena, size, 1));
    tensor->bytes = (tn_bytes){data, size};
    for (int64_t i = 0; i < count && decoder->status == TN_OK; i++) {
        const int64_t position = sparse_position(indices, i, &tensor->shape);
        if (position < 0)
            tn_decoder_fail(decoder, TN_INVALID_MODEL, "index %" PRId64 " is out of range", i);
        else
            memcpy(data + (size_t)position * item_size,
                   (const char *)values->bytes.data + (size_t)i * item_size, item_size);
    }
}

void tn_decode_sparse_tensor(tn_decoder *decoder, tn_bytes message, tn_onnx_tensor *tensor) {
    if (!tensor) return;
    tn_onnx_tensor values = {.name = ""}, indices = {0};
    tn_shape shape = {0};
    TN_EACH_FIELD (field, decoder, message) {
        if (field.number == SPARSE_DIMS) read_dims(decoder, &field, &shape);
        if (field.number == SPARSE_VALUES || field.number == SPARSE_INDICES)
            tn_decode_tensor(decoder, tn_field_bytes(decoder, &field),
                             field.number == SPARSE_VALUES ? &values : &indices);
    }
    *tensor = (tn_onnx_tensor){.name = values.name, .dtype = values.dtype, .shape = shape};
    if (decoder->status != TN_OK) return;
    expand_sparse(decoder, &values, &indices, tensor);
    tn_annotate(decoder->status, "sparse tensor '%s'", tensor->name);
}
