#include "backend/cuda/select/depthwise.h"

#include <math.h>

#include "backend/cuda/select/cost.h"
#include "base/checked.h"
#include "ir/build.h"

enum { THREADS = 128, MOST_WEIGHTS = 104, MOST_PRODUCTS = 1700, MOST_INPUTS = 200, WIDTHS = 4 };
enum { LONGEST_STEP = 1 << 16, INPUT_REGISTERS = 64 };

static const int shapes[][2] = {{1, 1}, {1, 2}, {2, 2}, {1, 4}, {2, 4}, {4, 4}, {7, 2}, {4, 5}};

static bool sums_in_floats(const tn_product *product) {
    if (!tn_product_is_quantised(product))
        return product->node->operation.result_type == TN_FLOAT32;
    return !product->has_zero_points || product->node->inputs[3]->constant;
}

bool tn_is_depthwise(const tn_product *product) {
    const tn_window *window = tn_product_window(product);
    return product->axes == 2 && !product->transposed && product->packed &&
           tn_dim_is(product->channels, 1) && tn_dim_is(product->columns, 1) &&
           sums_in_floats(product) && product->taps <= MOST_WEIGHTS &&
           TN_MAX(window->stride[0], window->stride[1]) <= LONGEST_STEP &&
           window->size[0] * window->dilation[0] <= MOST_INPUTS &&
           window->size[1] * window->dilation[1] <= MOST_INPUTS;
}

int64_t tn_depthwise_spacing(const tn_product *product, int axis) {
    const tn_window *window = tn_product_window(product);
    return window->stride[axis] == 1 ? window->dilation[axis] : 1;
}

static double count_inputs(const tn_product *product, int axis, int outputs) {
    const tn_window *window = tn_product_window(product);
    const int64_t tap_step = window->dilation[axis] / tn_depthwise_spacing(product, axis);
    return (double)((outputs - 1) * window->stride[axis] + (window->size[axis] - 1) * tap_step + 1);
}

double tn_depthwise_inputs(const tn_product *product, const tn_depthwise_patch *patch) {
    return count_inputs(product, 0, patch->rows) * count_inputs(product, 1, patch->columns);
}

double tn_depthwise_instructions(const tn_product *product, const tn_depthwise_patch *patch) {
    const double outputs = patch->rows * patch->columns;
    const double each = (double)product->taps + 1 + tn_cuda_epilogue_cost(product->node);
    return 20 + tn_depthwise_inputs(product, patch) * (1 + patch->width) +
           outputs * (6 + patch->width * each);
}

typedef struct filters {
    const tn_tensor *weights, *zero_points; // the latter may be null
} filters;

static void pack(const void *context, void *data) {
    const tn_tensor *weights = ((const filters *)context)->weights;
    const tn_tensor *zero_points = ((const filters *)context)->zero_points;
    tn_tensor packed = tn_tensor_dense(data, TN_FLOAT32, 4, weights->dims);
    packed.strides[0] = 1;
    packed.strides[3] = weights->dims[0];
    packed.strides[2] = weights->dims[0] * weights->dims[3];
    tn_tensor_copy(&packed, weights);
    for (int64_t i = 0; zero_points && i < tn_tensor_count(weights); i++) {
        const int64_t index[4] = {i % zero_points->dims[0]};
        ((float *)data)[i] -= (float)tn_tensor_get(zero_points, index).i;
    }
}

void tn_depthwise_declare(const tn_product *product, const tn_depthwise_patch *patch,
                          tn_cuda_candidate *candidate, tn_cuda_kernel *kernel) {
    const tn_window *window = tn_product_window(product);
    const tn_tensor *weights = product->second->constant;
    const tn_dim *dims = product->node->outputs[0]->type.dims;
    const filters given = {weights,
                           product->has_zero_points ? product->node->inputs[3]->constant : NULL};
    const size_t size = sizeof(float) * (size_t)tn_tensor_count(weights);
    tn_cuda_define(kernel, "PATCH_ROWS", patch->rows);
    tn_cuda_define(kernel, "PATCH_COLUMNS", patch->columns);
    tn_cuda_define(kernel, "WIDTH", patch->width);
    tn_cuda_define(kernel, "FILTERS", weights->dims[0]);
    tn_cuda_define(kernel, "TAPS_DOWN", window->size[0]);
    tn_cuda_define(kernel, "TAPS_ACROSS", window->size[1]);
    tn_cuda_define(kernel, "STRIDE_DOWN", window->stride[0]);
    tn_cuda_define(kernel, "STRIDE_ACROSS", window->stride[1]);
    tn_cuda_define(kernel, "DILATION_DOWN", window->dilation[0]);
    tn_cuda_define(kernel, "DILATION_ACROSS", window->dilation[1]);
    tn_cuda_number(kernel, "images", dims[0]);
    tn_cuda_number(kernel, "height", dims[2]);
    tn_cuda_number(kernel, "width", dims[3]);
    tn_cuda_pointer(kernel, "filters", tn_cuda_weights(candidate, size, pack, &given, sizeof given),
                    TN_FLOAT32);
    tn_product_declare_epilogue(product, kernel);
}

