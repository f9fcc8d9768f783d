// Convolution of a channels-last image, read in place through a table that holds, for each tap and
// each output pixel, the address of the input pixel, or of zeros.
//
// The outputs of a transposed convolution fall into phases, by their remainders modulo the stride.
// Each phase is an ordinary convolution with some of the taps.
#include "backend/cpu/routines/product.h"
#include "backend/cpu/routines/sink.h"

// Position i of a phase is output i * spacing + remainder.
typedef struct phase {
    int64_t remainders[TN_MAX_SPATIAL], spacings[TN_MAX_SPATIAL], lengths[TN_MAX_SPATIAL];
    int64_t pixel_count; // over all images
} phase;

typedef struct conv {
    const tn_cpu_step *step;
    const tn_conv_attrs *attrs;
    const tn_tensor *x, *w, *y; // w is null if the weights are packed
    int spatial;
    int64_t phase_count;
    phase first_phase;
    bool is_pointwise;  // pixel i of y reads pixel i of x, and those are evenly spaced
    int64_t task_tiles; // 0 unless tasks fetch ahead for each other
    const float *zeros;
    tn_cpu_product_cut cut;
    tn_cpu_sink sink;
    size_t table_offset, taps_offset, sums_offset, spare_offset;
} conv;

// Pixels of a phase that differ only along the last axis.
typedef struct run {
    int64_t image, index[TN_MAX_SPATIAL], count;
} run;

static phase phase_of(const conv *c, int64_t number) {
    phase p = {.pixel_count = c->y->dims[0]};
    for (int axis = c->spatial - 1; axis >= 0; axis--) {
        const int64_t spacing = c->attrs->transposed ? c->attrs->window.stride[axis] : 1;
        const int64_t length = c->y->dims[2 + axis], remainders = TN_MIN(spacing, length);
        p.spacings[axis] = spacing;
        p.remainders[axis] = number % remainders;
        p.lengths[axis] = TN_CEIL_DIV(length - p.remainders[axis], spacing);
        p.pixel_count *= p.lengths[axis];
        number /= remainders;
    }
    return p;
}

static run run_at(const conv *c, const phase *p, int64_t pixel, int64_t end) {
    run r = {.image = pixel};
    for (int axis = c->spatial - 1; axis >= 0; axis--) {
        r.index[axis] = r.image % p->lengths[axis];
        r.image /= p->lengths[axis];
    }
    r.count = TN_MIN(end - pixel, p->lengths[c->spatial - 1] - r.index[c->spatial - 1]);
    return r;
}

// Finds the input that the phase's first position reads at `tap`; false if it has no such tap.
static bool find_shifts(const conv *c, const phase *p, const int64_t *tap, int64_t *shifts) {
    for (int axis = 0; axis < c->spatial; axis++) {
        shifts[axis] = tap[axis] * c->attrs->window.dilation[axis] - c->step->params[axis].i;
        if (!c->attrs->transposed) continue;
        const int64_t distance = p->remainders[axis] - shifts[axis];
        if (distance % p->spacings[axis] != 0) return false;
        shifts[axis] = distance / p->spacings[axis];
    }
    return true;
}

// Returns whether any pixel lies inside x.
static bool list_run(const conv *c, const run *r, const int64_t *shifts, const float **table) {
    const tn_tensor *x = c->x;
    int64_t offset = r->image * x->strides[0], stride = 1, position = 0;
    bool inside = true, any = false;
    for (int axis = 0; axis < c->spatial; axis++) {
        stride = c->attrs->transposed ? 1 : c->attrs->window.stride[axis];
        position = r->index[axis] * stride + shifts[axis];
        if (axis == c->spatial - 1) break;
        inside &= position >= 0 && position < x->dims[2 + axis];
        offset += position * x->strides[2 + axis];
    }
    const uint64_t width = inside ? (uint64_t)x->dims[x->rank - 1] : 0;
    const int64_t pitch = x->strides[x->rank - 1];
    const float *data = x->data, *zeros = c->zeros;
    for (int64_t i = 0; i < r->count; i++, position += stride) {
        any |= (uint64_t)position < width;
        table[i] = (uint64_t)position < width ? data + offset + position * pitch : zeros;
    }
    return any;
}

