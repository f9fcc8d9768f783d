// The server's life: it starts, accepts connections until a signal comes, and drains.
#include "server/server.h"

#include <errno.h>
#include <inttypes.h>
#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "cli/clock.h"
#include "cli/console.h"
#include "cli/interrupt.h"
#include "cli/memory.h"
#include "server/http/access.h"
#include "server/http/listener.h"
#include "server/http/loop.h"
#include "server/threads.h"

enum {
    LEAST_WORKERS = 4,
    SURPLUS_CONNECTIONS = 64, // accepted past the limit, to be told so; any more wait to be
    OTHER_DESCRIPTORS = 256,
    NAP_MS = 10,
    TICK_MS = 100,
    LAST_WORDS_MS = 1000,
};

enum { HTTP, METRICS, LISTENER_COUNT };

typedef struct server {
    srv_task poll;
    atomic_bool is_polling;
    srv_site site;
    char *token;
    srv_listener listeners[LISTENER_COUNT];
    srv_loop **loops;
    size_t loop_count, next_loop;
} server;

static void prepare_process(const srv_options *options) {
    signal(SIGPIPE, SIG_IGN);
    // Requests' large buffers are reused, instead of being mapped and faulted in each time.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    if (files.rlim_max < (rlim_t)options->connection_limit + OTHER_DESCRIPTORS)
        cli_note("warning: the limit on open files, %ju, is too low for --max-connections",
                 (uintmax_t)files.rlim_max);
}

static tn_status read_secrets(server *self) {
    const srv_options *options = self->site.options;
    if (options->token_file) CLI_TRY(srv_read_token(options->token_file, &self->token));
    self->site.token = self->token;
    if (!options->key_file) return TN_OK;
    CLI_TRY(cli_read_file(options->certificate_file, &self->site.certificate));
    return cli_read_file(options->key_file, &self->site.key);
}

static tn_status open_listeners(server *self) {
    const srv_options *options = self->site.options;
    const bool has_port = options->http_port >= 0;
    CLI_TRY(srv_listen(options->address, has_port ? options->http_port : SRV_HTTP_PORT,
                       &self->listeners[HTTP]));
    self->site.checks_host =
        options->allowed_hosts.count > 0 || (self->listeners[HTTP].is_loopback && !self->token);
    const int64_t port =
        options->metrics_port >= 0 || has_port ? options->metrics_port : SRV_METRICS_PORT;
    if (port < 0 || port == self->listeners[HTTP].port) return TN_OK;
    CLI_TRY(srv_listen(options->address, port, &self->listeners[METRICS]));
    self->site.metrics_port = self->listeners[METRICS].port;
    return TN_OK;
}

static tn_status start_threads(server *self) {
    const size_t cores = srv_core_count(), loops = srv_loop_count(self->site.options);
    CLI_TRY(srv_tasks_create("tenon worker", cores > LEAST_WORKERS ? cores : LEAST_WORKERS,
                             &self->site.workers));
    CLI_TRY(srv_tasks_create("tenon control", 1, &self->site.control));
    self->loops = cli_allocate(loops, sizeof *self->loops);
    while (self->loop_count < loops)
        CLI_TRY(srv_loop_start(&self->site, &self->loops[self->loop_count++]));
    return TN_OK;
}

static tn_status start(server *self) {
    const srv_options *options = self->site.options;
    cli_set_verbosity(options->model.verbose ? CLI_VERBOSE
                      : options->model.quiet ? CLI_QUIET
                                             : CLI_NORMAL);
    prepare_process(options);
    CLI_TRY(read_secrets(self));
    CLI_TRY(open_listeners(self));
    CLI_TRY(start_threads(self));
    CLI_TRY(cli_load_plugins(options->model.plugins));
    return srv_registry_start(self->site.registry);
}

static void announce(const server *self) {
    const char *scheme = self->site.key.data ? "https" : "http";
    if (!self->listeners[HTTP].is_loopback && !self->token)
        cli_note("warning: anyone who can reach this address may use the server; see --token-file");
    if (self->listeners[METRICS].socket >= 0)
        printf("metrics at %s://%s/metrics\n", scheme, self->listeners[METRICS].authority);
    printf("serving at %s://%s\n", scheme, self->listeners[HTTP].authority);
    fflush(stdout);
}

