// A network built in order to be run on sample data.
#ifndef TN_ENGINE_PRECISION_TRIAL_H
#define TN_ENGINE_PRECISION_TRIAL_H

#include "engine/config.h"
#include "tenon/context.h"

// All zero is a closed one.
typedef struct tn_trial {
    tn_engine *engine;
    tn_context *context;
    tn_host_tensor *inputs, *outputs; // of the last batch
    size_t input_count, output_count;
} tn_trial;

// The settings for FP32 on the CPU, with the shape ranges of `given`.
tn_settings tn_reference_settings(const tn_settings *given);

// Builds by rule and with the model's own input and output formats. Close it even after a failure.
tn_status tn_trial_open(tn_trial *trial, const tn_network *network, const tn_settings *settings);
void tn_trial_close(tn_trial *trial);

// Fetches one batch, checks it and runs it. It is a failure if the samples end at batch 0.
tn_status tn_trial_run(tn_trial *trial, tn_callback *samples, size_t index, bool *ended);

// Element `index` of a dense tensor of any type.
double tn_host_element(const tn_host_tensor *tensor, size_t index);

#endif
