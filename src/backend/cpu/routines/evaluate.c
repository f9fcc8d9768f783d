// Runs an evaluator's instructions.
#include <string.h>

#include "backend/cpu/routines/evaluator.h"

// At most TN_CPU_CHUNK elements, in rows that are evenly spaced in every tensor.
typedef struct chunk {
    const tn_cpu_evaluator *evaluator;
    char *workspace;
    tn_cpu_position position;
    int64_t column, rows, columns, row_step;
    tn_cpu_block buffer;
} chunk;

static size_t form_size(tn_dtype dtype) {
    return tn_cpu_form_of(dtype) == TN_FORM_WIDE ? sizeof(tn_scalar) : sizeof(float);
}

static int64_t first_offset(const chunk *c, const tn_cpu_walk *walk) {
    return tn_cpu_offset(&c->evaluator->grid, walk, &c->position) + c->column * walk->steps[0];
}

static tn_cpu_block block_of(const chunk *c, const tn_cpu_walk *walk) {
    const int64_t size = (int64_t)tn_dtype_size(walk->tensor->dtype);
    return (tn_cpu_block){(char *)walk->tensor->data + first_offset(c, walk) * size,
                          walk->steps[1] * c->row_step, walk->steps[0]};
}

static tn_cpu_block dense_block(const chunk *c, void *data) {
    return (tn_cpu_block){data, c->columns, 1};
}

static bool is_dense(const chunk *c, const tn_cpu_block *block) {
    return (c->columns == 1 || block->column_step == 1) &&
           (c->rows == 1 || block->row_step == c->columns);
}

// Whether a term can use the block in place of a register, without passing its end.
static bool serves_as_register(const chunk *c, const tn_cpu_block *block, tn_dtype dtype) {
    return tn_dtype_size(dtype) == form_size(dtype) && is_dense(c, block) &&
           c->rows * c->columns % TN_CPU_MAX_LANES == 0;
}

static const void *load(const chunk *c, tn_cpu_block block, tn_dtype dtype, void *to) {
    const tn_cpu_kernels *kernels = c->evaluator->kernels;
    if (serves_as_register(c, &block, dtype)) return block.data;
    const bool converts = tn_dtype_size(dtype) != form_size(dtype);
    if (!converts || !is_dense(c, &block)) {
        const tn_cpu_block dense =
            dense_block(c, converts ? c->workspace + c->evaluator->spare_offset : to);
        kernels->copy(&dense, &block, c->rows, c->columns, tn_dtype_size(dtype));
        block = dense;
    }
    if (converts) kernels->widen(to, block.data, c->rows * c->columns, dtype);
    return to;
}

static const void *load_uniform(const chunk *c, const tn_tensor *tensor, char *to) {
    c->evaluator->kernels->widen(to, tensor->data, 1, tensor->dtype);
    if (tn_cpu_form_of(tensor->dtype) != TN_FORM_WIDE)
        for (size_t i = 1; i < TN_CPU_MAX_LANES; i++) memcpy(to + 4 * i, to, 4);
    return to;
}

static const void *load_index(const chunk *c, const tn_cpu_walk *walk, tn_scalar *to) {
    const int64_t first = first_offset(c, walk), row_step = walk->steps[1] * c->row_step;
    for (int64_t r = 0; r < c->rows; r++)
        for (int64_t i = 0; i < c->columns; i++)
            to[r * c->columns + i].i = first + r * row_step + i * walk->steps[0];
    return to;
}

static void store(const chunk *c, const tn_cpu_block *block, tn_dtype dtype, const void *value,
                  bool is_uniform) {
    const tn_cpu_kernels *kernels = c->evaluator->kernels;
    const int64_t count = is_uniform ? 1 : c->rows * c->columns;
    if (tn_dtype_size(dtype) != form_size(dtype)) {
        const bool in_place = !is_uniform && is_dense(c, block);
        void *narrowed = in_place ? block->data : c->workspace + c->evaluator->spare_offset;
        kernels->narrow(narrowed, value, count, dtype);
        if (in_place) return;
        value = narrowed;
    }
    const tn_cpu_block from =
        is_uniform ? (tn_cpu_block){(void *)value, 0, 0} : dense_block(c, (void *)value);
    kernels->copy(block, &from, c->rows, c->columns, tn_dtype_size(dtype));
}

static const void *apply(const chunk *c, const tn_cpu_instruction *instruction,
                         const void *const *values, void *to) {
    tn_cpu_term_call call = {.y = to,
                             .count = instruction->is_uniform ? 1 : c->rows * c->columns,
                             .op = instruction->op,
                             .dtype = instruction->dtype,
                             .operand_type = instruction->operand_type};
    for (int k = 0; k < instruction->arity; k++) {
        const int operand = instruction->operands[k];
        call.operands[k] = values[operand];
        call.masks[k] = c->evaluator->instructions[operand].is_uniform ? 0 : -1;
    }
    if (instruction->is_uniform && tn_cpu_form_of(call.dtype) != TN_FORM_WIDE)
        call.count = TN_CPU_MAX_LANES;
    instruction->kernel(&call);
    return to;
}

