// Turns an expression into instructions.
#include "backend/cpu/routines/evaluator.h"

#include "backend/cpu/routines/chains.h"
#include "backend/cpu/routines/requantiser.h"

// Each leaf may need a cast, and so may the output.
enum { MAX_INSTRUCTIONS = 2 * TN_MAX_TERMS + 1 };

// The extra lines keep registers from falling on the same cache sets.
enum { REGISTER_SIZE = TN_CPU_CHUNK * sizeof(tn_scalar) + 5 * TN_CPU_LINE };

static bool has_walk(const tn_term *term) {
    return term->op == TN_OP_INPUT || term->op == TN_OP_INDEX;
}

// An index is walked like a tensor whose elements are their own offsets.
static tn_status make_walks(tn_cpu_evaluator *evaluator, const tn_cpu_step *step,
                            const tn_cpu_evaluator_spec *spec) {
    size_t count = 1;
    for (int i = 0; i < spec->expr.count; i++) count += has_walk(&spec->expr.terms[i]);
    tn_cpu_walk *walk = evaluator->walks = TN_ARENA_ARRAY(step->arena, tn_cpu_walk, count);
    if (!walk) return tn_out_of_memory("an expression");
    evaluator->walk_count = count;

    if (spec->output) *walk = tn_cpu_broadcasting_walk(spec->output);
    for (int i = 0; i < spec->expr.count; i++) {
        const tn_term *term = &spec->expr.terms[i];
        if (term->op == TN_OP_INDEX) (++walk)->steps[term->index] = 1;
        if (term->op == TN_OP_INPUT)
            *++walk = tn_cpu_broadcasting_walk(&step->operands[term->index]);
    }
    evaluator->grid = tn_cpu_make_grid(spec->dims, &spec->order, evaluator->walks, count);
    return TN_OK;
}

static bool lies_crosswise(const tn_cpu_evaluator *evaluator) {
    for (size_t i = 0; i < evaluator->walk_count; i++) {
        const int64_t *steps = evaluator->walks[i].steps;
        if (steps[0] != 0 && steps[0] != 1 && steps[1] == 1) return true;
    }
    return false;
}

static void move_to_second(int64_t *items, int from) {
    const int64_t moved = items[from];
    for (int i = from; i > 1; i--) items[i] = items[i - 1];
    items[1] = moved;
}

void tn_cpu_promote_axis(tn_cpu_evaluator *evaluator, int axis) {
    if (axis > 1) evaluator->requantiser = NULL;
    move_to_second(evaluator->grid.dims, axis);
    for (size_t i = 0; i < evaluator->walk_count; i++)
        move_to_second(evaluator->walks[i].steps, axis);
    evaluator->transposes = lies_crosswise(evaluator);
}

// A chain has its kernel already.
static void plan_call(tn_cpu_evaluator *evaluator, tn_cpu_instruction *instruction) {
    tn_cpu_term_call *call = &instruction->call;
    *call = (tn_cpu_term_call){.op = instruction->op, .dtype = instruction->dtype};
    instruction->is_uniform = true;
    for (int k = 0; k < instruction->arity; k++) {
        const tn_cpu_instruction *operand = &evaluator->instructions[instruction->operands[k]];
        instruction->is_uniform &= operand->is_uniform;
        call->masks[k] = operand->is_uniform ? 0 : -1;
        call->operand_type = operand->dtype;
    }
    call->columns = tn_cpu_form_of(call->dtype) == TN_FORM_WIDE ? 1 : evaluator->kernels->lanes;
    if (!instruction->kernel)
        instruction->kernel =
            evaluator->kernels->find_term(call->op, call->dtype, call->operand_type);
    if (instruction->kernel) return;
    instruction->kernel = tn_cpu_find_scalar_term(call->op, call->dtype, call->operand_type);
    evaluator->is_all_vector &= instruction->is_uniform;
}

static int append(tn_cpu_evaluator *evaluator, tn_cpu_instruction instruction) {
    if (instruction.arity > 0) plan_call(evaluator, &instruction);
    evaluator->instructions[evaluator->instruction_count] = instruction;
    return evaluator->instruction_count++;
}

static int append_cast(tn_cpu_evaluator *evaluator, int value, tn_dtype dtype) {
    if (evaluator->instructions[value].dtype == dtype) return value;
    return append(
        evaluator,
        (tn_cpu_instruction){.op = TN_OP_CAST, .dtype = dtype, .arity = 1, .operands = {value}});
}

static const void *spread(tn_arena *arena, tn_scalar value, tn_dtype dtype) {
    const tn_cpu_form form = tn_cpu_form_of(dtype);
    tn_scalar *lanes = TN_ARENA_ARRAY(arena, tn_scalar, TN_CPU_MAX_LANES / 2);
    if (lanes && form == TN_FORM_WIDE) *lanes = value;
    for (int i = 0; lanes && form != TN_FORM_WIDE && i < TN_CPU_MAX_LANES; i++)
        tn_scalar_store((int32_t *)lanes + i, form == TN_FORM_FLOAT ? TN_FLOAT32 : TN_INT32, value);
    return lanes;
}

