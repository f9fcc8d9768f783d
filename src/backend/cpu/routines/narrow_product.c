#include "backend/cpu/routines/narrow_product.h"

#include <string.h>

// Sums go to the sink this many at a time, which stay in the first-level cache. Rows go in
// multiples of ROW_UNIT, which every height of tile divides.
enum { CHUNK_SUMS = 6144, ROW_UNIT = 24 };

static int64_t padded(const tn_cpu_kernels *kernels, int64_t columns) {
    return TN_ROUND_UP(columns, kernels->lanes);
}

tn_status tn_cpu_narrow_product_init(tn_cpu_narrow_product *product, tn_cpu_step *step,
                                     const tn_cpu_order *order, int64_t taps, int64_t groups) {
    enum { CYCLES_TO_FINISH = 6 }; // a vector of sums
    const tn_cpu_machine *machine = step->machine;
    const tn_cpu_stage *stage = &step->layer->stages[step->layer->stage_count - 1];
    if (!machine->narrow->multiply[stage->words])
        return tn_fail(TN_INVALID_MODEL, "its weights are packed in a form that has no kernel");
    *product = (tn_cpu_narrow_product){
        .step = step,
        .stage = stage,
        .depth = taps * tn_cpu_word_count(stage->words, stage->input_channels / groups),
        .groups = groups,
        .columns = stage->output_channels / groups,
        .stager = tn_cpu_make_stager(step, order)};
    product->packed_depth =
        (stage->words == TN_WORDS_QUADS) + product->depth + step->layer->variant;
    product->weights_stay = 4 * product->depth * product->columns <= machine->cache_size / 2;
    const double vectors =
        (double)tn_tensor_count(tn_cpu_output(step)) / (double)machine->kernels->lanes;
    product->task_goal =
        tn_cpu_task_goal(step, vectors * ((double)product->depth / 2 + CYCLES_TO_FINISH));
    product->sums_offset = tn_cpu_reserve(step, 4 * CHUNK_SUMS);
    return tn_cpu_sink_init(&product->sink, step, order);
}

// Weights that stay in the cache are cheap to read again. Others stream past as many rows as the
// cache holds, and then threads divide whichever of the two factors is larger.
int64_t tn_cpu_narrow_task_rows(const tn_cpu_narrow_product *product, int64_t row_words) {
    enum { MOST_ROWS = 2048 };
    const tn_cpu_machine *machine = product->step->machine;
    const int64_t rows = product->sink.evaluator.grid.row_count;
    const int64_t room = machine->cache_size / (product->weights_stay ? 16 : 3);
    const int64_t fitting = TN_MIN(room / (4 * row_words), MOST_ROWS);
    const bool shares_rows =
        rows * row_words >= product->depth * product->columns ||
        tn_cpu_panel_count(machine->kernels, product->columns) < machine->thread_count;
    int64_t pieces = TN_CEIL_DIV(rows, TN_MAX(fitting, 2 * ROW_UNIT));
    if (shares_rows) {
        pieces = TN_MAX(pieces, product->weights_stay ? product->task_goal : 1);
        pieces = TN_ROUND_UP(pieces, TN_MIN(product->task_goal, machine->thread_count));
    }
    return TN_MAX(TN_CEIL_DIV(rows, pieces), 2 * ROW_UNIT);
}

void tn_cpu_narrow_cut_panels(tn_cpu_narrow_product *product, tn_cpu_step *step, int64_t pieces,
                              int64_t rows, int64_t segment_count) {
    const int64_t wanted = 2 * pieces > product->task_goal ? 1 : product->task_goal / pieces;
    product->panels =
        tn_cpu_cut_into(tn_cpu_panel_count(step->machine->kernels, product->columns), wanted, 1);
    product->starts_offset = tn_cpu_reserve(step, rows * (int64_t)sizeof(void *));
    product->segments_offset =
        tn_cpu_reserve(step, (segment_count + step->layer->variant) * (int64_t)sizeof(int64_t));
    step->task_count = pieces * product->panels.count;
}

// What stays the same through a task.
typedef struct work {
    const tn_cpu_narrow_product *product;
    const tn_cpu_narrow_task *task;
    const tn_cpu_kernels *kernels;
    const float *weights;
    tn_cpu_narrow_rows rows;
    uint32_t zero_point;
    char *workspace;
} work;

