// Einsum, as matrix products of its operands from left to right.
#include <string.h>

#include "lower/arithmetic.h"
#include "lower/operator.h"

// Labels are numbered in the order of an implicit output: the axes of an ellipsis, which line up at
// their end, then the letters as ASCII orders them.
enum { FIRST_UPPER = TN_MAX_RANK, FIRST_LOWER = FIRST_UPPER + 26, LABEL_COUNT = FIRST_LOWER + 26 };
typedef uint64_t label_set;

typedef struct term {
    tn_value *value;
    int rank, labels[TN_MAX_RANK];
    label_set later; // the labels of the terms that follow, and of the output
} term;

static label_set only(int label) {
    return UINT64_C(1) << label;
}

static label_set labels_of(const term *t) {
    label_set set = 0;
    for (int axis = 0; axis < t->rank; axis++) set |= only(t->labels[axis]);
    return set;
}

// The first axis with that label; the rank if there is none.
static int axis_of(const term *t, int label) {
    int axis = 0;
    while (axis < t->rank && t->labels[axis] != label) axis++;
    return axis;
}

static void append_label(tn_lowering *op, term *t, int label) {
    if (tn_expect_result_rank(op, t->rank + 1)) t->labels[t->rank++] = label;
}

static void append_set(tn_lowering *op, term *t, label_set set) {
    for (int label = 0; label < LABEL_COUNT; label++)
        if (set & only(label)) append_label(op, t, label);
}

// ---- The equation ----

static int letter_label(char letter) {
    if (letter >= 'A' && letter <= 'Z') return FIRST_UPPER + letter - 'A';
    return letter >= 'a' && letter <= 'z' ? FIRST_LOWER + letter - 'a' : -1;
}

// The last `count` axes of an ellipsis.
static label_set ellipsis_of(int count) {
    return tn_axis_range(TN_MAX_RANK - count, TN_MAX_RANK);
}

// Reads one term, in which an ellipsis stands for `ellipsis`, and returns where it ends.
static const char *read_term(tn_lowering *op, const char *text, label_set ellipsis, term *t) {
    for (;; text++) {
        if (strncmp(text, "...", 3) == 0) {
            append_set(op, t, ellipsis);
            text += 2;
        } else if (letter_label(*text) >= 0) {
            append_label(op, t, letter_label(*text));
        } else if (*text != ' ') {
            return text;
        }
    }
}

static const char *read_operand(tn_lowering *op, const char *text, tn_value *value, term *t) {
    term letters = {0};
    read_term(op, text, 0, &letters);
    const int spare = value->type.rank - letters.rank;
    text = read_term(op, text, ellipsis_of(spare > 0 ? spare : 0), t);
    t->value = value;
    if (t->rank != value->type.rank)
        tn_invalid(op, "a term of the equation has %d axes, but its input has %d", t->rank,
                   value->type.rank);
    return text;
}

static void read_equation(tn_lowering *op, term *terms, term *output) {
    const char *equation = tn_attribute_string(op, "equation", ""), *text = equation;
    label_set seen = 0, repeated = 0;
    size_t count = 0;
    for (; count < op->input_count && (count == 0 || *text == ','); count++) {
        text = read_operand(op, count == 0 ? text : text + 1, op->inputs[count], &terms[count]);
        for (int axis = 0; axis < terms[count].rank; axis++) {
            repeated |= seen & only(terms[count].labels[axis]);
            seen |= only(terms[count].labels[axis]);
        }
    }
    const label_set ellipsis = seen & ellipsis_of(TN_MAX_RANK);
    if (strncmp(text, "->", 2) == 0) text = read_term(op, text + 2, ellipsis, output);
    else append_set(op, output, ellipsis | (seen & ~repeated));

    label_set later = labels_of(output);
    if (*text || count < op->input_count || (later & ~seen) ||
        __builtin_popcountll(later) != output->rank)
        tn_invalid(op, "the equation '%s' is not valid for %zu inputs", equation, op->input_count);
    while (count-- > 0) {
        terms[count].later = later;
        later |= labels_of(&terms[count]);
    }
}

// ---- The arithmetic ----

// Leaves one axis for each label, by reading the diagonal of those that share one.
static term take_diagonals(tn_graph *graph, const term *t) {
    term result = {.later = t->later};
    int32_t axes[TN_MAX_RANK];
    tn_dim dims[TN_MAX_RANK];
    for (int axis = 0; axis < t->rank; axis++) {
        const tn_dim length = t->value->type.dims[axis];
        axes[axis] = axis_of(&result, t->labels[axis]);
        if (axes[axis] < result.rank) {
            tn_require_equal(graph, dims[axes[axis]], length, "the axes of a diagonal differ");
            continue;
        }
        dims[result.rank] = length;
        result.labels[result.rank++] = t->labels[axis];
    }
    result.value = result.rank == t->rank
                       ? t->value
                       : tn_gather(graph, t->value, axes, NULL, result.rank, dims);
    return result;
}

