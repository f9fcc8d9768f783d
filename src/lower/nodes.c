// Lowering a graph's nodes in order, each by its operator's row, its function or its plugin.
#include <stdio.h>

#include "base/checked.h"
#include "lower/scope.h"

static void call_function(tn_lowering *op, const tn_onnx_function *function) {
    const tn_onnx_graph *body = &function->body;
    if (op->input_count > body->inputs.count || op->output_count > body->outputs.count) {
        tn_invalid(op, "it has more inputs or outputs than its function");
        return;
    }
    tn_scope scope = tn_scope_open(op, op->graph);
    scope.parent = NULL;
    scope.opsets = &function->opsets;
    scope.function = function;
    scope.call = op;
    for (size_t i = 0; i < op->input_count; i++)
        tn_scope_bind(&scope, body->inputs.items[i].name, op->inputs[i]);
    tn_scope_lower(&scope, body, NULL);
    op->deferred = !tn_scope_outputs(&scope, body, op->outputs, op->output_count);
    tn_scope_close(&scope);
}

static void call_row(tn_lowering *op, const tn_operator *row) {
    const size_t least = (size_t)row->inputs.least, most = (size_t)row->inputs.most;
    const size_t required = most == TN_VARIADIC && least ? TN_MAX(least, op->input_count) : least;
    for (size_t i = 0; i < required; i++)
        if (!op->inputs[i]) tn_invalid(op, "input %zu is missing", i);
    if (op->input_count > most)
        tn_invalid(op, "it has %zu inputs, but takes at most %zu", op->input_count, most);
    if (op->output_count > (size_t)TN_MAX(row->outputs, 1))
        tn_invalid(op, "it has %zu outputs, but gives at most %d", op->output_count,
                   TN_MAX(row->outputs, 1));
    if (row->takes_sequence && !tn_stopped(op) && !tn_is_sequence(op->inputs[0]))
        tn_invalid(op, "input 0 must be a sequence");
    op->variant = row->variant;
    if (!tn_stopped(op)) row->lower(op);
}

// Optional inputs and outputs at the end may be listed with no name.
static size_t count_named(const tn_names *names) {
    size_t count = names->count;
    while (count && !*names->items[count - 1]) count--;
    return count;
}

static tn_value **allocate_slots(tn_graph *graph, size_t listed, int allowed) {
    enum { SPARE = 2 }; // covers the least that a variadic operator takes
    const size_t count = allowed == TN_VARIADIC ? listed : TN_MAX(listed, (size_t)allowed);
    return TN_GRAPH_ARRAY(graph, tn_value *, count + SPARE);
}

tn_value **tn_lower_all_as(tn_lowering *op, const char *name, tn_value *const *inputs,
                           size_t count) {
    tn_graph *graph = op->graph;
    tn_onnx_node wanted = *op->node;
    wanted.op_type = name;
    wanted.domain = "";
    tn_meaning meaning;
    tn_keep_status(graph, tn_catalogue_find(&op->scope->lowerer->catalogue, &wanted,
                                            TN_LATEST_OPSET, &meaning));
    if (tn_stopped(op)) return NULL;
    tn_lowering inner = {graph,
                         &wanted,
                         TN_LATEST_OPSET,
                         .input_count = count,
                         .output_count = 1,
                         .scope = op->scope};
    inner.inputs = allocate_slots(graph, count, meaning.row->inputs.most);
    inner.outputs = allocate_slots(graph, 1, meaning.row->outputs);
    for (size_t i = 0; inner.inputs && i < count; i++) inner.inputs[i] = inputs[i];
    if (!tn_stopped(op)) call_row(&inner, meaning.row);
    op->deferred |= inner.deferred;
    return tn_stopped(op) ? NULL : inner.outputs;
}

tn_value *tn_lower_as(tn_lowering *op, const char *name, tn_value *const *inputs, size_t count) {
    tn_value **outputs = tn_lower_all_as(op, name, inputs, count);
    return outputs ? outputs[0] : &op->graph->module->stand_in;
}

