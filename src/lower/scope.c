// The names in scope, and the values that deferred nodes wait for.
#include "lower/scope.h"

static const char *join(tn_graph *graph, const char *prefix, const char *name, const char *suffix) {
    if (!*prefix && !*suffix) return name;
    const char *joined = tn_arena_printf(&graph->module->arena, "%s%s%s", prefix, name, suffix);
    if (!joined) tn_graph_fail(graph, tn_out_of_memory("a name"));
    return joined ? joined : name;
}

const char *tn_scope_full_name(const tn_scope *scope, const char *name) {
    return join(scope->graph, scope->prefix, name, "");
}

// Nodes' names may repeat, but those of their outputs may not.
static const char *inner_prefix(const tn_lowering *op) {
    const tn_onnx_node unnamed = {.name = "", .op_type = "", .outputs = op->node->outputs};
    return join(op->graph, op->scope->prefix, tn_onnx_node_name(&unnamed), "/");
}

tn_scope tn_scope_open(const tn_lowering *op, tn_graph *graph) {
    tn_scope scope = *op->scope;
    scope.graph = graph;
    scope.values = (tn_table){0};
    scope.parent = op->scope;
    scope.prefix = inner_prefix(op);
    if (++scope.depth > TN_MAX_NESTING)
        tn_reject(graph, TN_LIMIT_EXCEEDED, "subgraphs and functions nest past the limit of %d",
                  TN_MAX_NESTING);
    return scope;
}

void tn_scope_close(tn_scope *scope) {
    tn_table_release(&scope->values);
}

void tn_scope_bind(tn_scope *scope, const char *name, tn_value *value) {
    tn_lowerer *lowerer = scope->lowerer;
    if (!*name || !value || tn_graph_failed(scope->graph)) return;
    const char *full_name = tn_scope_full_name(scope, name);
    const tn_tensor *given = tn_table_find_text(&lowerer->given, full_name);
    if (given && scope->graph == lowerer->module->main) value = tn_constant(scope->graph, given);
    if (!value->name && value != &lowerer->pending) value->name = full_name;
    tn_keep_status(scope->graph, tn_table_put_text(&scope->values, name, value));
}

tn_value *tn_scope_find(const tn_scope *scope, const char *name) {
    for (; scope && *name; scope = scope->parent) {
        tn_value *value = tn_table_find_text(&scope->values, name);
        if (value) return value;
    }
    return NULL;
}

static void add_lacking(const tn_scope *scope, const char *name, tn_value *value) {
    tn_lowerer *lowerer = scope->lowerer;
    if (tn_table_find_text(&lowerer->lacking_by_name, name)) return;
    tn_keep_status(scope->graph, tn_table_put_text(&lowerer->lacking_by_name, name, value));
    tn_keep_status(scope->graph, TN_LIST_PUSH(&lowerer->lacking, value));
    tn_keep_status(scope->graph, TN_LIST_PUSH(&lowerer->lacking_names, name));
}

bool tn_can_defer(const tn_lowering *op) {
    return op->graph == op->graph->module->main;
}

void tn_defer(tn_lowering *op, size_t input) {
    const char *name = op->node->inputs.items[input];
    op->deferred = true;
    for (const tn_scope *scope = op->scope; scope; scope = scope->parent) {
        tn_value *value = tn_table_find_text(&scope->values, name);
        if (value && scope->graph == scope->graph->module->main) {
            add_lacking(scope, tn_scope_full_name(scope, name), value);
            return;
        }
    }
    tn_unsupported(op,
                   "its input '%s' decides a rank or an axis, so it cannot be computed inside a "
                   "loop",
                   name);
}

const tn_tensor *tn_known_value(tn_lowering *op, tn_value *value) {
    if (value->constant || tn_stopped(op)) return value->constant;
    const char *name = inner_prefix(op);
    const tn_tensor *given = tn_table_find_text(&op->scope->lowerer->given, name);
    if (given) return given;
    op->deferred = true;
    if (tn_can_defer(op)) add_lacking(op->scope, name, value);
    else tn_unsupported(op, "its result's rank depends on shapes that change inside a loop");
    return NULL;
}

tn_value *tn_lower_tensor(tn_graph *graph, const tn_onnx_tensor *tensor) {
    for (int i = 0; i < tensor->shape.rank; i++)
        if (tensor->shape.dims[i] > TN_DIM_LIMIT)
            return tn_reject(graph, TN_LIMIT_EXCEEDED,
                             "tensor '%s' has a dimension over the limit of 2^40", tensor->name);
    const tn_tensor dense = tn_tensor_dense((void *)tensor->bytes.data, tensor->dtype,
                                            tensor->shape.rank, tensor->shape.dims);
    return tn_constant(graph, &dense);
}

void tn_refuse_sequences(tn_graph *graph, tn_value *const *values, size_t count) {
    for (size_t i = 0; i < count && !tn_graph_failed(graph); i++)
        if (values[i] && tn_is_sequence(values[i]))
            tn_reject(
                graph, TN_UNSUPPORTED,
                "the sequence '%s' is not supported here: only the sequence operators take one",
                values[i]->name);
}

bool tn_scope_outputs(tn_scope *scope, const tn_onnx_graph *source, tn_value **outputs,
                      size_t count) {
    bool complete = true;
    for (size_t i = 0; i < count && !tn_graph_failed(scope->graph); i++) {
        const char *name = source->outputs.items[i].name;
        outputs[i] = tn_scope_find(scope, name);
        if (!outputs[i])
            tn_reject(scope->graph, TN_INVALID_MODEL, "output '%s' has no value", name);
        complete = complete && outputs[i] != &scope->lowerer->pending;
    }
    return complete && !tn_graph_failed(scope->graph);
}
