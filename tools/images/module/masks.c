// Tints each mask or semantic class, and outlines it.
#include <stdlib.h>

#include "images/module/module.h"
#include "images/module/style.h"
#include "images/overlay.h"

static const float fill_opacity = 0.42F, outline_opacity = 0.95F;

static int32_t outline_width(const img_canvas *canvas) {
    return 1 + (int32_t)(img_font_size(canvas) / 14);
}

static bool is_on(const tn_vision_item *item, int64_t x, int64_t y) {
    const tn_region region = item->mask_region;
    return x >= 0 && y >= 0 && x < region.width && y < region.height &&
           item->mask[y * region.width + x];
}

static void draw_mask(const img_canvas *canvas, const tn_vision_item *item) {
    const tn_region region = item->mask_region;
    const int32_t reach = outline_width(canvas);
    const uint32_t color = img_class_color(item->class_id);
    for (int64_t y = 0; y < region.height; y++)
        for (int64_t x = 0; x < region.width; x++) {
            if (!is_on(item, x, y)) continue;
            const bool is_inner = is_on(item, x - reach, y) && is_on(item, x + reach, y) &&
                                  is_on(item, x, y - reach) && is_on(item, x, y + reach);
            img_tint(canvas, region.x + x, region.y + y,
                     (img_paint){color, is_inner ? fill_opacity : outline_opacity});
        }
}

int32_t img_find_background(const tn_vision_results *results) {
    const tn_vision_item *item;
    for (size_t i = 0; (item = tn_vision_results_item(results, i)); i++)
        if (img_is_background(item->label)) return item->class_id;
    return -1;
}

// `rows` is a ring of the 2 * reach + 1 rows around `y`.
static void draw_class_row(const img_canvas *canvas, const int32_t *rows, int32_t reach, int32_t y,
                           int32_t background) {
    const int64_t width = canvas->width, ring = 2 * reach + 1;
    const int32_t *row = rows + y % ring * width;
    const int32_t *above = y >= reach ? rows + (y - reach) % ring * width : row;
    const int32_t *below = y + reach < canvas->height ? rows + (y + reach) % ring * width : row;
    for (int64_t x = 0; x < width; x++) {
        const int32_t own = row[x];
        if (own < 0 || own == background) continue;
        const bool is_inner = above[x] == own && below[x] == own &&
                              (x < reach || row[x - reach] == own) &&
                              (x + reach >= width || row[x + reach] == own);
        img_tint(canvas, x, y,
                 (img_paint){img_class_color(own), is_inner ? fill_opacity : outline_opacity});
    }
}

static tn_status draw_classes(const img_canvas *canvas, const tn_vision_results *results) {
    const int32_t reach = outline_width(canvas), background = img_find_background(results);
    const int64_t ring = 2 * reach + 1;
    int32_t *rows = calloc((size_t)(ring * canvas->width), sizeof *rows);
    if (!rows) return img_fail(TN_OUT_OF_MEMORY, "out of memory for the overlay");
    tn_status status = TN_OK;
    for (int32_t y = 0; y < canvas->height + reach && status == TN_OK; y++) {
        if (y < canvas->height)
            status = tn_vision_results_class_row(results, y, rows + y % ring * canvas->width);
        if (y >= reach) draw_class_row(canvas, rows, reach, y - reach, background);
    }
    free(rows);
    return status;
}

tn_status img_draw_masks(const img_canvas *canvas, const tn_vision_results *results) {
    const tn_vision_summary *summary = tn_vision_results_summary(results);
    if (summary->task == TN_VISION_SEMANTIC) IMG_TRY(draw_classes(canvas, results));
    else if (summary->task != TN_VISION_SEGMENT) return TN_OK;
    for (size_t i = summary->item_count; i-- > 0;)
        draw_mask(canvas, tn_vision_results_item(results, i));
    return img_end_tinting(canvas);
}
