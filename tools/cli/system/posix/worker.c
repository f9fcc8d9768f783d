#include "system/worker.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <signal.h>
#include <sys/prctl.h>
#endif

#include "memory.h"

void cli_worker_enter(cli_worker_life life) {
    (void)life;
}

static tn_status fail_to(const char *action) {
    return cli_fail(TN_INTERNAL_ERROR, "cannot %s: %s", action, strerror(errno));
}

tn_status cli_worker_start(cli_worker *workers, size_t count, size_t index, cli_worker_life life) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return fail_to("start a worker");
    fflush(stdout);
    const pid_t process = fork();
    workers[index] =
        (cli_worker){.running = true, .process = process, .reading = ends[0], .writing = ends[0]};
    if (process == 0) {
#ifdef __linux__
        prctl(PR_SET_PDEATHSIG, SIGKILL); // its job may never end
#endif
        for (size_t i = 0; i < count; i++)
            if (workers[i].running) close((int)workers[i].reading);
        life.serve(&(cli_worker){.reading = ends[1], .writing = ends[1]}, life.user);
        exit(0);
    }
    const tn_status status = process > 0 ? TN_OK : fail_to("start a worker");
    close(ends[1]);
    return status;
}

bool cli_worker_send(const cli_worker *other, const void *message, size_t size) {
    return send((int)other->writing, message, size, MSG_NOSIGNAL) == (ssize_t)size;
}

bool cli_worker_receive(const cli_worker *other, void *message, size_t size) {
    return recv((int)other->reading, message, size, 0) == (ssize_t)size;
}

tn_status cli_workers_wait(cli_worker *workers, size_t count) {
    struct pollfd *sockets = cli_allocate(count, sizeof *sockets);
    for (size_t i = 0; i < count; i++)
        sockets[i] = (struct pollfd){workers[i].running ? (int)workers[i].reading : -1, POLLIN, 0};
    tn_status status = TN_OK;
    while (status == TN_OK && poll(sockets, count, -1) < 0)
        if (errno != EINTR) status = fail_to("wait for the workers");
    for (size_t i = 0; i < count; i++) workers[i].ready = sockets[i].revents != 0;
    free(sockets);
    return status;
}

void cli_worker_dismiss(cli_worker *worker) {
    if (worker->running) shutdown((int)worker->writing, SHUT_WR);
}

tn_status cli_worker_stop(cli_worker *worker) {
    if (!worker->running) return TN_OK;
    close((int)worker->reading);
    worker->running = false;
    int ending = 0;
    if (worker->process > 0) waitpid((pid_t)worker->process, &ending, 0);
    if (WIFSIGNALED(ending))
        return cli_fail(TN_INTERNAL_ERROR, "crashed: %s", strsignal(WTERMSIG(ending)));
    if (WEXITSTATUS(ending) == 0) return TN_OK;
    return cli_fail(TN_INTERNAL_ERROR, "a worker exited with %d", WEXITSTATUS(ending));
}
