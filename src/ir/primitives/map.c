// Map: an element-wise expression over operands that broadcast.
#include "base/checked.h"
#include "ir/primitives/primitives.h"

// Whether `b` is provably 1 whenever `a` is; then, if the two broadcast at all, they give `a`.
static bool dominates(tn_dim a, tn_dim b) {
    const tn_dim one = tn_dim_of(a->table, 1);
    if (tn_dim_is(b, 1) || tn_dim_is(tn_dim_equal(a, one), 0)) return true;
    if (a->op == TN_OP_SELECT && a->operands[0] == tn_dim_equal(a->operands[2], one) &&
        (a->operands[1] == b || a->operands[2] == b))
        return true; // `a` already is a broadcast of `b`
    return !tn_dim_is_constant(a) && tn_dim_substitute(b, a, one) == one;
}

static void require_stretches(tn_graph *graph, tn_dim from, tn_dim to, tn_dim a, tn_dim b) {
    const tn_dim fits = tn_dim_apply(TN_OP_OR, tn_dim_equal(from, to),
                                     tn_dim_equal(from, tn_dim_in(graph, 1)), NULL);
    tn_require(graph, fits, "the dimensions do not broadcast", a, b);
}

tn_dim tn_broadcast_dim(tn_graph *graph, tn_dim a, tn_dim b) {
    if (a == b) return a;
    const bool b_is_simpler =
        tn_dim_is_constant(b) || (!tn_dim_is_constant(a) && b->index < a->index);
    const tn_dim first = b_is_simpler ? b : a;
    const tn_dim second = b_is_simpler ? a : b;
    tn_dim result = first;
    if (!dominates(first, second))
        result = dominates(second, first)
                     ? second
                     : tn_dim_select(tn_dim_equal(first, tn_dim_in(graph, 1)), second, first);
    require_stretches(graph, result == second ? first : second, result, a, b);
    return result;
}

// Emits `draft`, whose first terms load the inputs, and whose last is stored as `dtype`.
static tn_value *emit(tn_graph *graph, tn_expr_draft *draft, uint8_t result, tn_dtype dtype,
                      tn_value **inputs, size_t count) {
    tn_type type = {.dtype = dtype};
    for (size_t i = 0; i < count; i++) type.rank = TN_MAX(type.rank, inputs[i]->type.rank);
    for (size_t i = 0; i < count; i++) inputs[i] = tn_raise_rank(graph, inputs[i], type.rank);
    for (int axis = 0; axis < type.rank; axis++) {
        type.dims[axis] = inputs[0]->type.dims[axis];
        for (size_t i = 1; i < count; i++)
            type.dims[axis] = tn_broadcast_dim(graph, type.dims[axis], inputs[i]->type.dims[axis]);
    }
    return tn_graph_emit_one(
        graph, &(tn_node_spec){.operation = {TN_MAP, .expr = tn_draft_finish(draft, result)},
                               .inputs = inputs,
                               .input_count = count,
                               .types = &type});
}

// `number`, if given, is the operand after the inputs.
static tn_value *apply(tn_graph *graph, tn_opcode op, tn_value **inputs, size_t count,
                       const double *number) {
    if (tn_graph_failed(graph)) return &graph->module->stand_in;
    const size_t first = op == TN_OP_SELECT; // of the operands that share a type
    if (first && inputs[0]->type.dtype != TN_BOOL)
        return tn_reject(graph, TN_INVALID_MODEL, "the condition is %s, not bool",
                         tn_dtype_name(inputs[0]->type.dtype));
    tn_dtype stored = inputs[first]->type.dtype;
    const tn_dtype computed = tn_dtype_computed_as(stored);
    for (size_t i = first + 1; i < count; i++) {
        const tn_dtype other = inputs[i]->type.dtype;
        if (tn_dtype_computed_as(other) != computed)
            return tn_reject(graph, TN_INVALID_MODEL, "the operands' types differ: %s and %s",
                             tn_dtype_name(stored), tn_dtype_name(other));
        if (other != stored) stored = computed;
    }
    if (!tn_opcode_accepts(op, computed))
        return tn_reject(graph, TN_INVALID_MODEL, "%s does not take %s", tn_opcode_name(op),
                         tn_dtype_name(stored));

    if (tn_opcode_compares(op)) stored = TN_BOOL;
    tn_expr_draft draft = {.count = 0};
    tn_term term = {.op = (uint8_t)op, .dtype = (uint8_t)tn_dtype_computed_as(stored)};
    for (size_t i = 0; i < count; i++)
        term.operands[i] = tn_draft_leaf(&draft, TN_OP_INPUT, inputs[i]->type.dtype, i);
    if (number)
        term.operands[count] = tn_draft_constant(
            &draft, computed, tn_scalar_cast((tn_scalar){.f = *number}, TN_FLOAT64, computed));
    return emit(graph, &draft, tn_draft_add(&draft, term), stored, inputs, count);
}

