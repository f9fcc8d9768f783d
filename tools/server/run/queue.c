#include "server/run/queue.h"

#include <math.h>
#include <string.h>

#include "cli/memory.h"

// The priority of a late job that is delayed instead of rejected.
static const int64_t LAST = INT64_MAX;

static void insert(srv_queue *queue, srv_job *job) {
    srv_job *before = queue->last;
    while (before && before->priority > job->priority) before = before->previous;
    job->previous = before;
    job->next = before ? before->next : queue->first;
    *(before ? &before->next : &queue->first) = job;
    *(job->next ? &job->next->previous : &queue->last) = job;
    queue->count++;
}

static void extract(srv_queue *queue, srv_job *job) {
    *(job->previous ? &job->previous->next : &queue->first) = job->next;
    *(job->next ? &job->next->previous : &queue->last) = job->previous;
    job->previous = job->next = NULL;
    queue->count--;
}

// A request may only shorten the model's time-out.
static double allowed_wait_ms(const srv_queue *queue, const srv_job *job) {
    const srv_batching *rules = &queue->rules;
    const double usual =
        rules->timeout_us > 0 ? (double)rules->timeout_us / 1e3 : queue->longest_wait_ms;
    const bool has_own = rules->lets_requests_set_timeout && job->timeout_us > 0;
    return has_own ? fmin(usual, (double)job->timeout_us / 1e3) : usual;
}

static void set_failure(srv_job *job, tn_status status, const char *problem) {
    job->status = status;
    job->problem = cli_format("%s", problem);
}

bool srv_queue_add(srv_queue *queue, srv_job *job) {
    if (queue->count >= queue->rules.queue_limit) {
        set_failure(job, TN_UNAVAILABLE, "Exceeds maximum queue size");
        return false;
    }
    if (job->priority < 1 || job->priority > queue->rules.level_count)
        job->priority = queue->rules.usual_level;
    job->deadline_ms = job->arrival_ms + allowed_wait_ms(queue, job);
    insert(queue, job);
    return true;
}

static bool can_join(const srv_queue *queue, const srv_job *first, const srv_job *other) {
    if (first->frame || other->frame) return first->frame && other->frame;
    for (size_t i = 0; i < queue->input_count; i++) {
        const tn_shape *a = &first->inputs[i].shape, *b = &other->inputs[i].shape;
        if (a->rank != b->rank ||
            memcmp(a->dims + 1, b->dims + 1, (size_t)(a->rank - 1) * sizeof *a->dims) != 0)
            return false;
    }
    return true;
}

// How many jobs the next batch has, and when it is due: at once if it is full or of a preferred
// size. A job of another shape is passed over, and leads a later batch.
static size_t plan_batch(const srv_queue *queue, double *due_ms) {
    *due_ms = -INFINITY;
    if (!queue->rules.is_on || queue->max_batch_size == 0) return 1;
    size_t count = 0, preferred_count = 0;
    int64_t rows = 0;
    double oldest_ms = INFINITY;
    const srv_job *job = queue->first;
    for (; job && rows < queue->max_batch_size; job = job->next) {
        oldest_ms = fmin(oldest_ms, job->arrival_ms);
        if (!can_join(queue, queue->first, job)) continue;
        if (rows + job->rows > queue->max_batch_size) break;
        rows += job->rows;
        count++;
        if (srv_has_number(queue->rules.preferred_sizes, rows)) preferred_count = count;
    }
    if (preferred_count > 0) return preferred_count;
    if (!job && rows < queue->max_batch_size)
        *due_ms = oldest_ms + (double)queue->rules.delay_us / 1e3;
    return count;
}

srv_job *srv_queue_take(srv_queue *queue, double now_ms, bool is_hurried, double *due_ms) {
    *due_ms = INFINITY;
    if (!queue->first) return NULL;
    size_t count = plan_batch(queue, due_ms);
    if (now_ms < *due_ms && !is_hurried) return NULL;
    srv_job *first = queue->first, *last = first;
    extract(queue, first);
    for (srv_job *job = queue->first, *next; count > 1; job = next) {
        next = job->next;
        if (!can_join(queue, first, job)) continue;
        extract(queue, job);
        last = last->next = job;
        count--;
    }
    return first;
}

static void fail(srv_queue *queue, srv_job *job, tn_status status, const char *problem,
                 srv_job **failed) {
    extract(queue, job);
    set_failure(job, status, problem);
    job->next = *failed;
    *failed = job;
}

srv_job *srv_queue_sweep(srv_queue *queue, double now_ms, double stale_ms, double *due_ms) {
    srv_job *failed = NULL;
    for (srv_job *job = queue->first, *next; job; job = next) {
        next = job->next;
        if (job->arrival_ms <= stale_ms && *job->is_abandoned) {
            fail(queue, job, TN_CANCELLED, "the client closed the connection", &failed);
        } else if (job->deadline_ms > now_ms) {
            continue;
        } else if (queue->rules.delays_late_requests && job->priority != LAST) {
            extract(queue, job);
            job->priority = LAST;
            job->deadline_ms = job->arrival_ms + queue->longest_wait_ms;
            insert(queue, job);
        } else {
            fail(queue, job, TN_UNAVAILABLE, "Request timeout expired", &failed);
        }
    }
    *due_ms = INFINITY;
    for (const srv_job *job = queue->first; job; job = job->next)
        *due_ms = fmin(*due_ms, job->deadline_ms);
    return failed;
}

srv_job *srv_queue_clear(srv_queue *queue, const char *problem) {
    srv_job *failed = NULL;
    while (queue->last) fail(queue, queue->last, TN_UNAVAILABLE, problem, &failed);
    return failed;
}
