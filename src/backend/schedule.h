// Which symbols have values at each point of a program, and so when each formula can be evaluated
// and each check made.
#ifndef TN_BACKEND_SCHEDULE_H
#define TN_BACKEND_SCHEDULE_H

#include "backend/program.h"

typedef struct tn_symbol_binding {
    size_t depth; // of the block that binds it, from 1; 0 while it is unbound
    size_t step;  // in that block
} tn_symbol_binding;

typedef struct tn_schedule {
    tn_graph *graph;
    size_t depth;
    tn_symbol_binding *bindings; // by symbol number
    TN_LIST(tn_dim) bound;       // in the order of binding
    uint32_t early_symbols;      // the first so many are bound by the main block's entry

    // For walking formulas.
    TN_LIST(size_t) visits; // by formula: the last walk that reached it
    size_t walk;
    TN_LIST(tn_formula_id) found;
} tn_schedule;

tn_status tn_schedule_init(tn_schedule *schedule, tn_graph *graph);
void tn_schedule_release(tn_schedule *schedule);

// Leaving a block unbinds what it bound.
void tn_schedule_enter(tn_schedule *schedule);
void tn_schedule_leave(tn_schedule *schedule);

// Notes what `layer`, at that step of the present block, binds, and sets its operands' `binds`.
void tn_schedule_bind(tn_schedule *schedule, tn_layer *layer, size_t step);

// Fills in the checks, formulas and symbols of each step of the present block.
tn_status tn_schedule_block(tn_schedule *schedule, tn_program *program, const tn_block *block,
                            const tn_check *checks);

// A formula's id is its dimension's index.
void tn_schedule_store_formulas(const tn_schedule *schedule, tn_program *program);

#endif
