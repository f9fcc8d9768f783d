// What the commands add to Jansson.
#ifndef TENON_CLI_JSON_H
#define TENON_CLI_JSON_H

#include <jansson.h>

#include "error.h"

// A string from a name that need not be UTF-8: a byte that is not becomes U+FFFD. Null gives null.
json_t *cli_json_text(const char *text);

// JSON has no infinity or NaN: they become null.
json_t *cli_json_number(double number);

json_t *cli_json_shape(const tn_shape *shape);

// Writes `value` on one line, and releases it.
void cli_json_write(FILE *stream, json_t *value);

// Writes `value` as a file, and releases it.
tn_status cli_json_save(const char *path, json_t *value);

// Reads a file, which may begin with a byte-order mark. `flags` are Jansson's.
tn_status cli_json_load(const char *path, size_t flags, json_t **out);

#endif
