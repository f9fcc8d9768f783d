// Class names: from a text with one on each line, or from the Python literal of an exporter.
#ifndef TNV_RECIPE_LABELS_H
#define TNV_RECIPE_LABELS_H

#include "support.h"

typedef struct tnv_labels {
    char *storage;
    TNV_LIST(const char *) names; // null for a blank line
} tnv_labels;

// Takes any line ending and a byte-order mark, or a literal as below. A strict reading takes only
// lines, and counts the blank ones at the end.
tn_status tnv_labels_read(tnv_labels *labels, const char *text, bool is_strict);
void tnv_labels_release(tnv_labels *labels);

// Null if the class has no name.
const char *tnv_label(const tnv_labels *labels, int32_t class_id);

// Turns {0: 'cat', 1: 'dog'} or ['cat', 'dog'], or the same in JSON, into lines that the caller
// frees. The keys may come in any order. `*lines` is null if `literal` is neither.
tn_status tnv_lines_from_literal(const char *literal, char **lines);

#endif
