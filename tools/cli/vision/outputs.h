// Everything that `tenon vision` prints and writes, as the three callbacks of its pipeline.
#ifndef TENON_CLI_VISION_OUTPUTS_H
#define TENON_CLI_VISION_OUTPUTS_H

#include "model.h"
#include "vision/contract.h"
#include "vision/formats.h"
#include "vision/pictures.h"

typedef struct cli_output_options {
    cli_contract_options contract;
    const char *coco, *coco_annotations, *yolo_folder, *dump_folder;
    int32_t picture_format;
    bool json, yolo_scores;
} cli_output_options;

typedef struct cli_outputs {
    const cli_output_options *options;
    const cli_sources *sources;
    cli_output json, coco;
    cli_coco_ids coco_ids;
    cli_pictures pictures;
    cli_references references;
    bool numbers_are_ids; // every image's name is a number of its own

    // Set by cli_outputs_connect.
    const char *model_path;
    const cli_model_options *model_options;
    const tn_engine *engine;
    const tn_vision *model;
    double start_ms;

    size_t done, failed, truncated;
    bool has_coco_results, has_raw_scores;
    tn_status worst;
} cli_outputs;

// Checks the options and opens the files, before the model is built. Call cli_outputs_end in either
// case.
tn_status cli_outputs_begin(cli_outputs *outputs, const cli_output_options *options,
                            const cli_sources *sources);

// Checks the options against the model, and sets the pipeline's callbacks.
tn_status cli_outputs_connect(cli_outputs *outputs, const char *model_path,
                              const cli_model_options *model_options, const tn_engine *engine,
                              cli_pipeline *pipeline);

// Publishes the files if `status` is TN_OK and some image had results, and sums up. Returns the
// command's outcome.
tn_status cli_outputs_end(cli_outputs *outputs, tn_status status);

#endif
