// Takes many images through a model. Each worker reads a batch, borrows a model to run it, and
// prepares its outputs, so those stages overlap across workers; whoever completes the oldest batch
// delivers it. A fixed ring of batches bounds the memory and keeps the order.
#ifndef TENON_CLI_VISION_PIPELINE_H
#define TENON_CLI_VISION_PIPELINE_H

#include "vision/sources.h"

enum { CLI_SHOT_TEXTS = 3 };

// An image, or a frame of a video, on its way.
typedef struct cli_shot {
    const cli_source *source;
    int64_t frame; // from 0; -1 for an image
    size_t number; // its place among all the shots, from 1
    img_image image;
    tn_vision_results *results;
    double read_ms;
    tn_status status;
    char *problem;               // why it has no results, or null
    char *texts[CLI_SHOT_TEXTS]; // from `prepare` to `deliver`; the pipeline frees them
} cli_shot;

typedef struct cli_pipeline {
    const cli_sources *sources;
    int64_t pixel_limit;
    tn_vision **models; // each serves one worker at a time
    size_t model_count, worker_count, batch_size;

    // A failure of any of these stops the pipeline, but a limit that `prepare` meets fails one
    // shot.
    void *user;
    // Optional. Called while `model` still holds the tensors of this shot, even if decoding failed.
    tn_status (*inspect)(void *user, tn_vision *model, const cli_shot *shot);
    // Called in any order, from many threads, for each shot that has results.
    tn_status (*prepare)(void *user, cli_shot *shot);
    // Called in order, one at a time, for every shot.
    tn_status (*deliver)(void *user, const cli_shot *shot);
} cli_pipeline;

tn_status cli_run_pipeline(const cli_pipeline *pipeline);

#endif
