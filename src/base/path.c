#include "base/path.h"

#include <string.h>

#include "base/os.h"

char *tn_path_folder(tn_arena *arena, const char *path) {
    const size_t root = tn_os_root_length(path);
    size_t length = strlen(path);
    while (length > root && !tn_os_is_separator(path[length - 1])) length--;
    if (length > root) length--;
    return length ? tn_arena_copy(arena, path, length) : tn_arena_strdup(arena, ".");
}

bool tn_path_has_root(const char *path) {
    return tn_os_root_length(path) > 0;
}

bool tn_path_is_under(const char *path, const char *folder) {
    size_t length = strlen(folder);
    if (length && tn_os_is_separator(folder[length - 1])) length--;
    return strncmp(path, folder, length) == 0 && tn_os_is_separator(path[length]);
}
