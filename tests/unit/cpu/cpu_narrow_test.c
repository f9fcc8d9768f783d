// Products of 8-bit integers and of BF16, and requantising, against their references. Integers
// must agree exactly.
#include "base/checked.h"
#include "rewrite/quantisation.h"
#include "support/product_sketch.h"

static tn_dtype some_byte_type(tn_sketch *sketch) {
    return (tn_dtype)PICK(TN_UINT8, TN_INT8);
}

// Spreads values of about -2 to 2 over the whole range of a byte, if `scale` is 64.
static tn_value *as_bytes(tn_sketch *sketch, tn_value *x, tn_dtype dtype, double scale) {
    x = tn_binary_with(sketch->graph, TN_OP_MUL, x, scale);
    if (dtype == TN_UINT8) x = tn_binary_with(sketch->graph, TN_OP_ADD, x, 128);
    return tn_cast(sketch->graph, x, dtype);
}

// The scales put many values half way between two steps, or near it, and some out of range.
static tn_grid some_grid(tn_sketch *sketch) {
    const double scales[] = {1.0 / 32, 3.0 / 32, 0.0125F, 0.02F, 0.007F, 1e-25F, 1e25F};
    const tn_dtype dtype = some_byte_type(sketch);
    const double scale = scales[DRAW(0, 7) ? DRAW(0, 4) : DRAW(5, 6)];
    return (tn_grid){dtype, scale, (double)(PICK(0, 1, 77, 128, 255) - (dtype == TN_INT8) * 128)};
}

// As DynamicQuantizeLinear does: the scale and the zero point arrive at run time.
static tn_value *quantise_dynamically(tn_sketch *sketch, tn_value *x, tn_value *zero_point) {
    tn_graph *graph = sketch->graph;
    tn_value *scale = tn_unary(graph, TN_OP_ABS, tn_sketch_input(sketch, TN_LENGTHS(1)));
    scale = tn_binary_with(graph, TN_OP_MUL, tn_binary_with(graph, TN_OP_ADD, scale, 0.5), 0.01F);
    tn_sketch_output(sketch, scale);
    x = tn_unary(graph, TN_OP_ROUND, tn_binary(graph, TN_OP_DIV, x, scale));
    x = tn_binary(graph, TN_OP_ADD, x, tn_cast(graph, zero_point, TN_FLOAT32));
    return tn_cast(graph, x, zero_point->type.dtype);
}

// Floats for a conv or a matmul, and what to do with them.
typedef struct factors {
    tn_value *x, *w;
    bool is_conv;
    tn_test_filter filter;
} factors;

static tn_value *some_image(tn_sketch *sketch, tn_test_filter *f, bool may_be_depthwise) {
    const int64_t kind = DRAW(0, 7);
    f->dilation = TN_MIN(f->dilation, 2);
    if (kind == 0) { // a stem
        f->groups = 1;
        const int64_t channels = DRAW(1, 4), height = DRAW(1, 9);
        return tn_sketch_strided_input(sketch, TN_LENGTHS(1, channels, height, DRAW(1, 40)));
    }
    if (kind == 1 && may_be_depthwise) {
        f->groups = f->channels;
        return tn_sketch_image(sketch, f->channels, 2, 1, 12);
    }
    const int spatial = (int)PICK(1, 2, 2, 2, 2, 3);
    const int64_t channels = f->groups * (DRAW(0, 1) ? DRAW(1, 21) : PICK(8, 16, 32));
    return tn_sketch_image(sketch, channels, spatial, 1,
                           spatial == 1   ? 120
                           : spatial == 2 ? 10
                                          : 3);
}

static factors some_factors(tn_sketch *sketch, bool may_be_depthwise) {
    factors f = {.is_conv = DRAW(0, 2)};
    f.filter = tn_sketch_any_filter(sketch);
    if (f.is_conv) {
        f.x = some_image(sketch, &f.filter, may_be_depthwise);
        f.w = tn_sketch_weights_for(sketch, f.x, &f.filter);
        return f;
    }
    const int64_t depth = PICK(1, 7, 32, 32, 70, 1101);
    const int64_t rows = depth < 100 && DRAW(0, 1) ? DRAW(50, 220) : DRAW(1, 20);
    f.x = tn_sketch_strided_input(sketch, TN_LENGTHS(rows, depth));
    f.w = tn_sketch_weights(sketch, TN_LENGTHS(depth, f.filter.channels));
    return f;
}

