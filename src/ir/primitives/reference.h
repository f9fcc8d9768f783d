// What the plain references share.
#ifndef TN_IR_PRIMITIVES_REFERENCE_H
#define TN_IR_PRIMITIVES_REFERENCE_H

#include "ir/operation.h"

// The type whose elements are laid out as a tn_scalar of `dtype`: FLOAT64, INT64 or UINT64.
tn_dtype tn_dtype_widened(tn_dtype dtype);

// For SUM to MEAN, where MEAN sums. Both work in the widened type, so nothing is rounded on the
// way.
tn_scalar tn_combine_identity(tn_combine combine, tn_dtype dtype);
tn_scalar tn_combine_apply(tn_combine combine, tn_dtype dtype, tn_scalar total, tn_scalar next);

// A number that sorts as `value` does, with NaN last.
uint64_t tn_sort_key(tn_scalar value, tn_dtype dtype);

typedef struct tn_ranked {
    uint64_t key;
    int64_t position;
} tn_ranked;

// Sorts by key, and equal keys by position.
void tn_rank(tn_ranked *items, size_t count);

// A lane is the part of a tensor that spans the axes in the mask `axes` at one position of the
// others. This fills `dims` with the shape of those positions.
void tn_lane_positions(const tn_tensor *tensor, uint32_t axes, int64_t *dims);
tn_tensor tn_lane(const tn_tensor *tensor, uint32_t axes, const int64_t *position);

// A dense, widened copy of a factor of a product, less its zero point (which may be null), with
// axis `summed_axis` moved to the end. On success, release `out->data` with tn_free.
tn_status tn_widen_factor(const tn_tensor *factor, const tn_tensor *zero_point, int summed_axis,
                          tn_tensor *out);

// `total` plus the dot product of two widened vectors. Integers wrap.
static inline tn_scalar tn_add_products(tn_scalar total, const tn_scalar *a, const tn_scalar *b,
                                        int64_t length, bool floating) {
    if (floating)
        for (int64_t i = 0; i < length; i++) total.f += a[i].f * b[i].f;
    else
        for (int64_t i = 0; i < length; i++) total.u += a[i].u * b[i].u;
    return total;
}

// The position in `data` that gather and scatter pair with `position`; see tn_index_attrs.
tn_status tn_locate(const tn_tensor *data, const int32_t *axes, const tn_tensor *indices,
                    const int64_t *position, int64_t *out);

// Where a resize's output reads along one axis: at `first`, and if linear, by `fraction` towards
// `second`.
typedef struct tn_sample {
    int64_t first, second;
    double fraction;
} tn_sample;

tn_sample tn_resize_sample(const tn_call *call, int axis, int64_t output);

#endif
