#include "server/run/tally.h"

#include <string.h>
#include <time.h>

#include "cli/memory.h"

static int64_t nanoseconds(double ms) {
    return (int64_t)(ms * 1e6);
}

void srv_tally_release(srv_tally *tally) {
    free(tally->sizes);
}

static srv_size_totals *find_size(srv_tally *tally, int64_t rows) {
    size_t place = 0;
    while (place < tally->size_count && tally->sizes[place].rows < rows) place++;
    if (place == tally->size_count || tally->sizes[place].rows != rows) {
        tally->sizes = cli_grow(tally->sizes, tally->size_count, sizeof *tally->sizes);
        memmove(tally->sizes + place + 1, tally->sizes + place,
                (tally->size_count++ - place) * sizeof *tally->sizes);
        tally->sizes[place] = (srv_size_totals){.rows = rows};
    }
    return &tally->sizes[place];
}

void srv_tally_run(srv_tally *tally, const srv_run *run) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    pthread_mutex_lock(&tally->lock);
    srv_totals *totals = &tally->totals;
    srv_size_totals *size = find_size(tally, run->rows);
    totals->last_ms = (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
    totals->successes += run->requests;
    totals->rows += run->rows;
    totals->runs++;
    size->runs++;
    totals->queue_ns += nanoseconds(run->queue_ms);
    totals->success_ns += nanoseconds(run->queue_ms);
    for (int stage = 0; stage < SRV_STAGE_COUNT; stage++) {
        const int64_t ns = nanoseconds(run->stage_ms[stage]);
        size->stage_ns[stage] += ns;
        totals->stage_ns[stage] += ns * run->requests;
        totals->success_ns += ns * run->requests;
    }
    pthread_mutex_unlock(&tally->lock);
}

void srv_tally_failure(srv_tally *tally, srv_failure failure, double ms) {
    pthread_mutex_lock(&tally->lock);
    tally->totals.failures[failure]++;
    tally->totals.failure_ns += nanoseconds(ms);
    pthread_mutex_unlock(&tally->lock);
}

srv_totals srv_tally_totals(srv_tally *tally) {
    pthread_mutex_lock(&tally->lock);
    const srv_totals totals = tally->totals;
    pthread_mutex_unlock(&tally->lock);
    return totals;
}

static json_t *duration(json_int_t count, json_int_t ns) {
    return json_pack("{sI sI}", "count", count, "ns", ns);
}

static json_t *with_stages(json_t *object, int64_t count, const int64_t *stage_ns) {
    static const char *const names[] = {"compute_input", "compute_infer", "compute_output"};
    for (int stage = 0; stage < SRV_STAGE_COUNT; stage++)
        json_object_set_new(object, names[stage], duration(count, stage_ns[stage]));
    return object;
}

json_t *srv_tally_json(srv_tally *tally) {
    json_t *sizes = json_array();
    pthread_mutex_lock(&tally->lock);
    const srv_totals totals = tally->totals;
    for (size_t i = 0; i < tally->size_count; i++) {
        const srv_size_totals *size = &tally->sizes[i];
        json_t *entry = json_pack("{sI}", "batch_size", (json_int_t)size->rows);
        json_array_append_new(sizes, with_stages(entry, size->runs, size->stage_ns));
    }
    pthread_mutex_unlock(&tally->lock);

    int64_t failures = 0;
    for (int i = 0; i < SRV_FAILURE_COUNT; i++) failures += totals.failures[i];
    json_t *times = json_pack(
        "{so so so so so}", "success", duration(totals.successes, totals.success_ns), "fail",
        duration(failures, totals.failure_ns), "queue", duration(totals.successes, totals.queue_ns),
        "cache_hit", duration(0, 0), "cache_miss", duration(0, 0));
    return json_pack("{sI sI sI so so}", "last_inference", (json_int_t)totals.last_ms,
                     "inference_count", (json_int_t)totals.rows, "execution_count",
                     (json_int_t)totals.runs, "inference_stats",
                     with_stages(times, totals.successes, totals.stage_ns), "batch_stats", sizes);
}
