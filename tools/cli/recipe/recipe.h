// The options that describe a vision model, shared by `vision`, `yolovision`, `build` and `serve`,
// and their translation into the library's.
#ifndef TENON_CLI_RECIPE_RECIPE_H
#define TENON_CLI_RECIPE_RECIPE_H

#include "model.h"
#include "tenon/vision.h"

enum { CLI_ROLE_OPTION_COUNT = 7 };

// As typed. Null or false where not given.
typedef struct cli_recipe_options {
    const char *task, *family, *labels, *class_count, *input_name, *input_shape, *output_name;

    const char *resize, *alignment, *shorter_side, *tensor_layout, *color_order;
    const char *scale, *mean, *deviation;
    bool stretch, normalize, no_normalize;

    const char *layout, *has_objectness, *confidence, *iou_threshold, *top_k, *nms_mode,
        *score_mode;
    const char *coefficient_count, *mask_threshold, *crops_masks, *box_units;
    const char *keypoint_count, *keypoint_stride, *extras_start, *extras_layout, *in_degrees;
    const char *role_map, *role_outputs[CLI_ROLE_OPTION_COUNT];
    bool no_nms, radians, degrees;

    // These are not YoloVision's.
    const char *box_format, *background_class, *batch, *tile, *overlap, *gpu_processing;
} cli_recipe_options;

extern const cli_option cli_recipe_table[], cli_recipe_extension_table[];

// The library's options. All zero is an empty list; it owns the values.
typedef struct cli_recipe {
    tn_vision_option *options;
    size_t count;
} cli_recipe;

// Checks every value and reads the labels. Release `recipe` in either case.
tn_status cli_recipe_from_options(const cli_recipe_options *given, cli_recipe *recipe);
void cli_recipe_release(cli_recipe *recipe);

// Adds an option, in its usual spelling, unless the recipe has it or `value` is null.
tn_status cli_recipe_add(cli_recipe *recipe, const char *name, const char *value);

// Null if the recipe lacks it.
const char *cli_recipe_find(const cli_recipe *recipe, const char *name);

// The short name of a task, such as "det".
const char *cli_task_name(tn_vision_task task);

#endif
