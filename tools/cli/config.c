#include "config.h"

#include <string.h>

#include "memory.h"
#include "shape.h"

enum { MAX_ARCHITECTURES = 32 };

// Splits NAME=VALUE at the last `=`, since a tensor's name may hold one. Free the name.
static char *split_name(const char **text) {
    const char *name = *text, *equals = strrchr(name, '=');
    if (!equals) return NULL;
    *text = equals + 1;
    return cli_format("%.*s", (int)(equals - name), name);
}

static tn_status parse_bounds(const char *text, cli_shape_range *out) {
    const char *first = strchr(text, ':'), *last = strrchr(text, ':');
    if (!first) {
        CLI_TRY(cli_parse_shape(text, strlen(text), &out->opt));
        out->min = out->max = out->opt;
        return TN_OK;
    }
    if (first == last)
        return cli_fail(TN_INVALID_ARGUMENT, "--shape takes one shape or MIN:OPT:MAX, not '%s'",
                        text);
    CLI_TRY(cli_parse_shape(text, (size_t)(first - text), &out->min));
    CLI_TRY(cli_parse_shape(first + 1, (size_t)(last - first - 1), &out->opt));
    return cli_parse_shape(last + 1, strlen(last + 1), &out->max);
}

tn_status cli_parse_shape_range(const char *text, cli_shape_range *out) {
    *out = (cli_shape_range){.input = split_name(&text)};
    const tn_status status = parse_bounds(text, out);
    if (status != TN_OK) free(out->input);
    return status;
}

// `profiles` counts, for each input, the profiles that it has been given.
static tn_status set_range(tn_config *config, const tn_network *network,
                           const cli_shape_range *range, size_t *profiles) {
    const size_t count = tn_network_input_count(network);
    if (!range->input && count != 1)
        return cli_fail(TN_INVALID_ARGUMENT, "the model has %zu inputs: write --shape NAME=SHAPE",
                        count);
    for (size_t i = 0; i < count; i++) {
        tn_tensor_info input = {.struct_size = sizeof input};
        CLI_CALL(tn_network_input(network, i, &input));
        if (!range->input || strcmp(range->input, input.name) == 0)
            return cli_library(tn_config_set_shape_range(config, profiles[i]++, input.name,
                                                         &range->min, &range->opt, &range->max));
    }
    return cli_fail(TN_INVALID_ARGUMENT,
                    "--shape: the model has no input '%s'; 'tenon inspect' lists them",
                    range->input);
}

static tn_status set_ranges(tn_config *config, const tn_network *network, cli_list shapes) {
    size_t *profiles = cli_allocate(tn_network_input_count(network), sizeof *profiles);
    tn_status status = TN_OK;
    for (size_t i = 0; i < shapes.count && status == TN_OK; i++) {
        cli_shape_range range;
        status = cli_parse_shape_range(shapes.items[i], &range);
        if (status != TN_OK) break;
        status = set_range(config, network, &range, profiles);
        free(range.input);
    }
    free(profiles);
    return status;
}

tn_dtype cli_parse_dtype(const char *word) {
    static const tn_dtype floats[] = {TN_FLOAT16, TN_BFLOAT16, TN_FLOAT32, TN_FLOAT64};
    const int32_t short_name = cli_find_choice("fp16|bf16|fp32|fp64", word);
    if (short_name >= 0) return floats[short_name];
    for (tn_dtype dtype = TN_FLOAT32; dtype <= TN_BFLOAT16; dtype++)
        if (tn_dtype_size(dtype) > 0 && strcmp(tn_dtype_name(dtype), word) == 0) return dtype;
    return TN_DTYPE_NONE;
}

static tn_status parse_format(const char *text, tn_dtype *dtype, tn_layout *layout) {
    *dtype = TN_DTYPE_NONE;
    *layout = TN_LAYOUT_LINEAR;
    do {
        char word[32];
        const size_t length = strcspn(text, ",");
        snprintf(word, sizeof word, "%.*s", (int)length, text);
        const tn_layout named_layout = cli_find_choice("linear|channels-last", word);
        if (named_layout >= 0) *layout = named_layout;
        else if ((*dtype = cli_parse_dtype(word)) == TN_DTYPE_NONE)
            return cli_fail(TN_INVALID_ARGUMENT, "--io-format: '%s' is no type or layout", word);
        text += length;
    } while (*text++);
    return TN_OK;
}

