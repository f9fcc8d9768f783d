// YoloVision's console lines, which scripts match.
#include <inttypes.h>
#include <string.h>

#include "inference.h"
#include "memory.h"
#include "vision/formats.h"
#include "yolovision/run.h"

// With at most so many decimals, and no zeros at the end.
static cli_number_text trimmed(double value, int decimals) {
    cli_number_text number;
    size_t end = (size_t)snprintf(number.text, sizeof number.text, "%.*f", decimals, value);
    while (number.text[end - 1] == '0') end--;
    number.text[end - (number.text[end - 1] == '.')] = '\0';
    return number;
}

static void print_shape(const char *before, const tn_shape *shape) {
    printf("%s[", before);
    for (int32_t i = 0; i < shape->rank; i++) printf("%s%" PRId64, i ? ", " : "", shape->dims[i]);
    putchar(']');
}

static void print_triple(const char *key, const float *values) {
    printf(" %s=%s,%s,%s", key, cli_show_float(values[0]).text, cli_show_float(values[1]).text,
           cli_show_float(values[2]).text);
}

static void print_path(const char *key, const char *path) {
    char *absolute = cli_absolute_path(path);
    printf("%s=%s", key, absolute);
    free(absolute);
}

void yolo_print_preprocessing(const yolo_run *run) {
    const cli_tensor *tensor = &run->inputs[0].tensor;
    const cli_mask_transform *geometry = &run->geometry;
    const tn_placement *placed = &geometry->placement;
    const yolo_preprocessing done = yolo_describe_preprocessing(run);
    print_path("ImagePreprocess Source", run->options->contract.image);
    printf(" SourceSha256=%s SourceSize=%dx%d", cli_digest_file(run->options->contract.image).text,
           run->image.width, run->image.height);
    print_path(" Tensor", run->tensor_path);
    printf(" TensorSha256=%s TensorElements=%zu\n",
           cli_digest_bytes(tensor->data, cli_tensor_bytes(tensor)).text,
           cli_tensor_elements(tensor));
    printf(
        "ImagePreprocessConfig Mode=%s Layout=%s Color=%s Target=%dx%d Resized=%dx%d Pad=%d,%d "
        "Crop=%d,%d ShorterSide=%d Alignment=%s Scale=%s,%s Normalize=%s ValueScale=%s Fill=%d\n",
        done.mode, done.layout, done.color, geometry->input_width, geometry->input_height,
        placed->resized_width, placed->resized_height, placed->pad_x, placed->pad_y, placed->crop_x,
        placed->crop_y, done.shorter_side, done.alignment, trimmed(done.scale_x, 6).text,
        trimmed(done.scale_y, 6).text, cli_yes_no(done.normalizes),
        trimmed(done.value_scale, 8).text, done.fill);
    printf("ImagePreprocessNormalization");
    print_triple("Mean", done.mean);
    print_triple("Std", done.deviation);
    printf(" ContractSha256=%s\n", done.contract.text);
}

static const char *type_name(tn_dtype dtype) {
    static const char *const names[TN_BFLOAT16 + 1] = {
        [TN_FLOAT32] = "Float", [TN_FLOAT16] = "Half", [TN_BFLOAT16] = "BF16", [TN_INT8] = "Int8",
        [TN_UINT8] = "UInt8",   [TN_INT32] = "Int32",  [TN_INT64] = "Int64",   [TN_BOOL] = "Bool"};
    return names[dtype] ? names[dtype] : tn_dtype_name(dtype);
}

static void print_tensors(const yolo_run *run) {
    const cli_tensor *primary = &run->outputs[run->primary];
    printf("Input=%s", run->inputs[0].name);
    print_shape(":", &run->inputs[0].shape);
    printf(" Inputs=%zu Output=%s", run->input_count, primary->name);
    print_shape(":", &primary->shape);
    printf(" Outputs=%zu\n", run->output_count);
    for (size_t i = 0; i < run->input_count + run->output_count; i++) {
        const bool is_input = i < run->input_count;
        const size_t own = is_input ? i : i - run->input_count;
        const tn_tensor_info info =
            (is_input ? cli_engine_input : cli_engine_output)(run->engine, own);
        printf("BindingMetadata Index=%zu Name=%s Mode=%s DataType=%s", i, info.name,
               is_input ? "Input" : "Output", type_name(info.dtype));
        print_shape(" Shape=", is_input ? &run->inputs[own].shape : &run->outputs[own].shape);
        puts(" Location=Device");
    }
    printf("Execution Backend=%s ProfileIndex=0 ElapsedMs=%s\n",
           tn_backend_name(tn_engine_backend(run->engine)), trimmed(run->elapsed_ms, 3).text);
}

