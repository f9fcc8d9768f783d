#include "network/encoder.h"

#include <string.h>

struct tn_encoder {
    tn_status status;
    size_t size;           // so far
    TN_LIST(size_t) sizes; // of the nested messages, in the order in which they begin
    size_t next_size;

    tn_write_bytes *write; // null in the first pass
    void *sink;
    char pending[4096]; // small fields, gathered into fewer writes
    size_t pending_size;
};

static void write_out(tn_encoder *encoder, const void *bytes, size_t size) {
    if (encoder->status == TN_OK && size)
        encoder->status = encoder->write(encoder->sink, bytes, size);
}

static void flush(tn_encoder *encoder) {
    write_out(encoder, encoder->pending, encoder->pending_size);
    encoder->pending_size = 0;
}

void tn_put_encoded(tn_encoder *encoder, tn_bytes bytes) {
    encoder->size += bytes.size;
    if (!encoder->write || bytes.size == 0) return;
    if (bytes.size > sizeof encoder->pending - encoder->pending_size) flush(encoder);
    if (bytes.size > sizeof encoder->pending) {
        write_out(encoder, bytes.data, bytes.size);
        return;
    }
    memcpy(encoder->pending + encoder->pending_size, bytes.data, bytes.size);
    encoder->pending_size += bytes.size;
}

static void put_varint(tn_encoder *encoder, uint64_t value) {
    uint8_t bytes[10];
    size_t size = 0;
    for (; value >= 0x80; value >>= 7) bytes[size++] = (uint8_t)(value | 0x80);
    bytes[size++] = (uint8_t)value;
    tn_put_encoded(encoder, (tn_bytes){bytes, size});
}

static void put_key(tn_encoder *encoder, int field, int wire_type) {
    put_varint(encoder, (uint64_t)(field << 3 | wire_type));
}

void tn_put_int(tn_encoder *encoder, int field, int64_t value) {
    put_key(encoder, field, WIRE_VARINT);
    put_varint(encoder, (uint64_t)value);
}

void tn_put_float(tn_encoder *encoder, int field, float value) {
    put_key(encoder, field, WIRE_FIXED32);
    tn_put_encoded(encoder, (tn_bytes){&value, sizeof value});
}

void tn_put_bytes(tn_encoder *encoder, int field, tn_bytes bytes) {
    put_key(encoder, field, WIRE_BYTES);
    put_varint(encoder, bytes.size);
    tn_put_encoded(encoder, bytes);
}

void tn_put_text(tn_encoder *encoder, int field, const char *text) {
    tn_put_bytes(encoder, field, (tn_bytes){text, strlen(text)});
}

void tn_put_message(tn_encoder *encoder, int field, tn_describe *describe, const void *subject) {
    if (encoder->status != TN_OK) return;
    put_key(encoder, field, WIRE_BYTES);
    if (encoder->write) {
        put_varint(encoder, encoder->sizes.items[encoder->next_size++]);
        describe(encoder, subject);
        return;
    }
    const size_t slot = encoder->sizes.count, start = encoder->size;
    if ((encoder->status = TN_LIST_PUSH(&encoder->sizes, 0)) != TN_OK) return;
    describe(encoder, subject);
    encoder->sizes.items[slot] = encoder->size - start;
    put_varint(encoder, encoder->sizes.items[slot]);
}

tn_status tn_encode(tn_describe *describe, const void *subject, tn_write_bytes *write, void *sink,
                    size_t *size) {
    tn_encoder encoder = {.sink = sink};
    describe(&encoder, subject);
    if (size) *size = encoder.size;
    if (write) {
        encoder.write = write;
        describe(&encoder, subject);
        flush(&encoder);
    }
    tn_free(encoder.sizes.items);
    return encoder.status;
}

static tn_status write_to_file(void *writer, const void *bytes, size_t size) {
    return tn_file_write(writer, bytes, size);
}

tn_status tn_encode_file(tn_describe *describe, const void *subject, const char *path) {
    tn_file_writer writer;
    TN_TRY(tn_file_begin(&writer, path));
    return tn_file_end(&writer, tn_encode(describe, subject, write_to_file, &writer, NULL));
}
