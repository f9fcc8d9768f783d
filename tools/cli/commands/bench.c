#include <math.h>
#include <string.h>

#include "clock.h"
#include "commands.h"
#include "console.h"
#include "feed.h"
#include "files.h"
#include "memory.h"
#include "model.h"
#include "profile.h"
#include "roofline.h"
#include "shape.h"

typedef struct settings {
    cli_model_options model;
    cli_list inputs;
    int64_t iterations, warmup, burst;
    double interval;
    bool profile, json;
    const char *trace;
} settings;

// What was measured. The text is printed from the same object that --json prints.
typedef json_t report;

static void set_number(report *result, const char *key, double value) {
    json_object_set_new(result, key, cli_json_number(value));
}

// A GPU runs a burst, which hides the start of its first inference. A slow model needs fewer.
static tn_status choose_burst(cli_session *session, int64_t *burst) {
    const double enough_ms = 10, most = 20;
    double ms = enough_ms;
    for (int i = 0; session->stream && i < 3; i++) CLI_TRY(cli_session_time(session, 1, &ms));
    *burst = (int64_t)fmin(most, ceil(enough_ms / ms));
    return TN_OK;
}

static tn_status time_back_to_back(const settings *given, cli_session *session, cli_series *samples,
                                   report *result) {
    int64_t burst = given->burst;
    if (burst == 0) CLI_TRY(choose_burst(session, &burst));
    json_object_set_new(result, "burst", json_integer(burst));
    for (int64_t i = 0; i < given->warmup + given->iterations; i++) {
        double ms;
        CLI_TRY(cli_session_time(session, burst, &ms));
        if (i >= given->warmup) cli_series_add(samples, ms);
    }
    return TN_OK;
}

// A frame that overruns delays the next, which starts at once; later ones are not hurried.
static tn_status time_paced(const settings *given, cli_session *session, cli_series *samples,
                            report *result) {
    double due = 0;
    for (int64_t i = 0; i <= given->iterations; i++) {
        cli_sleep_until(due);
        const double began = cli_now_ms();
        CLI_TRY(cli_session_upload(session));
        CLI_TRY(cli_session_enqueue(session));
        CLI_TRY(cli_session_download(session));
        CLI_TRY(cli_session_wait(session));
        const double ms = cli_now_ms() - began;
        if (i == 0) set_number(result, "first_ms", ms);
        else cli_series_add(samples, ms);
        due = began + given->interval;
    }
    set_number(result, "interval_ms", given->interval);
    return TN_OK;
}

static tn_status measure_latency(const settings *given, cli_session *session, report *result) {
    cli_series samples = {0};
    const tn_status status =
        (given->interval > 0 ? time_paced : time_back_to_back)(given, session, &samples, result);
    if (status == TN_OK) {
        const cli_summary ms = cli_summarise(samples);
        set_number(result, "ms", ms.median);
        set_number(result, "min_ms", ms.min);
        set_number(result, "mean_ms", ms.mean);
        set_number(result, "p99_ms", cli_percentile(samples, 99));
        set_number(result, "max_ms", ms.max);
        if (given->interval == 0) set_number(result, "per_second", 1e3 / ms.mean);
        json_object_set_new(result, "samples", json_integer(given->iterations));
    }
    free(samples.values);
    return status;
}

// A layer is bound by whichever would take longer at the device's best: its arithmetic or its
// bytes.
static json_t *describe_layer(const cli_layer_profile *layer, cli_roofline best) {
    const double ms = layer->ms.median;
    const double arithmetic_ms = 1e3 * layer->flops / best.flops;
    const double memory_ms = 1e3 * layer->bytes / best.bytes;
    const char *bound = arithmetic_ms > memory_ms ? "arithmetic" : "memory";
    return json_pack(
        "{so ss sf so so ss so}", "name", cli_json_text(layer->name), "kernel", layer->kernel, "ms",
        ms, "gflops_per_second", cli_json_number(layer->flops / ms / 1e6), "gb_per_second",
        cli_json_number(layer->bytes / ms / 1e6), "bound", isnan(memory_ms) ? "unknown" : bound,
        "floor_ms", cli_json_number(fmax(arithmetic_ms, memory_ms)));
}

