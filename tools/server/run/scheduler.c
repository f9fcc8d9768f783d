#include "server/run/scheduler.h"

#include <math.h>

#include "cli/clock.h"
#include "cli/memory.h"
#include "server/threads.h"

// A run this short may hold up the thread that serves connections.
static const double QUICK_MS = 0.1;
// A thread that loses its core makes a quick run look slow.
enum { FORGIVEN_RUNS = 2 };
// How often jobs are checked for clients that have left.
static const double SWEEP_MS = 100;

// A lane, and the thread that feeds it.
typedef struct driver {
    srv_scheduler *scheduler;
    srv_lane *lane;
    int *instance_load; // how many of its instance's lanes are busy
    bool is_busy;
    int64_t quick_size;     // inputs of up to so many bytes have run quickly; -1 if none have
    int slow_count;         // of such runs in a row that did not
    const srv_job *watched; // the batch that is running, if the timekeeper may cancel it
    double watched_ms;      // since when
    pthread_cond_t has_work;
    pthread_t thread;
    pthread_t last_user; // of its lane: its own thread, or a caller's
} driver;

struct srv_scheduler {
    srv_tally *tally;
    bool is_predictable, may_run_at_once;
    driver *drivers;
    size_t driver_count, started_count;
    pthread_t timekeeper;
    bool has_timekeeper;

    pthread_mutex_t lock; // guards the rest, and the drivers' states
    srv_queue queue;
    int *instance_loads;
    bool is_hurried, is_stopping;
    double sweep_ms; // when the timekeeper will next wake
    pthread_cond_t has_deadline;
    uint64_t taken_count, finished_count; // of batches
    pthread_cond_t has_finished;
};

// The idle driver whose instance has the least to do, or null.
static driver *find_idle(const srv_scheduler *self) {
    driver *best = NULL;
    for (driver *next = self->drivers; next < self->drivers + self->driver_count; next++)
        if (!next->is_busy && (!best || *next->instance_load < *best->instance_load)) best = next;
    return best;
}

// The one that this thread used last, if it is idle: its memory is still in this core's cache.
static driver *find_familiar(const srv_scheduler *self) {
    for (driver *next = self->drivers; next < self->drivers + self->driver_count; next++)
        if (!next->is_busy && pthread_equal(next->last_user, pthread_self())) return next;
    return find_idle(self);
}

static void wake_driver(const srv_scheduler *self) {
    driver *idle = self->queue.first ? find_idle(self) : NULL;
    if (idle) pthread_cond_signal(&idle->has_work);
}

static int64_t input_size(const srv_scheduler *self, const srv_job *job) {
    size_t size = 0;
    for (size_t i = 0; i < self->queue.input_count; i++) size += cli_tensor_bytes(&job->inputs[i]);
    return (int64_t)size;
}

static void note_speed(driver *self, const srv_job *batch, double ms) {
    if (batch->frame) return;
    const int64_t size = input_size(self->scheduler, batch);
    if (ms < QUICK_MS) {
        self->slow_count = 0;
        if (size > self->quick_size) self->quick_size = size;
    } else if (size <= self->quick_size && !batch->next && ++self->slow_count > FORGIVEN_RUNS) {
        self->quick_size = -1;
    }
}

// Needs the lock.
static void sweep_by(srv_scheduler *self, double ms) {
    if (ms >= self->sweep_ms) return;
    self->sweep_ms = ms;
    pthread_cond_signal(&self->has_deadline);
}

static void watch(driver *self, const srv_job *batch) {
    pthread_mutex_lock(&self->scheduler->lock);
    srv_lane_set_cancelled(self->lane, false);
    self->watched = batch;
    self->watched_ms = cli_now_ms();
    sweep_by(self->scheduler, self->watched_ms + SWEEP_MS);
    pthread_mutex_unlock(&self->scheduler->lock);
}

// Where the data decides how long a run takes, a request could make it endless.
static tn_status run_watched(driver *self, srv_job *batch, double *stage_ms) {
    if (self->scheduler->is_predictable) return srv_lane_run(self->lane, batch, stage_ms);
    watch(self, batch);
    const tn_status status = srv_lane_run(self->lane, batch, stage_ms);
    watch(self, NULL);
    return status == TN_CANCELLED ? cli_fail(status, "Request timeout expired while it ran")
                                  : status;
}

static tn_status run_together(driver *self, srv_job *batch) {
    const double start_ms = cli_now_ms();
    srv_run run = {0};
    CLI_TRY(run_watched(self, batch, run.stage_ms));
    for (const srv_job *job = batch; job; job = job->next) {
        run.requests++;
        run.rows += job->rows;
        run.queue_ms += start_ms - job->arrival_ms;
    }
    note_speed(self, batch, cli_now_ms() - start_ms);
    srv_tally_run(self->scheduler->tally, &run);
    return TN_OK;
}

