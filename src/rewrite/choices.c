#include "rewrite/choices.h"

#include <string.h>

#include "rewrite/demands.h"

static bool is_special(char byte) {
    return byte == '*' || byte == '?' || byte == '\\';
}

const char *tn_pattern_for(tn_arena *arena, const char *name) {
    char *pattern = TN_ARENA_ARRAY(arena, char, 2 * strlen(name) + 1);
    for (char *next = pattern; next && *name; *next++ = *name++)
        if (is_special(*name)) *next++ = '\\';
    return pattern;
}

bool tn_pattern_matches(const char *pattern, const char *name) {
    const char *after_star = NULL, *resume = NULL; // only the last star ever needs to take more
    while (*name) {
        const bool escapes = *pattern == '\\' && is_special(pattern[1]);
        if (*pattern == '*') {
            after_star = ++pattern;
            resume = name;
        } else if (*pattern == '?' || pattern[escapes] == *name) {
            pattern += 1 + escapes;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++resume;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

const tn_layer_rule *tn_rule_of(const tn_rewrite_options *options, const tn_node *node) {
    for (size_t i = options->layer_rule_count; i-- > 0;)
        for (size_t j = 0; j < node->origin_count; j++)
            if (tn_pattern_matches(options->layer_rules[i].pattern, node->origins[j]))
                return &options->layer_rules[i];
    return NULL;
}

tn_dtype tn_ruled_dtype(const tn_rewrite_options *options, const tn_node *node) {
    const tn_layer_rule *rule = tn_rule_of(options, node);
    return rule ? rule->dtype : TN_DTYPE_NONE;
}

const tn_tensor_range *tn_range_of(const tn_rewrite_options *options, const tn_value *value) {
    for (; options->ranges; value = value->producer->inputs[0]) {
        const tn_tensor_range *range =
            value->name ? tn_table_find_text(options->ranges, value->name) : NULL;
        if (range || !value->producer || !tn_is_alias(value->producer)) return range;
    }
    return NULL;
}
