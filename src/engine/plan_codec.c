// The stored form of a plan's manifest and programs. Reading checks every number that will be used
// as an index, so that what follows can trust them.
#include <string.h>

#include "engine/plan.h"

static void code_dtype(tn_codec *codec, tn_dtype *dtype) {
    TN_CODE(codec, *dtype);
    tn_codec_check(codec, tn_dtype_size(*dtype) > 0);
}

static void code_ports(tn_codec *codec, tn_ports *ports) {
    TN_CODE_EACH (codec, i, ports->items, ports->count) {
        tn_tensor_info *port = &ports->items[i];
        tn_code_name(codec, &port->name);
        TN_CODE(codec, port->dtype);
        tn_code_shape(codec, &port->shape);
        for (int32_t axis = 0; codec->status == TN_OK && axis < port->shape.rank; axis++)
            tn_code_text(codec, &port->dim_names[axis]);
        TN_CODE(codec, port->layout);
        TN_CODE(codec, port->is_shape_tensor);
    }
}

void tn_code_manifest(tn_codec *codec, tn_manifest *manifest) {
    tn_code_settings(codec, &manifest->settings);
    code_ports(codec, &manifest->inputs);
    code_ports(codec, &manifest->outputs);
    tn_codec_check(codec, manifest->settings.debug_tensors.count <= manifest->outputs.count);
}

static void code_index(tn_codec *codec, size_t *index, size_t count) {
    TN_CODE(codec, *index);
    tn_codec_check(codec, *index < count);
}

static void code_id(tn_codec *codec, tn_formula_id *id, size_t count) {
    TN_CODE(codec, *id);
    tn_codec_check(codec, *id < count);
}

static void code_ids(tn_codec *codec, tn_formula_ids *ids, const tn_program *program) {
    TN_CODE_EACH (codec, i, ids->items, ids->count)
        code_id(codec, &ids->items[i], program->formulas.count);
}

static void code_blob(tn_codec *codec, tn_blob *blob) {
    tn_code_aligned_bytes(codec, &blob->data, &blob->size);
}

static void code_formula(tn_codec *codec, tn_formula *formula, size_t id) {
    TN_CODE(codec, formula->op);
    code_dtype(codec, &formula->dtype);
    TN_CODE(codec, formula->early);
    if (!tn_codec_check(codec, (size_t)formula->op < TN_OPCODE_COUNT)) return;
    for (int i = 0; i < tn_opcode_arity(formula->op); i++)
        code_id(codec, &formula->operands[i], id);
    if (formula->op == TN_OP_CONSTANT) TN_CODE(codec, formula->value.i);
    else TN_CODE(codec, formula->high);
    if (formula->op != TN_OP_PARAM) return;
    TN_CODE(codec, formula->low);
    tn_code_text(codec, &formula->name);
}

static void code_area(tn_codec *codec, tn_area *area, const tn_program *program) {
    TN_CODE(codec, area->home);
    TN_CODE(codec, area->index);
    code_dtype(codec, &area->dtype);
    code_id(codec, &area->count, program->formulas.count);
    tn_codec_check(codec, area->home <= TN_HOME_OUTPUT &&
                              (area->home != TN_HOME_SLOT || area->index < program->slot_count));
}

static void code_operand(tn_codec *codec, tn_operand *operand, const tn_program *program) {
    tn_code_text(codec, &operand->name);
    code_index(codec, &operand->area, program->areas.count);
    TN_CODE(codec, operand->access);
    code_dtype(codec, &operand->dtype);
    TN_CODE(codec, operand->binds);
    TN_CODE(codec, operand->rank);
    if (!tn_codec_check(codec, operand->rank >= 0 && operand->rank <= TN_MAX_RANK)) return;
    code_id(codec, &operand->offset, program->formulas.count);
    for (int axis = 0; axis < operand->rank; axis++) {
        code_id(codec, &operand->dims[axis], program->formulas.count);
        code_id(codec, &operand->strides[axis], program->formulas.count);
    }
}

static void code_operation(tn_codec *codec, tn_operation *operation) {
    tn_blob attrs = {&operation->attrs, sizeof operation->attrs};
    tn_blob terms = {operation->expr.terms, (size_t)operation->expr.count * sizeof(tn_term)};
    tn_code_bytes(codec, &attrs.data, &attrs.size);
    code_blob(codec, &terms);
    TN_CODE(codec, operation->own_inputs);
    TN_CODE(codec, operation->result_type);
    if (!tn_codec_reading(codec) ||
        !tn_codec_check(codec, attrs.size > 0 && attrs.size <= sizeof operation->attrs &&
                                   terms.size <= TN_MAX_TERMS * sizeof(tn_term)))
        return;
    memcpy(&operation->attrs, attrs.data, attrs.size);
    operation->expr = (tn_expr){terms.data, (int)(terms.size / sizeof(tn_term))};
}

