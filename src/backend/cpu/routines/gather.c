// Gather, for elements of any type. Where the indices do not change along a row, it copies rows.
#include <stdatomic.h>
#include <string.h>

#include "backend/cpu/routines/grid.h"

enum { OUTPUT, DATA, FIRST_INDEX };

typedef struct gather {
    const tn_cpu_kernels *kernels;
    tn_cpu_grid grid;
    tn_cpu_walk walks[FIRST_INDEX + TN_MAX_RANK]; // the data's leaves out the indexed axes
    int index_count, indexed_axes[TN_MAX_RANK];
    bool copies_rows;
    int64_t size; // of an element
    tn_cpu_cut rows, columns;
    atomic_bool *met_bad_index;
} gather;

// Adds what the indices of one element contribute to `*offset`; false if one is out of range.
static inline bool apply_indices(const gather *g, const int64_t *starts, int64_t column,
                                 int64_t *offset) {
    const tn_tensor *data = g->walks[DATA].tensor;
    for (int i = 0; i < g->index_count; i++) {
        const tn_cpu_walk *walk = &g->walks[FIRST_INDEX + i];
        const int64_t at = starts[FIRST_INDEX + i] + column * walk->steps[0];
        const void *indices = walk->tensor->data;
        const int64_t index = walk->tensor->dtype == TN_INT64 ? ((const int64_t *)indices)[at]
                                                              : ((const int32_t *)indices)[at];
        const int64_t length = data->dims[g->indexed_axes[i]];
        if (index < -length || index >= length) return false;
        *offset += (index < 0 ? index + length : index) * data->strides[g->indexed_axes[i]];
    }
    return true;
}

static bool gather_row(const gather *g, int64_t row, tn_cpu_span columns) {
    const tn_cpu_position position = tn_cpu_locate(&g->grid, row);
    int64_t starts[FIRST_INDEX + TN_MAX_RANK] = {0};
    for (int i = 0; i < FIRST_INDEX + g->index_count; i++)
        starts[i] = tn_cpu_offset(&g->grid, &g->walks[i], &position);
    const tn_cpu_walk *y = &g->walks[OUTPUT], *data = &g->walks[DATA];

    for (int64_t i = columns.begin; i < columns.begin + columns.count; i++) {
        int64_t offset = starts[DATA] + i * data->steps[0];
        if (!apply_indices(g, starts, i, &offset)) return false;
        char *to = (char *)y->tensor->data + (starts[OUTPUT] + i * y->steps[0]) * g->size;
        char *from = (char *)data->tensor->data + offset * g->size;
        if (g->copies_rows) {
            g->kernels->copy(&(tn_cpu_block){to, 0, y->steps[0]},
                             &(tn_cpu_block){from, 0, data->steps[0]}, 1, columns.count,
                             (size_t)g->size);
            break;
        }
        if (g->size == sizeof(float)) memcpy(to, from, sizeof(float));
        else memcpy(to, from, (size_t)g->size);
    }
    return true;
}

static void run_task(const void *state, int64_t task, tn_cpu_worker *worker) {
    (void)worker;
    const gather *g = state;
    const tn_cpu_span columns = tn_cpu_take_piece(&g->columns, &task);
    const tn_cpu_span rows = tn_cpu_piece(&g->rows, task);
    for (int64_t row = rows.begin; row < rows.begin + rows.count; row++)
        if (!gather_row(g, row, columns)) atomic_store(g->met_bad_index, true);
}

// The reference finds the first bad index again, and words the error.
static tn_status conclude(const tn_cpu_step *step) {
    const gather *g = step->state;
    return atomic_exchange(g->met_bad_index, false) ? tn_cpu_run_reference(step) : TN_OK;
}

static tn_status prepare(tn_cpu_step *step) {
    TN_CPU_NEW_STATE(gather, g, step);
    const tn_tensor *data = &step->operands[0], *y = tn_cpu_output(step);
    const int32_t *axes = step->layer->stages[0].operation.attrs.index.axes;
    *g = (gather){.kernels = step->machine->kernels,
                  .walks = {tn_cpu_broadcasting_walk(y), {.tensor = data}},
                  .size = (int64_t)tn_dtype_size(y->dtype),
                  .met_bad_index = TN_ARENA_NEW(step->arena, atomic_bool)};
    if (!g->met_bad_index) return tn_out_of_memory("a layer's plan");
    for (int axis = 0; axis < data->rank; axis++) {
        if (axes[axis] != TN_NO_AXIS) {
            if (data->dims[axis] > 1) g->walks[DATA].steps[axes[axis]] += data->strides[axis];
            continue;
        }
        g->walks[FIRST_INDEX + g->index_count] =
            tn_cpu_broadcasting_walk(&step->operands[1 + g->index_count]);
        g->indexed_axes[g->index_count++] = axis;
    }
    const tn_cpu_order order = tn_cpu_memory_order(y, UINT32_MAX);
    g->grid = tn_cpu_make_grid(y->dims, &order, g->walks, FIRST_INDEX + (size_t)g->index_count);
    g->copies_rows = true;
    for (int i = 0; i < g->index_count; i++)
        g->copies_rows &= g->walks[FIRST_INDEX + i].steps[0] == 0;

    const int64_t goal =
        tn_cpu_task_goal(step, (double)tn_tensor_count(y) * (g->copies_rows ? 0.5 : 6));
    g->rows = tn_cpu_cut_into(g->grid.row_count, goal, 1);
    g->columns = tn_cpu_cut_into(g->grid.dims[0], goal / g->rows.count, TN_CPU_MAX_LANES);
    step->task_count = g->rows.count * g->columns.count;
    step->run_task = run_task;
    step->conclude = conclude;
    return TN_OK;
}

const tn_cpu_routine tn_cpu_gather = {"gather", prepare};
