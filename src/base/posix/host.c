#include "base/host.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/os.h"
#include "base/thread.h"

const char *tn_variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

void tn_user_cache_folder(tn_buffer *out) {
    const char *caches = tn_variable("XDG_CACHE_HOME"), *home = tn_variable("HOME");
    if (caches) tn_buffer_printf(out, "%s", caches);
    else if (home) tn_buffer_printf(out, "%s/.cache", home);
}

static uint64_t query(int name) {
    const long value = sysconf(name);
    return value > 0 ? (uint64_t)value : 0;
}

uint64_t tn_total_memory(void) {
    return query(_SC_PHYS_PAGES) * query(_SC_PAGESIZE);
}

uint64_t tn_unused_memory(void) {
    return query(_SC_AVPHYS_PAGES) * query(_SC_PAGESIZE);
}

uint64_t tn_level2_cache_size(void) {
#ifdef _SC_LEVEL2_CACHE_SIZE
    return query(_SC_LEVEL2_CACHE_SIZE);
#else
    return 0;
#endif
}

uint32_t tn_process_id(void) {
    return (uint32_t)getpid();
}
