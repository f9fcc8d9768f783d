#include "system/windows/wide.h"

#include <string.h>

#include "memory.h"

char *cli_narrow(const wchar_t *text) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = cli_allocate((size_t)size, 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

static wchar_t *widen(const char *text) {
    const size_t most = strlen(text) + 1;
    wchar_t *wide = cli_allocate(most, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, (int)most);
    return wide;
}

wchar_t *cli_wide_path(const char *path) {
    enum { LONGEST_FOLDER = MAX_PATH - 13 };
    wchar_t *given = widen(path);
    const DWORD count = GetFullPathNameW(given, 0, NULL, NULL);
    if (count == 0) return given; // it is no path, as the call that takes it will say
    wchar_t *full = cli_allocate(count, sizeof *full);
    GetFullPathNameW(given, count, full, NULL);
    free(given);
    if (count <= LONGEST_FOLDER || full[2] == L'?' || full[2] == L'.') return full;
    char *plain = cli_narrow(full);
    char *lifted =
        plain[0] == '\\' ? cli_format("\\\\?\\UNC%s", plain + 1) : cli_format("\\\\?\\%s", plain);
    free(full);
    full = widen(lifted);
    free(lifted);
    free(plain);
    return full;
}
