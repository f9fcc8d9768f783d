// Generates the address arithmetic of views: what candidate.h offers, and what lies under it.
#ifndef TN_CUDA_VIEW_H
#define TN_CUDA_VIEW_H

#include "backend/cuda/select/candidate.h"

// The parameters of a generated function that takes a position.
#define TN_CUDA_POSITION "const Arguments &args, Index batch, Index row, Index column"

// How far a step along each axis of a space moves, in elements.
typedef struct tn_cuda_steps {
    tn_dim along[TN_MAX_RANK];
} tn_cuda_steps;

// Those of a value that broadcasts to the space.
tn_cuda_steps tn_cuda_steps_of(tn_graph *graph, const tn_value *value, const tn_cuda_space *space);

// Whether the offset changes with that coordinate.
bool tn_cuda_moves(const tn_cuda_space *space, const tn_cuda_steps *steps, int coordinate);

// As tn_cuda_vector_width.
int tn_cuda_width_of(const tn_value *value, const tn_cuda_space *space, const tn_cuda_steps *steps);

// Appends the offset of (batch, row, column) to the kernel's helpers.
void tn_cuda_print_offset(tn_cuda_kernel *kernel, const tn_cuda_space *space,
                          const tn_cuda_steps *steps);

// `struct Name`: a view of `value` with any steps.
void tn_cuda_view(tn_cuda_kernel *kernel, const char *name, const tn_value *value, bool written,
                  const tn_cuda_space *space, const tn_cuda_steps *steps);

#endif
