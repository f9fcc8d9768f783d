#include "base/file.h"

#include <wchar.h>

#include "base/buffer.h"
#include "base/checked.h"
#include "base/os.h"
#include "base/windows/wide.h"

tn_status tn_os_fail(const char *action, const char *path) {
    const tn_status status =
        GetLastError() == ERROR_NOT_ENOUGH_MEMORY ? TN_OUT_OF_MEMORY : TN_IO_ERROR;
    return tn_fail(status, "cannot %s '%s': %s", action, path, tn_last_reason().text);
}

static tn_status map_open_file(HANDLE file, const char *path, tn_mapping *out) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(file) != FILE_TYPE_DISK)
        return tn_fail(TN_IO_ERROR, "cannot read '%s': it is not a regular file", path);
    if (!GetFileInformationByHandle(file, &facts)) return tn_os_fail("read", path);
    if (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)
        return tn_fail(TN_IO_ERROR, "cannot read '%s': it is a folder", path);
    const size_t size = (size_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow;
    if (size == 0) return TN_OK;
    HANDLE section = CreateFileMappingW(file, NULL, PAGE_READONLY, 0, 0, NULL);
    const void *data = section ? MapViewOfFile(section, FILE_MAP_READ, 0, 0, size) : NULL;
    const tn_status status = data ? TN_OK : tn_os_fail("map", path);
    if (section) CloseHandle(section);
    if (data) *out = (tn_mapping){data, size};
    return status;
}

tn_status tn_file_map(const char *path, tn_mapping *out) {
    *out = (tn_mapping){0};
    HANDLE file = tn_wide_open(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (file == INVALID_HANDLE_VALUE) return tn_os_fail("open", path);
    const tn_status status = map_open_file(file, path, out);
    CloseHandle(file);
    return status;
}

void tn_file_unmap(tn_mapping *mapping) {
    if (mapping->data) UnmapViewOfFile(mapping->data);
    *mapping = (tn_mapping){0};
}

// Unlocking pages that are not locked takes them out of the working set.
void tn_file_drop_pages(const void *data, size_t size) {
    if (size) VirtualUnlock((void *)data, size);
}

// It goes by a device's name, because opening a pipe would use up its one connection.
bool tn_os_is_special(const char *path) {
    wchar_t *wide = tn_wide_path(path);
    if (!wide) return false;
    const bool is_device = wcsncmp(wide, L"\\\\.\\", 4) == 0;
    const DWORD kind = is_device ? INVALID_FILE_ATTRIBUTES : GetFileAttributesW(wide);
    tn_wide_free(wide);
    return is_device || (kind != INVALID_FILE_ATTRIBUTES && (kind & FILE_ATTRIBUTE_DIRECTORY));
}

tn_file_handle tn_os_open_in_place(const char *path) {
    return (tn_file_handle)tn_wide_open(path, GENERIC_WRITE, OPEN_EXISTING, 0);
}

tn_file_handle tn_os_create(const char *path, bool *taken) {
    HANDLE file = tn_wide_open(path, GENERIC_WRITE, CREATE_NEW, FILE_ATTRIBUTE_NORMAL);
    *taken = file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS;
    return (tn_file_handle)file;
}

// Windows has no files without names.
tn_file_handle tn_os_create_nameless(const char *path) {
    (void)path;
    return TN_NO_FILE;
}

bool tn_os_give_name(tn_file_handle file, const char *path, bool *taken) {
    (void)file, (void)path;
    *taken = false;
    SetLastError(ERROR_NOT_SUPPORTED);
    return false;
}

bool tn_os_write(tn_file_handle file, const void *bytes, size_t size) {
    enum { MOST_AT_ONCE = 16 << 20 }; // a network share may refuse more
    DWORD written = 0;
    for (size_t done = 0; done < size; done += written)
        if (!WriteFile((HANDLE)file, (const char *)bytes + done,
                       (DWORD)TN_MIN(size - done, MOST_AT_ONCE), &written, NULL))
            return false;
    return true;
}

bool tn_os_close(tn_file_handle file) {
    return CloseHandle((HANDLE)file);
}

static bool move(const char *from, const char *to) {
    wchar_t *wide_from = tn_wide_path(from), *wide_to = wide_from ? tn_wide_path(to) : NULL;
    const bool moved = wide_to && MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING);
    tn_wide_free(wide_from);
    tn_wide_free(wide_to);
    return moved;
}

static bool is_read_only(const char *path) {
    wchar_t *wide = tn_wide_path(path);
    const DWORD kind = wide ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    tn_wide_free(wide);
    return kind != INVALID_FILE_ATTRIBUTES && (kind & FILE_ATTRIBUTE_READONLY);
}

// A file that is mapped cannot be replaced, but can be renamed. So it steps aside, and for a moment
// neither file has the name.
bool tn_os_replace(const char *from, const char *to) {
    if (is_read_only(to)) {
        SetLastError(ERROR_ACCESS_DENIED);
        return false;
    }
    if (move(from, to)) return true;
    const DWORD error = GetLastError();
    const bool in_use = error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION ||
                        error == ERROR_USER_MAPPED_FILE;
    tn_buffer aside = {0};
    tn_buffer_printf(&aside, "%s.old", from);
    bool replaced = false;
    if (in_use && !aside.failed && move(to, aside.data)) {
        replaced = move(from, to);
        if (replaced) tn_os_remove(aside.data);
        else (void)move(aside.data, to);
    }
    tn_buffer_release(&aside);
    SetLastError(error);
    return replaced;
}

// Unlike DeleteFile, this also takes a file that is mapped, which goes when its last view does.
void tn_os_remove(const char *path) {
    HANDLE file = tn_wide_open(path, DELETE, OPEN_EXISTING,
                               FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT);
    if (file != INVALID_HANDLE_VALUE) CloseHandle(file);
}
