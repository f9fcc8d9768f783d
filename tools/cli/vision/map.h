// An option's value of the form NAME:VALUE,NAME:VALUE.
#ifndef TENON_CLI_VISION_MAP_H
#define TENON_CLI_VISION_MAP_H

#include "error.h"

typedef struct cli_map_entry {
    const char *name, *value;
} cli_map_entry;

// All zero is an empty one.
typedef struct cli_map {
    char *storage;
    cli_map_entry *entries;
    size_t count;
} cli_map;

// Entries are parted by , or ; and split at their first colon. A piece with no colon belongs to the
// value before it, as in a shape. A null text is an empty map. Release `out` in either case.
tn_status cli_parse_map(const char *option, const char *text, cli_map *out);
void cli_map_release(cli_map *map);

// Null if it has none.
const char *cli_map_find(const cli_map *map, const char *name);

#endif
