// The JSON report, version yolovision-output.v1.
#include <string.h>
#include <sys/utsname.h>

#include "description.h"
#include "memory.h"
#include "vision/formats.h"
#include "yolovision/run.h"

enum { PREVIEW_COUNT = 8 };

static json_t *floats_json(const float *values, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) json_array_append_new(list, cli_json_float(values[i]));
    return list;
}

static json_t *preview_json(const cli_tensor *tensor) {
    const size_t count = cli_tensor_elements(tensor);
    return floats_json(tensor->data, count < PREVIEW_COUNT ? count : PREVIEW_COUNT);
}

static cli_digest digest_of(const cli_tensor *tensor) {
    return cli_digest_bytes(tensor->data, cli_tensor_bytes(tensor));
}

static json_t *file_json(const char *path) {
    return json_pack("{so ss}", "path", cli_json_path(path), "sha256", cli_digest_file(path).text);
}

// Takes both.
static json_t *joined(json_t *object, json_t *more) {
    json_object_update_new(object, more);
    return object;
}

static json_t *labels_json(const yolo_run *run) {
    const char *text = cli_recipe_find(&run->recipe, "class-names");
    int lines = 0;
    for (; text && *text; lines++) {
        text += strcspn(text, "\r\n");
        text += *text == '\r';
        text += *text == '\n';
    }
    return joined(file_json(run->options->recipe.labels),
                  json_pack("{si ss}", "classCount", lines, "license", "owner-record-required"));
}

static json_t *placement_json(const tn_placement *placed) {
    return json_pack("{si si si si}", "resizedWidth", placed->resized_width, "resizedHeight",
                     placed->resized_height, "padX", placed->pad_x, "padY", placed->pad_y);
}

static json_t *image_json(const yolo_run *run) {
    const cli_tensor *tensor = &run->inputs[0].tensor;
    const cli_mask_transform *geometry = &run->geometry;
    const yolo_preprocessing done = yolo_describe_preprocessing(run);
    json_t *image =
        joined(file_json(run->options->contract.image),
               json_pack("{si si}", "width", run->image.width, "height", run->image.height));
    json_t *values = json_pack(
        "{so ss sI ss ss sb so so so ss}", "path", cli_json_path(run->tensor_path), "sha256",
        digest_of(tensor).text, "elementCount", (json_int_t)cli_tensor_elements(tensor), "layout",
        done.layout, "colorOrder", done.color, "normalized", done.normalizes, "scale",
        cli_json_float(done.value_scale), "mean", floats_json(done.mean, 3), "standardDeviation",
        floats_json(done.deviation, 3), "preprocessContractSha256", done.contract.text);
    json_t *letterbox = json_pack(
        "{sb ss ss si si so so si sb si si si}", "enabled", done.is_letterbox, "resizeMode",
        done.mode, "alignment", done.alignment, "targetWidth", geometry->input_width,
        "targetHeight", geometry->input_height, "scaleX", cli_json_float(done.scale_x), "scaleY",
        cli_json_float(done.scale_y), "fillValue", done.fill, "centerCropEnabled", done.is_crop,
        "resizeShorterSide", done.shorter_side, "cropX", geometry->placement.crop_x, "cropY",
        geometry->placement.crop_y);
    return json_pack("{so so so}", "image", image, "preprocessedTensor", values, "letterbox",
                     joined(letterbox, placement_json(&geometry->placement)));
}

static json_t *origin_json(const yolo_run *run, const yolo_input *input) {
    if (input->source == YOLO_PATTERN) return json_string(input->origin);
    return cli_json_path(input->source == YOLO_IMAGE ? run->tensor_path : input->origin);
}

