// NumPy's .npy files: versions 1 to 3, either byte order, row- or column-major.
#ifndef TENON_CLI_NPY_H
#define TENON_CLI_NPY_H

#include "tensor.h"

tn_status cli_npy_load(const char *path, cli_tensor *out);

// NumPy has no bfloat16: convert such a tensor first.
tn_status cli_npy_save(const char *path, const tn_host_tensor *tensor);

#endif
