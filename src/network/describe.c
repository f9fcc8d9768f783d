// The public calls that describe a network.
#include <string.h>

#include "base/require.h"
#include "base/sized.h"
#include "network/network.h"

static tn_status check_index(size_t index, size_t count, const char *things) {
    if (index < count) return TN_OK;
    return tn_fail(TN_INVALID_ARGUMENT, "index %zu is out of range: the network has %zu %s", index,
                   count, things);
}

static tn_status describe_port(const tn_onnx_ports *ports, size_t index, const char *things,
                               tn_tensor_info *info) {
    TN_TRY(check_index(index, ports->count, things));
    const tn_onnx_port *port = &ports->items[index];
    tn_tensor_info ours = {.dtype = port->dtype, .name = port->name, .shape = port->shape};
    memcpy((void *)ours.dim_names, (const void *)port->dim_names, sizeof ours.dim_names);
    return TN_SIZED_WRITE(tn_tensor_info, info, &ours);
}

size_t tn_network_input_count(const tn_network *network) {
    return network ? network->graph.inputs.count : 0;
}

size_t tn_network_output_count(const tn_network *network) {
    return network ? network->graph.outputs.count : 0;
}

tn_status tn_network_input(const tn_network *network, size_t index, tn_tensor_info *info) {
    TN_REQUIRE(network);
    TN_REQUIRE(info);
    return describe_port(&network->graph.inputs, index, "inputs", info);
}

tn_status tn_network_output(const tn_network *network, size_t index, tn_tensor_info *info) {
    TN_REQUIRE(network);
    TN_REQUIRE(info);
    return describe_port(&network->graph.outputs, index, "outputs", info);
}

size_t tn_network_metadata_count(const tn_network *network) {
    return network ? network->metadata.count : 0;
}

tn_status tn_network_metadata(const tn_network *network, size_t index, const char **key,
                              const char **value) {
    TN_REQUIRE(network);
    TN_REQUIRE(key);
    TN_REQUIRE(value);
    TN_TRY(check_index(index, network->metadata.count, "metadata entries"));
    *key = network->metadata.items[index].key;
    *value = network->metadata.items[index].value;
    return TN_OK;
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

tn_status tn_network_get_origin(const tn_network *network, tn_network_origin *origin) {
    TN_REQUIRE(network);
    const tn_network_origin ours = {.producer = or_empty(network->producer),
                                    .domain = or_empty(network->domain),
                                    .description = or_empty(network->description),
                                    .graph_name = or_empty(network->graph.name),
                                    .graph_description = or_empty(network->graph.description),
                                    .version = network->model_version};
    return TN_SIZED_WRITE(tn_network_origin, origin, &ours);
}

size_t tn_network_operator_count(const tn_network *network) {
    return network ? network->operators.count : 0;
}

tn_status tn_network_operator(const tn_network *network, size_t index, tn_operator_use *use) {
    TN_REQUIRE(network);
    TN_REQUIRE(use);
    TN_TRY(check_index(index, network->operators.count, "kinds of operator"));
    return TN_SIZED_WRITE(tn_operator_use, use, &network->operators.items[index]);
}
