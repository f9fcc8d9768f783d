#include "images/loader.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <string.h>

#include "tenon/environment.h"

#ifdef __SANITIZE_ADDRESS__
// Fontconfig keeps its caches through offsets, which LeakSanitizer cannot follow.
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void) {
    return "leak:libfontconfig\n";
}
#endif

static const img_module *module;
static char problem[512];

static void load(void) {
    Dl_info library = {0};
    const char *slash =
        dladdr((void *)tn_version, &library) ? strrchr(library.dli_fname, '/') : NULL;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s%s", slash ? (int)(slash + 1 - library.dli_fname) : 0,
             slash ? library.dli_fname : "", IMG_MODULE_FILE);
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (handle) module = dlsym(handle, "img_module_calls");
    if (!module) snprintf(problem, sizeof problem, "%s", dlerror());
}

tn_status img_load_module(const img_module **out) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    *out = module;
    return module ? TN_OK
                  : img_fail(TN_UNAVAILABLE, "the image libraries did not load: %s", problem);
}
