// Sample data for a build: a folder of tensors or of images, or random numbers.
#ifndef TENON_CLI_SAMPLES_H
#define TENON_CLI_SAMPLES_H

#include "model.h"
#include "tensor.h"

// All zero is a closed one. It must stay at one address.
typedef struct cli_samples {
    tn_callback *callback;
    const char *path; // of the last file that was read; may be null

    const cli_model_options *options;
    tn_engine *engine; // the model in FP32, which tells what its inputs are
    size_t input_count, batch_count;
    cli_list *files; // for each input, in the order of their names
    cli_tensor *batch;
    tn_vision *vision; // set if the files are images
} cli_samples;

// Reads the folder of --calibrate or, without one, makes one batch up. Close it in either case.
tn_status cli_samples_open(cli_samples *samples, const tn_network *network,
                           const cli_model_options *options);
void cli_samples_close(cli_samples *samples);

#endif
