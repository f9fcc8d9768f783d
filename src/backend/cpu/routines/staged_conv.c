// Convolution of an image that the kernels cannot read as it is: a network's input, in any layout
// and with few channels; 8-bit integers; or the result of a map, which is then the layer's first
// stage, and whose operand number `variant` has the image's shape. Each task first copies the patch
// that it needs into a padded channels-last form, in which a row of the window is one run of words.
#include <string.h>

#include "backend/cpu/routines/bytes.h"
#include "backend/cpu/routines/sink.h"

enum { HEIGHT, WIDTH };

// A task is a rectangle of outputs on the last two axes. Any spatial axes before those are outer;
// the patch has one plane for each of the window's taps along them.
typedef struct staged_conv {
    const tn_cpu_step *step;
    const tn_cpu_stage *stage;
    const tn_conv_attrs *attrs;
    const tn_scalar *params;
    const tn_tensor *x, *y;
    int outer_axes;
    int64_t size[2], stride[2], dilation[2], padding[2], input_lengths[2];
    int64_t plane_count, pixel_words, row_words, plane_words; // of a patch
    int64_t row_segments;                                     // for one row of the window
    tn_cpu_cut cuts[2], panels;
    int64_t widest;
    bool fetches_ahead;
    tn_cpu_evaluator reader;
    tn_cpu_sink sink;
    size_t patch_offset, table_offset, sums_offset;
} staged_conv;

// Inputs from the first that the outputs read to the last, padding included.
static tn_cpu_span reach_of(const staged_conv *c, int axis, tn_cpu_span outputs) {
    return (tn_cpu_span){outputs.begin * c->stride[axis] - c->padding[axis],
                         (outputs.count - 1) * c->stride[axis] +
                             (c->size[axis] - 1) * c->dilation[axis] + 1};
}

// The plane of x that a plane of y reads at an outer tap, or -1 for padding.
static int64_t input_plane(const staged_conv *c, int64_t output_plane, int64_t tap) {
    const tn_window *window = &c->attrs->window;
    int64_t plane = 0, planes = 1;
    for (int axis = c->outer_axes - 1; axis >= 0; axis--) {
        const int64_t position = output_plane % c->y->dims[2 + axis] * window->stride[axis] +
                                 tap % window->size[axis] * window->dilation[axis] -
                                 c->params[axis].i;
        if (position < 0 || position >= c->x->dims[2 + axis]) return -1;
        plane += position * planes;
        planes *= c->x->dims[2 + axis];
        output_plane /= c->y->dims[2 + axis];
        tap /= window->size[axis];
    }
    return plane + output_plane * planes;
}

// `row` counts over all planes of x, and is negative for padding.
static void stage_row(const staged_conv *c, int64_t row, tn_cpu_span reach, int64_t group,
                      float *to, char *workspace) {
    const int64_t width = c->input_lengths[WIDTH], pixel_size = 4 * c->pixel_words;
    const int64_t before = row < 0 ? reach.count : TN_MIN(TN_MAX(-reach.begin, 0), reach.count);
    const int64_t end = TN_MAX(TN_MIN(reach.count, width - reach.begin), before);
    const uint8_t zero = tn_cpu_staged_zero(c->step);
    memset(to, zero, (size_t)(before * pixel_size));
    memset(to + end * c->pixel_words, zero, (size_t)((reach.count - end) * pixel_size));

    const int64_t channels = c->x->dims[1] / c->attrs->groups;
    const tn_cpu_region region = {.rows = {row * width + reach.begin + before, end - before},
                                  .columns = {group * channels, channels},
                                  .buffer = to + before * c->pixel_words,
                                  .pitch = c->pixel_words << c->stage->words};
    tn_cpu_evaluate(&c->reader, &region, workspace);
}

static void stage_patch(const staged_conv *c, const tn_cpu_span *outputs, int64_t plane,
                        int64_t group, char *workspace) {
    const tn_cpu_span down = reach_of(c, HEIGHT, outputs[HEIGHT]);
    const tn_cpu_span across = reach_of(c, WIDTH, outputs[WIDTH]);
    const int64_t height = c->input_lengths[HEIGHT];
    for (int64_t tap = 0; tap < c->plane_count; tap++) {
        const int64_t source = input_plane(c, plane, tap);
        float *to = (float *)(workspace + c->patch_offset) + tap * c->plane_words;
        for (int64_t row = down.begin; row < down.begin + down.count; row++, to += c->row_words) {
            const bool inside = source >= 0 && row >= 0 && row < height;
            stage_row(c, inside ? source * height + row : -1, across, group, to, workspace);
        }
    }
}