// ---- kernels/depthwise.cu ----

static tn_dim count_threads(const tn_product *product, const tn_depthwise_patch *patch) {
    const tn_dim *dims = product->node->outputs[0]->type.dims;
    tn_dim threads = tn_dim_times(dims[0], product->batches->low / patch->width);
    for (int axis = 0; axis < 2; axis++) {
        const int64_t spacing = tn_depthwise_spacing(product, axis);
        const tn_dim span =
            tn_dim_in(product->offers->graph, (axis ? patch->columns : patch->rows) * spacing);
        threads = tn_dim_mul(threads, tn_dim_times(tn_dim_ceil_div(dims[2 + axis], span), spacing));
    }
    return threads;
}

static double registers_for_row(const tn_product *product, const tn_depthwise_patch *patch) {
    const size_t bytes = (size_t)patch->width * tn_dtype_size(product->input->type.dtype);
    return count_inputs(product, 1, patch->columns) * ceil((double)bytes / 4);
}

// The rows of inputs that a thread has room to ask for together, in groups of about one size.
static int rows_at_once(const tn_product *product, const tn_depthwise_patch *patch) {
    const double rows = count_inputs(product, 0, patch->rows);
    return (int)ceil(
        rows / ceil(rows / fmax(floor(INPUT_REGISTERS / registers_for_row(product, patch)), 1)));
}

static tn_demand demand_of(const tn_product *product, const tn_depthwise_patch *patch) {
    const double inputs = tn_depthwise_inputs(product, patch);
    const double outputs = patch->rows * patch->columns, taps = (double)product->taps;
    const double bytes = (double)patch->width * (double)tn_dtype_size(product->input->type.dtype);
    const double warps = THREADS / 32.0, at_once = rows_at_once(product, patch);
    const double registers =
        24 + (taps + outputs) * patch->width + at_once * registers_for_row(product, patch);
    return (tn_demand){
        .blocks = (double)count_threads(product, patch)->typical / THREADS,
        .threads = THREADS,
        .registers =
            (int)(outputs * patch->width == 1 ? fmin(registers, 240) : fmin(registers, 1000)),
        .latency = TN_MEMORY_LATENCY * ceil(count_inputs(product, 0, patch->rows) / at_once),
        .instructions =
            warps * (20 + taps + 2 * inputs + tn_depthwise_instructions(product, patch)),
        .local = warps * ((inputs + outputs) * fmax(bytes / 4, 2) + taps * patch->width / 2),
        .bytes = THREADS * bytes * (0.4 * inputs + outputs)};
}

// The least patch is always possible.
static double estimate(const tn_product *product, const tn_depthwise_patch *patch) {
    const int sums = patch->rows * patch->columns * patch->width;
    if (sums > 1 &&
        (product->taps * patch->width > MOST_WEIGHTS || product->taps * sums > MOST_PRODUCTS ||
         tn_depthwise_inputs(product, patch) > MOST_INPUTS))
        return INFINITY;
    const tn_demand demand = demand_of(product, patch);
    return tn_estimate_cycles(product->offers->target, &demand);
}

static void offer(const tn_product *product, const tn_depthwise_patch *patch) {
    tn_cuda_candidate *candidate = tn_cuda_offer(product->offers, "depthwise_%dx%dx%d", patch->rows,
                                                 patch->columns, patch->width);
    const tn_dim block = tn_dim_in(product->offers->graph, THREADS);
    const tn_cuda_geometry geometry = {
        .grid = {tn_dim_ceil_div(count_threads(product, patch), block)}, .threads = THREADS};
    tn_cuda_kernel *kernel = tn_cuda_add_kernel(candidate, "depthwise", &geometry);
    tn_cuda_define(kernel, "ROWS_AT_ONCE", rows_at_once(product, patch));
    tn_cuda_define(kernel, "RESIDENT",
                   tn_resident_with_margin(product->offers->target, demand_of(product, patch)));
    tn_product_declare(product, 1, kernel);
    tn_depthwise_declare(product, patch, candidate, kernel);
}

void tn_offer_depthwise(const tn_product *product) {
    const tn_cuda_space space = tn_cuda_space_of(&product->input->type, 0, ~2U, 2);
    const int widest = tn_power_dividing(
        product->batches, tn_cuda_vector_width(product->offers->graph, product->input, &space));

    tn_depthwise_patch patches[TN_COUNT_OF(shapes) * WIDTHS];
    double cycles[TN_COUNT_OF(patches)];
    for (size_t i = 0; i < TN_COUNT_OF(patches); i++) {
        patches[i] =
            (tn_depthwise_patch){shapes[i / WIDTHS][0], shapes[i / WIDTHS][1], 1 << i % WIDTHS};
        cycles[i] = patches[i].width <= widest ? estimate(product, &patches[i]) : INFINITY;
    }
    int left = TN_CEIL_DIV(tn_candidate_quota(product->offers->target), 2);
    for (size_t best = 0; left > 0 && tn_take_cheapest(cycles, TN_COUNT_OF(cycles), &best); left--)
        offer(product, &patches[best]);
}
