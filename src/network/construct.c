// The public calls that make a network and give it inputs, weights, outputs and metadata.
#include "network/construct.h"

#include <string.h>

#include "base/require.h"
#include "base/sized.h"

enum { OLDEST_OPSET = 7, DEFAULT_OPSET = 24 };

// The oldest version of ONNX's file format that has `opset`.
static int64_t ir_version_of(int opset) {
    static const int first_opsets[] = {[4] = 9,  [5] = 10,  [6] = 11,  [7] = 12,  [8] = 15,
                                       [9] = 19, [10] = 21, [11] = 23, [12] = 24, [13] = 25};
    int64_t version = TN_COUNT_OF(first_opsets) - 1;
    while (first_opsets[version] > opset) version--;
    return version;
}

tn_status tn_network_create(int32_t opset, tn_network **out) {
    TN_REQUIRE_OUT(out);
    if (opset == 0) opset = DEFAULT_OPSET;
    if (opset < OLDEST_OPSET || opset > TN_LATEST_OPSET)
        return tn_fail(TN_UNSUPPORTED, "opset %d is not from %d to %d", opset, OLDEST_OPSET,
                       TN_LATEST_OPSET);
    tn_network *network = NULL;
    TN_TRY(tn_network_new(&network));
    network->ir_version = ir_version_of(opset);
    tn_onnx_opset *imported = TN_NETWORK_APPEND(network, &network->opsets);
    if (!imported) {
        tn_network_destroy(network);
        return tn_out_of_memory("the network");
    }
    *imported = (tn_onnx_opset){"", opset};
    *out = network;
    return TN_OK;
}

tn_status tn_network_create_subgraph(tn_network *parent, tn_network **out) {
    TN_REQUIRE_OUT(out);
    TN_REQUIRE(parent);
    TN_TRY(tn_network_begin_change(parent));
    int depth = 0;
    for (const tn_network *outer = parent; outer; outer = outer->parent) depth++;
    if (depth > TN_MAX_NESTING)
        return tn_fail(TN_LIMIT_EXCEEDED, "subgraphs nest past the limit of %d", TN_MAX_NESTING);
    TN_TRY(tn_network_new(out));
    (*out)->parent = tn_network_retain(parent);
    return TN_OK;
}

tn_network *tn_network_root(tn_network *network) {
    while (network->parent) network = network->parent;
    return network;
}

// Calls `visit` on each name that a graph defines, until that returns other than TN_OK.
static tn_status visit_names(const tn_onnx_graph *graph, tn_status (*visit)(void *, const char *),
                             void *user) {
    for (size_t i = 0; i < graph->inputs.count; i++)
        TN_TRY(visit(user, graph->inputs.items[i].name));
    for (size_t i = 0; i < graph->weights.count; i++)
        TN_TRY(visit(user, graph->weights.items[i].name));
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const tn_names *outputs = &graph->nodes.items[i].outputs;
        for (size_t j = 0; j < outputs->count; j++)
            if (*outputs->items[j]) TN_TRY(visit(user, outputs->items[j]));
    }
    return TN_OK;
}

static tn_status define(void *network, const char *name) {
    return tn_table_put_text(&((tn_network *)network)->names, name, network);
}

static tn_status stop_at_name(void *wanted, const char *name) {
    const char **found = (const char **)wanted;
    if (strcmp(*found, name) != 0) return TN_OK;
    *found = name;
    return TN_CANCELLED;
}

const char *tn_network_find_name(const tn_network *network, const char *name) {
    return visit_names(&network->graph, stop_at_name, (void *)&name) == TN_OK ? NULL : name;
}

tn_status tn_network_begin_change(tn_network *network) {
    if (network->is_attached)
        return tn_fail(TN_INVALID_STATE, "the subgraph belongs to a node, and can change no more");
    if (network->names.count) return TN_OK;
    const tn_status status = visit_names(&network->graph, define, network);
    if (status != TN_OK) tn_table_release(&network->names);
    return status;
}

bool tn_network_knows(const tn_network *network, const char *name) {
    return network &&
           (tn_table_find_text(&network->names, name) || tn_network_knows(network->parent, name));
}

tn_status tn_network_expect_known(const tn_network *network, const char *name) {
    if (name && tn_network_knows(network, name)) return TN_OK;
    return tn_fail(TN_INVALID_ARGUMENT, "the network has no tensor '%s'", name ? name : "");
}

tn_status tn_network_expect_new(const tn_network *network, const char *name) {
    if (!name || !*name) return tn_fail(TN_INVALID_ARGUMENT, "a tensor needs a name");
    if (!tn_network_knows(network, name)) return TN_OK;
    return tn_fail(TN_INVALID_ARGUMENT, "the network has a tensor '%s' already", name);
}

