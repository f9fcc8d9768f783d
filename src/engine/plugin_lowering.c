// Turns a plugin's node into a custom primitive, by asking the plugin's shape rule.
#include "engine/api.h"
#include "engine/plugin.h"
#include "lower/operator.h"

// The public signature leads back to the graph, which lengths are made in.
typedef struct signature {
    tn_plugin_signature visible;
    tn_graph *graph;
} signature;

const tn_length *tn_length_of(tn_plugin_signature *visible, int64_t value) {
    return visible ? (const tn_length *)tn_dim_in(((signature *)visible)->graph, value) : NULL;
}

const tn_length *tn_length_apply(tn_length_operation operation, const tn_length *a,
                                 const tn_length *b) {
    static tn_dim (*const functions[])(tn_dim, tn_dim) = {
        [TN_LENGTH_ADD] = tn_dim_add,
        [TN_LENGTH_SUBTRACT] = tn_dim_sub,
        [TN_LENGTH_MULTIPLY] = tn_dim_mul,
        [TN_LENGTH_FLOOR_DIVIDE] = tn_dim_div,
        [TN_LENGTH_CEIL_DIVIDE] = tn_dim_ceil_div,
        [TN_LENGTH_MIN] = tn_dim_min,
        [TN_LENGTH_MAX] = tn_dim_max,
    };
    if (!a || !b || operation < 0 || (size_t)operation >= TN_COUNT_OF(functions)) return NULL;
    return (const tn_length *)functions[operation]((tn_dim)a, (tn_dim)b);
}

int64_t tn_length_value(const tn_length *length) {
    const tn_dim dim = (tn_dim)length;
    return dim && tn_dim_is_constant(dim) ? dim->value.i : -1;
}

static void add_field(tn_lowering *op, const tn_onnx_attribute *declared, tn_plugin_node *node) {
    const tn_onnx_attribute *attribute = tn_attribute(op, declared->name, declared->kind);
    if (!attribute) return; // it refers to one that the function's caller left out
    tn_field field = {.name = declared->name};
    switch (attribute->kind) {
    case TN_ATTRIBUTE_FLOAT:
    case TN_ATTRIBUTE_FLOATS:
        field = (tn_field){field.name, TN_FIELD_FLOATS, attribute->floats.items,
                           attribute->floats.count};
        break;
    case TN_ATTRIBUTE_INT:
    case TN_ATTRIBUTE_INTS:
        field =
            (tn_field){field.name, TN_FIELD_INTEGERS, attribute->ints.items, attribute->ints.count};
        break;
    case TN_ATTRIBUTE_STRING: {
        const tn_bytes text =
            attribute->strings.count ? attribute->strings.items[0] : (tn_bytes){"", 0};
        field = (tn_field){field.name, TN_FIELD_TEXT, text.data, text.size};
        break;
    }
    default:
        tn_unsupported(op, "a plugin's attribute '%s' must be numbers or a string", field.name);
    }
    node->fields[node->field_count++] = field;
}

static void describe_inputs(tn_lowering *op, tn_plugin_type *types) {
    for (size_t i = 0; i < op->input_count; i++) {
        if (!op->inputs[i]) {
            tn_unsupported(op, "a plugin's input %zu cannot be left out", i);
            return;
        }
        const tn_type *type = &op->inputs[i]->type;
        types[i] = (tn_plugin_type){.dtype = type->dtype, .rank = type->rank};
        for (int axis = 0; axis < type->rank; axis++)
            types[i].dims[axis] = (const tn_length *)type->dims[axis];
    }
}

