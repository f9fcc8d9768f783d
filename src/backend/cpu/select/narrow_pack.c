#include "backend/cpu/select/narrow_pack.h"

#include <string.h>

#include "backend/cpu/routines/narrow_product.h"

enum { COLUMNS, DEPTH, FIRST_TAP };

// A filter's elements as (columns, taps, channels), with each tap padded to whole words.
typedef struct elements {
    const tn_cpu_filter *filter;
    void *data;
    int64_t columns, taps, channels;
    int64_t tap_words, words; // the latter in a column
} elements;

static tn_status copy_elements(const tn_cpu_filter *filter, tn_cpu_words words, elements *out) {
    const tn_tensor *w = &filter->weights;
    *out = (elements){.filter = filter,
                      .columns = w->dims[COLUMNS],
                      .taps = 1,
                      .channels = w->dims[DEPTH],
                      .tap_words = tn_cpu_word_count(words, w->dims[DEPTH])};
    tn_tensor to = *w;
    if (words != TN_WORDS_QUADS) to.dtype = words == TN_WORDS_PAIRS ? TN_INT16 : TN_BFLOAT16;
    const int64_t tap_step = out->tap_words * tn_cpu_word_elements(words);
    for (int axis = w->rank - 1; axis >= FIRST_TAP; out->taps *= w->dims[axis--])
        to.strides[axis] = out->taps * tap_step;
    to.strides[COLUMNS] = out->taps * tap_step;
    to.strides[DEPTH] = 1;
    out->words = out->taps * out->tap_words;
    to.data = out->data = tn_zalloc_array((size_t)(out->columns * out->words), sizeof(float));
    if (!to.data) return tn_out_of_memory("packing weights");
    tn_tensor_copy(&to, w);
    return TN_OK;
}

static int zero_point_of(const elements *e, int64_t column) {
    const tn_tensor *zero_point = &e->filter->zero_point;
    if (!zero_point->data) return 0;
    return (int)tn_tensor_get(zero_point, (int64_t[TN_MAX_RANK]){column}).i;
}

static void centre_pairs(const elements *e) {
    int16_t *pairs = e->data;
    for (int64_t column = 0; column < e->columns; column++) {
        const int zero_point = zero_point_of(e, column);
        for (int64_t tap = 0; tap < e->taps; tap++, pairs += 2 * e->tap_words)
            for (int64_t i = 0; i < e->channels; i++) pairs[i] = (int16_t)(pairs[i] - zero_point);
    }
}

// One column of bytes, less their zero point.
static void centre_quads(const elements *e, int64_t column, int16_t *centred) {
    const uint8_t *bytes = (const uint8_t *)e->data + 4 * column * e->words;
    const int flip = e->filter->weights.dtype == TN_INT8 ? -INT8_MIN : 0;
    const int zero_point = zero_point_of(e, column) + flip;
    for (int64_t tap = 0; tap < 4 * e->words; tap += 4 * e->tap_words)
        for (int64_t i = tap; i < tap + e->channels; i++)
            centred[i] = (int16_t)((bytes[i] ^ flip) - zero_point);
}

// Lists each word once for every further INT8 that some weight in it needs, which is two at most.
static tn_status list_extras(const elements *e, int16_t *centred, tn_cpu_narrow_weights *out) {
    uint8_t *needs = tn_zalloc((size_t)e->words);
    out->extras = tn_zalloc_array(2 * (size_t)e->words, sizeof *out->extras);
    const bool has_memory = needs && out->extras;
    const int fitting = e->filter->weights.dtype == TN_INT8 ? 0 : -INT8_MIN;
    for (int64_t column = 0; has_memory && column < e->columns; column++) {
        if (zero_point_of(e, column) == fitting) continue;
        centre_quads(e, column, centred);
        for (int64_t i = 0; i < 4 * e->words; i++) {
            const int need = centred[i] < INT8_MIN ? 1 : TN_MAX(centred[i] - 1, 0) / INT8_MAX;
            needs[i / 4] = (uint8_t)TN_MAX(needs[i / 4], need);
        }
    }
    for (int64_t word = 0; has_memory && word < e->words; word++)
        for (int i = 0; i < needs[word]; i++) out->extras[out->extra_count++] = (int32_t)word;
    tn_free(needs);
    return has_memory ? TN_OK : tn_out_of_memory("packing weights");
}

