#include "base/folder.h"

#include <wchar.h>

#include "base/buffer.h"
#include "base/os.h"
#include "base/windows/wide.h"

// It inherits its parent's rights, which under the user's profile are the user's alone.
bool tn_os_make_folder(const char *path) {
    wchar_t *wide = tn_wide_path(path);
    const bool there =
        wide && (CreateDirectoryW(wide, NULL) || GetLastError() == ERROR_ALREADY_EXISTS);
    tn_wide_free(wide);
    return there;
}

static bool visit_found(const WIN32_FIND_DATAW *found,
                        bool (*visit)(tn_os_entry entry, void *context), void *context) {
    if (wcscmp(found->cFileName, L".") == 0 || wcscmp(found->cFileName, L"..") == 0) return true;
    char *name = tn_narrow(found->cFileName);
    const FILETIME time = found->ftLastWriteTime;
    const tn_os_entry entry = {name, (uint64_t)found->nFileSizeHigh << 32 | found->nFileSizeLow,
                               (int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime};
    const bool goes_on = !name || visit(entry, context);
    tn_wide_free(name);
    return goes_on;
}

void tn_os_list(const char *folder, bool (*visit)(tn_os_entry entry, void *context),
                void *context) {
    tn_buffer pattern = {0};
    tn_buffer_printf(&pattern, "%s/*", folder);
    wchar_t *wide = pattern.failed ? NULL : tn_wide_path(pattern.data);
    tn_buffer_release(&pattern);
    WIN32_FIND_DATAW found;
    HANDLE listing = wide ? FindFirstFileW(wide, &found) : INVALID_HANDLE_VALUE;
    tn_wide_free(wide);
    if (listing == INVALID_HANDLE_VALUE) return;
    while (visit_found(&found, visit, context) && FindNextFileW(listing, &found)) {
    }
    FindClose(listing);
}

void tn_file_touch(const char *path) {
    HANDLE file = tn_wide_open(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING, 0);
    if (file == INVALID_HANDLE_VALUE) return;
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    SetFileTime(file, NULL, NULL, &now);
    CloseHandle(file);
}
