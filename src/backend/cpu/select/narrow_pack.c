// Constant weights into the words of narrow products.
#include "backend/cpu/routines/narrow_product.h"
#include "backend/cpu/select/narrow.h"

enum { COLUMNS, DEPTH, FIRST_TAP, SIGN_BIT = 0x80 };

// One group's words, as (columns, taps, depth).
static tn_cpu_weights shape_of(const tn_cpu_filter *filter, tn_cpu_words words) {
    const tn_tensor *w = &filter->weights;
    tn_cpu_weights matrix = {.taps = 1,
                             .depth = tn_cpu_word_count(words, w->dims[DEPTH]),
                             .columns = w->dims[COLUMNS] / filter->groups,
                             .depth_step = 1};
    for (int axis = FIRST_TAP; axis < w->rank; axis++) matrix.taps *= w->dims[axis];
    matrix.tap_step = matrix.depth;
    matrix.column_step = matrix.taps * matrix.depth;
    return matrix;
}

size_t tn_cpu_narrow_size(const tn_cpu_kernels *kernels, const tn_cpu_filter *filter,
                          tn_cpu_words words) {
    const tn_cpu_weights matrix = shape_of(filter, words);
    const int64_t size =
        tn_cpu_narrow_packed_size(kernels, words, matrix.column_step, matrix.columns);
    return sizeof(float) * (size_t)(filter->groups * size);
}

static int32_t zero_point_of(const tn_cpu_filter *filter, int64_t column) {
    const tn_tensor *zero_point = &filter->zero_point;
    if (!zero_point->data) return 0;
    const int64_t index[TN_MAX_RANK] = {column % zero_point->dims[COLUMNS]};
    return (int32_t)tn_tensor_get(zero_point, index).i;
}

// What is taken off every weight to make it an INT8.
static int32_t shift_of(const tn_cpu_filter *filter) {
    return filter->weights.dtype == TN_UINT8 ? SIGN_BIT : 0;
}

bool tn_cpu_shifts_weights(const tn_cpu_filter *filter) {
    for (int64_t column = 0; column < filter->weights.dims[COLUMNS]; column++)
        if (zero_point_of(filter, column) != shift_of(filter)) return true;
    return false;
}

// Leaves the padding of each tap as it was.
static void copy_group(const tn_cpu_filter *filter, tn_cpu_words words, int64_t group,
                       const tn_cpu_weights *matrix) {
    tn_tensor from = filter->weights;
    from.data = tn_tensor_address(&from, (int64_t[TN_MAX_RANK]){group * matrix->columns});
    from.dims[COLUMNS] = matrix->columns;
    tn_tensor to = from;
    to.data = (void *)matrix->data;
    if (words != TN_WORDS_QUADS) to.dtype = words == TN_WORDS_PAIRS ? TN_INT16 : TN_BFLOAT16;
    to.strides[DEPTH] = 1;
    int64_t stride = matrix->depth * tn_cpu_word_elements(words);
    for (int axis = from.rank - 1; axis >= FIRST_TAP; stride *= from.dims[axis--])
        to.strides[axis] = stride;
    to.strides[COLUMNS] = stride;
    tn_tensor_copy(&to, &from);
}

static void centre_pairs(int16_t *column, const tn_cpu_weights *matrix, int64_t channels,
                         int32_t zero_point) {
    for (int64_t tap = 0; tap < matrix->taps; tap++, column += 2 * matrix->depth)
        for (int64_t i = 0; i < channels; i++) column[i] = (int16_t)(column[i] - zero_point);
}

// Returns the sum of the shifted weights, which wraps as the kernels' do.
static uint32_t shift_quads(uint8_t *column, const tn_cpu_weights *matrix, int64_t channels,
                            int32_t shift) {
    int64_t sum = 0;
    for (int64_t tap = 0; tap < matrix->taps; tap++, column += 4 * matrix->depth) {
        for (int64_t i = 0; i < channels; i++) {
            column[i] ^= (uint8_t)shift;
            sum += (int8_t)column[i];
        }
    }
    return (uint32_t)sum;
}

// With w the shifted weights and o a column's offset, the sum of (x - z) (w + o) is that of x w,
// less z times that of w, plus o times that of (x - z).
static void allow_for_zero_points(const tn_cpu_filter *filter, tn_cpu_words words, int64_t group,
                                  const tn_cpu_weights *matrix, uint32_t *sums, int64_t pitch) {
    const int64_t channels = filter->weights.dims[DEPTH];
    for (int64_t i = 0; i < matrix->columns; i++) {
        void *column = (void *)(matrix->data + i * matrix->column_step);
        const int32_t zero_point = zero_point_of(filter, group * matrix->columns + i);
        if (words == TN_WORDS_QUADS) {
            sums[i] = shift_quads(column, matrix, channels, shift_of(filter));
            sums[pitch + i] = (uint32_t)(shift_of(filter) - zero_point);
        } else if (zero_point != 0) {
            centre_pairs(column, matrix, channels, zero_point);
        }
    }
}

tn_status tn_cpu_pack_narrow(const tn_cpu_kernels *kernels, const tn_cpu_filter *filter,
                             tn_cpu_words words, float *packed) {
    tn_cpu_weights matrix = shape_of(filter, words);
    void *unpacked = tn_zalloc_array((size_t)(matrix.columns * matrix.column_step), sizeof(float));
    if (!unpacked) return tn_out_of_memory("packing weights");
    matrix.data = unpacked;
    const int64_t pitch = TN_ROUND_UP(matrix.columns, kernels->lanes);
    for (int64_t group = 0; group < filter->groups; group++) {
        copy_group(filter, words, group, &matrix);
        allow_for_zero_points(filter, words, group, &matrix,
                              (uint32_t *)(packed + matrix.column_step * pitch), pitch);
        tn_cpu_pack(kernels, &matrix, packed);
        packed += tn_cpu_narrow_packed_size(kernels, words, matrix.column_step, matrix.columns);
    }
    tn_free(unpacked);
    return TN_OK;
}
