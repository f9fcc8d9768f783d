#include "server/http/connection.h"

#include <math.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>

#include "cli/clock.h"
#include "cli/console.h"
#include "cli/memory.h"
#include "server/http/message.h"

// A client earns time for what it sends or reads, at this rate, and may not fall behind.
static const double LEAST_BYTES_PER_MS = 16;
// For a connection that is over the limit, or that its client has closed.
static const double BRIEF_MS = 2000;

// It holds a request's head, and then pieces of its body and the reply's head. More would cost a
// small request dearly: libmicrohttpd clears all of it each time, and maps it for each connection.
static const size_t CONNECTION_MEMORY = (size_t)2 * SRV_LARGEST_HEAD;

typedef enum phase { AWAITING_REQUEST, RECEIVING, WORKING, SENDING } phase;

struct srv_connection {
    srv_exchange exchange; // unless it awaits a request
    srv_connections *owner;
    srv_connection *previous, *next;
    struct MHD_Connection *handle;
    int socket;
    srv_standing standing;
    atomic_bool is_abandoned;
    srv_outline_memo memo;

    phase phase;
    double deadline_ms;
    srv_step *first_step; // null once the request is refused
    size_t received;
};

static double patience_ms(const srv_connection *self) {
    const double usual = self->owner->site->options->client_seconds * 1e3;
    return self->standing == SRV_SURPLUS || self->is_abandoned ? fmin(usual, BRIEF_MS) : usual;
}

static void enter(srv_connection *self, phase next) {
    self->phase = next;
    self->deadline_ms = next == WORKING ? INFINITY : cli_now_ms() + patience_ms(self);
    if (next == SENDING)
        self->deadline_ms += (double)self->exchange.reply.body.size / LEAST_BYTES_PER_MS;
}

void srv_connection_abandon(srv_connection *self) {
    self->is_abandoned = true;
    // libmicrohttpd misses an end that comes together with part of a request.
    if (self->phase <= RECEIVING)
        self->deadline_ms = fmin(self->deadline_ms, cli_now_ms() + BRIEF_MS);
}

// libmicrohttpd cannot reply in the middle of a body, so this is written past it.
static void report_time_out(const srv_connection *self) {
    static const char reply[] = "HTTP/1.1 408 Request Timeout\r\nConnection: close\r\n"
                                "Content-Type: application/json\r\nContent-Length: 56\r\n\r\n"
                                "{\"error\":\"the body came too slowly (--client-timeout)\"}\n";
    if (self->phase == RECEIVING && !self->owner->site->key.data)
        send(self->socket, reply, sizeof reply - 1, MSG_DONTWAIT | MSG_NOSIGNAL);
}

void srv_end_slow_connections(srv_connections *connections) {
    const double now_ms = cli_now_ms();
    for (srv_connection *next = connections->first; next; next = next->next) {
        if (now_ms < next->deadline_ms) continue;
        report_time_out(next);
        shutdown(next->socket, SHUT_RDWR); // libmicrohttpd sees the hang-up, and closes it
        next->deadline_ms = INFINITY;
    }
}

