#include "lower/body.h"

void tn_arguments_add(tn_graph *graph, tn_arguments *arguments, tn_value *value) {
    tn_value **slot =
        (tn_value **)tn_arena_append(&graph->module->arena, (void *)&arguments->values,
                                     &arguments->count, &arguments->capacity, sizeof(tn_value *));
    if (slot) *slot = value;
    else tn_graph_fail(graph, tn_out_of_memory("a subgraph"));
}

void tn_arguments_capture(tn_lowering *op, tn_arguments *arguments, const tn_onnx_graph *source) {
    for (size_t i = 0; i < source->captures.count; i++) {
        const char *name = source->captures.items[i];
        tn_value *value = tn_scope_find(op->scope, name);
        if (!value || value->constant || value->elements ||
            tn_table_find_text(&arguments->by_name, name))
            continue;
        tn_refuse_sequences(op->graph, &value, 1);
        size_t *position = tn_graph_copy(op->graph, &arguments->count, 1, sizeof *position);
        tn_arguments_add(op->graph, arguments, value);
        tn_keep_status(op->graph, tn_table_put_text(&arguments->by_name, name, position));
    }
}

void tn_arguments_release(tn_arguments *arguments) {
    tn_table_release(&arguments->by_name);
}

void tn_body_take_rest(tn_graph *body, const tn_arguments *arguments) {
    for (size_t i = body->input_count; i < arguments->count; i++)
        tn_graph_add_input(body, NULL, &arguments->values[i]->type);
}

// What stands for a captured name inside the body. A known value is made anew, as no value may be
// used in two graphs.
static tn_value *inner_value(tn_lowering *op, tn_graph *body, const tn_arguments *arguments,
                             const char *name) {
    const size_t *position = tn_table_find_text(&arguments->by_name, name);
    if (position) return body->inputs[*position];
    const tn_value *outer = tn_scope_find(op->scope, name);
    if (!outer) return NULL;
    tn_value *inner = outer->constant ? tn_constant(body, outer->constant)
                                      : tn_from_elements(body, &outer->type, outer->elements);
    inner->name = outer->name;
    return inner;
}

bool tn_body_lower(tn_lowering *op, tn_graph *body, const tn_arguments *arguments,
                   const tn_onnx_graph *source, tn_value *const *inputs, tn_value **outputs) {
    tn_scope scope = tn_scope_open(op, body);
    for (size_t i = 0; i < source->captures.count && !tn_stopped(op); i++) {
        const char *name = source->captures.items[i];
        tn_scope_bind(&scope, name, inner_value(op, body, arguments, name));
    }
    for (size_t i = 0; i < source->inputs.count && !tn_stopped(op); i++)
        tn_scope_bind(&scope, source->inputs.items[i].name, inputs[i]);
    tn_scope_lower(&scope, source, NULL);
    if (!tn_scope_outputs(&scope, source, outputs, source->outputs.count)) op->deferred = true;
    if (!tn_stopped(op)) tn_refuse_sequences(body, outputs, source->outputs.count);
    tn_scope_close(&scope);
    return !tn_stopped(op);
}

const tn_onnx_graph *tn_attribute_graph(tn_lowering *op, const char *name) {
    const tn_onnx_attribute *attribute = tn_attribute(op, name, TN_ATTRIBUTE_GRAPH);
    if (!tn_expect_attribute(op, name)) return NULL;
    // Its names would be those around the call, which a function's body cannot see.
    if (tn_find_attribute(&op->node->attributes, name) != attribute &&
        attribute->graph->captures.count)
        tn_unsupported(op, "a subgraph that is passed to a function may read only its own inputs");
    return tn_stopped(op) ? NULL : attribute->graph;
}
