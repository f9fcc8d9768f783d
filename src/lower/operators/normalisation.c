// Softmax and the normalisations.
#include <math.h>

#include "ir/primitives/operands.h"
#include "lower/arithmetic.h"
#include "lower/layers.h"

tn_value *tn_scale_and_shift(tn_graph *graph, tn_value *x, tn_value *scale, tn_value *bias) {
    const tn_dtype computed = tn_dtype_computed_as(x->type.dtype);
    tn_value *const operands[] = {scale, bias};
    tn_value *y = x;
    for (size_t i = 0; i < TN_COUNT_OF(operands); i++) {
        tn_value *operand = operands[i];
        if (!operand) continue;
        if (tn_dtype_computed_as(operand->type.dtype) != computed)
            operand = tn_cast(graph, operand, computed);
        y = tn_binary(graph, i == 0 ? TN_OP_MUL : TN_OP_ADD, y,
                      tn_broadcasting_operand(graph, operand, &x->type));
    }
    return tn_cast(graph, y, x->type.dtype);
}

static float epsilon_of(tn_lowering *op) {
    return tn_attribute_float(op, "epsilon", 1e-5F);
}

static tn_value *standardise(tn_graph *graph, tn_value *x, uint32_t axes, float epsilon) {
    return tn_normalise(graph, x, &(tn_normalise_attrs){TN_STANDARDISE, axes, epsilon});
}

typedef struct moments {
    tn_value *mean, *variance;
} moments;

static moments moments_of(tn_graph *graph, tn_value *x, uint32_t axes) {
    x = tn_widen(graph, x);
    tn_value *mean = tn_reduce_by(graph, TN_COMBINE_MEAN, x, axes);
    tn_value *deviation = tn_sub(graph, x, mean);
    return (moments){
        mean, tn_reduce_by(graph, TN_COMBINE_MEAN, tn_mul(graph, deviation, deviation), axes)};
}

static tn_value *spread_of(tn_lowering *op, tn_value *variance) {
    return tn_unary(op->graph, TN_OP_SQRT, tn_plus(op->graph, variance, epsilon_of(op)));
}

// ---- Softmax. Before opset 13, each of these spans all axes from `axis` on ----

static int softmax_axis(tn_lowering *op) {
    return tn_attribute_axis(op, "axis", op->opset < 13 ? 1 : -1, op->inputs[0]->type.rank);
}

static void lower_softmax(tn_lowering *op) {
    const int axis = softmax_axis(op), end = op->opset < 13 ? op->inputs[0]->type.rank : axis + 1;
    const tn_normalise_attrs attrs = {.kind = (tn_norm_kind)op->variant,
                                      .axes = tn_axis_range(axis, end)};
    op->outputs[0] = tn_normalise(op->graph, op->inputs[0], &attrs);
}

static void lower_hardmax(tn_lowering *op) {
    tn_graph *graph = op->graph;
    const tn_type *type = &op->inputs[0]->type;
    const int axis = softmax_axis(op);
    if (tn_stopped(op)) return;
    const int end = op->opset < 13 ? type->rank : axis + 1;
    const tn_dim dims[] = {tn_type_span(graph, type, 0, axis), tn_type_span(graph, type, axis, end),
                           tn_type_span(graph, type, end, type->rank)};
    tn_value *x = tn_reshape(graph, op->inputs[0], 3, dims);
    if (dims[1]->low < 1) { // an empty axis has no greatest element, so it is given one that loses
        const tn_type last = {type->dtype, 3, {dims[0], tn_dim_in(graph, 1), dims[2]}};
        x = tn_concat(graph, (tn_value *[]){x, tn_filled(graph, &last, -INFINITY)}, 2, 1);
    }
    tn_value *first = tn_reduce_by(graph, TN_COMBINE_ARGMAX, x, tn_axis_bit(1));
    tn_value *y =
        tn_cast(graph, tn_equal(graph, tn_iota(graph, dims[1], 1, 3), first), type->dtype);
    op->outputs[0] = tn_reshape(graph, y, type->rank, type->dims);
}

// ---- By channel ----

// A parameter of BatchNormalization, shaped and typed to meet x. Until opset 9, `spatial` could ask
// for one value at each position of each channel.
static tn_value *batch_parameter(tn_lowering *op, size_t input) {
    const tn_type *x = &op->inputs[0]->type;
    tn_value *parameter = tn_cast(op->graph, op->inputs[input], tn_dtype_computed_as(x->dtype));
    if (!tn_attribute_int(op, "spatial", 1) && parameter->type.rank > 1) return parameter;
    return tn_along_axis(op->graph, parameter, 1, x->rank);
}

static tn_value *running_average(tn_lowering *op, size_t input, tn_value *current) {
    tn_graph *graph = op->graph;
    const float momentum = tn_attribute_float(op, "momentum", 0.9F);
    tn_value *average = tn_add(graph, tn_times(graph, batch_parameter(op, input), momentum),
                               tn_times(graph, current, 1 - momentum));
    return tn_cast(graph, tn_flatten(graph, average), op->inputs[input]->type.dtype);
}

