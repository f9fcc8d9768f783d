#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/memory.h"

static tn_status fail_on(const char *action, const char *path) {
    return tn_fail(TN_IO_ERROR, "cannot %s '%s': %s", action, path, strerror(errno));
}

static tn_status map_open_file(int descriptor, const char *path, tn_mapping *out) {
    struct stat facts;
    if (fstat(descriptor, &facts) != 0) return fail_on("read", path);
    if (!S_ISREG(facts.st_mode))
        return tn_fail(TN_IO_ERROR, "cannot read '%s': it is %s", path,
                       S_ISDIR(facts.st_mode) ? "a folder" : "not a regular file");
    if (facts.st_size == 0) return TN_OK;
    const void *data = mmap(NULL, (size_t)facts.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (data == MAP_FAILED) return fail_on("map", path);
    *out = (tn_mapping){data, (size_t)facts.st_size};
    return TN_OK;
}

tn_status tn_file_map(const char *path, tn_mapping *out) {
    *out = (tn_mapping){0};
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // a pipe must not block
    if (descriptor < 0) return fail_on("open", path);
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

static tn_status open_temporary(tn_file_writer *writer) {
    static atomic_uint serial;
    tn_buffer name = {0};
    do { // a killed process with our process id may have left a file behind
        tn_buffer_release(&name);
        tn_buffer_printf(&name, "%s.%ld-%u.tmp", writer->path, (long)getpid(), serial++);
        if (name.failed) return tn_buffer_status(&name);
        writer->descriptor = open(name.data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (writer->descriptor < 0 && errno == EEXIST);
    writer->temporary_path = name.data;
    return writer->descriptor < 0 ? fail_on("write", writer->path) : TN_OK;
}

static tn_status open_in_place(tn_file_writer *writer) {
    writer->descriptor = open(writer->path, O_WRONLY | O_CLOEXEC);
    return writer->descriptor < 0 ? fail_on("write", writer->path) : TN_OK;
}

tn_status tn_file_begin(tn_file_writer *writer, const char *path) {
    *writer = (tn_file_writer){.descriptor = -1, .path = tn_strdup(path)};
    if (!writer->path) return tn_out_of_memory("a file's name");
    struct stat facts;
    const bool special = stat(path, &facts) == 0 && !S_ISREG(facts.st_mode);
    const tn_status status = special ? open_in_place(writer) : open_temporary(writer);
    return status == TN_OK ? TN_OK : tn_file_end(writer, status);
}

tn_status tn_file_write(tn_file_writer *writer, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(writer->descriptor, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR) return fail_on("write", writer->path);
        if (written > 0) done += (size_t)written;
    }
    return TN_OK;
}

tn_status tn_file_end(tn_file_writer *writer, tn_status status) {
    if (writer->descriptor >= 0) {
        const char *temporary = writer->temporary_path;
        if (close(writer->descriptor) != 0 && status == TN_OK)
            status = fail_on("write", writer->path);
        if (temporary && status == TN_OK && rename(temporary, writer->path) != 0)
            status = fail_on("write", writer->path);
        if (temporary && status != TN_OK) unlink(temporary);
    }
    tn_free(writer->path);
    tn_free(writer->temporary_path);
    *writer = (tn_file_writer){.descriptor = -1};
    return status;
}

tn_status tn_file_save(const char *path, const void *bytes, size_t size) {
    tn_file_writer writer;
    TN_TRY(tn_file_begin(&writer, path));
    return tn_file_end(&writer, tn_file_write(&writer, bytes, size));
}
