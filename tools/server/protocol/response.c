#include "server/protocol/response.h"

#include "cli/memory.h"
#include "server/protocol/classes.h"
#include "server/protocol/datatype.h"
#include "server/protocol/elements.h"

// This JSON is written as text: a tree of it would take longer than a small model does.
static void write_head(srv_buffer *body, const char *name, const char *datatype,
                       const tn_shape *shape) {
    srv_append_text(body, "{\"name\":");
    srv_append_quoted(body, name);
    srv_append_text(body, ",\"datatype\":");
    srv_append_quoted(body, datatype);
    srv_append_text(body, ",\"shape\":[");
    for (int32_t axis = 0; axis < shape->rank; axis++) {
        if (axis > 0) srv_append_text(body, ",");
        srv_append_integer(body, shape->dims[axis]);
    }
    srv_append_text(body, "],");
}

// Triton's C++ client takes any output that has "parameters" to be binary.
static void write_size(srv_buffer *body, size_t size) {
    srv_append_text(body, "\"parameters\":{\"binary_data_size\":");
    srv_append_integer(body, (int64_t)size);
    srv_append_text(body, "}");
}

// The bytes of binary classes go to `classes`, since their size must be known first.
static void write_output(const srv_response *response, const srv_asked_output *asked,
                         srv_buffer *body, srv_buffer *classes) {
    const srv_port *port = &response->signature->outputs.items[asked->port];
    const tn_host_tensor *tensor = &response->outputs[asked->port];
    const srv_ranking ranking = {tensor, response->signature->max_batch_size > 0,
                                 asked->class_count, port->labels};
    const tn_shape shape = asked->class_count ? srv_ranking_shape(&ranking) : tensor->shape;
    write_head(body, port->name, asked->class_count ? "BYTES" : srv_datatype_name(tensor->dtype),
               &shape);
    if (asked->is_binary) {
        if (asked->class_count) srv_write_classes(classes, &ranking, true);
        write_size(body, asked->class_count ? classes->size : cli_tensor_bytes(tensor));
    } else {
        srv_append_text(body, "\"data\":");
        if (asked->class_count) srv_write_classes(body, &ranking, false);
        else srv_write_elements(body, tensor);
    }
    srv_append_text(body, "}");
}

static void write_json(const srv_response *response, srv_buffer *body, srv_buffer *classes) {
    const srv_request *request = response->request;
    srv_append_text(body, "{\"model_name\":");
    srv_append_quoted(body, response->model_name);
    srv_append_text(body, ",\"model_version\":\"");
    srv_append_integer(body, response->model_version);
    srv_append_text(body, request->id ? "\",\"id\":" : "\"");
    if (request->id) srv_append_quoted(body, json_string_value(request->id));
    srv_append_text(body, ",\"outputs\":[");
    for (size_t i = 0; i < request->output_count; i++) {
        if (i > 0) srv_append_text(body, ",");
        write_output(response, &request->outputs[i], body, &classes[i]);
    }
    srv_append_text(body, "]}");
}

tn_status srv_response_write(const srv_response *response, srv_buffer *body, size_t *json_length) {
    const srv_request *request = response->request;
    srv_buffer *classes = cli_allocate(request->output_count, sizeof *classes);
    write_json(response, body, classes);
    const size_t json_end = body->size;
    *json_length = 0;
    for (size_t i = 0; i < request->output_count; i++) {
        const srv_asked_output *asked = &request->outputs[i];
        if (!asked->is_binary) continue;
        const tn_host_tensor *tensor = &response->outputs[asked->port];
        if (asked->class_count) srv_append(body, classes[i].data, classes[i].size);
        else srv_append(body, tensor->data, cli_tensor_bytes(tensor));
        body->has_failed |= classes[i].has_failed;
        srv_buffer_release(&classes[i]);
        *json_length = json_end;
    }
    free(classes);
    return srv_buffer_check(body);
}