static const void *execute(const chunk *c, const tn_cpu_instruction *instruction,
                           const void *const *values, void *to) {
    const tn_cpu_walk *walk = instruction->walk;
    switch (instruction->op) {
    case TN_OP_CONSTANT: return instruction->constant;
    case TN_OP_RESULT: return load(c, c->buffer, c->evaluator->buffer_type, to);
    case TN_OP_INDEX: return load_index(c, walk, to);
    case TN_OP_INPUT:
        if (instruction->is_uniform) return load_uniform(c, walk->tensor, to);
        return load(c, block_of(c, walk), walk->tensor->dtype, to);
    default: return apply(c, instruction, values, to);
    }
}

static void evaluate_chunk(const chunk *c) {
    const tn_cpu_evaluator *evaluator = c->evaluator;
    const tn_cpu_walk *output = &evaluator->walks[0];
    const tn_cpu_block y = output->tensor ? block_of(c, output) : c->buffer;
    const tn_dtype dtype = output->tensor ? output->tensor->dtype : evaluator->buffer_type;
    const tn_cpu_instruction *last = &evaluator->instructions[evaluator->instruction_count - 1];
    if (evaluator->only_copies) {
        const tn_cpu_block x = last->walk ? block_of(c, last->walk) : c->buffer;
        evaluator->kernels->copy(&y, &x, c->rows, c->columns, tn_dtype_size(dtype));
        return;
    }

    const void *values[2 * TN_MAX_TERMS];
    for (int i = 0; i < evaluator->instruction_count - 1; i++) {
        const tn_cpu_instruction *instruction = &evaluator->instructions[i];
        values[i] = execute(c, instruction, values, c->workspace + instruction->offset);
    }
    const bool in_place = !last->is_uniform && serves_as_register(c, &y, dtype);
    const void *result = execute(c, last, values, in_place ? y.data : c->workspace + last->offset);
    if (result != y.data) store(c, &y, dtype, result, last->is_uniform);
}

// A transpose wants square chunks. Otherwise one long row is best: it needs no gathering.
static void choose_chunk(const tn_cpu_evaluator *evaluator, int64_t region_columns, int64_t *rows,
                         int64_t *columns) {
    enum { SQUARE_SIDE = 32, LONG_ROW = 192 };
    const int64_t run = evaluator->grid.dims[1];
    if (evaluator->transposes) {
        const int64_t fewest_rows = TN_MIN(run, SQUARE_SIDE);
        const int64_t widest = TN_CPU_CHUNK / fewest_rows / TN_CPU_MAX_LANES * TN_CPU_MAX_LANES;
        *columns = TN_MIN(region_columns, widest);
    } else if (evaluator->only_copies) {
        *columns = region_columns;
        *rows = run;
        return;
    } else {
        *columns = TN_MIN(region_columns, TN_CPU_CHUNK);
    }
    *rows = *columns >= LONG_ROW && !evaluator->transposes ? 1 : TN_CPU_CHUNK / *columns;
    if (*columns % TN_CPU_MAX_LANES != 0 && *rows > TN_CPU_MAX_LANES)
        *rows -= *rows % TN_CPU_MAX_LANES;
}

void tn_cpu_evaluate(const tn_cpu_evaluator *evaluator, const tn_cpu_region *region,
                     char *workspace) {
    if (region->rows.count == 0 || region->columns.count == 0) return;
    int64_t most_rows, most_columns;
    choose_chunk(evaluator, region->columns.count, &most_rows, &most_columns);
    const int64_t size = region->buffer ? (int64_t)tn_dtype_size(evaluator->buffer_type) : 0;

    chunk c = {
        .evaluator = evaluator, .workspace = workspace, .row_step = region->skipped_rows + 1};
    for (int64_t row = 0; row < region->rows.count; row += c.rows) {
        c.position = tn_cpu_locate(&evaluator->grid, region->rows.begin + row * c.row_step);
        const int64_t run = TN_CEIL_DIV(evaluator->grid.dims[1] - c.position.index[1], c.row_step);
        c.rows = TN_MIN(TN_MIN(most_rows, run), region->rows.count - row);
        for (int64_t column = 0; column < region->columns.count; column += c.columns) {
            c.column = region->columns.begin + column;
            c.columns = TN_MIN(most_columns, region->columns.count - column);
            if (region->buffer)
                c.buffer =
                    (tn_cpu_block){(char *)region->buffer + (row * region->pitch + column) * size,
                                   region->pitch, 1};
            evaluate_chunk(&c);
        }
    }
}
