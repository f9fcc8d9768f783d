// Works out the rows of a detector's output: their layout, and which channels hold what.
#include "recipe/steps.h"

typedef struct box_head {
    tnv_recipe *recipe;
    tnv_options *options;
    tnv_filter *filter;
    const tnv_model_outputs *outputs;
    const tn_host_tensor *output;
    int32_t extras_output; // -1 if the extras are in the boxes' own rows
    int32_t row_extras;    // how many channels of those rows they take
    int32_t channels;
} box_head;

static tn_status infer(box_head *head, const char *name, const char *value) {
    return tnv_suggest(head->options, name, value, TN_VISION_FROM_SHAPES);
}

static tn_status ask_for(const box_head *head, const char *doubt, const char *options) {
    return tnv_fail(TN_MISSING_OPTION, "output '%s' (%s) does not show %s: give %s",
                    head->output->name, tnv_format_shape(&head->output->shape).text, doubt,
                    options);
}

// How many of the strides 8, 16, 32 and 64 give this many rows, or 0 if neither 3 nor 4 do.
static int32_t count_strides(const tn_vision_info *info, int64_t rows, int32_t anchors) {
    int64_t cells = 0;
    for (int32_t count = 1, stride = 8; count <= 4; count++, stride *= 2) {
        if (info->input_width % stride != 0 || info->input_height % stride != 0) break;
        cells += (int64_t)(info->input_width / stride) * (info->input_height / stride);
        if (count >= 3 && cells * anchors == rows) return count;
    }
    return 0;
}

static tn_status view_rows(const box_head *head, int32_t index, bool is_channels_first,
                           tnv_view *view) {
    const tnv_model_outputs *outputs = head->outputs;
    const tn_host_tensor *output = &outputs->tensors[index];
    TNV_TRY(tnv_begin_view(head->recipe, outputs, index, view));
    if (output->shape.rank != 3 || output->shape.dims[0] != head->recipe->info.batch_size)
        return tnv_refuse_output(output, "is not one table of boxes for each image");
    if (outputs->layouts && outputs->layouts[index] != TN_LAYOUT_LINEAR)
        return tnv_refuse_output(output, "must be built without channels-last");
    view->row_stride = is_channels_first ? 1 : output->shape.dims[2];
    view->column_stride = is_channels_first ? output->shape.dims[2] : 1;
    return TN_OK;
}

static tnv_view from_column(tnv_view view, int32_t column) {
    view.offset += column * view.column_stride;
    return view;
}

static tn_status count_extras(box_head *head) {
    tnv_recipe *recipe = head->recipe;
    tnv_options *options = head->options;
    head->extras_output = -1;
    if (options->task == TN_VISION_SEGMENT) {
        const int32_t prototypes = tnv_find_role(recipe, TNV_ROLE_PROTOTYPES);
        if (prototypes < 0)
            return ask_for(head, "masks, and no other holds prototypes",
                           "--mask-prototypes-output");
        TNV_TRY(tnv_plan_prototypes(recipe, head->outputs, prototypes));
        head->filter->extra_count = options->coefficient_count;
        head->extras_output = tnv_find_role(recipe, TNV_ROLE_COEFFICIENTS);
    } else if (options->task == TN_VISION_POSE) {
        if (options->keypoint_count == 0)
            return ask_for(head, "how many keypoints it holds", "--keypoint-count");
        TNV_TRY(tnv_suggest(options, "keypoint-stride", "3", TN_VISION_FROM_DEFAULT));
        recipe->info.keypoint_count = options->keypoint_count;
        head->filter->extra_count = options->keypoint_count * options->keypoint_stride;
        head->extras_output = tnv_find_role(recipe, TNV_ROLE_KEYPOINTS);
    } else if (options->task == TN_VISION_ORIENTED_BOXES) {
        head->filter->extra_count = 1;
        head->extras_output = tnv_find_role(recipe, TNV_ROLE_ANGLES);
    }
    head->row_extras = head->extras_output < 0 ? head->filter->extra_count : 0;
    return TN_OK;
}

