// The options in YoloVision's own words.
#include <math.h>
#include <string.h>
#include <strings.h>

#include "memory.h"
#include "vision/formats.h"
#include "yolovision/run.h"

static const char *or_else(const char *text, const char *usual) {
    return text ? text : usual;
}

static const char *setting(const yolo_run *run, const char *name, const char *usual) {
    return or_else(cli_recipe_find(&run->recipe, name), usual);
}

static const char *translate(const char *word, const char *words, const char *const *translations) {
    return translations[cli_find_choice(words, word)];
}

static const char *layout_name(const yolo_run *run) {
    static const char *const names[] = {"Auto",        "ChannelsFirst", "BoxesFirst",
                                        "EndToEndNms", "AnchorBased",   "SemanticMap"};
    const char *typed = run->options->recipe.layout, *layout = setting(run, "layout", "auto");
    if (strcmp(layout, "channels-first") == 0 && strncasecmp(typed, "anchor", 6) == 0)
        return "AnchorFree";
    return translate(layout, "auto|channels-first|boxes-first|end2end|anchor-based|semantic",
                     names);
}

yolo_profile yolo_describe_profile(const yolo_run *run) {
    static const char *const tasks[] = {"Detection",    "Classification",
                                        "Segmentation", "SemanticSegmentation",
                                        "Pose",         "OrientedBoundingBox"};
    static const char family_words[] = "custom|v5|v6|v7|v8|v9|v10|v11|v12|v26|yolox|rtdetr";
    static const char *const families[] = {"Custom",  "YoloV5",  "YoloV6",  "YoloV7",
                                           "YoloV8",  "YoloV9",  "YoloV10", "YoloV11",
                                           "YoloV12", "YoloV26", "YoloX",   "RtDetr"};
    static const char *const short_families[] = {"custom",  "yolov5",  "yolov6",  "yolov7",
                                                 "yolov8",  "yolov9",  "yolov10", "yolov11",
                                                 "yolov12", "yolov26", "yolox",   "rtdetr"};
    static const char *const nms_modes[] = {"ClassAware", "ClassAgnostic", "None"};
    static const char *const score_modes[] = {"Raw", "Logits", "Probabilities"};
    const char *family = setting(run, "family", "custom");
    const char *layout = or_else(tn_vision_get_setting(run->model, "layout", NULL), "");
    const bool has_nms = run->task != TN_VISION_CLASSIFY && run->task != TN_VISION_SEMANTIC &&
                         strcmp(layout, "end2end") != 0;
    const char *nms_mode = has_nms ? tn_vision_get_setting(run->model, "nms-mode", NULL) : "none";
    return (yolo_profile){
        .task = tasks[run->task],
        .family = translate(family, family_words, families),
        .short_family = translate(family, family_words, short_families),
        .layout = layout_name(run),
        .nms_mode = translate(nms_mode, "class-aware|class-agnostic|none", nms_modes),
        .score_mode = translate(setting(run, "classification-score-mode", "raw"),
                                "raw|logits|probabilities", score_modes),
        .applies_nms = strcmp(nms_mode, "none") != 0,
    };
}

// The recipe has checked the text: three numbers, or one for all.
static void read_triple(const char *text, float *values) {
    for (int i = 0; i < 3; i++) {
        values[i] = strtof(text, NULL);
        const char *joint = strpbrk(text, ",;");
        if (joint) text = joint + 1;
    }
}

static cli_digest hash_contract(const yolo_run *run, const yolo_preprocessing *done,
                                int32_t shorter_side) {
    const cli_recipe_options *typed = &run->options->recipe;
    const char *usual_mode =
        run->task == TN_VISION_CLASSIFY ? "shorter-side-center-crop" : "letterbox";
    const float *mean = done->mean, *deviation = done->deviation;
    char *text = cli_format(
        "tensorLayout=%s;colorOrder=%s;resizeMode=%s;scale=%s;normalize=%s;mean=%s,%s,%s;std=%s,%s,"
        "%s;"
        "preserveAspectRatio=%s;letterboxAlignment=%s;resizeShorterSide=%d;interpolation=bilinear-"
        "half-pixel",
        or_else(typed->tensor_layout, done->layout), or_else(typed->color_order, done->color),
        or_else(typed->resize, usual_mode), cli_show_float(done->value_scale).text,
        done->normalizes ? "true" : "false", cli_show_float(mean[0]).text,
        cli_show_float(mean[1]).text, cli_show_float(mean[2]).text,
        cli_show_float(deviation[0]).text, cli_show_float(deviation[1]).text,
        cli_show_float(deviation[2]).text, typed->stretch ? "false" : "true",
        or_else(typed->alignment, done->alignment), shorter_side);
    const cli_digest digest = cli_digest_bytes(text, strlen(text));
    free(text);
    return digest;
}

yolo_preprocessing yolo_describe_preprocessing(const yolo_run *run) {
    const cli_mask_transform *geometry = &run->geometry;
    const bool is_yolox = strcmp(setting(run, "family", ""), "yolox") == 0;
    yolo_preprocessing done = {
        .mode = tn_vision_get_setting(run->model, "resize", NULL),
        .layout = tn_vision_get_setting(run->model, "tensor-layout", NULL),
        .color = tn_vision_get_setting(run->model, "color-order", NULL),
        .alignment = setting(run, "letterbox-alignment", is_yolox ? "top-left" : "center"),
        .normalizes = strcmp(tn_vision_get_setting(run->model, "normalize", NULL), "true") == 0,
        .value_scale = strtof(setting(run, "scale", is_yolox ? "1" : "0.003921569"), NULL),
    };
    done.is_letterbox = strcmp(done.mode, "letterbox") == 0;
    done.is_crop = strcmp(done.mode, "shorter-side-center-crop") == 0;
    read_triple(setting(run, "mean", "0"), done.mean);
    read_triple(setting(run, "std", "1"), done.deviation);

    const int32_t width = geometry->input_width, height = geometry->input_height;
    const char *side = setting(run, "resize-shorter-side", NULL);
    const int32_t shorter_side = side             ? (int32_t)strtod(side, NULL)
                                 : width < height ? width
                                                  : height;
    done.shorter_side = done.is_crop ? shorter_side : 0;
    done.fill = done.is_crop ? 0 : 114;
    done.scale_x = (float)(done.is_letterbox ? width : geometry->placement.resized_width) /
                   (float)geometry->source_width;
    done.scale_y = (float)(done.is_letterbox ? height : geometry->placement.resized_height) /
                   (float)geometry->source_height;
    if (done.is_letterbox) done.scale_x = done.scale_y = fminf(done.scale_x, done.scale_y);
    done.contract = hash_contract(run, &done, shorter_side);
    return done;
}
