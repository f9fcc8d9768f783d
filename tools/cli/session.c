#include "session.h"

#include <string.h>

#include "memory.h"

tn_status cli_session_open(cli_session *session, tn_engine *engine) {
    const size_t inputs = tn_engine_input_count(engine);
    *session = (cli_session){.engine = engine,
                             .device = tn_engine_device(engine),
                             .input_count = inputs,
                             .binding_count = inputs + tn_engine_output_count(engine)};
    session->bindings = cli_allocate(session->binding_count, sizeof *session->bindings);
    if (tn_engine_backend(engine) != TN_BACKEND_CPU)
        CLI_CALL(tn_stream_create(session->device, &session->stream));
    CLI_CALL(tn_event_create(session->device, &session->start));
    CLI_CALL(tn_event_create(session->device, &session->end));
    return cli_library(tn_context_create(engine, &session->context));
}

void cli_session_close(cli_session *session) {
    if (session->stream) tn_device_synchronize(session->device, session->stream);
    tn_context_destroy(session->context);
    for (size_t i = 0; i < session->binding_count; i++) {
        const cli_binding *binding = &session->bindings[i];
        if (binding->device != binding->host.data)
            tn_device_free(session->device, TN_MEMORY_DEVICE, binding->device);
        tn_device_free(session->device, TN_MEMORY_PINNED, (void *)binding->host.data);
    }
    free(session->bindings);
    tn_event_destroy(session->start);
    tn_event_destroy(session->end);
    tn_stream_destroy(session->stream);
    *session = (cli_session){0};
}

static tn_status reserve_host(cli_session *session, cli_binding *binding) {
    const size_t size = cli_tensor_bytes(&binding->host);
    if (binding->host.data && size <= binding->host_capacity) return TN_OK;
    CLI_CALL(tn_device_synchronize(session->device, session->stream));
    tn_device_free(session->device, TN_MEMORY_PINNED, (void *)binding->host.data);
    binding->host.data = NULL;
    void *memory;
    CLI_CALL(tn_device_allocate(session->device, TN_MEMORY_PINNED, size, &memory));
    binding->host.data = memory;
    binding->host_capacity = size;
    return TN_OK;
}

static tn_status allocate(cli_session *session, cli_binding *binding) {
    CLI_TRY(reserve_host(session, binding));
    if (tn_engine_backend(session->engine) == TN_BACKEND_CPU)
        binding->device = (void *)binding->host.data;
    else
        CLI_CALL(tn_device_allocate(session->device, TN_MEMORY_DEVICE,
                                    cli_tensor_bytes(&binding->host), &binding->device));
    return cli_library(
        tn_context_set_address(session->context, binding->host.name, binding->device));
}

static tn_status bind_input(cli_session *session, size_t index, const cli_tensor *input) {
    cli_binding *binding = &session->bindings[index];
    const char *name = cli_engine_input(session->engine, index).name;
    binding->host = (tn_host_tensor){.name = name, .dtype = input->dtype, .shape = input->shape};
    CLI_CALL(tn_context_set_input_shape(session->context, name, &input->shape));
    CLI_TRY(allocate(session, binding));
    if (binding->host_capacity)
        memcpy((void *)binding->host.data, input->data, binding->host_capacity);
    return TN_OK;
}

static tn_status bind_output(cli_session *session, size_t index) {
    cli_binding *binding = &session->bindings[session->input_count + index];
    const tn_tensor_info info = cli_engine_output(session->engine, index);
    binding->host = (tn_host_tensor){.name = info.name, .dtype = info.dtype};
    CLI_CALL(tn_context_get_shape(session->context, info.name, &binding->host.shape));
    if (tn_shape_elements(&binding->host.shape) >= 0) return allocate(session, binding);
    return cli_library(tn_context_own_output(session->context, info.name));
}

tn_status cli_session_bind(cli_session *session, const cli_tensor *inputs) {
    for (size_t i = 0; i < session->input_count; i++) CLI_TRY(bind_input(session, i, &inputs[i]));
    CLI_TRY(cli_session_upload(session));
    for (size_t i = 0; i < session->binding_count - session->input_count; i++)
        CLI_TRY(bind_output(session, i));
    return cli_library(tn_device_synchronize(session->device, session->stream));
}

static tn_status copy(cli_session *session, void *to, const void *from,
                      const cli_binding *binding) {
    if (to == from) return TN_OK;
    return cli_library(tn_device_copy(session->device, to, from, cli_tensor_bytes(&binding->host),
                                      session->stream));
}

tn_status cli_session_upload(cli_session *session) {
    for (size_t i = 0; i < session->input_count; i++) {
        const cli_binding *input = &session->bindings[i];
        CLI_TRY(copy(session, input->device, input->host.data, input));
    }
    return TN_OK;
}

tn_status cli_session_enqueue(cli_session *session) {
    return cli_library(tn_context_enqueue(session->context, session->stream));
}

tn_status cli_session_download(cli_session *session) {
    for (size_t i = session->input_count; i < session->binding_count; i++) {
        cli_binding *output = &session->bindings[i];
        void *address = output->device;
        if (!address) {
            CLI_CALL(
                tn_context_get_shape(session->context, output->host.name, &output->host.shape));
            CLI_CALL(tn_context_get_address(session->context, output->host.name, &address));
            CLI_TRY(reserve_host(session, output));
        }
        CLI_TRY(copy(session, (void *)output->host.data, address, output));
    }
    return TN_OK;
}

tn_status cli_session_wait(cli_session *session) {
    CLI_CALL(tn_device_synchronize(session->device, session->stream));
    return cli_library(tn_context_synchronize(session->context));
}

tn_status cli_session_time(cli_session *session, int64_t count, double *ms) {
    CLI_CALL(tn_event_record(session->start, session->stream));
    for (int64_t i = 0; i < count; i++) CLI_TRY(cli_session_enqueue(session));
    CLI_CALL(tn_event_record(session->end, session->stream));
    float elapsed;
    CLI_CALL(tn_event_elapsed(session->start, session->end, &elapsed));
    *ms = (double)elapsed / (double)count;
    return cli_session_wait(session);
}
