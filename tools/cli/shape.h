// Shapes as users write them: 1x3x224x224, or `scalar`.
#ifndef TENON_CLI_SHAPE_H
#define TENON_CLI_SHAPE_H

#include "error.h"
#include "tenon/tensor.h"

typedef struct cli_shape_text {
    char text[256];
} cli_shape_text;

// Reads the first `length` characters of `text`.
tn_status cli_parse_shape(const char *text, size_t length, tn_shape *out);

// An unknown dimension is shown by its name in `names`, which may be null, or else as `?`.
cli_shape_text cli_show_named_shape(const tn_shape *shape, const char *const *names);
cli_shape_text cli_show_shape(const tn_shape *shape);

bool cli_same_shape(const tn_shape *a, const tn_shape *b);

#endif
