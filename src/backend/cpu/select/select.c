#include "backend/cpu/select/select.h"

#include "backend/cpu/device.h"
#include "backend/cpu/select/draft.h"

tn_target tn_cpu_target(const tn_select_options *options) {
    (void)options;
    return (tn_target){.epilogues = 1u << TN_CONV | 1u << TN_MATMUL | 1u << TN_NORMALISE,
                       .stem_channels = 4};
}

static void select_node(const tn_cpu_selector *selector, tn_node *node) {
    switch (node->operation.primitive) {
    case TN_SCATTER:
    case TN_SCAN:
    case TN_SORT:
    case TN_NONZERO:
    case TN_NMS: tn_cpu_add_simple_layer(selector, &tn_cpu_reference, node); break;
    default: break;
    }
}

tn_status tn_cpu_select(tn_selection *selection) {
    tn_cpu_selector selector = {.selection = selection};
    if (selection->device) selector.machine = ((const tn_cpu_device *)selection->device)->machine;
    else TN_TRY(tn_cpu_machine_detect(1, &selector.machine));

    for (size_t i = 0; i < selection->node_count; i++) select_node(&selector, selection->nodes[i]);
    return tn_graph_status(selection->graph);
}
