// A convolution or a matmul as the kernels see it: see kernels/product.cuh.
#ifndef TN_CUDA_PRODUCT_H
#define TN_CUDA_PRODUCT_H

#include "backend/cuda/select/cost.h"

typedef struct tn_product {
    tn_cuda_offers *offers;
    const tn_node *node;
    const tn_value *input, *second;

    // The spatial axes: none for a matmul, or for a convolution that is one.
    int axes;
    bool transposed, has_zero_points;
    int64_t folded_zero; // the input's zero point, once tn_product_fold_zero_point has taken it
    int64_t taps;
    tn_dim batches, rows, columns, channels, depth; // the depth is taps * channels
    int64_t planned_rows;                           // the number to choose tiles for
    tn_cuda_space input_space, second_space, output_space;

    tn_dtype operand, weight; // the types that are multiplied; only those of bytes can differ
    bool packed; // the second operand is one constant, which the tiled kernels take packed
    int gather;  // the channels of the input that form one aligned vector, up to a chunk

    // Null, or a pointwise product whose sums join this one's. `finisher` has the epilogue.
    const struct tn_product *addend;
    const tn_node *finisher;
} tn_product;

tn_product tn_product_of(tn_cuda_offers *offers, const tn_node *node);

// It has an entry for each of the product's `axes`.
static inline const tn_window *tn_product_window(const tn_product *product) {
    return &product->node->operation.attrs.conv.window;
}

// Declares the names that kernels/product.cuh uses. The kernel walks the depth in whole strides of
// `depth_unit`.
void tn_product_declare(const tn_product *product, int64_t depth_unit, tn_cuda_kernel *kernel);
void tn_product_declare_epilogue(const tn_product *product, tn_cuda_kernel *kernel);
// Declares `Second`, for a kernel that reads it as it lies.
void tn_product_declare_second(const tn_product *product, tn_cuda_kernel *kernel);

// Whether it sums products of 8-bit integers with constant weights. The input has one zero point.
bool tn_product_is_quantised(const tn_product *product);

// Whether the addend has sums of its own, which the finisher reads as the result with index 1.
static inline bool tn_product_keeps_addend_apart(const tn_product *product) {
    return product->addend && !tn_dtype_is_float(product->operand);
}

// Whether tensor cores may multiply its floats.
bool tn_product_has_short_floats(const tn_product *product);

// Whether an axis has just the outputs whose windows fit the padded input.
bool tn_product_fills_axis(const tn_product *product, int axis);

// The operands in a chunk.
int tn_product_chunk(const tn_product *product);

// Whether a chunk of the input needs neither gathering nor conversion.
bool tn_product_has_whole_chunks(const tn_product *product);
// The same for the second operand, along its columns or else along its depth.
bool tn_product_second_has_whole_chunks(const tn_product *product, bool by_columns);

// The greatest power of two, up to `limit`, that provably divides `dim`.
int tn_power_dividing(tn_dim dim, int limit);

// How taps and channels follow each other along the depth.
typedef enum tn_depth_order {
    TN_DEPTH_FLAT,        // tap by tap, with no gaps
    TN_DEPTH_TAPS_FIRST,  // a step has one tap, and all taps of its channels follow in turn
    TN_DEPTH_PIXEL_PAIRS, // four channels to a tap, and an even number of taps to a line
} tn_depth_order;

// How one step's weights lie.
typedef enum tn_packing_order {
    TN_PACK_LINES,     // a swizzled line for each column
    TN_PACK_PANELS,    // a plain line for each position of as many columns as fill it
    TN_PACK_FRAGMENTS, // as StepSums loads them
} tn_packing_order;

// An order of weights: batch by batch, a strip of columns after another, each in steps along the
// depth. A step is lines of `line_bytes`, and whatever no weight fills is zero.
typedef struct tn_packing {
    tn_dtype dtype;
    int strip, line_bytes;
    int64_t steps;
    tn_depth_order depth_order;
    int run; // the columns are ordered to give runs this long; see MatrixSums
    tn_packing_order order;
} tn_packing;

// An addend's weights fill the last steps.
// Declares `args.weights`, their type `Weight`, and PACKED_RUN.
void tn_product_pack(const tn_product *product, const tn_packing *packing,
                     tn_cuda_candidate *candidate, tn_cuda_kernel *kernel);

// ---- product_starts.c: see kernels/product_starts.cuh ----

// Clears `has_zero_points` if the sums can start from a table instead.
void tn_product_fold_zero_point(tn_product *product);
void tn_product_declare_starts(const tn_product *product, tn_cuda_candidate *candidate,
                               tn_cuda_kernel *kernel);

#endif