static void code_layer(tn_codec *codec, tn_layer *layer, const tn_program *program) {
    TN_CODE(codec, layer->kind);
    TN_CODE(codec, layer->falls_back);
    tn_code_name(codec, &layer->name);
    tn_code_name(codec, &layer->kernel);
    TN_CODE_EACH (codec, i, layer->nodes.items, layer->nodes.count)
        tn_code_name(codec, &layer->nodes.items[i]);
    TN_CODE_EACH (codec, i, layer->operands.items, layer->operands.count)
        code_operand(codec, &layer->operands.items[i], program);
    code_index(codec, &layer->input_count, layer->operands.count + 1);
    code_ids(codec, &layer->params, program);
    code_id(codec, &layer->flops, program->formulas.count);
    code_blob(codec, &layer->config);
    TN_CODE(codec, layer->operation.primitive);
    tn_codec_check(codec,
                   layer->kind <= TN_LAYER_EXIT && layer->operation.primitive < TN_PRIMITIVE_COUNT);
    if (layer->kind == TN_LAYER_REFERENCE || layer->kind == TN_LAYER_LOOP)
        code_operation(codec, &layer->operation);
    if (layer->kind != TN_LAYER_IF && layer->kind != TN_LAYER_LOOP) return;
    TN_CODE(codec, layer->bodies[0]);
    TN_CODE(codec, layer->bodies[1]);
    TN_CODE(codec, layer->first_stack);
}

static void code_step(tn_codec *codec, tn_step *step, const tn_program *program) {
    code_index(codec, &step->first_layer, program->layers.count);
    code_index(codec, &step->layer_count, program->layers.count - step->first_layer + 1);
    tn_codec_check(codec, step->layer_count > 0 && step->layer_count <= TN_MAX_SEGMENT_LAYERS);
    for (size_t i = 0; codec->status == TN_OK && step->layer_count > 1 && i < step->layer_count;
         i++)
        tn_codec_check(codec, program->layers.items[step->first_layer + i].kind == TN_LAYER_KERNEL);
    code_ids(codec, &step->symbols, program);
    code_ids(codec, &step->formulas, program);
    TN_CODE_EACH (codec, i, step->checks.items, step->checks.count) {
        tn_shape_check *check = &step->checks.items[i];
        code_id(codec, &check->condition, program->formulas.count);
        tn_code_text(codec, &check->origin);
        tn_code_name(codec, &check->message);
        code_ids(codec, &check->shown, program);
    }
}

// Whether a body is an earlier block, which rules out cycles, with so many inputs and outputs.
static bool body_fits(const tn_program *program, size_t body, size_t caller, size_t input_count,
                      size_t output_count) {
    if (body >= caller) return false;
    const tn_block *block = &program->blocks.items[body];
    return tn_block_entry(program, block)->operands.count == input_count &&
           tn_block_exit(program, block)->operands.count == output_count;
}

static bool layer_fits(const tn_program *program, const tn_layer *layer, size_t block) {
    const size_t inputs = layer->input_count, outputs = layer->operands.count - inputs;
    const size_t carried = layer->operation.attrs.loop.carried_count;
    switch (layer->kind) {
    case TN_LAYER_REFERENCE:
        return outputs > 0 && layer->operation.own_inputs <= inputs &&
               (layer->operation.expr.count == 0 ||
                tn_expr_is_valid(&layer->operation.expr, inputs, layer->params.count,
                                 layer->operands.items[inputs].rank));
    case TN_LAYER_PLUGIN: return outputs > 0;
    case TN_LAYER_READ: return inputs == 1;
    case TN_LAYER_IF:
        return inputs > 0 && body_fits(program, layer->bodies[0], block, inputs - 1, outputs) &&
               body_fits(program, layer->bodies[1], block, inputs - 1, outputs);
    case TN_LAYER_LOOP:
        return inputs >= carried + 2 && outputs >= carried &&
               layer->first_stack <= program->slot_count &&
               outputs - carried <= program->slot_count - layer->first_stack &&
               body_fits(program, layer->bodies[0], block, inputs, outputs + 1);
    default: return true;
    }
}

static void code_block(tn_codec *codec, size_t index, const tn_program *program) {
    tn_block *block = &program->blocks.items[index];
    code_index(codec, &block->first_step, program->steps.count);
    code_index(codec, &block->step_count, program->steps.count - block->first_step + 1);
    if (!tn_codec_check(codec, block->step_count >= 2)) return;
    tn_codec_check(codec, tn_block_entry(program, block)->kind == TN_LAYER_ENTRY &&
                              tn_block_exit(program, block)->kind == TN_LAYER_EXIT);
    for (size_t i = 0; i < block->step_count; i++)
        tn_codec_check(codec,
                       layer_fits(program, tn_step_layer(program, block->first_step + i), index));
}

void tn_code_variant(tn_codec *codec, tn_variant *variant) {
    TN_CODE(codec, variant->deferred);
    TN_CODE_EACH (codec, i, variant->output_names.items, variant->output_names.count)
        tn_code_name(codec, &variant->output_names.items[i]);

    tn_program *program = &variant->program;
    TN_CODE(codec, program->slot_count);
    TN_CODE_EACH (codec, i, program->formulas.items, program->formulas.count)
        code_formula(codec, &program->formulas.items[i], i);
    TN_CODE_EACH (codec, i, program->areas.items, program->areas.count)
        code_area(codec, &program->areas.items[i], program);
    TN_CODE_EACH (codec, i, program->layers.items, program->layers.count)
        code_layer(codec, &program->layers.items[i], program);
    TN_CODE_EACH (codec, i, program->steps.items, program->steps.count)
        code_step(codec, &program->steps.items[i], program);
    TN_CODE_EACH (codec, i, program->blocks.items, program->blocks.count)
        code_block(codec, i, program);
    TN_CODE_EACH (codec, i, program->blobs.items, program->blobs.count)
        code_blob(codec, &program->blobs.items[i]);
}
