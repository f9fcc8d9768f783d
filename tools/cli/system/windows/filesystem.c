#include "system/filesystem.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <wchar.h>

#include "memory.h"
#include "system/windows/wide.h"

static int last_errno(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_USER_MAPPED_FILE: return EACCES;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_DISK_FULL: return ENOSPC;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_INVALID_NAME: return EINVAL;
    default: return EIO;
    }
}

// Passes on the outcome of a call of Windows, and sets errno if it failed.
static bool noting_errno(bool succeeded) {
    if (!succeeded) errno = last_errno();
    return succeeded;
}

// Others may still read, write, rename and remove the file, as on POSIX. Null if it fails.
static HANDLE open_shared(const char *path, DWORD access, DWORD creation, DWORD flags) {
    wchar_t *wide = cli_wide_path(path);
    HANDLE file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, creation, flags, NULL);
    if (!noting_errno(file != INVALID_HANDLE_VALUE)) file = NULL;
    free(wide);
    return file;
}

// -1 if `path` names none.
static int standard_descriptor(const char *path) {
    static const char *const names[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    for (int i = 0; i < (int)CLI_COUNT(names); i++)
        if (strcmp(path, names[i]) == 0) return i;
    return -1;
}

static int open_descriptor(const char *path, cli_access access) {
    if (standard_descriptor(path) >= 0) return _dup(standard_descriptor(path));
    HANDLE file = open_shared(path, access == CLI_READ ? GENERIC_READ : GENERIC_WRITE,
                              access == CLI_CREATE ? CREATE_NEW : OPEN_EXISTING, 0);
    if (!file) {
        cli_file_facts facts;
        if (errno == EACCES && cli_examine(path, &facts) && facts.kind == CLI_FOLDER)
            errno = EISDIR;
        return -1;
    }
    const int descriptor =
        _open_osfhandle((intptr_t)file, _O_NOINHERIT | (access == CLI_APPEND ? _O_APPEND : 0));
    if (descriptor < 0) CloseHandle(file);
    return descriptor;
}

FILE *cli_open_stream(const char *path, cli_access access) {
    const int descriptor = open_descriptor(path, access);
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, access == CLI_READ ? "rb" : "wb");
    if (!stream && descriptor >= 0) _close(descriptor);
    return stream;
}

// Windows has no files without names.
FILE *cli_open_nameless(const char *path) {
    (void)path;
    errno = ENOTSUP;
    return NULL;
}

bool cli_give_name(FILE *stream, const char *path) {
    (void)stream, (void)path;
    errno = ENOTSUP;
    return false;
}

