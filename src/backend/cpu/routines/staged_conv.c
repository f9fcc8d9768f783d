// Convolution of floats that the kernels cannot read as they are: a network's input, in any layout
// and with few channels; or the result of a map, which is then the layer's first stage, and whose
// operand number `variant` has the image's shape. Each task first copies the patch that it needs.
#include "backend/cpu/routines/patch.h"
#include "backend/cpu/routines/product.h"
#include "backend/cpu/routines/sink.h"

typedef struct staged_conv {
    const tn_cpu_step *step;
    const tn_cpu_stage *stage;
    const tn_tensor *x;
    int64_t groups;
    tn_cpu_patches patches;
    tn_cpu_cut panels;
    int64_t widest;
    bool fetches_ahead;
    tn_cpu_evaluator reader;
    tn_cpu_sink sink;
    size_t patch_offset, table_offset, sums_offset;
} staged_conv;

static void read_region(const void *reader, const tn_cpu_region *region, char *workspace) {
    tn_cpu_evaluate(reader, region, workspace);
}

static void stage_patch(const staged_conv *c, const tn_cpu_patch *patch, int64_t group,
                        char *workspace) {
    const tn_cpu_patches *patches = &c->patches;
    float *words = (float *)(workspace + c->patch_offset);
    const tn_cpu_patch_source source = {
        read_region, &c->reader, .channels = {group * patches->pixel_words, patches->pixel_words}};
    tn_cpu_fill_patch(patches, patch, &source, words, workspace);
}

// The table of the thread's last patch serves for any other of the same shape.
static void list_rows(const staged_conv *c, const tn_cpu_patch *patch, tn_cpu_worker *worker) {
    const tn_cpu_patches *patches = &c->patches;
    if (worker->memo >= 0) {
        const tn_cpu_patch last = tn_cpu_patch_at(patches, worker->memo / c->groups);
        if (last.rows.count == patch->rows.count &&
            last.outputs[TN_CPU_ACROSS].count == patch->outputs[TN_CPU_ACROSS].count)
            return;
    }
    const float *words = (const float *)(worker->workspace + c->patch_offset);
    const void **table = (const void **)(worker->workspace + c->table_offset);
    for (int64_t i = 0; i < patches->segment_count; i++)
        tn_cpu_list_outputs(patches, patch, words + patches->segments[i],
                            table + i * patch->rows.count);
}

// Taps that lie side by side in the patch do so in the weights too, and count as one.
static tn_cpu_weights weights_of(const staged_conv *c, int64_t group) {
    tn_cpu_weights weights = tn_cpu_group_weights(c->step, c->stage, NULL, group);
    weights.taps = c->patches.segment_count;
    weights.depth = c->patches.segment_words;
    return weights;
}

// Whether the channels are planes or not.
static void foresee(const tn_tensor *x, tn_cpu_span pixels, tn_cpu_fetch_queue *queue) {
    const int64_t area = x->dims[2] * x->dims[3];
    const int64_t offset =
        pixels.begin / area * x->strides[0] + pixels.begin % area / x->dims[3] * x->strides[2];
    if (x->strides[1] == 1)
        tn_cpu_foresee(queue, x->data, offset, pixels.count, x->dims[1], x->strides[3]);
    else if (x->strides[3] == 1)
        tn_cpu_foresee(queue, x->data, offset, x->dims[1], pixels.count, x->strides[1]);
}

