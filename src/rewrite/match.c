#include "rewrite/match.h"

static bool read_operand(const tn_node *map, const tn_term *term, tn_operand *operand) {
    *operand = (tn_operand){.value = term->op == TN_OP_INPUT ? map->inputs[term->index] : NULL,
                            .number = term->constant.f};
    return term->op == TN_OP_INPUT ||
           (term->op == TN_OP_CONSTANT && tn_dtype_is_float(term->dtype));
}

bool tn_match(const tn_value *x, tn_opcode op, tn_operand *operands) {
    const tn_node *map = x ? tn_producer(x, TN_MAP) : NULL;
    if (!map) return false;
    const tn_expr *expr = &map->operation.expr;
    const tn_term *root = &expr->terms[expr->count - 1];
    if (root->op != op) return false;
    for (int k = 0; k < tn_opcode_arity(op); k++)
        if (!read_operand(map, &expr->terms[root->operands[k]], &operands[k])) return false;
    if (tn_opcode_commutes(op) && (!operands[0].value || operands[0].value->constant)) {
        const tn_operand first = operands[0];
        operands[0] = operands[1];
        operands[1] = first;
    }
    return true;
}

tn_value *tn_match_with_number(const tn_value *x, tn_opcode op, double *number) {
    tn_operand operands[TN_MAX_ARITY] = {{0}};
    if (!tn_match(x, op, operands) || operands[1].value || !operands[0].value) return NULL;
    *number = operands[1].number;
    return tn_type_same_shape(&operands[0].value->type, &x->type) ? operands[0].value : NULL;
}

tn_value *tn_skip_float_casts(tn_value *x) {
    for (const tn_node *map; x && (map = tn_producer(x, TN_MAP)); x = map->inputs[0]) {
        const tn_expr *expr = &map->operation.expr;
        const tn_opcode last = expr->terms[expr->count - 1].op;
        const bool rounds = last == TN_OP_TO_FLOAT16 || last == TN_OP_TO_BFLOAT16;
        if (expr->terms[0].op != TN_OP_INPUT || expr->count != 1 + rounds ||
            !tn_type_same_shape(&map->inputs[0]->type, &x->type))
            break;
    }
    return x;
}

tn_node *tn_private_producer(const tn_value *x, tn_primitive_id primitive) {
    tn_node *node = x ? tn_producer(x, primitive) : NULL;
    return node && !node->operation.expr.count && tn_sole_reader(x) ? node : NULL;
}

int tn_output_channel_axis(const tn_node *product) {
    return product->operation.primitive == TN_CONV ? 1 : product->outputs[0]->type.rank - 1;
}

bool tn_is_zeros(const tn_value *x) {
    const tn_node *view = tn_producer(x, TN_VIEW);
    tn_scalar number;
    return tn_is_uniform(view ? view->inputs[0] : x, &number) && number.u == 0;
}

bool tn_is_permutation(const tn_node *view) {
    if (view->operation.primitive != TN_VIEW) return false;
    const tn_view_attrs *attrs = &view->operation.attrs.view;
    const tn_type *from = &view->inputs[0]->type;
    const tn_type *to = &view->outputs[0]->type;
    uint32_t walked = 0;
    for (int axis = 0; axis < to->rank; axis++) {
        const int source = attrs->axes[axis];
        if (tn_dim_is(to->dims[axis], 1)) continue;
        if (source == TN_NO_AXIS || walked >> source & 1 || attrs->steps[axis] != 1 ||
            from->dims[source] != to->dims[axis])
            return false;
        walked |= 1U << source;
    }
    for (int axis = 0; axis < from->rank; axis++)
        if (!(walked >> axis & 1) && !tn_dim_is(from->dims[axis], 1)) return false;
    return true;
}

tn_value *tn_unpermute(tn_graph *graph, const tn_node *view, tn_value *x) {
    const int rank = view->inputs[0]->type.rank;
    tn_view_attrs inverse = {{0}, {0}};
    tn_dim dims[TN_MAX_RANK];
    for (int axis = 0; axis < rank; axis++) {
        inverse.axes[axis] = TN_NO_AXIS;
        inverse.steps[axis] = 1;
        dims[axis] = tn_dim_in(graph, 1);
    }
    for (int axis = 0; axis < x->type.rank; axis++) {
        const int source = view->operation.attrs.view.axes[axis];
        if (source == TN_NO_AXIS) continue;
        inverse.axes[source] = axis;
        dims[source] = x->type.dims[axis];
    }
    return tn_view(graph, x, &inverse, NULL, rank, dims);
}

bool tn_expr_uses(const tn_expr *expr, tn_opcode op) {
    for (int i = 0; i < expr->count; i++)
        if (expr->terms[i].op == op) return true;
    return false;
}

bool tn_params_are_zero(const tn_node *node) {
    for (size_t i = 0; i < node->param_count; i++)
        if (!tn_dim_is(node->params[i], 0)) return false;
    return true;
}