// Whether rows of this many channels can hold a box, the classes and the extras.
static bool channels_fit(const box_head *head, int64_t channels) {
    const int64_t classes = head->options->class_count, rest = channels - 4 - head->row_extras;
    return classes > 0 ? rest == classes || rest == classes + 1 : rest > 0;
}

static tn_status infer_layout(box_head *head) {
    const tnv_options *options = head->options;
    const int64_t first = head->output->shape.dims[1], last = head->output->shape.dims[2];
    const int32_t family = options->family;
    if (family == TNV_FAMILY_YOLOX) return infer(head, "layout", "boxes-first");
    const bool is_rtdetr = family == TNV_FAMILY_RTDETR;
    if (is_rtdetr && last != 6) return infer(head, "layout", "boxes-first");
    if (last == 6 + head->row_extras) {
        if (family == TNV_FAMILY_V10 || family == TNV_FAMILY_V26 ||
            (is_rtdetr && options->class_count > 0 && options->class_count != 2))
            return infer(head, "layout", "end2end");
        const bool is_dense = count_strides(&head->recipe->info, first, 1) > 0 ||
                              count_strides(&head->recipe->info, first, 3) > 0;
        if (!is_dense && !options->strict && !tnv_is_set(options, "layout"))
            return ask_for(head, "whether its rows end in a score and a class, or in two scores",
                           "--layout end2end or boxes-first");
    }
    bool is_channels_first = last > first;
    if (channels_fit(head, first) != channels_fit(head, last))
        is_channels_first = channels_fit(head, first);
    return infer(head, "layout", is_channels_first ? "channels-first" : "boxes-first");
}

static tn_status settle_layout(box_head *head) {
    tnv_options *options = head->options;
    if (head->output->shape.rank != 3)
        return tnv_refuse_output(head->output, "is not one table of boxes for each image");
    if (options->layout == TNV_LAYOUT_SEMANTIC)
        return tnv_refuse_output(head->output, "holds boxes, so --layout cannot be semantic");
    TNV_TRY(infer_layout(head));
    const int64_t *dims = head->output->shape.dims;
    if (options->layout == TNV_ANCHOR_BASED) { // said of both layouts, and more often the first
        const bool only_last_fits = channels_fit(head, dims[2]) && !channels_fit(head, dims[1]);
        const bool is_v5 = count_strides(&head->recipe->info, dims[1], 3) > 0;
        options->layout = only_last_fits || is_v5 ? TNV_BOXES_FIRST : TNV_CHANNELS_FIRST;
    }
    const bool is_channels_first = options->layout == TNV_CHANNELS_FIRST;
    TNV_TRY(view_rows(head, (int32_t)(head->output - head->outputs->tensors), is_channels_first,
                      &head->filter->boxes));
    head->filter->row_count = (int32_t)dims[is_channels_first ? 2 : 1];
    head->channels = (int32_t)dims[is_channels_first ? 1 : 2];
    return TN_OK;
}

static tn_status plan_end_to_end(box_head *head) {
    if (head->channels != 6 + head->row_extras)
        return tnv_refuse_output(head->output, "does not have the %d values of an end-to-end row",
                                 6 + head->row_extras);
    head->filter->end_to_end = true;
    head->filter->class_count = head->options->class_count;
    head->filter->scores = from_column(head->filter->boxes, 4);
    const bool has_centres = head->options->task == TN_VISION_ORIENTED_BOXES ||
                             head->options->family == TNV_FAMILY_RTDETR;
    return infer(head, "box-format", has_centres ? "cxcywh" : "xyxy");
}

