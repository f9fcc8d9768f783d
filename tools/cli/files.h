// The tool's own files: read whole, and written whole or not at all.
#ifndef TENON_CLI_FILES_H
#define TENON_CLI_FILES_H

#include <stdio.h>

#include "error.h"

// A file's contents, followed by a zero that `size` does not count. Free `data`.
typedef struct cli_bytes {
    char *data;
    size_t size;
} cli_bytes;

// Also reads a pipe, such as /dev/stdin.
tn_status cli_read_file(const char *path, cli_bytes *out);

// The size of the UTF-8 byte-order mark that the text begins with, or 0.
size_t cli_mark_size(const char *text, size_t size);

bool cli_file_exists(const char *path);
bool cli_is_folder(const char *path);

// From now on no output may replace this file, under any of its names. Call it before any thread
// that writes is started.
void cli_protect_input(const char *path);

// Refuses what cli_output_begin would: a protected input, a folder or "-".
tn_status cli_check_output_path(const char *path);

// Makes the folder and those above it, where they are missing.
tn_status cli_make_folder(const char *path);

// Writes go to a temporary file beside the target, which takes its place at the end. Until then it
// has no name, where the system allows that. A device or a pipe, such as /dev/stdout, is written in
// place.
typedef struct cli_output {
    FILE *stream;
    char *path, *temporary_path;
    bool is_nameless;
} cli_output;

// Makes the file's folder if that is missing. On failure there is nothing to end.
tn_status cli_output_begin(cli_output *output, const char *path);

// Gives a path by which another program can write the file. It is valid until the end.
tn_status cli_output_share(cli_output *output, const char **path);

// Whether it goes to the file or pipe that stdout does, where anything printed would spoil it.
bool cli_output_is_stdout(const cli_output *output);

// Publishes the file if `status` is TN_OK and every write succeeded, else removes it. Returns the
// outcome. A zeroed output, never begun, just passes `status` on.
tn_status cli_output_end(cli_output *output, tn_status status);

tn_status cli_save_file(const char *path, const void *bytes, size_t size);

#endif
