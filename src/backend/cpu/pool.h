// The threads that share a layer's tasks. Any number of callers may use one pool at once.
#ifndef TN_CPU_POOL_H
#define TN_CPU_POOL_H

#include "base/status.h"

typedef struct tn_cpu_pool tn_cpu_pool;

// One thread's part in one job.
typedef struct tn_cpu_worker {
    char *workspace;
    int64_t memo; // -1 at first; a task may note here what it has left in the workspace
} tn_cpu_worker;

typedef void tn_cpu_task(const void *state, int64_t task, tn_cpu_worker *worker);

typedef struct tn_cpu_job {
    tn_cpu_task *run;
    const void *state;
    int64_t task_count;
    char *workspaces; // one for each of the pool's threads
    size_t workspace_size;
} tn_cpu_job;

// `thread_count` includes the caller's own. Where several runs at once would make more threads busy
// than that and than `core_count`, as many of the pool's sleep.
tn_status tn_cpu_pool_create(int thread_count, int core_count, tn_cpu_pool **out);
void tn_cpu_pool_destroy(tn_cpu_pool *pool);

// These enclose a run of jobs. Outside one, threads stop spinning as soon as another pool begins.
void tn_cpu_pool_begin_run(tn_cpu_pool *pool);
void tn_cpu_pool_end_run(tn_cpu_pool *pool);

// Returns once every task has run. Each thread starts on its own run of consecutive tasks, so that
// from layer to layer it stays on the same part of the image, and then helps the others. The
// caller never waits for a thread that has not begun a task.
void tn_cpu_pool_run(tn_cpu_pool *pool, const tn_cpu_job *job);

#endif
