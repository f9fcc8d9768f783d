// Triton's classification extension: an output's best elements as strings, "value:index[:label]".
#ifndef TENON_SERVER_PROTOCOL_CLASSES_H
#define TENON_SERVER_PROTOCOL_CLASSES_H

#include "cli/command.h"
#include "cli/tensor.h"
#include "server/buffer.h"

typedef struct srv_ranking {
    const tn_host_tensor *scores;
    bool is_batched; // each row is ranked by itself
    int64_t class_count;
    cli_list labels;
} srv_ranking;

tn_shape srv_ranking_shape(const srv_ranking *ranking);

// As BYTES elements, or as a JSON array.
void srv_write_classes(srv_buffer *buffer, const srv_ranking *ranking, bool is_binary);

#endif
