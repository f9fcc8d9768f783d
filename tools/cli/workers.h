// Runs numbered jobs in worker processes, so that one which crashes or breaks its GPU context takes
// no other with it. Call it before the process has threads or has touched CUDA.
#ifndef TENON_CLI_WORKERS_H
#define TENON_CLI_WORKERS_H

#include "error.h"

typedef struct cli_jobs {
    size_t count, worker_count;
    void *user;
    // Called in a worker, which goes on to the next job.
    tn_status (*run)(void *user, size_t job);
    // Called in this process, in order. A status other than TN_OK stops the rest.
    tn_status (*report)(void *user, size_t job, tn_status status, const char *message);
} cli_jobs;

tn_status cli_run_jobs(const cli_jobs *jobs);

#endif
