// Depthwise convolution, perhaps with the 1 x 1 convolutions that expand the channels before it and
// project them after it, so that the wide tensors in between never leave the cache.
//
// A step makes a few rows of output for a chunk of the channels. The rows that it reads, expanded
// or copied, lie with their padding in a ring; a thread that goes on to the next step finds the
// rows that they share still there.
#include <string.h>

#include "backend/cpu/routines/depthwise_cut.h"
#include "backend/cpu/routines/product.h"
#include "backend/cpu/routines/sink.h"
#include "backend/cpu/routines/stager.h"

typedef struct depthwise {
    const tn_cpu_step *step;
    const tn_cpu_stage *expand, *filter, *project; // the first and the last may be null
    const tn_window *window;
    const tn_tensor *x, *y;
    int64_t top, left;
    tn_cpu_depthwise_cut cut;
    bool fetches_ahead;
    int64_t sums_pitch;
    tn_cpu_stager bytes;
    tn_cpu_sink expanded, filtered, sink;
    size_t ring_offset, ring_table_offset, input_table_offset, filtered_table_offset,
        filtered_offset, sums_offset;
} depthwise;

typedef struct task {
    tn_cpu_depthwise_step at;
    tn_cpu_span channels;
    char *workspace;
    tn_cpu_fetch_queue *queue; // for the step's first product
} task;

static float *ring_row(const depthwise *d, char *workspace, int64_t slot) {
    return (float *)(workspace + d->ring_offset) + slot * d->cut.row_pixels * d->cut.pitch;
}

static void clear_padding(const depthwise *d, char *workspace) {
    const int64_t before = TN_MIN(TN_MAX(d->left, 0), d->cut.row_pixels);
    const int64_t end = TN_MIN(TN_MAX(d->left + d->x->dims[3], before), d->cut.row_pixels);
    const size_t pixel_size = sizeof(float) * (size_t)d->cut.pitch;
    for (int64_t slot = 0; slot < d->cut.ring_rows; slot++) {
        float *row = ring_row(d, workspace, slot);
        memset(row, 0, (size_t)before * pixel_size);
        memset(row + end * d->cut.pitch, 0, (size_t)(d->cut.row_pixels - end) * pixel_size);
    }
}

// The tables of the two products, and the ring's padding, serve all of a thread's tasks.
static void set_up_workspace(const depthwise *d, char *workspace) {
    clear_padding(d, workspace);
    if (d->expand)
        tn_cpu_list_evenly(d->x->data, d->x->strides[3], d->x->dims[3],
                           (const float **)(workspace + d->input_table_offset));
    if (d->project)
        tn_cpu_list_evenly((const float *)(workspace + d->filtered_offset), d->cut.pitch,
                           d->cut.rows.size * d->y->dims[3],
                           (const float **)(workspace + d->filtered_table_offset));
}

static tn_cpu_rows listed_pixels(const task *t, size_t table_offset, int64_t count) {
    return (tn_cpu_rows){
        .table = (const float **)(t->workspace + table_offset), .count = count, .segment_count = 1};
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
    const int64_t count = TN_MIN(x->dims[3], d->cut.row_pixels - d->left) - first;
    if (count <= 0) return;
    to += (first + d->left) * d->cut.pitch;
    if (x->dtype != TN_FLOAT32) {
        const tn_cpu_region region = {
            .rows = {(t->at.image * x->dims[2] + row) * x->dims[3] + first, count},
            .columns = t->channels,
            .buffer = to,
            .pitch = d->cut.pitch};
        tn_cpu_stage_region(&d->bytes, &region);
        return;
    }
    const int64_t offset =
        t->at.image * x->strides[0] + row * x->strides[2] + first * x->strides[3];
    if (!d->expand) {
        float *from = (float *)x->data + offset;
        kernels->copy(&(tn_cpu_block){to, d->cut.pitch, 1},
                      &(tn_cpu_block){from + t->channels.begin, x->strides[3], 1}, count,
                      t->channels.count, sizeof(float));
        return;
    }
    tn_cpu_rows pixels = listed_pixels(t, d->input_table_offset, count);
    pixels.offset = offset;
    pixels.queue = t->queue;
    const tn_cpu_weights weights = pointwise_weights(d, d->expand);
    tn_cpu_store store = tn_cpu_sink_store(&d->expanded, 0, t->channels.begin);
    store.y = to;
    store.pitch = d->cut.pitch;
    tn_cpu_multiply(kernels, &pixels, &weights, t->at.panels, &store, NULL);
}

// The row of x that is the task's i-th; it may be padding.
static int64_t input_row(const depthwise *d, const task *t, int64_t i) {
    return t->at.first_row * d->window->stride[0] - d->top + i * d->cut.spacing;
}

