#include "network/decoder.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "weights are used as they lie in files");

bool tn_decoder_check(tn_decoder *decoder, tn_status status) {
    if (decoder->status == TN_OK) decoder->status = status;
    return decoder->status == TN_OK;
}

void tn_decoder_fail(tn_decoder *decoder, tn_status status, const char *format, ...) {
    if (decoder->status != TN_OK) return;
    decoder->status = status;
    va_list arguments;
    va_start(arguments, format);
    tn_set_message_v(format, arguments);
    va_end(arguments);
}

void *tn_decoder_keep(tn_decoder *decoder, void *allocation) {
    if (!allocation) tn_decoder_fail(decoder, TN_OUT_OF_MEMORY, "out of memory for the network");
    return allocation;
}

static void fail_as_damaged(tn_decoder *decoder, const char *symptom) {
    tn_decoder_fail(decoder, TN_INVALID_MODEL, "not ONNX, or truncated or damaged (%s)", symptom);
}

static tn_bytes take_bytes(tn_decoder *decoder, tn_bytes *from, uint64_t size) {
    if (size > from->size) {
        fail_as_damaged(decoder, "a field runs past the end");
        return (tn_bytes){0};
    }
    const tn_bytes taken = {from->data, (size_t)size};
    *from = (tn_bytes){(const char *)from->data + size, from->size - taken.size};
    return taken;
}

static uint64_t take_varint(tn_decoder *decoder, tn_bytes *from) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const uint8_t *byte = take_bytes(decoder, from, 1).data;
        if (!byte) return 0;
        value |= (uint64_t)(*byte & 0x7f) << shift;
        if (*byte < 0x80) return value;
    }
    fail_as_damaged(decoder, "a number is too long");
    return 0;
}

static uint64_t take_number(tn_decoder *decoder, tn_bytes *from, int wire_type) {
    if (wire_type == WIRE_VARINT) return take_varint(decoder, from);
    const tn_bytes bytes = take_bytes(decoder, from, wire_type == WIRE_FIXED32 ? 4 : 8);
    uint64_t bits = 0;
    if (bytes.size) memcpy(&bits, bytes.data, bytes.size);
    return bits;
}

bool tn_next_field(tn_decoder *decoder, tn_field *field) {
    if (decoder->status != TN_OK || field->rest.size == 0) return false;
    const uint64_t key = take_varint(decoder, &field->rest);
    field->number = key >> 3;
    field->wire_type = (int)(key & 7);
    if (field->number == 0) fail_as_damaged(decoder, "a field has no number");
    switch (field->wire_type) {
    case WIRE_BYTES:
        field->payload = take_bytes(decoder, &field->rest, take_varint(decoder, &field->rest));
        break;
    case WIRE_VARINT:
    case WIRE_FIXED32:
    case WIRE_FIXED64:
        field->payload = field->rest;
        take_number(decoder, &field->rest, field->wire_type);
        field->payload.size -= field->rest.size;
        break;
    default: fail_as_damaged(decoder, "a field has an unknown encoding");
    }
    return decoder->status == TN_OK;
}

static bool expect_wire_type(tn_decoder *decoder, const tn_field *field, int wire_type) {
    if (field->wire_type != wire_type) fail_as_damaged(decoder, "a field has the wrong encoding");
    return decoder->status == TN_OK;
}

int64_t tn_field_int(tn_decoder *decoder, const tn_field *field) {
    if (!expect_wire_type(decoder, field, WIRE_VARINT)) return 0;
    tn_bytes payload = field->payload;
    return (int64_t)take_varint(decoder, &payload);
}

tn_bytes tn_field_bytes(tn_decoder *decoder, const tn_field *field) {
    return expect_wire_type(decoder, field, WIRE_BYTES) ? field->payload : (tn_bytes){0};
}

const char *tn_field_text(tn_decoder *decoder, const tn_field *field) {
    const tn_bytes bytes = tn_field_bytes(decoder, field);
    const char *text =
        tn_decoder_keep(decoder, tn_arena_copy(&decoder->network->arena, bytes.data, bytes.size));
    return text ? text : "";
}

bool tn_next_number(tn_decoder *decoder, tn_field *field, int wire_type, uint64_t *bits) {
    if (field->payload.size == 0) return false;
    if (field->wire_type != WIRE_BYTES && !expect_wire_type(decoder, field, wire_type))
        return false;
    *bits = take_number(decoder, &field->payload, wire_type);
    return decoder->status == TN_OK;
}

void tn_decode_pair(tn_decoder *decoder, tn_bytes message, tn_onnx_pair *pair) {
    if (!pair) return;
    *pair = (tn_onnx_pair){"", ""};
    TN_EACH_FIELD (field, decoder, message) {
        if (field.number == PAIR_KEY) pair->key = tn_field_text(decoder, &field);
        if (field.number == PAIR_VALUE) pair->value = tn_field_text(decoder, &field);
    }
}

void tn_decoder_add_dim(tn_decoder *decoder, tn_shape *shape, int64_t length) {
    if (shape->rank < TN_MAX_RANK) shape->dims[shape->rank++] = length;
    else
        tn_decoder_fail(decoder, TN_LIMIT_EXCEEDED, "a tensor's rank is over the limit of %d",
                        TN_MAX_RANK);
}
