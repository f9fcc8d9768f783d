// The inside of the table of dimensions, for the files that simplify them.
#ifndef TN_IR_DIM_TABLE_H
#define TN_IR_DIM_TABLE_H

#include "ir/dim.h"

// The one node with this operation, type, operands and value, just as they are. If its bounds meet,
// it is that constant instead.
tn_dim tn_dim_intern(tn_dims *table, const struct tn_dim_node *key);

// ADD or MUL of two INT64 dimensions, in canonical form.
tn_dim tn_polynomial_combine(tn_opcode op, tn_dim a, tn_dim b);

// FLOOR_DIV of two INT64 dimensions, in canonical form.
tn_dim tn_polynomial_divide(tn_dim a, tn_dim b);

#endif
