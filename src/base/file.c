#include "base/file.h"

#include <inttypes.h>
#include <stdatomic.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/os.h"
#include "base/thread.h"

static bool take_name(tn_file_writer *writer, const char *name, bool *taken) {
    if (writer->is_nameless) return tn_os_give_name(writer->file, name, taken);
    writer->file = tn_os_create(name, taken);
    return writer->file != TN_NO_FILE;
}

// Names the temporary file, or makes it if there is none.
static tn_status name_temporary(tn_file_writer *writer) {
    static atomic_uint serial;
    tn_status status = TN_OK;
    for (bool taken = true; taken;) { // a killed process with our process id may have left one
        tn_buffer name = {0};
        tn_buffer_printf(&name, "%s.%" PRIu32 "-%u.tmp", writer->path, tn_process_id(), serial++);
        if (!name.failed && take_name(writer, name.data, &taken)) {
            writer->temporary_path = name.data;
            return TN_OK;
        }
        status = name.failed ? tn_buffer_status(&name) : tn_os_fail("write", writer->path);
        taken &= !name.failed;
        tn_buffer_release(&name);
    }
    return status;
}

static tn_status open_temporary(tn_file_writer *writer) {
    writer->file = tn_os_create_nameless(writer->path);
    writer->is_nameless = writer->file != TN_NO_FILE;
    return writer->is_nameless ? TN_OK : name_temporary(writer);
}

static tn_status open_in_place(tn_file_writer *writer) {
    writer->file = tn_os_open_in_place(writer->path);
    return writer->file == TN_NO_FILE ? tn_os_fail("write", writer->path) : TN_OK;
}

tn_status tn_file_begin(tn_file_writer *writer, const char *path) {
    *writer = (tn_file_writer){.file = TN_NO_FILE, .path = tn_strdup(path)};
    if (!writer->path) return tn_out_of_memory("a file's name");
    const tn_status status =
        tn_os_is_special(path) ? open_in_place(writer) : open_temporary(writer);
    return status == TN_OK ? TN_OK : tn_file_end(writer, status);
}

tn_status tn_file_write(tn_file_writer *writer, const void *bytes, size_t size) {
    return tn_os_write(writer->file, bytes, size) ? TN_OK : tn_os_fail("write", writer->path);
}

tn_status tn_file_end(tn_file_writer *writer, tn_status status) {
    if (writer->file != TN_NO_FILE) {
        if (writer->is_nameless && status == TN_OK) status = name_temporary(writer);
        const char *temporary = writer->temporary_path;
        if (!tn_os_close(writer->file) && status == TN_OK)
            status = tn_os_fail("write", writer->path);
        if (temporary && status == TN_OK && !tn_os_replace(temporary, writer->path))
            status = tn_os_fail("write", writer->path);
        if (temporary && status != TN_OK) tn_os_remove(temporary);
    }
    tn_free(writer->path);
    tn_free(writer->temporary_path);
    *writer = (tn_file_writer){.file = TN_NO_FILE};
    return status;
}

tn_status tn_file_save(const char *path, const void *bytes, size_t size) {
    tn_file_writer writer;
    TN_TRY(tn_file_begin(&writer, path));
    return tn_file_end(&writer, tn_file_write(&writer, bytes, size));
}
