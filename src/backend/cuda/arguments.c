#include "backend/cuda/arguments.h"

#include <inttypes.h>
#include <string.h>

bool tn_cuda_has_blocks(const tn_recipe_kernel *kernel, const tn_launch *launch) {
    for (int axis = 0; axis < 3; axis++)
        if (launch->params[kernel->grid[axis]].i <= 0) return false;
    return true;
}

tn_status tn_cuda_fill_extent(const tn_recipe_kernel *kernel, const tn_launch *launch,
                              cu_extent *extent) {
    static const int64_t limits[3] = {INT32_MAX, UINT16_MAX, UINT16_MAX};
    *extent = (cu_extent){.block = {kernel->threads, 1, 1}, .shared_bytes = kernel->shared_bytes};
    for (int axis = 0; axis < 3; axis++) {
        const int64_t blocks = launch->params[kernel->grid[axis]].i;
        if (blocks > limits[axis])
            return tn_fail(TN_LIMIT_EXCEEDED,
                           "its shapes need %" PRId64 " blocks, and CUDA's grid limit is %" PRId64,
                           blocks, limits[axis]);
        extent->grid[axis] = (unsigned)blocks;
    }
    return TN_OK;
}

// CUtensorMapDataType. Copies move bits, so an unsigned type of the same size serves for any.
static int map_element_type(size_t size) {
    return size == 1 ? 0 : size == 2 ? 1 : size == 4 ? 2 : 4;
}

// CUtensorMapSwizzle.
static int map_swizzle(uint32_t bytes) {
    return bytes == 128 ? 3 : (int)(bytes / 32);
}

static tn_status encode_map(const tn_recipe_map *map, const tn_launch *launch, void *out) {
    enum { NO_INTERLEAVE = 0, PROMOTE_128_BYTES = 2, FILL_WITH_ZEROS = 0 };
    const size_t size = tn_dtype_size((tn_dtype)map->dtype);
    void *data = launch->operands[map->operand].data;
    uint64_t dims[5] = {0}, strides[5] = {0};
    for (uint32_t axis = 0; axis < map->rank; axis++) {
        dims[axis] = launch->params[map->dims[axis]].u;
        strides[axis] = launch->params[map->strides[axis]].u * size;
    }
    if (map->pixels)
        return TN_CUDA(cuTensorMapEncodeIm2col, out, map_element_type(size), map->rank, data, dims,
                       strides + 1, map->lower_corner, map->upper_corner, map->box[0], map->pixels,
                       map->steps, NO_INTERLEAVE, map_swizzle(map->swizzle), PROMOTE_128_BYTES,
                       FILL_WITH_ZEROS);
    return TN_CUDA(cuTensorMapEncodeTiled, out, map_element_type(size), map->rank, data, dims,
                   strides + 1, map->box, map->steps, NO_INTERLEAVE, map_swizzle(map->swizzle),
                   PROMOTE_128_BYTES, FILL_WITH_ZEROS);
}

static tn_status fill_argument(const tn_recipe_entry *entry, const tn_recipe_argument *argument,
                               const tn_launch *launch, volatile uint32_t *fault_word,
                               unsigned char *slot) {
    switch (argument->kind) {
    case TN_ARGUMENT_ADDRESS: {
        const uint64_t address = (uintptr_t)launch->operands[argument->index].data;
        if (address % argument->alignment != 0)
            return tn_fail(TN_INVALID_ARGUMENT,
                           "a tensor's address is not a multiple of %u; give inputs and outputs "
                           "memory that is aligned to 256 bytes, as CUDA's own is",
                           argument->alignment);
        memcpy(slot, &address, sizeof address);
        return TN_OK;
    }
    case TN_ARGUMENT_SCALAR:
        memcpy(slot, &launch->params[argument->index], sizeof(tn_scalar));
        return TN_OK;
    case TN_ARGUMENT_FLOAT32:
        memcpy(slot, &(float){(float)launch->params[argument->index].f}, sizeof(float));
        return TN_OK;
    case TN_ARGUMENT_TENSOR_MAP: return encode_map(&entry->maps[argument->index], launch, slot);
    default: {
        const uint64_t fault[2] = {(uintptr_t)fault_word, launch->layer + 1};
        memcpy(slot, fault, sizeof fault);
        return TN_OK;
    }
    }
}

tn_status tn_cuda_fill_arguments(const tn_recipe_entry *entry, const tn_launch *launch,
                                 volatile uint32_t *fault_word, unsigned char *bytes) {
    memset(bytes, 0, entry->kernel->argument_bytes);
    for (uint32_t i = 0; i < entry->kernel->argument_count; i++) {
        const tn_recipe_argument *argument = &entry->arguments[i];
        TN_TRY(fill_argument(entry, argument, launch, fault_word, bytes + argument->offset));
    }
    return TN_OK;
}
