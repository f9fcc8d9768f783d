// Writing protobuf's wire format, without holding the output in memory.
//
// A nested message is preceded by its size, so a message is described twice: the first pass notes
// each size, and the second writes. Failure is sticky.
#ifndef TN_NETWORK_ENCODER_H
#define TN_NETWORK_ENCODER_H

#include "network/fields.h"
#include "network/network.h"

typedef struct tn_encoder tn_encoder;
typedef void tn_describe(tn_encoder *encoder, const void *subject);

// Writes the message that `describe` gives the fields of; with a null `write`, only measures it.
tn_status tn_encode(tn_describe *describe, const void *subject, tn_write_bytes *write, void *sink,
                    size_t *size);
// The same to a file, whole or not at all.
tn_status tn_encode_file(tn_describe *describe, const void *subject, const char *path);

void tn_put_int(tn_encoder *encoder, int field, int64_t value);
void tn_put_float(tn_encoder *encoder, int field, float value);
void tn_put_bytes(tn_encoder *encoder, int field, tn_bytes bytes);
void tn_put_text(tn_encoder *encoder, int field, const char *text);
void tn_put_message(tn_encoder *encoder, int field, tn_describe *describe, const void *subject);
// Fields that are already encoded.
void tn_put_encoded(tn_encoder *encoder, tn_bytes bytes);

// For a tn_onnx_tensor and a tn_network.
tn_describe tn_describe_tensor, tn_describe_model;

#endif
