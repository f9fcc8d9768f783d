// Between the tool's UTF-8 and the UTF-16 of Windows. Free what these return.
#ifndef TENON_CLI_SYSTEM_WINDOWS_WIDE_H
#define TENON_CLI_SYSTEM_WINDOWS_WIDE_H

#include <windows.h>

char *cli_narrow(const wchar_t *text);

// Absolute, and in the form that lifts the limit of 260 characters if it must be. A name such as
// "NUL" becomes its device's path, which begins with "\\.\".
wchar_t *cli_wide_path(const char *path);

#endif
