// Depthwise convolution: a run of neighbouring outputs at a time, for one vector of channels.
#include "backend/cpu/kernels/tile.h"

enum { RUN = TN_CPU_DEPTHWISE_RUN, WIDEST_WINDOW = 7, ANY = 0 };

// One row of the window. Each input is loaded once, and goes to all the outputs that see it.
INLINE void slide(tile_sums sums, int run, const float *x, int64_t step, const float *weights,
                  int width, int stride) {
    vec taps[WIDEST_WINDOW];
    UNROLLED for (int t = 0; t < width; t++) taps[t] = vec_load(weights + t * LANES);
    UNROLLED for (int i = 0; i < (run - 1) * stride + width; i++) {
        const vec input = vec_load(x + i * step);
        UNROLLED for (int t = 0; t < width; t++) {
            if (i < t || (i - t) % stride != 0 || (i - t) / stride >= run) continue;
            vec *sum = &sums[(i - t) / stride][0];
            *sum = vec_accumulate(*sum, input, taps[t]);
        }
    }
}

INLINE void apply_taps(tile_sums sums, int run, const float *x, const float *weights,
                       const tn_cpu_depthwise_block *block) {
    for (int64_t t = 0; t < block->window_width; t++, x += block->tap_column_step) {
        const vec tap = vec_load(weights + t * LANES);
        EACH_SUM(run, 1,
                 sums[r][v] = vec_fma(vec_load(x + r * block->column_step), tap, sums[r][v]))
    }
}

// All channels of the run of outputs that begins at (row, column).
INLINE void convolve_run(const tn_cpu_depthwise_block *block, const tn_cpu_store *store,
                         int64_t row, int64_t column, int run, int width, int stride) {
    const float *const *rows = block->rows + row * block->row_step;
    const int64_t offset = block->offset + column * block->column_step;
    const float *weights = block->weights;
    for (int64_t channel = 0; channel < block->channels; channel += LANES) {
        tile_sums sums;
        EACH_SUM(run, 1, sums[r][v] = (vec){0})
        for (int64_t t = 0; t < block->window_height; t++) {
            const float *x = rows[t * block->tap_row_step] + offset + channel;
            if (width == ANY) apply_taps(sums, run, x, weights, block);
            else slide(sums, run, x, block->tap_column_step, weights, width, stride);
            weights += block->window_width * LANES;
        }
        store_tile(sums, run, 1, TN_MIN(run, block->width - column),
                   TN_MIN(LANES, block->channels - channel), store, column, channel);
    }
}

// Where the width allows, runs of 7 keep every tile whole.
INLINE void convolve(const tn_cpu_depthwise_block *block, int width, int stride) {
    const int64_t shortfall = (RUN - block->width % RUN) % RUN;
    const int64_t short_span = shortfall * (RUN - 1) <= block->width ? shortfall * (RUN - 1) : 0;
    for (int64_t row = 0; row < block->height; row++) {
        tn_cpu_store store = tn_cpu_store_at(&block->store, row * block->store_row_step, 0);
        store.pitch *= block->store_column_step;
        store.residual_pitch *= block->store_column_step;
        int64_t column = 0;
        for (; column < short_span; column += RUN - 1)
            convolve_run(block, &store, row, column, RUN - 1, width, stride);
        for (; block->width - column > RUN / 2; column += RUN)
            convolve_run(block, &store, row, column, RUN, width, stride);
        if (column < block->width) convolve_run(block, &store, row, column, RUN / 2, width, stride);
    }
}

void KERNEL(depthwise)(const tn_cpu_depthwise_block *block) {
    const int64_t width = block->window_width;
    const bool by_one = block->column_step == block->tap_column_step;
    const bool by_two = block->column_step == 2 * block->tap_column_step;
    if (width == 3 && by_one) convolve(block, 3, 1);
    else if (width == 3 && by_two) convolve(block, 3, 2);
    else if (width == 5 && by_one) convolve(block, 5, 1);
    else if (width == 5 && by_two) convolve(block, 5, 2);
    else if (width == 7 && by_one) convolve(block, 7, 1);
    else convolve(block, ANY, ANY);
}
