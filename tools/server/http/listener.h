// A socket that listens.
#ifndef TENON_SERVER_HTTP_LISTENER_H
#define TENON_SERVER_HTTP_LISTENER_H

#include "cli/error.h"

typedef struct srv_listener {
    int socket; // it does not block; -1 if closed
    int port;
    bool is_loopback;
    char authority[80]; // such as "[::1]:8000"
} srv_listener;

// Port 0 is any that is free. Close `out` in either case.
tn_status srv_listen(const char *address, int64_t port, srv_listener *out);
void srv_listener_close(srv_listener *listener);

#endif
