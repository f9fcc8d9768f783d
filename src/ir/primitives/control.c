// If and loop: nodes that run a body.
#include "base/checked.h"
#include "ir/primitives/primitives.h"

// A node under construction, with the symbols that it will bind.
typedef struct draft {
    tn_graph *graph;
    uint32_t outer_symbols; // a dimension that uses only these is known before the node runs
    tn_type *types;
    size_t output_count;
    tn_dim *binds;
    size_t bind_count;
} draft;

static bool begin(draft *node, tn_graph *graph, size_t output_count) {
    *node = (draft){.graph = graph, .outer_symbols = UINT32_MAX, .output_count = output_count};
    node->types = TN_GRAPH_ARRAY(graph, tn_type, output_count);
    node->binds = TN_GRAPH_ARRAY(graph, tn_dim, output_count * TN_MAX_RANK);
    return node->types && node->binds && !tn_graph_failed(graph);
}

// `given` holds the values for the body's inputs from `first` on.
static void meet_body(draft *node, const tn_graph *body, tn_value *const *given, size_t first) {
    node->outer_symbols = TN_MIN(node->outer_symbols, body->outer_symbols);
    for (size_t i = first; i < body->input_count; i++) {
        const tn_type *inner = &body->inputs[i]->type;
        for (int axis = 0; axis < inner->rank; axis++)
            if (tn_dim_is_symbol(inner->dims[axis]) &&
                inner->dims[axis] != given[i]->type.dims[axis])
                node->outer_symbols =
                    TN_MIN(node->outer_symbols, inner->dims[axis]->symbols_used - 1);
    }
}

static bool is_outer(const draft *node, tn_dim dim) {
    return dim->symbols_used <= node->outer_symbols;
}

static tn_dim bind_length(draft *node, tn_dim like) {
    return node->binds[node->bind_count++] =
               tn_dim_symbol(&node->graph->module->dims, "length", 0, like->typical, TN_DIM_LIMIT);
}

static void require_alike(tn_graph *graph, const tn_type *a, const tn_type *b, const char *what) {
    if (a->dtype != b->dtype)
        tn_reject(graph, TN_INVALID_MODEL, "%s: %s and %s", what, tn_dtype_name(a->dtype),
                  tn_dtype_name(b->dtype));
    if (a->rank != b->rank)
        tn_reject(graph, TN_UNSUPPORTED, "%s: ranks %d and %d", what, a->rank, b->rank);
}

static void finish(const draft *node, tn_node_spec spec, tn_graph *const bodies[2],
                   tn_value **outputs) {
    spec.types = node->types;
    spec.output_count = node->output_count;
    tn_node *added = tn_graph_emit(node->graph, &spec, outputs);
    if (!added) return;
    added->bodies[0] = bodies[0];
    added->bodies[1] = bodies[1];
    added->binds = node->binds;
    added->bind_count = node->bind_count;
}

void tn_if(tn_graph *graph, tn_value *condition, tn_graph *const bodies[2], tn_value *const *inputs,
           tn_value **outputs) {
    if (tn_graph_failed(graph)) return;
    const tn_node *exits[2] = {bodies[0]->exit, bodies[1]->exit};
    const size_t input_count = bodies[0]->input_count;
    for (size_t i = 0; i < exits[0]->input_count; i++) outputs[i] = &graph->module->stand_in;
    if (exits[0]->input_count != exits[1]->input_count)
        tn_reject(graph, TN_INVALID_MODEL, "one branch gives %zu outputs, and the other %zu",
                  exits[0]->input_count, exits[1]->input_count);
    tn_value **all_inputs = TN_GRAPH_ARRAY(graph, tn_value *, 1 + input_count);
    draft node;
    if (!all_inputs || !begin(&node, graph, exits[0]->input_count)) return;
    all_inputs[0] = condition;
    for (size_t i = 0; i < input_count; i++) all_inputs[1 + i] = inputs[i];
    meet_body(&node, bodies[0], inputs, 0);
    meet_body(&node, bodies[1], inputs, 0);

    for (size_t i = 0; i < node.output_count; i++) {
        tn_type *type = &node.types[i];
        const tn_type *other = &exits[1]->inputs[i]->type;
        *type = exits[0]->inputs[i]->type;
        require_alike(graph, type, other, "the branches' outputs differ");
        for (int axis = 0; axis < type->rank; axis++)
            if (type->dims[axis] != other->dims[axis] || !is_outer(&node, type->dims[axis]))
                type->dims[axis] = bind_length(&node, type->dims[axis]);
    }
    const tn_node_spec spec = {
        .operation.primitive = TN_IF, .inputs = all_inputs, .input_count = 1 + input_count};
    finish(&node, spec, bodies, outputs);
}