static term sum_all_but(tn_graph *graph, const term *t, label_set kept) {
    term result = {.later = t->later};
    uint32_t summed = 0;
    for (int axis = 0; axis < t->rank; axis++) {
        if (kept & only(t->labels[axis])) result.labels[result.rank++] = t->labels[axis];
        else summed |= 1U << axis;
    }
    result.value = tn_squeeze(graph, tn_reduce_by(graph, TN_COMBINE_SUM, t->value, summed), summed);
    return result;
}

static tn_value *reorder(tn_graph *graph, const term *t, const term *wanted) {
    int order[TN_MAX_RANK] = {0};
    for (int axis = 0; axis < wanted->rank; axis++) order[axis] = axis_of(t, wanted->labels[axis]);
    return tn_transpose(graph, t->value, order);
}

// The axes of `batch`, then one that holds those of `rows`, and one for those of `columns`.
static tn_value *as_matrices(tn_lowering *op, const term *t, label_set batch, label_set rows,
                             label_set columns) {
    term ordered = {0};
    append_set(op, &ordered, batch);
    const int first_row = ordered.rank;
    append_set(op, &ordered, rows);
    const int first_column = ordered.rank;
    append_set(op, &ordered, columns);
    tn_value *x = reorder(op->graph, t, &ordered);
    if (!tn_expect_result_rank(op, first_row + 2)) return x;
    tn_type type = x->type;
    type.dims[first_row] = tn_type_span(op->graph, &x->type, first_row, first_column);
    type.dims[first_row + 1] = tn_type_span(op->graph, &x->type, first_column, ordered.rank);
    return tn_reshape(op->graph, x, first_row + 2, type.dims);
}

// Summed axes are merged for the product, so they must broadcast before it.
static void stretch_summed(tn_graph *graph, term *t, const term *other, label_set summed) {
    tn_type type = t->value->type;
    for (int axis = 0; axis < t->rank && !tn_graph_failed(graph); axis++)
        if (summed & only(t->labels[axis]))
            type.dims[axis] = tn_broadcast_dim(
                graph, type.dims[axis], other->value->type.dims[axis_of(other, t->labels[axis])]);
    t->value = tn_expand(graph, t->value, type.rank, type.dims);
}

static term contract(tn_lowering *op, term a, term b) {
    tn_graph *graph = op->graph;
    const label_set shared = labels_of(&a) & labels_of(&b), batch = shared & b.later;
    const label_set summed = shared & ~batch, rows = labels_of(&a) & ~shared,
                    columns = labels_of(&b) & ~shared;
    stretch_summed(graph, &a, &b, summed);
    stretch_summed(graph, &b, &a, summed);
    tn_value *left = as_matrices(op, &a, batch, rows, summed);
    tn_value *product = tn_matmul(graph, left, as_matrices(op, &b, batch, summed, columns), NULL);

    term result = {.value = product};
    append_set(op, &result, batch);
    const int batch_rank = result.rank;
    append_set(op, &result, rows);
    append_set(op, &result, columns);
    if (tn_stopped(op)) return result;
    tn_type type = product->type;
    for (int axis = batch_rank; axis < result.rank; axis++) {
        const term *source = rows & only(result.labels[axis]) ? &a : &b;
        type.dims[axis] = source->value->type.dims[axis_of(source, result.labels[axis])];
    }
    result.value =
        tn_cast(graph, tn_reshape(graph, product, result.rank, type.dims), a.value->type.dtype);
    return result;
}

static void lower_einsum(tn_lowering *op) {
    term output = {0}, total = {0}, *terms = TN_GRAPH_ARRAY(op->graph, term, op->input_count);
    if (!tn_expect_attribute(op, "equation") || !terms) return;
    read_equation(op, terms, &output);
    for (size_t i = 0; i < op->input_count && !tn_stopped(op); i++) {
        term next = take_diagonals(op->graph, &terms[i]);
        next = sum_all_but(op->graph, &next, next.later | labels_of(&total));
        total = i == 0 ? next : contract(op, total, next);
    }
    if (!tn_stopped(op)) op->outputs[0] = reorder(op->graph, &total, &output);
}

static const tn_operator operators[] = {
    {"Einsum", lower_einsum, .since = 12, .inputs = {1, TN_VARIADIC}},
};
TN_DEFINE_FAMILY(einsum, "", operators);
