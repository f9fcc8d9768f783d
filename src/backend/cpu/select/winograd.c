// Which 3 x 3 convolutions go by Winograd's method, and with what tile.
#include "backend/cpu/select/products.h"

// The estimated cycles of a 3 x 3 convolution by F(m x m), where m = 1 is the direct way. Weights
// that outgrow the cache arrive from memory while the sums go on, so the slower of the two counts.
static double cycles_by(const tn_cpu_kernels *kernels, const tn_node *node, int64_t m) {
    enum { BYTES_PER_CYCLE = 5, STEPS_PER_TILE = 8 };
    static const double transform_cycles[] = {[2] = 35, [4] = 110}; // for a vector of one tile
    const tn_dim *y = node->outputs[0]->type.dims;
    const tn_tensor *w = node->inputs[1]->constant;
    const int64_t down = TN_CEIL_DIV(y[2]->typical, m), across = TN_CEIL_DIV(y[3]->typical, m);
    const int64_t inputs = TN_CEIL_DIV(w->dims[1], kernels->lanes);
    const int64_t outputs = TN_CEIL_DIV(w->dims[0], kernels->lanes);
    const double tiles = (double)y[0]->typical * (double)down * (double)across;
    const double points = m == 1 ? 9 : (double)((m + 2) * (m + 2));

    const double steps = points * (double)(w->dims[1] + (m == 1 ? 1 : STEPS_PER_TILE));
    const double summing = TN_MAX(tiles, 4) * steps * (double)outputs / 2;
    const double bytes = 4 * points * (double)(w->dims[1] * outputs * kernels->lanes);
    return TN_MAX(summing, bytes / BYTES_PER_CYCLE) +
           tiles * (double)(inputs + outputs) * transform_cycles[m];
}

// The side of the best tile, or 1. A larger one costs memory and precision, so must clearly win.
static int choose_tile(const tn_cpu_selector *selector, const tn_node *node) {
    if (selector->selection->options.forbid_winograd) return 1;
    const tn_cpu_kernels *kernels = selector->machine.kernels;
    const tn_conv_attrs *attrs = &node->operation.attrs.conv;
    if (node->outputs[0]->type.rank != 4 || attrs->groups != 1 || attrs->transposed) return 1;
    for (int axis = 0; axis < 2; axis++)
        if (attrs->window.size[axis] != 3 || attrs->window.stride[axis] != 1 ||
            attrs->window.dilation[axis] != 1)
            return 1;
    int best = 1;
    for (int m = 2; m <= 4; m += 2)
        if (cycles_by(kernels, node, m) < 0.85 * cycles_by(kernels, node, best)) best = m;
    return best;
}

double tn_cpu_winograd_speedup(const tn_cpu_selector *selector, const tn_node *node) {
    const tn_cpu_kernels *kernels = selector->machine.kernels;
    const int m = choose_tile(selector, node);
    return m == 1 ? 1 : cycles_by(kernels, node, 1) / cycles_by(kernels, node, m);
}

bool tn_cpu_select_winograd(const tn_cpu_selector *selector, tn_node *node) {
    const tn_cpu_kernels *kernels = selector->machine.kernels;
    const int m = choose_tile(selector, node);
    if (m == 1) return false;
    const tn_cpu_filter filter = tn_cpu_filter_of(node);
    tn_cpu_layer_spec spec = {
        .routine = &tn_cpu_winograd,
        .details = m == 2 ? "2x2" : "4x4",
        .variant = m,
        .stage_count = 1,
        .stages = {tn_cpu_packed_stage(node, tn_cpu_winograd_size(kernels, &filter, m))}};
    tn_cpu_add_layer(selector, &spec);
    if (spec.stages[0].packed)
        tn_cpu_keep_failure(selector,
                            tn_cpu_pack_winograd(kernels, &filter, m, spec.stages[0].packed));
    return true;
}
