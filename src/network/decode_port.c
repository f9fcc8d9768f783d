// ValueInfoProto: the declared type of an input or an output.
#include "network/decoder.h"

static void read_dim(tn_decoder *decoder, tn_bytes message, tn_onnx_port *port) {
    int64_t length = -1;
    const char *name = "";
    TN_EACH_FIELD (field, decoder, message) {
        if (field.number == DIM_VALUE) length = tn_field_int(decoder, &field);
        if (field.number == DIM_NAME) name = tn_field_text(decoder, &field);
    }
    tn_decoder_add_dim(decoder, &port->shape, length < 0 ? -1 : length);
    if (length < 0 && *name) port->dim_names[port->shape.rank - 1] = name;
}

static void read_shape(tn_decoder *decoder, tn_bytes message, tn_onnx_port *port) {
    if (port->shape.rank < 0) port->shape.rank = 0;
    TN_EACH_FIELD (field, decoder, message) {
        if (field.number == SHAPE_DIM) read_dim(decoder, tn_field_bytes(decoder, &field), port);
    }
}

static void read_tensor_type(tn_decoder *decoder, tn_bytes message, tn_onnx_port *port) {
    TN_EACH_FIELD (field, decoder, message) {
        if (field.number == TENSOR_TYPE_DTYPE)
            port->dtype = (tn_dtype)tn_field_int(decoder, &field);
        if (field.number == TENSOR_TYPE_SHAPE)
            read_shape(decoder, tn_field_bytes(decoder, &field), port);
    }
}

static void read_type(tn_decoder *decoder, tn_bytes message, tn_onnx_port *port) {
    TN_EACH_FIELD (field, decoder, message) {
        if (field.number == TYPE_TENSOR)
            read_tensor_type(decoder, tn_field_bytes(decoder, &field), port);
        else if (tn_port_kind_name(field.number)) port->other_kind = (int)field.number;
    }
}

void tn_decode_port(tn_decoder *decoder, tn_bytes message, tn_onnx_port *port) {
    if (!port) return;
    *port = (tn_onnx_port){.name = "", .shape.rank = -1};
    TN_EACH_FIELD (field, decoder, message) {
        if (field.number == PORT_NAME) port->name = tn_field_text(decoder, &field);
        if (field.number == PORT_TYPE) read_type(decoder, tn_field_bytes(decoder, &field), port);
    }
    if (!*port->name) tn_decoder_fail(decoder, TN_INVALID_MODEL, "an input or output has no name");
}
