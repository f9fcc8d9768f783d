#include "support/interpreter.h"

#include <string.h>

#include "support/test.h"

enum { MOST_OPERANDS = 32 };

tn_scalar tn_test_typical(tn_dim dim) {
    return (tn_scalar){.i = dim->typical};
}

// Filled with NaNs, so that reading what nothing wrote shows.
static void *poisoned(tn_graph *graph, int64_t count, tn_dtype dtype) {
    void *memory = tn_graph_alloc(graph, (size_t)count, tn_dtype_size(dtype));
    assert_non_null(memory);
    return memset(memory, 0xff, (size_t)count * tn_dtype_size(dtype));
}

static tn_tensor in_place(tn_graph *graph, const tn_value *value) {
    tn_storage *storage = value->place.storage;
    assert_int_equal(storage->dtype, value->type.dtype);
    if (!storage->mark)
        storage->mark = storage->constant
                            ? storage->constant->data
                            : poisoned(graph, storage->count->typical, storage->dtype);
    tn_tensor tensor = tn_type_tensor(&value->type, storage->mark);
    if (!tn_tensor_count(&tensor)) return tensor;
    const int64_t offset = value->place.offset->typical;
    int64_t ends[2] = {offset, offset};
    for (int axis = 0; axis < tensor.rank; axis++) {
        tensor.strides[axis] = value->place.strides[axis]->typical;
        ends[tensor.strides[axis] > 0] += tensor.strides[axis] * (tensor.dims[axis] - 1);
    }
    assert_true(ends[0] >= 0 && ends[1] < storage->count->typical);
    tensor.data = (char *)tensor.data + offset * (int64_t)tn_dtype_size(tensor.dtype);
    return tensor;
}

static tn_tensor tensor_of(tn_graph *graph, tn_value *value) {
    if (value->constant) return *value->constant;
    if (value->place.storage) return in_place(graph, value);
    if (!value->mark)
        value->mark = poisoned(graph, tn_type_typical_count(&value->type), value->type.dtype);
    return tn_type_tensor(&value->type, value->mark);
}

static void run_node(tn_graph *graph, const tn_node *node) {
    const tn_primitive_id primitive = node->operation.primitive;
    const bool only_moves =
        primitive == TN_VIEW || primitive == TN_RESHAPE || primitive == TN_CONCAT;
    if (only_moves && node->outputs[0]->place.storage) return;
    tn_tensor inputs[MOST_OPERANDS];
    tn_tensor outputs[MOST_OPERANDS];
    tn_scalar params[MOST_OPERANDS];
    assert_true(node->input_count <= MOST_OPERANDS && node->param_count <= MOST_OPERANDS);
    for (size_t i = 0; i < node->input_count; i++) inputs[i] = tensor_of(graph, node->inputs[i]);
    for (size_t i = 0; i < node->output_count; i++) outputs[i] = tensor_of(graph, node->outputs[i]);
    for (size_t i = 0; i < node->param_count; i++) params[i] = tn_test_typical(node->params[i]);
    assert_ok(tn_reference_run(&(tn_call){&node->operation, params, inputs, outputs,
                                          node->input_count, node->output_count}));
}

void tn_test_interpret(tn_graph *graph, uint64_t seed, tn_tensor *outputs) {
    tn_test_random random = seed;
    for (size_t i = 0; i < graph->input_count; i++) {
        const tn_tensor input = tensor_of(graph, graph->inputs[i]);
        TN_EACH_INDEX (index, input.rank, input.dims) // in steps that 16 bits hold exactly
            tn_tensor_set(&input, index,
                          (tn_scalar){.f = (double)tn_test_integer(&random, -128, 128) / 64});
    }
    TN_EACH_NODE (node, graph) run_node(graph, node);
    for (size_t i = 0; i < graph->exit->input_count; i++) {
        tn_value *output = graph->exit->inputs[i];
        const tn_storage *storage = output->place.storage;
        if (storage) assert_true(storage->kind == TN_STORAGE_OUTPUT && storage->index == i);
        outputs[i] = tensor_of(graph, output);
    }
}