// Leaves out the taps that see only padding.
static tn_cpu_rows list_rows(const conv *c, const phase *p, tn_cpu_span pixels, char *workspace) {
    const float **table = (const float **)(workspace + c->table_offset);
    int64_t *taps = (int64_t *)(workspace + c->taps_offset);
    tn_cpu_rows rows = {.table = table, .count = pixels.count, .taps = taps};
    const int64_t end = pixels.begin + pixels.count;
    int64_t tap_number = 0, shifts[TN_MAX_SPATIAL];
    TN_EACH_INDEX (tap, c->spatial, c->attrs->window.size) {
        bool any = false;
        const bool exists = find_shifts(c, p, tap, shifts);
        for (int64_t done = 0; exists && done < pixels.count;) {
            const run r = run_at(c, p, pixels.begin + done, end);
            any |= list_run(c, &r, shifts, table + rows.segment_count * pixels.count + done);
            done += r.count;
        }
        if (any) taps[rows.segment_count++] = tap_number;
        tap_number++;
    }
    return rows;
}

// One table, of the first pixels, serves all of a thread's tasks.
static tn_cpu_rows shift_rows(const conv *c, tn_cpu_span pixels, tn_cpu_worker *worker) {
    const float **table = (const float **)(worker->workspace + c->table_offset);
    const int64_t pitch = c->x->strides[c->x->rank - 1];
    if (worker->memo < 0)
        tn_cpu_list_evenly(c->x->data, pitch, TN_MIN(c->cut.rows.size, c->cut.rows.length), table);
    worker->memo = 0;
    return (tn_cpu_rows){
        .table = table, .count = pixels.count, .offset = pixels.begin * pitch, .segment_count = 1};
}

// Hands the sink a phase's sums, run by run.
static void put_phase(const conv *c, const phase *p, const tn_cpu_region *sums, char *workspace) {
    tn_cpu_region part = *sums;
    part.skipped_rows = p->spacings[c->spatial - 1] - 1;
    for (int64_t done = 0; done < sums->rows.count; done += part.rows.count) {
        const run r = run_at(c, p, sums->rows.begin + done, sums->rows.begin + sums->rows.count);
        part.rows = (tn_cpu_span){r.image, r.count};
        for (int axis = 0; axis < c->spatial; axis++)
            part.rows.begin = part.rows.begin * c->y->dims[2 + axis] +
                              r.index[axis] * p->spacings[axis] + p->remainders[axis];
        part.buffer = (float *)sums->buffer + done * sums->pitch;
        tn_cpu_sink_put(&c->sink, &part, workspace);
    }
}

// Guesses that the thread's next task is the next block of pixels, and that their inputs follow on
// evenly from those of the window's last row.
static void foresee(const conv *c, tn_cpu_span pixels, tn_cpu_fetch_queue *queue) {
    const tn_window *window = &c->attrs->window;
    const tn_tensor *x = c->x;
    const tn_cpu_span next = {pixels.begin + pixels.count, pixels.count};
    const int64_t ratio = window->stride[0] * window->stride[1];
    const int64_t lead = (window->size[0] - 1) * window->dilation[0] * x->strides[2];
    if (ratio <= window->size[0] * window->size[1])
        tn_cpu_foresee(queue, x->data, lead + next.begin * ratio * x->strides[3],
                       next.count * ratio, x->dims[1], x->strides[3]);

    tn_cpu_pace(queue, c->task_tiles);
}

