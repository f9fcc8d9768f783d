// 3 x 3 convolution by Winograd's F(m x m, 3 x 3), where m is the layer's variant.
//
// A task transforms a block of tiles into (m + 2)^2 points, multiplies each point by its own matrix
// of weights, and transforms back. It goes panel by panel, so that the products stay in the cache.
// The weights are packed as if each point were a tap.
#include "backend/cpu/routines/product.h"
#include "backend/cpu/routines/sink.h"

enum { MAX_POINTS = 36 };

typedef struct winograd {
    const tn_cpu_step *step;
    const tn_cpu_winograd_kernels *transforms;
    const tn_tensor *x, *y;
    int64_t m, point_count, tiles_down, tiles_across;
    int64_t input_pitch, input_step, product_step; // of a tile, and of a point
    const float *zeros;
    tn_cpu_cut tiles, panels;
    tn_cpu_sink sink;
    size_t inputs_offset, products_offset, strip_offset, table_offset;
} winograd;

// A tile's first output.
typedef struct corner {
    int64_t image, row, column;
} corner;

static corner corner_of(const winograd *w, int64_t tile) {
    const int64_t tile_row = tile / w->tiles_across;
    return (corner){tile_row / w->tiles_down, tile_row % w->tiles_down * w->m,
                    tile % w->tiles_across * w->m};
}

static void list_pixels(const winograd *w, corner first, const float **pixels) {
    const tn_tensor *x = w->x;
    for (int64_t row = first.row; row < first.row + w->m + 2; row++) {
        const uint64_t width = row >= 0 && row < x->dims[2] ? (uint64_t)x->dims[3] : 0;
        const int64_t offset = first.image * x->strides[0] + row * x->strides[2];
        for (int64_t column = first.column; column < first.column + w->m + 2; column++)
            *pixels++ = (uint64_t)column < width
                            ? (const float *)x->data + offset + column * x->strides[3]
                            : w->zeros;
    }
}

// The tiles that touch no padding share one list of pixels.
static void transform_tiles(const winograd *w, tn_cpu_span tiles, char *workspace) {
    const tn_tensor *x = w->x;
    const float **table = (const float **)(workspace + w->table_offset);
    const float *inner[MAX_POINTS], *outer[MAX_POINTS];
    list_pixels(w, (corner){0}, inner);
    for (int64_t i = 0; i < tiles.count; i++) {
        corner at = corner_of(w, tiles.begin + i);
        at.row -= w->step->params[0].i;
        at.column -= w->step->params[1].i;
        const bool is_inner = at.row >= 0 && at.row + w->m + 2 <= x->dims[2] && at.column >= 0 &&
                              at.column + w->m + 2 <= x->dims[3];
        const int64_t offset =
            at.image * x->strides[0] + at.row * x->strides[2] + at.column * x->strides[3];
        if (!is_inner) list_pixels(w, at, outer);
        float *points = (float *)(workspace + w->inputs_offset) + i * w->input_pitch;
        w->transforms->transform_input(is_inner ? inner : outer, is_inner ? offset : 0, x->dims[1],
                                       points, w->input_step);
        table[i] = points;
    }
}

static void multiply_points(const winograd *w, int64_t tile_count, tn_cpu_span columns,
                            int64_t width, tn_cpu_fetch_queue *queue, char *workspace) {
    const tn_cpu_step *step = w->step;
    const int64_t depth = w->x->dims[1];
    const float *packed = step->operands[step->layer->stages[0].packed_weights].data;
    tn_cpu_panel panel = {.rows = (const float **)(workspace + w->table_offset),
                          .row_count = tile_count,
                          .segment_count = 1,
                          .depth = depth,
                          .upcoming = packed + columns.begin * w->point_count * depth,
                          .upcoming_size = depth * width,
                          .queue = queue,
                          .columns = width,
                          .store.pitch = width};
    for (int64_t point = 0; point < w->point_count; point++) {
        panel.offset = point * w->input_step;
        panel.weights = panel.upcoming;
        panel.upcoming += panel.upcoming_size;
        panel.store.y = (float *)(workspace + w->products_offset) + point * w->product_step;
        step->machine->kernels->multiply(&panel);
    }
}

