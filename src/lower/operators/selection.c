// Operators that choose elements by their values. All but TopK give results of a size that depends
// on the data.
#include <math.h>

#include "lower/arithmetic.h"
#include "lower/operator.h"
#include "lower/repeat.h"

static void lower_top_k(tn_lowering *op) {
    if (op->opset < 10 && !tn_expect_attribute(op, "k")) return;
    const tn_sort_attrs attrs = {
        .axis = tn_attribute_axis(op, "axis", -1, op->inputs[0]->type.rank),
        .descending = tn_attribute_int(op, "largest", 1) != 0,
    };
    const tn_dim k = op->opset < 10 ? tn_dim_in(op->graph, tn_attribute_int(op, "k", 0))
                                    : tn_input_dim(op, 1, 0);
    if (!tn_stopped(op)) tn_sort(op->graph, op->inputs[0], &attrs, k, op->outputs);
}

static void lower_non_zero(tn_lowering *op) {
    tn_graph *graph = op->graph;
    const tn_type *type = &op->inputs[0]->type;
    tn_value *positions =
        tn_nonzero(graph, tn_flatten(graph, tn_cast(graph, op->inputs[0], TN_BOOL)));
    if (tn_stopped(op)) return;

    // Row i is positions / strides[i] % lengths[i].
    tn_dim strides[TN_MAX_RANK];
    for (int axis = 0; axis < type->rank; axis++)
        strides[axis] = tn_type_span(graph, type, axis + 1, type->rank);
    const tn_type column = tn_type_static(graph, TN_INT64, 2, (int64_t[]){type->rank, 1});
    tn_value *quotients = tn_div(graph, positions, tn_from_elements(graph, &column, strides));
    op->outputs[0] =
        tn_binary(graph, TN_OP_REM, quotients, tn_from_elements(graph, &column, type->dims));
}

// Without an `axis`, Compress and Unique work on the flattened input.
static tn_value *along_optional_axis(tn_lowering *op, int *axis) {
    const bool given = tn_has_attribute(op, "axis");
    *axis = given ? tn_attribute_axis(op, "axis", 0, op->inputs[0]->type.rank) : 0;
    return given ? op->inputs[0] : tn_flatten(op->graph, op->inputs[0]);
}

static void lower_compress(tn_lowering *op) {
    int axis;
    tn_value *x = along_optional_axis(op, &axis);
    op->outputs[0] = tn_take(op->graph, x, axis, tn_nonzero(op->graph, op->inputs[1]));
}

// ---- Unique ----

// The positions that would put a vector in ascending order.
static tn_value *ascending_order(tn_graph *graph, tn_value *x) {
    tn_value *sorted[2];
    tn_sort(graph, x, &(tn_sort_attrs){0}, x->type.dims[0], sorted);
    return sorted[1];
}

enum { ORDER, ROWS };

// Stable sorts by each column, from the last to the first, leave the rows in lexical order.
static tn_value *sort_by_column(tn_graph *graph, const void *state, tn_value *number,
                                tn_value **values) {
    (void)state;
    tn_value *from_end = tn_sub(graph, tn_integer(graph, TN_INT64, -1), number);
    tn_value *keys = tn_take(graph, tn_take(graph, values[ROWS], 1, from_end), 0, values[ORDER]);
    values[ORDER] = tn_take(graph, values[ORDER], 0, ascending_order(graph, keys));
    return NULL;
}

// For each row, whether it is the first or differs from the one before.
static tn_value *begins_run(tn_graph *graph, tn_value *rows) {
    tn_value *numbers = tn_iota(graph, rows->type.dims[0], 0, 1);
    tn_value *before = tn_take(graph, rows, 0, tn_plus(graph, numbers, -1));
    tn_value *same = tn_flatten(
        graph, tn_reduce_by(graph, TN_COMBINE_MIN, tn_equal(graph, rows, before), 1U << 1));
    return tn_unary(graph, TN_OP_NOT, tn_and(graph, same, tn_cast(graph, numbers, TN_BOOL)));
}

