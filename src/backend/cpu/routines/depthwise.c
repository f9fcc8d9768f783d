// Depthwise convolution, perhaps with the 1 x 1 convolutions that expand the channels before it and
// project them after it, so that the wide tensors in between never leave the cache.
//
// A step makes a few rows of output for a chunk of the channels. The rows that it reads, expanded
// or copied, lie with their padding in a ring; a thread that goes on to the next step finds the
// rows that they share still there.
#include <string.h>

#include "backend/cpu/routines/product.h"
#include "backend/cpu/routines/sink.h"
#include "backend/cpu/routines/stager.h"

typedef struct depthwise {
    const tn_cpu_step *step;
    const tn_cpu_stage *expand, *filter, *project; // the first and the last may be null
    const tn_window *window;
    const tn_tensor *x, *y;
    int64_t top, left, channels;
    int64_t pitch, row_pixels, ring_rows; // the ring has one more row, of zeros
    tn_cpu_cut rows, steps, panels;       // a step makes a piece of the rows
    int64_t sums_pitch;
    tn_cpu_stager bytes;
    tn_cpu_sink expanded, filtered, sink;
    size_t ring_offset, ring_table_offset, table_offset, filtered_offset, sums_offset;
} depthwise;

typedef struct task {
    int64_t image;
    tn_cpu_span rows, panels, channels;
    char *workspace;

} task;

static int64_t rows_read(const depthwise *d, int64_t output_rows) {
    const tn_window *window = d->window;
    return (output_rows - 1) * window->stride[0] + (window->size[0] - 1) * window->dilation[0] + 1;
}

static float *ring_row(const depthwise *d, char *workspace, int64_t slot) {
    return (float *)(workspace + d->ring_offset) + slot * d->row_pixels * d->pitch;
}

static void clear_padding(const depthwise *d, char *workspace) {
    const int64_t before = TN_MIN(TN_MAX(d->left, 0), d->row_pixels);
    const int64_t end = TN_MIN(TN_MAX(d->left + d->x->dims[3], before), d->row_pixels);
    const size_t pixel_size = sizeof(float) * (size_t)d->pitch;
    for (int64_t slot = 0; slot < d->ring_rows; slot++) {
        float *row = ring_row(d, workspace, slot);
        memset(row, 0, (size_t)before * pixel_size);
        memset(row + end * d->pitch, 0, (size_t)(d->row_pixels - end) * pixel_size);
    }
    memset(ring_row(d, workspace, d->ring_rows), 0, (size_t)d->row_pixels * pixel_size);
}

static tn_cpu_rows list_pixels(const depthwise *d, const task *t, const float *first, int64_t pitch,
                               int64_t count) {
    const float **table = (const float **)(t->workspace + d->table_offset);
    for (int64_t i = 0; i < count; i++) table[i] = first + i * pitch;
    return (tn_cpu_rows){.table = table, .count = count, .segment_count = 1};
}

static tn_cpu_weights pointwise_weights(const depthwise *d, const tn_cpu_stage *stage) {
    return (tn_cpu_weights){.data = d->step->operands[stage->packed_weights].data,
                            .taps = 1,
                            .depth = stage->input_channels,
                            .columns = stage->output_channels,
                            .is_packed = true};
}

static void fill_row(const depthwise *d, const task *t, int64_t row, float *to) {
    const tn_cpu_kernels *kernels = d->step->machine->kernels;
    const tn_tensor *x = d->x;
    const int64_t first = TN_MAX(-d->left, 0);
    const int64_t count = TN_MIN(x->dims[3], d->row_pixels - d->left) - first;
    if (count <= 0) return;
    to += (first + d->left) * d->pitch;
    if (x->dtype != TN_FLOAT32) {
        const tn_cpu_region region = {
            .rows = {(t->image * x->dims[2] + row) * x->dims[3] + first, count},
            .columns = t->channels,
            .buffer = to,
            .pitch = d->pitch};
        tn_cpu_stage_region(&d->bytes, &region);
        return;
    }
    float *from =
        (float *)x->data + t->image * x->strides[0] + row * x->strides[2] + first * x->strides[3];
    if (!d->expand) {
        kernels->copy(&(tn_cpu_block){to, d->pitch, 1},
                      &(tn_cpu_block){from + t->channels.begin, x->strides[3], 1}, count,
                      t->channels.count, sizeof(float));
        return;
    }
    const tn_cpu_rows pixels = list_pixels(d, t, from, x->strides[3], count);
    const tn_cpu_weights weights = pointwise_weights(d, d->expand);
    tn_cpu_store store = tn_cpu_sink_store(&d->expanded, 0, t->channels.begin);
    store.y = to;
    store.pitch = d->pitch;
    tn_cpu_multiply(kernels, &pixels, &weights, t->panels, &store, NULL);
}

