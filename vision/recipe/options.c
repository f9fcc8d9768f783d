#include "recipe/options.h"

#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "recipe/words.h"

static const tnv_word tasks[] = {{"det", "detect detection"},
                                 {"cls", "classify classification"},
                                 {"seg", "segment segmentation"},
                                 {"sem", "semantic semantic-segmentation"},
                                 {"pose", "keypoint keypoints"},
                                 {"obb", "oriented-bbox oriented-bounding-box"},
                                 {0}};
static const tnv_word families[] = {{"custom", ""},
                                    {"v5", "5 yolov5 yolo5"},
                                    {"v6", "6 yolov6 yolo6"},
                                    {"v7", "7 yolov7 yolo7"},
                                    {"v8", "8 yolov8 yolo8"},
                                    {"v9", "9 yolov9 yolo9"},
                                    {"v10", "10 yolov10 yolo10"},
                                    {"v11", "11 yolov11 yolo11"},
                                    {"v12", "12 yolov12 yolo12"},
                                    {"v26", "26 yolov26 yolo26"},
                                    {"yolox", "x"},
                                    {"rtdetr", ""},
                                    {0}};
static const tnv_word resizes[] = {
    {"letterbox", ""}, {"stretch", ""}, {"shorter-side-center-crop", "center-crop"}, {0}};
static const tnv_word alignments[] = {{"center", "centered"}, {"top-left", ""}, {0}};
static const tnv_word tensor_layouts[] = {
    {"NCHW", "channels-first"}, {"NHWC", "channels-last"}, {0}};
static const tnv_word color_orders[] = {{"RGB", ""}, {"BGR", ""}, {0}};
static const tnv_word booleans[] = {{"false", "no off 0"}, {"true", "yes on 1"}, {0}};
static const tnv_word maybes[] = {{"auto", ""}, {"true", "yes on 1"}, {"false", "no off 0"}, {0}};
static const tnv_word layouts[] = {{"auto", ""},
                                   {"channels-first", "chw bcn anchor-free"},
                                   {"boxes-first", "nhwc bnc"},
                                   {"end2end", "end-to-end end-to-end-nms nms"},
                                   {"anchor-based", ""},
                                   {"semantic", "semantic-map"},
                                   {0}};
static const tnv_word box_formats[] = {{"cxcywh", "xywh"}, {"xyxy", ""}, {0}};
static const tnv_word box_units[] = {
    {"pixels", "model-input input-pixels"}, {"normalized", "normalised"}, {0}};
static const tnv_word nms_modes[] = {{"class-aware", "aware auto"},
                                     {"class-agnostic", "agnostic global"},
                                     {"none", "off disable disabled"},
                                     {0}};
static const tnv_word score_modes[] = {
    {"raw", ""}, {"logits", "logit softmax"}, {"probabilities", "probability prob"}, {0}};
static const tnv_word angle_units[] = {{"radians", "radian"}, {"degrees", "degree"}, {0}};

typedef enum option_kind { TEXT, WORD, INTEGER, NUMBER, TRIPLE, SHAPE } option_kind;

typedef struct option_row {
    const char *name;
    option_kind kind;
    size_t offset;
    const tnv_word *words;
    double low, high;
} option_row;

#define FIELD(field) .offset = offsetof(tnv_options, field)
#define TINY 1e-37
#define HUGE_NUMBER 3e38
#define MANY 16777216

