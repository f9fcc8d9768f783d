// Interning dimensions, and deriving the bounds of each.
#include "ir/dim_table.h"

#include <inttypes.h>

#include "base/checked.h"

typedef struct tn_dim_node node;
enum { KEY_SIZE = offsetof(node, table) };

typedef struct bounds {
    int64_t low, high;
} bounds;

void tn_dims_init(tn_dims *table) {
    *table = (tn_dims){0};
    table->stand_in = (node){.op = TN_OP_CONSTANT, .dtype = TN_INT64, .value.i = 1, .table = table};
    table->stand_in.low = table->stand_in.high = table->stand_in.typical = 1;
}

void tn_dims_release(tn_dims *table) {
    tn_arena_release(&table->arena);
    tn_table_release(&table->interned);
    tn_free(table->nodes.items);
}

tn_status tn_dims_status(const tn_dims *table) {
    return table->failed ? tn_out_of_memory("shape arithmetic") : TN_OK;
}

// Bounds saturate, which takes for granted that sizes do not wrap: the engine refuses those that
// do.
static int64_t saturated(tn_opcode op, int64_t a, int64_t b) {
    int64_t result = 0;
    if (op == TN_OP_ADD && !tn_checked_add(a, b, &result)) return a < 0 ? INT64_MIN : INT64_MAX;
    if (op == TN_OP_MUL && !tn_checked_mul(a, b, &result))
        return (a < 0) != (b < 0) ? INT64_MIN : INT64_MAX;
    return tn_opcode_apply(op, TN_INT64, TN_INT64, (tn_scalar[]){{.i = a}, {.i = b}}).i;
}

// For an operation that is monotonic in each operand.
static bounds over_corners(tn_opcode op, tn_dim a, bounds b) {
    bounds result = {INT64_MAX, INT64_MIN};
    for (int corner = 0; corner < 4; corner++) {
        const int64_t at =
            saturated(op, corner & 1 ? a->high : a->low, corner & 2 ? b.high : b.low);
        result = (bounds){TN_MIN(result.low, at), TN_MAX(result.high, at)};
    }
    return result;
}

static bounds bounds_of_type(tn_dtype dtype) {
    if (tn_dtype_is_float(dtype) || dtype == TN_UINT64) return (bounds){INT64_MIN, INT64_MAX};
    return (bounds){tn_dtype_lowest(dtype).i, tn_dtype_highest(dtype).i};
}

static bounds bounds_of(const node *dim) {
    const bounds any = bounds_of_type(dim->dtype);
    if (tn_dtype_is_float(dim->dtype)) return any;
    if (dim->op == TN_OP_CONSTANT) return (bounds){dim->value.i, dim->value.i};
    const tn_dim a = dim->operands[0];
    const tn_dim b = dim->operands[1];
    const tn_dim c = dim->operands[2];
    if (dim->op == TN_OP_CAST && a->low >= any.low && a->high <= any.high)
        return (bounds){a->low, a->high};
    if (dim->dtype != TN_INT64) return any;
    switch (dim->op) {
    case TN_OP_ADD:
    case TN_OP_MUL:
    case TN_OP_MIN:
    case TN_OP_MAX: return over_corners(dim->op, a, (bounds){b->low, b->high});
    case TN_OP_FLOOR_DIV:
        if (b->low > 0) return over_corners(dim->op, a, (bounds){b->low, b->high});
        return a->low >= 0 && b->low == 0 ? (bounds){0, a->high} : any;
    case TN_OP_SELECT: return (bounds){TN_MIN(b->low, c->low), TN_MAX(b->high, c->high)};
    default: return any;
    }
}

// A floating dimension keeps the bits of its typical value.
static int64_t typical_of(const node *dim) {
    const int arity = tn_opcode_arity(dim->op);
    if (!arity) return dim->value.i;
    tn_scalar operands[TN_MAX_ARITY] = {{0}};
    for (int k = 0; k < arity; k++) operands[k].i = dim->operands[k]->typical;
    return tn_opcode_apply(dim->op, dim->dtype, dim->operands[arity - 1]->dtype, operands).i;
}