static json_t *input_json(const yolo_run *run) {
    static const char *const kinds[] = {"external-tensor", "external-tensor", "synthetic-pattern",
                                        "preprocessed-image-tensor"};
    const yolo_input *input = &run->inputs[0];
    const bool is_image = input->source == YOLO_IMAGE;
    const cli_digest digest =
        is_image ? digest_of(&input->tensor)
                 : cli_digest_file(input->source == YOLO_PATTERN ? NULL : input->origin);
    json_t *json = json_pack("{so ss si si ss}", "path", origin_json(run, input), "sha256",
                             digest.text, "width", run->geometry.input_width, "height",
                             run->geometry.input_height, "sourceKind", kinds[input->source]);
    return is_image ? joined(json, image_json(run)) : json;
}

static json_t *input_tensors_json(const yolo_run *run) {
    static const char *const kinds[] = {"float-data-file", "raw-byte-file", "deterministic-pattern",
                                        "float-data-file"};
    json_t *list = json_array();
    for (const yolo_input *input = run->inputs; input < run->inputs + run->input_count; input++)
        json_array_append_new(
            list, json_pack("{so so sI sI ss ss so so}", "tensorName", cli_json_text(input->name),
                            "shape", cli_json_shape(&input->shape), "elementCount",
                            (json_int_t)cli_tensor_elements(&input->tensor), "byteLength",
                            (json_int_t)cli_tensor_bytes(&input->tensor), "sha256",
                            digest_of(&input->tensor).text, "sourceClassification",
                            kinds[input->source], "sourcePath", origin_json(run, input), "preview",
                            preview_json(&input->tensor)));
    return list;
}

static json_t *engine_json(const yolo_run *run) {
    const char *path = run->options->contract.model;
    const char *precision = cli_plan_precision(tn_engine_plan(run->engine));
    if (strcmp(precision, "tf32") == 0) precision = "fp32";
    if (cli_find_choice("fp32|fp16|int8", precision) < 0) precision = "mixed";
    const bool is_plan = tn_file_is_plan(path);
    return joined(file_json(is_plan ? path : NULL),
                  json_pack("{so ss ss so ss sI}", "inputShape",
                            cli_json_shape(&run->inputs[0].shape), "precision", precision,
                            "materialization", is_plan ? "engine-file" : "in-memory-from-onnx",
                            "modelPath", cli_json_path(path), "modelSha256",
                            cli_digest_file(path).text, "engineDeviceMemoryBytes",
                            (json_int_t)run->scratch_size));
}

static json_t *runtime_json(const yolo_run *run) {
    struct utsname system = {0};
    uname(&system);
    return json_pack(
        "{ss ss ss ss so si si so ss}", "os", system.sysname, "rid", system.machine, "cudaVersion",
        "unknown", "tensorRtVersion", "none", "runtimePackageId",
        json_sprintf("tenon-%d.%d.%d", TN_VERSION_MAJOR, TN_VERSION_MINOR, TN_VERSION_PATCH),
        "tensorRtLine", run->line, "profileIndex", 0, "elapsedMilliseconds",
        cli_json_rounded(run->elapsed_ms, 3), "backend",
        tn_backend_name(tn_engine_backend(run->engine)));
}

static const char *role_name(const yolo_run *run, size_t output) {
    const char *role = tn_vision_get_output_role(run->model, output);
    const char *mode = cli_recipe_find(&run->recipe, "classification-score-mode");
    if (strcmp(role, "classes") == 0) return mode && strcmp(mode, "raw") != 0 ? mode : "raw-scores";
    if (strcmp(role, "coefficients") == 0) return "maskCoefficients";
    return strcmp(role, "angles") == 0 ? "obb" : role;
}

static json_t *outputs_json(const yolo_run *run) {
    json_t *list = json_array();
    for (size_t i = 0; i < run->output_count; i++) {
        const cli_tensor *output = &run->outputs[i];
        json_array_append_new(
            list, json_pack("{so ss so sI ss so}", "name", cli_json_text(output->name), "role",
                            role_name(run, i), "shape", cli_json_shape(&output->shape),
                            "elementCount", (json_int_t)cli_tensor_elements(output), "valueSha256",
                            digest_of(output).text, "valuePreview", preview_json(output)));
    }
    return list;
}

