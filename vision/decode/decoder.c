#include "decode/decoder.h"

#include <stdlib.h>

void tnv_decoder_release(tnv_decoder *decoder) {
    free(decoder->candidates.items);
    free(decoder->cells.items);
    free(decoder->ranks.items);
    free(decoder->rivals.items);
    free(decoder->logits.items);
    free(decoder->taps.items);
    free(decoder->tallies.items);
}

tnv_filter tnv_bind_filter(const tnv_recipe *recipe, const void *const *outputs) {
    tnv_filter filter = recipe->filter;
    filter.boxes.data = outputs[filter.boxes.output];
    filter.scores.data = outputs[filter.scores.output];
    filter.extras.data = outputs[filter.extras.output];
    return filter;
}

tnv_map tnv_bind_map(const tnv_recipe *recipe, const void *const *outputs) {
    tnv_map map = recipe->map;
    map.view.data = outputs[map.view.output];
    return map;
}

// Planes of float32 are read in the order of memory, a run of rows at a time, which vectorises.
enum { RUN = 512 };

static bool has_float_planes(const tnv_view *view) {
    return view->type == TNV_F32 && view->row_stride == 1;
}

// As tnv_best_column for `count` rows from `first`. The best value of an invalid row is NaN.
static void find_best_columns(const tnv_view *view, int32_t image, int32_t first, int32_t count,
                              int32_t columns, float *restrict best, int32_t *restrict classes) {
    const float *plane =
        (const float *)view->data + view->offset + image * view->image_stride + first;
    float poison[RUN]; // 0, or NaN once a value is not finite
    for (int32_t i = 0; i < count; i++) {
        best[i] = -INFINITY;
        classes[i] = 0;
        poison[i] = 0;
    }
    for (int32_t column = 0; column < columns; column++, plane += view->column_stride)
        for (int32_t i = 0; i < count; i++) {
            const int32_t wins = -(plane[i] > best[i]);
            classes[i] = (column & wins) | (classes[i] & ~wins);
            best[i] = plane[i] > best[i] ? plane[i] : best[i];
            poison[i] += plane[i] * 0;
        }
    for (int32_t i = 0; i < count; i++) {
        best[i] += poison[i];
        if (poison[i] != 0) classes[i] = TNV_INVALID_CLASS;
    }
}

static tn_status filter_rows(tnv_decoder *decoder, const tnv_filter *filter, int32_t image) {
    TNV_TRY(TNV_RESERVE(&decoder->candidates,
                        (size_t)filter->row_count * (size_t)tnv_candidate_size(filter)));
    const bool can_skip = has_float_planes(&filter->scores) && !filter->checks_every_row &&
                          !filter->has_objectness && !filter->end_to_end;
    int64_t count = 0;
    for (int32_t first = 0; first < filter->row_count; first += RUN) {
        const int32_t run = tnv_min(RUN, filter->row_count - first);
        float best[RUN];
        int32_t classes[RUN];
        if (can_skip)
            find_best_columns(&filter->scores, image, first, run, filter->class_count, best,
                              classes);
        for (int32_t i = 0; i < run; i++) {
            tnv_candidate found = {0};
            if (can_skip && best[i] < filter->confidence) continue;
            if (tnv_filter_row(filter, image, first + i, &found))
                tnv_store_candidate(filter, image, &found, decoder->candidates.items, count++);
        }
    }
    decoder->candidates.count = (size_t)count;
    return TN_OK;
}

static tn_status classify_cells(tnv_decoder *decoder, const tnv_map *map, int32_t image) {
    const int32_t count = map->width * map->height;
    TNV_TRY(TNV_RESERVE(&decoder->cells, (size_t)count));
    if (!has_float_planes(&map->view) || map->channels != map->class_count) {
        for (int32_t i = 0; i < count; i++)
            decoder->cells.items[i] = tnv_pixel_class(map, image, i);
        return TN_OK;
    }
    float best[RUN];
    for (int32_t first = 0; first < count; first += RUN)
        find_best_columns(&map->view, image, first, tnv_min(RUN, count - first), map->channels,
                          best, decoder->cells.items + first);
    return TN_OK;
}

tn_status tnv_reduce_on_host(tnv_decoder *decoder, const void *const *outputs, int32_t image) {
    const tnv_recipe *recipe = decoder->recipe;
    if (tnv_has_boxes(recipe)) {
        const tnv_filter filter = tnv_bind_filter(recipe, outputs);
        return filter_rows(decoder, &filter, image);
    }
    const tnv_map map = tnv_bind_map(recipe, outputs);
    return recipe->info.task == TN_VISION_SEMANTIC ? classify_cells(decoder, &map, image) : TN_OK;
}

tn_status tnv_decode_job(tnv_decoder *decoder, const void *const *outputs, const tnv_job *job) {
    const tnv_map map = tnv_bind_map(decoder->recipe, outputs);
    switch (decoder->recipe->info.task) {
    case TN_VISION_CLASSIFY: return tnv_add_classes(decoder, &map, job);
    case TN_VISION_SEMANTIC: return tnv_add_class_map(decoder, job);
    default: return tnv_add_objects(decoder, &map, job);
    }
}

tn_status tnv_finish_results(tnv_decoder *decoder, tn_vision_results *results) {
    const tnv_recipe *recipe = decoder->recipe;
    const bool is_semantic = recipe->info.task == TN_VISION_SEMANTIC;
    if (is_semantic) TNV_TRY(tnv_count_classes(decoder, results));
    TNV_TRY(tnv_results_rank(results));
    if (tnv_has_boxes(recipe) && tnv_tile_count(&recipe->options, results->region) > 1)
        TNV_TRY(tnv_join_seams(decoder, results));
    tnv_results_publish(results, recipe, is_semantic ? SIZE_MAX : (size_t)recipe->options.top_k);
    return TN_OK;
}
