#include "server/http/access.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "cli/files.h"
#include "cli/memory.h"
#include "server/status.h"

static const char SPACES[] = " \t\r\n";

tn_status srv_read_token(const char *path, char **token) {
    cli_bytes file;
    CLI_TRY(cli_read_file(path, &file));
    const char *start = file.data + (strncmp(file.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    const char *end = start += strspn(start, SPACES);
    while (isgraph((unsigned char)*end)) end++;
    const bool is_one_word = end > start && end + strspn(end, SPACES) == file.data + file.size;
    *token = cli_format("%.*s", (int)(end - start), start);
    free(file.data);
    return is_one_word ? TN_OK : SRV_INVALID("'%s' must hold one token, in ASCII", path);
}

// Its time does not tell how much of a guess was right.
static bool is_secret(const char *guess, const char *secret) {
    const size_t length = strlen(guess), secret_length = strlen(secret);
    volatile size_t difference = length ^ secret_length;
    for (size_t i = 0; i < length; i++)
        difference |= (unsigned char)(guess[i] ^ secret[i % secret_length]);
    return difference == 0;
}

tn_status srv_check_token(const char *token, const char *authorization) {
    static const char scheme[] = "Bearer ";
    if (!token) return TN_OK;
    if (!authorization || strncasecmp(authorization, scheme, strlen(scheme)) != 0)
        return cli_fail(SRV_UNAUTHORIZED, "this server needs 'Authorization: Bearer TOKEN'");
    const char *guess = authorization + strlen(scheme);
    if (is_secret(guess + strspn(guess, SPACES), token)) return TN_OK;
    return cli_fail(SRV_UNAUTHORIZED, "the token is wrong");
}

// As "localhost:8000", "127.0.0.1" or "[::1]:8000" do. No site's DNS can change what those mean.
static bool names_this_machine(const char *host) {
    const size_t length = strcspn(host, ":");
    return host[0] == '[' || strspn(host, "0123456789.") == length ||
           (length == strlen("localhost") && strncasecmp(host, "localhost", length) == 0);
}

tn_status srv_check_origin(const char *origin, const char *host, const char *fetch_site,
                           bool trusts_loopback) {
    // Behind a proxy the Host may differ. A browser sends this only over TLS or to this machine.
    if (!origin || (fetch_site && strcmp(fetch_site, "same-origin") == 0)) return TN_OK;
    const char *scheme_end = strstr(origin, "://");
    const bool is_own = scheme_end && host && strcasecmp(scheme_end + strlen("://"), host) == 0;
    if (is_own && (!trusts_loopback || names_this_machine(host))) return TN_OK;
    return cli_fail(SRV_FORBIDDEN, "requests from another site's pages are refused");
}
