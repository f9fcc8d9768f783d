// A context's life, and its shapes and addresses.
#include "engine/context.h"

#include <inttypes.h>
#include <string.h>

static void forget_shapes(tn_context *context) {
    const tn_manifest *manifest = context->manifest;
    for (size_t i = 0; i < manifest->inputs.count; i++) {
        tn_binding *input = &context->inputs[i];
        const tn_shape_range *range =
            tn_settings_range(&manifest->settings, context->profile, input->info->name);
        const bool fixed =
            range && memcmp(range->min.dims, range->max.dims, sizeof range->min.dims) == 0;
        input->shape = fixed ? range->min : input->info->shape;
    }
    context->settled = false;
}

static tn_status set_up(tn_context *context) {
    const tn_manifest *manifest = context->manifest;
    tn_engine *engine = context->engine;
    tn_reporter_inherit(&context->reporter, &engine->reporter);
    tn_slot_inherit(&context->allocator, &engine->allocator);
    TN_TRY(tn_workspace_init(&context->workspace, tn_engine_device(engine), &context->allocator,
                             &context->reporter.log));
    context->inputs = tn_zalloc_array(manifest->inputs.count, sizeof(tn_binding));
    context->outputs = tn_zalloc_array(manifest->outputs.count, sizeof(tn_binding));
    context->runners =
        (tn_runner **)tn_zalloc_array(tn_engine_profile_count(engine), sizeof(tn_runner *));
    if (!context->inputs || !context->outputs || !context->runners)
        return tn_out_of_memory("a context");
    for (size_t i = 0; i < manifest->inputs.count; i++)
        context->inputs[i].info = &manifest->inputs.items[i];
    for (size_t i = 0; i < manifest->outputs.count; i++) {
        context->outputs[i].info = &manifest->outputs.items[i];
        context->outputs[i].owned = i >= tn_engine_output_count(engine);
    }
    forget_shapes(context);
    return TN_OK;
}

tn_status tn_context_create(tn_engine *engine, tn_context **out) {
    TN_REQUIRE_OUT(out);
    TN_REQUIRE(engine);
    tn_context *context = tn_zalloc(sizeof *context);
    if (!context) return tn_report(&engine->reporter, tn_out_of_memory("a context"));
    tn_holds_add(&engine->holds);
    context->engine = engine;
    context->executor = engine->image->bridged ? &tn_bridged_executor : &tn_own_executor;
    context->manifest = &engine->first_plan->manifest;
    const tn_status status = set_up(context);
    if (status == TN_OK) *out = context;
    else tn_context_destroy(context);
    return tn_report(&engine->reporter, status);
}

tn_status tn_context_start_afresh(tn_context *context) {
    TN_TRY(tn_workspace_finish(&context->workspace));
    context->executor->discard(context);
    context->unreported = context->settled = false;
    return TN_OK;
}

void tn_context_destroy(tn_context *context) {
    if (!context) return;
    tn_device *device = context->workspace.device;
    if (device) tn_workspace_finish(&context->workspace);
    context->executor->discard(context);
    for (size_t i = 0; context->inputs && i < context->manifest->inputs.count; i++)
        tn_binding_release(&context->inputs[i], device);
    for (size_t i = 0; context->outputs && i < context->manifest->outputs.count; i++)
        tn_binding_release(&context->outputs[i], device);
    tn_workspace_release(&context->workspace);
    tn_stream_destroy(context->own_stream);
    tn_slot_clear(&context->profiler);
    tn_slot_clear(&context->listener);
    tn_slot_clear(&context->allocator);
    tn_reporter_release(&context->reporter);
    tn_engine_destroy(context->engine);
    tn_free(context->inputs);
    tn_free(context->outputs);
    tn_free((void *)context->runners);
    tn_free(context);
}

tn_status tn_context_settle(tn_context *context) {
    TN_TRY(context->executor->open_profile(context));
    if (context->settled) return TN_OK;
    for (size_t i = 0; i < context->manifest->inputs.count; i++)
        if (tn_shape_elements(&context->inputs[i].shape) < 0)
            return tn_fail(TN_INVALID_STATE,
                           "input '%s' is dynamic, and its shape has not been set",
                           context->inputs[i].info->name);
    TN_TRY(context->executor->take_shapes(context));
    for (size_t i = 0; i < context->manifest->outputs.count; i++) {
        tn_binding *output = &context->outputs[i];
        output->room = tn_bytes_of(output->info->dtype, &output->shape);
    }
    context->settled = true;
    return TN_OK;
}

