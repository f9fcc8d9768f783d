// Reading protobuf's wire format into a network.
//
// Failure is sticky: the first one is kept, every loop over fields then ends, and the calls that
// give a value give a harmless one. So the readers of messages check nothing as they go.
#ifndef TN_NETWORK_DECODER_H
#define TN_NETWORK_DECODER_H

#include "network/fields.h"
#include "network/network.h"

typedef struct tn_decoder {
    tn_network *network;
    tn_status status;

    const char *folder;     // of external weights; null if there may be none
    const char *model_path; // null unless the model came from a file
    tn_table external_files;

    size_t nodes_left, node_limit;
    size_t sparse_bytes; // what sparse tensors have been expanded to
    int depth;           // of subgraphs
} tn_decoder;

// Keeps `status` if it is the first failure. Returns whether all is still well.
bool tn_decoder_check(tn_decoder *decoder, tn_status status);
void tn_decoder_fail(tn_decoder *decoder, tn_status status, const char *format, ...) TN_PRINTF(3);

// Returns `allocation`, and fails the decoder if that is null.
void *tn_decoder_keep(tn_decoder *decoder, void *allocation);
#define TN_DECODER_APPEND(decoder, array)                                                          \
    ((__typeof__((array)->items))tn_decoder_keep(decoder,                                          \
                                                 TN_NETWORK_APPEND((decoder)->network, array)))

// ---- Fields ----

typedef struct tn_field {
    uint64_t number;
    int wire_type;
    tn_bytes payload; // for a number: its encoding
    tn_bytes rest;    // of the message
} tn_field;

bool tn_next_field(tn_decoder *decoder, tn_field *field);
#define TN_EACH_FIELD(field, decoder, message)                                                     \
    for (tn_field field = {.rest = (message)}; tn_next_field(decoder, &field);)

int64_t tn_field_int(tn_decoder *decoder, const tn_field *field);
tn_bytes tn_field_bytes(tn_decoder *decoder, const tn_field *field);
// A copy that the network owns.
const char *tn_field_text(tn_decoder *decoder, const tn_field *field);

// Takes the next number off a repeated field, whether packed or not. Its numbers have `wire_type`.
bool tn_next_number(tn_decoder *decoder, tn_field *field, int wire_type, uint64_t *bits);

// ---- Messages. Each does nothing if its result is null ----

void tn_decode_tensor(tn_decoder *decoder, tn_bytes message, tn_onnx_tensor *tensor);
void tn_decode_sparse_tensor(tn_decoder *decoder, tn_bytes message, tn_onnx_tensor *tensor);
void tn_decode_port(tn_decoder *decoder, tn_bytes message, tn_onnx_port *port);
void tn_decode_pair(tn_decoder *decoder, tn_bytes message, tn_onnx_pair *pair);

// Adds a dimension, within the limit on rank.
void tn_decoder_add_dim(tn_decoder *decoder, tn_shape *shape, int64_t length);

// The `size` bytes that the external_data entries of a TensorProto point to.
tn_bytes tn_decode_external_data(tn_decoder *decoder, tn_bytes message, size_t size);

// Maps a file for as long as the network lives.
tn_status tn_network_map_file(tn_network *network, const char *path, tn_bytes *out);

// Fills the decoder's network from a ModelProto.
tn_status tn_decode_model(tn_decoder *decoder, tn_bytes message);

#endif
