#include "recipe/words.h"

#include <stdio.h>
#include <string.h>

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static const char *skip_joints(const char *text, const char *end) {
    while (text < end && (*text == '-' || *text == '_' || *text == ' ')) text++;
    return text;
}

static bool is_same_word(const char *a, size_t a_length, const char *b, size_t b_length) {
    const char *a_end = a + a_length, *b_end = b + b_length;
    for (;; a++, b++) {
        a = skip_joints(a, a_end);
        b = skip_joints(b, b_end);
        if (a == a_end || b == b_end) return a == a_end && b == b_end;
        if (lower(*a) != lower(*b)) return false;
    }
}

int32_t tnv_find_word(const tnv_word *words, const char *text, size_t length) {
    for (int32_t i = 0; words[i].usual; i++) {
        if (is_same_word(words[i].usual, strlen(words[i].usual), text, length)) return i;
        for (const char *other = words[i].others; *other; other += strspn(other, " ")) {
            const size_t other_length = strcspn(other, " ");
            if (is_same_word(other, other_length, text, length)) return i;
            other += other_length;
        }
    }
    return -1;
}

void tnv_list_words(const tnv_word *words, char *text, size_t size) {
    (void)snprintf(text, size, "%s", words[0].usual);
    for (size_t i = 1; words[i].usual; i++) {
        const size_t used = strlen(text);
        (void)snprintf(text + used, size - used, "%s%s", words[i + 1].usual ? ", " : " or ",
                       words[i].usual);
    }
}

bool tnv_begins_with(const char *text, const char *prefix, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (text[i] == '\0' || lower(text[i]) != lower(prefix[i])) return false;
    return true;
}

const char *tnv_find_part(const char *text, const char *part, size_t length) {
    for (; *text; text++)
        if (tnv_begins_with(text, part, length)) return text;
    return NULL;
}
