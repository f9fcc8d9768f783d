// An object's mask: a weighted sum of the prototypes, enlarged to the frame's own pixels.
#include <string.h>

#include "decode/decoder.h"

static int32_t first_centre_from(float edge) {
    return (int32_t)ceilf(edge - 0.5F);
}

tn_status tnv_begin_mask(tn_vision_results *results, const float *box, tnv_entry *entry) {
    const int32_t x = first_centre_from(box[0]), y = first_centre_from(box[1]);
    const tn_region region = {x, y, first_centre_from(box[2]) - x, first_centre_from(box[3]) - y};
    const size_t size = (size_t)region.width * (size_t)region.height;
    TNV_TRY(TNV_RESERVE(&results->masks, results->masks.count + size));
    entry->mask = results->masks.count;
    entry->item.mask_region = region;
    entry->item.pixel_count = 0;
    memset(results->masks.items + entry->mask, 0, size);
    results->masks.count += size;
    return TN_OK;
}

static void add_scaled(float *restrict sums, const float *restrict values, float factor,
                       int32_t count) {
    for (int32_t i = 0; i < count; i++) sums[i] += factor * values[i];
}

// Fills the `window` of a grid of logits, summing in the order of the prototypes.
static void sum_prototypes(const tnv_map *prototypes, int32_t image, const float *coefficients,
                           tn_region window, float *logits) {
    const tnv_view *view = &prototypes->view;
    for (int32_t y = window.y; y < window.y + window.height; y++) {
        const int32_t start = y * prototypes->width + window.x;
        float *sums = logits + start;
        memset(sums, 0, (size_t)window.width * sizeof *sums);
        for (int32_t m = 0; m < prototypes->channels; m++) {
            if (view->type == TNV_F32 && view->row_stride == 1) {
                const int64_t index = image * view->image_stride + m * view->column_stride + start;
                add_scaled(sums, (const float *)view->data + index, coefficients[m], window.width);
                continue;
            }
            for (int32_t x = 0; x < window.width; x++)
                sums[x] += coefficients[m] * tnv_read(view, image, start + x, m);
        }
    }
}

static tn_status keep_grid(const tnv_map *prototypes, const tnv_job *job, const float *coefficients,
                           tnv_entry *entry) {
    tn_vision_results *results = job->results;
    const size_t count = (size_t)prototypes->width * (size_t)prototypes->height;
    TNV_TRY(TNV_RESERVE(&results->mask_grids, results->mask_grids.count + count));
    entry->mask_grid = results->mask_grids.count;
    results->mask_grids.count += count;
    float *grid = results->mask_grids.items + entry->mask_grid;
    sum_prototypes(prototypes, job->image, coefficients,
                   (tn_region){0, 0, prototypes->width, prototypes->height}, grid);
    for (size_t i = 0; i < count; i++) grid[i] = 1 / (1 + expf(-grid[i]));
    return TN_OK;
}

// The cells that the mask's pixels lie between. Also sets the taps of its columns.
static tn_region find_window(const tn_vision_summary *summary, tn_region region, tnv_tap *taps) {
    const float *span = summary->grid_box;
    for (int32_t x = 0; x < region.width; x++)
        taps[x] = tnv_grid_tap(region.x + x, span[0], span[2], summary->grid_width);
    const int32_t top = tnv_grid_tap(region.y, span[1], span[3], summary->grid_height).first;
    const int32_t bottom =
        tnv_grid_tap(region.y + region.height - 1, span[1], span[3], summary->grid_height).second;
    return (tn_region){taps[0].first, top, taps[region.width - 1].second - taps[0].first + 1,
                       bottom - top + 1};
}

static void threshold_logits(tnv_decoder *decoder, tn_vision_results *results, tn_region window,
                             tnv_entry *entry) {
    const tn_vision_summary *summary = &results->summary;
    const tn_region region = entry->item.mask_region;
    const float probability = decoder->recipe->options.mask_threshold;
    const float threshold = logf(probability / (1 - probability));
    const int64_t width = summary->grid_width;
    const float *logits = decoder->logits.items;
    const tnv_tap *taps = decoder->taps.items;
    float *mixed = decoder->logits.items + width * summary->grid_height;
    uint8_t *mask = results->masks.items + entry->mask;
    int64_t count = 0;
    for (int32_t y = region.y; y < region.y + region.height; y++, mask += region.width) {
        const tnv_tap row =
            tnv_grid_tap(y, summary->grid_box[1], summary->grid_box[3], summary->grid_height);
        for (int32_t x = window.x; x < window.x + window.width; x++)
            mixed[x] =
                tnv_mix(logits[row.first * width + x], logits[row.second * width + x], row.weight);
        for (int32_t x = 0; x < region.width; x++)
            count += mask[x] =
                tnv_mix(mixed[taps[x].first], mixed[taps[x].second], taps[x].weight) >= threshold;
    }
    entry->item.pixel_count = count;
}

tn_status tnv_add_mask(tnv_decoder *decoder, const tnv_map *prototypes, const tnv_job *job,
                       const float *coefficients, tnv_entry *entry) {
    const tnv_options *options = &decoder->recipe->options;
    tn_vision_summary *summary = &job->results->summary;
    summary->grid_width = prototypes->width;
    summary->grid_height = prototypes->height;
    tnv_input_box(decoder->recipe, &job->geometry, summary->grid_box);
    if (options->keeps_mask_grids) TNV_TRY(keep_grid(prototypes, job, coefficients, entry));

    // Ultralytics keeps a pixel whose top left corner is in the box, not one whose centre is.
    const float shift = decoder->recipe->is_ultralytics ? 0.5F : 0;
    float box[4]; // a centre crop leaves parts of the frame unseen
    for (int i = 0; i < 4; i++) {
        const float seen =
            tnv_clip_to_axis(i % 2 ? &job->geometry.y : &job->geometry.x, summary->grid_box[i]);
        box[i] = options->crops_masks ? entry->item.box[i] + shift : seen;
    }
    TNV_TRY(tnv_begin_mask(job->results, box, entry));
    const tn_region region = entry->item.mask_region;
    if (region.width == 0 || region.height == 0) return TN_OK;

    TNV_TRY(TNV_RESERVE(&decoder->taps, (size_t)job->tile.region.width));
    TNV_TRY(TNV_RESERVE(&decoder->logits,
                        (size_t)prototypes->width * (size_t)(prototypes->height + 1)));
    const tn_region window = find_window(summary, region, decoder->taps.items);
    sum_prototypes(prototypes, job->image, coefficients, window, decoder->logits.items);
    threshold_logits(decoder, job->results, window, entry);
    return TN_OK;
}
