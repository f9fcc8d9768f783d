// COCO's results format, as pycocotools' loadRes reads it.
#include <string.h>

#include "files.h"
#include "memory.h"
#include "vision/formats.h"
#include "vision/sources.h"

// A name that has several ids gets null.
static json_t *index_ids(const json_t *list, const char *key, bool is_path) {
    json_t *ids = json_object(), *entry;
    size_t i;
    json_array_foreach(list, i, entry) {
        const char *name = json_string_value(json_object_get(entry, key));
        json_t *id = json_object_get(entry, "id");
        if (!name || !json_is_integer(id)) continue;
        if (is_path) name = cli_base_name(name);
        const json_t *earlier = json_object_get(ids, name);
        json_object_set(ids, name, earlier && !json_equal(earlier, id) ? json_null() : id);
    }
    return ids;
}

tn_status cli_coco_ids_load(const char *path, cli_coco_ids *ids) {
    json_t *root;
    CLI_TRY(cli_json_load(path, 0, &root));
    ids->images = index_ids(json_object_get(root, "images"), "file_name", true);
    ids->categories = index_ids(json_object_get(root, "categories"), "name", false);
    json_decref(root);
    if (json_object_size(ids->images) > 0 && json_object_size(ids->categories) > 0) return TN_OK;
    return cli_fail(TN_INVALID_ARGUMENT,
                    "'%s' lists no COCO images, or no categories, with integers for ids", path);
}

void cli_coco_ids_release(cli_coco_ids *ids) {
    json_decref(ids->images);
    json_decref(ids->categories);
}

static tn_status find_id(const json_t *ids, const char *kind, const char *name, int64_t *id) {
    if (!ids) return TN_OK;
    const json_t *found = json_object_get(ids, name);
    if (!found)
        return cli_fail(TN_INVALID_ARGUMENT, "--coco-annotations has no %s '%s'", kind, name);
    if (json_is_null(found))
        return cli_fail(TN_INVALID_ARGUMENT, "--coco-annotations has several ids for the %s '%s'",
                        kind, name);
    *id = json_integer_value(found);
    return TN_OK;
}

// Lengths of runs of 0 and of 1 in turn, down each column. From the fourth on, a length is stored
// as its difference from the last but one, and each number five bits to a character.
typedef struct run_encoder {
    FILE *stream;
    int64_t length, earlier[2], count;
} run_encoder;

static void end_run(run_encoder *runs) {
    int64_t value = runs->length - (runs->count > 2 ? runs->earlier[runs->count % 2] : 0);
    runs->earlier[runs->count++ % 2] = runs->length;
    runs->length = 0;
    for (bool has_more = true; has_more;) {
        const int64_t bits = value & 0x1f;
        value = (value - bits) / 32;
        has_more = value != (bits & 0x10 ? -1 : 0);
        fputc('0' + (int)bits + (has_more ? 0x20 : 0), runs->stream);
    }
}

static void extend_run(run_encoder *runs, bool is_on, int64_t length) {
    if (length > 0 && is_on != runs->count % 2) end_run(runs);
    runs->length += length;
}

static json_t *mask_json(const tn_vision_summary *summary, const uint8_t *mask, tn_region region) {
    char *counts = NULL;
    size_t size = 0;
    run_encoder runs = {.stream = cli_text_begin(&counts, &size)};
    const int64_t height = summary->frame_height;
    extend_run(&runs, false, region.x * height);
    for (int64_t x = 0; x < region.width; x++) {
        extend_run(&runs, false, region.y);
        for (int64_t y = 0; y < region.height; y++)
            extend_run(&runs, mask[y * region.width + x], 1);
        extend_run(&runs, false, height - region.y - region.height);
    }
    extend_run(&runs, false, (summary->frame_width - region.x - region.width) * height);
    end_run(&runs);
    cli_text_end(runs.stream);
    json_t *json = json_pack("{s[ii] ss}", "size", summary->frame_height, summary->frame_width,
                             "counts", counts);
    free(counts);
    return json;
}

static tn_status add_class_mask(json_t *object, const tn_vision_results *results,
                                int32_t class_id) {
    const tn_vision_summary *summary = tn_vision_results_summary(results);
    const tn_region whole = {0, 0, summary->frame_width, summary->frame_height};
    const size_t width = (size_t)whole.width;
    uint8_t *mask = malloc(width * (size_t)whole.height);
    int32_t *classes = malloc(width * sizeof *classes);
    tn_status status =
        mask && classes ? TN_OK : cli_fail(TN_OUT_OF_MEMORY, "out of memory for a mask");
    for (int32_t y = 0; y < whole.height && status == TN_OK; y++) {
        status = cli_library(tn_vision_results_class_row(results, y, classes));
        for (size_t x = 0; x < width; x++) mask[(size_t)y * width + x] = classes[x] == class_id;
    }
    if (status == TN_OK)
        json_object_set_new(object, "segmentation", mask_json(summary, mask, whole));
    free(classes);
    free(mask);
    return status;
}

static void add_object_fields(json_t *object, const tn_vision_summary *summary,
                              const tn_vision_item *item) {
    const float *box = item->box, sized[] = {box[0], box[1], box[2] - box[0], box[3] - box[1]};
    json_object_set_new(object, "bbox", cli_json_pixels(sized, 4));
    if (summary->task == TN_VISION_SEGMENT)
        json_object_set_new(object, "segmentation",
                            mask_json(summary, item->mask, item->mask_region));
    if (summary->task == TN_VISION_ORIENTED_BOXES)
        json_object_set_new(object, "segmentation",
                            json_pack("[o]", cli_json_pixels(item->corners, 8)));
    if (summary->task == TN_VISION_POSE)
        json_object_set_new(
            object, "keypoints",
            cli_json_pixels(&item->keypoints->x, 3 * (size_t)summary->keypoint_count));
}

tn_status cli_print_coco_results(FILE *stream, const cli_coco_ids *ids, const char *file_name,
                                 int64_t usual_id, const tn_vision_results *results) {
    const tn_vision_summary *summary = tn_vision_results_summary(results);
    CLI_TRY(find_id(ids->images, "image", file_name, &usual_id));
    const tn_vision_item *item;
    for (size_t i = 0; (item = tn_vision_results_item(results, i)); i++) {
        int64_t category = item->class_id;
        CLI_TRY(find_id(ids->categories, "category", item->label, &category));
        json_t *object = json_pack("{sI so sI so}", "image_id", (json_int_t)usual_id, "file_name",
                                   cli_json_text(file_name), "category_id", (json_int_t)category,
                                   "score", cli_json_rounded(item->score, 6));
        tn_status status = TN_OK;
        if (summary->task == TN_VISION_SEMANTIC)
            status = add_class_mask(object, results, item->class_id);
        else add_object_fields(object, summary, item);
        if (i > 0) fputs(",\n", stream);
        json_dumpf(object, stream, JSON_REAL_PRECISION(9));
        json_decref(object);
        CLI_TRY(status);
    }
    return TN_OK;
}
