// Gathers, scatters and the operators that compare coordinates.
#include "lower/arithmetic.h"
#include "lower/operator.h"

// Each axis of the data is walked by the same axis of the result, but for one that is indexed.
static tn_index_attrs indexed_along(int axis) {
    tn_index_attrs attrs = {0};
    for (int i = 0; i < TN_MAX_RANK; i++) attrs.axes[i] = i == axis ? TN_NO_AXIS : i;
    return attrs;
}

static tn_combine scatter_combine(tn_lowering *op) {
    static const char *const names[] = {
        [TN_COMBINE_REPLACE] = "none", [TN_COMBINE_SUM] = "add", [TN_COMBINE_PRODUCT] = "mul",
        [TN_COMBINE_MIN] = "min",      [TN_COMBINE_MAX] = "max", NULL,
    };
    return (tn_combine)tn_attribute_choice(op, "reduction", names);
}

static void require_update_shape(tn_lowering *op, size_t input, const tn_type *wanted) {
    if (!tn_expect_rank(op, input, wanted->rank, wanted->rank)) return;
    for (int axis = 0; axis < wanted->rank; axis++)
        tn_require_equal(op->graph, op->inputs[input]->type.dims[axis], wanted->dims[axis],
                         "the updates do not have the shape that the other inputs give");
}

static void lower_gather(tn_lowering *op) {
    const int axis = tn_attribute_axis(op, "axis", 0, op->inputs[0]->type.rank);
    op->outputs[0] = tn_take(op->graph, op->inputs[0], axis, op->inputs[1]);
}

static void lower_gather_elements(tn_lowering *op) {
    const int rank = op->inputs[0]->type.rank;
    const tn_index_attrs attrs = indexed_along(tn_attribute_axis(op, "axis", 0, rank));
    if (!tn_expect_rank(op, 1, rank, rank)) return;
    op->outputs[0] = tn_gather(op->graph, op->inputs[0], attrs.axes, &op->inputs[1], rank,
                               op->inputs[1]->type.dims);
}

static void lower_scatter_elements(tn_lowering *op) {
    const int rank = op->inputs[0]->type.rank;
    tn_index_attrs attrs = indexed_along(tn_attribute_axis(op, "axis", 0, rank));
    attrs.combine = scatter_combine(op);
    if (!tn_expect_rank(op, 1, rank, rank)) return;
    require_update_shape(op, 2, &op->inputs[1]->type);
    op->outputs[0] = tn_scatter(op->graph, op->inputs[0], &attrs, &op->inputs[1], op->inputs[2]);
}

// GatherND and ScatterND, whose indices hold a tuple of coordinates along their last axis.
typedef struct tuples {
    tn_index_attrs attrs;
    tn_value *coordinates[TN_MAX_RANK];
    tn_type visited;
} tuples;

static bool split_tuples(tn_lowering *op, int64_t batch_axes, tuples *out) {
    if (!tn_expect_rank(op, 1, 1, TN_MAX_RANK)) return false;
    const tn_type *data = &op->inputs[0]->type, *indices = &op->inputs[1]->type;
    const int outer = indices->rank - 1;
    const tn_tensor *known = tn_known_value(op, tn_from_dim(op->graph, indices->dims[outer]));
    if (!known) return false;
    const int64_t length = tn_tensor_item(known, 0).i;
    if (batch_axes < 0 || batch_axes > outer || batch_axes + length > data->rank) {
        tn_invalid(op, "batch_dims and the indices name more axes than there are");
        return false;
    }
    const int batch = (int)batch_axes, first_whole = batch + (int)length;
    const int rank = outer + data->rank - first_whole;
    if (!tn_expect_result_rank(op, rank)) return false;

    *out = (tuples){.visited = *indices};
    out->visited.rank = rank;
    for (int axis = 0; axis < data->rank; axis++) {
        if (axis < batch) {
            out->attrs.axes[axis] = axis;
        } else if (axis < first_whole) {
            out->attrs.axes[axis] = TN_NO_AXIS;
            tn_value *coordinate = tn_pick(op->graph, op->inputs[1], outer, axis - batch);
            out->coordinates[axis - batch] =
                tn_unsqueeze(op->graph, coordinate, tn_axis_range(outer, rank));
        } else {
            out->attrs.axes[axis] = outer + axis - first_whole;
            out->visited.dims[out->attrs.axes[axis]] = data->dims[axis];
        }
    }
    return true;
}

static void lower_gather_nd(tn_lowering *op) {
    tuples split;
    if (!split_tuples(op, tn_attribute_int(op, "batch_dims", 0), &split)) return;
    op->outputs[0] = tn_gather(op->graph, op->inputs[0], split.attrs.axes, split.coordinates,
                               split.visited.rank, split.visited.dims);
}

static void lower_scatter_nd(tn_lowering *op) {
    tuples split;
    if (!split_tuples(op, 0, &split)) return;
    split.attrs.combine = scatter_combine(op);
    require_update_shape(op, 2, &split.visited);
    op->outputs[0] =
        tn_scatter(op->graph, op->inputs[0], &split.attrs, split.coordinates, op->inputs[2]);
}

