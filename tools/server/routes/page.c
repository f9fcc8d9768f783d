// The files of page/, which the build embeds.
#include "server/routes/routes.h"

extern const char srv_page_html[], srv_page_js[], srv_page_css[];

static tn_status send_text(srv_exchange *exchange, const char *type, const char *text) {
    exchange->reply.type = type;
    srv_append_text(&exchange->reply.body, text);
    return TN_OK;
}

tn_status srv_route_page(srv_exchange *exchange) {
    return send_text(exchange, "text/html; charset=utf-8", srv_page_html);
}

tn_status srv_route_page_script(srv_exchange *exchange) {
    return send_text(exchange, "text/javascript; charset=utf-8", srv_page_js);
}

tn_status srv_route_page_style(srv_exchange *exchange) {
    return send_text(exchange, "text/css; charset=utf-8", srv_page_css);
}
