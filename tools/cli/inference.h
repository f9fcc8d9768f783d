// One inference on a user's tensors, whatever types, layouts and profiles the engine was built
// with.
#ifndef TENON_CLI_INFERENCE_H
#define TENON_CLI_INFERENCE_H

#include "command.h"
#include "tenon/tenon.h"
#include "tensor.h"

// `index` must be in range.
tn_tensor_info cli_engine_input(const tn_engine *engine, size_t index);
tn_tensor_info cli_engine_output(const tn_engine *engine, size_t index);

// Reads a .npy file, or a TensorProto if the name ends in .pb.
tn_status cli_load_tensor(const char *path, cli_tensor *out);

// Loads each [NAME=]FILE into its place in `inputs`, which has one for each of the engine's.
tn_status cli_load_inputs(const tn_engine *engine, cli_list files, cli_tensor *inputs);

// Sets the context to the first profile that holds the shapes of the inputs, which have names.
// Where none does, the run's own error says what is out of range.
tn_status cli_choose_profile(const tn_engine *engine, tn_context *context,
                             const cli_tensor *inputs);

// Gives each input its name, and the type and layout that the engine takes, and chooses a profile.
tn_status cli_adapt_inputs(const tn_engine *engine, tn_context *context, cli_tensor *inputs);

// Runs on adapted inputs. Fills `outputs`, one for each of the engine's, in the model's layout.
tn_status cli_infer(const tn_engine *engine, tn_context *context, const cli_tensor *inputs,
                    cli_tensor *outputs);

#endif