static void lower_tensor_scatter(tn_lowering *op) {
    tn_graph *graph = op->graph;
    tn_value *cache = op->inputs[0], *update = op->inputs[1];
    const int rank = cache->type.rank, axis = tn_attribute_axis(op, "axis", -2, rank);
    if (axis == 0) tn_invalid(op, "'axis' cannot be the batch axis");
    if (!tn_expect_rank(op, 1, rank, rank)) return;
    tn_type wanted = cache->type;
    wanted.dims[axis] = update->type.dims[axis];
    require_update_shape(op, 1, &wanted);

    tn_value *positions = tn_iota(graph, wanted.dims[axis], axis, rank);
    if (op->inputs[2])
        positions = tn_add(graph, positions, tn_along_axis(graph, op->inputs[2], 0, rank));
    if (tn_attribute_choice(op, "mode", (const char *[]){"linear", "circular", NULL}))
        positions =
            tn_binary(graph, TN_OP_MOD, positions, tn_from_dim(graph, cache->type.dims[axis]));
    const tn_index_attrs attrs = indexed_along(axis);
    op->outputs[0] = tn_scatter(graph, cache, &attrs, &positions, update);
}

static void lower_reverse_sequence(tn_lowering *op) {
    tn_graph *graph = op->graph;
    const tn_type *type = &op->inputs[0]->type;
    const int batch = tn_attribute_axis(op, "batch_axis", 1, type->rank);
    const int time = tn_attribute_axis(op, "time_axis", 0, type->rank);
    if (batch == time) tn_invalid(op, "batch_axis and time_axis must differ");
    if (tn_stopped(op)) return;
    tn_value *lengths = tn_along_axis(graph, op->inputs[1], batch, type->rank);
    tn_value *steps = tn_iota(graph, type->dims[time], time, type->rank);
    tn_value *mirrored = tn_sub(graph, tn_plus(graph, lengths, -1), steps);
    tn_value *source = tn_select(graph, tn_less(graph, steps, lengths), mirrored, steps);
    op->outputs[0] =
        tn_gather(graph, op->inputs[0], indexed_along(time).axes, &source, type->rank, type->dims);
}

static void lower_one_hot(tn_lowering *op) {
    tn_graph *graph = op->graph;
    const int rank = op->inputs[0]->type.rank + 1;
    if (!tn_expect_result_rank(op, rank) || !tn_expect_rank(op, 2, 1, 1)) return;
    const int axis = tn_attribute_axis(op, "axis", -1, rank);
    tn_dim depth = tn_dim_in(graph, 0);
    tn_elements(graph, tn_cast(graph, tn_only_element(graph, op->inputs[1]), TN_INT64), &depth, 1);
    tn_require(graph, tn_dim_less(tn_dim_in(graph, 0), depth), "the depth must be positive", depth,
               NULL);

    tn_value *hot = tn_unsqueeze(graph, tn_cast(graph, op->inputs[0], TN_INT64), 1U << axis);
    if (op->opset >= 11)
        hot = tn_select(graph, tn_binary_with(graph, TN_OP_LESS, hot, 0),
                        tn_add(graph, hot, tn_from_dim(graph, depth)), hot);
    tn_value *is_hot = tn_equal(graph, hot, tn_iota(graph, depth, axis, rank));
    tn_value *off = tn_pick(graph, op->inputs[2], 0, 0), *on = tn_pick(graph, op->inputs[2], 0, 1);
    op->outputs[0] = tn_select(graph, is_hot, on, off);
}

// For each element of the last two axes, how far above the main diagonal it lies.
static tn_value *diagonal_numbers(tn_graph *graph, const tn_type *type) {
    tn_value *rows = tn_iota(graph, type->dims[type->rank - 2], 0, 2);
    return tn_sub(graph, tn_iota(graph, type->dims[type->rank - 1], 1, 2), rows);
}

static void lower_trilu(tn_lowering *op) {
    if (!tn_expect_rank(op, 0, 2, TN_MAX_RANK)) return;
    tn_graph *graph = op->graph;
    tn_value *k =
        op->inputs[1] ? tn_only_element(graph, op->inputs[1]) : tn_integer(graph, TN_INT64, 0);
    tn_value *diagonals = diagonal_numbers(graph, &op->inputs[0]->type);
    tn_value *kept = tn_attribute_int(op, "upper", 1)
                         ? tn_binary(graph, TN_OP_LESS_EQUAL, k, diagonals)
                         : tn_binary(graph, TN_OP_LESS_EQUAL, diagonals, k);
    op->outputs[0] = tn_keep_where(graph, kept, op->inputs[0], 0);
}

static void lower_eye_like(tn_lowering *op) {
    if (!tn_expect_rank(op, 0, 2, 2)) return;
    tn_graph *graph = op->graph;
    const tn_type *type = &op->inputs[0]->type;
    tn_value *k = tn_integer(graph, TN_INT64, tn_attribute_int(op, "k", 0));
    op->outputs[0] = tn_cast(graph, tn_equal(graph, diagonal_numbers(graph, type), k),
                             tn_attribute_dtype(op, "dtype", type->dtype));
}

static const tn_operator operators[] = {
    {"EyeLike", lower_eye_like, .since = 9, .inputs = {1, 1}},
    {"Gather", lower_gather, .since = 1, .inputs = {2, 2}},
    {"GatherElements", lower_gather_elements, .since = 11, .inputs = {2, 2}},
    {"GatherND", lower_gather_nd, .since = 11, .inputs = {2, 2}},
    {"OneHot", lower_one_hot, .since = 9, .inputs = {3, 3}},
    {"ReverseSequence", lower_reverse_sequence, .since = 10, .inputs = {2, 2}},
    {"Scatter", lower_scatter_elements, .since = 9, .until = 10, .inputs = {3, 3}},
    {"ScatterElements", lower_scatter_elements, .since = 11, .inputs = {3, 3}},
    {"ScatterND", lower_scatter_nd, .since = 11, .inputs = {3, 3}},
    {"TensorScatter", lower_tensor_scatter, .since = 24, .inputs = {2, 3}},
    {"Trilu", lower_trilu, .since = 14, .inputs = {1, 2}},
};
TN_DEFINE_FAMILY(indexing, "", operators);