static tn_status describe_layers(const settings *given, const tn_engine *engine,
                                 const cli_profile *profile, report *result) {
    cli_roofline best;
    const tn_status status = cli_measure_roofline(engine, &given->model, &best);
    if (status == TN_UNAVAILABLE) { // a plan runs with the driver alone, but the probes need NVRTC
        cli_note("warning: the layers' floors are unknown: %s", cli_error());
        best.flops = best.bytes = (double)NAN;
    } else CLI_TRY(status);
    set_number(result, "best_gflops_per_second", best.flops / 1e9);
    set_number(result, "best_gb_per_second", best.bytes / 1e9);
    json_t *layers = json_array();
    for (size_t i = 0; i < profile->layer_count; i++)
        json_array_append_new(layers, describe_layer(&profile->layers[i], best));
    json_object_set_new(result, "layers", layers);
    return TN_OK;
}

static tn_status measure_layers(const settings *given, cli_session *session, report *result) {
    cli_profile profile = {0};
    tn_status status = cli_profile_run(&profile, session, given->iterations);
    if (status == TN_OK) status = cli_profile_finish(&profile, session);
    if (status == TN_OK && given->trace) status = cli_profile_save_trace(&profile, given->trace);
    if (status == TN_OK && given->profile)
        status = describe_layers(given, session->engine, &profile, result);
    cli_profile_release(&profile);
    return status;
}

static tn_status describe_setup(const cli_session *session, report *result) {
    const tn_engine *engine = session->engine;
    tn_device_properties device = {.struct_size = sizeof device};
    CLI_CALL(tn_device_get_properties(session->device, &device));
    json_t *inputs = json_array();
    for (size_t i = 0; i < session->input_count; i++) {
        const tn_host_tensor *input = &session->bindings[i].host;
        const bool linear = cli_engine_input(engine, i).layout == TN_LAYOUT_LINEAR;
        json_array_append_new(inputs, json_pack("{so ss so ss}", "name", cli_json_text(input->name),
                                                "dtype", tn_dtype_name(input->dtype), "shape",
                                                cli_json_shape(&input->shape), "layout",
                                                linear ? "linear" : "channels-last"));
    }
    json_object_update_new(result,
                           json_pack("{ss ss so so}", "backend", tn_backend_name(device.backend),
                                     "precision", cli_plan_precision(tn_engine_plan(engine)),
                                     "device", cli_json_text(device.name), "inputs", inputs));
    return TN_OK;
}

// getrusage would also count what the parent process held when it started this one.
static void measure_host_memory(report *result) {
    cli_bytes status;
    if (cli_read_file("/proc/self/status", &status) != TN_OK) return;
    const char *line = strstr(status.data, "VmHWM:");
    if (line)
        json_object_set_new(result, "peak_host_bytes",
                            json_integer(1024 * strtoll(line + strlen("VmHWM:"), NULL, 10)));
    free(status.data);
}

static void print_layers(const report *result) {
    const json_t *layers = json_object_get(result, "layers");
    double total = 0;
    for (size_t i = 0; i < json_array_size(layers); i++)
        total += cli_figure(json_array_get(layers, i), "ms");
    printf("\n%9s %6s %9s %8s  %-10s %8s  %-32s %s\n", "ms", "share", "GFLOP/s", "GB/s", "bound by",
           "floor ms", "kernel", "layer");
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *layer = json_array_get(layers, i);
        const double ms = cli_figure(layer, "ms");
        printf("%9.4f %5.1f%% %9.1f %8.1f  %-10s %8.4f  %-32s %s\n", ms,
               total > 0 ? 100 * ms / total : 0, cli_figure(layer, "gflops_per_second"),
               cli_figure(layer, "gb_per_second"), cli_field(layer, "bound"),
               cli_figure(layer, "floor_ms"), cli_field(layer, "kernel"), cli_field(layer, "name"));
    }
    printf("%9.4f in %zu layers; the floors are at %.0f GFLOP/s and %.0f GB/s, measured here\n",
           total, json_array_size(layers), cli_figure(result, "best_gflops_per_second"),
           cli_figure(result, "best_gb_per_second"));
}

