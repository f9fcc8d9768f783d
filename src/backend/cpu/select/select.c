#include "backend/cpu/select/select.h"

#include "backend/cpu/device.h"
#include "backend/cpu/select/costs.h"
#include "backend/cpu/select/narrow.h"

tn_target tn_cpu_target(const tn_select_options *options) {
    tn_cpu_machine machine = {0}; // if TENON_CPU_ISA is wrong, selection says so
    tn_cpu_machine_detect(1, &machine);
    return (tn_target){
        .epilogues = 1u << TN_CONV | 1u << TN_MATMUL | 1u << TN_NORMALISE | 1u << TN_RESIZE,
        .stem_channels = TN_CPU_STEM_CHANNELS,
        .rounded_factors = machine.isa == TN_ISA_AVX512_BF16 ? TN_BFLOAT16 : TN_DTYPE_NONE,
        .costs = tn_cpu_product_costs(&machine, !options->forbid_winograd),
        .filters_bytes = true};
}

static bool reads_floats(const tn_node *node) {
    return tn_cpu_is_read_as_float(node->inputs[0]);
}

static bool writes_floats(const tn_node *node) {
    return node->outputs[0]->type.dtype == TN_FLOAT32;
}

// Whether the layer finds that input in the type of its output.
static bool keeps_type(const tn_node *node, size_t input) {
    const tn_value *x = node->inputs[input];
    return (tn_cpu_is_read_as_float(x) ? TN_FLOAT32 : x->type.dtype) ==
           node->outputs[0]->type.dtype;
}

static const tn_cpu_routine *routine_for_scatter(const tn_node *node) {
    const tn_combine combine = node->operation.attrs.index.combine;
    const bool is_common =
        combine == TN_COMBINE_REPLACE || (combine == TN_COMBINE_SUM && writes_floats(node));
    return is_common && keeps_type(node, 1) ? &tn_cpu_scatter : &tn_cpu_reference;
}

static const tn_cpu_routine *routine_for_reduce(const tn_node *node) {
    const tn_combine combine = node->operation.attrs.reduce.combine;
    if (!reads_floats(node) || combine == TN_COMBINE_PRODUCT) return &tn_cpu_reference;
    if (combine == TN_COMBINE_ARGMIN || combine == TN_COMBINE_ARGMAX) return &tn_cpu_argmax;
    return writes_floats(node) ? &tn_cpu_reduce : &tn_cpu_reference;
}

// A constant is promised no layout: one that repeats along its last axis is not contiguous there.
static const tn_cpu_routine *routine_for_attention(const tn_node *node) {
    for (int i = 0; i < 3; i++) {
        const tn_tensor *constant = node->inputs[i]->constant;
        if (!tn_cpu_is_read_as_float(node->inputs[i]) ||
            (constant && tn_tensor_compact(constant).dims[3] != constant->dims[3]))
            return NULL;
    }
    return writes_floats(node) ? &tn_cpu_attention : NULL;
}

// Null leaves the node to the engine's fallback, which warns: that is for work whose reference is
// much slower than a kernel would be.
static const tn_cpu_routine *routine_for(const tn_node *node) {
    const tn_operation *operation = &node->operation;
    switch (operation->primitive) {
    case TN_MAP: return &tn_cpu_map;
    case TN_REDUCE: return routine_for_reduce(node);
    case TN_ATTENTION: return routine_for_attention(node);
    case TN_NORMALISE: return operation->result_type == TN_FLOAT32 ? &tn_cpu_normalise : NULL;
    case TN_RESIZE: return reads_floats(node) ? &tn_cpu_resize : &tn_cpu_reference;
    case TN_POOL: {
        const bool pools_bytes = tn_dtype_size(node->outputs[0]->type.dtype) == 1;
        return pools_bytes || (reads_floats(node) && writes_floats(node)) ? &tn_cpu_pooling
                                                                          : &tn_cpu_reference;
    }
    case TN_GATHER: return keeps_type(node, 0) ? &tn_cpu_gather : &tn_cpu_reference;
    case TN_SCATTER: return routine_for_scatter(node);
    case TN_SORT:
        return reads_floats(node) && writes_floats(node) ? &tn_cpu_top : &tn_cpu_reference;
    case TN_SCAN:
    case TN_NONZERO:
    case TN_NMS: return &tn_cpu_reference;
    default: return NULL;
    }
}

static void select_node(const tn_cpu_selector *selector, tn_node *node) {
    const tn_cpu_routine *routine = routine_for(node);
    if (routine) tn_cpu_add_simple_layer(selector, routine, node);
    else if (node->operation.primitive == TN_CONV) tn_cpu_select_conv(selector, node);
    else if (node->operation.primitive == TN_MATMUL) tn_cpu_select_matmul(selector, node);
}

// Depthwise convolutions go first, since they may take their neighbours with them.
static tn_status select_all(const tn_cpu_selector *selector) {
    tn_selection *selection = selector->selection;
    for (size_t i = 0; i < selection->node_count; i++)
        tn_cpu_select_depthwise(selector, selection->nodes[i]);
    for (size_t i = 0; i < selection->node_count; i++) {
        tn_node *node = selection->nodes[i];
        tn_cpu_select_range(selector, node);
        tn_cpu_select_narrow(selector, node);
        if (!tn_is_covered(selection, node)) tn_cpu_select_prologue(selector, node);
        if (!tn_is_covered(selection, node)) select_node(selector, node);
        tn_select_done(selection, node);
        TN_TRY(tn_graph_status(selection->graph));
        TN_TRY(tn_progress_step(selection->progress));
    }
    return TN_OK;
}

tn_status tn_cpu_select(tn_selection *selection) {
    tn_cpu_selector selector = {.selection = selection};
    if (selection->device) selector.machine = ((const tn_cpu_device *)selection->device)->machine;
    else TN_TRY(tn_cpu_machine_detect(1, &selector.machine));

    TN_TRY(tn_progress_begin(selection->progress, "Packing weights", selection->node_count));
    const tn_status status = select_all(&selector);
    tn_progress_end(selection->progress);
    return status;
}
