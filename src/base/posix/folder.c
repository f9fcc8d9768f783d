#include "base/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

#include "base/os.h"

bool tn_os_make_folder(const char *path) {
    return mkdir(path, S_IRWXU) == 0 || errno == EEXIST;
}

void tn_os_list(const char *folder, bool (*visit)(tn_os_entry entry, void *context),
                void *context) {
    DIR *listing = opendir(folder);
    if (!listing) return;
    for (const struct dirent *item = readdir(listing); item; item = readdir(listing)) {
        const char *name = item->d_name;
        struct stat facts;
        if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) continue;
        if (fstatat(dirfd(listing), name, &facts, 0) != 0) continue;
        if (!visit((tn_os_entry){name, (uint64_t)facts.st_size, facts.st_mtime}, context)) break;
    }
    closedir(listing);
}

void tn_file_touch(const char *path) {
    (void)utimensat(AT_FDCWD, path, NULL, 0);
}
