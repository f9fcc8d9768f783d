// What `tenon` has in place of the server, which is a program of its own, so that no other command
// pays for loading libmicrohttpd and GnuTLS.
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "cli/memory.h"
#include "server/server.h"

tn_status srv_serve(const srv_options *options) {
    (void)options; // it reads them again
    char *self = realpath("/proc/self/exe", NULL);
    if (!self) return cli_fail(TN_UNAVAILABLE, "cannot find this program: %s", strerror(errno));
    char *path = cli_format("%.*s/tenon-serve", (int)(strrchr(self, '/') - self), self);
    cli_arguments[1] = path;
    execv(path, cli_arguments + 1);
    const tn_status status = cli_fail(TN_UNAVAILABLE, "cannot run '%s': %s", path, strerror(errno));
    free(path);
    free(self);
    return status;
}
