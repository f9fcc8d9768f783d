// Whether a recipe fits a model, found out before the model's real build.
#ifndef TENON_CLI_RECIPE_CHECK_H
#define TENON_CLI_RECIPE_CHECK_H

#include "recipe/recipe.h"

// Tries the recipe on a quick build for the CPU, so it needs no GPU. A choice that the recipe
// leaves open gives only a warning, since `tenon vision` can still settle it. A model that the CPU
// cannot build passes.
tn_status cli_check_recipe(const char *path, const cli_model_options *options,
                           const cli_recipe *recipe);

#endif
