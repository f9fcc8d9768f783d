// A model version's statistics. All of it is thread-safe.
#ifndef TENON_SERVER_RUN_TALLY_H
#define TENON_SERVER_RUN_TALLY_H

#include <pthread.h>

#include "cli/json.h"

enum { SRV_INPUT_STAGE, SRV_INFER_STAGE, SRV_OUTPUT_STAGE, SRV_STAGE_COUNT };

// Why a request failed, as Triton's metrics tell them apart.
typedef enum srv_failure {
    SRV_REJECTED,
    SRV_CANCELED,
    SRV_BACKEND,
    SRV_OTHER,
    SRV_FAILURE_COUNT
} srv_failure;

// A run counts its times once for each request in it.
typedef struct srv_totals {
    int64_t successes, failures[SRV_FAILURE_COUNT];
    int64_t rows, runs;
    int64_t success_ns, failure_ns, queue_ns, stage_ns[SRV_STAGE_COUNT];
    int64_t last_ms; // since the epoch
} srv_totals;

typedef struct srv_size_totals {
    int64_t rows, runs, stage_ns[SRV_STAGE_COUNT];
} srv_size_totals;

// All zero, with `lock` initialised, is an empty one.
typedef struct srv_tally {
    pthread_mutex_t lock;
    srv_totals totals;
    srv_size_totals *sizes; // by rows
    size_t size_count;
} srv_tally;

// One run that succeeded.
typedef struct srv_run {
    int64_t requests, rows;
    double queue_ms; // summed over its requests
    double stage_ms[SRV_STAGE_COUNT];
} srv_run;

void srv_tally_release(srv_tally *tally);
void srv_tally_run(srv_tally *tally, const srv_run *run);
void srv_tally_failure(srv_tally *tally, srv_failure failure, double ms);

srv_totals srv_tally_totals(srv_tally *tally);

// An entry of Triton's "model_stats", but for the model's name and version.
json_t *srv_tally_json(srv_tally *tally);

#endif
