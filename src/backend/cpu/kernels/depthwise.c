// Depthwise convolution: a run of neighbouring outputs at a time, for one vector of channels.
#include "backend/cpu/kernels/tile.h"

enum { WIDEST_WINDOW = 7, ANY = 0, LINE_WORDS = TN_CPU_LINE / 4 };

// One row of the window. Each input is loaded once, and goes to all the outputs that see it.
INLINE void slide(tile_sums sums, int run, const float *x, int64_t step, const float *weights,
                  int width, int stride) {
    vec taps[WIDEST_WINDOW];
    UNROLLED for (int t = 0; t < width; t++) taps[t] = vec_load(weights + t * LANES);
    UNROLLED for (int i = 0; i < (run - 1) * stride + width; i++) {
        const vec input = vec_load(x + i % 2 * step);
        if (i % 2) x = opaque(x + 2 * step);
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
                 sums[r][v] = vec_accumulate(sums[r][v], vec_load(x + r * block->column_step), tap))
    }
}

// One run of outputs, whose window begins at `offset` in the rows.
INLINE void sum_run(tile_sums sums, const tn_cpu_depthwise_block *block, const float *const *rows,
                    int64_t offset, const float *weights, int run, int width, int stride) {
    EACH_SUM(run, 1, sums[r][v] = (vec){0})
    const int64_t row_weights = (width == ANY ? block->window_width : width) * LANES;
    for (int64_t t = block->window_height; t > 0; t--) {
        if (*rows) {
            const float *x = opaque(*rows + offset);
            if (width == ANY) apply_taps(sums, run, x, weights, block);
            else slide(sums, run, x, block->tap_column_step, weights, width, stride);
        }
        rows += block->tap_row_step;
        weights += row_weights;
    }
}

// A row of outputs, for the channels from `first` to `end`. Its last run overlaps the one before.
INLINE void convolve_row(const tn_cpu_depthwise_block *block, int64_t row, int64_t first,
                         int64_t end, int run, int width, int stride) {
    const int64_t last = TN_MAX(block->width - run, 0), count = TN_MIN(run, block->width);
    const int64_t taps = block->window_height * block->window_width;
    tn_cpu_store store = tn_cpu_store_at(&block->store, row * block->store_row_step, 0);
    store.pitch *= block->store_column_step;
    store.residual_pitch *= block->store_column_step;
    for (int64_t next = 0; next < block->width; next += run) {
        const int64_t column = TN_MIN(next, last);
        int64_t channel = first;
        do {
            tile_sums sums;
            sum_run(sums, block, block->rows + row * block->row_step,
                    block->offset + column * block->column_step + channel,
                    block->weights + channel * taps, run, width, stride);
            store_tile(sums, run, 1, count, TN_MIN(LANES, end - channel), &store, column, channel);
            channel += LANES;
        } while (LANES < LINE_WORDS && channel < end);
    }
}

// Goes down the rows with one cache line of channels, so that the rows which windows share are
// still in the first-level cache.
INLINE void convolve(const tn_cpu_depthwise_block *block, int run, int width, int stride) {
    for (int64_t first = 0; first < block->channels; first += LINE_WORDS)
        for (int64_t row = 0; row < block->height; row++)
            convolve_row(block, row, first, TN_MIN(first + LINE_WORDS, block->channels), run, width,
                         stride);
}

typedef void run_kernel(const tn_cpu_depthwise_block *block);

#define DEFINE_RUN(name, run, width, stride)                                                       \
    static void name##_##run(const tn_cpu_depthwise_block *block) {                                \
        convolve(block, run, width, stride);                                                       \
    }
#define DEFINE_WINDOW(name, width, stride)                                                         \
    DEFINE_RUN(name, 7, width, stride)                                                             \
    DEFINE_RUN(name, 8, width, stride)                                                             \
    DEFINE_RUN(name, 10, width, stride)                                                            \
    static run_kernel *const name[] = {name##_7, name##_8, name##_10};

DEFINE_WINDOW(three_by_one, 3, 1)
DEFINE_WINDOW(three_by_two, 3, 2)
DEFINE_WINDOW(five_by_one, 5, 1)
DEFINE_WINDOW(five_by_two, 5, 2)
DEFINE_WINDOW(seven_by_one, 7, 1)
DEFINE_WINDOW(any_window, ANY, ANY)

static run_kernel *const *kernels_for(const tn_cpu_depthwise_block *block) {
    const int64_t width = block->window_width;
    if (block->column_step == block->tap_column_step) {
        if (width == 3) return three_by_one;
        if (width == 5) return five_by_one;
        if (width == 7) return seven_by_one;
    } else if (block->column_step == 2 * block->tap_column_step) {
        if (width == 3) return three_by_two;
        if (width == 5) return five_by_two;
    }
    return any_window;
}

// A run of fewer than 8 takes as long as one of 8, waiting on its own sums.
void KERNEL(depthwise)(const tn_cpu_depthwise_block *block) {
    const int64_t eights = TN_CEIL_DIV(block->width, 8), tens = TN_CEIL_DIV(block->width, 10);
    kernels_for(block)[10 * tens <= 8 * eights ? 2 : 7 * eights >= block->width ? 0 : 1](block);
}
