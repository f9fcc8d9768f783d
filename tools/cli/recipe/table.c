#include "recipe/recipe.h"

// A row whose name is one of the library's passes its value on as it is.
#define TEXT(name, field, value, ...)                                                              \
    { name, CLI_TEXT, offsetof(cli_recipe_options, field), value, .help = __VA_ARGS__ }
#define FLAG(name, field, ...)                                                                     \
    { name, CLI_FLAG, offsetof(cli_recipe_options, field), .help = __VA_ARGS__ }

const cli_option cli_recipe_table[] = {
    TEXT("task", task, "TASK", "det, cls, seg, sem, pose or obb"),
    TEXT("family", family, "FAMILY", "v5 to v12, v26, yolox, rtdetr or custom"),
    TEXT("labels", labels, "FILE", "Class names, one on each line", .is_input = true),
    TEXT("class-count", class_count, "N", "How many classes; wins over the labels"),
    TEXT("input-name", input_name, "NAME", "The input to feed"),
    TEXT("input-shape", input_shape, "SHAPE", "The input's shape, as 1x3x640x640"),
    TEXT("output-name", output_name, "NAME", "The output to decode (default: the first)"),

    TEXT("resize", resize, "MODE", "letterbox, stretch or center-crop (the default for cls)"),
    FLAG("stretch", stretch, "Stretch instead of letterboxing"),
    TEXT("letterbox-alignment", alignment, "PLACE", "center, or top-left (the default for YOLOX)"),
    TEXT("resize-shorter-side", shorter_side, "N", "The shorter side before a centre crop"),
    TEXT("tensor-layout", tensor_layout, "LAYOUT", "NCHW or NHWC"),
    TEXT("color-order", color_order, "ORDER", "RGB, or BGR (the default for YOLOX)"),
    FLAG("normalize", normalize, "A byte v becomes (v * scale - mean) / std"),
    FLAG("no-normalize", no_normalize, "Feed 0 to 255 (the default for YOLOX)"),
    TEXT("scale", scale, "X", "Default 1/255"),
    TEXT("mean", mean, "A,B,C", "In the tensor's channel order (default 0,0,0)"),
    TEXT("std", deviation, "A,B,C", "In the tensor's channel order (default 1,1,1)"),

    TEXT("confidence", confidence, "X", "The least score to report (default 0.25; none for cls)"),
    TEXT("iou-threshold", iou_threshold, "X", "Suppress a box that overlaps a better one by more"),
    TEXT("top-k", top_k, "N", "The most results for one image"),
    TEXT("nms-mode", nms_mode, "MODE", "class-aware, class-agnostic or none"),
    FLAG("no-nms", no_nms, "Suppress no box"),
    TEXT("layout", layout, "LAYOUT", "Of the boxes: auto, channels-first, boxes-first or end2end"),
    TEXT("has-objectness", has_objectness, "BOOL", "Whether a box's fifth value is an objectness"),
    TEXT("box-units", box_units, "UNIT", "pixels (of the input) or normalized",
         .aliases = "mask-coordinate-space"),
    TEXT("classification-score-mode", score_mode, "MODE",
         "raw, logits (apply softmax) or probabilities (check that they are)"),
    TEXT("mask-coefficient-count", coefficient_count, "N", "Mask coefficients for each box",
         .aliases = "mask-coefficients"),
    TEXT("mask-threshold", mask_threshold, "X", "The least probability in a mask (default 0.5)"),
    TEXT("mask-crop-to-box", crops_masks, "BOOL", "Clear a mask outside its box (default true)"),
    TEXT("keypoint-count", keypoint_count, "N", "Keypoints for each box",
         .aliases = "pose-keypoint-count"),
    TEXT("keypoint-stride", keypoint_stride, "N", "Values for each keypoint (default 3)"),
    TEXT("aux-channel-start", extras_start, "N",
         "The first coefficient, keypoint or angle channel"),
    TEXT("aux-layout", extras_layout, "LAYOUT", "Of an output of keypoints or angles"),
    FLAG("angle-radians", radians, "The model's angles are radians (the default)",
         .aliases = "obb-angle-radians"),
    FLAG("angle-degrees", degrees, "They are degrees", .aliases = "obb-angle-degrees"),
    TEXT("angle-in-degrees", in_degrees, "BOOL", "The same, as a value"),

    TEXT("output-role-map", role_map, "MAP", "What each output holds, as TENSOR:ROLE,TENSOR:ROLE"),
    TEXT("mask-prototypes-output", role_outputs[0], "NAME", "The output of mask prototypes",
         .aliases = "prototype-output|prototypes-output"),
    TEXT("pose-keypoints-output", role_outputs[1], "NAME", "The output of keypoints",
         .aliases = "keypoint-output|keypoints-output"),
    TEXT("obb-angle-output", role_outputs[2], "NAME", "The output of angles",
         .aliases = "angle-output|angles-output"),
    TEXT("semantic-output", role_outputs[3], "NAME", "The semantic map",
         .aliases = "semantic-map-output"),
    TEXT("classification-output", role_outputs[4], "NAME", "The output of class scores",
         .aliases = "class-output|logits-output"),
    TEXT("detection-output", role_outputs[5], "NAME", "The output of boxes",
         .aliases = "box-output|boxes-output"),
    TEXT("mask-coefficients-output", role_outputs[6], "NAME", "The output of mask coefficients",
         .aliases = "coefficients-output"),
    {0},
};

const cli_option cli_recipe_extension_table[] = {
    TEXT("tile", tile, "N", "Run a large image as tiles of N by N pixels"),
    TEXT("overlap", overlap, "F", "The share of a tile that the next also covers (default 0.2)"),
    TEXT("batch", batch, "N", "Images or tiles in one inference, if the model's batch is dynamic"),
    TEXT("box-format", box_format, "FORMAT", "cxcywh or xyxy"),
    TEXT("background-class", background_class, "N", "A class never to report, or -1"),
    TEXT("gpu-processing", gpu_processing, "BOOL",
         "Resize and filter on the GPU (default auto: wherever that is possible)"),
    {0},
};