// Tiles that lie side by side make a strip.
typedef struct strip {
    corner at;
    int64_t tile_count, row_count;
} strip;

// The first strip of these tiles.
static strip strip_of(const winograd *w, int64_t first, int64_t end) {
    const corner at = corner_of(w, first);
    return (strip){at, TN_MIN(end - first, w->tiles_across - at.column / w->m),
                   TN_MIN(w->m, w->y->dims[2] - at.row)};
}

// The pixels of y in one of a strip's rows.
static tn_cpu_span strip_row(const winograd *w, const strip *s, int64_t row) {
    const int64_t height = w->y->dims[2], width = w->y->dims[3];
    return (tn_cpu_span){(s->at.image * height + s->at.row + row) * width + s->at.column,
                         TN_MIN(s->tile_count * w->m, width - s->at.column)};
}

static void put_tiles(const winograd *w, tn_cpu_span tiles, tn_cpu_span columns, int64_t width,
                      char *workspace) {
    const float *products = (const float *)(workspace + w->products_offset);
    float *pixels = (float *)(workspace + w->strip_offset);
    for (int64_t done = 0; done < tiles.count;) {
        const strip s = strip_of(w, tiles.begin + done, tiles.begin + tiles.count);
        w->transforms->transform_output(products + done * width, w->product_step, s.tile_count,
                                        width, pixels);
        for (int64_t row = 0; row < s.row_count; row++) {
            const tn_cpu_region region = {.rows = strip_row(w, &s, row),
                                          .columns = columns,
                                          .buffer = pixels + row * s.tile_count * w->m * width,
                                          .pitch = width};
            tn_cpu_sink_put(&w->sink, &region, workspace);
        }
        done += s.tile_count;
    }
}

// The inputs of the next tiles, but for the rows that the strip above has read already.
static void foresee_inputs(const winograd *w, tn_cpu_span tiles, tn_cpu_fetch_queue *queue) {
    const tn_tensor *x = w->x;
    const int64_t end = tiles.begin + 2 * tiles.count;
    for (int64_t tile = end - tiles.count; tile < end;) {
        const strip s = strip_of(w, tile, end);
        const int64_t offset = s.at.image * x->strides[0] + (s.at.row + 1) * x->strides[2] +
                               s.at.column * x->strides[3];
        for (int64_t row = 0; row < w->m; row++)
            tn_cpu_foresee(queue, x->data, offset + row * x->strides[2], s.tile_count * w->m,
                           x->dims[1], x->strides[3]);
        tile += s.tile_count;
    }
}

static void foresee_outputs(const winograd *w, tn_cpu_span tiles, tn_cpu_fetch_queue *queue) {
    for (int64_t tile = tiles.begin, end = tile + tiles.count; tile < end;) {
        const strip s = strip_of(w, tile, end);
        for (int64_t row = 0; row < s.row_count; row++) {
            const tn_cpu_span pixels = strip_row(w, &s, row);
            const tn_cpu_store store = tn_cpu_sink_store(&w->sink, pixels.begin, 0);
            tn_cpu_foresee_writing(queue, store.y, pixels.count, w->y->dims[1], store.pitch);
        }
        tile += s.tile_count;
    }
}

static void run_task(const void *state, int64_t task, tn_cpu_worker *worker) {
    const winograd *w = state;
    const tn_cpu_kernels *kernels = w->step->machine->kernels;
    const tn_cpu_span panels = tn_cpu_take_piece(&w->panels, &task);
    const tn_cpu_span tiles = tn_cpu_piece(&w->tiles, task);
    if (worker->memo != task) transform_tiles(w, tiles, worker->workspace);
    worker->memo = task;
    tn_cpu_fetch_queue queue = {0};
    if (w->panels.count == 1) {
        if (w->sink.is_direct && w->step->machine->thread_count > 1)
            foresee_outputs(w, tiles, &queue);
        foresee_inputs(w, tiles, &queue);
    }
    tn_cpu_pace(&queue, w->point_count * panels.count * (tiles.count / kernels->tile_rows));

    for (int64_t panel = panels.begin; panel < panels.begin + panels.count; panel++) {
        const tn_cpu_span columns =
            tn_cpu_panel_columns(kernels, w->y->dims[1], (tn_cpu_span){panel, 1});
        const int64_t width = TN_ROUND_UP(columns.count, kernels->lanes);
        multiply_points(w, tiles.count, columns, width, &queue, worker->workspace);
        put_tiles(w, tiles, columns, width, worker->workspace);
    }
}

