// Sums, means, minima and maxima of floats.
//
// x is seen as groups of consecutive rows. If the axis that is adjacent in memory is reduced, a
// group gives one result; if it is kept, one for each column. Where groups are too few to share
// among the threads, they are cut into parts, whose results are combined at the end.
#include <math.h>

#include "backend/cpu/routines/grid.h"

enum { ROWS_AT_ONCE = 64, MOST_PARTS = 64, SHORT_ROW = 24, SHORT_ROWS_AT_ONCE = 128 };

typedef struct reduce {
    const tn_cpu_kernels *kernels;
    tn_combine combine; // a mean is a sum, scaled
    float scale;
    tn_cpu_grid grid;
    tn_cpu_walk x, y;
    bool keeps_columns;
    int64_t group_rows, width; // `width` results for each group
    tn_cpu_cut groups, rows, columns;
    float *partials; // (groups, parts, width), or null if a group is one part
} reduce;

static void combine(const reduce *r, const float *const *rows, int64_t count, float *results) {
    const tn_cpu_stack stack = {.rows = rows,
                                .row_count = count,
                                .columns = r->width,
                                .repeats = 1,
                                .scale = 1,
                                .y = results};
    r->kernels->combine(r->combine, &stack);
}

static void reduce_across_rows(const reduce *r, tn_cpu_span rows, float *results) {
    const float *table[ROWS_AT_ONCE + 1];
    for (int64_t done = 0; done < rows.count; done += ROWS_AT_ONCE) {
        const int64_t count = TN_MIN(ROWS_AT_ONCE, rows.count - done);
        tn_cpu_list_rows(&r->grid, &r->x, (tn_cpu_span){rows.begin + done, count}, table);
        table[count] = results;
        combine(r, table, count + (done > 0), results);
    }
}

static float reduce_along_rows(const reduce *r, tn_cpu_span rows, tn_cpu_span columns) {
    double total = 0;
    for (int64_t i = 0; i < rows.count; i++) {
        const float *row = (const float *)r->x.tensor->data + columns.begin +
                           tn_cpu_row_offset(&r->grid, &r->x, rows.begin + i);
        const float next = r->kernels->reduce(r->combine, row, columns.count);
        if (r->combine == TN_COMBINE_SUM) total += next;
        else if (i == 0 || isnan(next) ||
                 (r->combine == TN_COMBINE_MIN ? next < total : next > total))
            total = next;
    }
    return (float)total;
}

static void put(const reduce *r, int64_t group, const float *results) {
    float *y =
        (float *)r->y.tensor->data + tn_cpu_row_offset(&r->grid, &r->y, group * r->group_rows);
    for (int64_t i = 0; i < r->width; i++) y[i * r->y.steps[0]] = results[i] * r->scale;
}

// Groups of one short row are turned into columns, so that each lane of a vector works on its own.
static void run_short_rows(const void *state, int64_t task, tn_cpu_worker *worker) {
    const reduce *r = state;
    const tn_cpu_span groups = tn_cpu_piece(&r->groups, task);
    float *columns = (float *)worker->workspace;
    const float *table[SHORT_ROW];
    for (int64_t i = 0; i < r->grid.dims[0]; i++) table[i] = columns + i * SHORT_ROWS_AT_ONCE;
    tn_cpu_stack stack = {
        .rows = table, .row_count = r->grid.dims[0], .repeats = 1, .scale = r->scale, .y = columns};

    for (int64_t done = 0; done < groups.count; done += stack.columns) {
        const tn_cpu_position at = tn_cpu_locate(&r->grid, groups.begin + done);
        stack.columns =
            TN_MIN(TN_MIN(groups.count - done, r->grid.dims[1] - at.index[1]), SHORT_ROWS_AT_ONCE);
        float *x = (float *)r->x.tensor->data + tn_cpu_offset(&r->grid, &r->x, &at);
        float *y = (float *)r->y.tensor->data + tn_cpu_offset(&r->grid, &r->y, &at);
        r->kernels->copy(&(tn_cpu_block){columns, SHORT_ROWS_AT_ONCE, 1},
                         &(tn_cpu_block){x, r->x.steps[0], r->x.steps[1]}, stack.row_count,
                         stack.columns, sizeof(float));
        r->kernels->combine(r->combine, &stack);
        r->kernels->copy(&(tn_cpu_block){y, 0, r->y.steps[1]}, &(tn_cpu_block){columns, 0, 1}, 1,
                         stack.columns, sizeof(float));
    }
}

static int64_t part_count(const reduce *r) {
    return r->rows.count * r->columns.count;
}

