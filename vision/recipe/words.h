// Matches a user's word against the spellings of a choice.
#ifndef TNV_RECIPE_WORDS_H
#define TNV_RECIPE_WORDS_H

#include "support.h"

// A list of these ends with one that is all zero.
typedef struct tnv_word {
    const char *usual;
    const char *others; // between spaces
} tnv_word;

// The position of the `length` bytes at `text`, ignoring case, spaces, - and _; or else -1.
int32_t tnv_find_word(const tnv_word *words, const char *text, size_t length);

// Writes "a, b or c".
void tnv_list_words(const tnv_word *words, char *text, size_t size);

// Whether `text` begins with the `length` bytes at `prefix`, ignoring the case of ASCII letters.
bool tnv_begins_with(const char *text, const char *prefix, size_t length);

// The first place where `text` holds `part`, ignoring case likewise, or null.
const char *tnv_find_part(const char *text, const char *part, size_t length);

#endif
