// What a device can do at best, to tell whether arithmetic or memory bounds a layer.
#ifndef TENON_CLI_ROOFLINE_H
#define TENON_CLI_ROOFLINE_H

#include "model.h"

// Both are a second's worth.
typedef struct cli_roofline {
    double flops; // of a large matrix product
    double bytes; // read and written by a large element-wise function
} cli_roofline;

// Measures Tenon's own kernels on the engine's device, in its precision.
tn_status cli_measure_roofline(const tn_engine *engine, const cli_model_options *options,
                               cli_roofline *out);

#endif
