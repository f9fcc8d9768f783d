#include "server/models/source.h"

#include <inttypes.h>
#include <nettle/base64.h>
#include <string.h>

#include "cli/memory.h"
#include "server/config/pbtxt.h"
#include "server/models/folder.h"
#include "server/protocol/number.h"
#include "server/protocol/outline.h"
#include "server/status.h"
#include "tenon/plan.h"

static tn_status decode_base64(const char *text, size_t length, cli_bytes *out) {
    const size_t room = BASE64_DECODE_LENGTH(length);
    *out = (cli_bytes){calloc(room + 1, 1), room}; // Nettle 4 reads the size before it sets it
    if (!out->data) return cli_fail(TN_OUT_OF_MEMORY, "it does not fit in memory");
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    const bool is_whole =
        base64_decode_update(&decoder, &out->size, (uint8_t *)out->data, length, text) &&
        base64_decode_final(&decoder);
    return is_whole ? TN_OK : SRV_INVALID("it is not base64");
}

static bool has_file(const srv_source *source, const char *name) {
    if (source->uploads) return json_object_get(source->uploads, name);
    char *path = cli_format("%s/%s", source->folder, name);
    const bool exists = cli_file_exists(path);
    free(path);
    return exists;
}

tn_status srv_source_read(const srv_source *source, const char *name, cli_bytes *out) {
    *out = (cli_bytes){0};
    if (!has_file(source, name)) return SRV_INVALID("'%s' is missing", name);
    if (source->uploads) {
        const json_t *text = json_object_get(source->uploads, name);
        const tn_status status =
            decode_base64(json_string_value(text), json_string_length(text), out);
        return status == TN_OK ? TN_OK : cli_fail(status, "'%s': %s", name, cli_error());
    }
    char *path = cli_format("%s/%s", source->folder, name);
    const tn_status status = cli_read_file(path, out);
    free(path);
    return status;
}

static tn_status read_tree(const srv_source *source, json_t **tree) {
    if (source->config) return srv_read_object(source->config, strlen(source->config), tree);
    cli_bytes text = {0};
    if (!source->file && has_file(source, "config.pbtxt"))
        CLI_TRY(srv_source_read(source, "config.pbtxt", &text));
    const tn_status status = srv_read_pbtxt(text.size ? text.data : "", text.size, tree);
    free(text.data);
    return status;
}

tn_status srv_source_config(const srv_source *source, srv_config *out) {
    *out = (srv_config){0};
    tn_status status = read_tree(source, &out->tree);
    if (status == TN_OK) status = srv_config_read(out->tree, out);
    if (status == TN_OK && out->name && strcmp(out->name, source->name) != 0)
        status = SRV_INVALID("'name' is '%.200s', and must be the model's", out->name);
    if (status == TN_OK) return TN_OK;
    return cli_fail(status, "%s: %s", source->config ? "the config" : "config.pbtxt", cli_error());
}

// `path` may begin with a version's folder.
static void add_version(const char *path, srv_numbers *versions) {
    char digits[24];
    snprintf(digits, sizeof digits, "%.*s", (int)strcspn(path, "/"), path);
    const int64_t number = srv_read_count(digits);
    if (number > 0 && digits[0] != '0' && !srv_has_number(*versions, number))
        srv_add_number(versions, number);
}

static int compare_numbers(const void *first, const void *second) {
    const int64_t a = *(const int64_t *)first, b = *(const int64_t *)second;
    return (a > b) - (a < b);
}

static tn_status find_versions(const srv_source *source, srv_numbers *out) {
    if (source->file) {
        add_version("1", out);
    } else if (source->uploads) {
        const char *path;
        json_t *text;
        json_object_foreach(source->uploads, path, text) add_version(path, out);
    } else {
        cli_list folders;
        CLI_TRY(srv_list_folders(source->folder, &folders));
        for (size_t i = 0; i < folders.count; i++) add_version(folders.items[i], out);
        cli_free_words(&folders);
    }
    return TN_OK;
}

tn_status srv_source_versions(const srv_source *source, const srv_config *config,
                              srv_numbers *out) {
    *out = (srv_numbers){0};
    CLI_TRY(find_versions(source, out));
    if (out->count == 0) return SRV_INVALID("it has no version, such as 1/model.onnx");
    for (size_t i = 0; i < config->versions.count; i++)
        if (!srv_has_number(*out, config->versions.items[i]))
            return SRV_INVALID("it has no version %" PRId64, config->versions.items[i]);
    qsort(out->items, out->count, sizeof *out->items, compare_numbers);
    size_t kept = 0;
    for (size_t i = 0; i < out->count; i++)
        if (out->count - i <= (size_t)config->latest_count ||
            srv_has_number(config->versions, out->items[i]))
            out->items[kept++] = out->items[i];
    out->count = kept;
    return kept > 0 ? TN_OK : SRV_INVALID("its 'version_policy' chooses no version");
}

static char *find_model(const srv_source *source, const srv_config *config, int64_t version) {
    if (config->model_file) return cli_format("%" PRId64 "/%s", version, config->model_file);
    char *plan = cli_format("%" PRId64 "/model.plan", version);
    if (has_file(source, plan)) return plan;
    free(plan);
    return cli_format("%" PRId64 "/model.onnx", version);
}

static void look_at(const char *path, srv_model_file *file) {
    const char *slash = strrchr(path, '/');
    file->folder = slash ? cli_format("%.*s", (int)(slash + 1 - path), path) : cli_format(".");
    file->is_plan |= tn_file_is_plan(path);
}

tn_status srv_source_model(const srv_source *source, const srv_config *config, int64_t version,
                           srv_model_file *out) {
    *out = (srv_model_file){.name = source->file ? cli_format("%s", source->file)
                                                 : find_model(source, config, version)};
    const char *extension = strrchr(out->name, '.');
    out->is_plan = extension && strcmp(extension, ".plan") == 0;
    if (source->file) {
        look_at(source->file, out);
        return cli_read_file(source->file, &out->bytes);
    }
    char *path = cli_format("%s/%s", source->folder, out->name);
    if (!source->uploads) look_at(path, out);
    free(path);
    return srv_source_read(source, out->name, &out->bytes);
}

void srv_model_file_release(srv_model_file *file) {
    free(file->bytes.data);
    free(file->name);
    free(file->folder);
    *file = (srv_model_file){0};
}
