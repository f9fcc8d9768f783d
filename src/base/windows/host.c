#include "base/host.h"

#include "base/memory.h"
#include "base/os.h"
#include "base/thread.h"
#include "base/windows/wide.h"

// The C library's copy of the environment is in the ANSI code page, and misses what a host such as
// .NET sets later.
const char *tn_variable(const char *name) {
    wchar_t key[64];
    if (!MultiByteToWideChar(CP_UTF8, 0, name, -1, key, TN_COUNT_OF(key))) return NULL;
    const DWORD count = GetEnvironmentVariableW(key, NULL, 0);
    wchar_t *wide = count > 1 ? tn_zalloc_array(count, sizeof *wide) : NULL;
    const DWORD length = wide ? GetEnvironmentVariableW(key, wide, count) : 0;
    const char *value = length && length < count ? tn_narrow_and_keep(wide) : NULL;
    tn_free(wide);
    return value;
}

void tn_user_cache_folder(tn_buffer *out) {
    const char *folder = tn_variable("LOCALAPPDATA");
    if (folder) tn_buffer_printf(out, "%s", folder);
}

static MEMORYSTATUSEX memory_status(void) {
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return status;
}

uint64_t tn_total_memory(void) {
    return memory_status().ullTotalPhys;
}

uint64_t tn_unused_memory(void) {
    return memory_status().ullAvailPhys;
}

uint64_t tn_level2_cache_size(void) {
    SYSTEM_LOGICAL_PROCESSOR_INFORMATION parts[512]; // a few for each of a group's 64 cores
    DWORD size = sizeof parts;
    if (!GetLogicalProcessorInformation(parts, &size)) return 0;
    for (size_t i = 0; i < size / sizeof *parts; i++)
        if (parts[i].Relationship == RelationCache && parts[i].Cache.Level == 2)
            return parts[i].Cache.Size;
    return 0;
}

uint32_t tn_process_id(void) {
    return GetCurrentProcessId();
}
