#include "server/protocol/request.h"

#include <inttypes.h>
#include <string.h>

#include "cli/memory.h"
#include "cli/shape.h"
#include "server/protocol/datatype.h"
#include "server/protocol/elements.h"
#include "server/protocol/number.h"
#include "server/status.h"

typedef struct reader {
    const srv_signature *signature;
    srv_request *request;
    const char *json, *json_end;
    const char *binary; // what the inputs have not yet taken
    size_t binary_size;
} reader;

// Null if it is absent.
static json_t *member(const json_t *object, const char *key) {
    json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

static tn_status find_parameters(const json_t *owner, const json_t **out) {
    *out = member(owner, "parameters");
    if (*out && !json_is_object(*out)) return SRV_INVALID("'parameters' must be an object");
    if (!member(*out, "shared_memory_region")) return TN_OK;
    return cli_fail(TN_UNSUPPORTED, "shared memory is not supported");
}

// These two leave `*out` as it is if the parameter is absent.
static tn_status read_natural(const json_t *parameters, const char *key, int64_t *out) {
    const json_t *value = member(parameters, key);
    if (value && (!json_is_integer(value) || json_integer_value(value) < 0))
        return SRV_INVALID("'%s' must be a whole number, 0 or more", key);
    if (value) *out = json_integer_value(value);
    return TN_OK;
}

static tn_status read_flag(const json_t *parameters, const char *key, bool *out) {
    const json_t *value = member(parameters, key);
    if (value && !json_is_boolean(value)) return SRV_INVALID("'%s' must be true or false", key);
    if (value) *out = json_is_true(value);
    return TN_OK;
}

static tn_status read_shape(const json_t *dims, tn_shape *shape) {
    if (!json_is_array(dims) || json_array_size(dims) > TN_MAX_RANK)
        return SRV_INVALID("its 'shape' must be an array of at most %d numbers", TN_MAX_RANK);
    *shape = (tn_shape){.rank = (int32_t)json_array_size(dims)};
    int64_t product = 1; // of all but the zeros, so that no part of the shape overflows either
    for (int32_t axis = 0; axis < shape->rank; axis++) {
        const json_t *dim = json_array_get(dims, (size_t)axis);
        const int64_t length = shape->dims[axis] = json_integer_value(dim);
        if (!json_is_integer(dim) || length < 0)
            return SRV_INVALID("its 'shape' must hold whole numbers, 0 or more");
        if (length > (INT64_C(1) << 40) / product) return SRV_INVALID("its shape is too large");
        if (length > 0) product *= length;
    }
    return TN_OK;
}

static tn_status count_rows(reader *self, const tn_shape *shape) {
    const int64_t most = self->signature->max_batch_size;
    if (most == 0) return TN_OK;
    const int64_t rows = shape->rank > 0 ? shape->dims[0] : 0, known = self->request->rows;
    if (rows < 1 || rows > most)
        return SRV_INVALID("its batch size is %" PRId64 ", and must be from 1 to %" PRId64
                           " (max_batch_size)",
                           rows, most);
    if (known > 0 && rows != known)
        return SRV_INVALID("its batch size is %" PRId64 ", and another input's %" PRId64, rows,
                           known);
    self->request->rows = rows;
    return TN_OK;
}

// Checks the shape that the client gave, and puts the model's in its place.
static tn_status admit(reader *self, const srv_port *port, tn_host_tensor *input) {
    if (!srv_shape_fits(&input->shape, &port->shape))
        return SRV_INVALID("its shape is %s, and the model takes %s",
                           cli_show_shape(&input->shape).text, cli_show_shape(&port->shape).text);
    CLI_TRY(count_rows(self, &input->shape));
    if (port->model_shape.rank >= 0)
        input->shape = srv_translate_shape(&input->shape, &port->shape, &port->model_shape);
    input->name = port->name;
    input->dtype = port->dtype;
    return TN_OK;
}

static tn_status take_bytes(reader *self, size_t size, tn_host_tensor *input) {
    if (size != cli_tensor_bytes(input))
        return SRV_INVALID("it has %zu bytes, and its shape and type need %zu", size,
                           cli_tensor_bytes(input));
    if (size > self->binary_size)
        return SRV_INVALID(
            "it has %zu bytes, but only %zu are left after the JSON that " SRV_JSON_LENGTH " marks",
            size, self->binary_size);
    input->data = self->binary;
    self->binary += size;
    self->binary_size -= size;
    return TN_OK;
}

static tn_status read_input(reader *self, const json_t *given, size_t position) {
    const srv_port *port = &self->signature->inputs.items[position];
    tn_host_tensor *input = &self->request->inputs[position];
    if (input->name) return SRV_INVALID("it is given twice");
    const char *datatype = json_string_value(member(given, "datatype"));
    if (!datatype || srv_datatype_of(datatype) != port->dtype)
        return SRV_INVALID("its 'datatype' is %.32s, and the model takes %s",
                           datatype ? datatype : "missing", srv_datatype_name(port->dtype));
    tn_shape shape;
    CLI_TRY(read_shape(member(given, "shape"), &shape));
    input->shape = shape;
    CLI_TRY(admit(self, port, input));

    const json_t *parameters, *data = member(given, "data");
    int64_t size = -1;
    CLI_TRY(find_parameters(given, &parameters));
    CLI_TRY(read_natural(parameters, "binary_data_size", &size));
    if ((size >= 0) == (data != NULL))
        return SRV_INVALID("it needs one of 'data' and the parameter 'binary_data_size'");
    if (size >= 0) return take_bytes(self, (size_t)size, input);
    cli_tensor *converted = &self->request->converted[position];
    if (!json_is_array(data)) return SRV_INVALID("its 'data' must be an array");
    const char *text = self->json + json_integer_value(json_array_get(data, 0));
    CLI_TRY(srv_read_elements(text, self->json_end, port->dtype, &shape, converted));
    input->data = converted->data;
    return TN_OK;
}

static tn_status read_output(reader *self, const json_t *given, size_t position, bool is_binary) {
    srv_request *request = self->request;
    for (size_t i = 0; i < request->output_count; i++)
        if (request->outputs[i].port == position) return SRV_INVALID("it is asked for twice");
    srv_asked_output *output = &request->outputs[request->output_count++];
    *output = (srv_asked_output){.port = position, .is_binary = is_binary};
    const json_t *parameters;
    CLI_TRY(find_parameters(given, &parameters));
    CLI_TRY(read_flag(parameters, "binary_data", &output->is_binary));
    return read_natural(parameters, "classification", &output->class_count);
}

static tn_status find_port(srv_ports ports, const char *side, const json_t *given,
                           size_t *position) {
    const char *name = json_string_value(member(given, "name"));
    if (!name) return SRV_INVALID("each %s must be an object with a 'name'", side);
    *position = srv_find_port(ports, name);
    if (*position < ports.count) return TN_OK;
    return SRV_INVALID("the model has no %s '%.200s'", side, name);
}

static tn_status blame(tn_status status, const char *side, const srv_port *port) {
    return status == TN_OK ? TN_OK : cli_fail(status, "%s '%s': %s", side, port->name, cli_error());
}

static tn_status read_inputs(reader *self, const json_t *list) {
    const srv_ports ports = self->signature->inputs;
    if (!json_is_array(list)) return SRV_INVALID("'inputs' must be an array");
    for (size_t i = 0, position = 0; i < json_array_size(list); i++) {
        const json_t *given = json_array_get(list, i);
        CLI_TRY(find_port(ports, "input", given, &position));
        CLI_TRY(blame(read_input(self, given, position), "input", &ports.items[position]));
    }
    for (size_t i = 0; i < ports.count; i++)
        if (!self->request->inputs[i].name)
            return SRV_INVALID("input '%s' is missing", ports.items[i].name);
    if (self->binary_size == 0) return TN_OK;
    return SRV_INVALID("%zu bytes follow the last binary input", self->binary_size);
}

static tn_status read_outputs(reader *self, const json_t *list, bool is_binary) {
    const srv_ports ports = self->signature->outputs;
    if (list && !json_is_array(list)) return SRV_INVALID("'outputs' must be an array");
    for (size_t i = 0, position = 0; i < json_array_size(list); i++) {
        const json_t *given = json_array_get(list, i);
        CLI_TRY(find_port(ports, "output", given, &position));
        CLI_TRY(
            blame(read_output(self, given, position, is_binary), "output", &ports.items[position]));
    }
    for (size_t i = 0; json_array_size(list) == 0 && i < ports.count; i++)
        self->request->outputs[self->request->output_count++] = (srv_asked_output){i, is_binary, 0};
    return TN_OK;
}

static tn_status read_json(reader *self, const json_t *root) {
    srv_request *request = self->request;
    request->id = json_incref(member(root, "id"));
    if (request->id && !json_is_string(request->id)) return SRV_INVALID("'id' must be a string");
    const json_t *parameters;
    bool is_binary = false;
    CLI_TRY(find_parameters(root, &parameters));
    CLI_TRY(read_natural(parameters, "priority", &request->priority));
    CLI_TRY(read_natural(parameters, "timeout", &request->timeout_us));
    CLI_TRY(read_flag(parameters, "binary_data_output", &is_binary));
    CLI_TRY(read_inputs(self, member(root, "inputs")));
    return read_outputs(self, member(root, "outputs"), is_binary);
}

// The body is the only input, and its size gives the one dimension that may be dynamic.
static tn_status read_raw_input(reader *self, const srv_port *port, tn_host_tensor *input) {
    if (port->shape.rank < 0) return SRV_INVALID("a raw body's size cannot tell its rank");
    input->shape = port->shape;
    if (self->signature->max_batch_size > 0) input->shape.dims[0] = 1;
    int64_t *open = input->shape.dims;
    while (open < input->shape.dims + input->shape.rank && *open >= 0) open++;
    const bool is_open = open < input->shape.dims + input->shape.rank;
    if (is_open) *open = 1;
    const int64_t unit = tn_shape_elements(&input->shape);
    if (unit < 1) return SRV_INVALID("a raw body's size cannot tell its shape");
    if (is_open) *open = (int64_t)(self->binary_size / tn_dtype_size(port->dtype)) / unit;
    CLI_TRY(admit(self, port, input));
    return take_bytes(self, self->binary_size, input);
}

static tn_status read_raw(reader *self) {
    const srv_ports ports = self->signature->inputs;
    if (ports.count != 1)
        return SRV_INVALID("a raw body can feed one input, and the model has %zu", ports.count);
    CLI_TRY(blame(read_raw_input(self, ports.items, self->request->inputs), "input", ports.items));
    return read_outputs(self, NULL, true);
}

tn_status srv_request_read(const srv_signature *signature, const char *body, size_t size,
                           const char *json_length, srv_outline_memo *memo, srv_request *out) {
    const size_t input_count = signature->inputs.count;
    *out = (srv_request){.inputs = cli_allocate(input_count, sizeof *out->inputs),
                         .converted = cli_allocate(input_count, sizeof *out->converted),
                         .input_count = input_count,
                         .outputs = cli_allocate(signature->outputs.count, sizeof *out->outputs),
                         .rows = signature->max_batch_size == 0};
    const int64_t length = json_length ? srv_read_count(json_length) : (int64_t)size;
    if (length < 0 || length > (int64_t)size)
        return SRV_INVALID(SRV_JSON_LENGTH
                           " is '%.32s', and must be from 0 to the body's size, %zu",
                           json_length, size);
    if (size == 0) body = "";
    reader self = {signature, out, body, body + length, body + length, size - (size_t)length};
    if (json_length && length == 0) return read_raw(&self);
    json_t *root;
    tn_status status = srv_read_outline(body, (size_t)length, memo, &root);
    if (status == TN_OK) status = read_json(&self, root);
    json_decref(root);
    return status;
}

void srv_request_release(srv_request *request) {
    json_decref(request->id);
    cli_tensors_free(request->converted, request->input_count);
    free(request->inputs);
    free(request->outputs);
    *request = (srv_request){0};
}
