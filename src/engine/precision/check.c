// Whether a calibration and layer rules belong to a network.
#include <string.h>

#include "base/hash.h"
#include "engine/precision/calibration.h"
#include "network/network.h"
#include "rewrite/choices.h"

static uint64_t hash_tensor(uint64_t hash, const tn_onnx_tensor *tensor) {
    return tensor ? tn_hash(hash, tensor->bytes.data, tensor->bytes.size) : hash;
}

uint32_t tn_network_fingerprint(const tn_network *network) {
    const tn_onnx_graph *graph = &network->graph;
    uint64_t sum = 0; // of the parts' hashes, so that the order in the file does not count
    for (size_t i = 0; i < graph->weights.count; i++)
        sum += hash_tensor(tn_hash_text(0, graph->weights.items[i].name), &graph->weights.items[i]);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const tn_onnx_node *node = &graph->nodes.items[i];
        uint64_t hash = tn_hash_text(0, node->op_type);
        for (size_t j = 0; j < node->inputs.count; j++)
            hash = tn_hash_text(hash, node->inputs.items[j]);
        for (size_t j = 0; j < node->attributes.count; j++)
            hash = hash_tensor(hash, node->attributes.items[j].tensor);
        sum += hash;
    }
    return UINT32_C(0x38000000) | (uint32_t)(sum >> 37);
}

// ---- A cache from another tool has only its names to go by ----

static bool is_product(const tn_onnx_node *node) {
    return node->inputs.count &&
           (strcmp(node->op_type, "Conv") == 0 || strcmp(node->op_type, "Gemm") == 0 ||
            strcmp(node->op_type, "MatMul") == 0);
}

// TensorRT adds tensors of its own.
static bool is_made_up(const char *name) {
    return strstr(name, "(Unnamed Layer") || strstr(name, "ONNXTRT_");
}

static tn_status compare_names(const tn_onnx_graph *graph, const tn_settings *settings,
                               const tn_table *scaled) {
    size_t named = 0, shared = 0, products = 0, covered = 0;
    for (size_t i = 0; i < settings->tensor_ranges.count; i++)
        named += !is_made_up(settings->tensor_ranges.items[i].name);
    for (size_t i = 0; i < graph->inputs.count; i++)
        shared += tn_table_find_text(scaled, graph->inputs.items[i].name) != NULL;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const tn_onnx_node *node = &graph->nodes.items[i];
        for (size_t j = 0; j < node->outputs.count; j++)
            shared += tn_table_find_text(scaled, node->outputs.items[j]) != NULL;
        products += is_product(node);
        covered += is_product(node) && tn_table_find_text(scaled, node->inputs.items[0]);
    }
    if (2 * shared > named && 2 * covered >= products) return TN_OK;
    return tn_fail(TN_INVALID_ARGUMENT,
                   "the calibration was made for another model: this one has %zu of its %zu "
                   "tensors, and %zu of %zu convolutions and matrix products get a scale",
                   shared, named, covered, products);
}

static tn_status check_calibration(const tn_network *network, const tn_settings *settings) {
    if (settings->fingerprint) {
        if (settings->fingerprint == tn_network_fingerprint(network)) return TN_OK;
        return tn_fail(TN_INVALID_ARGUMENT,
                       "the calibration was made for another model: the nodes or weights differ");
    }
    tn_table scaled = {0};
    tn_status status = tn_settings_index_ranges(settings, &scaled);
    if (status == TN_OK) status = compare_names(&network->graph, settings, &scaled);
    tn_table_release(&scaled);
    return status;
}

// ---- Layer rules ----

typedef struct search {
    const char *pattern;
    bool found;
} search;

static tn_status look_for_match(void *user, const tn_onnx_node *node,
                                const tn_onnx_opsets *opsets) {
    (void)opsets;
    search *self = user;
    self->found = self->found || tn_pattern_matches(self->pattern, tn_onnx_node_name(node));
    return TN_OK;
}

static bool comes_quantised(const tn_network *network) {
    for (size_t i = 0; i < network->operators.count; i++) {
        const char *name = network->operators.items[i].name;
        if (strstr(name, "uantize") || strstr(name, "QLinear") || strstr(name, "Integer"))
            return true;
    }
    return false;
}

tn_status tn_check_precision(const tn_network *network, const tn_settings *settings) {
    bool wants_int8 = settings->options.precision == TN_PRECISION_INT8;
    for (size_t i = 0; i < settings->layer_rules.count; i++) {
        const tn_layer_rule *rule = &settings->layer_rules.items[i];
        search match = {rule->pattern, rule->is_found};
        if (!match.found)
            TN_TRY(tn_onnx_graph_visit(&network->graph, &network->opsets, look_for_match, &match));
        if (!match.found)
            return tn_fail(
                TN_INVALID_ARGUMENT,
                "a precision is given for '%s', but no node of the model has such a name",
                rule->pattern);
        wants_int8 |= rule->dtype == TN_INT8;
    }
    if (settings->tensor_ranges.count) return check_calibration(network, settings);
    if (!wants_int8 || comes_quantised(network)) return TN_OK;
    return tn_fail(TN_INVALID_STATE, "INT8 needs scales, and neither the model nor a calibration "
                                     "gives any");
}
