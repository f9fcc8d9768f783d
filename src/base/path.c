#include "base/path.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

char *tn_path_folder(tn_arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) return tn_arena_strdup(arena, ".");
    return tn_arena_copy(arena, path, slash == path ? 1 : (size_t)(slash - path));
}

tn_status tn_path_resolve(tn_arena *arena, const char *path, const char **out) {
    char resolved[PATH_MAX];
    if (!realpath(path, resolved))
        return tn_fail(TN_IO_ERROR, "cannot open '%s': %s", path, strerror(errno));
    *out = tn_arena_strdup(arena, resolved);
    return *out ? TN_OK : tn_out_of_memory("a file's name");
}

bool tn_path_is_absolute(const char *path) {
    return path[0] == '/';
}

bool tn_path_is_under(const char *path, const char *folder) {
    const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/';
}
