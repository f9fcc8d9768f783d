#include "ir/fold.h"

enum { MOST_INPUTS = TN_MAX_ELEMENTS };

tn_dim tn_known_element(tn_graph *graph, const tn_value *value, int64_t position) {
    if (value->elements) return value->elements[position];
    return tn_dim_scalar(&graph->module->dims, value->type.dtype,
                         tn_tensor_item(value->constant, position));
}

// The row-major position that `index` reads in a static type that broadcasts.
static int64_t position_in(const tn_type *type, const int64_t *index) {
    int64_t position = 0;
    for (int axis = 0; axis < type->rank; axis++) {
        const int64_t length = type->dims[axis]->value.i;
        position = position * length + (length == 1 ? 0 : index[axis]);
    }
    return position;
}

static tn_dim evaluate_term(tn_graph *graph, const tn_node_spec *spec, const tn_term *term,
                            const tn_dim *earlier, const int64_t *index) {
    switch (term->op) {
    case TN_OP_CONSTANT: return tn_dim_scalar(&graph->module->dims, term->dtype, term->constant);
    case TN_OP_INDEX: return tn_dim_in(graph, index[term->index]);
    case TN_OP_PARAM: return spec->params[term->index];
    case TN_OP_CAST: return tn_dim_cast(earlier[term->operands[0]], term->dtype);
    case TN_OP_INPUT: {
        const tn_value *input = spec->inputs[term->index];
        return tn_known_element(graph, input, position_in(&input->type, index));
    }
    default: {
        tn_dim operands[TN_MAX_ARITY] = {NULL};
        for (int k = 0; k < tn_opcode_arity(term->op); k++)
            operands[k] = earlier[term->operands[k]];
        return tn_dim_apply(term->op, operands[0], operands[1], operands[2]);
    }
    }
}

static bool fold_map(tn_graph *graph, const tn_node_spec *spec, tn_dim *elements) {
    const tn_expr *expr = &spec->operation.expr;
    const tn_tensor shape = tn_type_tensor(spec->types, NULL);
    TN_EACH_INDEX (index, shape.rank, shape.dims) {
        tn_dim values[TN_MAX_TERMS] = {NULL};
        for (int i = 0; i < expr->count; i++)
            values[i] = evaluate_term(graph, spec, &expr->terms[i], values, index);
        *elements++ = tn_dim_cast(values[expr->count - 1], shape.dtype);
    }
    return true;
}

static bool fold_reduce(tn_graph *graph, const tn_node_spec *spec, tn_dim *elements) {
    static const tn_opcode steps[TN_COMBINE_ARGMAX + 1] = {[TN_COMBINE_SUM] = TN_OP_ADD,
                                                           [TN_COMBINE_PRODUCT] = TN_OP_MUL,
                                                           [TN_COMBINE_MIN] = TN_OP_MIN,
                                                           [TN_COMBINE_MAX] = TN_OP_MAX};
    const tn_opcode step = steps[spec->operation.attrs.reduce.combine];
    const tn_value *x = spec->inputs[0];
    if (step == TN_OP_CONSTANT || !x->elements || !tn_opcode_accepts(step, x->type.dtype))
        return false;
    const tn_tensor shape = tn_type_tensor(&x->type, NULL);
    TN_EACH_INDEX (index, shape.rank, shape.dims) {
        tn_dim *total = &elements[position_in(spec->types, index)];
        const tn_dim next = tn_known_element(graph, x, position_in(&x->type, index));
        *total = *total ? tn_dim_apply(step, *total, next, NULL) : next;
    }
    return true;
}

// A primitive that only moves elements is run, by its reference, on their numbers in the table of
// dimensions. Its first `moved` inputs are data, and the others indices.
static bool fold_movement(tn_graph *graph, const tn_node_spec *spec, size_t moved,
                          tn_dim *elements) {
    int64_t numbers[2 * TN_MAX_ELEMENTS];
    tn_tensor inputs[MOST_INPUTS];
    size_t used = 0;
    for (size_t i = 0; i < spec->input_count; i++) {
        const tn_value *input = spec->inputs[i];
        const int64_t count = tn_type_typical_count(&input->type);
        if (i >= moved) {
            if (!input->constant) return false;
            inputs[i] = *input->constant;
            continue;
        }
        if (count > (int64_t)(TN_COUNT_OF(numbers) - used)) return false;
        inputs[i] = tn_type_tensor(&input->type, &numbers[used]);
        inputs[i].dtype = TN_INT64;
        for (int64_t k = 0; k < count; k++)
            numbers[used++] = tn_known_element(graph, input, k)->index;
    }
    tn_scalar params[TN_MAX_RANK];
    for (size_t i = 0; i < spec->param_count; i++) {
        if (!tn_dim_is_constant(spec->params[i])) return false;
        params[i] = spec->params[i]->value;
    }
    int64_t picked[TN_MAX_ELEMENTS] = {0};
    tn_tensor output = tn_type_tensor(spec->types, picked);
    output.dtype = TN_INT64;
    tn_operation operation = tn_spec_operation(spec);
    operation.result_type = TN_INT64;
    const tn_call call = {&operation, params, inputs, &output, spec->input_count, 1};
    if (tn_graph_failed(graph) || tn_reference_run(&call) != TN_OK) return false;
    for (int64_t k = 0; k < tn_tensor_count(&output); k++)
        elements[k] = graph->module->dims.nodes.items[picked[k]];
    return true;
}

static bool fold(tn_graph *graph, const tn_node_spec *spec, tn_dim *elements) {
    if (spec->operation.primitive == TN_MAP) return fold_map(graph, spec, elements);
    if (spec->operation.expr.count) return false;
    switch (spec->operation.primitive) {
    case TN_REDUCE: return fold_reduce(graph, spec, elements);
    case TN_VIEW:
    case TN_RESHAPE:
    case TN_CONCAT: return fold_movement(graph, spec, spec->input_count, elements);
    case TN_GATHER: return fold_movement(graph, spec, 1, elements);
    case TN_SCATTER:
        return spec->operation.attrs.index.combine == TN_COMBINE_REPLACE &&
               fold_movement(graph, spec, 2, elements);
    default: return false;
    }
}

tn_value *tn_fold_elements(tn_graph *graph, const tn_node_spec *spec) {
    if (spec->output_count != 1 || spec->input_count > MOST_INPUTS ||
        !tn_type_is_static(spec->types) || tn_type_typical_count(spec->types) > TN_MAX_ELEMENTS)
        return NULL;
    for (size_t i = 0; i < spec->input_count; i++)
        if (!spec->inputs[i]->constant && !spec->inputs[i]->elements) return NULL;
    tn_dim elements[TN_MAX_ELEMENTS] = {NULL};
    return fold(graph, spec, elements) ? tn_from_elements(graph, spec->types, elements) : NULL;
}
