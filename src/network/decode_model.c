// ModelProto and what nests in it: graphs, functions, nodes and attributes.
#include <stdlib.h>
#include <string.h>

#include "base/host.h"
#include "network/decoder.h"

static void read_graph(tn_decoder *decoder, tn_bytes message, tn_onnx_graph *graph);

static const char *read_domain(tn_decoder *decoder, const tn_field *field) {
    const char *domain = tn_field_text(decoder, field);
    return strcmp(domain, "ai.onnx") == 0 ? "" : domain;
}

static void add_name(tn_decoder *decoder, const tn_field *field, tn_names *names) {
    const char **name = TN_DECODER_APPEND(decoder, names);
    if (name) *name = tn_field_text(decoder, field);
}

static void add_floats(tn_decoder *decoder, tn_field *field, tn_onnx_attribute *attribute) {
    for (uint64_t bits = 0; tn_next_number(decoder, field, WIRE_FIXED32, &bits);) {
        float *item = TN_DECODER_APPEND(decoder, &attribute->floats);
        if (item) memcpy(item, &bits, sizeof *item);
    }
}

static void add_ints(tn_decoder *decoder, tn_field *field, tn_onnx_attribute *attribute) {
    for (uint64_t bits = 0; tn_next_number(decoder, field, WIRE_VARINT, &bits);) {
        int64_t *item = TN_DECODER_APPEND(decoder, &attribute->ints);
        if (item) *item = (int64_t)bits;
    }
}

static void add_string(tn_decoder *decoder, const tn_field *field, tn_onnx_attribute *attribute) {
    tn_bytes *item = TN_DECODER_APPEND(decoder, &attribute->strings);
    if (item) *item = (tn_bytes){tn_field_text(decoder, field), field->payload.size};
}

// Reads a field that holds an attribute's value, and returns its kind; 0 for any other field.
static tn_attribute_kind read_value(tn_decoder *decoder, tn_field *field,
                                    tn_onnx_attribute *attribute) {
    tn_arena *arena = &decoder->network->arena;
    switch (field->number) {
    case ATTRIBUTE_FLOAT: add_floats(decoder, field, attribute); return TN_ATTRIBUTE_FLOAT;
    case ATTRIBUTE_FLOATS: add_floats(decoder, field, attribute); return TN_ATTRIBUTE_FLOATS;
    case ATTRIBUTE_INT: add_ints(decoder, field, attribute); return TN_ATTRIBUTE_INT;
    case ATTRIBUTE_INTS: add_ints(decoder, field, attribute); return TN_ATTRIBUTE_INTS;
    case ATTRIBUTE_STRING: add_string(decoder, field, attribute); return TN_ATTRIBUTE_STRING;
    case ATTRIBUTE_STRINGS: add_string(decoder, field, attribute); return TN_ATTRIBUTE_STRINGS;
    case ATTRIBUTE_TENSOR:
    case ATTRIBUTE_SPARSE_TENSOR:
        attribute->tensor = tn_decoder_keep(decoder, TN_ARENA_NEW(arena, tn_onnx_tensor));
        (field->number == ATTRIBUTE_TENSOR ? tn_decode_tensor : tn_decode_sparse_tensor)(
            decoder, tn_field_bytes(decoder, field), attribute->tensor);
        return TN_ATTRIBUTE_TENSOR;
    case ATTRIBUTE_GRAPH:
        attribute->graph = tn_decoder_keep(decoder, TN_ARENA_NEW(arena, tn_onnx_graph));
        if (++decoder->depth > TN_MAX_NESTING)
            tn_decoder_fail(decoder, TN_LIMIT_EXCEEDED, "subgraphs nest past the limit of %d",
                            TN_MAX_NESTING);
        if (attribute->graph) read_graph(decoder, tn_field_bytes(decoder, field), attribute->graph);
        decoder->depth--;
        return TN_ATTRIBUTE_GRAPH;
    default: return 0;
    }
}

