// Operators that make a tensor from attributes or from a shape, and those that change nothing.
#include "base/checked.h"
#include "lower/arithmetic.h"
#include "lower/scope.h"

static tn_value *constant_list(tn_graph *graph, tn_dtype dtype, const void *items, size_t count,
                               bool is_list) {
    const int64_t length = (int64_t)count;
    const tn_tensor tensor = tn_tensor_dense((void *)items, dtype, is_list, &length);
    return tn_constant(graph, &tensor);
}

static void lower_constant(tn_lowering *op) {
    const tn_onnx_attribute *value = NULL;
    if ((value = tn_attribute(op, "value", TN_ATTRIBUTE_TENSOR)))
        op->outputs[0] = tn_lower_tensor(op->graph, value->tensor);
    else if ((value = tn_attribute(op, "value_float", TN_ATTRIBUTE_FLOAT)) ||
             (value = tn_attribute(op, "value_floats", TN_ATTRIBUTE_FLOATS)))
        op->outputs[0] = constant_list(op->graph, TN_FLOAT32, value->floats.items,
                                       value->floats.count, value->kind == TN_ATTRIBUTE_FLOATS);
    else if ((value = tn_attribute(op, "value_int", TN_ATTRIBUTE_INT)) ||
             (value = tn_attribute(op, "value_ints", TN_ATTRIBUTE_INTS)))
        op->outputs[0] = constant_list(op->graph, TN_INT64, value->ints.items, value->ints.count,
                                       value->kind == TN_ATTRIBUTE_INTS);
    else if (tn_has_attribute(op, "value_string") || tn_has_attribute(op, "value_strings"))
        tn_unsupported(op, "the type string is not supported");
    else tn_invalid(op, "it has no value");
}

static void lower_constant_of_shape(tn_lowering *op) {
    tn_graph *graph = op->graph;
    const tn_onnx_attribute *value = tn_attribute(op, "value", TN_ATTRIBUTE_TENSOR);
    tn_value *fill = value ? tn_reshape(graph, tn_lower_tensor(graph, value->tensor), 0, NULL)
                           : tn_number(graph, TN_FLOAT32, 0);
    tn_type shape;
    if (tn_input_shape(op, 0, &shape))
        op->outputs[0] = tn_expand(graph, fill, shape.rank, shape.dims);
}

static int clamp_axis(int64_t axis, int rank) {
    if (axis < 0) axis += rank;
    return (int)TN_MIN(TN_MAX(axis, 0), rank);
}

static void lower_shape(tn_lowering *op) {
    const tn_type *x = &op->inputs[0]->type;
    const int start = clamp_axis(tn_attribute_int(op, "start", 0), x->rank);
    const int end = clamp_axis(tn_attribute_int(op, "end", x->rank), x->rank);
    const tn_type type =
        tn_type_static(op->graph, TN_INT64, 1, (int64_t[]){TN_MAX(end - start, 0)});
    op->outputs[0] = tn_from_elements(op->graph, &type, x->dims + start);
}

static void lower_size(tn_lowering *op) {
    op->outputs[0] = tn_from_dim(op->graph, tn_type_count(op->graph, &op->inputs[0]->type));
}

// Whether a few such can be added and negated with no overflow.
static bool is_modest(tn_dim dim) {
    return dim->low > INT64_MIN / 4 && dim->high < INT64_MAX / 4;
}

// Whether INT64 provably serves to count the steps. Other lengths can then be seen to equal that.
static bool distance_fits(tn_dim start, tn_dim limit, tn_dim step) {
    if (tn_dim_is(step, 1) && (tn_dim_is(start, 0) || (start->low >= 0 && limit->low >= 0)))
        return true;
    return is_modest(step) && is_modest(tn_dim_sub(limit, start)) &&
           (is_modest(start) || !tn_dim_is_constant(start)); // a constant distance may have wrapped
}

