// Editing the graph: nodes, values and the links between them.
#include "ir/graph.h"

#include <string.h>

static const char *copy_name(tn_graph *graph, const char *name) {
    return name ? tn_graph_copy(graph, name, strlen(name) + 1, 1) : NULL;
}

tn_value *tn_graph_new_value(tn_graph *graph, const tn_type *type) {
    tn_value *stand_in = &graph->module->stand_in;
    tn_value *value = tn_graph_failed(graph) ? NULL : TN_GRAPH_ARRAY(graph, tn_value, 1);
    if (!value) return stand_in;
    value->type = *type;
    // So that a lowering which has yet to reject a wrong rank reads nothing null.
    for (int axis = type->rank; axis < TN_MAX_RANK; axis++)
        value->type.dims[axis] = tn_dim_of(&graph->module->dims, 1);
    return value;
}

tn_value *tn_graph_add_input(tn_graph *graph, const char *name, const tn_type *type) {
    if (graph->input_count == graph->input_capacity) {
        tn_value **grown = TN_GRAPH_ARRAY(graph, tn_value *, graph->input_count * 2 + 4);
        if (!grown) return &graph->module->stand_in;
        for (size_t i = 0; i < graph->input_count; i++) grown[i] = graph->inputs[i];
        graph->inputs = grown;
        graph->input_capacity = graph->input_count * 2 + 4;
    }
    tn_value *input = tn_graph_new_value(graph, type);
    if (tn_graph_failed(graph)) return input;
    input->name = copy_name(graph, name);
    return graph->inputs[graph->input_count++] = input;
}

static void link_input(tn_node *node, size_t input, tn_value *value) {
    tn_use *use = &node->uses[input];
    *use = (tn_use){.node = node, .input = input, .next = value->uses};
    if (value->uses) value->uses->previous = use;
    value->uses = use;
    value->use_count++;
    node->inputs[input] = value;
}

static void unlink_input(tn_node *node, size_t input) {
    tn_value *value = node->inputs[input];
    const tn_use *use = &node->uses[input];
    *(use->previous ? &use->previous->next : &value->uses) = use->next;
    if (use->next) use->next->previous = use->previous;
    value->use_count--;
}

static bool attach_inputs(tn_graph *graph, tn_node *node, tn_value *const *inputs, size_t count) {
    tn_value **slots = TN_GRAPH_ARRAY(graph, tn_value *, count);
    tn_use *uses = TN_GRAPH_ARRAY(graph, tn_use, count);
    if (tn_graph_failed(graph)) return false;
    for (size_t i = 0; i < node->input_count; i++) unlink_input(node, i);
    node->inputs = slots;
    node->uses = uses;
    node->input_count = count;
    for (size_t i = 0; i < count; i++) link_input(node, i, inputs[i]);
    return true;
}

void tn_graph_set_outputs(tn_graph *graph, tn_value *const *values, const char *const *names,
                          size_t count) {
    tn_value **outputs = TN_GRAPH_ARRAY(graph, tn_value *, count);
    const char **kept_names = TN_GRAPH_ARRAY(graph, const char *, count);
    for (size_t i = 0; i < count && !tn_graph_failed(graph); i++) {
        outputs[i] = tn_graph_materialise(graph, values[i]);
        kept_names[i] = names ? copy_name(graph, names[i]) : NULL;
    }
    if (!attach_inputs(graph, graph->exit, outputs, count)) return;
    graph->exit->operation.own_inputs = (uint32_t)count;
    graph->output_names = kept_names;
}

tn_operation tn_spec_operation(const tn_node_spec *spec) {
    tn_operation operation = spec->operation;
    if (!operation.expr.count) operation.own_inputs = (uint32_t)spec->input_count;
    if (!operation.result_type && spec->output_count)
        operation.result_type = tn_dtype_computed_as(spec->types[0].dtype);
    return operation;
}

