// One request's work for a model, from the queue to a lane and back.
#ifndef TENON_SERVER_RUN_JOB_H
#define TENON_SERVER_RUN_JOB_H

#include <stdatomic.h>

#include "cli/tensor.h"
#include "tenon/vision.h"

typedef struct srv_job srv_job;
struct srv_job {
    // Either tensors, one for each port of the signature. An output is wanted if it has a name.
    const tn_host_tensor *inputs;
    cli_tensor *outputs;
    // Or an image.
    const tn_frame *frame;
    tn_vision_results *results;

    int64_t rows;
    int64_t priority, timeout_us; // 0: the model's own
    const atomic_bool *is_abandoned;
    // Called once, on any thread, for a job that was queued. The scheduler is then done with it.
    void (*finish)(srv_job *job);

    tn_status status;
    char *problem; // why it failed; free it

    // The scheduler's. Out of the queue, `next` links the jobs of a batch.
    srv_job *previous, *next;
    double arrival_ms, deadline_ms;
};

#endif
