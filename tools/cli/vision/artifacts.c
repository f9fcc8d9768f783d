#include "vision/artifacts.h"

#include "files.h"
#include "memory.h"
#include "vision/digest.h"
#include "vision/formats.h"

typedef struct artifact {
    const char *role, *type;
    int32_t width, height;
    size_t element_size;
    const void *data;
} artifact;

// Writes the file, and describes it under `key` of `parent`.
static tn_status save_artifact(const char *folder, const char *name, const artifact *file,
                               json_t *parent, const char *key) {
    const size_t count = (size_t)file->width * (size_t)file->height,
                 size = count * file->element_size;
    char *path = cli_format("%s/%s", folder, name);
    const tn_status status = cli_save_file(path, file->data, size);
    json_object_set_new(parent, key,
                        json_pack("{ss ss so s[ii] sI sI ss ss}", "role", file->role, "fileName",
                                  name, "path", cli_json_path(path), "shape", file->height,
                                  file->width, "elementCount", (json_int_t)count, "byteLength",
                                  (json_int_t)size, "sha256",
                                  cli_digest_bytes(file->data, size).text, "dataType", file->type));
    free(path);
    return status;
}

// Takes `manifest`. It is written last, so that it never lists a file which is not there.
static tn_status save_manifest(const char *folder, const char *name, json_t *manifest,
                               tn_status status) {
    json_object_set_new(manifest, "boundary",
                        json_pack("{sb sb sb ss}", "isRuntimeProof", false,
                                  "isPackageConsumerProof", false, "isPostPublishProof", false,
                                  "evidenceKind", "decoded model outputs; read-only diagnostics"));
    char *path = cli_format("%s/%s", folder, name);
    if (status == TN_OK) status = cli_json_save(path, json_incref(manifest));
    json_decref(manifest);
    free(path);
    return status;
}

static json_t *class_name_json(const tn_vision *model, int32_t class_id) {
    const char *label = tn_vision_get_label(model, class_id);
    return label ? cli_json_text(label) : json_sprintf("%d", class_id);
}

json_t *cli_class_map_json(const tn_vision *model, const tn_vision_results *results) {
    const tn_vision_summary *summary = tn_vision_results_summary(results);
    const int32_t class_count = tn_vision_get_info(model)->class_count;
    json_t *histogram = json_array();
    for (int32_t id = 0; id < class_count; id++)
        json_array_append_new(histogram, json_pack("{si so si}", "classId", id, "className",
                                                   class_name_json(model, id), "pixelCount", 0));
    const tn_vision_item *item;
    for (size_t i = 0; (item = tn_vision_results_item(results, i)); i++)
        json_object_set_new(json_array_get(histogram, (size_t)item->class_id), "pixelCount",
                            json_integer(item->pixel_count));
    const int32_t dominant = tn_vision_results_item(results, 0)->class_id;
    return json_pack("{si si si si so so}", "classCount", class_count, "width", summary->grid_width,
                     "height", summary->grid_height, "dominantClassId", dominant,
                     "dominantClassName", class_name_json(model, dominant), "classHistogram",
                     histogram);
}

tn_status cli_write_semantic_artifacts(const char *folder, const tn_vision *model,
                                       const tn_vision_results *results) {
    const tn_vision_summary *summary = tn_vision_results_summary(results);
    json_t *manifest =
        json_pack("{ss ss sI}", "schemaVersion", CLI_SEMANTIC_SCHEMA, "task", "sem", "pixelCount",
                  (json_int_t)summary->grid_width * summary->grid_height);
    json_object_update_new(manifest, cli_class_map_json(model, results));
    const artifact map = {"semantic-class-index-map", "int32-little-endian", summary->grid_width,
                          summary->grid_height,       sizeof(int32_t),       summary->class_map};
    const tn_status status =
        save_artifact(folder, "semantic-class-index.i32.bin", &map, manifest, "classIndexArtifact");
    json_object_set_new(json_object_get(manifest, "classIndexArtifact"), "layout",
                        json_string("row-major-hw"));
    return save_manifest(folder, CLI_SEMANTIC_MANIFEST, manifest, status);
}

