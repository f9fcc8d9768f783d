#include "server/http/message.h"

#include <inttypes.h>
#include <string.h>

#include "server/http/access.h"
#include "server/protocol/number.h"
#include "server/protocol/request.h"
#include "server/routes/routes.h"

static const char *header(const srv_head *head, const char *name) {
    return MHD_lookup_connection_value(head->handle, MHD_HEADER_KIND, name);
}

// Of a repeated header libmicrohttpd gives any one value, and a proxy may have gone by another.
static bool is_disputed(const srv_head *head, const char *name, const char *value) {
    static const char *const single[] = {MHD_HTTP_HEADER_CONTENT_LENGTH,
                                         MHD_HTTP_HEADER_TRANSFER_ENCODING,
                                         MHD_HTTP_HEADER_CONTENT_ENCODING,
                                         SRV_JSON_LENGTH,
                                         MHD_HTTP_HEADER_HOST,
                                         MHD_HTTP_HEADER_ORIGIN,
                                         MHD_HTTP_HEADER_AUTHORIZATION};
    for (size_t i = 0; i < CLI_COUNT(single); i++)
        if (strcasecmp(name, single[i]) == 0) return strcmp(value, header(head, name)) != 0;
    return false;
}

typedef struct review {
    const srv_head *head;
    tn_status status;
} review;

// Before version 1.0 libmicrohttpd lets these faults pass.
static enum MHD_Result review_header(void *user, enum MHD_ValueKind kind, const char *name,
                                     const char *value) {
    (void)kind;
    review *self = user;
    if (strpbrk(name, " \t"))
        self->status = SRV_INVALID("the header name '%.64s' holds a space", name);
    else if (is_disputed(self->head, name, value))
        self->status = SRV_INVALID("the header '%s' has two values", name);
    return self->status == TN_OK ? MHD_YES : MHD_NO;
}