static const option_row rows[] = {
    {"task", WORD, FIELD(task), .words = tasks},
    {"family", WORD, FIELD(family), .words = families},
    {"class-names", .kind = TEXT},
    {"class-count", INTEGER, FIELD(class_count), .low = 1, .high = MANY},
    {"input-name", .kind = TEXT},
    {"input-shape", SHAPE, FIELD(input_shape)},
    {"tensor-layout", WORD, FIELD(is_channels_last), .words = tensor_layouts},
    {"batch", INTEGER, FIELD(batch), .low = 1, .high = 4096},
    {"resize", WORD, FIELD(resize), .words = resizes},
    {"letterbox-alignment", WORD, FIELD(aligns_top_left), .words = alignments},
    {"resize-shorter-side", INTEGER, FIELD(shorter_side), .low = 1, .high = 65536},
    {"color-order", WORD, FIELD(is_bgr), .words = color_orders},
    {"normalize", WORD, FIELD(normalize), .words = booleans},
    {"scale", NUMBER, FIELD(scale), .low = TINY, .high = HUGE_NUMBER},
    {"mean", TRIPLE, FIELD(mean), .low = -HUGE_NUMBER, .high = HUGE_NUMBER},
    {"std", TRIPLE, FIELD(deviation), .low = TINY, .high = HUGE_NUMBER},
    {"tile", INTEGER, FIELD(tile), .low = 16, .high = 65536},
    {"overlap", NUMBER, FIELD(overlap), .low = 0, .high = 0.9},
    {"output-name", .kind = TEXT},
    {"output-role-map", .kind = TEXT},
    {"layout", WORD, FIELD(layout), .words = layouts},
    {"has-objectness", WORD, FIELD(has_objectness), .words = maybes},
    {"box-format", WORD, FIELD(boxes_are_corners), .words = box_formats},
    {"box-units", WORD, FIELD(boxes_are_fractions), .words = box_units},
    {"background-class", INTEGER, FIELD(background_class), .low = -1, .high = MANY},
    {"confidence", NUMBER, FIELD(confidence), .low = 0, .high = 1},
    {"iou-threshold", NUMBER, FIELD(iou_threshold), .low = 0, .high = 1},
    {"nms-mode", WORD, FIELD(nms_mode), .words = nms_modes},
    {"top-k", INTEGER, FIELD(top_k), .low = 1, .high = INT32_MAX},
    {"classification-score-mode", WORD, FIELD(score_mode), .words = score_modes},
    {"mask-coefficient-count", INTEGER, FIELD(coefficient_count), .low = 1, .high = 65536},
    {"mask-threshold", NUMBER, FIELD(mask_threshold), .low = 0, .high = 1},
    {"mask-crop-to-box", WORD, FIELD(crops_masks), .words = booleans},
    {"keep-mask-grids", WORD, FIELD(keeps_mask_grids), .words = booleans},
    {"keypoint-count", INTEGER, FIELD(keypoint_count), .low = 1, .high = 65536},
    {"keypoint-stride", INTEGER, FIELD(keypoint_stride), .low = 2, .high = 1024},
    {"aux-channel-start", INTEGER, FIELD(extras_start), .low = 5, .high = MANY},
    {"aux-layout", WORD, FIELD(extras_layout), .words = layouts},
    {"angle-unit", WORD, FIELD(angles_are_degrees), .words = angle_units},
    {"strict", WORD, FIELD(strict), .words = booleans},
    {"gpu-processing", WORD, FIELD(uses_gpu), .words = maybes},
};
_Static_assert(TNV_COUNT_OF(rows) == TNV_OPTION_COUNT, "one slot of text for each option");

const char *tn_vision_option_name(size_t index) {
    return index < TNV_COUNT_OF(rows) ? rows[index].name : NULL;
}

static const option_row *find_row(const char *name) {
    for (size_t i = 0; i < TNV_COUNT_OF(rows); i++)
        if (strcmp(rows[i].name, name) == 0) return &rows[i];
    return NULL;
}

// Reads `length` bytes as a number with a decimal point, whatever the program's locale.
static bool parse_number(const option_row *row, const char *text, size_t length, double *number) {
    char copy[64];
    while (length > 0 && text[length - 1] == ' ') length--;
    if (length == 0 || length >= sizeof copy) return false;
    if (strspn(text, " +-.0123456789eE") < length) return false;
    memcpy(copy, text, length);
    copy[length] = '\0';
    char *end = strchr(copy, '.');
    if (end) *end = localeconv()->decimal_point[0];
    *number = strtod(copy, &end);
    if (*end != '\0' || !(*number >= row->low && *number <= row->high)) return false;
    if (row->kind == INTEGER) return *number == floor(*number);
    *number = strtof(copy, NULL); // rounded once, not twice
    return true;
}

// One number stands for all three channels.
static bool parse_triple(const option_row *row, const char *text, float *values) {
    const bool is_single = text[strcspn(text, ",;")] == '\0';
    for (int i = 0; i < 3; i++) {
        const size_t length = strcspn(text, ",;");
        double number = 0;
        if (!parse_number(row, text, length, &number)) return false;
        values[i] = (float)number;
        if (is_single) continue;
        if ((text[length] == '\0') != (i == 2)) return false;
        text += length + 1;
    }
    return true;
}