// Brings the task's input rows into the ring, and lists them.
static const float *const *fill_ring(const depthwise *d, const task *t, bool continues) {
    const float **table = (const float **)(t->workspace + d->ring_table_offset);
    const int64_t kept = continues ? tn_cpu_rows_read(&d->cut, 1) - d->window->stride[0] : 0;
    const int64_t count = tn_cpu_rows_read(&d->cut, t->at.row_count);
    for (int64_t i = 0; i < count; i++) {
        const int64_t row = input_row(d, t, i);
        table[i] = NULL;
        if (row < 0 || row >= d->x->dims[2]) continue;
        float *slot = ring_row(d, t->workspace, row / d->cut.spacing % d->cut.ring_rows);
        if (i >= kept) fill_row(d, t, row, slot);
        table[i] = slot;
    }
    return table;
}

// Columns fall into phases as rows do, and an undilated convolution has the faster kernel. The
// step's rows lie `spacing` rows apart in the store.
static void filter(const depthwise *d, const task *t, const float *const *rows,
                   const tn_cpu_store *store, int64_t spacing) {
    const tn_window *window = d->window;
    const int64_t width = d->y->dims[3], taps = window->size[0] * window->size[1];
    const int64_t phases = window->stride[1] == 1 ? window->dilation[1] : 1;
    const float *weights = d->step->operands[d->filter->packed_weights].data;
    for (int64_t phase = 0; phase < TN_MIN(phases, width); phase++) {
        const tn_cpu_depthwise_block block = {.rows = rows,
                                              .offset = phase * d->cut.pitch,
                                              .row_step = window->stride[0],
                                              .column_step =
                                                  window->stride[1] * phases * d->cut.pitch,
                                              .tap_row_step = window->dilation[0] / d->cut.spacing,
                                              .tap_column_step = window->dilation[1] * d->cut.pitch,
                                              .window_height = window->size[0],
                                              .window_width = window->size[1],
                                              .weights = weights + t->channels.begin * taps,
                                              .height = t->at.row_count,
                                              .width = TN_CEIL_DIV(width - phase, phases),
                                              .channels = t->channels.count,
                                              .store = tn_cpu_store_at(store, phase, 0),
                                              .store_row_step = spacing * width,
                                              .store_column_step = phases};
        d->step->machine->kernels->depthwise(&block);
    }
}

// The step's rows of y that are adjacent, from the i-th on: all of them, or one.
static tn_cpu_region region_at(const depthwise *d, const task *t, int64_t i) {
    const int64_t width = d->y->dims[3], row = t->at.first_row + i * d->cut.spacing;
    return (tn_cpu_region){.rows = {(t->at.image * d->y->dims[2] + row) * width,
                                    (d->cut.spacing == 1 ? t->at.row_count : 1) * width},
                           .columns = d->project ? (tn_cpu_span){0, d->y->dims[1]} : t->channels,
                           .buffer = t->workspace + d->sums_offset + 4 * i * width * d->sums_pitch,
                           .pitch = d->sums_pitch};
}

// Of a region whose first row is the step's i-th.
static void project(const depthwise *d, const task *t, const tn_cpu_region *region, int64_t i) {
    const tn_cpu_kernels *kernels = d->step->machine->kernels;
    tn_cpu_rows pixels = listed_pixels(t, d->filtered_table_offset, region->rows.count);
    pixels.offset = i * d->y->dims[3] * d->cut.pitch;
    if (!d->expand) pixels.queue = t->queue;
    const tn_cpu_weights weights = pointwise_weights(d, d->project);
    const tn_cpu_span panels = {0, tn_cpu_panel_count(kernels, weights.columns)};
    const tn_cpu_store store = tn_cpu_sink_open(&d->sink, region);
    tn_cpu_multiply(kernels, &pixels, &weights, panels, &store, NULL);
}

static void run_step(const depthwise *d, const task *t, bool continues) {
    const float *const *rows = fill_ring(d, t, continues);
    if (d->project) {
        tn_cpu_store between = tn_cpu_sink_store(&d->filtered, 0, 0);
        between.y = (float *)(t->workspace + d->filtered_offset);
        between.pitch = d->cut.pitch;
        filter(d, t, rows, &between, 1);
    } else {
        const tn_cpu_region first = region_at(d, t, 0);
        const tn_cpu_store store = tn_cpu_sink_open(&d->sink, &first);
        filter(d, t, rows, &store, d->sink.is_direct ? d->cut.spacing : 1);
    }
    for (int64_t i = 0; i < (d->cut.spacing == 1 ? 1 : t->at.row_count); i++) {
        const tn_cpu_region region = region_at(d, t, i);
        if (d->project) project(d, t, &region, i);
        tn_cpu_sink_close(&d->sink, &region, t->workspace);
    }
}