tn_status tn_network_copy_text(tn_network *network, const char *text, const char **out) {
    *out = text ? tn_arena_strdup(&tn_network_root(network)->arena, text) : "";
    return *out ? TN_OK : tn_out_of_memory("the network");
}

tn_status tn_network_copy_tensor(tn_network *network, const tn_host_tensor *tensor,
                                 tn_onnx_tensor *out) {
    TN_TRY(tn_onnx_tensor_view(tensor, out));
    out->bytes.data =
        tn_arena_copy(&tn_network_root(network)->arena, tensor->data, out->bytes.size);
    if (!out->bytes.data) return tn_out_of_memory("the network's weights");
    return tn_network_copy_text(network, tensor->name, &out->name);
}

static tn_status copy_port(tn_network *network, const tn_tensor_info *info, tn_onnx_port *port) {
    *port = (tn_onnx_port){.dtype = info->dtype, .shape = info->shape};
    TN_TRY(tn_network_copy_text(network, info->name, &port->name));
    if (port->dtype == TN_DTYPE_NONE) port->shape.rank = -1;
    else if (!tn_dtype_size(port->dtype))
        return tn_fail(TN_INVALID_ARGUMENT, "tensor '%s' has no valid element type", port->name);
    if (port->shape.rank < -1 || port->shape.rank > TN_MAX_RANK)
        return tn_fail(TN_INVALID_ARGUMENT, "tensor '%s' cannot have rank %d", port->name,
                       port->shape.rank);
    for (int axis = 0; axis < port->shape.rank; axis++) {
        if (port->shape.dims[axis] < -1)
            return tn_fail(TN_INVALID_ARGUMENT, "tensor '%s' has a dimension below -1", port->name);
        if (port->shape.dims[axis] == -1 && info->dim_names[axis] && *info->dim_names[axis])
            TN_TRY(tn_network_copy_text(network, info->dim_names[axis], &port->dim_names[axis]));
    }
    return TN_OK;
}

static tn_status add_port(tn_network *network, const tn_tensor_info *given, bool is_input) {
    tn_tensor_info info;
    TN_TRY(TN_SIZED_READ(tn_tensor_info, &info, given));
    TN_TRY(tn_network_begin_change(network));
    TN_TRY((is_input ? tn_network_expect_new : tn_network_expect_known)(network, info.name));
    if (is_input && !network->parent && info.dtype == TN_DTYPE_NONE)
        return tn_fail(TN_INVALID_ARGUMENT, "input '%s' needs an element type", info.name);
    tn_onnx_port port;
    TN_TRY(copy_port(network, &info, &port));
    tn_onnx_ports *ports = is_input ? &network->graph.inputs : &network->graph.outputs;
    tn_onnx_port *slot = TN_NETWORK_APPEND(tn_network_root(network), ports);
    if (!slot) return tn_out_of_memory("the network");
    *slot = port;
    const tn_status status = is_input ? define(network, port.name) : TN_OK;
    ports->count -= status != TN_OK;
    return status;
}

tn_status tn_network_add_input(tn_network *network, const tn_tensor_info *info) {
    TN_REQUIRE(network);
    TN_REQUIRE(info);
    return add_port(network, info, true);
}

tn_status tn_network_add_output(tn_network *network, const tn_tensor_info *info) {
    TN_REQUIRE(network);
    TN_REQUIRE(info);
    return add_port(network, info, false);
}

tn_status tn_network_add_weights(tn_network *network, const tn_host_tensor *weights) {
    TN_REQUIRE(network);
    TN_REQUIRE(weights);
    TN_TRY(tn_network_begin_change(network));
    TN_TRY(tn_network_expect_new(network, weights->name));
    tn_onnx_tensor copy;
    TN_TRY(tn_network_copy_tensor(network, weights, &copy));
    tn_onnx_tensor *slot = TN_NETWORK_APPEND(tn_network_root(network), &network->graph.weights);
    if (!slot) return tn_out_of_memory("the network");
    *slot = copy;
    const tn_status status = define(network, copy.name);
    network->graph.weights.count -= status != TN_OK;
    return status;
}

tn_status tn_network_set_metadata(tn_network *network, const char *key, const char *value) {
    TN_REQUIRE(network);
    TN_REQUIRE(key);
    TN_REQUIRE(value);
    network = tn_network_root(network);
    tn_onnx_pair pair, *slot = NULL;
    TN_TRY(tn_network_copy_text(network, key, &pair.key));
    TN_TRY(tn_network_copy_text(network, value, &pair.value));
    for (size_t i = 0; i < network->metadata.count; i++)
        if (strcmp(network->metadata.items[i].key, key) == 0) slot = &network->metadata.items[i];
    if (!slot && !(slot = TN_NETWORK_APPEND(network, &network->metadata)))
        return tn_out_of_memory("the network");
    *slot = pair;
    return TN_OK;
}
