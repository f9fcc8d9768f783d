// Resize, and Upsample before it: what their inputs and attributes ask for.
#include <math.h>

#include "lower/operator.h"
#include "lower/resample.h"

// The axes that the scales, the sizes and the crop are listed for.
typedef struct listed_axes {
    int items[TN_MAX_RANK];
    size_t count;
} listed_axes;

static bool is_given(const tn_lowering *op, size_t input) {
    const tn_value *value = op->inputs[input];
    return value && !tn_dim_is(tn_type_count(op->graph, &value->type), 0);
}

static bool expect_count(tn_lowering *op, const char *what, size_t count, size_t wanted) {
    if (count != wanted && !tn_stopped(op))
        tn_invalid(op, "it has %zu %s, not %zu", count, what, wanted);
    return !tn_stopped(op);
}

// floor(length * scale), as a polynomial where it is one.
static tn_dim scaled_length(tn_graph *graph, tn_dim length, tn_dim scale) {
    const double number = tn_dim_is_constant(scale) ? scale->value.f : 0;
    if (number >= 1 && number <= INT32_MAX && number == floor(number))
        return tn_dim_times(length, (int64_t)number);
    if (number < 1 && number * INT32_MAX > 1 && frexp(number, &(int){0}) == 0.5)
        return tn_dim_div(length, tn_dim_in(graph, (int64_t)(1 / number)));
    const tn_dim product = tn_dim_cast(tn_real_apply(TN_OP_MUL, length, scale), TN_INT64);
    return tn_dim_max(product, tn_dim_in(graph, 0));
}

static void apply_scales(tn_lowering *op, tn_resampling *how, const listed_axes *listed,
                         const tn_dim *scales) {
    for (size_t i = 0; i < listed->count; i++) {
        tn_resampled_axis *to = &how->axes[listed->items[i]];
        tn_require(op->graph, tn_dim_less(tn_real(op->graph, 0), scales[i]),
                   "a scale is not positive", scales[i], NULL);
        to->scale = scales[i];
        to->length = scaled_length(op->graph, to->length, scales[i]);
    }
}

// Scales that are fed at run time seldom change, and knowing them keeps the shapes static.
static void read_scales(tn_lowering *op, size_t input, tn_resampling *how,
                        const listed_axes *listed) {
    if (!op->inputs[input]->elements && tn_can_defer(op) && !tn_known_input(op, input)) return;
    tn_dim scales[TN_MAX_RANK];
    const size_t count = tn_input_elements(op, input, TN_FLOAT32, scales, TN_MAX_RANK);
    if (expect_count(op, "scales", count, listed->count)) apply_scales(op, how, listed, scales);
}

static tn_dim ratio(tn_dim size, tn_dim length) {
    const tn_dim whole = tn_dim_div(size, length);
    if (size == length) return tn_dim_scalar(size->table, TN_FLOAT32, (tn_scalar){.f = 1});
    if (tn_dim_is_constant(whole) && tn_dim_mul(whole, length) == size)
        return tn_dim_cast(whole, TN_FLOAT32);
    return tn_real_apply(TN_OP_DIV, size, length);
}

static void read_sizes(tn_lowering *op, size_t input, tn_resampling *how,
                       const listed_axes *listed) {
    static const char *const policies[] = {"stretch", "not_larger", "not_smaller", NULL};
    const int policy = tn_attribute_choice(op, "keep_aspect_ratio_policy", policies);
    tn_graph *graph = op->graph;
    tn_dim sizes[TN_MAX_RANK], common = NULL;
    if (!expect_count(op, "sizes", tn_input_dims(op, input, sizes, TN_MAX_RANK), listed->count))
        return;
    for (size_t i = 0; i < listed->count; i++) {
        tn_resampled_axis *to = &how->axes[listed->items[i]];
        to->scale = ratio(sizes[i], to->length);
        common = common ? tn_real_apply(policy == 1 ? TN_OP_MIN : TN_OP_MAX, common, to->scale)
                        : to->scale;
        const tn_dim has_source = tn_dim_less(tn_dim_in(graph, 0), to->length);
        tn_require(graph,
                   tn_dim_apply(TN_OP_OR, has_source, tn_dim_equal(sizes[i], to->length), NULL),
                   "an empty axis cannot grow", NULL, NULL);
        if (policy == 0) to->length = sizes[i];
    }
    for (size_t i = 0; policy != 0 && i < listed->count; i++) {
        tn_resampled_axis *to = &how->axes[listed->items[i]];
        const tn_dim exact = tn_real_apply(TN_OP_MUL, common, to->length);
        to->scale = common;
        to->length = tn_dim_cast(tn_real_apply(TN_OP_ADD, exact, tn_real(graph, 0.5F)), TN_INT64);
    }
}

static void read_crop(tn_lowering *op, size_t input, tn_resampling *how,
                      const listed_axes *listed) {
    tn_dim ends[2 * TN_MAX_RANK];
    const size_t count = tn_input_elements(op, input, TN_FLOAT32, ends, TN_COUNT_OF(ends));
    if (!expect_count(op, "numbers in 'roi'", count, 2 * listed->count)) return;
    for (size_t i = 0; i < listed->count; i++) {
        how->axes[listed->items[i]].crop_start = ends[i];
        how->axes[listed->items[i]].crop_end = ends[listed->count + i];
    }
}

