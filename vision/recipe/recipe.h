// How to feed a model and read its outputs. A recipe is worked out once, in the order of the
// functions below: the caller's options, the metadata, the input, then the outputs.
#ifndef TNV_RECIPE_RECIPE_H
#define TNV_RECIPE_RECIPE_H

#include "portable/pixels.h"
#include "portable/rows.h"
#include "recipe/labels.h"
#include "recipe/options.h"

typedef enum tnv_role {
    TNV_ROLE_PROTOTYPES,
    TNV_ROLE_KEYPOINTS,
    TNV_ROLE_ANGLES,
    TNV_ROLE_SEMANTIC,
    TNV_ROLE_CLASSES,
    TNV_ROLE_BOXES,
    TNV_ROLE_COEFFICIENTS,
    TNV_ROLE_SCORES,
} tnv_role;

typedef struct tnv_recipe {
    tnv_options options;
    tnv_labels labels;
    tn_vision_info info;
    int32_t exported_width, exported_height; // from the metadata; 0 if it has none
    int32_t most_batch; // that the model is right for, whatever it accepts; 0 if there is no bound
    bool is_ultralytics;

    bool has_dynamic_batch;
    tnv_target target;        // `data` is unbound
    uint32_t values[3 * 256]; // what `target.values` points to

    TNV_LIST(tnv_role) roles; // one for each output
    tnv_filter filter;        // the four tasks with boxes
    tnv_map map;              // the semantic map, a classifier's one pixel, or the mask prototypes
    int32_t grid_strides;     // YOLOX: how many of the strides 8, 16, 32 and 64 it has; else 0
} tnv_recipe;

// What a model accepts: -1 in `fixed` is a free dimension, and in `usual` one with no preference.
typedef struct tnv_model_input {
    tn_dtype dtype;
    tn_layout layout;
    tn_shape fixed, usual;
} tnv_model_input;

// The outputs at the recipe's input shape. Their data is not read.
typedef struct tnv_model_outputs {
    const tn_host_tensor *tensors;
    const tn_layout *layouts; // null: all linear
    size_t count;
} tnv_model_outputs;

tn_status tnv_recipe_take_options(tnv_recipe *recipe, const tn_vision_option *options,
                                  size_t count);
tn_status tnv_recipe_take_metadata(tnv_recipe *recipe, const tn_plan *plan);
tn_status tnv_recipe_take_input(tnv_recipe *recipe, const tnv_model_input *input);
// Completes the recipe. With no outputs it serves only to preprocess.
tn_status tnv_recipe_take_outputs(tnv_recipe *recipe, const tnv_model_outputs *outputs);

// Accepts one that is all zero, or half made.
void tnv_recipe_release(tnv_recipe *recipe);

const char *tnv_role_name(tnv_role role);

static inline bool tnv_has_boxes(const tnv_recipe *recipe) {
    return recipe->info.task != TN_VISION_CLASSIFY && recipe->info.task != TN_VISION_SEMANTIC;
}

// The bytes of one image of the input.
static inline size_t tnv_image_size(const tnv_target *target) {
    return (size_t)target->width * (size_t)target->height * (size_t)target->channels *
           (size_t)target->element_size;
}

#endif
