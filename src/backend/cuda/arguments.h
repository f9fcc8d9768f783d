// Turns a recipe and one launch's addresses and params into what the driver takes.
#ifndef TN_CUDA_ARGUMENTS_H
#define TN_CUDA_ARGUMENTS_H

#include "backend/cuda/driver.h"
#include "backend/cuda/recipe.h"

// Whether the kernel has any blocks to run for this launch's shapes.
bool tn_cuda_has_blocks(const tn_recipe_kernel *kernel, const tn_launch *launch);

// TN_LIMIT_EXCEEDED if the grid is larger than CUDA allows.
tn_status tn_cuda_fill_extent(const tn_recipe_kernel *kernel, const tn_launch *launch,
                              cu_extent *extent);

// Fills the kernel's `argument_bytes` at `bytes`, which is aligned to 64. A kernel that meets a bad
// index stores one more than its layer's number in `fault_word`.
tn_status tn_cuda_fill_arguments(const tn_recipe_entry *entry, const tn_launch *launch,
                                 volatile uint32_t *fault_word, unsigned char *bytes);

#endif
