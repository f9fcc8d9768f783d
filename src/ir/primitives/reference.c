#include "ir/primitives/reference.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

tn_dtype tn_dtype_widened(tn_dtype dtype) {
    if (tn_dtype_is_float(dtype)) return TN_FLOAT64;
    return dtype == TN_UINT64 ? TN_UINT64 : TN_INT64;
}

tn_scalar tn_combine_identity(tn_combine combine, tn_dtype dtype) {
    if (combine == TN_COMBINE_MIN) return tn_dtype_highest(dtype);
    if (combine == TN_COMBINE_MAX) return tn_dtype_lowest(dtype);
    const tn_scalar identity = {.i = combine == TN_COMBINE_PRODUCT};
    return tn_scalar_cast(identity, TN_INT64, dtype);
}

tn_scalar tn_combine_apply(tn_combine combine, tn_dtype dtype, tn_scalar total, tn_scalar next) {
    static const tn_opcode opcodes[] = {
        [TN_COMBINE_SUM] = TN_OP_ADD,  [TN_COMBINE_PRODUCT] = TN_OP_MUL,
        [TN_COMBINE_MIN] = TN_OP_MIN,  [TN_COMBINE_MAX] = TN_OP_MAX,
        [TN_COMBINE_MEAN] = TN_OP_ADD,
    };
    const tn_dtype wide = tn_dtype_widened(dtype);
    const tn_scalar operands[TN_MAX_ARITY] = {total, next};
    const tn_scalar result = tn_opcode_apply(opcodes[combine], wide, wide, operands);
    return dtype == TN_BOOL ? (tn_scalar){.i = result.i != 0} : result;
}

uint64_t tn_sort_key(tn_scalar value, tn_dtype dtype) {
    const uint64_t sign = UINT64_C(1) << 63;
    if (dtype == TN_UINT64) return value.u;
    if (!tn_dtype_is_float(dtype)) return value.u ^ sign;
    if (isnan(value.f)) return UINT64_MAX;
    if (value.f == 0) return sign; // the two zeros are equal
    return value.u & sign ? ~value.u : value.u | sign;
}

static int compare_ranked(const void *first, const void *second) {
    const tn_ranked *a = first, *b = second;
    if (a->key != b->key) return a->key < b->key ? -1 : 1;
    return (a->position > b->position) - (a->position < b->position);
}

void tn_rank(tn_ranked *items, size_t count) {
    qsort(items, count, sizeof *items, compare_ranked);
}

void tn_lane_positions(const tn_tensor *tensor, uint32_t axes, int64_t *dims) {
    for (int axis = 0; axis < tensor->rank; axis++)
        dims[axis] = axes >> axis & 1 ? 1 : tensor->dims[axis];
}

tn_tensor tn_lane(const tn_tensor *tensor, uint32_t axes, const int64_t *position) {
    tn_tensor lane = *tensor;
    if (tn_tensor_count(tensor) > 0) lane.data = tn_tensor_address(tensor, position);
    for (int axis = 0; axis < tensor->rank; axis++)
        if (!(axes >> axis & 1)) lane.dims[axis] = 1;
    return lane;
}

tn_status tn_widen_factor(const tn_tensor *factor, const tn_tensor *zero_point, int summed_axis,
                          tn_tensor *out) {
    int order[TN_MAX_RANK] = {0};
    for (int axis = 0; axis < factor->rank; axis++) order[axis] = axis + (axis >= summed_axis);
    order[factor->rank - 1] = summed_axis;
    const tn_tensor source = tn_tensor_transpose(factor, order);

    tn_scalar *next = tn_zalloc_array((size_t)tn_tensor_count(factor), sizeof *next);
    if (!next) return tn_out_of_memory("an operand of a product");
    *out = tn_tensor_dense(next, tn_dtype_widened(factor->dtype), source.rank, source.dims);
    tn_tensor_copy(out, &source);
    if (zero_point) {
        const tn_tensor zero = tn_tensor_transpose(zero_point, order);
        TN_EACH_INDEX (index, out->rank, out->dims) (next++)->u -= tn_tensor_get(&zero, index).u;
    }
    return TN_OK;
}

tn_status tn_locate(const tn_tensor *data, const int32_t *axes, const tn_tensor *indices,
                    const int64_t *position, int64_t *out) {
    for (int axis = 0; axis < data->rank; axis++) {
        if (axes[axis] != TN_NO_AXIS) {
            out[axis] = position[axes[axis]];
            continue;
        }
        const int64_t index = tn_tensor_get(indices++, position).i, length = data->dims[axis];
        if (index < -length || index >= length)
            return tn_fail(TN_INVALID_ARGUMENT,
                           "index %" PRId64 " is out of range for axis %d, of length %" PRId64,
                           index, axis, length);
        out[axis] = index < 0 ? index + length : index;
    }
    return TN_OK;
}
