#include "support/cpu_check.h"

int64_t tn_sketch_draw(tn_sketch *sketch, int64_t low, int64_t high) {
    return tn_test_integer(&sketch->random, low, high);
}

tn_value *tn_sketch_strided_input(tn_sketch *sketch, const int64_t *lengths) {
    int rank = 0;
    int order[TN_MAX_RANK] = {0};
    for (; lengths[rank]; rank++) {
        const int64_t other = DRAW(0, 1) ? rank : DRAW(0, rank);
        order[rank] = order[other];
        order[other] = rank;
    }
    const int sliced = (int)DRAW(0, rank - 1);
    const int64_t step = PICK(1, 1, 1, 2, -1);
    int64_t stored[TN_MAX_RANK + 1] = {0};
    for (int axis = 0; axis < rank; axis++)
        stored[order[axis]] = lengths[axis] * (axis == sliced && step == 2 ? 2 : 1);

    tn_graph *graph = sketch->graph;
    tn_value *x = tn_transpose(graph, tn_sketch_input(sketch, stored), order);
    const int64_t start = step < 0 ? lengths[sliced] - 1 : step - 1;
    return tn_slice(graph, x, sliced, tn_dim_in(graph, start), tn_dim_in(graph, lengths[sliced]),
                    step);
}

static tn_value *leak(tn_graph *graph, tn_value *y, tn_value *slope) {
    tn_value *scaled = tn_binary(graph, TN_OP_MUL, y, slope);
    return tn_select(graph, tn_binary_with(graph, TN_OP_LESS, y, 0), scaled, y);
}

static tn_value *activate(tn_sketch *sketch, tn_value *y, const int64_t *per_channel) {
    tn_graph *graph = sketch->graph;
    switch (DRAW(0, 10)) {
    case 0: return tn_binary_with(graph, TN_OP_MAX, y, 0);
    case 1: return tn_binary_with(graph, TN_OP_MIN, tn_binary_with(graph, TN_OP_MAX, y, -1), 0.5);
    case 2: return tn_binary_with(graph, TN_OP_MAX, tn_binary_with(graph, TN_OP_MIN, y, 1), -0.5);
    case 3: return tn_unary(graph, TN_OP_HARD_SWISH, y);
    case 4: return tn_unary(graph, TN_OP_SILU, y);
    case 5: return tn_unary(graph, TN_OP_GELU, y);
    case 6: return tn_binary(graph, TN_OP_SUB, y, tn_unary(graph, TN_OP_TANH, y));
    case 7: return leak(graph, y, tn_number(graph, TN_FLOAT32, 0.1));
    case 8: return leak(graph, y, tn_sketch_weights(sketch, per_channel));
    case 9: return tn_unary(graph, TN_OP_SIGMOID, y);
    default: return y;
    }
}

tn_value *tn_sketch_residual(tn_sketch *sketch, const tn_value *y, int channel_axis) {
    const int last = y->type.rank - 1;
    int64_t lengths[TN_MAX_RANK + 1] = {0};
    int order[TN_MAX_RANK] = {0};
    for (int axis = 0; axis <= last; axis++) {
        order[axis] = axis == channel_axis ? last : axis - (axis > channel_axis);
        lengths[order[axis]] = y->type.dims[axis]->typical;
    }
    return tn_transpose(sketch->graph, tn_sketch_input(sketch, lengths), order);
}

tn_value *tn_sketch_epilogue(tn_sketch *sketch, tn_value *y, int channel_axis) {
    enum { BEFORE, AFTER, NONE };
    tn_graph *graph = sketch->graph;
    int64_t lengths[TN_MAX_RANK + 1] = {0};
    for (int axis = 0; axis < y->type.rank; axis++)
        lengths[axis] = axis == channel_axis ? y->type.dims[axis]->typical : 1;
    const int64_t residual = PICK(BEFORE, AFTER, NONE, NONE, NONE);

    if (DRAW(0, 4) > 0) y = tn_binary(graph, TN_OP_ADD, y, tn_sketch_weights(sketch, lengths));
    else if (DRAW(0, 1)) y = tn_binary_with(graph, TN_OP_ADD, y, 0.25);
    if (residual == BEFORE)
        y = tn_binary(graph, TN_OP_ADD, tn_sketch_residual(sketch, y, channel_axis), y);
    y = activate(sketch, y, lengths);
    if (residual == AFTER)
        y = tn_binary(graph, TN_OP_ADD, y, tn_sketch_residual(sketch, y, channel_axis));
    return y;
}
