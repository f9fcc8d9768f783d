// Weights that lie in files beside the model.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "network/decoder.h"

static void unmap(void *mapping) {
    tn_file_unmap(mapping);
}

tn_status tn_network_map_file(tn_network *network, const char *path, tn_bytes *out) {
    tn_mapping *mapping = TN_ARENA_NEW(&network->arena, tn_mapping);
    if (!mapping) return tn_out_of_memory("the network");
    TN_TRY(tn_file_map(path, mapping));
    *out = (tn_bytes){mapping->data, mapping->size};
    return tn_network_hold(network, (tn_holding){unmap, mapping});
}

void tn_network_drop_pages(const tn_network *network) {
    for (size_t i = 0; i < network->holdings.count; i++) {
        const tn_mapping *mapping = network->holdings.items[i].owner;
        if (network->holdings.items[i].release == unmap)
            tn_file_drop_pages(mapping->data, mapping->size);
    }
}

static void drop_pages(const void *network) {
    tn_network_drop_pages(network);
}

tn_relief tn_network_relief(const tn_network *network) {
    return (tn_relief){.drop_pages = drop_pages, .source = network};
}

// A model that is itself a link has two folders: the link's, and its target's. Download caches keep
// a model and its weights as links into one other folder.
static tn_status check_is_beside_model(const tn_decoder *decoder, const char *path,
                                       const char *location) {
    tn_arena *arena = &decoder->network->arena;
    const char *folder = NULL, *model = NULL;
    TN_TRY(tn_path_resolve(arena, decoder->folder, &folder));
    if (tn_path_is_under(path, folder)) return TN_OK;
    if (decoder->model_path) {
        TN_TRY(tn_path_resolve(arena, decoder->model_path, &model));
        if (!(folder = tn_path_folder(arena, model))) return tn_out_of_memory("a file's name");
        if (tn_path_is_under(path, folder)) return TN_OK;
    }
    return tn_fail(TN_INVALID_MODEL, "its data file '%s' is outside the model's folder", location);
}

static tn_status map_location(tn_decoder *decoder, const char *location, const tn_bytes **out) {
    if ((*out = tn_table_find_text(&decoder->external_files, location))) return TN_OK;
    if (!decoder->folder)
        return tn_fail(TN_INVALID_MODEL, "its data is in the file '%s', but no folder was given",
                       location);
    if (tn_path_has_root(location))
        return tn_fail(TN_INVALID_MODEL, "its data file '%s' must be named relative to the model",
                       location);
    tn_arena *arena = &decoder->network->arena;
    const char *path = tn_arena_printf(arena, "%s/%s", decoder->folder, location);
    tn_bytes *file = TN_ARENA_NEW(arena, tn_bytes);
    if (!path || !file) return tn_out_of_memory("a file's name");
    TN_TRY(tn_path_resolve(arena, path, &path));
    TN_TRY(check_is_beside_model(decoder, path, location));
    TN_TRY(tn_network_map_file(decoder->network, path, file));
    *out = file;
    return tn_table_put_text(&decoder->external_files, location, file);
}

static uint64_t parse_size(tn_decoder *decoder, const tn_onnx_pair *entry) {
    char *end = NULL;
    errno = 0;
    const long long size = strtoll(entry->value, &end, 10);
    if (errno || end == entry->value || *end || size < 0)
        tn_decoder_fail(decoder, TN_INVALID_MODEL, "the %s of its data, '%s', is not a size",
                        entry->key, entry->value);
    return (uint64_t)size;
}

tn_bytes tn_decode_external_data(tn_decoder *decoder, tn_bytes message, size_t size) {
    const char *location = "";
    uint64_t offset = 0, length = 0;
    TN_EACH_FIELD (field, decoder, message) {
        if (field.number != TENSOR_EXTERNAL_DATA) continue;
        tn_onnx_pair entry;
        tn_decode_pair(decoder, tn_field_bytes(decoder, &field), &entry);
        if (strcmp(entry.key, "location") == 0) location = entry.value;
        if (strcmp(entry.key, "offset") == 0) offset = parse_size(decoder, &entry);
        if (strcmp(entry.key, "length") == 0) length = parse_size(decoder, &entry);
    }
    if (!*location) tn_decoder_fail(decoder, TN_INVALID_MODEL, "its data file has no name");
    const tn_bytes *file = NULL;
    if (decoder->status != TN_OK ||
        !tn_decoder_check(decoder, map_location(decoder, location, &file)))
        return (tn_bytes){0};

    if (length == 0) length = size;
    if (length == 0) return (tn_bytes){"", 0};
    if (offset <= file->size && length <= file->size - offset)
        return (tn_bytes){(const char *)file->data + offset, (size_t)length};
    tn_decoder_fail(decoder, TN_INVALID_MODEL, "its data runs past the end of '%s'", location);
    return (tn_bytes){0};
}
