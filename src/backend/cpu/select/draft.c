#include "backend/cpu/select/draft.h"

#include <stdio.h>

#include "ir/build.h"

static bool is_read(const tn_cpu_stage_spec *spec, size_t input) {
    return input >= 32 || !(spec->unread >> input & 1);
}

// Kernels compute in floats, so a constant of 16-bit floats is widened once and for all.
static bool is_widened(const tn_value *value) {
    if (!value->constant || !tn_dtype_is_half(value->type.dtype)) return false;
    const tn_tensor stored = tn_tensor_compact(value->constant);
    return tn_tensor_count(&stored) == tn_tensor_count(value->constant);
}

bool tn_cpu_is_read_as_float(const tn_value *value) {
    return value->type.dtype == TN_FLOAT32 || is_widened(value);
}

bool tn_cpu_is_float_image(const tn_value *value) {
    return !value->constant && value->type.dtype == TN_FLOAT32 && tn_is_channels_last(value);
}

void tn_cpu_keep_failure(const tn_cpu_selector *selector, tn_status status) {
    if (status != TN_OK) tn_graph_fail(selector->selection->graph, status);
}

static const tn_value *widened(tn_graph *graph, const tn_value *value) {
    if (!is_widened(value)) return value;
    void *data;
    const tn_type type = tn_type_with_dtype(&value->type, TN_FLOAT32);
    const tn_value *wide = tn_new_constant(graph, &type, &data);
    if (data) tn_tensor_copy(wide->constant, value->constant);
    return wide;
}

// Adds the node's inputs and params, and renumbers its terms to match into `terms`.
static tn_cpu_stage add_stage(tn_graph *graph, tn_layer_draft *draft, const tn_cpu_stage_spec *spec,
                              int32_t *input_count, int32_t *param_count, tn_term *terms) {
    const tn_node *node = spec->node;
    tn_cpu_stage stage = {.operation = node->operation,
                          .input_channels = spec->input_channels,
                          .output_channels = spec->output_channels,
                          .packed_weights = TN_CPU_ABSENT,
                          .first_param = *param_count,
                          .words = spec->words};
    for (size_t i = 0; i < node->input_count; i++) {
        if (!is_read(spec, i)) continue;
        tn_layer_read(draft, widened(graph, node->inputs[i]));
        ++*input_count;
    }
    for (size_t i = 0; i < node->param_count; i++) tn_layer_param(draft, node->params[i]);
    *param_count += (int32_t)node->param_count;

    // An expression's inputs come after the node's own, so they all move alike.
    const int shift = *input_count - (int)node->input_count;
    for (int i = 0; i < node->operation.expr.count; i++) {
        tn_term *term = &terms[i];
        *term = node->operation.expr.terms[i];
        if (term->op == TN_OP_INPUT) term->index = (uint8_t)(term->index + shift);
        if (term->op == TN_OP_PARAM) term->index = (uint8_t)(term->index + stage.first_param);
    }
    stage.operation.expr.terms = terms;
    return stage;
}

static void configure(const tn_cpu_selector *selector, tn_layer_draft *draft,
                      const tn_cpu_layer *layer) {
    tn_buffer config = {0};
    tn_cpu_layer_encode(layer, selector->machine.isa, &config);
    tn_cpu_keep_failure(selector, tn_buffer_status(&config));
    tn_layer_configure(draft, config.data, config.size);
    tn_buffer_release(&config);
}

void tn_cpu_add_layer(const tn_cpu_selector *selector, tn_cpu_layer_spec *spec) {
    char kernel[96];
    snprintf(kernel, sizeof kernel, "%s%s%s", spec->routine->name, spec->details ? " " : "",
             spec->details ? spec->details : "");
    tn_node *last = spec->stages[spec->stage_count - 1].node;
    tn_layer_draft *draft = tn_select_layer(selector->selection, last, kernel);

    tn_cpu_layer layer = {.output_count = (int32_t)last->output_count,
                          .variant = spec->variant,
                          .stage_count = spec->stage_count};
    tn_term terms[TN_CPU_MAX_STAGES][TN_MAX_TERMS];
    int32_t param_count = 0;
    for (int i = 0; i < spec->stage_count; i++) {
        const tn_cpu_stage_spec *stage = &spec->stages[i];
        if (stage->node != last) tn_layer_cover(draft, stage->node);
        layer.stages[i] = add_stage(selector->selection->graph, draft, stage, &layer.input_count,
                                    &param_count, terms[i]);
    }
    for (int i = 0; i < spec->stage_count; i++) {
        if (!spec->stages[i].is_stored) continue;
        tn_layer_write(draft, spec->stages[i].node->outputs[0]);
        layer.output_count++;
    }
    for (size_t i = 0; i < last->output_count; i++) tn_layer_write(draft, last->outputs[i]);
    for (int i = 0; i < spec->stage_count; i++) {
        tn_cpu_stage_spec *stage = &spec->stages[i];
        if (stage->packed_size == 0) continue;
        layer.stages[i].packed_weights =
            (int32_t)tn_layer_weights(draft, stage->packed_size, &stage->packed);
    }
    configure(selector, draft, &layer);
}

void tn_cpu_add_simple_layer(const tn_cpu_selector *selector, const tn_cpu_routine *routine,
                             tn_node *node) {
    tn_cpu_layer_spec spec = {.routine = routine, .stage_count = 1, .stages = {{.node = node}}};
    tn_cpu_add_layer(selector, &spec);
}
