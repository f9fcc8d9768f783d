// Reads a model's outputs one row at a time: the score filter of a detector and the argmax of a
// semantic map.
#ifndef TNV_PORTABLE_ROWS_H
#define TNV_PORTABLE_ROWS_H

#ifndef __CUDACC__
#include "portable/portable.h"
#endif

// Part of an output as one matrix for each image. A row is a box, a pixel or a cell.
typedef struct tnv_view {
    const void *data;
    int64_t offset, image_stride, row_stride, column_stride; // in elements
    int32_t type;
    int32_t output; // which of the model's outputs `data` must be bound to
} tnv_view;

TNV_PORTABLE float tnv_float_from_bits(uint32_t bits) {
    union {
        uint32_t bits;
        float value;
    } pun = {bits};
    return pun.value;
}

TNV_PORTABLE float tnv_float_from_half(uint32_t half) {
    const uint32_t sign = (half & 0x8000U) << 16, magnitude = half & 0x7fffU;
    if (magnitude >= 0x7c00U) return tnv_float_from_bits(sign | 0x7f800000U | magnitude << 13);
    if (magnitude >= 0x400U) return tnv_float_from_bits(sign | ((magnitude << 13) + (112U << 23)));
    return (float)magnitude * tnv_float_from_bits(sign | 103U << 23); // subnormal: units of 2^-24
}

TNV_PORTABLE float tnv_read(const tnv_view *view, int32_t image, int32_t row, int32_t column) {
    const int64_t index = view->offset + image * view->image_stride + row * view->row_stride +
                          column * view->column_stride;
    if (view->type == TNV_F32) return ((const float *)view->data)[index];
    switch (view->type) {
    case TNV_F16: return tnv_float_from_half(((const uint16_t *)view->data)[index]);
    case TNV_BF16:
        return tnv_float_from_bits((uint32_t)((const uint16_t *)view->data)[index] << 16);
    case TNV_I32: return (float)((const int32_t *)view->data)[index];
    case TNV_I64: return (float)((const int64_t *)view->data)[index];
    default: return (float)((const uint8_t *)view->data)[index];
    }
}

// Stands for the class of a row that holds a value which no sound model gives.
enum { TNV_INVALID_CLASS = -1 };

// The first column with the greatest value, leaving out column `skipped`.
TNV_PORTABLE int32_t tnv_best_column(const tnv_view *view, int32_t image, int32_t row,
                                     int32_t count, int32_t skipped, float *value) {
    int32_t best = TNV_INVALID_CLASS;
    *value = 0;
    for (int32_t column = 0; column < count; column++) {
        const float next = tnv_read(view, image, row, column);
        if (!tnv_is_finite(next)) return TNV_INVALID_CLASS;
        if (column != skipped && (best < 0 || next > *value)) {
            best = column;
            *value = next;
        }
    }
    return best;
}

typedef struct tnv_map {
    tnv_view view;
    int32_t width, height, channels, class_count;
    int32_t holds_classes; // the model took the argmax itself
    float threshold;       // parts the two classes of a map with one channel
} tnv_map;

TNV_PORTABLE int32_t tnv_pixel_class(const tnv_map *map, int32_t image, int32_t pixel) {
    float value = 0;
    const int32_t best = tnv_best_column(&map->view, image, pixel, map->channels, -1, &value);
    if (best < 0 || map->channels == map->class_count) return best;
    if (!map->holds_classes) return value >= map->threshold;
    return value >= 0 && value < (float)map->class_count ? (int32_t)value : TNV_INVALID_CLASS;
}

typedef struct tnv_filter {
    tnv_view boxes;  // four values, then the objectness if there is one
    tnv_view scores; // one for each class; end to end, the score and the class
    tnv_view extras; // mask coefficients, keypoints or an angle
    int32_t row_count, class_count, extra_count;
    int32_t background_class; // never reported; -1 if there is none
    int32_t has_objectness, end_to_end;
    int32_t checks_every_row, has_plain_sizes;
    float confidence;
} tnv_filter;

// A row that passed the filter, or an invalid one. Its extras follow it in memory.
typedef struct tnv_candidate {
    int32_t row, class_id;
    float score, box[4];
} tnv_candidate;

TNV_PORTABLE int64_t tnv_candidate_size(const tnv_filter *filter) {
    return (int64_t)sizeof(tnv_candidate) + filter->extra_count * (int64_t)sizeof(float);
}

TNV_PORTABLE bool tnv_score_listed_row(const tnv_filter *filter, int32_t image,
                                       tnv_candidate *found) {
    found->score = tnv_read(&filter->scores, image, found->row, 0);
    if (!(found->score >= 0 && found->score <= 1)) return true;
    if (found->score < filter->confidence) return false;
    const float value = tnv_read(&filter->scores, image, found->row, 1), whole = rintf(value);
    const float limit = filter->class_count > 0 ? (float)filter->class_count : 16777216.0F;
    if (fabsf(value - whole) <= 1e-4F && whole >= 0 && whole < limit)
        found->class_id = (int32_t)whole;
    return true;
}

TNV_PORTABLE bool tnv_score_dense_row(const tnv_filter *filter, int32_t image,
                                      tnv_candidate *found) {
    const float objectness =
        filter->has_objectness ? tnv_read(&filter->boxes, image, found->row, 4) : 1.0F;
    if (objectness < filter->confidence && !filter->checks_every_row) return false;
    float best = 0;
    found->class_id = tnv_best_column(&filter->scores, image, found->row, filter->class_count,
                                      filter->background_class, &best);
    found->score = objectness * best;
    if (!tnv_is_finite(found->score)) found->class_id = TNV_INVALID_CLASS;
    return found->class_id < 0 || found->score >= filter->confidence;
}

// Whether the host must see this row; if so, `found` describes it.
TNV_PORTABLE bool tnv_filter_row(const tnv_filter *filter, int32_t image, int32_t row,
                                 tnv_candidate *found) {
    found->row = row;
    found->class_id = TNV_INVALID_CLASS;
    const bool passes = filter->end_to_end ? tnv_score_listed_row(filter, image, found)
                                           : tnv_score_dense_row(filter, image, found);
    if (!passes && (filter->end_to_end || !filter->checks_every_row)) return false;
    for (int32_t i = 0; i < 4; i++) {
        found->box[i] = tnv_read(&filter->boxes, image, row, i);
        const bool is_negative_size = i >= 2 && filter->has_plain_sizes && found->box[i] < 0;
        if (!tnv_is_finite(found->box[i]) || (is_negative_size && filter->checks_every_row))
            found->class_id = TNV_INVALID_CLASS;
    }
    return passes || found->class_id < 0;
}

TNV_PORTABLE void tnv_store_candidate(const tnv_filter *filter, int32_t image,
                                      const tnv_candidate *found, void *list, int64_t position) {
    tnv_candidate *slot = (tnv_candidate *)((char *)list + position * tnv_candidate_size(filter));
    *slot = *found;
    for (int32_t i = 0; i < filter->extra_count; i++)
        ((float *)(slot + 1))[i] = tnv_read(&filter->extras, image, found->row, i);
}

#endif
