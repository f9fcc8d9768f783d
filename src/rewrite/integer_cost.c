#include "rewrite/integer_cost.h"

#include <math.h>

#include "base/checked.h"
#include "rewrite/quantisation.h"

enum { MOST_MAPS = 8 }; // in a bias and an activation

// The work in a product. Its weights are (groups * columns, taps, depth).
typedef struct work {
    int64_t groups, columns, taps, depth;
    double inputs, outputs, weights; // in elements
} work;

static work work_of(const tn_node *product) {
    const tn_tensor *w = product->inputs[1]->constant;
    const bool is_conv = product->operation.primitive == TN_CONV;
    const int64_t channels = w->dims[tn_weight_channel_axis(product)];
    work found = {.groups = is_conv ? product->operation.attrs.conv.groups : 1,
                  .depth = w->dims[is_conv ? 1 : w->rank - 2],
                  .inputs = (double)tn_type_typical_count(&product->inputs[0]->type),
                  .outputs = (double)tn_type_typical_count(&product->outputs[0]->type),
                  .weights = (double)tn_tensor_count(w)};
    found.columns = channels / found.groups;
    found.taps = tn_tensor_count(w) / channels / found.depth;
    return found;
}

static double step_count(const tn_product_costs *costs, const work *w, int64_t step_inputs) {
    const int64_t for_row =
        TN_CEIL_DIV(w->columns, costs->lanes) * w->taps * TN_CEIL_DIV(w->depth, step_inputs);
    return w->outputs / (double)w->columns * (double)for_row;
}

static bool is_square(const tn_node *node, int64_t size) {
    const tn_conv_attrs *attrs = &node->operation.attrs.conv;
    if (node->operation.primitive != TN_CONV || attrs->groups != 1 ||
        node->outputs[0]->type.rank != 4)
        return false;
    for (int axis = 0; axis < 2; axis++)
        if (attrs->window.size[axis] != size || attrs->window.stride[axis] != 1 ||
            attrs->window.dilation[axis] != 1)
            return false;
    return true;
}

static double float_cycles(const tn_product_costs *costs, const tn_node *product, const work *w) {
    const double steps = step_count(costs, w, 1) * costs->float_step;
    const double fetching = 4 * w->weights * costs->weight_byte, direct = fmax(steps, fetching);
    if (costs->winograd_transform == 0 || !is_square(product, 3)) return direct;
    const double transforms = (w->inputs + w->outputs) * costs->winograd_transform;
    return fmin(direct, fmax(steps / 4, 4 * fetching) + transforms);
}

static bool is_map(const tn_node *node) {
    return node && node->operation.primitive == TN_MAP && node->input_count > 0;
}

static bool follows_depthwise(const tn_node *node) {
    node = node->inputs[0]->producer;
    for (int i = 0; i < MOST_MAPS && is_map(node); i++) node = node->inputs[0]->producer;
    return node && tn_filters_each_channel(node);
}

static const tn_node *a_reader(const tn_node *node) {
    return node->outputs[0]->uses ? node->outputs[0]->uses->node : NULL;
}

static bool precedes_depthwise(const tn_node *node) {
    node = a_reader(node);
    for (int i = 0; i < MOST_MAPS && is_map(node); i++) node = a_reader(node);
    return node && tn_filters_each_channel(node);
}

static double integer_cycles(const tn_product_costs *costs, const tn_node *product, const work *w) {
    const double steps = step_count(costs, w, costs->step_inputs) * costs->integer_step;
    const double fetching = (double)costs->integer_weight_size * w->weights * costs->weight_byte;
    double cycles =
        fmax(steps, fetching) + w->inputs * costs->quantise + w->outputs * costs->requantise;
    if (!is_square(product, 1)) return cycles;
    if (follows_depthwise(product)) cycles += w->inputs * (costs->spill + costs->quantise);
    if (precedes_depthwise(product)) cycles += w->outputs * costs->spill;
    return cycles;
}

// A depthwise convolution has too few steps to each output for any to be worth saving.
bool tn_gains_from_integers(const tn_product_costs *costs, const tn_node *product) {
    const work w = work_of(product);
    return !tn_filters_each_channel(product) &&
           integer_cycles(costs, product, &w) < float_cycles(costs, product, &w) + costs->layer;
}

// The input's bytes count twice, as they are also written.
double tn_gpu_gain_from_integers(const tn_gpu_costs *costs, const tn_node *product) {
    const work w = work_of(product);
    const bool loses_fusion = is_square(product, 1) && precedes_depthwise(product);
    if (loses_fusion || w.depth % costs->vector_bytes != 0) return 0;
    const double arithmetic = w.outputs * (double)(w.taps * w.depth) * costs->multiply_add;
    const double traffic = 2 * (2 * w.inputs + w.weights) * costs->byte;
    return fmax(arithmetic, traffic) / 2 - (w.inputs + 2 * w.outputs) * costs->conversion;
}

double tn_gpu_cost_of_rounding(const tn_gpu_costs *costs, const tn_value *x) {
    return costs->layer + 4 * (double)tn_type_typical_count(&x->type) * costs->byte;
}