static void print_item(const tn_vision_summary *summary, const tn_vision_item *item) {
    static const char *const nouns[] = {"Detection", "Classification", "Segmentation",
                                        "",          "Pose",           "Obb"};
    const float *box = item->model_box;
    printf("%s Class=%s Score=%s", nouns[summary->task], item->label, trimmed(item->score, 6).text);
    if (summary->task == TN_VISION_DETECT)
        printf(" BoxCxCyWh=%s,%s,%s,%s", trimmed(box[0], 3).text, trimmed(box[1], 3).text,
               trimmed(box[2], 3).text, trimmed(box[3], 3).text);
    if (summary->task == TN_VISION_SEGMENT)
        printf(" Mask=%dx%d", summary->grid_width, summary->grid_height);
    if (summary->task == TN_VISION_POSE) printf(" Keypoints=%d", summary->keypoint_count);
    if (summary->task == TN_VISION_ORIENTED_BOXES)
        printf(" AngleRadians=%s", trimmed(item->model_angle, 6).text);
    putchar('\n');
}

static void print_results(const yolo_run *run, const yolo_profile *profile) {
    static const char *const plurals[] = {"Detections", "Classifications", "Segmentations",
                                          "",           "Poses",           "OrientedBoxes"};
    const tn_vision_summary *summary = tn_vision_results_summary(run->results);
    const tn_vision_task task = run->task;
    const int32_t classes = tn_vision_get_info(run->model)->class_count;
    size_t counts[CLI_COUNT(plurals)] = {0};
    counts[task] = summary->item_count;
    if (task != TN_VISION_CLASSIFY && task != TN_VISION_SEMANTIC)
        counts[TN_VISION_DETECT] = counts[task];
    printf("Postprocess "
           "Task=%s;Detections=%zu;Classifications=%zu;Segmentations=%zu;OrientedBoxes=%zu;Poses=%"
           "zu;Semantic=",
           profile->task, counts[TN_VISION_DETECT], counts[TN_VISION_CLASSIFY],
           counts[TN_VISION_SEGMENT], counts[TN_VISION_ORIENTED_BOXES], counts[TN_VISION_POSE]);
    if (task == TN_VISION_SEMANTIC) {
        printf("%dx%dx%d;Diagnostic=\nSemanticMap Classes=%d Width=%d Height=%d Values=%" PRId64
               "\n",
               classes, summary->grid_height, summary->grid_width, classes, summary->grid_width,
               summary->grid_height, (int64_t)classes * summary->grid_width * summary->grid_height);
        return;
    }
    printf("none;Diagnostic=%s\n", summary->truncated && task != TN_VISION_CLASSIFY
                                       ? "--top-k cut off further results"
                                       : "");
    if (task != TN_VISION_DETECT && task != TN_VISION_CLASSIFY)
        printf("%s=%zu\n", plurals[task], counts[task]);
    else if (counts[task] == 0)
        printf("%s=0 Reason=nothing reached the confidence threshold\n", plurals[task]);
    for (size_t i = 0; i < summary->item_count; i++)
        print_item(summary, tn_vision_results_item(run->results, i));
}

static void print_file(const char *key, const char *path, const char *name) {
    if (!path) return;
    print_path(key, path);
    printf("%s%s\n", *name && path[strlen(path) - 1] != '/' ? "/" : "", name);
}

void yolo_print_run(const yolo_run *run) {
    const cli_contract_options *files = &run->options->contract;
    const yolo_profile profile = yolo_describe_profile(run);
    const yolo_input *input = &run->inputs[0];
    printf("YoloVision TensorRtLine=%d ", run->line);
    print_file("Model", files->model, "");
    printf("Profile Family=%s Task=%s Layout=%s Nms=%s NmsMode=%s ClassificationScoreMode=%s\n",
           profile.family, profile.task, profile.layout, cli_yes_no(profile.applies_nms),
           profile.nms_mode, profile.score_mode);
    if (input->source == YOLO_PATTERN)
        printf("InputSource=synthetic InputFile=%s\n", input->origin);
    else
        print_file("InputSource=external InputFile",
                   input->origin      ? input->origin
                   : run->tensor_path ? run->tensor_path
                                      : files->image,
                   "");
    if (files->image) yolo_print_preprocessing(run);
    print_tensors(run);
    cli_references_print(stdout, &run->references);
    print_results(run, &profile);
    print_file("OutputJson", files->json, "");
    print_file("SegmentationMaskArtifacts", files->mask_folder, CLI_MASK_MANIFEST);
    print_file("SemanticMapArtifacts", files->semantic_folder, CLI_SEMANTIC_MANIFEST);
    print_file("Visualization", files->visualization, "");
    printf("OutputValidated=%s\nYoloVision Passed=%s\n", cli_yes_no(run->references.has_passed),
           cli_yes_no(cli_references_hold(&run->references)));
}
