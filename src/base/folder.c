#include "base/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/memory.h"

tn_status tn_folder_create(const char *path) {
    char *prefix = tn_strdup(path);
    if (!prefix) return tn_out_of_memory("a path");
    for (char *at = prefix; *at; at++) {
        if (*at != '/' || at == prefix) continue;
        *at = '\0';
        (void)mkdir(prefix, S_IRWXU); // a parent that cannot be made shows in the last step
        *at = '/';
    }
    tn_free(prefix);
    if (mkdir(path, S_IRWXU) == 0 || errno == EEXIST) return TN_OK;
    return tn_fail(TN_IO_ERROR, "cannot make the folder '%s': %s", path, strerror(errno));
}

bool tn_folder_search(const char *pattern, bool (*visit)(const char *path, void *context),
                      void *context) {
    glob_t matches = {0};
    bool found = false;
    if (glob(pattern, 0, NULL, &matches) == 0)
        for (size_t i = 0; i < matches.gl_pathc && !found; i++)
            found = visit(matches.gl_pathv[i], context);
    globfree(&matches);
    return found;
}

void tn_file_touch(const char *path) {
    (void)utimensat(AT_FDCWD, path, NULL, 0);
}

typedef struct entry {
    const char *name;
    uint64_t size;
    time_t used;
} entry;

static int newest_first(const void *a, const void *b) {
    const time_t first = ((const entry *)a)->used, second = ((const entry *)b)->used;
    return (first < second) - (first > second);
}

static bool ends_with(const char *text, const char *suffix) {
    const size_t length = strlen(text), wanted = strlen(suffix);
    return length >= wanted && strcmp(text + length - wanted, suffix) == 0;
}

void tn_folder_trim(const char *path, const char *suffix, uint64_t limit) {
    DIR *folder = opendir(path);
    if (!folder) return;
    tn_arena names = {0};
    TN_LIST(entry) entries = {0};
    for (const struct dirent *item = readdir(folder); item; item = readdir(folder)) {
        struct stat facts;
        if (!ends_with(item->d_name, suffix) || fstatat(dirfd(folder), item->d_name, &facts, 0))
            continue;
        const entry found = {tn_arena_strdup(&names, item->d_name), (uint64_t)facts.st_size,
                             facts.st_mtime};
        if (!found.name || TN_LIST_PUSH(&entries, found) != TN_OK) break;
    }
    if (entries.count) qsort(entries.items, entries.count, sizeof(entry), newest_first);
    uint64_t total = 0;
    for (size_t i = 0; i < entries.count; i++) {
        total += entries.items[i].size;
        if (total > limit) (void)unlinkat(dirfd(folder), entries.items[i].name, 0);
    }
    tn_free(entries.items);
    tn_arena_release(&names);
    closedir(folder);
}
