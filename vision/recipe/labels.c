#include "recipe/labels.h"

#include <stdlib.h>
#include <string.h>

static const char *trim(char *line, size_t length) {
    while (length > 0 && (line[length - 1] == ' ' || line[length - 1] == '\t')) length--;
    line[length] = '\0';
    return length > 0 ? line + strspn(line, " \t") : NULL;
}

tn_status tnv_labels_read(tnv_labels *labels, const char *text, bool is_strict) {
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0) text += 3;
    if (!is_strict) TNV_TRY(tnv_lines_from_literal(text, &labels->storage));
    if (!labels->storage) labels->storage = strdup(text);
    if (!labels->storage) return tnv_out_of_memory();

    for (char *line = labels->storage; *line;) {
        const size_t length = strcspn(line, "\r\n");
        char *next = line + length;
        if (*next == '\r') next++;
        if (*next == '\n') next++;
        TNV_TRY(TNV_RESERVE(&labels->names, labels->names.count + 1));
        labels->names.items[labels->names.count++] = trim(line, length);
        line = next;
    }
    while (!is_strict && labels->names.count > 0 && !labels->names.items[labels->names.count - 1])
        labels->names.count--;
    return TN_OK;
}

void tnv_labels_release(tnv_labels *labels) {
    free(labels->storage);
    free((void *)labels->names.items);
}

const char *tnv_label(const tnv_labels *labels, int32_t class_id) {
    return class_id >= 0 && (size_t)class_id < labels->names.count ? labels->names.items[class_id]
                                                                   : NULL;
}

typedef struct literal_reader {
    const char *next;
    char *out; // never overtakes `next`: no escape is shorter than what it stands for
} literal_reader;

static bool take(literal_reader *reader, char wanted) {
    reader->next += strspn(reader->next, " \t\r\n");
    if (*reader->next != wanted) return false;
    reader->next++;
    return true;
}

static void write_utf8(literal_reader *reader, uint32_t code) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    const int tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    if (code < ' ') code = ' ';
    *reader->out++ = (char)(leads[tail] | code >> (6 * tail));
    for (int i = tail - 1; i >= 0; i--) *reader->out++ = (char)(0x80 | (code >> (6 * i) & 0x3f));
}

static bool read_hex(literal_reader *reader, size_t digits, uint32_t *code) {
    char text[9] = "";
    if (strspn(reader->next, "0123456789abcdefABCDEF") < digits) return false;
    memcpy(text, reader->next, digits);
    reader->next += digits;
    *code = (uint32_t)strtoul(text, NULL, 16);
    return *code <= 0x10ffff;
}

static bool read_escape(literal_reader *reader) {
    const char letter = *reader->next++;
    if (letter == '\0') return false;
    if (!strchr("xuU", letter)) {
        *reader->out++ = (char)(strchr("nrt", letter) ? ' ' : letter);
        return true;
    }
    uint32_t code = 0, low = 0;
    if (!read_hex(reader, letter == 'x' ? 2 : 4U << (letter == 'U'), &code)) return false;
    if (code >> 10 == 0x36 && strncmp(reader->next, "\\u", 2) == 0) { // JSON's surrogate pair
        reader->next += 2;
        if (!read_hex(reader, 4, &low)) return false;
        code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
    }
    write_utf8(reader, code);
    return true;
}

static bool read_string(literal_reader *reader) {
    if (!take(reader, '\'') && !take(reader, '"')) return false;
    const char quote = reader->next[-1];
    for (char letter = *reader->next++; letter != quote; letter = *reader->next++) {
        if (letter == '\0' || letter == '\n' || letter == '\r') return false;
        if (letter != '\\') *reader->out++ = letter;
        else if (!read_escape(reader)) return false;
    }
    *reader->out++ = '\n';
    return true;
}

static bool read_key(literal_reader *reader, long wanted) {
    const bool is_quoted = take(reader, '"') || take(reader, '\'');
    char *end = NULL;
    if (strtol(reader->next, &end, 10) != wanted || end == reader->next) return false;
    reader->next = end;
    return (!is_quoted || take(reader, '"') || take(reader, '\'')) && take(reader, ':');
}

static bool read_literal(literal_reader *reader) {
    const bool has_keys = take(reader, '{');
    if (!has_keys && !take(reader, '[')) return false;
    long index = 0;
    for (bool has_more = true; !take(reader, has_keys ? '}' : ']'); has_more = take(reader, ','))
        if (!has_more || (has_keys && !read_key(reader, index++)) || !read_string(reader))
            return false;
    *reader->out = '\0';
    return take(reader, '\0');
}

tn_status tnv_lines_from_literal(const char *literal, char **lines) {
    *lines = malloc(strlen(literal) + 1);
    if (!*lines) return tnv_out_of_memory();
    literal_reader reader = {literal, *lines};
    if (!read_literal(&reader)) {
        free(*lines);
        *lines = NULL;
    }
    return TN_OK;
}
