// Class names: a text of lines, or an exporter's literal.
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "recipe/labels.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = tn_fuzz_text(bytes, size);
    for (int is_strict = 0; is_strict <= 1; is_strict++) {
        tnv_labels labels = {0};
        tnv_labels_read(&labels, text, is_strict);
        for (size_t i = 0; i < labels.names.count; i++)
            if (labels.names.items[i] && strpbrk(labels.names.items[i], "\r\n")) abort();
        tnv_labels_release(&labels);
    }
    free(text);
    return 0;
}
