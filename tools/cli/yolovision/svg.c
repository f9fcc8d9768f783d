// YoloVision's picture: a header, and under it the results on the background or on a plain canvas
// of the model's input. Masks and class maps keep their full resolution, as runs of cells.
#include <math.h>
#include <string.h>

#include "images/overlay.h"
#include "images/text.h"
#include "yolovision/run.h"

enum { HEADER = 66, MOST_OBJECTS = 100, MOST_POSES = 50, ROW_HEIGHT = 20, NAME_LENGTH = 40 };

typedef struct picture {
    FILE *stream;
    const yolo_run *run;
    const tn_vision_summary *summary;
    int32_t width, height;
} picture;

static const char *color_of(size_t index) {
    static const char *const colors[] = {"#2563eb", "#dc2626", "#16a34a", "#9333ea",
                                         "#ea580c", "#0891b2", "#be123c", "#4f46e5"};
    return colors[index % CLI_COUNT(colors)];
}

// From the model's input to the picture.
static void map_point(const picture *svg, float x, float y, float *mapped) {
    mapped[0] = x;
    mapped[1] = y;
    if (svg->run->background.data) cli_to_source(&svg->run->geometry, mapped, mapped);
}

// The box's centre and size on the picture, not clipped. Tiny values are taken for fractions.
static void map_box(const picture *svg, const tn_vision_item *item, float *mapped) {
    float box[4], far[2];
    bool is_tiny = true;
    for (int i = 0; i < 4; i++) is_tiny &= fabsf(item->model_box[i]) <= 1.5F;
    const int32_t sizes[] = {svg->run->geometry.input_width, svg->run->geometry.input_height};
    for (int i = 0; i < 4; i++) box[i] = item->model_box[i] * (is_tiny ? (float)sizes[i % 2] : 1);
    map_point(svg, box[0], box[1], mapped);
    map_point(svg, box[0] + box[2], box[1] + box[3], far);
    mapped[2] = far[0] - mapped[0];
    mapped[3] = far[1] - mapped[1];
}

// Left, top, width and height, clipped to the picture.
static void clip_box(const picture *svg, const tn_vision_item *item, float *clipped) {
    float box[4];
    map_box(svg, item, box);
    for (int i = 0; i < 2; i++) {
        const float size = (float)(i ? svg->height : svg->width);
        clipped[i] = fminf(fmaxf(box[i] - box[2 + i] / 2, 0), size);
        clipped[2 + i] = fminf(fmaxf(box[i] + box[2 + i] / 2, 0), size) - clipped[i];
    }
}

// The text is `before`, the user's `name`, and `after`.
static void write_text(const picture *svg, float x, float y, const char *before, const char *name,
                       const char *after) {
    fprintf(svg->stream, "<text x=\"%.1f\" y=\"%.1f\" fill=\"#ffffff\" xml:space=\"preserve\">%s",
            x, y, before);
    img_write_xml(svg->stream, img_clean_text(name, NAME_LENGTH).text);
    fprintf(svg->stream, "%s</text>\n", after);
}

// Wide enough for the fonts that a viewer is likely to pick.
static float text_width(const char *name, size_t more) {
    return 7.6F * (float)(strlen(img_clean_text(name, NAME_LENGTH).text) + more) + 10;
}

static void write_tag(const picture *svg, const float *corner, size_t rank, const char *before,
                      const char *name, const char *after) {
    const float width = text_width(name, strlen(before) + strlen(after));
    const float x = fmaxf(fminf(corner[0], (float)svg->width - width), 0),
                y = fmaxf(corner[1] - ROW_HEIGHT, 0);
    fprintf(svg->stream, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%d\" fill=\"%s\"/>\n",
            x, y, width, ROW_HEIGHT, color_of(rank));
    write_text(svg, x + 5, y + 15, before, name, after);
}

// Opens a group in which one unit is a cell of the grid.
static void begin_grid(const picture *svg) {
    float near[2], far[2];
    map_point(svg, 0, 0, near);
    map_point(svg, (float)svg->run->geometry.input_width, (float)svg->run->geometry.input_height,
              far);
    fprintf(svg->stream,
            "<g shape-rendering=\"crispEdges\" transform=\"translate(%g %g) scale(%g %g)\">\n",
            near[0], near[1], (far[0] - near[0]) / (float)svg->summary->grid_width,
            (far[1] - near[1]) / (float)svg->summary->grid_height);
}

static void write_cells(const picture *svg, const char *marker, int32_t x, int32_t y, int32_t count,
                        const char *color, double opacity) {
    fprintf(svg->stream,
            "<rect %s=\"true\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"1\" fill=\"%s\" "
            "opacity=\"%.2f\"/>\n",
            marker, x, y, count, color, opacity);
}

// In hundredths; 0 for a cell that is off.
static long mask_opacity(const picture *svg, float probability) {
    return probability >= svg->run->masks.threshold ? lroundf(12 + 46 * probability) : 0;
}