static tn_value *multiply(tn_sketch *sketch, const factors *f, tn_value *const *zero_points) {
    return f->is_conv ? tn_sketch_convolve_with(sketch, f->x, f->w, zero_points, &f->filter)
                      : tn_matmul(sketch->graph, f->x, f->w, zero_points);
}

static tn_value *integer_product(tn_sketch *sketch) {
    const tn_dtype x_type = some_byte_type(sketch), w_type = some_byte_type(sketch);
    factors f = some_factors(sketch, true);
    const int64_t channels = f.filter.channels;
    int64_t lengths[TN_MAX_RANK + 1] = {0};
    for (int axis = 0; axis < f.w->type.rank; axis++)
        lengths[axis] = axis == !f.is_conv ? channels : 1;
    const int64_t zero_rows = f.is_conv || DRAW(0, 3) ? 1 : f.x->type.dims[0]->typical;
    tn_value *zero_points[2];
    zero_points[0] =
        as_bytes(sketch, tn_sketch_input(sketch, TN_LENGTHS(zero_rows, 1)), x_type, 64);
    zero_points[1] =
        as_bytes(sketch, tn_sketch_weights(sketch, lengths), w_type, DRAW(0, 1) ? 0 : 256);
    f.x = DRAW(0, 2) ? as_bytes(sketch, f.x, x_type, 64)
                     : quantise_dynamically(sketch, f.x, zero_points[0]);
    f.w = as_bytes(sketch, f.w, w_type, 512);
    return multiply(sketch, &f, DRAW(0, 3) ? zero_points : NULL);
}

// Bytes like y, whose channels are adjacent, or floats that stand for some.
static tn_value *some_residual(tn_sketch *sketch, const tn_value *y) {
    tn_value *residual = tn_sketch_residual(sketch, y, 1);
    if (DRAW(0, 2) == 0) return residual;
    const tn_grid grid = some_grid(sketch);
    residual = as_bytes(sketch, residual, grid.dtype, 64);
    tn_value *stored = tn_concat(sketch->graph, (tn_value *[]){residual, residual}, 2, 1);
    tn_sketch_output(sketch, tn_swap_axes(sketch->graph, stored, 1, y->type.rank - 1));
    return tn_dequantise(sketch->graph, residual, &grid);
}

// From bytes to bytes, by steps that only a table has.
static tn_value *some_function_of(tn_sketch *sketch, tn_value *q, const tn_grid *from) {
    const tn_grid to = some_grid(sketch);
    tn_value *x = tn_dequantise(sketch->graph, q, from);
    x = tn_binary(sketch->graph, TN_OP_MUL, x, tn_unary(sketch->graph, TN_OP_ABS, x));
    return tn_quantise(sketch->graph, x, &to);
}

// Only steps that kernels round just as the reference does.
static tn_value *requantise(tn_sketch *sketch, tn_value *y) {
    enum { BEFORE, AFTER, NONE };
    tn_graph *graph = sketch->graph;
    const int64_t residual = DRAW(BEFORE, NONE), activation = DRAW(0, 3);
    const tn_grid between = some_grid(sketch), last = some_grid(sketch);
    tn_grid back = between;
    back.scale *= (double)DRAW(1, 2);
    if (DRAW(0, 3) == 0) y = tn_dequantise(graph, tn_quantise(graph, y, &between), &back);
    if (residual == BEFORE) y = tn_binary(graph, TN_OP_ADD, some_residual(sketch, y), y);
    if (activation < 2) y = tn_binary_with(graph, TN_OP_MAX, y, 0);
    if (activation == 1) y = tn_binary_with(graph, TN_OP_MIN, y, 1.5);
    if (activation == 2)
        y = tn_select(graph, tn_binary_with(graph, TN_OP_LESS, y, 0),
                      tn_binary_with(graph, TN_OP_MUL, y, 0.1F), y);
    if (residual == AFTER) y = tn_binary(graph, TN_OP_ADD, y, some_residual(sketch, y));
    if (DRAW(0, 3)) y = tn_quantise(graph, y, &last);
    if (y->type.dtype != TN_FLOAT32 && DRAW(0, 2) == 0) y = some_function_of(sketch, y, &last);
    return tn_swap_axes(graph, y, 1, y->type.rank - 1);
}

