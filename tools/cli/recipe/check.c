#include "recipe/check.h"

#include <string.h>

#include "console.h"
#include "memory.h"

// A frame of the input's own size can be cropped if any frame can.
static tn_status place_a_frame(const tn_vision *vision) {
    const tn_vision_info *info = tn_vision_get_info(vision);
    const tn_frame frame = {
        .struct_size = sizeof frame, .width = info->input_width, .height = info->input_height};
    tn_placement placement = {.struct_size = sizeof placement};
    return cli_library(tn_vision_place(vision, &frame, &placement));
}

static tn_status try_recipe(tn_engine *engine, const cli_recipe *recipe) {
    tn_vision_option *options = cli_allocate(recipe->count + 1, sizeof *options);
    options[0] = (tn_vision_option){"gpu-processing", "false"}; // the first counts
    memcpy(options + 1, recipe->options, recipe->count * sizeof *options);
    tn_vision *vision = NULL;
    tn_status status = cli_library(tn_vision_create(engine, options, recipe->count + 1, &vision));
    if (status == TN_OK) status = place_a_frame(vision);
    tn_vision_destroy(vision);
    free(options);
    return status;
}

tn_status cli_check_recipe(const char *path, const cli_model_options *options,
                           const cli_recipe *recipe) {
    const cli_model_options quick = {.backend = TN_BACKEND_CPU,
                                     .threads = options->threads,
                                     .quiet = true,
                                     .plugins = options->plugins,
                                     .shapes = options->shapes,
                                     .level = TN_LEVEL_0,
                                     .formats = options->formats,
                                     .no_winograd = true,
                                     .no_cache = true,
                                     .metadata = options->metadata};
    tn_engine *engine;
    const tn_status opened = cli_open_engine(path, &quick, &engine);
    if (opened != TN_OK) return opened == TN_CANCELLED ? opened : TN_OK;
    const tn_status status = try_recipe(engine, recipe);
    tn_engine_destroy(engine);
    if (status == TN_OK) return TN_OK;
    if (status != TN_MISSING_OPTION)
        return cli_fail(status, "the vision options do not fit the model: %s", cli_error());
    if (!options->quiet)
        cli_complain("warning: 'tenon vision' will need more options: %s", cli_error());
    return TN_OK;
}
