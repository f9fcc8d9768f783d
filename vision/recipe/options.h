// The settings of a recipe: each is kept as text, with its origin, and parsed into a field.
#ifndef TNV_RECIPE_OPTIONS_H
#define TNV_RECIPE_OPTIONS_H

#include "support.h"

// Each enumeration follows its list of words in options.c.
enum {
    TNV_FAMILY_CUSTOM,
    TNV_FAMILY_V5,
    TNV_FAMILY_V6,
    TNV_FAMILY_V7,
    TNV_FAMILY_V8,
    TNV_FAMILY_V9,
    TNV_FAMILY_V10,
    TNV_FAMILY_V11,
    TNV_FAMILY_V12,
    TNV_FAMILY_V26,
    TNV_FAMILY_YOLOX,
    TNV_FAMILY_RTDETR,
};
enum { TNV_LETTERBOX, TNV_STRETCH, TNV_CENTER_CROP };
enum {
    TNV_LAYOUT_AUTO,
    TNV_CHANNELS_FIRST,
    TNV_BOXES_FIRST,
    TNV_END_TO_END,
    TNV_ANCHOR_BASED,
    TNV_LAYOUT_SEMANTIC,
};
enum { TNV_AUTO, TNV_YES, TNV_NO };
enum { TNV_NMS_BY_CLASS, TNV_NMS_AGNOSTIC, TNV_NMS_NONE };
enum { TNV_SCORES_RAW, TNV_SCORES_LOGITS, TNV_SCORES_PROBABILITIES };

enum { TNV_OPTION_COUNT = 41 };

typedef struct tnv_options {
    int32_t task, family, batch, class_count;
    tn_shape input_shape;

    int32_t resize, aligns_top_left, shorter_side, is_channels_last, is_bgr, normalize;
    float scale, mean[3], deviation[3];
    int32_t tile;
    float overlap;

    int32_t layout, has_objectness, boxes_are_corners, boxes_are_fractions, background_class;
    float confidence, iou_threshold;
    int32_t top_k, nms_mode, score_mode;
    int32_t coefficient_count, crops_masks, keeps_mask_grids;
    float mask_threshold;
    int32_t keypoint_count, keypoint_stride, extras_start, extras_layout, angles_are_degrees;
    int32_t strict, uses_gpu;

    char *text[TNV_OPTION_COUNT]; // null until set
    tn_vision_origin origin[TNV_OPTION_COUNT];
} tnv_options;

// Sets an option unless it has a value already, so the most trusted source must speak first.
tn_status tnv_suggest(tnv_options *options, const char *name, const char *value,
                      tn_vision_origin origin);
tn_status tnv_suggest_integer(tnv_options *options, const char *name, int64_t value,
                              tn_vision_origin origin);
// The same for a list that ends with a null name.
tn_status tnv_suggest_all(tnv_options *options, const tn_vision_option *list,
                          tn_vision_origin origin);

// Null if the option has no value. `origin` may be null.
const char *tnv_option_text(const tnv_options *options, const char *name, tn_vision_origin *origin);

static inline bool tnv_is_set(const tnv_options *options, const char *name) {
    return tnv_option_text(options, name, NULL) != NULL;
}

void tnv_options_release(tnv_options *options);

#endif