enum { TRIP_COUNT, CONDITION, FIRST_CARRIED };

static tn_type carried_type(draft *node, tn_graph *body, size_t i) {
    tn_type type = body->inputs[FIRST_CARRIED + i]->type;
    const tn_type *next = &body->exit->inputs[1 + i]->type;
    require_alike(node->graph, &type, next,
                  "a carried value changes from one iteration to the next");
    for (int axis = 0; axis < type.rank; axis++) {
        if (!is_outer(node, type.dims[axis])) type.dims[axis] = bind_length(node, type.dims[axis]);
        else
            tn_require_equal(body, type.dims[axis], next->dims[axis],
                             "a carried value changes its length");
    }
    return type;
}

static bool is_true(const tn_value *value) {
    tn_scalar number;
    return tn_is_uniform(value, &number) && number.i;
}

// The number of iterations, if it is known before the first; else null.
static tn_dim iteration_count(tn_graph *graph, const tn_graph *body, tn_value *const *inputs) {
    const tn_value *goes_on = body->exit->inputs[0];
    tn_value *trips = inputs[TRIP_COUNT];
    if (!is_true(inputs[CONDITION]) || !(goes_on == body->inputs[CONDITION] || is_true(goes_on)) ||
        !(trips->constant || trips->elements))
        return NULL;
    tn_dim count = NULL;
    tn_elements(graph, trips, &count, 1);
    return count->low > TN_DIM_LIMIT ? NULL : tn_dim_max(count, tn_dim_in(graph, 0));
}

static tn_type stacked_type(draft *node, const tn_type *slice, tn_dim iterations) {
    tn_type type = {.dtype = slice->dtype, .rank = TN_MIN(slice->rank + 1, TN_MAX_RANK)};
    if (slice->rank == TN_MAX_RANK) tn_reject_rank(node->graph, slice->rank + 1);
    type.dims[0] = iterations ? iterations : bind_length(node, tn_dim_in(node->graph, 1));
    for (int axis = 1; axis < type.rank; axis++) {
        const tn_dim length = slice->dims[axis - 1];
        type.dims[axis] = is_outer(node, length) ? length : bind_length(node, length);
    }
    return type;
}

void tn_loop(tn_graph *graph, tn_graph *body, tn_value *const *inputs, size_t carried_count,
             tn_value **outputs) {
    if (tn_graph_failed(graph)) return;
    const size_t output_count = body->exit->input_count - 1;
    for (size_t i = 0; i < output_count; i++) outputs[i] = &graph->module->stand_in;
    draft node;
    if (!begin(&node, graph, output_count)) return;
    meet_body(&node, body, inputs, FIRST_CARRIED);
    const tn_dim iterations = iteration_count(graph, body, inputs);
    for (size_t i = 0; i < output_count; i++)
        node.types[i] = i < carried_count
                            ? carried_type(&node, body, i)
                            : stacked_type(&node, &body->exit->inputs[1 + i]->type, iterations);
    tn_node_spec spec = {
        .operation.primitive = TN_LOOP, .inputs = inputs, .input_count = body->input_count};
    spec.operation.attrs.loop.carried_count = (uint32_t)carried_count;
    finish(&node, spec, (tn_graph *[]){body, NULL}, outputs);
}

const tn_primitive tn_primitive_if = {.name = "if"};
const tn_primitive tn_primitive_loop = {.name = "loop"};
