#include "server/config/fields.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>

#include "cli/command.h"
#include "cli/memory.h"
#include "server/status.h"

void srv_add_number(srv_numbers *numbers, int64_t number) {
    numbers->items = cli_grow(numbers->items, numbers->count, sizeof *numbers->items);
    numbers->items[numbers->count++] = number;
}

bool srv_has_number(srv_numbers numbers, int64_t number) {
    for (size_t i = 0; i < numbers.count; i++)
        if (numbers.items[i] == number) return true;
    return false;
}

void srv_reject(const srv_message *message, const char *name, const char *format, ...) {
    if (message->reading->status != TN_OK) return;
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    message->reading->status = SRV_INVALID("'%s%s' %s", message->path, name, text);
}

void srv_ignore(const srv_message *message, const char *name) {
    char *path = cli_format("%s%s", message->path, name);
    json_object_set_new(message->reading->ignored, path, json_true());
    free(path);
}

// JSON from a protobuf library spells out the fields that were never set.
static bool is_unset(json_t *value) {
    switch (json_typeof(value)) {
    case JSON_OBJECT: return json_object_size(value) == 0;
    case JSON_ARRAY: return json_array_size(value) == 0;
    case JSON_STRING: return json_string_length(value) == 0;
    default: return !json_is_true(value) && json_number_value(value) == 0;
    }
}

void srv_ignore_others(const srv_message *message, const char *names) {
    const char *name;
    json_t *value;
    json_object_foreach(message->fields, name, value) {
        if (cli_find_choice(names, name) < 0 && !is_unset(value)) srv_ignore(message, name);
    }
}

static json_t *field(const srv_message *message, const char *name) {
    json_t *value = json_object_get(message->fields, name);
    return json_is_null(value) ? NULL : value;
}

size_t srv_count_of(const srv_message *message, const char *name) {
    const json_t *value = field(message, name);
    return json_is_array(value) ? json_array_size(value) : value != NULL;
}

static json_t *value_at(const srv_message *message, const char *name, size_t index) {
    json_t *value = field(message, name);
    return json_is_array(value) ? json_array_get(value, index) : value;
}

static json_t *only_value(const srv_message *message, const char *name) {
    if (srv_count_of(message, name) > 1) srv_reject(message, name, "takes one value");
    return value_at(message, name, 0);
}

static srv_message as_message(const srv_message *message, const char *name, json_t *value) {
    if (value && !json_is_object(value)) srv_reject(message, name, "takes fields within { }");
    srv_message inner = {message->reading, json_is_object(value) ? value : NULL, ""};
    snprintf(inner.path, sizeof inner.path, "%.40s%.22s.", message->path, name);
    return inner;
}

srv_message srv_message_at(const srv_message *message, const char *name, size_t index) {
    return as_message(message, name, value_at(message, name, index));
}

srv_message srv_message_of(const srv_message *message, const char *name) {
    return as_message(message, name, only_value(message, name));
}

// Protobuf's JSON puts 64-bit integers in strings.
static int64_t as_number(const srv_message *message, const char *name, const json_t *value,
                         int64_t least, int64_t most) {
    const char *text = json_string_value(value);
    char *end = NULL;
    errno = 0;
    const int64_t number = text ? strtoll(text, &end, 10) : json_integer_value(value);
    const bool is_whole = text ? end > text && !*end && !errno : json_is_integer(value);
    if (is_whole && number >= least && number <= most) return number;
    srv_reject(message, name, "takes a whole number from %" PRId64 " to %" PRId64, least, most);
    return least;
}

srv_numbers srv_numbers_of(const srv_message *message, const char *name, int64_t least,
                           int64_t most) {
    srv_numbers numbers = {0};
    for (size_t i = 0; i < srv_count_of(message, name); i++)
        srv_add_number(&numbers, as_number(message, name, value_at(message, name, i), least, most));
    return numbers;
}

int64_t srv_number_of(const srv_message *message, const char *name, int64_t most, int64_t usual) {
    const json_t *value = only_value(message, name);
    return value ? as_number(message, name, value, 0, most) : usual;
}

bool srv_flag_of(const srv_message *message, const char *name) {
    const json_t *value = only_value(message, name);
    if (value && !json_is_boolean(value)) srv_reject(message, name, "takes true or false");
    return json_is_true(value);
}

const char *srv_text_of(const srv_message *message, const char *name) {
    const json_t *value = only_value(message, name);
    if (value && !json_is_string(value)) srv_reject(message, name, "takes a string");
    return json_string_length(value) > 0 ? json_string_value(value) : NULL;
}

int32_t srv_choice_of(const srv_message *message, const char *name, const char *names) {
    const char *text = srv_text_of(message, name);
    const int32_t position = text ? cli_find_choice(names, text) : 0;
    if (position < 0) srv_reject(message, name, "takes %s, not '%.64s'", names, text);
    return position < 0 ? 0 : position;
}
