// From formulas to tensors: evaluating, binding and checking sizes, and finding addresses.
#include <inttypes.h>

#include "base/checked.h"
#include "engine/runner.h"

// Memory whose size depends on data is allocated for its worst case, up to this much.
enum { MOST_HEADROOM = 1 << 20 };

static void evaluate(tn_runner *runner, size_t id) {
    const tn_formula *formulas = runner->program->formulas.items, *formula = &formulas[id];
    if (formula->op == TN_OP_CONSTANT) runner->values[id] = formula->value;
    const int arity = tn_opcode_arity(formula->op);
    if (arity == 0) return;
    tn_scalar operands[TN_MAX_ARITY] = {{0}};
    for (int i = 0; i < arity; i++) operands[i] = runner->values[formula->operands[i]];
    const tn_dtype operand_type = formulas[formula->operands[arity - 1]].dtype;
    runner->values[id] = tn_opcode_apply(formula->op, formula->dtype, operand_type, operands);
}

void tn_evaluate_early(tn_runner *runner) {
    for (size_t id = 0; id < runner->program->formulas.count; id++)
        if (runner->program->formulas.items[id].early) evaluate(runner, id);
}

void tn_evaluate_step(tn_runner *runner, const tn_step *step) {
    for (size_t i = 0; i < step->formulas.count; i++) evaluate(runner, step->formulas.items[i]);
}

static tn_status fail_check(const tn_runner *runner, const tn_shape_check *check) {
    tn_set_message("%s", check->message);
    for (size_t i = 0; i < check->shown.count; i++) {
        const tn_formula_id id = check->shown.items[i];
        const tn_scalar shown = tn_scalar_cast(
            runner->values[id], runner->program->formulas.items[id].dtype, TN_FLOAT64);
        tn_set_message("%s%s%.15g%s", tn_last_error(), i ? " and " : " (", shown.f,
                       i + 1 == check->shown.count ? ")" : "");
    }
    if (!check->origin) return TN_INVALID_ARGUMENT;
    return tn_annotate(TN_INVALID_ARGUMENT, "these inputs do not fit node '%s'", check->origin);
}

tn_status tn_check_step(const tn_runner *runner, const tn_step *step, bool early_only) {
    // The graph lists its checks from the last to the first, and the first to fail is the cause.
    for (size_t i = step->checks.count; i-- > 0;) {
        const tn_shape_check *check = &step->checks.items[i];
        if (early_only && !runner->program->formulas.items[check->condition].early) continue;
        if (!runner->values[check->condition].i) return fail_check(runner, check);
    }
    return TN_OK;
}

tn_status tn_bind_symbol(tn_runner *runner, tn_formula_id symbol, tn_scalar value) {
    const tn_formula *formula = &runner->program->formulas.items[symbol];
    if (formula->dtype == TN_INT64 && (value.i < formula->low || value.i > formula->high))
        return tn_fail(TN_INVALID_ARGUMENT, "'%s' is %" PRId64 ", outside %" PRId64 " to %" PRId64,
                       formula->name ? formula->name : "a size", value.i, formula->low,
                       formula->high);
    runner->values[symbol] = value;
    return TN_OK;
}

tn_status tn_bind_shape(tn_runner *runner, const tn_operand *operand, const int64_t *dims) {
    for (int axis = 0; axis < operand->rank; axis++)
        if (operand->binds >> axis & 1)
            TN_TRY(tn_bind_symbol(runner, operand->dims[axis], (tn_scalar){.i = dims[axis]}));
    return TN_OK;
}

tn_status tn_match_shape(const tn_runner *runner, const tn_operand *operand, const int64_t *dims) {
    for (int axis = 0; axis < operand->rank; axis++) {
        const int64_t wanted = runner->values[operand->dims[axis]].i;
        if (dims[axis] == wanted) continue;
        const char *name = runner->program->formulas.items[operand->dims[axis]].name;
        if (name)
            return tn_fail(TN_INVALID_ARGUMENT, "dimension %d is '%s', which elsewhere is %" PRId64,
                           axis, name, wanted);
        return tn_fail(TN_INVALID_ARGUMENT, "dimension %d must be %" PRId64 ", not %" PRId64, axis,
                       wanted, dims[axis]);
    }
    return TN_OK;
}

tn_shape tn_operand_shape(const tn_runner *runner, const tn_operand *operand, bool early_only) {
    tn_shape shape = {.rank = operand->rank};
    for (int axis = 0; axis < operand->rank; axis++) {
        const tn_formula_id id = operand->dims[axis];
        const bool known = !early_only || runner->program->formulas.items[id].early;
        shape.dims[axis] = known ? runner->values[id].i : -1;
    }
    return shape;
}

static tn_status too_large(void) {
    return tn_fail(TN_INVALID_ARGUMENT,
                   "with these inputs a tensor's size is negative or too large");
}

