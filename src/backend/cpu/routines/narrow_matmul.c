// Rows of 8-bit integers, or of floats that are rounded to BF16, times constant weights.
#include "backend/cpu/routines/narrow_product.h"

typedef struct narrow_matmul {
    tn_cpu_narrow_product product;
    tn_cpu_cut rows;
    bool reads_in_place;
    size_t staged_offset;
} narrow_matmul;

static void list_in_place(const tn_cpu_stager *stager, tn_cpu_span rows, const void **starts) {
    const tn_cpu_grid *grid = &stager->grid;
    for (int64_t done = 0; done < rows.count;) {
        const tn_cpu_position at = tn_cpu_locate(grid, rows.begin + done);
        const char *first = (char *)stager->x.tensor->data + tn_cpu_offset(grid, &stager->x, &at);
        const int64_t run = TN_MIN(rows.count - done, grid->dims[1] - at.index[1]);
        for (int64_t i = 0; i < run; i++) starts[done++] = first + i * stager->x.steps[1];
    }
}

static void stage(const narrow_matmul *m, tn_cpu_span rows, float *staged, const void **starts) {
    const tn_cpu_narrow_product *product = &m->product;
    const tn_cpu_region region = {.rows = rows,
                                  .columns = {0, product->stage->input_channels},
                                  .buffer = staged,
                                  .pitch = product->depth};
    tn_cpu_stage_region(&product->stager, &region);
    for (int64_t i = 0; i < rows.count; i++) starts[i] = staged + i * product->depth;
}

static void run_task(const void *state, int64_t number, tn_cpu_worker *worker) {
    static const int64_t whole_row[] = {0};
    const narrow_matmul *m = state;
    const tn_cpu_narrow_product *product = &m->product;
    const void **starts = (const void **)(worker->workspace + product->starts_offset);
    const tn_cpu_span panels = tn_cpu_take_piece(&product->panels, &number);
    const tn_cpu_span rows = tn_cpu_piece(&m->rows, number);
    if (worker->memo != number) {
        if (m->reads_in_place) list_in_place(&product->stager, rows, starts);
        else stage(m, rows, (float *)(worker->workspace + m->staged_offset), starts);
    }
    worker->memo = number;

    const tn_cpu_narrow_task task = {
        .rows = {starts, whole_row, rows.count, 1, product->depth, .extra_count = 0},
        .first_row = rows.begin,
        .panels = panels};
    tn_cpu_narrow_multiply_task(product, &task, worker->workspace);
}

tn_status tn_cpu_prepare_narrow_rows(tn_cpu_step *step, const tn_cpu_order *order) {
    TN_CPU_NEW_STATE(narrow_matmul, m, step);
    tn_cpu_narrow_product *product = &m->product;
    TN_TRY(tn_cpu_narrow_product_init(product, step, order, 1, 1));
    const int64_t rows = product->stager.grid.row_count;
    m->rows =
        tn_cpu_cut_into(rows, TN_CEIL_DIV(rows, tn_cpu_narrow_task_rows(product, product->depth)),
                        step->machine->kernels->tile_rows);
    tn_cpu_narrow_cut_panels(product, step, m->rows.count, m->rows.size, 1);
    m->reads_in_place = tn_cpu_needs_no_staging(&product->stager);
    if (!m->reads_in_place)
        m->staged_offset =
            tn_cpu_reserve(step, 4 * m->rows.size * product->depth + TN_CPU_STAGING_OVERRUN);
    step->run_task = run_task;
    return TN_OK;
}

static tn_status prepare(tn_cpu_step *step) {
    const tn_cpu_order order = tn_cpu_row_major(tn_cpu_output(step)->rank);
    return tn_cpu_prepare_narrow_rows(step, &order);
}

const tn_cpu_routine tn_cpu_narrow_matmul = {"narrow_matmul", prepare};
