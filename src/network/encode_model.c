// A network as a ModelProto.
#include "base/checked.h"
#include "network/encoder.h"

// The first in which weights need not be listed as inputs.
enum { OLDEST_IR_VERSION = 4 };

#define PUT_EACH(encoder, field, describe, array)                                                  \
    for (size_t each = 0; each < (array).count; each++)                                            \
    tn_put_message(encoder, field, describe, &(array).items[each])

static tn_describe describe_graph;

static void put_unless_empty(tn_encoder *encoder, int field, const char *text) {
    if (text && *text) tn_put_text(encoder, field, text);
}

static void put_names(tn_encoder *encoder, int field, const tn_names *names) {
    for (size_t i = 0; i < names->count; i++) tn_put_text(encoder, field, names->items[i]);
}

void tn_describe_tensor(tn_encoder *encoder, const void *subject) {
    const tn_onnx_tensor *tensor = subject;
    if (!tn_dtype_size(tensor->dtype)) {
        tn_put_encoded(encoder, tensor->bytes);
        return;
    }
    for (int i = 0; i < tensor->shape.rank; i++)
        tn_put_int(encoder, TENSOR_DIMS, tensor->shape.dims[i]);
    tn_put_int(encoder, TENSOR_DTYPE, tensor->dtype);
    put_unless_empty(encoder, TENSOR_NAME, tensor->name);
    tn_put_bytes(encoder, TENSOR_RAW_DATA, tensor->bytes);
}

typedef struct dimension {
    int64_t length;
    const char *name;
} dimension;

static void describe_dim(tn_encoder *encoder, const void *subject) {
    const dimension *dim = subject;
    if (dim->length >= 0) tn_put_int(encoder, DIM_VALUE, dim->length);
    else put_unless_empty(encoder, DIM_NAME, dim->name);
}

static void describe_shape(tn_encoder *encoder, const void *subject) {
    const tn_onnx_port *port = subject;
    for (int i = 0; i < port->shape.rank; i++)
        tn_put_message(encoder, SHAPE_DIM, describe_dim,
                       &(dimension){port->shape.dims[i], port->dim_names[i]});
}

static void describe_tensor_type(tn_encoder *encoder, const void *subject) {
    const tn_onnx_port *port = subject;
    tn_put_int(encoder, TENSOR_TYPE_DTYPE, port->dtype);
    if (port->shape.rank >= 0) tn_put_message(encoder, TENSOR_TYPE_SHAPE, describe_shape, port);
}

static void describe_type(tn_encoder *encoder, const void *subject) {
    const tn_onnx_port *port = subject;
    if (port->other_kind) tn_put_text(encoder, port->other_kind, "");
    else tn_put_message(encoder, TYPE_TENSOR, describe_tensor_type, port);
}

static void describe_port(tn_encoder *encoder, const void *subject) {
    const tn_onnx_port *port = subject;
    tn_put_text(encoder, PORT_NAME, port->name);
    if (port->dtype || port->other_kind) tn_put_message(encoder, PORT_TYPE, describe_type, port);
}

static void describe_attribute(tn_encoder *encoder, const void *subject) {
    const tn_onnx_attribute *attribute = subject;
    const tn_attribute_kind kind = attribute->kind;
    tn_put_text(encoder, ATTRIBUTE_NAME, attribute->name);
    for (size_t i = 0; i < attribute->floats.count; i++)
        tn_put_float(encoder, kind == TN_ATTRIBUTE_FLOAT ? ATTRIBUTE_FLOAT : ATTRIBUTE_FLOATS,
                     attribute->floats.items[i]);
    for (size_t i = 0; i < attribute->ints.count; i++)
        tn_put_int(encoder, kind == TN_ATTRIBUTE_INT ? ATTRIBUTE_INT : ATTRIBUTE_INTS,
                   attribute->ints.items[i]);
    for (size_t i = 0; i < attribute->strings.count; i++)
        tn_put_bytes(encoder, kind == TN_ATTRIBUTE_STRING ? ATTRIBUTE_STRING : ATTRIBUTE_STRINGS,
                     attribute->strings.items[i]);
    if (attribute->tensor)
        tn_put_message(encoder, ATTRIBUTE_TENSOR, tn_describe_tensor, attribute->tensor);
    if (attribute->graph)
        tn_put_message(encoder, ATTRIBUTE_GRAPH, describe_graph, attribute->graph);
    tn_put_int(encoder, ATTRIBUTE_KIND, kind);
    put_unless_empty(encoder, ATTRIBUTE_REFERENCE, attribute->reference);
}

