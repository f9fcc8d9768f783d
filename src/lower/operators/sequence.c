// Sequences whose length is known while building, as exporters write for Python's lists. Nothing of
// them is left in the IR.
#include <inttypes.h>

#include "lower/arithmetic.h"
#include "lower/scope.h"

enum { MOST_ITEMS = 4096 };

typedef struct sequence {
    tn_value value; // what tn_is_sequence knows it by
    size_t count;
    tn_value *items[];
} sequence;

static const sequence *input_sequence(const tn_lowering *op) {
    return (const sequence *)op->inputs[0];
}

// Makes the node's output, for the caller to fill. Null if the node has stopped.
static sequence *give_sequence(tn_lowering *op, uint64_t count) {
    if (count > MOST_ITEMS)
        tn_reject(op->graph, TN_LIMIT_EXCEEDED, "a sequence is over the limit of %d tensors",
                  MOST_ITEMS);
    sequence *made = tn_stopped(op)
                         ? NULL
                         : tn_graph_alloc(op->graph, 1, sizeof *made + count * sizeof(tn_value *));
    if (!made) return NULL;
    made->count = (size_t)count;
    op->outputs[0] = &made->value;
    return made;
}

// A position from `-count` to `last`, counted from the start.
static size_t read_position(tn_lowering *op, size_t input, int64_t last) {
    const int64_t count = (int64_t)input_sequence(op)->count, given = tn_known_int(op, input, last);
    if (!tn_stopped(op) && (given < -count || given > last || last < 0))
        tn_invalid(op, "position %" PRId64 " is outside a sequence of %" PRId64, given, count);
    return (size_t)(given < 0 ? given + count : given);
}

static void lower_construct(tn_lowering *op) {
    sequence *made = give_sequence(op, op->input_count);
    for (size_t i = 0; made && i < made->count; i++) made->items[i] = op->inputs[i];
}

static void lower_length(tn_lowering *op) {
    op->outputs[0] = tn_integer(op->graph, TN_INT64, (int64_t)input_sequence(op)->count);
}

static void lower_at(tn_lowering *op) {
    const size_t position = read_position(op, 1, (int64_t)input_sequence(op)->count - 1);
    if (!tn_stopped(op)) op->outputs[0] = input_sequence(op)->items[position];
}

static void lower_insert(tn_lowering *op) {
    const sequence *old = input_sequence(op);
    const size_t position = read_position(op, 2, (int64_t)old->count);
    sequence *made = give_sequence(op, old->count + 1);
    for (size_t i = 0; made && i < made->count; i++)
        made->items[i] = i == position ? op->inputs[1] : old->items[i - (i > position)];
}

static void lower_erase(tn_lowering *op) {
    const sequence *old = input_sequence(op);
    const size_t position = read_position(op, 1, (int64_t)old->count - 1);
    sequence *made = give_sequence(op, old->count - 1);
    for (size_t i = 0; made && i < made->count; i++)
        made->items[i] = old->items[i + (i >= position)];
}

static void lower_concat(tn_lowering *op) {
    const sequence *parts = input_sequence(op);
    if (parts->count == 0) tn_invalid(op, "the sequence is empty");
    if (!tn_expect_attribute(op, "axis")) return;
    const bool stacks = tn_attribute_int(op, "new_axis", 0);
    const int axis = tn_attribute_axis(op, "axis", 0, parts->items[0]->type.rank + stacks);
    tn_value **items = TN_GRAPH_ARRAY(op->graph, tn_value *, parts->count);
    for (size_t i = 0; i < parts->count && !tn_stopped(op); i++)
        items[i] = stacks ? tn_unsqueeze(op->graph, parts->items[i], 1U << axis) : parts->items[i];
    if (!tn_stopped(op)) op->outputs[0] = tn_concat(op->graph, items, parts->count, axis);
}

static void split_as_listed(tn_lowering *op, int axis) {
    tn_dim *sizes = TN_GRAPH_ARRAY(op->graph, tn_dim, MOST_ITEMS);
    sequence *made = sizes ? give_sequence(op, tn_input_dims(op, 1, sizes, MOST_ITEMS)) : NULL;
    if (made) tn_split(op->graph, op->inputs[0], axis, sizes, made->count, made->items);
}

// The number of parts decides the sequence's length, so the node is deferred if that is dynamic.
static void split_evenly(tn_lowering *op, int axis) {
    tn_graph *graph = op->graph;
    tn_value *x = op->inputs[0];
    const tn_dim length = x->type.dims[axis], given = tn_input_dim(op, 1, 1);
    if (tn_stopped(op)) return;
    const tn_dim size = tn_dim_min(given, tn_dim_in(graph, TN_DIM_LIMIT)); // so no sum overflows
    tn_require(graph, tn_dim_less(tn_dim_in(graph, 0), size), "the parts' size is not positive",
               size, NULL);
    const tn_tensor *count = tn_known_value(op, tn_from_dim(graph, tn_dim_ceil_div(length, size)));
    sequence *made = count ? give_sequence(op, (uint64_t)tn_tensor_item(count, 0).i) : NULL;
    const bool drops_axis = !op->inputs[1] && !tn_attribute_int(op, "keepdims", 1);
    for (size_t i = 0; made && i < made->count; i++) {
        const tn_dim start = tn_dim_times(size, (int64_t)i);
        const bool is_whole = i + 1 < made->count || tn_dim_is(size, 1);
        tn_value *part =
            tn_slice(graph, x, axis, start, is_whole ? size : tn_dim_sub(length, start), 1);
        made->items[i] = drops_axis ? tn_squeeze(graph, part, 1U << axis) : part;
    }
}

static void lower_split(tn_lowering *op) {
    const int axis = tn_attribute_axis(op, "axis", 0, op->inputs[0]->type.rank);
    if (!tn_expect_rank(op, 1, 0, 1)) return;
    (op->inputs[1] && op->inputs[1]->type.rank == 1 ? split_as_listed : split_evenly)(op, axis);
}

static const tn_operator operators[] = {
    {"ConcatFromSequence", lower_concat, .since = 11, .inputs = {1, 1}, .takes_sequence = true},
    {"SequenceAt", lower_at, .since = 11, .inputs = {2, 2}, .takes_sequence = true},
    {"SequenceConstruct", lower_construct, .since = 11, .inputs = {1, TN_VARIADIC}},
    {"SequenceEmpty", lower_construct, .since = 11, .inputs = {0, 0}},
    {"SequenceErase", lower_erase, .since = 11, .inputs = {1, 2}, .takes_sequence = true},
    {"SequenceInsert", lower_insert, .since = 11, .inputs = {2, 3}, .takes_sequence = true},
    {"SequenceLength", lower_length, .since = 11, .inputs = {1, 1}, .takes_sequence = true},
    {"SplitToSequence", lower_split, .since = 11, .inputs = {1, 2}},
};
TN_DEFINE_FAMILY(sequence, "", operators);
