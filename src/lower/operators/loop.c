// Loop, and Scan, which is a loop over slices of its inputs.
#include <inttypes.h>

#include "lower/arithmetic.h"
#include "lower/body.h"

enum { TRIP_COUNT, CONDITION, FIRST_CARRIED };

// The arguments are the trip count, the condition, the carried values, the scanned ones (whose
// first axis is walked), and then the captures.
typedef struct loop {
    const tn_onnx_graph *source;
    bool is_scan; // its subgraph takes no number and no condition, and gives no condition
    bool ignores_condition;
    size_t carried_count, scanned_count;
    tn_arguments arguments;
    uint32_t *changing_axes; // of each carried value, as bits
} loop;

static tn_graph *create_body(tn_lowering *op, const loop *l) {
    tn_graph *body = tn_graph_create_body(op->graph);
    tn_graph_add_input(body, NULL, &(tn_type){.dtype = TN_INT64});
    tn_graph_add_input(body, NULL, &(tn_type){.dtype = TN_BOOL});
    for (size_t i = 0; i < l->carried_count && !tn_stopped(op); i++) {
        tn_type type = l->arguments.values[FIRST_CARRIED + i]->type;
        for (int axis = 0; axis < type.rank; axis++)
            if (l->changing_axes[i] >> axis & 1)
                type.dims[axis] = tn_dim_symbol(&body->module->dims, "length", 0,
                                                type.dims[axis]->typical, TN_DIM_LIMIT);
        tn_graph_add_input(body, NULL, &type);
    }
    tn_body_take_rest(body, &l->arguments);
    return body;
}

// Notes the axes on which a carried value comes out unlike it went in; returns whether any is new.
static bool find_changing_axes(loop *l, const tn_graph *body, tn_value *const *next) {
    bool found = false;
    for (size_t i = 0; i < l->carried_count; i++) {
        const tn_type *before = &body->inputs[FIRST_CARRIED + i]->type, *after = &next[i]->type;
        for (int axis = 0; axis < before->rank && before->rank == after->rank; axis++) {
            if (before->dims[axis] == after->dims[axis] || l->changing_axes[i] >> axis & 1)
                continue;
            l->changing_axes[i] |= 1U << axis;
            found = true;
        }
    }
    return found;
}

// Null if the node has stopped, or if the body must be built again for what it has shown.
static tn_graph *try_body(tn_lowering *op, loop *l) {
    tn_graph *body = create_body(op, l);
    const size_t first_scanned = FIRST_CARRIED + l->carried_count;
    const size_t output_count = l->source->outputs.count + l->is_scan;
    tn_value **inputs =
        tn_graph_copy(body, (const void *)body->inputs, body->input_count, sizeof(tn_value *));
    tn_value **outputs = TN_GRAPH_ARRAY(body, tn_value *, output_count);
    if (tn_stopped(op)) return NULL;
    inputs[CONDITION] = tn_integer(body, TN_BOOL, 1); // or the body would not run
    for (size_t i = first_scanned; i < first_scanned + l->scanned_count; i++)
        inputs[i] = tn_take(body, inputs[i], 0, inputs[TRIP_COUNT]);
    if (!tn_body_lower(op, body, &l->arguments, l->source,
                       inputs + (l->is_scan ? FIRST_CARRIED : 0), outputs + l->is_scan) ||
        find_changing_axes(l, body, outputs + 1))
        return NULL;
    outputs[0] = l->ignores_condition ? inputs[CONDITION]
                                      : tn_cast(body, tn_only_element(body, outputs[0]), TN_BOOL);
    tn_graph_set_outputs(body, outputs, NULL, output_count);
    return body;
}

// The last carried values and then the stacks; null if the node has stopped.
static tn_value **run_loop(tn_lowering *op, loop *l) {
    const tn_onnx_graph *source = l->source;
    const size_t extra = l->is_scan ? 0 : 1, count = source->outputs.count - extra;
    if (source->inputs.count != 2 * extra + l->carried_count + l->scanned_count ||
        source->outputs.count < extra + l->carried_count || count < op->output_count) {
        tn_invalid(op, "its body's inputs or outputs do not match its own");
        return NULL;
    }
    tn_arguments_capture(op, &l->arguments, source);
    l->changing_axes = TN_GRAPH_ARRAY(op->graph, uint32_t, l->carried_count);
    tn_value **outputs = TN_GRAPH_ARRAY(op->graph, tn_value *, count);
    tn_graph *body = NULL;
    while (!body && !tn_stopped(op)) body = try_body(op, l);
    if (!tn_stopped(op)) tn_loop(op->graph, body, l->arguments.values, l->carried_count, outputs);
    tn_arguments_release(&l->arguments);
    return tn_stopped(op) ? NULL : outputs;
}

