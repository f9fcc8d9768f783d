#include "shape.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

tn_status cli_parse_shape(const char *text, size_t length, tn_shape *out) {
    *out = (tn_shape){0};
    if (length == strlen("scalar") && memcmp(text, "scalar", length) == 0) return TN_OK;
    for (const char *at = text; isdigit((unsigned char)*at); at++) {
        if (out->rank == TN_MAX_RANK)
            return cli_fail(TN_LIMIT_EXCEEDED, "the shape '%.*s' is past the limit of rank %d",
                            (int)length, text, TN_MAX_RANK);
        char *end;
        errno = 0;
        out->dims[out->rank++] = strtoll(at, &end, 10);
        at = end;
        if (errno == 0 && at == text + length) return TN_OK;
        if (errno != 0 || (*at != 'x' && *at != 'X' && *at != ',')) break;
    }
    return cli_fail(TN_INVALID_ARGUMENT, "'%.*s' is not a shape such as 1x3x224x224", (int)length,
                    text);
}

cli_shape_text cli_show_named_shape(const tn_shape *shape, const char *const *names) {
    if (shape->rank < 0) return (cli_shape_text){"any shape"};
    cli_shape_text shown = {"scalar"};
    char *at = shown.text;
    for (int32_t i = 0; i < shape->rank; i++) { // at most 31 characters each
        if (i > 0) *at++ = 'x';
        if (shape->dims[i] >= 0) at += snprintf(at, 31, "%" PRId64, shape->dims[i]);
        else if (names && names[i] && *names[i]) at += snprintf(at, 31, "<%.28s>", names[i]);
        else at += snprintf(at, 31, "?");
    }
    return shown;
}

cli_shape_text cli_show_shape(const tn_shape *shape) {
    return cli_show_named_shape(shape, NULL);
}

bool cli_same_shape(const tn_shape *a, const tn_shape *b) {
    if (a->rank != b->rank) return false;
    return a->rank <= 0 || memcmp(a->dims, b->dims, (size_t)a->rank * sizeof *a->dims) == 0;
}
