#include "recipe/build.h"

#include <string.h>

#include "memory.h"
#include "recipe/check.h"
#include "shape.h"

tn_shape cli_read_shape(const char *text) {
    tn_shape shape = {0};
    for (; *text && shape.rank < TN_MAX_RANK; text += *text != '\0') {
        shape.dims[shape.rank++] = strtoll(text, NULL, 10);
        text += strcspn(text, "xX,;");
    }
    return shape;
}

static cli_list copy_list(cli_list list) {
    cli_list copy = {0};
    for (size_t i = 0; i < list.count; i++) cli_append(&copy, cli_format("%s", list.items[i]));
    return copy;
}

// Ultralytics writes "[HEIGHT, WIDTH]", for an input that is always NCHW.
static void take_exported_size(const tn_network *network, tn_shape *shape) {
    const char *key, *value;
    for (size_t i = 0; tn_network_metadata(network, i, &key, &value) == TN_OK; i++) {
        if (strcmp(key, "imgsz") != 0 || value[0] != '[') continue;
        const tn_shape size = cli_read_shape(value + 1);
        for (int axis = 0; axis < 2 && size.rank == 2; axis++)
            if (shape->dims[2 + axis] < 0) shape->dims[2 + axis] = size.dims[axis];
    }
}

// Adds nothing where the shape is in doubt or wrong: the recipe will say why.
static void bound_input(const tn_network *network, const cli_recipe *recipe, int64_t usual_batch,
                        cli_list *shapes) {
    tn_tensor_info input = {.struct_size = sizeof input};
    if (tn_network_input_count(network) != 1 || tn_network_input(network, 0, &input) != TN_OK ||
        input.shape.rank != 4 || tn_shape_elements(&input.shape) >= 0)
        return;
    const char *given = cli_recipe_find(recipe, "input-shape");
    const char *batch = cli_recipe_find(recipe, "batch");
    tn_shape most = given ? cli_read_shape(given) : input.shape;
    if (!given) take_exported_size(network, &most);
    const bool has_dynamic_batch = input.shape.dims[0] < 0;
    if (has_dynamic_batch && batch) most.dims[0] = strtoll(batch, NULL, 10);
    else if (has_dynamic_batch && !given) most.dims[0] = usual_batch;
    for (int32_t i = 0; i < 4; i++)
        if (most.rank != 4 || most.dims[i] < 1 ||
            (input.shape.dims[i] >= 0 && input.shape.dims[i] != most.dims[i]))
            return;
    tn_shape least = most;
    if (has_dynamic_batch) least.dims[0] = 1;
    const cli_shape_text upper = cli_show_shape(&most);
    cli_append(shapes, cli_format("%s:%s:%s", cli_show_shape(&least).text, upper.text, upper.text));
}

tn_status cli_vision_model_options(const char *path, const cli_model_options *given,
                                   const cli_recipe *recipe, int64_t usual_batch,
                                   cli_model_options *out) {
    *out = *given;
    out->vision_options = recipe->options;
    out->vision_option_count = recipe->count;
    out->shapes = copy_list(given->shapes);
    out->metadata = copy_list(given->metadata);
    if (given->shapes.count > 0 || tn_file_is_plan(path)) return TN_OK;
    tn_network *network;
    CLI_CALL(tn_network_load(path, &network));
    bound_input(network, recipe, usual_batch, &out->shapes);
    tn_network_destroy(network);
    return TN_OK;
}

void cli_vision_model_options_release(cli_model_options *options) {
    cli_free_words(&options->shapes);
    cli_free_words(&options->metadata);
}

// Without NVRTC there are none, and no GPU plan either.
static void keep_kernels(cli_model_options *options) {
    const bool may_find_gpu =
        options->backend == TN_BACKEND_AUTO && tn_device_count(TN_BACKEND_CUDA) > 0;
    const char *key, *ptx;
    if ((options->architectures || options->backend == TN_BACKEND_CUDA || may_find_gpu) &&
        tn_vision_get_kernels(&key, &ptx) == TN_OK)
        cli_append(&options->metadata, cli_format("%s=%s", key, ptx));
}

static tn_status build_with_recipe(const char *path, const cli_model_options *given,
                                   const cli_recipe *recipe, tn_plan **out) {
    if (recipe->count == 0) return cli_build_plan(path, given, out);
    cli_model_options options;
    tn_status status = cli_vision_model_options(path, given, recipe, 1, &options);
    for (const tn_vision_option *kept = recipe->options; kept < recipe->options + recipe->count;
         kept++)
        cli_append(&options.metadata,
                   cli_format(TN_VISION_METADATA_PREFIX "%s=%s", kept->name, kept->value));
    if (status == TN_OK) status = cli_check_recipe(path, &options, recipe);
    if (status == TN_OK) keep_kernels(&options);
    if (status == TN_OK) status = cli_build_plan(path, &options, out);
    cli_vision_model_options_release(&options);
    return status;
}

tn_status cli_build_vision_plan(const char *path, const cli_model_options *given,
                                const cli_recipe_options *recipe_options, tn_plan **out) {
    *out = NULL;
    cli_recipe recipe;
    tn_status status = cli_recipe_from_options(recipe_options, &recipe);
    if (status == TN_OK) status = build_with_recipe(path, given, &recipe, out);
    cli_recipe_release(&recipe);
    return status;
}
