// An element-wise expression: the body of a map, and the epilogue of other primitives.
//
// Terms are in order of evaluation, and the last is the result. Loading an input widens it to its
// term's type, and storing converts the result to the output's type, so an expression does not
// change when a tensor is stored in another floating type.
#ifndef TN_IR_EXPR_H
#define TN_IR_EXPR_H

#include "base/buffer.h"
#include "ir/opcode.h"
#include "ir/tensor.h"

enum { TN_MAX_TERMS = 64 };

typedef struct tn_term {
    uint8_t op;                     // a tn_opcode
    uint8_t dtype;                  // of the term's value; a computed type
    uint8_t operands[TN_MAX_ARITY]; // earlier terms
    uint8_t index;                  // INPUT, PARAM: which of the node's; INDEX: the axis
    uint16_t zero;                  // leaves no padding, so terms compare and hash as bytes
    tn_scalar constant;             // CONSTANT
} tn_term;

typedef struct tn_expr {
    const tn_term *terms;
    int count; // 0: there is no expression
} tn_expr;

// The type of the operands of term `i`, as tn_opcode_apply wants it.
tn_dtype tn_expr_operand_type(const tn_expr *expr, int i);

// Whether the expression only passes one input on: the map is a copy or a change of storage type.
bool tn_expr_is_copy(const tn_expr *expr);

bool tn_expr_equals(const tn_expr *a, const tn_expr *b);

// The reference: the value at one position of the output.
tn_scalar tn_expr_evaluate(const tn_expr *expr, const tn_tensor *inputs, const tn_scalar *params,
                           const int64_t *index, tn_scalar result);

// Whether every term is well typed and reads only what exists. For stored expressions too.
bool tn_expr_is_valid(const tn_expr *expr, size_t input_count, size_t param_count, int rank);

void tn_expr_print(const tn_expr *expr, tn_buffer *out);

// An expression under construction. All zero is an empty one.
typedef struct tn_expr_draft {
    tn_term terms[TN_MAX_TERMS];
    int count;
    bool overflowed;
} tn_expr_draft;

// Each returns the number of its term, reusing an equal one. A full draft sets `overflowed`.
uint8_t tn_draft_add(tn_expr_draft *draft, tn_term term);
uint8_t tn_draft_leaf(tn_expr_draft *draft, tn_opcode op, tn_dtype dtype, size_t index);
uint8_t tn_draft_constant(tn_expr_draft *draft, tn_dtype dtype, tn_scalar value);

// Drops the terms that `result` does not need, which leaves it last. Borrows from the draft.
tn_expr tn_draft_finish(tn_expr_draft *draft, uint8_t result);

#endif