tn_status tn_context_check_idle(const tn_context *context) {
    if (!context->enqueuing) return TN_OK;
    return tn_fail(TN_INVALID_STATE, "a callback cannot change the inference that called it");
}

static tn_status set_profile(tn_context *context, size_t profile) {
    TN_TRY(tn_context_check_idle(context));
    TN_TRY(tn_check_index("profile", profile, tn_engine_profile_count(context->engine)));
    context->profile = profile;
    forget_shapes(context);
    return TN_OK;
}

tn_status tn_context_set_profile(tn_context *context, size_t profile) {
    TN_REQUIRE(context);
    return tn_report(&context->reporter, set_profile(context, profile));
}

static tn_binding *search(const tn_table *names, const tn_ports *ports, tn_binding *bindings,
                          const char *name) {
    const tn_tensor_info *info = tn_table_find_text(names, name);
    return info ? &bindings[info - ports->items] : NULL;
}

tn_status tn_context_find(const tn_context *context, const char *name, tn_sides sides,
                          tn_binding **out) {
    static const char *const nouns[] = {[TN_INPUTS] = "input",
                                        [TN_OUTPUTS] = "output",
                                        [TN_INPUTS | TN_OUTPUTS] = "input or output",
                                        [TN_DEBUG_TENSORS] = "debug tensor"};
    const tn_engine *engine = context->engine;
    const tn_ports *inputs = &context->manifest->inputs, *outputs = &context->manifest->outputs;
    *out = NULL;
    if (sides & TN_INPUTS) *out = search(&engine->input_names, inputs, context->inputs, name);
    if (sides & TN_OUTPUTS && !*out)
        *out = search(&engine->output_names, outputs, context->outputs, name);
    if (sides & TN_DEBUG_TENSORS)
        *out = search(&engine->debug_names, outputs, context->outputs, name);
    return *out ? TN_OK
                : tn_fail(TN_INVALID_ARGUMENT, "the engine has no %s '%s'", nouns[sides], name);
}

static tn_status check_shape(const tn_context *context, const tn_tensor_info *info,
                             const tn_shape *shape) {
    if (tn_bytes_of(info->dtype, shape) < 0)
        return tn_fail(TN_INVALID_ARGUMENT, "a dimension is negative, or the size overflows");
    const tn_shape_range *range =
        tn_settings_range(&context->manifest->settings, context->profile, info->name);
    const tn_shape *model = range ? &range->min : &info->shape;
    bool fits = model->rank < 0 || shape->rank == model->rank;
    for (int32_t axis = 0; fits && axis < model->rank; axis++) {
        const int64_t length = shape->dims[axis];
        fits = range ? length >= range->min.dims[axis] && length <= range->max.dims[axis]
                     : model->dims[axis] < 0 || length == model->dims[axis];
    }
    if (fits) return TN_OK;
    if (!range)
        return tn_fail(TN_INVALID_ARGUMENT, "the model takes %s", tn_shape_print(model).text);
    return tn_fail(TN_INVALID_ARGUMENT, "profile %zu takes from %s to %s", context->profile,
                   tn_shape_print(&range->min).text, tn_shape_print(&range->max).text);
}

tn_status tn_context_set_shape_of(tn_context *context, tn_binding *input, const tn_shape *shape) {
    TN_TRY(tn_context_check_idle(context));
    if (shape->rank < 0 || shape->rank > TN_MAX_RANK)
        return tn_fail(TN_INVALID_ARGUMENT, "input '%s' cannot have rank %d; the limit is %d",
                       input->info->name, shape->rank, TN_MAX_RANK);
    const tn_status status = check_shape(context, input->info, shape);
    if (status != TN_OK) return tn_binding_blame_shape(input, shape, status);
    const size_t size = (size_t)shape->rank * sizeof *shape->dims;
    if (shape->rank == input->shape.rank && memcmp(shape->dims, input->shape.dims, size) == 0)
        return TN_OK;
    input->shape = (tn_shape){.rank = shape->rank};
    memcpy(input->shape.dims, shape->dims, size);
    context->settled = false;
    return TN_OK;
}

