// A request's JSON, parsed but for its tensors' elements. Jansson would take twenty times as long
// over those, and as much more memory, and has no UINT64 or NaN.
#ifndef TENON_SERVER_PROTOCOL_OUTLINE_H
#define TENON_SERVER_PROTOCOL_OUTLINE_H

#include "server/buffer.h"

// Reads a body that must be a JSON object. Release `*out` in either case.
tn_status srv_read_object(const char *text, size_t size, json_t **out);

// The last short outline that a client sent, which its next is likely to repeat. All zero is none.
typedef struct srv_outline_memo {
    srv_buffer text;
    json_t *tree;
} srv_outline_memo;

void srv_outline_memo_release(srv_outline_memo *memo);

// Reads an object as above, but each array within a tensor's object, other than its "shape", stays
// unread: in its place is an array of one number, the offset of its text.
tn_status srv_read_outline(const char *text, size_t size, srv_outline_memo *memo, json_t **out);

#endif
