#include "model.h"

#include <stdlib.h>

#include "config.h"
#include "console.h"
#include "files.h"
#include "interrupt.h"
#include "precision.h"

#define FIELD(name) offsetof(cli_model_options, name)

const char cli_precision_names[] = "fp32|tf32|fp16|bf16|int8";

const cli_option cli_device_options[] = {
    {"backend", CLI_CHOICE, FIELD(backend), "auto|cpu|cuda|tensorrt",
     .help = "Where to run. auto, the default, takes a plan's own back end; for ONNX it takes "
             "CUDA if it can be used, and else the CPU"},
    {"device", CLI_INTEGER, FIELD(device), "N", "Which GPU (default 0)", .most = 1023},
    {"threads", CLI_INTEGER, FIELD(threads), "N", "CPU threads (default 0: one for each core)",
     .most = 1024},
    {"shape", CLI_LIST, FIELD(shapes), "[NAME=]SHAPE",
     .help = "Fix a dynamic input, as 1x3x224x224, or bound it, as MIN:OPT:MAX. Naming an input "
             "again starts another profile"},
    {"plugin", CLI_LIST, FIELD(plugins), "LIBRARY", .help = "Load custom operators"},
    {"strict", CLI_FLAG, FIELD(strict),
     .help = "Refuse a plan that does not fit this machine, instead of rebuilding it"},
    {"quiet", CLI_FLAG, FIELD(quiet), .help = "No notes, warnings or progress", .letter = 'q'},
    {"verbose", CLI_FLAG, FIELD(verbose), .help = "Show the library's whole log", .letter = 'v'},
    {0},
};

const cli_option cli_build_options[] = {
    {"precision", CLI_CHOICE, FIELD(precision), cli_precision_names,
     .help = "What the model's FP32 tensors become (default fp32)"},
    {"layer-precision", CLI_LIST, FIELD(layer_precisions), "PATTERN=PRECISION",
     .help = "The precision of the nodes whose names match, as '/head/*=fp32'. The last match "
             "counts"},
    {"calibrate", CLI_TEXT, FIELD(sample_folder), "DIR",
     .help = "Sample data, as .npy files or images. It gives INT8 its scales, and keeps in FP32 "
             "what would overflow FP16"},
    {"calibration-method", CLI_CHOICE, FIELD(calibration_method), "minmax|entropy|percentile",
     .help = "How a tensor's range is chosen (default minmax)"},
    {"calibration-percentile", CLI_NUMBER, FIELD(percentile), "P",
     "The share of the values that the range covers (default 99.99)", .least = 50, .most = 100},
    {"calibration-cache", CLI_TEXT, FIELD(calibration_cache), "FILE",
     .help = "Scales in TensorRT's format: read if the file is there, and else written"},
    {"level", CLI_CHOICE, FIELD(level), "default|0|1|2|3|4|5",
     .help = "How long to look for fast kernels; 0 picks them by rule (default 3)"},
    {"io-format", CLI_LIST, FIELD(formats), "[NAME=]FORMAT",
     .help = "A type (fp16, bf16, fp32, uint8...), a layout (channels-last, linear) or both, as "
             "fp16,channels-last. Without a name, the type is for every FP32 input and output, "
             "and the layout for every one of rank 4"},
    {"workspace", CLI_NUMBER, FIELD(workspace_mib), "MIB",
     "Limit one layer's temporary memory (default 0: no limit)", .most = 1 << 30},
    {"timing-cache", CLI_TEXT, FIELD(timing_cache), "FILE",
     .help = "Read kernel timings from this file, if it is there, and add this build's to it"},
    {"no-fallback", CLI_FLAG, FIELD(no_fallback),
     .help = "Fail if a layer would run on the slow reference code"},
    {"no-rewrites", CLI_FLAG, FIELD(no_rewrites),
     .help = "Turn fusion off, to narrow down a fault"},
    {"no-winograd", CLI_FLAG, FIELD(no_winograd),
     .help = "Sum CPU convolutions directly, which rounds less"},
    {"no-cache", CLI_FLAG, FIELD(no_cache), .help = "Keep no kernels or timings on disk"},
    {0},
};

