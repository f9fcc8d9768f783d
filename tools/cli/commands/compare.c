#include <math.h>
#include <string.h>

#include "commands.h"
#include "config.h"
#include "description.h"
#include "feed.h"
#include "memory.h"
#include "model.h"
#include "shape.h"
#include "snapshot.h"
#include "tolerance.h"

typedef struct settings {
    cli_model_options model;
    cli_list inputs;
    double max_error;
    bool json;
} settings;

// The model's tensors that the build's layers write, in the order that they run.
typedef struct watched {
    json_t *plan;                                     // owns the names
    cli_list tensors, layers, formats, integer_nodes; // in step
    cli_list inner; // those of the tensors that are not outputs of the model
    cli_tensor *wanted, *got;
} watched;

static bool names_hold(const json_t *tensors, const char *name) {
    for (size_t i = 0; i < json_array_size(tensors); i++)
        if (strcmp(cli_field(json_array_get(tensors, i), "Name"), name) == 0) return true;
    return false;
}

// The model's node that is a layer's product of 8-bit integers; null for any other layer.
static const char *integer_node(const json_t *layer) {
    const char *type = cli_field(layer, "LayerType");
    const json_t *input = json_array_get(json_object_get(layer, "Inputs"), 0);
    if (strcmp(type, "conv") != 0 && strcmp(type, "matmul") != 0) return NULL;
    const json_t *nodes = json_object_get(layer, "Nodes");
    if (strstr(cli_field(input, "Format/Datatype"), "int8"))
        return json_string_value(json_array_get(nodes, 0));
    // A kernel that rounds its own input lists that input's source first.
    const bool rounds = strstr(cli_field(layer, "TacticName"), "int8");
    return rounds ? json_string_value(json_array_get(nodes, 1)) : NULL;
}

// `layer` is null for an output of the model that is only a view of what a layer writes.
static void watch(watched *seen, const json_t *described, const json_t *layer) {
    const char *tensor = cli_field(described, "Name");
    if (!*tensor) return;
    for (size_t i = 0; i < seen->tensors.count; i++)
        if (strcmp(seen->tensors.items[i], tensor) == 0) return;
    cli_append(&seen->tensors, tensor);
    cli_append(&seen->layers, layer ? cli_field(layer, "Name") : "(output)");
    cli_append(&seen->integer_nodes, integer_node(layer));
    cli_append(&seen->formats, cli_field(described, "Format/Datatype"));
    if (!names_hold(json_object_get(seen->plan, "Outputs"), tensor))
        cli_append(&seen->inner, tensor);
}

static tn_status find_tensors(const char *path, const cli_model_options *options, watched *seen) {
    cli_model_options quiet = *options; // the next build gives the same warnings
    quiet.quiet = true;
    tn_plan *plan;
    CLI_TRY(cli_build_plan(path, &quiet, &plan));
    const tn_status status = cli_describe_plan(plan, &seen->plan);
    tn_plan_destroy(plan);
    CLI_TRY(status);
    const json_t *layers = json_object_get(seen->plan, "Layers");
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *layer = json_array_get(layers, i),
                     *outputs = json_object_get(layer, "Outputs");
        if (json_is_true(json_object_get(layer, "InBody"))) continue;
        for (size_t k = 0; k < json_array_size(outputs); k++)
            watch(seen, json_array_get(outputs, k), layer);
    }
    const json_t *outputs = json_object_get(seen->plan, "Outputs");
    for (size_t i = 0; i < json_array_size(outputs); i++)
        watch(seen, json_array_get(outputs, i), NULL);
    return TN_OK;
}

// A debug tensor is shown before it is rounded to the type that the build would store it in.
static tn_status round_as_stored(watched *seen) {
    for (size_t i = 0; i < seen->tensors.count; i++) {
        char word[16];
        const char *format = seen->formats.items[i];
        snprintf(word, sizeof word, "%.*s", (int)strcspn(format, " "), format);
        const tn_dtype stored = cli_parse_dtype(word);
        if (!cli_is_float(stored)) continue;
        CLI_TRY(cli_tensor_convert(&seen->got[i], stored));
        CLI_TRY(cli_tensor_convert(&seen->got[i], TN_FLOAT32));
    }
    return TN_OK;
}

