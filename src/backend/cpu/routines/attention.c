// Attention, a block of queries against a block of keys at a time. The softmax is kept as a running
// maximum and sum, so no more than one block of scores ever exists.
#include <math.h>

#include "backend/cpu/routines/evaluator.h"
#include "backend/cpu/routines/product.h"

enum { MOST_QUERIES = 132, MOST_KEYS = 256 };

typedef struct attention {
    const tn_cpu_step *step;
    const tn_cpu_kernels *kernels;
    const tn_attention_attrs *attrs;
    const tn_tensor *q, *k, *v, *y;
    bool has_mask;
    tn_cpu_evaluator mask_reader;
    tn_cpu_cut queries;
    int64_t score_pitch;
    size_t scores_offset, mask_offset, spare_offset;
} attention;

typedef struct task {
    int64_t batch, head, group;
    tn_cpu_span queries;
    const float *query_rows[MOST_QUERIES], *score_rows[MOST_QUERIES];
    tn_cpu_running_softmax softmax[MOST_QUERIES];
    float *y;
    char *workspace;
} task;

static float *row_of(const tn_tensor *tensor, int64_t batch, int64_t head, int64_t row) {
    return (float *)tensor->data + batch * tensor->strides[0] + head * tensor->strides[1] +
           row * tensor->strides[2];
}

static void multiply(const attention *a, const task *t, const float *const *table,
                     const tn_cpu_weights *weights, const tn_cpu_store *store) {
    const tn_cpu_rows rows = {.table = table, .count = t->queries.count, .segment_count = 1};
    const tn_cpu_span panels = {0, tn_cpu_panel_count(a->kernels, weights->columns)};
    tn_cpu_multiply(a->kernels, &rows, weights, panels, store,
                    (float *)(t->workspace + a->spare_offset));
}

// How many keys, from the first, a query may see.
static int64_t keys_seen(const attention *a, int64_t query) {
    const int64_t all = a->k->dims[2];
    return a->attrs->causal ? TN_MAX(TN_MIN(query + a->step->params[0].i + 1, all), 0) : all;
}

static void scale_row(const attention *a, const task *t, int64_t i, float factor) {
    float *row = t->y + i * a->y->strides[2];
    const float *rows[] = {row};
    const tn_cpu_stack stack = {.rows = rows,
                                .row_count = 1,
                                .columns = a->y->dims[3],
                                .repeats = 1,
                                .scale = factor,
                                .y = row};
    a->kernels->combine(TN_COMBINE_SUM, &stack);
}

// A mask of floats is read in place, and any other through a buffer.
static void find_mask(const attention *a, const task *t, tn_cpu_span keys, tn_cpu_scores *block) {
    const tn_cpu_grid *grid = &a->mask_reader.grid;
    const tn_cpu_walk *walk = &a->mask_reader.walks[1];
    const int64_t row = (t->batch * a->y->dims[1] + t->head) * a->y->dims[2] + t->queries.begin;
    if (tn_cpu_has_float_rows(grid, walk)) {
        block->mask = (float *)walk->tensor->data + tn_cpu_row_offset(grid, walk, row) + keys.begin;
        block->mask_pitch = walk->steps[1];
        return;
    }
    const tn_cpu_region region = {.rows = {row, t->queries.count},
                                  .columns = keys,
                                  .buffer = t->workspace + a->mask_offset,
                                  .pitch = a->score_pitch};
    tn_cpu_evaluate(&a->mask_reader, &region, t->workspace);
    block->mask = region.buffer;
    block->mask_pitch = region.pitch;
}

static void weigh_scores(const attention *a, task *t, tn_cpu_span keys) {
    const bool causal = a->attrs->causal;
    tn_cpu_scores block = {.scores = (float *)t->score_rows[0],
                           .pitch = a->score_pitch,
                           .rows = t->queries.count,
                           .columns = keys.count,
                           .seen = causal ? t->queries.begin + a->step->params[0].i + 1 - keys.begin
                                          : keys.count,
                           .seen_step = causal,
                           .scale = a->attrs->scale,
                           .softmax = t->softmax};
    if (a->has_mask && keys.count > 0) find_mask(a, t, keys, &block);
    a->kernels->weigh(&block);
    for (int64_t i = 0; i < t->queries.count && keys.begin > 0; i++)
        if (t->softmax[i].correction != 1) scale_row(a, t, i, t->softmax[i].correction);
}

