// The values that an inference gives to tensors inside the model.
#ifndef TENON_CLI_SNAPSHOT_H
#define TENON_CLI_SNAPSHOT_H

#include "inference.h"

// Runs once on copies of `inputs`. Each of the `names` is an output or a debug tensor of the
// engine, and gets its value in `values`, as float32.
tn_status cli_snapshot(tn_engine *engine, const cli_tensor *inputs, cli_list names,
                       cli_tensor *values);

#endif
