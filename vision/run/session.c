#include "run/session.h"

#include <stdlib.h>
#include <string.h>

tn_status tnv_session_copy(const tnv_session *session, void *to, const void *from, size_t size) {
    return tn_device_copy(session->device, to, from, size, session->stream);
}

tn_status tnv_session_wait(const tnv_session *session) {
    return tn_device_synchronize(session->device, session->stream);
}

void tnv_buffer_release(const tnv_session *session, tnv_buffer *buffer) {
    if (buffer->data) tn_device_free(session->device, buffer->kind, buffer->data);
    *buffer = (tnv_buffer){.kind = buffer->kind};
}

tn_status tnv_buffer_reserve(const tnv_session *session, tnv_buffer *buffer, size_t size) {
    if (buffer->data && size <= buffer->size) return TN_OK;
    TNV_TRY(tnv_session_wait(session));
    tnv_buffer_release(session, buffer);
    TNV_TRY(tn_device_allocate(session->device, buffer->kind, size, &buffer->data));
    buffer->size = size;
    return TN_OK;
}

// A profile's bounds narrow what the model declares, and its tuned shape is the usual one.
static tn_status describe_input(tnv_session *session, const tn_engine *engine,
                                const tnv_options *options, tnv_model_input *input) {
    if (tn_engine_input_count(engine) != 1)
        return tnv_fail(TN_UNSUPPORTED, "the model has %zu inputs, and an image can feed only one",
                        tn_engine_input_count(engine));
    tn_tensor_info info = {.struct_size = sizeof info};
    TNV_TRY(tn_engine_input(engine, 0, &info));
    const char *asked = tnv_option_text(options, "input-name", NULL);
    if (asked && strcmp(asked, info.name) != 0)
        return tnv_fail(TN_INVALID_ARGUMENT, "the model's input is named '%s', not '%s'", info.name,
                        asked);
    session->input_name = info.name;
    *input = (tnv_model_input){info.dtype, info.layout, info.shape, info.shape};
    tn_shape least, usual, most;
    TNV_TRY(tn_engine_shape_range(engine, 0, info.name, &least, &usual, &most));
    for (int32_t i = 0; usual.rank == info.shape.rank && i < usual.rank; i++) {
        if (usual.dims[i] < 0) continue;
        input->usual.dims[i] = usual.dims[i];
        if (least.dims[i] == most.dims[i]) input->fixed.dims[i] = usual.dims[i];
    }
    return TN_OK;
}

// A fixed batch runs whole even when partly filled, so its memory must never hold garbage.
static tn_status bind_input(tnv_session *session, const tnv_recipe *recipe) {
    const size_t size = tnv_image_size(&recipe->target) * (size_t)recipe->info.batch_size;
    session->input_shape = recipe->info.input_shape;
    TNV_TRY(
        tn_context_set_input_shape(session->context, session->input_name, &session->input_shape));
    TNV_TRY(tnv_buffer_reserve(session, &session->input, size));
    TNV_TRY(tn_context_set_address(session->context, session->input_name, session->input.data));
    TNV_TRY(tn_context_own_output(session->context, NULL));
    if (session->is_host) {
        memset(session->input.data, 0, size);
        return TN_OK;
    }
    session->staged_input.kind = TN_MEMORY_PINNED;
    TNV_TRY(tnv_buffer_reserve(session, &session->staged_input, size));
    memset(session->staged_input.data, 0, size);
    TNV_TRY(tnv_session_copy(session, session->input.data, session->staged_input.data, size));
    return tnv_session_wait(session);
}

static tn_status allocate_outputs(tnv_session *session, size_t count) {
    if (count == 0) return tnv_fail(TN_UNSUPPORTED, "the model has no outputs");
    session->outputs = calloc(count, sizeof *session->outputs);
    session->layouts = calloc(count, sizeof *session->layouts);
    session->on_device = (const void **)calloc(count, sizeof *session->on_device);
    session->on_host = (const void **)calloc(count, sizeof *session->on_host);
    session->copies = calloc(count, sizeof *session->copies);
    if (!session->outputs || !session->layouts || !session->on_device || !session->on_host ||
        !session->copies)
        return tnv_out_of_memory();
    session->output_count = count;
    return TN_OK;
}

static tn_status run_and_wait(tnv_session *session) {
    TNV_TRY(tn_context_enqueue(session->context, session->stream));
    return tn_context_synchronize(session->context);
}

// Where a shape passes through a step that depends on data, only a run can tell it.
static tn_status describe_outputs(tnv_session *session, const tn_engine *engine) {
    TNV_TRY(allocate_outputs(session, tn_engine_output_count(engine)));
    for (size_t i = 0; i < session->output_count; i++) {
        tn_tensor_info info = {.struct_size = sizeof info};
        TNV_TRY(tn_engine_output(engine, i, &info));
        tn_host_tensor *output = &session->outputs[i];
        *output = (tn_host_tensor){.name = info.name, .dtype = info.dtype};
        session->layouts[i] = info.layout;
        session->copies[i].kind = TN_MEMORY_PINNED;
        TNV_TRY(tn_context_get_shape(session->context, info.name, &output->shape));
        if (tn_shape_elements(&output->shape) >= 0) continue;
        TNV_TRY(run_and_wait(session));
        TNV_TRY(tn_context_get_shape(session->context, info.name, &output->shape));
    }
    return TN_OK;
}