static tn_status run_both(const settings *given, tn_engine *reference, tn_engine *subject,
                          watched *seen) {
    const size_t count = tn_engine_input_count(reference);
    cli_tensor *inputs = cli_allocate(count, sizeof *inputs);
    tn_status status = cli_load_inputs(reference, given->inputs, inputs);
    if (status == TN_OK)
        status = cli_invent_inputs(reference, 0, given->model.shapes, CLI_RANDOM_NORMAL, inputs);
    if (status == TN_OK) status = cli_snapshot(reference, inputs, seen->tensors, seen->wanted);
    if (status == TN_OK) status = cli_snapshot(subject, inputs, seen->tensors, seen->got);
    cli_tensors_free(inputs, count);
    return status == TN_OK ? round_as_stored(seen) : status;
}

static tn_status take_values(const settings *given, const char *path, watched *seen) {
    cli_model_options tested = given->model;
    tested.debug_tensors = seen->inner;
    const cli_model_options plain = {.backend = TN_BACKEND_CPU,
                                     .threads = tested.threads,
                                     .quiet = true,
                                     .no_rewrites = true,
                                     .shapes = tested.shapes,
                                     .debug_tensors = seen->inner};
    seen->wanted = cli_allocate(seen->tensors.count, sizeof *seen->wanted);
    seen->got = cli_allocate(seen->tensors.count, sizeof *seen->got);
    tn_engine *reference, *subject = NULL;
    tn_status status = cli_open_engine(path, &plain, &reference);
    if (status == TN_OK) status = cli_open_engine(path, &tested, &subject);
    if (status == TN_OK) status = run_both(given, reference, subject, seen);
    if (status == TN_OK) cli_explain_backend(path, &tested, tn_engine_backend(subject));
    tn_engine_destroy(subject);
    tn_engine_destroy(reference);
    return status;
}

typedef struct difference {
    double error;      // relative L2; infinite for another shape, a new NaN or a new infinity
    double largest;    // finite magnitude in the reference
    const char *fault; // null if there is none
} difference;

static difference measure(const cli_tensor *got, const cli_tensor *wanted, double limit) {
    if (!cli_same_shape(&got->shape, &wanted->shape)) return (difference){INFINITY, 0, "shape"};
    const float *a = got->data, *b = wanted->data;
    difference found = {.error = cli_relative_l2(got, wanted)};
    if (found.error > limit) found.fault = "drift";
    for (size_t i = 0, count = cli_tensor_elements(got); i < count; i++) {
        if (!isfinite(b[i])) continue;
        found.largest = fmax(found.largest, (double)fabsf(b[i]));
        if (!isfinite(a[i])) found.fault = isnan(a[i]) ? "NaN" : "infinity";
    }
    return found;
}

static const char *advice(const cli_model_options *options, difference found) {
    const double fp16_max = 65504;
    if (options->precision == TN_PRECISION_FP16 && (found.largest > fp16_max || isinf(found.error)))
        return "FP16 ends at 65504; --calibrate DIR keeps such layers in FP32, and --precision "
               "bf16 has the range of FP32";
    if (options->precision == TN_PRECISION_INT8)
        return "'tenon build --max-error' finds the layers that cost most, and keeps them out of "
               "INT8";
    if (options->precision != TN_PRECISION_FP32) return "--precision fp32 keeps every bit";
    if (options->formats.count > 0) return "try it without --io-format";
    return "if --no-rewrites mends it, a fusion is at fault";
}

static json_t *advise_on_integers(const char *node) {
    // A pattern or a shell would misread these characters, and `?` matches each.
    char *pattern = cli_format("%s", node);
    for (char *next = pattern; (next = strpbrk(next, "*\\'"));) *next = '?';
    json_t *text =
        json_sprintf("--layer-precision='%s=fp32' keeps it out of INT8, and 'tenon build "
                     "--max-error' finds the layers that cost most",
                     pattern);
    free(pattern);
    return text;
}

static double error_limit(const settings *given) {
    if (given->max_error > 0) return given->max_error;
    if (given->model.precision == TN_PRECISION_BF16 || given->model.precision == TN_PRECISION_INT8)
        return 8e-2;
    const bool coarse =
        given->model.precision != TN_PRECISION_FP32 || given->model.formats.count > 0;
    return coarse ? 1e-2 : 1e-3;
}

