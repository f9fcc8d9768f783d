// The panel that lists a classifier's best guesses, or the area of each class of masks.
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "images/module/style.h"
#include "images/overlay.h"
#include "images/text.h"

enum { MOST_ROWS = 12, MOST_GUESSES = 5, MOST_CLASSES = 256 };

typedef struct legend_row {
    const tn_vision_item *item; // the first of its class
    int64_t pixels;
} legend_row;

typedef struct legend {
    legend_row rows[MOST_CLASSES];
    size_t count, shown;
    bool is_of_scores;
    double all_pixels;
} legend;

static int by_area(const void *first, const void *second) {
    const legend_row *a = first, *b = second;
    if (a->pixels != b->pixels) return a->pixels > b->pixels ? -1 : 1;
    return a->item->class_id - b->item->class_id;
}

static void gather(legend *panel, const tn_vision_results *results) {
    const tn_vision_item *item;
    for (size_t i = 0; (item = tn_vision_results_item(results, i)); i++) {
        size_t row = 0;
        while (row < panel->count && panel->rows[row].item->class_id != item->class_id) row++;
        if (row == MOST_CLASSES) continue;
        if (row == panel->count) panel->rows[panel->count++] = (legend_row){item, 0};
        panel->rows[row].pixels += item->pixel_count;
    }
    if (!panel->is_of_scores) qsort(panel->rows, panel->count, sizeof *panel->rows, by_area);
}

// ImageNet's labels are lists of synonyms, of which the first is enough.
static img_text name_of(const legend_row *row) {
    char first[256];
    snprintf(first, sizeof first, "%.*s", (int)strcspn(row->item->label, ","), row->item->label);
    return img_clean_text(first, IMG_LABEL_LENGTH);
}

static img_text value_of(const legend *panel, const legend_row *row) {
    img_text value;
    if (panel->is_of_scores) snprintf(value.text, sizeof value.text, "%.3f", row->item->score);
    else
        snprintf(value.text, sizeof value.text, "%s px (%.1f%%)",
                 img_format_count(row->pixels).text, 100 * (double)row->pixels / panel->all_pixels);
    return value;
}

static float widest_row(const img_canvas *canvas, const legend *panel, float size) {
    float names = 0, values = 0;
    for (const legend_row *row = panel->rows; row < panel->rows + panel->shown; row++) {
        names = fmaxf(names, img_text_width(canvas, size, name_of(row).text));
        values = fmaxf(values, img_text_width(canvas, size, value_of(panel, row).text));
    }
    return names + values + size * (panel->is_of_scores ? 1.5F : 2.8F);
}

// `line` is the row's x, y, width and height.
static void draw_row(const img_canvas *canvas, const legend *panel, const legend_row *row,
                     const float *line, float size) {
    const float baseline = line[1] + line[3] / 2 + 0.36F * size, score = row->item->score;
    float x = line[0];
    if (!panel->is_of_scores) {
        const float swatch[] = {x, line[1] + (line[3] - 0.85F * size) / 2, 0.85F * size,
                                0.85F * size};
        const img_paint paint = img_is_background(row->item->label)
                                    ? (img_paint){IMG_WHITE, 0.25F}
                                    : (img_paint){img_class_color(row->item->class_id), 1};
        img_fill(canvas, swatch, 0.2F * size, paint);
        x += 1.3F * size;
    } else if (score > 0.02F && panel->rows[0].item->score <= 1) {
        const float bar[] = {x - 0.3F * size, line[1] + 1, (line[2] + 0.6F * size) * score,
                             line[3] - 2};
        img_fill(canvas, bar, 0.1F * size, (img_paint){img_class_color(0), 0.85F});
    }
    const img_text value = value_of(panel, row);
    img_draw_text(canvas, x, baseline, size, IMG_WHITE, name_of(row).text);
    img_draw_text(canvas, line[0] + line[2] - img_text_width(canvas, size, value.text), baseline,
                  size, 0xd1d5db, value.text);
}

static bool shows_result(const tn_vision_results *results, int32_t background, float x, float y) {
    const tn_vision_summary *summary = tn_vision_results_summary(results);
    if (summary->class_map) {
        const float *box = summary->grid_box;
        const float across = (x - box[0]) / (box[2] - box[0]),
                    down = (y - box[1]) / (box[3] - box[1]);
        if (across < 0 || across > 0.999F || down < 0 || down > 0.999F) return false;
        const int64_t row = (int64_t)(down * (float)summary->grid_height);
        const int64_t column = (int64_t)(across * (float)summary->grid_width);
        return summary->class_map[row * summary->grid_width + column] != background;
    }
    const tn_vision_item *item;
    for (size_t i = 0; (item = tn_vision_results_item(results, i)); i++)
        if (x > item->box[0] && x < item->box[2] && y > item->box[1] && y < item->box[3])
            return true;
    return false;
}

// Sets the x and y of `panel` to the corner where it hides the least.
static void place_panel(const img_canvas *canvas, const tn_vision_results *results, float margin,
                        float *panel) {
    enum { STEPS = 8 };
    const int32_t background = img_find_background(results);
    int fewest = INT_MAX;
    for (int corner = 0; corner < 4; corner++) {
        const float x =
            corner % 2 ? fmaxf((float)canvas->width - panel[2] - margin, margin) : margin;
        const float y =
            corner / 2 ? fmaxf((float)canvas->height - panel[3] - margin, margin) : margin;
        int hidden = 0;
        for (int row = 0; row <= STEPS; row++) // and a little below, where a label would be hidden
            for (int column = 0; column <= STEPS; column++)
                hidden += shows_result(results, background, x + panel[2] * (float)column / STEPS,
                                       y + (panel[3] + 2 * margin) * (float)row / STEPS);
        if (hidden >= fewest) continue;
        fewest = hidden;
        panel[0] = x;
        panel[1] = y;
    }
}

void img_draw_legend(const img_canvas *canvas, const tn_vision_results *results) {
    const tn_vision_summary *summary = tn_vision_results_summary(results);
    const bool is_semantic = summary->task == TN_VISION_SEMANTIC;
    legend panel = {.is_of_scores = summary->task == TN_VISION_CLASSIFY,
                    .all_pixels = is_semantic ? (double)summary->grid_width * summary->grid_height
                                              : (double)canvas->width * canvas->height};
    if (!panel.is_of_scores && !is_semantic && summary->task != TN_VISION_SEGMENT) return;
    gather(&panel, results);
    if (panel.count == 0) return;
    const size_t most = panel.is_of_scores ? MOST_GUESSES : MOST_ROWS;
    panel.shown = panel.count < most ? panel.count : most;
    const bool has_more = !panel.is_of_scores && panel.shown < panel.count;

    const float size = img_font_size(canvas), margin = 0.7F * size, step = 1.55F * size;
    const float width = widest_row(canvas, &panel, size);
    const float height = step * (float)(panel.shown + has_more);
    float back[] = {0, 0, width + 2 * margin, height + margin};
    place_panel(canvas, results, margin, back);
    img_fill(canvas, back, 0.4F * size, (img_paint){IMG_INK, 0.82F});
    float line[] = {back[0] + margin, back[1] + margin / 2, width, step};
    for (size_t i = 0; i < panel.shown; i++) {
        draw_row(canvas, &panel, &panel.rows[i], line, size);
        line[1] += step;
    }
    if (!has_more) return;
    char more[48];
    snprintf(more, sizeof more, "and %zu%s smaller", panel.count - panel.shown,
             panel.count == MOST_CLASSES ? " or more" : "");
    img_draw_text(canvas, line[0], line[1] + size, size, 0xd1d5db, more);
}
