#include "backend/cuda/recipe.h"

size_t tn_argument_size(uint32_t kind) {
    return kind == TN_ARGUMENT_TENSOR_MAP ? TN_TENSOR_MAP_BYTES
           : kind == TN_ARGUMENT_FAULT    ? 16
                                          : 8;
}

size_t tn_argument_alignment(uint32_t kind) {
    return kind == TN_ARGUMENT_TENSOR_MAP ? 64 : 8;
}

// Null if fewer than `count` items are left.
static const void *take(tn_blob *rest, size_t count, size_t item_size) {
    if (count > rest->size / item_size) return NULL;
    const char *items = rest->data;
    *rest = (tn_blob){items + count * item_size, rest->size - count * item_size};
    return items;
}

static tn_status damaged(void) {
    return tn_fail(TN_INVALID_MODEL, "the plan's description of a CUDA launch is damaged");
}

tn_status tn_recipe_read_header(tn_blob *rest, const tn_recipe_header **out) {
    const tn_recipe_header *header = take(rest, 1, sizeof *header);
    if (!header) return damaged();
    if (header->version != TN_RECIPE_VERSION)
        return tn_fail(TN_UNAVAILABLE,
                       "the plan's CUDA launches are from a later release (form %u)",
                       header->version);
    if (header->kernel_count > rest->size / sizeof(tn_recipe_kernel)) return damaged();
    *out = header;
    return TN_OK;
}

static bool all_below(const uint32_t *indices, size_t count, size_t limit) {
    for (size_t i = 0; i < count; i++)
        if (indices[i] >= limit) return false;
    return true;
}

static bool argument_is_valid(const tn_recipe_argument *argument, const tn_recipe_kernel *kernel,
                              const tn_kernel_layer *layer) {
    if (argument->offset % tn_argument_alignment(argument->kind) != 0 ||
        argument->offset + tn_argument_size(argument->kind) > kernel->argument_bytes)
        return false;
    switch (argument->kind) {
    case TN_ARGUMENT_ADDRESS: return argument->index < layer->operand_count && argument->alignment;
    case TN_ARGUMENT_SCALAR:
    case TN_ARGUMENT_FLOAT32: return argument->index < layer->param_count;
    case TN_ARGUMENT_TENSOR_MAP: return argument->index < kernel->map_count;
    default: return argument->kind == TN_ARGUMENT_FAULT;
    }
}

static bool map_is_valid(const tn_recipe_map *map, const tn_kernel_layer *layer) {
    return map->operand < layer->operand_count && map->rank >= 1 &&
           map->rank <= TN_COUNT_OF(map->dims) && tn_dtype_size((tn_dtype)map->dtype) > 0 &&
           all_below(map->dims, map->rank, layer->param_count) &&
           all_below(map->strides, map->rank, layer->param_count);
}

tn_status tn_recipe_read_entry(tn_blob *rest, const tn_kernel_layer *layer, size_t blob_count,
                               tn_recipe_entry *out) {
    const tn_recipe_kernel *kernel = out->kernel = take(rest, 1, sizeof *kernel);
    if (!kernel) return damaged();
    out->images = take(rest, kernel->image_count, sizeof *out->images);
    out->arguments = take(rest, kernel->argument_count, sizeof *out->arguments);
    out->maps = take(rest, kernel->map_count, sizeof *out->maps);
    bool valid = out->images && out->arguments && out->maps &&
                 kernel->function[sizeof kernel->function - 1] == '\0' &&
                 kernel->argument_bytes <= TN_RECIPE_MAX_ARGUMENT_BYTES &&
                 all_below(kernel->grid, TN_COUNT_OF(kernel->grid), layer->param_count);
    for (uint32_t i = 0; valid && i < kernel->image_count; i++)
        valid = out->images[i].blob < blob_count;
    for (uint32_t i = 0; valid && i < kernel->argument_count; i++)
        valid = argument_is_valid(&out->arguments[i], kernel, layer);
    for (uint32_t i = 0; valid && i < kernel->map_count; i++)
        valid = map_is_valid(&out->maps[i], layer);
    return valid ? TN_OK : damaged();
}
