// Simplifying element-wise expressions as they are put together.
#ifndef TN_REWRITE_ALGEBRA_H
#define TN_REWRITE_ALGEBRA_H

#include "ir/expr.h"

// Adds `term`, whose operands are in the draft, or something simpler with the same value.
uint8_t tn_algebra_add(tn_expr_draft *draft, tn_term term);

// If term `root` spells out SiLU, hard-swish or GELU, adds and returns that opcode; else `root`.
uint8_t tn_algebra_name_activation(tn_expr_draft *draft, uint8_t root);

#endif