static tn_cpu_rows list_rows(const staged_conv *c, const tn_cpu_span *outputs, char *workspace) {
    const float **table = (const float **)(workspace + c->table_offset);
    const tn_cpu_rows rows = {.table = table,
                              .count = outputs[HEIGHT].count * outputs[WIDTH].count,
                              .segment_count = c->plane_count * c->size[HEIGHT] * c->row_segments};
    const int64_t step = c->stride[WIDTH] * c->pixel_words;
    for (int64_t segment = 0; segment < rows.segment_count; segment++) {
        const int64_t window_row = segment / c->row_segments;
        const float *corner = (const float *)(workspace + c->patch_offset) +
                              window_row / c->size[HEIGHT] * c->plane_words +
                              window_row % c->size[HEIGHT] * c->dilation[HEIGHT] * c->row_words +
                              segment % c->row_segments * c->dilation[WIDTH] * c->pixel_words;
        for (int64_t row = 0; row < outputs[HEIGHT].count; row++) {
            const float *first = corner + row * c->stride[HEIGHT] * c->row_words;
            for (int64_t i = 0; i < outputs[WIDTH].count; i++) *table++ = first + i * step;
        }
    }
    return rows;
}

// Taps that lie side by side in the patch do so in the weights too, and count as one.
static tn_cpu_weights weights_of(const staged_conv *c, int64_t group) {
    tn_cpu_weights weights = tn_cpu_group_weights(c->step, c->stage, NULL, group);
    weights.taps /= c->size[WIDTH] / c->row_segments;
    weights.depth *= c->size[WIDTH] / c->row_segments;
    return weights;
}

// The rows that the next rectangle down will add, whether the channels are planes or not.
static void foresee(const staged_conv *c, int64_t image, tn_cpu_span outputs,
                    tn_cpu_fetch_queue *queue) {
    const tn_tensor *x = c->x;
    const tn_cpu_span reach = reach_of(c, HEIGHT, outputs);
    const int64_t offset = image * x->strides[0] + (reach.begin + reach.count) * x->strides[2];
    const int64_t pixels = outputs.count * c->stride[HEIGHT] * x->dims[3];

    if (x->strides[1] == 1)
        tn_cpu_foresee(queue, x->data, offset, pixels, x->dims[1], x->strides[3]);
    else if (x->strides[3] == 1)
        tn_cpu_foresee(queue, x->data, offset, x->dims[1], pixels, x->strides[1]);
}

static void run_task(const void *state, int64_t task, tn_cpu_worker *worker) {
    const staged_conv *c = state;
    const tn_cpu_kernels *kernels = c->step->machine->kernels;
    const tn_cpu_span panels = tn_cpu_take_piece(&c->panels, &task);
    const int64_t patch = task, group = task % c->attrs->groups;
    task /= c->attrs->groups;
    tn_cpu_span outputs[2];
    outputs[WIDTH] = tn_cpu_take_piece(&c->cuts[WIDTH], &task);
    outputs[HEIGHT] = tn_cpu_take_piece(&c->cuts[HEIGHT], &task);
    if (worker->memo != patch) stage_patch(c, outputs, task, group, worker->workspace);
    worker->memo = patch;

    tn_cpu_rows rows = list_rows(c, outputs, worker->workspace);
    const tn_cpu_weights weights = weights_of(c, group);
    const int64_t first_row = task * c->cuts[HEIGHT].length + outputs[HEIGHT].begin;
    tn_cpu_region region = {
        .rows = {first_row * c->cuts[WIDTH].length + outputs[WIDTH].begin, rows.count},
        .columns = tn_cpu_panel_columns(kernels, weights.columns, panels),
        .buffer = worker->workspace + c->sums_offset,
        .pitch = c->widest};
    region.columns.begin += group * weights.columns;
    tn_cpu_fetch_queue queue = {0};
    if (c->fetches_ahead) {
        foresee(c, task, outputs[HEIGHT], rows.queue = &queue);
        tn_cpu_pace(&queue, tn_cpu_tile_count(kernels, &weights, rows.count, panels.count));
    }
    tn_cpu_store store = tn_cpu_sink_open(&c->sink, &region);
    tn_cpu_allow_for_zero(c->step, &weights, panels.begin * kernels->panel_width, &store);
    tn_cpu_multiply(kernels, &rows, &weights, panels, &store, NULL);
    tn_cpu_sink_close(&c->sink, &region, worker->workspace);
}

