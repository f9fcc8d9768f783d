// Dimensions: scalar expressions over symbols whose values arrive at run time.
//
// They are interned and kept in a canonical form, so two that are equal as polynomials are the same
// pointer: `a == b` proves equality, and `a != b` proves nothing. Most are INT64, but a model's
// shape arithmetic may pass through any computed type.
//
// No call here fails: when memory runs out the table remembers it, and results are meaningless but
// safe to use until tn_dims_status is asked.
#ifndef TN_IR_DIM_H
#define TN_IR_DIM_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/memory.h"
#include "base/table.h"
#include "ir/opcode.h"

typedef const struct tn_dim_node *tn_dim;

struct tn_dim_node {
    tn_opcode op; // CONSTANT, PARAM for a symbol, or an operation
    tn_dtype dtype;
    tn_dim operands[TN_MAX_ARITY];
    tn_scalar value; // CONSTANT: itself; a symbol: its number, counted from 0 in order of creation

    // What follows is derived from the above.
    struct tn_dims *table;
    uint32_t index;        // in table->nodes; greater than its operands'
    uint32_t symbols_used; // one more than the number of the newest symbol in it; 0 if none
    int64_t low, high;     // bounds of an integer or BOOL dimension
    int64_t typical;       // a likely value of one, to tune and weigh by
    const char *name;      // of a symbol
};

// Must not move once initialised.
typedef struct tn_dims {
    tn_arena arena;
    tn_table interned;
    TN_LIST(tn_dim) nodes;
    uint32_t symbol_count;
    bool failed;
    struct tn_dim_node stand_in; // what calls return once memory has run out
} tn_dims;

// No dimension of a tensor is longer.
#define TN_DIM_LIMIT (INT64_C(1) << 40)

void tn_dims_init(tn_dims *table);
void tn_dims_release(tn_dims *table);
tn_status tn_dims_status(const tn_dims *table);

tn_dim tn_dim_of(tn_dims *table, int64_t value);
tn_dim tn_dim_scalar(tn_dims *table, tn_dtype dtype, tn_scalar value);

// A new INT64 symbol. Simplification relies on its bounds, so whoever binds it must check them.
tn_dim tn_dim_symbol(tn_dims *table, const char *name, int64_t low, int64_t typical, int64_t high);
// A new symbol that may take any value of its type.
tn_dim tn_dim_free_symbol(tn_dims *table, const char *name, tn_dtype dtype);

// Any operation but CAST; unused operands are null. Comparisons give BOOL.
tn_dim tn_dim_apply(tn_opcode op, tn_dim a, tn_dim b, tn_dim c);
tn_dim tn_dim_cast(tn_dim a, tn_dtype dtype);

tn_dim tn_dim_add(tn_dim a, tn_dim b);
tn_dim tn_dim_sub(tn_dim a, tn_dim b);
tn_dim tn_dim_mul(tn_dim a, tn_dim b);
tn_dim tn_dim_div(tn_dim a, tn_dim b); // rounds down; a factor that both share cancels
tn_dim tn_dim_ceil_div(tn_dim a, tn_dim b);
tn_dim tn_dim_min(tn_dim a, tn_dim b);
tn_dim tn_dim_max(tn_dim a, tn_dim b);
tn_dim tn_dim_equal(tn_dim a, tn_dim b);
tn_dim tn_dim_less(tn_dim a, tn_dim b);
tn_dim tn_dim_less_equal(tn_dim a, tn_dim b);
tn_dim tn_dim_select(tn_dim condition, tn_dim a, tn_dim b);
tn_dim tn_dim_plus(tn_dim a, int64_t b);
tn_dim tn_dim_times(tn_dim a, int64_t b);

static inline bool tn_dim_is_constant(tn_dim dim) {
    return dim->op == TN_OP_CONSTANT;
}

static inline bool tn_dim_is_symbol(tn_dim dim) {
    return dim->op == TN_OP_PARAM;
}

// Whether an integer or BOOL dimension is that constant.
static inline bool tn_dim_is(tn_dim dim, int64_t value) {
    return tn_dim_is_constant(dim) && dim->value.i == value;
}

// The greatest number that provably divides an INT64 dimension; 0 for the constant 0.
int64_t tn_dim_divisor(tn_dim dim);

static inline bool tn_dim_is_multiple(tn_dim dim, int64_t factor) {
    return tn_dim_divisor(dim) % factor == 0;
}

// `dim` with `to` in place of `from`. It looks only a few levels deep, and leaves the rest as it
// is.
tn_dim tn_dim_substitute(tn_dim dim, tn_dim from, tn_dim to);

void tn_dim_print(tn_dim dim, tn_buffer *out);

#endif
