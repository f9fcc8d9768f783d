// The jobs that wait for a model, and the rules that make batches of them. It has no lock and reads
// no clock.
#ifndef TENON_SERVER_RUN_QUEUE_H
#define TENON_SERVER_RUN_QUEUE_H

#include "server/config/config.h"
#include "server/run/job.h"

typedef struct srv_queue {
    srv_batching rules; // with a delay and a limit
    int64_t max_batch_size;
    size_t input_count;
    double longest_wait_ms; // where the rules set no time-out that rejects

    srv_job *first, *last; // by priority, then by arrival
    int64_t count;
} srv_queue;

// The job has its time of arrival. If the queue is full, fails the job and returns false.
bool srv_queue_add(srv_queue *queue, srv_job *job);

// Removes the next batch. If that should wait for more jobs, gives null and the time until which;
// with `is_hurried` none waits.
srv_job *srv_queue_take(srv_queue *queue, double now_ms, bool is_hurried, double *due_ms);

// Removes and fails the jobs that are late, and those abandoned that arrived before `stale_ms`.
// `*due_ms` is the earliest deadline that is left.
srv_job *srv_queue_sweep(srv_queue *queue, double now_ms, double stale_ms, double *due_ms);

// Removes and fails them all.
srv_job *srv_queue_clear(srv_queue *queue, const char *problem);

#endif