tn_status cli_load_plugins(cli_list libraries) {
    static size_t loaded; // a command that opens many models passes the same list each time
    for (; loaded < libraries.count; loaded++)
        CLI_CALL(tn_plugin_load_library(libraries.items[loaded]));
    return TN_OK;
}

static tn_status set_up(const cli_model_options *options) {
    cli_set_verbosity(options->verbose ? CLI_VERBOSE : options->quiet ? CLI_QUIET : CLI_NORMAL);
    return cli_load_plugins(options->plugins);
}

static tn_status build_network(const tn_network *network, tn_config *config, tn_plan **out) {
    tn_callback *logger = NULL, *monitor = NULL;
    tn_builder *builder = NULL;
    tn_status status = cli_logger_create(&logger);
    if (status == TN_OK) status = cli_monitor_create(&monitor);
    if (status == TN_OK) status = cli_library(tn_config_set_monitor(config, monitor));
    if (status == TN_OK) status = cli_library(tn_builder_create(logger, &builder));
    cli_defer_interrupt(true);
    if (status == TN_OK) status = cli_library(tn_builder_build(builder, network, config, out));
    cli_defer_interrupt(false);
    if (status == TN_INVALID_STATE)
        status = cli_fail(CLI_NO_SCALES, "%s; give --calibrate DIR or --calibration-cache FILE",
                          cli_error());
    tn_builder_destroy(builder);
    tn_callback_release(monitor);
    tn_callback_release(logger);
    // The signal may have come after the last step.
    return cli_interrupted() ? cli_fail(TN_CANCELLED, "the build was cancelled") : status;
}

static tn_status load_timing_cache(const char *path, tn_timing_cache **out) {
    cli_bytes file = {0};
    if (cli_file_exists(path)) CLI_TRY(cli_read_file(path, &file));
    const tn_status status = cli_library(tn_timing_cache_create(file.data, file.size, out));
    free(file.data);
    return status == TN_OK ? TN_OK : cli_fail(status, "cannot use '%s': %s", path, cli_error());
}

static tn_status save_timing_cache(const char *path, const tn_timing_cache *cache) {
    void *bytes;
    size_t size;
    CLI_CALL(tn_timing_cache_serialize(cache, &bytes, &size));
    const tn_status status = cli_save_file(path, bytes, size);
    tn_bytes_free(bytes);
    return status;
}

static tn_status build_with_timing_cache(const tn_network *network, tn_config *config,
                                         const char *path, tn_plan **out) {
    if (!path) return build_network(network, config, out);
    tn_timing_cache *cache = NULL;
    CLI_TRY(load_timing_cache(path, &cache));
    tn_status status = cli_library(tn_config_set_timing_cache(config, cache));
    if (status == TN_OK) status = build_network(network, config, out);
    if (status == TN_OK) status = save_timing_cache(path, cache);
    tn_timing_cache_destroy(cache);
    return status;
}

static tn_status make_plan(const tn_network *network, const cli_model_options *options,
                           tn_plan **out) {
    tn_config *config = NULL;
    tn_plan *plan = NULL;
    tn_status status = cli_make_config(options, network, &config);
    if (status == TN_OK) status = cli_set_precision(options, network, config);
    if (status == TN_OK)
        status = build_with_timing_cache(network, config, options->timing_cache, &plan);
    tn_config_destroy(config);
    if (status == TN_OK) *out = plan;
    else tn_plan_destroy(plan);
    return status;
}

tn_status cli_build_plan(const char *path, const cli_model_options *options, tn_plan **out) {
    *out = NULL;
    CLI_TRY(set_up(options));
    tn_network *network;
    CLI_CALL(tn_network_load(path, &network));
    const tn_status status = make_plan(network, options, out);
    tn_network_destroy(network);
    return status;
}