tn_status tn_area_size(const tn_runner *runner, size_t area, size_t *size) {
    const tn_area *found = &runner->program->areas.items[area];
    int64_t bytes = runner->values[found->count].i;
    if (bytes < 0 || !tn_checked_mul(bytes, (int64_t)tn_dtype_size(found->dtype), &bytes))
        return too_large();
    *size = (size_t)bytes;
    return TN_OK;
}

size_t tn_area_expected_size(const tn_runner *runner, size_t area, size_t size) {
    const tn_area *found = &runner->program->areas.items[area];
    const tn_formula *count = &runner->program->formulas.items[found->count];
    if (count->early || count->high < 0 || count->high >= TN_DIM_LIMIT) return size;
    return TN_MAX(size, TN_MIN((size_t)count->high * tn_dtype_size(found->dtype), MOST_HEADROOM));
}

tn_status tn_area_address(tn_runner *runner, size_t area, size_t size, char **address) {
    const tn_area *found = &runner->program->areas.items[area];
    switch (found->home) {
    case TN_HOME_WEIGHTS: *address = (char *)runner->image->weights + found->index; return TN_OK;
    case TN_HOME_INPUT: *address = runner->inputs[found->index].address; return TN_OK;
    case TN_HOME_OUTPUT: {
        tn_binding *output = &runner->outputs[found->index];
        TN_TRY(tn_binding_place(output, runner->workspace, size,
                                tn_area_expected_size(runner, area, size)));
        *address = output->placed;
        return TN_OK;
    }
    case TN_HOME_SLOT: {
        tn_slot_memory *slot = &runner->slots[found->index];
        if (!slot->borrowed)
            TN_TRY(tn_workspace_reserve(runner->workspace, &slot->region,
                                        tn_area_expected_size(runner, area, size), 0));
        *address = slot->borrowed ? slot->borrowed : slot->region.address;
        return TN_OK;
    }
    default: return tn_fail(TN_INVALID_MODEL, "the plan has a tensor with no place");
    }
}

// The lowest and the highest element, counted from the tensor's first; false on overflow.
static bool find_reach(const tn_tensor *tensor, int64_t *lowest, int64_t *highest) {
    for (int axis = 0; axis < tensor->rank; axis++) {
        int64_t reach = 0;
        if (!tn_checked_mul(tensor->dims[axis] - 1, tensor->strides[axis], &reach)) return false;
        int64_t *end = reach < 0 ? lowest : highest;
        if (!tn_checked_add(*end, reach, end)) return false;
    }
    return true;
}

size_t tn_tensor_span(const tn_tensor *tensor, ptrdiff_t *start) {
    int64_t lowest = 0, highest = 0;
    *start = 0;
    if (tn_dims_are_empty(tensor->rank, tensor->dims) || !find_reach(tensor, &lowest, &highest))
        return 0;
    const size_t element = tn_dtype_size(tensor->dtype);
    *start = lowest * (ptrdiff_t)element;
    return (size_t)(highest - lowest + 1) * element;
}

tn_status tn_operand_layout(const tn_runner *runner, const tn_operand *operand, tn_tensor *tensor,
                            size_t *offset) {
    const tn_shape shape = tn_operand_shape(runner, operand, false);
    const int64_t count = tn_shape_elements(&shape);
    if (count < 0) return too_large();
    *tensor = (tn_tensor){.dtype = operand->dtype, .rank = operand->rank};
    for (int axis = 0; axis < operand->rank; axis++) {
        tensor->dims[axis] = shape.dims[axis];
        tensor->strides[axis] = runner->values[operand->strides[axis]].i;
    }
    *offset = 0;
    if (count == 0) return TN_OK;

    size_t size = 0;
    TN_TRY(tn_area_size(runner, operand->area, &size));
    const size_t element = tn_dtype_size(operand->dtype);
    const int64_t first = runner->values[operand->offset].i;
    int64_t lowest = first, highest = first;
    if (!find_reach(tensor, &lowest, &highest) || lowest < 0 || (size_t)highest >= size / element)
        return tn_fail(TN_INVALID_ARGUMENT, "with these inputs a tensor of %s overruns its memory",
                       tn_shape_print(&shape).text);
    *offset = (size_t)first * element;
    return TN_OK;
}

static tn_status resolve(tn_runner *runner, const tn_operand *operand, tn_tensor *tensor) {
    size_t offset = 0, size = 0;
    char *base = NULL;
    TN_TRY(tn_operand_layout(runner, operand, tensor, &offset));
    TN_TRY(tn_area_size(runner, operand->area, &size));
    TN_TRY(tn_area_address(runner, operand->area, size, &base));
    tensor->data = base ? base + offset : NULL;
    return TN_OK;
}

tn_status tn_resolve_operands(tn_runner *runner, size_t step, size_t begin, size_t end) {
    const tn_layer *layer = tn_step_layer(runner->program, step);
    for (size_t i = begin; i < end; i++)
        TN_TRY(resolve(runner, &layer->operands.items[i], &runner->steps[step].tensors[i]));
    return TN_OK;
}
