// A node's inputs and axes, as lower/operator.h offers them.
#include "lower/operator.h"

#include <inttypes.h>

#include "base/checked.h"
#include "lower/scope.h"

bool tn_stopped(const tn_lowering *op) {
    return op->deferred || tn_graph_failed(op->graph);
}

static tn_value *input_or_null(const tn_lowering *op, size_t input) {
    return input < op->input_count ? op->inputs[input] : NULL;
}

bool tn_expect_rank(tn_lowering *op, size_t input, int least, int most) {
    const tn_value *value = input_or_null(op, input);
    if (!value || (value->type.rank >= least && value->type.rank <= most)) return !tn_stopped(op);
    const bool too_low = value->type.rank < least;
    tn_invalid(op, "input %zu has rank %d, but must have rank %d%s", input, value->type.rank,
               too_low ? least : most,
               least == most ? ""
               : too_low     ? " or more"
                             : " or less");
    return false;
}

bool tn_expect_float(tn_lowering *op, size_t input) {
    const tn_value *value = input_or_null(op, input);
    if (value && !tn_dtype_is_float(value->type.dtype))
        tn_invalid(op, "input %zu must be floating, not %s", input,
                   tn_dtype_name(value->type.dtype));
    return !tn_stopped(op);
}

bool tn_expect_result_rank(tn_lowering *op, int64_t rank) {
    if (rank > TN_MAX_RANK) tn_reject_rank(op->graph, (int)TN_MIN(rank, INT32_MAX));
    return !tn_stopped(op);
}

bool tn_wants_output(const tn_lowering *op, size_t output) {
    return output < op->output_count && *op->node->outputs.items[output];
}

const tn_tensor *tn_known_input(tn_lowering *op, size_t input) {
    const tn_value *value = input_or_null(op, input);
    if (!value || tn_graph_failed(op->graph)) return NULL;
    const tn_tensor *known = value->constant;
    if (!known && tn_dim_is(tn_type_count(op->graph, &value->type), 0))
        known = tn_new_constant(op->graph, &value->type, &(void *){NULL})->constant;
    if (!known) tn_defer(op, input);
    return tn_stopped(op) ? NULL : known;
}

static bool expect_integers(tn_lowering *op, size_t input) {
    const tn_value *value = input_or_null(op, input);
    if (value && tn_dtype_is_float(value->type.dtype))
        tn_invalid(op, "input %zu must hold integers, not %s", input,
                   tn_dtype_name(value->type.dtype));
    return value && !tn_graph_failed(op->graph);
}

static bool expect_at_most(tn_lowering *op, size_t input, int64_t count, size_t most) {
    if ((uint64_t)count > most)
        tn_invalid(op, "input %zu has %" PRId64 " elements, but may have at most %zu", input, count,
                   most);
    return !tn_stopped(op);
}

tn_ints tn_known_ints(tn_lowering *op, size_t input) {
    const tn_tensor *known = expect_integers(op, input) ? tn_known_input(op, input) : NULL;
    if (!known || !expect_at_most(op, input, tn_tensor_count(known), TN_MAX_NODES))
        return (tn_ints){0};
    const size_t count = (size_t)tn_tensor_count(known);
    int64_t *items = TN_GRAPH_ARRAY(op->graph, int64_t, count);
    if (!items) return (tn_ints){0};
    for (size_t i = 0; i < count; i++) items[i] = tn_tensor_item(known, (int64_t)i).i;
    return (tn_ints){items, count, true};
}

static tn_scalar known_scalar(tn_lowering *op, size_t input, tn_dtype dtype, tn_scalar fallback) {
    const tn_tensor *known = tn_known_input(op, input);
    if (!known) return fallback;
    if (tn_tensor_count(known) == 1)
        return tn_scalar_cast(tn_tensor_item(known, 0), known->dtype, dtype);
    tn_invalid(op, "input %zu must have one element", input);
    return fallback;
}

int64_t tn_known_int(tn_lowering *op, size_t input, int64_t fallback) {
    return known_scalar(op, input, TN_INT64, (tn_scalar){.i = fallback}).i;
}

