// Numbers in text.
#ifndef TENON_SERVER_PROTOCOL_NUMBER_H
#define TENON_SERVER_PROTOCOL_NUMBER_H

#include "tenon/base.h"

// Reads decimal digits and nothing else; -1 if that is not what it has, or they overflow.
int64_t srv_read_count(const char *text);

// Reads the JSON value at `text` as one element of that type, and returns where it ends; or null if
// it is no such value. A float may also be NaN, Infinity or -Infinity, as in Triton.
const char *srv_read_element(const char *text, const char *end, tn_dtype dtype, void *element);

#endif
