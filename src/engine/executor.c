// Runs a context's inferences on Tenon's own programs, with a runner for each profile.
#include "engine/context.h"

static tn_runner *runner_of(const tn_context *context) {
    return context->runners[context->profile];
}

static tn_status open_profile(tn_context *context) {
    tn_runner **runner = &context->runners[context->profile];
    if (*runner && (*runner)->image == context->engine->image) return TN_OK;
    if (*runner) TN_TRY(tn_context_start_afresh(context)); // the engine was refitted
    TN_TRY(tn_runner_create(context->engine->image, context->profile, &context->workspace,
                            context->inputs, context->outputs, runner));
    (*runner)->is_first_stage = true;
    return TN_OK;
}

static tn_status take_shapes(tn_context *context) {
    tn_runner *runner = runner_of(context);
    TN_TRY(tn_runner_set_shapes(runner));
    const tn_program *program = runner->program;
    for (size_t i = 0; i < context->manifest->outputs.count; i++) {
        tn_binding *output = &context->outputs[i];
        output->shape = output->info->shape;
        if (!runner->loaded->variant->deferred)
            output->shape = tn_operand_shape(
                runner, &tn_block_exit(program, tn_main_block(program))->operands.items[i], true);
    }
    return TN_OK;
}

static tn_status run(tn_context *context, bool timed) {
    tn_runner *first = context->last_run = runner_of(context);
    TN_TRY(tn_timers_reset(first, timed));
    first->next_stage = NULL;
    TN_TRY(tn_runner_run(first));
    if (first->loaded->variant->deferred) TN_TRY(tn_run_stages(context, first));
    const tn_runner *last = first;
    while (last->next_stage) last = last->next_stage;
    const tn_layer *exit = tn_block_exit(last->program, tn_main_block(last->program));
    for (size_t i = 0; i < context->manifest->outputs.count; i++)
        context->outputs[i].dtype = exit->operands.items[i].dtype;
    return TN_OK;
}

static tn_status report_times(tn_context *context) {
    for (tn_runner *runner = context->last_run; runner; runner = runner->next_stage)
        TN_TRY(tn_timers_report(runner, &context->profiler));
    return TN_OK;
}

static tn_status scratch_size(tn_context *context, size_t *size) {
    return tn_runner_scratch_size(runner_of(context), size);
}

static void discard(tn_context *context) {
    tn_discard_stages(context);
    for (size_t i = 0; context->runners && i < tn_engine_profile_count(context->engine); i++) {
        tn_runner_destroy(context->runners[i]);
        context->runners[i] = NULL;
    }
}

const tn_executor tn_own_executor = {open_profile, take_shapes,  run,
                                     report_times, scratch_size, discard};