static void describe_node(tn_encoder *encoder, const void *subject) {
    const tn_onnx_node *node = subject;
    put_names(encoder, NODE_INPUT, &node->inputs);
    put_names(encoder, NODE_OUTPUT, &node->outputs);
    put_unless_empty(encoder, NODE_NAME, node->name);
    tn_put_text(encoder, NODE_OP_TYPE, node->op_type);
    PUT_EACH(encoder, NODE_ATTRIBUTE, describe_attribute, node->attributes);
    put_unless_empty(encoder, NODE_DOMAIN, node->domain);
    put_unless_empty(encoder, NODE_OVERLOAD, node->overload);
}

static void describe_graph(tn_encoder *encoder, const void *subject) {
    const tn_onnx_graph *graph = subject;
    PUT_EACH(encoder, GRAPH_NODE, describe_node, graph->nodes);
    tn_put_text(encoder, GRAPH_NAME, *graph->name ? graph->name : "graph"); // ONNX requires one
    PUT_EACH(encoder, GRAPH_WEIGHT, tn_describe_tensor, graph->weights);
    PUT_EACH(encoder, GRAPH_INPUT, describe_port, graph->inputs);
    PUT_EACH(encoder, GRAPH_OUTPUT, describe_port, graph->outputs);
}

static void describe_opset(tn_encoder *encoder, const void *subject) {
    const tn_onnx_opset *opset = subject;
    tn_put_text(encoder, OPSET_DOMAIN, opset->domain);
    tn_put_int(encoder, OPSET_VERSION, opset->version);
}

static void describe_pair(tn_encoder *encoder, const void *subject) {
    const tn_onnx_pair *pair = subject;
    tn_put_text(encoder, PAIR_KEY, pair->key);
    tn_put_text(encoder, PAIR_VALUE, pair->value);
}

static void describe_function(tn_encoder *encoder, const void *subject) {
    const tn_onnx_function *function = subject;
    const tn_onnx_graph *body = &function->body;
    tn_put_text(encoder, FUNCTION_NAME, function->name);
    for (size_t i = 0; i < body->inputs.count; i++)
        tn_put_text(encoder, FUNCTION_INPUT, body->inputs.items[i].name);
    for (size_t i = 0; i < body->outputs.count; i++)
        tn_put_text(encoder, FUNCTION_OUTPUT, body->outputs.items[i].name);
    put_names(encoder, FUNCTION_ATTRIBUTE_NAME, &function->attribute_names);
    PUT_EACH(encoder, FUNCTION_NODE, describe_node, body->nodes);
    PUT_EACH(encoder, FUNCTION_OPSET, describe_opset, function->opsets);
    tn_put_text(encoder, FUNCTION_DOMAIN, function->domain);
    PUT_EACH(encoder, FUNCTION_DEFAULT, describe_attribute, function->defaults);
    put_unless_empty(encoder, FUNCTION_OVERLOAD, function->overload);
}

void tn_describe_model(tn_encoder *encoder, const void *subject) {
    const tn_network *network = subject;
    tn_put_int(encoder, MODEL_IR_VERSION, TN_MAX(network->ir_version, OLDEST_IR_VERSION));
    tn_put_text(encoder, MODEL_PRODUCER, "Tenon");
    tn_put_message(encoder, MODEL_GRAPH, describe_graph, &network->graph);
    PUT_EACH(encoder, MODEL_OPSET, describe_opset, network->opsets);
    PUT_EACH(encoder, MODEL_METADATA, describe_pair, network->metadata);
    PUT_EACH(encoder, MODEL_FUNCTION, describe_function, network->functions);
}

tn_status tn_network_encode(const tn_network *network, tn_write_bytes *write, void *sink) {
    return tn_encode(tn_describe_model, network, write, sink, NULL);
}

tn_status tn_network_encoded_size(const tn_network *network, size_t *size) {
    return tn_encode(tn_describe_model, network, NULL, NULL, size);
}
