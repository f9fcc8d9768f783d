// What every pass must keep true of the graph.
#include "base/table.h"
#include "ir/type.h"

static bool broadcasts_to(const tn_type *operand, const tn_type *result) {
    for (int axis = 0; axis < result->rank && operand->rank == result->rank; axis++) {
        const tn_dim own = operand->dims[axis];
        if (tn_dim_is_constant(own) && tn_dim_is_constant(result->dims[axis]) &&
            own != result->dims[axis] && !tn_dim_is(own, 1))
            return false;
    }
    return operand->rank == result->rank;
}

static tn_dtype type_of_leaf(const tn_node *node, const tn_term *term) {
    switch (term->op) {
    case TN_OP_INPUT: return tn_dtype_computed_as(node->inputs[term->index]->type.dtype);
    case TN_OP_PARAM: return node->params[term->index]->dtype;
    case TN_OP_RESULT: return node->operation.result_type;
    default: return term->dtype;
    }
}

// Each of these returns what is wrong, or null.
static const char *fault_in_expression(const tn_node *node) {
    const tn_expr *expr = &node->operation.expr;
    if (!expr->count) return node->operation.primitive == TN_MAP ? "it has no expression" : NULL;
    if (node->output_count != 1) return "it has an expression but not one output";
    const tn_type *result = &node->outputs[0]->type;
    if (!tn_expr_is_valid(expr, node->input_count, node->param_count, result->rank))
        return "its expression is ill formed";
    for (int i = 0; i < expr->count; i++)
        if (expr->terms[i].dtype != type_of_leaf(node, &expr->terms[i]))
            return "its expression reads a value of another type";
    if (expr->terms[expr->count - 1].dtype != tn_dtype_computed_as(result->dtype))
        return "its expression does not give its output's type";
    for (size_t i = node->operation.own_inputs; i < node->input_count; i++)
        if (!broadcasts_to(&node->inputs[i]->type, result)) return "an operand does not broadcast";
    return NULL;
}

static const char *fault_in_links(const tn_node *node, const tn_table *computed) {
    for (size_t i = 0; i < node->input_count; i++) {
        const tn_value *input = node->inputs[i];
        const tn_use *use = &node->uses[i];
        if (!input->constant && !tn_table_find(computed, &input, sizeof(tn_value *)))
            return "it reads a value that has not been computed";
        if (use->node != node || (use->previous ? use->previous->next : input->uses) != use)
            return "an input does not list it as a reader";
    }
    for (size_t i = 0; i < node->output_count; i++)
        if (node->outputs[i]->producer != node) return "an output names another producer";
    return node->removed ? "it was removed" : NULL;
}

static tn_status remember(tn_table *computed, tn_value **values, size_t count) {
    for (size_t i = 0; i < count; i++)
        TN_TRY(tn_table_put(computed, &values[i], sizeof(tn_value *), values[i]));
    return TN_OK;
}

static tn_status verify_nodes(tn_graph *graph, tn_table *computed) {
    TN_TRY(remember(computed, graph->inputs, graph->input_count));
    for (tn_node *node = graph->first; node; node = node->next) {
        const char *fault = fault_in_links(node, computed);
        if (!fault) fault = fault_in_expression(node);
        if (fault)
            return tn_fail(TN_INTERNAL_ERROR, "the graph is broken at %s '%s': %s",
                           tn_primitive_of(node->operation.primitive)->name, tn_node_name(node),
                           fault);
        for (size_t i = 0; i < TN_COUNT_OF(node->bodies); i++)
            if (node->bodies[i]) TN_TRY(tn_graph_verify(node->bodies[i]));
        TN_TRY(remember(computed, node->outputs, node->output_count));
    }
    return TN_OK;
}

tn_status tn_graph_verify(tn_graph *graph) {
    TN_TRY(tn_graph_status(graph));
    tn_table computed = {0};
    const tn_status status = verify_nodes(graph, &computed);
    tn_table_release(&computed);
    return status;
}