static tn_status translate(tn_cpu_evaluator *evaluator, const tn_cpu_step *step,
                           const tn_expr *expr) {
    int values[TN_MAX_TERMS];
    tn_cpu_link links[TN_MAX_TERMS];
    tn_cpu_find_chains(expr, links);
    const tn_cpu_walk *walk = evaluator->walks;
    for (int i = 0; i < expr->count; i++) {
        const tn_term *term = &expr->terms[i];
        if (links[i].is_inner) continue;
        tn_cpu_instruction next = {.op = term->op,
                                   .dtype = term->dtype,
                                   .arity = links[i].arity,
                                   .kernel = evaluator->kernels->chains[links[i].chain]};
        for (int k = 0; k < next.arity; k++) next.operands[k] = values[links[i].operands[k]];
        if (has_walk(term)) next.walk = ++walk;
        if (term->op == TN_OP_RESULT) next.dtype = evaluator->buffer_type;
        if (term->op == TN_OP_INPUT) {
            const tn_dtype loaded = tn_dtype_computed_as(walk->tensor->dtype);
            if (term->dtype != TN_INT32 || tn_cpu_form_of(loaded) != TN_FORM_INT)
                next.dtype = loaded;
            next.is_uniform = tn_cpu_stands_still(&evaluator->grid, walk);
        } else if (term->op == TN_OP_CONSTANT || term->op == TN_OP_PARAM) {
            const bool is_param = term->op == TN_OP_PARAM;
            next.op = TN_OP_CONSTANT;
            next.is_uniform = true;
            next.constant = spread(
                step->arena, is_param ? step->params[term->index] : term->constant, next.dtype);
            if (!next.constant) return tn_out_of_memory("an expression");
        }
        values[i] = append_cast(evaluator, append(evaluator, next), term->dtype);
    }
    return TN_OK;
}

// A result never takes the register of one of its own operands, which may be of another width.
static void assign_registers(tn_cpu_evaluator *evaluator, tn_cpu_step *step) {
    int last_uses[MAX_INSTRUCTIONS], holders[MAX_INSTRUCTIONS];
    for (int i = 0; i < evaluator->instruction_count; i++) {
        const tn_cpu_instruction *instruction = &evaluator->instructions[i];
        last_uses[i] = i;
        for (int k = 0; k < instruction->arity; k++) last_uses[instruction->operands[k]] = i;
    }
    evaluator->spare_offset = tn_cpu_reserve(step, REGISTER_SIZE);
    int register_count = 0;
    for (int i = 0; i < evaluator->instruction_count; i++) {
        tn_cpu_instruction *instruction = &evaluator->instructions[i];
        if (instruction->op == TN_OP_CONSTANT) continue;
        int r = 0;
        while (r < register_count && last_uses[holders[r]] >= i) r++;
        instruction->offset = r < register_count ? evaluator->instructions[holders[r]].offset
                                                 : tn_cpu_reserve(step, REGISTER_SIZE);
        register_count = TN_MAX(register_count, r + 1);
        holders[r] = i;
    }
}

tn_status tn_cpu_evaluator_init(tn_cpu_evaluator *evaluator, tn_cpu_step *step,
                                const tn_cpu_evaluator_spec *spec) {
    *evaluator = (tn_cpu_evaluator){
        .kernels = step->machine->kernels, .buffer_type = spec->buffer_type, .is_all_vector = true};
    TN_TRY(make_walks(evaluator, step, spec));
    evaluator->transposes = lies_crosswise(evaluator);

    evaluator->instructions = TN_ARENA_ARRAY(step->arena, tn_cpu_instruction,
                                             (size_t)spec->expr.count + evaluator->walk_count + 1);
    if (!evaluator->instructions) return tn_out_of_memory("an expression");
    TN_TRY(translate(evaluator, step, &spec->expr));

    // A narrower buffer of integers takes the low bits, which needs no cast.
    const tn_dtype stored = spec->output ? spec->output->dtype : spec->buffer_type;
    if (spec->output || tn_dtype_is_float(stored))
        append_cast(evaluator, evaluator->instruction_count - 1, tn_dtype_computed_as(stored));
    assign_registers(evaluator, step);

    const tn_cpu_instruction *first = evaluator->instructions;
    evaluator->only_copies = evaluator->instruction_count == 1 &&
                             ((first->op == TN_OP_INPUT && first->walk->tensor->dtype == stored) ||
                              (first->op == TN_OP_RESULT && spec->buffer_type == stored));
    return tn_cpu_find_requantiser(evaluator, step, &spec->expr);
}

tn_status tn_cpu_reader_init(tn_cpu_evaluator *reader, tn_cpu_step *step, int input,
                             const int64_t *dims, const tn_cpu_order *order) {
    const tn_term term = {.op = TN_OP_INPUT, .dtype = TN_FLOAT32, .index = (uint8_t)input};
    const tn_cpu_evaluator_spec spec = {
        .expr = {&term, 1}, .dims = dims, .order = *order, .buffer_type = TN_FLOAT32};
    return tn_cpu_evaluator_init(reader, step, &spec);
}
