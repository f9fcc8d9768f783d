// One run of `tenon yolovision`: its options, and what each stage leaves for the reports.
#ifndef TENON_CLI_YOLOVISION_RUN_H
#define TENON_CLI_YOLOVISION_RUN_H

#include "files.h"
#include "images/image.h"
#include "recipe/recipe.h"
#include "vision/artifacts.h"
#include "vision/contract.h"
#include "vision/digest.h"

// A value for the only input, and a map with one for each of several. Null where not given.
typedef struct yolo_input_option {
    const char *one, *map;
} yolo_input_option;

typedef struct yolo_options {
    cli_model_options model;
    cli_recipe_options recipe;
    cli_contract_options contract;
    yolo_input_option least, usual, most, floats, bytes, pattern;
    const char *shapes;
    bool only_preprocesses;
} yolo_options;

typedef enum yolo_source { YOLO_FLOATS, YOLO_BYTES, YOLO_PATTERN, YOLO_IMAGE } yolo_source;

typedef struct yolo_input {
    char *name;                         // null for the only input, until the model names it
    tn_shape shape, least, usual, most; // of rank 0 where not given
    yolo_source source;
    char *origin; // the file or the pattern; for an image, null
    cli_tensor tensor;
} yolo_input;

typedef struct yolo_run {
    const yolo_options *options;
    int line;
    tn_vision_task task;
    cli_recipe recipe;
    cli_references references;
    bool boxes_are_fractions;

    img_image image;
    cli_bytes background;
    yolo_input *inputs; // in the model's order, once it is open
    size_t input_count;
    char *tensor_path; // where the image's tensor is written, or null

    tn_engine *engine;
    cli_tensor *outputs; // float32
    size_t output_count, primary, scratch_size;
    double elapsed_ms;

    tn_vision *model; // detached
    tn_vision_results *results;
    cli_mask_transform geometry; // of the image, if there is one
    cli_mask_transform masks;    // the same, applied only on request
} yolo_run;

tn_status yolo_execute(const yolo_options *options);

// inputs.c: the options of either mode become `inputs`.
tn_status yolo_plan_inputs(yolo_run *run);
// Puts them in the model's order, with their names and shapes.
tn_status yolo_match_inputs(yolo_run *run);
// The shape of an image for the task, when nothing else tells.
tn_shape yolo_usual_shape(const yolo_run *run);

// tensors.c: fills the float32 tensor of an input that is no image.
tn_status yolo_fill_tensor(yolo_input *input);

// settings.c: what the reports say of the options.
typedef struct yolo_profile {
    const char *task, *family, *short_family, *layout, *nms_mode, *score_mode;
    bool applies_nms;
} yolo_profile;

typedef struct yolo_preprocessing {
    const char *mode, *layout, *color, *alignment;
    bool is_letterbox, is_crop, normalizes;
    int32_t shorter_side, fill; // the side is 0 unless it crops
    float scale_x, scale_y, value_scale, mean[3], deviation[3];
    cli_digest contract;
} yolo_preprocessing;

yolo_profile yolo_describe_profile(const yolo_run *run);
yolo_preprocessing yolo_describe_preprocessing(const yolo_run *run);

// console.c
void yolo_print_preprocessing(const yolo_run *run);
void yolo_print_run(const yolo_run *run);

// report.c and svg.c
tn_status yolo_write_report(const yolo_run *run, const char *path);
tn_status yolo_write_svg(const yolo_run *run, const char *path);

#endif
