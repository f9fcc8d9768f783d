#include "system/filesystem.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *cli_open_stream(const char *path, cli_access access) {
    static const char *const modes[] = {
        [CLI_READ] = "rbe", [CLI_CREATE] = "wbxe", [CLI_APPEND] = "abe"};
    return fopen(path, modes[access]);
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

bool cli_link_file(const char *target, const char *name) {
    return symlink(target, name) == 0;
}

bool cli_is_separator(char letter) {
    return letter == '/';
}

size_t cli_root_length(const char *path) {
    return path[0] == '/';
}