// Whether it took all that were waiting.
static bool accept_waiting(server *self, const srv_listener *listener) {
    const int64_t most = self->site.options->connection_limit + SURPLUS_CONNECTIONS;
    for (int64_t room = most - self->site.connection_count; listener->socket >= 0; room--) {
        if (room <= 0) return false;
        const int socket = accept4(listener->socket, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (socket < 0) return errno == EAGAIN;
        srv_loop_adopt(self->loops[self->next_loop++ % self->loop_count], socket);
    }
    return true;
}

static void poll_repository(srv_task *task) {
    server *self = (server *)task;
    srv_registry_poll(self->site.registry);
    self->is_polling = false;
}

static void accept_until_signalled(server *self) {
    const srv_options *options = self->site.options;
    struct pollfd waiting[] = {{self->listeners[HTTP].socket, POLLIN, 0},
                               {self->listeners[METRICS].socket, POLLIN, 0}};
    for (double poll_ms = 0; !cli_interrupted();) {
        poll(waiting, LISTENER_COUNT, TICK_MS);
        for (int i = 0; i < LISTENER_COUNT; i++)
            if (waiting[i].revents && !accept_waiting(self, &self->listeners[i]))
                cli_sleep_until(cli_now_ms() + NAP_MS);
        if (options->control_mode != SRV_CONTROL_POLL || cli_now_ms() < poll_ms ||
            atomic_exchange(&self->is_polling, true))
            continue;
        poll_ms = cli_now_ms() + options->poll_seconds * 1e3;
        srv_post(self->site.control, &self->poll);
    }
}

// Waits for the loops to end. Meanwhile no request waits for a fuller batch; or with a `problem`,
// at all.
static bool await_loops(server *self, double ms, const char *problem) {
    for (const double end_ms = cli_now_ms() + ms;; cli_sleep_until(cli_now_ms() + NAP_MS)) {
        const srv_versions held = srv_registry_hold_all(self->site.registry, NULL);
        for (size_t i = 0; i < held.count; i++) {
            if (problem) srv_scheduler_clear(held.items[i]->scheduler, problem);
            else srv_scheduler_hurry(held.items[i]->scheduler);
        }
        srv_registry_let_all_go(self->site.registry, held);
        size_t ended = 0;
        while (ended < self->loop_count && srv_loop_has_ended(self->loops[ended])) ended++;
        if (ended == self->loop_count || cli_now_ms() >= end_ms) return ended == self->loop_count;
    }
}

static void drain(server *self) {
    self->site.is_draining = true;
    for (int i = 0; i < LISTENER_COUNT; i++) {
        accept_waiting(self, &self->listeners[i]);
        srv_listener_close(&self->listeners[i]);
    }
    cli_note("finishing the requests that have begun; a second signal stops at once");
    for (size_t i = 0; i < self->loop_count; i++) srv_loop_stop(self->loops[i]);
    if (await_loops(self, self->site.options->exit_seconds * 1e3, NULL) ||
        await_loops(self, LAST_WORDS_MS, "the server is stopping"))
        return;
    // A thread may still be in a kernel, so nothing can be freed.
    cli_complain("gave up on %" PRId64 " requests (--exit-timeout-secs)",
                 self->site.exchange_count);
    _exit(cli_exit_code(TN_UNAVAILABLE));
}

tn_status srv_serve(const srv_options *options) {
    server self = {.poll.run = poll_repository,
                   .site = {options, srv_registry_create(options), .metrics_port = -1},
                   .listeners = {{.socket = -1}, {.socket = -1}}};
    cli_defer_interrupt(true);
    const tn_status status = start(&self);
    if (status == TN_OK && !cli_interrupted()) {
        announce(&self);
        accept_until_signalled(&self);
        drain(&self);
    }
    // Whatever may post to a loop ends before the loops are freed.
    srv_tasks_destroy(self.site.control);
    srv_registry_destroy(self.site.registry);
    srv_tasks_destroy(self.site.workers);
    for (size_t i = 0; i < self.loop_count; i++) srv_loop_destroy(self.loops[i]);
    for (int i = 0; i < LISTENER_COUNT; i++) srv_listener_close(&self.listeners[i]);
    free(self.loops);
    free(self.token);
    free(self.site.certificate.data);
    free(self.site.key.data);
    cli_defer_interrupt(false);
    return status;
}
