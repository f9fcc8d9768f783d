#include "workers.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "memory.h"

typedef struct outcome {
    tn_status status;
    char message[2044];
} outcome;

typedef struct pool {
    const cli_jobs *jobs;
    struct pollfd *sockets; // one for each worker; -1 while it has no process
    pid_t *processes;
    size_t *in_hand;    // the job that each worker has
    outcome **outcomes; // of each job, once it has ended
    size_t started, reported;
} pool;

// A worker's life: takes a job's number and sends back its outcome, until the socket closes.
static _Noreturn void serve(const cli_jobs *jobs, int socket) {
    for (size_t job; recv(socket, &job, sizeof job, 0) == sizeof job;) {
        outcome result = {.status = jobs->run(jobs->user, job)};
        if (result.status != TN_OK)
            snprintf(result.message, sizeof result.message, "%s", cli_error());
        if (send(socket, &result, sizeof result, MSG_NOSIGNAL) < 0) break;
    }
    exit(0);
}

static tn_status start_worker(pool *workers, size_t worker) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return cli_fail(TN_INTERNAL_ERROR, "cannot start a worker: %s", strerror(errno));
    workers->sockets[worker] = (struct pollfd){.fd = ends[0], .events = POLLIN};
    fflush(stdout);
    const pid_t process = workers->processes[worker] = fork();
    if (process == 0) {
        for (size_t i = 0; i < workers->jobs->worker_count; i++)
            if (workers->sockets[i].fd >= 0) close(workers->sockets[i].fd);
        serve(workers->jobs, ends[1]);
    }
    close(ends[1]);
    if (process > 0) return TN_OK;
    return cli_fail(TN_INTERNAL_ERROR, "cannot start a worker: %s", strerror(errno));
}

// Fails, saying how, if the worker did not end well.
static tn_status stop_worker(pool *workers, size_t worker) {
    if (workers->sockets[worker].fd < 0) return TN_OK;
    close(workers->sockets[worker].fd);
    workers->sockets[worker].fd = -1;
    int ending = 0;
    if (workers->processes[worker] > 0) waitpid(workers->processes[worker], &ending, 0);
    if (WIFSIGNALED(ending))
        return cli_fail(TN_INTERNAL_ERROR, "crashed: %s", strsignal(WTERMSIG(ending)));
    if (WEXITSTATUS(ending) == 0) return TN_OK;
    return cli_fail(TN_INTERNAL_ERROR, "a worker exited with %d", WEXITSTATUS(ending));
}

static tn_status assign(pool *workers, size_t worker) {
    if (workers->started == workers->jobs->count) return TN_OK;
    if (workers->sockets[worker].fd < 0) CLI_TRY(start_worker(workers, worker));
    workers->in_hand[worker] = workers->started++;
    // If the worker has died, the next poll says so.
    send(workers->sockets[worker].fd, &workers->in_hand[worker], sizeof(size_t), MSG_NOSIGNAL);
    return TN_OK;
}

static tn_status collect(pool *workers, size_t worker) {
    outcome **slot = &workers->outcomes[workers->in_hand[worker]];
    if (*slot) return stop_worker(workers, worker); // it died while idle
    outcome *result = *slot = cli_allocate(1, sizeof *result);
    if (recv(workers->sockets[worker].fd, result, sizeof *result, 0) != sizeof *result) {
        const bool explained = stop_worker(workers, worker) != TN_OK;
        result->status = TN_INTERNAL_ERROR;
        snprintf(result->message, sizeof result->message, "%s", explained ? cli_error() : "lost");
    } else if (result->status == TN_DEVICE_ERROR) {
        stop_worker(workers, worker); // such an error lasts as long as the process
    }
    return assign(workers, worker);
}

static tn_status report_ready(pool *workers) {
    const cli_jobs *jobs = workers->jobs;
    for (; workers->reported < jobs->count; workers->reported++) {
        const outcome *result = workers->outcomes[workers->reported];
        if (!result) break;
        CLI_TRY(jobs->report(jobs->user, workers->reported, result->status, result->message));
    }
    return TN_OK;
}

static tn_status drive(pool *workers) {
    const size_t count = workers->jobs->worker_count;
    for (size_t i = 0; i < count; i++) CLI_TRY(assign(workers, i));
    while (workers->reported < workers->jobs->count) {
        if (poll(workers->sockets, count, -1) < 0) {
            if (errno == EINTR) continue;
            return cli_fail(TN_INTERNAL_ERROR, "cannot wait for the workers: %s", strerror(errno));
        }
        for (size_t i = 0; i < count; i++)
            if (workers->sockets[i].revents) CLI_TRY(collect(workers, i));
        CLI_TRY(report_ready(workers));
    }
    return TN_OK;
}

tn_status cli_run_jobs(const cli_jobs *jobs) {
    if (jobs->count == 1) { // there is nothing to protect, and a debugger sees it all
        const tn_status status = jobs->run(jobs->user, 0);
        return jobs->report(jobs->user, 0, status, status == TN_OK ? "" : cli_error());
    }
    pool workers = {
        .jobs = jobs,
        .sockets = cli_allocate(jobs->worker_count, sizeof *workers.sockets),
        .processes = cli_allocate(jobs->worker_count, sizeof *workers.processes),
        .in_hand = cli_allocate(jobs->worker_count, sizeof *workers.in_hand),
        .outcomes = cli_allocate(jobs->count, sizeof *workers.outcomes),
    };
    for (size_t i = 0; i < jobs->worker_count; i++) workers.sockets[i].fd = -1;
    tn_status status = drive(&workers);
    for (size_t i = 0; i < jobs->worker_count; i++) // let them all wind down at once
        if (workers.sockets[i].fd >= 0) shutdown(workers.sockets[i].fd, SHUT_WR);
    for (size_t i = 0; i < jobs->worker_count; i++) {
        const tn_status ending = stop_worker(&workers, i);
        if (status == TN_OK) status = ending;
    }
    for (size_t i = 0; i < jobs->count; i++) free(workers.outcomes[i]);
    free(workers.outcomes);
    free(workers.in_hand);
    free(workers.processes);
    free(workers.sockets);
    return status;
}