static tn_status set_every_format(tn_config *config, const tn_network *network, tn_dtype dtype,
                                  tn_layout layout) {
    const size_t inputs = tn_network_input_count(network);
    for (size_t i = 0; i < inputs + tn_network_output_count(network); i++) {
        tn_tensor_info tensor = {.struct_size = sizeof tensor};
        CLI_CALL(i < inputs ? tn_network_input(network, i, &tensor)
                            : tn_network_output(network, i - inputs, &tensor));
        const tn_dtype its_dtype = tensor.dtype == TN_FLOAT32 ? dtype : TN_DTYPE_NONE;
        const tn_layout its_layout = tensor.shape.rank == 4 ? layout : TN_LAYOUT_LINEAR;
        if (its_dtype != TN_DTYPE_NONE || its_layout != TN_LAYOUT_LINEAR)
            CLI_CALL(tn_config_set_tensor_format(config, tensor.name, its_dtype, its_layout));
    }
    return TN_OK;
}

static tn_status set_format(tn_config *config, const tn_network *network, const char *text) {
    char *name = split_name(&text);
    tn_dtype dtype;
    tn_layout layout;
    tn_status status = parse_format(text, &dtype, &layout);
    if (status == TN_OK)
        status = name ? cli_library(tn_config_set_tensor_format(config, name, dtype, layout))
                      : set_every_format(config, network, dtype, layout);
    free(name);
    return status;
}

static tn_status set_metadata(tn_config *config, const char *pair) {
    const char *equals = strchr(pair, '=');
    if (!equals) return cli_fail(TN_INVALID_ARGUMENT, "--meta takes KEY=VALUE, not '%s'", pair);
    char *key = cli_format("%.*s", (int)(equals - pair), pair);
    const tn_status status = cli_library(tn_config_set_metadata(config, key, equals + 1));
    free(key);
    return status;
}

static tn_status parse_architectures(const char *list, int32_t *numbers, uint32_t *count) {
    for (const char *at = list; *count < MAX_ARCHITECTURES; at++) {
        char *end;
        const long number = strtol(at, &end, 10);
        if (number < 10 || number > 9999 || (*end && *end != ',')) break;
        numbers[(*count)++] = (int32_t)number;
        at = end;
        if (!*at) return TN_OK;
    }
    return cli_fail(TN_INVALID_ARGUMENT, "--arch takes a list such as 75,86,89,120, not '%s'",
                    list);
}

static tn_status create_config(const cli_model_options *options, tn_config **out) {
    int32_t architectures[MAX_ARCHITECTURES];
    tn_build_options build = {
        .struct_size = sizeof build,
        .backend = options->backend,
        .device_index = (int32_t)options->device,
        .precision = options->precision,
        .level = options->level,
        .thread_count = (uint32_t)options->threads,
        .architectures = architectures,
        .workspace_limit = (uint64_t)(options->workspace_mib * (1 << 20)),
    };
    if (options->no_fallback) build.flags |= TN_BUILD_NO_FALLBACK;
    if (options->no_rewrites) build.flags |= TN_BUILD_NO_REWRITES;
    if (options->no_winograd) build.flags |= TN_BUILD_NO_WINOGRAD;
    if (options->no_cache) build.flags |= TN_BUILD_NO_CACHE;
    if (options->prefer_lean) build.flags |= TN_BUILD_PREFER_LEAN;
    if (options->lean) build.flags |= TN_BUILD_LEAN;
    if (options->architectures) {
        if (build.backend == TN_BACKEND_CPU)
            return cli_fail(TN_INVALID_ARGUMENT, "--arch names GPUs, but the back end is cpu");
        build.backend = TN_BACKEND_CUDA;
        CLI_TRY(
            parse_architectures(options->architectures, architectures, &build.architecture_count));
    }
    return cli_library(tn_config_create(&build, out));
}

tn_status cli_make_config(const cli_model_options *options, const tn_network *network,
                          tn_config **out) {
    CLI_TRY(create_config(options, out));
    for (size_t i = 0; i < options->formats.count; i++)
        CLI_TRY(set_format(*out, network, options->formats.items[i]));
    for (size_t i = 0; i < options->metadata.count; i++)
        CLI_TRY(set_metadata(*out, options->metadata.items[i]));
    for (size_t i = 0; i < options->debug_tensors.count; i++)
        CLI_CALL(tn_config_mark_debug_tensor(*out, options->debug_tensors.items[i]));
    return set_ranges(*out, network, options->shapes);
}
