// The table from which kernels/product_starts.cuh starts the sums of a quantised product.
#include "backend/cuda/select/product.h"
#include "base/checked.h"
#include "ir/build.h"

enum { MOST_BORDERS = 256 };

typedef struct table {
    const tn_tensor *weights;
    int axes, column_axis, channel_axis;
    int64_t overhang, borders, taps, zero;
} table;

static int64_t find_overhang(const tn_product *product) {
    const tn_window *window = tn_product_window(product);
    int64_t most = 0;
    for (int end = 0; end < 2 * product->axes; end++) {
        const int axis = end % product->axes;
        const int64_t padding = TN_MIN(product->node->params[end]->high, INT32_MAX);
        const int64_t taps = TN_CEIL_DIV(TN_MAX(padding, 0), window->dilation[axis]);
        most = TN_MAX(most, TN_MIN(taps, window->size[axis]));
    }
    return most;
}

// Stops counting once there are too many.
static int64_t count_borders(const tn_product *product) {
    const int64_t radix = find_overhang(product) + 1;
    int64_t borders = 1;
    for (int end = 0; end < 2 * product->axes && borders <= MOST_BORDERS; end++) borders *= radix;
    return borders;
}

static bool has_small_table(const tn_product *product) {
    if (product->transposed) return false;
    for (int axis = 0; axis < product->axes; axis++)
        if (!tn_product_fills_axis(product, axis)) return false;
    return count_borders(product) <= MOST_BORDERS;
}

void tn_product_fold_zero_point(tn_product *product) {
    tn_value *const *inputs = product->node->inputs;
    tn_scalar of_input, of_weights;
    if (!product->has_zero_points || !tn_product_is_quantised(product) ||
        !tn_is_uniform(inputs[2], &of_input) || !tn_is_uniform(inputs[3], &of_weights) ||
        of_weights.i != 0 || (of_input.i != 0 && !has_small_table(product)))
        return;
    product->has_zero_points = false;
    product->folded_zero = of_input.i;
}

// A border's digits are the taps after and then before the image, along the first axis first.
static bool is_inside(const table *t, int64_t border, int64_t tap) {
    int64_t later_taps = t->taps;
    for (int axis = 0; axis < t->axes; axis++) {
        const int64_t size = t->weights->dims[2 + axis], radix = t->overhang + 1;
        later_taps /= size;
        const int64_t own = tap / later_taps % size;
        if (own >= size - border % radix || own < border / radix % radix) return false;
        border /= radix * radix;
    }
    return true;
}

static int64_t sum_channels(const table *t, int64_t column, int64_t tap) {
    const tn_tensor *weights = t->weights;
    int64_t offset = column * weights->strides[t->column_axis], sum = 0;
    for (int axis = t->axes + 1; axis >= 2; tap /= weights->dims[axis--])
        offset += tap % weights->dims[axis] * weights->strides[axis];
    for (int64_t channel = 0; channel < weights->dims[t->channel_axis]; channel++) {
        const int64_t at = offset + channel * weights->strides[t->channel_axis];
        sum += tn_scalar_load((const char *)weights->data + at, weights->dtype).i;
    }
    return sum;
}

// The sums wrap, as the kernel's do.
static void tabulate(const void *context, void *data) {
    const table *t = context;
    const int64_t columns = t->weights->dims[t->column_axis];
    uint32_t *starts = data;
    for (int64_t tap = 0; tap < t->taps; tap++) {
        bool inside[MOST_BORDERS];
        for (int64_t border = 0; border < t->borders; border++)
            inside[border] = is_inside(t, border, tap);
        for (int64_t column = 0; column < columns; column++) {
            const uint32_t excess = (uint32_t)(t->zero * sum_channels(t, column, tap));
            for (int64_t border = 0; border < t->borders; border++)
                if (inside[border]) starts[border * columns + column] -= excess;
        }
    }
}

void tn_product_declare_starts(const tn_product *product, tn_cuda_candidate *candidate,
                               tn_cuda_kernel *kernel) {
    tn_cuda_define_flag(kernel, "HAS_STARTS", product->folded_zero != 0);
    if (product->folded_zero == 0) return;
    const tn_cuda_space *space = &product->second_space;
    const table t = {.weights = product->second->constant,
                     .axes = product->axes,
                     .column_axis = product->axes ? 0 : space->axes[TN_COLUMN][0],
                     .channel_axis = product->axes ? 1 : space->axes[TN_ROW][0],
                     .overhang = find_overhang(product),
                     .borders = count_borders(product),
                     .taps = product->taps,
                     .zero = product->folded_zero};
    const size_t size = sizeof(int32_t) * (size_t)(t.borders * t.weights->dims[t.column_axis]);
    tn_cuda_define(kernel, "OVERHANG", t.overhang);
    tn_cuda_pointer(kernel, "starts", tn_cuda_weights(candidate, size, tabulate, &t, sizeof t),
                    TN_INT32);
}
