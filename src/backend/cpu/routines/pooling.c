// Pooling: each output pixel combines a list of input pixels. Where windows overlap much, the rows
// under them are first combined into one line, and then only that is pooled.
#include "backend/cpu/routines/routine.h"

typedef struct pooling {
    const tn_cpu_step *step;
    const tn_pool_attrs *attrs;
    const tn_tensor *x, *y;
    int spatial;
    int64_t size;              // of an element: a float, or for a maximum a byte
    int64_t adjacent_channels; // all of them, or 1
    bool has_line;
    tn_cpu_cut pixels;
    size_t line_offset;
} pooling;

static void *advance(const pooling *p, const void *address, int64_t elements) {
    return (char *)address + elements * p->size;
}

// The taps of one axis that fall from `low` to just before `high`, by their first position in x.
static tn_cpu_span taps_within(const tn_window *window, int axis, int64_t start, int64_t low,
                               int64_t high) {
    const int64_t dilation = window->dilation[axis], size = window->size[axis];
    if (start >= low && start + (size - 1) * dilation < high) return (tn_cpu_span){start, size};
    const int64_t skipped = start < low ? TN_CEIL_DIV(low - start, dilation) : 0;
    const int64_t reached = start < high ? TN_CEIL_DIV(high - start, dilation) : 0;
    return (tn_cpu_span){start + skipped * dilation, TN_MAX(TN_MIN(reached, size) - skipped, 0)};
}

// The pixels that one output combines.
typedef struct pixel_list {
    const float **pixels;
    int64_t count, divisor;
} pixel_list;

// Replaces each pixel by those under the window at `position` of an axis, which lie `stride` apart.
static void spread(const pooling *p, int axis, int64_t position, int64_t stride, pixel_list *list) {
    const tn_window *window = &p->attrs->window;
    const tn_scalar *padding = p->step->params;
    const int64_t length = p->x->dims[2 + axis];
    const int64_t start = position * window->stride[axis] - padding[axis].i;
    const tn_cpu_span taps = taps_within(window, axis, start, 0, length);
    if (p->attrs->kind == TN_POOL_MEAN) list->divisor *= taps.count;
    if (p->attrs->kind == TN_POOL_PADDED_MEAN) {
        const int64_t end = length + padding[p->spatial + axis].i;
        list->divisor *= taps_within(window, axis, start, -padding[axis].i, end).count;
    }
    for (int64_t t = taps.count - 1; t >= 0; t--) {
        const int64_t offset = (taps.begin + t * window->dilation[axis]) * stride;
        for (int64_t i = 0; i < list->count; i++)
            list->pixels[t * list->count + i] = advance(p, list->pixels[i], offset);
    }
    list->count *= taps.count;
}

// Along the first `axes` axes of the window at `index`, which is (image, position...).
static pixel_list list_window(const pooling *p, const int64_t *index, int axes, char *workspace) {
    pixel_list list = {(const float **)workspace, 1, 1};
    list.pixels[0] = advance(p, p->x->data, index[0] * p->x->strides[0]);
    for (int axis = axes - 1; axis >= 0; axis--)
        spread(p, axis, index[1 + axis], p->x->strides[2 + axis], &list);
    return list;
}

static void combine(const pooling *p, const tn_cpu_stack *stack) {
    const tn_cpu_kernels *kernels = p->step->machine->kernels;
    if (p->size == 1) kernels->greatest_bytes(stack, p->x->dtype == TN_INT8);
    else kernels->combine(p->attrs->kind == TN_POOL_MAX ? TN_COMBINE_MAX : TN_COMBINE_SUM, stack);
}

// Returns the divisor of the rows that it combined.
static int64_t make_line(const pooling *p, const int64_t *index, char *workspace) {
    const pixel_list rows = list_window(p, index, p->spatial - 1, workspace);
    const int last = p->x->rank - 1;
    combine(p, &(tn_cpu_stack){.rows = rows.pixels,
                               .row_count = rows.count,
                               .columns = p->adjacent_channels,
                               .repeats = p->x->dims[last],
                               .step = p->x->strides[last],
                               .y_step = p->adjacent_channels,
                               .scale = 1,
                               .y = (float *)(workspace + p->line_offset)});
    return rows.divisor;
}

// Whether the window at `position` of the last axis lies wholly inside x along it.
static bool is_inside(const pooling *p, int64_t position) {
    const tn_window *window = &p->attrs->window;
    const int axis = p->spatial - 1;
    const int64_t start = position * window->stride[axis] - p->step->params[axis].i;
    return start >= 0 &&
           start + (window->size[axis] - 1) * window->dilation[axis] < p->x->dims[2 + axis];
}

