#include "lower/repeat.h"

enum { MOST_UNROLLED = 64 };

static tn_value *unroll(tn_graph *graph, int64_t count, tn_repetition *repetition) {
    tn_value *rows[MOST_UNROLLED] = {0};
    for (int64_t i = 0; i < count; i++) {
        tn_value *number = tn_integer(graph, TN_INT64, i);
        tn_value *row = repetition->step(graph, repetition->state, number, repetition->values);
        rows[i] = row ? tn_unsqueeze(graph, row, 1) : NULL;
    }
    return rows[0] ? tn_concat(graph, rows, (size_t)count, 0) : NULL;
}

static tn_value *loop(tn_graph *graph, tn_dim count, tn_repetition *repetition) {
    const size_t carried = repetition->carried_count;
    tn_graph *body = tn_graph_create_body(graph);
    tn_value *inputs[2 + TN_MAX_REPEAT_VALUES] = {tn_from_dim(graph, count),
                                                  tn_integer(graph, TN_BOOL, true)};
    tn_value *number = tn_graph_add_input(body, NULL, &inputs[0]->type);
    tn_value *goes_on = tn_graph_add_input(body, NULL, &inputs[1]->type);

    // Constants stay constants in the body, where weights can then be packed.
    tn_value *inner[TN_MAX_REPEAT_VALUES];
    for (size_t i = 0, input_count = 2; i < TN_MAX_REPEAT_VALUES; i++) {
        inner[i] = repetition->values[i];
        if (!inner[i] || (i >= carried && inner[i]->constant)) continue;
        inputs[input_count++] = inner[i];
        inner[i] = tn_graph_add_input(body, NULL, &inner[i]->type);
    }
    tn_value *row = repetition->step(body, repetition->state, number, inner);
    tn_value *results[2 + TN_MAX_REPEAT_VALUES] = {goes_on};
    for (size_t i = 0; i < carried; i++) results[1 + i] = inner[i];
    results[1 + carried] = row;
    tn_graph_set_outputs(body, results, NULL, 1 + carried + (row != NULL));
    if (tn_graph_failed(graph)) return row;

    // The loop's own lengths may be new symbols; ours are the ones that the caller can reason with.
    tn_value *outputs[1 + TN_MAX_REPEAT_VALUES];
    tn_loop(graph, body, inputs, carried, outputs);
    for (size_t i = 0; i < carried; i++) {
        const tn_type *type = &repetition->values[i]->type;
        repetition->values[i] = tn_reshape(graph, outputs[i], type->rank, type->dims);
    }
    if (!row) return NULL;
    tn_dim dims[1 + TN_MAX_RANK] = {count};
    for (int axis = 0; axis < row->type.rank; axis++) dims[1 + axis] = row->type.dims[axis];
    return tn_reshape(graph, outputs[carried], 1 + row->type.rank, dims);
}

tn_value *tn_repeat(tn_graph *graph, tn_dim count, tn_repetition *repetition) {
    if (tn_dim_is_constant(count) && count->value.i >= 1 && count->value.i <= MOST_UNROLLED)
        return unroll(graph, count->value.i, repetition);
    return loop(graph, count, repetition);
}