// If the batch fails as a whole, its jobs run alone, so that only the guilty one is lost.
static void run_batch(driver *self, srv_job *batch) {
    if (batch->next && run_together(self, batch) == TN_OK) return;
    for (srv_job *job = batch; job; job = job->next) {
        srv_job *next = job->next;
        job->next = NULL;
        job->status = run_together(self, job);
        job->next = next;
        if (job->status == TN_OK) continue;
        job->problem = cli_format("%s", cli_error());
        srv_tally_failure(self->scheduler->tally,
                          job->status == TN_CANCELLED ? SRV_CANCELED : SRV_BACKEND,
                          cli_now_ms() - job->arrival_ms);
    }
}

// Needs the lock, which it lets go of while the batch runs.
static void occupy(driver *self, srv_job *batch) {
    srv_scheduler *scheduler = self->scheduler;
    self->is_busy = true;
    self->last_user = pthread_self();
    ++*self->instance_load;
    wake_driver(scheduler);
    pthread_mutex_unlock(&scheduler->lock);
    run_batch(self, batch);
    pthread_mutex_lock(&scheduler->lock);
    self->is_busy = false;
    --*self->instance_load;
}

static void finish_all(srv_job *jobs) {
    for (srv_job *job = jobs, *next; job; job = next) {
        next = job->next;
        job->finish(job);
    }
}

static void run_in_order(driver *self, srv_job *batch) {
    srv_scheduler *scheduler = self->scheduler;
    const bool keeps_order = scheduler->queue.rules.keeps_order;
    const uint64_t number = scheduler->taken_count++;
    occupy(self, batch);
    while (keeps_order && scheduler->finished_count != number)
        pthread_cond_wait(&scheduler->has_finished, &scheduler->lock);
    pthread_mutex_unlock(&scheduler->lock);
    finish_all(batch);
    pthread_mutex_lock(&scheduler->lock);
    scheduler->finished_count++;
    if (keeps_order) pthread_cond_broadcast(&scheduler->has_finished);
}

static void *drive(void *user) {
    driver *self = user;
    srv_scheduler *scheduler = self->scheduler;
    pthread_mutex_lock(&scheduler->lock);
    while (!scheduler->is_stopping) {
        double due_ms = INFINITY;
        srv_job *batch = self->is_busy ? NULL // lent to a caller
                                       : srv_queue_take(&scheduler->queue, cli_now_ms(),
                                                        scheduler->is_hurried, &due_ms);
        if (batch) run_in_order(self, batch);
        else srv_wait_until(&self->has_work, &scheduler->lock, due_ms);
    }
    pthread_mutex_unlock(&scheduler->lock);
    return NULL;
}

static void finish_rejected(const srv_scheduler *self, srv_job *jobs) {
    for (const srv_job *job = jobs; job; job = job->next)
        srv_tally_failure(self->tally, job->status == TN_CANCELLED ? SRV_CANCELED : SRV_REJECTED,
                          cli_now_ms() - job->arrival_ms);
    finish_all(jobs);
}

// Cancels the runs that began before `late_ms`, and those that have lost a client. Returns whether
// any is being watched.
static bool cancel_runs(const srv_scheduler *self, double late_ms, double stale_ms) {
    bool is_watching = false;
    for (const driver *next = self->drivers; next < self->drivers + self->driver_count; next++) {
        for (const srv_job *job = next->watched; job; job = job->next) {
            is_watching = true;
            if (next->watched_ms < (*job->is_abandoned ? stale_ms : late_ms))
                srv_lane_set_cancelled(next->lane, true);
        }
    }
    return is_watching;
}

