// Tells the task from the shapes of the outputs, where only one task can have them.
#include "recipe/steps.h"

static bool is_vector(const tn_shape *shape) {
    int32_t long_axes = 0;
    for (int32_t i = shape->rank > 1; i < shape->rank; i++) long_axes += shape->dims[i] > 1;
    return long_axes == 1;
}

static bool has_prototypes(const tnv_model_outputs *outputs) {
    return outputs->count == 2 &&
           outputs->tensors[0].shape.rank * outputs->tensors[1].shape.rank == 3 * 4;
}

// Five channels beside the classes are YOLOv5's objectness if boxes come first, but an oriented
// box's angle if channels do. With no class count, keypoints look like more classes.
static bool holds_only_boxes(const tnv_options *options, const tn_shape *shape) {
    const int64_t first = shape->dims[1], last = shape->dims[2], classes = options->class_count;
    if (options->layout == TNV_END_TO_END) return last == 6;
    return classes > 0 && (first == classes + 4 || last == classes + 4 || last == classes + 5);
}

static const char *task_of(const tnv_options *options, const tnv_model_outputs *outputs,
                           size_t primary) {
    const tn_shape *shape = &outputs->tensors[primary].shape;
    const int32_t family = options->family;
    size_t boxes = 0;
    if (family == TNV_FAMILY_YOLOX || family == TNV_FAMILY_RTDETR || family == TNV_FAMILY_V10 ||
        tnv_has_separate_scores(outputs, &boxes))
        return "det";
    if (options->keypoint_count > 0) return "pose";
    if (options->coefficient_count > 0 || has_prototypes(outputs)) return "seg";
    if (outputs->count > 1 && !tnv_is_set(options, "output-name")) return NULL;
    if (is_vector(shape)) return "cls";
    // A map of one channel may as well be a depth or a picture.
    if (shape->rank == 4) return shape->dims[1] > 1 && shape->dims[3] > 1 ? "sem" : NULL;
    return shape->rank == 3 && holds_only_boxes(options, shape) ? "det" : NULL;
}

tn_status tnv_infer_task(tnv_recipe *recipe, const tnv_model_outputs *outputs, size_t primary) {
    if (tnv_is_set(&recipe->options, "task")) return TN_OK;
    const char *task = task_of(&recipe->options, outputs, primary);
    if (task) return tnv_suggest(&recipe->options, "task", task, TN_VISION_FROM_SHAPES);
    const tn_host_tensor *output = &outputs->tensors[primary];
    if (output->shape.rank == 3 && recipe->options.class_count > 0)
        return tnv_fail(TN_MISSING_OPTION,
                        "output '%s' (%s) is not plain boxes with %d classes: check --labels, or "
                        "give --task det, cls, seg, sem, pose or obb",
                        output->name, tnv_format_shape(&output->shape).text,
                        recipe->options.class_count);
    return tnv_fail(TN_MISSING_OPTION,
                    "output '%s' (%s) does not show the model's task: give --task det, cls, seg, "
                    "sem, pose or obb",
                    output->name, tnv_format_shape(&output->shape).text);
}