tn_value *tn_unary(tn_graph *graph, tn_opcode op, tn_value *x) {
    return apply(graph, op, &x, 1, NULL);
}

tn_value *tn_binary(tn_graph *graph, tn_opcode op, tn_value *a, tn_value *b) {
    return apply(graph, op, (tn_value *[]){a, b}, 2, NULL);
}

tn_value *tn_binary_with(tn_graph *graph, tn_opcode op, tn_value *x, double number) {
    return apply(graph, op, &x, 1, &number);
}

tn_value *tn_select(tn_graph *graph, tn_value *condition, tn_value *a, tn_value *b) {
    return apply(graph, TN_OP_SELECT, (tn_value *[]){condition, a, b}, 3, NULL);
}

tn_value *tn_cast(tn_graph *graph, tn_value *x, tn_dtype dtype) {
    if (x->type.dtype == dtype || tn_graph_failed(graph)) return x;
    const uint8_t computed = (uint8_t)tn_dtype_computed_as(dtype);
    tn_expr_draft draft = {.count = 0};
    uint8_t result = tn_draft_leaf(&draft, TN_OP_INPUT, x->type.dtype, 0);
    if (computed != tn_dtype_computed_as(x->type.dtype))
        result = tn_draft_add(&draft, (tn_term){TN_OP_CAST, computed, .operands = {result}});
    if (tn_dtype_is_half(dtype)) { // spelt out, so that it survives when the value is not stored
        const uint8_t round = dtype == TN_FLOAT16 ? TN_OP_TO_FLOAT16 : TN_OP_TO_BFLOAT16;
        result = tn_draft_add(&draft, (tn_term){round, computed, .operands = {result}});
    }
    return emit(graph, &draft, result, dtype, &x, 1);
}

tn_value *tn_iota(tn_graph *graph, tn_dim length, int axis, int rank) {
    if (rank > TN_MAX_RANK) return tn_reject_rank(graph, rank);
    tn_type type = {.dtype = TN_INT64, .rank = rank};
    for (int i = 0; i < rank; i++) type.dims[i] = i == axis ? length : tn_dim_in(graph, 1);
    const tn_term term = {TN_OP_INDEX, TN_INT64, .index = (uint8_t)axis};
    return tn_graph_emit_one(
        graph, &(tn_node_spec){.operation = {TN_MAP, .expr = {&term, 1}}, .types = &type});
}

static tn_status map_reference(const tn_call *call) {
    const tn_expr *expr = &call->operation->expr;
    const tn_tensor *y = &call->outputs[0];
    if (tn_expr_is_copy(expr)) {
        tn_tensor_copy(y, &call->inputs[expr->terms[0].index]);
        return TN_OK;
    }
    TN_EACH_INDEX (index, y->rank, y->dims)
        tn_tensor_set(y, index,
                      tn_expr_evaluate(expr, call->inputs, call->params, index, (tn_scalar){0}));
    return TN_OK;
}

const tn_primitive tn_primitive_map = {.name = "map", .reference = map_reference};
