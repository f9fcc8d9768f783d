// The server's paths, and the first step of each.
#ifndef TENON_SERVER_ROUTES_ROUTES_H
#define TENON_SERVER_ROUTES_ROUTES_H

#include "server/http/exchange.h"

typedef enum srv_audience {
    SRV_CLIENTS,
    SRV_SCRAPERS, // clients, on the metrics port too
    SRV_ANYONE,   // it needs no token, and tells nothing of the models
} srv_audience;

typedef struct srv_route {
    const char *method;
    // NAME is a model's name, and MODEL one that may be followed by /versions/NUMBER.
    const char *pattern;
    srv_step *step;
    srv_audience audience;
} srv_route;

// Puts the model that the path names in the exchange.
tn_status srv_find_route(const char *method, const char *path, srv_exchange *exchange,
                         const srv_route **out);

// Undoes percent-encoding in the first `length` characters. Null if that gives a zero byte. Free
// it.
char *srv_unescape(const char *text, size_t length);

srv_step srv_route_live, srv_route_ready, srv_route_model_ready;      // health.c
srv_step srv_route_server, srv_route_model, srv_route_config;         // metadata.c
srv_step srv_route_statistics, srv_route_metrics;                     // statistics.c
srv_step srv_route_infer;                                             // infer.c
srv_step srv_route_vision, srv_route_overlay;                         // vision.c
srv_step srv_route_index, srv_route_load, srv_route_unload;           // repository.c
srv_step srv_route_page, srv_route_page_script, srv_route_page_style; // page.c

#endif