// Some writers leave out a value that is zero or empty.
static void complete_value(tn_decoder *decoder, tn_onnx_attribute *attribute) {
    const tn_attribute_kind kind = attribute->kind;
    if (kind == TN_ATTRIBUTE_FLOAT && !attribute->floats.count)
        (void)TN_DECODER_APPEND(decoder, &attribute->floats);
    if (kind == TN_ATTRIBUTE_INT && !attribute->ints.count)
        (void)TN_DECODER_APPEND(decoder, &attribute->ints);
    if (kind == TN_ATTRIBUTE_STRING && !attribute->strings.count)
        add_string(decoder, &(tn_field){.wire_type = WIRE_BYTES}, attribute);
    if ((kind == TN_ATTRIBUTE_TENSOR && !attribute->tensor) ||
        (kind == TN_ATTRIBUTE_GRAPH && !attribute->graph))
        tn_decoder_fail(decoder, TN_INVALID_MODEL, "attribute '%s' has no value", attribute->name);
}

static void add_attribute(tn_decoder *decoder, tn_bytes message, tn_onnx_attributes *attributes) {
    enum { SPARSE_TENSOR_KIND = 11 };
    tn_onnx_attribute *attribute = TN_DECODER_APPEND(decoder, attributes);
    if (!attribute) return;
    attribute->name = "";
    int64_t declared = 0;
    TN_EACH_FIELD (field, decoder, message) {
        if (field.number == ATTRIBUTE_NAME) attribute->name = tn_field_text(decoder, &field);
        if (field.number == ATTRIBUTE_KIND) declared = tn_field_int(decoder, &field);
        if (field.number == ATTRIBUTE_REFERENCE && field.payload.size)
            attribute->reference = tn_field_text(decoder, &field);
        const tn_attribute_kind found = read_value(decoder, &field, attribute);
        if (found) attribute->kind = found;
    }
    if (declared == SPARSE_TENSOR_KIND) declared = TN_ATTRIBUTE_TENSOR;
    // A Constant's is dense by now, and is saved as such.
    if (strcmp(attribute->name, "sparse_value") == 0) attribute->name = "value";
    if (declared) attribute->kind = (tn_attribute_kind)declared;
    if (!*attribute->name) tn_decoder_fail(decoder, TN_INVALID_MODEL, "an attribute has no name");
    if (!attribute->reference) complete_value(decoder, attribute);
}

static void add_node(tn_decoder *decoder, tn_bytes message, tn_onnx_graph *graph) {
    if (decoder->nodes_left-- == 0)
        tn_decoder_fail(decoder, TN_LIMIT_EXCEEDED,
                        "the model is over the limit of %zu nodes (TENON_MAX_NODES raises it)",
                        decoder->node_limit);
    tn_onnx_node *node = TN_DECODER_APPEND(decoder, &graph->nodes);
    if (!node) return;
    *node = (tn_onnx_node){.name = "", .op_type = "", .domain = "", .overload = ""};
    TN_EACH_FIELD (field, decoder, message) {
        switch (field.number) {
        case NODE_INPUT: add_name(decoder, &field, &node->inputs); break;
        case NODE_OUTPUT: add_name(decoder, &field, &node->outputs); break;
        case NODE_NAME: node->name = tn_field_text(decoder, &field); break;
        case NODE_OP_TYPE: node->op_type = tn_field_text(decoder, &field); break;
        case NODE_DOMAIN: node->domain = read_domain(decoder, &field); break;
        case NODE_OVERLOAD: node->overload = tn_field_text(decoder, &field); break;
        case NODE_ATTRIBUTE:
            add_attribute(decoder, tn_field_bytes(decoder, &field), &node->attributes);
            break;
        }
    }
    if (!*node->op_type) tn_decoder_fail(decoder, TN_INVALID_MODEL, "a node names no operator");
}

