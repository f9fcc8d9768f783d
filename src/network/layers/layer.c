#include "network/layers/layer.h"

enum { OLDEST_OPSET = 20 };

static tn_status check_network(tn_network *network) {
    if (!network) return tn_fail(TN_INVALID_ARGUMENT, "adding a layer: the network is null");
    if (tn_opset_version(&tn_network_root(network)->opsets, "") < OLDEST_OPSET)
        return tn_fail(TN_INVALID_STATE,
                       "typed layers need opset %d or later: use tn_network_add_node",
                       OLDEST_OPSET);
    return tn_network_begin_change(network);
}

tn_layer_draft tn_layer_begin(tn_network *network, const char *result) {
    tn_layer_draft layer = {network, result, .status = check_network(network)};
    if (layer.status == TN_OK) layer.status = tn_network_expect_new(network, result);
    return layer;
}

static const char *make_up_name(tn_layer_draft *layer) {
    while (layer->status == TN_OK) {
        const char *name = tn_arena_printf(&tn_network_root(layer->network)->arena, "%s/%u",
                                           layer->result, layer->serial++);
        if (!name) layer->status = tn_out_of_memory("the network");
        else if (!tn_network_knows(layer->network, name)) return name;
    }
    return "";
}

static tn_status add_step(tn_network *network, const tn_layer_step *step, const char *output) {
    const char *outputs[] = {output, step->more_outputs[0], step->more_outputs[1]};
    tn_node_attribute attributes[TN_COUNT_OF(step->attributes)];
    tn_node_info node = {.struct_size = sizeof node,
                         .op_type = step->op_type,
                         .inputs = step->inputs,
                         .outputs = outputs,
                         .attributes = attributes};
    for (size_t i = 0; i < TN_COUNT_OF(step->inputs); i++) {
        if (step->inputs[i]) node.input_count = i + 1;
        else if (i < step->required)
            return tn_fail(TN_INVALID_ARGUMENT, "adding %s: its input %zu is null", step->op_type,
                           i);
    }
    for (size_t i = 0; i < TN_COUNT_OF(outputs); i++)
        if (outputs[i]) node.output_count = i + 1;
    for (size_t i = 0; i < TN_COUNT_OF(attributes); i++)
        if (step->attributes[i].name) attributes[node.attribute_count++] = step->attributes[i];
    return tn_network_add_node(network, &node);
}

const char *tn_layer_add(tn_layer_draft *layer, tn_layer_step step) {
    const char *name = make_up_name(layer);
    if (layer->status == TN_OK) layer->status = add_step(layer->network, &step, name);
    return name;
}

tn_status tn_layer_end(tn_layer_draft *layer, tn_layer_step step) {
    TN_TRY(layer->status);
    return add_step(layer->network, &step, layer->result);
}

tn_status tn_layer_of(tn_network *network, const char *result, tn_layer_step step) {
    tn_layer_draft layer = tn_layer_begin(network, result);
    return tn_layer_end(&layer, step);
}

tn_status tn_layer_of_node(tn_network *network, tn_node_info node) {
    TN_TRY(check_network(network));
    TN_TRY(
        tn_network_expect_new(network, node.outputs && node.output_count ? node.outputs[0] : NULL));
    node.struct_size = sizeof node;
    return tn_network_add_node(network, &node);
}

tn_status tn_layer_of_list(tn_network *network, const char *result, const char *op_type,
                           const char *const *inputs, size_t count, tn_node_attribute attribute) {
    return tn_layer_of_node(network, (tn_node_info){.op_type = op_type,
                                                    .inputs = inputs,
                                                    .input_count = count,
                                                    .outputs = &result,
                                                    .output_count = 1,
                                                    .attributes = &attribute,
                                                    .attribute_count = 1});
}

const char *tn_layer_constant(tn_layer_draft *layer, tn_dtype dtype, tn_shape shape,
                              const void *data) {
    const tn_host_tensor tensor = {make_up_name(layer), dtype, shape, data};
    if (layer->status == TN_OK) layer->status = tn_network_add_weights(layer->network, &tensor);
    return tensor.name;
}

const char *tn_layer_number(tn_layer_draft *layer, float number, const char *like) {
    const char *scalar = tn_layer_constant(layer, TN_FLOAT32, (tn_shape){0}, &number);
    return tn_layer_add(layer, TN_STEP("CastLike", {scalar, like}, 2));
}

const char *tn_layer_axes(tn_layer_draft *layer, uint32_t axes) {
    int64_t listed[32], count = 0;
    for (int axis = 0; axis < 32; axis++)
        if (axes >> axis & 1) listed[count++] = axis;
    return tn_layer_constant(layer, TN_INT64, (tn_shape){1, {count}}, listed);
}

const char *tn_layer_pick(tn_layer_draft *layer, const char *const *items, size_t count,
                          int32_t index, const char *what) {
    if ((size_t)index < count && items[index]) return items[index];
    if (layer->status == TN_OK)
        layer->status =
            tn_fail(TN_INVALID_ARGUMENT, "layer '%s' has no %s %d", layer->result, what, index);
    return "";
}
