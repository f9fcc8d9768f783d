#include "backend/schedule.h"

#include <stdlib.h>

#include "backend/draft.h"
#include "base/checked.h"

static tn_dim dim_of(const tn_schedule *schedule, tn_formula_id id) {
    return schedule->graph->module->dims.nodes.items[id];
}

static bool is_early(const tn_schedule *schedule, tn_dim dim) {
    return dim->symbols_used <= schedule->early_symbols;
}

tn_status tn_schedule_init(tn_schedule *schedule, tn_graph *graph) {
    *schedule = (tn_schedule){.graph = graph};
    schedule->bindings =
        tn_zalloc_array(graph->module->dims.symbol_count, sizeof *schedule->bindings);
    return schedule->bindings ? TN_OK : tn_out_of_memory("symbols");
}

void tn_schedule_release(tn_schedule *schedule) {
    tn_free(schedule->bindings);
    tn_free((void *)schedule->bound.items);
    tn_free(schedule->visits.items);
    tn_free(schedule->found.items);
}

void tn_schedule_enter(tn_schedule *schedule) {
    schedule->depth++;
}

void tn_schedule_leave(tn_schedule *schedule) {
    for (; schedule->bound.count; schedule->bound.count--) {
        tn_symbol_binding *binding =
            &schedule->bindings[schedule->bound.items[schedule->bound.count - 1]->value.i];
        if (binding->depth != schedule->depth) break;
        binding->depth = 0;
    }
    schedule->depth--;
}

// False unless the formula is a symbol that had no value.
static bool bind_symbol(tn_schedule *schedule, tn_formula_id id, size_t step) {
    const tn_dim dim = dim_of(schedule, id);
    if (!tn_dim_is_symbol(dim) || schedule->bindings[dim->value.i].depth) return false;
    schedule->bindings[dim->value.i] = (tn_symbol_binding){schedule->depth, step};
    tn_graph_keep(schedule->graph, TN_LIST_PUSH(&schedule->bound, dim));
    return true;
}

void tn_schedule_bind(tn_schedule *schedule, tn_layer *layer, size_t step) {
    for (size_t i = 0; layer->kind == TN_LAYER_READ && i < layer->params.count; i++)
        bind_symbol(schedule, layer->params.items[i], step);
    if (layer->kind != TN_LAYER_ENTRY && layer->kind != TN_LAYER_IF && layer->kind != TN_LAYER_LOOP)
        return;
    for (size_t i = layer->input_count; i < layer->operands.count; i++) {
        tn_operand *operand = &layer->operands.items[i];
        for (int axis = 0; axis < operand->rank; axis++)
            if (bind_symbol(schedule, operand->dims[axis], step)) operand->binds |= 1U << axis;
    }
    if (layer->kind != TN_LAYER_ENTRY || schedule->depth > 1) return;
    const uint32_t symbol_count = schedule->graph->module->dims.symbol_count;
    while (schedule->early_symbols < symbol_count &&
           schedule->bindings[schedule->early_symbols].depth)
        schedule->early_symbols++;
}

// A walk gathers in `found` the formulas that are not early and that its roots depend on.

static tn_status begin_walk(tn_schedule *schedule) {
    while (schedule->visits.count < schedule->graph->module->dims.nodes.count)
        TN_TRY(TN_LIST_PUSH(&schedule->visits, 0));
    schedule->walk++;
    schedule->found.count = 0;
    return TN_OK;
}

static void visit(tn_schedule *schedule, tn_formula_id id) {
    if (is_early(schedule, dim_of(schedule, id)) || schedule->visits.items[id] == schedule->walk)
        return;
    schedule->visits.items[id] = schedule->walk;
    tn_graph_keep(schedule->graph, TN_LIST_PUSH(&schedule->found, id));
}

static void finish_walk(tn_schedule *schedule) {
    for (size_t i = 0; i < schedule->found.count; i++) {
        const tn_dim dim = dim_of(schedule, schedule->found.items[i]);
        for (int j = 0; j < tn_opcode_arity(dim->op); j++) visit(schedule, dim->operands[j]->index);
    }
}

// The first step of the block by which all that the walk found is bound; SIZE_MAX if none.
static size_t first_ready_step(const tn_schedule *schedule) {
    size_t step = 1;
    for (size_t i = 0; i < schedule->found.count; i++) {
        const tn_dim dim = dim_of(schedule, schedule->found.items[i]);
        if (!tn_dim_is_symbol(dim)) continue;
        const tn_symbol_binding *binding = &schedule->bindings[dim->value.i];
        if (binding->depth == 0) return SIZE_MAX;
        if (binding->depth == schedule->depth) step = TN_MAX(step, binding->step + 1);
    }
    return step;
}

// Null for a check on symbols that are never bound, whose node was dropped.
static tn_step *step_for_check(tn_schedule *schedule, tn_step *steps, const tn_check *check) {
    if (!tn_graph_keep(schedule->graph, begin_walk(schedule))) return NULL;
    visit(schedule, check->condition->index);
    finish_walk(schedule);
    const size_t step = first_ready_step(schedule);
    return step == SIZE_MAX ? NULL : &steps[step];
}

static tn_shape_check store_check(tn_graph *graph, const tn_check *check) {
    tn_shape_check stored = {check->condition->index, check->origin, check->message, {0}};
    stored.shown.items = TN_GRAPH_ARRAY(graph, tn_formula_id, TN_COUNT_OF(check->shown));
    for (size_t i = 0; stored.shown.items && i < TN_COUNT_OF(check->shown); i++)
        if (check->shown[i]) stored.shown.items[stored.shown.count++] = check->shown[i]->index;
    return stored;
}

