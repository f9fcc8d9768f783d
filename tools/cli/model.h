// From the MODEL operand and the common options to a plan, and on to an engine.
#ifndef TENON_CLI_MODEL_H
#define TENON_CLI_MODEL_H

#include "command.h"
#include "tenon/tenon.h"
#include "tenon/vision.h"

// All zero is the default.
typedef struct cli_model_options {
    tn_backend_kind backend;
    int64_t device, threads;
    bool strict, quiet, verbose;
    cli_list plugins;
    cli_list shapes; // [NAME=]SHAPE or [NAME=]MIN:OPT:MAX

    // The rest matter only to a build.
    tn_precision precision;
    tn_level level;
    cli_list formats; // [NAME=]WORD,WORD
    double workspace_mib;
    const char *timing_cache;
    bool no_fallback, no_rewrites, no_winograd, no_cache;
    cli_list layer_precisions; // PATTERN=PRECISION
    const char *sample_folder, *calibration_cache;
    tn_calibration_method calibration_method;
    double percentile;
    bool invents_samples;                   // calibrates on random data; set by `tenon trtexec`
    const tn_vision_option *vision_options; // for sample images; borrowed from a recipe
    size_t vision_option_count;

    // Only `tenon build` offers these.
    const char *architectures;
    cli_list metadata; // KEY=VALUE
    double max_error;
    bool lean;

    // No option sets these.
    bool prefer_lean;
    bool will_save;         // the plan of an opened engine; if not, it need not hold its network
    cli_list debug_tensors; // set by `tenon compare`
} cli_model_options;

// The words of --precision, in tn_precision's order.
extern const char cli_precision_names[];

extern const cli_option cli_device_options[], cli_build_options[];

// The two rows for a command's `groups`, where `field` of its settings is a cli_model_options.
#define CLI_MODEL_GROUPS(settings_type, field)                                                     \
    {"Common options", cli_device_options, offsetof(settings_type, field)}, {                      \
        "Building from ONNX", cli_build_options, offsetof(settings_type, field)                    \
    }

tn_status cli_load_plugins(cli_list libraries);

// Builds an ONNX file, with a progress bar; Ctrl-C cancels.
tn_status cli_build_plan(const char *path, const cli_model_options *options, tn_plan **out);

// These four give an engine, to be freed with tn_engine_destroy.
tn_status cli_engine_of_plan(const tn_plan *plan, const cli_model_options *options,
                             tn_engine **out);
tn_status cli_build_engine(const tn_network *network, const cli_model_options *options,
                           tn_engine **out);
tn_status cli_load_engine(const char *path, const cli_model_options *options, tn_engine **out);
// Loads a plan, or builds an ONNX file.
tn_status cli_open_engine(const char *path, const cli_model_options *options, tn_engine **out);

// If the back end was left to `auto`, says which it took for the model at `path`, and why.
void cli_explain_backend(const char *path, const cli_model_options *options,
                         tn_backend_kind chosen);

#endif
