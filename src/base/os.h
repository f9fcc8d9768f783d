// What posix/ and windows/ each give to the rest of this folder. They also define the calls of
// thread.h, library.h, host.h and nvidia.h, and those of file.h and path.h that share no logic.
//
// Paths are UTF-8. A call that returns false or TN_NO_FILE leaves its reason for tn_os_fail.
#ifndef TN_BASE_OS_H
#define TN_BASE_OS_H

#include "base/file.h"

// Fails with TN_IO_ERROR: "cannot <action> '<path>': <the reason for the last failure>".
tn_status tn_os_fail(const char *action, const char *path);

// Whether there is something at `path` that is not a regular file.
bool tn_os_is_special(const char *path);

tn_file_handle tn_os_open_in_place(const char *path);

// Makes a file that did not exist. `taken` says whether it failed because one did.
tn_file_handle tn_os_create(const char *path, bool *taken);

// Makes a file in the folder of `path` that has no name, so that a killed process leaves nothing.
// Few systems can. It is given a name as tn_os_create makes one.
tn_file_handle tn_os_create_nameless(const char *path);
bool tn_os_give_name(tn_file_handle file, const char *path, bool *taken);

bool tn_os_write(tn_file_handle file, const void *bytes, size_t size);
bool tn_os_close(tn_file_handle file);

// Renames in one step. Those who have the old `to` mapped keep seeing it.
bool tn_os_replace(const char *from, const char *to);
void tn_os_remove(const char *path);

// For this user alone. A folder that is already there is no failure.
bool tn_os_make_folder(const char *path);

typedef struct tn_os_entry {
    const char *name;
    uint64_t size;
    int64_t changed; // in a unit of the system's own
} tn_os_entry;

// Calls `visit` with each of a folder's entries but "." and "..", until it returns false.
void tn_os_list(const char *folder, bool (*visit)(tn_os_entry entry, void *context), void *context);

bool tn_os_is_separator(char letter);

// The length of the part of `path` that no folder can be taken from, such as "/" or "C:\".
size_t tn_os_root_length(const char *path);

// Aligned to at least TN_TENSOR_ALIGNMENT, and released by tn_free_aligned. `size` is not 0.
void *tn_os_alloc_aligned(size_t size);

// A hint, for a whole block from tn_alloc or tn_realloc that is about to be filled from its start.
void tn_os_prefer_huge_pages(void *block, size_t size);

#endif
