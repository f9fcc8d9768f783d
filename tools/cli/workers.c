#include "workers.h"

#include "memory.h"
#include "system/worker.h"

typedef struct outcome {
    tn_status status;
    char message[2044];
} outcome;

typedef struct pool {
    const cli_jobs *jobs;
    cli_worker *processes;
    size_t *in_hand;    // the job that each worker has
    outcome **outcomes; // of each job, once it has ended
    size_t started, reported;
} pool;

// A worker's life: takes a job's number and sends back its outcome, until it is dismissed.
static void serve(const cli_worker *parent, const void *user) {
    const cli_jobs *jobs = user;
    for (size_t job; cli_worker_receive(parent, &job, sizeof job) && job < jobs->count;) {
        outcome result = {.status = jobs->run(jobs->user, job)};
        if (result.status != TN_OK)
            snprintf(result.message, sizeof result.message, "%s", cli_error());
        if (!cli_worker_send(parent, &result, sizeof result)) break;
    }
}

static tn_status assign(pool *workers, size_t worker) {
    const cli_jobs *jobs = workers->jobs;
    if (workers->started == jobs->count) return TN_OK;
    if (!workers->processes[worker].running)
        CLI_TRY(cli_worker_start(workers->processes, jobs->worker_count, worker,
                                 (cli_worker_life){serve, jobs}));
    workers->in_hand[worker] = workers->started++;
    // If the worker has died, the next wait says so.
    cli_worker_send(&workers->processes[worker], &workers->in_hand[worker], sizeof(size_t));
    return TN_OK;
}

static tn_status collect(pool *workers, size_t worker) {
    cli_worker *process = &workers->processes[worker];
    outcome **slot = &workers->outcomes[workers->in_hand[worker]];
    if (*slot) return cli_worker_stop(process); // it died while idle
    outcome *result = *slot = cli_allocate(1, sizeof *result);
    if (!cli_worker_receive(process, result, sizeof *result)) {
        const bool explained = cli_worker_stop(process) != TN_OK;
        result->status = TN_INTERNAL_ERROR;
        snprintf(result->message, sizeof result->message, "%s", explained ? cli_error() : "lost");
    } else if (result->status == TN_DEVICE_ERROR) {
        cli_worker_stop(process); // such an error lasts as long as the process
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
        CLI_TRY(cli_workers_wait(workers->processes, count));
        for (size_t i = 0; i < count; i++)
            if (workers->processes[i].ready) CLI_TRY(collect(workers, i));
        CLI_TRY(report_ready(workers));
    }
    return TN_OK;
}

tn_status cli_run_jobs(const cli_jobs *jobs) {
    cli_worker_enter((cli_worker_life){serve, jobs});
    if (jobs->count == 1) { // there is nothing to protect, and a debugger sees it all
        const tn_status status = jobs->run(jobs->user, 0);
        return jobs->report(jobs->user, 0, status, status == TN_OK ? "" : cli_error());
    }
    pool workers = {
        .jobs = jobs,
        .processes = cli_allocate(jobs->worker_count, sizeof *workers.processes),
        .in_hand = cli_allocate(jobs->worker_count, sizeof *workers.in_hand),
        .outcomes = cli_allocate(jobs->count, sizeof *workers.outcomes),
    };
    tn_status status = drive(&workers);
    for (size_t i = 0; i < jobs->worker_count; i++) // let them all wind down at once
        cli_worker_dismiss(&workers.processes[i]);
    for (size_t i = 0; i < jobs->worker_count; i++) {
        const tn_status ending = cli_worker_stop(&workers.processes[i]);
        if (status == TN_OK) status = ending;
    }
    for (size_t i = 0; i < jobs->count; i++) free(workers.outcomes[i]);
    free(workers.outcomes);
    free(workers.in_hand);
    free(workers.processes);
    return status;
}
