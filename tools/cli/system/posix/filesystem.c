#include "system/filesystem.h"

#include <dirent.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *cli_open_stream(const char *path, cli_access access) {
    static const char *const modes[] = {
        [CLI_READ] = "rbe", [CLI_CREATE] = "wbxe", [CLI_APPEND] = "abe"};
    return fopen(path, modes[access]);
}

FILE *cli_open_nameless(const char *path) {
    int descriptor = -1;
#ifdef O_TMPFILE
    char *copy = strdup(path);
    if (copy && access("/proc/self/fd", X_OK) == 0) // else it could never be named
        descriptor = open(dirname(copy), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    free(copy);
#else
    (void)path;
#endif
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!stream && descriptor >= 0) close(descriptor);
    return stream;
}

bool cli_give_name(FILE *stream, const char *path) {
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", fileno(stream));
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

static bool describe(const struct stat *facts, cli_file_facts *out) {
    *out =
        (cli_file_facts){CLI_OTHER_FILE, (uint64_t)facts->st_size, {facts->st_dev, facts->st_ino}};
    if (S_ISREG(facts->st_mode)) out->kind = CLI_PLAIN_FILE;
    if (S_ISDIR(facts->st_mode)) out->kind = CLI_FOLDER;
    if (S_ISCHR(facts->st_mode)) out->kind = CLI_DEVICE;
    return true;
}

bool cli_examine(const char *path, cli_file_facts *out) {
    struct stat facts;
    return stat(path, &facts) == 0 && describe(&facts, out);
}

bool cli_examine_stream(FILE *stream, cli_file_facts *out) {
    struct stat facts;
    return fstat(fileno(stream), &facts) == 0 && describe(&facts, out);
}

char *cli_resolve(const char *path) {
    return realpath(path, NULL);
}

bool cli_visit_folder(const char *path, void (*visit)(const char *name, void *user), void *user) {
    DIR *listing = opendir(path);
    if (!listing) return false;
    for (const struct dirent *entry; (entry = readdir(listing));) visit(entry->d_name, user);
    closedir(listing);
    return true;
}

bool cli_create_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool cli_replace_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void cli_remove_file(const char *path) {
    unlink(path);
}

void cli_remove_folder(const char *path) {
    rmdir(path);
}

bool cli_link_file(const char *target, const char *name) {
    return symlink(target, name) == 0;
}

bool cli_is_separator(char letter) {
    return letter == '/';
}

size_t cli_root_length(const char *path) {
    return path[0] == '/';
}
