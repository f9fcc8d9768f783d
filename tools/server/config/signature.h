// A model's inputs and outputs as its clients see them: the engine's, as the config presents them.
#ifndef TENON_SERVER_CONFIG_SIGNATURE_H
#define TENON_SERVER_CONFIG_SIGNATURE_H

#include "cli/command.h"
#include "server/config/config.h"
#include "tenon/tensor.h"

// The tensors of a network or an engine: its inputs, then its outputs.
typedef struct srv_model_tensors {
    tn_tensor_info *items;
    size_t input_count, count;
} srv_model_tensors;

// The model and the config own its strings.
typedef struct srv_port {
    const char *name, *format, *label_file;
    tn_dtype dtype;
    tn_layout layout;
    tn_shape shape;       // with the batch; -1 is any length, or any rank
    tn_shape model_shape; // of rank -1 unless the config reshapes it
    cli_list labels;      // the names of an output's classes
} srv_port;

typedef struct srv_ports {
    srv_port *items;
    size_t count;
} srv_ports;

typedef struct srv_signature {
    srv_ports inputs, outputs;
    int64_t max_batch_size; // 0: the first dimension is no batch
} srv_signature;

// The config's own size, or else `usual` if the first dimensions of all the tensors are one
// dynamic length, or else 0.
int64_t srv_choose_batch_size(const srv_config *config, srv_model_tensors tensors, int64_t usual);

// Fails if the config does not fit the model. Release `out` in either case.
tn_status srv_signature_make(const srv_config *config, srv_model_tensors tensors,
                             int64_t max_batch_size, srv_signature *out);
void srv_signature_release(srv_signature *signature);

// The position of the port with that name, or `ports.count`.
size_t srv_find_port(srv_ports ports, const char *name);

// Whether the shape is one that the pattern allows.
bool srv_shape_fits(const tn_shape *shape, const tn_shape *pattern);

// Takes a shape that fits `from` to `to`, whose dynamic dimensions follow in the same order.
tn_shape srv_translate_shape(const tn_shape *shape, const tn_shape *from, const tn_shape *to);

#endif
