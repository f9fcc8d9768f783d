#include "backend/cuda/select/depthwise.h"

#include <math.h>

#include "backend/cuda/select/cost.h"
#include "base/checked.h"
#include "ir/build.h"

enum { THREADS = 128, MOST_WEIGHTS = 104, MOST_PRODUCTS = 1700, WIDTHS = 4 };

// What one thread sums.
typedef struct thread_patch {
    int rows, columns, width;
    double cycles;
} thread_patch;

static const thread_patch shapes[] = {{.rows = 1, .columns = 1}, {.rows = 1, .columns = 2},
                                      {.rows = 2, .columns = 2}, {.rows = 1, .columns = 4},
                                      {.rows = 2, .columns = 4}, {.rows = 4, .columns = 4},
                                      {.rows = 7, .columns = 2}, {.rows = 4, .columns = 5}};

bool tn_is_depthwise(const tn_product *product) {
    return product->axes == 2 && !product->transposed && product->packed &&
           tn_dim_is(product->channels, 1) && tn_dim_is(product->columns, 1) &&
           product->node->operation.result_type == TN_FLOAT32 && product->taps <= MOST_WEIGHTS;
}

static void pack(const void *context, void *data) {
    const tn_tensor *weights = context;
    tn_tensor packed = tn_tensor_dense(data, TN_FLOAT32, 4, weights->dims);
    packed.strides[0] = 1;
    packed.strides[3] = weights->dims[0];
    packed.strides[2] = weights->dims[0] * weights->dims[3];
    tn_tensor_copy(&packed, weights);
}

tn_cuda_operand *tn_depthwise_weights(const tn_product *product, tn_cuda_candidate *candidate) {
    const tn_tensor *weights = product->second->constant;
    return tn_cuda_weights(candidate, sizeof(float) * (size_t)tn_tensor_count(weights), pack,
                           weights, sizeof *weights);
}

// These two follow Span in the kernel.
static int64_t spacing(const tn_window *window, int axis) {
    return window->stride[axis] == 1 ? window->dilation[axis] : 1;
}

static double count_inputs(const tn_window *window, int axis, int outputs) {
    const int64_t tap_step = window->dilation[axis] / spacing(window, axis);
    return (double)((outputs - 1) * window->stride[axis] + (window->size[axis] - 1) * tap_step + 1);
}

static tn_dim count_threads(const tn_product *product, const thread_patch *patch) {
    const tn_window *window = &product->node->operation.attrs.conv.window;
    const tn_dim *dims = product->node->outputs[0]->type.dims;
    tn_dim threads = tn_dim_times(dims[0], product->batches->low / patch->width);
    for (int axis = 0; axis < 2; axis++) {
        const int64_t span = (axis ? patch->columns : patch->rows) * spacing(window, axis);
        const tn_dim spans =
            tn_dim_ceil_div(dims[2 + axis], tn_dim_in(product->offers->graph, span));
        threads = tn_dim_mul(threads, tn_dim_times(spans, spacing(window, axis)));
    }
    return threads;
}

static double estimate(const tn_product *product, const thread_patch *patch) {
    const tn_window *window = &product->node->operation.attrs.conv.window;
    const double across = count_inputs(window, 1, patch->columns);
    const double inputs = count_inputs(window, 0, patch->rows) * across;
    const double outputs = patch->rows * patch->columns, taps = (double)product->taps;
    const double bytes = (double)patch->width * (double)tn_dtype_size(product->input->type.dtype);
    const double warps = THREADS / 32.0, sums = outputs * patch->width;
    const bool is_least = outputs == 1 && patch->width == 1;
    if (!is_least &&
        (taps * patch->width > MOST_WEIGHTS || taps * sums > MOST_PRODUCTS || inputs > 200))
        return INFINITY;

    const double registers = 24 + taps * patch->width + sums + fmin(inputs, 3 * across) * bytes / 4;
    const tn_demand demand = {
        .blocks = (double)count_threads(product, patch)->typical / THREADS,
        .threads = THREADS,
        .registers = (int)(is_least ? fmin(registers, 128) : registers),
        .latency = TN_MEMORY_LATENCY,
        .instructions = warps * (40 + taps * (sums + 1) + inputs * (3 + patch->width) +
                                 sums * (1 + product->node->operation.expr.count) + 8 * outputs),
        .local = warps * ((inputs + outputs) * fmax(bytes / 4, 2) + taps * patch->width / 2),
        .bytes = THREADS * bytes * (0.4 * inputs + outputs)};
    return tn_estimate_cycles(product->offers->target, &demand);
}

static void offer(const tn_product *product, const thread_patch *patch) {
    tn_cuda_candidate *candidate = tn_cuda_offer(product->offers, "depthwise_%dx%dx%d", patch->rows,
                                                 patch->columns, patch->width);
    const tn_dim block = tn_dim_in(product->offers->graph, THREADS);
    const tn_cuda_geometry geometry = {
        .grid = {tn_dim_ceil_div(count_threads(product, patch), block)}, .threads = THREADS};
    tn_cuda_kernel *kernel = tn_cuda_add_kernel(candidate, "depthwise", &geometry);
    tn_product_declare(product, 1, kernel);
    tn_cuda_define(kernel, "PATCH_ROWS", patch->rows);
    tn_cuda_define(kernel, "PATCH_COLUMNS", patch->columns);
    tn_cuda_define(kernel, "WIDTH", patch->width);
    tn_cuda_number(kernel, "images", product->node->outputs[0]->type.dims[0]);
    tn_cuda_pointer(kernel, "weights", tn_depthwise_weights(product, candidate), TN_FLOAT32);
}

void tn_offer_depthwise(const tn_product *product) {
    const tn_cuda_space space = tn_cuda_space_of(&product->input->type, 0, ~2U, 2);
    const int widest = tn_power_dividing(
        product->batches, tn_cuda_vector_width(product->offers->graph, product->input, &space));

    thread_patch patches[TN_COUNT_OF(shapes) * WIDTHS];
    for (size_t i = 0; i < TN_COUNT_OF(patches); i++) {
        patches[i] = shapes[i / WIDTHS];
        patches[i].width = 1 << i % WIDTHS;
        patches[i].cycles = patches[i].width <= widest ? estimate(product, &patches[i]) : INFINITY;
    }
    for (int left = TN_CEIL_DIV(tn_candidate_quota(product->offers->target), 2); left > 0; left--) {
        thread_patch *best = patches;
        for (size_t i = 1; i < TN_COUNT_OF(patches); i++)
            if (patches[i].cycles < best->cycles) best = &patches[i];
        if (isinf(best->cycles)) return;
        offer(product, best);
        best->cycles = INFINITY;
    }
}
