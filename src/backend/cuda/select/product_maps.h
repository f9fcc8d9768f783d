// Tensor maps of a product's operands. Each call says whether there is one, and leaves the size of
// its box and its swizzle for the caller to set.
#ifndef TN_CUDA_PRODUCT_MAPS_H
#define TN_CUDA_PRODUCT_MAPS_H

#include "backend/cuda/select/product.h"

// A matmul's rows, or a convolution's windows.
bool tn_map_input(const tn_product *product, tn_cuda_tensor_map *map);
// A convolution's input as it lies: channels, columns, rows and images.
bool tn_map_images(const tn_product *product, tn_cuda_tensor_map *map);

// A second operand that is not constant, along its depth if it can be, and else along its columns.
bool tn_map_second(const tn_product *product, tn_cuda_tensor_map *map);
bool tn_maps_by_columns(const tn_product *product);

#endif
