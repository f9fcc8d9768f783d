// The first k floats of each lane, in order. Once k are known, most of the rest lose to the last of
// them at a glance; those that do not are collected, and sorted in from time to time.
#include <math.h>

#include "backend/cpu/routines/grid.h"
#include "ir/primitives/reference.h"

enum { X, VALUES, POSITIONS };

typedef struct top {
    tn_cpu_grid grid; // a row for each lane
    tn_cpu_walk walks[3];
    bool descending;
    int64_t k, capacity;
    tn_cpu_cut lanes;
} top;

static void rank_lane(const top *t, const float *x, tn_ranked *ranked) {
    const int64_t step = t->walks[X].steps[0];
    const float sign = t->descending ? -1 : 1;
    int64_t count = 0;
    float last = NAN; // times the sign; nothing loses to a NaN
    for (int64_t i = 0; i < t->grid.dims[0]; i++) {
        if (x[i * step] * sign >= last) continue;
        const uint64_t key = tn_sort_key((tn_scalar){.f = x[i * step]}, TN_FLOAT32);
        ranked[count++] = (tn_ranked){t->descending ? ~key : key, i};
        if (count < t->capacity) continue;
        tn_rank(ranked, (size_t)count);
        count = t->k;
        last = x[ranked[count - 1].position * step] * sign;
    }
    tn_rank(ranked, (size_t)count);
}

static void run_task(const void *state, int64_t task, tn_cpu_worker *worker) {
    const top *t = state;
    const tn_cpu_span lanes = tn_cpu_piece(&t->lanes, task);
    const tn_cpu_walk *walks = t->walks;
    tn_ranked *ranked = (tn_ranked *)worker->workspace;
    for (int64_t lane = lanes.begin; lane < lanes.begin + lanes.count; lane++) {
        const float *x =
            (float *)walks[X].tensor->data + tn_cpu_row_offset(&t->grid, &walks[X], lane);
        float *values =
            (float *)walks[VALUES].tensor->data + tn_cpu_row_offset(&t->grid, &walks[VALUES], lane);
        int64_t *positions = (int64_t *)walks[POSITIONS].tensor->data +
                             tn_cpu_row_offset(&t->grid, &walks[POSITIONS], lane);
        rank_lane(t, x, ranked);
        for (int64_t i = 0; i < t->k; i++) {
            values[i * walks[VALUES].steps[0]] = x[ranked[i].position * walks[X].steps[0]];
            positions[i * walks[POSITIONS].steps[0]] = ranked[i].position;
        }
    }
}

static tn_status prepare(tn_cpu_step *step) {
    enum { LEAST_ROOM = 32 };
    TN_CPU_NEW_STATE(top, t, step);
    const tn_sort_attrs *attrs = &step->layer->stages[0].operation.attrs.sort;
    const tn_tensor *x = &step->operands[X];
    for (int i = X; i <= POSITIONS; i++) t->walks[i] = tn_cpu_broadcasting_walk(&step->operands[i]);
    const tn_cpu_order order = tn_cpu_memory_order(x, 1u << attrs->axis);
    t->grid = tn_cpu_make_grid(x->dims, &order, t->walks, TN_COUNT_OF(t->walks));
    t->descending = attrs->descending;
    t->k = step->operands[VALUES].dims[attrs->axis];
    t->capacity = TN_MIN(2 * t->k + LEAST_ROOM, t->grid.dims[0] + 1);

    tn_cpu_reserve(step, t->capacity * (int64_t)sizeof(tn_ranked));
    t->lanes = tn_cpu_cut_into(t->grid.row_count,
                               tn_cpu_task_goal(step, 4 * (double)tn_tensor_count(x)), 1);
    step->task_count = t->lanes.count;
    step->run_task = run_task;
    return TN_OK;
}

const tn_cpu_routine tn_cpu_top = {"top", prepare};
