#include "engine/config.h"

#include <inttypes.h>
#include <string.h>

#include "base/sized.h"
#include "engine/timing_cache.h"

enum {
    KNOWN_FLAGS = TN_BUILD_NO_FALLBACK | TN_BUILD_NO_REWRITES | TN_BUILD_NO_CACHE | TN_BUILD_LEAN |
                  TN_BUILD_PREFER_LEAN | TN_BUILD_NO_WINOGRAD,
    MAX_THREADS = 1024,
    MAX_ARCHITECTURES = 32,
};

static tn_status check_range(const char *option, int64_t value, int64_t highest) {
    if (value >= 0 && value <= highest) return TN_OK;
    return tn_fail(TN_INVALID_ARGUMENT, "the option %s is %" PRId64 ", outside 0 to %" PRId64,
                   option, value, highest);
}

tn_status tn_check_build_options(const tn_build_options *options) {
    TN_TRY(check_range("backend", options->backend, TN_BACKEND_TENSORRT));
    TN_TRY(check_range("device_index", options->device_index, INT32_MAX));
    TN_TRY(check_range("precision", options->precision, TN_PRECISION_INT8));
    TN_TRY(check_range("level", options->level, TN_LEVEL_5));
    TN_TRY(check_range("thread_count", options->thread_count, MAX_THREADS));
    TN_TRY(check_range("architecture_count", options->architecture_count, MAX_ARCHITECTURES));
    if (options->flags & ~(uint32_t)KNOWN_FLAGS)
        return tn_fail(TN_INVALID_ARGUMENT, "unknown build flags in 0x%x", options->flags);
    if (options->architecture_count && !options->architectures)
        return tn_fail(TN_INVALID_ARGUMENT, "architecture_count is set, but architectures is null");
    if (options->architecture_count && options->backend == TN_BACKEND_CPU)
        return tn_fail(TN_INVALID_ARGUMENT, "architectures name GPUs, but the back end is the CPU");
    return TN_OK;
}

// Replaces `*text`, unless it is null, with the config's own copy.
static tn_status keep(tn_config *config, const char **text) {
    if (!*text) return TN_OK;
    *text = tn_arena_strdup(&config->strings, *text);
    return *text ? TN_OK : tn_out_of_memory("a config");
}

static tn_status set_options(tn_config *config, const tn_build_options *given) {
    tn_build_options *options = &config->settings.options;
    TN_TRY(TN_SIZED_READ(tn_build_options, options, given));
    TN_TRY(tn_check_build_options(options));
    if (options->architecture_count) {
        options->architectures = tn_arena_copy(&config->strings, options->architectures,
                                               options->architecture_count * sizeof(int32_t));
        if (!options->architectures) return tn_out_of_memory("a config");
    }
    return keep(config, &options->cache_folder);
}

tn_status tn_config_create(const tn_build_options *options, tn_config **out) {
    TN_REQUIRE_OUT(out);
    tn_config *config = tn_zalloc(sizeof *config);
    if (!config) return tn_out_of_memory("a config");
    const tn_status status = set_options(config, options);
    if (status == TN_OK) *out = config;
    else tn_config_destroy(config);
    return status;
}

void tn_config_destroy(tn_config *config) {
    if (!config) return;
    tn_slot_clear(&config->monitor);
    tn_timing_cache_destroy(config->timing_cache);
    tn_free(config->settings.ranges.items);
    tn_free(config->settings.formats.items);
    tn_free((void *)config->settings.debug_tensors.items);
    tn_free(config->settings.metadata.items);
    tn_free(config->settings.layer_rules.items);
    tn_arena_release(&config->strings);
    tn_free(config);
}

// In each list, a later entry overrides an earlier one.

const tn_tensor_format *tn_settings_format(const tn_settings *settings, const char *name) {
    for (size_t i = settings->formats.count; i-- > 0;)
        if (strcmp(settings->formats.items[i].name, name) == 0) return &settings->formats.items[i];
    return NULL;
}

const tn_shape_range *tn_settings_range(const tn_settings *settings, size_t profile,
                                        const char *input) {
    for (size_t i = settings->ranges.count; i-- > 0;) {
        const tn_shape_range *range = &settings->ranges.items[i];
        if (range->profile == profile && strcmp(range->input, input) == 0) return range;
    }
    return NULL;
}

tn_status tn_config_set_tensor_format(tn_config *config, const char *name, tn_dtype dtype,
                                      tn_layout layout) {
    TN_REQUIRE(config);
    TN_REQUIRE(name);
    if (dtype != TN_DTYPE_NONE && tn_dtype_size(dtype) == 0)
        return tn_fail(TN_INVALID_ARGUMENT, "'%s': %d is not an element type", name, dtype);
    TN_TRY(check_range("layout", layout, TN_LAYOUT_CHANNELS_LAST));
    TN_TRY(keep(config, &name));
    return TN_LIST_PUSH(&config->settings.formats, (tn_tensor_format){name, dtype, layout});
}

