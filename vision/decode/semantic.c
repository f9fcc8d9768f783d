// Class maps: kept at the model's own resolution, or stitched from tiles at the frame's.
#include <string.h>

#include "decode/decoder.h"

typedef struct class_grid {
    const int32_t *cells;
    int32_t width, height;
    const float *box;
} class_grid;

// The class with the most bilinear weight, which rounds off the steps between cells.
static int32_t vote(const int32_t *top, const int32_t *bottom, tnv_tap column, float down) {
    const int32_t classes[] = {top[column.first], top[column.second], bottom[column.first],
                               bottom[column.second]};
    if (classes[0] == classes[1] && classes[0] == classes[2] && classes[0] == classes[3])
        return classes[0];
    const float across = column.weight;
    const float weights[] = {(1 - across) * (1 - down), across * (1 - down), (1 - across) * down,
                             across * down};
    int32_t winner = classes[0];
    float most = 0;
    for (int i = 0; i < 4; i++) {
        float sum = 0;
        for (int j = 0; j < 4; j++) sum += classes[j] == classes[i] ? weights[j] : 0;
        if (sum > most) {
            most = sum;
            winner = classes[i];
        }
    }
    return winner;
}

static bool centre_is_between(int32_t pixel, float low, float high) {
    return (float)pixel + 0.5F >= low && (float)pixel + 0.5F <= high;
}

// Writes `count` pixels of frame row `y` from column `x` on, leaving those that the grid misses.
static void enlarge_row(const class_grid *grid, int32_t x, int32_t y, int32_t count,
                        int32_t *classes) {
    if (!centre_is_between(y, grid->box[1], grid->box[3])) return;
    const tnv_tap row = tnv_grid_tap(y, grid->box[1], grid->box[3], grid->height);
    const int32_t *top = grid->cells + (int64_t)row.first * grid->width;
    const int32_t *bottom = grid->cells + (int64_t)row.second * grid->width;
    for (int32_t i = 0; i < count; i++)
        if (centre_is_between(x + i, grid->box[0], grid->box[2]))
            classes[i] =
                vote(top, bottom, tnv_grid_tap(x + i, grid->box[0], grid->box[2], grid->width),
                     row.weight);
}

tn_status tn_vision_results_class_row(const tn_vision_results *results, int32_t y,
                                      int32_t *classes) {
    if (!results || !classes) return tnv_null_argument();
    const tn_vision_summary *summary = &results->summary;
    if (!summary->class_map) return tnv_fail(TN_INVALID_ARGUMENT, "the results hold no class map");
    if (y < 0 || y >= summary->frame_height)
        return tnv_fail(TN_INVALID_ARGUMENT, "row %d is outside the frame", y);
    const tn_region region = results->region;
    const class_grid grid = {summary->class_map, summary->grid_width, summary->grid_height,
                             summary->grid_box};
    memset(classes, 0xff, (size_t)summary->frame_width * sizeof *classes);
    if (y >= region.y && y < region.y + region.height)
        enlarge_row(&grid, region.x, y, region.width, classes + region.x);
    return TN_OK;
}

static tn_status begin_map(tn_vision_results *results, int32_t width, int32_t height,
                           const float *box) {
    const size_t count = (size_t)width * (size_t)height;
    TNV_TRY(TNV_RESERVE(&results->class_map, count));
    results->class_map.count = count;
    memset(results->class_map.items, 0, count * sizeof *results->class_map.items);
    results->summary.class_map = results->class_map.items;
    results->summary.grid_width = width;
    results->summary.grid_height = height;
    memcpy(results->summary.grid_box, box, sizeof results->summary.grid_box);
    return TN_OK;
}

// Later tiles overwrite earlier ones from the middle of their overlap on.
static tn_status stitch_tile(const class_grid *grid, const tnv_job *job) {
    tn_vision_results *results = job->results;
    const tn_region whole = results->region, tile = job->tile.region;
    const float box[] = {(float)whole.x, (float)whole.y, (float)(whole.x + whole.width),
                         (float)(whole.y + whole.height)};
    if (results->class_map.count == 0) TNV_TRY(begin_map(results, whole.width, whole.height, box));
    const int32_t x = job->tile.own_x;
    for (int32_t y = job->tile.own_y; y < tile.y + tile.height; y++)
        enlarge_row(grid, x, y, tile.x + tile.width - x,
                    results->class_map.items + (int64_t)(y - whole.y) * whole.width +
                        (x - whole.x));
    return TN_OK;
}

tn_status tnv_add_class_map(tnv_decoder *decoder, const tnv_job *job) {
    const tnv_map *map = &decoder->recipe->map;
    float box[4];
    tnv_input_box(decoder->recipe, &job->geometry, box);
    const class_grid grid = {decoder->cells.items, map->width, map->height, box};
    const int32_t count = map->width * map->height;
    for (int32_t i = 0; i < count; i++)
        if (grid.cells[i] < 0)
            return tnv_fail(TN_INVALID_MODEL,
                            "the model's map is not finite, or names no class, at pixel %d,%d",
                            i % map->width, i / map->width);
    if (decoder->recipe->options.tile > 0) return stitch_tile(&grid, job);
    TNV_TRY(begin_map(job->results, map->width, map->height, box));
    memcpy(job->results->class_map.items, grid.cells, (size_t)count * sizeof *grid.cells);
    return TN_OK;
}

tn_status tnv_count_classes(tnv_decoder *decoder, tn_vision_results *results) {
    const size_t class_count = (size_t)decoder->recipe->map.class_count;
    TNV_TRY(TNV_RESERVE(&decoder->tallies, class_count));
    int32_t *pixels = memset(decoder->tallies.items, 0, class_count * sizeof *pixels);
    for (size_t i = 0; i < results->class_map.count; i++) pixels[results->class_map.items[i]]++;
    for (int32_t class_id = 0; (size_t)class_id < class_count; class_id++) {
        if (pixels[class_id] == 0) continue;
        tnv_entry *entry = NULL;
        const double share = (double)pixels[class_id] / (double)results->class_map.count;
        TNV_TRY(tnv_results_add(results, class_id, (float)share, &entry));
        entry->item.pixel_count = pixels[class_id];
    }
    return TN_OK;
}
