// A request and its reply. An exchange goes by *steps*, each on whichever thread suits it, and
// belongs to one thread at a time.
#ifndef TENON_SERVER_HTTP_EXCHANGE_H
#define TENON_SERVER_HTTP_EXCHANGE_H

#include "server/http/site.h"
#include "server/protocol/compression.h"
#include "server/protocol/outline.h"
#include "server/status.h"

typedef struct srv_exchange srv_exchange;

// Fills in the reply, fails, or returns SRV_PENDING after handing the exchange to another thread.
typedef tn_status srv_step(srv_exchange *exchange);

typedef struct srv_reply {
    unsigned status;
    const char *type; // null if it has no body
    srv_buffer body;
    srv_coding coding;
    size_t json_length;         // above 0 if binary tensors follow the JSON
    const char *allowed_method; // after the wrong one
} srv_reply;

struct srv_exchange {
    srv_task task;
    srv_step *step;
    srv_site *site;
    srv_tasks *home;                        // its event loop's
    void (*resume)(srv_exchange *exchange); // called there, once a pending exchange has its reply
    const atomic_bool *is_abandoned;
    srv_outline_memo *memo; // its connection's

    char *model_name;       // from the path, or null
    int64_t version_number; // 0 if the path has none
    srv_coding coding;
    const char *json_length, *accepted_codings, *image_name; // null where the request has none
    srv_buffer body;
    int64_t buffered_bytes; // its part of the site's

    // These are given up as soon as the reply is made, so that a slow reader holds no model.
    srv_version *version;
    void *work; // the route's own
    void (*release_work)(void *work);

    srv_reply reply;
};

// Runs a step on this thread. Returns whether the reply is ready; if not, `resume` will be called.
bool srv_exchange_run(srv_exchange *exchange, srv_step *step);

// Makes the reply from a failure, or keeps it after a success.
void srv_exchange_conclude(srv_exchange *exchange, tn_status status);

void srv_exchange_release(srv_exchange *exchange);

// Has one of those threads run the step. Returns SRV_PENDING.
tn_status srv_hand_over(srv_exchange *exchange, srv_tasks *tasks, srv_step *step);

// Counts memory towards --max-buffered. Fails with TN_UNAVAILABLE if that is used up.
tn_status srv_charge(srv_exchange *exchange, size_t size);

// The same for what takes the request's place, which counts only as far as it is larger.
tn_status srv_charge_reply(srv_exchange *exchange, size_t size);

// Undoes the body's Content-Encoding.
tn_status srv_decode_body(srv_exchange *exchange);

// Sets `version` to the one that the path names.
tn_status srv_hold_version(srv_exchange *exchange);

// Takes over `value`.
tn_status srv_reply_json(srv_exchange *exchange, json_t *value);

#endif
