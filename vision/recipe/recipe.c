#include "recipe/recipe.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "recipe/steps.h"

static const tn_vision_option yolox_defaults[] = {
    {"letterbox-alignment", "top-left"}, {"color-order", "BGR"}, {"normalize", "false"}, {0}};
static const tn_vision_option rtdetr_defaults[] = {
    {"resize", "stretch"}, {"box-units", "normalized"}, {"nms-mode", "none"}, {0}};
static const tn_vision_option classifier_defaults[] = {
    {"resize", "center-crop"}, {"top-k", "10"}, {"classification-score-mode", "raw"}, {0}};
static const tn_vision_option box_defaults[] = {
    {"confidence", "0.25"}, {"top-k", "300"}, {"nms-mode", "class-aware"}, {0}};
static const tn_vision_option mask_defaults[] = {
    {"mask-threshold", "0.5"}, {"mask-crop-to-box", "true"}, {0}};
static const tn_vision_option input_defaults[] = {
    {"resize", "letterbox"}, {"color-order", "RGB"}, {"normalize", "true"}, {0}};
static const tn_vision_option value_defaults[] = {{"mean", "0,0,0"}, {"std", "1,1,1"}, {0}};

tn_status tnv_recipe_take_options(tnv_recipe *recipe, const tn_vision_option *options,
                                  size_t count) {
    if (count > 0 && !options) return tnv_fail(TN_INVALID_ARGUMENT, "the options are null");
    for (size_t i = 0; i < count; i++)
        TNV_TRY(tnv_suggest(&recipe->options, options[i].name, options[i].value,
                            TN_VISION_FROM_CALLER));
    return TN_OK;
}