// Brings the task's input rows into the ring, and lists them.
static const float *const *fill_ring(const depthwise *d, const task *t, bool continues) {
    const float **table = (const float **)(t->workspace + d->ring_table_offset);
    const int64_t stride = d->window->stride[0], first = t->rows.begin * stride - d->top;
    const int64_t kept = continues ? rows_read(d, 1) - stride : 0;
    for (int64_t i = 0; i < rows_read(d, t->rows.count); i++) {
        const int64_t row = first + i;
        const bool inside = row >= 0 && row < d->x->dims[2];
        float *slot = ring_row(d, t->workspace, inside ? row % d->ring_rows : d->ring_rows);
        if (inside && i >= kept) fill_row(d, t, row, slot);
        table[i] = slot;
    }
    return table;
}

// With a dilation and no stride, every so-manieth output makes an undilated convolution of its own,
// which has the faster kernel.
static void filter(const depthwise *d, const task *t, const float *const *rows,
                   const tn_cpu_store *store) {
    const tn_window *window = d->window;
    const int64_t width = d->y->dims[3], taps = window->size[0] * window->size[1];
    const int64_t phases = window->stride[1] == 1 ? window->dilation[1] : 1;
    const float *weights = d->step->operands[d->filter->packed_weights].data;
    for (int64_t phase = 0; phase < TN_MIN(phases, width); phase++) {
        const tn_cpu_depthwise_block block = {.rows = rows,
                                              .offset = phase * d->pitch,
                                              .row_step = window->stride[0],
                                              .column_step = window->stride[1] * phases * d->pitch,
                                              .tap_row_step = window->dilation[0],
                                              .tap_column_step = window->dilation[1] * d->pitch,
                                              .window_height = window->size[0],
                                              .window_width = window->size[1],
                                              .weights = weights + t->channels.begin * taps,
                                              .height = t->rows.count,
                                              .width = TN_CEIL_DIV(width - phase, phases),
                                              .channels = t->channels.count,
                                              .store = tn_cpu_store_at(store, phase, 0),
                                              .store_row_step = width,
                                              .store_column_step = phases};
        d->step->machine->kernels->depthwise(&block);
    }
}

static void filter_and_project(const depthwise *d, const task *t, const float *const *rows,
                               const tn_cpu_store *store) {
    const tn_cpu_kernels *kernels = d->step->machine->kernels;
    tn_cpu_store between = tn_cpu_sink_store(&d->filtered, 0, 0);
    between.y = (float *)(t->workspace + d->filtered_offset);
    between.pitch = d->pitch;
    filter(d, t, rows, &between);

    const tn_cpu_rows pixels =
        list_pixels(d, t, between.y, d->pitch, t->rows.count * d->y->dims[3]);
    const tn_cpu_weights weights = pointwise_weights(d, d->project);
    const tn_cpu_span panels = {0, tn_cpu_panel_count(kernels, weights.columns)};
    tn_cpu_multiply(kernels, &pixels, &weights, panels, store, NULL);
}

static void run_step(const depthwise *d, const task *t, bool continues) {
    const float *const *rows = fill_ring(d, t, continues);
    const int64_t width = d->y->dims[3];
    const tn_cpu_region region = {
        .rows = {(t->image * d->y->dims[2] + t->rows.begin) * width, t->rows.count * width},
        .columns = d->project ? (tn_cpu_span){0, d->y->dims[1]} : t->channels,
        .buffer = t->workspace + d->sums_offset,
        .pitch = d->sums_pitch};
    const tn_cpu_store store = tn_cpu_sink_open(&d->sink, &region);
    if (d->project) filter_and_project(d, t, rows, &store);
    else filter(d, t, rows, &store);
    tn_cpu_sink_close(&d->sink, &region, t->workspace);
}

static void run_task(const void *state, int64_t number, tn_cpu_worker *worker) {
    const depthwise *d = state;
    task t = {.image = number, .workspace = worker->workspace};
    const tn_cpu_span steps = tn_cpu_take_piece(&d->steps, &t.image);
    t.panels = tn_cpu_take_piece(&d->panels, &t.image);
    t.channels = tn_cpu_panel_columns(d->step->machine->kernels, d->channels, t.panels);

    if (worker->memo < 0) clear_padding(d, t.workspace);
    for (int64_t i = 0; i < steps.count; i++) {
        t.rows = tn_cpu_piece(&d->rows, steps.begin + i);
        run_step(d, &t, i > 0 || (steps.begin > 0 && worker->memo == number - 1));
    }
    worker->memo = number;
}

enum { PIXELS_PER_STEP = 48, TASKS_PER_THREAD = 4 };