static void *keep_time(void *user) {
    srv_scheduler *self = user;
    pthread_mutex_lock(&self->lock);
    while (!self->is_stopping) {
        const double now_ms = cli_now_ms();
        srv_job *rejected =
            srv_queue_sweep(&self->queue, now_ms, now_ms - SWEEP_MS, &self->sweep_ms);
        if (cancel_runs(self, now_ms - self->queue.longest_wait_ms, now_ms - SWEEP_MS) ||
            self->queue.first)
            self->sweep_ms = fmin(self->sweep_ms, now_ms + SWEEP_MS);
        if (!rejected) {
            srv_wait_until(&self->has_deadline, &self->lock, self->sweep_ms);
            continue;
        }
        wake_driver(self); // another job may now lead the queue
        pthread_mutex_unlock(&self->lock);
        finish_rejected(self, rejected);
        pthread_mutex_lock(&self->lock);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static bool run_at_once(srv_scheduler *self, srv_job *job) {
    if (!self->may_run_at_once || self->queue.first || job->frame) return false;
    driver *idle = find_familiar(self);
    if (!idle || input_size(self, job) > idle->quick_size) return false;
    occupy(idle, job);
    wake_driver(self);
    return true;
}

static bool enqueue(srv_scheduler *self, srv_job *job) {
    if (!srv_queue_add(&self->queue, job)) {
        srv_tally_failure(self->tally, SRV_REJECTED, 0);
        return false;
    }
    wake_driver(self);
    sweep_by(self, fmin(job->deadline_ms, job->arrival_ms + SWEEP_MS));
    return true;
}

bool srv_scheduler_submit(srv_scheduler *self, srv_job *job) {
    job->arrival_ms = cli_now_ms();
    pthread_mutex_lock(&self->lock);
    const bool is_queued = !run_at_once(self, job) && enqueue(self, job);
    pthread_mutex_unlock(&self->lock);
    return is_queued;
}

void srv_scheduler_hurry(srv_scheduler *self) {
    pthread_mutex_lock(&self->lock);
    self->is_hurried = true;
    wake_driver(self);
    pthread_mutex_unlock(&self->lock);
}

void srv_scheduler_clear(srv_scheduler *self, const char *problem) {
    pthread_mutex_lock(&self->lock);
    srv_job *rejected = srv_queue_clear(&self->queue, problem);
    cancel_runs(self, INFINITY, INFINITY);
    pthread_mutex_unlock(&self->lock);
    finish_rejected(self, rejected);
}

int64_t srv_scheduler_pending_count(srv_scheduler *self) {
    pthread_mutex_lock(&self->lock);
    const int64_t count = self->queue.count;
    pthread_mutex_unlock(&self->lock);
    return count;
}

static tn_status add_driver(srv_scheduler *self, srv_instance *instance, int *instance_load) {
    driver *added = &self->drivers[self->driver_count++];
    *added = (driver){.scheduler = self, .instance_load = instance_load, .quick_size = -1};
    srv_condition_init(&added->has_work);
    return srv_lane_create(instance, &added->lane);
}

tn_status srv_scheduler_create(const srv_scheduler_setup *setup, srv_scheduler **out) {
    srv_scheduler *self = *out = cli_allocate(1, sizeof *self);
    const srv_batching *rules = &setup->queue.rules;
    *self = (srv_scheduler){
        .tally = setup->tally,
        .is_predictable = setup->is_predictable,
        .may_run_at_once = setup->is_predictable && rules->delay_us == 0 && !rules->keeps_order,
        .drivers = cli_allocate(2 * setup->instance_count, sizeof *self->drivers),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .queue = setup->queue,
        .instance_loads = cli_allocate(setup->instance_count, sizeof *self->instance_loads),
        .has_finished = PTHREAD_COND_INITIALIZER};
    srv_condition_init(&self->has_deadline);
    for (size_t i = 0; i < setup->instance_count; i++) {
        srv_instance *instance = &setup->instances[i];
        self->may_run_at_once &= !instance->overlaps;
        for (int lane = 0; lane < (instance->overlaps ? 2 : 1); lane++)
            CLI_TRY(add_driver(self, instance, &self->instance_loads[i]));
    }
    for (; self->started_count < self->driver_count; self->started_count++) {
        driver *next = &self->drivers[self->started_count];
        CLI_TRY(srv_thread_start(&next->thread, "tenon lane", drive, next));
    }
    CLI_TRY(srv_thread_start(&self->timekeeper, "tenon deadlines", keep_time, self));
    self->has_timekeeper = true;
    return TN_OK;
}

void srv_scheduler_destroy(srv_scheduler *self) {
    if (!self) return;
    pthread_mutex_lock(&self->lock);
    self->is_stopping = true;
    pthread_cond_signal(&self->has_deadline);
    for (size_t i = 0; i < self->driver_count; i++) pthread_cond_signal(&self->drivers[i].has_work);
    pthread_mutex_unlock(&self->lock);
    if (self->has_timekeeper) pthread_join(self->timekeeper, NULL);
    for (size_t i = 0; i < self->started_count; i++) pthread_join(self->drivers[i].thread, NULL);
    for (size_t i = 0; i < self->driver_count; i++) srv_lane_destroy(self->drivers[i].lane);
    free(self->drivers);
    free(self->instance_loads);
    free(self);
}