static bool reads_pending(const tn_scope *scope, const tn_onnx_node *node) {
    const tn_value *pending = &scope->lowerer->pending;
    if (!scope->lowerer->lacking.count) return false;
    for (size_t i = 0; i < node->inputs.count; i++)
        if (tn_scope_find(scope, node->inputs.items[i]) == pending) return true;
    for (size_t i = 0; i < node->attributes.count; i++) {
        const tn_onnx_graph *subgraph = node->attributes.items[i].graph;
        for (size_t j = 0; subgraph && j < subgraph->captures.count; j++)
            if (tn_scope_find(scope, subgraph->captures.items[j]) == pending) return true;
    }
    return false;
}

static void apply_meaning(tn_lowering *op) {
    tn_lowerer *lowerer = op->scope->lowerer;
    tn_meaning meaning;
    tn_keep_status(op->graph,
                   tn_catalogue_find(&lowerer->catalogue, op->node, op->opset, &meaning));
    if (lowerer->nodes_left-- == 0)
        tn_reject(op->graph, TN_LIMIT_EXCEEDED, "nested loops expand past the limit on nodes");
    const tn_operator *row = meaning.row;
    op->inputs = allocate_slots(op->graph, op->input_count, row ? row->inputs.most : 0);
    op->outputs = allocate_slots(op->graph, op->node->outputs.count, row ? row->outputs : 0);
    if (tn_stopped(op)) return;
    for (size_t i = 0; i < op->input_count; i++)
        op->inputs[i] = tn_scope_find(op->scope, op->node->inputs.items[i]);

    const bool takes_sequence = row && row->takes_sequence && op->input_count;
    if (!meaning.function)
        tn_refuse_sequences(op->graph, op->inputs + takes_sequence,
                            op->input_count - takes_sequence);
    if (tn_stopped(op)) return;
    if (row) call_row(op, row);
    else if (meaning.function) call_function(op, meaning.function);
    else lowerer->options->custom->lower(op, meaning.custom);
}

static void lower_node(tn_scope *scope, const tn_onnx_node *node) {
    tn_module *module = scope->graph->module;
    tn_lowering op = {
        .graph = scope->graph,
        .node = node,
        .opset = tn_catalogue_opset(&scope->lowerer->catalogue, scope->opsets, node),
        .input_count = count_named(&node->inputs),
        .output_count = count_named(&node->outputs),
        .scope = scope,
        .deferred = reads_pending(scope, node),
    };
    const char *outer_origin = module->origin;
    module->origin = tn_scope_full_name(scope, tn_onnx_node_name(node));
    if (!op.deferred) apply_meaning(&op);
    for (size_t i = 0; i < op.output_count && !tn_graph_failed(op.graph); i++) {
        tn_value *value = op.deferred ? &scope->lowerer->pending : op.outputs[i];
        if (!value && tn_wants_output(&op, i))
            tn_unsupported(&op, "output %zu is not supported", i);
        tn_scope_bind(scope, node->outputs.items[i], value);
    }
    module->origin = outer_origin;
    if (!tn_graph_failed(op.graph)) return;
    tn_annotate(tn_graph_status(op.graph), "node '%s' (%s)", tn_onnx_node_name(node),
                node->op_type);
    (void)snprintf(module->message, sizeof module->message, "%s", tn_last_error());
}

void tn_scope_lower(tn_scope *scope, const tn_onnx_graph *source, const tn_progress *progress) {
    enum { MOST_STEPS = 64 };
    tn_graph *graph = scope->graph;
    for (size_t i = 0; i < source->weights.count; i++) {
        const tn_onnx_tensor *weight = &source->weights.items[i];
        tn_scope_bind(scope, weight->name, tn_lower_tensor(graph, weight));
    }
    const size_t count = source->nodes.count, stride = count / MOST_STEPS + 1;
    const tn_status began = tn_progress_begin(progress, "Lowering", count / stride);
    tn_keep_status(graph, began);
    for (size_t i = 0; i < count && !tn_graph_failed(graph); i++) {
        lower_node(scope, &source->nodes.items[i]);
        if ((i + 1) % stride == 0 && !tn_graph_failed(graph))
            tn_keep_status(graph, tn_progress_step(progress));
    }
    if (began == TN_OK) tn_progress_end(progress);
}
