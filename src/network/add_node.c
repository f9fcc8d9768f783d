// tn_network_add_node: checks and copies a node that the user describes.
#include <string.h>

#include "base/require.h"
#include "base/sized.h"
#include "network/construct.h"

// Points a TN_ARRAY at room for `wanted` items in the arena, and yields a status.
#define ALLOCATE(network, array, wanted)                                                           \
    (((array)->items = (__typeof__((array)->items))tn_arena_array(                                 \
          &tn_network_root(network)->arena, (array)->count = (array)->capacity = (wanted),         \
          sizeof *(array)->items))                                                                 \
         ? (tn_status)TN_OK                                                                        \
         : tn_out_of_memory("the network"))

static tn_status copy_names(tn_network *network, const char *const *given, size_t count,
                            tn_names *names) {
    if (count && !given) return tn_fail(TN_INVALID_ARGUMENT, "a list of names is null");
    TN_TRY(ALLOCATE(network, names, count));
    for (size_t i = 0; i < count; i++)
        TN_TRY(tn_network_copy_text(network, given[i], &names->items[i]));
    return TN_OK;
}

static tn_status copy_strings(tn_network *network, const char *const *given, size_t count,
                              tn_onnx_attribute *attribute) {
    tn_names names;
    TN_TRY(copy_names(network, given, count, &names));
    TN_TRY(ALLOCATE(network, &attribute->strings, count));
    for (size_t i = 0; i < count; i++)
        attribute->strings.items[i] = (tn_bytes){names.items[i], strlen(names.items[i])};
    return TN_OK;
}

static tn_status take_subgraph(tn_network *network, const tn_network *subgraph,
                               tn_onnx_attribute *attribute) {
    tn_network *root = tn_network_root(network);
    if (subgraph->parent != network || subgraph->is_attached)
        return tn_fail(TN_INVALID_ARGUMENT,
                       "it must be a subgraph of this network that no node has yet");
    attribute->graph = tn_arena_copy(&root->arena, &subgraph->graph, sizeof subgraph->graph);
    return attribute->graph ? tn_onnx_graph_order(root, attribute->graph)
                            : tn_out_of_memory("the network");
}

static tn_status copy_value(tn_network *network, const tn_node_attribute *given,
                            tn_onnx_attribute *attribute) {
    const size_t count = given->kind >= TN_ATTRIBUTE_FLOATS ? given->count : 1;
    if (count && !given->value) return tn_fail(TN_INVALID_ARGUMENT, "its value is null");
    switch (attribute->kind = given->kind) {
    case TN_ATTRIBUTE_FLOAT:
    case TN_ATTRIBUTE_FLOATS:
        TN_TRY(ALLOCATE(network, &attribute->floats, count));
        if (count) memcpy(attribute->floats.items, given->value, count * sizeof(float));
        return TN_OK;
    case TN_ATTRIBUTE_INT:
    case TN_ATTRIBUTE_INTS:
        TN_TRY(ALLOCATE(network, &attribute->ints, count));
        if (count) memcpy(attribute->ints.items, given->value, count * sizeof(int64_t));
        return TN_OK;
    case TN_ATTRIBUTE_STRING:
        return copy_strings(network, (const char *[]){given->value}, 1, attribute);
    case TN_ATTRIBUTE_STRINGS:
        return copy_strings(network, (const char *const *)given->value, count, attribute);
    case TN_ATTRIBUTE_TENSOR:
        attribute->tensor = TN_ARENA_NEW(&tn_network_root(network)->arena, tn_onnx_tensor);
        return attribute->tensor ? tn_network_copy_tensor(network, given->value, attribute->tensor)
                                 : tn_out_of_memory("the network");
    case TN_ATTRIBUTE_GRAPH: return take_subgraph(network, given->value, attribute);
    default: return tn_fail(TN_INVALID_ARGUMENT, "its kind, %d, is unknown", given->kind);
    }
}