static double number_of(const yolo_run *run, const char *name) {
    const char *text = cli_recipe_find(&run->recipe, name);
    return text ? strtod(text, NULL) : 0;
}

static json_t *postprocess_json(const yolo_run *run, const yolo_profile *profile) {
    const char *objectness = cli_recipe_find(&run->recipe, "has-objectness");
    const bool is_auto = !objectness || strcmp(objectness, "auto") == 0;
    tn_vision_origin origin = TN_VISION_FROM_DEFAULT;
    tn_vision_get_setting(run->model, "class-count", &origin);
    return json_pack(
        "{sf sf sI sb ss ss si so ss ss ss ss sb}", "confidenceThreshold",
        number_of(run, "confidence"), "nmsThreshold", number_of(run, "iou-threshold"), "topK",
        (json_int_t)number_of(run, "top-k"), "applyNms", profile->applies_nms, "nmsMode",
        profile->nms_mode, "layout", profile->layout, "classCount",
        origin == TN_VISION_FROM_CALLER ? tn_vision_get_info(run->model)->class_count : 0,
        "hasObjectness", is_auto ? json_null() : json_boolean(strcmp(objectness, "true") == 0),
        "coordinateSpace", "model-input-pixels", "classificationScoreMode", profile->score_mode,
        "angleUnit", "unknown", "angleRange", "owner-record-required", "truncated",
        tn_vision_results_summary(run->results)->truncated);
}

static tn_status add_spatial_transform(json_t *prediction, const yolo_run *run,
                                       const tn_vision_item *item) {
    const cli_mask_transform *masks = &run->masks;
    const int32_t width = masks->source_width, height = masks->source_height;
    const size_t count = (size_t)width * (size_t)height;
    float *probabilities;
    CLI_TRY(cli_source_mask(masks, tn_vision_results_summary(run->results), item, &probabilities));
    json_t *json =
        json_pack("{sb si si si si so so s[ii] sI sI so ss so}", "applied", true, "sourceWidth",
                  width, "sourceHeight", height, "modelInputWidth", masks->input_width,
                  "modelInputHeight", masks->input_height, "scaleX",
                  cli_json_float((float)masks->placement.resized_width / (float)width), "scaleY",
                  cli_json_float((float)masks->placement.resized_height / (float)height),
                  "finalMaskShape", height, width, "finalMaskPixelCount",
                  (json_int_t)cli_count_active(probabilities, count, masks->threshold),
                  "finalMaskTotalPixelCount", (json_int_t)count, "finalMaskThreshold",
                  cli_json_float(masks->threshold), "finalMaskValueKind", "probability",
                  "sourceBox", cli_source_box_json(masks, item));
    free(probabilities);
    joined(joined(json, placement_json(&masks->placement)),
           cli_mask_transform_json(masks, "finalMaskScope"));
    json_object_set_new(prediction, "spatialTransform", json);
    return TN_OK;
}

static json_t *mask_json(const yolo_run *run, const tn_vision_item *item) {
    const tn_vision_summary *summary = tn_vision_results_summary(run->results);
    const size_t cells = (size_t)summary->grid_width * (size_t)summary->grid_height;
    return json_pack("{so s[ii] sI sI so ss ss}", "box", cli_box_json(item->model_box), "maskShape",
                     summary->grid_height, summary->grid_width, "maskPixelCount",
                     (json_int_t)cli_count_active(item->mask_grid, cells, run->masks.threshold),
                     "maskTotalPixelCount", (json_int_t)cells, "maskThreshold",
                     cli_json_float(run->masks.threshold), "maskValueKind", "probability",
                     "maskPixelCountScope", "prototype-grid-before-crop-resize");
}