static tn_status place_checks(tn_schedule *schedule, tn_step *steps, size_t step_count,
                              const tn_check *checks) {
    for (const tn_check *check = checks; check; check = check->next) {
        tn_step *step = step_for_check(schedule, steps, check);
        if (step) step->checks.count++;
    }
    for (size_t i = 0; i < step_count; i++) {
        steps[i].checks.items =
            TN_GRAPH_ARRAY(schedule->graph, tn_shape_check, steps[i].checks.count);
        steps[i].checks.count = 0;
    }
    TN_TRY(tn_graph_status(schedule->graph));
    for (const tn_check *check = checks; check; check = check->next) {
        tn_step *step = step_for_check(schedule, steps, check);
        if (step) step->checks.items[step->checks.count++] = store_check(schedule->graph, check);
    }
    return tn_graph_status(schedule->graph);
}

static void visit_layer(tn_schedule *schedule, const tn_program *program, const tn_layer *layer) {
    for (size_t i = 0; i < layer->params.count; i++) visit(schedule, layer->params.items[i]);
    for (size_t i = 0; i < layer->operands.count; i++) {
        const tn_operand *operand = &layer->operands.items[i];
        visit(schedule, program->areas.items[operand->area].count);
        visit(schedule, operand->offset);
        for (int axis = 0; axis < operand->rank; axis++) {
            visit(schedule, operand->dims[axis]);
            visit(schedule, operand->strides[axis]);
        }
    }
}

static int compare_ids(const void *a, const void *b) {
    const tn_formula_id first = *(const tn_formula_id *)a, second = *(const tn_formula_id *)b;
    return (first > second) - (first < second);
}

// How many of the bound symbols come from the main graph's inputs. Those are the first.
static size_t count_input_symbols(const tn_schedule *schedule) {
    size_t count = 0;
    for (; count < schedule->bound.count; count++) {
        const int64_t number = schedule->bound.items[count]->value.i;
        if (schedule->bindings[number].step > 0 || schedule->bindings[number].depth > 1) break;
    }
    return count;
}

static tn_status store_needs(tn_schedule *schedule, tn_step *step) {
    const size_t found = schedule->found.count, given = count_input_symbols(schedule);
    step->formulas.items = TN_GRAPH_ARRAY(schedule->graph, tn_formula_id, found);
    step->symbols.items = TN_GRAPH_ARRAY(schedule->graph, tn_formula_id, found + given);
    TN_TRY(tn_graph_status(schedule->graph));
    for (size_t i = 0; i < given; i++)
        step->symbols.items[step->symbols.count++] = schedule->bound.items[i]->index;
    if (found) qsort(schedule->found.items, found, sizeof(tn_formula_id), compare_ids);
    for (size_t i = 0; i < found; i++) {
        const tn_formula_id id = schedule->found.items[i];
        tn_formula_ids *list =
            tn_dim_is_symbol(dim_of(schedule, id)) ? &step->symbols : &step->formulas;
        list->items[list->count++] = id;
    }
    return TN_OK;
}

static tn_status schedule_step(tn_schedule *schedule, const tn_program *program, tn_step *step,
                               size_t position) {
    const tn_layer *layers = &program->layers.items[step->first_layer];
    TN_TRY(begin_walk(schedule));
    for (size_t i = 0; i < step->layer_count; i++) visit_layer(schedule, program, &layers[i]);
    finish_walk(schedule);
    const bool binds = layers->kind >= TN_LAYER_READ;
    if (first_ready_step(schedule) > position + binds)
        return tn_fail(TN_INTERNAL_ERROR, "'%s' needs a size that is not yet known", layers->name);

    for (size_t i = 0; i < step->checks.count; i++) {
        const tn_shape_check *check = &step->checks.items[i];
        visit(schedule, check->condition);
        for (size_t j = 0; j < check->shown.count; j++) visit(schedule, check->shown.items[j]);
    }
    finish_walk(schedule);
    return store_needs(schedule, step);
}

tn_status tn_schedule_block(tn_schedule *schedule, tn_program *program, const tn_block *block,
                            const tn_check *checks) {
    TN_TRY(tn_dims_status(&schedule->graph->module->dims));
    tn_step *steps = &program->steps.items[block->first_step];
    TN_TRY(place_checks(schedule, steps, block->step_count, checks));
    for (size_t i = 0; i < block->step_count; i++)
        TN_TRY(schedule_step(schedule, program, &steps[i], i));
    return TN_OK;
}

void tn_schedule_store_formulas(const tn_schedule *schedule, tn_program *program) {
    const size_t count = schedule->graph->module->dims.nodes.count;
    tn_formula *formulas = TN_GRAPH_ARRAY(schedule->graph, tn_formula, count);
    if (!formulas) return;
    for (size_t i = 0; i < count; i++) {
        const tn_dim dim = dim_of(schedule, (tn_formula_id)i);
        formulas[i] = (tn_formula){.op = dim->op,
                                   .dtype = dim->dtype,
                                   .value = dim->value,
                                   .low = dim->low,
                                   .high = dim->high,
                                   .name = dim->name,
                                   .early = is_early(schedule, dim)};
        for (int j = 0; j < tn_opcode_arity(dim->op); j++)
            formulas[i].operands[j] = dim->operands[j]->index;
    }
    program->formulas.items = formulas;
    program->formulas.count = count;
}
