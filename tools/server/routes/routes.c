#include "server/routes/routes.h"

#include <microhttpd.h>
#include <string.h>

#include "cli/memory.h"
#include "server/protocol/number.h"

// The first match counts.
static const srv_route routes[] = {
    {"POST", "/v2/models/MODEL/infer", srv_route_infer, SRV_CLIENTS},
    {"POST", "/v2/models/MODEL/vision", srv_route_vision, SRV_CLIENTS},
    {"POST", "/v2/models/MODEL/overlay", srv_route_overlay, SRV_CLIENTS},
    {"GET", "/v2/models/stats", srv_route_statistics, SRV_CLIENTS},
    {"GET", "/v2/models/MODEL/stats", srv_route_statistics, SRV_CLIENTS},
    {"GET", "/v2/models/MODEL/config", srv_route_config, SRV_CLIENTS},
    {"GET", "/v2/models/MODEL/ready", srv_route_model_ready, SRV_CLIENTS},
    {"GET", "/v2/models/MODEL", srv_route_model, SRV_CLIENTS},
    {"GET", "/v2/health/live", srv_route_live, SRV_ANYONE},
    {"GET", "/v2/health/ready", srv_route_ready, SRV_ANYONE},
    {"GET", "/v2", srv_route_server, SRV_CLIENTS},
    {"POST", "/v2/repository/index", srv_route_index, SRV_CLIENTS},
    {"POST", "/v2/repository/models/NAME/load", srv_route_load, SRV_CLIENTS},
    {"POST", "/v2/repository/models/NAME/unload", srv_route_unload, SRV_CLIENTS},
    {"GET", "/metrics", srv_route_metrics, SRV_SCRAPERS},
    {"GET", "/", srv_route_page, SRV_ANYONE},
    {"GET", "/page.js", srv_route_page_script, SRV_ANYONE},
    {"GET", "/page.css", srv_route_page_style, SRV_ANYONE},
};

static const char *const other_extensions[] = {"/v2/systemsharedmemory", "/v2/cudasharedmemory",
                                               "/v2/trace", "/v2/logging"};

typedef struct match {
    const char *name;
    size_t name_length;
    int64_t version_number;
} match;

char *srv_unescape(const char *text, size_t length) {
    char *copy = cli_or_exit(strndup(text, length));
    const size_t decoded_length = MHD_http_unescape(copy);
    if (decoded_length == strlen(copy)) return copy;
    free(copy);
    return NULL;
}

static bool skip(const char **text, const char *prefix) {
    const bool has_prefix = strncmp(*text, prefix, strlen(prefix)) == 0;
    if (has_prefix) *text += strlen(prefix);
    return has_prefix;
}

static bool take_version(const char **path, match *found) {
    if (!skip(path, "/versions/")) return true;
    char digits[24];
    const size_t length = strcspn(*path, "/");
    snprintf(digits, sizeof digits, "%.*s", (int)length, *path);
    found->version_number = srv_read_count(digits);
    *path += length;
    return found->version_number > 0;
}

static bool matches(const char *pattern, const char *path, match *found) {
    *found = (match){0};
    while (*pattern) {
        const bool may_have_version = *pattern == 'M' && skip(&pattern, "MODEL");
        if (may_have_version || (*pattern == 'N' && skip(&pattern, "NAME"))) {
            *found = (match){path, strcspn(path, "/"), 0};
            path += found->name_length;
            if (!found->name_length || (may_have_version && !take_version(&path, found)))
                return false;
        } else if (*pattern++ != *path++) {
            return false;
        }
    }
    return !*path || strcmp(path, "/") == 0;
}

static tn_status fail_unknown(const char *path) {
    for (size_t i = 0; i < CLI_COUNT(other_extensions); i++)
        if (skip(&path, other_extensions[i]))
            return cli_fail(TN_UNSUPPORTED, "%s is not supported", other_extensions[i]);
    return cli_fail(SRV_NOT_FOUND, "there is nothing at '%.200s'", path);
}

tn_status srv_find_route(const char *method, const char *path, srv_exchange *exchange,
                         const srv_route **out) {
    const srv_route *route = routes;
    match found;
    while (!matches(route->pattern, path, &found))
        if (++route == routes + CLI_COUNT(routes)) return fail_unknown(path);
    if (strcmp(strcmp(method, "HEAD") == 0 ? "GET" : method, route->method) != 0) {
        exchange->reply.allowed_method = route->method;
        return cli_fail(SRV_WRONG_METHOD, "this path takes %s", route->method);
    }
    if (found.name && !(exchange->model_name = srv_unescape(found.name, found.name_length)))
        return SRV_INVALID("a model's name cannot hold a zero byte");
    exchange->version_number = found.version_number;
    *out = route;
    return TN_OK;
}
