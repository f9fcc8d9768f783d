// Operators that rearrange or repeat a tensor's axes.
#include <inttypes.h>

#include "lower/operator.h"

// Bit n % 64 stands for symbol n. A dimension too deep to search may hold any.
static uint64_t symbols_in(tn_dim dim, int depth) {
    if (tn_dim_is_symbol(dim)) return UINT64_C(1) << (dim->value.i % 64);
    if (depth == 0) return dim->symbols_used ? UINT64_MAX : 0;
    uint64_t symbols = 0;
    for (int k = 0; k < tn_opcode_arity(dim->op); k++)
        symbols |= symbols_in(dim->operands[k], depth - 1);
    return symbols;
}

static bool shares_a_symbol(tn_dim length, const tn_type *x) {
    enum { DEPTH = 6 };
    uint64_t symbols = 0;
    for (int axis = 0; axis < x->rank; axis++) symbols |= symbols_in(x->dims[axis], DEPTH);
    return symbols & symbols_in(length, DEPTH);
}

// A 0 copies the input's length. But a length that is worked out from the input's own means itself
// even when it is 0, as it did in the framework that wrote it. Dynamic models are full of those,
// and their shapes would no longer fold if each became a choice between two lengths.
static tn_dim resolve_zero(tn_lowering *op, tn_dim wanted, int axis) {
    const tn_type *x = &op->inputs[0]->type;
    if (tn_dim_is(wanted, 0) && axis >= x->rank)
        tn_invalid(op, "dimension %d is to be copied from an input of rank %d", axis, x->rank);
    if (axis >= x->rank || wanted->low > 0) return wanted;
    if (wanted->low == 0 && shares_a_symbol(wanted, x)) return wanted;
    return tn_dim_select(tn_dim_equal(wanted, tn_dim_in(op->graph, 0)), x->dims[axis], wanted);
}

static void lower_reshape(tn_lowering *op) {
    tn_graph *graph = op->graph;
    tn_type shape;
    if (!tn_input_shape(op, 1, &shape)) return;
    const bool allows_zero = tn_attribute_int(op, "allowzero", 0);
    const tn_dim zero = tn_dim_in(graph, 0), one = tn_dim_in(graph, 1);
    tn_dim is_open[TN_MAX_RANK], open_count = zero, others = one;
    for (int axis = 0; axis < shape.rank; axis++) {
        tn_dim *length = &shape.dims[axis];
        is_open[axis] = tn_dim_equal(*length, tn_dim_in(graph, -1));
        open_count = tn_dim_add(open_count, tn_dim_cast(is_open[axis], TN_INT64));
        if (!allows_zero) *length = resolve_zero(op, *length, axis);
        others = tn_dim_mul(others, tn_dim_select(is_open[axis], one, *length));
    }
    tn_require(graph, tn_dim_less_equal(open_count, one), "more than one dimension is -1", NULL,
               NULL);
    const tn_dim rest = tn_dim_div(tn_type_count(graph, &op->inputs[0]->type), others);
    for (int axis = 0; axis < shape.rank; axis++)
        shape.dims[axis] = tn_dim_select(is_open[axis], rest, shape.dims[axis]);
    op->outputs[0] = tn_reshape(graph, op->inputs[0], shape.rank, shape.dims);
}

static void lower_flatten(tn_lowering *op) {
    const tn_type *x = &op->inputs[0]->type;
    const int64_t given = tn_attribute_int(op, "axis", 1);
    const int axis = given == x->rank ? x->rank : tn_axis(op, given, x->rank);
    const tn_dim dims[] = {tn_type_span(op->graph, x, 0, axis),
                           tn_type_span(op->graph, x, axis, x->rank)};
    op->outputs[0] = tn_reshape(op->graph, op->inputs[0], 2, dims);
}

// The result's rank depends on these, so the node is deferred if any is uncertain.
static uint32_t axes_of_length_one(tn_lowering *op, const tn_type *x) {
    tn_dim is_one[TN_MAX_RANK];
    for (int axis = 0; axis < x->rank; axis++)
        is_one[axis] = tn_dim_equal(x->dims[axis], tn_dim_in(op->graph, 1));
    const tn_type type = tn_type_static(op->graph, TN_BOOL, 1, (int64_t[]){x->rank});
    const tn_tensor *known = tn_known_value(op, tn_from_elements(op->graph, &type, is_one));
    uint32_t axes = 0;
    for (int axis = 0; known && axis < x->rank; axis++)
        if (tn_tensor_item(known, axis).i) axes |= 1U << axis;
    return axes;
}

static void lower_squeeze(tn_lowering *op) {
    const tn_type *x = &op->inputs[0]->type;
    const tn_ints listed = tn_moved_ints(op, "axes", 13, 1);
    const uint32_t axes =
        listed.count ? tn_axis_set(op, listed, x->rank) : axes_of_length_one(op, x);
    if (!tn_stopped(op)) op->outputs[0] = tn_squeeze(op->graph, op->inputs[0], axes);
}

static void lower_unsqueeze(tn_lowering *op) {
    const tn_ints axes = tn_moved_ints(op, "axes", 13, 1);
    const int64_t rank = op->inputs[0]->type.rank + (int64_t)axes.count;
    if (!axes.present && !tn_stopped(op)) tn_invalid(op, "it lists no axes");
    if (!tn_expect_result_rank(op, rank)) return;
    op->outputs[0] = tn_unsqueeze(op->graph, op->inputs[0], tn_axis_set(op, axes, (int)rank));
}