static int local_port(int socket) {
    struct sockaddr_in6 address = {0}; // IPv4's port is at the same place
    getsockname(socket, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    return ntohs(address.sin6_port);
}

static srv_connection *open_connection(srv_connections *owner, struct MHD_Connection *handle) {
    srv_site *site = owner->site;
    srv_connection *self = cli_allocate(1, sizeof *self);
    self->owner = owner;
    self->handle = handle;
    self->socket = MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    if (++site->connection_count > site->options->connection_limit) self->standing = SRV_SURPLUS;
    else if (local_port(self->socket) == site->metrics_port) self->standing = SRV_METRICS_ONLY;
    if ((self->next = owner->first)) self->next->previous = self;
    owner->first = self;
    struct epoll_event end = {EPOLLRDHUP | EPOLLONESHOT, {.ptr = self}};
    epoll_ctl(owner->events, EPOLL_CTL_ADD, self->socket, &end);
    enter(self, AWAITING_REQUEST);
    return self;
}

static void close_connection(srv_connection *self) {
    epoll_ctl(self->owner->events, EPOLL_CTL_DEL, self->socket, NULL);
    *(self->previous ? &self->previous->next : &self->owner->first) = self->next;
    if (self->next) self->next->previous = self->previous;
    self->owner->site->connection_count--;
    srv_outline_memo_release(&self->memo);
    free(self);
}

static void on_connection(void *owner, struct MHD_Connection *handle, void **connection,
                          enum MHD_ConnectionNotificationCode event) {
    if (event == MHD_CONNECTION_NOTIFY_STARTED) *connection = open_connection(owner, handle);
    else close_connection(*connection);
}

static void resume(srv_exchange *exchange) {
    MHD_resume_connection(((srv_connection *)exchange)->handle);
}

static enum MHD_Result send_reply(srv_connection *self) {
    enter(self, SENDING);
    const bool is_last = self->standing == SRV_SURPLUS || self->owner->site->is_draining;
    return srv_queue_reply(self->handle, &self->exchange.reply, is_last);
}

static void refuse(srv_connection *self, tn_status status) {
    srv_exchange_conclude(&self->exchange, status);
    self->first_step = NULL;
}

// The body of a refused request is read and dropped, since many clients look for no reply until
// they have sent it all. But not without end.
static bool is_worth_reading(const srv_connection *self, int64_t size) {
    return size / 2 <= self->owner->site->options->body_limit + (1 << 24);
}

static enum MHD_Result begin_request(srv_connection *self, const char *path, const char *method) {
    self->owner->exchange_count++;
    self->owner->site->exchange_count++;
    self->exchange = (srv_exchange){.site = self->owner->site,
                                    .home = self->owner->tasks,
                                    .resume = resume,
                                    .is_abandoned = &self->is_abandoned,
                                    .memo = &self->memo};
    self->received = 0;
    enter(self, RECEIVING);
    const srv_head head = {self->handle, path, method, self->standing};
    const tn_status framing = srv_check_framing(&head);
    const tn_status status =
        framing == TN_OK ? srv_read_head(&head, &self->exchange, &self->first_step) : framing;
    if (status == TN_OK) return MHD_YES;
    refuse(self, status);
    const bool reads_body = framing == TN_OK && !srv_awaits_leave(&head) &&
                            is_worth_reading(self, srv_body_size(&head));
    return reads_body ? MHD_YES : send_reply(self);
}

static enum MHD_Result receive(srv_connection *self, const char *bytes, size_t size) {
    self->received += size;
    self->deadline_ms = fmin(self->deadline_ms + (double)size / LEAST_BYTES_PER_MS,
                             cli_now_ms() + patience_ms(self));
    if (!self->first_step)
        return is_worth_reading(self, (int64_t)self->received) ? MHD_YES : MHD_NO;
    const tn_status status = srv_add_to_body(&self->exchange, bytes, size);
    if (status != TN_OK) refuse(self, status);
    return MHD_YES;
}

// Called for the head, for each piece of the body, for its end, and again after a resumption.
static enum MHD_Result on_request(void *owner, struct MHD_Connection *handle, const char *path,
                                  const char *method, const char *version, const char *bytes,
                                  size_t *size, void **state) {
    (void)owner, (void)version;
    srv_connection *self = *state;
    if (!self) {
        self = *state =
            MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
        return begin_request(self, path, method);
    }
    if (*size > 0) {
        const size_t taken = *size;
        *size = 0;
        return receive(self, bytes, taken);
    }
    if (self->phase != RECEIVING || !self->first_step) return send_reply(self);
    enter(self, WORKING);
    if (srv_exchange_run(&self->exchange, self->first_step)) return send_reply(self);
    MHD_suspend_connection(handle); // in time, since only this thread resumes it
    return MHD_YES;
}

static void on_request_end(void *owner, struct MHD_Connection *handle, void **state,
                           enum MHD_RequestTerminationCode reason) {
    (void)owner, (void)handle, (void)reason;
    srv_connection *self = *state;
    if (!self) return;
    *state = NULL;
    srv_exchange_release(&self->exchange);
    self->owner->exchange_count--;
    self->owner->site->exchange_count--;
    enter(self, AWAITING_REQUEST);
}

// Keeps the message as this thread's, in case it explains a failure to start.
static void on_log(void *site, const char *format, va_list arguments) {
    char text[512];
    vsnprintf(text, sizeof text, format, arguments);
    cli_fail(TN_IO_ERROR, "%.*s", (int)strcspn(text, "\n"), text);
    if (((srv_site *)site)->options->model.verbose) cli_note("http: %s", cli_error());
}

// A path is split before it is decoded, so that %2F in a name is no separator.
static size_t keep_escapes(void *unused, struct MHD_Connection *handle, char *text) {
    (void)unused, (void)handle;
    return strlen(text);
}

tn_status srv_start_daemon(srv_connections *connections, struct MHD_Daemon **out) {
    srv_site *site = connections->site;
    const struct MHD_OptionItem tls[] = {
        {site->key.data ? MHD_OPTION_HTTPS_MEM_KEY : MHD_OPTION_END, 0, site->key.data},
        {MHD_OPTION_HTTPS_MEM_CERT, 0, site->certificate.data},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1"},
        {MHD_OPTION_END, 0, NULL}};
    const unsigned flags = MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME |
                           MHD_USE_ERROR_LOG | (site->key.data ? MHD_USE_TLS : 0);
    // This only ends a reader that has stalled; a sender meets the deadline above first.
    const unsigned idle_seconds = (unsigned)site->options->client_seconds + 2;
    // clang-format off
    *out = MHD_start_daemon(flags, 0, NULL, NULL, on_request, connections,
                            MHD_OPTION_EXTERNAL_LOGGER, on_log, site,
                            MHD_OPTION_NOTIFY_CONNECTION, on_connection, connections,
                            MHD_OPTION_NOTIFY_COMPLETED, on_request_end, connections,
                            MHD_OPTION_UNESCAPE_CALLBACK, keep_escapes, NULL,
                            MHD_OPTION_CONNECTION_LIMIT, (unsigned)INT32_MAX,
                            MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_MEMORY,
                            MHD_OPTION_CONNECTION_TIMEOUT, idle_seconds,
                            MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
                            MHD_OPTION_ARRAY, tls,
                            MHD_OPTION_END);
    // clang-format on
    if (*out) return TN_OK;
    if (site->key.data) return SRV_INVALID("cannot use --tls-cert and --tls-key: %s", cli_error());
    return cli_fail(TN_UNAVAILABLE, "cannot start libmicrohttpd: %s", cli_error());
}