static bool describe(HANDLE file, cli_file_facts *out) {
    const DWORD type = GetFileType(file);
    *out = (cli_file_facts){.kind = type == FILE_TYPE_CHAR ? CLI_DEVICE : CLI_OTHER_FILE};
    if (type != FILE_TYPE_DISK) return true;
    BY_HANDLE_FILE_INFORMATION facts;
    if (!noting_errno(GetFileInformationByHandle(file, &facts))) return false;
    *out = (cli_file_facts){
        facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? CLI_FOLDER : CLI_PLAIN_FILE,
        (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow,
        {facts.dwVolumeSerialNumber, (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow}};
    return true;
}

// It goes by a device's name, because opening a pipe would use up its one connection.
bool cli_examine(const char *path, cli_file_facts *out) {
    wchar_t *wide = cli_wide_path(path);
    const bool is_device = wcsncmp(wide, L"\\\\.\\", 4) == 0;
    free(wide);
    *out = (cli_file_facts){.kind = CLI_OTHER_FILE};
    if (is_device || standard_descriptor(path) >= 0) return true;
    HANDLE file = open_shared(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    const bool described = file && describe(file, out);
    if (file) CloseHandle(file);
    return described;
}

bool cli_examine_stream(FILE *stream, cli_file_facts *out) {
    return describe((HANDLE)_get_osfhandle(_fileno(stream)), out);
}

char *cli_resolve(const char *path) {
    enum { LONGEST_PATH = 32768 };
    HANDLE file = open_shared(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (!file) return NULL;
    wchar_t *wide = cli_allocate(LONGEST_PATH, sizeof *wide);
    char *resolved = NULL;
    if (noting_errno(GetFinalPathNameByHandleW(file, wide, LONGEST_PATH, 0)))
        resolved = cli_narrow(wide[5] == L':' ? wide + 4 : wide); // "C:\" for "\\?\C:\"
    free(wide);
    CloseHandle(file);
    return resolved;
}

bool cli_visit_folder(const char *path, void (*visit)(const char *name, void *user), void *user) {
    char *pattern = cli_format("%s/*", path);
    wchar_t *wide = cli_wide_path(pattern);
    WIN32_FIND_DATAW found;
    HANDLE listing = FindFirstFileW(wide, &found);
    const bool listed = noting_errno(listing != INVALID_HANDLE_VALUE);
    for (bool more = listed; more; more = FindNextFileW(listing, &found)) {
        char *name = cli_narrow(found.cFileName);
        visit(name, user);
        free(name);
    }
    if (listed) FindClose(listing);
    free(wide);
    free(pattern);
    return listed;
}

bool cli_create_folder(const char *path) {
    wchar_t *wide = cli_wide_path(path);
    const bool created = noting_errno(CreateDirectoryW(wide, NULL));
    free(wide);
    return created;
}

static bool on_wide_paths(bool (*call)(const wchar_t *, const wchar_t *), const char *first,
                          const char *second) {
    wchar_t *wide_first = cli_wide_path(first), *wide_second = cli_wide_path(second);
    const bool succeeded = noting_errno(call(wide_first, wide_second));
    free(wide_first);
    free(wide_second);
    return succeeded;
}

static bool move_over(const wchar_t *from, const wchar_t *to) {
    return MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING);
}

static bool move_if_writable(const wchar_t *from, const wchar_t *to) {
    return !(GetFileAttributesW(from) & FILE_ATTRIBUTE_READONLY) && move_over(from, to);
}

// A plan that a program has loaded cannot be replaced, but can be renamed, so it steps aside.
bool cli_replace_file(const char *from, const char *to) {
    if (on_wide_paths(move_over, from, to)) return true;
    if (errno != EACCES) return false;
    char *aside = cli_format("%s.old", from);
    bool replaced = false;
    if (on_wide_paths(move_if_writable, to, aside)) {
        replaced = on_wide_paths(move_over, from, to);
        if (replaced) cli_remove_file(aside);
        else on_wide_paths(move_over, aside, to);
    }
    free(aside);
    errno = EACCES;
    return replaced;
}

void cli_remove_file(const char *path) {
    HANDLE file = open_shared(path, DELETE, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE);
    if (file) CloseHandle(file);
}

void cli_remove_folder(const char *path) {
    wchar_t *wide = cli_wide_path(path);
    RemoveDirectoryW(wide);
    free(wide);
}

// Wine says that it made a symbolic link, and makes none.
static bool link_or_copy(const wchar_t *target, const wchar_t *name) {
    if (CreateSymbolicLinkW(name, target, SYMBOLIC_LINK_FLAG_ALLOW_UNPRIVILEGED_CREATE) &&
        GetFileAttributesW(name) != INVALID_FILE_ATTRIBUTES)
        return true;
    return CreateHardLinkW(name, target, NULL) || CopyFileW(target, name, TRUE);
}

bool cli_link_file(const char *target, const char *name) {
    return on_wide_paths(link_or_copy, target, name);
}

bool cli_is_separator(char letter) {
    return letter == '/' || letter == '\\';
}

size_t cli_root_length(const char *path) {
    size_t length = path[0] && path[1] == ':' ? 2 : 0;
    if (!length && cli_is_separator(path[0]) && cli_is_separator(path[1])) {
        length = 2;
        for (int names = strncmp(path + 2, "?\\UNC\\", 6) == 0 ? 4 : 2; names > 0; names--) {
            length += cli_is_separator(path[length]);
            length += strcspn(path + length, "/\\");
        }
    }
    return length + cli_is_separator(path[length]);
}
