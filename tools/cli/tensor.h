// Host tensors that own their data, and the conversions between a user's and an engine's.
#ifndef TENON_CLI_TENSOR_H
#define TENON_CLI_TENSOR_H

#include "error.h"
#include "tenon/tensor.h"

// Its data comes from malloc; its name is borrowed. All zero is none.
typedef tn_host_tensor cli_tensor;

// The data is not cleared.
tn_status cli_tensor_create(tn_dtype dtype, const tn_shape *shape, cli_tensor *out);
tn_status cli_tensor_copy(const tn_host_tensor *from, cli_tensor *out);
void cli_tensor_release(cli_tensor *tensor);

// Releases the tensors and frees their array, which may be null.
void cli_tensors_free(cli_tensor *tensors, size_t count);

size_t cli_tensor_elements(const tn_host_tensor *tensor);
size_t cli_tensor_bytes(const tn_host_tensor *tensor);
bool cli_is_float(tn_dtype dtype);

// A float type rounds. Any other must hold every value exactly.
tn_status cli_tensor_convert(cli_tensor *tensor, tn_dtype dtype);

// Rearranges data in which dimension i is `strides[i]` elements apart into row-major order.
tn_status cli_tensor_gather(cli_tensor *tensor, const size_t *strides);

tn_status cli_tensor_change_layout(cli_tensor *tensor, tn_layout from, tn_layout to);

#endif