static void run_task(const void *state, int64_t task, tn_cpu_worker *worker) {
    const staged_conv *c = state;
    const tn_cpu_kernels *kernels = c->step->machine->kernels;
    const tn_cpu_span panels = tn_cpu_take_piece(&c->panels, &task);
    const int64_t group = task % c->groups;
    const tn_cpu_patch patch = tn_cpu_patch_at(&c->patches, task / c->groups);
    if (worker->memo != task) stage_patch(c, &patch, group, worker->workspace);
    list_rows(c, &patch, worker);
    worker->memo = task;

    const tn_cpu_weights weights = weights_of(c, group);
    tn_cpu_rows rows = {.table = (const float **)(worker->workspace + c->table_offset),
                        .count = patch.rows.count,
                        .segment_count = weights.taps};
    tn_cpu_region region = {.rows = patch.rows,
                            .columns = tn_cpu_panel_columns(kernels, weights.columns, panels),
                            .buffer = worker->workspace + c->sums_offset,
                            .pitch = c->widest};
    region.columns.begin += group * weights.columns;
    tn_cpu_fetch_queue queue = {0};
    if (c->fetches_ahead && patch.next_rows.count > 0) {
        foresee(c->x, patch.next_rows, rows.queue = &queue);
        tn_cpu_pace(&queue, tn_cpu_tile_count(kernels, &weights, rows.count, panels.count));
    }
    const tn_cpu_store store = tn_cpu_sink_open(&c->sink, &region);
    tn_cpu_multiply(kernels, &rows, &weights, panels, &store, NULL);
    tn_cpu_sink_close(&c->sink, &region, worker->workspace);
}

static tn_status cut_work(staged_conv *c, tn_cpu_step *step, const tn_cpu_weights *weights) {
    enum { MOST_PIXELS = 1024 };
    const tn_cpu_machine *machine = step->machine;
    const int64_t outputs = c->sink.evaluator.grid.row_count * c->groups;
    const int64_t pixel_size = 4 * (tn_cpu_words_per_output(&c->patches) + weights->columns);
    const double cycles = (double)outputs * (double)tn_cpu_packed_size(machine->kernels, weights) /
                          (double)machine->kernels->lanes;
    const int64_t goal = tn_cpu_task_goal(step, cycles);
    int64_t pixels = TN_MIN(machine->cache_size / 3 / pixel_size, MOST_PIXELS);
    pixels = TN_MAX(TN_MIN(pixels, outputs / goal), 8 * machine->kernels->tile_rows);
    TN_TRY(tn_cpu_cut_patches(&c->patches, step, pixels));

    const int64_t pieces = c->patches.count * c->groups;
    c->panels =
        tn_cpu_cut_into(tn_cpu_panel_count(machine->kernels, weights->columns), goal / pieces, 1);
    c->widest = TN_ROUND_UP(weights->columns, machine->kernels->lanes);
    step->task_count = pieces * c->panels.count;
    return TN_OK;
}

static tn_status prepare_reader(staged_conv *c, tn_cpu_step *step, const tn_cpu_order *order) {
    const tn_operation *first = &step->layer->stages[0].operation;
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
                       .x = &step->operands[step->layer->variant],
                       .groups = stage->operation.attrs.conv.groups};
    const tn_cpu_order order = tn_cpu_channels_last(c->x->rank);
    TN_TRY(tn_cpu_sink_init(&c->sink, step, &order));
    TN_TRY(prepare_reader(c, step, &order));

    const tn_cpu_weights weights = tn_cpu_group_weights(step, stage, NULL, 0);
    c->patches = tn_cpu_describe_patches(step, stage, c->x, weights.depth);
    TN_TRY(cut_work(c, step, &weights));
    c->fetches_ahead = c->x->dtype == TN_FLOAT32 && c->groups == 1 && c->panels.count == 1 &&
                       tn_tensor_count(c->x) > 0;

    const tn_cpu_patches *patches = &c->patches;
    const int64_t pixels = patches->most_outputs;
    c->patch_offset = tn_cpu_reserve(step, 4 * patches->plane_count * patches->plane_words);
    c->table_offset =
        tn_cpu_reserve(step, patches->segment_count * pixels * (int64_t)sizeof(void *));
    if (!c->sink.is_direct) c->sums_offset = tn_cpu_reserve(step, 4 * pixels * c->widest);
    step->run_task = run_task;
    return TN_OK;
}

const tn_cpu_routine tn_cpu_staged_conv = {"staged_conv", prepare};
