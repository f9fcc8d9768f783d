// The size, layout and element values of the model's input.
#include "recipe/steps.h"

static bool is_channel_count(int64_t size) {
    return size == 1 || size == 3;
}

static tn_status merge_given_shape(const tnv_options *options, const tnv_model_input *input,
                                   tn_shape *shape) {
    *shape = input->usual;
    if (tnv_is_set(options, "input-shape")) {
        *shape = options->input_shape;
        bool fits = input->fixed.rank < 0 || input->fixed.rank == shape->rank;
        for (int32_t i = 0; fits && i < input->fixed.rank; i++)
            fits = input->fixed.dims[i] < 0 || input->fixed.dims[i] == shape->dims[i];
        if (!fits)
            return tnv_fail(TN_INVALID_ARGUMENT, "--input-shape is %s, but the model takes %s",
                            tnv_format_shape(shape).text, tnv_format_shape(&input->fixed).text);
    }
    if (shape->rank < 0)
        return tnv_fail(TN_MISSING_OPTION, "the model's input has no shape: give --input-shape");
    if (shape->rank != 4)
        return tnv_fail(TN_UNSUPPORTED, "the input (%s) is not a batch of images, which has rank 4",
                        tnv_format_shape(shape).text);
    return TN_OK;
}

static tn_status infer_layout(tnv_options *options, const tn_shape *shape) {
    const bool first = is_channel_count(shape->dims[1]), last = is_channel_count(shape->dims[3]);
    if (first != last)
        TNV_TRY(
            tnv_suggest(options, "tensor-layout", last ? "NHWC" : "NCHW", TN_VISION_FROM_SHAPES));
    if (!tnv_is_set(options, "tensor-layout"))
        return tnv_fail(TN_MISSING_OPTION,
                        "the input (%s) shows no one axis of 1 or 3 channels: give --input-shape "
                        "and --tensor-layout",
                        tnv_format_shape(shape).text);
    if (options->is_channels_last ? last : first) return TN_OK;
    return tnv_fail(TN_INVALID_ARGUMENT,
                    "read as --tensor-layout %s, the input (%s) does not have 1 or 3 channels",
                    tnv_option_text(options, "tensor-layout", NULL), tnv_format_shape(shape).text);
}

static tn_status settle_batch(tnv_recipe *recipe, const tnv_model_input *input, tn_shape *shape) {
    const int32_t asked = recipe->options.batch;
    recipe->has_dynamic_batch = input->fixed.rank < 0 || input->fixed.dims[0] < 0;
    if (asked > 0 && !recipe->has_dynamic_batch && asked != shape->dims[0])
        return tnv_fail(TN_INVALID_ARGUMENT, "--batch is %d, but the model's batch is fixed at %d",
                        asked, (int)shape->dims[0]);
    const int32_t most = recipe->has_dynamic_batch ? recipe->most_batch : 0;
    if (most > 0 && asked > most)
        return tnv_fail(TN_INVALID_ARGUMENT,
                        "--batch is %d, but the model was exported with nms=True for at most %d",
                        asked, most);
    if (most > 0 && shape->dims[0] > most) shape->dims[0] = most;
    if (asked > 0) shape->dims[0] = asked;
    if (shape->dims[0] < 1) shape->dims[0] = 1;
    return tnv_suggest_integer(&recipe->options, "batch", shape->dims[0], TN_VISION_FROM_SHAPES);
}

static tn_status settle_size(tnv_recipe *recipe, tn_shape *shape) {
    int64_t *size = &shape->dims[recipe->options.is_channels_last ? 1 : 2]; // height, width
    const bool is_open = size[0] < 0 || size[1] < 0;
    const tn_shape declared = *shape;
    if (size[0] < 0) size[0] = recipe->exported_height;
    if (size[1] < 0) size[1] = recipe->exported_width;
    if (size[0] == 0 || size[1] == 0)
        return tnv_fail(TN_MISSING_OPTION,
                        "the model takes images of any size (%s): give --input-shape",
                        tnv_format_shape(&declared).text);
    if (size[0] > TN_VISION_MAX_PIXELS / 4 / size[1])
        return tnv_fail(TN_LIMIT_EXCEEDED, "the input (%s) is over the limit of 2^28 pixels",
                        tnv_format_shape(shape).text);
    recipe->info.input_height = (int32_t)size[0];
    recipe->info.input_width = (int32_t)size[1];
    return tnv_suggest(&recipe->options, "input-shape", tnv_format_shape(shape).text,
                       is_open ? TN_VISION_FROM_METADATA : TN_VISION_FROM_SHAPES);
}

tn_status tnv_recipe_take_input(tnv_recipe *recipe, const tnv_model_input *input) {
    tn_vision_info *info = &recipe->info;
    const tn_dtype type = input->dtype;
    if (type != TN_FLOAT32 && type != TN_FLOAT16 && type != TN_BFLOAT16 && type != TN_UINT8)
        return tnv_fail(TN_UNSUPPORTED, "an image cannot be fed to an input of type %s",
                        tn_dtype_name(type));
    TNV_TRY(merge_given_shape(&recipe->options, input, &info->input_shape));
    TNV_TRY(infer_layout(&recipe->options, &info->input_shape));
    TNV_TRY(settle_batch(recipe, input, &info->input_shape));
    TNV_TRY(settle_size(recipe, &info->input_shape));
    info->input_type = type;
    info->batch_size = (int32_t)info->input_shape.dims[0];

    const bool is_nhwc = recipe->options.is_channels_last;
    const bool is_reordered = input->layout == TN_LAYOUT_CHANNELS_LAST;
    if (is_nhwc && is_reordered)
        return tnv_fail(TN_UNSUPPORTED,
                        "the input is NHWC already: build it without channels-last");
    const int32_t channels = (int32_t)info->input_shape.dims[is_nhwc ? 3 : 1];
    const bool is_interleaved = is_nhwc || is_reordered;
    recipe->target = (tnv_target){
        .values = recipe->values,
        .width = info->input_width,
        .height = info->input_height,
        .channels = channels,
        .element_size = (int32_t)tn_dtype_size(type),
        .pixel_stride = is_interleaved ? channels : 1,
        .channel_stride = is_interleaved ? 1 : info->input_width * info->input_height,
    };
    return TN_OK;
}

tn_status tnv_plan_values(tnv_recipe *recipe) {
    const tnv_options *options = &recipe->options;
    const tn_dtype type = recipe->info.input_type;
    if (type == TN_UINT8 && options->normalize)
        return tnv_fail(TN_INVALID_ARGUMENT, "the model takes bytes, which cannot be normalised");
    recipe->target.is_bgr = options->is_bgr;
    for (size_t i = 0; i < TNV_COUNT_OF(recipe->values); i++) {
        float value = (float)(i % 256);
        if (options->normalize)
            value = (value * options->scale - options->mean[i / 256]) / options->deviation[i / 256];
        recipe->values[i] = 0; // little-endian: a narrower element fills the low bits
        TNV_TRY(tn_convert(&recipe->values[i], type, &value, TN_FLOAT32, 1));
    }
    return TN_OK;
}
