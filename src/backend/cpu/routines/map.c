// Any element-wise expression, which includes copies and transposes.
#include "backend/cpu/routines/evaluator.h"

// The grid's rows are seen as `bands` of equal length, and a task takes the same piece of several.
typedef struct map {
    tn_cpu_evaluator evaluator;
    tn_cpu_cut rows, columns, bands;
} map;

static void run_task(const void *state, int64_t task, tn_cpu_worker *worker) {
    const map *m = state;
    tn_cpu_region region = {.rows = tn_cpu_take_piece(&m->rows, &task)};
    region.columns = tn_cpu_take_piece(&m->columns, &task);
    const tn_cpu_span bands = tn_cpu_piece(&m->bands, task);
    region.rows.begin += bands.begin * m->rows.length;
    for (int64_t i = 0; i < bands.count; i++, region.rows.begin += m->rows.length)
        tn_cpu_evaluate(&m->evaluator, &region, worker->workspace);
}

enum { SHORT_AXIS = 16 };

// The axis along which a tensor that lies across the columns is adjacent, or 0.
static int find_crosswise_axis(const tn_cpu_evaluator *evaluator) {
    for (size_t i = 0; i < evaluator->walk_count; i++) {
        const int64_t *steps = evaluator->walks[i].steps;
        for (int axis = 1; axis < evaluator->grid.rank && steps[0] != 0 && steps[0] != 1; axis++)
            if (steps[axis] == 1 && evaluator->grid.dims[axis] >= SHORT_AXIS / 2) return axis;
    }
    return 0;
}

// Chunks are evenly spaced rows, so a shuffle's short axes would make them tiny. Puts the first
// long axis before them, and returns the product of their lengths.
static int64_t pass_short_axes(tn_cpu_evaluator *evaluator) {
    const tn_cpu_grid *grid = &evaluator->grid;
    int64_t passed = 1;
    for (int axis = 1; axis < grid->rank; passed *= grid->dims[axis++]) {
        if (passed * grid->dims[0] > TN_CPU_CHUNK / 4) break;
        if (grid->dims[axis] < SHORT_AXIS || grid->dims[axis] * grid->dims[0] < 4 * SHORT_AXIS)
            continue;
        tn_cpu_promote_axis(evaluator, axis);
        return passed;
    }
    return 1;
}

static void cut_work(map *m, const tn_cpu_step *step, int64_t passed) {
    enum { BAND_PIECE = 4096, UNIT = 2 * TN_CPU_MAX_LANES };
    const tn_cpu_grid *grid = &m->evaluator.grid;
    const int64_t rows = grid->row_count, columns = grid->dims[0];
    if (passed > 1) {
        m->rows =
            tn_cpu_cut_into(grid->dims[1], grid->dims[1] * passed * columns / BAND_PIECE, UNIT);
        m->columns = tn_cpu_cut_into(columns, 1, 1);
        m->bands = tn_cpu_cut_into(rows / grid->dims[1], rows / grid->dims[1] / passed, 1);
        return;
    }
    const double cycles = (double)(rows * columns) * (1 + m->evaluator.instruction_count / 4.0) / 4;
    int64_t goal = tn_cpu_task_goal(step, cycles);
    bool cuts_columns = rows < goal;
    if (m->evaluator.transposes) { // both sides of a task's block should stay in the cache
        goal = TN_MAX(goal, rows * columns / (step->machine->cache_size / 32));
        cuts_columns = columns > rows;
    }
    m->rows = tn_cpu_cut_into(rows, cuts_columns ? 1 : goal, m->evaluator.transposes ? UNIT : 1);
    m->columns = tn_cpu_cut_into(columns, cuts_columns ? goal : 1, UNIT);
    m->bands = tn_cpu_cut_into(1, 1, 1);
}

static tn_status prepare(tn_cpu_step *step) {
    TN_CPU_NEW_STATE(map, m, step);
    const tn_tensor *y = tn_cpu_output(step);
    const tn_cpu_evaluator_spec spec = {.expr = step->layer->stages[0].operation.expr,
                                        .dims = y->dims,
                                        .order = tn_cpu_memory_order(y, UINT32_MAX),
                                        .output = y};
    TN_TRY(tn_cpu_evaluator_init(&m->evaluator, step, &spec));
    const int crosswise =
        m->evaluator.grid.dims[0] >= SHORT_AXIS / 2 ? find_crosswise_axis(&m->evaluator) : 0;
    if (crosswise) tn_cpu_promote_axis(&m->evaluator, crosswise);
    cut_work(m, step, crosswise ? 1 : pass_short_axes(&m->evaluator));
    step->task_count = m->rows.count * m->columns.count * m->bands.count;
    step->run_task = run_task;
    return TN_OK;
}

const tn_cpu_routine tn_cpu_map = {"map", prepare};
