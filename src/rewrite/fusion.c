#include "rewrite/fusion.h"

#include "rewrite/algebra.h"

static uint8_t load(tn_fusion *fusion, tn_value *value) {
    tn_scalar number;
    if (value == fusion->inlined) return fusion->inlined_term;
    if (tn_is_uniform(value, &number))
        return tn_draft_constant(&fusion->expr, value->type.dtype, number);
    size_t at = fusion->operation.own_inputs;
    while (at < fusion->input_count && fusion->inputs[at] != value) at++;
    if (at == TN_MOST_FUSED_INPUTS) fusion->expr.overflowed = true;
    else if (at == fusion->input_count) fusion->inputs[fusion->input_count++] = value;
    return tn_draft_leaf(&fusion->expr, TN_OP_INPUT, value->type.dtype, at);
}

static uint8_t load_param(tn_fusion *fusion, tn_dim param) {
    size_t at = 0;
    while (at < fusion->param_count && fusion->params[at] != param) at++;
    if (at == TN_MOST_FUSED_PARAMS) fusion->expr.overflowed = true;
    else if (at == fusion->param_count) fusion->params[fusion->param_count++] = param;
    return tn_draft_leaf(&fusion->expr, TN_OP_PARAM, param->dtype, at);
}

static void append(tn_fusion *fusion, const tn_node *node, tn_value *const *inputs) {
    const tn_expr *expr = &node->operation.expr;
    uint8_t moved[TN_MAX_TERMS] = {0};
    for (int i = 0; i < expr->count; i++) {
        tn_term term = expr->terms[i];
        for (int k = 0; k < tn_opcode_arity(term.op); k++)
            term.operands[k] = moved[term.operands[k]];
        if (term.op == TN_OP_INPUT) moved[i] = load(fusion, inputs[term.index]);
        else if (term.op == TN_OP_PARAM) moved[i] = load_param(fusion, node->params[term.index]);
        else moved[i] = tn_algebra_add(&fusion->expr, term);
    }
    fusion->inlined = node->outputs[0];
    fusion->inlined_term =
        expr->count ? moved[expr->count - 1]
                    : tn_draft_leaf(&fusion->expr, TN_OP_RESULT, node->operation.result_type, 0);
}

void tn_fusion_begin(tn_fusion *fusion, const tn_node *node, tn_value *const *inputs) {
    if (!inputs) inputs = node->inputs;
    *fusion = (tn_fusion){.operation.primitive = TN_MAP};
    if (node->operation.primitive != TN_MAP) {
        fusion->expr.overflowed = node->operation.own_inputs > TN_MOST_FUSED_INPUTS ||
                                  node->param_count > TN_MOST_FUSED_PARAMS;
        if (fusion->expr.overflowed) return;
        fusion->operation = node->operation;
        fusion->input_count = node->operation.own_inputs;
        fusion->param_count = node->param_count;
        for (size_t i = 0; i < fusion->input_count; i++) fusion->inputs[i] = inputs[i];
        for (size_t i = 0; i < fusion->param_count; i++) fusion->params[i] = node->params[i];
    }
    append(fusion, node, inputs);
}

void tn_fusion_append(tn_fusion *fusion, const tn_node *map) {
    append(fusion, map, map->inputs);
}

// Simplification may have left operands that no term reads.
static void drop_unread_inputs(tn_fusion *fusion) {
    tn_value *read[TN_MOST_FUSED_INPUTS];
    size_t count = fusion->operation.own_inputs;
    for (int i = 0; i < fusion->expr.count; i++) {
        tn_term *term = &fusion->expr.terms[i];
        if (term->op != TN_OP_INPUT) continue;
        read[count] = fusion->inputs[term->index];
        term->index = (uint8_t)count++;
    }
    for (size_t i = fusion->operation.own_inputs; i < count; i++) fusion->inputs[i] = read[i];
    fusion->input_count = count;
}

tn_value *tn_fusion_finish(tn_fusion *fusion, tn_graph *graph, const tn_type *type) {
    if (fusion->expr.overflowed) return NULL;
    const uint8_t root = tn_algebra_name_activation(&fusion->expr, fusion->inlined_term);
    if (fusion->expr.overflowed) return NULL;
    tn_expr *expr = &fusion->operation.expr;
    *expr = tn_draft_finish(&fusion->expr, root);
    drop_unread_inputs(fusion);
    if (expr->count == 1 && expr->terms[0].op == TN_OP_RESULT) expr->count = 0;
    const tn_node *node =
        tn_graph_add_node(graph, &(tn_node_spec){.operation = fusion->operation,
                                                 .inputs = fusion->inputs,
                                                 .input_count = fusion->input_count,
                                                 .params = fusion->params,
                                                 .param_count = fusion->param_count,
                                                 .types = type,
                                                 .output_count = 1});
    return node ? node->outputs[0] : NULL;
}
