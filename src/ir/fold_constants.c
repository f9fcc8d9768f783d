// Computing a node at build time, with its reference.
#include "ir/build.h"
#include "ir/primitives/primitives.h"

// The most elements that a folded node may visit in an operand that is mostly repetition.
#define MOST_REPEATED (INT64_C(1) << 24)

static bool is_foldable(const tn_node_spec *spec) {
    for (size_t i = 0; i < spec->input_count; i++)
        if (!spec->inputs[i]->constant) return false;
    for (size_t i = 0; i < spec->param_count; i++)
        if (!tn_dim_is_constant(spec->params[i])) return false;
    for (size_t i = 0; i < spec->output_count; i++)
        if (!tn_type_is_static(&spec->types[i])) return false;
    return tn_primitive_of(spec->operation.primitive)->reference != NULL;
}

// A map's result repeats along an axis on which all its inputs do, and is stored once.
static bool repeats(const tn_call *call, int axis) {
    const tn_operation *operation = call->operation;
    if (operation->primitive != TN_MAP) return false;
    for (int i = 0; i < operation->expr.count; i++)
        if (operation->expr.terms[i].op == TN_OP_INDEX && operation->expr.terms[i].index == axis)
            return false;
    for (size_t i = 0; i < call->input_count; i++)
        if (call->inputs[i].dims[axis] != 1 && call->inputs[i].strides[axis] != 0) return false;
    return true;
}

static tn_type stored_type(tn_graph *graph, const tn_call *call, const tn_type *type) {
    tn_type stored = *type;
    for (int axis = 0; axis < type->rank; axis++)
        if (type->dims[axis]->value.i > 1 && repeats(call, axis))
            stored.dims[axis] = tn_dim_in(graph, 1);
    return stored;
}

static bool is_cheap(const tn_call *call) {
    for (size_t i = 0; i < call->operation->own_inputs; i++) {
        const tn_tensor stored = tn_tensor_compact(&call->inputs[i]);
        const int64_t visited = tn_tensor_count(&call->inputs[i]);
        if (visited > MOST_REPEATED && visited > tn_tensor_count(&stored)) return false;
    }
    return true;
}

// `results` is where `call` expects its outputs.
static bool compute(tn_graph *graph, const tn_node_spec *spec, const tn_call *call, int64_t most,
                    tn_tensor *results) {
    for (size_t i = 0; i < spec->output_count; i++) {
        const tn_type stored = stored_type(graph, call, &spec->types[i]);
        if (tn_type_typical_count(&stored) > most || !is_cheap(call)) return false;
        void *data = NULL;
        tn_new_constant(graph, &stored, &data);
        if (!data) return false;
        results[i] = tn_type_tensor(&stored, data);
    }
    // An index out of range is left to fail the run, which may never reach it.
    const tn_status status = tn_reference_run(call);
    if (status == TN_OUT_OF_MEMORY) tn_graph_fail(graph, status);
    for (size_t i = 0; i < spec->output_count; i++) {
        const tn_tensor shape = tn_type_tensor(&spec->types[i], NULL);
        results[i] = tn_tensor_broadcast(&results[i], &shape);
    }
    return status == TN_OK;
}

static bool restride(const tn_node_spec *spec, const tn_call *call, tn_tensor *result) {
    const tn_primitive_id primitive = spec->operation.primitive;
    if (primitive != TN_VIEW && primitive != TN_RESHAPE) return false;
    const tn_tensor shape = tn_type_tensor(spec->types, NULL);
    *result = call->inputs[0];
    if (primitive == TN_RESHAPE) return tn_tensor_reshape(result, shape.rank, shape.dims);
    *result = tn_view_tensor(&spec->operation.attrs.view, call->params, result, &shape);
    return true;
}

bool tn_graph_fold(tn_graph *graph, const tn_node_spec *spec, int64_t most, tn_value **outputs) {
    if (tn_graph_failed(graph) || !spec->output_count || !is_foldable(spec)) return false;
    tn_tensor *tensors = tn_zalloc_array(spec->input_count + spec->output_count, sizeof *tensors);
    tn_scalar *params = tn_zalloc_array(spec->param_count, sizeof *params);
    bool folded = false;
    if (tensors && params) {
        for (size_t i = 0; i < spec->input_count; i++) tensors[i] = *spec->inputs[i]->constant;
        for (size_t i = 0; i < spec->param_count; i++) params[i] = spec->params[i]->value;
        const tn_operation operation = tn_spec_operation(spec);
        tn_tensor *results = tensors + spec->input_count;
        const tn_call call = {&operation,        params, tensors, results, spec->input_count,
                              spec->output_count};
        folded = restride(spec, &call, results) || compute(graph, spec, &call, most, results);
        for (size_t i = 0; folded && i < spec->output_count; i++)
            outputs[i] = tn_constant(graph, &results[i]);
    } else {
        tn_graph_fail(graph, tn_out_of_memory("folding constants"));
    }
    tn_free(tensors);
    tn_free(params);
    return folded;
}
