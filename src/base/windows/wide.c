#include "base/windows/wide.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#include "base/memory.h"

static void *allocate(size_t count, size_t item_size) {
    void *block = tn_zalloc_array(count, item_size);
    if (!block) SetLastError(ERROR_NOT_ENOUGH_MEMORY);
    return block;
}

void tn_wide_free(void *text) {
    const DWORD error = GetLastError();
    tn_free(text);
    SetLastError(error);
}

wchar_t *tn_wide_text(const char *text) {
    const int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
    wchar_t *wide = count ? allocate((size_t)count, sizeof *wide) : NULL;
    if (wide) MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

char *tn_narrow(const wchar_t *text) {
    const int size =
        WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, text, -1, NULL, 0, NULL, NULL);
    char *narrow = size ? allocate((size_t)size, 1) : NULL;
    if (narrow) WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

// Windows takes a path that begins with "\\?\" as it stands, so that one comes last.
static wchar_t *full_path(const wchar_t *path) {
    enum { LONGEST_FOLDER = MAX_PATH - 13, ROOM_FOR_PREFIX = 8 };
    const DWORD count = GetFullPathNameW(path, 0, NULL, NULL);
    wchar_t *full = count ? allocate(count + ROOM_FOR_PREFIX, sizeof *full) : NULL;
    if (!full) return NULL;
    const size_t length = GetFullPathNameW(path, count, full, NULL);
    if (length <= LONGEST_FOLDER || length >= count || wcsncmp(full, L"\\\\.\\", 4) == 0)
        return full;
    const size_t on_share = full[0] == L'\\'; // whose first backslash goes
    const wchar_t *prefix = on_share ? L"\\\\?\\UNC" : L"\\\\?\\";
    wmemmove(full + wcslen(prefix), full + on_share, length - on_share + 1);
    wmemcpy(full, prefix, wcslen(prefix));
    return full;
}

wchar_t *tn_wide_path(const char *path) {
    wchar_t *wide = tn_wide_text(path);
    if (!wide) return NULL;
    for (wchar_t *at = wide; (at = wcschr(at, L'/'));) *at = L'\\';
    if (!*wide || wcsncmp(wide, L"\\\\?\\", 4) == 0) return wide;
    wchar_t *full = full_path(wide);
    tn_wide_free(wide);
    return full;
}

const char *tn_narrow_and_keep(const wchar_t *text) {
    static SRWLOCK lock = SRWLOCK_INIT;
    static TN_LIST(char *) kept;
    char *narrow = tn_narrow(text);
    if (!narrow) return NULL;
    AcquireSRWLockExclusive(&lock);
    size_t i = 0;
    while (i < kept.count && strcmp(kept.items[i], narrow) != 0) i++;
    const bool has_it = i < kept.count || TN_LIST_PUSH(&kept, narrow) == TN_OK;
    const char *copy = has_it ? kept.items[i] : NULL;
    ReleaseSRWLockExclusive(&lock);
    if (copy != narrow) tn_free(narrow);
    return copy;
}

HANDLE tn_wide_open(const char *path, DWORD access, DWORD creation, DWORD flags) {
    const DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    wchar_t *wide = tn_wide_path(path);
    HANDLE file = wide ? CreateFileW(wide, access, sharing, NULL, creation, flags, NULL)
                       : INVALID_HANDLE_VALUE;
    tn_wide_free(wide);
    return file;
}

static const char *known_reason(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: return strerror(ENOENT);
    case ERROR_ACCESS_DENIED: return strerror(EACCES);
    case ERROR_DISK_FULL: return strerror(ENOSPC);
    case ERROR_NO_UNICODE_TRANSLATION: return "its name is not UTF-8";
    case ERROR_MOD_NOT_FOUND: return "it, or a library that it needs, was not found";
    case ERROR_BAD_EXE_FORMAT: return "it is not a library for this kind of machine";
    default: return NULL;
    }
}

tn_reason tn_last_reason(void) {
    const DWORD error = GetLastError();
    tn_reason reason = {""};
    if (known_reason(error)) {
        (void)snprintf(reason.text, sizeof reason.text, "%s", known_reason(error));
        return reason;
    }
    wchar_t words[sizeof reason.text / 4]; // so that they fit in UTF-8, with the number
    DWORD count = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL,
                                 error, 0, words, TN_COUNT_OF(words), NULL);
    while (count && wcschr(L" .\r\n", words[count - 1])) count--;
    const size_t size = (size_t)WideCharToMultiByte(CP_UTF8, 0, words, (int)count, reason.text,
                                                    sizeof reason.text, NULL, NULL);
    (void)snprintf(reason.text + size, sizeof reason.text - size, "%s(Windows error %lu)",
                   size ? " " : "", error);
    return reason;
}