tn_node *tn_graph_add_node(tn_graph *graph, const tn_node_spec *spec) {
    tn_node *node = tn_graph_failed(graph) ? NULL : TN_GRAPH_ARRAY(graph, tn_node, 1);
    if (!node) return NULL;
    node->operation = tn_spec_operation(spec);
    tn_expr *expr = &node->operation.expr;
    expr->terms = tn_graph_copy(graph, expr->terms, (size_t)expr->count, sizeof *expr->terms);
    node->params = tn_graph_copy(graph, spec->params, spec->param_count, sizeof(tn_dim));
    node->param_count = spec->param_count;
    node->origin_count = graph->module->origin != NULL;
    node->origins =
        tn_graph_copy(graph, &graph->module->origin, node->origin_count, sizeof(char *));
    node->outputs = TN_GRAPH_ARRAY(graph, tn_value *, spec->output_count);
    node->output_count = spec->output_count;
    for (size_t i = 0; node->outputs && i < spec->output_count; i++)
        node->outputs[i] = tn_graph_new_value(graph, &spec->types[i]);
    if (!node->outputs || !attach_inputs(graph, node, spec->inputs, spec->input_count)) return NULL;
    for (size_t i = 0; i < spec->output_count; i++) node->outputs[i]->producer = node;

    node->next = graph->cursor;
    node->previous = graph->cursor->previous;
    *(node->previous ? &node->previous->next : &graph->first) = node;
    graph->cursor->previous = node;
    return node;
}

tn_node_spec tn_node_respec(const tn_node *node, tn_type *types) {
    for (size_t i = 0; i < node->output_count; i++) types[i] = node->outputs[i]->type;
    return (tn_node_spec){.operation = node->operation,
                          .inputs = node->inputs,
                          .input_count = node->input_count,
                          .params = node->params,
                          .param_count = node->param_count,
                          .types = types,
                          .output_count = node->output_count};
}

void tn_node_set_input(tn_node *node, size_t input, tn_value *value) {
    unlink_input(node, input);
    link_input(node, input, value);
}

void tn_value_replace(tn_value *old, tn_value *replacement) {
    if (old == replacement) return;
    while (old->uses) tn_node_set_input(old->uses->node, old->uses->input, replacement);
    const bool is_input = !replacement->producer && !replacement->constant;
    if (old->name && !is_input) replacement->name = old->name;
}

void tn_graph_remove(tn_graph *graph, tn_node *node) {
    for (size_t i = 0; i < node->input_count; i++) unlink_input(node, i);
    *(node->previous ? &node->previous->next : &graph->first) = node->next;
    node->next->previous = node->previous;
    if (graph->cursor == node) graph->cursor = node->next;
    node->removed = true;
}

void tn_node_inherit(tn_graph *graph, tn_node *node, const tn_node *from) {
    enum { MOST_ORIGINS = 64 }; // keeps the merging of a long chain linear
    const char *merged[MOST_ORIGINS];
    size_t count = 0;
    for (size_t i = 0; i < from->origin_count + node->origin_count && count < MOST_ORIGINS; i++) {
        const char *origin =
            i < from->origin_count ? from->origins[i] : node->origins[i - from->origin_count];
        size_t seen = 0;
        while (seen < count && merged[seen] != origin) seen++;
        if (seen == count) merged[count++] = origin;
    }
    const char **origins = tn_graph_copy(graph, merged, count, sizeof *merged);
    if (!origins) return;
    node->origins = origins;
    node->origin_count = count;
}

tn_node *tn_producer(const tn_value *value, tn_primitive_id primitive) {
    tn_node *node = value->producer;
    return node && node->operation.primitive == primitive ? node : NULL;
}

tn_node *tn_sole_reader(const tn_value *value) {
    TN_EACH_USE (use, value)
        if (use->node != value->uses->node) return NULL;
    return value->uses ? value->uses->node : NULL;
}

const char *tn_node_name(const tn_node *node) {
    return node->origin_count ? node->origins[0] : tn_primitive_of(node->operation.primitive)->name;
}