// For any integers, as UINT64 holds every distance. A count that is too long stays too long.
static tn_dim count_wide_steps(tn_dim start, tn_dim limit, tn_dim step) {
    const tn_dim zero = tn_dim_of(step->table, 0), rises = tn_dim_less(zero, step);
    const tn_dim low = tn_dim_select(rises, start, limit),
                 high = tn_dim_select(rises, limit, start);
    const tn_dim one = tn_dim_scalar(step->table, TN_UINT64, (tn_scalar){.u = 1});
    const tn_dim most = tn_dim_scalar(step->table, TN_UINT64, (tn_scalar){.u = INT64_MAX - 1});
    const tn_dim distance = tn_dim_sub(tn_dim_cast(high, TN_UINT64), tn_dim_cast(low, TN_UINT64));
    const tn_dim stride = tn_dim_cast(tn_dim_apply(TN_OP_ABS, step, NULL, NULL), TN_UINT64);
    const tn_dim last = tn_dim_min(tn_dim_div(tn_dim_sub(distance, one), stride), most);
    return tn_dim_select(tn_dim_less(low, high), tn_dim_plus(tn_dim_cast(last, TN_INT64), 1), zero);
}

// ceil((limit - start) / step), as INT64.
static tn_dim count_steps(tn_dim start, tn_dim limit, tn_dim step) {
    const bool is_float = tn_dtype_is_float(step->dtype);
    if (!is_float && !distance_fits(start, limit, step))
        return count_wide_steps(start, limit, step);
    const tn_dim distance = tn_dim_sub(limit, start);
    if (is_float) {
        const tn_dim steps = tn_dim_apply(TN_OP_DIV, tn_dim_cast(distance, TN_FLOAT64),
                                          tn_dim_cast(step, TN_FLOAT64), NULL);
        return tn_dim_cast(tn_dim_apply(TN_OP_CEIL, steps, NULL, NULL), TN_INT64);
    }
    if (step->low > 0) return tn_dim_ceil_div(distance, step);
    return tn_dim_times(tn_dim_div(tn_dim_times(distance, -1), step), -1);
}

static void lower_range(tn_lowering *op) {
    enum { START, LIMIT, STEP };
    tn_graph *graph = op->graph;
    const tn_dtype dtype = op->inputs[START]->type.dtype;
    const tn_dtype wide = tn_dtype_is_float(dtype) ? tn_dtype_computed_as(dtype) : TN_INT64;
    tn_dim given[3];
    for (size_t i = START; i <= STEP; i++)
        if (!tn_input_elements(op, i, wide, &given[i], 1) && !tn_stopped(op))
            tn_invalid(op, "input %zu must have one element", i);
    if (tn_stopped(op)) return;

    const tn_dim zero = tn_dim_in(graph, 0);
    const tn_dim stands_still = tn_dim_equal(given[STEP], tn_dim_cast(zero, wide));
    tn_require(graph, tn_dim_apply(TN_OP_NOT, stands_still, NULL, NULL), "the step is 0", NULL,
               NULL);
    const tn_dim count = tn_dim_max(count_steps(given[START], given[LIMIT], given[STEP]), zero);
    tn_value *y = tn_cast(graph, tn_iota(graph, count, 0, 1), wide);
    y = tn_mul(graph, y, tn_from_dim(graph, given[STEP]));
    y = tn_add(graph, y, tn_from_dim(graph, given[START]));
    op->outputs[0] = tn_cast(graph, y, dtype);
}

static void lower_identity(tn_lowering *op) {
    op->outputs[0] = op->inputs[0];
}

static void lower_dropout(tn_lowering *op) {
    enum { RATIO = 1, TRAINING_MODE };
    if (tn_known_int(op, TRAINING_MODE, 0) && tn_known_float(op, RATIO, 0.5) != 0 &&
        !tn_stopped(op))
        tn_unsupported(op, "in training mode it is random, and Tenon has no random operators");
    const tn_type *x = &op->inputs[0]->type;
    op->outputs[0] = op->inputs[0];
    if (!tn_wants_output(op, 1)) return;
    tn_value *kept = tn_integer(op->graph, op->opset < 10 ? x->dtype : TN_BOOL, 1);
    op->outputs[1] = tn_expand(op->graph, kept, x->rank, x->dims);
}

static const tn_operator operators[] = {
    {"Constant", lower_constant, .since = 1, .inputs = {0, 0}},
    {"ConstantOfShape", lower_constant_of_shape, .since = 9, .inputs = {1, 1}},
    {"Dropout", lower_dropout, .since = 7, .inputs = {1, 3}, .outputs = 2},
    {"Identity", lower_identity, .since = 1, .inputs = {1, 1}},
    {"Range", lower_range, .since = 11, .inputs = {3, 3}},
    {"Shape", lower_shape, .since = 1, .inputs = {1, 1}},
    {"Size", lower_size, .since = 1, .inputs = {1, 1}},
};
TN_DEFINE_FAMILY(constant, "", operators);
