#include "ir/type.h"

#include "base/checked.h"

tn_type tn_type_static(tn_graph *graph, tn_dtype dtype, int rank, const int64_t *dims) {
    tn_type type = {.dtype = dtype, .rank = rank};
    for (int axis = 0; axis < rank; axis++)
        type.dims[axis] = tn_dim_of(&graph->module->dims, dims[axis]);
    return type;
}

tn_type tn_type_with_dtype(const tn_type *type, tn_dtype dtype) {
    tn_type changed = *type;
    changed.dtype = dtype;
    return changed;
}

bool tn_type_is_static(const tn_type *type) {
    for (int axis = 0; axis < type->rank; axis++)
        if (!tn_dim_is_constant(type->dims[axis])) return false;
    return true;
}

bool tn_type_same_shape(const tn_type *a, const tn_type *b) {
    for (int axis = 0; axis < a->rank && a->rank == b->rank; axis++)
        if (a->dims[axis] != b->dims[axis]) return false;
    return a->rank == b->rank;
}

tn_dim tn_type_span(tn_graph *graph, const tn_type *type, int begin, int end) {
    tn_dim product = tn_dim_of(&graph->module->dims, 1);
    for (int axis = begin; axis < end; axis++) product = tn_dim_mul(product, type->dims[axis]);
    return product;
}

tn_dim tn_type_count(tn_graph *graph, const tn_type *type) {
    return tn_type_span(graph, type, 0, type->rank);
}

int64_t tn_type_typical_count(const tn_type *type) {
    int64_t count = 1;
    for (int axis = 0; axis < type->rank; axis++)
        if (!tn_checked_mul(count, TN_MAX(type->dims[axis]->typical, 0), &count)) count = INT64_MAX;
    return count;
}

tn_tensor tn_type_tensor(const tn_type *type, void *data) {
    int64_t dims[TN_MAX_RANK] = {0};
    for (int axis = 0; axis < type->rank; axis++) dims[axis] = TN_MAX(type->dims[axis]->typical, 0);
    return tn_tensor_dense(data, type->dtype, type->rank, dims);
}

void tn_type_print(const tn_type *type, tn_buffer *out) {
    tn_buffer_printf(out, "%s[", tn_dtype_name(type->dtype));
    for (int axis = 0; axis < type->rank; axis++) {
        if (axis) tn_buffer_printf(out, ", ");
        tn_dim_print(type->dims[axis], out);
    }
    tn_buffer_printf(out, "]");
}

tn_dim tn_broadcast_stride(const tn_value *value, int axis, tn_dim length) {
    const tn_dim own = value->type.dims[axis];
    const tn_dim zero = tn_dim_of(own->table, 0);
    const tn_dim stride = value->place.strides[axis];
    if (tn_dim_is(own, 1)) return zero;
    if (own == length) return stride;
    return tn_dim_select(tn_dim_equal(own, tn_dim_of(own->table, 1)), zero, stride);
}

static bool has_stride(const tn_value *value, int axis, tn_dim stride) {
    return value->type.dims[axis]->high <= 1 || value->place.strides[axis] == stride;
}

bool tn_is_contiguous(const tn_value *value, int axis) {
    return has_stride(value, axis, tn_dim_of(value->type.dims[axis]->table, 1));
}

// Whether the axes from `first` on are row-major, with `stride` between neighbours.
static bool is_even_from(const tn_value *value, int first, tn_dim stride) {
    for (int axis = value->type.rank - 1; axis >= first; axis--) {
        if (!has_stride(value, axis, stride)) return false;
        stride = tn_dim_mul(stride, value->type.dims[axis]);
    }
    return true;
}

bool tn_is_dense(const tn_value *value) {
    return is_even_from(value, 0, tn_dim_of(value->place.offset->table, 1));
}

tn_dim tn_pixel_pitch(const tn_value *value) {
    for (int axis = value->type.rank - 1; axis >= 2; axis--)
        if (value->type.dims[axis]->high > 1) return value->place.strides[axis];
    return value->type.dims[1];
}

bool tn_is_channels_last(const tn_value *value) {
    if (value->type.rank < 3) return false;
    const tn_dim pitch = tn_pixel_pitch(value);
    return tn_is_contiguous(value, 1) && pitch->low >= 0 && !tn_dim_is(pitch, 0) &&
           is_even_from(value, 2, pitch);
}
