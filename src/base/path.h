// Questions about the names of files.
#ifndef TN_BASE_PATH_H
#define TN_BASE_PATH_H

#include "base/arena.h"

// The folder that `path` names a file in; "." if it names none. Null when memory runs out.
char *tn_path_folder(tn_arena *arena, const char *path);

// The absolute path of an existing file or folder, with every link followed.
tn_status tn_path_resolve(tn_arena *arena, const char *path, const char **out);

// Whether it cannot be joined to a folder. On Windows, "C:name" and "\name" have a root too.
bool tn_path_has_root(const char *path);

// Whether it means the same from any working folder.
bool tn_path_is_absolute(const char *path);

// Whether one resolved path lies somewhere under another.
bool tn_path_is_under(const char *path, const char *folder);

#endif