// Before IR version 4 every weight had to be listed as an input, and exporters still do it.
static tn_status drop_inputs_with_weights(tn_onnx_graph *graph) {
    tn_table weights = {0};
    tn_status status = TN_OK;
    for (size_t i = 0; i < graph->weights.count && status == TN_OK; i++)
        status = tn_table_put_text(&weights, graph->weights.items[i].name, graph);
    size_t kept = 0;
    for (size_t i = 0; i < graph->inputs.count; i++)
        if (!tn_table_find_text(&weights, graph->inputs.items[i].name))
            graph->inputs.items[kept++] = graph->inputs.items[i];
    graph->inputs.count = kept;
    tn_table_release(&weights);
    return status;
}

static void finish_graph(tn_decoder *decoder, tn_onnx_graph *graph) {
    if (!graph->name) graph->name = "";
    if (decoder->status == TN_OK && tn_decoder_check(decoder, drop_inputs_with_weights(graph)))
        tn_decoder_check(decoder, tn_onnx_graph_order(decoder->network, graph));
}

static void read_graph(tn_decoder *decoder, tn_bytes message, tn_onnx_graph *graph) {
    TN_EACH_FIELD (field, decoder, message) {
        if (field.wire_type != WIRE_BYTES) continue;
        const tn_bytes item = field.payload;
        switch (field.number) {
        case GRAPH_NAME: graph->name = tn_field_text(decoder, &field); break;
        case GRAPH_DESCRIPTION: graph->description = tn_field_text(decoder, &field); break;
        case GRAPH_NODE: add_node(decoder, item, graph); break;
        case GRAPH_WEIGHT:
            tn_decode_tensor(decoder, item, TN_DECODER_APPEND(decoder, &graph->weights));
            break;
        case GRAPH_SPARSE_WEIGHT:
            tn_decode_sparse_tensor(decoder, item, TN_DECODER_APPEND(decoder, &graph->weights));
            break;
        case GRAPH_INPUT:
            tn_decode_port(decoder, item, TN_DECODER_APPEND(decoder, &graph->inputs));
            break;
        case GRAPH_OUTPUT:
            tn_decode_port(decoder, item, TN_DECODER_APPEND(decoder, &graph->outputs));
            break;
        }
    }
    finish_graph(decoder, graph);
}

static void add_opset(tn_decoder *decoder, tn_bytes message, tn_onnx_opsets *opsets) {
    tn_onnx_opset *opset = TN_DECODER_APPEND(decoder, opsets);
    if (!opset) return;
    opset->domain = "";
    TN_EACH_FIELD (field, decoder, message) {
        if (field.number == OPSET_DOMAIN) opset->domain = read_domain(decoder, &field);
        if (field.number == OPSET_VERSION) opset->version = tn_field_int(decoder, &field);
    }
    if (opset->version < 0 || opset->version > INT32_MAX)
        tn_decoder_fail(decoder, TN_INVALID_MODEL, "an opset's version is out of range");
}

static void add_named_port(tn_decoder *decoder, const tn_field *field, tn_onnx_ports *ports) {
    tn_onnx_port *port = TN_DECODER_APPEND(decoder, ports);
    if (port) *port = (tn_onnx_port){.name = tn_field_text(decoder, field), .shape.rank = -1};
}

static void expect_closed(tn_decoder *decoder, const tn_onnx_graph *graph) {
    if (graph->captures.count)
        tn_decoder_fail(decoder, TN_INVALID_MODEL,
                        "the tensor '%s' is used, but no input, weight or node defines it",
                        graph->captures.items[0]);
}

