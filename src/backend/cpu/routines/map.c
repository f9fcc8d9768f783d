// Any element-wise expression, which includes copies and transposes.
#include "backend/cpu/routines/evaluator.h"

typedef struct map {
    tn_cpu_evaluator evaluator;
    tn_cpu_cut rows, columns;
} map;

static void run_task(const void *state, int64_t task, tn_cpu_worker *worker) {
    const map *m = state;
    tn_cpu_region region = {.rows = tn_cpu_take_piece(&m->rows, &task)};
    region.columns = tn_cpu_take_piece(&m->columns, &task);
    tn_cpu_evaluate(&m->evaluator, &region, worker->workspace);
}

static tn_status prepare(tn_cpu_step *step) {
    TN_CPU_NEW_STATE(map, m, step);
    const tn_tensor *y = tn_cpu_output(step);
    const tn_cpu_evaluator_spec spec = {.expr = step->layer->stages[0].operation.expr,
                                        .dims = y->dims,
                                        .order = tn_cpu_memory_order(y, UINT32_MAX),
                                        .output = y,
                                        .any_row_order = true};
    TN_TRY(tn_cpu_evaluator_init(&m->evaluator, step, &spec));

    const int64_t rows = m->evaluator.grid.row_count, columns = m->evaluator.grid.dims[0];
    const double cycles = (double)(rows * columns) * (1 + spec.expr.count / 4.0) / 4;
    int64_t goal = tn_cpu_task_goal(step, cycles);
    bool cuts_columns = rows < goal;
    if (m->evaluator.transposes) { // both sides of a task's block should stay in the cache
        goal = TN_MAX(goal, rows * columns / (step->machine->cache_size / 32));
        cuts_columns = columns > rows;
    }
    const int64_t row_unit = m->evaluator.transposes ? 2 * TN_CPU_MAX_LANES : 1;
    m->rows = tn_cpu_cut_into(rows, cuts_columns ? 1 : goal, row_unit);
    m->columns = tn_cpu_cut_into(columns, cuts_columns ? goal : 1, 2 * TN_CPU_MAX_LANES);
    step->task_count = m->rows.count * m->columns.count;
    step->run_task = run_task;
    return TN_OK;
}

const tn_cpu_routine tn_cpu_map = {"map", prepare};
