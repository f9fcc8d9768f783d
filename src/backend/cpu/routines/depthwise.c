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
    int64_t pitch, row_pixels, ring_rows;
    tn_cpu_cut rows, panels; // a step makes a piece of each
    int64_t band_count, band_steps;
    int64_t sums_pitch;
    tn_cpu_stager bytes;
    tn_cpu_sink expanded, filtered, sink;
    size_t ring_offset, ring_table_offset, input_table_offset, filtered_table_offset,
        filtered_offset, sums_offset;
} depthwise;

typedef struct task {
    int64_t image;
    tn_cpu_span rows, panels, channels;
    char *workspace;
    tn_cpu_fetch_queue *queue; // for the step's first product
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
}

// The tables of the two products, and the ring's padding, serve all of a thread's tasks.
static void set_up_workspace(const depthwise *d, char *workspace) {
    clear_padding(d, workspace);
    if (d->expand)
        tn_cpu_list_evenly(d->x->data, d->x->strides[3], d->x->dims[3],
                           (const float **)(workspace + d->input_table_offset));
    if (d->project)
        tn_cpu_list_evenly((const float *)(workspace + d->filtered_offset), d->pitch,
                           d->rows.size * d->y->dims[3],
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
    const int64_t offset = t->image * x->strides[0] + row * x->strides[2] + first * x->strides[3];
    if (!d->expand) {
        float *from = (float *)x->data + offset;
        kernels->copy(&(tn_cpu_block){to, d->pitch, 1},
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
        float *slot = inside ? ring_row(d, t->workspace, row % d->ring_rows) : NULL;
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

    tn_cpu_rows pixels = listed_pixels(t, d->filtered_table_offset, t->rows.count * d->y->dims[3]);
    if (!d->expand) pixels.queue = t->queue;
    const tn_cpu_weights weights = pointwise_weights(d, d->project);
    const tn_cpu_span panels = {0, tn_cpu_panel_count(kernels, weights.columns)};
    tn_cpu_multiply(kernels, &pixels, &weights, panels, store, NULL);
}

// While it multiplies, a step fetches the rows that the next will add.
static void foresee(const depthwise *d, const task *t) {
    const tn_cpu_kernels *kernels = d->step->machine->kernels;
    const tn_tensor *x = d->x;
    const int64_t stride = d->window->stride[0], added = t->rows.count * stride * x->dims[3];
    const int64_t row = t->rows.begin * stride - d->top + rows_read(d, t->rows.count);
    if (row >= x->dims[2] || !(d->expand || d->project)) return;
    tn_cpu_foresee(t->queue, x->data, t->image * x->strides[0] + row * x->strides[2], added,
                   x->dims[1], x->strides[3]);

    const tn_cpu_weights weights = pointwise_weights(d, d->expand ? d->expand : d->project);
    const int64_t pixels = d->expand ? added : t->rows.count * d->y->dims[3];
    const int64_t panels =
        d->expand ? t->panels.count : tn_cpu_panel_count(kernels, weights.columns);
    tn_cpu_pace(t->queue, tn_cpu_tile_count(kernels, &weights, pixels, panels));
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

// Tasks go down a band of an image, then on to its next chunk of channels.
static void run_task(const void *state, int64_t number, tn_cpu_worker *worker) {
    const depthwise *d = state;
    const int64_t place = number % d->band_steps;
    int64_t band = number / d->band_steps;
    const int64_t piece = band / d->panels.count % d->band_count * d->band_steps + place;
    if (piece >= d->rows.count) return;

    tn_cpu_fetch_queue queue = {0};
    task t = {.rows = tn_cpu_piece(&d->rows, piece),
              .panels = tn_cpu_take_piece(&d->panels, &band),
              .workspace = worker->workspace,
              .queue = &queue};
    t.image = band / d->band_count;
    t.channels = tn_cpu_panel_columns(d->step->machine->kernels, d->channels, t.panels);
    if (t.panels.begin == 0 || worker->memo < 0) foresee(d, &t);

    if (worker->memo < 0) set_up_workspace(d, t.workspace);
    run_step(d, &t, place > 0 && worker->memo == number - 1);
    worker->memo = number;
}

// Threads that take a band of the image each find their rows where the last layer left them, but
// both of those at a seam make the rows there. If those are too many, they share out the channels.
static int64_t band_count(const depthwise *d, int64_t panels) {
    const int64_t wanted = TN_CEIL_DIV((int64_t)d->step->machine->thread_count, d->y->dims[0]);
    const int64_t repeated = (wanted - 1) * (rows_read(d, 1) - d->window->stride[0]);
    const int64_t pixels = d->y->dims[0] * d->y->dims[2] * d->y->dims[3];
    const bool by_rows = d->expand ? 10 * repeated <= d->x->dims[2]
                                   : tn_cpu_divides_rows(d->step, pixels, d->channels);
    const int64_t bands = d->project || by_rows ? wanted : TN_CEIL_DIV(wanted, panels);
    return TN_MIN(bands, d->y->dims[2]);
}

// Tall steps let the filter reuse rows in the first-level cache. A projection needs all channels at
// once, so its steps are cut to fit the second level; without one, the channels are.
static int64_t rows_per_step(const depthwise *d) {
    enum { FEWEST_PIXELS = 48, MOST_PIXELS = 384 };
    const int64_t pixel_size = 4 * d->channels * (d->window->stride[0] * d->window->stride[1] + 1);
    const int64_t fitting = d->step->machine->cache_size / 4 / pixel_size;
    const int64_t pixels = d->project ? TN_MIN(fitting, MOST_PIXELS) : MOST_PIXELS;
    return TN_CEIL_DIV(TN_MAX(pixels, FEWEST_PIXELS), d->y->dims[3]);
}

static int64_t chunk_count(const depthwise *d, int64_t panels) {
    const tn_cpu_machine *machine = d->step->machine;
    if (d->project) return 1;
    if (d->band_count * d->y->dims[0] < machine->thread_count) return panels;
    const int64_t depth = d->expand ? d->expand->input_channels : 0;
    const int64_t size = 4 * d->channels * (d->ring_rows * d->row_pixels + depth);
    return TN_CEIL_DIV(size, machine->cache_size / 4);
}

static void cut_work(depthwise *d) {
    const tn_cpu_kernels *kernels = d->step->machine->kernels;
    const tn_window *window = d->window;
    const int64_t height = d->y->dims[2], width = d->y->dims[3];
    const int64_t panels = tn_cpu_panel_count(kernels, d->channels);
    d->band_count = band_count(d, panels);
    d->band_steps = TN_CEIL_DIV(height, d->band_count * rows_per_step(d));
    d->rows = tn_cpu_cut_into(height, d->band_count * d->band_steps, 1);
    d->ring_rows = TN_MIN(rows_read(d, d->rows.size), d->x->dims[2]);
    d->row_pixels =
        (width - 1) * window->stride[1] + (window->size[1] - 1) * window->dilation[1] + 1;

    d->panels = tn_cpu_cut_into(panels, chunk_count(d, panels), 1);
    d->pitch = TN_MIN((d->panels.size - 1) * kernels->panel_width + kernels->widest_panel,
                      TN_ROUND_UP(d->channels, kernels->lanes));
    if (d->pitch >= 4 * TN_CPU_MAX_LANES) d->pitch = tn_cpu_odd_lines(d->pitch);
}

static void reserve_buffers(depthwise *d, tn_cpu_step *step) {
    const tn_window *window = d->window;
    const int64_t pixels = d->rows.size * d->y->dims[3], pointer = sizeof(void *);
    const int64_t overrun = TN_CPU_DEPTHWISE_RUN * TN_MAX(window->stride[1], window->dilation[1]);
    d->sums_pitch = d->project ? d->y->dims[1] : d->pitch;
    d->ring_offset = tn_cpu_reserve(step, 4 * (d->ring_rows * d->row_pixels + overrun) * d->pitch);
    d->ring_table_offset = tn_cpu_reserve(step, rows_read(d, d->rows.size) * pointer);
    if (d->expand) d->input_table_offset = tn_cpu_reserve(step, d->x->dims[3] * pointer);
    if (d->project) d->filtered_table_offset = tn_cpu_reserve(step, pixels * pointer);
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
    step->task_count = d->y->dims[0] * d->band_count * d->panels.count * d->band_steps;
    step->run_task = run_task;
    return TN_OK;
}

const tn_cpu_routine tn_cpu_depthwise = {"depthwise", prepare};
