// From a model's outputs to results. Each tile of a frame adds its own, and then they are finished.
#ifndef TNV_DECODE_DECODER_H
#define TNV_DECODE_DECODER_H

#include "decode/overlap.h"
#include "decode/results.h"
#include "input/tiles.h"

// Scratch memory for one recipe; zero but for `recipe` is an empty one.
typedef struct tnv_decoder {
    const tnv_recipe *recipe;
    TNV_LIST(uint8_t) candidates; // `count` is of candidates, not bytes
    TNV_LIST(int32_t) cells;      // the class of each cell of a map
    TNV_LIST(tnv_rank) ranks;
    TNV_LIST(tnv_box) rivals; // the boxes that may suppress later ones
    TNV_LIST(float) logits;
    TNV_LIST(tnv_tap) taps;
    TNV_LIST(int32_t) tallies; // pixels of each class, or the group of each entry
} tnv_decoder;

void tnv_decoder_release(tnv_decoder *decoder);

// One image of a batch, and the part of a frame that it shows.
typedef struct tnv_job {
    int32_t image;
    tnv_tile tile;
    tnv_geometry geometry;
    tn_vision_results *results;
} tnv_job;

// The stage that a GPU can take over: fills `candidates` or `cells`, as the task needs.
tn_status tnv_reduce_on_host(tnv_decoder *decoder, const void *const *outputs, int32_t image);

// The rest. Of `outputs` it reads only a classifier's scores, or the prototypes if there is a
// candidate.
tn_status tnv_decode_job(tnv_decoder *decoder, const void *const *outputs, const tnv_job *job);

tn_status tnv_finish_results(tnv_decoder *decoder, tn_vision_results *results);

// The recipe's filter or map, bound to the outputs' addresses.
tnv_filter tnv_bind_filter(const tnv_recipe *recipe, const void *const *outputs);
tnv_map tnv_bind_map(const tnv_recipe *recipe, const void *const *outputs);

// The parts of the above, one file each.
tn_status tnv_add_classes(tnv_decoder *decoder, const tnv_map *scores, const tnv_job *job);
tn_status tnv_add_objects(tnv_decoder *decoder, const tnv_map *prototypes, const tnv_job *job);
tn_status tnv_add_mask(tnv_decoder *decoder, const tnv_map *prototypes, const tnv_job *job,
                       const float *coefficients, tnv_entry *entry);
tn_status tnv_add_class_map(tnv_decoder *decoder, const tnv_job *job);
tn_status tnv_count_classes(tnv_decoder *decoder, tn_vision_results *results);
// Leaves in the results' `order` one entry for each object that several tiles saw.
tn_status tnv_join_seams(tnv_decoder *decoder, tn_vision_results *results);

// Appends an empty mask for `entry` that covers the pixels whose centres lie in `box`.
tn_status tnv_begin_mask(tn_vision_results *results, const float *box, tnv_entry *entry);

// The two cells around the centre of frame pixel `position`, on a grid that spans `low` to `high`.
static inline tnv_tap tnv_grid_tap(int32_t position, float low, float high, int32_t cells) {
    const float cell = ((float)position + 0.5F - low) * (float)cells / (high - low) - 0.5F;
    const float inside = cell > 0 ? cell : 0;
    const int32_t first = tnv_min((int32_t)inside, cells - 1);
    return (tnv_tap){first, tnv_min(first + 1, cells - 1), inside - (float)first};
}

#endif
