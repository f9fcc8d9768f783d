#include "base/text.h"

#include <stdio.h>

static void drop_partial_character(char *text, size_t length) {
    size_t start = length - 1;
    while (start > 0 && (text[start] & 0xC0) == 0x80) start--;
    const unsigned char lead = (unsigned char)text[start];
    const size_t size =
        1 + (size_t)(lead >= 0xC0) + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    if (start + size > length) text[start] = '\0';
}

void tn_format_v(char *text, size_t capacity, const char *format, va_list arguments) {
    const int length = vsnprintf(text, capacity, format, arguments);
    if (capacity > 1 && length > 0 && (size_t)length >= capacity)
        drop_partial_character(text, capacity - 1);
}

void tn_format(char *text, size_t capacity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tn_format_v(text, capacity, format, arguments);
    va_end(arguments);
}