static void print_report(const settings *given, const cli_session *session, const report *result) {
    printf("%s on %s (%s, %s), ready in %.2f s\n", cli_field(result, "model"),
           cli_field(result, "device"), cli_field(result, "backend"),
           cli_field(result, "precision"), cli_figure(result, "load_ms") / 1e3);
    for (size_t i = 0; i < session->input_count; i++) {
        const tn_host_tensor *input = &session->bindings[i].host;
        printf("  input %s: %s %s, %s\n", input->name, tn_dtype_name(input->dtype),
               cli_show_shape(&input->shape).text,
               cli_field(json_array_get(json_object_get(result, "inputs"), i), "layout"));
    }
    if (given->interval > 0)
        printf("  a frame every %g ms, copies included; the first took %.4f ms\n", given->interval,
               cli_figure(result, "first_ms"));
    printf("  median %.4f ms, best %.4f, 99th percentile %.4f, worst %.4f (%.0f samples)\n",
           cli_figure(result, "ms"), cli_figure(result, "min_ms"), cli_figure(result, "p99_ms"),
           cli_figure(result, "max_ms"), cli_figure(result, "samples"));
    if (given->interval == 0)
        printf("  %.1f inferences a second\n", cli_figure(result, "per_second"));
    if (given->profile) print_layers(result);
}

static tn_status bind_inputs(const settings *given, cli_session *session) {
    const tn_engine *engine = session->engine;
    cli_tensor *inputs = cli_allocate(session->input_count, sizeof *inputs);
    tn_status status = cli_load_inputs(engine, given->inputs, inputs);
    if (status == TN_OK)
        status = cli_invent_inputs(engine, 0, given->model.shapes, CLI_RANDOM_NORMAL, inputs);
    if (status == TN_OK) status = cli_adapt_inputs(engine, session->context, inputs);
    if (status == TN_OK) status = cli_session_bind(session, inputs);
    cli_tensors_free(inputs, session->input_count);
    return status;
}

static tn_status bench_session(const settings *given, const char *path, cli_session *session,
                               report *result) {
    CLI_TRY(bind_inputs(given, session));
    CLI_TRY(describe_setup(session, result));
    CLI_TRY(measure_latency(given, session, result));
    measure_host_memory(result);
    if (given->profile || given->trace) CLI_TRY(measure_layers(given, session, result));
    cli_explain_backend(path, &given->model, tn_engine_backend(session->engine));
    if (given->json) cli_json_write(stdout, json_incref(result));
    else print_report(given, session, result);
    return TN_OK;
}

static tn_status run_bench(const void *parsed, cli_list operands) {
    const settings *given = parsed;
    const char *path = operands.items[0];
    const double began = cli_now_ms();
    tn_engine *engine;
    CLI_TRY(cli_open_engine(path, &given->model, &engine));
    report *result =
        json_pack("{so sf}", "model", cli_json_text(path), "load_ms", cli_now_ms() - began);
    cli_session session;
    tn_status status = cli_session_open(&session, engine);
    if (status == TN_OK) status = bench_session(given, path, &session, result);
    cli_session_close(&session);
    json_decref(result);
    tn_engine_destroy(engine);
    return status;
}

#define FIELD(name) offsetof(settings, name)

static const cli_option options[] = {
    {"input", CLI_LIST, FIELD(inputs), "[NAME=]FILE",
     "An input's data (default: standard normal floats, and integers of 1)", .letter = 'i'},
    {"iterations", CLI_INTEGER, FIELD(iterations), "N", "Samples to take (default 40)", .least = 1,
     .most = 1e7, .letter = 'n'},
    {"warmup", CLI_INTEGER, FIELD(warmup), "N", "Samples to drop first (default 5)", .most = 1e7},
    {"burst", CLI_INTEGER, FIELD(burst), "N",
     "Inferences queued back to back in one sample (default 1; on a GPU 20, or the fewer that take "
     "10 ms)",
     .least = 1, .most = 1e6},
    {"interval", CLI_NUMBER, FIELD(interval), "MS",
     "Run at a camera's pace instead: a frame every MS, from host memory to host memory, with no "
     "warm-up",
     .least = 0.001, .most = 3.6e6},
    {"profile", CLI_FLAG, FIELD(profile), .help = "Also time each layer, in a second pass"},
    {"trace", CLI_TEXT, FIELD(trace), "FILE", .help = "Write the layers' times as a Chrome trace"},
    {"json", CLI_FLAG, FIELD(json), .help = "Print one JSON object, whose \"ms\" is the median"},
    {0},
};

const cli_command cli_bench_command = {
    .name = "bench",
    .operands = "MODEL",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Measure latency and throughput",
    .description = "Times a warm model, with its inputs and outputs already on the device.",
    .groups = {{"Options", options, 0}, CLI_MODEL_GROUPS(settings, model)},
    .settings_size = sizeof(settings),
    .defaults = &(settings){.iterations = 40, .warmup = 5},
    .run = run_bench,
};
