// Softmax, and layer, group and RMS normalisation. The elements that are normalised together make
// a group; a few groups at a time are gathered into dense rows, whatever their layout.
#include "backend/cpu/routines/sink.h"

typedef struct normalise {
    const tn_normalise_attrs *attrs;
    int64_t length; // of a group
    tn_cpu_cut groups;
    tn_cpu_evaluator reader;
    tn_cpu_sink sink;
    size_t buffer_offset;
} normalise;

// A group that lies along several axes may take several rows of a grid.
static tn_cpu_region region_of(const normalise *n, const tn_cpu_grid *grid, tn_cpu_span groups,
                               float *buffer) {
    const int64_t columns = grid->dims[0], rows = n->length / columns;
    return (tn_cpu_region){.rows = {groups.begin * rows, groups.count * rows},
                           .columns = {0, columns},
                           .buffer = buffer,
                           .pitch = columns};
}

static void run_task(const void *state, int64_t task, tn_cpu_worker *worker) {
    const normalise *n = state;
    const tn_cpu_span groups = tn_cpu_piece(&n->groups, task);
    float *buffer = (float *)(worker->workspace + n->buffer_offset);
    const tn_cpu_region from = region_of(n, &n->reader.grid, groups, buffer);
    const tn_cpu_region to = region_of(n, &n->sink.evaluator.grid, groups, buffer);
    tn_cpu_evaluate(&n->reader, &from, worker->workspace);
    n->reader.kernels->normalise(n->attrs, buffer, groups.count, n->length);
    tn_cpu_sink_put(&n->sink, &to, worker->workspace);
}

static tn_status prepare(tn_cpu_step *step) {
    enum { USUAL_BLOCK = 4096, LARGEST_BLOCK = 1 << 20 };
    TN_CPU_NEW_STATE(normalise, n, step);
    const tn_tensor *x = &step->operands[0];
    n->attrs = &step->layer->stages[0].operation.attrs.normalise;
    const tn_cpu_order order = tn_cpu_memory_order(x, n->attrs->axes);
    TN_TRY(tn_cpu_reader_init(&n->reader, step, 0, x->dims, &order));
    TN_TRY(tn_cpu_sink_init(&n->sink, step, &order));
    n->length = 1;
    for (int i = 0; i < order.column_axes; i++) n->length *= x->dims[order.axes[i]];

    // Groups that are interleaved in memory are taken a cache line's worth at a time.
    int64_t block = TN_MAX(USUAL_BLOCK / n->length, 1);
    if (n->reader.transposes)
        block = TN_MIN(TN_ROUND_UP(block, TN_CPU_MAX_LANES), TN_MAX(LARGEST_BLOCK / n->length, 1));
    const int64_t groups = tn_tensor_count(x) / n->length;
    n->groups = (tn_cpu_cut){groups, TN_MIN(block, groups), TN_CEIL_DIV(groups, block)};
    n->buffer_offset = tn_cpu_reserve(step, 4 * n->groups.size * n->length);
    step->task_count = n->groups.count;
    step->run_task = run_task;
    return TN_OK;
}

const tn_cpu_routine tn_cpu_normalise = {"normalise", prepare};
