// A connection, as libmicrohttpd's callbacks drive it: it makes an exchange of each request, and
// holds its client to time limits. All of it runs on the thread of the connection's loop.
#ifndef TENON_SERVER_HTTP_CONNECTION_H
#define TENON_SERVER_HTTP_CONNECTION_H

#include <microhttpd.h>

#include "server/http/site.h"

typedef struct srv_connection srv_connection;

// One loop's connections.
typedef struct srv_connections {
    srv_site *site;
    srv_tasks *tasks;
    int events; // an epoll set; each connection adds an event, which points to it, for its end
    srv_connection *first;
    size_t exchange_count;
} srv_connections;

// Makes a daemon that has no thread and listens to nothing.
tn_status srv_start_daemon(srv_connections *connections, struct MHD_Daemon **out);

// Its client has closed its side.
void srv_connection_abandon(srv_connection *connection);

// Ends those whose clients have run out of time.
void srv_end_slow_connections(srv_connections *connections);

#endif
