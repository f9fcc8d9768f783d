// Inputs for timing a model when the user has no data for them.
#ifndef TENON_CLI_FEED_H
#define TENON_CLI_FEED_H

#include "inference.h"

typedef enum cli_random_kind {
    CLI_RANDOM_NORMAL,  // standard normal floats; integers wider than a byte are 1, a safe index
    CLI_RANDOM_UNIFORM, // as trtexec: floats in [-1, 1], integers over a byte's range
} cli_random_kind;

// The shape to run an input at: the first that `shapes` (as --shape) gives it, or else the
// profile's best. A dimension that is still open becomes 1, with a warning.
tn_status cli_input_shape(const tn_engine *engine, size_t profile, size_t index, cli_list shapes,
                          tn_shape *out);

// Makes up each of the engine's `inputs` that is still empty. The values are the same every time.
tn_status cli_invent_inputs(const tn_engine *engine, size_t profile, cli_list shapes,
                            cli_random_kind kind, cli_tensor *inputs);

#endif
