#include "server/config/pbtxt.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <string.h>

#include "cli/command.h"
#include "cli/files.h"
#include "server/buffer.h"
#include "server/status.h"

enum { DEEPEST = 32, END = -1 };

typedef struct parser {
    const char *at, *end;
    int line, depth;
} parser;

typedef struct word {
    char text[128];
} word;

static int peek(const parser *self) {
    return self->at < self->end ? (unsigned char)*self->at : END;
}

// The next character that is neither space nor comment.
static int peek_token(parser *self) {
    for (bool in_comment = false; peek(self) != END; self->at++) {
        const int next = peek(self);
        in_comment = next != '\n' && next != '\r' && (in_comment || next == '#');
        if (!in_comment && !isspace(next)) break;
        self->line += next == '\n';
    }
    return peek(self);
}

static bool accept(parser *self, char token) {
    if (peek_token(self) != token) return false;
    self->at++;
    return true;
}

static tn_status fail_expecting(parser *self, const char *what) {
    const int found = peek_token(self);
    if (found == END) return SRV_INVALID("expected %s, but the file ends", what);
    return isprint(found) ? SRV_INVALID("expected %s, not '%c'", what, found)
                          : SRV_INVALID("expected %s, not the byte %d", what, found);
}

static bool is_in_word(int character) {
    return character > 0 && (isalnum(character) || strchr("_.+-", character));
}

static tn_status read_word(parser *self, const char *what, word *out) {
    if (!is_in_word(peek_token(self))) return fail_expecting(self, what);
    *out = (word){""};
    for (size_t length = 0; is_in_word(peek(self)); length++) {
        if (length == sizeof out->text - 1) return SRV_INVALID("%s is too long", what);
        out->text[length] = *self->at++;
    }
    return TN_OK;
}

// -1 if there is no digit.
static int read_digits(parser *self, int base, int most) {
    static const char digits[] = "0123456789abcdef";
    int value = -1;
    for (const char *digit; most-- > 0; self->at++) {
        if (!(digit = memchr(digits, tolower(peek(self)), (size_t)base))) break;
        value = (value < 0 ? 0 : value * base) + (int)(digit - digits);
    }
    return value;
}

static tn_status read_escape(parser *self, char *out) {
    static const char letters[] = "abfnrtv?\\'\"", meanings[] = "\a\b\f\n\r\t\v?\\'\"";
    const char *letter = memchr(letters, peek(self), sizeof letters - 1);
    const bool is_hexadecimal = peek(self) == 'x';
    self->at += letter || is_hexadecimal;
    const int value = letter           ? meanings[letter - letters]
                      : is_hexadecimal ? read_digits(self, 16, 2)
                                       : read_digits(self, 8, 3);
    *out = (char)value;
    return value > 0 && value < 256 ? TN_OK : SRV_INVALID("a string has a bad escape");
}

// Strings that stand side by side are one.
static tn_status read_pieces(parser *self, srv_buffer *text) {
    for (int quote; (quote = peek_token(self)) == '"' || quote == '\''; self->at++) {
        for (self->at++; peek(self) != quote;) {
            if (peek(self) <= 0 || peek(self) == '\n') return SRV_INVALID("a string is not closed");
            char next = *self->at++;
            if (next == '\\') CLI_TRY(read_escape(self, &next));
            srv_append(text, &next, 1);
        }
    }
    srv_append(text, "", 1);
    return srv_buffer_check(text);
}

static tn_status read_string(parser *self, json_t **out) {
    srv_buffer text = {0};
    tn_status status = read_pieces(self, &text);
    if (status == TN_OK && !(*out = json_string(text.data)))
        status = SRV_INVALID("a string is not UTF-8");
    srv_buffer_release(&text);
    return status;
}

// Null if it is not one.
static json_t *number_of(const char *text) {
    char *end;
    errno = 0;
    const long long integer = strtoll(text, &end, 0);
    if (!*end && !errno) return json_integer(integer);
    const double real = strtod(text, &end);
    const bool is_whole_word = end > text && !end[tolower(*end) == 'f'];
    return is_whole_word && isfinite(real) ? json_real(real) : NULL;
}

static tn_status read_scalar(parser *self, json_t **out) {
    word value;
    CLI_TRY(read_word(self, "a value", &value));
    const int32_t truth = cli_find_choice("false|False|true|True", value.text);
    if (truth >= 0) *out = json_boolean(truth >= 2);
    else if (isalpha(value.text[0]) || value.text[0] == '_') *out = json_string(value.text);
    else *out = number_of(value.text);
    return *out ? TN_OK : SRV_INVALID("'%s' is not a number", value.text);
}

static tn_status read_field(parser *self, json_t *message);

// The caller releases `*out` in either case.
static tn_status read_value(parser *self, json_t **out) {
    const int first = peek_token(self);
    if (first == '"' || first == '\'') return read_string(self, out);
    if (!accept(self, '{') && !accept(self, '<')) return read_scalar(self, out);
    if (++self->depth > DEEPEST) return SRV_INVALID("messages are nested over %d deep", DEEPEST);
    *out = json_object();
    while (!accept(self, first == '{' ? '}' : '>')) CLI_TRY(read_field(self, *out));
    self->depth--;
    return TN_OK;
}

// Makes the field an array, if it is not one.
static json_t *as_array(json_t *message, const char *name) {
    json_t *held = json_object_get(message, name);
    if (json_is_array(held)) return held;
    json_t *array = json_array();
    json_array_append(array, held);
    json_object_set_new(message, name, array);
    return array;
}

static tn_status add_value(parser *self, json_t *message, const char *name) {
    json_t *value = NULL;
    const tn_status status = read_value(self, &value);
    if (json_object_get(message, name)) json_array_append_new(as_array(message, name), value);
    else json_object_set_new(message, name, value);
    return status;
}

static tn_status add_list(parser *self, json_t *message, const char *name) {
    as_array(message, name);
    while (!accept(self, ']')) {
        CLI_TRY(add_value(self, message, name));
        if (!accept(self, ',') && peek(self) != ']') return fail_expecting(self, "',' or ']'");
    }
    return TN_OK;
}

static tn_status read_field(parser *self, json_t *message) {
    word name;
    CLI_TRY(read_word(self, self->depth ? "a field's name or '}'" : "a field's name", &name));
    if (!accept(self, ':') && peek(self) != '{' && peek(self) != '<' && peek(self) != '[')
        return fail_expecting(self, "':' or '{'");
    CLI_TRY((accept(self, '[') ? add_list : add_value)(self, message, name.text));
    if (!accept(self, ',')) accept(self, ';');
    return TN_OK;
}

tn_status srv_read_pbtxt(const char *text, size_t size, json_t **out) {
    parser self = {.at = text + cli_mark_size(text, size), .end = text + size, .line = 1};
    *out = json_object();
    tn_status status = TN_OK;
    while (status == TN_OK && peek_token(&self) != END) status = read_field(&self, *out);
    if (status == TN_OK) return TN_OK;
    json_decref(*out);
    *out = NULL;
    return cli_fail(status, "line %d: %s", self.line, cli_error());
}