// One iteration, written out where the loop stands. `inputs` are those of its subgraph.
static bool inline_iteration(tn_lowering *op, const tn_onnx_graph *source, int64_t number,
                             tn_value **inputs, tn_value **outputs) {
    tn_scope scope = tn_scope_open(op, op->graph);
    scope.prefix =
        tn_arena_printf(&op->graph->module->arena, "%s%" PRId64 "/", scope.prefix, number);
    if (!scope.prefix) {
        tn_graph_fail(op->graph, tn_out_of_memory("a name"));
        return false;
    }
    inputs[TRIP_COUNT] = tn_integer(op->graph, TN_INT64, number);
    inputs[CONDITION] = tn_integer(op->graph, TN_BOOL, 1);
    for (size_t i = 0; i < source->inputs.count; i++)
        tn_scope_bind(&scope, source->inputs.items[i].name, inputs[i]);
    tn_scope_lower(&scope, source, NULL);
    op->deferred = !tn_scope_outputs(&scope, source, outputs, source->outputs.count);
    if (!tn_stopped(op)) tn_refuse_sequences(op->graph, outputs, source->outputs.count);
    tn_scope_close(&scope);
    return !tn_stopped(op);
}

enum { MOST_UNROLLED = 256 };

static bool unrolls_further(tn_lowering *op, tn_value *condition, int64_t done) {
    condition = tn_cast(op->graph, tn_only_element(op->graph, condition), TN_BOOL);
    if (condition->constant && !tn_tensor_item(condition->constant, 0).i) return false;
    if (!condition->constant || done == MOST_UNROLLED)
        tn_unsupported(op,
                       "a rank or an axis depends on the iteration, so it must run at most %d "
                       "times, and no data may end it early",
                       MOST_UNROLLED);
    return !tn_stopped(op);
}

// Where one body cannot serve all iterations, each is lowered by itself. The result is as that of
// run_loop.
static tn_value **unroll(tn_lowering *op, const loop *l) {
    tn_graph *graph = op->graph;
    const size_t count = l->source->outputs.count - 1;
    const int64_t trips = op->inputs[TRIP_COUNT] ? tn_known_int(op, TRIP_COUNT, 0) : INT64_MAX;
    tn_value **inputs = tn_graph_copy(graph, (const void *)l->arguments.values,
                                      FIRST_CARRIED + l->carried_count, sizeof(tn_value *));
    tn_value **next = TN_GRAPH_ARRAY(graph, tn_value *, 1 + count);
    tn_value **outputs = TN_GRAPH_ARRAY(graph, tn_value *, count);
    tn_value **slices = TN_GRAPH_ARRAY(graph, tn_value *, count * MOST_UNROLLED);
    int64_t done = 0;
    for (; !tn_stopped(op) && done < trips && unrolls_further(op, inputs[CONDITION], done);
         done++) {
        if (!inline_iteration(op, l->source, done, inputs, next)) break;
        if (!l->ignores_condition) inputs[CONDITION] = next[0];
        for (size_t i = 0; i < count; i++) {
            if (i < l->carried_count) inputs[FIRST_CARRIED + i] = next[1 + i];
            else slices[i * MOST_UNROLLED + (size_t)done] = tn_unsqueeze(graph, next[1 + i], 1);
        }
    }
    if (!done && count > l->carried_count && !tn_stopped(op))
        tn_unsupported(op,
                       "it runs no iteration, so the shapes of its stacked outputs are unknown");
    for (size_t i = 0; i < count && !tn_stopped(op); i++)
        outputs[i] = i < l->carried_count
                         ? inputs[FIRST_CARRIED + i]
                         : tn_concat(graph, slices + i * MOST_UNROLLED, (size_t)done, 0);
    return tn_stopped(op) ? NULL : outputs;
}

static void lower_loop(tn_lowering *op) {
    tn_graph *graph = op->graph;
    tn_value *trips = op->inputs[TRIP_COUNT], *condition = op->inputs[CONDITION];
    loop l = {.source = tn_attribute_graph(op, "body")};
    if (!l.source) return;
    tn_arguments_add(graph, &l.arguments,
                     trips ? tn_cast(graph, tn_only_element(graph, trips), TN_INT64)
                           : tn_integer(graph, TN_INT64, INT64_MAX));
    tn_arguments_add(graph, &l.arguments,
                     condition ? tn_cast(graph, tn_only_element(graph, condition), TN_BOOL)
                               : tn_integer(graph, TN_BOOL, 1));
    // With neither input the specification's loop would never end, so the body's condition counts.
    l.ignores_condition = trips && !condition;
    for (size_t i = FIRST_CARRIED; i < op->input_count; i++, l.carried_count++) {
        if (!op->inputs[i]) tn_invalid(op, "input %zu is missing", i);
        tn_arguments_add(graph, &l.arguments, op->inputs[i]);
    }
    if (tn_stopped(op)) return;
    tn_value **outputs = run_loop(op, &l);
    if (graph->module->status == TN_UNSUPPORTED && tn_can_defer(op)) {
        graph->module->status = TN_OK; // the failure lies in a body that no node holds
        op->deferred = false;
        outputs = unroll(op, &l);
    }
    for (size_t i = 0; outputs && i < op->output_count; i++) op->outputs[i] = outputs[i];
}

static int64_t listed_or_zero(tn_lowering *op, const char *name, size_t i) {
    const tn_ints list = tn_attribute_ints(op, name);
    return i < list.count ? list.items[i] : 0;
}

