// The types of the network's inputs: what the model declares, narrowed by the caller's ranges.
#include <inttypes.h>
#include <string.h>

#include "base/checked.h"
#include "lower/scope.h"

// What is known of a length. Dimensions of one name share one.
typedef struct length {
    const char *name;
    int64_t low, typical, high;
    size_t last_input; // that has it
    tn_dim dim;
} length;

typedef struct input_lengths {
    int rank;
    length *axes[TN_MAX_RANK];
} input_lengths;

// With nothing else to go by: one sample, of an image or else of a sequence.
static int64_t likely_length(int axis, int rank) {
    enum { IMAGE_SIDE = 224, SEQUENCE_LENGTH = 64 };
    return axis == 0 ? 1 : rank == 4 ? IMAGE_SIDE : SEQUENCE_LENGTH;
}

// Some exporters give every unknown dimension the same name.
static bool is_placeholder(const char *name) {
    static const char *const placeholders[] = {"?", "*", "-1", "None", "unk", "unknown", "dynamic"};
    for (size_t i = 0; name && i < TN_COUNT_OF(placeholders); i++)
        if (strcmp(name, placeholders[i]) == 0) return true;
    return !name;
}

static length read_length(tn_graph *graph, const tn_onnx_port *port, const tn_input_range *range,
                          int axis) {
    const int64_t declared = port->shape.rank < 0 ? -1 : port->shape.dims[axis];
    length result = {.name = port->dim_names[axis], .typical = -1, .high = TN_DIM_LIMIT};
    if (range) {
        result.low = TN_MAX(range->min.dims[axis], 0);
        result.typical = range->typical.dims[axis];
        if (range->max.dims[axis] >= 0) result.high = TN_MIN(range->max.dims[axis], TN_DIM_LIMIT);
    }
    if (TN_MAX(declared, result.low) > TN_DIM_LIMIT)
        tn_reject(graph, TN_LIMIT_EXCEEDED, "input '%s' has a dimension over the limit of 2^40",
                  port->name);
    if (declared < 0) return result;
    if (declared < result.low || declared > result.high)
        tn_reject(graph, TN_INVALID_ARGUMENT,
                  "input '%s': the model fixes dimension %d at %" PRId64, port->name, axis,
                  declared);
    return (length){.low = declared, .high = declared};
}

// Dimensions of one name are equal, says ONNX. But exporters also give one name to an image's
// height and width, or to lengths that the caller's ranges set apart, and those stay separate.
static length *share_length(tn_graph *graph, tn_table *named, length own) {
    const bool is_named = !is_placeholder(own.name);
    length *shared = is_named ? tn_table_find_text(named, own.name) : NULL;
    if (shared && shared->last_input != own.last_input && own.low <= shared->high &&
        shared->low <= own.high) {
        shared->low = TN_MAX(shared->low, own.low);
        shared->high = TN_MIN(shared->high, own.high);
        shared->typical = TN_MAX(shared->typical, own.typical);
        shared->last_input = own.last_input;
        return shared;
    }
    length *fresh = TN_GRAPH_ARRAY(graph, length, 1);
    if (!fresh) return NULL;
    *fresh = own;
    if (is_named && !shared) tn_keep_status(graph, tn_table_put_text(named, own.name, fresh));
    return fresh;
}

static void read_input(tn_scope *scope, size_t index, tn_table *named, input_lengths *input) {
    tn_graph *graph = scope->graph;
    const tn_onnx_port *port = &scope->lowerer->catalogue.network->graph.inputs.items[index];
    const tn_input_range *ranges = scope->lowerer->options->ranges;
    const tn_input_range *range = ranges && ranges[index].min.rank >= 0 ? &ranges[index] : NULL;
    input->rank = range ? range->min.rank : port->shape.rank;
    if (port->dtype == TN_DTYPE_NONE)
        tn_reject(graph, TN_INVALID_MODEL, "input '%s' has no element type", port->name);
    if (input->rank < 0)
        tn_reject(graph, TN_INVALID_STATE, "the model gives input '%s' no rank: set its shape",
                  port->name);
    if (port->shape.rank >= 0 && port->shape.rank != input->rank)
        tn_reject(graph, TN_INVALID_ARGUMENT, "input '%s' has rank %d, not %d", port->name,
                  port->shape.rank, input->rank);
    for (int axis = 0; axis < input->rank && !tn_graph_failed(graph); axis++) {
        length own = read_length(graph, port, range, axis);
        own.last_input = index;
        input->axes[axis] = share_length(graph, named, own);
    }
}

static tn_dim make_dim(tn_graph *graph, const length *known, const char *input, int axis,
                       int rank) {
    if (known->low == known->high) return tn_dim_in(graph, known->low);
    const char *name = known->name;
    if (is_placeholder(name)) name = tn_arena_printf(&graph->module->arena, "%s[%d]", input, axis);
    if (!name) tn_graph_fail(graph, tn_out_of_memory("a name"));
    const int64_t typical = known->typical < 0 ? likely_length(axis, rank) : known->typical;
    return tn_dim_symbol(&graph->module->dims, name ? name : input, known->low,
                         TN_MIN(TN_MAX(typical, known->low), known->high), known->high);
}

void tn_lower_inputs(tn_scope *scope) {
    tn_graph *graph = scope->graph;
    const tn_onnx_ports *ports = &scope->lowerer->catalogue.network->graph.inputs;
    input_lengths *inputs = TN_GRAPH_ARRAY(graph, input_lengths, ports->count);
    tn_table named = {0};
    for (size_t i = 0; i < ports->count && !tn_graph_failed(graph); i++)
        read_input(scope, i, &named, &inputs[i]);
    tn_table_release(&named);

    for (size_t i = 0; i < ports->count && !tn_graph_failed(graph); i++) {
        const tn_onnx_port *port = &ports->items[i];
        tn_type type = {.dtype = port->dtype, .rank = inputs[i].rank};
        for (int axis = 0; axis < type.rank; axis++) {
            length *known = inputs[i].axes[axis];
            if (!known->dim) known->dim = make_dim(graph, known, port->name, axis, type.rank);
            type.dims[axis] = known->dim;
        }
        tn_scope_bind(scope, port->name, tn_graph_add_input(graph, port->name, &type));
    }
}
