#include "files.h"

#include <errno.h>
#include <inttypes.h>
#include <search.h>
#include <stdatomic.h>
#include <string.h>

#include "interrupt.h"
#include "memory.h"
#include "system/filesystem.h"
#include "system/process.h"

static tn_status fail_on(const char *action, const char *path) {
    return cli_fail(TN_IO_ERROR, "cannot %s '%s': %s", action, path, strerror(errno));
}

static tn_status read_stream(FILE *stream, const char *path, cli_bytes *out) {
    cli_file_facts facts;
    if (!cli_examine_stream(stream, &facts)) return fail_on("read", path);
    if (facts.kind == CLI_DEVICE)
        return cli_fail(TN_IO_ERROR, "cannot read '%s': it is a device", path);
    for (size_t capacity = (size_t)facts.size + 4096; !feof(stream); capacity *= 2) {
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
    FILE *stream = cli_open_stream(path, CLI_READ);
    if (!stream) return fail_on("open", path);
    const tn_status status = read_stream(stream, path, out);
    fclose(stream);
    if (status != TN_OK) {
        free(out->data);
        *out = (cli_bytes){0};
    }
    return status;
}

static void *protected_files; // a search tree of cli_file_identity, kept until the process ends

static int compare_identities(const void *first, const void *second) {
    return memcmp(first, second, sizeof(cli_file_identity));
}

static bool identify_plain_file(const char *path, cli_file_identity *out) {
    cli_file_facts facts;
    if (!cli_examine(path, &facts) || facts.kind != CLI_PLAIN_FILE) return false;
    *out = facts.identity;
    return true;
}

void cli_protect_input(const char *path) {
    cli_file_identity *identity = cli_allocate(1, sizeof *identity);
    cli_file_identity *const *kept = identify_plain_file(path, identity)
                                         ? tsearch(identity, &protected_files, compare_identities)
                                         : NULL;
    if (!kept || *kept != identity) free(identity);
}

tn_status cli_check_output_path(const char *path) {
    cli_file_identity identity;
    if (strcmp(path, "-") == 0)
        return cli_fail(TN_INVALID_ARGUMENT, "cannot write '-': write /dev/stdout for that");
    if (cli_is_folder(path) || (*path && cli_is_separator(path[strlen(path) - 1])))
        return cli_fail(TN_INVALID_ARGUMENT, "cannot write '%s': name a file, not a folder", path);
    if (identify_plain_file(path, &identity) &&
        tfind(&identity, &protected_files, compare_identities))
        return cli_fail(TN_INVALID_ARGUMENT, "an output would replace the input '%s'", path);
    return TN_OK;
}

bool cli_is_folder(const char *path) {
    cli_file_facts facts;
    return cli_examine(path, &facts) && facts.kind == CLI_FOLDER;
}

size_t cli_mark_size(const char *text, size_t size) {
    return size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

bool cli_file_exists(const char *path) {
    cli_file_facts facts;
    return cli_examine(path, &facts);
}

static tn_status make_if_missing(const char *folder) {
    if (cli_is_folder(folder)) return TN_OK;
    if (!cli_create_folder(folder))
        return errno == EEXIST ? TN_OK : fail_on("make the folder", folder);
    cli_note_new_folder(folder);
    return TN_OK;
}

// Makes each folder that `path` names before a separator.
static tn_status make_parents(char *path) {
    for (char *at = path + cli_root_length(path); *at; at++) {
        const char letter = *at;
        if (!cli_is_separator(letter)) continue;
        *at = '\0';
        const tn_status status = make_if_missing(path);
        *at = letter;
        CLI_TRY(status);
    }
    return TN_OK;
}

tn_status cli_make_folder(const char *path) {
    char *inside = cli_format("%s/", path);
    const tn_status status = make_parents(inside);
    free(inside);
    if (status != TN_OK || cli_is_folder(path) || !*path) return status;
    errno = ENOTDIR;
    return fail_on("make the folder", path);
}

static bool take_name(cli_output *output, const char *name) {
    if (output->is_nameless) return cli_give_name(output->stream, name);
    output->stream = cli_open_stream(name, CLI_CREATE);
    return output->stream != NULL;
}

// Names the temporary file, or makes it if there is none.
static tn_status name_temporary(cli_output *output) {
    static atomic_uint serial;
    CLI_TRY(make_parents(output->path)); // another command that failed may have removed them
    for (;;) {
        char *name = cli_format("%s.%" PRIu32 "-%u.part", output->path, cli_process_id(), serial++);
        if (take_name(output, name)) {
            output->temporary_path = name;
            output->is_nameless = false;
            cli_remove_on_interrupt(name);
            return TN_OK;
        }
        const bool is_taken = errno == EEXIST; // a killed process with our id left it behind
        const tn_status status = fail_on("write", output->path);
        free(name);
        if (!is_taken) return status;
    }
}

static tn_status open_temporary(cli_output *output) {
    CLI_TRY(make_parents(output->path));
    output->stream = cli_open_nameless(output->path);
    output->is_nameless = output->stream != NULL;
    return output->is_nameless ? TN_OK : name_temporary(output);
}

tn_status cli_output_begin(cli_output *output, const char *path) {
    *output = (cli_output){0};
    CLI_TRY(cli_check_output_path(path));
    cli_file_facts facts;
    const bool in_place = strncmp(path, "/dev/std", strlen("/dev/std")) == 0 ||
                          (cli_examine(path, &facts) && facts.kind != CLI_PLAIN_FILE);
    char *link_target = in_place ? NULL : cli_resolve(path);
    *output = (cli_output){.path = link_target ? link_target : cli_format("%s", path)};
    tn_status status = TN_OK;
    if (!in_place) status = open_temporary(output);
    else if (!(output->stream = cli_open_stream(path, CLI_APPEND))) status = fail_on("write", path);
    return status == TN_OK ? TN_OK : cli_output_end(output, status);
}

tn_status cli_output_share(cli_output *output, const char **path) {
    if (output->is_nameless) CLI_TRY(name_temporary(output));
    *path = output->temporary_path ? output->temporary_path : output->path;
    return TN_OK;
}

bool cli_output_is_stdout(const cli_output *output) {
    cli_file_facts own, standard;
    return cli_examine_stream(output->stream, &own) && cli_examine_stream(stdout, &standard) &&
           own.kind != CLI_DEVICE && own.kind == standard.kind &&
           compare_identities(&own.identity, &standard.identity) == 0;
}

tn_status cli_output_end(cli_output *output, tn_status status) {
    if (output->stream) {
        fflush(output->stream);
        if (ferror(output->stream) && status == TN_OK) status = fail_on("write", output->path);
        if (output->is_nameless && status == TN_OK) status = name_temporary(output);
        const char *temporary = output->temporary_path;
        if (fclose(output->stream) != 0 && status == TN_OK) status = fail_on("write", output->path);
        if (temporary && status == TN_OK && !cli_replace_file(temporary, output->path))
            status = fail_on("write", output->path);
        if (temporary && status != TN_OK) cli_remove_file(temporary);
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