static void lower_batch_normalisation(tn_lowering *op) {
    if (!tn_expect_float(op, 0) || !tn_expect_rank(op, 0, 1, TN_MAX_RANK)) return;
    tn_graph *graph = op->graph;
    tn_value *x = op->inputs[0];
    moments used = {batch_parameter(op, 3), batch_parameter(op, 4)};
    const bool training = tn_attribute_int(op, "training_mode", 0);
    if (training) {
        used = moments_of(graph, x, tn_axis_range(0, x->type.rank) & ~tn_axis_bit(1));
        op->outputs[1] = running_average(op, 3, used.mean);
        op->outputs[2] = running_average(op, 4, used.variance);
    }
    for (size_t output = training ? 3 : 1; output < op->output_count; output++)
        if (tn_wants_output(op, output))
            tn_unsupported(op, "output %zu belongs to training, which is not supported", output);

    tn_value *factor = tn_div(graph, batch_parameter(op, 1), spread_of(op, used.variance));
    tn_value *offset = tn_sub(graph, batch_parameter(op, 2), tn_mul(graph, used.mean, factor));
    op->outputs[0] = tn_scale_and_shift(graph, x, factor, offset);
}

static void lower_instance_normalisation(tn_lowering *op) {
    if (!tn_expect_rank(op, 0, 2, TN_MAX_RANK)) return;
    tn_graph *graph = op->graph;
    const int rank = op->inputs[0]->type.rank;
    tn_value *y = standardise(graph, op->inputs[0], tn_axis_range(2, rank), epsilon_of(op));
    op->outputs[0] = tn_scale_and_shift(graph, y, tn_along_axis(graph, op->inputs[1], 1, rank),
                                        tn_along_axis(graph, op->inputs[2], 1, rank));
}

// The scale and the bias have an element for each channel; before opset 21, for each group.
static void lower_group_normalisation(tn_lowering *op) {
    if (!tn_expect_rank(op, 0, 2, TN_MAX_RANK) || !tn_expect_attribute(op, "num_groups")) return;
    tn_graph *graph = op->graph;
    const tn_type *type = &op->inputs[0]->type;
    const tn_dim groups = tn_dim_in(graph, tn_attribute_int(op, "num_groups", 1));
    const tn_dim width = tn_dim_div(type->dims[1], groups), one = tn_dim_in(graph, 1);
    tn_require(graph, tn_dim_less_equal(one, groups), "num_groups must be positive", groups, NULL);
    tn_require(graph, tn_dim_equal(tn_dim_mul(width, groups), type->dims[1]),
               "the channels do not divide into the groups", type->dims[1], groups);

    const tn_dim dims[] = {type->dims[0], groups, width, tn_type_span(graph, type, 2, type->rank)};
    const tn_dim parameter_dims[] = {groups, op->opset < 21 ? one : width, one};
    tn_value *y = tn_reshape(graph, op->inputs[0], 4, dims);
    y = standardise(graph, y, tn_axis_range(2, 4), epsilon_of(op));
    y = tn_scale_and_shift(graph, y, tn_reshape(graph, op->inputs[1], 3, parameter_dims),
                           tn_reshape(graph, op->inputs[2], 3, parameter_dims));
    op->outputs[0] = tn_reshape(graph, y, type->rank, type->dims);
}

// The sum over neighbouring channels is a pool over an image whose rows are the channels.
static void lower_lrn(tn_lowering *op) {
    if (!tn_expect_rank(op, 0, 2, TN_MAX_RANK) || !tn_expect_attribute(op, "size")) return;
    tn_graph *graph = op->graph;
    const tn_type *type = &op->inputs[0]->type;
    const int64_t size = tn_attribute_int(op, "size", 1);
    if (size < 1) {
        tn_invalid(op, "'size' must be positive");
        return;
    }
    const tn_dim zero = tn_dim_in(graph, 0), pixels = tn_type_span(graph, type, 2, type->rank);
    const tn_pool_attrs attrs = {{.size = {size, 1}, .stride = {1, 1}, .dilation = {1, 1}},
                                 TN_POOL_SUM};
    const tn_window_extent extent = {.before = {tn_dim_in(graph, (size - 1) / 2), zero},
                                     .after = {tn_dim_in(graph, size / 2), zero},
                                     .lengths = {type->dims[1], pixels}};
    const tn_dim image[] = {type->dims[0], tn_dim_in(graph, 1), type->dims[1], pixels};

    tn_value *x = tn_widen(graph, op->inputs[0]);
    tn_value *sums =
        tn_pool(graph, tn_reshape(graph, tn_mul(graph, x, x), 4, image), &attrs, &extent);
    sums = tn_reshape(graph, sums, type->rank, type->dims);
    tn_value *base = tn_times(graph, sums, tn_attribute_float(op, "alpha", 1e-4F) / (double)size);
    base = tn_plus(graph, base, tn_attribute_float(op, "bias", 1));
    tn_value *factor =
        tn_binary_with(graph, TN_OP_POW, base, -tn_attribute_float(op, "beta", 0.75F));
    op->outputs[0] = tn_cast(graph, tn_mul(graph, x, factor), type->dtype);
}

