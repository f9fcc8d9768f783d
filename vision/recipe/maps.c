// The outputs that are grids of channels: semantic maps, mask prototypes and a classifier's scores.
#include <math.h>

#include "recipe/steps.h"

tn_status tnv_plan_classes(tnv_recipe *recipe, const tnv_model_outputs *outputs, int32_t index) {
    const tn_host_tensor *output = &outputs->tensors[index];
    tnv_map *map = &recipe->map;
    TNV_TRY(tnv_begin_view(recipe, outputs, index, &map->view));
    const int64_t count = map->view.image_stride;
    bool is_vector = count == 1;
    for (int32_t i = 0; i < output->shape.rank; i++) is_vector |= output->shape.dims[i] == count;
    if (!is_vector) return tnv_refuse_output(output, "is not one score for each class");
    TNV_TRY(tnv_suggest_integer(&recipe->options, "class-count", count, TN_VISION_FROM_SHAPES));
    if (recipe->options.class_count != count)
        return tnv_fail(TN_INVALID_ARGUMENT, "the model scores %d classes, but %s gives %d",
                        (int)count, tnv_class_count_source(&recipe->options),
                        recipe->options.class_count);
    map->view.column_stride = 1;
    map->width = map->height = 1;
    map->channels = map->class_count = (int32_t)count;
    return TN_OK;
}

// Takes the last three dimensions as CHW or HWC. A batch of rank 3 has one channel.
static tn_status plan_grid(tnv_recipe *recipe, const tnv_model_outputs *outputs, int32_t index,
                           bool is_channels_last) {
    const tn_host_tensor *output = &outputs->tensors[index];
    const tn_shape *shape = &output->shape;
    tnv_map *map = &recipe->map;
    TNV_TRY(tnv_begin_view(recipe, outputs, index, &map->view));
    if (shape->rank != 3 && (shape->rank != 4 || shape->dims[0] != recipe->info.batch_size))
        return tnv_refuse_output(output, "is not a map of channels, height and width");
    const bool is_reordered = outputs->layouts && outputs->layouts[index] != TN_LAYOUT_LINEAR;
    if (is_reordered && (is_channels_last || shape->rank == 3))
        return tnv_refuse_output(output, "must be built without channels-last");
    const int64_t *size = &shape->dims[shape->rank - 2 - is_channels_last];
    map->height = (int32_t)size[0];
    map->width = (int32_t)size[1];
    map->channels = (int32_t)(map->view.image_stride / (size[0] * size[1]));
    const bool is_interleaved = is_channels_last || is_reordered;
    map->view.row_stride = is_interleaved ? map->channels : 1;
    map->view.column_stride = is_interleaved ? 1 : size[0] * size[1];
    return TN_OK;
}

tn_status tnv_plan_prototypes(tnv_recipe *recipe, const tnv_model_outputs *outputs, int32_t index) {
    tnv_options *options = &recipe->options;
    TNV_TRY(plan_grid(recipe, outputs, index, false));
    TNV_TRY(tnv_suggest_integer(options, "mask-coefficient-count", recipe->map.channels,
                                TN_VISION_FROM_SHAPES));
    if (options->coefficient_count == recipe->map.channels) return TN_OK;
    return tnv_refuse_output(&outputs->tensors[index], "does not hold %d prototypes",
                             options->coefficient_count);
}

// Whether a map of this height and width is the input at some stride, to within a cell.
static bool has_input_proportions(const tn_vision_info *info, const int64_t *size) {
    const double width = (double)size[0] * info->input_width / info->input_height;
    return fabs(width - (double)size[1]) <= 1 + (double)info->input_width / info->input_height;
}

static tn_status find_class_axis(const tnv_recipe *recipe, const tn_host_tensor *output,
                                 bool *is_last) {
    const int64_t *dims = output->shape.dims, classes = recipe->options.class_count;
    bool first = classes == 0 || dims[1] == classes || dims[1] == 1;
    *is_last = classes == 0 || dims[3] == classes || dims[3] == 1;
    if (first && *is_last) {
        first = has_input_proportions(&recipe->info, &dims[2]);
        *is_last = has_input_proportions(&recipe->info, &dims[1]);
    }
    if (first != *is_last) return TN_OK;
    return tnv_fail(TN_MISSING_OPTION,
                    "output '%s' (%s) does not show which axis holds the classes: give the "
                    "--class-count or --labels that fits exactly one",
                    output->name, tnv_format_shape(&output->shape).text);
}

// One channel is the classes themselves if it holds integers, and else tells two classes apart.
static tn_status plan_single_channel(tnv_recipe *recipe, const tn_host_tensor *output) {
    tnv_options *options = &recipe->options;
    const tn_dtype type = output->dtype;
    recipe->map.holds_classes = type == TN_INT32 || type == TN_INT64 || type == TN_UINT8;
    if (recipe->map.holds_classes) {
        recipe->map.class_count = options->class_count;
        if (options->class_count > 1) return TN_OK;
        return tnv_fail(TN_MISSING_OPTION,
                        "output '%s' holds class numbers: give --class-count or --labels",
                        output->name);
    }
    TNV_TRY(tnv_suggest(options, "mask-threshold", "0.5", TN_VISION_FROM_DEFAULT));
    const float threshold = options->mask_threshold;
    recipe->map.class_count = 2;
    recipe->map.threshold =
        options->score_mode == TNV_SCORES_LOGITS ? logf(threshold / (1 - threshold)) : threshold;
    return TN_OK;
}

tn_status tnv_plan_semantic(tnv_recipe *recipe, const tnv_model_outputs *outputs, int32_t index) {
    const tn_host_tensor *output = &outputs->tensors[index];
    tnv_options *options = &recipe->options;
    tnv_map *map = &recipe->map;
    bool is_channels_last = false;
    if (output->shape.rank == 4) TNV_TRY(find_class_axis(recipe, output, &is_channels_last));
    TNV_TRY(plan_grid(recipe, outputs, index, is_channels_last));
    map->class_count = map->channels;
    if (map->channels == 1 && !options->strict) TNV_TRY(plan_single_channel(recipe, output));
    TNV_TRY(tnv_suggest_integer(options, "class-count", map->class_count, TN_VISION_FROM_SHAPES));
    if (options->class_count == map->class_count) return TN_OK;
    return tnv_fail(TN_INVALID_ARGUMENT, "output '%s' (%s) is a map of %d classes, but %s gives %d",
                    output->name, tnv_format_shape(&output->shape).text, map->class_count,
                    tnv_class_count_source(options), options->class_count);
}
