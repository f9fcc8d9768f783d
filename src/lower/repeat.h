// Steps that an operator takes a number of times that its shapes give.
#ifndef TN_LOWER_REPEAT_H
#define TN_LOWER_REPEAT_H

#include "ir/build.h"

enum { TN_MAX_REPEAT_VALUES = 8 };

typedef struct tn_repetition {
    // Adds step `number` (an INT64 scalar) to `graph`, reading no other values than `values`, and
    // replaces the carried ones with others of the same type. Returns a value to stack, or null.
    tn_value *(*step)(tn_graph *graph, const void *state, tn_value *number, tn_value **values);
    const void *state;

    // The carried values, then those that the steps only read, any of which may be null.
    tn_value *values[TN_MAX_REPEAT_VALUES];
    size_t carried_count;
} tn_repetition;

// Takes `count` steps: one after the other if they are known to be few, and else as a loop. Leaves
// the last carried values in `values`, and returns the stack, or null.
tn_value *tn_repeat(tn_graph *graph, tn_dim count, tn_repetition *repetition);

#endif
