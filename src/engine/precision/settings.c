// The part of a config that holds scales and layer rules.
#include <string.h>

#include "engine/precision/calibration.h"

tn_dtype tn_precision_dtype(tn_precision precision) {
    switch (precision) {
    case TN_PRECISION_FP16: return TN_FLOAT16;
    case TN_PRECISION_BF16: return TN_BFLOAT16;
    case TN_PRECISION_INT8: return TN_INT8;
    default: return TN_FLOAT32;
    }
}

tn_status tn_config_set_layer_precision(tn_config *config, const char *pattern,
                                        tn_precision precision) {
    TN_REQUIRE(config);
    TN_REQUIRE(pattern);
    const tn_layer_rule rule = {tn_arena_strdup(&config->strings, pattern),
                                tn_precision_dtype(precision), .is_found = false};
    if (!rule.pattern) return tn_out_of_memory("a config");
    if (rule.dtype == TN_FLOAT32 && precision != TN_PRECISION_FP32)
        return tn_fail(TN_INVALID_ARGUMENT, "'%s': a layer's precision is FP32, FP16, BF16 or INT8",
                       pattern);
    return TN_LIST_PUSH(&config->settings.layer_rules, rule);
}

tn_status tn_config_set_calibration(tn_config *config, const tn_calibration *calibration) {
    TN_REQUIRE(config);
    tn_settings *settings = &config->settings;
    const size_t count = calibration ? calibration->ranges.count : 0;
    tn_tensor_range *ranges = TN_ARENA_ARRAY(&config->strings, tn_tensor_range, count);
    if (!ranges) return tn_out_of_memory("a config");
    for (size_t i = 0; i < count; i++) {
        ranges[i] = calibration->ranges.items[i];
        ranges[i].name = tn_arena_strdup(&config->strings, ranges[i].name);
        if (!ranges[i].name) return tn_out_of_memory("a config");
    }
    settings->tensor_ranges.items = ranges;
    settings->tensor_ranges.count = count;
    settings->fingerprint = calibration ? calibration->fingerprint : 0;
    return TN_OK;
}

tn_status tn_settings_index_ranges(const tn_settings *settings, tn_table *by_name) {
    for (size_t i = 0; i < settings->tensor_ranges.count; i++) {
        tn_tensor_range *range = &settings->tensor_ranges.items[i];
        TN_TRY(tn_table_put_text(by_name, range->name, range));
    }
    return TN_OK;
}

static void code_float(tn_codec *codec, float *number) {
    uint32_t bits;
    memcpy(&bits, number, sizeof bits);
    TN_CODE(codec, bits);
    if (tn_codec_reading(codec)) memcpy(number, &bits, sizeof bits);
}

void tn_code_precision(tn_codec *codec, tn_settings *settings) {
    TN_CODE_EACH (codec, i, settings->tensor_ranges.items, settings->tensor_ranges.count) {
        tn_tensor_range *range = &settings->tensor_ranges.items[i];
        tn_code_name(codec, &range->name);
        code_float(codec, &range->scale);
        code_float(codec, &range->peak);
    }
    TN_CODE_EACH (codec, i, settings->layer_rules.items, settings->layer_rules.count) {
        tn_code_name(codec, &settings->layer_rules.items[i].pattern);
        TN_CODE(codec, settings->layer_rules.items[i].dtype);
    }
}