// A rectangle is whole rows, or part of one, so its pixels are consecutive in y.
static void cut_outputs(staged_conv *c, const tn_cpu_weights *weights, int64_t planes) {
    enum { MOST_PIXELS = 1024 };
    const tn_cpu_machine *machine = c->step->machine;
    const int64_t height = c->y->dims[c->y->rank - 2], width = c->y->dims[c->y->rank - 1];
    const int64_t pixel_size =
        4 *
        (c->pixel_words * c->plane_count * c->stride[HEIGHT] * c->stride[WIDTH] + weights->columns);
    const double cycles = (double)(planes * height * width) *
                          (double)tn_cpu_packed_size(machine->kernels, weights) /
                          (double)machine->kernels->lanes;
    const int64_t goal = TN_CEIL_DIV(tn_cpu_task_goal(c->step, cycles), planes);
    int64_t pixels = TN_MIN(machine->cache_size / 3 / pixel_size, MOST_PIXELS);
    pixels = TN_MAX(TN_MIN(pixels, height * width / goal), 8 * machine->kernels->tile_rows);

    const bool cuts_rows = width > 2 * pixels;
    c->cuts[WIDTH] = tn_cpu_cut_into(width, cuts_rows ? TN_CEIL_DIV(width, pixels) : 1, 1);
    c->cuts[HEIGHT] = tn_cpu_cut_into(height, TN_CEIL_DIV(height, TN_MAX(pixels / width, 1)), 1);
    c->panels = tn_cpu_cut_into(tn_cpu_panel_count(machine->kernels, weights->columns),
                                goal / (c->cuts[WIDTH].count * c->cuts[HEIGHT].count), 1);
    c->widest = TN_ROUND_UP(weights->columns, machine->kernels->lanes);
}

static void describe_window(staged_conv *c) {
    const tn_window *window = &c->attrs->window;
    c->outer_axes = c->x->rank - 4;
    c->plane_count = 1;
    for (int axis = 0; axis < c->outer_axes; axis++) c->plane_count *= window->size[axis];
    for (int i = HEIGHT; i <= WIDTH; i++) {
        const int axis = c->outer_axes + i;
        c->size[i] = window->size[axis];
        c->stride[i] = window->stride[axis];
        c->dilation[i] = window->dilation[axis];
        c->padding[i] = c->params[axis].i;
        c->input_lengths[i] = c->x->dims[2 + axis];
    }
    c->row_segments = c->dilation[WIDTH] == 1 ? 1 : c->size[WIDTH];
    c->pixel_words = tn_cpu_group_weights(c->step, c->stage, NULL, 0).depth;
}

static tn_status prepare_reader(staged_conv *c, tn_cpu_step *step, const tn_cpu_order *order) {
    const tn_operation *first = &step->layer->stages[0].operation;
    if (c->stage->words != TN_WORDS_FLOATS) return tn_cpu_byte_reader_init(&c->reader, step, order);
    if (first->primitive == TN_CONV)
        return tn_cpu_reader_init(&c->reader, step, 0, c->x->dims, order);
    const tn_cpu_evaluator_spec spec = {
        .expr = first->expr, .dims = c->x->dims, .order = *order, .buffer_type = TN_FLOAT32};
    return tn_cpu_evaluator_init(&c->reader, step, &spec);
}

static tn_status prepare(tn_cpu_step *step) {
    TN_CPU_NEW_STATE(staged_conv, c, step);
    const tn_cpu_stage *stage = &step->layer->stages[step->layer->stage_count - 1];
    *c = (staged_conv){.step = step,
                       .stage = stage,
                       .attrs = &stage->operation.attrs.conv,
                       .params = step->params + stage->first_param,
                       .x = &step->operands[step->layer->variant],
                       .y = tn_cpu_output(step)};
    describe_window(c);
    const tn_cpu_weights weights = weights_of(c, 0);
    const tn_cpu_order order = tn_cpu_channels_last(c->y->rank);
    TN_TRY(tn_cpu_sink_init(&c->sink, step, &order));
    TN_TRY(prepare_reader(c, step, &order));

    int64_t planes = c->y->dims[0] * c->attrs->groups;
    for (int axis = 0; axis < c->outer_axes; axis++) planes *= c->y->dims[2 + axis];
    cut_outputs(c, &weights, planes);
    const int64_t pixels = c->cuts[HEIGHT].size * c->cuts[WIDTH].size;
    c->row_words = reach_of(c, WIDTH, (tn_cpu_span){0, c->cuts[WIDTH].size}).count * c->pixel_words;
    c->plane_words =
        reach_of(c, HEIGHT, (tn_cpu_span){0, c->cuts[HEIGHT].size}).count * c->row_words;

    c->fetches_ahead = c->x->dtype == TN_FLOAT32 && c->outer_axes == 0 && c->attrs->groups == 1 &&
                       c->cuts[WIDTH].count == 1 && c->panels.count == 1;

    c->patch_offset = tn_cpu_reserve(step, 4 * c->plane_count * c->plane_words);
    c->table_offset = tn_cpu_reserve(step, weights.taps * pixels * (int64_t)sizeof(void *));
    if (!c->sink.is_direct) c->sums_offset = tn_cpu_reserve(step, 4 * pixels * c->widest);
    step->task_count = planes * c->cuts[HEIGHT].count * c->cuts[WIDTH].count * c->panels.count;
    step->run_task = run_task;
    return TN_OK;
}

const tn_cpu_routine tn_cpu_staged_conv = {"staged_conv", prepare};