static void write_mask(const picture *svg, const tn_vision_item *item, size_t rank) {
    const cli_mask_transform *masks = &svg->run->masks;
    const int32_t width = svg->summary->grid_width;
    float box[4] = {0, 0, (float)svg->width, (float)svg->height};
    if (masks->crops) clip_box(svg, item, box);
    fprintf(svg->stream,
            "<svg x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" viewBox=\"%g %g %g %g\">\n", box[0],
            box[1], box[2], box[3], box[0], box[1], box[2], box[3]);
    begin_grid(svg);
    for (int32_t y = 0; y < svg->summary->grid_height; y++) {
        const float *row = item->mask_grid + (int64_t)y * width;
        for (int32_t x = 0, end = 1; x < width; x = end++) {
            const long opacity = mask_opacity(svg, row[x]);
            while (end < width && mask_opacity(svg, row[end]) == opacity) end++;
            if (opacity > 0)
                write_cells(svg, masks->is_applied ? "data-spatial-mask-cell" : "data-mask-cell", x,
                            y, end - x, color_of(rank), (double)opacity / 100);
        }
    }
    fputs("</g></svg>\n", svg->stream);
}

static void write_pose(const picture *svg, const tn_vision_item *item, size_t rank) {
    static const float least_score = 0.25F;
    const tn_keypoint *points = item->model_keypoints;
    float from[2], to[2];
    for (size_t i = 0; svg->summary->keypoint_count >= IMG_SKELETON_POINTS && i < IMG_BONE_COUNT;
         i++) {
        const tn_keypoint first = points[img_bones[i][0]], second = points[img_bones[i][1]];
        if (first.score < least_score || second.score < least_score) continue;
        map_point(svg, first.x, first.y, from);
        map_point(svg, second.x, second.y, to);
        fprintf(
            svg->stream,
            "<line data-pose-skeleton=\"true\" data-pose-edge=\"%d-%d\" x1=\"%.1f\" y1=\"%.1f\" "
            "x2=\"%.1f\" y2=\"%.1f\" stroke=\"%s\" stroke-width=\"3\"/>\n",
            img_bones[i][0], img_bones[i][1], from[0], from[1], to[0], to[1], color_of(rank));
    }
    for (int32_t i = 0; i < svg->summary->keypoint_count; i++) {
        if (points[i].score < least_score) continue;
        map_point(svg, points[i].x, points[i].y, from);
        fprintf(svg->stream,
                "<circle data-pose-keypoint=\"true\" cx=\"%.1f\" cy=\"%.1f\" r=\"4\" fill=\"%s\" "
                "stroke=\"#ffffff\"/>\n",
                from[0], from[1], color_of(rank));
    }
}

static void write_object(const picture *svg, const tn_vision_item *item, size_t rank) {
    const tn_vision_task task = svg->summary->task;
    const double degrees = item->model_angle * 180 / M_PI;
    char after[96], turn[160] = "";
    float box[4];
    clip_box(svg, item, box);
    snprintf(after, sizeof after, " %.3f", item->score);
    if (task == TN_VISION_ORIENTED_BOXES) {
        map_box(svg, item, box);
        snprintf(turn, sizeof turn, " transform=\"rotate(%.3f %.1f %.1f)\"", degrees, box[0],
                 box[1]);
        snprintf(after, sizeof after, " %.3f angle=%.1f", item->score, degrees);
        box[0] -= box[2] / 2;
        box[1] -= box[3] / 2;
    }
    fprintf(
        svg->stream,
        "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"none\" stroke=\"%s\" "
        "stroke-width=\"3\"%s/>\n",
        box[0], box[1], box[2], box[3], color_of(rank), turn);
    if (task == TN_VISION_POSE) write_pose(svg, item, rank);
    if (task == TN_VISION_DETECT) snprintf(after, sizeof after, "%zu", rank + 1);
    write_tag(svg, box, rank, task == TN_VISION_SEGMENT ? "mask " : "",
              task == TN_VISION_DETECT ? "" : item->label, after);
}

static void write_class_map(const picture *svg) {
    const int32_t width = svg->summary->grid_width;
    begin_grid(svg);
    for (int32_t y = 0; y < svg->summary->grid_height; y++) {
        const int32_t *row = svg->summary->class_map + (int64_t)y * width;
        for (int32_t x = 0, end = 1; x < width; x = end++) {
            while (end < width && row[end] == row[x]) end++;
            const char *label = tn_vision_get_label(svg->run->model, row[x]);
            write_cells(svg, "data-semantic-cell", x, y, end - x, color_of((size_t)row[x]),
                        label && img_is_background(label) ? 0.10 : 0.52);
        }
    }
    fputs("</g>\n", svg->stream);
}

