// Resizing in two passes. A row of x is stretched into a line as wide as y's; the last two lines
// are kept, and each row of y is a blend of them. A line holds every channel if y is channels-last,
// and else one.
#include "backend/cpu/routines/sink.h"
#include "backend/cpu/routines/stretch.h"

typedef struct resize {
    const tn_cpu_kernels *kernels;
    const tn_tensor *x;
    const tn_sample *down;
    tn_cpu_stretcher across;
    bool is_linear;
    int64_t height, width; // of y
    int64_t channels;      // in a line
    bool is_planar;
    bool writes_in_place;
    tn_cpu_cut rows; // of all planes
    tn_cpu_sink sink;
    size_t line_offsets[3];
} resize;

// Which row of x each of the two lines holds, counted over all planes.
typedef struct line_cache {
    int64_t rows[2];
} line_cache;

// Neighbouring rows take different lines, so neither evicts the other.
static float *line_of(const resize *r, int64_t plane, int64_t row, line_cache *cache,
                      char *workspace) {
    const tn_tensor *x = r->x;
    float *line = (float *)(workspace + r->line_offsets[row % 2]);
    if (cache->rows[row % 2] == plane * x->dims[2] + row) return line;
    cache->rows[row % 2] = plane * x->dims[2] + row;
    const int64_t planes = x->dims[1] / r->channels;
    tn_cpu_stretch_row(&r->across,
                       (const float *)x->data + plane / planes * x->strides[0] +
                           plane % planes * x->strides[1] + row * x->strides[2],
                       line, workspace);
    return line;
}

static void run_task(const void *state, int64_t task, tn_cpu_worker *worker) {
    const resize *r = state;
    const tn_cpu_span rows = tn_cpu_piece(&r->rows, task);
    line_cache cache = {{-1, -1}};
    for (int64_t row = rows.begin; row < rows.begin + rows.count; row++) {
        const int64_t plane = row / r->height;
        const tn_sample *s = &r->down[row % r->height];
        float *line = line_of(r, plane, s->first, &cache, worker->workspace);
        tn_cpu_region region = {.rows = {row * r->width, r->width},
                                .columns = {0, r->channels},
                                .buffer = line,
                                .pitch = r->channels};
        if (r->is_planar)
            region = (tn_cpu_region){.rows = {row, 1}, .columns = {0, r->width}, .buffer = line};
        if (r->is_linear) {
            region.buffer = r->writes_in_place ? tn_cpu_sink_store(&r->sink, region.rows.begin, 0).y
                                               : (float *)(worker->workspace + r->line_offsets[2]);
            r->kernels->blend(line, line_of(r, plane, s->second, &cache, worker->workspace),
                              (float)s->fraction, r->width * r->channels, region.buffer);
        }
        if (!r->writes_in_place) tn_cpu_sink_put(&r->sink, &region, worker->workspace);
    }
}

static const tn_sample *list_samples(const tn_cpu_step *step, int axis) {
    const tn_tensor *y = tn_cpu_output(step);
    const tn_call call = {.operation = &step->layer->stages[0].operation,
                          .params = step->params,
                          .inputs = step->operands,
                          .outputs = y};
    tn_sample *samples = TN_ARENA_ARRAY(step->arena, tn_sample, (size_t)y->dims[axis]);
    for (int64_t i = 0; samples && i < y->dims[axis]; i++)
        samples[i] = tn_resize_sample(&call, axis, i);
    return samples;
}

static tn_status prepare(tn_cpu_step *step) {
    TN_CPU_NEW_STATE(resize, r, step);
    const tn_tensor *y = tn_cpu_output(step);
    const tn_resize_attrs *attrs = &step->layer->stages[0].operation.attrs.resize;
    const bool is_planar = y->dims[1] == 1 || y->strides[1] != 1;
    *r = (resize){.kernels = step->machine->kernels,
                  .x = &step->operands[0],
                  .down = list_samples(step, 2),
                  .is_linear = attrs->sampling == TN_SAMPLE_LINEAR,
                  .height = y->dims[2],
                  .width = y->dims[3],
                  .channels = is_planar ? 1 : y->dims[1],
                  .is_planar = is_planar};
    r->across = (tn_cpu_stretcher){.kernels = r->kernels,
                                   .x = r->x,
                                   .samples = list_samples(step, 3),
                                   .width = r->width,
                                   .channels = r->channels,
                                   .is_linear = r->is_linear};
    if (!r->down || !r->across.samples) return tn_out_of_memory("a resize's positions");
    TN_TRY(tn_cpu_plan_stretch(&r->across, step));
    const tn_cpu_order order = is_planar ? tn_cpu_row_major(4) : tn_cpu_channels_last(4);
    TN_TRY(tn_cpu_sink_init(&r->sink, step, &order));
    r->writes_in_place = r->is_linear && r->sink.is_direct && r->sink.evaluator.only_copies &&
                         (is_planar || r->sink.store.pitch == r->channels);

    for (size_t i = 0; i < TN_COUNT_OF(r->line_offsets); i++)
        r->line_offsets[i] = tn_cpu_reserve(step, 4 * r->width * r->channels);
    const int64_t count = tn_tensor_count(y);
    r->rows = tn_cpu_cut_into(count / (r->width * r->channels),
                              tn_cpu_task_goal(step, (double)count / 2), 1);
    step->task_count = r->rows.count;
    step->run_task = run_task;
    return TN_OK;
}

const tn_cpu_routine tn_cpu_resize = {"resize", prepare};
