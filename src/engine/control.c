// The steps at which the host needs data: reading sizes, if and loop.
#include <inttypes.h>
#include <string.h>

#include "base/checked.h"
#include "engine/runner.h"

// A loop's node and its body both start with two scalars of their own, and the body's results with
// the next condition.
enum { LOOP_CONTROLS = 2, BODY_CONTROLS = 1 };

static size_t dense_size(const tn_tensor *tensor) {
    return (size_t)tn_tensor_count(tensor) * tn_dtype_size(tensor->dtype);
}

static tn_status fetch_scalar(tn_runner *runner, const tn_tensor *tensor, int64_t *value) {
    if (tn_tensor_count(tensor) != 1)
        return tn_fail(TN_INVALID_ARGUMENT,
                       "a condition or a count has %" PRId64 " elements, not 1",
                       tn_tensor_count(tensor));
    tn_scalar bytes = {0};
    TN_TRY(tn_workspace_fetch(runner->workspace, &bytes, tensor->data, dense_size(tensor)));
    *value = tn_scalar_cast(tn_scalar_load(&bytes, tensor->dtype), tensor->dtype, TN_INT64).i;
    return TN_OK;
}

static tn_status read_symbols(tn_runner *runner, size_t step) {
    const tn_layer *layer = tn_step_layer(runner->program, step);
    const tn_tensor *tensor = runner->steps[step].tensors;
    TN_TRY(tn_resolve_operands(runner, step, 0, 1));
    if ((size_t)tn_tensor_count(tensor) != layer->params.count)
        return tn_fail(TN_INVALID_MODEL, "the plan reads the wrong number of sizes");
    const char *bytes = (const char *)runner->steps[step].params;
    TN_TRY(tn_workspace_fetch(runner->workspace, runner->steps[step].params, tensor->data,
                              dense_size(tensor)));
    for (size_t i = 0; i < layer->params.count; i++) {
        const tn_formula_id symbol = layer->params.items[i];
        const tn_scalar value =
            tn_scalar_load(bytes + i * tn_dtype_size(tensor->dtype), tensor->dtype);
        const tn_dtype dtype = runner->program->formulas.items[symbol].dtype;
        TN_TRY(tn_bind_symbol(runner, symbol, tn_scalar_cast(value, tensor->dtype, dtype)));
    }
    return TN_OK;
}

static tn_status about_layer(const tn_runner *runner, size_t step, tn_status status) {
    return tn_annotate(status, "'%s'", tn_step_layer(runner->program, step)->name);
}

tn_status tn_run_read(tn_runner *runner, size_t step) {
    return about_layer(runner, step, read_symbols(runner, step));
}

// Makes a step's operands from `first` on take the shapes of `tensors`.
static tn_status take_shapes(tn_runner *runner, size_t step, size_t first,
                             const tn_tensor *tensors) {
    const tn_layer *layer = tn_step_layer(runner->program, step);
    const tn_operand *operands = &layer->operands.items[first];
    const size_t count = layer->operands.count - first;
    for (size_t i = 0; i < count; i++) {
        if (operands[i].rank != tensors[i].rank || operands[i].dtype != tensors[i].dtype)
            return tn_fail(TN_INVALID_MODEL, "a body and its node disagree on a rank or a type");
        TN_TRY(tn_bind_shape(runner, &operands[i], tensors[i].dims));
    }
    tn_evaluate_step(runner, &runner->program->steps.items[step]);
    for (size_t i = 0; i < count; i++)
        TN_TRY(tn_match_shape(runner, &operands[i], tensors[i].dims));
    return TN_OK;
}

// The tensors that a body is to be entered with, and those that it last left.
static tn_tensor *arguments_of(const tn_runner *runner, const tn_block *body) {
    return runner->steps[body->first_step].tensors;
}

static const tn_tensor *results_of(const tn_runner *runner, const tn_block *body) {
    return runner->steps[body->first_step + body->step_count - 1].tensors;
}

// The first `copied` arguments are copied in, as they may lie where the body writes, or on the
// host. The others are read in place if they are aligned as a storage must be.
// NOLINTNEXTLINE(misc-no-recursion): bodies are earlier blocks
static tn_status call_body(tn_runner *runner, const tn_block *body, size_t copied) {
    const tn_layer *entry = tn_block_entry(runner->program, body);
    const tn_tensor *arguments = arguments_of(runner, body);
    TN_TRY(take_shapes(runner, body->first_step, 0, arguments));
    for (size_t i = 0; i < entry->operands.count; i++) {
        const size_t area = entry->operands.items[i].area, size = dense_size(&arguments[i]);
        const tn_area *found = &runner->program->areas.items[area];
        if (found->home != TN_HOME_SLOT)
            return tn_fail(TN_INVALID_MODEL, "a body's input has no place");
        const bool in_place =
            i >= copied && (uintptr_t)arguments[i].data % TN_TENSOR_ALIGNMENT == 0;
        runner->slots[found->index].borrowed = in_place ? arguments[i].data : NULL;
        char *address = NULL;
        TN_TRY(tn_area_address(runner, area, size, &address));
        TN_TRY(tn_workspace_copy(runner->workspace, address, arguments[i].data, size));
    }
    return tn_run_block(runner, body);
}

