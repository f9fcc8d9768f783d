// Between HTTP's headers and an exchange.
#ifndef TENON_SERVER_HTTP_MESSAGE_H
#define TENON_SERVER_HTTP_MESSAGE_H

#include <microhttpd.h>

#include "server/http/exchange.h"

enum { SRV_LARGEST_HEAD = 16 << 10 };

// What a connection may ask for.
typedef enum srv_standing {
    SRV_ORDINARY,
    SRV_METRICS_ONLY,
    SRV_SURPLUS, // over the limit of connections: it may only ask about health
} srv_standing;

typedef struct srv_head {
    struct MHD_Connection *handle;
    const char *path, *method;
    srv_standing standing;
} srv_head;

// Fails unless the head is sound, and it is clear where the body ends. Read no more if it does.
tn_status srv_check_framing(const srv_head *head);

// Decides whether to take the request, and finds its route's step.
tn_status srv_read_head(const srv_head *head, srv_exchange *exchange, srv_step **step);

// 0 if the body comes in chunks, and INT64_MAX if it is larger than that.
int64_t srv_body_size(const srv_head *head);

// Whether the client waits for "100 Continue" before it sends the body.
bool srv_awaits_leave(const srv_head *head);

tn_status srv_add_to_body(srv_exchange *exchange, const char *bytes, size_t size);

// The reply must live until the request ends. With `is_last` the connection closes after it.
enum MHD_Result srv_queue_reply(struct MHD_Connection *handle, const srv_reply *reply,
                                bool is_last);

#endif
