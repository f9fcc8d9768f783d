#include "files.h"

#include <errno.h>
#include <search.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "interrupt.h"
#include "memory.h"

static tn_status fail_on(const char *action, const char *path) {
    return cli_fail(TN_IO_ERROR, "cannot %s '%s': %s", action, path, strerror(errno));
}

static tn_status read_stream(FILE *stream, const char *path, cli_bytes *out) {
    struct stat facts;
    if (fstat(fileno(stream), &facts) != 0) return fail_on("read", path);
    if (S_ISCHR(facts.st_mode))
        return cli_fail(TN_IO_ERROR, "cannot read '%s': it is a device", path);
    for (size_t capacity = (size_t)facts.st_size + 4096; !feof(stream); capacity *= 2) {
        char *grown = realloc(out->data, capacity);
        if (!grown) return cli_fail(TN_OUT_OF_MEMORY, "'%s' does not fit in memory", path);
        out->data = grown;
        out->size += fread(grown + out->size, 1, capacity - 1 - out->size, stream);
        if (ferror(stream)) return fail_on("read", path);
        grown[out->size] = '\0';
    }
    return TN_OK;
}

tn_status cli_read_file(const char *path, cli_bytes *out) {
    *out = (cli_bytes){0};
    FILE *stream = fopen(path, "rbe");
    if (!stream) return fail_on("open", path);
    const tn_status status = read_stream(stream, path, out);
    fclose(stream);
    if (status != TN_OK) {
        free(out->data);
        *out = (cli_bytes){0};
    }
    return status;
}

// The same under each of a file's names.
typedef struct file_identity {
    uint64_t device, number;
} file_identity;

static void *protected_files; // a search tree of file_identity, kept until the process ends

static int compare_identities(const void *first, const void *second) {
    return memcmp(first, second, sizeof(file_identity));
}

static bool identify_plain_file(const char *path, file_identity *out) {
    struct stat facts;
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode)) return false;
    *out = (file_identity){facts.st_dev, facts.st_ino};
    return true;
}

void cli_protect_input(const char *path) {
    file_identity *identity = cli_allocate(1, sizeof *identity);
    file_identity *const *kept = identify_plain_file(path, identity)
                                     ? tsearch(identity, &protected_files, compare_identities)
                                     : NULL;
    if (!kept || *kept != identity) free(identity);
}

tn_status cli_check_output_path(const char *path) {
    file_identity identity;
    if (strcmp(path, "-") == 0)
        return cli_fail(TN_INVALID_ARGUMENT, "cannot write '-': write /dev/stdout for that");
    if (cli_is_folder(path) || (*path && path[strlen(path) - 1] == '/'))
        return cli_fail(TN_INVALID_ARGUMENT, "cannot write '%s': name a file, not a folder", path);
    if (identify_plain_file(path, &identity) &&
        tfind(&identity, &protected_files, compare_identities))
        return cli_fail(TN_INVALID_ARGUMENT, "an output would replace the input '%s'", path);
    return TN_OK;
}

bool cli_is_folder(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool cli_file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

// Makes each folder that `path` names before a slash.
static tn_status make_parents(char *path) {
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        if (slash == path) continue;
        *slash = '\0';
        const bool there = mkdir(path, 0777) == 0 || errno == EEXIST;
        const tn_status status = there ? TN_OK : fail_on("make the folder", path);
        *slash = '/';
        CLI_TRY(status);
    }
    return TN_OK;
}

tn_status cli_make_folder(const char *path) {
    char *inside = cli_format("%s/.", path);
    tn_status status = make_parents(inside);
    if (status == TN_OK && !cli_file_exists(inside)) status = fail_on("make the folder", path);
    free(inside);
    return status;
}

static tn_status open_temporary(cli_output *output) {
    static atomic_uint serial;
    CLI_TRY(make_parents(output->path));
    do { // a killed process with our process id may have left a file behind
        free(output->temporary_path);
        output->temporary_path =
            cli_format("%s.%ld-%u.part", output->path, (long)getpid(), serial++);
        output->stream = fopen(output->temporary_path, "wbxe");
    } while (!output->stream && errno == EEXIST);
    if (!output->stream) return fail_on("write", output->path);
    cli_remove_on_interrupt(output->temporary_path);
    return TN_OK;
}

tn_status cli_output_begin(cli_output *output, const char *path) {
    *output = (cli_output){0};
    CLI_TRY(cli_check_output_path(path));
    struct stat facts;
    const bool in_place = strncmp(path, "/dev/std", strlen("/dev/std")) == 0 ||
                          (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode));
    char *link_target = in_place ? NULL : realpath(path, NULL);
    *output = (cli_output){.path = link_target ? link_target : cli_format("%s", path)};
    tn_status status = TN_OK;
    if (!in_place) status = open_temporary(output);
    else if (!(output->stream = fopen(path, "abe"))) status = fail_on("write", path);
    return status == TN_OK ? TN_OK : cli_output_end(output, status);
}

tn_status cli_output_end(cli_output *output, tn_status status) {
    if (output->stream) {
        const char *temporary = output->temporary_path;
        const bool lost_a_write = ferror(output->stream);
        if ((fclose(output->stream) != 0 || lost_a_write) && status == TN_OK)
            status = fail_on("write", output->path);
        if (temporary && status == TN_OK && rename(temporary, output->path) != 0)
            status = fail_on("write", output->path);
        if (temporary && status != TN_OK) unlink(temporary);
        if (temporary) cli_keep_on_interrupt(temporary);
    }
    free(output->path);
    free(output->temporary_path);
    *output = (cli_output){0};
    return status;
}

tn_status cli_save_file(const char *path, const void *bytes, size_t size) {
    cli_output output;
    CLI_TRY(cli_output_begin(&output, path));
    if (size) fwrite(bytes, 1, size, output.stream);
    return cli_output_end(&output, TN_OK);
}
