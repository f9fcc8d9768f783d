// Turns the common options into a build's config.
#ifndef TENON_CLI_CONFIG_H
#define TENON_CLI_CONFIG_H

#include "model.h"

// Destroy `*out` even after a failure.
tn_status cli_make_config(const cli_model_options *options, const tn_network *network,
                          tn_config **out);

// One --shape. A single shape is all three bounds.
typedef struct cli_shape_range {
    char *input; // null if the option named none; free it
    tn_shape min, opt, max;
} cli_shape_range;

tn_status cli_parse_shape_range(const char *text, cli_shape_range *out);

// From "fp16" or "float16" and the like; TN_DTYPE_NONE if it is no type.
tn_dtype cli_parse_dtype(const char *word);

#endif
