#include "vision/map.h"

#include <string.h>

#include "memory.h"

static char *trim(char *text) {
    text += strspn(text, " ");
    for (size_t end = strlen(text); end > 0 && strchr(" ,;", text[end - 1]);) text[--end] = '\0';
    return text;
}

// Ends the entry that begins at `text`, and returns the next, or null.
static char *cut_entry(char *text) {
    for (char *end = text + strcspn(text, ",;"); *end; end += 1 + strcspn(end + 1, ",;")) {
        if (end[1 + strcspn(end + 1, ",;:")] != ':') continue;
        *end = '\0';
        return end + 1;
    }
    return NULL;
}

tn_status cli_parse_map(const char *option, const char *text, cli_map *out) {
    *out = (cli_map){.storage = text ? cli_format("%s", text) : NULL};
    for (char *entry = out->storage, *next; entry; entry = next) {
        next = cut_entry(entry);
        char *colon = strchr(entry, ':');
        if (colon) *colon = '\0';
        const cli_map_entry pair = {trim(entry), colon ? trim(colon + 1) : ""};
        if (!*pair.name || !*pair.value)
            return cli_fail(TN_INVALID_ARGUMENT, "--%s takes TENSOR:VALUE entries, not '%s'",
                            option, text);
        if (cli_map_find(out, pair.name))
            return cli_fail(TN_INVALID_ARGUMENT, "--%s names '%s' twice", option, pair.name);
        out->entries = cli_grow(out->entries, out->count, sizeof *out->entries);
        out->entries[out->count++] = pair;
    }
    return TN_OK;
}

void cli_map_release(cli_map *map) {
    free(map->storage);
    free(map->entries);
}

const char *cli_map_find(const cli_map *map, const char *name) {
    for (size_t i = 0; i < map->count; i++)
        if (strcmp(map->entries[i].name, name) == 0) return map->entries[i].value;
    return NULL;
}
