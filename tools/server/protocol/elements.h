// A tensor's elements as JSON.
#ifndef TENON_SERVER_PROTOCOL_ELEMENTS_H
#define TENON_SERVER_PROTOCOL_ELEMENTS_H

#include "cli/tensor.h"
#include "server/buffer.h"

// Reads the array at `text`, which is flat or nested as the shape is, and looks no further than
// `end`. Release `out` in either case.
tn_status srv_read_elements(const char *text, const char *end, tn_dtype dtype,
                            const tn_shape *shape, cli_tensor *out);

// Writes a flat array, whose numbers read back exactly. As in Triton, what JSON has no number for
// is written NaN, Infinity or -Infinity.
void srv_write_elements(srv_buffer *buffer, const tn_host_tensor *tensor);

#endif
