// The minimum and the maximum of a whole tensor of floats, which are the layer's two outputs.
#include <math.h>

#include "backend/cpu/routines/grid.h"

typedef struct range {
    const tn_cpu_narrow_kernels *kernels;
    tn_cpu_grid grid;
    tn_cpu_walk x;
    tn_cpu_cut rows, columns;
    float (*partials)[2]; // one for each task
} range;

// The kernel wants several rows, so one long row is folded.
static void widen_by_row(const range *r, const float *x, int64_t count, float *bounds) {
    enum { FOLDS = 4 };
    const int64_t length = count / (FOLDS * TN_CPU_MAX_LANES) * TN_CPU_MAX_LANES;
    if (length > 0) r->kernels->range(x, length, FOLDS, length, bounds);
    if (count > FOLDS * length)
        r->kernels->range(x + FOLDS * length, 0, 1, count - FOLDS * length, bounds);
}

static void run_task(const void *state, int64_t task, tn_cpu_worker *worker) {
    (void)worker;
    const range *r = state;
    float *bounds = r->partials[task];
    bounds[0] = INFINITY;
    bounds[1] = -INFINITY;
    const tn_cpu_span columns = tn_cpu_take_piece(&r->columns, &task);
    const tn_cpu_span rows = tn_cpu_piece(&r->rows, task);
    for (int64_t done = 0, run; done < rows.count; done += run) {
        const tn_cpu_position at = tn_cpu_locate(&r->grid, rows.begin + done);
        const float *x = (float *)r->x.tensor->data + tn_cpu_offset(&r->grid, &r->x, &at);
        run = TN_MIN(rows.count - done, r->grid.dims[1] - at.index[1]);
        if (run == 1) widen_by_row(r, x + columns.begin, columns.count, bounds);
        else r->kernels->range(x + columns.begin, r->x.steps[1], run, columns.count, bounds);
    }
}

static tn_status combine_parts(const tn_cpu_step *step) {
    const range *r = step->state;
    float bounds[] = {INFINITY, -INFINITY};
    if (step->task_count > 0) widen_by_row(r, r->partials[0], 2 * step->task_count, bounds);
    for (int i = 0; i < 2; i++) *(float *)tn_cpu_output(step)[i].data = bounds[i];
    return TN_OK;
}

static tn_status prepare(tn_cpu_step *step) {
    TN_CPU_NEW_STATE(range, r, step);
    const tn_tensor *x = &step->operands[0];
    const int64_t count = tn_tensor_count(x);
    step->run_task = run_task;
    step->conclude = combine_parts;
    if (count == 0) return TN_OK;
    tn_cpu_order order = tn_cpu_memory_order(x, UINT32_MAX);
    if (x->strides[order.axes[0]] != 1) order.column_axes = 0;
    *r = (range){.kernels = step->machine->narrow, .x = tn_cpu_broadcasting_walk(x)};
    r->grid = tn_cpu_make_grid(x->dims, &order, &r->x, 1);
    const int64_t goal = tn_cpu_task_goal(step, (double)count / 8);
    r->rows = tn_cpu_cut_into(r->grid.row_count, goal, 1);
    r->columns = tn_cpu_cut_into(r->grid.dims[0], goal / r->rows.count, 4 * TN_CPU_MAX_LANES);
    step->task_count = r->rows.count * r->columns.count;
    r->partials = (float(*)[2])TN_ARENA_ARRAY(step->arena, float, 2 * (size_t)step->task_count);
    return r->partials ? TN_OK : tn_out_of_memory("a reduction's partial results");
}

const tn_cpu_routine tn_cpu_range = {"range", prepare};
