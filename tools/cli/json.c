#include "json.h"

#include <math.h>
#include <string.h>

#include "files.h"
#include "memory.h"

// Nine digits give back any float exactly.
static const size_t style = JSON_REAL_PRECISION(9);

// The length of the UTF-8 character at `text`, or 0 if there is none.
static size_t character_length(const char *text) {
    for (size_t length = 1; length <= strnlen(text, 4); length++) {
        json_t *valid = json_stringn(text, length);
        json_decref(valid);
        if (valid) return length;
    }
    return 0;
}

json_t *cli_json_text(const char *text) {
    if (!text) return json_null();
    json_t *string = json_string(text);
    if (string) return string;
    static const char replacement[] = "\xEF\xBF\xBD";
    char *mended = cli_allocate(strlen(text), sizeof replacement), *end = mended;
    while (*text) {
        const size_t length = character_length(text);
        const size_t written = length ? length : strlen(replacement);
        memcpy(end, length ? text : replacement, written);
        end += written;
        text += length ? length : 1;
    }
    string = json_string(mended);
    free(mended);
    return string;
}

json_t *cli_json_number(double number) {
    return isfinite(number) ? json_real(number) : json_null();
}

json_t *cli_json_shape(const tn_shape *shape) {
    if (shape->rank < 0) return json_null();
    json_t *dims = json_array();
    for (int32_t i = 0; i < shape->rank; i++)
        json_array_append_new(dims, json_integer(shape->dims[i]));
    return dims;
}

void cli_json_write(FILE *stream, json_t *value) {
    json_dumpf(value, stream, style);
    fputc('\n', stream);
    json_decref(value);
}

tn_status cli_json_save(const char *path, json_t *value) {
    cli_output output;
    const tn_status status = cli_output_begin(&output, path);
    if (status == TN_OK) cli_json_write(output.stream, json_incref(value));
    json_decref(value);
    return cli_output_end(&output, status);
}

tn_status cli_json_load(const char *path, size_t flags, json_t **out) {
    cli_bytes file;
    CLI_TRY(cli_read_file(path, &file));
    const size_t mark = cli_mark_size(file.data, file.size);
    json_error_t error;
    *out = json_loadb(file.data + mark, file.size - mark, flags, &error);
    free(file.data);
    if (*out) return TN_OK;
    return cli_fail(TN_INVALID_ARGUMENT, "'%s' is not JSON: %s on line %d", path, error.text,
                    error.line);
}