double tn_known_float(tn_lowering *op, size_t input, double fallback) {
    return known_scalar(op, input, TN_FLOAT64, (tn_scalar){.f = fallback}).f;
}

tn_ints tn_moved_ints(tn_lowering *op, const char *name, int moved, size_t input) {
    return op->opset < moved ? tn_attribute_ints(op, name) : tn_known_ints(op, input);
}

size_t tn_input_elements(tn_lowering *op, size_t input, tn_dtype dtype, tn_dim *elements,
                         size_t capacity) {
    tn_value *value = input_or_null(op, input);
    if (!value || tn_graph_failed(op->graph)) return 0;
    if (!tn_type_is_static(&value->type)) tn_defer(op, input);
    if (tn_stopped(op) || !expect_at_most(op, input, tn_type_typical_count(&value->type), capacity))
        return 0;
    const size_t count = tn_elements(op->graph, value, elements, capacity);
    if (tn_stopped(op)) return 0;
    for (size_t i = 0; i < count; i++) elements[i] = tn_dim_cast(elements[i], dtype);
    return count;
}

size_t tn_input_dims(tn_lowering *op, size_t input, tn_dim *dims, size_t capacity) {
    return expect_integers(op, input) ? tn_input_elements(op, input, TN_INT64, dims, capacity) : 0;
}

size_t tn_moved_dims(tn_lowering *op, const char *name, int moved, size_t input, tn_dim *dims,
                     size_t capacity) {
    if (op->opset >= moved) return tn_input_dims(op, input, dims, capacity);
    const tn_ints list = tn_attribute_ints(op, name);
    if (list.count > capacity) {
        tn_invalid(op, "the attribute '%s' may have at most %zu numbers", name, capacity);
        return 0;
    }
    for (size_t i = 0; i < list.count; i++) dims[i] = tn_dim_in(op->graph, list.items[i]);
    return list.count;
}

bool tn_input_shape(tn_lowering *op, size_t input, tn_type *shape) {
    const tn_type *list = &op->inputs[input]->type;
    if (tn_type_is_static(list)) tn_expect_result_rank(op, tn_type_typical_count(list));
    shape->rank = (int)tn_input_dims(op, input, shape->dims, TN_MAX_RANK);
    return !tn_stopped(op);
}

tn_dim tn_input_dim(tn_lowering *op, size_t input, int64_t fallback) {
    tn_dim dim = NULL;
    if (tn_input_dims(op, input, &dim, 1) == 1) return dim;
    if (input_or_null(op, input) && !tn_stopped(op))
        tn_invalid(op, "input %zu must have one element", input);
    return tn_dim_in(op->graph, fallback);
}

int tn_axis(tn_lowering *op, int64_t axis, int rank) {
    if (axis >= -rank && axis < rank) return (int)(axis < 0 ? axis + rank : axis);
    tn_invalid(op, "axis %" PRId64 " is out of range for rank %d", axis, rank);
    return 0;
}

int tn_attribute_axis(tn_lowering *op, const char *name, int64_t fallback, int rank) {
    return tn_axis(op, tn_attribute_int(op, name, fallback), rank);
}

uint32_t tn_axis_set(tn_lowering *op, tn_ints axes, int rank) {
    uint32_t set = 0;
    for (size_t i = 0; i < axes.count; i++) {
        const uint32_t bit = 1U << tn_axis(op, axes.items[i], rank);
        if (set & bit) tn_invalid(op, "axis %" PRId64 " is listed twice", axes.items[i]);
        set |= bit;
    }
    return tn_graph_failed(op->graph) ? 0 : set;
}

size_t tn_axis_list(tn_lowering *op, tn_ints axes, int rank, int list[TN_MAX_RANK]) {
    tn_axis_set(op, axes, rank);
    const size_t count = tn_stopped(op) ? 0 : axes.present ? axes.count : (size_t)rank;
    for (size_t i = 0; i < count; i++)
        list[i] = axes.present ? tn_axis(op, axes.items[i], rank) : (int)i;
    return count;
}
