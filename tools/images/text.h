// Users' text, made safe to draw and to put in SVG.
#ifndef TENON_IMAGES_TEXT_H
#define TENON_IMAGES_TEXT_H

#include <stdint.h>
#include <stdio.h>

typedef struct img_text {
    char text[256];
} img_text;

// Valid UTF-8 of at most `most` characters, which is under 60; a longer text ends in an ellipsis.
// Whatever is not a printable character becomes U+FFFD.
img_text img_clean_text(const char *text, size_t most);

// Reads one character, as cleaned, and steps over it.
uint32_t img_next_character(const char **text);

// Writes any bytes as the text of an XML element or attribute.
void img_write_xml(FILE *stream, const char *text);

void img_write_base64(FILE *stream, const void *bytes, size_t size);

typedef struct img_count {
    char text[32];
} img_count;

// As 1,234,567.
img_count img_format_count(int64_t count);

#endif
