#include "server/config/signature.h"

#include <string.h>

#include "cli/memory.h"
#include "cli/shape.h"
#include "server/protocol/datatype.h"
#include "server/status.h"

int64_t srv_choose_batch_size(const srv_config *config, srv_model_tensors tensors, int64_t usual) {
    if (config->max_batch_size >= 0) return config->max_batch_size;
    const char *batch_name = NULL;
    for (const tn_tensor_info *info = tensors.items; info < tensors.items + tensors.count; info++) {
        const char *name = info->dim_names[0];
        if (info->shape.rank < 1 || info->shape.dims[0] >= 0 || info->is_shape_tensor) return 0;
        if (name && batch_name && strcmp(name, batch_name) != 0) return 0;
        if (name) batch_name = name;
    }
    return tensors.input_count > 0 ? usual : 0;
}

size_t srv_find_port(srv_ports ports, const char *name) {
    size_t position = 0;
    while (position < ports.count && strcmp(ports.items[position].name, name) != 0) position++;
    return position;
}

bool srv_shape_fits(const tn_shape *shape, const tn_shape *pattern) {
    if (pattern->rank >= 0 && shape->rank != pattern->rank) return false;
    for (int32_t axis = 0; axis < pattern->rank; axis++)
        if (pattern->dims[axis] >= 0 && pattern->dims[axis] != shape->dims[axis]) return false;
    return true;
}

tn_shape srv_translate_shape(const tn_shape *shape, const tn_shape *from, const tn_shape *to) {
    tn_shape result = *to;
    for (int32_t axis = 0, source = 0; axis < to->rank; axis++) {
        if (to->dims[axis] >= 0) continue;
        while (from->dims[source] >= 0) source++;
        result.dims[axis] = shape->dims[source++];
    }
    return result;
}

// Sets the dynamic dimensions to 1, and counts them.
static int fix_dimensions(tn_shape *shape) {
    int count = 0;
    for (int32_t axis = 0; axis < shape->rank; axis++) {
        count += shape->dims[axis] < 0;
        if (shape->dims[axis] < 0) shape->dims[axis] = 1;
    }
    return count;
}

static bool can_reshape(tn_shape from, tn_shape to) {
    return fix_dimensions(&from) == fix_dimensions(&to) && tn_shape_elements(&from) >= 0 &&
           tn_shape_elements(&from) == tn_shape_elements(&to);
}

static tn_status add_batch(tn_shape *shape) {
    if (shape->rank < 0) return TN_OK;
    if (shape->rank == TN_MAX_RANK)
        return SRV_INVALID("with the batch it is over rank %d", TN_MAX_RANK);
    memmove(shape->dims + 1, shape->dims, (size_t)shape->rank++ * sizeof *shape->dims);
    shape->dims[0] = -1;
    return TN_OK;
}

// Narrows the model's shape by the config's.
static tn_status narrow(tn_shape *shape, const tn_shape *given) {
    tn_shape both = *given;
    for (int32_t axis = 0; axis < both.rank && axis < shape->rank; axis++)
        if (both.dims[axis] < 0) both.dims[axis] = shape->dims[axis];
    if (!srv_shape_fits(&both, shape))
        return SRV_INVALID("the config makes its shape %s, and the model's is %s",
                           cli_show_shape(given).text, cli_show_shape(shape).text);
    *shape = both;
    return TN_OK;
}

static tn_status apply_config(srv_port *port, srv_tensor_config given, bool is_batched) {
    port->format = given.format;
    port->label_file = given.label_file;
    if (given.dtype && given.dtype != port->dtype)
        return SRV_INVALID("the config makes it %s, and the model %s",
                           srv_datatype_name(given.dtype), srv_datatype_name(port->dtype));
    if (given.dims.rank < 0) return TN_OK;
    if (is_batched) CLI_TRY(add_batch(&given.dims));
    if (is_batched) CLI_TRY(add_batch(&given.reshape));
    if (given.reshape.rank < 0) {
        // This is how a config says that it does not know the rank.
        const bool is_any_shape = given.dims.rank == 1 && given.dims.dims[0] < 0;
        return port->shape.rank < 0 && is_any_shape ? TN_OK : narrow(&port->shape, &given.dims);
    }
    CLI_TRY(narrow(&port->shape, &given.reshape));
    if (!can_reshape(given.dims, given.reshape))
        return SRV_INVALID("its 'dims' and 'reshape' do not hold the same elements");
    port->shape = given.dims;
    port->model_shape = given.reshape;
    return TN_OK;
}

static tn_status make_port(const tn_tensor_info *info, const srv_tensor_config *given,
                           int64_t max_batch_size, srv_port *port) {
    *port = (srv_port){.name = info->name,
                       .dtype = info->dtype,
                       .layout = info->layout,
                       .shape = info->shape,
                       .model_shape.rank = -1};
    if (max_batch_size > 0 && info->shape.rank >= 0) {
        const int64_t rows = info->shape.rank > 0 ? info->shape.dims[0] : 0;
        if (rows >= 0 && (rows != 1 || max_batch_size != 1))
            return SRV_INVALID("'max_batch_size' needs a dynamic first dimension, and its shape "
                               "is %s",
                               cli_show_shape(&info->shape).text);
        port->shape.dims[0] = -1;
    }
    return given ? apply_config(port, *given, max_batch_size > 0) : TN_OK;
}

// Every input must be fed, but a config that lists outputs hides the others.
static tn_status make_ports(const char *side, const tn_tensor_info *infos, size_t count,
                            srv_tensor_configs configs, int64_t max_batch_size, srv_ports *ports) {
    const bool hides_others = configs.count > 0 && strcmp(side, "output") == 0;
    ports->items = cli_allocate(count, sizeof *ports->items);
    for (const tn_tensor_info *info = infos; info < infos + count; info++) {
        const srv_tensor_config *given = srv_config_tensor(configs, info->name);
        if ((!given && hides_others) || srv_find_port(*ports, info->name) < ports->count) continue;
        if (make_port(info, given, max_batch_size, &ports->items[ports->count++]) != TN_OK)
            return SRV_INVALID("%s '%s': %s", side, info->name, cli_error());
    }
    for (size_t i = 0; i < configs.count; i++)
        if (srv_find_port(*ports, configs.items[i].name) == ports->count)
            return SRV_INVALID("the config lists %s '%s', which the model does not have", side,
                               configs.items[i].name);
    return TN_OK;
}

tn_status srv_signature_make(const srv_config *config, srv_model_tensors tensors,
                             int64_t max_batch_size, srv_signature *out) {
    *out = (srv_signature){.max_batch_size = max_batch_size};
    if (max_batch_size > 0 && tensors.input_count == 0)
        return SRV_INVALID("'max_batch_size' needs a model that has an input");
    CLI_TRY(make_ports("input", tensors.items, tensors.input_count, config->inputs, max_batch_size,
                       &out->inputs));
    return make_ports("output", tensors.items + tensors.input_count,
                      tensors.count - tensors.input_count, config->outputs, max_batch_size,
                      &out->outputs);
}

void srv_signature_release(srv_signature *signature) {
    for (size_t i = 0; i < signature->outputs.count; i++) {
        const cli_list labels = signature->outputs.items[i].labels;
        for (size_t label = 0; label < labels.count; label++) free((char *)labels.items[label]);
        free(labels.items);
    }
    free(signature->inputs.items);
    free(signature->outputs.items);
    *signature = (srv_signature){0};
}
