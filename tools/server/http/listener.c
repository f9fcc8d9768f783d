#include "server/http/listener.h"

#include <errno.h>
#include <inttypes.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "server/status.h"

static bool open_socket(const struct addrinfo *address, int *out) {
    *out = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    return *out >= 0 && setsockopt(*out, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
           bind(*out, address->ai_addr, address->ai_addrlen) == 0 && listen(*out, SOMAXCONN) == 0;
}

static void describe(srv_listener *listener) {
    struct sockaddr_in6 address = {0}; // large enough for IPv4's, whose port is at the same place
    socklen_t size = sizeof address;
    char host[64] = "";
    getsockname(listener->socket, (struct sockaddr *)&address, &size);
    getnameinfo((struct sockaddr *)&address, size, host, sizeof host, NULL, 0, NI_NUMERICHOST);
    listener->port = ntohs(address.sin6_port);
    listener->is_loopback = strncmp(host, "127.", 4) == 0 || strcmp(host, "::1") == 0;
    snprintf(listener->authority, sizeof listener->authority,
             address.sin6_family == AF_INET6 ? "[%s]:%d" : "%s:%d", host, listener->port);
}

tn_status srv_listen(const char *address, int64_t port, srv_listener *out) {
    *out = (srv_listener){.socket = -1};
    char service[24];
    snprintf(service, sizeof service, "%" PRId64, port);
    const struct addrinfo wanted = {.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    struct addrinfo *found;
    const int error = getaddrinfo(address, service, &wanted, &found);
    if (error) return SRV_INVALID("--http-address '%s': %s", address, gai_strerror(error));
    const tn_status status = open_socket(found, &out->socket)
                                 ? TN_OK
                                 : cli_fail(TN_UNAVAILABLE, "cannot listen on %s, port %s: %s",
                                            address, service, strerror(errno));
    freeaddrinfo(found);
    if (status == TN_OK) describe(out);
    return status;
}

void srv_listener_close(srv_listener *listener) {
    if (listener->socket >= 0) close(listener->socket);
    listener->socket = -1;
}
