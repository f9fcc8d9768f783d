#include "base/library.h"

#include <string.h>
#include <wchar.h>

#include "base/memory.h"
#include "base/windows/wide.h"

// A bare name, and whatever a library needs, is looked for beside the program, in System32 and in
// the folders of AddDllDirectory; what it needs, also beside it. Never in the working folder or
// PATH.
tn_status tn_library_open(const char *path, tn_library **out) {
    const bool is_bare = !strpbrk(path, "/\\:");
    const DWORD search =
        LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | (is_bare ? 0 : LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR);
    DWORD mode = 0;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode); // a damaged file opens no dialog
    wchar_t *wide = is_bare ? tn_wide_text(path) : tn_wide_path(path);
    *out = wide ? (tn_library *)LoadLibraryExW(wide, NULL, search) : NULL;
    if (!*out) tn_set_message("%s: %s", path, tn_last_reason().text);
    tn_wide_free(wide);
    SetThreadErrorMode(mode, NULL);
    return *out ? TN_OK : TN_UNAVAILABLE;
}

bool tn_library_find(tn_library *library, const char *symbol, void *function) {
    FARPROC address = GetProcAddress((HMODULE)library, symbol);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

const char *tn_library_path(tn_library *library) {
    enum { LONGEST_PATH = 32768 };
    wchar_t *wide = tn_zalloc_array(LONGEST_PATH, sizeof *wide);
    const char *path = NULL;
    if (wide && GetModuleFileNameW((HMODULE)library, wide, LONGEST_PATH)) {
        // After "\\?\", a ".." that the caller adds would have no meaning.
        const bool has_prefix = wcsncmp(wide, L"\\\\?\\", 4) == 0 && wide[5] == L':';
        path = tn_narrow_and_keep(wide + (has_prefix ? 4 : 0));
    }
    tn_free(wide);
    return path;
}

tn_status tn_library_duplicate(tn_library *library, tn_library **out) {
    (void)library;
    *out = NULL;
    return tn_fail(TN_UNAVAILABLE, "Windows cannot load a library from memory");
}

void tn_library_own_folder(tn_buffer *out) {
    static const wchar_t anchor;
    const DWORD by_address =
        GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    HMODULE own = NULL;
    if (!GetModuleHandleExW(by_address, &anchor, &own)) return;
    const char *path = tn_library_path((tn_library *)own);
    const char *last = path ? strrchr(path, '\\') : NULL;
    if (last) tn_buffer_append(out, path, (size_t)(last - path));
}
