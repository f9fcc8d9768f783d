// The public calls that read and write a single tensor as a TensorProto.
#include <string.h>

#include "base/checked.h"
#include "base/path.h"
#include "base/require.h"
#include "network/decoder.h"
#include "network/encoder.h"

// One block that holds the struct, then the data, aligned, and then the name.
static tn_status copy_to_host(const tn_onnx_tensor *tensor, tn_host_tensor **out) {
    enum { HEADER_SIZE = 128 };
    _Static_assert(sizeof(tn_host_tensor) <= HEADER_SIZE, "the data follows the struct");
    if (!tn_dtype_size(tensor->dtype))
        return tn_fail(TN_UNSUPPORTED, "the type %s is not supported",
                       tn_onnx_type_name(tensor->dtype));
    const size_t name_size = strlen(tensor->name) + 1;
    tn_host_tensor *copy = tn_alloc(HEADER_SIZE + tensor->bytes.size + name_size);
    if (!copy) return tn_out_of_memory("a tensor");
    char *data = (char *)copy + HEADER_SIZE;
    memcpy(data, tensor->bytes.data, tensor->bytes.size);
    const char *name = memcpy(data + tensor->bytes.size, tensor->name, name_size);
    *copy = (tn_host_tensor){name, tensor->dtype, tensor->shape, data};
    *out = copy;
    return TN_OK;
}

static tn_status read_tensor_file(tn_network *scratch, const char *path, tn_host_tensor **out) {
    tn_decoder decoder = {.network = scratch, .folder = tn_path_folder(&scratch->arena, path)};
    if (!decoder.folder) return tn_out_of_memory("a file's name");
    tn_bytes bytes;
    TN_TRY(tn_network_map_file(scratch, path, &bytes));
    tn_onnx_tensor tensor;
    tn_decode_tensor(&decoder, bytes, &tensor);
    tn_table_release(&decoder.external_files);
    if (decoder.status == TN_OK) decoder.status = copy_to_host(&tensor, out);
    return tn_annotate(decoder.status, "'%s'", path);
}

tn_status tn_tensor_file_load(const char *path, tn_host_tensor **out) {
    TN_REQUIRE_OUT(out);
    TN_REQUIRE(path);
    tn_network *scratch = NULL;
    TN_TRY(tn_network_new(&scratch));
    const tn_status status = read_tensor_file(scratch, path, out);
    tn_network_destroy(scratch);
    return status;
}

void tn_tensor_file_free(tn_host_tensor *tensor) {
    tn_free(tensor);
}

tn_status tn_onnx_tensor_view(const tn_host_tensor *tensor, tn_onnx_tensor *out) {
    const int64_t count = tn_shape_elements(&tensor->shape);
    const size_t item_size = tn_dtype_size(tensor->dtype);
    *out = (tn_onnx_tensor){tensor->name ? tensor->name : "", tensor->dtype, tensor->shape,
                            (tn_bytes){tensor->data, 0}};
    if (!item_size || count < 0 || !tn_checked_mul(count, item_size, &out->bytes.size))
        return tn_fail(TN_INVALID_ARGUMENT, "tensor '%s' has no valid %s", out->name,
                       item_size ? "shape" : "element type");
    if (count && !tensor->data)
        return tn_fail(TN_INVALID_ARGUMENT, "tensor '%s' has no data", out->name);
    return TN_OK;
}

tn_status tn_tensor_file_save(const char *path, const tn_host_tensor *tensor) {
    TN_REQUIRE(path);
    TN_REQUIRE(tensor);
    tn_onnx_tensor view;
    TN_TRY(tn_onnx_tensor_view(tensor, &view));
    return tn_encode_file(tn_describe_tensor, &view, path);
}