tn_status tn_context_set_input_shape(tn_context *context, const char *input,
                                     const tn_shape *shape) {
    TN_REQUIRE(context);
    TN_REQUIRE(input);
    TN_REQUIRE(shape);
    tn_binding *binding = NULL;
    tn_status status = tn_context_find(context, input, TN_INPUTS, &binding);
    if (status == TN_OK) status = tn_context_set_shape_of(context, binding, shape);
    return tn_report(&context->reporter, status);
}

static tn_status get_shape(tn_context *context, const char *name, tn_shape *shape) {
    tn_binding *binding = NULL;
    TN_TRY(tn_context_find(context, name, TN_INPUTS | TN_OUTPUTS, &binding));
    const bool is_input = tn_table_find_text(&context->engine->input_names, name);
    if (!is_input || tn_shape_elements(&binding->shape) < 0) TN_TRY(tn_context_settle(context));
    *shape = binding->shape;
    return TN_OK;
}

tn_status tn_context_get_shape(tn_context *context, const char *name, tn_shape *shape) {
    TN_REQUIRE(context);
    TN_REQUIRE(name);
    TN_REQUIRE(shape);
    return tn_report(&context->reporter, get_shape(context, name, shape));
}

static tn_status set_address(tn_context *context, const char *name, const void *address) {
    tn_binding *binding = NULL;
    TN_TRY(tn_context_check_idle(context));
    TN_TRY(tn_context_find(context, name, TN_INPUTS | TN_OUTPUTS, &binding));
    TN_TRY(tn_binding_check_alignment(binding, context->workspace.device, address));
    binding->address = (void *)address;
    binding->placed = NULL;
    binding->owned = false;
    return TN_OK;
}

tn_status tn_context_set_address(tn_context *context, const char *name, const void *address) {
    TN_REQUIRE(context);
    TN_REQUIRE(name);
    return tn_report(&context->reporter, set_address(context, name, address));
}

tn_status tn_context_own_output(tn_context *context, const char *output) {
    TN_REQUIRE(context);
    tn_binding *named = NULL;
    if (output)
        TN_TRY(tn_report(&context->reporter, tn_context_find(context, output, TN_OUTPUTS, &named)));
    for (size_t i = 0; i < context->manifest->outputs.count; i++)
        if (!named || named == &context->outputs[i]) context->outputs[i].owned = true;
    return TN_OK;
}

tn_status tn_context_get_address(const tn_context *context, const char *name, void **address) {
    TN_REQUIRE_OUT(address);
    TN_REQUIRE(context);
    TN_REQUIRE(name);
    tn_binding *binding = NULL;
    TN_TRY(tn_report(&context->reporter,
                     tn_context_find(context, name, TN_INPUTS | TN_OUTPUTS, &binding)));
    *address = binding->placed || binding->owned ? binding->placed : binding->address;
    return TN_OK;
}

tn_status tn_context_scratch_size(tn_context *context, size_t *size) {
    TN_REQUIRE(context);
    TN_REQUIRE(size);
    tn_status status = tn_context_check_idle(context);
    if (status == TN_OK) status = tn_context_settle(context);
    if (status == TN_OK) status = context->executor->scratch_size(context, size);
    return tn_report(&context->reporter, status);
}

tn_status tn_context_set_scratch(tn_context *context, void *memory, size_t size) {
    TN_REQUIRE(context);
    tn_status status = tn_context_check_idle(context);
    if (status == TN_OK && (uintptr_t)memory % TN_TENSOR_ALIGNMENT != 0)
        status = tn_fail(TN_INVALID_ARGUMENT, "scratch memory must be aligned to %d bytes",
                         TN_TENSOR_ALIGNMENT);
    TN_TRY(tn_report(&context->reporter, status));
    context->workspace.user_scratch = memory;
    context->workspace.user_scratch_size = memory ? size : 0;
    return TN_OK;
}