static tn_value *per_channel(tn_sketch *sketch, const tn_value *y) {
    int64_t lengths[TN_MAX_RANK + 1] = {0};
    for (int axis = 0; axis < y->type.rank; axis++)
        lengths[axis] = axis == 1 ? y->type.dims[axis]->typical : 1;
    return tn_sketch_weights(sketch, lengths);
}

static tn_value *rescaled_product(tn_sketch *sketch) {
    tn_graph *graph = sketch->graph;
    tn_value *y = integer_product(sketch);
    if (DRAW(0, 3) == 0) {
        tn_value *offsets = tn_binary_with(graph, TN_OP_MUL, per_channel(sketch, y), 1e4);
        y = tn_binary(graph, TN_OP_ADD, y, tn_cast(graph, offsets, TN_INT32));
    }
    tn_value *scales = DRAW(0, 3) ? per_channel(sketch, y) : tn_number(graph, TN_FLOAT32, 0.25);
    scales = tn_binary_with(graph, TN_OP_MUL, scales, 1e-4F);
    return tn_binary(graph, TN_OP_MUL, tn_cast(graph, y, TN_FLOAT32), scales);
}

static tn_value *requantised_product(tn_sketch *sketch) {
    tn_value *y = rescaled_product(sketch);
    if (DRAW(0, 3)) y = tn_binary(sketch->graph, TN_OP_ADD, y, per_channel(sketch, y));
    return requantise(sketch, y);
}

static tn_value *activated_product(tn_sketch *sketch) {
    return tn_sketch_epilogue(sketch, rescaled_product(sketch), 1);
}

static tn_value *requantising_map(tn_sketch *sketch) {
    const int64_t channels = tn_sketch_some_channels(sketch);
    return requantise(sketch, some_residual(sketch, tn_sketch_image(sketch, channels, 2, 1, 7)));
}

// Now and then one element in a few hundred is a NaN.
static tn_value *range(tn_sketch *sketch) {
    tn_graph *graph = sketch->graph;
    const int64_t rows = DRAW(1, 30), columns = DRAW(0, 3) ? DRAW(1, 40) : DRAW(900, 2000);
    tn_value *x = tn_sketch_strided_input(sketch, TN_LENGTHS(DRAW(1, 2), rows, columns));
    if (DRAW(0, 2) == 0) x = tn_binary(graph, TN_OP_DIV, x, x);
    else if (DRAW(0, 1))
        x = tn_binary(graph, TN_OP_MUL, x, tn_sketch_weights(sketch, TN_LENGTHS(rows, columns)));
    tn_reduce_attrs attrs = {.combine = TN_COMBINE_MIN, .axes = 7};
    tn_sketch_output(sketch, tn_reduce(graph, x, &attrs));
    attrs.combine = TN_COMBINE_MAX;
    return tn_reduce(graph, x, &attrs);
}

// The inputs have few enough bits already.
static tn_value *bfloat_product(tn_sketch *sketch) {
    factors f = some_factors(sketch, false);
    f.w = tn_unary(sketch->graph, TN_OP_TO_BFLOAT16, f.w);
    return tn_sketch_epilogue(sketch, multiply(sketch, &f, NULL), 1);
}

CHECK(integer_product, 60, 0,
      "depthwise,narrow_conv int8 by 4,narrow_matmul int8 by 4,narrow_matmul int8 by 2,"
      "narrow_conv int8 by 4 with quantise,narrow_matmul int8 by 4 with quantise")
CHECK(requantised_product, 50, 0, "narrow_conv int8 by 4,narrow_matmul int8 by 4")
CHECK(activated_product, 20, 1e-5, "narrow_conv int8 by 4")
CHECK(requantising_map, 60, 0, "map")
CHECK(range, 40, 0, "range")
CHECK(bfloat_product, 30, 5e-5, "narrow_conv bf16,narrow_matmul bf16")

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_integer_product),
        cmocka_unit_test(test_requantised_product),
        cmocka_unit_test(test_activated_product),
        cmocka_unit_test(test_requantising_map),
        cmocka_unit_test(test_range),
        cmocka_unit_test(test_bfloat_product),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
