// The calls on files that differ by operating system. Paths are UTF-8, and may be of any length
// that the file system takes. A call that returns false or null has set errno.
#ifndef TENON_CLI_SYSTEM_FILESYSTEM_H
#define TENON_CLI_SYSTEM_FILESYSTEM_H

#include <stdio.h>

#include "error.h"

// CLI_CREATE fails with EEXIST if there is such a file.
typedef enum cli_access { CLI_READ, CLI_CREATE, CLI_APPEND } cli_access;

// A binary stream that no child process inherits. /dev/stdin, /dev/stdout and /dev/stderr name the
// standard streams on every system.
FILE *cli_open_stream(const char *path, cli_access access);

// A stream to a file in the folder of `path` that has no name, so that a killed process leaves
// nothing. Few systems can make one. Naming it fails with EEXIST if there is such a file.
FILE *cli_open_nameless(const char *path);
bool cli_give_name(FILE *stream, const char *path);

// The same under each of a file's names.
typedef struct cli_file_identity {
    uint64_t device, number;
} cli_file_identity;

typedef struct cli_file_facts {
    enum { CLI_PLAIN_FILE, CLI_FOLDER, CLI_DEVICE, CLI_OTHER_FILE } kind;
    uint64_t size;
    cli_file_identity identity;
} cli_file_facts;

// Follows links.
bool cli_examine(const char *path, cli_file_facts *out);
bool cli_examine_stream(FILE *stream, cli_file_facts *out);

// The absolute path of what exists, with every link followed. Free it.
char *cli_resolve(const char *path);

// Calls `visit` with the name of each of a folder's entries, in no order.
bool cli_visit_folder(const char *path, void (*visit)(const char *name, void *user), void *user);

bool cli_create_folder(const char *path);
bool cli_replace_file(const char *from, const char *to);

// May be called from cli_on_end_request's handler, and while the file is open.
void cli_remove_file(const char *path);

// Does nothing unless it is empty. May be called from cli_on_end_request's handler.
void cli_remove_folder(const char *path);

// A symbolic link. Where Windows refuses this user one, a hard link or else a copy.
bool cli_link_file(const char *target, const char *name);

bool cli_is_separator(char letter);

// The length of the start of `path` that names no folder which could be made, such as "/" or "C:\".
size_t cli_root_length(const char *path);

#endif
