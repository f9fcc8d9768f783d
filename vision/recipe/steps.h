// The steps of tnv_recipe_take_outputs, and what they share.
#ifndef TNV_RECIPE_STEPS_H
#define TNV_RECIPE_STEPS_H

#include "recipe/recipe.h"

// The output that "output-name" names, or else the first.
tn_status tnv_find_primary(const tnv_recipe *recipe, const tnv_model_outputs *outputs,
                           size_t *primary);
tn_status tnv_infer_task(tnv_recipe *recipe, const tnv_model_outputs *outputs, size_t primary);
tn_status tnv_assign_roles(tnv_recipe *recipe, const tnv_model_outputs *outputs, size_t primary);

// The first output that holds the role, or -1.
int32_t tnv_find_role(const tnv_recipe *recipe, tnv_role role);

// Whether the outputs are just (batch, N, 4) boxes and (batch, N, classes) scores, in either order.
// If so, `*boxes` is the index of the boxes.
bool tnv_has_separate_scores(const tnv_model_outputs *outputs, size_t *boxes);

// A view of an output whose strides are yet to be set. Fails on a type that no decoder reads.
tn_status tnv_begin_view(const tnv_recipe *recipe, const tnv_model_outputs *outputs, int32_t index,
                         tnv_view *view);

// Each fills in the recipe's `map` or `filter` from output `index`.
tn_status tnv_plan_classes(tnv_recipe *recipe, const tnv_model_outputs *outputs, int32_t index);
tn_status tnv_plan_semantic(tnv_recipe *recipe, const tnv_model_outputs *outputs, int32_t index);
tn_status tnv_plan_prototypes(tnv_recipe *recipe, const tnv_model_outputs *outputs, int32_t index);
tn_status tnv_plan_boxes(tnv_recipe *recipe, const tnv_model_outputs *outputs, int32_t index);

// Fills in the recipe's `values`, once all its options have theirs.
tn_status tnv_plan_values(tnv_recipe *recipe);

// Where the class count came from, as a message names it.
const char *tnv_class_count_source(const tnv_options *options);

// Fails with TN_UNSUPPORTED and "output 'NAME' (SHAPE) " before the formatted text.
tn_status tnv_refuse_output(const tn_host_tensor *output, const char *format, ...) TNV_PRINTF(2);

#endif
