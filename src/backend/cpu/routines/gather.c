// Gather, for elements of any type.
#include <stdatomic.h>

#include "backend/cpu/routines/indexing.h"

typedef struct gather {
    tn_cpu_indexing indexing;
    tn_cpu_cut rows, columns;
    atomic_bool *met_bad_index;
} gather;

static void run_task(const void *state, int64_t task, tn_cpu_worker *worker) {
    (void)worker;
    const gather *g = state;
    const tn_cpu_span columns = tn_cpu_take_piece(&g->columns, &task);
    if (!tn_cpu_transfer_rows(&g->indexing, tn_cpu_piece(&g->rows, task), columns))
        atomic_store(g->met_bad_index, true);
}

// The reference finds the first bad index again, and words the error.
static tn_status conclude(const tn_cpu_step *step) {
    const gather *g = step->state;
    return atomic_exchange(g->met_bad_index, false) ? tn_cpu_run_reference(step) : TN_OK;
}

static tn_status prepare(tn_cpu_step *step) {
    TN_CPU_NEW_STATE(gather, g, step);
    const tn_tensor *y = tn_cpu_output(step);
    g->indexing = tn_cpu_make_indexing(step, TN_TRANSFER_GATHER, y, &step->operands[0]);
    g->met_bad_index = TN_ARENA_NEW(step->arena, atomic_bool);
    if (!g->met_bad_index) return tn_out_of_memory("a layer's plan");

    const double cycles = (double)tn_tensor_count(y) * (g->indexing.pairs_rows ? 0.5 : 6);
    const int64_t goal = tn_cpu_task_goal(step, cycles);
    g->rows = tn_cpu_cut_into(g->indexing.grid.row_count, goal, 1);
    g->columns = tn_cpu_cut_into(g->indexing.grid.dims[0], goal / g->rows.count, TN_CPU_MAX_LANES);
    step->task_count = g->rows.count * g->columns.count;
    step->run_task = run_task;
    step->conclude = conclude;
    return TN_OK;
}

const tn_cpu_routine tn_cpu_gather = {"gather", prepare};