// What the family or the grid of anchors says of an objectness: TNV_YES, TNV_NO or TNV_AUTO.
static int32_t objectness_by_form(const box_head *head) {
    const tnv_options *options = head->options;
    const tn_vision_info *info = &head->recipe->info;
    const int32_t rows = head->filter->row_count;
    const bool is_boxes_first = options->layout == TNV_BOXES_FIRST;
    if (options->family == TNV_FAMILY_YOLOX) return TNV_YES;
    if (options->family == TNV_FAMILY_RTDETR || head->recipe->is_ultralytics) return TNV_NO;
    if (is_boxes_first) return count_strides(info, rows, 3) > 0 ? TNV_YES : TNV_AUTO;
    return count_strides(info, rows, 1) > 0 ? TNV_NO : TNV_AUTO;
}

// `scored` channels hold the class scores, and perhaps the objectness. The form outranks the class
// count, or a list of labels that is one line out would shift every class instead of being refused.
static tn_status infer_objectness(box_head *head, int32_t scored) {
    const tnv_options *options = head->options;
    const bool is_counted = options->class_count > 0;
    const int32_t by_form = objectness_by_form(head);
    bool present = is_counted ? scored > options->class_count : scored == 81;
    if (by_form != TNV_AUTO && !options->strict) present = by_form == TNV_YES;
    else if (!is_counted && by_form == TNV_YES) present = true;
    else if (!is_counted && !present && options->layout == TNV_BOXES_FIRST && !options->strict &&
             options->has_objectness == TNV_AUTO)
        return ask_for(head, "whether its fifth channel is an objectness or a class",
                       "--labels, --class-count or --has-objectness");
    return infer(head, "has-objectness", present ? "true" : "false");
}

// YOLOX leaves its boxes as offsets on a grid, in rows that look just like YOLOv6's finished ones.
static tn_status plan_grid(box_head *head) {
    const tn_vision_info *info = &head->recipe->info;
    const int32_t rows = head->filter->row_count, strides = count_strides(info, rows, 1);
    if (head->options->family == TNV_FAMILY_YOLOX) {
        head->recipe->grid_strides = strides;
        if (strides > 0) return TN_OK;
        return tnv_refuse_output(head->output, "does not have YOLOX's rows for an input of %dx%d",
                                 info->input_width, info->input_height);
    }
    if (head->options->layout != TNV_BOXES_FIRST || !head->filter->has_objectness) return TN_OK;
    if (strides > 0 && head->options->task == TN_VISION_DETECT &&
        !tnv_is_set(head->options, "family"))
        return ask_for(head, "whether its boxes are offsets on a grid or pixels",
                       "--family yolox for offsets, or --family custom for pixels");
    return count_strides(info, rows, 3) > 0 ? infer(head, "family", "v5") : TN_OK;
}

static tn_status plan_dense(box_head *head, int32_t extras_start) {
    tnv_options *options = head->options;
    tnv_filter *filter = head->filter;
    const int32_t scored = extras_start - 4;
    TNV_TRY(infer_objectness(head, scored));
    filter->has_objectness = options->has_objectness == TNV_YES;
    filter->class_count = scored - filter->has_objectness;
    if (filter->class_count < 1) return tnv_refuse_output(head->output, "has no room for a class");
    TNV_TRY(
        tnv_suggest_integer(options, "class-count", filter->class_count, TN_VISION_FROM_SHAPES));
    if (options->class_count != filter->class_count)
        return tnv_refuse_output(
            head->output,
            "scores %d classes with --task %s and --has-objectness %s, but %s gives %d",
            filter->class_count, tnv_option_text(options, "task", NULL),
            filter->has_objectness ? "true" : "false", tnv_class_count_source(options),
            options->class_count);
    filter->scores = from_column(filter->boxes, 4 + filter->has_objectness);
    TNV_TRY(plan_grid(head));
    filter->checks_every_row = options->strict;
    filter->has_plain_sizes = head->recipe->grid_strides == 0 && !options->boxes_are_corners;
    return TN_OK;
}