static void add_function(tn_decoder *decoder, tn_bytes message) {
    tn_onnx_function *function = TN_DECODER_APPEND(decoder, &decoder->network->functions);
    if (!function) return;
    *function = (tn_onnx_function){.name = "", .domain = "", .overload = ""};
    TN_EACH_FIELD (field, decoder, message) {
        if (field.wire_type != WIRE_BYTES) continue;
        switch (field.number) {
        case FUNCTION_NAME: function->name = tn_field_text(decoder, &field); break;
        case FUNCTION_DOMAIN: function->domain = read_domain(decoder, &field); break;
        case FUNCTION_OVERLOAD: function->overload = tn_field_text(decoder, &field); break;
        case FUNCTION_INPUT: add_named_port(decoder, &field, &function->body.inputs); break;
        case FUNCTION_OUTPUT: add_named_port(decoder, &field, &function->body.outputs); break;
        case FUNCTION_ATTRIBUTE_NAME: add_name(decoder, &field, &function->attribute_names); break;
        case FUNCTION_DEFAULT: add_attribute(decoder, field.payload, &function->defaults); break;
        case FUNCTION_NODE: add_node(decoder, field.payload, &function->body); break;
        case FUNCTION_OPSET: add_opset(decoder, field.payload, &function->opsets); break;
        }
    }
    finish_graph(decoder, &function->body);
    expect_closed(decoder, &function->body);
    tn_annotate(decoder->status, "function '%s'", function->name);
}

static size_t node_limit(void) {
    const char *setting = tn_variable("TENON_MAX_NODES");
    const long long limit = setting ? strtoll(setting, NULL, 10) : 0;
    return limit > 0 ? (size_t)limit : TN_MAX_NODES;
}

static void read_model(tn_decoder *decoder, tn_bytes message) {
    tn_network *network = decoder->network;
    tn_bytes graph = {0};
    TN_EACH_FIELD (field, decoder, message) {
        switch (field.number) {
        case MODEL_IR_VERSION: network->ir_version = tn_field_int(decoder, &field); break;
        case MODEL_PRODUCER: network->producer = tn_field_text(decoder, &field); break;
        case MODEL_DOMAIN: network->domain = tn_field_text(decoder, &field); break;
        case MODEL_VERSION: network->model_version = tn_field_int(decoder, &field); break;
        case MODEL_DESCRIPTION: network->description = tn_field_text(decoder, &field); break;
        case MODEL_GRAPH: graph = tn_field_bytes(decoder, &field); break;
        case MODEL_FUNCTION: add_function(decoder, tn_field_bytes(decoder, &field)); break;
        case MODEL_OPSET:
            add_opset(decoder, tn_field_bytes(decoder, &field), &network->opsets);
            break;
        case MODEL_METADATA:
            tn_decode_pair(decoder, tn_field_bytes(decoder, &field),
                           TN_DECODER_APPEND(decoder, &network->metadata));
            break;
        }
    }
    if (!graph.data || !network->opsets.count)
        tn_decoder_fail(decoder, TN_INVALID_MODEL,
                        "not ONNX, or truncated or damaged (it has no %s)",
                        graph.data ? "opset" : "graph");
    read_graph(decoder, graph, &network->graph);
    expect_closed(decoder, &network->graph);
}

// Names the files that are most often given in a model's place. No model begins as these do.
static tn_status refuse_other_kinds(tn_bytes file) {
    static const struct {
        const char *start, *kind;
    } others[] = {
        {"version https://git-lfs", "a Git LFS pointer: run `git lfs pull`"},
        {"PK\3\4", "a zip archive, as PyTorch's .pt files are: export the model to ONNX"},
        {"ftrt", "a TensorRT engine: give the ONNX file that it was built from"},
        {"<!", "a web page: download the raw file"},
        {"\xff\xd8\xff", "a JPEG image"},
        {"\x89PNG", "a PNG image"},
    };
    if (file.size == 0) return tn_fail(TN_INVALID_MODEL, "not ONNX: it is empty");
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        const size_t length = strlen(others[i].start);
        if (file.size >= length && memcmp(file.data, others[i].start, length) == 0)
            return tn_fail(TN_INVALID_MODEL, "not ONNX, but %s", others[i].kind);
    }
    return TN_OK;
}

tn_status tn_decode_model(tn_decoder *decoder, tn_bytes message) {
    TN_TRY(refuse_other_kinds(message));

    decoder->nodes_left = decoder->node_limit = node_limit();
    read_model(decoder, message);
    tn_table_release(&decoder->external_files);
    TN_TRY(decoder->status);
    return tn_network_count_operators(decoder->network);
}
