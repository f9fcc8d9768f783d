// The public calls that read and write ONNX models.
#include <string.h>

#include "base/path.h"
#include "base/require.h"
#include "network/decoder.h"
#include "network/encoder.h"

static tn_status keep_if_read(tn_status status, tn_network *network, tn_network **out) {
    if (status == TN_OK) *out = network;
    else tn_network_destroy(network);
    return status;
}

tn_status tn_network_decode(tn_bytes bytes, tn_holding holding, const char *folder,
                            tn_network **out) {
    *out = NULL;
    tn_decoder decoder = {.folder = folder && !*folder ? "." : folder};
    (void)tn_network_new(&decoder.network); // holding fails if this did
    tn_status status = tn_network_hold(decoder.network, holding);
    if (status == TN_OK) status = tn_decode_model(&decoder, bytes);
    return keep_if_read(status, decoder.network, out);
}

static tn_status read_model_file(tn_network *network, const char *path) {
    tn_decoder decoder = {
        .network = network, .folder = tn_path_folder(&network->arena, path), .model_path = path};
    if (!decoder.folder) return tn_out_of_memory("a file's name");
    tn_bytes bytes;
    TN_TRY(tn_network_map_file(network, path, &bytes));
    return tn_annotate(tn_decode_model(&decoder, bytes), "'%s'", path);
}

tn_status tn_network_load(const char *path, tn_network **out) {
    TN_REQUIRE_OUT(out);
    TN_REQUIRE(path);
    tn_network *network = NULL;
    TN_TRY(tn_network_new(&network));
    return keep_if_read(read_model_file(network, path), network, out);
}

tn_status tn_network_load_memory(const void *bytes, size_t size, const char *folder,
                                 tn_network **out) {
    TN_REQUIRE_OUT(out);
    TN_REQUIRE(bytes);
    void *copy = tn_alloc(size);
    if (!copy) return tn_out_of_memory("a copy of the model");
    memcpy(copy, bytes, size);
    return tn_network_decode((tn_bytes){copy, size}, (tn_holding){tn_free, copy}, folder, out);
}

tn_status tn_network_save(const tn_network *network, const char *path) {
    TN_REQUIRE(network);
    TN_REQUIRE(path);
    size_t size = 0;
    TN_TRY(tn_network_encoded_size(network, &size));
    if (size > INT32_MAX)
        return tn_fail(TN_LIMIT_EXCEEDED, "cannot save '%s': an ONNX file is limited to 2 GB",
                       path);
    return tn_encode_file(tn_describe_model, network, path);
}