static tn_status copy_attributes(tn_network *network, const tn_node_info *info,
                                 tn_onnx_attributes *attributes) {
    if (info->attribute_count && !info->attributes)
        return tn_fail(TN_INVALID_ARGUMENT, "the list of attributes is null");
    TN_TRY(ALLOCATE(network, attributes, info->attribute_count));
    for (size_t i = 0; i < info->attribute_count; i++) {
        const tn_node_attribute *given = &info->attributes[i];
        if (!given->name || !*given->name)
            return tn_fail(TN_INVALID_ARGUMENT, "an attribute has no name");
        TN_TRY(tn_network_copy_text(network, given->name, &attributes->items[i].name));
        TN_TRY(tn_annotate(copy_value(network, given, &attributes->items[i]), "attribute '%s'",
                           given->name));
    }
    return TN_OK;
}

static tn_status import_domain(tn_network *network, const char *domain, int32_t version) {
    tn_network *root = tn_network_root(network);
    const int64_t imported = tn_opset_version(&root->opsets, domain);
    if (version < 0 || (version && imported && version != imported))
        return tn_fail(TN_INVALID_ARGUMENT, "the network cannot have version %d of the domain '%s'",
                       version, domain);
    if (imported) return TN_OK;
    tn_onnx_opset *opset = TN_NETWORK_APPEND(root, &root->opsets);
    if (!opset) return tn_out_of_memory("the network");
    *opset = (tn_onnx_opset){domain, version ? version : *domain ? 1 : TN_LATEST_OPSET};
    return TN_OK;
}

static tn_status copy_node(tn_network *network, const tn_node_info *info, tn_onnx_node *node) {
    const bool is_onnx = !info->domain || strcmp(info->domain, "ai.onnx") == 0;
    *node = (tn_onnx_node){.overload = ""};
    TN_TRY(tn_network_copy_text(network, info->name, &node->name));
    TN_TRY(tn_network_copy_text(network, info->op_type, &node->op_type));
    TN_TRY(tn_network_copy_text(network, is_onnx ? NULL : info->domain, &node->domain));
    TN_TRY(copy_names(network, info->inputs, info->input_count, &node->inputs));
    TN_TRY(copy_names(network, info->outputs, info->output_count, &node->outputs));
    for (size_t i = 0; i < node->inputs.count; i++)
        if (*node->inputs.items[i]) TN_TRY(tn_network_expect_known(network, node->inputs.items[i]));
    TN_TRY(copy_attributes(network, info, &node->attributes));
    return import_domain(network, node->domain, info->domain_version);
}

// Gives a value to each output's name, or with `owner` null takes it away again.
static tn_status set_names(tn_network *network, const tn_names *names, size_t count,
                           tn_network *owner) {
    for (size_t i = 0; i < count; i++) {
        if (!*names->items[i]) continue;
        tn_status status = owner ? tn_network_expect_new(network, names->items[i]) : TN_OK;
        if (status == TN_OK) status = tn_table_put_text(&network->names, names->items[i], owner);
        if (status == TN_OK) continue;
        if (owner) (void)set_names(network, names, i, NULL);
        return status;
    }
    return TN_OK;
}

static tn_status add_node(tn_network *network, const tn_node_info *info) {
    tn_onnx_node node;
    TN_TRY(tn_network_begin_change(network));
    TN_TRY(copy_node(network, info, &node));
    tn_onnx_node *slot = TN_NETWORK_APPEND(tn_network_root(network), &network->graph.nodes);
    if (!slot) return tn_out_of_memory("the network");
    *slot = node;
    const tn_status status = set_names(network, &node.outputs, node.outputs.count, network);
    network->graph.nodes.count -= status != TN_OK;
    TN_TRY(status);
    for (size_t i = 0; i < info->attribute_count; i++)
        if (info->attributes[i].kind == TN_ATTRIBUTE_GRAPH)
            ((tn_network *)info->attributes[i].value)->is_attached = true;
    return network->parent ? TN_OK : tn_network_count_node(network, &node);
}

tn_status tn_network_add_node(tn_network *network, const tn_node_info *node) {
    TN_REQUIRE(network);
    TN_REQUIRE(node);
    tn_node_info info;
    TN_TRY(TN_SIZED_READ(tn_node_info, &info, node));
    if (!info.op_type || !*info.op_type)
        return tn_fail(TN_INVALID_ARGUMENT, "the node names no operator");
    return tn_annotate(add_node(network, &info), "adding %s", info.op_type);
}
