#include "server/models/folder.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/files.h"
#include "cli/memory.h"
#include "server/config/config.h"

enum { DEEPEST = 3 };

static int is_visible(const struct dirent *entry) {
    return srv_is_plain_name(entry->d_name);
}

tn_status srv_list_folders(const char *folder, cli_list *out) {
    *out = (cli_list){0};
    struct dirent **entries;
    const int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0) return cli_fail(TN_IO_ERROR, "cannot list '%s': %s", folder, strerror(errno));
    for (int i = 0; i < count; i++) {
        char *path = cli_format("%s/%s", folder, entries[i]->d_name);
        if (cli_is_folder(path)) cli_append(out, cli_format("%s", entries[i]->d_name));
        free(path);
        free(entries[i]);
    }
    free(entries);
    return TN_OK;
}

// FNV-1a.
static uint64_t mix(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

static uint64_t mix_path(uint64_t hash, const char *path, int depth) {
    struct stat facts;
    if (stat(path, &facts) != 0) return hash;
    hash = mix(hash, path, strlen(path));
    if (!S_ISDIR(facts.st_mode)) {
        const int64_t marks[] = {(int64_t)facts.st_ino, facts.st_size, facts.st_ctim.tv_sec,
                                 facts.st_ctim.tv_nsec};
        return mix(hash, marks, sizeof marks);
    }
    struct dirent **entries = NULL;
    const int count = depth < DEEPEST ? scandir(path, &entries, is_visible, alphasort) : 0;
    for (int i = 0; i < count; i++) {
        char *inner = cli_format("%s/%s", path, entries[i]->d_name);
        hash = mix_path(hash, inner, depth + 1);
        free(inner);
        free(entries[i]);
    }
    free(entries);
    return hash;
}

uint64_t srv_fingerprint(const char *folder) {
    return mix_path(UINT64_C(0xcbf29ce484222325), folder, 0);
}
