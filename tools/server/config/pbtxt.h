// Protobuf's text format, read without a schema.
#ifndef TENON_SERVER_CONFIG_PBTXT_H
#define TENON_SERVER_CONFIG_PBTXT_H

#include "cli/json.h"

// A message becomes an object and an enum's value a string. A field that is given as a list, or
// more than once, becomes an array. Release `*out` with json_decref; it is null after a failure.
tn_status srv_read_pbtxt(const char *text, size_t size, json_t **out);

#endif
