// Scatter that replaces, or adds floats. The threads copy the data, and one then applies the
// updates.
#include "backend/cpu/routines/evaluator.h"
#include "backend/cpu/routines/indexing.h"

typedef struct scatter {
    tn_cpu_evaluator copier;
    tn_cpu_cut rows, columns;
    tn_cpu_indexing indexing;
} scatter;

static void run_task(const void *state, int64_t task, tn_cpu_worker *worker) {
    const scatter *s = state;
    tn_cpu_region region = {.columns = tn_cpu_take_piece(&s->columns, &task)};
    region.rows = tn_cpu_piece(&s->rows, task);
    tn_cpu_evaluate(&s->copier, &region, worker->workspace);
}

// The reference finds a bad index again, and words the error.
static tn_status apply_updates(const tn_cpu_step *step) {
    const tn_cpu_indexing *indexing = &((const scatter *)step->state)->indexing;
    const tn_cpu_span rows = {0, indexing->grid.row_count}, columns = {0, indexing->grid.dims[0]};
    return tn_cpu_transfer_rows(indexing, rows, columns) ? TN_OK : tn_cpu_run_reference(step);
}

static tn_status prepare(tn_cpu_step *step) {
    TN_CPU_NEW_STATE(scatter, s, step);
    const tn_tensor *y = tn_cpu_output(step);
    const bool adds = step->layer->stages[0].operation.attrs.index.combine == TN_COMBINE_SUM;
    s->indexing = tn_cpu_make_indexing(step, adds ? TN_TRANSFER_ADD : TN_TRANSFER_REPLACE,
                                       &step->operands[1], y);

    const tn_term data = {.op = TN_OP_INPUT, .dtype = (uint8_t)tn_dtype_computed_as(y->dtype)};
    const tn_cpu_evaluator_spec spec = {.expr = {&data, 1},
                                        .dims = y->dims,
                                        .order = tn_cpu_memory_order(y, UINT32_MAX),
                                        .output = y};
    TN_TRY(tn_cpu_evaluator_init(&s->copier, step, &spec));
    const int64_t goal = tn_cpu_task_goal(step, (double)tn_tensor_count(y) / 4);
    s->rows = tn_cpu_cut_into(s->copier.grid.row_count, goal, 1);
    s->columns = tn_cpu_cut_into(s->copier.grid.dims[0], goal / s->rows.count, TN_CPU_MAX_LANES);
    step->task_count = s->rows.count * s->columns.count;
    step->run_task = run_task;
    step->conclude = apply_updates;
    return TN_OK;
}

const tn_cpu_routine tn_cpu_scatter = {"scatter", prepare};
