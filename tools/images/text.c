#include "images/text.h"

#include <inttypes.h>
#include <stdbool.h>
#include <string.h>

enum { REPLACEMENT = 0xfffd };

static bool is_printable(uint32_t code) {
    const bool is_control = code < 0x20 || (code >= 0x7f && code < 0xa0);
    const bool is_surrogate = code >= 0xd800 && code < 0xe000;
    const bool is_reserved = (code & 0xfffe) == 0xfffe || (code >= 0xfdd0 && code < 0xfdf0);
    return !is_control && !is_surrogate && !is_reserved && code < 0x110000;
}

uint32_t img_next_character(const char **text) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)(*text)++;
    if (bytes[0] < 0x80) return is_printable(bytes[0]) ? bytes[0] : REPLACEMENT;
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8) return REPLACEMENT;
    const int tail = 1 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code = bytes[0] & (0x3fU >> tail);
    for (int i = 1; i <= tail; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return REPLACEMENT;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    *text += tail;
    return code >= least[tail] && is_printable(code) ? code : REPLACEMENT;
}

// Copies the next character, as cleaned, and returns the end of the copy.
static char *copy_character(const char **text, char *to) {
    const char *start = *text;
    if (img_next_character(text) == REPLACEMENT) return stpcpy(to, "\xef\xbf\xbd");
    return mempcpy(to, start, (size_t)(*text - start));
}

img_text img_clean_text(const char *text, size_t most) {
    img_text clean = {""};
    char *end = clean.text;
    for (size_t count = 0; *text && count < most; count++) end = copy_character(&text, end);
    if (*text) stpcpy(end, "\xe2\x80\xa6");
    return clean;
}

void img_write_xml(FILE *stream, const char *text) {
    while (*text) {
        char character[5] = "";
        copy_character(&text, character);
        if (strchr("<>&\"'", character[0])) fprintf(stream, "&#%d;", character[0]);
        else fputs(character, stream);
    }
}

void img_write_base64(FILE *stream, const void *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *from = bytes;
    flockfile(stream);
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) group = group << 8 | (at + i < size ? from[at + i] : 0U);
        for (size_t i = 0; i < 4; i++)
            putc_unlocked(at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=', stream);
    }
    funlockfile(stream);
}

img_count img_format_count(int64_t count) {
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRId64, count);
    img_count grouped = {""};
    char *end = grouped.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) *end++ = ',';
        *end++ = digits[i];
    }
    return grouped;
}