// Copies `results` to the step's outputs. They may be the step's own output tensors.
static tn_status store_outputs(tn_runner *runner, size_t step, const tn_tensor *results) {
    const tn_layer *layer = tn_step_layer(runner->program, step);
    TN_TRY(take_shapes(runner, step, layer->input_count, results));
    for (size_t i = layer->input_count; i < layer->operands.count; i++) {
        const tn_tensor result = results[i - layer->input_count];
        TN_TRY(tn_resolve_operands(runner, step, i, i + 1));
        TN_TRY(tn_workspace_copy(runner->workspace, runner->steps[step].tensors[i].data,
                                 result.data, dense_size(&result)));
    }
    return TN_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): as above
static tn_status run_if(tn_runner *runner, size_t step) {
    const tn_layer *layer = tn_step_layer(runner->program, step);
    const tn_tensor *inputs = runner->steps[step].tensors;
    int64_t condition = 0;
    TN_TRY(tn_resolve_operands(runner, step, 0, layer->input_count));
    TN_TRY(fetch_scalar(runner, &inputs[0], &condition));
    const tn_block *body = &runner->program->blocks.items[layer->bodies[condition ? 0 : 1]];
    memcpy(arguments_of(runner, body), inputs + 1, (layer->input_count - 1) * sizeof *inputs);
    TN_TRY(call_body(runner, body, 0));
    return store_outputs(runner, step, results_of(runner, body));
}

// NOLINTNEXTLINE(misc-no-recursion): as above
tn_status tn_run_if(tn_runner *runner, size_t step) {
    return about_layer(runner, step, run_if(runner, step));
}

// A stack of no items, whose other dimensions are the node's, or the least that they can be.
static tn_tensor empty_stack(const tn_runner *runner, const tn_operand *output) {
    tn_tensor stack = {.dtype = output->dtype, .rank = output->rank};
    for (int axis = 1; axis < output->rank; axis++) {
        const tn_formula_id id = output->dims[axis];
        stack.dims[axis] = output->binds >> axis & 1 ? runner->program->formulas.items[id].low
                                                     : runner->values[id].i;
    }
    return stack;
}

static tn_status push(tn_runner *runner, tn_region *memory, tn_tensor *stack,
                      const tn_tensor *item) {
    if (item->rank + 1 != stack->rank || item->dtype != stack->dtype)
        return tn_fail(TN_INVALID_MODEL, "a body and its node disagree on a rank or a type");
    const size_t dims_size = (size_t)item->rank * sizeof *item->dims;
    if (stack->dims[0] == 0) memcpy(&stack->dims[1], item->dims, dims_size);
    else if (memcmp(&stack->dims[1], item->dims, dims_size) != 0)
        return tn_fail(TN_INVALID_ARGUMENT, "a stacked value changes its shape in turn %" PRId64,
                       stack->dims[0]);
    const size_t used = dense_size(stack), size = dense_size(item);
    TN_TRY(tn_workspace_reserve(runner->workspace, memory, used + size, used));
    stack->data = memory->address;
    stack->dims[0]++;
    return tn_workspace_copy(runner->workspace, memory->address + used, item->data, size);
}

// NOLINTNEXTLINE(misc-no-recursion): as above
static tn_status run_loop(tn_runner *runner, size_t step) {
    static const uint8_t going = 1;
    const tn_layer *layer = tn_step_layer(runner->program, step);
    const tn_block *body = &runner->program->blocks.items[layer->bodies[0]];
    const size_t carried = layer->operation.attrs.loop.carried_count;
    const size_t output_count = layer->operands.count - layer->input_count;
    tn_step_state *state = &runner->steps[step];
    tn_tensor *outputs = state->tensors + layer->input_count;
    tn_tensor *arguments = arguments_of(runner, body);
    const tn_tensor *results = results_of(runner, body);

    int64_t turn_count = 0, condition = 0;
    TN_TRY(tn_resolve_operands(runner, step, 0, layer->input_count));
    TN_TRY(fetch_scalar(runner, &state->tensors[0], &turn_count));
    TN_TRY(fetch_scalar(runner, &state->tensors[1], &condition));
    memcpy(arguments, state->tensors, layer->input_count * sizeof *arguments);
    arguments[0] = (tn_tensor){.data = &state->turn, .dtype = TN_INT64};
    arguments[1] = (tn_tensor){.data = (void *)&going, .dtype = TN_BOOL};
    for (size_t i = carried; i < output_count; i++)
        outputs[i] = empty_stack(runner, &layer->operands.items[layer->input_count + i]);

    for (state->turn = 0; state->turn < turn_count && condition; state->turn++) {
        TN_TRY(call_body(runner, body, LOOP_CONTROLS + carried));
        for (size_t i = carried; i < output_count; i++)
            TN_TRY(push(runner, &runner->slots[layer->first_stack + i - carried].region,
                        &outputs[i], &results[BODY_CONTROLS + i]));
        memcpy(arguments + LOOP_CONTROLS, results + BODY_CONTROLS, carried * sizeof *arguments);
        TN_TRY(fetch_scalar(runner, &results[0], &condition));
    }
    memcpy(outputs, arguments + LOOP_CONTROLS, carried * sizeof *outputs);
    return store_outputs(runner, step, outputs);
}

// NOLINTNEXTLINE(misc-no-recursion): as above
tn_status tn_run_loop(tn_runner *runner, size_t step) {
    return about_layer(runner, step, run_loop(runner, step));
}
