#include "base/path.h"

#include <limits.h>
#include <stdlib.h>

#include "base/os.h"

bool tn_os_is_separator(char letter) {
    return letter == '/';
}

size_t tn_os_root_length(const char *path) {
    return path[0] == '/';
}

bool tn_path_is_absolute(const char *path) {
    return tn_path_has_root(path);
}

tn_status tn_path_resolve(tn_arena *arena, const char *path, const char **out) {
    char resolved[PATH_MAX];
    if (!realpath(path, resolved)) return tn_os_fail("open", path);
    *out = tn_arena_strdup(arena, resolved);
    return *out ? TN_OK : tn_out_of_memory("a file's name");
}
