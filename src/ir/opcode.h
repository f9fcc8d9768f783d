// The scalar operations that element-wise expressions and dimensions are made of.
//
// They run in a computed type: never a 16-bit float (see tn_dtype_computed_as). Integers wrap, and
// an integer division by zero gives 0. Plans store these numbers: add new ones at the end.
#ifndef TN_IR_OPCODE_H
#define TN_IR_OPCODE_H

#include "base/dtype.h"

typedef enum tn_opcode {
    // Leaves.
    TN_OP_CONSTANT,
    TN_OP_INPUT,  // an element of one of the node's inputs
    TN_OP_RESULT, // in an epilogue: the element that the node's primitive has computed
    TN_OP_INDEX,  // the element's coordinate along one axis, as INT64
    TN_OP_PARAM,  // one of the node's parameters; in a dimension, a symbol

    // One operand.
    TN_OP_CAST,        // to the term's own type, as tn_scalar_cast
    TN_OP_TO_FLOAT16,  // rounds a FLOAT32 to that precision, and stays FLOAT32
    TN_OP_TO_BFLOAT16, // likewise
    TN_OP_NEG,
    TN_OP_ABS,
    TN_OP_SIGN,
    TN_OP_NOT, // logical on BOOL, bitwise on integers; so are AND, OR and XOR

    // One floating operand.
    TN_OP_FLOOR,
    TN_OP_CEIL,
    TN_OP_ROUND, // halves go to the even neighbour
    TN_OP_SQRT,
    TN_OP_EXP,
    TN_OP_LOG,
    TN_OP_SIN,
    TN_OP_COS,
    TN_OP_TAN,
    TN_OP_ASIN,
    TN_OP_ACOS,
    TN_OP_ATAN,
    TN_OP_SINH,
    TN_OP_COSH,
    TN_OP_TANH,
    TN_OP_ASINH,
    TN_OP_ACOSH,
    TN_OP_ATANH,
    TN_OP_ERF,
    TN_OP_SIGMOID,
    TN_OP_SOFTPLUS,   // log(1 + exp(x))
    TN_OP_SILU,       // x * sigmoid(x)
    TN_OP_HARD_SWISH, // x * clamp(x / 6 + 1 / 2, 0, 1)
    TN_OP_GELU,       // x * (1 + erf(x / sqrt(2))) / 2
    TN_OP_GELU_TANH,  // x * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x^3))) / 2

    // Two operands of one type.
    TN_OP_ADD,
    TN_OP_SUB,
    TN_OP_MUL,
    TN_OP_DIV,       // integers round towards zero
    TN_OP_FLOOR_DIV, // rounds down
    TN_OP_REM,       // has the sign of the dividend, as C's % and fmod
    TN_OP_MOD,       // has the sign of the divisor
    TN_OP_POW,
    TN_OP_MIN, // a NaN on either side is the result; ReLU is MAX(x, 0)
    TN_OP_MAX,
    TN_OP_AND,
    TN_OP_OR,
    TN_OP_XOR,
    TN_OP_SHIFT_LEFT, // shifting by the type's width or more gives 0
    TN_OP_SHIFT_RIGHT,
    TN_OP_EQUAL, // the comparisons give BOOL
    TN_OP_LESS,
    TN_OP_LESS_EQUAL,

    TN_OP_SELECT, // (BOOL condition, if true, if false)
    TN_OPCODE_COUNT
} tn_opcode;

enum { TN_MAX_ARITY = 3 };

// In lower case, such as "hard_swish".
const char *tn_opcode_name(tn_opcode op);
int tn_opcode_arity(tn_opcode op);
bool tn_opcode_commutes(tn_opcode op);
bool tn_opcode_compares(tn_opcode op);

// Whether `op` is defined on operands of `dtype` (for SELECT: its last two).
bool tn_opcode_accepts(tn_opcode op, tn_dtype dtype);

// The reference: applies `op` to operands of `operand_type`, and rounds or wraps to `result_type`.
tn_scalar tn_opcode_apply(tn_opcode op, tn_dtype result_type, tn_dtype operand_type,
                          const tn_scalar *operands);

#endif
