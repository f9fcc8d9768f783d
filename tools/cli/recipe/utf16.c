#include "recipe/utf16.h"

#include "memory.h"

static char *put_utf8(char *to, uint32_t code) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int followers = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *to++ = (char)(leads[followers] | code >> 6 * followers);
    while (followers--) *to++ = (char)(0x80 | (code >> 6 * followers & 0x3F));
    return to;
}

void cli_convert_utf16(cli_bytes *text) {
    const uint8_t *from = (const uint8_t *)text->data;
    if (text->size < 2 || text->size % 2) return;
    const size_t high = from[0] == 0xFF, low = !high; // the places of a unit's bytes
    if (from[high] != 0xFE || from[low] != 0xFF) return;
    char *converted = cli_allocate(text->size, 2), *to = converted;
    uint32_t leading = 0; // the first half of a surrogate pair
    size_t at = 2;
    for (; at < text->size; at += 2) {
        const uint32_t unit = (uint32_t)from[at + high] << 8 | from[at + low];
        if (((unit & 0xFC00) == 0xDC00) != (leading != 0)) break;
        if (leading) to = put_utf8(to, 0x10000 + ((leading & 0x3FF) << 10 | (unit & 0x3FF)));
        else if ((unit & 0xFC00) != 0xD800) to = put_utf8(to, unit);
        leading = (unit & 0xFC00) == 0xD800 ? unit : 0;
    }
    const bool whole = at == text->size && !leading;
    free(whole ? text->data : converted);
    if (whole) *text = (cli_bytes){converted, (size_t)(to - converted)};
}
