// Shorthand that lets a lowering read like its formula.
#ifndef TN_LOWER_ARITHMETIC_H
#define TN_LOWER_ARITHMETIC_H

#include "ir/build.h"

#define tn_add(graph, a, b) tn_binary(graph, TN_OP_ADD, a, b)
#define tn_sub(graph, a, b) tn_binary(graph, TN_OP_SUB, a, b)
#define tn_mul(graph, a, b) tn_binary(graph, TN_OP_MUL, a, b)
#define tn_div(graph, a, b) tn_binary(graph, TN_OP_DIV, a, b)
#define tn_and(graph, a, b) tn_binary(graph, TN_OP_AND, a, b)
#define tn_or(graph, a, b) tn_binary(graph, TN_OP_OR, a, b)
#define tn_equal(graph, a, b) tn_binary(graph, TN_OP_EQUAL, a, b)
#define tn_less(graph, a, b) tn_binary(graph, TN_OP_LESS, a, b)

// These add no node for a term of 0 or a factor of 1.
tn_value *tn_plus(tn_graph *graph, tn_value *x, double term);
tn_value *tn_times(tn_graph *graph, tn_value *x, double factor);

// op(x, dim), with the dimension in x's computed type.
tn_value *tn_with_dim(tn_graph *graph, tn_opcode op, tn_value *x, tn_dim dim);

tn_value *tn_clamp(tn_graph *graph, tn_value *x, double low, double high);

// x where `condition` holds, and else `number`.
tn_value *tn_keep_where(tn_graph *graph, tn_value *condition, tn_value *x, double number);

// x in its computed type, for steps that would overflow or round in 16 bits.
tn_value *tn_widen(tn_graph *graph, tn_value *x);
// The same for a floating x; an integer one becomes FLOAT64.
tn_value *tn_widen_to_float(tn_graph *graph, tn_value *x);

// The reduced axes stay, with length 1.
tn_value *tn_reduce_by(tn_graph *graph, tn_combine combine, tn_value *x, uint32_t axes);

// The only element of x, as a scalar.
tn_value *tn_only_element(tn_graph *graph, tn_value *x);
tn_value *tn_flatten(tn_graph *graph, tn_value *x);
// The elements of x along `axis` of a value of `rank` whose other axes have length 1.
tn_value *tn_along_axis(tn_graph *graph, tn_value *x, int axis, int rank);
tn_value *tn_move_axis(tn_graph *graph, tn_value *x, int from, int to);
// Reverses the first axis.
tn_value *tn_reverse(tn_graph *graph, tn_value *x);
// Position `index` of an axis, which is dropped.
tn_value *tn_pick(tn_graph *graph, tn_value *x, int axis, int64_t index);
// Part `number` of an axis that is cut into parts of `length`.
tn_value *tn_part(tn_graph *graph, tn_value *x, int axis, int64_t number, tn_dim length);

// Cuts an axis into parts of `sizes`, which must add up to it.
void tn_split(tn_graph *graph, tn_value *x, int axis, const tn_dim *sizes, size_t count,
              tn_value **parts);

tn_value *tn_filled(tn_graph *graph, const tn_type *type, double number);

#endif