tn_status cli_engine_of_plan(const tn_plan *plan, const cli_model_options *options,
                             tn_engine **out) {
    const tn_runtime_options runtime_options = {
        .struct_size = sizeof runtime_options,
        .backend = options->backend,
        .device_index = (int32_t)options->device,
        .thread_count = (uint32_t)options->threads,
        .flags = options->strict ? TN_RUNTIME_STRICT : 0,
    };
    tn_callback *logger = NULL;
    tn_runtime *runtime = NULL;
    tn_status status = cli_logger_create(&logger);
    if (status == TN_OK)
        status = cli_library(tn_runtime_create(&runtime_options, logger, &runtime));
    if (status == TN_OK) status = cli_library(tn_runtime_load(runtime, plan, out));
    tn_runtime_destroy(runtime);
    tn_callback_release(logger);
    return status;
}

// Takes over the plan.
static tn_status make_engine(tn_plan *plan, const cli_model_options *options, tn_engine **out) {
    const tn_status status = cli_engine_of_plan(plan, options, out);
    tn_plan_destroy(plan);
    return status;
}

tn_status cli_build_engine(const tn_network *network, const cli_model_options *options,
                           tn_engine **out) {
    tn_plan *plan;
    CLI_TRY(make_plan(network, options, &plan));
    return make_engine(plan, options, out);
}

tn_status cli_load_engine(const char *path, const cli_model_options *options, tn_engine **out) {
    *out = NULL;
    CLI_TRY(set_up(options));
    tn_plan *plan;
    CLI_CALL(tn_plan_load(path, &plan));
    if (options->precision || options->level || options->formats.count ||
        options->workspace_mib > 0 || options->no_fallback || options->no_rewrites ||
        options->no_winograd || options->layer_precisions.count || options->sample_folder ||
        options->calibration_cache)
        cli_note("warning: '%s' is built already, so the build options have no effect", path);
    const bool chose_gpu =
        options->backend == TN_BACKEND_AUTO && tn_plan_backend(plan) == TN_BACKEND_CUDA;
    const tn_status status = make_engine(plan, options, out);
    if (status != TN_UNAVAILABLE || !chose_gpu || tn_device_count(TN_BACKEND_CUDA) > 0)
        return status;
    return cli_fail(status, "'%s' is a plan for CUDA, which --backend cpu would rebuild: %s", path,
                    cli_error());
}

tn_status cli_open_engine(const char *path, const cli_model_options *options, tn_engine **out) {
    if (tn_file_is_plan(path)) return cli_load_engine(path, options, out);
    *out = NULL;
    tn_plan *plan;
    cli_model_options adjusted = *options;
    adjusted.prefer_lean = !options->will_save;
    CLI_TRY(cli_build_plan(path, &adjusted, &plan));
    return make_engine(plan, options, out);
}

void cli_explain_backend(const char *path, const cli_model_options *options,
                         tn_backend_kind chosen) {
    if (options->backend != TN_BACKEND_AUTO || options->quiet) return;
    if (chosen != TN_BACKEND_CPU) {
        cli_note("using %sCUDA device %d", chosen == TN_BACKEND_TENSORRT ? "TensorRT on " : "",
                 (int)options->device);
        return;
    }
    if (tn_file_is_plan(path)) {
        cli_note("using the CPU: the plan was built for it");
        return;
    }
    // With no GPU, failing to open one says why, and spares loading NVRTC.
    tn_device *gpu = NULL;
    tn_environment machine = {.struct_size = sizeof machine};
    if (tn_device_count(TN_BACKEND_CUDA) == 0 && tn_device_open(TN_BACKEND_CUDA, 0, &gpu) != TN_OK)
        cli_note("using the CPU: %s", tn_last_error());
    else if (tn_environment_probe(&machine) == TN_OK)
        cli_note("using the CPU: %s", machine.nvrtc_problem);
}
