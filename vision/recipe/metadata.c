// Options from a model's metadata: Tenon's own entries, then those that Ultralytics and YOLOv5
// write.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "recipe/recipe.h"
#include "recipe/words.h"

// Metadata is written by many hands, so a value that makes no sense is passed over.
static tn_status offer(tnv_recipe *recipe, const char *name, const char *value) {
    if (!value || tn_vision_check_option(name, value, NULL) != TN_OK) return TN_OK;
    return tnv_suggest(&recipe->options, name, value, TN_VISION_FROM_METADATA);
}

static tn_status offer_integer(tnv_recipe *recipe, const char *name, int32_t value) {
    char text[12];
    (void)snprintf(text, sizeof text, "%d", value);
    return offer(recipe, name, text);
}

static tn_status take_stored_options(tnv_recipe *recipe, const tn_plan *plan) {
    for (size_t i = 0; i < TNV_OPTION_COUNT; i++) {
        char key[80];
        (void)snprintf(key, sizeof key, TN_VISION_METADATA_PREFIX "%s", tn_vision_option_name(i));
        const char *value = tn_plan_find_metadata(plan, key);
        if (!value) continue;
        const tn_status status =
            tnv_suggest(&recipe->options, tn_vision_option_name(i), value, TN_VISION_FROM_PLAN);
        if (status != TN_OK) return tnv_fail(status, "metadata '%s': %s", key, tn_last_error());
    }
    return TN_OK;
}

static tn_status take_names(tnv_recipe *recipe, const char *literal) {
    char *lines = NULL;
    if (literal) TNV_TRY(tnv_lines_from_literal(literal, &lines));
    const tn_status status = offer(recipe, "class-names", lines);
    free(lines);
    return status;
}

// Reads "[17, 3]".
static bool read_pair(const char *text, int32_t *pair) {
    for (int i = 0; text && i < 2; i++) {
        char *end = NULL;
        const long number = strtol(text + strspn(text, "[(, "), &end, 10);
        if (number < 1 || number > 65536) return false;
        pair[i] = (int32_t)number;
        text = end;
    }
    return text != NULL;
}

// The description reads "Ultralytics YOLOv8n-seg model trained on ...".
static tn_status take_family(tnv_recipe *recipe, const char *description) {
    const char *name = description + strcspn(description, " ");
    name += strspn(name, " ");
    if (tnv_begins_with(name, "rtdetr", 6) || tnv_begins_with(name, "rt-detr", 7))
        return offer(recipe, "family", "rtdetr");
    if (!tnv_begins_with(name, "yolo", 4)) return TN_OK;
    name += 4 + (name[4] == 'v');
    char version[8];
    (void)snprintf(version, sizeof version, "v%.*s", (int)strspn(name, "0123456789"), name);
    return offer(recipe, "family", version);
}

static tn_status take_ultralytics(tnv_recipe *recipe, const tn_plan *plan) {
    const char *description = tn_plan_find_metadata(plan, "description");
    const char *head = tn_plan_find_metadata(plan, "head");
    const char *end_to_end = tn_plan_find_metadata(plan, "end2end");
    const char *arguments = tn_plan_find_metadata(plan, "args");
    TNV_TRY(offer(recipe, "task", tn_plan_find_metadata(plan, "task")));
    if (head && strcmp(head, "RTDETRDecoder") == 0) TNV_TRY(offer(recipe, "family", "rtdetr"));
    if (description) TNV_TRY(take_family(recipe, description));
    const bool has_nms = arguments && strstr(arguments, "'nms': True");
    if (has_nms || (end_to_end && strcmp(end_to_end, "True") == 0))
        TNV_TRY(offer(recipe, "layout", "end2end"));
    // The exporter unrolls its loop over the batch, so any further image would get no results.
    const char *batch = tn_plan_find_metadata(plan, "batch");
    if (has_nms && batch) recipe->most_batch = (int32_t)strtol(batch, NULL, 10);

    int32_t pair[2];
    if (read_pair(tn_plan_find_metadata(plan, "imgsz"), pair)) {
        recipe->exported_height = pair[0];
        recipe->exported_width = pair[1];
    }
    if (!read_pair(tn_plan_find_metadata(plan, "kpt_shape"), pair)) return TN_OK;
    TNV_TRY(offer_integer(recipe, "keypoint-count", pair[0]));
    return offer_integer(recipe, "keypoint-stride", pair[1]);
}

tn_status tnv_recipe_take_metadata(tnv_recipe *recipe, const tn_plan *plan) {
    TNV_TRY(take_stored_options(recipe, plan));
    TNV_TRY(take_names(recipe, tn_plan_find_metadata(plan, "names")));
    const char *author = tn_plan_find_metadata(plan, "author");
    recipe->is_ultralytics = author && strcmp(author, "Ultralytics") == 0;
    return recipe->is_ultralytics ? take_ultralytics(recipe, plan) : TN_OK;
}
