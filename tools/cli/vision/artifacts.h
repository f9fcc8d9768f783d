// Class maps and masks as raw files with a manifest, in YoloVision's format.
#ifndef TENON_CLI_VISION_ARTIFACTS_H
#define TENON_CLI_VISION_ARTIFACTS_H

#include "json.h"
#include "tenon/vision.h"

#define CLI_SEMANTIC_MANIFEST "semantic-map-artifacts.manifest.json"
#define CLI_SEMANTIC_SCHEMA "yolovision-semantic-map-artifacts.v1"
#define CLI_MASK_MANIFEST "segmentation-mask-artifacts.manifest.json"
#define CLI_MASK_SCHEMA "yolovision-segmentation-mask-artifacts.v1"

tn_status cli_write_semantic_artifacts(const char *folder, const tn_vision *model,
                                       const tn_vision_results *results);

// `classCount`, `width`, `height`, the dominant class and the histogram.
json_t *cli_class_map_json(const tn_vision *model, const tn_vision_results *results);

// How YoloVision takes a mask to the source image. It enlarges probabilities, where the library's
// own masks enlarge logits.
typedef struct cli_mask_transform {
    bool is_applied; // if not, only `threshold` and the input's size hold
    bool crops, boxes_are_fractions;
    float threshold;
    int32_t input_width, input_height, source_width, source_height;
    tn_placement placement;
} cli_mask_transform;

// A null frame gives a transform that is not applied.
tn_status cli_make_mask_transform(const tn_vision *model, const tn_frame *frame,
                                  cli_mask_transform *out);

// The model must have "keep-mask-grids".
tn_status cli_write_mask_artifacts(const char *folder, const cli_mask_transform *transform,
                                   const tn_vision_results *results);

// One probability for each pixel of the source image. Free `*out`.
tn_status cli_source_mask(const cli_mask_transform *transform, const tn_vision_summary *summary,
                          const tn_vision_item *item, float **out);

size_t cli_count_active(const float *probabilities, size_t count, float threshold);

// x, y on the source image of a point of the model's input, not clipped.
void cli_to_source(const cli_mask_transform *transform, const float *point, float *mapped);

// Boxes as {x, y, width, height}, where x, y is the centre.
json_t *cli_box_json(const float *box);
json_t *cli_source_box_json(const cli_mask_transform *transform, const tn_vision_item *item);

// `coordinateSpace`, `cropToDetection`, `interpolation`, `boundary`, and the scope under
// `scope_key`.
json_t *cli_mask_transform_json(const cli_mask_transform *transform, const char *scope_key);

#endif