static tn_dim add_node(tn_dims *table, const node *fields) {
    node *dim = table->failed ? NULL : TN_ARENA_NEW(&table->arena, node);
    if (dim) {
        *dim = *fields;
        dim->table = table;
        dim->index = (uint32_t)table->nodes.count;
        if (TN_LIST_PUSH(&table->nodes, dim) == TN_OK &&
            tn_table_put(&table->interned, dim, KEY_SIZE, dim) == TN_OK)
            return dim;
    }
    table->failed = true;
    return &table->stand_in;
}

tn_dim tn_dim_intern(tn_dims *table, const node *key) {
    const tn_dim known = tn_table_find(&table->interned, key, KEY_SIZE);
    if (known) return known;
    const bounds range = bounds_of(key);
    const bool saturates = range.low == INT64_MAX || range.high == INT64_MIN;
    if (range.low == range.high && !saturates && key->op != TN_OP_CONSTANT)
        return tn_dim_scalar(table, key->dtype, (tn_scalar){.i = range.low});
    node dim = *key;
    dim.low = range.low;
    dim.high = range.high;
    dim.typical = typical_of(key);
    for (int k = 0; k < tn_opcode_arity(key->op); k++)
        dim.symbols_used = TN_MAX(dim.symbols_used, key->operands[k]->symbols_used);
    return add_node(table, &dim);
}

tn_dim tn_dim_scalar(tn_dims *table, tn_dtype dtype, tn_scalar value) {
    return tn_dim_intern(
        table, &(node){.op = TN_OP_CONSTANT, .dtype = tn_dtype_computed_as(dtype), .value = value});
}

tn_dim tn_dim_of(tn_dims *table, int64_t value) {
    return tn_dim_scalar(table, TN_INT64, (tn_scalar){.i = value});
}

static tn_dim add_symbol(tn_dims *table, const char *name, tn_dtype dtype, bounds range,
                         int64_t typical) {
    const node symbol = {.op = TN_OP_PARAM,
                         .dtype = dtype,
                         .value.i = table->symbol_count,
                         .symbols_used = table->symbol_count + 1,
                         .low = range.low,
                         .high = range.high,
                         .typical = TN_MIN(TN_MAX(typical, range.low), range.high),
                         .name = tn_arena_strdup(&table->arena, name ? name : "?")};
    table->symbol_count++;
    table->failed |= !symbol.name;
    return add_node(table, &symbol);
}

tn_dim tn_dim_symbol(tn_dims *table, const char *name, int64_t low, int64_t typical, int64_t high) {
    return add_symbol(table, name, TN_INT64, (bounds){low, high}, typical);
}

tn_dim tn_dim_free_symbol(tn_dims *table, const char *name, tn_dtype dtype) {
    const tn_dtype computed = tn_dtype_computed_as(dtype);
    const tn_scalar one = tn_scalar_cast((tn_scalar){.i = 1}, TN_INT64, computed);
    return add_symbol(table, name, computed, bounds_of_type(computed), one.i);
}

static void print_within(tn_dim dim, int depth, tn_buffer *out) {
    const bool is_infix = dim->op == TN_OP_ADD || dim->op == TN_OP_MUL;
    if (tn_dim_is_symbol(dim)) {
        tn_buffer_printf(out, "%s", dim->name);
    } else if (tn_dim_is_constant(dim)) {
        if (tn_dtype_is_float(dim->dtype)) tn_buffer_printf(out, "%g", dim->value.f);
        else tn_buffer_printf(out, "%" PRId64, dim->value.i);
    } else if (depth == 0) {
        tn_buffer_printf(out, "...");
    } else {
        tn_buffer_printf(out, "%s(", is_infix ? "" : tn_opcode_name(dim->op));
        for (int k = 0; k < tn_opcode_arity(dim->op); k++) {
            if (k && is_infix) tn_buffer_printf(out, dim->op == TN_OP_ADD ? " + " : " * ");
            else if (k) tn_buffer_printf(out, ", ");
            print_within(dim->operands[k], depth - 1, out);
        }
        tn_buffer_printf(out, ")");
    }
}

void tn_dim_print(tn_dim dim, tn_buffer *out) {
    print_within(dim, 5, out);
}
