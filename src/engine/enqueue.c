// Starting an inference, waiting for it, and the callbacks that watch it.
#include "engine/context.h"

static tn_status check_inputs(const tn_context *context) {
    for (size_t i = 0; i < context->manifest->inputs.count; i++) {
        const tn_binding *input = &context->inputs[i];
        if (!input->address && tn_shape_elements(&input->shape) > 0)
            return tn_fail(TN_INVALID_STATE, "input '%s' has no address", input->info->name);
    }
    return TN_OK;
}

static tn_status show_debug_tensor(tn_context *context, const tn_binding *output) {
    if (!output->listened_to || !tn_slot_is_set(&context->listener)) return TN_OK;
    TN_TRY(tn_workspace_finish(&context->workspace));
    const tn_debug_tensor tensor = {.struct_size = sizeof tensor,
                                    .dtype = output->dtype,
                                    .name = output->info->name,
                                    .shape = output->shape,
                                    .data = output->placed,
                                    .on_host =
                                        context->workspace.device->native->shares_host_memory,
                                    .stream = context->workspace.stream};
    tn_callback *listener = tn_slot_hold(&context->listener);
    if (listener) TN_INVOKE(listener, debug, &tensor);
    tn_callback_drop(listener);
    return TN_OK;
}

static tn_status announce_outputs(tn_context *context) {
    for (size_t i = 0; i < context->manifest->outputs.count; i++) {
        tn_binding_notify(&context->outputs[i]);
        TN_TRY(show_debug_tensor(context, &context->outputs[i]));
    }
    return TN_OK;
}

static tn_status report_times(tn_context *context) {
    // Each launch of the caller's graph gives new times.
    context->unreported = context->workspace.last_captured;
    return context->executor->report_times(context);
}

static tn_status run_all(tn_context *context) {
    const bool timed = tn_slot_is_set(&context->profiler);
    TN_TRY(context->executor->run(context, timed));
    TN_TRY(announce_outputs(context));
    context->unreported = timed;
    if (!timed || context->defers_profile || context->workspace.capturing) return TN_OK;
    TN_TRY(tn_workspace_finish(&context->workspace));
    return report_times(context);
}

tn_status tn_context_queue(tn_context *context, tn_stream *stream) {
    TN_TRY(tn_context_check_idle(context));
    TN_TRY(tn_workspace_check_cancelled(&context->workspace));
    TN_TRY(tn_context_settle(context));
    TN_TRY(check_inputs(context));
    TN_TRY(tn_workspace_begin(&context->workspace, stream));
    context->unreported = false;
    context->enqueuing = true;
    const tn_status status = run_all(context);
    context->enqueuing = false;
    const tn_status ended = tn_workspace_end(&context->workspace);
    return ended != TN_OK ? ended : status;
}

tn_status tn_context_enqueue(tn_context *context, tn_stream *stream) {
    TN_REQUIRE(context);
    return tn_report(&context->reporter, tn_context_queue(context, stream));
}

tn_status tn_context_synchronize(tn_context *context) {
    TN_REQUIRE(context);
    return tn_report(&context->reporter, tn_workspace_finish(&context->workspace));
}

void tn_context_set_cancelled(tn_context *context, bool cancelled) {
    if (context) atomic_store(&context->workspace.cancelled, cancelled);
}

tn_status tn_context_set_profiler(tn_context *context, tn_callback *profiler) {
    TN_REQUIRE(context);
    return tn_slot_attach(&context->profiler, TN_PROFILER, profiler);
}

bool tn_context_has_profiler(const tn_context *context) {
    return context && tn_slot_is_set(&context->profiler);
}

tn_status tn_context_set_enqueue_emits_profile(tn_context *context, bool emits) {
    TN_REQUIRE(context);
    context->defers_profile = !emits;
    return TN_OK;
}

static bool is_being_captured(const tn_workspace *workspace) {
    return workspace->last_captured &&
           TN_ON_DEVICE(workspace->device, stream_is_capturing, workspace->stream->native);
}

static tn_status report_to_profiler(tn_context *context, bool *reported) {
    TN_TRY(tn_context_check_idle(context));
    if (!tn_slot_is_set(&context->profiler) || is_being_captured(&context->workspace)) return TN_OK;
    *reported = context->unreported || !context->defers_profile;
    if (!context->unreported) return TN_OK;
    if (context->workspace.last_captured) tn_workspace_queue(&context->workspace);
    TN_TRY(tn_workspace_finish(&context->workspace));
    context->enqueuing = true;
    const tn_status status = report_times(context);
    context->enqueuing = false;
    return status;
}

tn_status tn_context_report_to_profiler(tn_context *context, bool *reported) {
    TN_REQUIRE(context);
    TN_REQUIRE(reported);
    *reported = false;
    return tn_report(&context->reporter, report_to_profiler(context, reported));
}

tn_status tn_context_set_output_allocator(tn_context *context, const char *output,
                                          tn_callback *allocator) {
    TN_REQUIRE(context);
    TN_REQUIRE(output);
    tn_binding *binding = NULL;
    TN_TRY(tn_report(&context->reporter, tn_context_find(context, output, TN_OUTPUTS, &binding)));
    return tn_slot_attach(&binding->allocator, TN_OUTPUT_ALLOCATOR, allocator);
}

tn_status tn_context_set_debug_listener(tn_context *context, tn_callback *listener) {
    TN_REQUIRE(context);
    return tn_slot_attach(&context->listener, TN_DEBUG_LISTENER, listener);
}

tn_status tn_context_set_debug_state(tn_context *context, const char *tensor, bool on) {
    TN_REQUIRE(context);
    tn_binding *named = NULL;
    if (tensor)
        TN_TRY(tn_report(&context->reporter,
                         tn_context_find(context, tensor, TN_DEBUG_TENSORS, &named)));
    for (size_t i = tn_engine_output_count(context->engine); i < context->manifest->outputs.count;
         i++)
        if (!named || named == &context->outputs[i]) context->outputs[i].listened_to = on;
    return TN_OK;
}

tn_status tn_context_set_allocator(tn_context *context, tn_callback *allocator) {
    TN_REQUIRE(context);
    return tn_slot_attach(&context->allocator, TN_ALLOCATOR, allocator);
}

tn_status tn_context_set_error_recorder(tn_context *context, tn_callback *recorder) {
    TN_REQUIRE(context);
    return tn_slot_attach(&context->reporter.recorder, TN_ERROR_RECORDER, recorder);
}
