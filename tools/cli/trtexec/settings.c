#include "trtexec/settings.h"

#define FIELD(name) offsetof(trtexec_settings, name)

const trtexec_settings trtexec_defaults = {
    .level = 3,
    .warm_up_ms = 200,
    .duration_seconds = 3,
    .iterations = 10,
    .streams = 1,
    .average_runs = 10,
    .percentiles = "90,95,99",
};

const cli_option trtexec_model_flags[] = {
    {"onnx", CLI_TEXT, FIELD(onnx), "FILE", .help = "The model to build"},
    {"saveEngine", CLI_TEXT, FIELD(save_engine), "FILE", .help = "Save the plan"},
    {"loadEngine", CLI_TEXT, FIELD(load_engine), "FILE", .help = "Load a Tenon plan"},
    {"skipInference", CLI_FLAG, FIELD(skip_inference), .help = "Stop after the build"},
    {"buildOnly", CLI_FLAG, FIELD(skip_inference), .help = "The same"},
    {"device", CLI_INTEGER, FIELD(model.device), "N", "Which GPU (default 0)", .most = 1023},
    {"backend", CLI_CHOICE, FIELD(model.backend), "auto|cpu|cuda",
     .help = "Tenon's own flag: where to run (default auto)"},
    {0},
};

static const char no_int8[] = "Tenon takes INT8 from a model's own quantisation operators";

const cli_option trtexec_build_flags[] = {
    {"minShapes", CLI_LIST, FIELD(min_shapes), "SPEC",
     .help = "A profile's least shapes, as a:1x3x224x224,b:1x10. A name may hold one *"},
    {"optShapes", CLI_LIST, FIELD(opt_shapes), "SPEC",
     .help = "The shapes to tune for; given alone, the only ones"},
    {"maxShapes", CLI_LIST, FIELD(max_shapes), "SPEC", .help = "A profile's greatest shapes"},
    {"profile", CLI_LIST, FIELD(profiles), "N", .help = "The shapes that follow are profile N's"},
    {"fp16", CLI_FLAG, FIELD(fp16), .help = "Compute in FP16"},
    {"best", CLI_FLAG, FIELD(fp16), .help = "The same"},
    {"bf16", CLI_FLAG, FIELD(bf16), .help = "Compute in BF16, unless FP16 is allowed too"},
    {"noTF32", CLI_FLAG, FIELD(no_tf32), .help = "Keep FP32 products exact"},
    {"stronglyTyped", CLI_FLAG, FIELD(strongly_typed), .help = "Keep the model's own types"},
    {"precisionConstraints", CLI_CHOICE, FIELD(implied_choice), "none|obey|prefer",
     .help = "No effect, since no layer can be given a precision"},
    {"inputIOFormats", CLI_TEXT, FIELD(input_formats), "LIST",
     .help = "A type and chw or hwc for each input, or one for all, as fp16:hwc"},
    {"outputIOFormats", CLI_TEXT, FIELD(output_formats), "LIST", .help = "The same for outputs"},
    {"memPoolSize", CLI_TEXT, FIELD(pool_sizes), "workspace:SIZE",
     .help = "Limit a layer's temporary memory: MiB, or with B, K, M or G"},
    {"workspace", CLI_NUMBER, FIELD(model.workspace_mib), "MIB", "The same", .most = 1 << 30},
    {"builderOptimizationLevel", CLI_INTEGER, FIELD(level), "N", "From 0 to 5 (default 3)",
     .most = 5},
    {"timingCacheFile", CLI_TEXT, FIELD(model.timing_cache), "FILE",
     .help = "Load and save kernel timings"},
    {"int8", CLI_REFUSED, .help = no_int8},
    {"calib", CLI_REFUSED, .help = no_int8},
    {"fp8", CLI_REFUSED, .help = "Tenon has no FP8"},
    {"layerPrecisions", CLI_REFUSED, .help = "put Cast nodes in the model instead"},
    {"layerOutputTypes", CLI_REFUSED, .help = "put Cast nodes in the model instead"},
    {"sparsity", CLI_REFUSED, .help = "Tenon has no sparse kernels"},
    {"useDLACore", CLI_REFUSED, .help = "Tenon does not run on a DLA"},
    {0},
};

const cli_option trtexec_run_flags[] = {
    {"shapes", CLI_TEXT, FIELD(shapes), "SPEC",
     .help = "The shapes to run; given alone, also the profile"},
    {"useProfile", CLI_INTEGER, FIELD(use_profile), "N", "The profile to run (default 0)",
     .most = 1e6},
    {"loadInputs", CLI_TEXT, FIELD(load_inputs), "NAME:FILE,...",
     .help = "Inputs as raw bytes (default: random)"},
    {"warmUp", CLI_NUMBER, FIELD(warm_up_ms), "MS", "Run this long first (default 200)",
     .most = 1e9},
    {"duration", CLI_NUMBER, FIELD(duration_seconds), "S",
     "Run at least this long (default 3); -1 runs until Ctrl-C", .least = -1, .most = 1e9},
    {"iterations", CLI_INTEGER, FIELD(iterations), "N", "Run at least this often (default 10)",
     .least = 1, .most = 1e9},
    {"infStreams", CLI_INTEGER, FIELD(streams), "N", "Contexts that run at once (default 1)",
     .least = 1, .most = 256},
    {"streams", CLI_INTEGER, FIELD(streams), "N", "The same", .least = 1, .most = 256},
    {"noDataTransfers", CLI_FLAG, FIELD(no_data_transfers), .help = "Leave out the copies"},
    {"threads", CLI_FLAG, FIELD(implied), .help = "Always so: each context has a thread"},
    {"useCudaGraph", CLI_FLAG, FIELD(implied), .help = "Always so on a GPU"},
    {"useSpinWait", CLI_FLAG, FIELD(implied),
     .help = "Left to the CUDA driver, which spins while it has a core to spare"},
    {0},
};

const cli_option trtexec_report_flags[] = {
    {"verbose", CLI_FLAG, FIELD(model.verbose), .help = "Show the library's whole log"},
    {"avgRuns", CLI_INTEGER, FIELD(average_runs), "N", "Runs in each average (default 10)",
     .least = 1, .most = 1e9},
    {"percentile", CLI_TEXT, FIELD(percentiles), "P,...", .help = "(default 90,95,99)"},
    {"dumpOutput", CLI_FLAG, FIELD(dump_output), .help = "Print the last run's outputs"},
    {"dumpProfile", CLI_FLAG, FIELD(dump_profile), .help = "Print each layer's time"},
    {"dumpLayerInfo", CLI_FLAG, FIELD(dump_layers), .help = "Print the layers"},
    {"separateProfileRun", CLI_FLAG, FIELD(separate_profile_run),
     .help = "Profile in a second run; otherwise profiling replaces the summary"},
    {"profilingVerbosity", CLI_CHOICE, FIELD(layer_detail), "layer_names_only|detailed|none",
     .help = "How much is said of each layer"},
    {"exportTimes", CLI_TEXT, FIELD(export_times), "FILE", .help = "Each run's times, as JSON"},
    {"exportProfile", CLI_TEXT, FIELD(export_profile), "FILE", .help = "The profile, as JSON"},
    {"exportOutput", CLI_TEXT, FIELD(export_output), "FILE", .help = "The outputs, as JSON"},
    {"exportLayerInfo", CLI_TEXT, FIELD(export_layers), "FILE", .help = "The layers, as JSON"},
    {0},
};
