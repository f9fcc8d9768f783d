#include "images/overlay.h"

#include <math.h>
#include <string.h>

#include "images/module/module.h"
#include "images/module/style.h"
#include "images/text.h"

enum { MOST_LABELS = 100 }; // more would hide the picture
static const float visible_score = 0.5F;

// A prime count, so that classes a round number apart differ.
uint32_t img_class_color(int32_t class_id) {
    static const uint32_t colors[] = {
        0x2563eb, 0xef4444, 0x22c55e, 0xa855f7, 0xf97316, 0x06b6d4, 0xec4899,
        0xeab308, 0x14b8a6, 0x6366f1, 0x84cc16, 0xbe123c, 0x38bdf8, 0xfacc15,
        0x15803d, 0xd946ef, 0xb45309, 0xfb923c, 0x7e22ce,
    };
    return colors[(size_t)class_id % (sizeof colors / sizeof *colors)];
}

float img_font_size(const img_canvas *canvas) {
    return roundf(fmaxf(11, (float)(canvas->width + canvas->height) / 105));
}

static uint32_t text_color_on(uint32_t color) {
    const uint32_t luma = 299 * (color >> 16) + 587 * (color >> 8 & 255) + 114 * (color & 255);
    return luma > 150000 ? IMG_INK : IMG_WHITE;
}

// The body's left side, its right side and what joins them each have a colour.
static uint32_t side_color(size_t first, size_t second) {
    if (first < 5 || second < 5) return 0x4ade80;
    if (first % 2 != second % 2) return 0xfacc15;
    return first % 2 ? 0x22d3ee : 0xfb7185;
}

static void draw_disc(const img_canvas *canvas, tn_keypoint point, float radius, uint32_t color) {
    const float box[] = {point.x - radius, point.y - radius, 2 * radius, 2 * radius};
    img_fill(canvas, box, radius, (img_paint){color, 1});
}

static void draw_pose(const img_canvas *canvas, const tn_vision_item *item, size_t count) {
    const float width = img_font_size(canvas) / 5;
    const tn_keypoint *points = item->keypoints;
    const bool is_body = count == IMG_SKELETON_POINTS;
    for (size_t i = 0; is_body && i < IMG_BONE_COUNT; i++) {
        const tn_keypoint from = points[img_bones[i][0]], to = points[img_bones[i][1]];
        if (from.score < visible_score || to.score < visible_score) continue;
        img_stroke(canvas, (const float[]){from.x, from.y, to.x, to.y}, 2, width,
                   (img_paint){side_color(img_bones[i][0], img_bones[i][1]), 0.95F});
    }
    for (size_t i = 0; i < count; i++) {
        if (points[i].score < visible_score) continue;
        draw_disc(canvas, points[i], 1.3F * width, IMG_WHITE);
        draw_disc(canvas, points[i], 0.9F * width,
                  is_body ? side_color(i, i) : img_class_color((int32_t)i));
    }
}

static void draw_outline(const img_canvas *canvas, const tn_vision_item *item,
                         tn_vision_task task) {
    const float *box = item->box;
    const float upright[] = {box[0], box[1], box[2], box[1], box[2], box[3], box[0], box[3]};
    const bool has_more_to_show = task == TN_VISION_SEGMENT || task == TN_VISION_POSE;
    img_stroke(canvas, task == TN_VISION_ORIENTED_BOXES ? item->corners : upright, 4,
               img_font_size(canvas) / (has_more_to_show ? 11.0F : 6.5F),
               (img_paint){img_class_color(item->class_id), 1});
}

typedef struct label_places {
    float boxes[MOST_LABELS][4]; // x, y, width, height
    size_t count;
} label_places;

static bool is_free(const label_places *places, const float *box) {
    for (size_t i = 0; i < places->count; i++) {
        const float *other = places->boxes[i];
        if (box[0] < other[0] + other[2] && other[0] < box[0] + box[2] &&
            box[1] + 1 < other[1] + other[3] && other[1] + 1 < box[1] + box[3])
            return false;
    }
    return true;
}

// Tries above the object's top corner, then inside it, then under it. A label with no room is left
// out: the better results, which came first, stay readable.
static bool place_label(const img_canvas *canvas, label_places *places, const tn_vision_item *item,
                        tn_vision_task task, float *box) {
    float x = item->box[0];
    for (size_t i = 0; task == TN_VISION_ORIENTED_BOXES && i < 8; i += 2)
        if (item->corners[i + 1] <= item->box[1] + 0.5F) x = item->corners[i] - box[2] / 2;
    const float tops[] = {item->box[1] - box[3], item->box[1], item->box[1] + box[3], item->box[3]};
    box[0] = roundf(fmaxf(fminf(x - 1, (float)canvas->width - box[2]), 0));
    for (size_t i = 0; i < sizeof tops / sizeof *tops; i++) {
        box[1] = roundf(fmaxf(fminf(tops[i], (float)canvas->height - box[3]), 0));
        if (!is_free(places, box)) continue;
        memcpy(places->boxes[places->count++], box, sizeof places->boxes[0]);
        return true;
    }
    return false;
}

static void draw_label(const img_canvas *canvas, label_places *places, const tn_vision_item *item,
                       tn_vision_task task) {
    char text[sizeof(img_text) + 64];
    snprintf(text, sizeof text, "%s %.2f", img_clean_text(item->label, IMG_LABEL_LENGTH).text,
             item->score);
    const float size = img_font_size(canvas);
    float box[] = {0, 0, img_text_width(canvas, size, text) + 0.7F * size, roundf(1.4F * size)};
    if (!place_label(canvas, places, item, task, box)) return;
    const uint32_t color = img_class_color(item->class_id);
    img_fill(canvas, box, 0.2F * size, (img_paint){color, 1});
    img_draw_text(canvas, box[0] + 0.35F * size, box[1] + 1.03F * size, size, text_color_on(color),
                  text);
}

static void draw_objects(const img_canvas *canvas, const tn_vision_results *results) {
    const tn_vision_summary *summary = tn_vision_results_summary(results);
    if (summary->task == TN_VISION_CLASSIFY || summary->task == TN_VISION_SEMANTIC) return;
    for (size_t i = summary->item_count; i-- > 0;) {
        const tn_vision_item *item = tn_vision_results_item(results, i);
        draw_outline(canvas, item, summary->task);
        draw_pose(canvas, item, (size_t)summary->keypoint_count);
    }
    label_places places = {.count = 0};
    for (size_t i = 0; i < summary->item_count && places.count < MOST_LABELS; i++)
        draw_label(canvas, &places, tn_vision_results_item(results, i), summary->task);
}

tn_status img_draw_results(img_image *photo, const tn_vision_results *results, FILE *svg) {
    const tn_vision_summary *summary = tn_vision_results_summary(results);
    if (summary->frame_width != photo->width || summary->frame_height != photo->height)
        return img_fail(TN_INVALID_ARGUMENT, "the results are not those of this photo");
    img_canvas canvas;
    IMG_TRY(img_canvas_open(&canvas, photo, svg));
    const tn_status status = img_draw_masks(&canvas, results);
    draw_objects(&canvas, results);
    img_draw_legend(&canvas, results);
    const tn_status closed = img_canvas_close(&canvas, photo);
    return status == TN_OK ? closed : status;
}
