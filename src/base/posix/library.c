#include "base/library.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/file.h"

tn_status tn_library_open(const char *path, tn_library **out) {
    *out = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    return *out ? TN_OK : tn_fail(TN_UNAVAILABLE, "%s", dlerror());
}

bool tn_library_find(tn_library *library, const char *symbol, void *function) {
    void *address = dlsym(library, symbol);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

const char *tn_library_path(tn_library *library) {
    const struct link_map *map = NULL;
    return dlinfo(library, RTLD_DI_LINKMAP, &map) == 0 ? map->l_name : NULL;
}

// The loader tells libraries apart by file and by name. So the copy is a file in memory, whose
// descriptor stays open to keep its name from being used again.
tn_status tn_library_duplicate(tn_library *library, tn_library **out) {
    const char *path = tn_library_path(library);
    tn_mapping original = {0};
    if (!path || tn_file_map(path, &original) != TN_OK)
        return tn_fail(TN_UNAVAILABLE, "cannot read a library's file");
    const int copy = memfd_create("tenon-library", MFD_CLOEXEC);
    struct rlimit limit; // writing past it would end the process
    const bool copied = copy >= 0 && getrlimit(RLIMIT_FSIZE, &limit) == 0 &&
                        original.size <= limit.rlim_cur &&
                        write(copy, original.data, original.size) == (ssize_t)original.size;
    tn_file_unmap(&original);
    char name[32];
    (void)snprintf(name, sizeof name, "/proc/self/fd/%d", copy);
    const tn_status status =
        copied ? tn_library_open(name, out) : tn_fail(TN_UNAVAILABLE, "cannot copy '%s'", path);
    if (status != TN_OK && copy >= 0) close(copy);
    return status;
}

void tn_library_own_folder(tn_buffer *out) {
    static const char anchor;
    Dl_info info;
    if (!dladdr(&anchor, &info) || !info.dli_fname || info.dli_fname[0] != '/') return;
    tn_buffer_append(out, info.dli_fname, (size_t)(strrchr(info.dli_fname, '/') - info.dli_fname));
}
