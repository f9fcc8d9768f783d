#include "trtexec/translate.h"

#include <string.h>

#include "console.h"
#include "feed.h"
#include "files.h"
#include "memory.h"
#include "trtexec/spec.h"

enum { MIN, OPT, MAX, BOUNDS };

typedef tn_status (*tensor_getter)(const tn_network *, size_t, tn_tensor_info *);

static cli_list tensor_names(const tn_network *network, size_t count, tensor_getter get) {
    cli_list names = {0};
    for (size_t i = 0; i < count; i++) {
        tn_tensor_info tensor = {.struct_size = sizeof tensor};
        if (get(network, i, &tensor) == TN_OK) cli_append(&names, cli_format("%s", tensor.name));
    }
    return names;
}

// Appends one profile to `shapes`, as --shape takes it.
static tn_status add_profile(const char *const *specs, cli_list inputs, cli_list *shapes) {
    cli_list bounds[BOUNDS] = {{0}};
    tn_status status = TN_OK;
    for (int b = 0; b < BOUNDS && status == TN_OK; b++)
        status = trtexec_match_spec(specs[b], inputs, &bounds[b]);
    for (size_t i = 0; i < inputs.count && status == TN_OK; i++) {
        const char *min = bounds[MIN].items[i], *opt = bounds[OPT].items[i];
        const char *max = bounds[MAX].items[i], *name = inputs.items[i];
        if (*min && *opt && *max)
            cli_append(shapes, cli_format("%s=%s:%s:%s", name, min, opt, max));
        else if (*min || *max)
            status = cli_fail(TN_INVALID_ARGUMENT,
                              "'%s' needs --minShapes, --optShapes and --maxShapes, or only "
                              "--optShapes",
                              name);
        else if (*opt) cli_append(shapes, cli_format("%s=%s", name, opt));
    }
    for (int b = 0; b < BOUNDS; b++) cli_free_words(&bounds[b]);
    return status;
}

static bool is_flag(const char *word, const char *flag) {
    const size_t length = strlen(flag);
    return strncmp(word, flag, length) == 0 && (word[length] == '=' || !word[length]);
}

// Which profile a shape belongs to is told only by the order of the command line.
static tn_status add_profiles(const trtexec_settings *given, cli_list inputs, cli_list *shapes) {
    static const char *const flags[BOUNDS] = {"--minShapes", "--optShapes", "--maxShapes"};
    const cli_list lists[BOUNDS] = {given->min_shapes, given->opt_shapes, given->max_shapes};
    size_t taken[BOUNDS] = {0};
    const char *specs[BOUNDS] = {[OPT] = given->opt_shapes.count ? NULL : given->shapes};
    for (char **word = cli_arguments; *word; word++) {
        if (is_flag(*word, "--profile")) {
            CLI_TRY(add_profile(specs, inputs, shapes));
            memset(specs, 0, sizeof specs);
        }
        for (int b = 0; b < BOUNDS; b++)
            if (is_flag(*word, flags[b]) && taken[b] < lists[b].count)
                specs[b] = lists[b].items[taken[b]++];
    }
    return add_profile(specs, inputs, shapes);
}

static tn_status check_profile_numbers(cli_list numbers) {
    for (size_t i = 0; i < numbers.count; i++) {
        const long first = strtol(numbers.items[0], NULL, 10);
        char *end;
        if (strtol(numbers.items[i], &end, 10) - (long)i != first || *end || first < 0 || first > 1)
            return cli_fail(TN_INVALID_ARGUMENT, "--profile=%s: number the profiles in order",
                            numbers.items[i]);
    }
    return TN_OK;
}

static tn_status add_format(const char *name, const char *format, cli_list *formats) {
    const int length = (int)strcspn(format, ":");
    const int32_t layout = format[length] ? cli_find_choice("chw|hwc", format + length + 1) : -1;
    if (layout < 0)
        return cli_fail(TN_UNSUPPORTED,
                        "the format '%s' cannot be honoured: write TYPE:chw or "
                        "TYPE:hwc",
                        format);
    cli_append(formats,
               cli_format("%s=%.*s,%s", name, length, format, layout ? "channels-last" : "linear"));
    return TN_OK;
}

static tn_status add_formats(const char *list, cli_list names, cli_list *formats) {
    cli_list items = trtexec_split(list);
    tn_status status = TN_OK;
    if (items.count > 1 && items.count != names.count)
        status = cli_fail(TN_INVALID_ARGUMENT, "'%s' has %zu formats for %zu tensors", list,
                          items.count, names.count);
    for (size_t i = 0; items.count > 0 && i < names.count && status == TN_OK; i++)
        status = add_format(names.items[i], items.items[items.count > 1 ? i : 0], formats);
    cli_free_words(&items);
    return status;
}

static tn_status translate_tensors(const trtexec_settings *given, cli_model_options *options) {
    tn_network *network;
    CLI_CALL(tn_network_load(given->onnx, &network));
    cli_list inputs = tensor_names(network, tn_network_input_count(network), tn_network_input);
    cli_list outputs = tensor_names(network, tn_network_output_count(network), tn_network_output);
    tn_network_destroy(network);
    tn_status status = add_profiles(given, inputs, &options->shapes);
    if (status == TN_OK) status = add_formats(given->input_formats, inputs, &options->formats);
    if (status == TN_OK) status = add_formats(given->output_formats, outputs, &options->formats);
    cli_free_words(&inputs);
    cli_free_words(&outputs);
    return status;
}

