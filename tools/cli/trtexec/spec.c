#include "trtexec/spec.h"

#include <string.h>

#include "memory.h"

cli_list trtexec_split(const char *text) {
    cli_list items = {0};
    while (text) {
        const size_t length = strcspn(text, ",");
        cli_append(&items, cli_format("%.*s", (int)length, text));
        text = text[length] ? text + length + 1 : NULL;
    }
    return items;
}

static bool matches(const char *pattern, const char *name) {
    const char *star = strchr(pattern, '*');
    if (!star) return strcmp(pattern, name) == 0;
    const size_t head = (size_t)(star - pattern), tail = strlen(star + 1), length = strlen(name);
    return length >= head + tail && memcmp(name, pattern, head) == 0 &&
           strcmp(name + length - tail, star + 1) == 0;
}

// An exact name wins over a pattern, whichever comes first.
static tn_status apply(const char *pattern, const char *value, cli_list names, cli_list *values) {
    bool found = false;
    for (size_t i = 0; i < names.count; i++) {
        if (!matches(pattern, names.items[i])) continue;
        found = true;
        if (*values->items[i] && strcmp(pattern, names.items[i]) != 0) continue;
        free((void *)values->items[i]);
        values->items[i] = cli_format("%s", *value ? value : "scalar");
    }
    return found ? TN_OK : cli_fail(TN_INVALID_ARGUMENT, "the model has no input '%s'", pattern);
}

static tn_status apply_item(const char *item, cli_list names, cli_list *values) {
    const char *colon = strrchr(item, ':');
    if (!colon) return cli_fail(TN_INVALID_ARGUMENT, "'%s' is not NAME:VALUE", item);
    const int length = (int)(colon - item);
    const int quotes = length >= 2 && item[0] == '\'' && item[length - 1] == '\'';
    char *pattern = cli_format("%.*s", length - 2 * quotes, item + quotes);
    const tn_status status = apply(pattern, colon + 1, names, values);
    free(pattern);
    return status;
}

tn_status trtexec_match_spec(const char *spec, cli_list names, cli_list *values) {
    *values = (cli_list){0};
    for (size_t i = 0; i < names.count; i++) cli_append(values, cli_format("%s", ""));
    cli_list items = trtexec_split(spec);
    tn_status status = TN_OK;
    for (size_t i = 0; i < items.count && status == TN_OK; i++)
        status = apply_item(items.items[i], names, values);
    cli_free_words(&items);
    return status;
}