// Takes as much of each weight as INT8 holds, and returns the sum of that.
static int64_t take_bytes(int16_t *centred, int64_t count, int8_t *to) {
    int64_t sum = 0;
    for (int64_t i = 0; i < count; i++) {
        const int part = TN_MAX(TN_MIN(centred[i], INT8_MAX), INT8_MIN);
        to[i] = (int8_t)part;
        centred[i] = (int16_t)(centred[i] - part);
        sum += part;
    }
    return sum;
}

static tn_status make_quads(const elements *e, int16_t *centred, tn_cpu_narrow_weights *out) {
    TN_TRY(list_extras(e, centred, out));
    out->length = 1 + e->words + out->extra_count;
    out->words = tn_zalloc_array((size_t)(e->columns * out->length), sizeof(float));
    if (!out->words) return tn_out_of_memory("packing weights");
    for (int64_t column = 0; column < e->columns; column++) {
        float *words = out->words + column * out->length;
        centre_quads(e, column, centred);
        int64_t sum = take_bytes(centred, 4 * e->words, (int8_t *)(words + 1));
        for (int64_t i = 0; i < out->extra_count; i++)
            sum +=
                take_bytes(centred + 4 * out->extras[i], 4, (int8_t *)(words + 1 + e->words + i));
        tn_scalar_store(words, TN_INT32, (tn_scalar){.i = sum});
    }
    return TN_OK;
}

tn_status tn_cpu_convert_narrow(const tn_cpu_filter *filter, tn_cpu_words words,
                                tn_cpu_narrow_weights *out) {
    *out = (tn_cpu_narrow_weights){.groups = filter->groups,
                                   .columns = filter->weights.dims[COLUMNS] / filter->groups};
    elements e;
    TN_TRY(copy_elements(filter, words, &e));
    if (words != TN_WORDS_QUADS) {
        if (words == TN_WORDS_PAIRS) centre_pairs(&e);
        out->words = e.data;
        out->length = e.words;
        return TN_OK;
    }
    int16_t *centred = tn_zalloc_array(4 * (size_t)e.words, sizeof *centred);
    const tn_status status =
        centred ? make_quads(&e, centred, out) : tn_out_of_memory("packing weights");
    tn_free(centred);
    tn_free(e.data);
    return status;
}

void tn_cpu_release_narrow(tn_cpu_narrow_weights *weights) {
    tn_free(weights->words);
    tn_free(weights->extras);
}

static tn_cpu_weights matrix_of(const tn_cpu_narrow_weights *weights, int64_t group) {
    return (tn_cpu_weights){.data = weights->words + group * weights->columns * weights->length,
                            .taps = 1,
                            .depth = weights->length,
                            .columns = weights->columns,
                            .depth_step = 1,
                            .column_step = weights->length};
}

size_t tn_cpu_narrow_size(const tn_cpu_kernels *kernels, const tn_cpu_narrow_weights *weights) {
    const tn_cpu_weights matrix = matrix_of(weights, 0);
    const int64_t words = weights->groups * tn_cpu_packed_size(kernels, &matrix);
    return sizeof(float) * (size_t)(words + weights->extra_count);
}

void tn_cpu_pack_narrow(const tn_cpu_kernels *kernels, const tn_cpu_narrow_weights *weights,
                        float *packed) {
    for (int64_t group = 0; group < weights->groups; group++) {
        const tn_cpu_weights matrix = matrix_of(weights, group);
        tn_cpu_pack(kernels, &matrix, packed);
        packed += tn_cpu_packed_size(kernels, &matrix);
    }
    if (weights->extra_count > 0)
        memcpy(packed, weights->extras, sizeof(int32_t) * (size_t)weights->extra_count);
}
