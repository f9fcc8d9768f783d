// One frame's results. Its arrays move as they grow, so items get their pointers only at the end.
#ifndef TNV_DECODE_RESULTS_H
#define TNV_DECODE_RESULTS_H

#include "input/frame.h"

typedef struct tnv_entry {
    tn_vision_item item;
    size_t keypoints, mask, mask_grid; // where each begins in the results' arrays
    tn_region tile;                    // what the model was looking at
    char number[12];                   // the label of a class with no name
} tnv_entry;

struct tn_vision_results {
    tn_vision_summary summary;
    tn_region region;
    TNV_LIST(tnv_entry) entries;
    TNV_LIST(tnv_rank) order; // which entries are items, best first
    TNV_LIST(tn_keypoint) keypoints;
    TNV_LIST(uint8_t) masks;
    TNV_LIST(float) mask_grids;
    TNV_LIST(int32_t) class_map;
};

void tnv_results_clear(tn_vision_results *results);
void tnv_results_begin(tn_vision_results *results, const tnv_recipe *recipe, const tn_frame *frame);

// Appends an entry. `*out` is valid until the next is appended.
tn_status tnv_results_add(tn_vision_results *results, int32_t class_id, float score,
                          tnv_entry **out);

// Ranks all the entries by score, and then by age.
tn_status tnv_results_rank(tn_vision_results *results);

// Makes items of the first `limit` entries in `order`.
void tnv_results_publish(tn_vision_results *results, const tnv_recipe *recipe, size_t limit);

// x1, y1, x2, y2 of the model's whole input on the frame.
void tnv_input_box(const tnv_recipe *recipe, const tnv_geometry *geometry, float *box);

#endif
