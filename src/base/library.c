#include "base/library.h"

#include <dlfcn.h>
#include <string.h>

tn_status tn_library_open(const char *path, tn_library **out) {
    *out = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    return *out ? TN_OK : tn_fail(TN_UNAVAILABLE, "%s", dlerror());
}

bool tn_library_find(tn_library *library, const char *symbol, void *function) {
    void *address = dlsym(library, symbol);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

void tn_library_own_folder(tn_buffer *out) {
    static const char anchor;
    Dl_info info;
    if (!dladdr(&anchor, &info) || !info.dli_fname || info.dli_fname[0] != '/') return;
    tn_buffer_append(out, info.dli_fname, (size_t)(strrchr(info.dli_fname, '/') - info.dli_fname));
}
