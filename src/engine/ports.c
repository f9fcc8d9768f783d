// The inputs, outputs and metadata of what is built.
#include <inttypes.h>
#include <string.h>

#include "engine/build.h"
#include "network/network.h"

static const tn_onnx_port *find_port(const tn_onnx_ports *ports, const char *name) {
    for (size_t i = 0; i < ports->count; i++)
        if (strcmp(ports->items[i].name, name) == 0) return &ports->items[i];
    return NULL;
}

static tn_status check_range(const tn_onnx_graph *graph, const tn_shape_range *range) {
    const tn_onnx_port *input = find_port(&graph->inputs, range->input);
    if (!input) return tn_fail(TN_INVALID_ARGUMENT, "the model has no such input");
    if (input->shape.rank >= 0 && input->shape.rank != range->opt.rank)
        return tn_fail(TN_INVALID_ARGUMENT, "it has rank %d, and the input has rank %d",
                       range->opt.rank, input->shape.rank);
    for (int32_t axis = 0; axis < range->opt.rank; axis++) {
        const int64_t fixed = input->shape.rank >= 0 ? input->shape.dims[axis] : -1;
        if (fixed >= 0 && (range->min.dims[axis] != fixed || range->max.dims[axis] != fixed))
            return tn_fail(TN_INVALID_ARGUMENT, "the model fixes dimension %d at %" PRId64, axis,
                           fixed);
        if (range->max.dims[axis] > TN_DIM_LIMIT)
            return tn_fail(TN_LIMIT_EXCEEDED, "dimension %d is past the limit of 2^40", axis);
    }
    return TN_OK;
}

static tn_status check_format(const tn_onnx_graph *graph, const tn_tensor_format *format) {
    const tn_onnx_port *port = find_port(&graph->inputs, format->name);
    if (!port) port = find_port(&graph->outputs, format->name);
    if (!port) return tn_fail(TN_INVALID_ARGUMENT, "the model has no such input or output");
    const bool converts = format->dtype != TN_DTYPE_NONE && format->dtype != port->dtype;
    if (converts && !(tn_dtype_is_float(format->dtype) && tn_dtype_is_float(port->dtype)))
        return tn_fail(TN_UNSUPPORTED, "%s cannot stand in for %s; only floating types can",
                       tn_dtype_name(format->dtype), tn_dtype_name(port->dtype));
    if (format->layout == TN_LAYOUT_CHANNELS_LAST && port->shape.rank >= 0 && port->shape.rank < 3)
        return tn_fail(TN_INVALID_ARGUMENT, "channels-last needs a rank of 3 or more, not %d",
                       port->shape.rank);
    return TN_OK;
}

tn_status tn_check_settings(const tn_network *network, const tn_settings *settings) {
    for (size_t i = 0; i < settings->ranges.count; i++) {
        const tn_shape_range *range = &settings->ranges.items[i];
        TN_TRY(tn_annotate(check_range(&network->graph, range), "the shape given for '%s'",
                           range->input));
    }
    for (size_t i = 0; i < settings->formats.count; i++) {
        const tn_tensor_format *format = &settings->formats.items[i];
        TN_TRY(tn_annotate(check_format(&network->graph, format), "the format given for '%s'",
                           format->name));
    }
    return TN_OK;
}

static tn_tensor_info declared_port(const tn_onnx_port *port, const tn_settings *settings) {
    tn_tensor_info info = {.dtype = port->dtype, .name = port->name, .shape = port->shape};
    for (int axis = 0; axis < TN_MAX_RANK; axis++) info.dim_names[axis] = port->dim_names[axis];
    const tn_tensor_format *format = tn_settings_format(settings, port->name);
    if (format && format->dtype != TN_DTYPE_NONE) info.dtype = format->dtype;
    if (format) info.layout = format->layout;
    return info;
}

