// Adding a computation to the graph, folded where that is cheap.
#include "base/checked.h"
#include "ir/fold.h"

// Lowering needs small results at once. Larger ones wait for the rewrites, which first see whether
// they are needed, and in what form.
enum { MOST_FOLDED_AT_ONCE = 4096 };

static tn_value *add_one(tn_graph *graph, const tn_node_spec *spec) {
    const tn_node *node = tn_graph_add_node(graph, spec);
    return node ? node->outputs[0] : &graph->module->stand_in;
}

static tn_value *compute_element(tn_graph *graph, const tn_type *type, tn_dim element) {
    if (tn_dim_is_constant(element)) return tn_from_elements(graph, type, &element);
    const tn_term term = {.op = TN_OP_PARAM, .dtype = (uint8_t)element->dtype};
    return add_one(graph, &(tn_node_spec){.operation = {TN_MAP, .expr = {&term, 1}},
                                          .params = &element,
                                          .param_count = 1,
                                          .types = type,
                                          .output_count = 1});
}

tn_value *tn_graph_materialise(tn_graph *graph, tn_value *value) {
    if (!value->elements) return value;
    const int64_t count = tn_type_typical_count(&value->type);
    if (count == 1) return compute_element(graph, &value->type, value->elements[0]);

    tn_value **parts = TN_GRAPH_ARRAY(graph, tn_value *, (size_t)count);
    if (!parts) return &graph->module->stand_in;
    const tn_type part = tn_type_static(graph, value->type.dtype, 1, (int64_t[]){1});
    const tn_type row = tn_type_static(graph, value->type.dtype, 1, &count);
    for (int64_t i = 0; i < count; i++)
        parts[i] = compute_element(graph, &part, value->elements[i]);
    tn_value *joined = add_one(graph, &(tn_node_spec){.operation.primitive = TN_CONCAT,
                                                      .inputs = parts,
                                                      .input_count = (size_t)count,
                                                      .types = &row,
                                                      .output_count = 1});
    return tn_reshape(graph, joined, value->type.rank, value->type.dims);
}

// Refuses at once a shape that no run could hold, so that nothing later meets a wrapped size.
static void check_size(tn_graph *graph, const tn_type *type) {
    int64_t least = 1;
    for (int axis = 0; axis < type->rank; axis++) {
        const tn_dim length = type->dims[axis];
        if (length->low < 0)
            tn_require(graph, tn_dim_less_equal(tn_dim_in(graph, 0), length),
                       "a dimension of the result is negative", length, NULL);
        if (!tn_checked_mul(least, TN_MAX(length->low, 1), &least) || least > TN_DIM_LIMIT) {
            tn_reject(graph, TN_LIMIT_EXCEEDED, "the result is past the limit of 2^40 elements");
            return;
        }
    }
}

static tn_node *add_with_real_inputs(tn_graph *graph, const tn_node_spec *spec) {
    tn_node_spec real = *spec;
    tn_value **inputs = NULL;
    for (size_t i = 0; i < spec->input_count; i++) {
        if (!spec->inputs[i]->elements) continue;
        if (!inputs)
            inputs = tn_graph_copy(graph, spec->inputs, spec->input_count, sizeof(tn_value *));
        if (!inputs) return NULL;
        inputs[i] = tn_graph_materialise(graph, inputs[i]);
        real.inputs = inputs;
    }
    return tn_graph_add_node(graph, &real);
}

tn_node *tn_graph_emit(tn_graph *graph, const tn_node_spec *spec, tn_value **outputs) {
    for (size_t i = 0; i < spec->output_count; i++) {
        outputs[i] = &graph->module->stand_in;
        if (!tn_graph_failed(graph)) check_size(graph, &spec->types[i]);
    }
    if (tn_graph_failed(graph) || tn_graph_fold(graph, spec, MOST_FOLDED_AT_ONCE, outputs))
        return NULL;
    tn_value *known = tn_fold_elements(graph, spec);
    if (known) {
        outputs[0] = known;
        return NULL;
    }
    tn_node *node = add_with_real_inputs(graph, spec);
    for (size_t i = 0; node && i < spec->output_count; i++) outputs[i] = node->outputs[i];
    return node;
}

tn_value *tn_graph_emit_one(tn_graph *graph, const tn_node_spec *spec) {
    tn_node_spec one = *spec;
    one.output_count = 1;
    tn_value *output = NULL;
    tn_graph_emit(graph, &one, &output);
    return output;
}