static tn_type accept_output(tn_lowering *op, const tn_plugin_type *given, size_t position) {
    bool complete =
        tn_dtype_size(given->dtype) > 0 && given->rank >= 0 && given->rank <= TN_MAX_RANK;
    for (int32_t axis = 0; complete && axis < given->rank; axis++)
        complete = given->dims[axis] != NULL;
    if (!complete) {
        tn_reject(op->graph, TN_INVALID_ARGUMENT,
                  "the plugin's shape rule left output %zu without a type or a dimension",
                  position);
        return (tn_type){.dtype = TN_UINT8};
    }
    tn_type type = {.dtype = given->dtype, .rank = given->rank};
    for (int axis = 0; axis < type.rank; axis++) {
        type.dims[axis] = (tn_dim)given->dims[axis];
        tn_require(op->graph, tn_dim_less_equal(tn_dim_in(op->graph, 0), type.dims[axis]),
                   "the plugin's shape rule gives a negative length", type.dims[axis], NULL);
    }
    return type;
}

// Fills `types` with those of the outputs, and then that of the workspace.
static void infer_types(tn_lowering *op, const tn_plugin_node *node, tn_type *types) {
    tn_plugin_type *inputs = TN_GRAPH_ARRAY(op->graph, tn_plugin_type, op->input_count);
    tn_plugin_type *outputs = TN_GRAPH_ARRAY(op->graph, tn_plugin_type, op->output_count);
    if (inputs) describe_inputs(op, inputs);
    if (!outputs || tn_stopped(op)) return;
    signature asked = {{sizeof asked.visible, node->fields, node->field_count, inputs,
                        op->input_count, outputs, op->output_count, NULL},
                       op->graph};
    tn_set_message("it gave no reason");
    const tn_status status = node->plugin->infer(node->plugin->user, &asked.visible);
    if (status != TN_OK) {
        tn_graph_fail(op->graph, tn_annotate(status, "the plugin refuses the node"));
        return;
    }
    for (size_t i = 0; i < op->output_count; i++) types[i] = accept_output(op, &outputs[i], i);
    const tn_length *workspace =
        asked.visible.workspace ? asked.visible.workspace : tn_length_of(&asked.visible, 0);
    types[op->output_count] =
        accept_output(op, &(tn_plugin_type){TN_UINT8, 1, {workspace}}, op->output_count);
}

static const tn_blob *store_node(tn_graph *graph, const tn_plugin_node *node) {
    tn_buffer bytes = {0};
    const tn_status status = tn_plugin_node_write(node, &bytes);
    if (status != TN_OK) tn_graph_fail(graph, status);
    const tn_blob blob = {tn_graph_copy(graph, bytes.data, bytes.size, 1), bytes.size};
    tn_buffer_release(&bytes);
    return tn_graph_copy(graph, &blob, 1, sizeof blob);
}

static void lower(tn_lowering *op, const void *plugin) {
    tn_graph *graph = op->graph;
    const tn_onnx_attributes *attributes = &op->node->attributes;
    tn_plugin_node node = {plugin, TN_GRAPH_ARRAY(graph, tn_field, attributes->count), 0};
    tn_type *types = TN_GRAPH_ARRAY(graph, tn_type, op->output_count + 1);
    tn_value **outputs = TN_GRAPH_ARRAY(graph, tn_value *, op->output_count + 1);
    if (!node.fields || !types || !outputs) return;
    for (size_t i = 0; i < attributes->count; i++) add_field(op, &attributes->items[i], &node);
    infer_types(op, &node, types);
    if (tn_stopped(op)) return;
    const tn_node_spec spec = {.operation.primitive = TN_CUSTOM,
                               .inputs = op->inputs,
                               .input_count = op->input_count,
                               .types = types,
                               .output_count = op->output_count + 1};
    tn_node *emitted = tn_graph_emit(graph, &spec, outputs);
    if (emitted) emitted->custom = store_node(graph, &node);
    for (size_t i = 0; i < op->output_count; i++) op->outputs[i] = outputs[i];
}

static const void *find(void *user, const char *domain, const char *name, int opset) {
    (void)user, (void)opset;
    return tn_plugin_find(domain, name);
}

const tn_custom_operators tn_plugin_operators = {.find = find, .lower = lower};

tn_status tn_network_unsupported(const tn_network *network,
                                 void (*report)(void *user, const char *problem), void *user) {
    TN_REQUIRE(network);
    TN_REQUIRE(report);
    return tn_list_unsupported(network, &tn_plugin_operators, report, user);
}
