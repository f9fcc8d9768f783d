// Shares one model version's lanes among requests, with a thread for each lane and one that keeps
// the deadlines. All but its making and destruction is thread-safe.
#ifndef TENON_SERVER_RUN_SCHEDULER_H
#define TENON_SERVER_RUN_SCHEDULER_H

#include "server/run/lane.h"
#include "server/run/queue.h"

typedef struct srv_scheduler srv_scheduler;

typedef struct srv_scheduler_setup {
    srv_queue queue; // empty
    srv_instance *instances;
    size_t instance_count;
    srv_tally *tally;
    bool is_predictable; // the model's time depends on its inputs' shapes, and not their values
} srv_scheduler_setup;

// Destroy `*out` in either case, once it has no jobs.
tn_status srv_scheduler_create(const srv_scheduler_setup *setup, srv_scheduler **out);
void srv_scheduler_destroy(srv_scheduler *scheduler);

// Returns whether it queued the job. If not, the job has its outcome: it was refused, or run on
// this thread because that is known to take less time than handing it over.
bool srv_scheduler_submit(srv_scheduler *scheduler, srv_job *job);

// From now on, no job waits for a fuller batch.
void srv_scheduler_hurry(srv_scheduler *scheduler);

// Fails the jobs that are waiting, and cancels those that might run without end.
void srv_scheduler_clear(srv_scheduler *scheduler, const char *problem);

int64_t srv_scheduler_pending_count(srv_scheduler *scheduler);

#endif