tn_status tnv_refuse_output(const tn_host_tensor *output, const char *format, ...) {
    char reason[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    return tnv_fail(TN_UNSUPPORTED, "output '%s' (%s) %s", output->name,
                    tnv_format_shape(&output->shape).text, reason);
}

const char *tnv_class_count_source(const tnv_options *options) {
    tn_vision_origin origin = TN_VISION_FROM_CALLER;
    tnv_option_text(options, "class-count", &origin);
    if (origin == TN_VISION_FROM_METADATA) return "the model's metadata";
    return origin == TN_VISION_FROM_PLAN ? "the plan" : "--labels or --class-count";
}

tn_status tnv_begin_view(const tnv_recipe *recipe, const tnv_model_outputs *outputs, int32_t index,
                         tnv_view *view) {
    const tn_host_tensor *output = &outputs->tensors[index];
    const tn_dtype type = output->dtype;
    if (type != TN_FLOAT32 && type != TN_FLOAT16 && type != TN_BFLOAT16 && type != TN_INT32 &&
        type != TN_INT64 && type != TN_UINT8)
        return tnv_refuse_output(output, "has type %s, which no decoder reads",
                                 tn_dtype_name(type));
    const int64_t count = tn_shape_elements(&output->shape), batch = recipe->info.batch_size;
    if (count <= 0 || count / batch > INT32_MAX)
        return tnv_refuse_output(output, "is empty or too large");
    if (batch > 1 && (output->shape.rank == 0 || output->shape.dims[0] != batch))
        return tnv_refuse_output(output, "does not begin with the batch of %d", (int)batch);
    *view = (tnv_view){.image_stride = count / batch, .type = type, .output = index};
    return TN_OK;
}

static tn_status read_labels(tnv_recipe *recipe) {
    tn_vision_origin origin = TN_VISION_FROM_DEFAULT;
    const char *names = tnv_option_text(&recipe->options, "class-names", &origin);
    if (!names) return TN_OK;
    TNV_TRY(tnv_labels_read(&recipe->labels, names, recipe->options.strict));
    if (recipe->labels.names.count == 0)
        return recipe->options.strict || origin == TN_VISION_FROM_METADATA
                   ? TN_OK
                   : tnv_fail(TN_INVALID_ARGUMENT, "--labels holds no names");
    return tnv_suggest_integer(&recipe->options, "class-count", (int64_t)recipe->labels.names.count,
                               origin);
}

static tn_status plan_outputs(tnv_recipe *recipe, const tnv_model_outputs *outputs) {
    size_t primary = 0;
    TNV_TRY(tnv_find_primary(recipe, outputs, &primary));
    TNV_TRY(tnv_infer_task(recipe, outputs, primary));
    recipe->info.task = recipe->options.task;
    TNV_TRY(tnv_assign_roles(recipe, outputs, primary));
    tnv_role role = recipe->info.task == TN_VISION_CLASSIFY ? TNV_ROLE_CLASSES : TNV_ROLE_SEMANTIC;
    if (tnv_has_boxes(recipe)) role = TNV_ROLE_BOXES;
    int32_t index = tnv_find_role(recipe, role);
    if (index < 0) index = (int32_t)primary; // its name suggested something else
    recipe->roles.items[index] = role;
    if (role == TNV_ROLE_CLASSES) return tnv_plan_classes(recipe, outputs, index);
    if (role == TNV_ROLE_SEMANTIC) return tnv_plan_semantic(recipe, outputs, index);
    return tnv_plan_boxes(recipe, outputs, index);
}

static tn_status suggest_default(tnv_options *options, const char *name, const char *value) {
    return tnv_suggest(options, name, value, TN_VISION_FROM_DEFAULT);
}

static tn_status apply_decoding_defaults(tnv_recipe *recipe) {
    tnv_options *options = &recipe->options;
    if (options->task == TN_VISION_CLASSIFY) {
        if (recipe->is_ultralytics) TNV_TRY(suggest_default(options, "top-k", "5"));
        if (!tnv_is_set(options, "confidence")) options->confidence = -INFINITY;
        return tnv_suggest_all(options, classifier_defaults, TN_VISION_FROM_DEFAULT);
    }
    if (options->task == TN_VISION_SEMANTIC) return TN_OK;
    if (options->task == TN_VISION_SEGMENT)
        TNV_TRY(tnv_suggest_all(options, mask_defaults, TN_VISION_FROM_DEFAULT));
    if (recipe->filter.end_to_end) TNV_TRY(suggest_default(options, "nms-mode", "none"));
    TNV_TRY(tnv_suggest_all(options, box_defaults, TN_VISION_FROM_DEFAULT));
    recipe->filter.confidence = options->confidence;
    if (options->nms_mode == TNV_NMS_NONE) return TN_OK;
    return suggest_default(options, "iou-threshold", recipe->is_ultralytics ? "0.7" : "0.45");
}

static tn_status apply_input_defaults(tnv_recipe *recipe) {
    tnv_options *options = &recipe->options;
    if (recipe->info.input_type == TN_UINT8)
        TNV_TRY(tnv_suggest(options, "normalize", "false", TN_VISION_FROM_SHAPES));
    TNV_TRY(tnv_suggest_all(options, input_defaults, TN_VISION_FROM_DEFAULT));
    if (options->resize == TNV_LETTERBOX)
        TNV_TRY(suggest_default(options, "letterbox-alignment", "center"));
    if (options->resize == TNV_CENTER_CROP)
        TNV_TRY(tnv_suggest_integer(options, "resize-shorter-side",
                                    tnv_min(recipe->target.width, recipe->target.height),
                                    TN_VISION_FROM_DEFAULT));
    if (options->tile > 0) TNV_TRY(suggest_default(options, "overlap", "0.2"));
    if (!options->normalize) return TN_OK;
    TNV_TRY(suggest_default(options, "scale",
                            options->family == TNV_FAMILY_YOLOX ? "1" : "0.003921569"));
    return tnv_suggest_all(options, value_defaults, TN_VISION_FROM_DEFAULT);
}

static tn_status check_combination(const tnv_options *options) {
    if (options->family == TNV_FAMILY_YOLOX && options->task != TN_VISION_DETECT)
        return tnv_fail(TN_UNSUPPORTED, "YOLOX models only detect: --task must be det");
    if (options->tile > 0 && options->task == TN_VISION_CLASSIFY)
        return tnv_fail(TN_INVALID_ARGUMENT, "--tile does not apply to classification");
    if (options->tile > 0 && options->keeps_mask_grids)
        return tnv_fail(TN_INVALID_ARGUMENT,
                        "masks that span tiles have no prototype grid to keep");
    if (options->tile == 0 && tnv_is_set(options, "overlap"))
        return tnv_fail(TN_INVALID_ARGUMENT, "--overlap needs --tile");
    return TN_OK;
}

tn_status tnv_recipe_take_outputs(tnv_recipe *recipe, const tnv_model_outputs *outputs) {
    tnv_options *options = &recipe->options;
    TNV_TRY(read_labels(recipe));
    if (tnv_is_set(options, "task")) TNV_TRY(check_combination(options));
    if (outputs->count > 0) TNV_TRY(plan_outputs(recipe, outputs));
    TNV_TRY(check_combination(options));
    recipe->info.task = options->task;
    recipe->info.class_count = options->class_count;

    if (options->family == TNV_FAMILY_YOLOX)
        TNV_TRY(tnv_suggest_all(options, yolox_defaults, TN_VISION_FROM_DEFAULT));
    if (options->family == TNV_FAMILY_RTDETR)
        TNV_TRY(tnv_suggest_all(options, rtdetr_defaults, TN_VISION_FROM_DEFAULT));
    TNV_TRY(apply_decoding_defaults(recipe));
    TNV_TRY(apply_input_defaults(recipe));
    return tnv_plan_values(recipe);
}

void tnv_recipe_release(tnv_recipe *recipe) {
    tnv_options_release(&recipe->options);
    tnv_labels_release(&recipe->labels);
    free(recipe->roles.items);
}
