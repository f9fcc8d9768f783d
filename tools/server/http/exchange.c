#include "server/http/exchange.h"

#include "cli/console.h"

static unsigned http_status(tn_status status) {
    switch (status) {
    case TN_OK: return 200;
    case TN_INVALID_ARGUMENT:
    case TN_LIMIT_EXCEEDED: return 400;
    case TN_UNSUPPORTED: return 501;
    case TN_UNAVAILABLE:
    case TN_OUT_OF_MEMORY:
    case TN_CANCELLED: return 503;
    default: return status <= -400 ? (unsigned)-status : 500;
    }
}

static void count_as_buffered(srv_exchange *exchange, int64_t size) {
    exchange->site->buffered_bytes += size - exchange->buffered_bytes;
    exchange->buffered_bytes = size;
}

// What is refused is never counted, or for a moment it would fail others too.
tn_status srv_charge(srv_exchange *exchange, size_t size) {
    srv_site *site = exchange->site;
    for (int64_t held = site->buffered_bytes;
         (int64_t)size <= site->options->buffer_limit - held;) {
        if (!atomic_compare_exchange_weak(&site->buffered_bytes, &held, held + (int64_t)size))
            continue;
        exchange->buffered_bytes += (int64_t)size;
        return TN_OK;
    }
    return cli_fail(TN_UNAVAILABLE,
                    "the server holds too many bytes of requests and replies (--max-buffered)");
}

tn_status srv_charge_reply(srv_exchange *exchange, size_t size) {
    const size_t counted = (size_t)exchange->buffered_bytes;
    return size > counted ? srv_charge(exchange, size - counted) : TN_OK;
}

static void drop_request(srv_exchange *exchange) {
    if (exchange->work) exchange->release_work(exchange->work);
    if (exchange->version) srv_registry_let_go(exchange->site->registry, exchange->version);
    exchange->work = NULL;
    exchange->version = NULL;
    srv_buffer_release(&exchange->body);
}

void srv_exchange_conclude(srv_exchange *exchange, tn_status status) {
    srv_reply *reply = &exchange->reply;
    if (status == TN_OK) status = srv_buffer_check(&reply->body);
    if (status != TN_OK) {
        srv_buffer_release(&reply->body);
        *reply = (srv_reply){.type = "application/json", .allowed_method = reply->allowed_method};
        srv_append_text(&reply->body, "{\"error\":");
        srv_append_quoted(&reply->body, cli_error());
        srv_append_text(&reply->body, "}");
    }
    reply->status = http_status(status);
    if (reply->status == 500 && exchange->version)
        cli_complain("model '%s': %s", exchange->version->name, cli_error());
    drop_request(exchange);
    count_as_buffered(exchange, (int64_t)reply->body.size);
}

void srv_exchange_release(srv_exchange *exchange) {
    drop_request(exchange);
    count_as_buffered(exchange, 0);
    srv_buffer_release(&exchange->reply.body);
    free(exchange->model_name);
}

bool srv_exchange_run(srv_exchange *exchange, srv_step *step) {
    const tn_status status = step(exchange);
    if (status != SRV_PENDING) srv_exchange_conclude(exchange, status);
    return status != SRV_PENDING;
}

static void come_home(srv_task *task) {
    srv_exchange *exchange = (srv_exchange *)task;
    exchange->resume(exchange);
}

static void take_step(srv_task *task) {
    srv_exchange *exchange = (srv_exchange *)task;
    if (!srv_exchange_run(exchange, exchange->step)) return;
    task->run = come_home;
    srv_post(exchange->home, task);
}

tn_status srv_hand_over(srv_exchange *exchange, srv_tasks *tasks, srv_step *step) {
    exchange->step = step;
    exchange->task.run = take_step;
    srv_post(tasks, &exchange->task);
    return SRV_PENDING;
}

tn_status srv_decode_body(srv_exchange *exchange) {
    if (exchange->coding == SRV_IDENTITY) return TN_OK;
    CLI_TRY(srv_decompress(&exchange->body, exchange->coding,
                           (size_t)exchange->site->options->body_limit));
    count_as_buffered(exchange, 0);
    return srv_charge(exchange, exchange->body.size);
}

tn_status srv_hold_version(srv_exchange *exchange) {
    return srv_registry_hold(exchange->site->registry, exchange->model_name,
                             exchange->version_number, &exchange->version);
}

tn_status srv_reply_json(srv_exchange *exchange, json_t *value) {
    exchange->reply.type = "application/json";
    srv_append_json(&exchange->reply.body, value);
    json_decref(value);
    return TN_OK;
}
