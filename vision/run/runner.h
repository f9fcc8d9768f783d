// Takes frames through the model: their tiles are gathered into batches, and each batch is
// preprocessed, run and decoded.
#ifndef TNV_RUN_RUNNER_H
#define TNV_RUN_RUNNER_H

#include "decode/decoder.h"
#include "input/resize.h"
#include "run/gpu.h"

struct tn_vision {
    tnv_recipe recipe;
    tnv_resizer resizer;
    tnv_decoder decoder;

    // The rest stays zero in a detached one.
    tnv_session session;
    tnv_gpu gpu;
    tnv_buffer moved_frame; // a frame's copy on the side that resizes it
    TNV_LIST(tnv_job) jobs; // the batch being gathered
};

tn_status tnv_run_frames(tn_vision *vision, const tn_frame *frames, size_t count,
                         tn_vision_results *const *results);

#endif
