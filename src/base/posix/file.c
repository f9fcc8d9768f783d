#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os.h"
#include "base/path.h"

tn_status tn_os_fail(const char *action, const char *path) {
    return tn_fail(TN_IO_ERROR, "cannot %s '%s': %s", action, path, strerror(errno));
}

static tn_status map_open_file(int descriptor, const char *path, tn_mapping *out) {
    struct stat facts;
    if (fstat(descriptor, &facts) != 0) return tn_os_fail("read", path);
    if (!S_ISREG(facts.st_mode))
        return tn_fail(TN_IO_ERROR, "cannot read '%s': it is %s", path,
                       S_ISDIR(facts.st_mode) ? "a folder" : "not a regular file");
    if (facts.st_size == 0) return TN_OK;
    const void *data = mmap(NULL, (size_t)facts.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (data == MAP_FAILED) return tn_os_fail("map", path);
    *out = (tn_mapping){data, (size_t)facts.st_size};
    return TN_OK;
}

tn_status tn_file_map(const char *path, tn_mapping *out) {
    *out = (tn_mapping){0};
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // a pipe must not block
    if (descriptor < 0) return tn_os_fail("open", path);
    const tn_status status = map_open_file(descriptor, path, out);
    close(descriptor);
    return status;
}

void tn_file_unmap(tn_mapping *mapping) {
    if (mapping->data) munmap((void *)mapping->data, mapping->size);
    *mapping = (tn_mapping){0};
}

void tn_file_drop_pages(const void *data, size_t size) {
    const size_t before = (uintptr_t)data % (size_t)sysconf(_SC_PAGESIZE);
    if (size) madvise((char *)data - before, before + size, MADV_DONTNEED);
}

bool tn_os_is_special(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && !S_ISREG(facts.st_mode);
}

tn_file_handle tn_os_open_in_place(const char *path) {
    return open(path, O_WRONLY | O_CLOEXEC);
}

tn_file_handle tn_os_create(const char *path, bool *taken) {
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    *taken = descriptor < 0 && errno == EEXIST;
    return descriptor;
}

#ifdef O_TMPFILE
tn_file_handle tn_os_create_nameless(const char *path) {
    if (access("/proc/self/fd", X_OK) != 0) return TN_NO_FILE; // it could never be named
    tn_arena arena = {0};
    const char *folder = tn_path_folder(&arena, path);
    const int descriptor = folder ? open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666) : -1;
    tn_arena_release(&arena);
    return descriptor;
}
#else
tn_file_handle tn_os_create_nameless(const char *path) {
    (void)path;
    return TN_NO_FILE;
}
#endif

static bool copy_to_new_file(int from, const char *path, bool *taken) {
    const tn_file_handle to = tn_os_create(path, taken);
    if (to == TN_NO_FILE) return false;
    char block[1 << 14];
    ssize_t count = 0;
    for (off_t done = 0; (count = pread(from, block, sizeof block, done)) > 0; done += count)
        if (!tn_os_write(to, block, (size_t)count)) break;
    if (tn_os_close(to) && count == 0) return true;
    const int cause = errno;
    tn_os_remove(path);
    errno = cause;
    return false;
}

// Some sandboxes and file systems make a nameless file, and then refuse to link it.
bool tn_os_give_name(tn_file_handle file, const char *path, bool *taken) {
    char link[32];
    (void)snprintf(link, sizeof link, "/proc/self/fd/%d", (int)file);
    const bool named = linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
    *taken = !named && errno == EEXIST;
    return named || (!*taken && copy_to_new_file((int)file, path, taken));
}

bool tn_os_write(tn_file_handle file, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t written = write((int)file, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) done += (size_t)written;
    }
    return true;
}

bool tn_os_close(tn_file_handle file) {
    return close((int)file) == 0;
}

bool tn_os_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void tn_os_remove(const char *path) {
    (void)unlink(path);
}
