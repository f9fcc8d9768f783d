// Checks and conversions of operands that several constructors share.
#ifndef TN_IR_PRIMITIVES_OPERANDS_H
#define TN_IR_PRIMITIVES_OPERANDS_H

#include "ir/build.h"

// Each of these two returns false, with the failure recorded, if it does not hold or if the graph
// has failed before.
bool tn_expect_axes(tn_graph *graph, const tn_value *x, uint32_t axes);
bool tn_expect_floating(tn_graph *graph, const tn_value *x);

// The mask of one axis; one that no tensor has if `axis` is out of range.
static inline uint32_t tn_axis_bit(int axis) {
    return 1U << (axis >= 0 && axis < TN_MAX_RANK ? axis : TN_MAX_RANK);
}

// Raises x to the rank of `shape`, and requires that it broadcasts to it.
tn_value *tn_broadcasting_operand(tn_graph *graph, tn_value *x, const tn_type *shape);

// Fills `out` with the index inputs of a gather or a scatter that visits the positions of
// `visited`, and `attrs->axes` with `axes`. Returns the number of inputs.
size_t tn_index_operands(tn_graph *graph, const tn_value *data, const int32_t *axes,
                         tn_value *const *indices, const tn_type *visited, tn_index_attrs *attrs,
                         tn_value **out);

// Given the two factors of a conv or a matmul in `inputs`, appends their zero points, if any, and
// returns the number of inputs.
size_t tn_append_zero_points(tn_graph *graph, tn_value *inputs[4], tn_value *const *zero_points);

// The type of the product of two factors, which must go together.
tn_dtype tn_product_dtype(tn_graph *graph, const tn_value *a, const tn_value *b);

// A conv's or a pool's window and its place, for an x with at least two spatial axes.
typedef struct tn_placed_window {
    tn_window window;
    tn_dim params[2 * TN_MAX_SPATIAL];
    size_t param_count;
    tn_type type;        // of the output, with x's type and channels
    uint32_t added_axis; // the mask of the axis that the operands must gain; 0 if none
} tn_placed_window;

// False, with the failure recorded, if the window cannot slide over x.
bool tn_place_window(tn_graph *graph, const tn_value *x, const tn_window *window,
                     const tn_window_extent *extent, tn_placed_window *out);

#endif
