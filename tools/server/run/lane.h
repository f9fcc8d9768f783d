// Runs batches on an engine.
//
// An *instance* computes one batch at a time. On a GPU it has two *lanes*, each with a context, a
// stream and pinned buffers, so that one uploads the next batch and downloads the last while the
// other computes. An event orders their computing on the device, with no gap for the host. Where
// nothing overlaps, as on the CPU, one lane runs the same steps on the caller's thread.
#ifndef TENON_SERVER_RUN_LANE_H
#define TENON_SERVER_RUN_LANE_H

#include "cli/recipe/recipe.h"
#include "server/config/signature.h"
#include "server/run/job.h"
#include "server/run/tally.h"

// Whoever fills it in keeps what it points to, for as long as its lanes live.
typedef struct srv_instance {
    tn_engine *engine;
    const srv_signature *signature;
    const cli_recipe *recipe; // for images
    bool overlaps;

    pthread_mutex_t turn;     // held while a lane queues its computing
    tn_event *last_computing; // marks the end of the latest
} srv_instance;

typedef struct srv_lane srv_lane;

// Destroy `*out` in either case.
tn_status srv_lane_create(srv_instance *instance, srv_lane **out);
void srv_lane_destroy(srv_lane *lane);

// Runs the jobs that `batch` links as one, which succeeds or fails whole. Fills in `stage_ms`.
tn_status srv_lane_run(srv_lane *lane, srv_job *batch, double stage_ms[SRV_STAGE_COUNT]);

// While this is set, runs on tensors fail with TN_CANCELLED. Thread-safe.
void srv_lane_set_cancelled(srv_lane *lane, bool is_cancelled);

#endif
