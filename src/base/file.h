// Reading files by mapping them, and writing them whole or not at all. Paths are UTF-8.
#ifndef TN_BASE_FILE_H
#define TN_BASE_FILE_H

#include "base/status.h"

// A read-only view of a file. All zero is an empty one.
typedef struct tn_mapping {
    const void *data;
    size_t size;
} tn_mapping;

tn_status tn_file_map(const char *path, tn_mapping *out);
void tn_file_unmap(tn_mapping *mapping);

// Takes part of a mapping out of the process's resident memory. It stays readable. Thread-safe.
void tn_file_drop_pages(const void *data, size_t size);

// A descriptor on POSIX, a HANDLE on Windows.
typedef intptr_t tn_file_handle;
enum { TN_NO_FILE = -1 };

// Writes go to a temporary file beside the target, which is renamed over it at the end. Until then
// it has no name, where the system allows that. A device or a pipe, such as /dev/stdout, is written
// in place.
typedef struct tn_file_writer {
    tn_file_handle file;
    char *path, *temporary_path;
    bool is_nameless;
} tn_file_writer;

tn_status tn_file_begin(tn_file_writer *writer, const char *path);
tn_status tn_file_write(tn_file_writer *writer, const void *bytes, size_t size);

// Ends a begun file: publishes it if `status` is TN_OK, else removes it. Returns the outcome.
tn_status tn_file_end(tn_file_writer *writer, tn_status status);

tn_status tn_file_save(const char *path, const void *bytes, size_t size);

#endif
