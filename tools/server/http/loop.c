// libmicrohttpd could run this loop itself, but then a connection's deadline could not be kept on
// its thread; and version 0.9.75 sleeps with work in hand whenever 128 sockets are ready at once.
#include "server/http/loop.h"

#include <errno.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "cli/clock.h"
#include "cli/memory.h"
#include "server/http/connection.h"
#include "server/threads.h"

enum { TICK_MS = 250, MOST_EVENTS = 64 };

struct srv_loop {
    srv_task stop;
    srv_connections connections;
    struct MHD_Daemon *daemon;
    pthread_t thread;
    bool has_thread, is_told_to_stop; // these two are its owner's
    bool is_stopping;
    atomic_bool has_ended;
};

typedef struct arrival {
    srv_task task;
    srv_loop *loop;
    int socket;
} arrival;

static int sleep_ms(const srv_loop *self) {
    MHD_UNSIGNED_LONG_LONG ms;
    if (MHD_get_timeout(self->daemon, &ms) == MHD_YES && ms < TICK_MS) return (int)ms;
    return self->connections.first ? TICK_MS : -1;
}

static void await_events(srv_loop *self) {
    struct epoll_event events[MOST_EVENTS];
    const int count = epoll_wait(self->connections.events, events, MOST_EVENTS, sleep_ms(self));
    for (int i = 0; i < count; i++)
        if (events[i].data.ptr) srv_connection_abandon(events[i].data.ptr);
}

static void *run(void *user) {
    srv_loop *self = user;
    for (double tick_ms = 0; !self->is_stopping || self->connections.exchange_count > 0;) {
        await_events(self);
        srv_tasks_run(self->connections.tasks);
        MHD_run(self->daemon);
        if (cli_now_ms() < tick_ms) continue;
        srv_end_slow_connections(&self->connections);
        tick_ms = cli_now_ms() + TICK_MS;
    }
    MHD_stop_daemon(self->daemon);
    self->daemon = NULL;
    self->has_ended = true;
    return NULL;
}

static tn_status fail_on_epoll(void) {
    return cli_fail(TN_UNAVAILABLE, "cannot use epoll: %s", strerror(errno));
}

static tn_status watch(const srv_loop *self, int descriptor, uint32_t events) {
    struct epoll_event event = {.events = events};
    if (epoll_ctl(self->connections.events, EPOLL_CTL_ADD, descriptor, &event) == 0) return TN_OK;
    return fail_on_epoll();
}

tn_status srv_loop_start(srv_site *site, srv_loop **out) {
    srv_loop *self = *out = cli_allocate(1, sizeof *self);
    self->connections = (srv_connections){.site = site, .events = epoll_create1(EPOLL_CLOEXEC)};
    if (self->connections.events < 0) return fail_on_epoll();
    CLI_TRY(srv_tasks_create(NULL, 0, &self->connections.tasks));
    CLI_TRY(srv_start_daemon(&self->connections, &self->daemon));
    CLI_TRY(watch(self, srv_tasks_bell(self->connections.tasks), EPOLLIN | EPOLLET));
    CLI_TRY(watch(self, MHD_get_daemon_info(self->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd,
                  EPOLLIN));
    CLI_TRY(srv_thread_start(&self->thread, "tenon http", run, self));
    self->has_thread = true;
    return TN_OK;
}

static void admit(srv_task *task) {
    arrival *newcomer = (arrival *)task;
    struct sockaddr_storage address;
    socklen_t size = sizeof address;
    if (getpeername(newcomer->socket, (struct sockaddr *)&address, &size) != 0)
        close(newcomer->socket);
    else // it closes the socket if it fails
        MHD_add_connection(newcomer->loop->daemon, newcomer->socket, (struct sockaddr *)&address,
                           size);
    free(newcomer);
}

void srv_loop_adopt(srv_loop *self, int socket) {
    arrival *newcomer = cli_allocate(1, sizeof *newcomer);
    *newcomer = (arrival){{.run = admit}, self, socket};
    srv_post(self->connections.tasks, &newcomer->task);
}

static void begin_stopping(srv_task *task) {
    ((srv_loop *)task)->is_stopping = true;
}

void srv_loop_stop(srv_loop *self) {
    if (!self->has_thread || self->is_told_to_stop) return;
    self->is_told_to_stop = true;
    self->stop.run = begin_stopping;
    srv_post(self->connections.tasks, &self->stop);
}

bool srv_loop_has_ended(const srv_loop *self) {
    return self->has_ended;
}

void srv_loop_destroy(srv_loop *self) {
    if (!self) return;
    srv_loop_stop(self);
    if (self->has_thread) pthread_join(self->thread, NULL);
    if (self->daemon) MHD_stop_daemon(self->daemon);
    srv_tasks_destroy(self->connections.tasks);
    if (self->connections.events >= 0) close(self->connections.events);
    free(self);
}
