#include "recipe/labels.h"

#include <stdlib.h>
#include <string.h>

static const char *trim(char *line, size_t length) {
    while (length > 0 && (line[length - 1] == ' ' || line[length - 1] == '\t')) length--;
    line[length] = '\0';
    return length > 0 ? line + strspn(line, " \t") : NULL;
}

static bool is_in_braces(const char *text) {
    static const char spaces[] = " \t\r\n";
    const char *last = strrchr(text, '}');
    return text[strspn(text, spaces)] == '{' && last && !last[1 + strspn(last + 1, spaces)];
}

tn_status tnv_labels_read(tnv_labels *labels, const char *text, bool is_strict) {
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0) text += 3;
    if (!is_strict) TNV_TRY(tnv_lines_from_literal(text, &labels->storage));
    if (!is_strict && !labels->storage && is_in_braces(text))
        return tnv_fail(
            TN_INVALID_ARGUMENT,
            "a dictionary in --labels must give one name to each class number, from 0 up");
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
    char *out;           // never overtakes `next`: no escape is shorter than what it stands for
    const char **places; // where each class's line was written
    size_t count, most;  // of the places: those filled, and all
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
        *reader->out++ = (char)(strchr("nrt\n\r", letter) ? ' ' : letter);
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

static bool read_key(literal_reader *reader, size_t *key) {
    const bool is_quoted = take(reader, '"') || take(reader, '\'');
    char *end = NULL;
    *key = strtoul(reader->next, &end, 10);
    if (end == reader->next) return false;
    reader->next = end;
    return (!is_quoted || take(reader, '"') || take(reader, '\'')) && take(reader, ':');
}

static bool read_entry(literal_reader *reader, bool has_key) {
    size_t key = reader->count++;
    if ((has_key && !read_key(reader, &key)) || key >= reader->most) return false;
    reader->places[key] = reader->out;
    return read_string(reader);
}

static bool read_literal(literal_reader *reader) {
    const bool has_keys = take(reader, '{');
    if (!has_keys && !take(reader, '[')) return false;
    for (bool has_more = true; !take(reader, has_keys ? '}' : ']'); has_more = take(reader, ','))
        if (!has_more || !read_entry(reader, has_keys)) return false;
    *reader->out = '\0';
    for (size_t i = 0; i < reader->count; i++)
        if (!reader->places[i]) return false;
    return take(reader, '\0');
}

static void write_in_order(const literal_reader *reader, char *lines) {
    for (size_t i = 0; i < reader->count; i++) {
        const size_t length = strcspn(reader->places[i], "\n") + 1;
        memcpy(lines, reader->places[i], length);
        lines += length;
    }
    *lines = '\0';
}

tn_status tnv_lines_from_literal(const char *literal, char **lines) {
    const size_t size = strlen(literal) + 1;
    const size_t most = size / 3 + 1; // an entry has at least two quotes and a comma
    char *unordered = malloc(size), *ordered = malloc(size);
    literal_reader reader = {literal, unordered, (const char **)calloc(most, sizeof(char *)),
                             .most = most};
    const bool has_memory = unordered && ordered && reader.places;
    *lines = has_memory && read_literal(&reader) ? ordered : NULL;
    if (*lines) write_in_order(&reader, ordered);
    else free(ordered);
    free((void *)reader.places);
    free(unordered);
    return has_memory ? TN_OK : tnv_out_of_memory();
}