tn_status srv_check_framing(const srv_head *head) {
    const size_t size =
        MHD_get_connection_info(head->handle, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size;
    if (size > SRV_LARGEST_HEAD)
        return cli_fail(SRV_HEAD_TOO_LARGE, "the path and the headers are over %d bytes",
                        SRV_LARGEST_HEAD);
    review headers = {head, TN_OK};
    MHD_get_connection_values(head->handle, MHD_HEADER_KIND, review_header, &headers);
    CLI_TRY(headers.status);
    const char *framing = header(head, MHD_HTTP_HEADER_TRANSFER_ENCODING);
    if (framing && header(head, MHD_HTTP_HEADER_CONTENT_LENGTH))
        return SRV_INVALID("a request cannot have both Content-Length and Transfer-Encoding");
    if (!framing || strcasecmp(framing, "chunked") == 0) return TN_OK;
    return cli_fail(TN_UNSUPPORTED, "that Transfer-Encoding is not supported; use chunked");
}

int64_t srv_body_size(const srv_head *head) {
    const char *text = header(head, MHD_HTTP_HEADER_CONTENT_LENGTH);
    const int64_t size = text ? srv_read_count(text) : 0;
    return size < 0 ? INT64_MAX : size;
}

bool srv_awaits_leave(const srv_head *head) {
    return header(head, MHD_HTTP_HEADER_EXPECT) != NULL;
}

static tn_status check_size(const srv_exchange *exchange, int64_t size) {
    const int64_t limit = exchange->site->options->body_limit;
    if (size <= limit) return TN_OK;
    return cli_fail(TN_LIMIT_EXCEEDED, "the body is over %" PRId64 " bytes (--http-max-input-size)",
                    limit);
}

static tn_status check_client(const srv_head *head, const srv_site *site, srv_audience audience) {
    if (head->standing == SRV_METRICS_ONLY && audience != SRV_SCRAPERS)
        return cli_fail(SRV_NOT_FOUND, "this port serves only /metrics");
    if (audience == SRV_ANYONE) return TN_OK;
    if (head->standing == SRV_SURPLUS)
        return cli_fail(TN_UNAVAILABLE, "the server has too many connections (--max-connections)");
    const char *host = header(head, MHD_HTTP_HEADER_HOST);
    if (site->checks_host) CLI_TRY(srv_check_host(site->options, host));
    CLI_TRY(srv_check_origin(header(head, MHD_HTTP_HEADER_ORIGIN), host,
                             header(head, "Sec-Fetch-Site")));
    return srv_check_token(site->token, header(head, MHD_HTTP_HEADER_AUTHORIZATION));
}

tn_status srv_read_head(const srv_head *head, srv_exchange *exchange, srv_step **step) {
    const srv_route *route;
    CLI_TRY(srv_find_route(head->method, head->path, exchange, &route));
    CLI_TRY(check_client(head, exchange->site, route->audience));
    const int64_t size = srv_body_size(head);
    CLI_TRY(check_size(exchange, size));
    // Or a client with no token could use up --max-buffered.
    if (route->audience == SRV_ANYONE &&
        (size > 0 || header(head, MHD_HTTP_HEADER_TRANSFER_ENCODING)))
        return SRV_INVALID("this path takes no body");
    CLI_TRY(srv_read_coding(header(head, MHD_HTTP_HEADER_CONTENT_ENCODING), &exchange->coding));
    exchange->json_length = header(head, SRV_JSON_LENGTH);
    exchange->accepted_codings = header(head, MHD_HTTP_HEADER_ACCEPT_ENCODING);
    exchange->image_name = MHD_lookup_connection_value(head->handle, MHD_GET_ARGUMENT_KIND, "name");
    if (size > 0) srv_buffer_reserve(&exchange->body, (size_t)size);
    *step = route->step;
    return srv_buffer_check(&exchange->body);
}

tn_status srv_add_to_body(srv_exchange *exchange, const char *bytes, size_t size) {
    CLI_TRY(check_size(exchange, (int64_t)(exchange->body.size + size)));
    CLI_TRY(srv_charge(exchange, size));
    srv_append(&exchange->body, bytes, size);
    return srv_buffer_check(&exchange->body);
}

static bool add_headers(struct MHD_Response *response, const srv_reply *reply, bool is_last) {
    char json_length[24] = "";
    if (reply->json_length) snprintf(json_length, sizeof json_length, "%zu", reply->json_length);
    const bool is_page = reply->type && strncmp(reply->type, "text/html", strlen("text/html")) == 0;
    const char *const headers[][2] = {
        {MHD_HTTP_HEADER_CONTENT_TYPE, reply->type},
        {MHD_HTTP_HEADER_CONTENT_ENCODING, reply->coding ? srv_coding_name(reply->coding) : NULL},
        {SRV_JSON_LENGTH, reply->json_length ? json_length : NULL},
        {MHD_HTTP_HEADER_ALLOW, reply->allowed_method},
        {MHD_HTTP_HEADER_WWW_AUTHENTICATE, reply->status == 401 ? "Bearer" : NULL},
        {MHD_HTTP_HEADER_CONNECTION, is_last ? "close" : NULL},
        {"Content-Security-Policy",
         is_page ? "default-src 'self'; img-src blob: data:; frame-ancestors 'none'" : NULL},
    };
    for (size_t i = 0; i < CLI_COUNT(headers); i++)
        if (headers[i][1] &&
            MHD_add_response_header(response, headers[i][0], headers[i][1]) == MHD_NO)
            return false;
    return true;
}

enum MHD_Result srv_queue_reply(struct MHD_Connection *handle, const srv_reply *reply,
                                bool is_last) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(reply->body.size, reply->body.data, MHD_RESPMEM_PERSISTENT);
    if (!response) return MHD_NO;
    const enum MHD_Result result = add_headers(response, reply, is_last)
                                       ? MHD_queue_response(handle, reply->status, response)
                                       : MHD_NO;
    MHD_destroy_response(response);
    return result;
}