// Exporters of this form agree on nothing, so the user must say.
static tn_status plan_separate_scores(box_head *head, int32_t boxes, int32_t scores) {
    tnv_options *options = head->options;
    tnv_filter *filter = head->filter;
    TNV_TRY(view_rows(head, boxes, false, &filter->boxes));
    TNV_TRY(view_rows(head, scores, false, &filter->scores));
    const int64_t *dims = head->outputs->tensors[scores].shape.dims;
    if (head->output->shape.dims[2] != 4 || head->output->shape.dims[1] != dims[1])
        return tnv_refuse_output(head->output, "is not one box for each row of scores");
    if (!tnv_is_set(options, "box-format") || !tnv_is_set(options, "box-units") ||
        !tnv_is_set(options, "background-class"))
        return ask_for(head, "how to read its boxes and their scores",
                       "--box-format (xyxy or cxcywh), --box-units (pixels or normalized) and "
                       "--background-class (its number, or -1)");
    filter->row_count = (int32_t)dims[1];
    filter->class_count = (int32_t)dims[2];
    TNV_TRY(tnv_suggest_integer(options, "class-count", dims[2], TN_VISION_FROM_SHAPES));
    if (options->class_count == dims[2]) return TN_OK;
    return tnv_refuse_output(&head->outputs->tensors[scores], "does not score %d classes",
                             options->class_count);
}

static tn_status plan_separate_extras(box_head *head) {
    const tn_host_tensor *output = &head->outputs->tensors[head->extras_output];
    const int64_t *dims = output->shape.dims;
    const int32_t rows = head->filter->row_count, count = head->filter->extra_count;
    const int32_t asked = head->options->extras_layout;
    const bool fits_boxes_first = dims[1] == rows && dims[2] == count;
    const bool is_channels_first =
        asked == TNV_LAYOUT_AUTO ? !fits_boxes_first : asked != TNV_BOXES_FIRST;
    TNV_TRY(view_rows(head, head->extras_output, is_channels_first, &head->filter->extras));
    if (is_channels_first ? dims[1] == count && dims[2] == rows : fits_boxes_first) return TN_OK;
    return tnv_refuse_output(output, "does not hold %d values for each of %d boxes", count, rows);
}

static tn_status plan_joined(box_head *head) {
    TNV_TRY(count_extras(head));
    TNV_TRY(settle_layout(head));
    const int32_t extras_start = head->channels - head->row_extras;
    const int32_t asked = head->options->extras_start;
    if (head->row_extras > 0 && asked > 0 && asked != extras_start)
        return tnv_refuse_output(head->output, "does not end with %d channels from number %d",
                                 head->row_extras, asked);
    TNV_TRY(head->options->layout == TNV_END_TO_END ? plan_end_to_end(head)
                                                    : plan_dense(head, extras_start));
    head->filter->extras = from_column(head->filter->boxes, extras_start);
    return head->extras_output >= 0 ? plan_separate_extras(head) : TN_OK;
}

tn_status tnv_plan_boxes(tnv_recipe *recipe, const tnv_model_outputs *outputs, int32_t index) {
    box_head head = {.recipe = recipe,
                     .options = &recipe->options,
                     .filter = &recipe->filter,
                     .outputs = outputs,
                     .output = &outputs->tensors[index]};
    const int32_t scores = tnv_find_role(recipe, TNV_ROLE_SCORES);
    TNV_TRY(scores >= 0 && recipe->info.task == TN_VISION_DETECT
                ? plan_separate_scores(&head, index, scores)
                : plan_joined(&head));
    const int32_t background =
        tnv_is_set(head.options, "background-class") ? head.options->background_class : -1;
    head.filter->background_class = background;
    if (background < 0 || (background < head.filter->class_count && head.filter->class_count > 1 &&
                           !head.filter->end_to_end))
        return TN_OK;
    return tnv_fail(TN_INVALID_ARGUMENT,
                    "--background-class %d is not one of several scored classes", background);
}
