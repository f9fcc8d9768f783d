// trtexec's flags, with the defaults of its version 10, and their translation into Tenon's options.
#ifndef TENON_CLI_TRTEXEC_SETTINGS_H
#define TENON_CLI_TRTEXEC_SETTINGS_H

#include "model.h"

typedef struct trtexec_settings {
    cli_model_options model; // the flags that mean just what Tenon's do
    const char *onnx, *save_engine, *load_engine;
    bool skip_inference;

    cli_list min_shapes, opt_shapes, max_shapes, profiles;
    const char *shapes, *load_inputs;
    int64_t use_profile;

    bool int8, fp16, bf16, no_tf32, strongly_typed;
    const char *input_formats, *output_formats, *pool_sizes, *layer_precisions;
    int64_t level;

    double warm_up_ms, duration_seconds;
    int64_t iterations, streams, average_runs;
    bool no_data_transfers;
    const char *percentiles;

    bool dump_output, dump_profile, dump_layers, separate_profile_run;
    int32_t layer_detail;
    const char *export_times, *export_profile, *export_output, *export_layers;

    // Where the flags go that ask for what Tenon does anyway.
    bool implied;
    int32_t implied_choice;
} trtexec_settings;

// The words of --profilingVerbosity.
enum { TRTEXEC_LAYER_NAMES, TRTEXEC_DETAILED, TRTEXEC_NO_DETAIL };

extern const trtexec_settings trtexec_defaults;
extern const cli_option trtexec_model_flags[], trtexec_build_flags[], trtexec_run_flags[],
    trtexec_report_flags[];

#endif