static void lower_unique(tn_lowering *op) {
    tn_graph *graph = op->graph;
    int axis;
    tn_value *x = along_optional_axis(op, &axis), *rows = tn_move_axis(graph, x, axis, 0);
    if (tn_stopped(op)) return;
    const tn_dim dims[] = {x->type.dims[axis],
                           tn_type_span(graph, &rows->type, 1, rows->type.rank)};
    rows = tn_reshape(graph, rows, 2, dims);
    tn_repetition sorts = {sort_by_column,
                           .values = {[ORDER] = tn_iota(graph, dims[0], 0, 1), [ROWS] = rows},
                           .carried_count = 1};
    tn_repeat(graph, dims[1], &sorts);

    tn_value *order = sorts.values[ORDER],
             *begins = begins_run(graph, tn_take(graph, rows, 0, order));
    tn_value *firsts = tn_take(graph, order, 0, tn_nonzero(graph, begins));
    tn_value *runs = tn_scan(graph, tn_cast(graph, begins, TN_INT64),
                             &(tn_scan_attrs){.combine = TN_COMBINE_SUM});
    tn_value *inverse = tn_take(graph, tn_plus(graph, runs, -1), 0, ascending_order(graph, order));
    if (!tn_attribute_int(op, "sorted", 1)) {
        tn_value *by_appearance = ascending_order(graph, firsts);
        firsts = tn_take(graph, firsts, 0, by_appearance);
        inverse = tn_take(graph, ascending_order(graph, by_appearance), 0, inverse);
    }
    op->outputs[0] = tn_take(graph, x, axis, firsts);
    op->outputs[1] = firsts;
    op->outputs[2] = inverse;
    op->outputs[3] = tn_scatter(graph, tn_filled(graph, &firsts->type, 0),
                                &(tn_index_attrs){{TN_NO_AXIS}, TN_COMBINE_SUM}, &inverse,
                                tn_filled(graph, &inverse->type, 1));
}

// ---- NonMaxSuppression ----

static tn_value *corners_from_centres(tn_graph *graph, tn_value *boxes) {
    const tn_dim two = tn_dim_in(graph, 2);
    tn_value *centres = tn_part(graph, boxes, 2, 0, two);
    tn_value *halves = tn_times(graph, tn_part(graph, boxes, 2, 1, two), 0.5);
    tn_value *low = tn_sub(graph, centres, halves), *high = tn_add(graph, centres, halves);
    return tn_concat(graph, (tn_value *[]){low, high}, 2, 2);
}

static tn_value *threshold(tn_lowering *op, size_t input, double fallback) {
    if (!op->inputs[input]) return tn_number(op->graph, TN_FLOAT32, fallback);
    return tn_cast(op->graph, tn_only_element(op->graph, op->inputs[input]), TN_FLOAT32);
}

static void lower_non_max_suppression(tn_lowering *op) {
    const tn_dim most = tn_input_dim(op, 2, 0);
    if (!tn_expect_rank(op, 0, 3, 3)) return;
    tn_value *boxes = op->inputs[0];
    if (tn_attribute_int(op, "center_point_box", 0)) boxes = corners_from_centres(op->graph, boxes);
    tn_value *overlap = threshold(op, 3, 0);
    op->outputs[0] =
        tn_nms(op->graph, boxes, op->inputs[1], overlap, threshold(op, 4, -INFINITY), most);
}

static const tn_operator operators[] = {
    {"Compress", lower_compress, .since = 9, .inputs = {2, 2}},
    {"NonMaxSuppression", lower_non_max_suppression, .since = 10, .inputs = {2, 5}},
    {"NonZero", lower_non_zero, .since = 9, .inputs = {1, 1}},
    {"TopK", lower_top_k, .since = 1, .until = 9, .inputs = {1, 1}, .outputs = 2},
    {"TopK", lower_top_k, .since = 10, .inputs = {2, 2}, .outputs = 2},
    {"Unique", lower_unique, .since = 11, .inputs = {1, 1}, .outputs = 4},
};
TN_DEFINE_FAMILY(selection, "", operators);
