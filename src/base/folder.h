// Folders: making them, searching them, and keeping a cache within its size.
#ifndef TN_BASE_FOLDER_H
#define TN_BASE_FOLDER_H

#include "base/status.h"

// Makes the folder and any parents that are missing, for this user alone.
tn_status tn_folder_create(const char *path);

typedef bool tn_folder_visitor(const char *path, void *context);

// Calls `visit` with each path under `root` that `pattern` leads to, in order, until it returns
// true. Returns whether it did. The pattern's parts are divided by '/'. A part with one '*' stands
// for each entry that matches it; any other stands for itself, whether or not it exists.
bool tn_folder_search(const char *root, const char *pattern, tn_folder_visitor *visit,
                      void *context);

// Marks a file as just used.
void tn_file_touch(const char *path);

// Removes the least recently used of the files whose names end in `suffix`, until those that are
// left take at most `limit` bytes. It does what it can, and cannot fail.
void tn_folder_trim(const char *path, const char *suffix, uint64_t limit);

#endif