// The first rows to meet a panel fetch the next one, at the pace that ends with them.
static tn_cpu_lookahead plan_lookahead(const work *w, tn_cpu_span rows, const float *panel_end) {
    const int64_t tiles = TN_MAX(rows.count / w->kernels->tile_rows, 1);
    const int64_t step = TN_MIN(TN_CEIL_DIV(4 * w->kernels->panel_width, tiles), TN_CPU_LINE);
    return (tn_cpu_lookahead){(uintptr_t)panel_end, rows.begin == 0 ? (uintptr_t)step : 0};
}

static void multiply_panel(const work *w, tn_cpu_span rows, int64_t number) {
    const tn_cpu_narrow_product *product = w->product;
    const tn_cpu_span columns =
        tn_cpu_panel_columns(w->kernels, product->columns, (tn_cpu_span){number, 1});
    const int64_t width = padded(w->kernels, columns.count);
    const float *weights = w->weights + columns.begin * product->packed_depth;
    const bool has_sums = product->stage->words == TN_WORDS_QUADS;
    tn_cpu_lookahead upcoming = plan_lookahead(w, rows, weights + width * product->packed_depth);
    tn_cpu_narrow_panel panel = {.rows = w->rows,
                                 .weights = has_sums ? weights + width : weights,
                                 .vectors = width / w->kernels->lanes,
                                 .sums = (float *)(w->workspace + product->sums_offset),
                                 .column_sums = has_sums ? weights : NULL,
                                 .zero_point = w->zero_point,
                                 .upcoming = &upcoming};
    tn_cpu_region region = {
        .columns = {w->task->group * product->columns + columns.begin, columns.count},
        .buffer = panel.sums,
        .pitch = width};
    const int64_t chunk = CHUNK_SUMS / width / ROW_UNIT * ROW_UNIT, end = rows.begin + rows.count;
    for (int64_t row = rows.begin; row < end; row += chunk) {
        region.rows = (tn_cpu_span){w->task->first_row + row, TN_MIN(chunk, end - row)};
        panel.rows.starts = w->rows.starts + row;
        panel.rows.count = region.rows.count;
        product->step->machine->narrow->multiply[product->stage->words](&panel);
        tn_cpu_sink_put(&product->sink, &region, w->workspace);
    }
}

static void add_extras(tn_cpu_narrow_rows *rows, const int32_t *extras, int64_t count,
                       int64_t *segments) {
    memcpy(segments, rows->segments, sizeof *segments * (size_t)rows->segment_count);
    for (int64_t i = 0; i < count; i++)
        segments[rows->segment_count + i] =
            segments[extras[i] / rows->depth] + extras[i] % rows->depth;
    rows->segments = segments;
    rows->extra_count = count;
}

void tn_cpu_narrow_multiply_task(const tn_cpu_narrow_product *product,
                                 const tn_cpu_narrow_task *task, char *workspace) {
    const tn_cpu_step *step = product->step;
    const tn_cpu_kernels *kernels = step->machine->kernels;
    const int64_t group_size = product->packed_depth * padded(kernels, product->columns);
    const float *weights = step->operands[product->stage->packed_weights].data;
    work w = {.product = product,
              .task = task,
              .kernels = kernels,
              .weights = weights + task->group * group_size,
              .rows = task->rows,
              .zero_point = tn_cpu_staged_zero(&product->stager),
              .workspace = workspace};
    if (step->layer->variant > 0)
        add_extras(&w.rows, (const int32_t *)(weights + product->groups * group_size),
                   step->layer->variant, (int64_t *)(workspace + product->segments_offset));

    // Short runs of rows meet all the panels, so that each row of y is written at one time.
    const int64_t count = task->rows.count;
    const bool runs_are_short = product->weights_stay && task->panels.count > 1;
    const tn_cpu_cut runs =
        tn_cpu_cut_into(count, runs_are_short ? count / (4 * ROW_UNIT) : 1, ROW_UNIT);
    for (int64_t run = 0; run < runs.count; run++)
        for (int64_t i = 0; i < task->panels.count; i++)
            multiply_panel(&w, tn_cpu_piece(&runs, run), task->panels.begin + i);
}
