// Softmax, and layer, group and RMS normalisation. The elements that are normalised together make
// a group; a few groups at a time are gathered into a dense buffer, whatever their layout.
//
// Long groups become its rows. A softmax's short ones, and those that are interleaved in memory,
// become its columns, so that each lane of a vector works on a group of its own.
#include "backend/cpu/routines/sink.h"

typedef struct normalise {
    const tn_normalise_attrs *attrs;
    int64_t length; // of a group
    bool by_columns;
    tn_cpu_cut groups; // by columns: those that lie along the grid's columns
    tn_cpu_evaluator reader;
    tn_cpu_sink sink;
    size_t buffer_offset;
} normalise;

// A group that lies along several axes may take several rows of a grid.
static tn_cpu_region region_of(const normalise *n, const tn_cpu_grid *grid, int64_t task,
                               float *buffer) {
    const tn_cpu_span groups = tn_cpu_take_piece(&n->groups, &task);
    if (n->by_columns)
        return (tn_cpu_region){.rows = {task * n->length, n->length},
                               .columns = groups,
                               .buffer = buffer,
                               .pitch = TN_ROUND_UP(groups.count, TN_CPU_MAX_LANES)};
    const int64_t columns = grid->dims[0], rows = n->length / columns;
    return (tn_cpu_region){.rows = {groups.begin * rows, groups.count * rows},
                           .columns = {0, columns},
                           .buffer = buffer,
                           .pitch = columns};
}

static void run_task(const void *state, int64_t task, tn_cpu_worker *worker) {
    const normalise *n = state;
    const tn_cpu_kernels *kernels = n->reader.kernels;
    float *buffer = (float *)(worker->workspace + n->buffer_offset);
    const tn_cpu_region from = region_of(n, &n->reader.grid, task, buffer);
    const tn_cpu_region to = region_of(n, &n->sink.evaluator.grid, task, buffer);
    tn_cpu_evaluate(&n->reader, &from, worker->workspace);
    if (n->by_columns) kernels->softmax_columns(buffer, n->length, from.pitch);
    else kernels->normalise(n->attrs, buffer, tn_cpu_piece(&n->groups, task).count, n->length);
    tn_cpu_sink_put(&n->sink, &to, worker->workspace);
}

// Puts the fastest of the kept axes first, if a softmax is better done by columns.
static bool choose_columns(const normalise *n, const tn_tensor *x, tn_cpu_order *order) {
    enum { SHORT_GROUP = 32, LONGEST_GROUP = 1024 };
    const int reduced = order->column_axes;
    if (n->attrs->kind != TN_SOFTMAX || n->length > LONGEST_GROUP) return false;
    for (int i = reduced; i < x->rank; i++) {
        const int axis = order->axes[i];
        if (x->dims[axis] < TN_CPU_MAX_LANES) continue;
        if (n->length > SHORT_GROUP && x->strides[axis] != 1) return false;
        tn_cpu_make_columns(order, i);
        return true;
    }
    return false;
}

static int64_t groups_in_block(const normalise *n) {
    enum { USUAL_BLOCK = 4096, LARGEST_BLOCK = 1 << 20 };
    const int64_t block = TN_MAX(USUAL_BLOCK / n->length, 1);
    if (!n->by_columns && !n->reader.transposes) return block;
    // Groups that are interleaved in memory are taken a cache line's worth at a time.
    return TN_MIN(TN_ROUND_UP(block, TN_CPU_MAX_LANES), TN_MAX(LARGEST_BLOCK / n->length, 1));
}

static tn_status prepare(tn_cpu_step *step) {
    TN_CPU_NEW_STATE(normalise, n, step);
    const tn_tensor *x = &step->operands[0];
    n->attrs = &step->layer->stages[0].operation.attrs.normalise;
    tn_cpu_order order = tn_cpu_memory_order(x, n->attrs->axes);
    n->length = 1;
    for (int i = 0; i < order.column_axes; i++) n->length *= x->dims[order.axes[i]];
    n->by_columns = choose_columns(n, x, &order);
    TN_TRY(tn_cpu_reader_init(&n->reader, step, 0, x->dims, &order));
    TN_TRY(tn_cpu_sink_init(&n->sink, step, &order));

    const int64_t all = tn_tensor_count(x) / n->length, block = groups_in_block(n);
    const int64_t groups = n->by_columns ? n->reader.grid.dims[0] : all;
    n->groups = tn_cpu_cut_into(groups, TN_CEIL_DIV(groups, block), block);
    n->buffer_offset = tn_cpu_reserve(step, 4 * block * n->length);
    step->task_count = all / groups * n->groups.count;
    step->run_task = run_task;
    return TN_OK;
}

const tn_cpu_routine tn_cpu_normalise = {"normalise", prepare};
