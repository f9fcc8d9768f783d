// The position of the greatest or the least float along one axis.
#include <math.h>
#include <stdatomic.h>

#include "backend/cpu/routines/grid.h"

typedef struct argmax {
    float sign; // -1 turns the least into the greatest
    bool last_wins;
    tn_cpu_grid grid; // a row for each result
    tn_cpu_walk walks[2];
    tn_cpu_cut rows;
    _Atomic bool *met_nan;
} argmax;

// Written so that the compiler needs no branch that depends on the data.
static int64_t search(const argmax *a, const float *x, bool *met_nan) {
    const int64_t length = a->grid.dims[0], step = a->walks[0].steps[0];
    const int64_t first = a->last_wins ? length - 1 : 0, direction = a->last_wins ? -1 : 1;
    float best = -INFINITY;
    int64_t found = first;
    for (int64_t n = 0, i = first; n < length; n++, i += direction) {
        const float value = x[i * step] * a->sign;
        *met_nan |= isnan(value) != 0;
        found += (i - found) & -(int64_t)(value > best);
        best = value > best ? value : best;
    }
    return found;
}

static void run_task(const void *state, int64_t task, tn_cpu_worker *worker) {
    (void)worker;
    const argmax *a = state;
    const tn_cpu_span rows = tn_cpu_piece(&a->rows, task);
    const tn_cpu_walk *x = &a->walks[0], *y = &a->walks[1];
    bool met_nan = false;
    for (int64_t done = 0; done < rows.count;) {
        const tn_cpu_position position = tn_cpu_locate(&a->grid, rows.begin + done);
        const float *from = (const float *)x->tensor->data + tn_cpu_offset(&a->grid, x, &position);
        int64_t *to = (int64_t *)y->tensor->data + tn_cpu_offset(&a->grid, y, &position);
        const int64_t run = TN_MIN(rows.count - done, a->grid.dims[1] - position.index[1]);
        for (int64_t i = 0; i < run; i++)
            to[i * y->steps[1]] = search(a, from + i * x->steps[1], &met_nan);
        done += run;
    }
    if (met_nan) *a->met_nan = true;
}

// A NaN is rare enough to leave to the reference.
static tn_status conclude(const tn_cpu_step *step) {
    const argmax *a = step->state;
    return atomic_exchange(a->met_nan, false) ? tn_cpu_run_reference(step) : TN_OK;
}

static tn_status prepare(tn_cpu_step *step) {
    const tn_tensor *x = &step->operands[0];
    if (tn_tensor_count(x) == 0) return tn_cpu_reference.prepare(step);

    TN_CPU_NEW_STATE(argmax, a, step);
    const tn_reduce_attrs *attrs = &step->layer->stages[0].operation.attrs.reduce;
    *a = (argmax){
        .sign = attrs->combine == TN_COMBINE_ARGMIN ? -1.0f : 1.0f,
        .last_wins = attrs->last_wins,
        .walks = {tn_cpu_broadcasting_walk(x), tn_cpu_broadcasting_walk(tn_cpu_output(step))},
        .met_nan = TN_ARENA_NEW(step->arena, _Atomic bool)};
    if (!a->met_nan) return tn_out_of_memory("a layer's plan");
    const tn_cpu_order order = tn_cpu_memory_order(x, attrs->axes);
    a->grid = tn_cpu_make_grid(x->dims, &order, a->walks, TN_COUNT_OF(a->walks));
    a->rows = tn_cpu_cut_into(a->grid.row_count,
                              tn_cpu_task_goal(step, 2 * (double)tn_tensor_count(x)), 1);
    step->task_count = a->rows.count;
    step->run_task = run_task;
    step->conclude = conclude;
    return TN_OK;
}

const tn_cpu_routine tn_cpu_argmax = {"argmax", prepare};
