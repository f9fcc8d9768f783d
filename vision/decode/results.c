#include "decode/results.h"

#include <stdio.h>
#include <stdlib.h>

tn_status tn_vision_results_create(tn_vision_results **out) {
    if (!out) return tnv_null_argument();
    *out = calloc(1, sizeof **out);
    return *out ? TN_OK : tnv_out_of_memory();
}

void tn_vision_results_destroy(tn_vision_results *results) {
    if (!results) return;
    free(results->entries.items);
    free(results->order.items);
    free(results->keypoints.items);
    free(results->masks.items);
    free(results->mask_grids.items);
    free(results->class_map.items);
    free(results);
}

const tn_vision_summary *tn_vision_results_summary(const tn_vision_results *results) {
    return results ? &results->summary : NULL;
}

const tn_vision_item *tn_vision_results_item(const tn_vision_results *results, size_t index) {
    if (!results || index >= results->summary.item_count) return NULL;
    return &results->entries.items[results->order.items[index].index].item;
}

void tnv_results_clear(tn_vision_results *results) {
    results->summary = (tn_vision_summary){0};
    results->entries.count = results->order.count = results->keypoints.count = 0;
    results->masks.count = results->mask_grids.count = results->class_map.count = 0;
}

void tnv_results_begin(tn_vision_results *results, const tnv_recipe *recipe,
                       const tn_frame *frame) {
    tnv_results_clear(results);
    results->region = frame->region;
    results->summary.task = recipe->info.task;
    results->summary.frame_width = frame->width;
    results->summary.frame_height = frame->height;
    results->summary.keypoint_count = recipe->info.keypoint_count;
}

tn_status tnv_results_add(tn_vision_results *results, int32_t class_id, float score,
                          tnv_entry **out) {
    TNV_TRY(TNV_RESERVE(&results->entries, results->entries.count + 1));
    *out = &results->entries.items[results->entries.count++];
    **out = (tnv_entry){.item = {.class_id = class_id, .score = score}};
    return TN_OK;
}

tn_status tnv_results_rank(tn_vision_results *results) {
    TNV_TRY(TNV_RESERVE(&results->order, results->entries.count));
    results->order.count = results->entries.count;
    for (int32_t i = 0; (size_t)i < results->order.count; i++)
        results->order.items[i] = (tnv_rank){results->entries.items[i].item.score, i, i};
    tnv_sort_ranks(results->order.items, results->order.count);
    return TN_OK;
}

static void publish(const tn_vision_results *results, const tnv_recipe *recipe, tnv_entry *entry) {
    tn_vision_item *item = &entry->item;
    item->label = tnv_label(&recipe->labels, item->class_id);
    if (!item->label) {
        (void)snprintf(entry->number, sizeof entry->number, "%d", item->class_id);
        item->label = entry->number;
    }
    if (recipe->info.task == TN_VISION_POSE) {
        item->keypoints = results->keypoints.items + entry->keypoints;
        item->model_keypoints = item->keypoints + recipe->info.keypoint_count;
    }
    if (recipe->info.task != TN_VISION_SEGMENT) return;
    item->mask = results->masks.items + entry->mask;
    if (recipe->options.keeps_mask_grids)
        item->mask_grid = results->mask_grids.items + entry->mask_grid;
}

void tnv_results_publish(tn_vision_results *results, const tnv_recipe *recipe, size_t limit) {
    results->summary.truncated |= results->order.count > limit;
    results->summary.item_count = results->order.count > limit ? limit : results->order.count;
    for (size_t i = 0; i < results->summary.item_count; i++)
        publish(results, recipe, &results->entries.items[results->order.items[i].index]);
}

void tnv_input_box(const tnv_recipe *recipe, const tnv_geometry *geometry, float *box) {
    box[0] = tnv_to_frame(&geometry->x, 0);
    box[1] = tnv_to_frame(&geometry->y, 0);
    box[2] = tnv_to_frame(&geometry->x, (float)recipe->target.width);
    box[3] = tnv_to_frame(&geometry->y, (float)recipe->target.height);
}
