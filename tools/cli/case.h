// Folders in ONNX's test layout: model.onnx, and test_data_set_K/ with input_N.pb and output_N.pb.
#ifndef TENON_CLI_CASE_H
#define TENON_CLI_CASE_H

#include "model.h"
#include "tolerance.h"

// Runs every data set, in order, on one context. `model` is null for the folder's own. A wrong
// output gives CLI_CHECK_FAILED, with a message.
tn_status cli_case_check(const char *folder, const char *model, const cli_model_options *options,
                         const cli_tolerance *tolerance);

// Adds a data set to the folder. If that has no model yet, links to this one.
tn_status cli_case_save(const char *folder, const char *model, const cli_tensor *inputs,
                        size_t input_count, const cli_tensor *outputs, size_t output_count);

#endif
