// A recipe is what a plan keeps for one CUDA layer: its kernels, and how to launch each from the
// layer's operands and params. It says nothing of what they compute, so any later release can run
// it. These structs are the file format: they hold no padding, and never change within a version.
//
// A recipe is a header, then for each kernel its record, images, arguments and tensor maps.
#ifndef TN_CUDA_RECIPE_H
#define TN_CUDA_RECIPE_H

#include "backend/backend.h"

enum { TN_RECIPE_VERSION = 1, TN_RECIPE_MAX_ARGUMENT_BYTES = 4096, TN_TENSOR_MAP_BYTES = 128 };

typedef struct tn_recipe_header {
    uint32_t version, kernel_count;
    uint32_t starts_early; // its first kernel should start while the layer before it still runs
} tn_recipe_header;

typedef struct tn_recipe_kernel {
    char function[48];
    uint32_t grid[3]; // params
    uint32_t threads, shared_bytes, cluster_blocks;
    uint32_t argument_bytes; // of the one struct that the function takes
    uint32_t image_count, argument_count, map_count;
} tn_recipe_kernel;

enum {
    TN_IMAGE_BINARY,       // runs on later minor versions too
    TN_IMAGE_EXACT_BINARY, // uses the instructions of that one architecture
    TN_IMAGE_PTX,          // the driver compiles it for any later architecture
};

typedef struct tn_recipe_image {
    uint32_t kind, architecture, blob;
} tn_recipe_image;

enum {
    TN_ARGUMENT_ADDRESS,    // of operand `index`; the kernel relies on `alignment`
    TN_ARGUMENT_SCALAR,     // the 8 bytes of param `index`
    TN_ARGUMENT_FLOAT32,    // param `index`, narrowed
    TN_ARGUMENT_TENSOR_MAP, // map `index`
    TN_ARGUMENT_FAULT,      // the address of an error word, then the number to store in it
};

typedef struct tn_recipe_argument {
    uint32_t kind, offset, index, alignment;
} tn_recipe_argument;

// See tn_cuda_tensor_map.
typedef struct tn_recipe_map {
    uint32_t operand, dtype, rank, swizzle, pixels;
    uint32_t dims[5], strides[5]; // params
    uint32_t box[5], steps[5];
    int32_t lower_corner[3], upper_corner[3];
} tn_recipe_map;

// One kernel's parts, in place.
typedef struct tn_recipe_entry {
    const tn_recipe_kernel *kernel;
    const tn_recipe_image *images;
    const tn_recipe_argument *arguments;
    const tn_recipe_map *maps;
} tn_recipe_entry;

// Each reads from the front of `rest` and checks every index against the layer and the program.
tn_status tn_recipe_read_header(tn_blob *rest, const tn_recipe_header **out);
tn_status tn_recipe_read_entry(tn_blob *rest, const tn_kernel_layer *layer, size_t blob_count,
                               tn_recipe_entry *out);

// The bytes that an argument of that kind takes, and the multiple that its offset is.
size_t tn_argument_size(uint32_t kind);
size_t tn_argument_alignment(uint32_t kind);

#endif