// A projection needs all the channels at once. Without one, they are cut to fit the cache. Threads
// also share a small image by its channels if it has many, as both would make the rows at a seam.
static int64_t chunk_count(const depthwise *d, int64_t goal) {
    const int64_t cache_size = d->step->machine->cache_size;
    const int64_t depth = d->expand ? d->expand->input_channels : 0;
    const int64_t size = 4 * d->channels * ((d->ring_rows + 1) * d->row_pixels + depth);
    const int64_t to_fit = size <= cache_size / 2 ? 1 : TN_CEIL_DIV(size, cache_size / 4);
    const int64_t to_share = TN_CEIL_DIV(goal, d->y->dims[0]),
                  most = d->channels / (2 * TN_CPU_MAX_LANES);
    if (d->project) return 1;
    const bool shares = d->rows.count < (most >= to_share ? 2 * goal : goal / 2);
    return shares ? TN_MAX(to_fit, TN_MIN(to_share, most)) : to_fit;
}

static void cut_work(depthwise *d) {
    const tn_cpu_machine *machine = d->step->machine;
    const tn_cpu_kernels *kernels = machine->kernels;
    const tn_window *window = d->window;
    const int64_t height = d->y->dims[2], width = d->y->dims[3];
    d->rows = tn_cpu_cut_into(height, TN_CEIL_DIV(height, TN_CEIL_DIV(PIXELS_PER_STEP, width)), 1);
    d->ring_rows = TN_MIN(rows_read(d, d->rows.size), d->x->dims[2]);
    d->row_pixels =
        (width - 1) * window->stride[1] + (window->size[1] - 1) * window->dilation[1] + 1;

    const int64_t goal = machine->thread_count > 1 ? TASKS_PER_THREAD * machine->thread_count : 1;
    d->panels = tn_cpu_cut_into(tn_cpu_panel_count(kernels, d->channels), chunk_count(d, goal), 1);
    const bool has_enough = 4 * d->y->dims[0] * d->panels.count >= 3 * goal;
    d->steps = tn_cpu_cut_into(d->rows.count, has_enough ? 1 : d->rows.count, 1);
    d->pitch = TN_MIN((d->panels.size - 1) * kernels->panel_width + kernels->widest_panel,
                      TN_ROUND_UP(d->channels, kernels->lanes));
}

static void reserve_buffers(depthwise *d, tn_cpu_step *step) {
    const tn_window *window = d->window;
    const int64_t pixels = d->rows.size * d->y->dims[3], pointer = sizeof(void *);
    const int64_t overrun = TN_CPU_DEPTHWISE_RUN * TN_MAX(window->stride[1], window->dilation[1]);
    d->sums_pitch = d->project ? d->y->dims[1] : d->pitch;
    d->ring_offset =
        tn_cpu_reserve(step, 4 * ((d->ring_rows + 1) * d->row_pixels + overrun) * d->pitch);
    d->ring_table_offset = tn_cpu_reserve(step, rows_read(d, d->rows.size) * pointer);
    d->table_offset = tn_cpu_reserve(step, TN_MAX(pixels, d->x->dims[3]) * pointer);
    if (d->project) d->filtered_offset = tn_cpu_reserve(step, 4 * pixels * d->pitch);
    if (!d->sink.is_direct) d->sums_offset = tn_cpu_reserve(step, 4 * pixels * d->sums_pitch);
}

static tn_status prepare(tn_cpu_step *step) {
    TN_CPU_NEW_STATE(depthwise, d, step);
    const tn_cpu_stage *stage = step->layer->stages;
    *d = (depthwise){.step = step, .x = &step->operands[0], .y = tn_cpu_output(step)};
    if (step->layer->variant & TN_CPU_EXPANDS) d->expand = stage++;
    d->filter = stage++;
    if (step->layer->variant & TN_CPU_PROJECTS) d->project = stage;
    d->window = &d->filter->operation.attrs.conv.window;
    d->channels = d->filter->output_channels;
    d->top = step->params[d->filter->first_param].i;
    d->left = step->params[d->filter->first_param + 1].i;

    const tn_cpu_order order = tn_cpu_channels_last(d->y->rank);
    TN_TRY(tn_cpu_sink_init(&d->sink, step, &order));
    if (d->x->dtype != TN_FLOAT32) d->bytes = tn_cpu_make_stager(step, &order);
    if (d->expand) TN_TRY(tn_cpu_inner_sink_init(&d->expanded, step, d->expand));
    if (d->project) TN_TRY(tn_cpu_inner_sink_init(&d->filtered, step, d->filter));
    cut_work(d);
    reserve_buffers(d, step);
    step->task_count = d->y->dims[0] * d->panels.count * d->steps.count;
    step->run_task = run_task;
    return TN_OK;
}

const tn_cpu_routine tn_cpu_depthwise = {"depthwise", prepare};