// Pools up to `most` pixels along the last axis, for as long as the window only moves, and counts
// them.
static int64_t pool_run(const pooling *p, const int64_t *index, int64_t most, int64_t line_divisor,
                        char *workspace) {
    const tn_tensor *x = p->x, *y = p->y;
    const int last = y->rank - 1;
    int64_t run = 1, offset = index[0] * y->strides[0];
    while (run < most && is_inside(p, index[p->spatial]) && is_inside(p, index[p->spatial] + run))
        run++;
    for (int axis = 0; axis < p->spatial; axis++) offset += index[1 + axis] * y->strides[2 + axis];

    const int64_t pitch = p->has_line ? p->adjacent_channels : x->strides[last];
    pixel_list list = {(const float **)workspace, 1, line_divisor};
    if (p->has_line) {
        list.pixels[0] = (const float *)(workspace + p->line_offset);
        spread(p, p->spatial - 1, index[p->spatial], pitch, &list);
    } else {
        list = list_window(p, index, p->spatial, workspace);
    }
    tn_cpu_stack stack = {.rows = list.pixels,
                          .row_count = list.count,
                          .columns = p->adjacent_channels,
                          .repeats = run,
                          .step = p->attrs->window.stride[p->spatial - 1] * pitch,
                          .y_step = y->strides[last],
                          .scale = list.divisor > 1 ? 1 / (float)list.divisor : 1};
    for (int64_t channel = 0; channel < y->dims[1]; channel += p->adjacent_channels) {
        stack.offset = channel * x->strides[1];
        stack.y = advance(p, y->data, offset + channel * y->strides[1]);
        combine(p, &stack);
    }
    return run;
}

static void run_task(const void *state, int64_t task, tn_cpu_worker *worker) {
    const pooling *p = state;
    const tn_cpu_span pixels = tn_cpu_piece(&p->pixels, task);
    int64_t dims[TN_MAX_RANK], index[TN_MAX_RANK], rest = pixels.begin;
    for (int axis = p->spatial; axis >= 0; axis--) {
        dims[axis] = p->y->dims[axis == 0 ? 0 : axis + 1];
        index[axis] = rest % dims[axis];
        rest /= dims[axis];
    }
    for (int64_t left = pixels.count, divisor = 1; left > 0;) {
        if (p->has_line && index[p->spatial] == 0) divisor = make_line(p, index, worker->workspace);
        const int64_t most = TN_MIN(left, dims[p->spatial] - index[p->spatial]);
        const int64_t run = pool_run(p, index, most, divisor, worker->workspace);
        left -= run;
        index[p->spatial] += run - 1;
        tn_index_next(index, p->spatial + 1, dims);
    }
}

static tn_status prepare(tn_cpu_step *step) {
    TN_CPU_NEW_STATE(pooling, p, step);
    const tn_tensor *x = &step->operands[0], *y = tn_cpu_output(step);
    *p = (pooling){.step = step,
                   .attrs = &step->layer->stages[0].operation.attrs.pool,
                   .x = x,
                   .y = y,
                   .spatial = x->rank - 2,
                   .size = (int64_t)tn_dtype_size(x->dtype),
                   .adjacent_channels = x->strides[1] == 1 && y->strides[1] == 1 ? y->dims[1] : 1};
    int64_t taps = 1, row_taps = 1;
    for (int axis = 0; axis < p->spatial; axis++)
        taps *= row_taps = TN_MAX(TN_MIN(p->attrs->window.size[axis], x->dims[2 + axis]), 1);
    tn_cpu_reserve(step, taps * (int64_t)sizeof(void *));

    const int64_t width = y->dims[y->rank - 1], line_length = x->dims[x->rank - 1];
    const double by_line =
        (double)(taps / row_taps) * (double)line_length / (double)width + (double)row_taps;
    p->has_line = p->adjacent_channels == y->dims[1] && 1.4 * by_line < (double)taps;
    if (p->has_line) p->line_offset = tn_cpu_reserve(step, p->size * line_length * y->dims[1]);

    const int64_t count = tn_tensor_count(y);
    const double reads = (double)count * (p->has_line ? by_line : (double)taps);
    p->pixels = tn_cpu_cut_into(count / y->dims[1], tn_cpu_task_goal(step, reads / 4),
                                p->has_line ? width : 1);
    step->task_count = p->pixels.count;
    step->run_task = run_task;
    return TN_OK;
}

const tn_cpu_routine tn_cpu_pooling = {"pool", prepare};