// Starts from a resize that changes nothing.
static listed_axes begin(tn_lowering *op, tn_resampling *how, tn_sampling rounding) {
    static const char *const modes[] = {"nearest", "linear", "cubic", "bilinear", NULL};
    static const tn_filter filters[] = {TN_FILTER_NEAREST, TN_FILTER_LINEAR, TN_FILTER_CUBIC,
                                        TN_FILTER_LINEAR};
    const tn_type *x = &op->inputs[0]->type;
    const tn_dim zero = tn_real(op->graph, 0), one = tn_real(op->graph, 1);
    *how = (tn_resampling){.filter = filters[tn_attribute_choice(op, "mode", modes)]};
    for (int axis = 0; axis < x->rank; axis++)
        how->axes[axis] = (tn_resampled_axis){x->dims[axis], one, zero, one, rounding};
    listed_axes listed;
    listed.count = tn_axis_list(op, tn_attribute_ints(op, "axes"), x->rank, listed.items);
    return listed;
}

static void lower_resize(tn_lowering *op) {
    enum { CROP = 1, SCALES, SIZES };
    static const char *const roundings[] = {"round_prefer_floor", "round_prefer_ceil", "floor",
                                            "ceil", NULL};
    static const tn_sampling samplings[] = {TN_SAMPLE_HALF_DOWN, TN_SAMPLE_HALF_UP, TN_SAMPLE_FLOOR,
                                            TN_SAMPLE_CEIL};
    static const char *const modes[] = {
        "half_pixel", "half_pixel_symmetric", "pytorch_half_pixel", "align_corners",
        "asymmetric", "tf_half_pixel_for_nn", "tf_crop_and_resize", NULL};
    tn_resampling how;
    const listed_axes listed =
        begin(op, &how, samplings[tn_attribute_choice(op, "nearest_mode", roundings)]);
    how.mode = (tn_mapping_mode)tn_attribute_choice(op, "coordinate_transformation_mode", modes);
    how.antialias = tn_attribute_int(op, "antialias", 0) && how.filter != TN_FILTER_NEAREST;
    how.exclude_outside = tn_attribute_int(op, "exclude_outside", 0);
    how.cubic_coefficient = tn_attribute_float(op, "cubic_coeff_a", -0.75F);
    how.value_outside_crop = tn_attribute_float(op, "extrapolation_value", 0);

    if (is_given(op, SIZES)) read_sizes(op, SIZES, &how, &listed);
    else if (is_given(op, SCALES)) read_scales(op, SCALES, &how, &listed);
    else tn_invalid(op, "it has neither scales nor sizes");
    if (how.mode == TN_MAP_CROP && is_given(op, CROP)) read_crop(op, CROP, &how, &listed);
    if (!tn_stopped(op)) op->outputs[0] = tn_resample(op->graph, op->inputs[0], &how);
}

static void read_scales_attribute(tn_lowering *op, tn_resampling *how, const listed_axes *listed) {
    const tn_onnx_attribute *given = tn_attribute(op, "scales", TN_ATTRIBUTE_FLOATS);
    if (!given) tn_invalid(op, "it has no scales");
    if (!given || !expect_count(op, "scales", given->floats.count, listed->count)) return;
    tn_dim scales[TN_MAX_RANK];
    for (size_t i = 0; i < listed->count; i++)
        scales[i] = tn_real(op->graph, given->floats.items[i]);
    apply_scales(op, how, listed, scales);
}

// The specification leaves the rounding open before opset 11. These are ONNX Runtime's rules, which
// the models of that time were checked against: down where an axis grows, and up where it shrinks.
static void lower_upsample(tn_lowering *op) {
    tn_resampling how;
    const listed_axes listed = begin(op, &how, TN_SAMPLE_FLOOR);
    how.mode = TN_MAP_ASYMMETRIC;
    how.cubic_coefficient = -0.75F;
    if (op->inputs[1]) read_scales(op, 1, &how, &listed);
    else read_scales_attribute(op, &how, &listed);
    for (int axis = 0; axis < op->inputs[0]->type.rank; axis++) {
        const tn_dim scale = how.axes[axis].scale;
        if (tn_dim_is_constant(scale) && scale->value.f < 1)
            how.axes[axis].rounding = TN_SAMPLE_CEIL;
    }
    if (!tn_stopped(op)) op->outputs[0] = tn_resample(op->graph, op->inputs[0], &how);
}

static const tn_operator operators[] = {
    {"Resize", lower_upsample, .since = 10, .until = 10, .inputs = {2, 2}},
    {"Resize", lower_resize, .since = 11, .inputs = {1, 4}},
    {"Upsample", lower_upsample, .since = 7, .inputs = {1, 2}},
};
TN_DEFINE_FAMILY(resize, "", operators);