static bool parse_shape(const char *text, tn_shape *shape) {
    static const option_row dimension = {.kind = INTEGER, .low = 1, .high = INT32_MAX};
    for (shape->rank = 0; shape->rank < TN_MAX_RANK;) {
        const size_t length = strcspn(text, "xX,;");
        double number = 0;
        if (!parse_number(&dimension, text, length, &number)) return false;
        shape->dims[shape->rank++] = (int64_t)number;
        if (text[length] == '\0') return true;
        text += length + 1;
    }
    return false;
}

static tn_status refuse(const option_row *row, const char *value) {
    char wanted[256] = "a shape such as 1x3x640x640";
    const char *numbers = row->kind == TRIPLE ? "three numbers" : "a number";
    if (row->kind == WORD) tnv_list_words(row->words, wanted, sizeof wanted);
    else if (row->kind == INTEGER)
        (void)snprintf(wanted, sizeof wanted, "a whole number from %.0f to %.0f", row->low,
                       row->high);
    else if (row->high == HUGE_NUMBER)
        (void)snprintf(wanted, sizeof wanted, "%s%s", numbers, row->low > 0 ? " above 0" : "");
    else if (row->kind == NUMBER)
        (void)snprintf(wanted, sizeof wanted, "a number from %g to %g", row->low, row->high);
    return tnv_fail(TN_INVALID_ARGUMENT, "--%s takes %s, not '%s'", row->name, wanted, value);
}

// On success `*value` is the usual spelling.
static tn_status parse(const option_row *row, tnv_options *options, const char **value) {
    void *field = (char *)options + row->offset;
    double number = 0;
    bool valid = true;
    switch (row->kind) {
    case TEXT: break;
    case WORD: {
        const int32_t position = tnv_find_word(row->words, *value, strlen(*value));
        if (position < 0) return refuse(row, *value);
        *(int32_t *)field = position;
        *value = row->words[position].usual;
        break;
    }
    case INTEGER:
        valid = parse_number(row, *value, strlen(*value), &number);
        if (valid) *(int32_t *)field = (int32_t)number;
        break;
    case NUMBER:
        valid = parse_number(row, *value, strlen(*value), &number);
        if (valid) *(float *)field = (float)number;
        break;
    case TRIPLE: valid = parse_triple(row, *value, field); break;
    case SHAPE: valid = parse_shape(*value, field); break;
    }
    return valid ? TN_OK : refuse(row, *value);
}

tn_status tn_vision_check_option(const char *name, const char *value, const char **canonical) {
    if (!name || !value) return tnv_null_argument();
    const option_row *row = find_row(name);
    if (!row) return tnv_fail(TN_INVALID_ARGUMENT, "there is no vision option named '%s'", name);
    tnv_options scratch = {0};
    TNV_TRY(parse(row, &scratch, &value));
    if (canonical) *canonical = value;
    return TN_OK;
}

tn_status tnv_suggest(tnv_options *options, const char *name, const char *value,
                      tn_vision_origin origin) {
    TNV_TRY(tn_vision_check_option(name, value, NULL));
    const option_row *row = find_row(name);
    const ptrdiff_t index = row - rows;
    if (options->text[index]) return TN_OK;
    TNV_TRY(parse(row, options, &value));
    if (row->kind == WORD && strcmp(value, "auto") == 0) return TN_OK; // leaves the choice open
    const size_t size = strlen(value) + 1;
    options->text[index] = malloc(size);
    if (!options->text[index]) return tnv_out_of_memory();
    memcpy(options->text[index], value, size);
    options->origin[index] = origin;
    return TN_OK;
}

tn_status tnv_suggest_integer(tnv_options *options, const char *name, int64_t value,
                              tn_vision_origin origin) {
    char text[24];
    (void)snprintf(text, sizeof text, "%" PRId64, value);
    return tnv_suggest(options, name, text, origin);
}

tn_status tnv_suggest_all(tnv_options *options, const tn_vision_option *list,
                          tn_vision_origin origin) {
    for (; list->name; list++) TNV_TRY(tnv_suggest(options, list->name, list->value, origin));
    return TN_OK;
}

const char *tnv_option_text(const tnv_options *options, const char *name,
                            tn_vision_origin *origin) {
    const option_row *row = find_row(name);
    if (!row) return NULL;
    if (origin) *origin = options->origin[row - rows];
    return options->text[row - rows];
}

void tnv_options_release(tnv_options *options) {
    for (size_t i = 0; i < TNV_OPTION_COUNT; i++) free(options->text[i]);
}
