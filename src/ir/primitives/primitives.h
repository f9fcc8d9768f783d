// The primitives' descriptors. Each one's file holds its shape rule and its reference.
#ifndef TN_IR_PRIMITIVES_PRIMITIVES_H
#define TN_IR_PRIMITIVES_PRIMITIVES_H

#include "ir/build.h"

extern const tn_primitive tn_primitive_map, tn_primitive_view, tn_primitive_reshape,
    tn_primitive_concat, tn_primitive_gather, tn_primitive_scatter, tn_primitive_reduce,
    tn_primitive_scan, tn_primitive_matmul, tn_primitive_conv, tn_primitive_pool,
    tn_primitive_resize, tn_primitive_normalise, tn_primitive_attention, tn_primitive_sort,
    tn_primitive_nonzero, tn_primitive_nms, tn_primitive_read, tn_primitive_if, tn_primitive_loop;

// The view of `x` that has the dimensions of `shape`, as a tensor over the same memory.
tn_tensor tn_view_tensor(const tn_view_attrs *attrs, const tn_scalar *starts, const tn_tensor *x,
                         const tn_tensor *shape);

#endif
