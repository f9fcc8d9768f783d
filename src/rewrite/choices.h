// What the user and the calibration say about one node or value.
#ifndef TN_REWRITE_CHOICES_H
#define TN_REWRITE_CHOICES_H

#include "rewrite/rewrite.h"

// `*` stands for any run of bytes and `?` for one. A name also matches itself, whatever it holds.
bool tn_pattern_matches(const char *pattern, const char *name);

// The pattern that matches `name` and nothing else. Null if memory runs out.
const char *tn_pattern_for(tn_arena *arena, const char *name);

// The last layer rule that matches one of the node's origins, or null; and its type, or 0.
const tn_layer_rule *tn_rule_of(const tn_rewrite_options *options, const tn_node *node);
tn_dtype tn_ruled_dtype(const tn_rewrite_options *options, const tn_node *node);

// The range of a value or, if it has none, of what it is a view of. May be null.
const tn_tensor_range *tn_range_of(const tn_rewrite_options *options, const tn_value *value);

#endif
