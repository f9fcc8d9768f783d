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
    const char *start = file.data + cli_mark_size(file.data, file.size);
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

static bool is_name(const char *text, size_t length, const char *name) {
    return length == strlen(name) && strncasecmp(text, name, length) == 0;
}

// No site's DNS can change what an address means, or "localhost" and the names under it.
static bool is_beyond_dns(const char *host, size_t length) {
    const char *dot = memrchr(host, '.', length), *last = dot ? dot + 1 : host;
    return host[0] == '[' || strspn(host, "0123456789.") == length ||
           is_name(last, (size_t)(host + length - last), "localhost");
}

tn_status srv_check_host(const srv_options *options, const char *host) {
    if (!host) return TN_OK; // a browser always sends one
    const size_t length = strcspn(host, ": \t");
    if (is_beyond_dns(host, length) || is_name(host, length, options->address)) return TN_OK;
    for (size_t i = 0; i < options->allowed_hosts.count; i++) {
        const char *allowed = options->allowed_hosts.items[i];
        if (strcmp(allowed, "*") == 0 || is_name(host, length, allowed)) return TN_OK;
    }
    return cli_fail(SRV_FORBIDDEN, "this server does not answer to '%.200s' (--allowed-host)",
                    host);
}

tn_status srv_check_origin(const char *origin, const char *host, const char *fetch_site) {
    // Behind a proxy the Host may differ. A browser sends this only over TLS or to this machine.
    if (!origin || (fetch_site && strcmp(fetch_site, "same-origin") == 0)) return TN_OK;
    const char *scheme_end = strstr(origin, "://");
    if (scheme_end && host && strcasecmp(scheme_end + strlen("://"), host) == 0) return TN_OK;
    return cli_fail(SRV_FORBIDDEN, "requests from another site's pages are refused");
}
