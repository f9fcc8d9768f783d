// Tenon's own forms of results: JSON, and text for people.
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "images/text.h"
#include "recipe/recipe.h"
#include "vision/formats.h"

json_t *cli_json_rounded(double value, int decimals) {
    const double unit = pow(10, decimals);
    return cli_json_number(round(value * unit) / unit);
}

cli_number_text cli_show_float(float value) {
    cli_number_text number;
    int decimals = 0;
    do snprintf(number.text, sizeof number.text, "%.*E", decimals, value);
    while (strtof(number.text, NULL) != value && ++decimals < FLT_DECIMAL_DIG);
    const char *exponent = strchr(number.text, 'E');
    const long power = exponent ? strtol(exponent + 1, NULL, 10) : LONG_MAX;
    if (power > -5 && power < 7)
        snprintf(number.text, sizeof number.text, "%.*f",
                 decimals > power ? decimals - (int)power : 0, value);
    return number;
}

json_t *cli_json_float(float value) {
    return cli_json_number(strtod(cli_show_float(value).text, NULL));
}

json_t *cli_json_pixels(const float *values, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) json_array_append_new(list, cli_json_rounded(values[i], 2));
    return list;
}

static json_t *keypoints_json(const tn_vision_item *item, int32_t count) {
    json_t *list = json_array();
    for (const tn_keypoint *point = item->keypoints; point < item->keypoints + count; point++)
        json_array_append_new(list, json_pack("[ooo]", cli_json_rounded(point->x, 2),
                                              cli_json_rounded(point->y, 2),
                                              cli_json_rounded(point->score, 4)));
    return list;
}

static json_t *corners_json(const tn_vision_item *item) {
    json_t *list = json_array();
    for (size_t i = 0; i < 8; i += 2)
        json_array_append_new(list, cli_json_pixels(item->corners + i, 2));
    return list;
}

static json_t *item_json(const tn_vision_summary *summary, const tn_vision_item *item) {
    const tn_vision_task task = summary->task;
    json_t *object =
        json_pack("{si so}", "class_id", item->class_id, "label", cli_json_text(item->label));
    if (task == TN_VISION_SEMANTIC) {
        json_object_set_new(object, "pixels", json_integer(item->pixel_count));
        return object;
    }
    json_object_set_new(object, "score", cli_json_rounded(item->score, 6));
    if (task != TN_VISION_CLASSIFY)
        json_object_set_new(object, "box", cli_json_pixels(item->box, 4));
    if (task == TN_VISION_SEGMENT)
        json_object_set_new(object, "mask_pixels", json_integer(item->pixel_count));
    if (task == TN_VISION_POSE)
        json_object_set_new(object, "keypoints", keypoints_json(item, summary->keypoint_count));
    if (task == TN_VISION_ORIENTED_BOXES)
        json_object_set_new(object, "corners", corners_json(item));
    return object;
}

json_t *cli_results_json(const char *image, int64_t frame, double read_ms,
                         const tn_vision_results *results) {
    const tn_vision_summary *summary = tn_vision_results_summary(results);
    json_t *list = json_array();
    for (size_t i = 0; i < summary->item_count; i++)
        json_array_append_new(list, item_json(summary, tn_vision_results_item(results, i)));
    json_t *timings = json_pack("{so so so so}", "read", cli_json_rounded(read_ms, 3), "preprocess",
                                cli_json_rounded(summary->preprocess_ms, 3), "inference",
                                cli_json_rounded(summary->inference_ms, 3), "postprocess",
                                cli_json_rounded(summary->postprocess_ms, 3));
    return json_pack("{so so* si si ss so sb so}", "image", cli_json_text(image), "frame",
                     frame >= 0 ? json_integer(frame) : NULL, "width", summary->frame_width,
                     "height", summary->frame_height, "task", cli_task_name(summary->task),
                     "timings_ms", timings, "truncated", summary->truncated, "results", list);
}

enum { LABEL_LENGTH = 48 };

static int character_count(const char *text) {
    int count = 0;
    for (; *text; count++) img_next_character(&text);
    return count;
}

static void print_details(FILE *stream, const tn_vision_summary *summary,
                          const tn_vision_item *item) {
    if (summary->task == TN_VISION_SEMANTIC) {
        fprintf(stream, "%5.1f%%  %s px", 100 * item->score,
                img_format_count(item->pixel_count).text);
        return;
    }
    fprintf(stream, "%.3f", item->score);
    if (summary->task == TN_VISION_CLASSIFY) return;
    fprintf(stream, "  [%.0f, %.0f, %.0f, %.0f]", item->box[0], item->box[1], item->box[2],
            item->box[3]);
    if (summary->task == TN_VISION_SEGMENT)
        fprintf(stream, "  %s px", img_format_count(item->pixel_count).text);
    if (summary->task == TN_VISION_ORIENTED_BOXES)
        fprintf(stream, "  at %.1f degrees", item->model_angle * 180 / M_PI);
    if (summary->task != TN_VISION_POSE) return;
    int seen = 0;
    for (int32_t i = 0; i < summary->keypoint_count; i++) seen += item->keypoints[i].score >= 0.5F;
    fprintf(stream, "  %d of %d keypoints", seen, summary->keypoint_count);
}

void cli_print_results(FILE *stream, const char *image, int64_t frame,
                       const tn_vision_results *results) {
    const tn_vision_summary *summary = tn_vision_results_summary(results);
    fputs(image, stream);
    if (frame >= 0) fprintf(stream, " frame %" PRId64, frame);
    fprintf(stream, "  %dx%d  %.1f ms\n", summary->frame_width, summary->frame_height,
            summary->preprocess_ms + summary->inference_ms + summary->postprocess_ms);
    if (summary->item_count == 0) fputs("  nothing found\n", stream);
    int widest = 0;
    const tn_vision_item *item;
    for (size_t i = 0; (item = tn_vision_results_item(results, i)); i++) {
        const int width = character_count(img_clean_text(item->label, LABEL_LENGTH).text);
        if (width > widest) widest = width;
    }
    for (size_t i = 0; (item = tn_vision_results_item(results, i)); i++) {
        const img_text label = img_clean_text(item->label, LABEL_LENGTH);
        fprintf(stream, "  %s%*s  ", label.text, widest - character_count(label.text), "");
        print_details(stream, summary, item);
        fputc('\n', stream);
    }
}
