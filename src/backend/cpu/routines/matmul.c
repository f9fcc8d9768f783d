// Matrix products. A constant b is packed beforehand; any other, a block at a time as it is needed.
#include "backend/cpu/routines/product.h"
#include "backend/cpu/routines/sink.h"

typedef struct matmul {
    const tn_cpu_step *step;
    const tn_cpu_kernels *kernels;
    const tn_tensor *b; // packed or not
    tn_cpu_weights weights;
    int64_t batch_rows;  // the rows that meet one b: all of them if there is only one
    tn_cpu_grid batches; // of b
    tn_cpu_walk batch_walk;
    tn_cpu_evaluator reader; // of a; where its rows can be read in place, it only finds them
    int64_t staged_pitch;    // in words; 0 if they can
    tn_cpu_product_cut cut;
    tn_cpu_sink sink;
    size_t table_offset, staged_offset, sums_offset, spare_offset;
} matmul;

static tn_cpu_rows list_rows(const matmul *m, tn_cpu_span rows, tn_cpu_worker *worker) {
    const float **table = (const float **)(worker->workspace + m->table_offset);
    const tn_cpu_rows listed = {.table = table, .count = rows.count, .segment_count = 1};
    if (worker->memo == rows.begin) return listed;
    worker->memo = rows.begin;
    if (m->staged_pitch == 0) {
        tn_cpu_list_rows(&m->reader.grid, &m->reader.walks[1], rows, table);
        return listed;
    }
    float *staged = (float *)(worker->workspace + m->staged_offset);
    const tn_cpu_region region = {.rows = rows,
                                  .columns = {0, m->reader.grid.dims[0]},
                                  .buffer = staged,
                                  .pitch = m->staged_pitch};
    tn_cpu_evaluate(&m->reader, &region, worker->workspace);
    for (int64_t i = 0; i < rows.count; i++) table[i] = staged + i * m->staged_pitch;
    return listed;
}

static void run_task(const void *state, int64_t task, tn_cpu_worker *worker) {
    const matmul *m = state;
    tn_cpu_span panels;
    tn_cpu_region region = {.buffer = worker->workspace + m->sums_offset, .pitch = m->cut.widest};
    tn_cpu_take_product(&m->cut, &task, &region.rows, &panels);
    region.rows.begin += task * m->batch_rows;
    region.columns = tn_cpu_panel_columns(m->kernels, m->weights.columns, panels);

    tn_cpu_weights weights = m->weights;
    weights.data = m->b->data;
    if (task > 0) weights.data += tn_cpu_row_offset(&m->batches, &m->batch_walk, task);
    const tn_cpu_rows rows = list_rows(m, region.rows, worker);
    const tn_cpu_store store = tn_cpu_sink_open(&m->sink, &region);
    tn_cpu_multiply(m->kernels, &rows, &weights, panels, &store,
                    (float *)(worker->workspace + m->spare_offset));
    tn_cpu_sink_close(&m->sink, &region, worker->workspace);
}

// Returns the number of different matrices in b, counted as y's batch axes do.
static int64_t describe_b(matmul *m, const tn_cpu_step *step) {
    const tn_cpu_stage *stage = step->layer->stages;
    const tn_tensor *a = &step->operands[0], *y = tn_cpu_output(step);
    const int last = y->rank - 1;
    m->weights = (tn_cpu_weights){.taps = 1, .depth = a->dims[last], .columns = y->dims[last]};
    if (stage->packed_weights != TN_CPU_ABSENT) {
        m->b = &step->operands[stage->packed_weights];
        m->weights.is_packed = true;
        return 1;
    }
    m->b = &step->operands[1];
    m->batch_walk = tn_cpu_broadcasting_walk(m->b);
    m->weights.depth_step = m->batch_walk.steps[last - 1];
    m->weights.column_step = m->batch_walk.steps[last];
    tn_cpu_order order = tn_cpu_row_major(y->rank - 2);
    order.column_axes = 0;
    m->batches = tn_cpu_make_grid(y->dims, &order, &m->batch_walk, 1);
    return m->batches.rank == 2 && m->batch_walk.steps[1] == 0 ? 1 : m->batches.row_count;
}

static tn_status describe_a(matmul *m, tn_cpu_step *step, const tn_cpu_order *order) {
    const tn_tensor *a = &step->operands[0];
    tn_tensor shape = *tn_cpu_output(step);
    shape.dims[a->rank - 1] = a->dims[a->rank - 1];
    TN_TRY(tn_cpu_reader_init(&m->reader, step, 0, shape.dims, order));
    if (!tn_cpu_has_float_rows(&m->reader.grid, &m->reader.walks[1]))
        m->staged_pitch = m->weights.depth;
    return TN_OK;
}

static tn_status prepare(tn_cpu_step *step) {
    TN_CPU_NEW_STATE(matmul, m, step);
    m->step = step;
    m->kernels = step->machine->kernels;
    const tn_cpu_order order = tn_cpu_row_major(tn_cpu_output(step)->rank);
    const int64_t batch_count = describe_b(m, step);
    TN_TRY(describe_a(m, step, &order));
    TN_TRY(tn_cpu_sink_init(&m->sink, step, &order));

    m->batch_rows = m->sink.evaluator.grid.row_count / batch_count;
    m->cut = tn_cpu_cut_product(step, &m->weights, m->batch_rows, batch_count, !m->sink.is_direct);
    const int64_t rows = m->cut.rows.size;
    m->table_offset = tn_cpu_reserve(step, rows * (int64_t)sizeof(void *));
    m->staged_offset = tn_cpu_reserve(step, 4 * rows * m->staged_pitch);
    if (!m->sink.is_direct) m->sums_offset = tn_cpu_reserve(step, 4 * rows * m->cut.widest);
    if (!m->weights.is_packed)
        m->spare_offset = tn_cpu_reserve(step, tn_cpu_spare_size(m->kernels));
    step->task_count = batch_count * m->cut.rows.count * m->cut.panels.count;
    step->run_task = run_task;
    return TN_OK;
}

const tn_cpu_routine tn_cpu_matmul = {"matmul", prepare};
