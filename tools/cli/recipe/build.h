// What a recipe adds to the build of a model.
#ifndef TENON_CLI_RECIPE_BUILD_H
#define TENON_CLI_RECIPE_BUILD_H

#include "recipe/recipe.h"

// Makes `*out` from `given`, with lists that own their words. A dynamic input is bounded to the
// size that the recipe will use, and to `usual_batch` unless the recipe has a batch, since kernels
// for known sizes are faster. Release `*out` in either case.
tn_status cli_vision_model_options(const char *path, const cli_model_options *given,
                                   const cli_recipe *recipe, int64_t usual_batch,
                                   cli_model_options *out);
void cli_vision_model_options_release(cli_model_options *options);

// Builds a plan that keeps the recipe, if the options give one that fits the model.
tn_status cli_build_vision_plan(const char *path, const cli_model_options *given,
                                const cli_recipe_options *recipe_options, tn_plan **out);

// Reads a shape that tn_vision_check_option takes.
tn_shape cli_read_shape(const char *text);

#endif