static tn_status check_bounds(const tn_shape *min, const tn_shape *opt, const tn_shape *max) {
    if (opt->rank < 0 || opt->rank > TN_MAX_RANK || min->rank != opt->rank ||
        max->rank != opt->rank)
        return tn_fail(TN_INVALID_ARGUMENT,
                       "min, opt and max have ranks %d, %d and %d; they need one, from 0 to %d",
                       min->rank, opt->rank, max->rank, TN_MAX_RANK);
    for (int32_t i = 0; i < opt->rank; i++)
        if (min->dims[i] < 0 || min->dims[i] > opt->dims[i] || opt->dims[i] > max->dims[i])
            return tn_fail(TN_INVALID_ARGUMENT,
                           "dimension %d needs 0 <= min <= opt <= max, but has %" PRId64
                           ", %" PRId64 " and %" PRId64,
                           i, min->dims[i], opt->dims[i], max->dims[i]);
    return TN_OK;
}

tn_status tn_config_set_shape_range(tn_config *config, size_t profile, const char *input,
                                    const tn_shape *min, const tn_shape *opt, const tn_shape *max) {
    TN_REQUIRE(config);
    TN_REQUIRE(input);
    TN_REQUIRE(min);
    TN_REQUIRE(opt);
    TN_REQUIRE(max);
    tn_settings *settings = &config->settings;
    if (profile > settings->profile_count)
        return tn_fail(TN_INVALID_ARGUMENT, "profile %zu cannot come before profile %zu", profile,
                       settings->profile_count);
    TN_TRY(tn_annotate(check_bounds(min, opt, max), "the range of '%s'", input));
    TN_TRY(keep(config, &input));
    TN_TRY(TN_LIST_PUSH(&settings->ranges, (tn_shape_range){profile, input, *min, *opt, *max}));
    if (profile == settings->profile_count) settings->profile_count++;
    return TN_OK;
}

tn_status tn_config_set_metadata(tn_config *config, const char *key, const char *value) {
    TN_REQUIRE(config);
    TN_REQUIRE(key);
    TN_REQUIRE(value);
    if (!*key) return tn_fail(TN_INVALID_ARGUMENT, "a metadata key cannot be empty");
    TN_TRY(keep(config, &key));
    TN_TRY(keep(config, &value));
    return TN_LIST_PUSH(&config->settings.metadata, (tn_pair){key, value});
}

tn_status tn_config_mark_debug_tensor(tn_config *config, const char *name) {
    TN_REQUIRE(config);
    TN_REQUIRE(name);
    for (size_t i = 0; i < config->settings.debug_tensors.count; i++)
        if (strcmp(config->settings.debug_tensors.items[i], name) == 0) return TN_OK;
    TN_TRY(keep(config, &name));
    return TN_LIST_PUSH(&config->settings.debug_tensors, name);
}

tn_status tn_config_set_timing_cache(tn_config *config, tn_timing_cache *cache) {
    TN_REQUIRE(config);
    if (cache) tn_holds_add(&cache->holds);
    tn_timing_cache_destroy(config->timing_cache);
    config->timing_cache = cache;
    return TN_OK;
}

tn_status tn_config_set_monitor(tn_config *config, tn_callback *monitor) {
    TN_REQUIRE(config);
    return tn_slot_attach(&config->monitor, TN_MONITOR, monitor);
}

bool tn_config_has_monitor(const tn_config *config) {
    return config && tn_slot_is_set(&config->monitor);
}

void tn_code_settings(tn_codec *codec, tn_settings *settings) {
    tn_build_options *options = &settings->options;
    TN_CODE(codec, options->backend);
    TN_CODE(codec, options->precision);
    TN_CODE(codec, options->level);
    TN_CODE(codec, options->flags);
    TN_CODE(codec, options->workspace_limit);
    TN_CODE(codec, settings->profile_count);
    TN_CODE_EACH (codec, i, settings->ranges.items, settings->ranges.count) {
        tn_shape_range *range = &settings->ranges.items[i];
        TN_CODE(codec, range->profile);
        tn_code_name(codec, &range->input);
        tn_code_shape(codec, &range->min);
        tn_code_shape(codec, &range->opt);
        tn_code_shape(codec, &range->max);
    }
    TN_CODE_EACH (codec, i, settings->formats.items, settings->formats.count) {
        tn_tensor_format *format = &settings->formats.items[i];
        tn_code_name(codec, &format->name);
        TN_CODE(codec, format->dtype);
        TN_CODE(codec, format->layout);
    }
    TN_CODE_EACH (codec, i, settings->debug_tensors.items, settings->debug_tensors.count)
        tn_code_name(codec, &settings->debug_tensors.items[i]);
    TN_CODE_EACH (codec, i, settings->metadata.items, settings->metadata.count) {
        tn_code_name(codec, &settings->metadata.items[i].key);
        tn_code_name(codec, &settings->metadata.items[i].value);
    }
}