typedef struct mask_files {
    const char *folder;
    char stem[96];
    float threshold;
    json_t *prediction;
} mask_files;

static tn_status save_mask(const mask_files *files, const char *key, const char *suffix,
                           const artifact *file, size_t active) {
    char *name = cli_format("%s-%s.bin", files->stem, suffix);
    const tn_status status = save_artifact(files->folder, name, file, files->prediction, key);
    json_object_update_new(json_object_get(files->prediction, key),
                           json_pack("{so sI}", "threshold", cli_json_float(files->threshold),
                                     "activePixelCount", (json_int_t)active));
    free(name);
    return status;
}

static tn_status save_source_masks(const mask_files *files, const cli_mask_transform *transform,
                                   float *probabilities) {
    const int32_t width = transform->source_width, height = transform->source_height;
    const size_t count = (size_t)width * (size_t)height;
    const size_t active = cli_count_active(probabilities, count, files->threshold);
    const artifact soft = {"source-image-probability",
                           "float32-little-endian",
                           width,
                           height,
                           sizeof(float),
                           probabilities};
    CLI_TRY(save_mask(files, "sourceProbability", "source-probability.f32", &soft, active));
    uint8_t *bytes = (uint8_t *)probabilities; // each byte lands on a float that was read already
    for (size_t i = 0; i < count; i++) bytes[i] = probabilities[i] >= files->threshold;
    const artifact hard = {"source-image-thresholded", "uint8-0-or-1", width, height, 1, bytes};
    return save_mask(files, "sourceThresholded", "source-thresholded.u8", &hard, active);
}

static tn_status save_prediction(const char *folder, const cli_mask_transform *transform,
                                 const tn_vision_results *results, size_t rank, json_t *list) {
    const tn_vision_summary *summary = tn_vision_results_summary(results);
    const tn_vision_item *item = tn_vision_results_item(results, rank);
    mask_files files = {.folder = folder, .threshold = transform->threshold};
    snprintf(files.stem, sizeof files.stem, "prediction-%02zu-class-%d-source-%d", rank,
             item->class_id, item->model_row);
    files.prediction =
        json_pack("{sI si so so si so}", "index", (json_int_t)rank, "classId", item->class_id,
                  "className", cli_json_text(item->label), "score", cli_json_float(item->score),
                  "sourceIndex", item->model_row, "modelInputBox", cli_box_json(item->model_box));
    json_array_append_new(list, files.prediction);
    const artifact grid = {
        "prototype-grid-probability", "float32-little-endian", summary->grid_width,
        summary->grid_height,         sizeof(float),           item->mask_grid};
    const size_t cells = (size_t)grid.width * (size_t)grid.height;
    CLI_TRY(save_mask(&files, "prototypeProbability", "prototype-probability.f32", &grid,
                      cli_count_active(item->mask_grid, cells, files.threshold)));
    if (!transform->is_applied) return TN_OK;

    json_object_update_new(files.prediction,
                           json_pack("{so so}", "sourceBox", cli_source_box_json(transform, item),
                                     "spatialTransform",
                                     cli_mask_transform_json(transform, "scope")));
    float *probabilities;
    CLI_TRY(cli_source_mask(transform, summary, item, &probabilities));
    const tn_status status = save_source_masks(&files, transform, probabilities);
    free(probabilities);
    return status;
}

tn_status cli_write_mask_artifacts(const char *folder, const cli_mask_transform *transform,
                                   const tn_vision_results *results) {
    const size_t count = tn_vision_results_summary(results)->item_count;
    json_t *list = json_array();
    json_t *manifest =
        json_pack("{ss ss sI sb ss ss so}", "schemaVersion", CLI_MASK_SCHEMA, "task", "seg",
                  "predictionCount", (json_int_t)count, "spatialTransformApplied",
                  transform->is_applied, "probabilityDataType", "float32-little-endian",
                  "thresholdedDataType", "uint8-0-or-1", "predictions", list);
    tn_status status = TN_OK;
    for (size_t i = 0; i < count && status == TN_OK; i++)
        status = save_prediction(folder, transform, results, i, list);
    return save_manifest(folder, CLI_MASK_MANIFEST, manifest, status);
}
