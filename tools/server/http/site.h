// What all of a server's connections share.
#ifndef TENON_SERVER_HTTP_SITE_H
#define TENON_SERVER_HTTP_SITE_H

#include "server/http/tasks.h"
#include "server/models/registry.h"

typedef struct srv_site {
    const srv_options *options;
    srv_registry *registry;
    srv_tasks *workers; // for what would hold up an event loop, such as decoding
    srv_tasks *control; // one thread, which loads and unloads
    const char *token;  // null if none is asked for
    cli_bytes certificate, key;
    bool checks_host;
    int metrics_port; // where nothing else is served; or -1

    atomic_bool is_draining;
    _Atomic int64_t connection_count, exchange_count;
    _Atomic int64_t buffered_bytes;
} srv_site;

#endif
