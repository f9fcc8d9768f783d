#include "memory.h"
#include "vision/formats.h"

static void print_point(FILE *stream, const tn_vision_summary *summary, double x, double y) {
    fprintf(stream, " %.6g %.6g", x / summary->frame_width, y / summary->frame_height);
}

static bool is_on(const tn_vision_item *item, int64_t x, int64_t y) {
    const tn_region region = item->mask_region;
    return x >= 0 && y >= 0 && x < region.width && y < region.height &&
           item->mask[y * region.width + x];
}

typedef struct outline {
    const tn_vision_summary *summary;
    const tn_vision_item *item;
    uint8_t *walked; // for each pixel, whether its top edge has been
} outline;

// Walks along pixel edges with the mask on the right, from the top left corner of a pixel that has
// none above it. Prints each turn if there is a stream. Returns the area inside, negative for a
// hole.
static int64_t walk(const outline *path, int64_t start_x, int64_t start_y, FILE *stream) {
    const tn_region region = path->item->mask_region;
    int64_t x = start_x, y = start_y, dx = 1, dy = 0, area = 0;
    do {
        if (dx == 1) path->walked[y * region.width + x] = true;
        area += x * dy;
        x += dx;
        y += dy;
        const bool left = is_on(path->item, x + (dx + dy - 1) / 2, y + (dy - dx - 1) / 2);
        const bool right = is_on(path->item, x + (dx - dy - 1) / 2, y + (dy + dx - 1) / 2);
        if (right && !left) continue;
        const int64_t turn = left ? -1 : 1, old_dx = dx;
        dx = -turn * dy;
        dy = turn * old_dx;
        if (stream)
            print_point(stream, path->summary, (double)(region.x + x), (double)(region.y + y));
    } while (x != start_x || y != start_y || dx != 1);
    return area;
}

// A label has one polygon: the outline of the mask's largest part.
static tn_status print_polygon(FILE *stream, const tn_vision_summary *summary,
                               const tn_vision_item *item) {
    const int64_t width = item->mask_region.width, count = width * item->mask_region.height;
    const outline path = {summary, item, calloc((size_t)count, 1)};
    if (!path.walked) return cli_fail(TN_OUT_OF_MEMORY, "out of memory for a mask's outline");
    int64_t largest = 0, start = 0;
    for (int64_t i = 0; i < count; i++) {
        if (!item->mask[i] || path.walked[i] || (i >= width && item->mask[i - width])) continue;
        const int64_t area = walk(&path, i % width, i / width, NULL);
        if (area <= largest) continue;
        largest = area;
        start = i;
    }
    walk(&path, start % width, start / width, stream);
    free(path.walked);
    return TN_OK;
}

static tn_status print_shape(FILE *stream, const tn_vision_summary *summary,
                             const tn_vision_item *item) {
    if (summary->task == TN_VISION_SEGMENT) return print_polygon(stream, summary, item);
    if (summary->task == TN_VISION_ORIENTED_BOXES) {
        for (size_t i = 0; i < 8; i += 2)
            print_point(stream, summary, item->corners[i], item->corners[i + 1]);
        return TN_OK;
    }
    const float *box = item->box;
    print_point(stream, summary, (box[0] + box[2]) / 2, (box[1] + box[3]) / 2);
    print_point(stream, summary, box[2] - box[0], box[3] - box[1]);
    for (int32_t i = 0; i < summary->keypoint_count; i++) {
        print_point(stream, summary, item->keypoints[i].x, item->keypoints[i].y);
        fprintf(stream, " %.6g", item->keypoints[i].score);
    }
    return TN_OK;
}

tn_status cli_print_yolo_labels(FILE *stream, const tn_vision_results *results, bool with_scores) {
    const tn_vision_summary *summary = tn_vision_results_summary(results);
    const tn_vision_item *item;
    for (size_t i = 0; (item = tn_vision_results_item(results, i)); i++) {
        if (summary->task == TN_VISION_CLASSIFY) {
            fprintf(stream, "%.2f %s\n", item->score, item->label);
            continue;
        }
        if (summary->task == TN_VISION_SEGMENT && item->pixel_count == 0) continue;
        fprintf(stream, "%d", item->class_id);
        CLI_TRY(print_shape(stream, summary, item));
        if (with_scores) fprintf(stream, " %.6g", item->score);
        fputc('\n', stream);
    }
    return TN_OK;
}
