#include "server/protocol/outline.h"

#include <string.h>

#include "cli/files.h"
#include "server/status.h"

enum {
    TENSOR_DEPTH = 3, // within the request, its "inputs" and one of them
    LARGEST_OUTLINE = 1 << 20,
    LARGEST_MEMO = 1 << 10,
    BLOCK = 32,
};

tn_status srv_read_object(const char *text, size_t size, json_t **out) {
    const size_t mark = cli_mark_size(text, size);
    json_error_t error;
    *out = json_loadb(size ? text + mark : "", size - mark, 0, &error);
    if (!*out) return SRV_INVALID("bad JSON: %s", error.text);
    return json_is_object(*out) ? TN_OK : SRV_INVALID("the JSON must be an object");
}

// A quote or a bracket. Setting one bit makes a square bracket a curly one.
static bool is_mark(char letter) {
    return (letter == '"') | ((letter | 0x20) == '{') | ((letter | 0x20) == '}');
}

// The compiler makes vector code of the inner loop.
static const char *find_mark(const char *at, const char *end) {
    for (; end - at >= BLOCK && !is_mark(*at); at += BLOCK) {
        unsigned char marks = 0;
        for (int i = 0; i < BLOCK; i++) marks |= is_mark(at[i]);
        if (marks) break;
    }
    while (at < end && !is_mark(*at)) at++;
    return at;
}

// From a string's opening quote to just past its closing one.
static const char *skip_string(const char *at, const char *end) {
    for (at++; at < end; at++) {
        if (*at == '"') return at + 1;
        at += *at == '\\' && end - at > 1;
    }
    return end;
}

// An array that never ends takes the rest of the text with it, so Jansson finds that cut short.
static void cut_arrays(const char *text, const char *end, srv_buffer *outline) {
    static const char shape[] = "\"shape\"";
    const char *kept = text; // the start of what is yet to be copied; null within a cut
    bool follows_shape = false;
    ptrdiff_t depth = 0;
    for (const char *at = text; (at = find_mark(at, end)) < end;) {
        const char *mark = at;
        at = *mark == '"' ? skip_string(mark, end) : mark + 1;
        if (*mark == '[' && depth == TENSOR_DEPTH && kept && !follows_shape) {
            srv_append(outline, kept, (size_t)(at - kept));
            srv_append_integer(outline, mark - text);
            kept = NULL;
        }
        if (*mark != '"') depth += *mark == '[' || *mark == '{' ? 1 : -1;
        if (!kept && depth == TENSOR_DEPTH) kept = mark;
        follows_shape = at - mark == sizeof shape - 1 && memcmp(mark, shape, sizeof shape - 1) == 0;
    }
    if (kept) srv_append(outline, kept, (size_t)(end - kept));
}

void srv_outline_memo_release(srv_outline_memo *memo) {
    srv_buffer_release(&memo->text);
    json_decref(memo->tree);
    memo->tree = NULL;
}

// It may take the outline's memory for the memo.
static tn_status parse(srv_buffer *outline, srv_outline_memo *memo, json_t **out) {
    if (memo->tree && memo->text.size == outline->size &&
        memcmp(memo->text.data, outline->data, outline->size) == 0) {
        *out = json_incref(memo->tree);
        return TN_OK;
    }
    CLI_TRY(srv_read_object(outline->data, outline->size, out));
    if (outline->size > LARGEST_MEMO) return TN_OK;
    srv_outline_memo_release(memo);
    *memo = (srv_outline_memo){*outline, json_incref(*out)};
    *outline = (srv_buffer){0};
    return TN_OK;
}

tn_status srv_read_outline(const char *text, size_t size, srv_outline_memo *memo, json_t **out) {
    *out = NULL;
    srv_buffer outline = {0};
    if (size > 0) cut_arrays(text, text + size, &outline);
    tn_status status = srv_buffer_check(&outline);
    if (outline.size > LARGEST_OUTLINE)
        status = cli_fail(TN_LIMIT_EXCEEDED, "the JSON is over %d bytes without its tensors' data",
                          LARGEST_OUTLINE);
    if (status == TN_OK) status = parse(&outline, memo, out);
    srv_buffer_release(&outline);
    return status;
}