// ---- Along given axes ----

static uint32_t trailing_axes(tn_lowering *op) {
    const int rank = op->inputs[0]->type.rank;
    return tn_axis_range(tn_attribute_axis(op, "axis", -1, rank), rank);
}

static void lower_layer_normalisation(tn_lowering *op) {
    tn_graph *graph = op->graph;
    const uint32_t axes = trailing_axes(op);
    tn_value *y = standardise(graph, op->inputs[0], axes, epsilon_of(op));
    op->outputs[0] = tn_scale_and_shift(graph, y, op->inputs[1], op->inputs[2]);
    if (!tn_wants_output(op, 1) && !tn_wants_output(op, 2)) return;

    const tn_dtype stash = tn_attribute_dtype(op, "stash_type", TN_FLOAT32);
    const moments found = moments_of(graph, op->inputs[0], axes);
    tn_value *spread = spread_of(op, found.variance);
    op->outputs[1] = tn_cast(graph, found.mean, stash);
    op->outputs[2] =
        tn_cast(graph, tn_div(graph, tn_number(graph, spread->type.dtype, 1), spread), stash);
}

static void lower_rms_normalisation(tn_lowering *op) {
    const tn_normalise_attrs attrs = {TN_RMS, trailing_axes(op), epsilon_of(op)};
    tn_value *scale = op->inputs[1];
    tn_value *y =
        tn_cast(op->graph, tn_normalise(op->graph, op->inputs[0], &attrs), scale->type.dtype);
    op->outputs[0] = tn_scale_and_shift(op->graph, y, scale, NULL);
}

static void lower_mean_variance_normalisation(tn_lowering *op) {
    static const int64_t all_but_channels[] = {0, 2, 3};
    tn_ints axes = tn_attribute_ints(op, "axes");
    if (!axes.present) axes = (tn_ints){all_but_channels, TN_COUNT_OF(all_but_channels), true};
    // The specification adds 1e-9 to the standard deviation; this adds its square to the variance.
    op->outputs[0] = standardise(op->graph, op->inputs[0],
                                 tn_axis_set(op, axes, op->inputs[0]->type.rank), 1e-18F);
}

static void lower_lp_normalisation(tn_lowering *op) {
    tn_graph *graph = op->graph;
    const int64_t p = tn_attribute_int(op, "p", 2);
    if (p != 1 && p != 2) tn_invalid(op, "'p' must be 1 or 2");
    if (!tn_expect_float(op, 0)) return;
    tn_value *x = tn_widen(graph, op->inputs[0]);
    const uint32_t axis = tn_axis_bit(tn_attribute_axis(op, "axis", -1, x->type.rank));
    tn_value *powers = p == 1 ? tn_unary(graph, TN_OP_ABS, x) : tn_mul(graph, x, x);
    tn_value *norm = tn_reduce_by(graph, TN_COMBINE_SUM, powers, axis);
    if (p == 2) norm = tn_unary(graph, TN_OP_SQRT, norm);
    tn_value *y = tn_keep_where(graph, tn_cast(graph, norm, TN_BOOL), tn_div(graph, x, norm), 0);
    op->outputs[0] = tn_cast(graph, y, op->inputs[0]->type.dtype);
}

static const tn_operator operators[] = {
    {"BatchNormalization", lower_batch_normalisation, .since = 7, .inputs = {5, 5}, .outputs = 5},
    {"GroupNormalization", lower_group_normalisation, .since = 18, .inputs = {3, 3}},
    {"Hardmax", lower_hardmax, .since = 1, .inputs = {1, 1}},
    {"InstanceNormalization", lower_instance_normalisation, .since = 1, .inputs = {3, 3}},
    // ONNX Runtime's optimiser wrote this one into older opsets too, with the same meaning.
    {"LayerNormalization", lower_layer_normalisation, .since = 1, .inputs = {2, 3}, .outputs = 3},
    {"LogSoftmax", lower_softmax, .since = 1, .inputs = {1, 1}, .variant = TN_LOG_SOFTMAX},
    {"LpNormalization", lower_lp_normalisation, .since = 1, .inputs = {1, 1}},
    {"LRN", lower_lrn, .since = 1, .inputs = {1, 1}},
    {"MeanVarianceNormalization", lower_mean_variance_normalisation, .since = 9, .inputs = {1, 1}},
    {"RMSNormalization", lower_rms_normalisation, .since = 23, .inputs = {2, 2}},
    {"Softmax", lower_softmax, .since = 1, .inputs = {1, 1}, .variant = TN_SOFTMAX},
};
TN_DEFINE_FAMILY(normalisation, "", operators);