static json_t *describe_row(const watched *seen, size_t i, difference found) {
    return json_pack("{ss ss so sf so}", "layer", seen->layers.items[i], "tensor",
                     seen->tensors.items[i], "error", cli_json_number(found.error), "largest",
                     found.largest, "fault", cli_json_text(found.fault));
}

static void print_rows(const json_t *rows, const json_t *first, double limit) {
    printf("%10s %10s  %-9s %s\n", "L2 error", "largest", "fault", "layer -> tensor");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const bool finite = json_is_number(json_object_get(row, "error"));
        printf("%10.2e %10.4g  %-9s %s -> %s\n",
               finite ? cli_figure(row, "error") : (double)INFINITY, cli_figure(row, "largest"),
               cli_field(row, "fault"), cli_field(row, "layer"), cli_field(row, "tensor"));
    }
    if (first)
        printf("\nThe first fault is %s in '%s': %s.\n", cli_field(first, "fault"),
               cli_field(first, "layer"), cli_field(first, "advice"));
    else printf("\nEvery layer is within %g of the FP32 reference.\n", limit);
}

static tn_status report(const settings *given, const watched *seen) {
    const double limit = error_limit(given);
    json_t *rows = json_array(), *first = NULL;
    for (size_t i = 0; i < seen->tensors.count; i++) {
        const difference found = measure(&seen->got[i], &seen->wanted[i], limit);
        json_array_append_new(rows, describe_row(seen, i, found));
        if (first || !found.fault) continue;
        first = json_array_get(rows, i);
        const char *node = seen->integer_nodes.items[i];
        json_object_set_new(first, "advice",
                            node && given->model.precision == TN_PRECISION_INT8
                                ? advise_on_integers(node)
                                : json_string(advice(&given->model, found)));
    }
    if (given->json)
        cli_json_write(stdout, json_pack("{sf sO? sO}", "max_error", limit, "first_fault", first,
                                         "layers", rows));
    else print_rows(rows, first, limit);
    const tn_status outcome = first ? CLI_CHECK_FAILED : TN_OK;
    json_decref(rows);
    return outcome;
}

static tn_status run_compare(const void *parsed, cli_list operands) {
    const settings *given = parsed;
    const char *path = operands.items[0];
    if (tn_file_is_plan(path))
        return cli_fail(TN_INVALID_ARGUMENT, "'%s' is a plan; compare needs the ONNX file", path);
    watched seen = {0};
    tn_status status = find_tensors(path, &given->model, &seen);
    if (status == TN_OK) status = take_values(given, path, &seen);
    if (status == TN_OK) status = report(given, &seen);
    cli_tensors_free(seen.wanted, seen.tensors.count);
    cli_tensors_free(seen.got, seen.tensors.count);
    free(seen.tensors.items);
    free(seen.layers.items);
    free(seen.formats.items);
    free(seen.integer_nodes.items);
    free(seen.inner.items);
    json_decref(seen.plan);
    return status;
}

#define FIELD(name) offsetof(settings, name)

static const cli_option options[] = {
    {"input", CLI_LIST, FIELD(inputs), "[NAME=]FILE",
     "An input's data (default: random, as for bench)", .letter = 'i'},
    {"max-error", CLI_NUMBER, FIELD(max_error), "X",
     "The relative L2 error that counts as drift (default 1e-3; 1e-2 in FP16 and TF32, 8e-2 in "
     "BF16 and INT8)",
     .least = 1e-15, .most = 1e9},
    {"json", CLI_FLAG, FIELD(json), .help = "Print one JSON object"},
    {0},
};

const cli_command cli_compare_command = {
    .name = "compare",
    .operands = "MODEL",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Find the layer where accuracy is lost",
    .description =
        "Runs an ONNX file as the options say, and again on the CPU in FP32 with no fusion. "
        "Shows each layer's error, and names the first with a NaN, an infinity or "
        "drift, in which case the exit code is 1.",
    .groups = {{"Options", options, 0}, CLI_MODEL_GROUPS(settings, model)},
    .settings_size = sizeof(settings),
    .run = run_compare,
};
