// What a back end wants of the graph that it is given, as plain data.
//
// Once rewritten, a graph keeps these promises:
// - Every value but a constant has a place. Views, reshapes and concats need no work: their results
//   already lie where they should. The remaining nodes are the ones to cover with layers.
// - No output overlaps itself or an input of its node.
// - A conv's x and y are channels-last, but as allowed below. Its w, unless constant, is too.
// - A matmul's a and y are contiguous along their last axis, and a b that is not constant along one
//   of its last two. Attention's q, k, v and y are contiguous along their last.
// - The operands of a floating conv, matmul or attention that are not constant are stored in the
//   same type, but as allowed below. A constant may have any type and strides: packing converts it.
// - Everything else may have any strides, though pools and resizes are mostly channels-last.
#ifndef TN_IR_TARGET_H
#define TN_IR_TARGET_H

#include "ir/operation.h"

// Estimates, in cycles, from which calibration tells whether INT8 would make a product slower.
typedef struct tn_product_costs {
    // A step multiplies one input by `lanes` weights, or in INT8 `step_inputs` by as many each.
    int64_t lanes, step_inputs;
    double float_step, integer_step;

    // For a byte of weights. They arrive while the steps go on, so the slower of the two counts.
    double weight_byte;
    int64_t integer_weight_size;

    // For an element: rounding an input, scaling an output, and storing and loading either as a
    // float where it could have stayed in the cache beside a depthwise convolution.
    double quantise, requantise, spill;

    // For an element of the input or the output of a 3 x 3 convolution of floats, which then takes
    // a quarter of the steps and four times the weights. 0 without Winograd's method.
    double winograd_transform;

    // A float product among integer ones adds a layer that converts for it, however small it is.
    double layer;
} tn_product_costs;

// The same for a GPU, in seconds. A product there is bound by tensor cores or else by memory, and
// INT8 halves the time of either.
typedef struct tn_gpu_costs {
    double multiply_add, byte; // of 16-bit floats, and of memory
    double conversion;         // of an element, in an epilogue
    double layer;              // to start one
    int64_t vector_bytes;      // fewer adjacent channels must be gathered, which costs the gain
} tn_gpu_costs;

typedef struct tn_target {
    // Bit p: primitive p can take any epilogue.
    uint32_t epilogues;

    // An untransposed conv with constant weights, one group and at most this many input channels
    // reads x in any layout and any floating type, so that a network's stem needs no copy before
    // it.
    int64_t stem_channels;
    bool conv_writes_any_layout;

    // Whether 16-bit floats are stored as such. If not, they are widened at the graph's edges.
    bool stores_halves;

    // 0, or the type to which products can round FLOAT32 factors as they read them. Where that is a
    // node's precision, it has `may_round_factors`.
    tn_dtype rounded_factors;

    // With neither `lanes` nor `layer`, the products for INT8 are chosen by their shapes alone.
    tn_product_costs costs;
    tn_gpu_costs gpu_costs;

    // Whether a depthwise convolution of 8-bit integers is faster than one of what they stand for.
    bool filters_bytes;

    // Whether steps cost more than arithmetic, as on a GPU: sibling convolutions become one.
    bool prefers_few_steps;
} tn_target;

#endif