static void run_task(const void *state, int64_t task, tn_cpu_worker *worker) {
    const conv *c = state;
    const tn_cpu_kernels *kernels = c->step->machine->kernels;
    char *workspace = worker->workspace;
    const phase p = c->phase_count > 1 ? phase_of(c, task % c->phase_count) : c->first_phase;
    task /= c->phase_count;

    tn_cpu_span panels;
    tn_cpu_region region = {.buffer = workspace + c->sums_offset, .pitch = c->cut.widest};
    tn_cpu_take_product(&c->cut, &task, &region.rows, &panels);
    region.rows.count = TN_MIN(region.rows.count, p.pixel_count - region.rows.begin);
    if (region.rows.count <= 0) return;

    tn_cpu_rows rows = c->is_pointwise ? shift_rows(c, region.rows, worker)
                                       : list_rows(c, &p, region.rows, workspace);
    tn_cpu_fetch_queue queue = {0};
    if (c->task_tiles > 0) foresee(c, region.rows, rows.queue = &queue);
    for (int64_t group = 0; group < c->attrs->groups; group++) {
        const tn_cpu_weights weights =
            tn_cpu_group_weights(c->step, c->step->layer->stages, c->w, group);
        region.columns = tn_cpu_panel_columns(kernels, weights.columns, panels);
        region.columns.begin += group * weights.columns;
        const tn_cpu_store store = c->phase_count > 1
                                       ? (tn_cpu_store){.y = region.buffer, .pitch = region.pitch}
                                       : tn_cpu_sink_open(&c->sink, &region);
        tn_cpu_multiply(kernels, &rows, &weights, panels, &store,
                        (float *)(workspace + c->spare_offset));
        if (c->phase_count > 1) put_phase(c, &p, &region, workspace);
        else tn_cpu_sink_close(&c->sink, &region, workspace);
        rows.offset += weights.depth;
    }
}

static bool is_pointwise(const conv *c) {
    const tn_window *window = &c->attrs->window;
    const tn_tensor *x = c->x;
    int64_t step = x->strides[x->rank - 1];
    for (int axis = c->spatial - 1; axis >= 0; step *= x->dims[2 + axis--]) {
        const int64_t length = x->dims[2 + axis];
        if (window->size[axis] != 1 || window->stride[axis] != 1 || c->step->params[axis].i != 0 ||
            length != c->y->dims[2 + axis] || (length > 1 && x->strides[2 + axis] != step))
            return false;
    }
    return x->dims[0] == 1 || x->strides[0] == step;
}

static tn_status prepare(tn_cpu_step *step) {
    TN_CPU_NEW_STATE(conv, c, step);
    const tn_cpu_stage *stage = step->layer->stages;
    *c = (conv){.step = step,
                .attrs = &stage->operation.attrs.conv,
                .x = &step->operands[0],
                .w = stage->packed_weights == TN_CPU_ABSENT ? &step->operands[1] : NULL,
                .y = tn_cpu_output(step),
                .spatial = step->operands[0].rank - 2,
                .phase_count = 1};
    for (int axis = 0; axis < c->spatial && c->attrs->transposed; axis++)
        c->phase_count *= TN_MIN(c->attrs->window.stride[axis], c->y->dims[2 + axis]);
    c->first_phase = phase_of(c, 0);
    c->is_pointwise = is_pointwise(c);
    c->zeros = TN_ARENA_ARRAY(step->arena, float, (size_t)c->x->dims[1]);
    if (!c->zeros) return tn_out_of_memory("a convolution's padding");
    const tn_cpu_order order = tn_cpu_channels_last(c->y->rank);
    TN_TRY(tn_cpu_sink_init(&c->sink, step, &order));

    // A task takes every group, so that it builds its table once.
    const tn_cpu_weights weights = tn_cpu_group_weights(step, stage, c->w, 0);
    tn_cpu_weights all_groups = weights;
    all_groups.depth *= c->attrs->groups;
    const bool buffered = !c->sink.is_direct || c->phase_count > 1;
    c->cut = tn_cpu_cut_product(step, &all_groups, c->first_phase.pixel_count, 1, buffered);

    if (c->cut.weights_stay && c->cut.panels.count == 1 && !c->attrs->transposed && c->spatial == 2)
        c->task_tiles = c->attrs->groups * tn_cpu_tile_count(step->machine->kernels, &weights,
                                                             c->cut.rows.size, c->cut.panels.size);

    c->table_offset =
        tn_cpu_reserve(step, weights.taps * c->cut.rows.size * (int64_t)sizeof(void *));
    c->taps_offset = tn_cpu_reserve(step, weights.taps * (int64_t)sizeof(int64_t));
    if (buffered) c->sums_offset = tn_cpu_reserve(step, 4 * c->cut.rows.size * c->cut.widest);
    if (c->w) c->spare_offset = tn_cpu_reserve(step, tn_cpu_spare_size(step->machine->kernels));
    step->task_count = c->phase_count * c->cut.rows.count * c->cut.panels.count;
    step->run_task = run_task;
    return TN_OK;
}

const tn_cpu_routine tn_cpu_conv = {"conv", prepare};
