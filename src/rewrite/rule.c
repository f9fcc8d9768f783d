#include "rewrite/rule.h"

#include "base/checked.h"

static bool is_dead(const tn_node *node) {
    for (size_t i = 0; i < node->output_count; i++)
        if (node->outputs[i]->uses) return false;
    return !node->removed && !node->bind_count && node->operation.primitive != TN_EXIT;
}

void tn_remove_dead_nodes(tn_graph *graph) {
    for (tn_node *node = graph->exit->previous; node; node = node->previous)
        if (is_dead(node)) tn_graph_remove(graph, node);
}

// Removes a dead node and all that only it kept alive. `heir`, if any, takes their origins.
static void remove_with_feeders(tn_graph *graph, tn_node *node, tn_node *heir) {
    tn_graph_remove(graph, node);
    node->mark = NULL; // marks chain the removed nodes whose inputs are still to be looked at
    while (node) {
        tn_node *pending = node->mark;
        if (heir) tn_node_inherit(graph, heir, node);
        for (size_t i = 0; i < node->input_count; i++) {
            tn_node *feeder = node->inputs[i]->producer;
            if (!feeder || !is_dead(feeder)) continue;
            tn_graph_remove(graph, feeder);
            feeder->mark = pending;
            pending = feeder;
        }
        node = pending;
    }
}

tn_value *tn_copy(tn_graph *graph, tn_value *x, tn_dtype dtype) {
    const tn_term load = {TN_OP_INPUT, .dtype = (uint8_t)tn_dtype_computed_as(dtype)};
    const tn_type type = tn_type_with_dtype(&x->type, dtype);
    const tn_node *node =
        tn_graph_add_node(graph, &(tn_node_spec){.operation = {TN_MAP, .expr = {&load, 1}},
                                                 .inputs = &x,
                                                 .input_count = 1,
                                                 .types = &type,
                                                 .output_count = 1});
    return node ? node->outputs[0] : &graph->module->stand_in;
}

tn_value *tn_copy_input(tn_graph *graph, tn_node *node, size_t input, tn_dtype dtype) {
    const tn_node *namesake = node->origin_count ? node : node->inputs[input]->producer;
    graph->module->origin = namesake && namesake->origin_count ? namesake->origins[0] : NULL;
    graph->cursor = node;
    tn_value *copy = tn_copy(graph, node->inputs[input], dtype);
    graph->cursor = graph->exit;
    if (!tn_graph_failed(graph)) tn_node_set_input(node, input, copy);
    return copy;
}

static size_t depth_of(const tn_node *node) {
    size_t depth = 0;
    for (size_t i = 0; i < node->input_count; i++)
        if (node->inputs[i]->producer) depth = TN_MAX(depth, node->inputs[i]->producer->depth + 1);
    return depth;
}

// Of the new nodes from `first` up to `end`, the last that does real work; else the last of all.
static tn_node *find_heir(tn_node *first, const tn_node *end) {
    tn_node *heir = NULL;
    for (tn_node *node = first; node != end; node = node->next) {
        const tn_primitive_id primitive = node->operation.primitive;
        if (!heir || (primitive != TN_VIEW && primitive != TN_RESHAPE && primitive != TN_CONCAT))
            heir = node;
    }
    return heir;
}

// Returns the node to go on with, or null if the rule does not apply.
static tn_node *try_rule(tn_rewriter *rewriter, const tn_rule *rule, tn_node *node) {
    tn_graph *graph = rewriter->graph;
    const tn_node *before = node->previous;
    graph->cursor = node;
    graph->module->origin = node->origin_count ? node->origins[0] : NULL;
    tn_value *better = rule->apply(rewriter, node);
    if (!better) return NULL;
    tn_value *old = node->outputs[0];
    better = tn_graph_materialise(graph, better);
    if (better->type.dtype != old->type.dtype) better = tn_copy(graph, better, old->type.dtype);
    if (tn_graph_failed(graph)) return graph->exit;

    tn_node *first_new = before ? before->next : graph->first;
    tn_value_replace(old, better);
    remove_with_feeders(graph, node, find_heir(first_new, node));
    return first_new;
}

static tn_node *visit(tn_rewriter *rewriter, const tn_rule *const *rules, tn_node *node,
                      const tn_log *trace) {
    if (is_dead(node)) remove_with_feeders(rewriter->graph, node, NULL);
    if (node->removed || node->output_count != 1 || node->bodies[0]) return node->next;
    node->depth = depth_of(node);
    for (; *rules; rules++) {
        const tn_rule *rule = *rules;
        if (rule->root != TN_ANY_PRIMITIVE && rule->root != (int)node->operation.primitive)
            continue;
        tn_node *next = try_rule(rewriter, rule, node);
        if (!next) continue;
        tn_logf(trace, TN_TRACE, "%s: '%s'", rule->name, tn_node_name(node));
        return next;
    }
    return node->next;
}

void tn_apply_rules(tn_graph *graph, const tn_rule *const *rules,
                    const tn_rewrite_options *options) {
    tn_rewriter rewriter = {.graph = graph, .options = options, .target = &options->target};
    const tn_log *trace = tn_tracing("rewrite") ? options->log : NULL;
    for (tn_node *node = graph->first; node != graph->exit && !tn_graph_failed(graph);)
        node = visit(&rewriter, rules, node, trace);
    tn_table_release(&rewriter.seen);
    graph->cursor = graph->exit;
    tn_remove_dead_nodes(graph);
}
