// Tells the user what a recipe came to, and what the model saw and gave.
#ifndef TENON_CLI_VISION_EXPLAIN_H
#define TENON_CLI_VISION_EXPLAIN_H

#include "tenon/vision.h"
#include "tensor.h"

// One note for each origin but the command line, listing its settings as the flags that change
// them.
void cli_explain_recipe(const tn_vision *model);

// The input and then the outputs of the latest inference, in the model's own layout. Free them with
// cli_tensors_free in either case.
tn_status cli_read_model_tensors(const tn_engine *engine, tn_vision *model, cli_tensor **tensors,
                                 size_t *count);

// Writes input.npy, output_0.npy... and settings.json.
tn_status cli_write_dump(const char *folder, const tn_vision *model, const tn_frame *frame,
                         cli_tensor *tensors, size_t count);

#endif