static tn_status parse_pool_size(const char *text, double *mib) {
    static const char pool[] = "workspace:";
    char *unit = NULL;
    if (strncmp(text, pool, strlen(pool)) == 0) *mib = strtod(text + strlen(pool), &unit);
    const int32_t power = unit ? cli_find_choice("B|K|M|G", *unit ? unit : "M") : -1;
    if (power < 0 || !(*mib > 0 && *mib < 1e12))
        return cli_fail(TN_UNSUPPORTED,
                        "--memPoolSize=%s cannot be honoured: write workspace:512M "
                        "or the like",
                        text);
    *mib *= (double)(1 << 10 * power) / (1 << 20);
    return TN_OK;
}

// A lone * is the default, wherever it stands, so it goes first.
static tn_status add_layer_precisions(const char *list, cli_list *rules) {
    cli_list items = trtexec_split(list);
    tn_status status = TN_OK;
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < items.count && status == TN_OK; i++) {
            const char *item = items.items[i], *colon = strrchr(item, ':');
            if (!colon)
                status = cli_fail(TN_INVALID_ARGUMENT, "--layerPrecisions: '%s' has no type", item);
            else if ((strncmp(item, "*:", 2) != 0) == round)
                cli_append(rules, cli_format("%.*s=%s", (int)(colon - item), item, colon + 1));
        }
    }
    cli_free_words(&items);
    return status;
}

// As in trtexec, INT8 with no scales is still good for timing.
static tn_status build_engine(const char *path, cli_model_options *options, tn_engine **out) {
    const tn_status status = cli_open_engine(path, options, out);
    if (status != CLI_NO_SCALES) return status;
    cli_note("warning: INT8 has no scales, so they are taken from random data: the times will be "
             "right, but not the outputs. Give --calib=FILE");
    options->invents_samples = true;
    return cli_open_engine(path, options, out);
}

static tn_status translate_build(const trtexec_settings *given, cli_model_options *options) {
    if (given->strongly_typed && (given->fp16 || given->bf16 || given->int8))
        return cli_fail(TN_INVALID_ARGUMENT,
                        "--stronglyTyped rules out --fp16, --bf16, --int8 and --best");
    const bool on_cpu =
        options->backend == TN_BACKEND_CPU ||
        (options->backend == TN_BACKEND_AUTO && tn_device_count(TN_BACKEND_CUDA) == 0);
    options->precision = given->no_tf32 || on_cpu ? TN_PRECISION_FP32 : TN_PRECISION_TF32;
    if (given->bf16) options->precision = TN_PRECISION_BF16;
    if (given->fp16) options->precision = TN_PRECISION_FP16;
    if (given->int8) options->precision = TN_PRECISION_INT8;
    CLI_TRY(add_layer_precisions(given->layer_precisions, &options->layer_precisions));
    options->level = TN_LEVEL_0 + (tn_level)given->level;
    if (given->pool_sizes) CLI_TRY(parse_pool_size(given->pool_sizes, &options->workspace_mib));
    CLI_TRY(check_profile_numbers(given->profiles));
    return translate_tensors(given, options);
}

tn_status trtexec_open_engine(const trtexec_settings *given, tn_engine **out) {
    if (!given->onnx == !given->load_engine)
        return cli_fail(TN_INVALID_ARGUMENT, "give either --onnx or --loadEngine");
    cli_model_options options = given->model;
    options.will_save = given->save_engine != NULL;
    if (given->load_engine) return cli_load_engine(given->load_engine, &options, out);
    tn_status status = translate_build(given, &options);
    if (status == TN_OK) status = build_engine(given->onnx, &options, out);
    cli_free_words(&options.shapes);
    cli_free_words(&options.formats);
    cli_free_words(&options.layer_precisions);
    return status;
}

// trtexec lets a file be twice the size, as one of FP32 values for an FP16 input is.
static tn_status load_raw(const char *path, const char *name, cli_tensor *input) {
    cli_bytes file;
    CLI_TRY(cli_read_file(path, &file));
    const size_t size = cli_tensor_bytes(input);
    const bool fits = file.size == size || file.size == 2 * size;
    if (fits) memcpy((void *)input->data, file.data, size);
    free(file.data);
    if (fits) return TN_OK;
    return cli_fail(TN_INVALID_ARGUMENT, "'%s' has %zu bytes, but the input '%s' takes %zu", path,
                    file.size, name, size);
}

tn_status trtexec_make_inputs(const trtexec_settings *given, const tn_engine *engine,
                              cli_tensor *inputs) {
    cli_list names = {0}, shapes = {0}, files = {0};
    for (size_t i = 0; i < tn_engine_input_count(engine); i++)
        cli_append(&names, cli_format("%s", cli_engine_input(engine, i).name));
    tn_status status = add_profile((const char *[BOUNDS]){[OPT] = given->shapes}, names, &shapes);
    if (status == TN_OK) status = trtexec_match_spec(given->load_inputs, names, &files);
    if (status == TN_OK)
        status = cli_invent_inputs(engine, (size_t)given->use_profile, shapes, CLI_RANDOM_UNIFORM,
                                   inputs);
    for (size_t i = 0; i < names.count && status == TN_OK; i++)
        if (*files.items[i]) status = load_raw(files.items[i], names.items[i], &inputs[i]);
    cli_free_words(&names);
    cli_free_words(&shapes);
    cli_free_words(&files);
    return status;
}