// Every block streams all the weights, so blocks are not made smaller than FEWEST_TILES even where
// their points then outgrow the cache, or threads must share them.
static void cut_work(winograd *w) {
    enum { FEWEST_TILES = 24, MOST_TILES = 48 };
    const tn_cpu_machine *machine = w->step->machine;
    const tn_cpu_kernels *kernels = machine->kernels;
    const int64_t tiles = w->y->dims[0] * w->tiles_down * w->tiles_across;
    const int64_t tile_size = 4 * w->point_count * (w->input_pitch + kernels->panel_width);
    const int64_t most = TN_MIN(machine->cache_size / 2 / tile_size, MOST_TILES);
    int64_t blocks = most > FEWEST_TILES ? TN_CEIL_DIV(tiles, most) : tiles / FEWEST_TILES;

    const double cycles = (double)(tiles * w->point_count) *
                          (double)(w->x->dims[1] * w->y->dims[1]) / (double)kernels->lanes;
    const int64_t goal = tn_cpu_task_goal(w->step, cycles);
    const int64_t panels = tn_cpu_panel_count(kernels, w->y->dims[1]);
    const int64_t shared = TN_ROUND_UP(TN_MAX(blocks, 1), (int64_t)machine->thread_count);
    if (goal > 1 && (tiles / shared >= FEWEST_TILES / 2 || panels == 1)) blocks = shared;
    w->tiles = tn_cpu_cut_into(tiles, blocks, tiles >= 8 * FEWEST_TILES ? kernels->tile_rows : 1);
    w->panels = tn_cpu_cut_into(panels, w->tiles.count < machine->thread_count ? goal : 1, 1);
}

static tn_status prepare(tn_cpu_step *step) {
    TN_CPU_NEW_STATE(winograd, w, step);
    const tn_cpu_kernels *kernels = step->machine->kernels;
    const tn_tensor *x = &step->operands[0], *y = tn_cpu_output(step);
    const int64_t m = step->layer->variant;
    *w = (winograd){.step = step,
                    .transforms = m == 2 ? kernels->winograd_2 : kernels->winograd_4,
                    .x = x,
                    .y = y,
                    .m = m,
                    .point_count = (m + 2) * (m + 2),
                    .tiles_down = TN_CEIL_DIV(y->dims[2], m),
                    .tiles_across = TN_CEIL_DIV(y->dims[3], m),
                    .input_pitch = TN_ROUND_UP(x->dims[1], kernels->lanes),
                    .zeros = TN_ARENA_ARRAY(step->arena, float, (size_t)x->dims[1])};
    if (!w->zeros) return tn_out_of_memory("a convolution's padding");
    const tn_cpu_order order = tn_cpu_channels_last(y->rank);
    TN_TRY(tn_cpu_sink_init(&w->sink, step, &order));

    cut_work(w);
    const int64_t tiles = w->tiles.size;
    w->input_step = tn_cpu_odd_lines(tiles * w->input_pitch);
    w->product_step = tn_cpu_odd_lines(tiles * kernels->widest_panel);
    w->inputs_offset = tn_cpu_reserve(step, 4 * w->point_count * w->input_step);
    w->products_offset = tn_cpu_reserve(step, 4 * w->point_count * w->product_step);
    w->strip_offset = tn_cpu_reserve(step, 4 * m * m * tiles * kernels->widest_panel);
    w->table_offset = tn_cpu_reserve(step, tiles * (int64_t)sizeof(void *));
    step->task_count = w->tiles.count * w->panels.count;
    step->run_task = run_task;
    return TN_OK;
}

const tn_cpu_routine tn_cpu_winograd = {"winograd", prepare};
