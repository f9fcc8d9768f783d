// Formatting into a buffer of a fixed size.
#ifndef TN_BASE_TEXT_H
#define TN_BASE_TEXT_H

#include "base/status.h"

// As snprintf, but text that is cut short ends with a whole UTF-8 character.
void tn_format(char *text, size_t capacity, const char *format, ...) TN_PRINTF(3);
void tn_format_v(char *text, size_t capacity, const char *format, va_list arguments);

#endif