// A later pair takes the place of an earlier one with the same key.
static tn_status merge_metadata(tn_settings *settings, const tn_network *network, tn_arena *arena) {
    const size_t own = network->metadata.count, total = own + settings->metadata.count;
    tn_pair *pairs = TN_ARENA_ARRAY(arena, tn_pair, total);
    if (!pairs) return tn_out_of_memory("metadata");
    tn_table places = {0};
    tn_status status = TN_OK;
    size_t count = 0;
    for (size_t i = 0; i < total && status == TN_OK; i++) {
        const tn_pair pair =
            i < own ? (tn_pair){network->metadata.items[i].key, network->metadata.items[i].value}
                    : settings->metadata.items[i - own];
        tn_pair *place = tn_table_find_text(&places, pair.key);
        if (!place) place = &pairs[count++];
        *place = pair;
        status = tn_table_put_text(&places, pair.key, place);
    }
    tn_table_release(&places);
    settings->metadata.items = pairs;
    settings->metadata.count = count;
    return status;
}

tn_status tn_manifest_init(tn_manifest *manifest, const tn_network *network,
                           const tn_settings *settings, tn_arena *arena) {
    const tn_onnx_graph *graph = &network->graph;
    const size_t output_count = graph->outputs.count + settings->debug_tensors.count;
    tn_tensor_info *inputs = TN_ARENA_ARRAY(arena, tn_tensor_info, graph->inputs.count);
    tn_tensor_info *outputs = TN_ARENA_ARRAY(arena, tn_tensor_info, output_count);
    if (!inputs || !outputs) return tn_out_of_memory("inputs and outputs");
    for (size_t i = 0; i < graph->inputs.count; i++)
        inputs[i] = declared_port(&graph->inputs.items[i], settings);
    for (size_t i = 0; i < graph->outputs.count; i++)
        outputs[i] = declared_port(&graph->outputs.items[i], settings);
    for (size_t i = 0; i < settings->debug_tensors.count; i++)
        outputs[graph->outputs.count + i] =
            (tn_tensor_info){.name = settings->debug_tensors.items[i], .shape.rank = -1};
    *manifest = (tn_manifest){*settings, {inputs, graph->inputs.count}, {outputs, output_count}};
    return merge_metadata(&manifest->settings, network, arena);
}

static void learn_port(tn_tensor_info *port, const tn_program *program, const tn_operand *operand,
                       bool is_first) {
    port->dtype = operand->dtype;
    if (port->shape.rank != operand->rank) {
        memset((void *)port->dim_names, 0, sizeof port->dim_names);
        port->shape.rank = is_first ? operand->rank : -1;
    }
    for (int axis = 0; axis < port->shape.rank; axis++) {
        const tn_formula *formula = &program->formulas.items[operand->dims[axis]];
        const int64_t length = formula->op == TN_OP_CONSTANT ? formula->value.i : -1;
        port->shape.dims[axis] = is_first || port->shape.dims[axis] == length ? length : -1;
    }
}

static void find_shape_tensors(tn_manifest *manifest, const tn_program *program) {
    for (size_t i = 0; i < program->layers.count; i++) {
        const tn_layer *layer = &program->layers.items[i];
        if (layer->kind != TN_LAYER_READ) continue;
        const tn_area *area = &program->areas.items[layer->operands.items[0].area];
        if (area->home == TN_HOME_INPUT) manifest->inputs.items[area->index].is_shape_tensor = true;
    }
}

void tn_manifest_learn(tn_manifest *manifest, const tn_variant *variant, bool is_first) {
    const tn_program *program = &variant->program;
    if (program->blocks.count == 0) {
        for (size_t i = 0; !is_first && i < manifest->inputs.count; i++)
            manifest->inputs.items[i].shape.rank = -1;
    } else {
        const tn_layer *entry = tn_block_entry(program, tn_main_block(program));
        for (size_t i = 0; i < manifest->inputs.count; i++)
            learn_port(&manifest->inputs.items[i], program, &entry->operands.items[i], is_first);
        find_shape_tensors(manifest, program);
    }
    for (size_t i = 0; i < manifest->outputs.count; i++) {
        tn_tensor_info *output = &manifest->outputs.items[i];
        if (!variant->deferred)
            learn_port(output, program,
                       &tn_block_exit(program, tn_main_block(program))->operands.items[i],
                       is_first);
        else if (!is_first) output->shape.rank = -1;
    }
}