static json_t *pose_json(const yolo_run *run, const tn_vision_item *item) {
    json_t *list = json_array();
    for (int32_t i = 0; i < tn_vision_results_summary(run->results)->keypoint_count; i++) {
        const tn_keypoint point = item->model_keypoints[i];
        json_array_append_new(list, json_pack("{si so so so}", "index", i, "x",
                                              cli_json_float(point.x), "y", cli_json_float(point.y),
                                              "score", cli_json_float(point.score)));
    }
    return json_pack("{so so}", "box", cli_box_json(item->model_box), "keypoints", list);
}

static json_t *task_fields_json(const yolo_run *run, const tn_vision_item *item) {
    const float *box = item->model_box;
    switch (run->task) {
    case TN_VISION_DETECT:
        return json_pack("{so si}", "box", cli_box_json(box), "sourceIndex", item->model_row);
    case TN_VISION_SEGMENT: return mask_json(run, item);
    case TN_VISION_POSE: return pose_json(run, item);
    case TN_VISION_ORIENTED_BOXES:
        return json_pack("{s{so so} s{so so} so ss ss}", "center", "x", cli_json_float(box[0]), "y",
                         cli_json_float(box[1]), "size", "width", cli_json_float(box[2]), "height",
                         cli_json_float(box[3]), "angle", cli_json_float(item->model_angle),
                         "angleUnit", "radian", "angleRange", "owner-record-required");
    default: return json_object();
    }
}

static tn_status add_predictions(json_t *list, const yolo_run *run) {
    const tn_vision_summary *summary = tn_vision_results_summary(run->results);
    if (run->task == TN_VISION_SEMANTIC) {
        const json_int_t cells = (json_int_t)summary->grid_width * summary->grid_height;
        json_t *counts = json_pack("{ss sI sI}", "task", "sem", "valueCount",
                                   cells * tn_vision_get_info(run->model)->class_count,
                                   "classIndexValueCount", cells);
        json_array_append_new(list, joined(counts, cli_class_map_json(run->model, run->results)));
        return TN_OK;
    }
    const tn_vision_item *item;
    for (size_t i = 0; (item = tn_vision_results_item(run->results, i)); i++) {
        json_t *prediction = json_pack("{ss si so so}", "task", cli_task_name(run->task), "classId",
                                       item->class_id, "className", cli_json_text(item->label),
                                       "score", cli_json_float(item->score));
        json_array_append_new(list, joined(prediction, task_fields_json(run, item)));
        if (run->masks.is_applied) CLI_TRY(add_spatial_transform(prediction, run, item));
    }
    return TN_OK;
}

static json_t *boundary_json(void) {
    return json_pack("{sb ss s[ssssssssss]}", "isRuntimeProof", false, "evidenceKind",
                     "YoloVision output schema; readonly diagnostics; not runtime proof",
                     "forbiddenSubstitutes", "build-only", "dry-run", "template", "local feed",
                     "ProjectReference", "direct `.nupkg`", "TensorRtExec report",
                     "YoloVision matrix", "OnnxToEngine report", "readonly diagnostics");
}

tn_status yolo_write_report(const yolo_run *run, const char *path) {
    const yolo_profile profile = yolo_describe_profile(run);
    json_t *predictions = json_array();
    json_t *report = json_pack(
        "{ss ss ss so so so so so so so so so so}", "schemaVersion", "yolovision-output.v1", "task",
        cli_task_name(run->task), "modelFamily", profile.short_family, "labels", labels_json(run),
        "input", input_json(run), "inputTensors", input_tensors_json(run), "engine",
        engine_json(run), "runtime", runtime_json(run), "outputs", outputs_json(run),
        "referenceValidation", cli_references_json(&run->references), "postprocess",
        postprocess_json(run, &profile), "predictions", predictions, "boundary", boundary_json());
    tn_status status = add_predictions(predictions, run);
    if (status == TN_OK) status = cli_json_save(path, json_incref(report));
    json_decref(report);
    return status;
}