static void attend(const attention *a, task *t, tn_cpu_span keys) {
    const tn_cpu_weights k = {.data = row_of(a->k, t->batch, t->group, keys.begin),
                              .taps = 1,
                              .depth = a->k->dims[3],
                              .columns = keys.count,
                              .depth_step = 1,
                              .column_step = a->k->strides[2]};
    const tn_cpu_store scores = {.y = (float *)t->score_rows[0], .pitch = a->score_pitch};
    if (keys.count > 0) multiply(a, t, t->query_rows, &k, &scores);
    weigh_scores(a, t, keys);

    const tn_cpu_weights v = {.data = row_of(a->v, t->batch, t->group, keys.begin),
                              .taps = 1,
                              .depth = keys.count,
                              .columns = a->v->dims[3],
                              .depth_step = a->v->strides[2],
                              .column_step = 1};
    const tn_cpu_store y = {.y = t->y, .pitch = a->y->strides[2], .accumulates = keys.begin > 0};
    multiply(a, t, t->score_rows, &v, &y);
}

static void run_task(const void *state, int64_t number, tn_cpu_worker *worker) {
    const attention *a = state;
    task t = {.queries = tn_cpu_take_piece(&a->queries, &number), .workspace = worker->workspace};
    t.batch = number / a->y->dims[1];
    t.head = number % a->y->dims[1];
    t.group = t.head / (a->y->dims[1] / a->k->dims[1]);
    t.y = row_of(a->y, t.batch, t.head, t.queries.begin);
    for (int64_t i = 0; i < t.queries.count; i++) {
        t.query_rows[i] = row_of(a->q, t.batch, t.head, t.queries.begin + i);
        t.score_rows[i] = (float *)(t.workspace + a->scores_offset) + i * a->score_pitch;
        t.softmax[i].greatest = -INFINITY;
    }

    const int64_t seen = keys_seen(a, t.queries.begin + t.queries.count - 1);
    const tn_cpu_cut keys = tn_cpu_cut_into(seen, TN_CEIL_DIV(seen, MOST_KEYS), MOST_KEYS / 4);
    for (int64_t i = 0; i < TN_MAX(keys.count, 1); i++) attend(a, &t, tn_cpu_piece(&keys, i));
    for (int64_t i = 0; i < t.queries.count; i++)
        scale_row(a, &t, i, t.softmax[i].sum == 0 ? 0 : 1 / t.softmax[i].sum);
}

static tn_status prepare(tn_cpu_step *step) {
    TN_CPU_NEW_STATE(attention, a, step);
    const tn_operation *operation = &step->layer->stages[0].operation;
    const tn_tensor *y = tn_cpu_output(step);
    *a = (attention){.step = step,
                     .kernels = step->machine->kernels,
                     .attrs = &operation->attrs.attention,
                     .q = &step->operands[0],
                     .k = &step->operands[1],
                     .v = &step->operands[2],
                     .y = y,
                     .has_mask = operation->own_inputs == 4};
    const int64_t heads = y->dims[0] * y->dims[1], queries = y->dims[2], keys = a->k->dims[2];
    if (a->has_mask) {
        const int64_t dims[] = {y->dims[0], y->dims[1], queries, keys};
        const tn_cpu_order order = tn_cpu_row_major(4);
        TN_TRY(tn_cpu_reader_init(&a->mask_reader, step, 3, dims, &order));
    }

    // Each block of queries packs the keys and values anew, so there are no more than are needed.
    const int64_t pieces =
        TN_MAX(TN_CEIL_DIV(queries, MOST_QUERIES), TN_CEIL_DIV(step->machine->thread_count, heads));
    a->queries = tn_cpu_cut_into(queries, pieces, a->kernels->tile_rows);
    a->score_pitch = TN_ROUND_UP(TN_MIN(keys, MOST_KEYS), TN_CPU_MAX_LANES) + TN_CPU_MAX_LANES;
    a->scores_offset = tn_cpu_reserve(step, 4 * a->queries.size * a->score_pitch);
    a->mask_offset = tn_cpu_reserve(step, a->has_mask ? 4 * a->queries.size * a->score_pitch : 0);
    a->spare_offset = tn_cpu_reserve(step, tn_cpu_spare_size(a->kernels));
    step->task_count = heads * a->queries.count;
    step->run_task = run_task;
    return TN_OK;
}

const tn_cpu_routine tn_cpu_attention = {"attention", prepare};