// While it multiplies, a step fetches the rows that the next will add.
static void foresee(const depthwise *d, const task *t) {
    const tn_cpu_kernels *kernels = d->step->machine->kernels;
    const tn_tensor *x = d->x;
    const int64_t read = tn_cpu_rows_read(&d->cut, t->at.row_count);
    const int64_t added = t->at.row_count * d->window->stride[0];
    const int64_t run = d->cut.spacing == 1 ? added : 1;
    for (int64_t i = read; i < read + added && input_row(d, t, i) < x->dims[2]; i += run)
        tn_cpu_foresee(t->queue, x->data,
                       t->at.image * x->strides[0] + input_row(d, t, i) * x->strides[2],
                       run * x->dims[3], x->dims[1], x->strides[3]);

    const tn_cpu_weights weights = pointwise_weights(d, d->expand ? d->expand : d->project);
    const int64_t pixels = d->expand ? added * x->dims[3] : t->at.row_count * d->y->dims[3];
    const int64_t panels =
        d->expand ? t->at.panels.count : tn_cpu_panel_count(kernels, weights.columns);
    tn_cpu_pace(t->queue, tn_cpu_tile_count(kernels, &weights, pixels, panels));
}

static void run_task(const void *state, int64_t number, tn_cpu_worker *worker) {
    const depthwise *d = state;
    tn_cpu_fetch_queue queue = {0};
    task t = {.at = tn_cpu_depthwise_step_at(&d->cut, number),
              .workspace = worker->workspace,
              .queue = &queue};
    if (t.at.row_count == 0) return;
    t.channels = tn_cpu_panel_columns(d->step->machine->kernels, d->cut.channels, t.at.panels);
    if (d->fetches_ahead && (t.at.panels.begin == 0 || worker->memo < 0)) foresee(d, &t);

    if (worker->memo < 0) set_up_workspace(d, t.workspace);
    run_step(d, &t, t.at.follows_on && worker->memo == number - 1);
    worker->memo = number;
}

static void reserve_buffers(depthwise *d, tn_cpu_step *step) {
    const tn_window *window = d->window;
    const int64_t pixels = d->cut.rows.size * d->y->dims[3], pointer = sizeof(void *);
    const int64_t overrun = TN_CPU_DEPTHWISE_RUN * TN_MAX(window->stride[1], window->dilation[1]);
    d->sums_pitch = d->project ? d->y->dims[1] : d->cut.pitch;
    d->ring_offset =
        tn_cpu_reserve(step, 4 * (d->cut.ring_rows * d->cut.row_pixels + overrun) * d->cut.pitch);
    d->ring_table_offset =
        tn_cpu_reserve(step, tn_cpu_rows_read(&d->cut, d->cut.rows.size) * pointer);
    if (d->expand) d->input_table_offset = tn_cpu_reserve(step, d->x->dims[3] * pointer);
    if (d->project) d->filtered_table_offset = tn_cpu_reserve(step, pixels * pointer);
    if (d->project) d->filtered_offset = tn_cpu_reserve(step, 4 * pixels * d->cut.pitch);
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
    d->top = step->params[d->filter->first_param].i;
    d->left = step->params[d->filter->first_param + 1].i;

    const tn_cpu_order order = tn_cpu_channels_last(d->y->rank);
    TN_TRY(tn_cpu_sink_init(&d->sink, step, &order));
    if (d->x->dtype != TN_FLOAT32) d->bytes = tn_cpu_make_stager(step, &order);
    if (d->expand) TN_TRY(tn_cpu_inner_sink_init(&d->expanded, step, d->expand));
    if (d->project) TN_TRY(tn_cpu_inner_sink_init(&d->filtered, step, d->filter));
    d->cut = (tn_cpu_depthwise_cut){.window = d->window,
                                    .x = d->x,
                                    .y = d->y,
                                    .channels = d->filter->output_channels,
                                    .expands = d->expand,
                                    .projects = d->project};
    tn_cpu_cut_depthwise(&d->cut, step);
    // An expansion of very few channels has little to fetch, and tiles too short to do it in.
    d->fetches_ahead = d->expand ? d->x->dims[1] >= TN_CPU_MAX_LANES : d->project != NULL;
    reserve_buffers(d, step);
    step->task_count = d->cut.task_count;
    step->run_task = run_task;
    return TN_OK;
}

const tn_cpu_routine tn_cpu_depthwise = {"depthwise", prepare};
