// The settings of a build. A plan keeps those that decide what it computes, to be rebuilt from.
#ifndef TN_ENGINE_CONFIG_H
#define TN_ENGINE_CONFIG_H

#include "backend/program.h"
#include "base/memory.h"
#include "engine/callback.h"
#include "engine/codec.h"
#include "rewrite/rewrite.h"
#include "tenon/builder.h"

typedef struct tn_tensor_format {
    const char *name;
    tn_dtype dtype;
    tn_layout layout;
} tn_tensor_format;

typedef struct tn_shape_range {
    size_t profile;
    const char *input;
    tn_shape min, opt, max;
} tn_shape_range;

typedef struct tn_pair {
    const char *key, *value;
} tn_pair;

// Its strings and arrays are borrowed: from a config, or from a plan.
typedef struct tn_settings {
    tn_build_options options;
    size_t profile_count; // 0 if no range was given
    TN_LIST(tn_shape_range) ranges;
    TN_LIST(tn_tensor_format) formats;
    TN_LIST(const char *) debug_tensors;
    TN_LIST(tn_pair) metadata;

    TN_SPAN(tn_tensor_range) tensor_ranges;
    uint32_t fingerprint; // of the network that those were measured on; 0 if unknown
    TN_LIST(tn_layer_rule) layer_rules;
} tn_settings;

struct tn_config {
    tn_settings settings;
    tn_arena strings;
    tn_slot monitor;
    tn_timing_cache *timing_cache; // held
};

tn_status tn_check_build_options(const tn_build_options *options);

// Leaves out what belongs to the building machine: its device, threads and cache.
void tn_code_settings(tn_codec *codec, tn_settings *settings);

// With no range given there is still one profile.
static inline size_t tn_settings_profile_count(const tn_settings *settings) {
    return settings->profile_count ? settings->profile_count : 1;
}

// Each gives null if nothing was set.
const tn_shape_range *tn_settings_range(const tn_settings *settings, size_t profile,
                                        const char *input);
const tn_tensor_format *tn_settings_format(const tn_settings *settings, const char *name);

// ---- precision/settings.c ----

// FLOAT32 for all that is not FP16, BF16 or INT8.
tn_dtype tn_precision_dtype(tn_precision precision);

// Fills a table that leads from a tensor's name to its tn_tensor_range.
tn_status tn_settings_index_ranges(const tn_settings *settings, tn_table *by_name);

// The tensor ranges and layer rules, which tn_code_settings leaves out.
void tn_code_precision(tn_codec *codec, tn_settings *settings);

#endif
