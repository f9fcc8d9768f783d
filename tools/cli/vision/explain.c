#include "vision/explain.h"

#include <string.h>

#include "console.h"
#include "inference.h"
#include "json.h"
#include "memory.h"
#include "npy.h"

static const char *const origin_names[] = {"default", "shapes", "metadata", "plan", "option"};

static void print_setting(FILE *stream, const char *name, const char *value) {
    if (strcmp(name, "normalize") == 0)
        fputs(strcmp(value, "true") == 0 ? " --normalize" : " --no-normalize", stream);
    else if (strcmp(name, "angle-unit") == 0) fprintf(stream, " --angle-%s", value);
    else fprintf(stream, " --%s %s", name, value);
}

static void warn_of_unused_scaling(const tn_vision *model) {
    static const char *const names[] = {"scale", "mean", "std"};
    if (strcmp(tn_vision_get_setting(model, "normalize", NULL), "true") == 0) return;
    for (size_t i = 0; i < CLI_COUNT(names); i++)
        if (tn_vision_get_setting(model, names[i], NULL))
            cli_note("warning: --%s has no effect without --normalize", names[i]);
}

void cli_explain_recipe(const tn_vision *model) {
    static const char *const openings[] = {"by default", "from the model's shapes",
                                           "from the model's metadata", "from the plan"};
    for (tn_vision_origin origin = TN_VISION_FROM_PLAN; origin >= 0; origin--) {
        char *text = NULL;
        size_t size = 0;
        FILE *stream = cli_text_begin(&text, &size);
        const char *name;
        bool has_names = false;
        for (size_t i = 0; (name = tn_vision_option_name(i)); i++) {
            tn_vision_origin own;
            const char *value = tn_vision_get_setting(model, name, &own);
            if (!value || own != origin) continue;
            if (strcmp(name, "class-names") == 0) has_names = true;
            else print_setting(stream, name, value);
        }
        if (has_names) fputs(" (and the class names)", stream);
        cli_text_end(stream);
        if (size > 0) cli_note("%s:%s", openings[origin], text);
        free(text);
    }
    warn_of_unused_scaling(model);
}

tn_status cli_read_model_tensors(const tn_engine *engine, tn_vision *model, cli_tensor **tensors,
                                 size_t *count) {
    *count = 1 + tn_engine_output_count(engine);
    *tensors = cli_allocate(*count, sizeof **tensors);
    for (size_t i = 0; i < *count; i++) {
        const tn_tensor_info info =
            i ? cli_engine_output(engine, i - 1) : cli_engine_input(engine, 0);
        tn_host_tensor view;
        CLI_CALL(tn_vision_read_tensor(model, i, &view));
        CLI_TRY(cli_tensor_copy(&view, &(*tensors)[i]));
        (*tensors)[i].name = info.name;
        CLI_TRY(cli_tensor_change_layout(&(*tensors)[i], info.layout, TN_LAYOUT_LINEAR));
    }
    return TN_OK;
}

static json_t *settings_json(const tn_vision *model) {
    json_t *settings = json_object();
    const char *name;
    for (size_t i = 0; (name = tn_vision_option_name(i)); i++) {
        tn_vision_origin origin;
        const char *value = tn_vision_get_setting(model, name, &origin);
        if (value)
            json_object_set_new(
                settings, name,
                json_pack("{so ss}", "value", cli_json_text(value), "from", origin_names[origin]));
    }
    return settings;
}

static tn_status save_tensor(const char *folder, cli_tensor *tensor, size_t index, const char *role,
                             json_t *list) {
    if (tensor->dtype == TN_BFLOAT16) CLI_TRY(cli_tensor_convert(tensor, TN_FLOAT32));
    char *path = index ? cli_format("%s/output_%zu.npy", folder, index - 1)
                       : cli_format("%s/input.npy", folder);
    json_array_append_new(list, json_pack("{ss so ss ss so}", "file", strrchr(path, '/') + 1,
                                          "name", cli_json_text(tensor->name), "role", role,
                                          "dtype", tn_dtype_name(tensor->dtype), "shape",
                                          cli_json_shape(&tensor->shape)));
    const tn_status status = cli_npy_save(path, tensor);
    free(path);
    return status;
}

tn_status cli_write_dump(const char *folder, const tn_vision *model, const tn_frame *frame,
                         cli_tensor *tensors, size_t count) {
    tn_placement placed = {.struct_size = sizeof placed};
    CLI_CALL(tn_vision_place(model, frame, &placed));
    json_t *list = json_array();
    json_t *root = json_pack("{s[ii] s[ii] s[ii] s[ii] so so}", "image_size", frame->width,
                             frame->height, "resized", placed.resized_width, placed.resized_height,
                             "pad", placed.pad_x, placed.pad_y, "crop", placed.crop_x,
                             placed.crop_y, "tensors", list, "settings", settings_json(model));
    tn_status status = TN_OK;
    for (size_t i = 0; i < count && status == TN_OK; i++)
        status = save_tensor(folder, &tensors[i], i,
                             i ? tn_vision_get_output_role(model, i - 1) : "input", list);
    char *path = cli_format("%s/settings.json", folder);
    if (status == TN_OK) status = cli_json_save(path, json_incref(root));
    json_decref(root);
    free(path);
    return status;
}
