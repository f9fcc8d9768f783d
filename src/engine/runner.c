#include "engine/runner.h"

static tn_status own_outputs(tn_runner *runner) {
    const tn_variant *variant = runner->loaded->variant;
    const size_t count = variant->output_names.count;
    tn_tensor_info *infos = TN_ARENA_ARRAY(&runner->arena, tn_tensor_info, count);
    tn_binding *outputs = TN_ARENA_ARRAY(&runner->arena, tn_binding, count);
    if (!infos || !outputs) return tn_out_of_memory("a context");
    for (size_t i = 0; i < count; i++) {
        const tn_layer *exit = tn_block_exit(runner->program, tn_main_block(runner->program));
        infos[i].name = variant->output_names.items[i];
        infos[i].dtype = exit->operands.items[i].dtype;
        outputs[i].info = &infos[i];
        outputs[i].owned = true;
    }
    runner->outputs = outputs;
    return TN_OK;
}

static tn_status allocate_state(tn_runner *runner) {
    const tn_program *program = runner->program;
    tn_arena *arena = &runner->arena;
    runner->values = TN_ARENA_ARRAY(arena, tn_scalar, program->formulas.count);
    runner->slots = TN_ARENA_ARRAY(arena, tn_slot_memory, program->slot_count);
    runner->steps = TN_ARENA_ARRAY(arena, tn_step_state, program->steps.count);
    runner->extent_numbers = TN_ARENA_ARRAY(arena, size_t, program->areas.count);
    if (!runner->values || !runner->slots || !runner->steps || !runner->extent_numbers)
        return tn_out_of_memory("a context");
    for (size_t i = 0; i < program->steps.count; i++) {
        const tn_layer *layer = tn_step_layer(program, i);
        if (layer->kind == TN_LAYER_KERNEL) continue;
        tn_step_state *state = &runner->steps[i];
        state->tensors = TN_ARENA_ARRAY(arena, tn_tensor, layer->operands.count);
        state->params = TN_ARENA_ARRAY(arena, tn_scalar, layer->params.count);
        if (!state->tensors || !state->params) return tn_out_of_memory("a context");
        if (layer->kind != TN_LAYER_PLUGIN) continue;
        state->plugin_tensors = TN_ARENA_ARRAY(arena, tn_plugin_tensor, layer->operands.count);
        if (!state->plugin_tensors) return tn_out_of_memory("a context");
    }
    return runner->outputs ? TN_OK : own_outputs(runner);
}

tn_status tn_runner_create(tn_image *image, size_t variant, tn_workspace *workspace,
                           tn_binding *inputs, tn_binding *outputs, tn_runner **out) {
    tn_runner *runner = tn_zalloc(sizeof *runner);
    if (!runner) return tn_out_of_memory("a context");
    const tn_loaded_variant *loaded = &image->variants[variant];
    *runner = (tn_runner){.image = tn_image_hold(image),
                          .loaded = loaded,
                          .program = &loaded->variant->program,
                          .workspace = workspace,
                          .inputs = inputs,
                          .outputs = loaded->variant->deferred ? NULL : outputs};
    const tn_status status = allocate_state(runner);
    if (status == TN_OK) *out = runner;
    else tn_runner_destroy(runner);
    return status;
}

void tn_runner_destroy(tn_runner *runner) {
    if (!runner) return;
    tn_device *device = runner->image->device;
    const tn_variant *variant = runner->loaded->variant;
    for (size_t i = 0; runner->steps && i < runner->program->steps.count; i++)
        tn_discard_prepared(runner, &runner->steps[i]);
    for (size_t i = 0; runner->slots && i < runner->program->slot_count; i++)
        tn_region_release(&runner->slots[i].region, device);
    for (size_t i = 0; variant->deferred && runner->outputs && i < variant->output_names.count; i++)
        tn_binding_release(&runner->outputs[i], device);
    tn_timers_release(runner);
    tn_arena_release(&runner->arena);
    tn_image_destroy(runner->image);
    tn_free(runner);
}

tn_status tn_runner_set_shapes(tn_runner *runner) {
    const tn_program *program = runner->program;
    if (program->blocks.count == 0) return TN_OK;
    const tn_block *main = tn_main_block(program);
    const tn_layer *entry = tn_block_entry(program, main);
    for (size_t i = 0; i < entry->operands.count; i++) {
        const tn_binding *input = &runner->inputs[i];
        const tn_operand *operand = &entry->operands.items[i];
        const tn_status status =
            input->shape.rank == operand->rank
                ? tn_bind_shape(runner, operand, input->shape.dims)
                : tn_fail(TN_INVALID_ARGUMENT, "its rank is %d", operand->rank);
        if (status != TN_OK) return tn_binding_blame_shape(input, &input->shape, status);
    }
    tn_evaluate_early(runner);
    tn_evaluate_step(runner, &program->steps.items[main->first_step]);
    for (size_t i = 0; i < entry->operands.count; i++) {
        const tn_binding *input = &runner->inputs[i];
        const tn_status status =
            tn_match_shape(runner, &entry->operands.items[i], input->shape.dims);
        if (status != TN_OK) return tn_binding_blame_shape(input, &input->shape, status);
    }
    return tn_check_step(runner, &program->steps.items[main->first_step + 1], true);
}

static tn_status run_exit(tn_runner *runner, size_t step) {
    return tn_resolve_operands(runner, step, 0,
                               tn_step_layer(runner->program, step)->operands.count);
}

// NOLINTNEXTLINE(misc-no-recursion): through bodies, which are earlier blocks
static tn_status run_step(tn_runner *runner, size_t step) {
    switch (tn_step_layer(runner->program, step)->kind) {
    case TN_LAYER_KERNEL: return tn_run_segment(runner, step);
    case TN_LAYER_REFERENCE:
    case TN_LAYER_PLUGIN: return tn_run_host_layer(runner, step);
    case TN_LAYER_READ: return tn_run_read(runner, step);
    case TN_LAYER_IF: return tn_run_if(runner, step);
    case TN_LAYER_LOOP: return tn_run_loop(runner, step);
    case TN_LAYER_EXIT: return run_exit(runner, step);
    default: return tn_fail(TN_INVALID_MODEL, "the plan has a layer that cannot be run");
    }
}

// NOLINTNEXTLINE(misc-no-recursion): as above
tn_status tn_run_block(tn_runner *runner, const tn_block *block) {
    for (size_t i = block->first_step + 1; i < block->first_step + block->step_count; i++) {
        const tn_step *step = &runner->program->steps.items[i];
        TN_TRY(tn_workspace_check_cancelled(runner->workspace));
        tn_evaluate_step(runner, step);
        TN_TRY(tn_check_step(runner, step, false));
        TN_TRY(run_step(runner, i));
    }
    return TN_OK;
}

tn_status tn_runner_run(tn_runner *runner) {
    const tn_program *program = runner->program;
    if (program->blocks.count == 0) return TN_OK;
    const tn_layer *exit = tn_block_exit(program, tn_main_block(program));
    for (size_t i = 0; i < exit->operands.count; i++) TN_TRY(tn_binding_reset(&runner->outputs[i]));
    TN_TRY(tn_run_block(runner, tn_main_block(program)));
    for (size_t i = 0; i < exit->operands.count; i++)
        runner->outputs[i].shape = tn_operand_shape(runner, &exit->operands.items[i], false);
    return TN_OK;
}
