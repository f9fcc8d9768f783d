// Runs an evaluator's instructions.
#include <string.h>

#include "backend/cpu/routines/requantiser.h"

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

// A term's elements: in a register, which is dense, or where they lie in a tensor.
typedef struct value {
    const void *data;
    int64_t pitch;
} value;

static value value_of(const chunk *c, const tn_cpu_block *block) {
    return (value){block->data, is_dense(c, block) ? c->columns : block->row_step};
}

// Whether a term can use the block in place of a register, without passing the end of a row.
static bool serves_as_register(const chunk *c, const tn_cpu_block *block, tn_dtype dtype) {
    const int64_t partial = c->evaluator->kernels->lanes - 1;
    if (tn_dtype_size(dtype) != form_size(dtype)) return false;
    if (is_dense(c, block)) return (c->rows * c->columns & partial) == 0;
    return c->evaluator->is_all_vector && block->column_step == 1 && (c->columns & partial) == 0;
}

static value load(const chunk *c, tn_cpu_block block, tn_dtype dtype, void *to) {
    const tn_cpu_kernels *kernels = c->evaluator->kernels;
    if (serves_as_register(c, &block, dtype)) return value_of(c, &block);
    const bool converts = tn_dtype_size(dtype) != form_size(dtype);
    if (!converts || !is_dense(c, &block)) {
        const tn_cpu_block dense =
            dense_block(c, converts ? c->workspace + c->evaluator->spare_offset : to);
        kernels->copy(&dense, &block, c->rows, c->columns, tn_dtype_size(dtype));
        block = dense;
    }
    if (converts) kernels->widen(to, block.data, c->rows * c->columns, dtype);
    return (value){to, c->columns};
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

static void store(const chunk *c, const tn_cpu_block *block, tn_dtype dtype, value result,
                  bool is_uniform) {
    const tn_cpu_kernels *kernels = c->evaluator->kernels;
    tn_cpu_block from = {(void *)result.data, is_uniform ? 0 : result.pitch, !is_uniform};
    const int64_t size = (int64_t)tn_dtype_size(dtype);
    if (size != (int64_t)form_size(dtype)) {
        const bool in_place = !is_uniform && is_dense(c, block);
        char *narrowed = in_place ? block->data : c->workspace + c->evaluator->spare_offset;
        if (is_uniform || result.pitch == c->columns) {
            kernels->narrow(narrowed, result.data, is_uniform ? 1 : c->rows * c->columns, dtype);
        } else {
            for (int64_t r = 0; r < c->rows; r++)
                kernels->narrow(narrowed + r * c->columns * size,
                                (const char *)result.data +
                                    r * result.pitch * (int64_t)form_size(dtype),
                                c->columns, dtype);
        }
        if (in_place) return;
        from = (tn_cpu_block){narrowed, is_uniform ? 0 : c->columns, !is_uniform};
    }
    kernels->copy(block, &from, c->rows, c->columns, (size_t)size);
}

// Where nothing has gaps, the chunk is one row.
static value apply(const chunk *c, const tn_cpu_instruction *instruction, const value *values,
                   value to) {
    tn_cpu_term_call call = instruction->call;
    bool has_gaps = to.pitch != c->columns;
    for (int k = 0; k < instruction->arity; k++) {
        const value *operand = &values[instruction->operands[k]];
        call.operands[k] = operand->data;
        call.pitches[k] = operand->pitch & call.masks[k];
        has_gaps |= call.masks[k] && operand->pitch != c->columns;
    }
    call.y = (void *)to.data;
    call.pitch = to.pitch;
    call.rows = has_gaps ? c->rows : 1;
    if (!instruction->is_uniform) call.columns = has_gaps ? c->columns : c->rows * c->columns;
    instruction->kernel(&call);
    return to;
}

static value execute(const chunk *c, const tn_cpu_instruction *instruction, const value *values) {
    const tn_cpu_walk *walk = instruction->walk;
    void *to = c->workspace + instruction->offset;
    switch (instruction->op) {
    case TN_OP_CONSTANT: return (value){instruction->constant, 0};
    case TN_OP_RESULT: return load(c, c->buffer, c->evaluator->buffer_type, to);
    case TN_OP_INDEX: return (value){load_index(c, walk, to), c->columns};
    case TN_OP_INPUT:
        if (instruction->is_uniform) return (value){load_uniform(c, walk->tensor, to), 0};
        return load(c, block_of(c, walk), walk->tensor->dtype, to);
    default: return apply(c, instruction, values, (value){to, c->columns});
    }
}

static void evaluate_chunk(const chunk *c) {
    const tn_cpu_evaluator *evaluator = c->evaluator;
    if (evaluator->requantiser) {
        const tn_cpu_region region = {.rows.count = c->rows,
                                      .columns = {c->column, c->columns},
                                      .skipped_rows = c->row_step - 1,
                                      .buffer = c->buffer.data,
                                      .pitch = c->buffer.row_step};
        tn_cpu_requantise(evaluator->requantiser, &c->position, &region);
        return;
    }
    const tn_cpu_walk *output = &evaluator->walks[0];
    const tn_cpu_block y = output->tensor ? block_of(c, output) : c->buffer;
    const tn_dtype dtype = output->tensor ? output->tensor->dtype : evaluator->buffer_type;
    const tn_cpu_instruction *last = &evaluator->instructions[evaluator->instruction_count - 1];
    if (evaluator->only_copies) {
        const tn_cpu_block x = last->walk ? block_of(c, last->walk) : c->buffer;
        evaluator->kernels->copy(&y, &x, c->rows, c->columns, tn_dtype_size(dtype));
        return;
    }

    value values[2 * TN_MAX_TERMS];
    for (int i = 0; i < evaluator->instruction_count - 1; i++)
        values[i] = execute(c, &evaluator->instructions[i], values);
    if (last->arity > 0 && !last->is_uniform && serves_as_register(c, &y, dtype))
        apply(c, last, values, value_of(c, &y));
    else store(c, &y, dtype, execute(c, last, values), last->is_uniform);
}

// A transpose wants square chunks. A long row goes alone if several would have to be gathered.
static void choose_chunk(const tn_cpu_evaluator *evaluator, int64_t region_columns, int64_t *rows,
                         int64_t *columns) {
    enum { SQUARE_SIDE = 32, LONG_ROW = 192 };
    const int64_t run = evaluator->grid.dims[1];
    if (evaluator->transposes) {
        const int64_t fewest_rows = TN_MIN(run, SQUARE_SIDE);
        const int64_t widest = TN_CPU_CHUNK / fewest_rows / TN_CPU_MAX_LANES * TN_CPU_MAX_LANES;
        *columns = TN_MIN(region_columns, widest);
    } else if (evaluator->only_copies || evaluator->requantiser) {
        *columns = region_columns;
        *rows = run;
        return;
    } else {
        *columns = TN_MIN(region_columns, TN_CPU_CHUNK);
    }
    const bool gathers = !evaluator->is_all_vector || *columns % evaluator->kernels->lanes != 0;
    *rows = gathers && *columns >= LONG_ROW && !evaluator->transposes ? 1 : TN_CPU_CHUNK / *columns;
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