static void run_task(const void *state, int64_t task, tn_cpu_worker *worker) {
    const reduce *r = state;
    float *results = r->partials ? r->partials + task * r->width : (float *)worker->workspace;
    const tn_cpu_span columns = tn_cpu_take_piece(&r->columns, &task);
    const tn_cpu_span part = tn_cpu_take_piece(&r->rows, &task);
    const tn_cpu_span groups = tn_cpu_piece(&r->groups, task);
    for (int64_t group = groups.begin; group < groups.begin + groups.count; group++) {
        const tn_cpu_span rows = {group * r->group_rows + part.begin, part.count};
        if (r->keeps_columns) reduce_across_rows(r, rows, results);
        else *results = reduce_along_rows(r, rows, columns);
        if (!r->partials) put(r, group, results);
    }
}

static tn_status combine_parts(const tn_cpu_step *step) {
    const reduce *r = step->state;
    const float *table[MOST_PARTS];
    for (int64_t group = 0; group < r->groups.length; group++) {
        float *first = r->partials + group * part_count(r) * r->width;
        for (int64_t part = 0; part < part_count(r); part++) table[part] = first + part * r->width;
        combine(r, table, part_count(r), first);
        put(r, group, first);
    }
    return TN_OK;
}

// The reduced axes come first, but for a kept one that is adjacent in memory.
static tn_cpu_order choose_order(const tn_tensor *x, uint32_t axes, bool *keeps_columns) {
    tn_cpu_order order = tn_cpu_memory_order(x, axes);
    const int reduced = order.column_axes, kept = order.axes[TN_MIN(reduced, x->rank - 1)];
    *keeps_columns = reduced < x->rank && x->dims[kept] > 1 && x->strides[kept] == 1;
    if (*keeps_columns) tn_cpu_make_columns(&order, reduced);
    else if (reduced > 0 && x->strides[order.axes[0]] != 1) order.column_axes = 0;
    return order;
}

static tn_status cut_work(reduce *r, tn_cpu_step *step, int64_t count) {
    const int64_t groups = r->grid.row_count / r->group_rows, columns = r->grid.dims[0];
    const int64_t goal = tn_cpu_task_goal(step, (double)count / 4);
    const int64_t parts = TN_MIN(goal / groups, MOST_PARTS);
    const bool cuts_columns = !r->keeps_columns && r->group_rows == 1;
    r->groups = tn_cpu_cut_into(groups, goal, 1);
    r->rows = tn_cpu_cut_into(r->group_rows, cuts_columns ? 1 : parts, 1);
    r->columns = tn_cpu_cut_into(columns, cuts_columns ? parts : 1, TN_CPU_MAX_LANES);
    step->task_count = r->groups.count * part_count(r);
    if (part_count(r) == 1) {
        tn_cpu_reserve(step, 4 * r->width);
        return TN_OK;
    }
    step->conclude = combine_parts;
    r->partials = TN_ARENA_ARRAY(step->arena, float, (size_t)(step->task_count * r->width));
    return r->partials ? TN_OK : tn_out_of_memory("a reduction's partial results");
}

static tn_status prepare(tn_cpu_step *step) {
    const tn_tensor *x = &step->operands[0], *y = tn_cpu_output(step);
    const int64_t count = tn_tensor_count(x), length = count / tn_tensor_count(y);
    if (count == 0 || x->rank == 0) return tn_cpu_reference.prepare(step);

    TN_CPU_NEW_STATE(reduce, r, step);
    const tn_reduce_attrs *attrs = &step->layer->stages[0].operation.attrs.reduce;
    const bool is_mean = attrs->combine == TN_COMBINE_MEAN;
    r->kernels = step->machine->kernels;
    r->combine = is_mean ? TN_COMBINE_SUM : attrs->combine;
    r->scale = is_mean ? 1 / (float)length : 1;

    const tn_cpu_order order = choose_order(x, attrs->axes, &r->keeps_columns);
    tn_cpu_walk walks[] = {tn_cpu_broadcasting_walk(x), tn_cpu_broadcasting_walk(y)};
    r->grid = tn_cpu_make_grid(x->dims, &order, walks, TN_COUNT_OF(walks));
    r->x = walks[0];
    r->y = walks[1];
    r->width = r->keeps_columns ? r->grid.dims[0] : 1;
    r->group_rows = r->keeps_columns ? length : length / r->grid.dims[0];
    if (!r->keeps_columns && r->group_rows == 1 && length <= SHORT_ROW) {
        r->groups = tn_cpu_cut_into(r->grid.row_count, tn_cpu_task_goal(step, (double)count),
                                    TN_CPU_MAX_LANES);
        tn_cpu_reserve(step, 4 * length * SHORT_ROWS_AT_ONCE);
        step->task_count = r->groups.count;
        step->run_task = run_short_rows;
        return TN_OK;
    }
    step->run_task = run_task;
    return cut_work(r, step, count);
}

const tn_cpu_routine tn_cpu_reduce = {"reduce", prepare};
