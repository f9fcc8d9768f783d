#include "backend/cpu/select/pack.h"

#include "backend/cpu/routines/product.h"

enum { COLUMNS, DEPTH, FIRST_TAP };

// One group's matrix, without its address or steps.
static tn_cpu_weights shape_of(const tn_cpu_filter *filter) {
    const tn_tensor *w = &filter->weights;
    tn_cpu_weights matrix = {.taps = 1,
                             .depth = w->dims[DEPTH] / (filter->groups_depth ? filter->groups : 1),
                             .columns =
                                 w->dims[COLUMNS] / (filter->groups_depth ? 1 : filter->groups)};
    for (int axis = FIRST_TAP; axis < w->rank; axis++) matrix.taps *= w->dims[axis];
    return matrix;
}

static tn_tensor group_of(const tn_cpu_filter *filter, int64_t group) {
    const int axis = filter->groups_depth ? DEPTH : COLUMNS;
    tn_tensor part = filter->weights;
    part.dims[axis] /= filter->groups;
    part.data = (char *)part.data +
                group * part.dims[axis] * part.strides[axis] * (int64_t)tn_dtype_size(part.dtype);
    return part;
}

// Describes floats whose taps are evenly spaced; false for anything else.
static bool read_in_place(const tn_tensor *w, tn_cpu_weights *matrix) {
    int64_t span = 1;
    for (int axis = w->rank - 1; axis >= FIRST_TAP; span *= w->dims[axis--]) {
        if (span == 1) matrix->tap_step = w->strides[axis];
        else if (w->dims[axis] > 1 && w->strides[axis] != matrix->tap_step * span) return false;
    }
    matrix->data = w->data;
    matrix->depth_step = w->strides[DEPTH];
    matrix->column_step = w->strides[COLUMNS];
    return w->dtype == TN_FLOAT32;
}

static int64_t centred(const tn_tensor *w, const tn_tensor *zero_point, const int64_t *index) {
    return tn_tensor_get(w, index).i - (zero_point->data ? tn_tensor_get(zero_point, index).i : 0);
}

// Writes floats as (columns, taps, depth), and describes them.
static void convert(const tn_tensor *w, float *words, tn_cpu_weights *matrix) {
    tn_tensor to = *w;
    to.data = words;
    to.dtype = TN_FLOAT32;
    to.strides[DEPTH] = 1;
    int64_t stride = matrix->depth;
    for (int axis = w->rank - 1; axis >= FIRST_TAP; stride *= w->dims[axis--])
        to.strides[axis] = stride;
    to.strides[COLUMNS] = stride;
    tn_tensor_copy(&to, w);
    matrix->data = words;
    matrix->tap_step = matrix->depth;
    matrix->depth_step = 1;
    matrix->column_step = matrix->taps * matrix->depth;
}

size_t tn_cpu_panels_size(const tn_cpu_kernels *kernels, const tn_cpu_filter *filter) {
    const tn_cpu_weights matrix = shape_of(filter);
    return sizeof(float) * (size_t)(filter->groups * tn_cpu_packed_size(kernels, &matrix));
}

tn_status tn_cpu_pack_panels(const tn_cpu_kernels *kernels, const tn_cpu_filter *filter,
                             float *packed) {
    tn_cpu_weights matrix = shape_of(filter);
    float *words = NULL;
    for (int64_t group = 0; group < filter->groups; group++) {
        const tn_tensor w = group_of(filter, group);
        if (!read_in_place(&w, &matrix)) {
            const int64_t count = matrix.taps * matrix.depth * matrix.columns;
            if (!words) words = tn_zalloc_array((size_t)count, sizeof *words);
            if (!words) return tn_out_of_memory("packing weights");
            convert(&w, words, &matrix);
        }
        tn_cpu_pack(kernels, &matrix, packed);
        packed += tn_cpu_packed_size(kernels, &matrix);
    }
    tn_free(words);
    return TN_OK;
}

size_t tn_cpu_winograd_size(const tn_cpu_kernels *kernels, const tn_cpu_filter *filter, int m) {
    return tn_cpu_panels_size(kernels, filter) / 9 * (size_t)((m + 2) * (m + 2));
}

tn_status tn_cpu_pack_winograd(const tn_cpu_kernels *kernels, const tn_cpu_filter *filter, int m,
                               float *packed) {
    const tn_cpu_winograd_kernels *transforms = m == 2 ? kernels->winograd_2 : kernels->winograd_4;
    const tn_cpu_weights shape = shape_of(filter);
    float *taps = tn_zalloc(tn_cpu_panels_size(kernels, filter));
    if (!taps) return tn_out_of_memory("packing weights");
    const tn_status status = tn_cpu_pack_panels(kernels, filter, taps);
    for (int64_t i = 0; i < tn_cpu_panel_count(kernels, shape.columns) && status == TN_OK; i++) {
        const tn_cpu_span columns =
            tn_cpu_panel_columns(kernels, shape.columns, (tn_cpu_span){i, 1});
        const int64_t before = columns.begin * shape.depth;
        const int64_t size = shape.depth * TN_ROUND_UP(columns.count, kernels->lanes);
        transforms->transform_weights(taps + before * 9, size, size,
                                      packed + before * (m + 2) * (m + 2), size);
    }
    tn_free(taps);
    return status;
}

size_t tn_cpu_depthwise_size(const tn_cpu_kernels *kernels, const tn_cpu_filter *filter) {
    const int64_t channels = TN_ROUND_UP(filter->groups, kernels->lanes);
    return sizeof(float) * (size_t)(channels * shape_of(filter).taps);
}

void tn_cpu_pack_depthwise(const tn_cpu_kernels *kernels, const tn_cpu_filter *filter,
                           float *packed) {
    const tn_tensor *w = &filter->weights;
    const int64_t lanes = kernels->lanes, taps = shape_of(filter).taps;
    int64_t tap = 0;
    TN_EACH_INDEX (index, w->rank, w->dims) {
        const int64_t lane = index[COLUMNS] % lanes;
        packed[(index[COLUMNS] - lane) * taps + tap * lanes + lane] =
            tn_dtype_is_float(w->dtype) ? (float)tn_tensor_get(w, index).f
                                        : (float)centred(w, &filter->zero_point, index);
        tap = (tap + 1) % taps;
    }
}
