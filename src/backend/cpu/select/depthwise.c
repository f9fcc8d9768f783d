// Depthwise convolutions, and which of the 1 x 1 convolutions around them join their layer.
#include "backend/cpu/routines/depthwise_cut.h"
#include "backend/cpu/routines/epilogue.h"
#include "backend/cpu/select/products.h"

// Bytes are filtered as floats, which hold a sum of this many of their products exactly.
enum { MOST_BYTE_TAPS = (1 << 24) / (255 * 255) };

static bool is_depthwise(const tn_node *node) {
    if (!tn_cpu_is_ordinary_conv(node)) return false;
    const int64_t groups = node->operation.attrs.conv.groups;
    const tn_tensor *w = node->inputs[1]->constant;
    const bool is_exact =
        node->operation.result_type == TN_FLOAT32 || w->dims[2] * w->dims[3] <= MOST_BYTE_TAPS;
    return groups > 1 && w->dims[0] == groups && w->dims[1] == 1 && is_exact;
}

// Whether a leaf of the node's epilogue, if it is there, is a number or a float for each channel.
static bool is_per_channel(const tn_node *node, const tn_term *leaf) {
    if (!leaf || leaf->op == TN_OP_CONSTANT) return true;
    const tn_value *input = node->inputs[leaf->index];
    if (!input->constant || !tn_cpu_is_read_as_float(input)) return false;
    const tn_tensor stored = tn_tensor_compact(input->constant);
    return tn_dim_is(node->outputs[0]->type.dims[1], stored.dims[1]) &&
           tn_tensor_count(&stored) == stored.dims[1];
}

// Whether the node's result has one use, and its epilogue is a bias and an activation at most.
static bool can_stay_in_cache(const tn_node *node) {
    const tn_value *y = node->outputs[0];
    tn_cpu_common_epilogue epilogue;
    return y->use_count == 1 && y->uses->input == 0 && y->type.dtype == TN_FLOAT32 &&
           node->operation.result_type == TN_FLOAT32 &&
           tn_cpu_match_epilogue(&node->operation.expr, &epilogue) && !epilogue.after &&
           !epilogue.before[1] && is_per_channel(node, epilogue.before[0]) &&
           is_per_channel(node, epilogue.slope);
}

// An expansion goes row by row, which is wasteful for a narrow image.
static tn_node *find_expansion(const tn_cpu_selector *selector, const tn_node *filter) {
    const tn_value *x = filter->inputs[0];
    const bool is_wide = x->type.dims[3]->typical >= 2 * selector->machine.kernels->tile_rows;
    tn_node *node = x->producer;
    return is_wide && tn_cpu_is_free_pointwise(selector, node) && can_stay_in_cache(node) ? node
                                                                                          : NULL;
}

// A projection needs all channels of the window's rows in the cache, beside all the weights.
static tn_node *find_projection(const tn_cpu_selector *selector, const tn_node *filter,
                                const tn_node *expansion) {
    if (!can_stay_in_cache(filter)) return NULL;
    tn_node *node = tn_sole_reader(filter->outputs[0]);
    if (!tn_cpu_is_free_pointwise(selector, node)) return NULL;

    const tn_conv_attrs *attrs = &filter->operation.attrs.conv;
    const int64_t spacing =
        tn_cpu_row_spacing(&attrs->window, filter->outputs[0]->type.dims[3]->typical);
    const double rows =
        (double)((attrs->window.size[0] - 1) * (attrs->window.dilation[0] / spacing) + 3);
    const double width = (double)filter->inputs[0]->type.dims[3]->typical;
    int64_t weights = tn_tensor_count(node->inputs[1]->constant);
    if (expansion) weights += tn_tensor_count(expansion->inputs[1]->constant);
    const double size = 4 * (rows * width * (double)attrs->groups + (double)weights);
    return size <= 0.75 * (double)selector->machine.cache_size ? node : NULL;
}

void tn_cpu_select_depthwise(const tn_cpu_selector *selector, tn_node *node) {
    static const char *const details[] = {NULL, "with expand", "with project",
                                          "with expand and project"};
    if (!is_depthwise(node)) return;
    const tn_cpu_kernels *kernels = selector->machine.kernels;
    tn_node *nodes[TN_CPU_MAX_STAGES] = {find_expansion(selector, node), node};
    nodes[2] = find_projection(selector, node, nodes[0]);

    const int variant = (nodes[0] ? TN_CPU_EXPANDS : 0) | (nodes[2] ? TN_CPU_PROJECTS : 0);
    tn_cpu_layer_spec spec = {
        .routine = &tn_cpu_depthwise, .details = details[variant], .variant = variant};
    for (int i = 0; i < TN_CPU_MAX_STAGES; i++) {
        if (!nodes[i]) continue;
        const tn_cpu_filter filter = tn_cpu_filter_of(nodes[i]);
        tn_cpu_stage_spec *stage = &spec.stages[spec.stage_count];
        *stage =
            tn_cpu_packed_stage(nodes[i], nodes[i] == node ? tn_cpu_depthwise_size(kernels, &filter)
                                                           : tn_cpu_panels_size(kernels, &filter));
        if (spec.stage_count++ > 0) stage->unread |= 1;
    }
    tn_cpu_add_layer(selector, &spec);

    for (const tn_cpu_stage_spec *stage = spec.stages; stage < spec.stages + spec.stage_count;
         stage++) {
        if (!stage->packed) return;
        const tn_cpu_filter filter = tn_cpu_filter_of(stage->node);
        if (stage->node == node) tn_cpu_pack_depthwise(kernels, &filter, stage->packed);
        else tn_cpu_keep_failure(selector, tn_cpu_pack_panels(kernels, &filter, stage->packed));
    }
}
