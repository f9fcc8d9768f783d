// One image's results as text, JSON, COCO results and YOLO labels. All are thread-safe.
#ifndef TENON_CLI_VISION_FORMATS_H
#define TENON_CLI_VISION_FORMATS_H

#include "json.h"
#include "tenon/vision.h"

// `frame` is -1 for an image that is no frame of a video.
json_t *cli_results_json(const char *image, int64_t frame, double read_ms,
                         const tn_vision_results *results);
void cli_print_results(FILE *stream, const char *image, int64_t frame,
                       const tn_vision_results *results);

// The lines of Ultralytics' label files, with coordinates from 0 to 1.
tn_status cli_print_yolo_labels(FILE *stream, const tn_vision_results *results, bool with_scores);

// The ids in a COCO annotation file, by file name and by class name. All zero if there is none.
typedef struct cli_coco_ids {
    json_t *images, *categories;
} cli_coco_ids;

tn_status cli_coco_ids_load(const char *path, cli_coco_ids *ids);
void cli_coco_ids_release(cli_coco_ids *ids);

// Each result as an object, with ",\n" between them. Without ids from a file, the image's is
// `usual_id` and a category's is its class number.
tn_status cli_print_coco_results(FILE *stream, const cli_coco_ids *ids, const char *file_name,
                                 int64_t usual_id, const tn_vision_results *results);

// Rounded to a hundredth of a pixel.
json_t *cli_json_pixels(const float *values, size_t count);
json_t *cli_json_rounded(double value, int decimals);

typedef struct cli_number_text {
    char text[64];
} cli_number_text;

// With the fewest digits that give the float back, as .NET writes it.
cli_number_text cli_show_float(float value);
json_t *cli_json_float(float value);

#endif