// `inputs` are the states and then the scanned values. The result is as that of run_loop.
static tn_value **run_scan(tn_lowering *op, tn_value *const *inputs, size_t count) {
    tn_graph *graph = op->graph;
    const int64_t scanned = tn_attribute_int(op, "num_scan_inputs", 0);
    loop l = {.source = tn_attribute_graph(op, "body"), .is_scan = true, .ignores_condition = true};
    if (scanned < 1 || (uint64_t)scanned > count)
        tn_invalid(op, "'num_scan_inputs' cannot be %" PRId64, scanned);
    if (tn_stopped(op)) return NULL;
    l.scanned_count = (size_t)scanned;
    l.carried_count = count - l.scanned_count;

    tn_arguments_add(graph, &l.arguments, NULL); // the length, once known
    tn_arguments_add(graph, &l.arguments, tn_integer(graph, TN_BOOL, 1));
    for (size_t i = 0; i < l.carried_count; i++) tn_arguments_add(graph, &l.arguments, inputs[i]);
    tn_dim length = NULL;
    for (size_t i = 0; i < l.scanned_count; i++) {
        tn_value *x = inputs[l.carried_count + i];
        x = tn_move_axis(graph, x,
                         tn_axis(op, listed_or_zero(op, "scan_input_axes", i), x->type.rank), 0);
        if (tn_stopped(op)) return NULL;
        length = tn_require_equal(graph, length ? length : x->type.dims[0], x->type.dims[0],
                                  "the scanned inputs differ in length");
        const char *directions = op->opset < 9 ? "directions" : "scan_input_directions";
        if (listed_or_zero(op, directions, i)) x = tn_reverse(graph, x);
        tn_arguments_add(graph, &l.arguments, x);
    }
    if (tn_stopped(op)) return NULL;
    l.arguments.values[TRIP_COUNT] = tn_from_dim(graph, length);

    tn_value **outputs = run_loop(op, &l);
    for (size_t i = l.carried_count; outputs && i < op->output_count; i++) {
        const size_t stack = i - l.carried_count;
        tn_value *y = outputs[i];
        if (listed_or_zero(op, "scan_output_directions", stack)) y = tn_reverse(graph, y);
        outputs[i] = tn_move_axis(
            graph, y, 0, tn_axis(op, listed_or_zero(op, "scan_output_axes", stack), y->type.rank));
    }
    return outputs;
}

static void lower_scan(tn_lowering *op) {
    tn_value **outputs = run_scan(op, op->inputs, op->input_count);
    for (size_t i = 0; outputs && i < op->output_count; i++) op->outputs[i] = outputs[i];
}

// One sample of the batch, which at opset 8 is the first axis of every input and output.
static tn_value **scan_sample(tn_lowering *op, int64_t sample) {
    tn_graph *graph = op->graph;
    const size_t count = op->input_count - 1;
    tn_value **inputs = TN_GRAPH_ARRAY(graph, tn_value *, count);
    for (size_t i = 0; i < count && !tn_stopped(op); i++) {
        if (!op->inputs[1 + i]) tn_invalid(op, "input %zu is missing", 1 + i);
        if (tn_expect_rank(op, 1 + i, 1, TN_MAX_RANK))
            inputs[i] = tn_pick(graph, op->inputs[1 + i], 0, sample);
    }
    return tn_stopped(op) ? NULL : run_scan(op, inputs, count);
}

static void lower_batched_scan(tn_lowering *op) {
    enum { MOST_SAMPLES = 1024 };
    if (op->input_count < 2) tn_invalid(op, "it has nothing to scan");
    if (!tn_expect_rank(op, op->input_count - 1, 2, TN_MAX_RANK)) return;
    const tn_dim batch = op->inputs[op->input_count - 1]->type.dims[0];
    if (op->inputs[0] || !tn_dim_is_constant(batch) || batch->low < 1 || batch->low > MOST_SAMPLES)
        tn_unsupported(op, "at opset 8 it needs a fixed batch of 1 to %d, and no 'sequence_lens'",
                       MOST_SAMPLES);
    for (int64_t sample = 0; sample < batch->low && !tn_stopped(op); sample++) {
        tn_value **outputs = scan_sample(op, sample);
        for (size_t i = 0; outputs && i < op->output_count; i++) {
            tn_value *parts[] = {op->outputs[i], tn_unsqueeze(op->graph, outputs[i], 1)};
            op->outputs[i] = sample ? tn_concat(op->graph, parts, 2, 0) : parts[1];
        }
    }
}

static const tn_operator operators[] = {
    {"Loop", lower_loop, .since = 1, .inputs = {0, TN_VARIADIC}, .outputs = TN_VARIADIC},
    {"Scan", lower_batched_scan, .since = 8, .until = 8, .inputs = {0, TN_VARIADIC},
     .outputs = TN_VARIADIC},
    {"Scan", lower_scan, .since = 9, .inputs = {1, TN_VARIADIC}, .outputs = TN_VARIADIC},
};
TN_DEFINE_FAMILY(loop, "", operators);
