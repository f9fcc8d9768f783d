// A network's lifetime, and looking things up in it.
#include "network/network.h"

#include <string.h>

#include "network/fields.h"

tn_status tn_network_new(tn_network **out) {
    tn_network *network = *out = tn_zalloc(sizeof *network);
    if (!network) return tn_out_of_memory("the network");
    atomic_init(&network->references, 1);
    network->graph.name = "";
    return TN_OK;
}

tn_network *tn_network_retain(const tn_network *network) {
    tn_network *shared = (tn_network *)network;
    atomic_fetch_add_explicit(&shared->references, 1, memory_order_relaxed);
    return shared;
}

static void give_back(tn_holding holding) {
    if (holding.release) holding.release(holding.owner);
}

void tn_network_destroy(tn_network *network) {
    if (!network || atomic_fetch_sub_explicit(&network->references, 1, memory_order_acq_rel) > 1)
        return;
    for (size_t i = 0; i < network->holdings.count; i++) give_back(network->holdings.items[i]);
    tn_free(network->holdings.items);
    tn_table_release(&network->names);
    tn_network_destroy(network->parent);
    tn_arena_release(&network->arena);
    tn_free(network);
}

tn_status tn_network_hold(tn_network *network, tn_holding holding) {
    const tn_status status = network ? TN_LIST_PUSH(&network->holdings, holding) : TN_OUT_OF_MEMORY;
    if (status != TN_OK) give_back(holding);
    return status;
}

void *tn_arena_append(tn_arena *arena, void *items, size_t *count, size_t *capacity,
                      size_t item_size) {
    char *array = NULL;
    memcpy((void *)&array, items, sizeof array);
    if (*count == *capacity) {
        const size_t wanted = *capacity ? *capacity * 2 : 1;
        char *grown = tn_arena_array(arena, wanted, item_size);
        if (!grown) return NULL;
        if (*count) memcpy(grown, array, *count * item_size);
        array = grown;
        memcpy(items, (const void *)&array, sizeof array);
        *capacity = wanted;
    }
    return memset(array + (*count)++ * item_size, 0, item_size);
}

static tn_status visit_node(const tn_onnx_node *node, const tn_onnx_opsets *opsets,
                            tn_node_visitor *visit, void *user) {
    TN_TRY(visit(user, node, opsets));
    for (size_t i = 0; i < node->attributes.count; i++)
        if (node->attributes.items[i].graph)
            TN_TRY(tn_onnx_graph_visit(node->attributes.items[i].graph, opsets, visit, user));
    return TN_OK;
}

tn_status tn_onnx_graph_visit(const tn_onnx_graph *graph, const tn_onnx_opsets *opsets,
                              tn_node_visitor *visit, void *user) {
    for (size_t i = 0; i < graph->nodes.count; i++)
        TN_TRY(visit_node(&graph->nodes.items[i], opsets, visit, user));
    return TN_OK;
}

static int compare_use(const tn_operator_use *use, const tn_onnx_node *node) {
    const int by_domain = strcmp(use->domain, node->domain);
    return by_domain ? by_domain : strcmp(use->name, node->op_type);
}

static tn_status count_use(void *user, const tn_onnx_node *node, const tn_onnx_opsets *opsets) {
    tn_network *network = user;
    size_t low = 0;
    for (size_t high = network->operators.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (compare_use(&network->operators.items[middle], node) < 0) low = middle + 1;
        else high = middle;
    }
    const size_t later = network->operators.count - low;
    if (!later || compare_use(&network->operators.items[low], node) != 0) {
        if (network->operators.count == TN_MAX_OPERATOR_KINDS)
            return tn_fail(TN_LIMIT_EXCEEDED, "the model is over the limit of %d kinds of operator",
                           TN_MAX_OPERATOR_KINDS);
        if (!TN_NETWORK_APPEND(network, &network->operators))
            return tn_out_of_memory("the network");
        tn_operator_use *use = &network->operators.items[low];
        memmove(use + 1, use, later * sizeof *use);
        *use = (tn_operator_use){.opset = (int32_t)tn_opset_version(opsets, node->domain),
                                 .domain = node->domain,
                                 .name = node->op_type};
    }
    network->operators.items[low].count++;
    return TN_OK;
}

tn_status tn_network_count_node(tn_network *network, const tn_onnx_node *node) {
    return visit_node(node, &network->opsets, count_use, network);
}

tn_status tn_network_count_operators(tn_network *network) {
    TN_TRY(tn_onnx_graph_visit(&network->graph, &network->opsets, count_use, network));
    for (size_t i = 0; i < network->functions.count; i++) {
        const tn_onnx_function *function = &network->functions.items[i];
        TN_TRY(tn_onnx_graph_visit(&function->body, &function->opsets, count_use, network));
    }
    return TN_OK;
}

int64_t tn_opset_version(const tn_onnx_opsets *opsets, const char *domain) {
    for (size_t i = opsets->count; i-- > 0;)
        if (strcmp(opsets->items[i].domain, domain) == 0) return opsets->items[i].version;
    return 0;
}

const tn_onnx_attribute *tn_find_attribute(const tn_onnx_attributes *attributes, const char *name) {
    for (size_t i = 0; i < attributes->count; i++)
        if (strcmp(attributes->items[i].name, name) == 0) return &attributes->items[i];
    return NULL;
}

const char *tn_onnx_node_name(const tn_onnx_node *node) {
    if (*node->name) return node->name;
    for (size_t i = 0; i < node->outputs.count; i++)
        if (*node->outputs.items[i]) return node->outputs.items[i];
    return node->op_type;
}

const char *tn_onnx_type_name(tn_dtype dtype) {
    static const char *const others[] = {
        [0] = "undefined",   [8] = "string",          [14] = "complex64",
        [15] = "complex128", [17] = "float8e4m3fn",   [18] = "float8e4m3fnuz",
        [19] = "float8e5m2", [20] = "float8e5m2fnuz", [21] = "uint4",
        [22] = "int4",       [23] = "float4e2m1",     [24] = "float8e8m0",
        [25] = "uint2",      [26] = "int2",
    };
    return (size_t)dtype < TN_COUNT_OF(others) && others[dtype] ? others[dtype]
                                                                : tn_dtype_name(dtype);
}

const char *tn_port_kind_name(uint64_t field) {
    switch (field) {
    case TYPE_SEQUENCE: return "sequence";
    case TYPE_MAP: return "map";
    case TYPE_OPAQUE: return "opaque value";
    case TYPE_SPARSE_TENSOR: return "sparse tensor";
    case TYPE_OPTIONAL: return "optional";
    default: return NULL;
    }
}
