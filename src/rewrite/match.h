// Questions that rules ask about what computes a value.
#ifndef TN_REWRITE_MATCH_H
#define TN_REWRITE_MATCH_H

#include "rewrite/rule.h"

// One side of an operation: a value or, where that is null, a floating number.
typedef struct tn_operand {
    tn_value *value;
    double number;
} tn_operand;

// Whether a map computes `x` by the one operation `op`; if so, gives its operands. Of those that
// commute, a number or a constant comes last.
bool tn_match(const tn_value *x, tn_opcode op, tn_operand *operands);

// If `x` is op(value, number), gives the number and returns the value; else null.
tn_value *tn_match_with_number(const tn_value *x, tn_opcode op, double *number);

// `x`, or what it merely stores in another floating type.
tn_value *tn_skip_float_casts(tn_value *x);

// The node that computes `x`, if it is that primitive, has no epilogue, and one node reads `x`.
tn_node *tn_private_producer(const tn_value *x, tn_primitive_id primitive);

// The axis of a conv's or a matmul's result that runs along its channels.
int tn_output_channel_axis(const tn_node *product);

// Whether `x` holds only zeros: a constant, or a view of one.
bool tn_is_zeros(const tn_value *x);

// Whether a view shows each element of its input exactly once, stepping forwards.
bool tn_is_permutation(const tn_node *view);

// `x`, which broadcasts to the result of such a view, turned to broadcast to the view's input.
tn_value *tn_unpermute(tn_graph *graph, const tn_node *view, tn_value *x);

// Whether an expression holds a term with this opcode.
bool tn_expr_uses(const tn_expr *expr, tn_opcode op);

// Whether all of a node's params are the constant 0: for a window, that it has no padding.
bool tn_params_are_zero(const tn_node *node);

#endif
