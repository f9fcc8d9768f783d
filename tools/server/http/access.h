// Who may make a request.
#ifndef TENON_SERVER_HTTP_ACCESS_H
#define TENON_SERVER_HTTP_ACCESS_H

#include "server/server.h"

// Reads the one word of a file. Free `*token` in either case.
tn_status srv_read_token(const char *path, char **token);

// Each of these takes headers that may be null.
tn_status srv_check_token(const char *token, const char *authorization);

// A site can point its own name at this machine, and a browser then takes the server for the
// site's.
tn_status srv_check_host(const srv_options *options, const char *host);

// A browser lets any site's page post to any server, loopback included, but says that it does.
tn_status srv_check_origin(const char *origin, const char *host, const char *fetch_site);

#endif
