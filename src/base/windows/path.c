#include "base/path.h"

#include <string.h>
#include <wchar.h>

#include "base/os.h"
#include "base/windows/wide.h"

bool tn_os_is_separator(char letter) {
    return letter == '/' || letter == '\\';
}

// "C:", "C:\", "\", or "\\server\share\", whose form "\\?\C:\" also has.
size_t tn_os_root_length(const char *path) {
    if (path[0] && path[1] == ':') return 2 + tn_os_is_separator(path[2]);
    if (!tn_os_is_separator(path[0])) return 0;
    if (!tn_os_is_separator(path[1])) return 1;
    size_t length = 2;
    for (int part = 0; part < 2; part++) {
        length += strcspn(path + length, "/\\");
        length += path[length] != '\0';
    }
    return length;
}

bool tn_path_is_absolute(const char *path) {
    return tn_os_root_length(path) > 2;
}

static tn_status name_open_file(tn_arena *arena, HANDLE file, const char *path, const char **out) {
    const DWORD count = GetFinalPathNameByHandleW(file, NULL, 0, 0);
    if (!count) return tn_os_fail("open", path);
    wchar_t *wide = TN_ARENA_ARRAY(arena, wchar_t, count + 1);
    if (!wide) return tn_out_of_memory("a file's name");
    const DWORD length = GetFinalPathNameByHandleW(file, wide, count + 1, 0);
    char *name = length && length <= count ? tn_narrow(wide) : NULL;
    if (!name) return tn_os_fail("open", path);
    *out = tn_arena_strdup(arena, name);
    tn_wide_free(name);
    return *out ? TN_OK : tn_out_of_memory("a file's name");
}

// The result begins with "\\?\", and has each name as the disk spells it, so results compare as
// plain text.
tn_status tn_path_resolve(tn_arena *arena, const char *path, const char **out) {
    wchar_t *wide = tn_wide_path(path);
    if (!wide) return tn_os_fail("open", path);
    const bool is_device = wcsncmp(wide, L"\\\\.\\", 4) == 0; // "folder/COM1" is one
    tn_wide_free(wide);
    if (is_device) return tn_fail(TN_IO_ERROR, "cannot open '%s': it is a device", path);
    HANDLE file = tn_wide_open(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (file == INVALID_HANDLE_VALUE) return tn_os_fail("open", path);
    const tn_status status = name_open_file(arena, file, path, out);
    CloseHandle(file);
    return status;
}