static void write_legend(const picture *svg, const char *title, size_t most, int32_t canvas_width) {
    const bool is_semantic = svg->summary->task == TN_VISION_SEMANTIC;
    const size_t count = svg->summary->item_count < most ? svg->summary->item_count : most;
    float width = text_width(title, 2);
    for (size_t i = 0; i < count; i++)
        width = fmaxf(width, text_width(tn_vision_results_item(svg->run->results, i)->label,
                                        is_semantic ? 25 : 12));
    const float x = is_semantic ? fmaxf((float)canvas_width - width - 10, 0) : 10;
    fprintf(
        svg->stream,
        "<g%s><rect x=\"%.1f\" y=\"10\" width=\"%.1f\" height=\"%zu\" rx=\"6\" fill=\"#111827\" "
        "opacity=\"0.82\"/>\n",
        is_semantic ? " data-semantic-legend=\"true\"" : "", x, width,
        ROW_HEIGHT * (count + 1) + 10);
    write_text(svg, x + 10, 30, title, "", "");
    for (size_t i = 0; i < count; i++) {
        const tn_vision_item *item = tn_vision_results_item(svg->run->results, i);
        const float y = (float)(30 + ROW_HEIGHT * (i + 1));
        char before[24] = "", after[96];
        snprintf(after, sizeof after, " %.3f", item->score);
        if (is_semantic)
            snprintf(after, sizeof after, "  %s px (%.1f%%)",
                     img_format_count(item->pixel_count).text, 100 * item->score);
        else snprintf(before, sizeof before, "%zu ", i + 1);
        fprintf(svg->stream,
                "<rect x=\"%.1f\" y=\"%.1f\" width=\"11\" height=\"11\" fill=\"%s\"/>\n", x + 10,
                y - 10, color_of(is_semantic ? (size_t)item->class_id : i));
        write_text(svg, x + 27, y, before, item->label, after);
    }
    fputs("</g>\n", svg->stream);
}

static void write_background(const picture *svg) {
    static const char *const types[IMG_VIDEO] = {
        [IMG_JPEG] = "jpeg", [IMG_PNG] = "png", [IMG_WEBP] = "webp", [IMG_BMP] = "bmp"};
    const cli_bytes *file = &svg->run->background;
    if (!file->data) {
        fprintf(svg->stream, "<rect width=\"%d\" height=\"%d\" fill=\"#e5e7eb\"/>\n", svg->width,
                svg->height);
        return;
    }
    fprintf(
        svg->stream,
        "<image data-source-image=\"true\" width=\"%d\" height=\"%d\" href=\"data:image/%s;base64,",
        svg->width, svg->height, types[img_identify(file->data, file->size)]);
    img_write_base64(svg->stream, file->data, file->size);
    fputs("\"/>\n", svg->stream);
}

static void write_results(const picture *svg) {
    const tn_vision_task task = svg->summary->task;
    if (task == TN_VISION_SEMANTIC) write_class_map(svg);
    if (task == TN_VISION_SEMANTIC || task == TN_VISION_CLASSIFY) return;
    const size_t most = task == TN_VISION_POSE ? MOST_POSES : MOST_OBJECTS;
    const size_t count = svg->summary->item_count < most ? svg->summary->item_count : most;
    for (size_t i = 0; task == TN_VISION_SEGMENT && i < count; i++)
        write_mask(svg, tn_vision_results_item(svg->run->results, i), i);
    for (size_t i = 0; i < count; i++)
        write_object(svg, tn_vision_results_item(svg->run->results, i), i);
}

static void write_picture(const picture *svg) {
    const tn_vision_task task = svg->summary->task;
    const int32_t width = svg->width > 360 ? svg->width : 360;
    const int32_t height = svg->height + HEADER > 260 ? svg->height + HEADER : 260;
    fprintf(svg->stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d "
            "%d\" "
            "font-family=\"DejaVu Sans, Verdana, sans-serif\" font-size=\"13\">\n"
            "<rect width=\"%d\" height=\"%d\" fill=\"#111827\"/>\n"
            "<text x=\"14\" y=\"28\" font-size=\"20\" fill=\"#ffffff\">YoloVision %s</text>\n"
            "<text x=\"14\" y=\"52\" fill=\"#d1d5db\">family=%s results=%zu</text>\n"
            "<svg y=\"%d\" width=\"%d\" height=\"%d\">\n",
            width, height, width, height, width, height, cli_task_name(task),
            yolo_describe_profile(svg->run).short_family, svg->summary->item_count, HEADER,
            svg->width, svg->height);
    write_background(svg);
    write_results(svg);
    fprintf(svg->stream, "</svg>\n<g transform=\"translate(0 %d)\">\n", HEADER);
    if (task == TN_VISION_DETECT) write_legend(svg, "Detections", 12, width);
    if (task == TN_VISION_CLASSIFY) write_legend(svg, "Top predictions", 5, width);
    if (task == TN_VISION_SEMANTIC) write_legend(svg, "Semantic classes", 8, width);
    fputs("</g>\n</svg>\n", svg->stream);
}

tn_status yolo_write_svg(const yolo_run *run, const char *path) {
    cli_output output;
    CLI_TRY(cli_output_begin(&output, path));
    const bool has_photo = run->background.data != NULL;
    const picture svg = {output.stream, run, tn_vision_results_summary(run->results),
                         has_photo ? run->image.width : run->geometry.input_width,
                         has_photo ? run->image.height : run->geometry.input_height};
    write_picture(&svg);
    return cli_output_end(&output, TN_OK);
}
