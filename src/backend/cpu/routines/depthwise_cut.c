#include "backend/cpu/routines/depthwise_cut.h"

#include "backend/cpu/routines/product.h"

// Rows that lie apart are projected one by one, which is wasteful for a narrow image.
int64_t tn_cpu_row_spacing(const tn_window *window, int64_t width) {
    enum { NARROWEST = 12 };
    return window->stride[0] == 1 && width >= NARROWEST ? window->dilation[0] : 1;
}

int64_t tn_cpu_rows_read(const tn_cpu_depthwise_cut *cut, int64_t output_rows) {
    const tn_window *window = cut->window;
    return (output_rows - 1) * window->stride[0] +
           (window->size[0] - 1) * (window->dilation[0] / cut->spacing) + 1;
}

// Threads that take a band of the image each find their rows where the last layer left them, but
// both of those at a seam make the rows there. If those are too many, they share out the channels.
static int64_t band_count(const tn_cpu_depthwise_cut *cut, const tn_cpu_step *step,
                          int64_t panels) {
    const int64_t *y = cut->y->dims;
    const int64_t wanted =
        TN_CEIL_DIV((int64_t)step->machine->thread_count, y[0] * cut->phase_count);
    const int64_t repeated = (wanted - 1) * (tn_cpu_rows_read(cut, 1) - cut->window->stride[0]);
    const bool by_rows = cut->expands
                             ? 10 * repeated * cut->spacing <= cut->x->dims[2]
                             : tn_cpu_divides_rows(step, y[0] * y[2] * y[3], cut->channels);
    return cut->projects || by_rows ? wanted : TN_CEIL_DIV(wanted, panels);
}

// Tall steps let the filter reuse rows in the first-level cache. A projection needs all channels at
// once, so its steps are cut to fit the second level; without one, the channels are.
static int64_t rows_per_step(const tn_cpu_depthwise_cut *cut, const tn_cpu_machine *machine) {
    enum { FEWEST_PIXELS = 48, MOST_PIXELS = 384 };
    const int64_t *stride = cut->window->stride;
    const int64_t pixel_size = 4 * cut->channels * (stride[0] * stride[1] + 1);
    const int64_t fitting = machine->cache_size / 4 / pixel_size;
    const int64_t pixels = cut->projects ? TN_MIN(fitting, MOST_PIXELS) : MOST_PIXELS;
    return TN_CEIL_DIV(TN_MAX(pixels, FEWEST_PIXELS), cut->y->dims[3]);
}

static int64_t chunk_count(const tn_cpu_depthwise_cut *cut, const tn_cpu_machine *machine,
                           int64_t panels) {
    if (cut->projects) return 1;
    if (cut->y->dims[0] * cut->phase_count * cut->band_count < machine->thread_count) return panels;
    const int64_t depth = cut->expands ? cut->x->dims[1] : 0;
    const int64_t size = 4 * cut->channels * (cut->ring_rows * cut->row_pixels + depth);
    return TN_CEIL_DIV(size, machine->cache_size / 4);
}

void tn_cpu_cut_depthwise(tn_cpu_depthwise_cut *cut, const tn_cpu_step *step) {
    const tn_cpu_kernels *kernels = step->machine->kernels;
    const tn_window *window = cut->window;
    const int64_t width = cut->y->dims[3], panels = tn_cpu_panel_count(kernels, cut->channels);
    cut->spacing = tn_cpu_row_spacing(window, width);
    cut->phase_count = TN_MIN(cut->spacing, cut->y->dims[2]);

    const int64_t height = TN_CEIL_DIV(cut->y->dims[2], cut->spacing);
    cut->band_count = TN_MIN(band_count(cut, step, panels), height);
    cut->band_steps = TN_CEIL_DIV(height, cut->band_count * rows_per_step(cut, step->machine));
    cut->rows = tn_cpu_cut_into(height, cut->band_count * cut->band_steps, 1);
    cut->ring_rows =
        TN_MIN(tn_cpu_rows_read(cut, cut->rows.size), TN_CEIL_DIV(cut->x->dims[2], cut->spacing));
    cut->row_pixels =
        (width - 1) * window->stride[1] + (window->size[1] - 1) * window->dilation[1] + 1;

    cut->panels = tn_cpu_cut_into(panels, chunk_count(cut, step->machine, panels), 1);
    cut->pitch = TN_MIN((cut->panels.size - 1) * kernels->panel_width + kernels->widest_panel,
                        TN_ROUND_UP(cut->channels, kernels->lanes));
    if (cut->pitch >= 4 * TN_CPU_MAX_LANES) cut->pitch = tn_cpu_odd_lines(cut->pitch);
    cut->task_count =
        cut->y->dims[0] * cut->phase_count * cut->band_count * cut->panels.count * cut->band_steps;
}

tn_cpu_depthwise_step tn_cpu_depthwise_step_at(const tn_cpu_depthwise_cut *cut, int64_t task) {
    const int64_t place = task % cut->band_steps;
    task /= cut->band_steps;
    const tn_cpu_span panels = tn_cpu_take_piece(&cut->panels, &task);
    const int64_t piece = task % cut->band_count * cut->band_steps + place;
    task /= cut->band_count;
    if (piece >= cut->rows.count) return (tn_cpu_depthwise_step){0};

    const tn_cpu_span rows = tn_cpu_piece(&cut->rows, piece);
    const int64_t first_row = task % cut->phase_count + rows.begin * cut->spacing;
    const int64_t left = TN_CEIL_DIV(TN_MAX(cut->y->dims[2] - first_row, 0), cut->spacing);
    return (tn_cpu_depthwise_step){.image = task / cut->phase_count,
                                   .first_row = first_row,
                                   .row_count = TN_MIN(rows.count, left),
                                   .panels = panels,
                                   .follows_on = place > 0};
}