static void lower_transpose(tn_lowering *op) {
    const int rank = op->inputs[0]->type.rank;
    const tn_ints listed = tn_attribute_ints(op, "perm");
    if (listed.count && tn_axis_set(op, listed, rank) != tn_axis_range(0, rank))
        tn_invalid(op, "'perm' must list each of the input's %d axes", rank);
    if (tn_stopped(op)) return;
    int order[TN_MAX_RANK];
    for (int i = 0; i < rank; i++)
        order[i] = listed.count ? tn_axis(op, listed.items[i], rank) : rank - 1 - i;
    op->outputs[0] = tn_transpose(op->graph, op->inputs[0], order);
}

static void lower_expand(tn_lowering *op) {
    tn_type shape;
    if (!tn_input_shape(op, 1, &shape)) return;
    tn_value *x = tn_raise_rank(op->graph, op->inputs[0], shape.rank);
    tn_type result = x->type;
    for (int i = 1; i <= shape.rank && !tn_stopped(op); i++) {
        tn_dim *length = &result.dims[result.rank - i];
        *length = tn_broadcast_dim(op->graph, *length, shape.dims[shape.rank - i]);
    }
    op->outputs[0] = tn_expand(op->graph, x, result.rank, result.dims);
}

static tn_value *repeat_along(tn_graph *graph, tn_value *x, int axis, tn_dim times) {
    tn_type result = x->type;
    result.dims[axis] = tn_dim_mul(times, x->type.dims[axis]);
    if (tn_dim_is(x->type.dims[axis], 1) || tn_dim_is(times, 1))
        return tn_expand(graph, x, result.rank, result.dims);
    tn_dim dims[] = {tn_type_span(graph, &x->type, 0, axis), tn_dim_in(graph, 1),
                     tn_type_span(graph, &x->type, axis, x->type.rank)};
    x = tn_reshape(graph, x, 3, dims);
    dims[1] = times;
    return tn_reshape(graph, tn_expand(graph, x, 3, dims), result.rank, result.dims);
}

static void lower_tile(tn_lowering *op) {
    tn_value *y = op->inputs[0];
    tn_type repeats;
    if (!tn_input_shape(op, 1, &repeats)) return;
    if (repeats.rank != y->type.rank)
        tn_invalid(op, "it has %d repeats for an input of rank %d", repeats.rank, y->type.rank);
    for (int axis = repeats.rank - 1; axis >= 0 && !tn_stopped(op); axis--)
        y = repeat_along(op->graph, y, axis, repeats.dims[axis]);
    op->outputs[0] = y;
}

// The two operators below are each other's inverse. Both see the deep tensor's channels as
// (row in block, column in block, C), unless the mode puts C first.
static tn_dim read_block_size(tn_lowering *op, bool *channels_first) {
    static const char *const modes[] = {"DCR", "CRD", NULL};
    *channels_first = tn_attribute_choice(op, "mode", modes) == 1;
    const int64_t size = tn_attribute_int(op, "blocksize", 0);
    if (size < 1 || size > INT16_MAX) tn_invalid(op, "the block size cannot be %" PRId64, size);
    return tn_expect_rank(op, 0, 4, 4) ? tn_dim_in(op->graph, size) : NULL;
}

static void lower_depth_to_space(tn_lowering *op) {
    bool channels_first = false;
    const tn_dim block = read_block_size(op, &channels_first);
    if (!block) return;
    const tn_dim *x = op->inputs[0]->type.dims,
                 channels = tn_dim_div(x[1], tn_dim_mul(block, block));
    const tn_dim blocked[2][6] = {{x[0], block, block, channels, x[2], x[3]},
                                  {x[0], channels, block, block, x[2], x[3]}};
    static const int orders[2][6] = {{0, 3, 4, 1, 5, 2}, {0, 1, 4, 2, 5, 3}};
    const tn_dim result[] = {x[0], channels, tn_dim_mul(x[2], block), tn_dim_mul(x[3], block)};
    tn_value *y = tn_reshape(op->graph, op->inputs[0], 6, blocked[channels_first]);
    op->outputs[0] =
        tn_reshape(op->graph, tn_transpose(op->graph, y, orders[channels_first]), 4, result);
}

static void lower_space_to_depth(tn_lowering *op) {
    bool channels_first = false;
    const tn_dim block = read_block_size(op, &channels_first);
    if (!block) return;
    const tn_dim *x = op->inputs[0]->type.dims;
    const tn_dim rows = tn_dim_div(x[2], block), columns = tn_dim_div(x[3], block);
    static const int orders[2][6] = {{0, 3, 5, 1, 2, 4}, {0, 1, 3, 5, 2, 4}};
    const tn_dim result[] = {x[0], tn_dim_mul(x[1], tn_dim_mul(block, block)), rows, columns};
    tn_value *y = tn_reshape(op->graph, op->inputs[0], 6,
                             (tn_dim[]){x[0], x[1], rows, block, columns, block});
    op->outputs[0] =
        tn_reshape(op->graph, tn_transpose(op->graph, y, orders[channels_first]), 4, result);
}

static const tn_operator operators[] = {
    {"DepthToSpace", lower_depth_to_space, .since = 1, .inputs = {1, 1}},
    {"Expand", lower_expand, .since = 8, .inputs = {2, 2}},
    {"Flatten", lower_flatten, .since = 1, .inputs = {1, 1}},
    {"Reshape", lower_reshape, .since = 5, .inputs = {2, 2}},
    {"SpaceToDepth", lower_space_to_depth, .since = 1, .inputs = {1, 1}},
    {"Squeeze", lower_squeeze, .since = 1, .inputs = {1, 2}},
    {"Tile", lower_tile, .since = 6, .inputs = {2, 2}},
    {"Transpose", lower_transpose, .since = 1, .inputs = {1, 1}},
    {"Unsqueeze", lower_unsqueeze, .since = 1, .inputs = {1, 2}},
};
TN_DEFINE_FAMILY(reshape, "", operators);