tn_status tnv_session_open(tnv_session *session, tn_engine *engine, tnv_recipe *recipe) {
    tnv_model_input input;
    TNV_TRY(tnv_recipe_take_metadata(recipe, tn_engine_plan(engine)));
    TNV_TRY(describe_input(session, engine, &recipe->options, &input));
    TNV_TRY(tnv_recipe_take_input(recipe, &input));

    TNV_TRY(tn_context_create(engine, &session->context));
    session->device = tn_engine_device(engine);
    session->is_host = tn_engine_backend(engine) == TN_BACKEND_CPU;
    if (!session->is_host) TNV_TRY(tn_stream_create(session->device, &session->stream));
    TNV_TRY(bind_input(session, recipe));
    TNV_TRY(describe_outputs(session, engine));
    const tnv_model_outputs outputs = {session->outputs, session->layouts, session->output_count};
    return tnv_recipe_take_outputs(recipe, &outputs);
}

void tnv_session_release(tnv_session *session) {
    if (session->stream) (void)tnv_session_wait(session);
    tnv_buffer_release(session, &session->input);
    tnv_buffer_release(session, &session->staged_input);
    for (size_t i = 0; i < session->output_count; i++)
        tnv_buffer_release(session, &session->copies[i]);
    tn_stream_destroy(session->stream);
    tn_context_destroy(session->context); // last: it holds the engine, which holds the device
    free(session->outputs);
    free(session->layouts);
    free((void *)session->on_device);
    free((void *)session->on_host);
    free(session->copies);
}

// The recipe's strides hold only while each image's share of the outputs keeps its size.
static tn_status check_view(const tnv_session *session, const tnv_view *view) {
    const tn_host_tensor *output = &session->outputs[view->output];
    if (view->image_stride == 0 ||
        tn_shape_elements(&output->shape) == view->image_stride * session->input_shape.dims[0])
        return TN_OK;
    return tnv_fail(TN_UNSUPPORTED, "output '%s' is now %s: its size must not vary with the image",
                    output->name, tnv_format_shape(&output->shape).text);
}

tn_status tnv_session_infer(tnv_session *session, const tnv_recipe *recipe, int32_t count) {
    session->has_run = false;
    if (recipe->has_dynamic_batch) {
        session->input_shape.dims[0] = count;
        TNV_TRY(tn_context_set_input_shape(session->context, session->input_name,
                                           &session->input_shape));
    }
    TNV_TRY(run_and_wait(session));
    for (size_t i = 0; i < session->output_count; i++) {
        tn_host_tensor *output = &session->outputs[i];
        void *address = NULL;
        TNV_TRY(tn_context_get_shape(session->context, output->name, &output->shape));
        TNV_TRY(tn_context_get_address(session->context, output->name, &address));
        session->on_device[i] = address;
        session->on_host[i] = session->is_host ? address : NULL;
    }
    session->has_run = true;
    TNV_TRY(check_view(session, &recipe->filter.boxes));
    TNV_TRY(check_view(session, &recipe->filter.scores));
    TNV_TRY(check_view(session, &recipe->filter.extras));
    return check_view(session, &recipe->map.view);
}

static size_t size_of(const tn_host_tensor *tensor) {
    return (size_t)tn_shape_elements(&tensor->shape) * tn_dtype_size(tensor->dtype);
}

tn_status tnv_session_fetch(tnv_session *session, size_t output) {
    if (session->on_host[output]) return TN_OK;
    tnv_buffer *copy = &session->copies[output];
    const size_t size = size_of(&session->outputs[output]);
    TNV_TRY(tnv_buffer_reserve(session, copy, size));
    TNV_TRY(tnv_session_copy(session, copy->data, session->on_device[output], size));
    session->on_host[output] = copy->data;
    return TN_OK;
}

tn_status tnv_session_read(tnv_session *session, tn_dtype input_type, size_t index,
                           tn_host_tensor *tensor) {
    if (!session->has_run) return tnv_fail(TN_INVALID_STATE, "the model has not run yet");
    if (index > session->output_count)
        return tnv_fail(TN_INVALID_ARGUMENT, "there is no tensor %zu", index);
    if (index > 0) {
        TNV_TRY(tnv_session_fetch(session, index - 1));
        *tensor = session->outputs[index - 1];
        tensor->data = session->on_host[index - 1];
        return tnv_session_wait(session);
    }
    void *data = session->is_host ? session->input.data : session->staged_input.data;
    *tensor = (tn_host_tensor){session->input_name, input_type, session->input_shape, data};
    if (!session->is_host)
        TNV_TRY(tnv_session_copy(session, data, session->input.data, size_of(tensor)));
    return tnv_session_wait(session);
}
