// Between Tenon's UTF-8 and the UTF-16 of Windows. A call that returns null has set the last error.
#ifndef TN_BASE_WINDOWS_WIDE_H
#define TN_BASE_WINDOWS_WIDE_H

#include <windows.h>

#include "base/status.h"

wchar_t *tn_wide_text(const char *text);
char *tn_narrow(const wchar_t *text);

// Absolute, with backslashes, and in the form that lifts the limit of 260 characters if it must be.
// A name such as "NUL" becomes its device's path, which begins with "\\.\".
wchar_t *tn_wide_path(const char *path);

// Releases what any of those returned, and leaves the last error as it was.
void tn_wide_free(void *text);

// A copy that lasts as long as the process. Equal texts share one. Thread-safe.
const char *tn_narrow_and_keep(const wchar_t *text);

// Opens a file so that others may still read, write, rename and remove it, as on POSIX.
HANDLE tn_wide_open(const char *path, DWORD access, DWORD creation, DWORD flags);

// The last error in words, which are those of POSIX where it has the same error.
typedef struct tn_reason {
    char text[512];
} tn_reason;
tn_reason tn_last_reason(void);

#endif
